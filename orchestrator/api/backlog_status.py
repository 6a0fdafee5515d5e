"""Combines a backlog's own status with the statuses of its tasks."""

from collections.abc import Mapping, Sequence

from orchestrator.records.evidence import MAX_LISTED_NAMES, Evidence
from orchestrator.records.run import RunState, Status, TaskStatus


def combine_statuses(backlog: Status, tasks: Sequence[TaskStatus], statuses: Mapping[str, Status]) -> Status:
    """Return `backlog` with `tasks`, and with the activity, evidence and review items of `statuses`, by run id."""
    started_tasks = [(task, statuses[task.run]) for task in tasks if task.run and task.run in statuses]
    live_tasks = [(task, status) for task, status in started_tasks if not status.ended]
    live_states = {task.id: {"state": status.state, "reason": status.reason} for task, status in live_tasks}
    task_steps = [step.model_copy(update={"task": task.id}) for task, status in live_tasks for step in status.active]
    review_items = [
        item.model_copy(update={"description": f"task {task.id}: {item.description}"})
        for task, status in started_tasks
        if status.state == "needs_review"
        for item in status.review_items
    ]
    integrated_tasks = [(task, status) for task, status in started_tasks if task.integrated]
    state, reason = _derive_state(backlog, live_tasks)
    return backlog.model_copy(
        update={
            "state": state,
            "reason": reason,
            "tasks": [task.model_copy(update=live_states.get(task.id)) for task in tasks],
            "active": [*backlog.active, *task_steps],
            "review_items": review_items,
            "evidence": backlog.evidence and _combine_evidence(backlog.evidence, integrated_tasks),
            "unpriced": next((status.unpriced for _, status in started_tasks if status.unpriced), ""),
        }
    )


def _derive_state(backlog: Status, live_tasks: Sequence[tuple[TaskStatus, Status]]) -> tuple[RunState, str]:
    if backlog.state == "paused" and any(status.active for _, status in live_tasks):
        return "running", "pausing at the next turn"
    has_progress = backlog.active or any(status.state in ("running", "queued") for _, status in live_tasks)
    if backlog.state == "running" and live_tasks and not has_progress:
        task, status = live_tasks[0]
        return "waiting", f"task {task.id} is {status.state}: {status.reason}"
    return backlog.state, backlog.reason


def _combine_evidence(own_evidence: Evidence, tasks: Sequence[tuple[TaskStatus, Status]]) -> Evidence:
    """Return the backlog's `own_evidence`, which is only its size, with the evidence of the integrated `tasks`."""
    all_evidence = [status.evidence for _, status in tasks if status.evidence]
    lists = {
        name: tuple(dict.fromkeys(entry for evidence in all_evidence for entry in getattr(evidence, name)))
        for name, value in own_evidence
        if isinstance(value, tuple) and name != "remaining_failures"
    }
    lists = {name: entries[:MAX_LISTED_NAMES] for name, entries in lists.items()}
    fail_to_pass_count = sum(evidence.fail_to_pass_count for evidence in all_evidence)
    return own_evidence.model_copy(update={**lists, "fail_to_pass_count": fail_to_pass_count})
