"""A host's cache of packed histories, with one entry for each commit that a run has started from.

An entry holds only objects that are reachable from its commit. It shares the pack of an ancestor's entry through a hard
link, as runs do, so any entry can be deleted at any time.
"""

import hashlib
import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from orchestrator.filesystem import acquire_lock, remove_path, try_acquire_lock
from orchestrator.records.base import Record
from orchestrator.settings import Settings
from orchestrator.workspace.history.redaction import SecretObjects, pack_replacements
from orchestrator.workspace.history.source import HistorySource, PathSelector

MAX_INCREMENT_COMMITS = 500
"""A history is packed from the start again when its commit is further from the last complete pack."""
MAX_ENTRY_COUNT = 8
"""For each repository."""
_CACHE_NAME = "git-history"
_RECORD_NAME = "entry.json"
logger = logging.getLogger(__name__)


class EntryRecord(Record):
    """Describes the packs of a cache entry."""

    rules_digest: str
    """Identifies the rules that selected `secrets`."""
    shallow_commits: tuple[str, ...]
    secrets: SecretObjects
    """It has no default, so that an entry that was never scanned for credentials is rebuilt."""
    replacements: dict[str, str]
    """The id of each tree and commit that replaces another, by the id of that one."""
    is_partial: bool
    is_increment: bool
    """Whether the entry adds a pack to that of an ancestor."""
    abbreviation_length: int


@dataclass(frozen=True)
class CacheEntry:
    """The history of one commit."""

    directory: Path
    record: EntryRecord

    def read_tags(self) -> bytes:
        """Return the tags in the format of `packed-refs`."""
        return (self.directory / "tags/refs").read_bytes()

    def link_packs(self, target_directory: Path) -> None:
        """Hard-link the packs of the history, the replacements and the tags into `target_directory`."""
        _link_packs(self.directory, target_directory)
        _link_packs(self.directory / "replacements", target_directory)
        _link_packs(self.directory / "tags", target_directory)


@dataclass(frozen=True)
class HistoryCache:
    """The entries of one repository."""

    directory: Path

    def find_entry(self, commit: str, rules_digest: str) -> CacheEntry | None:
        """Return the entry of `commit`, if it was built with the same rules."""
        directory = self._entries_directory / commit
        try:
            record = EntryRecord.model_validate_json((directory / _RECORD_NAME).read_bytes())
        except (FileNotFoundError, ValueError) as error:
            logger.debug("The history cache has no usable entry for commit %.12s: %s", commit, error)
            return None
        if record.rules_digest != rules_digest:
            return None
        os.utime(directory)
        return CacheEntry(directory, record)

    def update_entry(
        self, source: HistorySource, commit: str, rules_digest: str, select_withheld: PathSelector
    ) -> CacheEntry:
        """Return the entry of `commit` with the present tags of `source`. Build it if it is missing."""
        entry = self.find_entry(commit, rules_digest)
        if entry is None or entry.record.shallow_commits != source.shallow_commits:
            entry = self._build_entry(source, commit, rules_digest, select_withheld)
        pending_directory = self._create_pending_directory()
        (pending_directory / "refs").write_bytes(source.pack_tags(commit, pending_directory))
        remove_path(entry.directory / "tags")
        pending_directory.rename(entry.directory / "tags")
        return entry

    @property
    def _entries_directory(self) -> Path:
        return self.directory / "entries"

    def _build_entry(
        self, source: HistorySource, commit: str, rules_digest: str, select_withheld: PathSelector
    ) -> CacheEntry:
        self._entries_directory.mkdir(exist_ok=True)
        ancestor = self._find_complete_ancestor(source, commit, rules_digest)
        pending_directory = self._create_pending_directory()
        ancestor_commit = ancestor.directory.name if ancestor else ""
        secrets = ancestor.record.secrets if ancestor else SecretObjects()
        secrets, is_partial = source.pack_history(commit, ancestor_commit, secrets, pending_directory, select_withheld)
        if ancestor:
            _link_packs(ancestor.directory, pending_directory)
            is_partial = is_partial or ancestor.record.is_partial
        record = EntryRecord(
            rules_digest=rules_digest,
            shallow_commits=source.shallow_commits,
            secrets=secrets,
            replacements=pack_replacements(source.reader, commit, secrets, pending_directory / "replacements"),
            is_partial=is_partial,
            is_increment=ancestor is not None,
            abbreviation_length=source.get_abbreviation_length(commit),
        )
        (pending_directory / _RECORD_NAME).write_text(record.model_dump_json())
        directory = self._entries_directory / commit
        newest_first = sorted(self._entries_directory.iterdir(), key=os.path.getmtime, reverse=True)
        for old_directory in (directory, *newest_first[MAX_ENTRY_COUNT - 1 :]):
            _remove_entry(old_directory)
        pending_directory.rename(directory)
        return CacheEntry(directory, record)

    def _find_complete_ancestor(self, source: HistorySource, commit: str, rules_digest: str) -> CacheEntry | None:
        cached_commits = {directory.name for directory in self._entries_directory.iterdir()}
        for ancestor in source.list_commits(commit, MAX_INCREMENT_COMMITS):
            entry = self.find_entry(ancestor, rules_digest) if ancestor in cached_commits else None
            if entry and not entry.record.is_increment and entry.record.shallow_commits == source.shallow_commits:
                return entry
        return None

    def _create_pending_directory(self) -> Path:
        directory = self.directory / "pending"
        remove_path(directory)
        directory.mkdir()
        return directory


@contextmanager
def open_history_cache(settings: Settings, location: str, cancelled: threading.Event) -> Iterator[HistoryCache]:
    """Lock and yield the cache of the repository at the path or URL `location`."""
    directory = settings.ensure_directory(_CACHE_NAME) / hashlib.sha256(os.fsencode(location)).hexdigest()[:16]
    with acquire_lock(directory.with_suffix(".lock"), cancelled=cancelled):
        directory.mkdir(exist_ok=True)
        os.utime(directory)
        yield HistoryCache(directory)


def remove_idle_histories(settings: Settings) -> None:
    """Remove the cache of each repository that no run has loaded for `settings.keep` seconds."""
    for lock_file in (settings.home / _CACHE_NAME).glob("*.lock"):
        directory = lock_file.with_suffix("")
        if not directory.exists() or not (lock := try_acquire_lock(lock_file)):
            continue
        with lock:
            if directory.exists() and time.time() - directory.stat().st_mtime > settings.keep:
                # Renamed first: if this process died, a partly removed entry would look complete.
                trash_directory = lock_file.with_suffix(".removed")
                remove_path(trash_directory)
                remove_path(directory.rename(trash_directory))


def _remove_entry(directory: Path) -> None:
    (directory / _RECORD_NAME).unlink(missing_ok=True)  # First, so that a partly removed entry is never used.
    remove_path(directory)


def _link_packs(source_directory: Path, target_directory: Path) -> None:
    for file in source_directory.glob("pack-*"):
        (target_directory / file.name).hardlink_to(file)
