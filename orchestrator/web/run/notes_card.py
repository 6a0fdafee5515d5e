"""The card with a run's notes, newest first. A note that repeats is shown once, with its count."""

import time
from collections.abc import Sequence

from orchestrator.records.run import Event
from orchestrator.text import format_count, truncate_middle
from orchestrator.web.components import KeyedList, MemoizedView, add_box, add_button, add_card, add_text
from orchestrator.web.page_text import reword_for_page

NOTES_PER_PAGE = 30
MAX_NOTE_CHARACTERS = 1000

type FoldedNote = tuple[Event, int]
"""The latest of the notes with one text, and their number."""


class NotesCard:
    """Hidden until the run has a note."""

    def __init__(self) -> None:
        self._notes: list[FoldedNote] = []
        self._row_limit = NOTES_PER_PAGE
        with add_card("Notes", "notes") as self._card:
            add_text("Notes", "card-header", "h2")
            self._rows = KeyedList[FoldedNote](add_box(), lambda row: MemoizedView(row, _render_note).update)
            self._pager_view = MemoizedView(add_box("pager"), self._render_pager)
        self._card.set_visibility(False)

    def update(self, notes: Sequence[FoldedNote]) -> None:
        """Show `notes`, which are ordered oldest first."""
        self._notes = list(notes)
        self._card.set_visibility(bool(notes))
        self._rows.update({note.text: (note, count) for note, count in reversed(notes[-self._row_limit :])})
        self._pager_view.update(max(len(notes) - self._row_limit, 0))

    def _render_pager(self, hidden_count: int) -> None:
        if hidden_count:
            add_button(format_count(hidden_count, "earlier note"), self._show_next_page, variant="ghost")

    def _show_next_page(self) -> None:
        self._row_limit += NOTES_PER_PAGE
        self.update(self._notes)


def _render_note(folded_note: FoldedNote) -> None:
    note, count = folded_note
    timestamp_ms = int(note.id.partition("-")[0])
    with add_box("note" if note.ok else "note error"):
        add_text(time.strftime("%H:%M", time.localtime(timestamp_ms / 1000)), tag="time")
        add_text(truncate_middle(note.text if note.ok else reword_for_page(note.text), MAX_NOTE_CHARACTERS))
        if count > 1:
            add_text(f"{count:,} times", "count", "span")
