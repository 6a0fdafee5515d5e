"""Budget reservations in a real Redis, with no worker."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orchestrator.records.step import GATE_ROLE, Step
from orchestrator.records.usage import Usage
from orchestrator.scenario import Budget
from orchestrator.store.keys import RunKey, StepField, StepKey
from orchestrator.store.lease import LeaseLostError, ReservationRequest
from tests.store.helpers import QUEUE, SHORT_LEASE_SECONDS, claim_step, create_run, dispatch_steps, wait_for_redis_clock

BUDGET = Budget(usd=1, tokens=1000)
STEPS = [Step(round=1, role="solo", attempt=attempt, start_commit="base") for attempt in (1, 2, 3, 4)]


@pytest.fixture
def leases(redis):
    return create_leases(redis)


def create_leases(redis):
    run = create_run(redis, budget=BUDGET)
    dispatch_steps(run, *STEPS)
    return [claim_step(run, step) for step in STEPS]


def create_request(lease, usd=0.0, tokens=0):
    return ReservationRequest(lease.create_reservation_id(), usd, tokens)


def try_reserve(lease, request):
    return lease.renew_lease(reservation=request).is_reserved


def settle_request(lease, request, usd=0.0, tokens=0):
    lease.append_entries([], usage=Usage(usd=usd, output_tokens=tokens), settled_reservation_id=request.id)


@pytest.mark.parametrize("amount", [{"usd": 0.6}, {"tokens": 600}])
def test_request_waits_until_another_reservation_is_settled(leases, amount):
    first, second, *_ = leases
    granted = create_request(second, usd=0.5, tokens=500)
    waiting = create_request(first, **amount)
    assert try_reserve(second, granted)
    assert not try_reserve(first, waiting)

    settle_request(second, granted, usd=0.1, tokens=100)

    assert try_reserve(first, waiting)


def test_repeated_request_reserves_once(leases):
    first, second, *_ = leases
    request = create_request(first, usd=0.6)

    assert [try_reserve(first, request) for _ in range(2)] == [True, True]
    assert try_reserve(second, create_request(second, usd=0.4))


def test_delayed_copy_of_a_settled_request_reserves_nothing(leases):
    lease = leases[0]
    request = create_request(lease, usd=1)
    before_settlement = replace(lease)
    try_reserve(lease, request)
    settle_request(lease, request)

    assert not try_reserve(before_settlement, request)
    assert try_reserve(lease, create_request(lease, usd=1))


def test_lower_attempt_is_served_first(leases):
    first, second, third, _ = leases
    granted = create_request(first, usd=1)
    earlier = create_request(third, usd=0.6)
    later = create_request(second, usd=0.6)
    for lease, request in ((first, granted), (third, earlier), (second, later)):
        try_reserve(lease, request)

    first.release_step()

    assert (try_reserve(third, earlier), try_reserve(second, later)) == (False, True)


@pytest.mark.parametrize(("usd", "is_granted"), [(0.3, True), (0.4, False)])
def test_request_leaves_equal_amount_for_each_lower_attempt(leases, usd, is_granted):
    third = leases[2]

    assert try_reserve(third, create_request(third, usd=usd)) == is_granted


def test_request_leaves_nothing_for_gate(redis):
    run = create_run(redis, budget=BUDGET)
    steps = [Step(round=1, role=GATE_ROLE, attempt=1, start_commit="base"), STEPS[1]]
    dispatch_steps(run, *steps)
    _, lease = (claim_step(run, step) for step in steps)

    assert try_reserve(lease, create_request(lease, usd=1))


def test_takeover_frees_all_reservations(leases):
    first, second, third, _ = leases
    try_reserve(first, create_request(first, usd=1))
    try_reserve(second, create_request(second, usd=1))

    first.run.expire_leases(QUEUE)

    successor = claim_step(first.run, third.step)
    assert try_reserve(successor, create_request(successor, usd=1))


def test_revoked_lease_cannot_reserve(leases):
    lease = leases[0]
    lease.run.expire_leases(QUEUE)

    with pytest.raises(LeaseLostError):
        try_reserve(lease, create_request(lease))


@pytest.mark.parametrize(("is_in_open_round", "is_freed"), [(True, False), (False, True)])
def test_expired_lease_keeps_its_reservation_only_in_the_open_round(redis, leases, is_in_open_round, is_freed):
    first, second, *_ = leases
    first.duration_seconds = SHORT_LEASE_SECONDS
    try_reserve(first, create_request(first, usd=1))
    expiry_ms = int(
        redis.execute_command("HGET", first.run.get_key(StepKey.STATE, first.step.id), StepField.LEASE_EXPIRY_MS)
    )
    wait_for_redis_clock(redis, expiry_ms)
    if not is_in_open_round:
        redis.execute_command("SREM", first.run.get_key(RunKey.OPEN_STEP_IDS), first.step.id)

    assert try_reserve(second, create_request(second, usd=1)) == is_freed


def test_request_is_not_granted_under_a_limit_that_resume_has_lowered(leases):
    lease = leases[0]
    scenario = lease.spec.scenario.model_copy(update={"budget": Budget(usd=0.5)})
    lease.run.resume_run(lease.spec.model_copy(update={"scenario": scenario}), QUEUE)

    assert not try_reserve(lease, create_request(lease, usd=0.8))


def test_waiting_step_leaves_the_directive_to_a_step_that_can_call(leases):
    first, second, *_ = leases
    try_reserve(first, create_request(first, usd=0.6))
    first.run.append_directive("Hurry.")

    waiting = second.renew_lease(take_directive=True, reservation=create_request(second, usd=0.6))
    granted = first.renew_lease(take_directive=True, reservation=create_request(first, usd=0.1))

    assert (waiting.directive, granted.directive) == ("", "Hurry.")


OPERATIONS = st.tuples(
    st.sampled_from(["reserve", "reserve", "reserve", "settle", "release"]),
    st.integers(0, len(STEPS) - 1),
    st.integers(0, 60),
    st.integers(0, 600),
)


@settings(max_examples=50)
@given(operations=st.lists(OPERATIONS, min_size=15, max_size=40))
def test_grants_match_reference_model(redis, operations):
    """A request is granted exactly when it is first in the queue, and fits beside the lower attempts' calls."""
    leases = create_leases(redis)
    granted = {}
    queued = {}
    spent_cents = 0
    spent_tokens = 0
    for operation, index, cents, tokens in operations:
        lease = leases[index]
        if operation == "reserve" and index not in granted:
            request = queued.setdefault(index, create_request(lease, cents / 100, tokens))
            preceding_count = len(set(range(index)) - granted.keys())
            requests = [*[request] * (1 + preceding_count), *granted.values()]
            fits_usd = spent_cents + sum(round(pending.usd * 100) for pending in requests) <= 100
            fits_tokens = spent_tokens + sum(pending.tokens for pending in requests) <= BUDGET.tokens
            expected = fits_usd and fits_tokens and index == min(queued)
            assert try_reserve(lease, request) == expected
            if expected:
                granted[index] = queued.pop(index)
        elif operation == "settle" and index in granted:
            request = granted.pop(index)
            used_cents = min(cents, round(request.usd * 100))
            used_tokens = min(tokens, request.tokens)
            settle_request(lease, request, used_cents / 100, used_tokens)
            spent_cents += used_cents
            spent_tokens += used_tokens
        elif operation == "settle" and index in queued:
            settle_request(lease, queued.pop(index))
        elif operation == "release":
            lease.release_step()
            granted.pop(index, None)
            queued.pop(index, None)
            leases[index] = claim_step(lease.run, lease.step)

    renewal = leases[0].renew_lease()
    assert renewal.spent_usd <= BUDGET.usd + 1e-9
    assert renewal.spent_tokens == spent_tokens <= BUDGET.tokens
