"""The subscriber to run events that all windows share, and the toasts for those events."""

import asyncio
import json
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

from nicegui import Event, ui

from orchestrator import api
from orchestrator.records.step import GATE_ROLE, parse_step_id
from orchestrator.reporting.text import format_headline
from orchestrator.settings import load_settings
from orchestrator.text import truncate_line
from orchestrator.web.components import show_toast
from orchestrator.web.page_text import reword_for_page

MAX_TOASTS_PER_UPDATE = 3
MAX_UPDATES_PER_PERIOD = 6
"""The limit on the updates with toasts that one live run gets in RATE_PERIOD_SECONDS."""
RATE_PERIOD_SECONDS = 30
_run_updated = Event[[api.RunUpdate]]()
_event_loop: asyncio.AbstractEventLoop | None = None


class Notification(NamedTuple):
    """The content of a toast."""

    message: str
    is_success: bool


def _forward_update(update: api.RunUpdate) -> None:
    """Pass `update` from the subscriber's thread to the event loop. Before the server starts, no window needs it."""
    if _event_loop:
        _event_loop.call_soon_threadsafe(_run_updated.emit, update)


subscriber = api.RunEventSubscriber(_forward_update)


def start_forwarding_updates() -> None:
    """Forward the subscriber's updates to the running event loop from now on."""
    global _event_loop
    _event_loop = asyncio.get_running_loop()


def subscribe_to_toasts() -> None:
    """Show a toast for each notification until the current window is closed."""
    times_by_run_id = defaultdict[str, deque[float]](lambda: deque(maxlen=MAX_UPDATES_PER_PERIOD))

    def show_notifications(update: api.RunUpdate) -> None:
        notifications = list(build_notifications(update))[-MAX_TOASTS_PER_UPDATE:]
        times = times_by_run_id[update.status.id]
        is_too_frequent = len(times) == times.maxlen and time.monotonic() - times[0] < RATE_PERIOD_SECONDS
        if not notifications or (is_too_frequent and not update.status.ended):
            return
        times.append(time.monotonic())
        for message, is_success in notifications:
            caption = truncate_line(update.status.goal, 60)
            show_toast(truncate_line(reword_for_page(message), 160), is_error=not is_success, caption=caption)
        if load_settings().sound:
            ui.run_javascript(f"playChime({json.dumps(notifications[-1].is_success)})")

    _run_updated.subscribe(show_notifications)


def build_notifications(update: api.RunUpdate) -> Iterator[Notification]:
    """Yield a notification for each role, round and run that finishes in `update`, except the base's round 0."""
    for event in update.events:
        if event.kind == "finished":
            _, _, role = parse_step_id(event.step)
            if role != GATE_ROLE:
                yield Notification(f"{role} finished: {event.text}", event.ok)
        elif event.kind == "round" and event.round_number != 0:
            yield Notification(event.text, event.ok)
        elif event.kind == "ended" and update.status.ended:
            yield Notification(format_headline(update.status), event.ok)
