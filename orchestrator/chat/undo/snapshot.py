"""Captures the state of the working directory. Only files whose status has changed are read again."""

# A project has many files, and strings are several times faster than Path objects.
# ruff: noqa: PTH115

import json
import logging
import os
import stat
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from orchestrator.chat.file_listing import DirectoryTooLargeError, FileLister, is_supported_type
from orchestrator.chat.undo.blob_store import BlobStore, compute_blob_id
from orchestrator.chat.undo.signatures import OVERSIZED_TREE, EntrySignature, build_signature, read_signatures
from orchestrator.filesystem import write_private_file
from orchestrator.git.excludes import is_secret_file

logger = logging.getLogger(__name__)

MAX_FILE_BYTES = 50_000_000
MAX_UNCOMMITTED_BYTES = 2_000_000_000
_TIMESTAMP_RESOLUTION_NS = 2 * 10**9  # The coarsest in use. A second write within it may leave the status unchanged.


class FileVersion(NamedTuple):
    """The type, permissions and content of a directory entry."""

    mode: int
    content: str = ""
    """A file's blob id, or a symlink's target. For a file that is not stored, its size and modification time."""
    is_stored: bool = True
    """False for a file that is secret, unreadable or over MAX_FILE_BYTES."""

    @property
    def blob_id(self) -> str:
        return self.content if self.is_stored and stat.S_ISREG(self.mode) else ""


@dataclass
class Snapshot:
    """The entries of the working directory at one time, by relative path."""

    versions: dict[str, FileVersion] = field(default_factory=dict)
    signatures: dict[str, str] = field(default_factory=dict)
    """The status that each file had when it was read."""
    skipped_names: set[str] = field(default_factory=set)
    """The entries that exist, but were not examined."""
    edited_names: set[str] = field(default_factory=set)
    """The targets of Write and Edit, which are examined even if they are ignored."""
    is_complete: bool = False
    """False if only `edited_names` were examined."""
    unstored_signatures: dict[str, EntrySignature | None] = field(default_factory=dict)
    """The ignored, secret, unreadable and oversized entries. None means that an entry did not exist."""

    @classmethod
    def load(cls, path: Path) -> Self:
        rows, signatures, skipped_names, edited_names, is_complete, unstored_rows = json.loads(path.read_bytes())
        versions = {name: FileVersion(*row) for name, row in rows.items()}
        unstored_signatures = {name: row and EntrySignature(*row) for name, row in unstored_rows.items()}
        return cls(versions, signatures, set(skipped_names), set(edited_names), is_complete, unstored_signatures)

    def save(self, path: Path) -> None:
        fields = [self.versions, self.signatures, [*self.skipped_names], [*self.edited_names], self.is_complete]
        write_private_file(path, json.dumps([*fields, self.unstored_signatures]).encode())


