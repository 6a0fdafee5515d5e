"""A state directory whose disk fills up, through the installed command and the private services."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager
from unittest import mock

import pytest
import redis

from orchestrator import api
from orchestrator.filesystem import acquire_lock, remove_path
from orchestrator.records.run import Status
from orchestrator.store.keys import StepField, StepKey, get_run_key
from tests.harness import (
    WRITE_AND_FINISH,
    BlockedReply,
    call_bash,
    call_finish,
    get_tool_results,
    wait_until,
    write_file,
)
from tests.harness.cluster import delete_all_runs
from tests.harness.command import CLI_PATH, build_clean_environment
from tests.harness.disks import MEGABYTE, mount_small_disk
from tests.runs.queries import list_accepted_flags, list_delivered_files

DISK_BYTES = 64 * MEGABYTE
STAT_BLOCK_BYTES = 512
DISK_FULL_MESSAGE = "is full"
COMMAND_FILLED_DISK_MESSAGE = "filled the disk"


class Installation:
    """The `orchestrator` command, with its state directory on `disk`."""

    def __init__(self, disk, env):
        self.disk = disk
        self.env = env
        self.project = None
        self.state_directory = disk.external_path / "state"

    def build_command(self, *arguments):
        return [*self.disk.command_prefix, CLI_PATH, *map(str, arguments)]

    def run_command(self, *arguments, expected_status=0):
        # The timeout only turns a hang into a failure.
        command = self.build_command(*arguments)
        result = subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=60)
        assert result.returncode == expected_status, result.stdout + result.stderr
        assert "Traceback" not in result.stderr, result.stderr
        return result

    def submit_run(self, *options, **scenario_keys):
        """Submit a scenario with `scenario_keys`, and return the status that the command prints."""
        scenario_file = self.project.commit_files().write_scenario(**scenario_keys)
        return Status.model_validate_json(self.run_command("submit", scenario_file, "--json", *options).stdout)

    def get_status(self):
        return Status.model_validate_json(self.run_command("status", "last", "--json").stdout)

    def wait_for_end(self):
        """Wait for the last run to end, and return its status."""
        with mock.patch.dict(os.environ, ORCHESTRATOR_REDIS_URL=self.read_redis_url()):
            return api.wait_for_run("last")

    def read_redis_url(self):
        return (self.state_directory / "redis/url").read_text()

    def connect_to_redis(self):
        return redis.Redis.from_url(self.read_redis_url(), protocol=2, retry=None)

    def wait_for_released_step(self):
        """Wait until a worker has released a step because of the disk."""
        step_key_pattern = get_run_key("*", StepKey.STATE, "*")
        with self.connect_to_redis() as client:
            wait_until(
                lambda: any(client.hget(key, StepField.WAIT_REASON) for key in client.scan_iter(step_key_pattern))
            )

    def exhaust_redis_reserve(self):
        """Write to Redis on a full disk until it refuses writes."""
        with self.connect_to_redis() as client, pytest.raises(redis.ResponseError, match="MISCONF"):
            for _ in range(DISK_BYTES // MEGABYTE):
                client.set("padding", bytes(MEGABYTE))
                self.disk.fill_space()

    def kill_worker(self):
        (pid_file,) = self.state_directory.glob("workers/*.pid")
        os.kill(int(pid_file.read_text()), signal.SIGKILL)

    def remove_test_data(self):
        """Delete all runs, their directories, and everything on the disk outside the state directory."""
        for path in set(self.disk.external_path.iterdir()) - {self.state_directory}:
            remove_path(path)
        with self.connect_to_redis() as client, mock.patch.dict(os.environ):
            delete_all_runs(client, self.read_redis_url())
        for lock_file in self.state_directory.glob("runs/*.lock"):
            with acquire_lock(lock_file):  # Waits for the run's steps to end.
                remove_path(lock_file.with_suffix(""))


@contextmanager
def open_installation(directory, model):
    """Yield an installation on a new disk in `directory`, and stop its services afterwards."""
    with mount_small_disk(directory / "disk", DISK_BYTES) as disk:
        variables = {**model.env, "ORCHESTRATOR_HOME": str(disk.mount_point / "state")}
        installation = Installation(disk, build_clean_environment(directory / "home") | variables)
        try:
            yield installation
        finally:
            disk.free_space()
            installation.run_command("down")


@pytest.fixture(scope="module")
def shared_installation(tmp_path_factory, model_server):
    with open_installation(tmp_path_factory.mktemp("full-disk"), model_server) as installation:
        yield installation


@pytest.fixture
def installation(shared_installation, project, model):
    """Yield the module's installation, whose services outlive the test, and empty its disk afterwards."""
    shared_installation.project = project
    yield shared_installation
    shared_installation.remove_test_data()


