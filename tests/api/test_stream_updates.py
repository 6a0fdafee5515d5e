"""Following one run: the replacement of a dead private worker, and the report of a failed delivery."""

import os
import shutil
import signal
from contextlib import contextmanager

import pytest

from orchestrator import api
from orchestrator.api import private_worker
from orchestrator.filesystem import is_locked
from orchestrator.services import private_redis
from tests.harness import WRITE_AND_FINISH, BlockedReply, run_cli
from tests.harness.polling import wait_for_state


@pytest.fixture
def interrupted_run(private_services, home, project, model, exit_stack):
    """Return the id of a run whose private worker was killed during its last model call."""
    blocked_reply = BlockedReply(WRITE_AND_FINISH)
    model.script_replies("solo", blocked_reply)
    run_id = project.commit_files().submit_run()
    exit_stack.callback(private_redis._in_use_lock_by_directory[home / "state/redis"].close)
    blocked_reply.wait()
    (pid_file,) = filter(is_locked, home.glob("state/workers/*.pid"))
    os.kill(int(pid_file.read_text()), signal.SIGKILL)
    wait_for_state(run_id, "interrupted")
    blocked_reply.release()
    return run_id


def test_wait_gives_up_after_restart_limit(interrupted_run, monkeypatch):
    dead_queues = []

    @contextmanager
    def acquire_dead_queue(settings, scenario):
        dead_queues.append(f"orchestrator:queue:dead-{len(dead_queues)}")
        yield dead_queues[-1]

    monkeypatch.setattr(private_worker, "acquire_queue", acquire_dead_queue)

    with pytest.raises(api.WorkerRestartError, match=r"worker\.log"):
        api.wait(interrupted_run)
    assert len(dead_queues) == private_worker.MAX_RESTARTS


def test_observers_leave_dead_worker_alone(interrupted_run):
    updates = api.follow(interrupted_run)

    assert [next(updates).status.state for _ in range(2)] == ["interrupted"] * 2
    assert "interrupted" in run_cli("watch", interrupted_run, expected_status=1).stdout.splitlines()[-1]
    assert api.status(interrupted_run).state == "interrupted"


def test_restart_does_not_undo_down(interrupted_run, home):
    updates = api.follow(interrupted_run, restart_worker=True)
    next(updates)
    api.down()

    with pytest.raises(api.ServicesStoppedError):
        next(updates)
    assert not any(map(is_locked, home.glob("state/workers/*.pid")))


@pytest.fixture
def undeliverable_run(cluster, project, model):
    """Return the id of an ended run whose repository no longer exists."""
    model.script_replies("solo", WRITE_AND_FINISH)
    run_id = project.commit_files().run_scenario().id
    shutil.rmtree(project.path / ".git")
    return run_id


def test_last_update_has_delivery_error(undeliverable_run):
    *_, last_update = api.follow(undeliverable_run)

    (note,) = last_update.events
    assert (note.kind, note.ok) == ("note", False)
    assert f"orchestrator pull {undeliverable_run}" in note.text


def test_wait_logs_delivery_error(undeliverable_run, caplog):
    assert api.wait(undeliverable_run).state == "succeeded"
    assert f"orchestrator pull {undeliverable_run}" in caplog.text
