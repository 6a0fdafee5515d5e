"""A backlog's flow: it starts a run for each task, integrates their results, and ends when none can continue."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from orchestrator.errors import EndCause
from orchestrator.flows.attempts import AUXILIARY_ATTEMPT, list_open_round_steps, require_result
from orchestrator.flows.merge_queue import (
    MergeQueue,
    describe_conflicts,
    format_task_ids,
    integrate_batch,
    list_base_task_ids,
    select_batch,
)
from orchestrator.flows.rebase import build_base_round, get_merge_index, is_rebase_due
from orchestrator.flows.reevaluation import remeasure_head
from orchestrator.records.merging import format_task_run_id
from orchestrator.records.run import RunHistory, TaskState, TaskStatus
from orchestrator.records.step import GATE_ROLE, FinalState, Round, RunOutcome, Step
from orchestrator.scenario import TaskConfig
from orchestrator.text import format_count, truncate_line

_BACKLOG_CAUSE_BY_TASK_CAUSE: dict[EndCause | None, EndCause] = {
    "backlog_usd_limit": "usd_limit",
    "backlog_token_limit": "token_limit",
}
_PREDICATE_BY_STATE: dict[FinalState, str] = {
    "failed": "failed",
    "exhausted": "exhausted",
    "needs_review": "in need of review",
    "stopped": "stopped",
}
"""The states of a task that is not integrated. The first that any task has becomes the backlog's."""


class TaskOperation(Enum):
    """What a backlog does to a task's run."""

    START = auto()
    RESUME = auto()
    """Continue with the backlog's current settings."""
    REBASE = auto()
    """Continue on the backlog's head."""
    STOP = auto()


class TaskAction(NamedTuple):
    """An operation on the task at `position`."""

    operation: TaskOperation
    position: int


def advance_backlog(history: RunHistory) -> tuple[()] | Round | RunOutcome:
    """Return the next round or the outcome, or no step while the backlog waits for its tasks."""
    if closed_round := _measure_new_base(history) or remeasure_head(history):
        return closed_round
    queue = MergeQueue.from_rounds(history.rounds)
    if (batch := select_batch(history, queue)) or list_open_round_steps(history):
        return integrate_batch(history, batch)
    if any(state.final_state is None for state in history.tasks.values()) or list_task_actions(history):
        return ()
    return _build_outcome(history, queue)


def list_task_actions(history: RunHistory) -> list[TaskAction]:
    """Return what to do to the tasks' runs now. At most `parallel` tasks are at work afterwards."""
    spec = history.spec
    live_positions = [position for position, state in history.tasks.items() if state.final_state is None]
    if history.is_stop_requested:
        return [TaskAction(TaskOperation.STOP, position) for position in live_positions]
    if not history.rounds or is_rebase_due(history) or history.last_round.gate_revision != spec.gate_revision:
        return []  # A task starts from a head that the current gate has measured.
    actions = [
        TaskAction(TaskOperation.RESUME, position)
        for position in live_positions
        if history.tasks[position].resume_count < spec.resume_count
    ]
    queue = MergeQueue.from_rounds(history.rounds)
    rebases, deferred_count = _plan_rebases(history, queue)
    free_count = max(spec.scenario.parallel - len(live_positions), 0)
    actions += rebases[:free_count]
    # A deferred task keeps its slot, so that new tasks cannot keep moving the head away from it.
    free_count = max(free_count - len(rebases) - deferred_count, 0)
    return actions + list(_iter_new_work(history, queue))[:free_count]


def _plan_rebases(history: RunHistory, queue: MergeQueue) -> tuple[list[TaskAction], int]:
    """Return the actions that send rejected tasks back, and the number of such tasks that must wait.

    Of the tasks that conflict in one file, one is repaired at a time. Otherwise each repair would void the others.
    """
    rejected_positions = {}
    reserved_paths = set[str]()
    for position, task, state in _iter_tasks(history):
        if state is None or task.id in queue.integrated_ids or task.id not in queue.rejections:
            continue
        if not queue.integrated_ids.issuperset(task.after):
            continue
        if queue.is_rejected(task.id, state.version):
            rejected_positions[position] = queue.rejections[task.id].conflicts
        elif state.final_state in (None, "succeeded"):
            reserved_paths.update(queue.rejections[task.id].conflicts)
    actions = []
    for position, conflicts in rejected_positions.items():
        if reserved_paths.isdisjoint(conflicts):
            actions.append(TaskAction(TaskOperation.REBASE, position))
            reserved_paths.update(conflicts)
    return actions, len(rejected_positions) - len(actions)


def _iter_new_work(history: RunHistory, queue: MergeQueue) -> Iterator[TaskAction]:
    """Yield the tasks that a resume of the backlog gives another try, and then those that can start."""
    if _find_budget_end(history):
        return
    for position, state in sorted(history.tasks.items()):
        if _is_retry_due(history, state):
            yield TaskAction(TaskOperation.RESUME, position)
    for position, task, task_state in _iter_tasks(history):
        if task_state is None and queue.integrated_ids.issuperset(task.after):
            yield TaskAction(TaskOperation.START, position)


