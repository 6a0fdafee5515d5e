"""Workers that are terminated, killed or suspended during a step. They share no disk."""

import os
import signal

import pytest

from orchestrator import api
from orchestrator.api.context import resolve_run
from orchestrator.steps.executor import MAX_TAKEOVERS
from orchestrator.store.keys import StepField, StepKey, get_run_key
from orchestrator.store.queues import CLUSTER_QUEUE
from tests.harness import (
    WRITE_AND_FINISH,
    BlockedReply,
    call_bash,
    call_finish,
    get_prompt,
    get_tool_results,
    wait_until,
    write_file,
)
from tests.harness.model import PASSING_VERIFIER
from tests.harness.polling import find_processes, wait_for_state
from tests.runs.queries import count_input_tokens

SHORT_LEASE = "3"


@pytest.mark.slow
def test_step_survives_successive_worker_failures(project, model, start_worker, tmp_path):
    kill_flag = tmp_path / "flags/killed"
    kill_flag.parent.mkdir()
    server_name = tmp_path / "server"
    command_name = tmp_path / "command"
    reply_at_sigterm = BlockedReply(call_bash(f"setsid bash -c 'exec -a {server_name} sleep 600' &"))
    reply_at_sigstop = BlockedReply(call_bash("echo third >> log; cat log"))
    reply_at_sigcont = BlockedReply(call_finish(done=True))
    model.script_replies(
        "solo",
        call_bash("echo first >> log"),
        reply_at_sigterm,
        call_bash(f"echo second >> log; test -e {kill_flag} || exec -a {command_name} sleep 600"),
        reply_at_sigstop,
        reply_at_sigcont,
    )
    repository_url = project.commit_files({"log": ""}).path.as_uri()
    run_id = project.submit_run(repo=repository_url, sandbox={"read": [str(kill_flag.parent)]})
    assert "no worker" in api.get_status(run_id).reason

    terminated_worker = start_worker(ORCHESTRATOR_LEASE="1h")  # The lease cannot expire, so it must be released.
    reply_at_sigterm.wait()
    terminated_worker.send_signal(signal.SIGTERM)
    assert terminated_worker.process.wait(timeout=60) == 0
    wait_for_state(run_id, "interrupted")
    reply_at_sigterm.release()

    killed_worker = start_worker(ORCHESTRATOR_LEASE=SHORT_LEASE)
    wait_until(lambda: find_processes(command_name) and find_processes(server_name))
    kill_flag.touch()
    killed_worker.kill()
    wait_until(lambda: not find_processes(command_name) and not find_processes(server_name))

    suspended_worker = start_worker(ORCHESTRATOR_LEASE=SHORT_LEASE)
    reply_at_sigstop.wait()
    suspended_worker.send_signal(signal.SIGSTOP)
    reply_at_sigstop.release()

    last_worker = start_worker(ORCHESTRATOR_LEASE=SHORT_LEASE)
    reply_at_sigcont.wait()
    suspended_worker.send_signal(signal.SIGCONT)
    wait_until(lambda: "succeeded in" in suspended_worker.log)  # Celery logs this when the task returns.
    assert [step.worker for step in api.get_status(run_id).active] == [last_worker.name]
    reply_at_sigcont.release()
    run = api.wait_for_run(run_id)

    assert run.state == "succeeded"
    assert [request.turn for request in model.requests] == [0, 1, 1, 2, 3, 3, 4]
    assert get_tool_results(model.requests[-1])[-1].split() == ["first", "second", "third"]
    assert "moved to a new workspace" in get_prompt(model.requests[-1])
    journaled_requests = [model.requests[index] for index in (0, 2, 3, 5, 6)]
    assert run.usage.input_tokens == count_input_tokens([*journaled_requests, *model.list_requests("verifier")])
    api.pull_result(run_id, apply=True, into=project.path)
    assert (project.path / "log").read_text().split() == ["first", "second", "third"]


@pytest.mark.parametrize(("attempt_count", "expected_state"), [(1, "failed"), (2, "succeeded")])
def test_takeover_limit_fails_attempt(project, model, cluster, attempt_count, expected_state):
    blocked_reply = BlockedReply(call_finish(done=True))
    model.script_replies("solo", blocked_reply, attempt=1)
    model.script_replies("solo", write_file("one", "1"), call_finish(done=True))
    run_id = project.commit_files().submit_run(attempts=attempt_count)
    blocked_reply.wait()

    step_key = get_run_key(run_id, StepKey.STATE, "1.1.0.solo")
    cluster.redis.client.hset(step_key, StepField.TAKEOVER_COUNT, MAX_TAKEOVERS - 1)
    resolve_run(run_id).stored.expire_leases(CLUSTER_QUEUE)
    api.stop_run(run_id)  # Schedules the run now, instead of at the lease's original expiry.
    run = api.wait_for_run(run_id)

    assert run.state == expected_state
    assert ("workers in a row died" in run.reason) == (attempt_count == 1)


def test_verifier_continues_in_mid_step_after_worker_is_killed(project, model, start_worker):
    worker = start_worker(ORCHESTRATOR_LEASE="2")
    blocked_verdict = BlockedReply(PASSING_VERIFIER[1])
    model.script_replies("solo", WRITE_AND_FINISH)
    model.script_replies("verifier", PASSING_VERIFIER[0], blocked_verdict)
    run_id = project.commit_files().submit_run()
    blocked_verdict.wait()

    worker.kill()
    blocked_verdict.release()
    worker.start()

    assert api.wait_for_run(run_id).state == "succeeded"
    assert [request.turn for request in model.list_requests("verifier")] == [0, 1, 1]
    assert len(model.list_requests("solo")) == 1


def test_oversized_repository_requires_url(project, model, cluster, monkeypatch):
    monkeypatch.setattr("orchestrator.workspace.capture.MAX_PACK_BYTES", 10_000)
    model.script_replies("solo", WRITE_AND_FINISH)
    project.commit_files({"data": os.urandom(20_000)})

    with pytest.raises(api.InvalidInputError, match="git URL"):
        project.submit_run()
    assert project.run_scenario(repo=project.path.as_uri()).state == "succeeded"
