"""Composes the page of a run, and keeps it up to date."""

import asyncio
import logging
import time
from dataclasses import replace
from pathlib import PurePath

from nicegui import ui

from orchestrator import api
from orchestrator.errors import InvalidInputError
from orchestrator.records.evidence import Evidence
from orchestrator.records.run import Event, Status
from orchestrator.reporting.text import format_state
from orchestrator.result_facts import RunResult
from orchestrator.text import format_duration, truncate_middle
from orchestrator.web.components import (
    REFRESH_INTERVAL_SECONDS,
    MemoizedView,
    add_box,
    add_page_heading,
    add_text,
    call_api,
    wait_for_window,
)
from orchestrator.web.notifications import subscriber
from orchestrator.web.page_text import reword_for_page
from orchestrator.web.run.attempts_card import AttemptsCard
from orchestrator.web.run.backlog_cards import BacklogCards
from orchestrator.web.run.controls import RunControls
from orchestrator.web.run.diff_panel import DiffPanel, find_closed_round
from orchestrator.web.run.metrics import MetricCardList
from orchestrator.web.run.notes_card import NotesCard
from orchestrator.web.run.result_card import render_result_card, render_review_card
from orchestrator.web.run.round_list import RoundList
from orchestrator.web.run.screenshots import render_gallery
from orchestrator.web.run.transcript import Transcript
from orchestrator.web.run.transcript_panels import TranscriptPanelList
from orchestrator.web.sidebar import select_run

MAX_GOAL_CHARACTERS = 5000
LONG_GOAL_CHARACTERS = 120
MAX_REASON_CHARACTERS = 1000
_EVENT_KINDS_THAT_CHANGE_DETAILS = ("finished", "round", "note", "ended")
logger = logging.getLogger(__name__)


async def render_run_page(run_id: str) -> None:
    """Render the page of the run. `run_id` may also be a prefix of an id, or "last"."""
    try:
        status = await asyncio.to_thread(api.get_status, run_id)
    except InvalidInputError as error:
        add_page_heading("Cannot show this run", reword_for_page(str(error)))
    else:
        select_run(status.backlog or status.id)
        RunPage(status)


