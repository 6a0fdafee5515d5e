"""Reserves the cost of a step's model calls from the budget that all steps of a run, or of a backlog, share."""

from collections.abc import Callable

from orchestrator.errors import EndCause, RunAbortedError, StepCancelledError
from orchestrator.llm.budget import BudgetExceededError, CostEstimate, Reservation, plan_reservation
from orchestrator.scenario import Budget
from orchestrator.steps.prices import check_unpriced_models
from orchestrator.steps.scheduler import find_exceeded_limit
from orchestrator.store.lease import Lease, LeaseRenewal, ReservationRequest

POLL_INTERVAL_SECONDS = 0.05
"""For the first call in the queue. The interval grows with the position."""
MAX_POLL_INTERVAL_SECONDS = 1
_END_CAUSES: dict[str, EndCause] = {"usd": "usd_limit", "tokens": "token_limit"}
_BACKLOG_END_CAUSES: dict[str, EndCause] = {"usd": "backlog_usd_limit", "tokens": "backlog_token_limit"}
_RESUME_FLAGS = {"usd": "--budget", "tokens": "--tokens"}


def acquire_reservation(
    lease: Lease, reservation_id: str, estimate: CostEstimate, *, take_directive: bool, on_wait: Callable[[], None]
) -> tuple[Reservation, LeaseRenewal]:
    """Reserve the cost of one call, and wait for as long as only other reservations prevent that.

    Away from the limit this is one round trip. `on_wait` runs once, before the first wait. If this raises, the
    caller must release `reservation_id`, which may be queued or granted.
    """
    reservation = estimate.create_reservation(estimate.max_output_tokens)
    has_waited = False
    while True:
        request = ReservationRequest(reservation_id, reservation.usd, reservation.tokens)
        renewal = lease.renew_lease(take_directive=take_directive, reservation=request)
        _check_call_is_allowed(lease, estimate, renewal)
        if renewal.is_reserved:
            return reservation, renewal
        affordable_reservation = _plan_reservation(lease, estimate, renewal)
        if affordable_reservation != reservation:
            reservation = affordable_reservation
            continue
        if not has_waited:
            has_waited = True
            on_wait()
        lease.cancelled.wait(min(POLL_INTERVAL_SECONDS * (renewal.queue_position + 1), MAX_POLL_INTERVAL_SECONDS))


def _check_call_is_allowed(lease: Lease, estimate: CostEstimate, renewal: LeaseRenewal) -> None:
    if renewal.final_state:
        raise StepCancelledError(renewal.final_state)
    if renewal.is_paused:
        raise StepCancelledError("paused")
    if lease.cancelled.is_set():
        raise StepCancelledError("released for another worker")
    if account := renewal.backlog_account:
        limits = Budget(usd=account.usd_limit, tokens=account.token_limit)
        if outcome := find_exceeded_limit(limits, account.spent_usd, account.spent_tokens):
            raise _build_backlog_error(outcome.reason, "usd" if outcome.cause == "usd_limit" else "tokens")
    if outcome := find_exceeded_limit(
        lease.spec.scenario.budget, renewal.spent_usd, renewal.spent_tokens, renewal.elapsed_seconds
    ):
        raise RunAbortedError(outcome.reason, "exhausted", outcome.cause)
    if estimate.price is None:
        # `resume --budget` can set a dollar limit while the step runs.
        check_unpriced_models(lease.spec.scenario, [estimate.model])


def _plan_reservation(lease: Lease, estimate: CostEstimate, renewal: LeaseRenewal) -> Reservation:
    """Return the largest reservation that the run's budget covers, and that of its backlog."""
    reservations = []
    if account := renewal.backlog_account:
        limits = Budget(usd=account.usd_limit, tokens=account.token_limit)
        try:
            reservations.append(plan_reservation(estimate, limits, account.spent_usd, account.spent_tokens))
        except BudgetExceededError as error:
            raise _build_backlog_error(_describe_shortage(error), error.limit) from None
    try:
        budget = lease.spec.scenario.budget
        reservations.append(plan_reservation(estimate, budget, renewal.spent_usd, renewal.spent_tokens))
    except BudgetExceededError as error:
        raise RunAbortedError(_describe_shortage(error), "exhausted", _END_CAUSES[error.limit]) from None
    return min(reservations, key=lambda reservation: reservation.max_output_tokens)


def _describe_shortage(error: BudgetExceededError) -> str:
    return f"{error}; `resume {_RESUME_FLAGS[error.limit]}` raises it"


def _build_backlog_error(reason: str, limit: str) -> RunAbortedError:
    return RunAbortedError(f"for all tasks together, {reason}", "exhausted", _BACKLOG_END_CAUSES[limit])
