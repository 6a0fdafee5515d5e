"""Records which files each message of a conversation changes.

The directory is scanned before the message's first call that can write, so a message that only reads costs nothing.
Recording pauses at a permission request, where the user may edit files too.
"""

import json
import logging
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Self

from orchestrator.chat.file_listing import DirectoryTooLargeError, FileLister
from orchestrator.chat.project_access import ProjectAccess
from orchestrator.chat.undo.blob_store import BlobStore
from orchestrator.chat.undo.restoration import FileChange, FileRestorer, RestorationReport
from orchestrator.chat.undo.signatures import OVERSIZED_TREE, EntrySignature
from orchestrator.chat.undo.snapshot import FileVersion, Snapshot, SnapshotScanner
from orchestrator.filesystem import remove_path, write_private_file
from orchestrator.git.runner import GitError

logger = logging.getLogger(__name__)

_CHECKPOINT_SUFFIX = ".checkpoint"
_PENDING_NAME = "pending.json"


@dataclass
class Checkpoint:
    """One message and its changes, stored in the file `path`."""

    path: Path
    message: str
    line_count: int
    """The length of the journal before the message."""
    changes: dict[str, FileChange] = field(default_factory=dict)
    unstored_changes: dict[str, EntrySignature | None] = field(default_factory=dict)
    """The earlier signature of each changed entry that has no copy. It is None for a new entry."""
    ref_changes: dict[str, str] = field(default_factory=dict)
    """The earlier target of each git ref that has changed. It is empty for a new ref."""
    start_refs: dict[str, str] = field(default_factory=dict)
    """The target of each git ref, while changes are being recorded."""
    scan_error: str = ""
    """Why the changes of commands were not recorded, if they were not."""

    @classmethod
    def load(cls, path: Path) -> Self:
        fields = json.loads(path.read_bytes())
        changes = {
            name: FileChange(before and FileVersion(*before), after and FileVersion(*after), may_include_user_edit)
            for name, (before, after, may_include_user_edit) in fields.pop("changes").items()
        }
        unstored_changes = {name: row and EntrySignature(*row) for name, row in fields.pop("unstored_changes").items()}
        return cls(path, changes=changes, unstored_changes=unstored_changes, **fields)

    @property
    def has_changes(self) -> bool:
        return bool(self.changes or self.ref_changes or set(self.unstored_changes.values()) - {OVERSIZED_TREE})

    def save(self) -> None:
        fields = {name: value for name, value in vars(self).items() if name != "path"}
        write_private_file(self.path, json.dumps(fields).encode())

    def add_change(self, name: str, change: FileChange) -> None:
        """Combine `change` with an earlier change of `name` in the same message."""
        if earlier := self.changes.get(name):
            has_user_edit = earlier.may_include_user_edit or earlier.after != change.before
            change = FileChange(earlier.before, change.after, has_user_edit or change.may_include_user_edit)
        self.changes[name] = change


