"""Rounds that repair a rejected candidate, and the notes that outlast a round."""

import re

import pytest

from orchestrator import api
from orchestrator.agent.tools.notes import MAX_NOTES_CHARACTERS
from orchestrator.api.context import find_host_with_runs
from orchestrator.store.keys import StepKey, get_run_key
from orchestrator.store.retention import trim_ended_runs
from tests.harness import (
    BlockedReply,
    call_bash,
    call_finish,
    call_tool,
    get_prompt,
    get_tool_results,
    reply_with_text,
    wait_until,
    write_file,
)
from tests.harness.model import PASSING_VERIFIER, build_error_response, combine_calls, reply_in_order
from tests.harness.polling import wait_for_state
from tests.runs.queries import count_input_tokens, list_accepted_flags, list_commit_subjects, list_delivered_files

GATE = [{"command": "test ! -e bug || { echo found-$(cat bug); false; }"}]
MODULE_SOURCE = "".join(f"value_{index} = {index}\n" for index in range(400))
PLAN = "\n".join(f"{index}. Step {index} of the plan." for index in range(200))
WRITE_WITH_BUG = combine_calls(call_tool("Write", file_path="module.py", content=MODULE_SOURCE), write_file("bug", "1"))
REMOVE_BUG_AND_FINISH = combine_calls(call_bash("rm bug"), call_finish("Add the module", done=True))
CACHE_CONTROL = b',"cache_control":{"type":"ephemeral"}'


def get_last_message(request):
    """Return the last text that the user's side has sent in `request`."""
    return request.body["messages"][-1]["content"][-1]["text"]


def assert_extends(request, previous_request):
    """Assert that `request` has the bytes of `previous_request`, and a breakpoint where that one cached them."""
    previous_bytes = previous_request.raw_body.replace(CACHE_CONTROL, b"").removesuffix(b"]}")
    assert request.raw_body.replace(CACHE_CONTROL, b"").startswith(previous_bytes)
    cached_message = previous_request.body["messages"][-1]
    assert "cache_control" in cached_message["content"][-1]
    assert request.body["messages"][-3] == cached_message


def cherry_pick_rejected_commit(request):
    commit = re.findall(r"rejected commit ([0-9a-f]{12})", get_prompt(request))[-1]
    return call_bash(f"git cherry-pick {commit}")


def trim_run(run_id):
    """Trim the ended run `run_id`, as a worker does after `keep`."""

    def is_trimmed():
        trim_ended_runs(find_host_with_runs().redis, retention_seconds=0)
        return "transcript was removed" in api.list_events(run_id)[-1].text

    wait_until(is_trimmed)


