"""`resume` replaces the gate's commands and `setup`."""

import pytest

from orchestrator import api
from tests.harness import WRITE_AND_FINISH, BlockedReply, call_bash, call_finish, run_cli, write_file

pytestmark = pytest.mark.usefixtures("cluster")


def test_resume_replaces_unrunnable_gate(project, model):
    model.script_replies("solo", write_file("a", "1"), call_finish(done=True))
    run = project.commit_files().run_scenario(gate=[{"command": "tset_program -e a"}])
    assert (run.state, run.cause, model.requests) == ("failed", "gate_command", [])

    run_cli("resume", run.id, "--gate", "test -e a")

    assert project.read_delivered_file(run, "a") == "1"


def test_resume_replaces_failing_setup(project, model):
    model.script_replies("solo", WRITE_AND_FINISH)
    project.commit_files({".gitignore": "built\n"})
    run = project.run_scenario(setup="exit 3", gate=[{"command": "test -e built"}])
    assert (run.state, run.cause) == ("failed", "setup_command")

    assert api.wait_for_run(api.resume_run(run.id, setup="touch built").id).state == "succeeded"


def test_finished_work_meets_new_gate_without_agent_request(project, model):
    model.script_replies("solo", write_file("a", "1"), call_finish(done=True))
    run = project.commit_files().run_scenario(gate=[{"command": "test -e typo"}])
    request_count = len(model.requests)

    resumed = api.wait_for_run(api.resume_run(run.id, gate="test -e a").id)

    assert (run.state, resumed.state, len(model.requests)) == ("exhausted", "succeeded", request_count)
    assert resumed.rounds[-1].roles == ["verifier"]


def test_new_gate_invalidates_old_verdict(project, model):
    blocked_reply = BlockedReply(call_finish(done=True))
    model.script_replies("solo", blocked_reply, round=1)
    run_id = project.commit_files().submit_run()
    blocked_reply.wait()

    api.resume_run(run_id, gate="test -e a")
    blocked_reply.release()

    run = api.wait_for_run(run_id)
    assert (run.state, run.standing.met) == ("exhausted", False)


def test_resume_requires_one_command_per_check(project, model):
    model.script_replies("solo", call_finish())
    run = project.commit_files().run_scenario(gate=[{"command": "true"}, {"command": "false"}])

    with pytest.raises(api.InvalidInputError, match="2 checks, but 1 command"):
        api.resume_run(run.id, gate="true")


def test_passed_sprint_must_meet_new_gate(project, model):
    write_plan = call_bash("echo Plan > plan.md; echo Contract > sprint-contract.md")
    model.script_replies("sprint-planner", write_plan, call_finish())
    model.script_replies("generator", write_file("a", "1"), call_finish())
    model.script_replies("evaluator", call_bash("sh -c :"), call_finish(verdict="pass"))
    run = project.commit_files().run_scenario(mode="sprint", gate=[{"command": "test -e a"}])

    resumed = api.wait_for_run(api.resume_run(run.id, gate="test -e missing").id)

    assert (run.state, resumed.state) == ("succeeded", "exhausted")