class CheckpointStore:
    """The checkpoints of the conversation in `journal_path`. All conversations of a project share the blobs."""

    def __init__(
        self, journal_path: Path, project: ProjectAccess, lister: FileLister, warn_user: Callable[[str], None]
    ) -> None:
        self._project = project
        self._warn_user = warn_user
        self._storage_directory = journal_path.parent
        self._shared_directory = journal_path.parent / "undo"
        # Outside the storage directory, which expires.
        self._backups_directory = self._storage_directory.parent / "undo-backups"
        self._conversations_directory = self._shared_directory / "conversations"
        self._directory = self._conversations_directory / journal_path.stem
        self._cache_path = self._shared_directory / "snapshot.json"
        self._pending_path = self._directory / _PENDING_NAME
        git = project.repository.git if project.repository else None
        self._blobs = BlobStore(self._shared_directory / "blobs", git)
        self._scanner = SnapshotScanner(project.working_directory, lister, self._blobs)
        self._current: Checkpoint | None = None
        self._before: Snapshot | None = None
        """Set while changes are being recorded."""
        self._has_warned = False
        self._lock = threading.RLock()

    def begin_message(self, message: str, line_count: int) -> None:
        """Create the checkpoint of `message`, which follows `line_count` lines of the journal."""
        self._recover_pending_changes()
        index = max((int(path.stem) + 1 for path in self._list_checkpoint_paths()), default=0)
        self._current = Checkpoint(self._directory / f"{index}{_CHECKPOINT_SUFFIX}", message, line_count)
        try:
            self._directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._current.save()
        except OSError as error:
            self._warn_user(f"Cannot save a checkpoint, so /undo will not revert this message: {error}")
            self._current = None

    def prepare_for_write(self, edited_path: Path | None = None) -> None:
        """Start recording, before a call that can write. `edited_path` is the resolved target of Write or Edit."""
        root = self._project.working_directory
        with self._lock:
            if not (checkpoint := self._current):
                return
            try:
                is_modified = self._before is None
                before = self._before = self._before or self._capture_before(checkpoint)
                if edited_path and edited_path.is_relative_to(root):
                    name = str(edited_path.relative_to(root))
                    if name not in before.versions and name not in before.edited_names:
                        self._scanner.add_edited_file(before, name)
                        is_modified = True
                if is_modified:
                    before.save(self._pending_path)
            except OSError as error:
                self._warn_user(f"Cannot save a checkpoint, so /undo may not revert this call: {error}")

    def pause_recording(self) -> None:
        """Add the changes since `prepare_for_write` to the message's checkpoint."""
        with self._lock:
            if self._current and (before := self._before):
                self._before = None
                self._record_changes(self._current, before, may_include_user_edits=False)

    def end_message(self, *, was_sent: bool) -> None:
        """Complete the message's checkpoint. Delete it if the message was not sent and has changed no file."""
        self.pause_recording()
        if self._current and not (was_sent or self._current.has_changes):
            self._current.path.unlink(missing_ok=True)
        self._current = None

    def list_checkpoints(self) -> list[Checkpoint]:
        """Return the conversation's checkpoints, the latest first."""
        self._recover_pending_changes()
        return [Checkpoint.load(path) for path in self._list_checkpoint_paths()]

    def restore_files(self, checkpoint: Checkpoint) -> RestorationReport:
        """Revert the changes of `checkpoint`, and remove all but the failed ones from it. No command may be running."""
        self._backups_directory.mkdir(mode=0o700, exist_ok=True)
        backup_directory = Path(tempfile.mkdtemp(prefix=f"replaced-{date.today()}-", dir=self._backups_directory))
        root = self._project.working_directory
        restorer = FileRestorer(root, checkpoint.changes, self._scanner, self._blobs, backup_directory)
        report = restorer.restore_files(checkpoint.unstored_changes)
        if not any(backup_directory.iterdir()):
            backup_directory.rmdir()
        failed_changes = {name: checkpoint.changes[name] for name in report.failure_reasons}
        Checkpoint(checkpoint.path, checkpoint.message, checkpoint.line_count, failed_changes).save()
        return report

    def _list_checkpoint_paths(self) -> list[Path]:
        return sorted(self._directory.glob(f"*{_CHECKPOINT_SUFFIX}"), key=lambda path: int(path.stem), reverse=True)

    def _capture_before(self, checkpoint: Checkpoint) -> Snapshot:
        checkpoint.start_refs = self._read_refs()
        try:
            snapshot = self._scanner.capture_before(self._load_cache())
        except (DirectoryTooLargeError, GitError) as error:
            checkpoint.scan_error = str(error)
            snapshot = Snapshot()
            if not self._has_warned:
                self._has_warned = True
                self._warn_user(f"In this directory, /undo reverts only Write and Edit, not commands: {error}.")
        else:
            snapshot.save(self._cache_path)
            snapshot.unstored_signatures = self._scanner.read_unstored_signatures(snapshot)
            self._delete_expired_conversations(snapshot)
        checkpoint.save()
        return snapshot

    def _read_refs(self) -> dict[str, str]:
        """Return the commit of each ref. HEAD has the name of its branch instead, unless it is detached."""
        if not (repository := self._project.repository):
            return {}
        try:
            lines = repository.git("for-each-ref", "--format=%(refname) %(objectname)").splitlines()
            head = repository.git.run_query("symbolic-ref", "--quiet", "HEAD") or self._project.find_head_commit()
        except GitError as error:
            logger.info("Cannot read the refs of %s: %s", repository.root, error)
            return {}
        return dict(line.rsplit(" ", 1) for line in lines) | {"HEAD": head}

    def _load_cache(self) -> Snapshot:
        try:
            return Snapshot.load(self._cache_path)
        except (FileNotFoundError, ValueError) as error:
            logger.debug("Reading every file, because %s is unusable: %s", self._cache_path, error)
            return Snapshot()

    def _record_changes(self, checkpoint: Checkpoint, before: Snapshot, *, may_include_user_edits: bool) -> None:
        try:
            after = self._capture_after(checkpoint, before)
            for name in before.versions.keys() | after.versions.keys():
                change = FileChange(before.versions.get(name), after.versions.get(name), may_include_user_edits)
                if change.before != change.after:
                    checkpoint.add_change(name, change)
            unstored_changes = self._scanner.list_unstored_changes(before, after)
            checkpoint.unstored_changes = unstored_changes | checkpoint.unstored_changes
            for name, _ in self._read_refs().items() ^ checkpoint.start_refs.items():
                checkpoint.ref_changes.setdefault(name, checkpoint.start_refs.get(name, ""))
            checkpoint.start_refs = {}
            self._blobs.import_blobs(_list_blob_ids(checkpoint))
            checkpoint.save()
            self._pending_path.unlink(missing_ok=True)
        except OSError as error:
            self._warn_user(f"Cannot save a checkpoint, so /undo may not revert this message: {error}")

    def _capture_after(self, checkpoint: Checkpoint, before: Snapshot) -> Snapshot:
        try:
            return self._scanner.capture_after(before)
        except (DirectoryTooLargeError, GitError) as error:
            checkpoint.scan_error = str(error)
            before.is_complete = False  # The files that existed can still be compared.
            return self._scanner.capture_after(before)

    def _recover_pending_changes(self) -> None:
        """Complete the checkpoint of a chat that was killed. Its changes cannot be told from the user's later ones."""
        if self._pending_path.exists() and (paths := self._list_checkpoint_paths()):
            before = Snapshot.load(self._pending_path)
            self._record_changes(Checkpoint.load(paths[0]), before, may_include_user_edits=True)

    def _delete_expired_conversations(self, snapshot: Snapshot) -> None:
        """Delete the checkpoints whose journal has expired, and the blobs that nothing else refers to."""
        expired_directories = [
            directory
            for directory in self._conversations_directory.iterdir()
            if not (self._storage_directory / f"{directory.name}.jsonl").exists() and directory != self._directory
        ]
        if not expired_directories:
            return
        for directory in expired_directories:
            remove_path(directory)
        snapshots = [snapshot, *map(Snapshot.load, self._conversations_directory.glob(f"*/{_PENDING_NAME}"))]
        blob_ids = {version.blob_id for snapshot in snapshots for version in snapshot.versions.values()}
        for path in self._conversations_directory.glob(f"*/*{_CHECKPOINT_SUFFIX}"):
            blob_ids.update(_list_blob_ids(Checkpoint.load(path)))
        self._blobs.prune_blobs(blob_ids)


def _list_blob_ids(checkpoint: Checkpoint) -> list[str]:
    versions = (change.before for change in checkpoint.changes.values())
    return [version.blob_id for version in versions if version and version.blob_id]
