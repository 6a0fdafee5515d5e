"""Solo mode: one agent works on the head or repairs a rejected round, and the gate evaluates its candidate."""

from collections.abc import Sequence

from orchestrator.flows.attempts import Attempt, build_closed_round, run_attempts, select_best_attempt
from orchestrator.flows.repair import select_solo_repair
from orchestrator.flows.termination import check_crash, check_decision, check_round_limit, check_stall
from orchestrator.records.run import RunHistory
from orchestrator.records.step import Round, RunOutcome

SOLO_ROLE = "solo"


def check_termination(history: RunHistory) -> Round | RunOutcome | None:
    """Return the run's outcome if it is over."""
    return check_decision(history) or check_crash(history) or check_round_limit(history) or check_stall(history)


def run_round(history: RunHistory) -> Round:
    """Run the agent and the gate in each attempt, and close the round with the best."""
    repaired_round = select_solo_repair(history)

    def run_attempt(number: int) -> Attempt:
        return Attempt(history, history.head, number).run_role(SOLO_ROLE, repaired_round=repaired_round).run_gate()

    return close_best_attempt(run_attempts(history, run_attempt))


def close_best_attempt(attempts: Sequence[Attempt]) -> Round:
    """Close the round with the best of `attempts`. The round is blocked only if every attempt that reported is."""
    best_attempt = select_best_attempt(attempts)
    closed_round = build_closed_round(best_attempt, best_attempt.results[0].report, attempts)
    if any(not report.blocked for attempt in attempts for report in attempt.reports):
        return closed_round.model_copy(update={"blocked": ""})
    return closed_round