@pytest.fixture
def first_reply(installation, model):
    """Start a detached run, and return the blocked reply to its first model request."""
    blocked_reply = BlockedReply(write_file("result", "1"))
    model.script_replies("solo", blocked_reply, call_finish(done=True))
    installation.submit_run("--detach")
    blocked_reply.wait()
    return blocked_reply


def get_last_tool_results(model):
    return get_tool_results(model.requests[-1])


def get_preallocated_bytes(file):
    """Return the disk space that `file` occupies beyond its size."""
    file_status = file.stat()
    return file_status.st_blocks * STAT_BLOCK_BYTES - file_status.st_size


# A command fills the disk


@pytest.mark.parametrize(
    "command",
    [
        pytest.param("while true; do cat /dev/zero >> $TMPDIR/big; done", id="never-exits"),
        pytest.param("yes | tee $HOME/big", id="output"),
        pytest.param("exec 3> big; rm big; while true; do cat /dev/zero >&3; done", id="unlinked-file"),
        pytest.param("mkdir many && split --bytes=100K --suffix-length=5 /dev/zero many/", id="small-files"),
        pytest.param("mkdir many && cd many && seq 100000 | xargs touch", id="inodes"),
        pytest.param("cat /dev/zero >> source", id="tracked-file"),
    ],
)
def test_run_survives_command_that_fills_disk(installation, model, project, command):
    model.script_replies(
        "solo", write_file("source", "1"), call_bash(f"echo 2 >> notes; {command}"), call_finish(done=True)
    )
    project.write_files({"notes": "1\n"})

    run = installation.submit_run()

    assert run.state == "succeeded"
    assert COMMAND_FILLED_DISK_MESSAGE in get_last_tool_results(model)[1]
    assert list_delivered_files(project, run) == ["notes", "source"]
    assert project.read_delivered_file(run, "source") == "1"
    assert project.read_delivered_file(run, "notes") == "1\n2"
    assert len(model.requests) == 3


def test_next_command_reports_background_command_that_filled_disk(installation, model):
    background_command = (
        "(until test -e $TMPDIR/start; do sleep 0.02; done; cd $TMPDIR; touch big started; cat /dev/zero > big) &"
    )
    blocked_reply = BlockedReply(call_bash("true"))
    model.script_replies("solo", call_bash(background_command), blocked_reply, WRITE_AND_FINISH)
    installation.submit_run("--detach")
    blocked_reply.wait()
    (workspace,) = installation.state_directory.glob("runs/*/agent1")

    (workspace / "tmp/start").touch()
    wait_until(lambda: (workspace / "tmp/started").exists() and not (workspace / "tmp/big").exists())
    blocked_reply.release()

    assert installation.wait_for_end().state == "succeeded"
    assert COMMAND_FILLED_DISK_MESSAGE in get_last_tool_results(model)[1]


def test_command_whose_snapshot_fills_disk_is_not_repeated(installation, model):
    model.script_replies("solo", call_bash("head -c 35000000 /dev/urandom > data"), WRITE_AND_FINISH)

    run = installation.submit_run()

    assert run.state == "succeeded"
    assert COMMAND_FILLED_DISK_MESSAGE in get_last_tool_results(model)[0]


