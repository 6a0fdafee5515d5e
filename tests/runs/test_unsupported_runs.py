"""A run that a newer release stored delays no other run, and can be stopped and deleted."""

import json
from dataclasses import dataclass

import pytest

from orchestrator import api
from orchestrator.records.base import FORMAT_VERSION
from orchestrator.store.keys import KeyPrefix, RunField, RunKey, StepField, StepKey, get_run_key, join_key
from orchestrator.store.queues import CLUSTER_QUEUE
from tests.harness import WRITE_AND_FINISH, BlockedReply, run_cli, wait_until
from tests.harness.polling import wait_for_state


@dataclass(frozen=True)
class UnsupportedRun:
    id: str
    original_fields: dict[RunField, bytes]
    """The stored values with which this release can read the run."""


def add_scenario_key(client, run_key):
    spec = json.loads(client.hget(run_key, RunField.SPEC))
    spec["scenario"]["future_key"] = True
    client.hset(run_key, RunField.SPEC, json.dumps(spec))


def increase_format_version(client, run_key):
    client.hset(run_key, RunField.FORMAT_VERSION, FORMAT_VERSION + 1)


MODIFICATIONS = {
    "key": (add_scenario_key, "scenario.future_key"),
    "format": (increase_format_version, f"format {FORMAT_VERSION + 1}"),
}
"""For each cause, the function that makes a run unreadable, and a substring of the expected `reason`."""


@pytest.fixture
def unsupported_run(request, cluster, project, model):
    """Return a waiting run that this release cannot read."""
    modify_run, expected_reason = MODIFICATIONS[request.param]
    blocked_reply = BlockedReply(WRITE_AND_FINISH)
    model.script_replies("solo", blocked_reply)
    run_id = project.commit_files().submit_run(attempts=1)
    blocked_reply.wait()
    api.stop_run(run_id, now=True)
    client = cluster.redis.client
    step_key = get_run_key(run_id, StepKey.STATE, "1.1.0.solo")
    wait_until(lambda: client.hget(step_key, StepField.LEASE_EXPIRY_MS) == b"0")
    blocked_reply.release()

    run_key = get_run_key(run_id)
    original_fields = {field: client.hget(run_key, field) for field in (RunField.SPEC, RunField.FORMAT_VERSION)}
    modify_run(client, run_key)
    # Resume the run by hand, because the API refuses a run that it cannot read.
    client.hset(run_key, RunField.STATE, "")
    client.zadd(join_key(KeyPrefix.SCHEDULE, CLUSTER_QUEUE), {run_id: 0})
    assert expected_reason in wait_for_state(run_id, "waiting").reason
    return UnsupportedRun(run_id, original_fields)


@pytest.mark.parametrize("unsupported_run", ["key"], indirect=True)
def test_other_runs_are_not_blocked(unsupported_run, project):
    other_run = project.run_scenario()

    state_by_run_id = {status.id: status.state for status in api.list_runs()}
    assert state_by_run_id == {other_run.id: "succeeded", unsupported_run.id: "waiting"}


@pytest.mark.parametrize("unsupported_run", ["key", "format"], indirect=True)
def test_run_can_be_deleted_after_stop(unsupported_run):
    assert "stopped" in run_cli("stop", unsupported_run.id).stdout
    run_cli("forget", unsupported_run.id)

    assert api.list_runs() == []


@pytest.mark.parametrize("unsupported_run", ["key"], indirect=True)
def test_stop_key_ends_run(unsupported_run, cluster):
    cluster.redis.client.set(get_run_key(unsupported_run.id, RunKey.STOP), "now")

    assert api.wait_for_run(unsupported_run.id).state == "stopped"


@pytest.mark.parametrize("unsupported_run", ["format"], indirect=True)
def test_run_continues_once_readable(unsupported_run, cluster):
    cluster.redis.client.hset(get_run_key(unsupported_run.id), mapping=unsupported_run.original_fields)

    assert api.wait_for_run(unsupported_run.id).state == "succeeded"
