"""The Lua scripts, their typed functions and the key constants agree with each other."""

import pytest

from orchestrator.records.run import Event
from orchestrator.records.step import GitPack, RunOutcome, Step, StepResult
from orchestrator.records.usage import Usage
from orchestrator.store import WorkerQueue, retention, scripts
from orchestrator.store.keys import UsageField
from orchestrator.store.lease import ReservationRequest
from orchestrator.store.queries import read_overviews
from tests.store.helpers import LONG_LEASE_SECONDS, QUEUE, claim_step, create_run, dispatch_steps

SCRIPT_NAMES = sorted({path.stem for path in scripts.LUA_DIRECTORY.glob("*.lua")} - {"prelude"})
STEPS = [Step(round=1, role="solo", attempt=attempt, start_commit="base") for attempt in (1, 2)]
USAGE = Usage(input_tokens=1, output_tokens=2, cache_read_tokens=4, cache_write_tokens=8, usd=0.25)


@pytest.fixture
def run(redis):
    run = create_run(redis)
    dispatch_steps(run, *STEPS)
    return run


@pytest.mark.parametrize("name", SCRIPT_NAMES)
def test_script_compiles(redis, name):
    assert redis.execute_command("SCRIPT", "LOAD", scripts.load_source(name))


@pytest.mark.parametrize("name", SCRIPT_NAMES)
def test_script_has_typed_function(name):
    assert callable(getattr(scripts, name))


def test_usage_fields_match_record():
    assert set(UsageField) == Usage.model_fields.keys()


def test_renewal_reports_spending(run):
    lease = claim_step(run, STEPS[0])
    lease.append_entries([], usage=USAGE)

    renewal = lease.renew_lease()

    assert (renewal.spent_tokens, renewal.spent_usd) == (USAGE.tokens, USAGE.usd)


def test_overview_reports_stored_fields(redis, run):
    WorkerQueue(redis, QUEUE).record_heartbeat("worker", LONG_LEASE_SECONDS)
    claim_step(run, STEPS[0]).append_entries(
        [], usage=USAGE, unpriced_model="local", events=[Event(kind="called", text="Read")]
    )
    run.request_pause()

    [(overview, rounds)] = read_overviews(redis, [run.id, "missing"], last_round_only=False)

    assert (overview.usage, overview.unpriced_model, overview.summary.goal) == (USAGE, "local", "Work.")
    assert (overview.has_started, overview.is_paused, overview.worker_count, rounds) == (True, True, 1, [])
    assert [(step.is_leased, step.action) for _, step in sorted(overview.steps.items())] == [
        (True, "Read"),
        (False, ""),
    ]


def test_deletion_leaves_no_key_of_run(redis, run):
    claim_step(run, STEPS[0]).finish_step(StepResult(step=STEPS[0], commit="new"), GitPack("new", "base", b"pack"))
    lease = claim_step(run, STEPS[1])
    lease.append_entries([b"entry"], snapshot=GitPack("snapshot", "base", b"pack"))
    lease.append_entries([b"entry"], journal_name="subagent:1")
    lease.save_attachment("name", b"data")
    lease.renew_lease(reservation=ReservationRequest(lease.create_reservation_id(), 1, 1))
    lease.renew_lease(reservation=ReservationRequest(lease.create_reservation_id(), 1000, 1))
    run.append_directive("Hurry.")
    run.request_pause()
    run.request_stop()
    run.end_run(None, RunOutcome(state="stopped", reason="asked"))

    assert retention.delete_stored_run(run, expected_round_count=0, retention_seconds=60)

    assert not redis.execute_command("KEYS", f"{run.get_key()}*")
    assert retention.get_final_states(redis, [run.id, "missing"]) == ["forgotten", ""]