def test_agent_is_notified_when_commands_fill_disk_together(installation, model):
    leave_4_megabytes = "head -c $(( $(df --output=avail -B1 . | tail -1) - 4000000 )) /dev/zero > $TMPDIR/first"
    model.script_replies(
        "solo", call_bash(leave_4_megabytes), call_bash("cat /dev/zero > $TMPDIR/second"), WRITE_AND_FINISH
    )

    run = installation.submit_run()

    assert run.state == "succeeded"
    assert [COMMAND_FILLED_DISK_MESSAGE in result for result in get_last_tool_results(model)] == [False, True]


def test_gate_rejects_candidate_that_fills_disk(installation, model, project):
    project.write_files({"check.sh": ". ./program.sh\n", "program.sh": "true\n"})
    model.script_replies("solo", write_file("program.sh", "cat /dev/zero > big; true"), call_finish(done=True), round=1)
    model.script_replies("solo", write_file("program.sh", "true; true"), call_finish(done=True), round=2)

    run = installation.submit_run(gate=[{"command": "sh check.sh"}], rounds=2)

    assert list_accepted_flags(run) == [False, True]
    assert COMMAND_FILLED_DISK_MESSAGE in json.dumps(model.list_requests("solo", round=2)[0].body)


def test_files_outside_workspace_are_not_removed(installation, model):
    shared_directory = installation.disk.mount_point / "shared"
    (installation.disk.external_path / "shared").mkdir()
    model.script_replies("solo", call_bash(f"cat /dev/zero > {shared_directory}/big"))

    installation.submit_run("--detach", sandbox={"write": [str(shared_directory)]})

    installation.wait_for_released_step()
    assert (installation.disk.external_path / "shared/big").stat().st_size > DISK_BYTES / 2


# Something else fills the disk


