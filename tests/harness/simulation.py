"""Runs a flow with no Redis, git or model: a function produces each step's result in place of the workers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Any

from orchestrator import roles
from orchestrator.flows.attempts import AUXILIARY_ATTEMPT
from orchestrator.flows.modes import MODES
from orchestrator.flows.next_action import get_next_action
from orchestrator.records.evidence import DiffStat, Evidence
from orchestrator.records.run import RepositoryOrigin, RunHistory, RunSpec
from orchestrator.records.step import VERIFIER_ROLE, RoleReport, Round, RunOutcome, Step, StepResult
from orchestrator.records.verdict import CheckStatus, GateStatus, GateVerdict, Metric
from orchestrator.scenario import Scenario

ROLES = roles.load_builtin_roles()
BENCHMARK_GATE = [{"test": "test"}, {"benchmark": "bench", "metric": "score", "better": "higher"}]
_select_first = itemgetter(0)


@dataclass
class SimulationResult:
    history: RunHistory
    outcome: RunOutcome
    steps: list[Step]
    """All steps, in the order in which they finished."""

    @property
    def rounds(self) -> tuple[Round, ...]:
        """The rounds after the measurement of the base."""
        return self.history.rounds[1:]

    def list_roles(self, round_number: int) -> list[str]:
        """Return the role of each step of the round's attempts."""
        return [step.role for step in self.steps if step.round == round_number and step.attempt != AUXILIARY_ATTEMPT]


def create_history(**scenario_keys: Any) -> RunHistory:
    """Return the history of a run that has just been submitted."""
    scenario = Scenario.model_validate({"goal": "Do the work.", "gate": "test"} | scenario_keys)
    has_evidence_rules = MODES[scenario.mode].requires_evidence
    origin = RepositoryOrigin(location="repo", base="base", boundary="base")
    return RunHistory(
        spec=RunSpec(id="run", scenario=scenario, roles=ROLES, origin=origin, has_evidence_rules=has_evidence_rules)
    )


def simulate_run(
    history: RunHistory,
    execute_step: Callable[[Step], StepResult],
    select_step: Callable[[Sequence[Step]], Step] = _select_first,
    verify_head: Callable[[Step], StepResult] | None = None,
) -> SimulationResult:
    """Run the flow to its end. `select_step` chooses which of the pending steps finishes next.

    `verify_head` plays the verifier, which by default passes everything.
    """
    verify_head = verify_head or partial(build_report_result, verdict="pass")
    steps = []
    while not isinstance(action := get_next_action(history), RunOutcome):
        if isinstance(action, Round):
            history = history.add_round(action)
            continue
        pending_ids = {step.id for step in action}
        assert not history.results.keys() & pending_ids, "a finished step was requested again"
        step = select_step(action)
        steps.append(step)
        results = history.results | {step.id: verify_head(step) if step.role == VERIFIER_ROLE else execute_step(step)}
        history = history.model_copy(update={"open_step_ids": history.open_step_ids | pending_ids, "results": results})
    return SimulationResult(history, action, steps)


def resume_history(run: SimulationResult, **scenario_changes: Any) -> RunHistory:
    """Return the history of `run` as `resume` leaves it."""
    spec = run.history.spec
    spec_changes = {
        "scenario": spec.scenario.model_copy(update=scenario_changes),
        "resumed_after_round": run.history.last_round.number,
        "resume_count": spec.resume_count + 1,
    }
    return run.history.model_copy(update={"spec": spec.model_copy(update=spec_changes)})


def build_report_result(step: Step, summary: str = "Work", **report_fields: Any) -> StepResult:
    """Return the result of a role that changed no file."""
    return StepResult(step=step, commit=step.start_commit, report=RoleReport(summary=summary, **report_fields))


def build_change_result(step: Step, tree: object = None, line_count: int = 1, **report_fields: Any) -> StepResult:
    """Return the result of a role that changed files. Its commit is named `<tree>@<step id>`."""
    tree_id = str(step.id if tree is None else tree)
    changes = {"commit": f"{tree_id}@{step.id}", "tree": tree_id, "diff_stat": DiffStat(files=1, added=line_count)}
    return build_report_result(step, **report_fields).model_copy(update=changes)


def build_crash_result(step: Step) -> StepResult:
    return StepResult(step=step, commit=step.start_commit, error_message="the disk is full", crashed=True)


def build_gate_status(
    *, failed: int = 0, passed: int = 1, score: float | None = None, is_benchmark_met: bool = False
) -> GateStatus:
    """Return the status of a test check and, if `score` is given, a benchmark check."""
    checks = [CheckStatus(kind="test", line="test", met=not failed, passed=passed, failed=failed)]
    if score is not None:
        metric = Metric(value=score, higher_is_better=True)
        checks.append(CheckStatus(kind="benchmark", line="bench", met=is_benchmark_met, metric=metric))
    return GateStatus(checks=tuple(checks))


def build_gate_result(
    step: Step,
    gate_status: GateStatus,
    *,
    accepted: bool = True,
    viable: bool | None = None,
    has_improvement: bool = False,
    output: str = "",
    **evidence_fields: Any,
) -> StepResult:
    """Return the result of a gate step. `viable` defaults to `accepted`. By default, a test shows any change."""
    if step.round:
        evidence_fields = {"diff_stat": DiffStat(files=1), "fail_to_pass": ("test_a",)} | evidence_fields
    verdict = GateVerdict(
        accepted=accepted,
        viable=accepted if viable is None else viable,
        has_improvement=has_improvement,
        reason=str(gate_status),
        gate_status=gate_status,
        output=output,
        evidence=Evidence(**evidence_fields) if accepted else None,
    )
    return StepResult(step=step, commit=step.start_commit, verdict=verdict)
