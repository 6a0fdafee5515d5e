"""Changes files of a working tree as a transaction that survives any error and the death of its process.

New files are prepared in a staging directory. A journal in the state directory then lists every operation, before
the first one runs. An old file is renamed into the staging directory, never overwritten, so each operation can be
undone from what is on disk. Replacing the journal by one with no operations commits the transaction.
"""

import hashlib
import json
import logging
import os
import secrets
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from enum import StrEnum
from pathlib import Path, PurePosixPath

from orchestrator.errors import InfrastructureError
from orchestrator.filesystem import acquire_lock, remove_path
from orchestrator.paths import get_transaction_directory
from orchestrator.text import format_list, strip_control_characters

logger = logging.getLogger(__name__)


class Action(StrEnum):
    """The kind of an operation. The values are stored in journals."""

    REMOVE_FILE = "remove_file"
    REMOVE_DIRECTORY = "remove_directory"
    CREATE_DIRECTORY = "create_directory"
    CREATE_FILE = "create_file"


@dataclass(frozen=True)
class Operation:
    """One reversible change to the working tree."""

    action: Action
    path: str
    """Relative to the root of the working tree."""
    detail: str = ""
    """For REMOVE_FILE the expected stat signature, for REMOVE_DIRECTORY its mode, for CREATE_FILE the digest."""


class RecoveryError(InfrastructureError):
    """A transaction could not be rolled back. Its journal remains, so the next command tries again."""


@dataclass(frozen=True)
class Transaction:
    """A set of changes to the working tree at `root`. Create one with `begin_transaction`."""

    root: Path
    staging_directory: Path
    journal_file: Path

    @property
    def new_files_directory(self) -> Path:
        """The directory in which the caller prepares each file to create, under its relative path."""
        return self.staging_directory / "new"

    @property
    def backup_directory(self) -> Path:
        """The directory to which each removed or replaced file is moved, under its relative path."""
        return self.staging_directory / "old"

    def commit_operations(self, operations: Sequence[Operation]) -> None:
        """Run all `operations`. After an exception, `begin_transaction` undoes those that have run."""
        for operation in operations:
            if operation.action == Action.CREATE_FILE and not (self.new_files_directory / operation.path).is_symlink():
                _sync_path(self.new_files_directory / operation.path)
        self.write_journal(operations)
        for operation in operations:
            self._execute_operation(operation)
        for directory in {(self.root / operation.path).parent for operation in operations}:
            if directory.is_dir():
                _sync_path(directory)
        try:
            self.write_journal(())
        except OSError:
            self.write_journal(operations)  # The empty journal may be in place, and a failure must roll back.
            raise

    def write_journal(self, operations: Sequence[Operation]) -> None:
        """Replace the journal durably with one that lists `operations`."""
        # The json module can encode file names that are not UTF-8.
        journal = [str(self.root), str(self.staging_directory), [astuple(operation) for operation in operations]]
        temporary_file = self.journal_file.with_suffix(".draft")
        temporary_file.write_text(json.dumps(journal))
        _sync_path(temporary_file)
        temporary_file.replace(self.journal_file)
        _sync_path(self.journal_file.parent)

    def _execute_operation(self, operation: Operation) -> None:
        target = self.root / operation.path
        match operation.action:
            case Action.REMOVE_FILE:
                backup = self.backup_directory / operation.path
                backup.parent.mkdir(parents=True, exist_ok=True)
                target.rename(backup)
                if get_stat_signature(backup) != operation.detail:
                    raise OSError(f"{operation.path} was modified by another program meanwhile")
            case Action.REMOVE_DIRECTORY:
                target.rmdir()
            case Action.CREATE_DIRECTORY:
                target.mkdir()
            case Action.CREATE_FILE:
                if os.path.lexists(target):
                    raise FileExistsError(f"{operation.path} already exists")
                (self.new_files_directory / operation.path).rename(target)

    def roll_back(self, operations: Sequence[Operation]) -> list[str]:
        """Undo those of `operations` that have run. Return the paths that another program has changed since."""
        return [operation.path for operation in reversed(operations) if not self._undo_operation(operation)]

    def _undo_operation(self, operation: Operation) -> bool:
        """Undo `operation` if it has run. Return False if that would overwrite a newer change."""
        target = self.root / operation.path
        is_reachable = has_real_parents(self.root, operation.path)
        exists = is_reachable and os.path.lexists(target)
        is_directory = exists and stat.S_ISDIR(target.lstat().st_mode)
        staged_file = self.new_files_directory / operation.path
        backup = self.backup_directory / operation.path
        match operation.action:
            case Action.CREATE_FILE if exists and not os.path.lexists(staged_file):
                if is_directory or compute_digest(target) != operation.detail:
                    return False
                target.rename(staged_file)
            case Action.CREATE_DIRECTORY if is_directory and not any(target.iterdir()):
                target.rmdir()
            case Action.REMOVE_DIRECTORY if is_reachable and (is_directory or not exists):
                target.mkdir(exist_ok=True)
                target.chmod(int(operation.detail))
            case Action.REMOVE_FILE if os.path.lexists(backup):
                if exists or not is_reachable:
                    return exists and not is_directory and compute_digest(target) == compute_digest(backup)
                backup.rename(target)
        return True


