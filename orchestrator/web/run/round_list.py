"""The list of rounds, newest first. It is drawn as a commit graph, with each rejected round on a side branch."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from orchestrator.records.run import Status
from orchestrator.records.step import Round
from orchestrator.reporting.charts import get_outcome_label
from orchestrator.text import format_count, truncate_line
from orchestrator.web.components import KeyedList, MemoizedView, add_box, add_button, add_card, add_text
from orchestrator.web.page_text import reword_for_page

ROUNDS_PER_PAGE = 25


class RoundRow(NamedTuple):
    """The content of a row."""

    number: int
    classes: str
    label: str
    summary: str = ""
    reason: str = ""


def format_round_title(round_number: int) -> str:
    """Return the title of a round. Round 0 is the gate on the base."""
    return f"Round {round_number}" if round_number else "Base"


class RoundList:
    """Calls `on_select` with the number of a clicked round, or with None when the selection is cleared."""

    def __init__(self, on_select: Callable[[int | None], None]) -> None:
        self._on_select = on_select
        self._row_limit = ROUNDS_PER_PAGE
        with add_card("Rounds", "round-list"):
            with add_box("card-header"):
                add_text("Rounds", tag="h2")
                self._count_view = MemoizedView(add_box("pager"), self._render_count)
            with add_box("rounds"):
                self._rows = KeyedList[tuple[RoundRow, bool]](
                    add_box("contents"), lambda container: MemoizedView(container, self._render_row).update
                )
                self._pager_view = MemoizedView(add_box("contents"), self._render_pager)

    def update(self, rounds: list[Round], status: Status, selected_round: int | None) -> None:
        accepted_count = sum(closed_round.accepted for closed_round in rounds[1:])
        self._count_view.update(accepted_count, len(rounds) - 1, selected_round)
        rows = [_build_open_row(status, len(rounds)), *map(_build_closed_row, reversed(rounds[-self._row_limit :]))]
        self._rows.update({row.number: (row, row.number == selected_round) for row in rows if row})
        self._pager_view.update(max(len(rounds) - self._row_limit, 0), selected_round)

    def _render_count(self, accepted_count: int, round_count: int, selected_round: int | None) -> None:
        if selected_round is not None:
            add_button("All rounds", partial(self._on_select, None), variant="ghost")
        elif round_count > 0:
            add_text(f"{accepted_count:,} of {round_count:,} accepted", "hint")

    def _render_pager(self, hidden_count: int, selected_round: int | None) -> None:
        if hidden_count:
            label = format_count(hidden_count, "earlier round")
            add_button(label, partial(self._show_next_page, selected_round), variant="ghost")

    def _render_row(self, row_and_selection: tuple[RoundRow, bool]) -> None:
        row, is_selected = row_and_selection
        with add_box(f"round {row.classes}", "button") as button:
            button.props["aria-pressed"] = is_selected
            button.on("click", partial(self._on_select, None if is_selected else row.number), args=[])
            with add_box("round-header"):
                add_text(format_round_title(row.number), "number", "span")
                add_text(row.label, "outcome", "span")
            if row.summary:
                add_text(truncate_line(row.summary.strip().partition("\n")[0], 140), "summary")
            add_text(truncate_line(reword_for_page(row.reason), 400), "reason")

    def _show_next_page(self, selected_round: int | None) -> None:
        self._row_limit += ROUNDS_PER_PAGE
        self._on_select(selected_round)  # Makes the page refresh this list.


def _build_open_row(status: Status, closed_round_count: int) -> RoundRow | None:
    """Return the row for the round that has not closed, or None if there is no such round."""
    if status.round < closed_round_count or (status.ended and status.round == 0):
        return None
    active_roles = ", ".join(dict.fromkeys(step.role for step in status.active))
    return RoundRow(status.round, "open active" if status.active else "open", active_roles or status.state)


def _build_closed_row(closed_round: Round) -> RoundRow:
    outcome = get_outcome_label(closed_round)
    if closed_round.number == 0:
        label = ""
    elif closed_round.unproven:
        label = f"{outcome}, unproven"
    else:
        label = outcome
    return RoundRow(closed_round.number, outcome, label, closed_round.summary, closed_round.reason)
