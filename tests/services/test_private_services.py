"""The private Redis and workers, which commands start when there is no cluster."""

import json
import os
import signal
import subprocess
from urllib.parse import urlsplit

import psutil
import pytest
import redis

from orchestrator import api
from orchestrator.filesystem import is_locked
from orchestrator.services.redis_install import ensure_redis_server
from tests.harness import BlockedReply, call_bash, call_finish, get_tool_results, run_cli, wait_until, write_file
from tests.harness.command import CLI_PATH
from tests.harness.servers import PROGRAMS_DIRECTORY


@pytest.fixture
def state_directory(private_services, home):
    return home / "state"


def list_service_processes(state_directory):
    directories = (str(state_directory / "redis"), str(state_directory / "workers"))
    return [process for process in psutil.process_iter(["cwd"]) if process.info["cwd"] in directories]


def list_worker_pids(state_directory):
    return [int(path.read_text()) for path in state_directory.glob("workers/*.pid") if is_locked(path)]


def run_cli_json(*arguments):
    return json.loads(run_cli(*arguments, "--json").stdout)


def test_run_resumes_after_reboot(project, model, state_directory):
    blocked_reply = BlockedReply(call_finish(done=True))
    model.script_replies("solo", write_file("one", "1"), blocked_reply)
    run_id = run_cli_json("submit", project.commit_files().write_scenario(), "--detach")["id"]
    blocked_reply.wait()
    wait_until(lambda: run_cli_json("status", run_id)["usage"]["input_tokens"])

    for process in list_service_processes(state_directory):
        process.kill()
    wait_until(lambda: not list_service_processes(state_directory))
    blocked_reply.release()

    os.environ["ORCHESTRATOR_IDLE"] = "1s"
    assert run_cli_json("status", run_id)["state"] == "interrupted"
    assert list_worker_pids(state_directory) == []
    status = run_cli_json("resume", run_id)
    assert (status["state"], status["round"]) == ("succeeded", 1)
    assert [request.turn for request in model.requests] == [0, 1, 1]
    assert project.run_git("show", f"{status['branch']}:one") == "1"
    wait_until(lambda: not list_service_processes(state_directory))  # The idle shutdown.


def test_advice_of_up_connects_without_a_password_argument(state_directory):
    output = run_cli("up").stdout
    _, advice_line, url_advice_line = output.splitlines()
    password = urlsplit(run_cli(*url_advice_line.split()[-2:]).stdout.strip()).password
    command = advice_line.removeprefix("Connect with: ")

    reply = subprocess.run(f"{command} PING", shell=True, capture_output=True, text=True)

    assert reply.stdout == "PONG\n"
    assert password not in output
    assert (state_directory / "redis/password").stat().st_mode & 0o077 == 0
    assert not any(password in " ".join(process.cmdline()) for process in list_service_processes(state_directory))


def test_submit_restarts_its_services_until_down(project, model, state_directory, exit_stack):
    url = run_cli("up", "--url", env={"ANTHROPIC_API_KEY": "another-shells-key"}).stdout.strip()
    [other_worker_pid] = list_worker_pids(state_directory)
    client = exit_stack.enter_context(redis.Redis.from_url(url, retry=None))
    password = client.get_connection_kwargs()["password"]
    read_secrets = (
        f"cat {state_directory}/redis/url {state_directory}/redis/redis.conf; "
        "cat /proc/*/cmdline /proc/*/environ | tr '\\0' ' '"
    )
    # The brackets keep the pattern from matching its own command line.
    count_password_matches = call_bash(f"({read_secrets}) | grep -c '{password[:-1]}[{password[-1]}]'")
    reply_before_crash = BlockedReply(call_bash("true"))
    reply_after_restart = BlockedReply(call_finish())
    model.script_replies("solo", count_password_matches, reply_before_crash, reply_after_restart)
    command = [CLI_PATH, "submit", project.commit_files().write_scenario()]
    submit_process = exit_stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    exit_stack.callback(submit_process.kill)
    reply_before_crash.wait()

    [own_worker_pid] = set(list_worker_pids(state_directory)) - {other_worker_pid}
    os.kill(client.info()["process_id"], signal.SIGKILL)
    os.kill(own_worker_pid, signal.SIGKILL)
    reply_before_crash.release()
    reply_after_restart.wait()
    run_cli("down")

    output, _ = submit_process.communicate()
    assert "interrupted" in output.splitlines()[-1]
    assert submit_process.returncode == 1
    wait_until(lambda: not list_service_processes(state_directory))
    assert {request.headers["x-api-key"] for request in model.all_requests} == {model.env["ANTHROPIC_API_KEY"]}
    assert "0" in get_tool_results(model.requests[-1])[0].splitlines()


def test_missing_runner_is_rejected_before_services_start(project, state_directory, tmp_path):
    os.environ["ORCHESTRATOR_CLAUDE"] = str(tmp_path / "missing")

    with pytest.raises(api.InvalidInputError, match="ORCHESTRATOR_CLAUDE"):
        project.commit_files().submit_run(runner="claude-code")
    assert not list_service_processes(state_directory)


def test_status_without_runs_starts_nothing(state_directory):
    assert run_cli_json("status") == []
    assert not state_directory.exists()


@pytest.mark.network
def test_redis_is_installed_if_not_on_path(monkeypatch):
    monkeypatch.setenv("PATH", "")

    program = ensure_redis_server(PROGRAMS_DIRECTORY / "redis")

    assert "Redis server" in subprocess.run([program, "--version"], capture_output=True, text=True).stdout
