"""The entry point of the flows: decides a run's next action from its history."""

from orchestrator.flows.assessment import apply_objections, assess_claim
from orchestrator.flows.attempts import (
    AUXILIARY_ATTEMPT,
    StepsPending,
    list_open_round_steps,
    measure_base,
    require_result,
)
from orchestrator.flows.backlog import advance_backlog
from orchestrator.flows.modes import MODES
from orchestrator.flows.rebase import rebase_head
from orchestrator.flows.reevaluation import add_pin_hint, reevaluate_candidate, remeasure_head
from orchestrator.records.run import RunHistory
from orchestrator.records.step import GATE_ROLE, Round, RunOutcome, Step


def get_next_action(history: RunHistory) -> tuple[Step, ...] | Round | RunOutcome:
    """Return the steps that should be running, a round to close, or the outcome that ends the run.

    A round with the number of the last round replaces it. A backlog has no step while it waits for its tasks.
    """
    mode = MODES[history.spec.scenario.mode]
    try:
        if not history.rounds:
            return measure_base(history)
        if history.spec.is_backlog:
            return advance_backlog(history)
        if closed_round := rebase_head(history) or reevaluate_candidate(history) or remeasure_head(history):
            return closed_round
        if not list_open_round_steps(history):
            action = assess_claim(history) or mode.check_termination(history)
            if isinstance(action, RunOutcome):
                return _apply_stop_request(history, add_pin_hint(history, apply_objections(history, action)))
            if action:
                return action
            if history.is_stop_requested:
                return _run_final_verification(history)
        return mode.run_round(history)
    except StepsPending as pending:
        return pending.steps


def close_unfinished_race(history: RunHistory, outcome: RunOutcome) -> tuple[Round | None, RunOutcome]:
    """Close the open round with its best accepted attempt, for a run that is about to end with `outcome`.

    Returns the round, or None if no attempt has been accepted, and the run's outcome. That is a success if the
    attempt meets the goal.
    """
    if not history.rounds or history.spec.scenario.attempts == 1 or history.spec.is_backlog:
        return None, outcome
    closed_round = get_next_action(history.model_copy(update={"is_ending": True}))
    if (
        not isinstance(closed_round, Round)
        or closed_round.is_remeasurement
        or closed_round.number < len(history.rounds)
    ):
        return None, outcome
    # With no verifier, the assessment needs no further step.
    final_history = history.add_round(closed_round)
    while isinstance(action := get_next_action(final_history), Round) and action.number == closed_round.number:
        final_history = final_history.add_round(action)
    if isinstance(action, RunOutcome) and action.state == "succeeded":
        return final_history.last_round, action
    return closed_round, outcome


def _apply_stop_request(history: RunHistory, outcome: RunOutcome) -> RunOutcome:
    """Return `stopped` instead of `outcome` if a stop was requested during a round whose agent is blocked."""
    if not (history.is_stop_requested and history.last_round.blocked and outcome.state == "exhausted"):
        return outcome
    stopped_outcome = _run_final_verification(history)
    return stopped_outcome.model_copy(update={"reason": f"{stopped_outcome.reason}; {outcome.reason}"})


def _run_final_verification(history: RunHistory) -> RunOutcome:
    step = Step(
        round=history.last_round.number,
        role=GATE_ROLE,
        attempt=AUXILIARY_ATTEMPT,
        index=history.spec.resume_count,  # Each resume may be followed by another stop.
        start_commit=history.last_round.delivered_commit,
        declared_changes=history.declared_changes,
    )
    verdict = require_result(history, step).verdict
    result = verdict.gate_status if verdict else "the gate could not run"
    return RunOutcome(state="stopped", reason=f"stopped on request; final verification: {result}")
