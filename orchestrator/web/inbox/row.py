"""One run or task in the inbox: its facts, its diff on request, and the buttons that clear it."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath

from nicegui import ui

from orchestrator import api
from orchestrator.records.run import Status
from orchestrator.reporting.diffs import TruncatedDiff
from orchestrator.reporting.text import format_active_step, format_cost, format_state
from orchestrator.result_facts import MESSAGE_LIMITS, ResultFact, RunResult, format_task_progress
from orchestrator.text import format_duration, truncate_line
from orchestrator.web.components import MemoizedView, add_box, add_button, add_text, call_api
from orchestrator.web.inbox.entries import Clearance, Section, get_result_key, inbox
from orchestrator.web.page_text import reword_for_page
from orchestrator.web.run import actions
from orchestrator.web.run.diff_view import render_diff
from orchestrator.web.run.result_card import render_facts, render_review_sections

MAX_GOAL_CHARACTERS = 200
MAX_REASON_CHARACTERS = 300
_FACT_LIMITS = MESSAGE_LIMITS._replace(line_width=400)


class InboxRow:
    """Each part is rendered again only when it changes, so that a live run's link stays clickable."""

    def __init__(self, section: Section, container: ui.element) -> None:
        self._section = section
        self._result_key = ""
        with container, add_box("card entry", "article"):
            self._title_view = MemoizedView(add_box("entry-title"), _render_title)
            self._state_view = MemoizedView(add_box("entry-state"), _render_state)
            self._facts_view = MemoizedView(add_box("contents"), render_facts)
            self._diff_container = add_box("entry-diff")
            self._buttons_view = MemoizedView(add_box("buttons"), self._render_buttons)
            self._resume_view = MemoizedView(add_box("buttons"), _render_resume_button)

    def update(self, status: Status) -> None:
        self._title_view.update(status.id, status.goal, status.backlog)
        self._state_view.update(status.state, format_state(status), _describe_progress(status), _list_metadata(status))
        if self._section in (Section.DECIDE, Section.READY):
            self._facts_view.update(_list_facts(status))
        if (result_key := get_result_key(status)) != self._result_key and status.ended:
            self._result_key = result_key
            self._diff_container.clear()
        self._buttons_view.update(status if status.ended else None, inbox.find_clearance(status))
        self._resume_view.update(status.id, can_resume=status.state in ("paused", "interrupted"))

    def _render_buttons(self, ended_status: Status | None, clearance: Clearance | None) -> None:
        if ended_status and clearance:
            if clearance.url:
                ui.link(clearance.note, clearance.url, new_tab=True).classes("text-link")
            else:
                add_text(clearance.note, "hint")
            add_button("Restore", partial(inbox.restore, ended_status.id), variant="ghost")
        elif ended_status:
            self._render_result_buttons(ended_status)

    def _render_result_buttons(self, status: Status) -> None:
        if self._section is Section.FAILED:
            actions.add_resume_dialog_button(status)
        elif self._section is Section.DECIDE:
            actions.add_approve_button([status.id])
        else:
            actions.add_delivery_buttons(status)
        actions.add_request_changes_button(status)
        if RunResult.from_status(status).has_changes:
            add_button("Diff", partial(self._toggle_diff, status))
        add_button("Dismiss", partial(inbox.clear, [status], "Dismissed"), variant="ghost")

    async def _toggle_diff(self, status: Status) -> None:
        if self._diff_container.default_slot.children:
            self._diff_container.clear()
            return
        sections = await call_api(api.list_review_sections, status.id) if status.state == "needs_review" else None
        diff = await call_api(_load_result_diff, status.id)
        if diff is None or self._diff_container.is_deleted:
            return
        shown_files = [file for section in sections or () for file in section.diff.files]
        with self._diff_container:
            render_review_sections(status.id, sections or [])
            other_files = [file for file in diff.files if file not in shown_files]
            if other_files or not shown_files:
                render_diff(replace(diff, files=other_files))


def _load_result_diff(run_id: str) -> TruncatedDiff:
    return api.get_round_diff(run_id, api.get_run_details(run_id).rounds[-1], whole_run=True)


def _list_facts(status: Status) -> list[ResultFact]:
    return RunResult.from_status(status).list_facts(_FACT_LIMITS)


def _describe_progress(status: Status) -> str:
    if status.state == "needs_review":  # Its reason repeats the review items, which the facts have.
        return str(status.standing)
    if status.reason:
        return truncate_line(reword_for_page(status.reason), MAX_REASON_CHARACTERS)
    progress = format_task_progress(status.tasks) if status.tasks else f"round {status.round}"
    return truncate_line(" · ".join([progress, *map(format_active_step, status.active[:1])]))


def _list_metadata(status: Status) -> list[str]:
    return [status.id, PurePath(status.repo).name, format_cost(status), format_duration(status.seconds)]


def _render_resume_button(run_id: str, *, can_resume: bool) -> None:
    if can_resume:
        actions.add_resume_button(run_id)


def _render_title(run_id: str, goal: str, backlog_id: str) -> None:
    with add_box(tag="h3"), ui.link(target=f"/runs/{run_id}"):
        add_text(truncate_line(goal, MAX_GOAL_CHARACTERS), tag="span")
    if backlog_id:
        ui.link(f"Task of backlog {backlog_id}", f"/runs/{backlog_id}").classes("hint text-link")


def _render_state(state: str, state_label: str, progress: str, metadata: list[str]) -> None:
    add_text(state_label, f"state {state}", "span")
    add_text(progress, "reason", "span")
    add_text(" · ".join(dict.fromkeys(metadata)), "eyebrow")