def _is_retry_due(history: RunHistory, state: TaskState) -> bool:
    is_unfinished = state.final_state in ("failed", "exhausted", "stopped")
    return is_unfinished and state.resume_count < history.spec.retry_resume_count


def _find_budget_end(history: RunHistory) -> TaskState | None:
    """Return the state of a task that the backlog's total budget has ended, unless that has been raised since."""
    states = (state for state in history.tasks.values() if state.cause in _BACKLOG_CAUSE_BY_TASK_CAUSE)
    return next((state for state in states if not _is_retry_due(history, state)), None)


def _iter_tasks(history: RunHistory) -> Iterator[tuple[int, TaskConfig, TaskState | None]]:
    for position, task in enumerate(history.spec.scenario.tasks, start=1):
        yield position, task, history.tasks.get(position)


def _measure_new_base(history: RunHistory) -> Round | None:
    """Return the round that makes the new base the head after `resume --onto`, if one is due."""
    if history.spec.rebase is None or not is_rebase_due(history):
        return None
    base = history.spec.base
    step = Step(
        round=history.open_round_number,
        role=GATE_ROLE,
        attempt=AUXILIARY_ATTEMPT,
        index=get_merge_index(history.spec),
        start_commit=base,
    )
    verdict = require_result(history, step).verdict
    assert verdict, "a gate step with no parent aborts the run if it fails"
    return build_base_round(history, verdict).model_copy(
        update={
            "number": step.round,
            "steps": (step.id,),
            "parent": base,
            "candidate": base,
            "accepted": False,
            "reason": f"the new base: {verdict.reason}",
            "summary": "",
            "candidate_status": verdict.gate_status,
            "is_rebase": True,
            "is_remeasurement": True,
            "batch": (),
            "base_task_ids": list_base_task_ids(history.rounds, history.spec.rebase.merge_base),
        }
    )


def _build_outcome(history: RunHistory, queue: MergeQueue) -> RunOutcome:
    task_count = len(history.spec.scenario.tasks)
    progress = f"{len(queue.integrated_ids):,} of {format_count(task_count, 'task')} integrated"
    if len(queue.integrated_ids) == task_count:
        last_round = history.last_round
        reason = f"{progress}; {last_round.head_status}"
        # After a merge, a check is unmet only if the user has approved that for each task of the batch.
        if last_round.is_remeasurement and not last_round.head_status.met:
            return RunOutcome(state="exhausted", reason=f"{reason}; `resume --goal` adds a task to fix that")
        return RunOutcome(state="succeeded", reason=reason)
    if history.is_stop_requested:
        return RunOutcome(state="stopped", reason=f"stopped on request; {progress}")
    if budget_end := _find_budget_end(history):
        cause = _BACKLOG_CAUSE_BY_TASK_CAUSE[budget_end.cause]
        return RunOutcome(state="exhausted", reason=f"{progress}; {budget_end.reason}", cause=cause)
    ids_by_state = {
        final_state: [task.id for _, task, state in _iter_tasks(history) if state and state.final_state == final_state]
        for final_state in _PREDICATE_BY_STATE
    }
    states = [final_state for final_state, task_ids in ids_by_state.items() if task_ids]
    reasons = [f"{format_task_ids(ids_by_state[state])} {_PREDICATE_BY_STATE[state]}" for state in states]
    # `stopped` is left to a request to the backlog itself, after which nothing but `resume` continues it.
    final_state = "exhausted" if states[0] == "stopped" else states[0]
    return RunOutcome(state=final_state, reason="; ".join([progress, *reasons]))


def describe_tasks(history: RunHistory) -> list[TaskStatus]:
    """Return the status of each task. A live run is `running`: only its own status has its exact state."""
    queue = MergeQueue.from_rounds(history.rounds)
    return [
        TaskStatus(
            id=task.id,
            run=format_task_run_id(history.spec.id, position) if state else None,
            state=(state.final_state or "running") if state else "pending",
            integrated=task.id in queue.integrated_ids,
            goal=truncate_line(task.goal, 200),
            after=list(task.after),
            reason=_describe_task_state(queue, task, state),
        )
        for position, task, state in _iter_tasks(history)
    ]


def _describe_task_state(queue: MergeQueue, task: TaskConfig, state: TaskState | None) -> str:
    if task.id in queue.integrated_ids:
        return ""
    if state and state.final_state != "succeeded":
        return state.reason
    if missing_ids := [task_id for task_id in task.after if task_id not in queue.integrated_ids]:
        return f"waits for {format_task_ids(missing_ids)}"
    if state is None:
        return ""
    if not queue.is_rejected(task.id, state.version):
        return "in the merge queue"
    rejection = queue.rejections[task.id]
    return f"to be repaired: {describe_conflicts(rejection) if rejection.conflicts else 'it fails on the head'}"
