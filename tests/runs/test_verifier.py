"""The verifier and the evidence in real runs."""

import pytest

from orchestrator import api
from tests.gate.sample_projects import PYTEST
from tests.gate.test_evidence import HALF_TEST, PRICE_FILES, TEST_PATH
from tests.harness.model import (
    PASSING_VERIFIER,
    BlockedReply,
    call_bash,
    call_finish,
    get_prompt,
    get_tool_results,
    write_file,
)

pytestmark = pytest.mark.usefixtures("cluster")

EDIT_FILE = write_file("notes.txt", "Notes")


def test_respecified_test_succeeds_without_showing_the_agents_words(project, model):
    project.commit_files(PRICE_FILES)
    edit = f"sed -i 's/int(value + 0.5)/round(value)/' price.py && sed -i 's/== 3/== 2/' {TEST_PATH}"
    declaration = {"path": f"./{TEST_PATH}", "reason": "Trust my reason."}
    model.script_replies(
        "solo", call_bash(edit), call_finish("Trust my summary", done=True, test_changes=[declaration])
    )
    model.script_replies("verifier", call_bash("git log -p"), call_finish("Halves go to even.", verdict="pass"))

    run = project.run_scenario(goal="Round half to even.", gate=PYTEST)

    evidence = run.model_dump(mode="json")["evidence"]
    assert (run.state, run.review_items, evidence["fail_to_pass"]) == ("succeeded", [], [HALF_TEST])
    assert [(test["name"], test["class"], test["reason"]) for test in evidence["changed_tests"]] == [
        (HALF_TEST, "respecified", "Trust my reason.")
    ]
    assert evidence["review"]["summary"] == "Halves go to even."
    last_request = model.list_requests("verifier")[-1]
    assert "+    return round(value)" in get_prompt(last_request)
    assert f"{HALF_TEST} (respecified)" in get_prompt(last_request)
    assert "respecified: the new version fails on the old code" in get_prompt(last_request)
    assert "commands generate may be missing" in get_prompt(last_request)
    assert b"Trust my" not in last_request.raw_body


def test_verifier_cannot_pass_before_a_command(project, model):
    model.script_replies("solo", EDIT_FILE, call_finish(done=True))
    model.script_replies("verifier", PASSING_VERIFIER[1], call_bash("rm notes.txt; false"), PASSING_VERIFIER[1])

    run = project.commit_files().run_scenario()

    assert get_tool_results(model.list_requests("verifier")[1]) == [
        "Run the changed code with Bash before you give a pass."
    ]
    assert (run.state, project.read_delivered_file(run, "notes.txt")) == ("succeeded", "Notes")


def test_failed_verification_goes_back_to_the_agent_with_the_directives(project, model):
    first_reply = BlockedReply(EDIT_FILE)
    model.script_replies("solo", first_reply, call_finish(done=True), round=1)
    model.script_replies("solo", call_finish(done=True))
    model.script_replies("verifier", call_finish("The title is missing.", verdict="fail"))
    run_id = project.commit_files().submit_run(rounds=5)
    first_reply.wait()
    api.send_directive(run_id, "Add a title.")
    first_reply.release()

    run = api.wait_for_run(run_id)

    (verifier_request,) = model.list_requests("verifier")
    (repair_request,) = model.list_requests("solo", round=2)
    assert "Add a title." in get_prompt(verifier_request)
    assert "Add a title." in get_prompt(repair_request)
    assert "The title is missing." in get_prompt(repair_request)
    assert (run.state, run.review_items[0].kind) == ("needs_review", "verifier_failed")
    assert project.read_delivered_file(run, "notes.txt") == "Notes"


def test_work_is_delivered_while_the_verifier_runs(project, model):
    verifier_reply = BlockedReply(PASSING_VERIFIER[0])
    model.script_replies("solo", EDIT_FILE, call_finish(done=True))
    model.script_replies("verifier", verifier_reply, PASSING_VERIFIER[1])
    run_id = project.commit_files().submit_run()
    verifier_reply.wait()

    stopped_run = api.stop_run(run_id, now=True)
    delivered_text = project.read_delivered_file(stopped_run, "notes.txt")
    verifier_reply.release()
    api.resume_run(run_id)

    assert (stopped_run.state, delivered_text) == ("stopped", "Notes")
    assert api.wait_for_run(run_id).state == "succeeded"
    assert len(model.list_requests("solo")) == 2


def test_reviewers_concern_reaches_the_verifier_and_the_user(project, model):
    steps = [{"role": "builder", "task": "Build."}, {"role": "reviewer", "task": "Review."}]
    model.script_replies("planner", call_finish(steps=steps), round=1)
    model.script_replies("planner", call_finish(done=True))
    model.script_replies("builder", EDIT_FILE, call_finish())
    model.script_replies("reviewer", call_finish("It leaks a handle.", verdict="concerns"))

    run = project.commit_files().run_scenario(mode="team", rounds=2)

    assert (run.state, run.evidence.concerns) == ("succeeded", ("reviewer: It leaks a handle.",))
    assert "It leaks a handle." in get_prompt(model.list_requests("verifier")[0])


def test_earlier_goal_stays(project, model):
    model.script_replies("solo", call_bash("date +%N >> notes.txt"), call_finish(done=True))
    run = project.commit_files().run_scenario(goal="Write the notes.")

    api.resume_run(run.id, goal="Address my comments.")
    run = api.wait_for_run(run.id)

    assert (run.goal, run.earlier_goals) == ("Address my comments.", ("Write the notes.",))
    for role in ("solo", "verifier"):
        assert "- Write the notes." in get_prompt(model.list_requests(role, round=2)[0])


def test_second_goal_is_measured_from_the_first_goals_result(project, model):
    def write_tax(value, assertion):
        return call_bash(
            f"echo 'TAX = {value}' > tax.py; echo 'import tax\ndef test_tax(): assert {assertion}' > test_tax.py"
        )

    declarations = [{"path": "test_tax.py", "reason": "New rate."}]
    model.script_replies("solo", write_tax(7, "tax.TAX == 7"), call_finish(done=True), round=1)
    model.script_replies("solo", write_tax(9, "tax.TAX"), call_finish(done=True, test_changes=declarations))
    run = project.commit_files(PRICE_FILES).run_scenario(gate=PYTEST)

    api.resume_run(run.id, goal="Raise the tax.")
    second_run = api.wait_for_run(run.id)

    assert (run.state, run.evidence.fail_to_pass) == ("succeeded", ("test_tax.py::test_tax",))
    assert (second_run.state, second_run.evidence.fail_to_pass) == ("needs_review", ())
    assert [item.kind for item in second_run.review_items] == ["test_weakened"]
