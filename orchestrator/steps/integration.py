"""Executes the merge step of a backlog: it adds one commit for each task of a batch to the head, and gates the last."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from orchestrator.flows.specs import has_other_gate
from orchestrator.gate.context import MemoryAttachmentStore, RecordStore
from orchestrator.gate.merge_check import MeasuredChange, MeasuredCommit, list_merge_faults
from orchestrator.git.merge import merge_change
from orchestrator.records.evidence import MAX_LISTED_NAMES, Evidence
from orchestrator.records.merging import format_task_run_id
from orchestrator.records.run import RunSpec
from orchestrator.records.step import GitPack, Round, StepResult
from orchestrator.records.verdict import GateVerdict
from orchestrator.steps.commit_message import build_squash_message
from orchestrator.steps.evaluation import CommitEvaluator
from orchestrator.steps.host_context import HostContext
from orchestrator.store import StoredRun
from orchestrator.store.lease import Lease


@dataclass(frozen=True)
class _FinishedTask:
    """A task's run that has succeeded. Only its backlog can resume it, so it does not change during the step."""

    run: StoredRun
    spec: RunSpec
    last_round: Round

    @property
    def measurements(self) -> MeasuredChange:
        records = RecordStore(MemoryAttachmentStore(self.run.get_attachment), self.spec.gate_revision)
        return MeasuredChange(MeasuredCommit(records, self.spec.base), MeasuredCommit(records, self.last_round.head))


def execute_integration_step(host: HostContext, lease: Lease) -> StepResult:
    """Merge the step's batch in order, and leave out each task that conflicts. With no task left, no gate runs."""
    step = lease.step
    tasks = _load_tasks(host, lease)
    mirror = host.open_mirror(lease.spec, partial(_find_pack, [lease.run, *(task.run for task in tasks)]))
    commit = step.parent
    batch = []
    merged_tasks = []
    for merge, task in zip(step.batch, tasks, strict=True):
        merged = merge_change(mirror, task.spec.base, task.last_round.head, commit)
        if merged.conflicts:
            batch.append(merge.model_copy(update={"conflicts": merged.conflicts[:MAX_LISTED_NAMES]}))
            continue
        message = build_squash_message(task.spec, mirror, task.spec.base, task.last_round.head)
        pack = mirror.create_commit(merged.tree, commit, message)
        lease.run.add_pack(pack)
        commit = pack.commit
        batch.append(merge.model_copy(update={"commit": commit}))
        merged_tasks.append(task)
    verdict = _evaluate_merge(host, lease, commit, merged_tasks) if merged_tasks else None
    return StepResult(step=step, commit=commit, verdict=verdict, batch=tuple(batch))


def _load_tasks(host: HostContext, lease: Lease) -> list[_FinishedTask]:
    positions = {task.id: position for position, task in enumerate(lease.spec.scenario.tasks, start=1)}
    runs = (host.get_run(format_task_run_id(lease.spec.id, positions[merge.task_id])) for merge in lease.step.batch)
    return [_FinishedTask(run, run.load_spec(), run.list_rounds(-1)[0]) for run in runs]


def _find_pack(runs: Sequence[StoredRun], commit: str) -> GitPack | None:
    return next(filter(None, (run.get_pack(commit) for run in runs)), None)


def _evaluate_merge(host: HostContext, lease: Lease, commit: str, tasks: Sequence[_FinishedTask]) -> GateVerdict:
    """Return the verdict on `commit`, which is the head with all of `tasks`, and share it if it is accepted."""
    spec = lease.spec
    mirror = host.open_mirror(spec, baseline=commit)
    evaluator = CommitEvaluator(host, spec, mirror, lease, lease.cancelled)
    merged = MeasuredCommit(evaluator.records, commit)
    judged_tasks = [task for task in tasks if not has_other_gate(task.spec.scenario, spec.scenario)]
    is_on_head = len(tasks) == 1 and judged_tasks and tasks[0].spec.base == lease.step.parent
    head_status = tasks[0].last_round.head_status
    if is_on_head and head_status.met and merged.adopt_results(tasks[0].measurements.head, len(spec.scenario.gate)):
        verdict = GateVerdict(accepted=True, reason=str(head_status), gate_status=head_status)
    else:
        verdict = evaluator.evaluate_commit(commit, may_abort=False)
    # The task's own gate has judged these very files. Sending it back to the same base would change nothing.
    if not is_on_head:
        (last_round,) = lease.run.list_rounds(-1)
        statuses = [last_round.head_status, *(task.last_round.head_status for task in judged_tasks)]
        parent = MeasuredCommit(evaluator.records, lease.step.parent)
        changes = [task.measurements for task in judged_tasks]
        faults = list(list_merge_faults(parent, changes, merged, verdict.gate_status, statuses))
        if len(judged_tasks) < len(tasks) and not verdict.gate_status.met:
            faults.append("the gate has changed since a task succeeded, and is not met")
        if faults:
            return verdict.model_copy(update={"accepted": False, "reason": "; ".join(faults), "evidence": None})
    evaluator.share_verdict(verdict)
    evidence = Evidence(diff_stat=mirror.get_diff_stat(spec.base, commit)) if spec.requires_evidence else None
    return verdict.model_copy(update={"evidence": evidence})