class TestSoloRepairs:
    """The gate rejects rounds 1 to 3. Round 4 starts from the head, the verifier fails it, and round 5 repairs it."""

    @pytest.fixture(scope="class")
    @staticmethod
    def run_with_journals(open_run_context, shared_cluster):
        with open_run_context() as context:
            model = context.model
            save_notes = combine_calls(
                call_tool("Notes", text="A first draft"),
                call_tool("Notes", text=PLAN),
                call_tool("Notes", text="x" * (MAX_NOTES_CHARACTERS + 1)),
            )
            edit_unread = call_tool(
                "Edit", file_path="module.py", old_string="= 399", new_string="= -1", replace_all=True
            )
            model.script_replies("solo", save_notes, WRITE_WITH_BUG, call_finish("First try"), round=1)
            model.script_replies("solo", edit_unread, write_file("bug", "2"), call_finish("Second try"), round=2)
            model.script_replies("solo", call_finish("Third try"), round=3)
            model.script_replies("solo", call_bash("ls"), cherry_pick_rejected_commit, REMOVE_BUG_AND_FINISH, round=4)
            model.script_replies("verifier", call_finish("The docs are missing.", verdict="fail"), round=4)
            model.script_replies("solo", write_file("docs", "1"), call_finish("Add the docs", done=True), round=5)
            model.script_replies("verifier", *PASSING_VERIFIER, round=5)
            context.project.commit_files({"README": ""})
            run = context.run_scenario(gate=GATE, rounds=5)
            client = shared_cluster.redis.client
            journal_keys = client.scan_iter(get_run_key(run.status.id, StepKey.JOURNAL, "*.solo"), count=10_000)
            return run, [entry for key in journal_keys for entry in client.lrange(key, 0, -1)]

    @pytest.fixture
    def run(self, run_with_journals):
        return run_with_journals[0]

    def test_each_repair_is_judged_against_the_head(self, run):
        assert run.status.state == "succeeded"
        assert list_accepted_flags(run.status) == [False, False, False, True, True]
        assert list_commit_subjects(run.project, run.status) == ["Add the docs", "Add the module"]

    @pytest.mark.parametrize("round_number", [2, 3, 5])
    def test_repair_request_extends_the_cached_request(self, run, round_number):
        assert_extends(run.list_requests("solo", round_number)[0], run.list_requests("solo", round_number - 1)[-1])

    def test_repair_message_is_short_and_has_the_gate_output(self, run):
        message = get_last_message(run.list_requests("solo", 3)[0])

        assert "Round 2 was rejected" in message
        assert "found-2" in message
        assert "No further repair follows" in message
        assert len(message) < 800

    def test_repair_message_has_the_objection_of_the_verifier(self, run):
        assert "The docs are missing." in get_last_message(run.list_requests("solo", 5)[0])

    def test_repair_can_edit_without_reading_again(self, run):
        assert run.project.read_delivered_file(run.status, "module.py").endswith("value_399 = -1")

    def test_round_after_two_failed_repairs_starts_from_the_head(self, run):
        first_request, second_request, _ = run.list_requests("solo", 4)

        assert len(first_request.body["messages"]) == 1
        assert get_tool_results(second_request) == ["README"]

    def test_each_reply_is_billed_once(self, run):
        assert len(run.list_requests("solo")) == 12
        assert run.status.usage.input_tokens == count_input_tokens(run.all_requests)

    def test_each_entry_is_stored_once(self, run_with_journals):
        _, entries = run_with_journals

        assert sum(b'"name":"Write"' in entry for entry in entries) == 1

    def test_new_conversation_has_the_whole_notes(self, run):
        prompt = run.get_first_prompt("solo", 4)

        assert f"By solo, in round 1:\n{PLAN}\n" in prompt
        assert "A first draft" not in prompt

    def test_oversized_notes_are_refused(self, run):
        assert "8,001 characters, and the limit is 8,000" in get_tool_results(run.list_requests("solo", 1)[1])[-1]

    def test_notes_reach_neither_the_verifier_nor_a_commit(self, run):
        assert all(b"of the plan" not in request.raw_body for request in run.list_requests("verifier"))
        assert "of the plan" not in run.project.run_git("log", "--patch", run.status.branch)


def test_repair_survives_pause_directive_and_takeover(project, model, start_worker):
    reply_at_pause = BlockedReply(call_finish("First try"))
    reply_at_kill = BlockedReply(REMOVE_BUG_AND_FINISH)
    model.script_replies("solo", WRITE_WITH_BUG, reply_at_pause, round=1)
    model.script_replies("solo", write_file("second", "2"), reply_at_kill, round=2)
    first_worker = start_worker(ORCHESTRATOR_LEASE="2")
    run_id = project.commit_files().submit_run(gate=GATE, rounds=2)
    reply_at_pause.wait()
    api.pause_run(run_id)
    reply_at_pause.release()
    wait_for_state(run_id, "paused")
    api.send_directive(run_id, "Keep the module.")
    api.resume_run(run_id)
    reply_at_kill.wait()

    first_worker.kill()
    reply_at_kill.release()
    start_worker(ORCHESTRATOR_LEASE="2")
    run = api.wait_for_run(run_id)

    assert list_delivered_files(project, run) == ["module.py", "second"]
    assert [request.turn for request in model.requests] == [0, 1, 0, 1, 1]
    assert_extends(model.requests[2], model.requests[1])
    assert_extends(model.requests[4], model.requests[2])
    prompt = get_prompt(model.requests[-1])
    assert (prompt.count("Round 1 was rejected"), prompt.count("Keep the module.")) == (1, 1)


