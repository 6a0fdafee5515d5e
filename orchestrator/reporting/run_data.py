"""Loads everything that the report and the export show about a run, in a few reads."""

from dataclasses import dataclass

from orchestrator.records.run import RunSpec, Status
from orchestrator.records.step import Round, StepResult
from orchestrator.records.usage import ResourceUsage
from orchestrator.records.verdict import GateStatus, GateVerdict
from orchestrator.steps.host_context import HostContext


@dataclass(frozen=True)
class RoundData:
    """A closed round, with the results and the usage of its steps."""

    round: Round
    results: tuple[StepResult, ...]
    resource_usage: ResourceUsage

    @property
    def verdict(self) -> GateVerdict | None:
        """The gate's last verdict in this round."""
        return next((result.verdict for result in reversed(self.results) if result.verdict), None)


@dataclass(frozen=True)
class RunData:
    """A run's spec, status and closed rounds at one moment."""

    spec: RunSpec
    status: Status
    rounds: tuple[RoundData, ...]
    """Indexed by their number. Round 0 is the gate on the base."""
    result_commit: str
    branch_commit: str
    """The id that `result_commit` has on the result branch."""

    @property
    def result_status(self) -> GateStatus | None:
        """The gate status of the result, which is not always the head."""
        result_rounds = self._list_result_rounds()
        return result_rounds[-1].round.head_status if result_rounds else None

    @property
    def gate_notes(self) -> list[str]:
        """The limits of the gate's verdicts on the base and on the result."""
        accepted_rounds = [round_data for round_data in self._list_result_rounds() if round_data.round.accepted]
        verdicts = [round_data.verdict for round_data in (*self.rounds[:1], *accepted_rounds[-1:])]
        return list(dict.fromkeys(note for verdict in verdicts if verdict for note in verdict.notes))

    def _list_result_rounds(self) -> list[RoundData]:
        """Return the rounds after which the head was the result."""
        return [round_data for round_data in self.rounds if round_data.round.head == self.result_commit]


def load_run_data(host: HostContext, status: Status) -> RunData:
    """Load the run of `status`, up to the last round in `status`: a live run may have closed another since."""
    stored_run = host.get_run(status.id)
    rounds = stored_run.list_rounds()[: len(status.rounds) + 1]
    step_ids = [step_id for closed_round in rounds for step_id in closed_round.steps]
    results = {result.step.id: result for result in stored_run.get_results(step_ids)}
    usage_by_round = status.spending.rounds if status.spending else {}
    round_data = tuple(
        RoundData(
            closed_round,
            tuple(results[step_id] for step_id in closed_round.steps if step_id in results),
            usage_by_round.get(closed_round.number, ResourceUsage()),
        )
        for closed_round in rounds
    )
    spec = stored_run.load_spec()
    result_commit = rounds[-1].delivered_commit if rounds else spec.base
    return RunData(spec, status, round_data, result_commit, host.find_branch_commit(spec, result_commit))
