"""The first page. It shows what needs a decision, what is ready to merge, what is running and what has failed."""

import asyncio
import logging
from functools import partial

from nicegui import ui

from orchestrator import api
from orchestrator.errors import InvalidInputError
from orchestrator.records.run import Status
from orchestrator.text import format_count
from orchestrator.web.components import KeyedList, MemoizedView, add_box, add_button, add_text, wait_for_window
from orchestrator.web.dialogs import ask_confirmation
from orchestrator.web.inbox.entries import Section, Sections, get_result_key, inbox
from orchestrator.web.inbox.row import InboxRow
from orchestrator.web.new_run_page import render_new_run_page
from orchestrator.web.notifications import subscriber

ROWS_PER_PAGE = 20
REFRESH_INTERVAL_SECONDS = 0.2
MERGE_CHECK_INTERVAL_SECONDS = 60
_SECTIONS_WITH_FACTS = (Section.DECIDE, Section.READY)
logger = logging.getLogger(__name__)


def render_inbox_page() -> None:
    """Render the inbox, or the form for a new run if there has been no run."""
    if subscriber.runs:
        InboxPage()
    else:
        render_new_run_page()


class InboxSection:
    """A heading, and one page of rows at a time."""

    def __init__(self, section: Section) -> None:
        self.row_limit = 0 if section is Section.CLEARED else ROWS_PER_PAGE
        self._section = section
        with add_box("inbox-section", "section") as self.element:
            self.element.props["aria-label"] = section.value
            self._header_view = MemoizedView(add_box("section-header"), self._render_header)
            self._rows = KeyedList[Status](add_box("stack"), lambda container: InboxRow(section, container).update)
            self._pager_view = MemoizedView(add_box("pager"), self._render_pager)

    def update(self, statuses: list[Status], total_count: int) -> None:
        self.element.set_visibility(total_count > 0)
        self._header_view.update(total_count)
        self._rows.update({status.id: status for status in statuses})
        self._pager_view.update(total_count - len(statuses))

    def _render_header(self, total_count: int) -> None:
        add_text(self._section.value, tag="h2")
        add_text(f"{total_count:,}", "count", "span")
        if self._section in (Section.READY, Section.FAILED) and total_count > 1:
            add_button("Dismiss all", self._dismiss_all, variant="ghost")

    def _render_pager(self, hidden_count: int) -> None:
        if hidden_count:
            add_button(f"Show {min(hidden_count, ROWS_PER_PAGE)} more", self._show_next_page, variant="ghost")

    def _show_next_page(self) -> None:
        self.row_limit += ROWS_PER_PAGE

    async def _dismiss_all(self) -> None:
        statuses = [status for status in inbox.get_sections()[self._section] if status.ended]
        title = f"Dismiss {format_count(len(statuses), 'run')}?"
        if await ask_confirmation(title, "They move to “Cleared”. No run or branch is deleted.", "Dismiss"):
            inbox.clear(statuses, "Dismissed")


class InboxPage:
    """Follows the shared inbox, and reads the full status of each result that it shows."""

    def __init__(self) -> None:
        self._rendered_sections: Sections = {}
        self._rendered_limits: list[int] = []
        self._full_statuses: dict[tuple[str, str], Status] = {}
        """By run id and result key. The subscriber's may lack earlier rounds, and the evidence of tasks."""
        with add_box("page-heading", "header"):
            add_text("Inbox", tag="h1")
            self._summary_view = MemoizedView(add_box("inbox-summary"), self._render_summary)
        self._sections = {section: InboxSection(section) for section in Section}
        for inbox_section in self._sections.values():
            inbox_section.element.set_visibility(False)
        ui.timer(REFRESH_INTERVAL_SECONDS, self._refresh_page)
        ui.timer(MERGE_CHECK_INTERVAL_SECONDS, self._clear_merged_results)

    async def _refresh_page(self) -> None:
        sections = inbox.get_sections()
        limits = [inbox_section.row_limit for inbox_section in self._sections.values()]
        if sections is self._rendered_sections and limits == self._rendered_limits:
            return
        self._rendered_sections = sections
        self._rendered_limits = limits
        rows = {section: sections[section][:limit] for section, limit in zip(Section, limits, strict=True)}
        for section in _SECTIONS_WITH_FACTS:
            rows[section] = [await self._load_full_status(status) for status in rows[section]]
        self._summary_view.update({section: len(sections[section]) for section in Section})
        for section, inbox_section in self._sections.items():
            inbox_section.update(rows[section], len(sections[section]))
        await wait_for_window()

    async def _load_full_status(self, status: Status) -> Status:
        key = (status.id, get_result_key(status))
        if key not in self._full_statuses:
            try:
                full_status = await asyncio.to_thread(api.get_status, status.id)
            except InvalidInputError as error:
                logger.info("Showing the brief status of run %s: %s", status.id, error)
                return status
            if get_result_key(full_status) != key[1]:  # The run has changed, and the subscriber will report that.
                return status
            self._full_statuses[key] = full_status
        return self._full_statuses[key]

    async def _clear_merged_results(self) -> None:
        """Clear the results on this page that the user has merged or applied elsewhere."""
        for status in inbox.get_sections()[Section.READY][: self._sections[Section.READY].row_limit]:
            try:
                if status.id not in inbox.restored_run_ids and await asyncio.to_thread(api.is_result_merged, status.id):
                    inbox.clear([status], "Merged")
            except InvalidInputError as error:
                logger.info("Cannot tell whether run %s is merged: %s", status.id, error)

    def _render_summary(self, counts: dict[Section, int]) -> None:
        open_counts = {section: count for section, count in counts.items() if count and section is not Section.CLEARED}
        if not open_counts:
            add_text("Nothing needs you, and nothing is running.", "subtitle", "p")
        for section, count in open_counts.items():
            button = add_button(f"{section.value}: {count:,}", partial(self._scroll_to_section, section))
            button.classes(f"chip {section.name.lower()}")

    def _scroll_to_section(self, section: Section) -> None:
        ui.run_javascript(f"getHtmlElement({self._sections[section].element.id}).scrollIntoView()")