@pytest.mark.usefixtures("cluster")
def test_trimming_keeps_the_conversation_of_an_unfinished_repair(project, model):
    blocked_reply = BlockedReply(REMOVE_BUG_AND_FINISH)
    model.script_replies("solo", WRITE_WITH_BUG, call_finish(), round=1)
    model.script_replies("solo", call_finish(), round=2)
    model.script_replies("solo", blocked_reply, round=3)
    run_id = project.commit_files().submit_run(gate=GATE, rounds=3)
    blocked_reply.wait()
    api.stop_run(run_id, now=True)
    trim_run(run_id)
    blocked_reply.release()

    run = api.wait_for_run(api.resume_run(run_id).id)

    assert run.state == "succeeded"
    assert_extends(model.requests[-1], model.list_requests("solo", round=2)[-1])


@pytest.mark.usefixtures("cluster")
def test_expired_journal_starts_new_conversation_on_rejected_files(project, model):
    model.script_replies("solo", call_tool("Notes", text=PLAN), WRITE_WITH_BUG, call_finish(), round=1)
    model.script_replies("solo", write_file("bug", "2"), call_finish(), round=2)
    model.script_replies("solo", REMOVE_BUG_AND_FINISH, round=3)
    run_id = project.commit_files().run_scenario(gate=GATE).id
    trim_run(run_id)

    run = api.wait_for_run(api.resume_run(run_id, rounds=3).id)

    assert list_delivered_files(project, run) == ["module.py"]
    first_request, last_request = model.list_requests("solo", round=2)
    assert len(first_request.body["messages"]) == 1
    for fragment in ("# Goal", PLAN, "Your files still have its change", "+value_0 = 0", "found-1"):
        assert fragment in get_prompt(first_request)
    assert any("has expired" in event.text for event in api.list_events(run_id))
    assert_extends(model.requests[-1], last_request)


@pytest.mark.usefixtures("cluster")
def test_conversation_without_report_is_not_continued(project, model):
    model.script_replies("solo", WRITE_WITH_BUG, reply_with_text("No."), reply_with_text("No."), round=1)
    model.script_replies("solo", REMOVE_BUG_AND_FINISH, round=2)

    run = project.commit_files().run_scenario(gate=GATE, rounds=2)

    assert list_delivered_files(project, run) == ["module.py"]
    assert len(model.requests[-1].body["messages"]) == 1


@pytest.mark.usefixtures("cluster")
def test_round_after_user_commit_can_cherry_pick_rejected_commit(project, model):
    model.script_replies("solo", write_file("first", "1"), call_finish(), round=1)
    model.script_replies("solo", WRITE_WITH_BUG, call_finish(), round=2)
    model.script_replies("solo", cherry_pick_rejected_commit, REMOVE_BUG_AND_FINISH, round=4)
    run = project.commit_files().run_scenario(gate=GATE, rounds=2)
    project.run_git("switch", "--quiet", run.branch)
    project.commit_files({"users": "1"}).run_git("switch", "--quiet", "main")

    run = api.wait_for_run(api.resume_run(run.id, rounds=3).id)

    assert list_delivered_files(project, run) == ["first", "module.py", "users"]
    assert len(model.list_requests("solo", round=4)[0].body["messages"]) == 1