class RunPage:
    """Polls the shared subscriber, and reads from Redis only when the run's status has been replaced."""

    def __init__(self, status: Status) -> None:
        self._status = status
        self._transcript = Transcript(status.id)
        self._details: api.RunDetails | None = None
        self._selected_round: int | None = None
        """The number of the round that the transcripts, screenshots and diff are filtered to."""
        self._needs_refresh = True
        self._last_subscriber_status: Status | None = None
        self._backlog_evidence: Evidence | None = None
        """With that of the integrated tasks, which the subscriber's status lacks."""
        self._review_key: object = None
        with add_box("run-header", "header"):
            self._title_view = MemoizedView(add_box("title"), _render_title)
            self._state_view = MemoizedView(add_box("state-line").props("role=status"), _render_state)
            self._controls = RunControls(status)
        self._result_view = MemoizedView(add_box("contents"), render_result_card)
        self._review_view = MemoizedView(add_box("contents"), render_review_card)
        self._backlog_cards = BacklogCards(status) if status.tasks else None
        with add_box("overview"):
            self._round_list = RoundList(on_select=self._select_round)
            self._metric_cards = MetricCardList()
        self._attempts_card = AttemptsCard(status.id)
        with add_box("run-body"):
            self._transcript_panels = TranscriptPanelList(status, self._transcript)
            self._gallery_view = MemoizedView(add_box("contents"), render_gallery)
            self._diff_panel = DiffPanel(status)
        self._notes_card = NotesCard()
        self._update_header()
        ui.timer(REFRESH_INTERVAL_SECONDS, self._refresh_page)

    def _select_round(self, round_number: int | None) -> None:
        self._selected_round = round_number
        self._needs_refresh = True

    async def _refresh_page(self) -> None:
        run_id = self._status.id
        subscriber_status = subscriber.find_status(run_id)
        if subscriber_status is self._last_subscriber_status and not self._needs_refresh:
            return
        if subscriber_status is None and self._last_subscriber_status:
            ui.navigate.reload()  # The run has been deleted.
            return
        self._last_subscriber_status = subscriber_status
        self._needs_refresh = False
        try:
            events = await asyncio.to_thread(self._transcript.fetch_new_events)
            details = await asyncio.to_thread(self._load_changes, subscriber_status or self._status, events)
        except InvalidInputError as error:
            # The sidebar shows the subscriber's error message, so the page keeps its content.
            logger.info("Cannot refresh the page of run %s: %s", run_id, error)
            return
        self._transcript.add_events(events)
        self._update_header()
        await self._update_body(details)
        await wait_for_window()

    def _load_changes(self, status: Status, events: list[Event]) -> api.RunDetails:
        """Adopt `status`, read what it lacks if `events` may have changed that, and return the run's details."""
        if self._details is None or any(event.kind in _EVENT_KINDS_THAT_CHANGE_DETAILS for event in events):
            self._details = api.get_run_details(status.id)
            if status.tasks:
                self._backlog_evidence = api.get_status(status.id).evidence
        # An ended run's buttons depend on all of its rounds.
        self._status = api.get_status(status.id) if status.ended and not status.spending else status
        return self._details

    def _update_header(self) -> None:
        status = self._status
        start_time = time.strftime("%b %d, %H:%M", time.localtime(status.created))
        metadata = (status.id, status.mode, PurePath(status.repo).name, start_time)
        self._title_view.update(status.goal, metadata, status.backlog)
        reason = reword_for_page(status.reason)
        self._state_view.update(status.state, format_state(status), reason, format_duration(status.seconds))
        self._controls.update(status)

    async def _update_body(self, details: api.RunDetails) -> None:
        status = self._status
        selected_round = self._selected_round
        self._update_result(details)
        if self._backlog_cards:
            self._backlog_cards.update(status, details.rounds)
        self._round_list.update(details.rounds, status, selected_round)
        self._metric_cards.update(details, status, selected_round)
        self._transcript_panels.update(details.rounds, status, selected_round)
        self._gallery_view.update(status.id, self._transcript.list_screenshots(selected_round))
        self._notes_card.update(list(self._transcript.notes.values()))
        await self._update_review(details)
        if details.scenario.attempts > 1 and not status.tasks:
            await self._attempts_card.update(find_closed_round(details.rounds, selected_round))
        await self._diff_panel.update(details.rounds, selected_round)

    def _update_result(self, details: api.RunDetails) -> None:
        result = replace(
            RunResult.from_status(self._status),
            rounds=details.rounds[1:],
            evidence=self._backlog_evidence or self._status.evidence,
            review_items=(),  # They have their own card.
        )
        self._result_view.update(result.list_facts())

    async def _update_review(self, details: api.RunDetails) -> None:
        status = self._status
        review_key = (status.review_items, status.state, [entry.delivered_commit for entry in details.rounds[-1:]])
        if review_key != self._review_key:
            self._review_key = review_key
            sections = await call_api(api.list_review_sections, status.id) if status.review_items else None
            title = "Decide" if status.state == "needs_review" or status.tasks else "Review items"
            self._review_view.update(status.id, sections or [], title)


def _render_title(goal: str, metadata: tuple[str, ...], backlog_id: str) -> None:
    with add_box("breadcrumb"):
        if backlog_id:
            ui.link(f"Backlog {backlog_id}", f"/runs/{backlog_id}").classes("text-link")
        add_text(" / ".join(dict.fromkeys(metadata)), "eyebrow")
    classes = "long" if len(goal) > LONG_GOAL_CHARACTERS else ""
    add_text(truncate_middle(goal, MAX_GOAL_CHARACTERS), classes, "h1").props("tabindex=0")


def _render_state(state: str, state_label: str, reason: str, duration: str) -> None:
    add_text(state_label, f"state {state}", "span")
    text = f"{truncate_middle(reason, MAX_REASON_CHARACTERS)} · {duration}" if reason else duration
    add_text(text, "reason", "span")
