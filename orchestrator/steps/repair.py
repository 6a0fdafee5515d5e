"""Finds the work that a step repairs: the results of the rejected rounds, and the conversation to continue."""

from orchestrator.flows.modes import MODES
from orchestrator.flows.repair import list_repaired_rounds
from orchestrator.records.step import VERIFIER_ROLE, StepResult
from orchestrator.store.lease import Lease


def list_repaired_results(lease: Lease) -> list[StepResult]:
    """Return the results of the rounds that `lease.step` repairs, oldest first."""
    if lease.step.repaired_round is None:
        return []
    rounds = list_repaired_rounds(lease.run.list_rounds(), lease.step.repaired_round)
    return lease.run.get_results([step_id for closed_round in rounds for step_id in closed_round.steps])


def can_be_continued(lease: Lease) -> bool:
    """Return whether a later round may continue the conversation of `lease.step`."""
    return lease.spec.scenario.mode == "solo" and lease.step.role != VERIFIER_ROLE


def find_continued_step_id(lease: Lease) -> str:
    """Return the id of the step whose conversation `lease.step` continues, or "" if it starts a new one.

    A team's roles get a new task in each round. A conversation that ended without a report, as after a
    loop of failed calls, would probably end in the same way again.
    """
    if MODES[lease.spec.scenario.mode].has_team:
        return ""
    results = [result for result in list_repaired_results(lease) if result.step.role == lease.step.role]
    return results[-1].step.id if results and results[-1].report else ""
