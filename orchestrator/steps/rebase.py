"""Executes the merge step of a run whose base has moved: it carries the run's change over, and gates the result."""

from orchestrator.git.merge import merge_change
from orchestrator.records.run import Event
from orchestrator.records.step import GitPack, StepResult
from orchestrator.steps.commit_message import build_squash_message
from orchestrator.steps.evaluation import CommitEvaluator
from orchestrator.steps.host_context import HostContext
from orchestrator.store.lease import Lease


def execute_rebase_step(host: HostContext, lease: Lease) -> tuple[StepResult, GitPack | None]:
    """Return the step's result, and the pack of its commit, which has conflict markers if the merge has conflicts."""
    step = lease.step
    spec = lease.spec
    assert spec.rebase, "only a rebase requests this step"
    mirror = host.open_mirror(spec)
    evaluator = CommitEvaluator(host, spec, mirror, lease, lease.cancelled)
    base_verdict = evaluator.measure_baseline()
    old_base = spec.rebase.merge_base or mirror.find_base(step.start_commit)
    merged = merge_change(mirror, old_base, step.start_commit, step.parent)
    if merged.tree == mirror.get_tree(step.parent) and not merged.conflicts:
        return StepResult(step=step, commit=step.parent, base_verdict=base_verdict), None
    message = build_squash_message(spec, mirror, old_base, step.start_commit)
    pack = mirror.create_commit(merged.tree, step.parent, message)
    if merged.conflicts:
        verdict = evaluator.reject_conflicts(merged, old_base)
    else:
        verdict = evaluator.evaluate_commit(pack.commit, step.parent, step.declared_changes)
        verdict = verdict.model_copy(update={"reason": f"on the new base: {verdict.reason}"})
    for note in verdict.notes:
        lease.emit_event(Event(kind="note", text=note))
    return StepResult(step=step, commit=pack.commit, tree=merged.tree, verdict=verdict, base_verdict=base_verdict), pack
