"""Backs up git directories before a command, and restores a damaged one afterwards, even if chat has been killed.

python -m orchestrator.chat.history.guard STORAGE_DIRECTORY
"""

import hashlib
import logging
import os
import secrets
import subprocess
import sys
import threading
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from orchestrator.chat.history.backup import FileStates, GitBackup, scan_files
from orchestrator.chat.history.damage import DamageCheck, GitState, read_state
from orchestrator.filesystem import acquire_lock, remove_path, try_acquire_lock, write_private_file
from orchestrator.text import format_list

logger = logging.getLogger(__name__)

LARGE_PACK_BYTES = 32 * 2**20
"""A larger pack is mounted read-only and hard-linked, instead of being copied. Chat's `git gc` leaves it in place."""
_DIRECTORY_PREFIX = "git-backup-"
_LOCK_NAME = "lock"
_COMMAND_MARKER_NAME = "command-running"
_STATE_NAME = "state.json"
_ORIGIN_LINK_NAME = "origin"
_INODE_NAME = "inode"
# `read` fails when chat dies. The delay lets the sandbox kill the commands first.
_WATCHDOG_SCRIPT = 'read -r _ || { sleep 1; exec "$@"; }'


def list_large_packs(git_directories: Iterable[Path]) -> list[Path]:
    """Return the packs in `git_directories` that have at least LARGE_PACK_BYTES."""
    packs = (path for directory in git_directories for path in directory.glob("objects/pack/pack-*.pack"))
    return [path for path in packs if path.is_file(follow_symlinks=False) and path.stat().st_size >= LARGE_PACK_BYTES]


class _GuardedRepository:
    """The backup of one git directory, and the state that it was taken from. Both are stored in `directory`."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._state_path = directory / _STATE_NAME
        self._inode_path = directory / _INODE_NAME
        self._descriptor: int | None = None
        """Keeps the git directory open, so that the file system cannot give its inode number to a replacement."""
        self._backup = GitBackup((directory / _ORIGIN_LINK_NAME).readlink(), directory / "files")
        self._saved = GitState.load(self._state_path)
        self._verified_files: FileStates = {}
        """The last scan that showed no damage. A new scan could include a background process's damage."""

    def is_replaced(self) -> bool:
        """Return whether the git directory itself has been removed or replaced since `update_backup`."""
        if not self._inode_path.exists():
            return False
        try:
            return self._backup.git_directory.lstat().st_ino != int(self._inode_path.read_bytes())
        except FileNotFoundError, NotADirectoryError:
            return True

    def retire_backup(self) -> Path:
        """Move the backup to a path from which it is never restored, and return that path."""
        path = self._directory.with_name(f"replaced-{secrets.token_hex(4)}")
        if self._backup.directory.exists():
            self._backup.directory.rename(path)
        remove_path(self._directory)
        self.close()
        return path

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def verify_directory(self, stop_commands: Callable[[], None], *, is_after_command: bool) -> Iterator[str]:
        """Restore the git directory if it is damaged. Yield the notes for the user."""
        git_directory = self._backup.git_directory
        files = scan_files(git_directory)
        self._verified_files = files
        if files == self._saved.files or not self._saved.files:
            return
        if not (is_after_command or git_directory.exists()):
            return  # Only the user can remove the directory itself between commands: it is a mount point.
        check = DamageCheck(self._backup, self._saved, read_state(git_directory, files), is_after_command)
        if damage := check.find_damage():
            stop_commands()
            displaced_directory = self._backup.restore_files()
            self._verified_files = scan_files(git_directory)
            note = f"Restored {git_directory} to its state before the last command, because {damage}."
            yield note + (f" The replaced files are in {displaced_directory}." if displaced_directory else "")
        elif is_after_command and (deleted_refs := check.list_deleted_refs()):
            yield f"The command deleted {format_list(deleted_refs, len(deleted_refs))}."

    def update_backup(self, read_only_paths: Container[Path]) -> None:
        git_directory = self._backup.git_directory
        files = self._verified_files or scan_files(git_directory)
        if files and (self._descriptor is None or self.is_replaced()):
            self.close()
            self._descriptor = os.open(git_directory, os.O_RDONLY | os.O_DIRECTORY)
            write_private_file(self._inode_path, b"%d" % os.fstat(self._descriptor).st_ino)
        if files and files != self._saved.files:
            self._backup.copy_changes(self._saved.files, files, read_only_paths)
            self._saved = read_state(git_directory, files)
            self._saved.save(self._state_path)


