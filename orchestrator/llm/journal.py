"""The interface of the append-only log from which an agent's conversation is rebuilt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from orchestrator.records.journal import JournalEntry, UserMessage


class Journal(Protocol):
    """Stores the entries of one conversation."""

    def read(self) -> Sequence[JournalEntry]:
        """Return the entries that were recorded before this agent loop started."""

    def append(self, entry: JournalEntry) -> None:
        """Record `entry`. It need not be durable before `sync`."""

    def sync(self) -> None:
        """Make every entry durable, together with the current state of the workspace's files."""

    def take_directive(self) -> UserMessage | None:
        """Return the user's pending directive, if any. On a BudgetedJournal, call this after reserving."""


@dataclass
class MemoryJournal:
    """A journal for a conversation that need not outlive its process."""

    entries: list[JournalEntry] = field(default_factory=list)
    on_entry: Callable[[JournalEntry], None] = lambda entry: None

    def read(self) -> Sequence[JournalEntry]:
        return tuple(self.entries)

    def append(self, entry: JournalEntry) -> None:
        self.entries.append(entry)
        self.on_entry(entry)

    def sync(self) -> None:
        """Do nothing, as the entries are not persisted."""

    def take_directive(self) -> UserMessage | None:
        return None
