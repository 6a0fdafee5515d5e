"""Stores each project's conversations in the state directory, as one file of JSON lines per conversation."""

import hashlib
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from pydantic import ValidationError

from orchestrator.errors import InvalidInputError
from orchestrator.filesystem import acquire_lock, remove_path, try_acquire_lock
from orchestrator.records.journal import JournalEntry, JournalLine, ModelResponse, UserMessage
from orchestrator.records.usage import Usage
from orchestrator.settings import Settings


class FileJournal:
    """A Journal in the file `path`, which it locks. `on_entry` is called for each appended entry.

    The file is created at the first entry, so that a chat without a message does not become the latest conversation.
    """

    def __init__(self, path: Path, on_entry: Callable[[JournalEntry], None]) -> None:
        self.path = path
        self._on_entry = on_entry
        self._lines: list[JournalLine] = []
        self._write_lock = threading.Lock()
        self._file = self._load() if path.exists() else None

    @property
    def usage(self) -> Usage:
        """The total usage, including that of subagents and search summaries."""
        return sum((response.usage for response in self._list_responses()), Usage())

    @property
    def is_fully_priced(self) -> bool:
        return all(response.is_priced for response in self._list_responses())

    def read(self) -> Sequence[JournalEntry]:
        return [line.entry for line in self._lines if not line.aside]

    def list_prompts(self) -> list[str]:
        """Return the text of each message that the user has sent."""
        return [entry.text for entry in self.read() if isinstance(entry, UserMessage) and entry.purpose == "prompt"]

    def append(self, entry: JournalEntry) -> None:
        self._write_line(JournalLine(entry=entry))
        self._on_entry(entry)

    def record_usage(self, entry: JournalEntry) -> None:
        """Count the cost of `entry`, from a subagent or a search summary, without adding it to the conversation."""
        if isinstance(entry, ModelResponse):
            self._write_line(JournalLine(entry=entry.model_copy(update={"content": ()}), aside=True))

    def sync(self) -> None:
        """Do nothing: each entry is written when it is appended."""

    def take_directive(self) -> UserMessage | None:
        return None

    def remove_last_entry(self) -> None:
        """Remove the last entry, which must be a message that was never answered."""
        assert self._file
        last_line = self._lines.pop()
        self._file.truncate(self.path.stat().st_size - len(_encode_line(last_line)))

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _list_responses(self) -> list[ModelResponse]:
        return [line.entry for line in self._lines if isinstance(line.entry, ModelResponse)]

    def _write_line(self, line: JournalLine) -> None:
        with self._write_lock:
            if self._file is None:
                self.path.touch(0o600)
                self._file = acquire_lock(self.path)
            self._file.write(_encode_line(line))
            self._file.flush()
            self._lines.append(line)

    def _load(self) -> IO[bytes]:
        """Lock and read the file, and drop a partial last line, which a killed chat may have left."""
        if (file := try_acquire_lock(self.path)) is None:
            raise InvalidInputError("--continue: the last conversation is open in another chat.")
        *complete_lines, partial_line = self.path.read_bytes().split(b"\n")
        try:
            self._lines = [JournalLine.model_validate_json(line) for line in complete_lines]
        except ValidationError:
            file.close()
            raise InvalidInputError(f"--continue: {self.path} is corrupt. Start without --continue.") from None
        os.truncate(self.path, self.path.stat().st_size - len(partial_line))
        return file


def generate_journal_path(storage_directory: Path) -> Path:
    """Return the path for a new conversation in `storage_directory`."""
    return storage_directory / f"{time.time_ns()}.jsonl"


def find_latest_journal(storage_directory: Path) -> Path | None:
    """Return the most recently modified conversation in `storage_directory`."""
    return max(storage_directory.glob("*.jsonl"), key=lambda path: (path.stat().st_mtime_ns, path), default=None)


@contextmanager
def open_storage(settings: Settings, project_directory: Path) -> Iterator[Path]:
    """Delete expired files of all projects, and yield the storage directory of `project_directory`.

    Nothing is deleted from that directory while the context is open.
    """
    project_id = hashlib.sha256(os.fsencode(project_directory)).hexdigest()[:16]
    storage_directory = settings.ensure_directory("chat", project_id)
    for other_lock_path in storage_directory.parent.glob("*.lock"):
        _delete_expired_files(other_lock_path, cutoff_time=time.time() - settings.keep)
    lock_path = storage_directory.with_suffix(".lock")
    with acquire_lock(lock_path, shared=True):
        lock_path.touch()
        yield storage_directory


def _delete_expired_files(lock_path: Path, cutoff_time: float) -> None:
    """Delete what is older than `cutoff_time` in the storage directory of `lock_path`, unless a chat is using it.

    The latest conversation is always kept, for --continue. A cache is as old as the last start of a chat there.
    """
    if not (lock := try_acquire_lock(lock_path)):
        return
    with lock, suppress(FileNotFoundError):
        storage_directory = lock_path.with_suffix("")
        latest_journal = find_latest_journal(storage_directory)
        for path in storage_directory.iterdir():
            last_use_time = (lock_path if path.is_dir() else path).stat().st_mtime
            is_latest = latest_journal is not None and path.stem == latest_journal.stem
            if not is_latest and last_use_time < cutoff_time:
                remove_path(path)


def _encode_line(line: JournalLine) -> bytes:
    return line.model_dump_json().encode() + b"\n"
