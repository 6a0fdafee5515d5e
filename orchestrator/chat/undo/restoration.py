"""Reverts the changes of a checkpoint. It deletes no file: whatever it replaces is moved to a backup directory.

That directory must never expire. A replaced file may be the only copy of an ignored file, or of the user's own edit.
"""

import os
import shutil
import stat
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from orchestrator.chat.undo.blob_store import BlobStore
from orchestrator.chat.undo.signatures import OVERSIZED_TREE, EntrySignature, build_signature
from orchestrator.chat.undo.snapshot import FileVersion, SnapshotScanner, read_status


class FileChange(NamedTuple):
    """The versions of an entry before and after a message. None means that it did not exist."""

    before: FileVersion | None
    after: FileVersion | None
    may_include_user_edit: bool = False


@dataclass
class RestorationReport:
    """The outcome of a restoration, as relative paths."""

    backup_directory: Path
    restored_names: list[str] = field(default_factory=list)
    removed_names: list[str] = field(default_factory=list)
    user_edited_names: list[str] = field(default_factory=list)
    """The files in `backup_directory` that are not as the agent left them."""
    skip_reasons: dict[str, str] = field(default_factory=dict)
    """Why each entry that is not restored was left as it is."""
    unstored_outcomes: dict[str, str] = field(default_factory=dict)
    """What has happened to each entry that has no copy and is still changed, such as "deleted"."""
    failure_reasons: dict[str, str] = field(default_factory=dict)
    """The errors of the operating system. Another attempt may succeed."""


