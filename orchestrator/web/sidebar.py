"""The sidebar: the navigation links, and a searchable list of runs."""

import time
from typing import NamedTuple

from nicegui import app, ui

from orchestrator.records.run import Status
from orchestrator.reporting.text import format_state
from orchestrator.result_facts import format_task_progress
from orchestrator.text import format_count, truncate_line
from orchestrator.web.components import KeyedList, MemoizedView, add_box, add_button, add_text, set_class
from orchestrator.web.inbox.entries import inbox
from orchestrator.web.notifications import subscriber

RUNS_PER_PAGE = 30
REFRESH_INTERVAL_SECONDS = 0.15
MAX_SEARCHED_GOAL_CHARACTERS = 1000
_SELECTED_RUN_KEY = "selected_run_id"
_NAVIGATION_LINKS = (
    ("Inbox", "/", "inbox"),
    ("New run", "/new", "add"),
    ("Projects", "/projects", "lightbulb"),
    ("Terminals", "/terminals", "terminal"),
    ("Settings", "/settings", "tune"),
)


class RunRow(NamedTuple):
    """The part of a run's status that the list shows."""

    run_id: str
    state: str
    goal: str
    metadata: str
    is_selected: bool


def select_run(run_id: str) -> None:
    """Highlight `run_id` in the current window's sidebar."""
    app.storage.client[_SELECTED_RUN_KEY] = run_id


class Sidebar:
    """Renders one page of runs at a time, so that its cost does not grow with their number."""

    def __init__(self) -> None:
        self._row_limit = RUNS_PER_PAGE
        self._router = ui.context.client.sub_pages_router
        self._rendered_inputs: tuple[object, ...] = ()
        with add_box("sidebar", "aside"):
            with add_box("brand"):
                ui.link("orchestrator", "/")
                menu_button = ui.button(icon="menu", color=None).props('flat aria-label="Menu"').classes("menu")
                menu_button.on("click", js_handler="() => document.body.classList.toggle('menu-open')")
            with add_box("nav-links", "nav"):
                self._links = {target: _add_link(label, target, icon) for label, target, icon in _NAVIGATION_LINKS}
            with self._links["/"]:
                self._count_label = ui.label().classes("count")
            self._error_label = ui.label().classes("error-banner").props("role=status")
            self._search_field = ui.input(placeholder="Find a run").props('dense borderless aria-label="Find a run"')
            self._search_field.classes("search")
            with add_box("runs", "nav").props('aria-label="Runs"'):
                self._rows = KeyedList[RunRow](add_box("contents"), lambda container: _RunLink(container).update)
                self._footer_view = MemoizedView(add_box("contents"), self._render_footer)
        self._refresh_views()
        ui.timer(REFRESH_INTERVAL_SECONDS, self._refresh_views)

    def _refresh_views(self) -> None:
        self._error_label.text = subscriber.error_message
        self._count_label.text = f"{inbox.count_open_results() or ''}"
        runs = subscriber.runs
        path = self._router.current_path.partition("?")[0]
        search_terms = self._search_field.value.lower().split()
        selected_run_id = app.storage.client.get(_SELECTED_RUN_KEY) if path.startswith("/runs/") else None
        inputs = (runs, path, search_terms, selected_run_id, self._row_limit)
        is_unchanged = inputs == self._rendered_inputs
        self._rendered_inputs = inputs
        if is_unchanged:
            return
        matches = [status for status in runs.values() if not search_terms or _matches_terms(status, search_terms)]
        matches.sort(key=lambda status: status.ended)
        rows = {status.id: _build_row(status, selected_run_id) for status in matches[: self._row_limit]}
        for target, link in self._links.items():
            set_class(link, "selected", enabled=path == target or path.startswith(f"{target}/"))
        self._rows.update(rows)
        self._footer_view.update(len(matches) - len(rows), has_rows=bool(rows), has_runs=bool(runs))

    def _render_footer(self, hidden_count: int, *, has_rows: bool, has_runs: bool) -> None:
        if hidden_count:
            add_button(format_count(hidden_count, "more run"), self._show_next_page, variant="ghost")
        elif not has_rows:
            add_text("No run matches." if has_runs else "No runs yet.", "empty")

    def _show_next_page(self) -> None:
        self._row_limit += RUNS_PER_PAGE


class _RunLink:
    """A row that is updated in place, so that a live run stays clickable."""

    def __init__(self, container: ui.element) -> None:
        self._row: RunRow | None = None
        with container, ui.link() as self._link:
            self._goal_label = ui.label().classes("goal")
            self._metadata_label = ui.label().classes("metadata")

    def update(self, row: RunRow) -> None:
        if row == self._row:
            return
        self._row = row
        self._link.props["href"] = f"/runs/{row.run_id}"
        self._link.classes(replace=f"nicegui-link run {row.state} {'selected' if row.is_selected else ''}")
        self._goal_label.text = row.goal
        self._metadata_label.text = row.metadata


def _add_link(label: str, target: str, icon: str) -> ui.link:
    with ui.link(target=target) as link:
        ui.icon(icon)
        add_text(label, tag="span")
    return link


def _matches_terms(status: Status, search_terms: list[str]) -> bool:
    goal = status.goal[:MAX_SEARCHED_GOAL_CHARACTERS]
    searched_text = f"{status.id} {status.state} {status.mode} {status.repo} {goal}".lower()
    return all(term in searched_text for term in search_terms)


def _build_row(status: Status, selected_run_id: str | None) -> RunRow:
    progress = format_task_progress(status.tasks) if status.tasks else f"round {status.round}"
    date_or_progress = time.strftime("%b %d", time.localtime(status.created)) if status.ended else progress
    state_label = format_state(status.model_copy(update={"scripted": False}))  # The row is too narrow for that label.
    metadata = f"{state_label} · {date_or_progress} · {status.id}"
    return RunRow(status.id, status.state, truncate_line(status.goal, 90), metadata, status.id == selected_run_id)