class GitHistoryGuard:
    """Guards the git directories of one chat. It creates its files in `storage_directory` at the first command.

    Args:
        storage_directory: The project's directory in the state directory, which commands cannot access.
        stop_commands: Kills all commands, so that none interferes with a restoration.
        notify_user: Shows a note.
    """

    def __init__(
        self, storage_directory: Path, stop_commands: Callable[[], None], notify_user: Callable[[str], None]
    ) -> None:
        self._directory = storage_directory / f"{_DIRECTORY_PREFIX}{secrets.token_hex(4)}"
        self._stop_commands = stop_commands
        self._notify_user = notify_user
        self._repositories: dict[Path, _GuardedRepository] = {}
        self._watchdog: subprocess.Popen[bytes] | None = None
        self._lock_file: IO[bytes] | None = None
        self._lock = threading.Lock()
        self._is_command_running = False
        self._read_only_paths: Container[Path] = ()

    def begin_command(self, git_directories: Iterable[Path], read_only_paths: Container[Path]) -> None:
        """Back up `git_directories`. No command may be able to write `read_only_paths`."""
        with self._lock:
            for note in self._retire_replaced_repositories():
                self._notify_user(note)
            # A background process may have caused damage since the last command. It must not reach the backup.
            if not self._verify_repositories():
                return
            self._read_only_paths = read_only_paths
            with self._report_backup_errors():
                for git_directory in _select_outermost_directories(git_directories):
                    self._open_repository(git_directory).update_backup(read_only_paths)
                if self._repositories:
                    (self._directory / _COMMAND_MARKER_NAME).touch()
            self._is_command_running = True

    def end_command(self) -> None:
        """Restore each git directory that has been damaged since `begin_command`, and back up the new commits."""
        with self._lock:
            if self._is_command_running and self._verify_repositories():
                with self._report_backup_errors():
                    for repository in self._repositories.values():
                        repository.update_backup(self._read_only_paths)

    def close(self) -> None:
        """Kill all commands, restore what they have damaged, and delete the backups."""
        if self._watchdog is None or self._lock_file is None:
            return
        self._stop_commands()
        with self._lock, self._lock_file:
            self._retire_replaced_repositories()
            if self._verify_repositories():
                remove_path(self._directory)
            for repository in self._repositories.values():
                repository.close()
            self._watchdog.communicate(b"\n")

    @contextmanager
    def _report_backup_errors(self) -> Iterator[None]:
        """Only warn, because the next command may be the one that frees disk space."""
        try:
            yield
        except OSError as error:
            self._notify_user(f"The backup of the git history is not up to date: {error}.")

    def _retire_replaced_repositories(self) -> list[str]:
        """Stop guarding each git directory that the user has removed or replaced. Return the notes for the user."""
        notes = []
        with self._report_backup_errors():
            for git_directory, repository in list(self._repositories.items()):
                if not self._is_command_running and repository.is_replaced():
                    del self._repositories[git_directory]
                    notes.append(
                        f"{git_directory} was removed or replaced between commands. "
                        f"Its backup is in {repository.retire_backup()} until chat exits."
                    )
        return notes

    def _verify_repositories(self) -> bool:
        """Restore the damaged repositories. Return whether that has succeeded."""
        try:
            for repository in self._repositories.values():
                for note in repository.verify_directory(self._stop_commands, is_after_command=self._is_command_running):
                    self._notify_user(note)
        except OSError as error:
            self._notify_user(_describe_failed_restoration(self._directory, error))
            return False
        self._is_command_running = False
        (self._directory / _COMMAND_MARKER_NAME).unlink(missing_ok=True)
        return True

    def _open_repository(self, git_directory: Path) -> _GuardedRepository:
        if self._watchdog is None:
            self._start_watchdog()
        if git_directory not in self._repositories:
            directory = self._directory / hashlib.sha256(os.fsencode(git_directory)).hexdigest()[:16]
            directory.mkdir(exist_ok=True)
            (directory / _ORIGIN_LINK_NAME).symlink_to(git_directory)
            self._repositories[git_directory] = _GuardedRepository(directory)
        return self._repositories[git_directory]

    def _start_watchdog(self) -> None:
        self._directory.mkdir(exist_ok=True)
        self._lock_file = acquire_lock(self._directory / _LOCK_NAME)
        command = [sys.executable, "-P", "-m", __name__, str(self._directory.parent)]
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG_SCRIPT, "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            cwd=os.sep,
            start_new_session=True,
        )


def recover_abandoned_backups(storage_directory: Path, *, has_just_died: bool = False) -> Iterator[str]:
    """Restore what the commands of killed chats have damaged, delete their backups, and yield the notes for the user.

    Unless the chat `has_just_died`, the user may have changed the repository since its last command.
    """
    for lock_path in list(storage_directory.glob(f"{_DIRECTORY_PREFIX}*/{_LOCK_NAME}")):
        directory = lock_path.parent
        if not (directory.exists() and (lock_file := try_acquire_lock(lock_path))):
            continue
        with lock_file:
            was_command_running = (directory / _COMMAND_MARKER_NAME).exists()
            is_after_command = has_just_died and was_command_running
            try:
                for state_path in directory.glob(f"*/{_STATE_NAME}"):
                    repository = _GuardedRepository(state_path.parent)
                    if was_command_running or not repository.is_replaced():
                        yield from repository.verify_directory(lambda: None, is_after_command=is_after_command)
            except OSError as error:
                yield _describe_failed_restoration(directory, error)
            else:
                remove_path(directory)


def _describe_failed_restoration(backup_directory: Path, error: OSError) -> str:
    return f"The git history is damaged, and cannot be restored: {error}. Its backup is in {backup_directory}."


def _select_outermost_directories(paths: Iterable[Path]) -> list[Path]:
    directories = [path for path in paths if path.is_dir(follow_symlinks=False)]
    return [path for path in directories if set(path.parents).isdisjoint(directories)]


if __name__ == "__main__":
    for recovery_note in list(recover_abandoned_backups(Path(sys.argv[1]), has_just_died=True)):
        print(recovery_note, file=sys.stderr)
