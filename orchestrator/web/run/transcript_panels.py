"""The panels that show each role's transcript."""

from collections.abc import Sequence
from itertools import takewhile

from nicegui import ui

from orchestrator import api
from orchestrator.records.run import Event, Status
from orchestrator.records.step import Round
from orchestrator.text import truncate_middle
from orchestrator.web.components import MemoizedView, add_box, add_button, add_card, add_text, set_class
from orchestrator.web.run.transcript import Transcript, get_round_number

LINES_PER_PAGE = 60
MAX_LINE_CHARACTERS = 4000
WINNERS = -1
"""The value of the attempt selector that shows the winning attempt of each round."""


class TranscriptPanelList:
    """Starts with a panel for each of the mode's roles, and adds one for any other role that has events."""

    def __init__(self, status: Status, transcript: Transcript) -> None:
        self._transcript = transcript
        # A newer release may have stored an unknown mode. A backlog's agents work in its tasks.
        initial_roles = api.MODES[status.mode].roles if status.mode in api.MODES and not status.tasks else ()
        with add_box("panels") as self._container:
            self._panels = {role: TranscriptPanel(role, transcript) for role in initial_roles}

    def update(self, rounds: list[Round], status: Status, selected_round: int | None) -> None:
        for role in self._transcript.list_roles():
            if role not in self._panels and not status.tasks:
                with self._container:
                    self._panels[role] = TranscriptPanel(role, self._transcript)
        active_roles = {step.role for step in status.active}
        for role, panel in self._panels.items():
            panel.update(rounds, selected_round, is_active=role in active_roles)


class TranscriptPanel:
    """Shows one page of a role's events: the last, which follows the run, or the one that the user selects."""

    def __init__(self, role: str, transcript: Transcript) -> None:
        self._role = role
        self._transcript = transcript
        self._rounds: list[Round] = []
        self._selected_round: int | None = None
        self._end_index: int | None = None
        """The index after the page's last event. None while the page follows the run."""
        self._lines_by_event_id: dict[str, ui.element] = {}
        with add_card(role, "panel") as self._card:
            with add_box("card-header"):
                add_text(role, tag="h2")
                self._attempt_select = ui.select({WINNERS: ""}, value=WINNERS, on_change=lambda: self._show_page(None))
                self._attempt_select.props('dense borderless options-dense aria-label="Attempt"').set_visibility(False)
                self._pager_view = MemoizedView(add_box("pager"), self._render_pager)
            # The scroller is a reversed flex column, so the browser keeps it scrolled to the end as lines arrive.
            with add_box("scroller"):
                self._line_container = add_box("lines").props("role=log")

    def update(self, rounds: list[Round], selected_round: int | None, *, is_active: bool) -> None:
        """Show new events. If `selected_round` has changed, switch to the last page of its winner."""
        set_class(self._card, "active", enabled=is_active)
        self._rounds = rounds
        selected_attempt = self._attempt_select.value
        if selected_round != self._selected_round:
            self._selected_round = selected_round
            self._end_index = None
            selected_attempt = WINNERS
        labels = self._build_attempt_labels()
        if labels != self._attempt_select.options or selected_attempt != self._attempt_select.value:
            self._attempt_select.set_options(labels, value=selected_attempt if selected_attempt in labels else WINNERS)
            self._attempt_select.set_visibility(len(labels) > 1)
        self._show_page(self._end_index)

    def _build_attempt_labels(self) -> dict[int, str]:
        """Return the options of the attempt selector, the winner first."""
        attempts = self._transcript.list_attempts(self._role, self._selected_round)
        if len(attempts) <= 1:
            return {WINNERS: ""}
        round_number = self._selected_round
        if round_number is None:
            winner_label = "winners" if len(self._rounds) > 1 else f"attempt {attempts[0]}"
            return {WINNERS: winner_label} | {attempt: f"attempt {attempt}" for attempt in attempts}
        winner = self._get_winner(round_number) if self._get_winner(round_number) in attempts else attempts[0]
        winner_suffix, loser_suffix = (", the winner", ", lost") if round_number < len(self._rounds) else ("", "")
        other_labels = {attempt: f"attempt {attempt}{loser_suffix}" for attempt in attempts if attempt != winner}
        return {WINNERS: f"attempt {winner}{winner_suffix}"} | other_labels

    def _get_winner(self, round_number: int) -> int:
        """Return the attempt that closed the round `round_number`, or 1 if that is still open."""
        return self._rounds[round_number].attempt if round_number < len(self._rounds) else 1

    def _list_events(self) -> list[Event]:
        if self._attempt_select.value == WINNERS:
            return self._transcript.list_winning_events(self._role, self._get_winner, self._selected_round)
        return self._transcript.list_events(self._role, self._attempt_select.value, self._selected_round)

    def _show_page(self, end_index: int | None) -> None:
        """Show the page that ends before `end_index`. If that is None or past the end, follow the run."""
        events = self._list_events()
        if end_index is None or end_index >= len(events):
            self._end_index = None
            end_index = len(events)
        else:
            end_index = max(end_index, LINES_PER_PAGE)
            self._end_index = end_index
        start_index = max(0, end_index - LINES_PER_PAGE)
        self._replace_lines(events[start_index:end_index])
        self._pager_view.update(has_earlier=start_index > 0, has_later=self._end_index is not None)

    def _move_page(self, line_offset: int) -> None:
        self._show_page((self._end_index or len(self._list_events())) + line_offset)

    def _replace_lines(self, events: Sequence[Event]) -> None:
        """Show `events`. Reuse the existing lines where possible, so that a live page sends only its new lines."""
        # New lines are appended, so only the existing ones that start the page can be reused.
        reused_ids = set(takewhile(self._lines_by_event_id.__contains__, (event.id for event in events)))
        for event_id in self._lines_by_event_id.keys() - reused_ids:
            self._lines_by_event_id.pop(event_id).delete()
        with self._line_container:
            for event in events:
                if event.id not in self._lines_by_event_id:
                    self._lines_by_event_id[event.id] = _add_line(event)

    def _render_pager(self, *, has_earlier: bool, has_later: bool) -> None:
        if has_earlier:
            add_button("First", lambda: self._show_page(0), variant="ghost")
            add_button("Earlier", lambda: self._move_page(-LINES_PER_PAGE), variant="ghost")
        if has_later:
            add_button("Later", lambda: self._move_page(LINES_PER_PAGE), variant="ghost")
            add_button("Latest", lambda: self._show_page(None), variant="ghost")


def format_event(event: Event) -> str:
    """Return the text of the line for `event`. The start of a step is shown as a separator with its round."""
    if event.kind != "started":
        return event.text
    round_label = f"round {get_round_number(event)}"
    return f"{round_label} · {event.text}" if event.is_continuation else round_label


def _add_line(event: Event) -> ui.element:
    line = add_text(truncate_middle(format_event(event), MAX_LINE_CHARACTERS), f"line {event.kind}")
    if not event.ok:
        line.classes("error")
    if event.kind == "returned":
        line.props("tabindex=0")  # The style sheet expands a tool result while it has the focus.
    return line
