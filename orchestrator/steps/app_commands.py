"""Finds the commands that set up and start a sprint's app: the scenario's, or else the planner's latest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from orchestrator.flows.modes import MODES
from orchestrator.flows.sprint import PLANNER_ROLE
from orchestrator.gate.pins.path_patterns import SOURCE_FILE_PATTERN
from orchestrator.gate.pins.tree import CommitTree
from orchestrator.git.mirror import Mirror
from orchestrator.records.run import RunSpec
from orchestrator.records.step import Round, parse_step_id
from orchestrator.store import StoredRun
from orchestrator.store.lease import Lease


@dataclass(frozen=True)
class AppCommands:
    """An app's shell commands. One that is unknown is empty."""

    setup: str
    start: str


def get_app_commands(lease: Lease) -> AppCommands:
    """Return the commands that apply to `lease.step`."""
    return _resolve_commands(lease.run, lease.spec, lease.run.list_rounds(), lease.step.previous_step_ids)


def is_gate_setup_from_planner(spec: RunSpec, mirror: Mirror) -> bool:
    """Return whether the gate runs the planner's `setup`.

    That is safe only in a project that starts with no code, where the agents choose every tool and test anyway.
    """
    scenario = spec.scenario
    if not MODES[scenario.mode].builds_app or scenario.setup or spec.origin.dependencies:
        return False
    if any(check.hidden for check in scenario.gate):
        return False
    return not any(SOURCE_FILE_PATTERN.search(path) for path in CommitTree(mirror, spec.origin.base).entries)


def build_gate_spec(run: StoredRun, spec: RunSpec, mirror: Mirror, open_step_ids: Sequence[str] = ()) -> RunSpec:
    """Return `spec` with the `setup` that the gate runs after `open_step_ids` or, with none, on the head."""
    if not is_gate_setup_from_planner(spec, mirror):
        return spec
    rounds = run.list_rounds()
    if not open_step_ids:
        while rounds and not rounds[-1].accepted:
            rounds.pop()
    setup = _resolve_commands(run, spec, rounds, open_step_ids).setup or None
    return spec.model_copy(update={"scenario": spec.scenario.model_copy(update={"setup": setup})})


def _resolve_commands(
    run: StoredRun, spec: RunSpec, rounds: Iterable[Round], open_step_ids: Sequence[str]
) -> AppCommands:
    setup = spec.scenario.setup or ""
    start = spec.scenario.app.start if spec.scenario.app else ""
    step_ids = [*(step_id for closed_round in rounds for step_id in closed_round.steps), *open_step_ids]
    planner_step_ids = [step_id for step_id in step_ids if parse_step_id(step_id)[2] == PLANNER_ROLE]
    for result in reversed(run.get_results(planner_step_ids)):
        if report := result.report:
            setup = setup or report.setup.strip()
            start = start or report.start.strip()
    return AppCommands(setup, start)
