"""Stopping, pausing and directing a run, by command and by Redis key.

The control keys are documented for any Redis client, so these tests spell them out.
"""

import os
import signal
import subprocess

import pytest

from orchestrator import api
from tests.harness import BlockedReply, call_bash, call_finish, get_prompt, run_cli, wait_until, write_file
from tests.harness.command import CLI_PATH
from tests.harness.polling import find_processes, wait_for_state

pytestmark = pytest.mark.usefixtures("cluster")


@pytest.fixture
def redis_client(cluster):
    return cluster.redis.client


def test_stop_key_ends_run_after_round(project, model, redis_client):
    blocked_reply = BlockedReply(write_file("one", "1"))
    model.script_replies("solo", blocked_reply, call_finish(), round=1)
    model.script_replies("solo", write_file("two", "2"), call_finish(done=True), round=2)
    run_id = project.commit_files().submit_run(rounds=5)
    stop_key = f"orchestrator:run:{run_id}:stop"
    blocked_reply.wait()

    redis_client.set(stop_key, "please")
    wait_until(lambda: api.get_status(run_id).reason == "stopping")
    blocked_reply.release()
    stopped = api.wait_for_run(run_id)

    assert (stopped.state, stopped.round) == ("stopped", 1)
    assert project.read_delivered_file(stopped, "one") == "1"
    assert stopped.reason.endswith("final verification: gate met")
    assert not redis_client.exists(stop_key)
    assert api.wait_for_run(api.resume_run(run_id).id).state == "succeeded"


def test_immediate_stop_is_resumable_in_mid_step(project, model, redis_client, tmp_path):
    sleep_on_first_call = call_bash(f"test -e $TMPDIR/ran || {{ touch $TMPDIR/ran; exec -a {tmp_path} sleep 600; }}")
    model.script_replies("solo", write_file("one", "1"), sleep_on_first_call, call_finish(done=True))
    run_id = project.commit_files().submit_run()
    wait_until(lambda: find_processes(tmp_path))

    redis_client.set(f"orchestrator:run:{run_id}:stop", " NOW\n")

    assert api.wait_for_run(run_id).state == "stopped"
    wait_until(lambda: not find_processes(tmp_path))
    resumed = api.wait_for_run(api.resume_run(run_id).id)
    assert (resumed.state, len(model.requests)) == ("succeeded", 3)
    assert project.read_delivered_file(resumed, "one") == "1"


def test_run_is_paused_while_pause_key_exists(project, model, redis_client):
    blocked_reply = BlockedReply(write_file("one", "1"))
    model.script_replies("solo", blocked_reply, call_finish(done=True))
    run_id = project.commit_files().submit_run()
    pause_key = f"orchestrator:run:{run_id}:pause"
    blocked_reply.wait()

    redis_client.set(pause_key, "")
    blocked_reply.release()

    assert wait_for_state(run_id, "paused").active == []
    assert len(model.requests) == 1
    redis_client.delete(pause_key)
    assert api.wait_for_run(run_id).state == "succeeded"
    assert len(model.requests) == 2


def test_directives_enter_next_prompt_once(project, model, redis_client):
    blocked_reply = BlockedReply(call_bash("true"))
    model.script_replies("solo", blocked_reply, call_bash("true"), call_finish(), round=1)
    model.script_replies("solo", call_finish(done=True), round=2)
    run_id = project.commit_files().submit_run(rounds=2)
    directive_key = f"orchestrator:run:{run_id}:directive"
    blocked_reply.wait()

    redis_client.set(directive_key, b"Use tabs \xff")
    run_cli("tell", run_id[:5], "and", "be brief")
    blocked_reply.release()
    api.wait_for_run(run_id)

    prompts = [get_prompt(request) for request in model.list_requests("solo", round=1)]
    assert [prompt.count("Use tabs") for prompt in prompts] == [0, 1, 1]
    assert "and be brief" in prompts[1]
    assert not redis_client.exists(directive_key)


def test_run_stopped_while_paused_resumes_with_new_goal(project, model):
    blocked_reply = BlockedReply(write_file("one", "1"))
    model.script_replies("solo", blocked_reply, call_finish(done=True))
    run_id = project.commit_files().submit_run()
    blocked_reply.wait()
    run_cli("pause", run_id)
    blocked_reply.release()
    wait_for_state(run_id, "paused")

    assert "stopped" in run_cli("stop", run_id).stdout
    with pytest.raises(api.InvalidInputError, match="already ended"):
        api.pause_run(run_id)
    assert "succeeded" in run_cli("resume", run_id, "--goal", "Do other work.").stdout
    assert "Do other work." in get_prompt(model.requests[-1])


def test_resume_at_round_limit_requires_higher_limit(project, model):
    model.script_replies("solo", call_finish())
    run = project.commit_files().run_scenario()

    with pytest.raises(api.InvalidInputError, match="--rounds"):
        api.resume_run(run.id)
    assert len(api.wait_for_run(api.resume_run(run.id, rounds=2).id).rounds) == 2


def test_sigint_stops_run_only_in_submit(project, model, exit_stack):
    def start_command(*arguments):
        """Start the command with `arguments`, and wait until it has printed the first tool call."""
        process = subprocess.Popen([CLI_PATH, *arguments], stdout=subprocess.PIPE, text=True, env=os.environ)
        exit_stack.enter_context(process)
        exit_stack.callback(process.kill)
        assert any("Bash" in line for line in process.stdout)
        return process

    model.script_replies("solo", write_file("one", "1"), BlockedReply(call_finish()))
    submit_process = start_command("submit", project.commit_files().write_scenario())
    watch_process = start_command("watch")

    watch_process.send_signal(signal.SIGINT)
    assert "continues" in watch_process.communicate()[0]
    assert api.get_status("last").state == "running"

    submit_process.send_signal(signal.SIGINT)
    assert "orchestrator resume" in submit_process.communicate()[0]
    assert (submit_process.returncode, api.get_status("last").state) == (1, "stopped")