class SnapshotScanner:
    """Captures snapshots of `root`. The content of a file is copied to `blobs`, unless HEAD has the same bytes."""

    def __init__(self, root: Path, lister: FileLister, blobs: BlobStore) -> None:
        self._root = root
        self._lister = lister
        self._blobs = blobs
        self._committed_ids: dict[str, str] = {}

    def capture_before(self, cache: Snapshot) -> Snapshot:
        """Return the current state, with the content stored. `cache` is any earlier result of this method.

        Raises:
            DirectoryTooLargeError: The directory exceeds a limit.
        """
        statuses, skipped_names = self._lister.list_files()
        self._committed_ids = self._blobs.list_committed_blobs(self._root)
        statuses |= self._read_statuses(self._committed_ids.keys() - statuses.keys())  # Tracked, but also ignored.
        self._check_copied_size(statuses)
        snapshot = Snapshot(skipped_names=skipped_names - statuses.keys(), is_complete=True)
        min_racy_time_ns = time.time_ns() - _TIMESTAMP_RESOLUTION_NS
        for name, status in statuses.items():
            signature = _build_cache_key(status)
            version = cache.versions[name] if cache.signatures.get(name) == signature else None
            if version is None or not self._is_available(name, version):
                version = self._read_version(name, status, stores_content=True)
            snapshot.versions[name] = version
            if status.st_ctime_ns < min_racy_time_ns:
                snapshot.signatures[name] = signature
        return snapshot

    def read_unstored_signatures(self, snapshot: Snapshot) -> dict[str, EntrySignature | None]:
        """Return the current signature of each entry whose content `snapshot` does not have."""
        unstored_names = {name for name, version in snapshot.versions.items() if not version.is_stored}
        stored_names = snapshot.versions.keys() - unstored_names
        signatures = read_signatures(self._root, snapshot.skipped_names | unstored_names)
        return {name: signature for name, signature in signatures.items() if name not in stored_names}

    def add_edited_file(self, snapshot: Snapshot, name: str) -> None:
        """Add the current state of the file `name` to `snapshot`, if the scan could not have covered it."""
        snapshot.edited_names.add(name)
        is_skipped = not snapshot.skipped_names.isdisjoint([name, *map(str, Path(name).parents)])
        is_unknown = name not in snapshot.versions and (is_skipped or not snapshot.is_complete)
        if is_unknown and (status := read_status(self._root, name)):
            snapshot.versions[name] = self._read_version(name, status, stores_content=True)
            # The copy replaces the signature, unless an earlier command has changed or created the file.
            if snapshot.is_complete and snapshot.unstored_signatures.setdefault(name, None) == build_signature(status):
                del snapshot.unstored_signatures[name]

    def capture_after(self, before: Snapshot) -> Snapshot:
        """Return the current state, in the scope of `before`.

        The ignore rules may have changed. An entry that was ignored must not count as created, nor one that is now
        ignored as deleted.
        """
        statuses: dict[str, os.stat_result] = {}
        skipped_names = before.skipped_names
        if before.is_complete:
            statuses, skipped_names = self._lister.list_files(excluded_names=before.skipped_names)
        statuses |= self._read_statuses((before.versions.keys() | before.edited_names) - statuses.keys())
        versions = {
            name: before.versions[name]
            if before.signatures.get(name) == _build_cache_key(status)
            else self._read_version(name, status, previous=before.versions.get(name))
            for name, status in statuses.items()
        }
        return Snapshot(versions, skipped_names=skipped_names)

    def read_current_version(self, name: str, previous: FileVersion | None) -> FileVersion | None:
        """Return the version of `name` in a form that is comparable with `previous`, or None if it does not exist."""
        status = read_status(self._root, name)
        return self._read_version(name, status, previous=previous) if status else None

    def list_unstored_changes(self, before: Snapshot, after: Snapshot) -> dict[str, EntrySignature | None]:
        """Return the earlier signature of each changed entry that has no copy, and of each oversized tree."""
        earlier = before.unstored_signatures
        current = read_signatures(self._root, after.skipped_names | (before.versions.keys() & earlier.keys()))
        return {
            name: earlier.get(name)
            for name in earlier.keys() | (current.keys() - after.versions.keys())
            if earlier.get(name) != current.get(name) or current.get(name) == OVERSIZED_TREE
        }

    def _check_copied_size(self, statuses: Mapping[str, os.stat_result]) -> None:
        """Raise DirectoryTooLargeError if the files that HEAD does not store exceed MAX_UNCOMMITTED_BYTES."""
        sizes = {name: status.st_size for name, status in statuses.items() if status.st_size <= MAX_FILE_BYTES}
        if sum(sizes.values()) <= MAX_UNCOMMITTED_BYTES:
            return
        # HEAD has only a pointer for a file in Git LFS, so such a file is copied although it is committed.
        blob_sizes = self._blobs.read_blob_sizes(self._committed_ids.values())
        copied_sizes = (
            size for name, size in sizes.items() if size != blob_sizes.get(self._committed_ids.get(name, ""))
        )
        if sum(copied_sizes) > MAX_UNCOMMITTED_BYTES:
            raise DirectoryTooLargeError(f"it has over {MAX_UNCOMMITTED_BYTES:,} bytes in uncommitted or LFS files")

    def _is_available(self, name: str, version: FileVersion) -> bool:
        blob_id = version.blob_id
        return not blob_id or blob_id == self._committed_ids.get(name) or self._blobs.get_path(blob_id).exists()

    def _read_statuses(self, names: Iterable[str]) -> dict[str, os.stat_result]:
        return {name: status for name in names if (status := read_status(self._root, name))}

    def _read_version(
        self, name: str, status: os.stat_result, *, previous: FileVersion | None = None, stores_content: bool = False
    ) -> FileVersion:
        if stat.S_ISDIR(status.st_mode):
            return FileVersion(status.st_mode)
        path = f"{self._root}/{name}"
        committed_id = self._committed_ids.get(name, "")
        previous_id = previous.blob_id if previous else ""
        try:
            if stat.S_ISLNK(status.st_mode):
                return FileVersion(status.st_mode, os.readlink(path))
            is_secret = not (committed_id or previous_id) and is_secret_file(Path(path))
            content = None if is_secret or status.st_size > MAX_FILE_BYTES else _read_content(path)
        except OSError as error:
            logger.debug("Cannot read %s for a checkpoint: %s", path, error.strerror)
            content = None
        if content is None:
            return FileVersion(status.st_mode, f"{status.st_size} {status.st_mtime_ns}", is_stored=False)
        blob_id = compute_blob_id(content, previous_id or committed_id)
        if stores_content and blob_id != committed_id:
            self._blobs.add_blob(blob_id, content)
        return FileVersion(status.st_mode, blob_id)


def read_status(root: Path, name: str) -> os.stat_result | None:
    """Return the status of the entry `name` below `root`. It is None if the entry is missing, or behind a symlink."""
    path = root / name
    try:
        status = path.lstat()
    except OSError:
        return None
    return status if is_supported_type(status.st_mode) and path.parent.resolve() == path.parent else None


def _build_cache_key(status: os.stat_result) -> str:
    return f"{status.st_ino} {status.st_size} {status.st_ctime_ns}"


def _read_content(path: str) -> bytes:
    # A background command may have replaced the file with a symlink or a pipe since it was listed.
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
        return file.read()
