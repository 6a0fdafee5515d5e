"""Following all runs at once."""

import shutil

import pytest

from orchestrator import api
from orchestrator.api.context import RunHandle, resolve_run
from orchestrator.services import private_redis
from orchestrator.services.connection import connect_redis
from orchestrator.settings import load_settings
from tests.harness import BlockedReply, call_finish, wait_until


@pytest.fixture
def updates():
    return []


@pytest.fixture
def subscriber(updates):
    subscriber = api.RunEventSubscriber(updates.append)
    yield subscriber
    subscriber.close()


def list_round_events(updates):
    """Return the run id and the round number of each `round` event."""
    return [
        (update.status.id, event.round_number) for update in updates for event in update.events if event.kind == "round"
    ]


def test_reports_only_events_after_start(cluster, project, model, subscriber, updates):
    model.script_replies("solo", call_finish())
    old_run_id = project.commit_files().run_scenario().id
    subscriber.start()

    new_run_id = project.run_scenario().id
    api.resume_run(old_run_id, rounds=2)
    wait_until(lambda: len(list_round_events(updates)) == 3 and all(run.ended for run in subscriber.runs.values()))

    assert set(list_round_events(updates)) == {(old_run_id, 2), (new_run_id, 0), (new_run_id, 1)}
    assert list(subscriber.runs) == [new_run_id, old_run_id]


def test_drops_deleted_run(cluster, project, model, subscriber):
    model.script_replies("solo", call_finish())
    kept_run_id = project.commit_files().run_scenario().id
    deleted_run_id = project.run_scenario().id
    subscriber.start()

    api.delete_run(deleted_run_id)

    wait_until(lambda: list(subscriber.runs) == [kept_run_id])


def test_run_deleted_before_delivery_is_skipped(cluster, project, model, subscriber, monkeypatch):
    model.script_replies("solo", call_finish(done=True))
    handle = resolve_run(project.commit_files().run_scenario().id)
    events = api.list_events(handle.id)
    read_status = RunHandle.read_status

    def read_status_then_delete(self, **options):
        status = read_status(self, **options)
        monkeypatch.undo()
        api.delete_run(self.id, force=True)
        return status

    monkeypatch.setattr(RunHandle, "read_status", read_status_then_delete)

    assert subscriber._read_update(handle, events) is None


def test_reports_delivery_error(cluster, project, model, subscriber, updates):
    blocked_reply = BlockedReply(call_finish(done=True))
    model.script_replies("solo", blocked_reply)
    run_id = project.commit_files().submit_run()
    blocked_reply.wait()
    subscriber.start()
    shutil.rmtree(project.path / ".git")

    blocked_reply.release()

    wait_until(lambda: any(f"pull {run_id}" in event.text for update in updates for event in update.events))


def test_does_not_restart_stopped_services(private_services, subscriber, exit_stack):
    settings = load_settings()
    redis = connect_redis(settings)
    exit_stack.callback(private_redis._in_use_lock_by_directory[settings.home / "redis"].close)
    subscriber.start()

    assert api.stop_services()
    wait_until(lambda: "services are down" in subscriber.error_message)

    assert not redis.is_reachable()
    api.list_runs()
    wait_until(lambda: not subscriber.error_message)