@contextmanager
def begin_transaction(root: Path, git_directory: Path) -> Iterator[Transaction]:
    """Yield a transaction on the working tree `root`. Unless it is committed, the tree is left as it was."""
    directory = get_transaction_directory()
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    with acquire_lock(directory.with_suffix(".lock")):
        _recover_journals()
        name = f"orchestrator-apply-{secrets.token_hex(4)}"
        # A rename cannot cross file systems, and a linked work tree may be on another one than its git directory.
        is_same_device = git_directory.stat().st_dev == root.stat().st_dev
        staging_directory = git_directory / name if is_same_device else root / f".{name}"
        transaction = Transaction(root, staging_directory, directory / f"{name}.json")
        try:
            transaction.write_journal(())
            transaction.new_files_directory.mkdir(parents=True)
            yield transaction
        finally:
            if transaction.journal_file.exists():
                _close_journal(transaction.journal_file, is_recovery=False)


def recover_transactions() -> None:
    """Roll back every transaction whose process died, and log a warning that says so."""
    directory = get_transaction_directory()
    if any(directory.glob("*.json")):
        with acquire_lock(directory.with_suffix(".lock")):
            _recover_journals()


def _recover_journals() -> None:
    for journal_file in sorted(get_transaction_directory().glob("*.json")):
        _close_journal(journal_file, is_recovery=True)


def _close_journal(journal_file: Path, *, is_recovery: bool) -> None:
    """Roll back the journal's operations, if it has any, and delete its files."""
    root, staging_directory, rows = json.loads(journal_file.read_text())
    transaction = Transaction(Path(root), Path(staging_directory), journal_file)
    if rows:
        try:
            # Without the staging directory, it is unknown which operations have run.
            transaction.new_files_directory.stat()
            operations = [Operation(Action(action), path, detail) for action, path, detail in rows]
            modified_paths = transaction.roll_back(operations)
            if is_recovery:
                logger.warning("An interrupted `pull --apply` was rolled back: the files in %s are restored.", root)
            if modified_paths:
                logger.warning(
                    "Edited after `pull --apply` began, and kept as they are: %s. Their earlier versions are in %s.",
                    strip_control_characters(format_list(dict.fromkeys(modified_paths), 10)),
                    transaction.backup_directory,
                )
                journal_file.unlink()
                return
            transaction.write_journal(())
        except OSError as error:
            raise RecoveryError(
                f"An unfinished `pull --apply` in {root} could not be rolled back: {error}. The original files are in "
                f"{transaction.backup_directory}. Fix the cause and run any command again, or restore them yourself "
                f"and delete {journal_file}."
            ) from error
    try:
        remove_path(transaction.staging_directory)
        journal_file.unlink()
    except OSError as error:
        logger.warning("Could not delete %s; the next command tries again: %s", staging_directory, error)


def has_real_parents(root: Path, path: str) -> bool:
    """Return whether every parent of `path` below `root` is a directory, and none is a symbolic link."""
    parents = [root / parent for parent in reversed(PurePosixPath(path).parents[:-1])]
    return all(parent.is_dir(follow_symlinks=False) for parent in parents)


def get_stat_signature(file: Path) -> str:
    """Return a value that changes when `file` is written or replaced, but not when it is renamed."""
    status = file.lstat()
    return f"{status.st_ino} {status.st_mode} {status.st_size} {status.st_mtime_ns}"


def compute_digest(file: Path) -> str:
    """Return a digest of the content of `file`, or of its target if it is a symbolic link."""
    if file.is_symlink():
        return f"link {file.readlink()}"
    if not file.is_file():
        return "special file"
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _sync_path(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