class FileRestorer:
    """Reverts `changes` below `root`. No command may be running, because it could swap a directory for a symlink."""

    def __init__(
        self,
        root: Path,
        changes: Mapping[str, FileChange],
        scanner: SnapshotScanner,
        blobs: BlobStore,
        backup_directory: Path,
    ) -> None:
        self._root = root
        self._changes = changes
        self._scanner = scanner
        self._blobs = blobs
        self._report = RestorationReport(backup_directory)
        self._pending_names = set[str]()

    def restore_files(self, unstored_changes: Mapping[str, EntrySignature | None]) -> RestorationReport:
        """Revert the changes. `unstored_changes` has the earlier signatures of the changed entries without a copy."""
        names = sorted(self._changes)  # A directory precedes its entries.
        self._apply_to_each(self._make_directory_writable, names)
        self._revert_moves(unstored_changes)
        self._apply_to_each(self._remove_entry, names[::-1])
        self._apply_to_each(self._create_entry, sorted(self._pending_names))
        self._apply_to_each(self._restore_directory_mode, names[::-1])
        for name, signature in unstored_changes.items():
            if outcome := self._find_unstored_outcome(name, signature):
                self._report.unstored_outcomes[name] = outcome
        return self._report

    def _revert_moves(self, unstored_changes: Mapping[str, EntrySignature | None]) -> None:
        """Move each unmodified file that has no copy back to its earlier path.

        A move between ignored paths is left, because it may be one part of a package manager's update.
        """
        origins = {signature: name for name, signature in unstored_changes.items() if signature and signature.inode}

        def revert_move(name: str) -> None:
            signature = self._read_signature(name)
            origin = origins.get(signature) if signature else None
            if origin is None or self._read_signature(origin) == signature:
                return
            target = self._root / origin
            is_blocked = any(parent.is_symlink() or parent.is_file() for parent in target.parents)
            if is_blocked or os.path.lexists(target):
                if self._changes[name].before is None:
                    self._report.skip_reasons[name] = f"moved from {origin}, which is in use"
                return
            for parent in reversed(Path(origin).parents):
                parent_signature = unstored_changes.get(str(parent))
                mode = stat.S_IMODE(parent_signature.mode) | stat.S_IRWXU if parent_signature else 0o777
                (self._root / parent).mkdir(mode, exist_ok=True)
            (self._root / name).rename(target)
            self._report.restored_names.append(origin)

        self._apply_to_each(revert_move, sorted(self._changes))

    def _read_signature(self, name: str) -> EntrySignature | None:
        status = read_status(self._root, name)
        return build_signature(status) if status else None

    def _find_unstored_outcome(self, name: str, earlier: EntrySignature | None) -> str:
        current = self._read_signature(name)
        if current == earlier:
            return ""
        if current is None:
            return "deleted"
        if earlier is None:
            return "created"
        return "too large to compare" if earlier == OVERSIZED_TREE else "changed"

    def _apply_to_each(self, action: Callable[[str], None], names: list[str]) -> None:
        for name in names:
            try:
                action(name)
            except OSError as error:
                self._report.failure_reasons.setdefault(name, error.strerror or str(error))

    def _make_directory_writable(self, name: str) -> None:
        status = read_status(self._root, name)
        if status and stat.S_ISDIR(status.st_mode) and status.st_mode & stat.S_IRWXU != stat.S_IRWXU:
            (self._root / name).chmod(status.st_mode | stat.S_IRWXU)

    def _remove_entry(self, name: str) -> None:
        """Clear the path `name` for its earlier version, unless that version is already there or is unavailable."""
        if name in self._report.skip_reasons:
            return
        change = self._changes[name]
        before = change.before
        current = self._scanner.read_current_version(name, before or change.after)
        if current == before or (_is_directory(current) and _is_directory(before)):
            return
        if reason := self._find_skip_reason(before, current):
            self._report.skip_reasons[name] = reason
            return
        path = self._root / name
        if _is_directory(current) and not any(path.iterdir()):
            path.rmdir()
        elif _is_directory(current) and before is None:
            return  # It holds ignored files, or files that the user has added.
        elif current:
            self._move_to_backup(name)
            if current != change.after or change.may_include_user_edit:
                self._report.user_edited_names.append(name)
            if before is None:
                self._report.removed_names.append(name)
        if before:
            self._pending_names.add(name)

    def _find_skip_reason(self, before: FileVersion | None, current: FileVersion | None) -> str:
        # A new file that is not stored may be the only copy of an old one, under a new name.
        if (version := before or current) and not version.is_stored:
            return "secret, unreadable or too large"
        if before and before.blob_id and not self._blobs.get_path(before.blob_id).exists():
            return "the earlier content is no longer stored"
        return ""

    def _move_to_backup(self, name: str) -> None:
        path = self._root / name
        backup_path = self._report.backup_directory / name
        backup_path.parent.mkdir(parents=True, exist_ok=True)
        if backup_path.is_dir(follow_symlinks=False):  # Some of its entries have been moved already.
            for entry in path.iterdir():
                self._move_to_backup(f"{name}/{entry.name}")
            path.rmdir()
        else:
            shutil.move(path, backup_path)

    def _create_entry(self, name: str) -> None:
        version = self._changes[name].before
        assert version
        path = self._root / name
        if path.parent.resolve() != path.parent:
            self._report.skip_reasons[name] = "its directory is now a symlink"
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        if _is_directory(version):
            path.mkdir()
            return
        if stat.S_ISLNK(version.mode):
            path.symlink_to(version.content)
        else:
            with self._blobs.get_path(version.blob_id).open("rb") as source, path.open("xb") as target:
                path.chmod(stat.S_IMODE(version.mode))
                shutil.copyfileobj(source, target)
        self._report.restored_names.append(name)

    def _restore_directory_mode(self, name: str) -> None:
        before, after, _ = self._changes[name]
        status = read_status(self._root, name)
        if before and _is_directory(before) and status and stat.S_ISDIR(status.st_mode):
            (self._root / name).chmod(stat.S_IMODE(before.mode))
            if _is_directory(after):
                self._report.restored_names.append(f"{name}/")


def _is_directory(version: FileVersion | None) -> bool:
    return version is not None and stat.S_ISDIR(version.mode)
