"""The conditions that end a run. Each function returns the run's outcome, or None if it continues.

A function that returns the last round has made it a claim that the goal is met, which is assessed next.
"""

from orchestrator.errors import EndCause
from orchestrator.flows.assessment import check_assessment
from orchestrator.records.run import RunHistory
from orchestrator.records.step import Round, RunOutcome
from orchestrator.text import format_count

STALL_ROUND_COUNT = 5


def check_decision(history: RunHistory) -> RunOutcome | None:
    """End the run if the deciding role is blocked, or reports that the goal is met and the evidence agrees."""
    last_round = history.last_round
    if last_round.assessment:
        return check_assessment(history)
    if not history.rounds_since_resume:
        return None
    if last_round.blocked:
        return RunOutcome(state="exhausted", reason=f"the agent is blocked: {last_round.blocked}")
    if last_round.done and last_round.head_status.met:
        return RunOutcome(state="succeeded", reason=str(last_round.head_status))
    return None


def check_crash(history: RunHistory) -> RunOutcome | None:
    """End the run if every attempt of the last round has crashed. The next round would crash as well."""
    if history.rounds_since_resume and history.last_round.crash_reason:
        return RunOutcome(state="failed", reason=f"every attempt failed: {history.last_round.crash_reason}")
    return None


def check_round_limit(history: RunHistory) -> Round | RunOutcome | None:
    """End the run if its goal has used all of the scenario's `rounds`."""
    limit = history.spec.scenario.rounds
    if len(history.goal_rounds) < limit:
        return None
    return _build_exhaustion_outcome(history, f"the limit of {format_count(limit, 'round')} is reached", "round_limit")


def check_stall(history: RunHistory) -> Round | RunOutcome | None:
    """End the run if its last STALL_ROUND_COUNT rounds were all rejected, or improved nothing measurable."""
    rounds = history.rounds_since_resume[-STALL_ROUND_COUNT:]
    if len(rounds) < STALL_ROUND_COUNT:
        return None
    if not any(closed_round.accepted for closed_round in rounds):
        return _build_exhaustion_outcome(history, f"stalled: no accepted change in {STALL_ROUND_COUNT} rounds")
    compared_rounds = history.rounds[-STALL_ROUND_COUNT - 1 :]
    is_measurable = all(closed_round.head_status.measurable for closed_round in compared_rounds)
    if is_measurable and not any(closed_round.has_improvement for closed_round in rounds):
        return _build_exhaustion_outcome(history, f"stalled: no improvement in {STALL_ROUND_COUNT} rounds")
    return None


def _build_exhaustion_outcome(history: RunHistory, reason: str, cause: EndCause | None = None) -> Round | RunOutcome:
    """Return `exhausted`, unless a benchmark with no target is met. It can always improve, so no agent says `done`."""
    last_round = history.last_round
    outcome = RunOutcome(state="exhausted", reason=f"{reason}; {last_round.head_status}", cause=cause)
    is_open_ended = any(check.benchmark and check.target is None for check in history.spec.scenario.gate)
    if not (is_open_ended and last_round.head_status.met):
        return outcome
    if not history.spec.requires_evidence:
        return outcome.model_copy(update={"state": "succeeded"})
    if last_round.done or last_round.blocked or not history.rounds_since_resume:
        return outcome
    return last_round.model_copy(update={"done": True, "closing_summary": reason})
