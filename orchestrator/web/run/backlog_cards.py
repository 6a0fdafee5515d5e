"""The cards with a backlog's tasks and with its merge queue."""

from collections.abc import Sequence
from typing import NamedTuple

from nicegui import ui

from orchestrator.records.run import Status, TaskStatus
from orchestrator.records.step import Round
from orchestrator.result_facts import format_task_progress
from orchestrator.text import format_count, truncate_line
from orchestrator.web.components import KeyedList, MemoizedView, add_box, add_button, add_card, add_text
from orchestrator.web.page_text import reword_for_page

TASKS_PER_PAGE = 50
MAX_LINKED_TASKS = 20
MAX_LISTED_BATCHES = 8
MAX_REASON_CHARACTERS = 300


class TaskReference(NamedTuple):
    """A task's id as a link, in the color of its state."""

    task_id: str
    run_id: str | None
    state: str


class TaskRowData(NamedTuple):
    """The content of a task's row. `activity` changes often, so it is rendered apart from the links."""

    task: TaskReference
    goal: str
    dependencies: list[TaskReference]
    activity: str


class QueueRow(NamedTuple):
    """A task that waits in the merge queue, or a batch that it has tried."""

    label: str
    state: str
    tasks: list[TaskReference]
    reason: str


class BacklogCards:
    """Shows the tasks in the scenario's order, and the queue with its newest entry first."""

    def __init__(self, status: Status) -> None:
        self._status = status
        self._rounds: list[Round] = []
        self._row_limit = TASKS_PER_PAGE
        with add_box("backlog"):
            with add_card("Tasks"):
                with add_box("card-header"):
                    add_text("Tasks", tag="h2")
                    self._progress_label = ui.label().classes("hint")
                with add_box("card-body"):
                    self._rows = KeyedList[TaskRowData](add_box(tag="ul"), lambda container: _TaskRow(container).update)
                    self._pager_view = MemoizedView(add_box("pager"), self._render_pager)
            with add_card("Merge queue"):
                add_text("Merge queue", "card-header", "h2")
                with add_box("card-body"):
                    self._merge_label = ui.label().classes("merge-activity")
                    self._queue_view = MemoizedView(add_box(tag="ul"), _render_queue)

    def update(self, status: Status, rounds: list[Round]) -> None:
        self._status = status
        self._rounds = rounds
        references = {task.id: TaskReference(task.id, task.run, _get_state(task)) for task in status.tasks}
        actions = {step.task: f"{step.role}: {step.action}" for step in status.active}
        self._progress_label.text = format_task_progress(status.tasks)
        self._rows.update(
            {
                task.id: TaskRowData(
                    references[task.id],
                    task.goal,
                    [references[task_id] for task_id in task.after],
                    truncate_line(reword_for_page(task.reason) or actions.get(task.id, ""), MAX_REASON_CHARACTERS),
                )
                for task in status.tasks[: self._row_limit]
            }
        )
        self._pager_view.update(max(len(status.tasks) - self._row_limit, 0))
        self._merge_label.text = truncate_line(actions.get("", ""))  # The backlog's own step has no task.
        self._queue_view.update([*_list_waiting_rows(status, references), *_list_batch_rows(rounds, references)])

    def _render_pager(self, hidden_count: int) -> None:
        if hidden_count:
            add_button(format_count(hidden_count, "more task"), self._show_next_page, variant="ghost")

    def _show_next_page(self) -> None:
        self._row_limit += TASKS_PER_PAGE
        self.update(self._status, self._rounds)


class _TaskRow:
    def __init__(self, container: ui.element) -> None:
        with container, add_box("task", "li"):
            self._heading_view = MemoizedView(add_box("contents"), _render_task_heading)
            self._activity_label = ui.label().classes("hint")

    def update(self, data: TaskRowData) -> None:
        self._heading_view.update(data.task, data.goal, data.dependencies)
        self._activity_label.text = data.activity


def _get_state(task: TaskStatus) -> str:
    return "integrated" if task.integrated else task.state


def _list_waiting_rows(status: Status, references: dict[str, TaskReference]) -> list[QueueRow]:
    """Return a row for each reason for which tasks that have succeeded are not integrated yet."""
    tasks_by_reason: dict[str, list[TaskReference]] = {}
    for task in status.tasks:
        if task.state == "succeeded" and not task.integrated:
            tasks_by_reason.setdefault(task.reason, []).append(references[task.id])
    return [QueueRow("waiting", "waiting", tasks, reason) for reason, tasks in tasks_by_reason.items()]


def _list_batch_rows(rounds: list[Round], references: dict[str, TaskReference]) -> list[QueueRow]:
    batch_rounds = [closed_round for closed_round in rounds if closed_round.batch][-MAX_LISTED_BATCHES:]
    return [
        QueueRow(
            f"round {closed_round.number} {'merged' if closed_round.accepted else 'not merged'}",
            "accepted" if closed_round.accepted else "rejected",
            # The rounds may be newer than the status, and have a task that a resume has added.
            [references[merge.task_id] for merge in closed_round.batch if merge.task_id in references],
            closed_round.reason,
        )
        for closed_round in reversed(batch_rounds)
    ]


def _render_task_heading(task: TaskReference, goal: str, dependencies: list[TaskReference]) -> None:
    with add_box("task-heading"):
        add_text(task.task_id, "task-id", "span")
        add_text(task.state, f"state {task.state}", "span")
        if dependencies:
            add_text("after", "hint", "span")
            _render_references(dependencies)
    with ui.link(target=f"/runs/{task.run_id}").classes("text-link") if task.run_id else add_box():
        add_text(goal, tag="span")


def _render_queue(rows: list[QueueRow]) -> None:
    for row in rows:
        with add_box("task", "li"):
            with add_box("task-heading"):
                add_text(row.label, f"state {row.state}", "span")
                _render_references(row.tasks)
            add_text(truncate_line(row.reason, MAX_REASON_CHARACTERS), "hint")
    if not rows:
        add_text("A task joins the queue when it has succeeded.", "empty", "li")


def _render_references(tasks: Sequence[TaskReference]) -> None:
    for task in tasks[:MAX_LINKED_TASKS]:
        with ui.link(target=f"/runs/{task.run_id}") if task.run_id else add_box(tag="span") as reference:
            reference.classes(f"task-reference {task.state}").props["title"] = task.state
            add_text(task.task_id, tag="span")
    if omitted_count := len(tasks[MAX_LINKED_TASKS:]):
        add_text(f"and {omitted_count:,} more", "hint", "span")
