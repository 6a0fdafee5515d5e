"""File locks, file access that is confined to a directory, atomic writes and recursive removal.

The locks use flock(2): the kernel releases one when its holder dies, and a child process can inherit it.
"""

import errno
import fcntl
import io
import logging
import os
import shutil
import stat
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from orchestrator.errors import OrchestratorError, StepCancelledError

logger = logging.getLogger(__name__)

LOCK_POLL_SECONDS = 0.05
MAX_READ_BYTES = 200_000_000


class UnreadableFileError(OrchestratorError):
    """A file cannot be read. The message gives the cause."""


def acquire_lock(path: Path, *, shared: bool = False, cancelled: threading.Event | None = None) -> IO[bytes]:
    """Wait for the lock on `path`, and return the open file. Closing the file releases the lock.

    Args:
        path: The lock file, which is created if it is missing.
        shared: Take a shared lock, which excludes only an exclusive one.
        cancelled: Ends the wait when it is set. A lock that is free is acquired even then.

    Raises:
        StepCancelledError: `cancelled` was set during the wait.
    """
    file = path.open("ab")
    try:
        if cancelled is None:
            fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
            return file
        while not _try_lock_file(file, shared=shared):
            if cancelled.wait(LOCK_POLL_SECONDS):
                raise StepCancelledError(f"cancelled while waiting for the lock on {path}")
    except BaseException:
        file.close()
        raise
    return file


def try_acquire_lock(path: Path) -> IO[bytes] | None:
    """Acquire the exclusive lock on `path` without waiting. Return the open file, or None if the lock is held."""
    file = path.open("ab")
    if _try_lock_file(file, shared=False):
        return file
    file.close()
    return None


def is_locked(path: Path) -> bool:
    """Return whether the exclusive lock on `path` is held."""
    try:
        with path.open("rb") as file:
            return not _try_lock_file(file, shared=True)
    except FileNotFoundError:
        return False


def _try_lock_file(file: IO[bytes], *, shared: bool) -> bool:
    operation = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
    try:
        fcntl.flock(file, operation | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def is_inside(root: Path, path: Path) -> bool:
    """Return whether `path` is below `root` once symbolic links are resolved."""
    return path.resolve().is_relative_to(root.resolve())


@contextmanager
def open_file_inside(root: Path, path: Path, max_bytes: int = MAX_READ_BYTES) -> Iterator[io.BufferedReader]:
    """Open `path` for binary reading.

    Raises:
        UnreadableFileError: It is not a regular file inside `root`, is over `max_bytes`, or reading it fails.
    """
    try:
        if not is_inside(root, path):
            raise UnreadableFileError("it resolves to a path outside the workspace")
        file_status = path.stat()
        if not stat.S_ISREG(file_status.st_mode):
            raise UnreadableFileError("it is not a regular file")
        if file_status.st_size > max_bytes:
            raise UnreadableFileError(f"it has {file_status.st_size:,} bytes, over the limit of {max_bytes:,}")
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise UnreadableFileError(error.strerror) from error


def read_file_inside(root: Path, path: Path) -> bytes:
    """Return the content of `path`, or b"" if there is no regular file inside `root` at that path.

    Raises:
        UnreadableFileError: The file exists but can't be read, or is over MAX_READ_BYTES.
    """
    try:
        if not (is_inside(root, path) and _is_regular_file(path)):
            logger.debug("%s is not a regular file inside the workspace, so it is skipped", path)
            return b""
        with open_file_inside(root, path) as stream:
            return stream.read()
    except UnreadableFileError as error:
        raise UnreadableFileError(f"{os.path.relpath(path, root)} is unreadable: {error}") from error


def rewrite_file_inside(root: Path, path: Path, content: bytes) -> None:
    """Replace the content of the existing file at `path`. For a symbolic link, replace that of its target."""
    write_file_inside(root.resolve(), path.resolve(), content)


def _is_regular_file(path: Path) -> bool:
    """Return whether `path` is a regular file. Unlike `Path.is_file`, raise if permission is denied."""
    try:
        return stat.S_ISREG(path.stat().st_mode)
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG):
            return False
        raise UnreadableFileError(error.strerror) from error


def write_file_inside(root: Path, path: Path, content: bytes, mode: int | None = None) -> None:
    """Write `content` to `path`, below `root`, without following symbolic links.

    A link or file in place of a parent directory is removed, as is a link or directory at `path`. An existing file
    keeps its permissions if `mode` is None.
    """
    path = Path(os.path.normpath(path))
    for relative_parent in reversed(path.relative_to(root).parents[:-1]):
        parent = root / relative_parent
        if parent.is_symlink() or parent.is_file():
            parent.unlink()
    if path.is_symlink() or path.is_dir():
        remove_path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    if mode is not None:
        path.chmod(mode)


def write_private_file(path: Path, content: bytes) -> None:
    """Atomically replace the file at `path`, or the target of the link at `path`, with mode 0600."""
    target = path.resolve()
    with tempfile.NamedTemporaryFile(dir=target.parent, prefix=f".{target.name}.", delete_on_close=False) as temporary:
        temporary.write(content)
        temporary.flush()
        os.fsync(temporary.fileno())
        Path(temporary.name).replace(target)


def remove_path(path: Path) -> None:
    """Delete the file, link or directory tree at `path`, if any, even if parts of the tree are read-only."""
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    shutil.rmtree(path, ignore_errors=True)
    if not path.exists():
        return
    path.chmod(stat.S_IRWXU)
    for parent, directory_names, _ in os.walk(path):
        for name in directory_names:
            subdirectory = Path(parent, name)
            if not subdirectory.is_symlink():
                subdirectory.chmod(stat.S_IRWXU)
    shutil.rmtree(path)
