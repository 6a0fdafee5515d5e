"""Decides which rejected round the next round repairs, instead of starting from the head."""

from collections.abc import Sequence

from orchestrator.records.run import RunHistory
from orchestrator.records.step import Round

MAX_REPAIR_COUNT = 2
"""In solo mode, the number of consecutive failed repairs after which a round starts from the head."""


def select_solo_repair(history: RunHistory) -> Round | None:
    """Return the last round, if the gate or the verifier has rejected it and a repair is left."""
    last_round = history.last_round
    if not history.spec.allows_repairs or (last_round.is_remeasurement and not last_round.is_rebase):
        return None
    if last_round.number <= history.spec.goal_start_round:
        return None
    if len(list_repaired_rounds(history.rounds, last_round.repaired_round)) >= MAX_REPAIR_COUNT:
        return None
    has_objections = last_round.assessment is not None and last_round.assessment.decision == "continue"
    return last_round if last_round.rejected or has_objections else None


def find_repairable_round(history: RunHistory) -> Round | None:
    """Return the last rejected round, if neither the head nor the gate has changed since. A planner may select it."""
    if not history.spec.allows_repairs:
        return None
    for closed_round in reversed(history.rounds):
        if closed_round.rejected and (closed_round.is_rebase or not closed_round.is_remeasurement):
            return closed_round
        if closed_round.accepted or closed_round.is_remeasurement:
            break
    return None


def list_repaired_rounds(rounds: Sequence[Round], repaired_round: int | None) -> list[Round]:
    """Return the round numbered `repaired_round`, preceded by the rounds that it repairs in turn."""
    if repaired_round is None:
        return []
    closed_round = rounds[repaired_round]
    return [*list_repaired_rounds(rounds, closed_round.repaired_round), closed_round]
