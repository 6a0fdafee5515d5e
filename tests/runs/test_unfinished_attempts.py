"""A run that ends during parallel attempts keeps its best finished attempt."""

import pytest

from orchestrator import api
from tests.harness import BlockedReply, call_bash, call_finish, wait_until, write_file
from tests.harness.model import build_error_response
from tests.runs.queries import list_delivered_files

pytestmark = pytest.mark.usefixtures("cluster")

FIX_EXISTS_GATE = [{"command": "test -e fix"}]


def wait_for_gate(run_id, attempt):
    """Wait until the gate has evaluated `attempt` of round 1."""
    step_id = f"1.{attempt}.1.gate"
    wait_until(lambda: any(event.kind == "finished" and event.step == step_id for event in api.list_events(run_id)))


def exhaust_budget_after_fix(project, model, **scenario_keys):
    """Return the status of a run in which attempt 1 meets the gate, and the other two then spend the budget."""
    model.script_replies("solo", write_file("fix", "1"), call_finish("Fix it", done=True), attempt=1)
    # The process id makes each result new, so that the limit on repeated calls does not apply.
    blocked_replies = [BlockedReply(call_bash(f"echo $BASHPID; true {'x' * 20_000}")) for _ in range(2)]
    for attempt, blocked_reply in enumerate(blocked_replies, start=2):
        model.script_replies("solo", *[blocked_reply] * 100, attempt=attempt)
    run_id = project.commit_files().submit_run(attempts=3, gate=FIX_EXISTS_GATE, budget={"usd": 2}, **scenario_keys)
    wait_for_gate(run_id, attempt=1)

    for blocked_reply in blocked_replies:
        blocked_reply.release()
    return api.wait_for_run(run_id)


def test_fix_is_delivered_when_other_attempts_exhaust_budget(project, model):
    run = exhaust_budget_after_fix(project, model, review="off")

    assert (run.state, project.read_delivered_file(run, "fix")) == ("succeeded", "1")
    assert "2 attempts did not finish" in run.rounds[0].reason


def test_fix_is_verified_after_resume_with_higher_budget(project, model):
    run = exhaust_budget_after_fix(project, model)
    assert (run.state, run.cause, project.read_delivered_file(run, "fix")) == ("exhausted", "usd_limit", "1")
    model.responder = lambda request: call_finish("Give up")

    resumed = api.wait_for_run(api.resume_run(run.id, usd=10).id)

    assert (resumed.state, resumed.evidence.review.verdict) == ("succeeded", "pass")
    assert list_delivered_files(project, resumed) == ["fix"]


def test_attempt_is_evaluated_after_another_aborts(project, model):
    blocked_reply = BlockedReply(call_finish("Fix it", done=True))
    model.script_replies("solo", write_file("fix", "1"), blocked_reply, attempt=1)
    model.script_replies("solo", build_error_response(401, "invalid key"), attempt=2)
    run_id = project.commit_files().submit_run(attempts=2, gate=FIX_EXISTS_GATE, review="off")
    blocked_reply.wait()
    wait_until(lambda: any(request.step.attempt == 2 for request in model.requests))
    wait_until(lambda: [active_step.step for active_step in api.get_status(run_id).active] == ["1.1.0.solo"])

    blocked_reply.release()
    run = api.wait_for_run(run_id)

    assert (run.state, project.read_delivered_file(run, "fix")) == ("succeeded", "1")


@pytest.fixture
def stopped_run(project, model):
    """Return a stopped run whose attempt 1 was accepted, and the blocked reply of the better attempt 2."""
    model.script_replies("solo", write_file("partial", "1"), call_finish("Start on it"), round=1, attempt=1)
    blocked_reply = BlockedReply(call_finish("Fix it", done=True))
    model.script_replies("solo", write_file("fix", "1"), blocked_reply, round=1, attempt=2)
    run_id = project.commit_files().submit_run(attempts=2, gate=FIX_EXISTS_GATE)
    wait_for_gate(run_id, attempt=1)
    blocked_reply.wait()
    api.stop_run(run_id, now=True)
    return api.wait_for_run(run_id), blocked_reply


def test_stop_keeps_best_finished_attempt(stopped_run, project):
    run, _ = stopped_run

    assert (run.state, project.read_delivered_file(run, "partial")) == ("stopped", "1")
    assert b"partial" in api.get_diff(run.id)


def test_resume_continues_unfinished_attempts_and_supersedes_applied_attempt(stopped_run, project, model):
    run, blocked_reply = stopped_run
    api.pull_result(run.id, apply=True)
    blocked_reply.release()

    resumed = api.wait_for_run(api.resume_run(run.id).id)

    assert resumed.state == "succeeded"
    assert [round_status.summary for round_status in resumed.rounds] == ["Fix it"]
    assert list_delivered_files(project, run) == ["fix"]
    assert sum(request.turn == 0 for request in model.requests) == 2
    api.pull_result(run.id, apply=True)
    assert project.run_git("status", "--short") == "?? fix"


def test_new_goal_starts_from_kept_attempt(stopped_run, project, model):
    run, _ = stopped_run
    model.script_replies("solo", call_bash("cp partial fix"), call_finish(done=True), round=2)

    resumed = api.wait_for_run(api.resume_run(run.id, goal="Finish it.").id)

    assert resumed.state == "succeeded"
    assert list_delivered_files(project, run) == ["fix", "partial"]
