"""Indexes a run's events by role, attempt and round."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import NamedTuple

from orchestrator import api
from orchestrator.records.run import Event
from orchestrator.records.step import GATE_ROLE, parse_step_id

EVENTS_PER_REQUEST = 5000
_FINISH_TOOL_NAME = "Finish"


class Screenshot(NamedTuple):
    """A reference to an image that a run stores."""

    attachment_name: str
    caption: str


def get_round_number(event: Event) -> int:
    """Return the round of the step that emitted `event`."""
    return parse_step_id(event.step)[0]


class Transcript:
    """The events that a page has read. Where a method takes `round_number`, None selects all rounds."""

    def __init__(self, run_id: str) -> None:
        self.notes: dict[str, tuple[Event, int]] = {}
        """The notes from the run and its gate, and the user's directives: by text, the latest one and their number."""
        self._run_id = run_id
        self._last_event_id = "0"
        self._events: dict[str, dict[int, dict[int, list[Event]]]] = {}
        """By role, round and attempt."""
        self._events_with_images: list[Event] = []

    def fetch_new_events(self) -> list[Event]:
        """Read the events after the last one added. This changes no state, so it may run in another thread."""
        events: list[Event] = []
        cursor = self._last_event_id
        while True:
            batch = api.list_events(self._run_id, cursor, most=EVENTS_PER_REQUEST)
            events += batch
            if len(batch) < EVENTS_PER_REQUEST:
                return events
            cursor = batch[-1].id

    def add_events(self, events: Iterable[Event]) -> None:
        for event in events:
            self._last_event_id = event.id
            round_number, attempt, role = parse_step_id(event.step) if event.step else (0, 0, GATE_ROLE)
            if role != GATE_ROLE:
                events_by_attempt = self._events.setdefault(role, {}).setdefault(round_number, {})
                _append_role_event(events_by_attempt.setdefault(attempt, []), event)
            elif event.kind == "note":
                _, count = self.notes.pop(event.text, (event, 0))
                self.notes[event.text] = (event, count + 1)
            if event.images:
                self._events_with_images.append(event)

    def list_roles(self) -> list[str]:
        return list(self._events)

    def list_attempts(self, role: str, round_number: int | None) -> list[int]:
        rounds = self._select_rounds(role, round_number)
        return sorted({attempt for events_by_attempt in rounds.values() for attempt in events_by_attempt})

    def list_events(self, role: str, attempt: int, round_number: int | None) -> list[Event]:
        rounds = self._select_rounds(role, round_number)
        return [event for events_by_attempt in rounds.values() for event in events_by_attempt.get(attempt, ())]

    def list_winning_events(self, role: str, get_winner: Callable[[int], int], round_number: int | None) -> list[Event]:
        """Return the events of each round's winner, or of its first attempt if `role` has none in the winner."""
        events = []
        for number, events_by_attempt in self._select_rounds(role, round_number).items():
            events += events_by_attempt.get(get_winner(number)) or events_by_attempt[min(events_by_attempt)]
        return events

    def _select_rounds(self, role: str, round_number: int | None) -> dict[int, dict[int, list[Event]]]:
        rounds = self._events.get(role, {})
        if round_number is None:
            return rounds
        return {round_number: rounds[round_number]} if round_number in rounds else {}

    def list_screenshots(self, round_number: int | None) -> list[Screenshot]:
        screenshots = []
        for event in _filter_by_round(self._events_with_images, round_number):
            step_round, _, role = parse_step_id(event.step)
            screenshots += [Screenshot(name, f"round {step_round}, {role}") for name in event.images]
        return screenshots


def _append_role_event(events: list[Event], event: Event) -> None:
    """Append `event`. A `finished` event replaces the Finish call and its result, because it has the same summary."""
    if event.kind == "finished" and len(events) >= 2 and events[-2].tool_name == _FINISH_TOOL_NAME:
        del events[-2:]
    events.append(event)


def _filter_by_round(events: list[Event], round_number: int | None) -> list[Event]:
    """Return those of `events`, which are sorted by round, that belong to `round_number`."""
    if round_number is None:
        return events
    start_index = bisect_left(events, round_number, key=get_round_number)
    end_index = bisect_left(events, round_number + 1, key=get_round_number)
    return events[start_index:end_index]
