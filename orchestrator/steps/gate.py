"""Executes a gate step."""

from orchestrator.git.filter_rules import describe_unconfigured_filters
from orchestrator.records.run import Event
from orchestrator.records.step import StepResult
from orchestrator.steps.app_commands import build_gate_spec
from orchestrator.steps.evaluation import CommitEvaluator
from orchestrator.steps.host_context import HostContext
from orchestrator.store.lease import Lease
from orchestrator.text import replace_surrogates
from orchestrator.workspace.history.loader import HistoryLoader

ALREADY_MET_NOTE = "the gate is already met on the base, so it can't show the goal is met"


def execute_gate_step(host: HostContext, lease: Lease) -> StepResult:
    """Evaluate the start commit of `lease.step`. The lease is the gate's attachment store."""
    step = lease.step
    is_base = step.round == 0
    # Each head of a backlog is the base of the tasks that start from it.
    mirror = host.open_mirror(lease.spec, baseline=step.start_commit if lease.spec.is_backlog else "")
    spec = build_gate_spec(lease.run, lease.spec, mirror, step.previous_step_ids)
    if spec != lease.spec:
        lease.emit_event(Event(kind="note", text=f"the gate runs after the planner's setup: {spec.scenario.setup}"))
    has_base_notes = is_base and not spec.task  # A task's backlog has them.
    if has_base_notes and (filter_note := describe_unconfigured_filters(mirror)):
        lease.emit_event(Event(kind="note", text=replace_surrogates(filter_note), ok=False))
    evaluator = CommitEvaluator(host, spec, mirror, lease, lease.cancelled)
    if is_base:
        verdict = evaluator.measure_baseline()
    else:
        verdict = evaluator.evaluate_commit(step.start_commit, step.parent, step.declared_changes)
    if spec.is_backlog:
        evaluator.share_verdict(verdict)
    if has_base_notes and (cause := HistoryLoader(mirror).read_status().cause):
        lease.emit_event(Event(kind="note", text=f"workspaces have no git history or tags: {cause}"))
    for note in verdict.notes:
        lease.emit_event(Event(kind="note", text=note))
    if is_base and verdict.gate_status.checks and verdict.gate_status.met and not spec.requires_evidence:
        lease.emit_event(Event(kind="note", text=ALREADY_MET_NOTE))
    return StepResult(step=step, commit=step.start_commit, verdict=verdict)
