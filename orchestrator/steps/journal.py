"""Stores an agent's journal in Redis, together with the snapshots, usage and events of its entries."""

import base64
import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from orchestrator.agent.subagents import get_subagent_journal_name
from orchestrator.agent.tools.base import describe_call
from orchestrator.agent.tools.notes import extract_notes
from orchestrator.llm.budget import CostEstimate, Reservation
from orchestrator.records.journal import (
    JOURNAL_ENTRY_ADAPTER,
    Image,
    JournalEntry,
    ModelResponse,
    ToolCall,
    ToolResult,
    UserMessage,
)
from orchestrator.records.run import Event
from orchestrator.records.usage import Usage
from orchestrator.steps.modes.usage_tracker import iter_completed_calls
from orchestrator.steps.reservations import acquire_reservation
from orchestrator.steps.snapshots import SnapshotRecorder
from orchestrator.store.lease import Lease
from orchestrator.text import truncate_middle

MAX_EVENT_CHARACTERS = 1500
WAITING_ACTION = "waiting for budget that other model calls have reserved"


class StepJournal:
    """One conversation of a step. `name` is empty for the role's own, and set for one that a tool starts.

    With `continued_step_id`, a new conversation begins with that step's entries. They are not copied: the first new
    entry refers to them.
    """

    def __init__(self, lease: Lease, snapshots: SnapshotRecorder, name: str = "", continued_step_id: str = "") -> None:
        self.continued_step_id = continued_step_id
        self._lease = lease
        self._snapshots = snapshots
        self._name = name
        self._pending_entries: list[JournalEntry] = []
        self._reservation_id = ""
        self._directive = ""

    def read(self) -> Sequence[JournalEntry]:
        return [*self.inherited_entries, *self.own_entries]

    @cached_property
    def own_entries(self) -> list[JournalEntry]:
        """The entries that earlier claims of this step have written."""
        return _parse_entries(self._lease.read_journal(self._name))

    @cached_property
    def inherited_entries(self) -> list[JournalEntry]:
        """The entries of the steps that this one continues. Empty if one of their journals has been trimmed."""
        step_id = _get_continued_step_id(self.own_entries) if self.own_entries else self.continued_step_id
        return read_conversation(self._lease, step_id)

    def open_child(self, name: str) -> StepJournal:
        """Return the journal of the step's conversation `name`."""
        return StepJournal(self._lease, self._snapshots, name)

    def find_last_snapshot(self) -> str | None:
        """Return the last snapshot commit. If a subagent was interrupted, it may be in that subagent's journal."""
        call = self._find_first_open_call()
        if call and call.name == "Agent":
            subagent_journal = self.open_child(get_subagent_journal_name(call))
            if commit := subagent_journal.find_last_snapshot():
                return commit
        for entry in reversed(self.own_entries):
            if isinstance(entry, ToolResult) and entry.snapshot_commit:
                return entry.snapshot_commit
        return None

    def _find_first_open_call(self) -> ToolCall | None:
        completed_call_ids = set()
        for entry in reversed(self.own_entries):
            if isinstance(entry, ToolResult):
                completed_call_ids.add(entry.call_id)
            elif isinstance(entry, ModelResponse) and entry.calls:
                return next((call for call in entry.calls if call.id not in completed_call_ids), None)
        return None

    def find_notes(self) -> str | None:
        """Return the text of this step's last successful Notes call, or None if it has made none. Call `sync` first."""
        calls = iter_completed_calls(_parse_entries(self._lease.read_journal(self._name)))
        versions = [extract_notes(call, result) for call, result in calls]
        return next((notes for notes in reversed(versions) if notes is not None), None)

    def emit_note(self, text: str) -> None:
        self._lease.emit_event(Event(kind="note", text=text))

    def append(self, entry: JournalEntry) -> None:
        self._pending_entries.append(entry)

    def sync(self) -> None:
        if self._pending_entries:
            has_response = any(isinstance(entry, ModelResponse) for entry in self._pending_entries)
            self._write_entries(settle_reservation=has_response)

    def reserve(self, estimate: CostEstimate, on_wait: Callable[[], None]) -> Reservation:
        """Reserve the cost of the next call from the run's budget. Raise if the run allows no call now."""
        self.release_reservation()  # Also writes the last response, so that the budget counts it.
        self._reservation_id = self._lease.create_reservation_id()
        receives_directives = self._snapshots.role.is_deciding_role and not self._name
        has_waited = False

        def start_waiting() -> None:
            nonlocal has_waited
            has_waited = True
            on_wait()
            self.sync()
            self._lease.show_action(WAITING_ACTION)

        try:
            reservation, renewal = acquire_reservation(
                self._lease, self._reservation_id, estimate, take_directive=receives_directives, on_wait=start_waiting
            )
        except BaseException:
            self.release_reservation()
            raise
        finally:
            if has_waited:
                self._lease.show_action(self._lease.action)
        self._directive = renewal.directive if receives_directives else ""
        return reservation

    def release_reservation(self) -> None:
        """Free the reservation, in one write with any usage that the call has recorded."""
        if self._reservation_id:
            self._write_entries(settle_reservation=True)

    def take_directive(self) -> UserMessage | None:
        """Return the directive that came with the reservation, if any."""
        if self._directive.strip():
            return UserMessage(text=f"The user says: {self._directive}", purpose="directive")
        return None

    def _write_entries(self, *, settle_reservation: bool) -> None:
        """Write the pending entries. The last result that may have changed files gets a snapshot."""
        entries = self._pending_entries
        self._pending_entries = []
        snapshot = None
        for index, entry in reversed(list(enumerate(entries))):
            if isinstance(entry, ToolResult) and entry.may_have_written:
                snapshot = self._snapshots.take_snapshot()
                entries[index] = entry.model_copy(update={"snapshot_commit": self._snapshots.latest_commit})
                break
        responses = [entry for entry in entries if isinstance(entry, ModelResponse)]
        self._lease.append_entries(
            [JOURNAL_ENTRY_ADAPTER.dump_json(entry) for entry in entries],
            journal_name=self._name,
            events=[event for entry in entries for event in self._build_events(entry)],
            usage=sum((response.usage for response in responses), Usage()),
            unpriced_model=next((response.model for response in responses if not response.is_priced), ""),
            snapshot=snapshot,
            is_progress=any(isinstance(entry, ModelResponse | ToolResult) for entry in entries),
            is_directive_read=any(isinstance(entry, UserMessage) and entry.purpose == "directive" for entry in entries),
            settled_reservation_id=self._reservation_id if settle_reservation else "",
        )
        if settle_reservation:
            self._reservation_id = ""

    def _build_events(self, entry: JournalEntry) -> Iterator[Event]:
        if isinstance(entry, ModelResponse):
            if entry.display_text:
                yield Event(kind="said", text=truncate_middle(entry.display_text, MAX_EVENT_CHARACTERS))
            yield from (Event(kind="called", text=describe_call(call), tool_name=call.name) for call in entry.calls)
        elif isinstance(entry, ToolResult):
            yield Event(
                kind="returned",
                text=truncate_middle(entry.text, MAX_EVENT_CHARACTERS),
                ok=not entry.is_error,
                images=tuple(self._save_image(image) for image in entry.images),
            )

    def _save_image(self, image: Image) -> str:
        """Store `image` as an attachment, and return its name."""
        data = base64.b64decode(image.data)
        name = f"image:{hashlib.sha256(data).hexdigest()[:16]}.{image.media_type.rpartition('/')[2]}"
        self._lease.save_attachment(name, data)
        return name


def read_conversation(lease: Lease, step_id: str) -> list[JournalEntry]:
    """Return the entries of the step `step_id`, after those that it continues. Empty if a journal has been trimmed."""
    entries: list[JournalEntry] = []
    while step_id:
        if not (earlier_entries := _parse_entries(lease.read_step_journal(step_id))):
            return []
        entries = earlier_entries + entries
        step_id = _get_continued_step_id(earlier_entries)
    return entries


def _parse_entries(stored_entries: Sequence[bytes]) -> list[JournalEntry]:
    return [JOURNAL_ENTRY_ADAPTER.validate_json(entry) for entry in stored_entries]


def _get_continued_step_id(entries: Sequence[JournalEntry]) -> str:
    return entries[0].continued_step_id if isinstance(entries[0], UserMessage) else ""
