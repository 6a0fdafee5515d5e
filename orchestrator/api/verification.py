"""Runs the gate on a run's result again: in this process, with no model and no worker."""

import threading

from orchestrator.api.context import RunHandle, resolve_run
from orchestrator.api.upstream import import_base
from orchestrator.delivery.upstream import ImportedBase
from orchestrator.errors import RunAbortedError
from orchestrator.flows.rebase import list_kept_declarations
from orchestrator.gate.context import MemoryAttachmentStore
from orchestrator.git.merge import merge_change
from orchestrator.git.runner import GitError
from orchestrator.records.base import Record
from orchestrator.records.run import RunSpec
from orchestrator.records.verdict import GateStatus, GateVerdict
from orchestrator.steps.app_commands import build_gate_spec
from orchestrator.steps.evaluation import CommitEvaluator
from orchestrator.text import format_list


class VerificationResult(Record):
    """The gate's new verdict on a run's result."""

    id: str
    """The run's id."""
    commit: str
    """The result's commit id on the result branch."""
    met: bool
    """Whether the run has a gate, and the result meets every check."""
    reason: str
    """The verdict in one line, or why the gate could not run."""
    standing: GateStatus = GateStatus()
    """The status of each check."""
    notes: tuple[str, ...] = ()
    """The limits of this verdict."""
    output: str = ""
    """The output of the unmet checks."""


def verify_result(run: str, onto: str | None = None) -> VerificationResult:
    """Run the gate on a run's result again, with its pinned files and hidden tests. No model or worker is used.

    Args:
        run: The run's id, a prefix of it, or "last".
        onto: A branch, tag or commit. The gate then runs on the result merged into it. Nothing is stored.

    Returns:
        The verdict. It is not met if the run has no gate, if the gate cannot run, or if the merge has conflicts.

    Raises:
        InvalidInputError: `run` matches no run or several, `onto` names no commit, or a newer release stored the run.
    """
    handle = resolve_run(run)
    spec = handle.load_spec()
    commit = handle.read_result_commit()
    branch_commit = handle.host.find_branch_commit(spec, commit)
    if not spec.scenario.gate:
        return VerificationResult(id=spec.id, commit=branch_commit, met=False, reason="unverified: the run has no gate")
    try:
        new_base = None if onto is None else import_base(handle, spec, onto, commit)
        verdict = (
            _evaluate_merge(handle, spec, commit, new_base) if new_base else _evaluate_result(handle, spec, commit)
        )
    except (RunAbortedError, GitError) as error:
        reason = f"the gate could not run: {error}"
        return VerificationResult(id=spec.id, commit=branch_commit, met=False, reason=reason)
    return VerificationResult(
        id=spec.id,
        commit=branch_commit,
        met=bool(verdict.gate_status.checks) and verdict.gate_status.met,
        reason=verdict.reason,
        standing=verdict.gate_status,
        notes=verdict.notes,
        output=verdict.output,
    )


def _evaluate_result(handle: RunHandle, spec: RunSpec, commit: str) -> GateVerdict:
    # A backlog's tasks have been compared with their own bases. And a result stays on its base until it is rebased.
    base = handle.host.open_mirror(spec).find_base(commit)
    baseline = spec.baseline if base == spec.base else base
    evaluator = _create_evaluator(handle, spec, commit if spec.is_backlog else baseline)
    history = handle.stored.load_history()
    declared_changes = history.declared_changes if base == spec.base else list_kept_declarations(history)
    return evaluator.evaluate_commit(commit, declared_changes=declared_changes)


def _evaluate_merge(handle: RunHandle, spec: RunSpec, commit: str, new_base: ImportedBase) -> GateVerdict:
    """Return the verdict on the change of `commit`, merged into `new_base`."""
    mirror = handle.host.open_mirror(spec)
    base = new_base.base.commit
    merged = merge_change(mirror, new_base.merge_base or mirror.find_base(commit), commit, base)
    if merged.conflicts:
        paths = format_list(merged.conflicts, 20)
        reason = f"it conflicts with commit {new_base.base.upstream_commit[:12]} in {paths}, so no check was run"
        return GateVerdict(accepted=False, reason=reason, gate_status=GateStatus())
    merged_commit = mirror.create_commit(merged.tree, base, "The merged result\n").commit
    # The merged files are what the user's branch would have, so they are measured as they are.
    evaluator = _create_evaluator(handle, spec, merged_commit)
    verdict = evaluator.evaluate_commit(merged_commit, may_abort=False)
    prefix = f"merged into commit {new_base.base.upstream_commit[:12]}"
    return verdict.model_copy(update={"reason": f"{prefix}: {verdict.reason}"})


def _create_evaluator(handle: RunHandle, spec: RunSpec, baseline: str) -> CommitEvaluator:
    mirror = handle.host.open_mirror(spec, baseline=baseline)
    gate_spec = build_gate_spec(handle.stored, spec, mirror).model_copy(update={"has_evidence_rules": False})
    attachments = MemoryAttachmentStore(handle.stored.get_attachment)
    return CommitEvaluator(handle.host, gate_spec, mirror, attachments, threading.Event())