def test_status_and_stop_work_on_full_disk(installation, first_reply):
    installation.disk.fill_space()

    run = installation.get_status()

    assert run.state == "waiting"
    assert f"{installation.disk.mount_point / 'state'} {DISK_FULL_MESSAGE}" in run.reason
    assert DISK_FULL_MESSAGE in installation.run_command("status").stderr

    with installation.connect_to_redis() as client:
        client.set("padding", bytes(MEGABYTE // 2))  # More than the last block of the append-only file can take.

    installation.run_command("stop", "last")

    assert installation.get_status().state == "stopped"


def test_run_continues_when_inodes_are_freed(installation, first_reply, model, project):
    installation.disk.exhaust_inodes()
    first_reply.release()
    installation.wait_for_released_step()

    installation.disk.free_space()

    run = installation.wait_for_end()
    assert project.read_delivered_file(run, "result") == "1"
    assert [request.turn for request in model.requests] == [0, 1]


@pytest.mark.parametrize(
    "command",
    [
        pytest.param("head -c 4000000 /dev/urandom > data", id="snapshot"),
        pytest.param("seq 1500000; head -c 4000000 /dev/zero > data", id="saved-output"),
    ],
)
def test_step_waits_when_worker_cannot_write(installation, model, project, command):
    blocked_reply = BlockedReply(call_bash(command))
    model.script_replies("solo", blocked_reply, call_finish(done=True))
    installation.submit_run("--detach")
    blocked_reply.wait()
    installation.disk.fill_space(free_bytes=6 * MEGABYTE)
    blocked_reply.release()
    installation.wait_for_released_step()

    installation.disk.free_space()

    run = installation.wait_for_end()
    assert project.run_git("cat-file", "-s", f"{run.branch}:data") == "4000000"


def test_gate_verdict_waits_for_space(installation, model):
    check = "fallocate --length 8000000 scratch"
    blocked_reply = BlockedReply(call_finish(done=True))
    model.script_replies("solo", write_file("result", "1"), blocked_reply)
    installation.submit_run("--detach", gate=[{"command": f"test ! -e result || {check}"}])
    blocked_reply.wait()
    installation.disk.fill_space(free_bytes=5 * MEGABYTE)
    blocked_reply.release()
    installation.wait_for_released_step()
    assert installation.get_status().rounds == []

    installation.disk.free_space()

    assert list_accepted_flags(installation.wait_for_end()) == [True]


def test_gate_restarts_when_another_step_fills_disk(installation, model, tmp_path):
    flag_directory = tmp_path / "flags"
    flag_directory.mkdir()
    wait_for_flag = f"until test -e {flag_directory}/finish; do sleep 0.02; done"
    check = f"test ! -e result || {{ touch $TMPDIR/started; {wait_for_flag}; }}"
    before_fill = BlockedReply(call_bash("cat /dev/zero > big"))
    after_fill = BlockedReply(call_finish(done=True))
    model.script_replies("solo", write_file("result", "1"), call_finish(done=True), attempt=1)
    model.script_replies("solo", before_fill, after_fill, attempt=2)
    installation.submit_run("--detach", gate=[{"command": check}], attempts=2, sandbox={"read": [str(flag_directory)]})
    wait_until(lambda: list(installation.state_directory.glob("runs/*/gate*/tmp/started")))

    before_fill.release()
    after_fill.wait()
    (flag_directory / "finish").touch()
    after_fill.release()

    assert "[round 1 gate] waiting" in installation.run_command("watch").stdout


def test_workspaces_of_ended_run_are_deleted_on_full_disk(installation, first_reply):
    installation.run_command("stop", "last", "--now")
    (workspace,) = installation.state_directory.glob("runs/*/agent1")

    installation.disk.fill_space()

    wait_until(lambda: not workspace.exists())


def test_brief_full_disk_does_not_decide_verdict(installation, model):
    """The check stands in for another program: it fills the disk once, and frees it before the guard's next poll."""
    (installation.disk.external_path / "other").mkdir()
    directory = installation.disk.mount_point / "other"
    fill_once = (
        f"test -e {directory}/done || {{ touch {directory}/done; "
        f"fallocate --length $(($(stat -f -c '%a * %S' .))) {directory}/filler; }}"
    )
    remove_filler = f"trap 'rm -f {directory}/filler' EXIT"
    check = f"test -e result || exit 1; {remove_filler}; {fill_once}; head -c 99999 /dev/zero > out"
    model.script_replies("solo", write_file("result", "1"), call_finish(done=True))

    run = installation.submit_run(gate=[{"command": check}], sandbox={"write": [str(directory)]}, rounds=1)

    assert run.state == "succeeded"


def test_gate_evaluates_command_that_only_prints_enospc(installation, model):
    model.script_replies("solo", write_file("fixed", "1"), call_finish(done=True))

    run = installation.submit_run(gate=[{"command": "test -e fixed || echo x > /dev/full"}])

    assert run.state == "succeeded"


def test_verify_gives_no_verdict_on_full_disk(installation, model):
    model.script_replies("solo", write_file("result", "1"), call_finish(done=True))
    installation.submit_run(gate=[{"command": "head -c 8000000 /dev/zero > $TMPDIR/scratch && rm $TMPDIR/scratch"}])
    installation.disk.fill_space(free_bytes=5 * MEGABYTE)

    result = installation.run_command("verify", "last", expected_status=2)

    assert f"the disk of {installation.disk.mount_point}" in result.stderr


def test_run_succeeds_on_nearly_full_disk(installation, model, project):
    model.script_replies(
        "solo", call_bash("head -c 2000000 /dev/zero > $TMPDIR/scratch && echo 1 > result"), call_finish(done=True)
    )
    installation.disk.fill_space(free_bytes=5 * MEGABYTE)

    run = installation.submit_run()

    assert project.read_delivered_file(run, "result") == "1"
    assert len(model.requests) == 2


class TestDisruptedServices:
    """Each test kills, exhausts or first starts a service, so it has its own installation."""

    @pytest.fixture
    def installation(self, tmp_path, project, model):
        with open_installation(tmp_path, model) as installation:
            installation.project = project
            yield installation

    def test_files_of_killed_worker_do_not_block_run(self, installation, first_reply):
        installation.kill_worker()
        (workspace,) = installation.state_directory.glob("runs/*/agent1")
        installation.disk.fill_space()
        (installation.disk.external_path / "filler").rename(workspace / "tmp/big")
        first_reply.release()

        result = installation.run_command("resume", "last", "--json")

        assert Status.model_validate_json(result.stdout).state == "succeeded"

    # Redis has exhausted its reserved space

    def test_commands_name_cause_when_redis_refuses_writes(self, installation, first_reply):
        installation.exhaust_redis_reserve()

        run = installation.get_status()
        stop_result = installation.run_command("stop", "last", expected_status=2)

        assert run.state == "waiting"
        assert DISK_FULL_MESSAGE in run.reason
        assert "No space left on device" in stop_result.stderr

    def test_run_continues_when_redis_accepts_writes_again(self, installation, first_reply, model, project):
        installation.exhaust_redis_reserve()
        first_reply.release()

        installation.disk.free_space()

        assert project.read_delivered_file(installation.wait_for_end(), "result") == "1"
        assert [request.turn for request in model.requests] == [0, 1]

    def test_reserve_is_restored_when_space_is_freed(self, installation):
        installation.run_command("up")
        installation.exhaust_redis_reserve()

        installation.disk.free_space()

        (append_only_file,) = installation.state_directory.glob("redis/appendonlydir/*.incr.aof")
        wait_until(lambda: get_preallocated_bytes(append_only_file) > 2 * MEGABYTE)

    # The services start on a full disk

    def test_status_starts_redis_on_full_disk(self, installation, first_reply):
        installation.run_command("down")
        url = installation.read_redis_url()
        (installation.state_directory / "redis/redis.log").unlink()
        installation.disk.fill_space()

        run = installation.get_status()

        assert run.state == "interrupted"
        assert DISK_FULL_MESSAGE in run.reason
        assert installation.read_redis_url() == url

    def test_first_start_on_full_disk_can_be_repeated(self, installation, model):
        model.script_replies("solo", WRITE_AND_FINISH)
        installation.state_directory.mkdir()
        (installation.state_directory / "id").write_text("0123456789abcdef")
        installation.disk.fill_space()

        result = installation.run_command("up", expected_status=2)

        assert DISK_FULL_MESSAGE in result.stderr
        assert not (installation.state_directory / "redis/url").exists()
        installation.disk.free_space()
        assert installation.submit_run().state == "succeeded"

    def test_submit_replaces_dead_worker_when_space_is_freed(self, installation, model, project, exit_stack):
        blocked_reply = BlockedReply(WRITE_AND_FINISH)
        model.script_replies("solo", blocked_reply)
        command = installation.build_command("submit", project.commit_files().write_scenario(), "--json")
        submit_process = subprocess.Popen(
            command, env=installation.env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        exit_stack.enter_context(submit_process)
        exit_stack.callback(submit_process.kill)
        blocked_reply.wait()
        (pid_file,) = installation.state_directory.glob("workers/*.pid")
        (installation.disk.external_path / "link").hardlink_to(pid_file)  # So that removing it frees no block.
        installation.disk.fill_space()
        installation.kill_worker()
        blocked_reply.release()
        assert any("interrupted" in line and DISK_FULL_MESSAGE in line for line in submit_process.stderr)
        wait_until(lambda: not pid_file.exists())  # The first replacement has begun.

        installation.disk.free_space()

        assert Status.model_validate_json(submit_process.communicate()[0]).state == "succeeded"
