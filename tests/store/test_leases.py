"""Dispatching, claiming and fencing a step."""

import pytest

from orchestrator.records.step import RunOutcome, Step, StepResult
from orchestrator.records.usage import Usage
from orchestrator.store.keys import StepField, StepKey
from orchestrator.store.lease import Lease, LeaseLostError
from tests.harness import wait_until
from tests.store.helpers import QUEUE, SHORT_LEASE_SECONDS, claim_step, create_run, dispatch_steps, wait_for_redis_clock

STEP = Step(round=1, role="solo", start_commit="base")
LEASE_OPERATIONS = {
    "renew": Lease.renew_lease,
    "release": Lease.release_step,
    "append": lambda lease: lease.append_entries([b"late"], usage=Usage(input_tokens=5)),
    "save_attachment": lambda lease: lease.save_attachment("late", b"late"),
    "finish_step": lambda lease: lease.finish_step(StepResult(step=STEP, commit="late")),
}


@pytest.fixture
def run(redis):
    """Return a run whose only step has been dispatched."""
    run = create_run(redis)
    assert dispatch_steps(run, STEP) == [STEP]
    return run


@pytest.fixture
def takeover(run):
    """Return a revoked lease that has written one journal entry, and its successor."""
    revoked_lease = claim_step(run, STEP)
    revoked_lease.append_entries([b"kept"])
    run.expire_leases(QUEUE)
    return revoked_lease, claim_step(run, STEP)


@pytest.fixture
def duplicate_requests(redis, monkeypatch):
    """Send each script twice, as the connection does when the first reply is lost."""
    evaluate_script = redis.evaluate_script

    def evaluate_twice(*arguments):
        evaluate_script(*arguments)
        return evaluate_script(*arguments)

    monkeypatch.setattr(redis, "evaluate_script", evaluate_twice)


def dump_database(client):
    return {key: client.dump(key) for key in client.scan_iter()}


def restore_database(client, backup):
    client.flushall()
    for key, value in backup.items():
        client.restore(key, 0, value)


def wait_past_publication(run):
    published_at_ms = int(
        run.redis.execute_command("HGET", run.get_key(StepKey.STATE, STEP.id), StepField.PUBLISHED_AT_MS)
    )
    wait_for_redis_clock(run.redis, published_at_ms + 1)


def test_step_is_published_once(run):
    assert dispatch_steps(run, STEP) == []


def test_leased_step_cannot_be_claimed(run):
    assert claim_step(run, STEP) is not None
    assert claim_step(run, STEP) is None


def test_finished_step_cannot_be_claimed(run):
    claim_step(run, STEP).finish_step(StepResult(step=STEP, commit="new"))

    assert claim_step(run, STEP) is None


@pytest.mark.parametrize("operation", LEASE_OPERATIONS)
def test_revoked_lease_changes_nothing(run, takeover, operation):
    revoked_lease, successor = takeover

    with pytest.raises(LeaseLostError):
        LEASE_OPERATIONS[operation](revoked_lease)

    assert successor.read_journal() == [b"kept"]
    assert successor.renew_lease().spent_tokens == 0
    assert run.get_results([STEP.id]) == []
    assert run.list_attachment_names("") == []


def test_takeover_is_counted(takeover):
    _, successor = takeover

    assert successor.takeover_count == 1


def test_batch_renewal_reports_lost_lease(takeover):
    assert [renewal is None for renewal in Lease.renew_leases(takeover)] == [True, False]


def test_retried_claim_counts_once(run, duplicate_requests):
    assert claim_step(run, STEP).claim_count == 1


def test_retried_write_applies_once(run, duplicate_requests):
    lease = claim_step(run, STEP)

    lease.append_entries([b"reply"], usage=Usage(output_tokens=7))

    assert lease.read_journal() == [b"reply"]
    assert lease.renew_lease().spent_tokens == 7


def test_retried_directive_applies_once(run, duplicate_requests):
    run.append_directive("Hurry.")

    assert claim_step(run, STEP).renew_lease(take_directive=True).directive == "Hurry."
    assert [event.kind for event in run.read_events()] == ["note"]


def test_retried_end_applies_once(run, duplicate_requests):
    assert run.end_run(run.load_state().version, RunOutcome(state="stopped", reason="asked"))
    assert [event.kind for event in run.read_events()] == ["ended"]


def test_lost_write_leaves_no_gap_in_journal(run, redis_server):
    lease = claim_step(run, STEP)
    lease.append_entries([b"one"])
    backup = dump_database(redis_server.client)
    lease.append_entries([b"two"])
    restore_database(redis_server.client, backup)

    with pytest.raises(LeaseLostError):
        lease.append_entries([b"three"])

    assert claim_step(run, STEP).read_journal() == [b"one"]


def test_lost_claim_leaves_one_holder(run, redis_server):
    backup = dump_database(redis_server.client)
    first_lease = claim_step(run, STEP)
    wait_for_redis_clock(run.redis, first_lease.fence + 1)
    restore_database(redis_server.client, backup)

    claim_step(run, STEP)

    with pytest.raises(LeaseLostError):
        first_lease.renew_lease()


def test_message_in_backlog_is_not_republished(redis, run):
    redis.execute_command("LPUSH", QUEUE, "a backlog")
    wait_past_publication(run)

    assert dispatch_steps(run, STEP, lease_seconds=SHORT_LEASE_SECONDS) == []


def test_message_is_republished_after_later_one_is_served(redis, run):
    redis.execute_command("LPUSH", QUEUE, "a backlog")
    wait_past_publication(run)
    later_run = create_run(redis)
    dispatch_steps(later_run, STEP)

    claim_step(later_run, STEP)

    assert dispatch_steps(run, STEP, lease_seconds=SHORT_LEASE_SECONDS) == [STEP]


def test_message_is_republished_if_queue_is_empty(run):
    assert wait_until(lambda: dispatch_steps(run, STEP, lease_seconds=SHORT_LEASE_SECONDS)) == [STEP]


def test_expired_lease_is_renewable_after_outage(run):
    lease = claim_step(run, STEP, SHORT_LEASE_SECONDS)
    wait_for_redis_clock(run.redis, lease.fence + 2)

    assert dispatch_steps(run, STEP) == []
    assert lease.renew_lease().final_state == ""
