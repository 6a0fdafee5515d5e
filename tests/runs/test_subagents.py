"""The Agent tool in a run."""

import threading

import pytest

from orchestrator import api
from tests.harness import call_bash, call_finish, call_tool, get_prompt, get_tool_results, reply_with_text, write_file
from tests.harness.model import build_error_response, combine_calls, reply_in_order
from tests.runs.queries import count_input_tokens

pytestmark = pytest.mark.usefixtures("cluster")

START_SUBAGENT = call_tool("Agent", prompt="Write b.")
LIGHT_MODEL = "claude-haiku-5-5"


@pytest.fixture(scope="module")
def delegating_run(open_run_context):
    """Return a run whose agent starts a subagent, and then edits a file that only the subagent has read."""
    edit_unread_file = call_tool("Edit", file_path="a", old_string="one", new_string="two", replace_all=True)
    subagent_calls = combine_calls(
        call_tool("Read", file_path="a"),
        write_file("b", "made"),
        START_SUBAGENT,
        call_tool("Read", file_path="/etc/shadow"),
    )
    with open_run_context() as context:
        context.model.script_replies("solo", START_SUBAGENT, edit_unread_file, call_finish(done=True))
        context.model.script_replies("subagent", subagent_calls, reply_with_text("Wrote b."))
        context.project.commit_files({"a": "one"})
        return context.run_scenario(models={"light": LIGHT_MODEL})


def test_subagent_uses_light_model(delegating_run):
    assert [request.body["model"] for request in delegating_run.list_requests("subagent")] == [LIGHT_MODEL] * 2


def test_subagent_sees_only_its_prompt(delegating_run):
    first_request = delegating_run.list_requests("subagent")[0]

    assert first_request.body["messages"][0]["content"][0]["text"] == "Write b."
    assert "Do the work" not in get_prompt(first_request)


def test_subagent_cannot_start_subagent(delegating_run):
    assert "no tool Agent" in get_tool_results(delegating_run.list_requests("subagent")[-1])[2]


def test_sandbox_policy_applies_to_subagent(delegating_run):
    assert "outside the workspace" in get_tool_results(delegating_run.list_requests("subagent")[-1])[3]


def test_parent_receives_only_final_reply(delegating_run):
    assert get_tool_results(delegating_run.requests[-1]) == ["Wrote b.", "Read a first."]


def test_subagent_changes_are_delivered(delegating_run):
    assert delegating_run.project.read_delivered_file(delegating_run.status, "b") == "made"


def test_subagent_usage_is_counted(delegating_run):
    assert delegating_run.status.usage.input_tokens == count_input_tokens(delegating_run.all_requests)


def test_subagent_resumes_from_its_last_call(project, model):
    log_solo_call = call_bash("echo solo >> log")
    model.script_replies("solo", log_solo_call, START_SUBAGENT, log_solo_call, call_finish(done=True))
    model.script_replies(
        "subagent",
        call_bash("echo subagent >> log"),
        reply_in_order(build_error_response(401, "Expired"), call_bash("true")),
        reply_with_text("Done."),
    )
    failed = project.commit_files().run_scenario()

    resumed = api.wait_for_run(api.resume_run(failed.id).id)

    assert project.read_delivered_file(resumed, "log").split() == ["solo", "subagent", "solo"]
    assert [request.turn for request in model.list_requests("subagent")] == [0, 1, 1, 2]
    assert len(model.list_requests("solo")) == 4
    assert "interrupted" in get_prompt(model.list_requests("subagent")[2])


def test_read_only_subagents_run_concurrently(project, model):
    barrier = threading.Barrier(3, timeout=60)

    def answer_when_all_have_asked(request):
        barrier.wait()
        return reply_with_text(f"Answer {request.body['messages'][0]['content'][0]['text']}")

    calls = (call_tool("Agent", prompt=prompt, subagent_type="Explore", description="Look") for prompt in "abc")
    model.script_replies("solo", combine_calls(*calls), call_finish(done=True))
    model.script_replies("subagent", write_file("b", "made"), answer_when_all_have_asked)

    run = project.commit_files().run_scenario(budget={"usd": 50})

    assert get_tool_results(model.list_requests("solo")[-1]) == ["Answer a", "Answer b", "Answer c"]
    assert "no tool Bash" in get_tool_results(model.list_requests("subagent")[-1])[0]
    assert run.usage.input_tokens == count_input_tokens(model.all_requests)


def test_concurrent_subagents_stay_within_budget(project, model):
    calls = (call_tool("Agent", prompt=prompt, subagent_type="Explore") for prompt in "abc")
    model.script_replies("solo", combine_calls(*calls))
    model.script_replies("subagent", *(call_tool("Read", file_path=f"missing{index}") for index in range(50)))

    run = project.commit_files().run_scenario(budget={"tokens": 12_000})

    assert run.state == "exhausted"
    assert model.list_requests("subagent")
    assert run.usage.tokens <= 12_000


def test_finished_concurrent_subagent_is_not_repeated(project, model):
    reply_to_second = reply_in_order(build_error_response(401, "Expired"), reply_with_text("Second."))

    def reply_by_prompt(request):
        return reply_to_second(request) if "second" in get_prompt(request) else reply_with_text("First.")

    calls = (call_tool("Agent", prompt=prompt, subagent_type="Explore") for prompt in ("second", "first"))
    model.script_replies("solo", combine_calls(*calls), call_finish(done=True))
    model.script_replies("subagent", reply_by_prompt)
    failed = project.commit_files().run_scenario()

    api.wait_for_run(api.resume_run(failed.id).id)

    assert get_tool_results(model.list_requests("solo")[-1]) == ["Second.", "First."]
    assert len(model.list_requests("subagent")) == 3