@pytest.mark.usefixtures("cluster")
def test_all_attempts_continue_the_best_attempt(project, model):
    save_notes = [call_tool("Notes", text=f"Notes of attempt {number}") for number in (1, 2)]
    model.script_replies("solo", save_notes[0], WRITE_WITH_BUG, call_finish(), round=1, attempt=1)
    model.script_replies("solo", save_notes[1], write_file("bug", "small"), call_finish(), round=1, attempt=2)
    model.script_replies("solo", combine_calls(call_bash("mv bug fixed"), call_finish()), round=2, attempt=1)
    model.script_replies("solo", call_finish(), round=2, attempt=2)
    model.script_replies("solo", call_finish(done=True), round=3)

    run = project.commit_files().run_scenario(gate=GATE, rounds=3, attempts=2)

    assert project.read_delivered_file(run, "fixed") == "small"
    best_request = [request for request in model.requests if request.is_from_step("solo", 1, 2)][-1]
    for request in model.list_requests("solo", round=2):
        assert_extends(request, best_request)
    assert re.findall(r"Notes of attempt \d", get_prompt(model.requests[-1])) == ["Notes of attempt 2"]


@pytest.mark.usefixtures("cluster")
def test_compacted_repair_keeps_goal_reason_and_notes(project, model):
    model.script_replies("solo", call_tool("Notes", text=PLAN), WRITE_WITH_BUG, call_finish(), round=1)
    overflow = build_error_response(400, "prompt is too long")
    model.script_replies("solo", reply_in_order(overflow, call_finish()), round=2)
    model.script_replies("solo", REMOVE_BUG_AND_FINISH, round=3)

    run = project.commit_files().run_scenario(gate=GATE, rounds=3)

    assert run.state == "succeeded"
    compacted_request = model.list_requests("solo", round=2)[-1]
    assert len(compacted_request.body["messages"]) == 1
    for fragment in ("Do the work.", "Round 1 was rejected", "# Your current notes\n0. Step 0"):
        assert fragment in get_prompt(compacted_request)
    assert_extends(model.requests[-1], compacted_request)


class TestTeamRepair:
    """The gate rejects round 1, and the planner of round 2 selects its files."""

    @pytest.fixture(scope="class")
    @staticmethod
    def run(open_run_context):
        with open_run_context() as context:
            model = context.model
            steps = [{"role": role, "task": "Work."} for role in ("builder", "reviewer")]
            model.script_replies("planner", call_tool("Notes", text=PLAN), call_finish(steps=steps[:1]), round=1)
            repair_plan = call_finish(steps=steps, repair=True, done=True)
            model.script_replies("planner", call_finish(repair=True), repair_plan, round=2)
            model.script_replies("builder", WRITE_WITH_BUG, call_finish("Add the module"), round=1)
            save_notes = call_tool("Notes", text="The bug was a stray file.")
            model.script_replies("builder", save_notes, call_bash("rm bug"), call_finish("Remove the bug"), round=2)
            model.script_replies("reviewer", call_finish(verdict="pass"))
            context.project.commit_files()
            return context.run_scenario(mode="team", gate=GATE, rounds=2)

    def test_commit_has_the_whole_change_and_both_summaries(self, run):
        assert list_delivered_files(run.project, run.status) == ["module.py"]
        message = run.project.run_git("log", "-1", "--format=%B", run.status.branch)
        assert message.startswith("Add the module\n\nRemove the bug\n")

    def test_repair_is_offered_only_after_a_rejection(self, run):
        finish_tools = [run.list_requests("planner", number)[0].body["tools"][-1] for number in (1, 2)]

        assert ["repair" in tool["input_schema"]["properties"] for tool in finish_tools] == [False, True]

    def test_repair_without_steps_is_refused(self, run):
        assert "repair needs at least one step" in get_tool_results(run.list_requests("planner", 2)[1])[0]

    def test_later_role_gets_all_notes_and_the_whole_change(self, run):
        prompt = run.get_first_prompt("reviewer", 2)

        assert f"By planner, in round 1:\n{PLAN}\n\nBy builder, in round 2:\nThe bug was a stray file." in prompt
        assert prompt.count("+value_0 = 0") == 1
