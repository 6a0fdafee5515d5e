"""A backlog's merge queue: which tasks are integrated, which form the next batch, and which go back to their agent.

Each round tries one batch. The head moves only to a batch that the gate has accepted as a whole.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self

from orchestrator.flows.attempts import AUXILIARY_ATTEMPT, require_result, truncate_summary
from orchestrator.flows.rebase import get_merge_index
from orchestrator.records.merging import TaskMerge
from orchestrator.records.run import RunHistory
from orchestrator.records.step import MERGE_ROLE, Round, Step
from orchestrator.text import format_list, truncate_line

MAX_BATCH_SIZE = 64
MAX_LISTED_TASKS = 10


@dataclass
class MergeQueue:
    """What the closed rounds on the current base have decided."""

    integrated_ids: set[str] = field(default_factory=set)
    rejections: dict[str, TaskMerge] = field(default_factory=dict)
    """By task id: its latest result that conflicts with the head, or that fails the gate with nothing but the head."""
    suspects: list[TaskMerge] = field(default_factory=list)
    """Results that fail the gate together. Bisection finds the first that causes it."""
    merge_order: list[str] = field(default_factory=list)
    """The ids of the tasks that were ever integrated, on any base, in order. A rebase repeats them."""

    @classmethod
    def from_rounds(cls, rounds: Sequence[Round]) -> Self:
        queue = cls()
        for closed_round in rounds:
            if closed_round.is_rebase:  # Each task that the new base lacks is integrated again.
                queue = cls(integrated_ids=set(closed_round.base_task_ids), merge_order=queue.merge_order)
            elif closed_round.batch:
                queue._apply_round(closed_round)
        return queue

    def _apply_round(self, closed_round: Round) -> None:
        merged = [merge for merge in closed_round.batch if merge.commit]
        for merge in closed_round.batch:
            if merge.commit and not closed_round.accepted:
                break  # A later conflict may be with this task, which the head does not get.
            if merge.conflicts:
                self.rejections[merge.task_id] = merge
        if closed_round.accepted:
            self.integrated_ids.update(merge.task_id for merge in merged)
            self.merge_order += (merge.task_id for merge in merged)
        elif len(merged) > 1:
            self.suspects = merged
        elif merged:
            self.rejections[merged[0].task_id] = merged[0]
            self.suspects = []

    def is_rejected(self, task_id: str, version: int) -> bool:
        """Return whether the result that the task had at `version` must go back to its agent."""
        return task_id in self.rejections and self.rejections[task_id].version == version


def list_base_task_ids(rounds: Sequence[Round], merge_base: str) -> tuple[str, ...]:
    """Return the tasks that a new base has, if `merge_base` is the backlog's newest commit that it contains."""
    task_ids: list[str] = []
    for closed_round in rounds:
        if closed_round.is_rebase:
            task_ids = list(closed_round.base_task_ids)
            if closed_round.head == merge_base:
                return tuple(task_ids)
        for merge in closed_round.batch:
            if merge.commit and closed_round.accepted:
                task_ids.append(merge.task_id)
                if merge.commit == merge_base:
                    return tuple(task_ids)
    return ()


def select_batch(history: RunHistory, queue: MergeQueue) -> tuple[TaskMerge, ...]:
    """Return the results to try next: half of the suspects if there are any, and otherwise all that are ready."""
    ready = _restore_merge_order(history, queue, list(_iter_ready_results(history, queue)))
    suspect_ids = {suspect.task_id for suspect in queue.suspects}
    if suspects := [merge for merge in ready if merge.task_id in suspect_ids]:
        return tuple(suspects[: max(len(suspects) // 2, 1)])
    # A task that has been repaired goes first, so that a newer task cannot make it conflict again.
    return tuple(sorted(ready, key=lambda merge: merge.task_id not in queue.rejections)[:MAX_BATCH_SIZE])


def _restore_merge_order(history: RunHistory, queue: MergeQueue, ready: list[TaskMerge]) -> list[TaskMerge]:
    """Return `ready` in the order that it had on an earlier base: a task may build on those before it."""
    ranks = {task_id: rank for rank, task_id in enumerate(dict.fromkeys(queue.merge_order))}
    available_ids = queue.integrated_ids.union(merge.task_id for merge in ready)
    # The batch ends before a task that waits only for this batch.
    next_ranks = (
        ranks.get(task.id, len(ranks))
        for task in history.spec.scenario.tasks
        if available_ids.issuperset(task.after) and not queue.integrated_ids.issuperset(task.after)
    )
    max_rank = min(next_ranks, default=len(ranks))
    ready = [merge for merge in ready if ranks.get(merge.task_id, len(ranks)) <= max_rank]
    return sorted(ready, key=lambda merge: ranks.get(merge.task_id, len(ranks)))


def _iter_ready_results(history: RunHistory, queue: MergeQueue) -> Iterator[TaskMerge]:
    for position, task in enumerate(history.spec.scenario.tasks, start=1):
        state = history.tasks.get(position)
        if state is None or state.final_state != "succeeded" or task.id in queue.integrated_ids:
            continue
        if queue.integrated_ids.issuperset(task.after) and not queue.is_rejected(task.id, state.version):
            yield TaskMerge(task_id=task.id, version=state.version)


def integrate_batch(history: RunHistory, batch: tuple[TaskMerge, ...]) -> Round:
    """Return the round that merges `batch` into the head, and gates the result.

    More tasks may have become ready since the step was dispatched, so the round follows the step's own batch.
    """
    last_round = history.last_round
    step = Step(
        round=history.open_round_number,
        role=MERGE_ROLE,
        attempt=AUXILIARY_ATTEMPT,
        index=get_merge_index(history.spec),
        start_commit=history.head,
        parent=history.head,
        batch=batch,
    )
    result = require_result(history, step)
    verdict = result.verdict
    accepted_verdict = verdict if verdict and verdict.accepted else None
    head_status = accepted_verdict.gate_status if accepted_verdict else last_round.head_status
    merged_ids = [merge.task_id for merge in result.batch if merge.commit]
    reasons = [f"{format_task_ids(merged_ids)}: {verdict.reason}"] if verdict else []
    reasons += [describe_conflicts(merge) for merge in result.batch if merge.conflicts][:MAX_LISTED_TASKS]
    goals = (f"{task.id}: {truncate_line(task.goal)}" for task in history.spec.scenario.tasks if task.id in merged_ids)
    return Round(
        number=history.open_round_number,
        steps=(step.id,),
        parent=history.head,
        candidate=result.commit,
        accepted=accepted_verdict is not None,
        reason="; ".join(reasons),
        summary=truncate_summary(history, "\n".join(goals)),
        candidate_status=verdict.gate_status if verdict else None,
        head=result.commit if accepted_verdict else history.head,
        head_status=head_status,
        delivered_commit=result.commit if accepted_verdict else last_round.delivered_commit,
        ever_met=head_status.met or last_round.ever_met,
        gate_revision=last_round.gate_revision,
        evidence=accepted_verdict.evidence if accepted_verdict else last_round.evidence,
        batch=result.batch,
    )


def describe_conflicts(merge: TaskMerge) -> str:
    """Return a phrase that names the task of `merge`, and the paths in which it conflicts."""
    return f"task {merge.task_id} conflicts in {format_list(merge.conflicts)}"


def format_task_ids(task_ids: Sequence[str]) -> str:
    """Return a phrase such as "tasks 1, docs"."""
    return f"task{'' if len(task_ids) == 1 else 's'} {format_list(task_ids, MAX_LISTED_TASKS)}"
