"""Records the state of files and directories, so that later changes by commands can be undone."""

# An installation has many files, and strings are several times faster than Path objects.
# ruff: noqa: PTH115, PTH208

import json
import logging
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from orchestrator.filesystem import remove_path

MAX_COPIED_FILE_BYTES = 1_000_000
"""Larger files are not copied. They hold most of an installation's bytes, and tools do not rewrite them."""
_NOT_COPIED = -1
_OPAQUE_ATTRIBUTE = "user.overlay.opaque"
logger = logging.getLogger(__name__)


class _FileState(NamedTuple):
    mode: int
    signature: str
    """For a file, its inode and change time, which no command can set. For a symbolic link, its target.
    For a directory, whether it hides the lower layer of an overlay."""
    modified_time_ns: int = 0
    size_bytes: int = 0
    content_offset: int = _NOT_COPIED
    """The position of the file's copy in the content file."""


class FileSnapshot:
    """A snapshot in two files next to `base_path`: a manifest, and the content of the small files.

    Commands must not be able to write the directory of `base_path`.
    """

    def __init__(self, base_path: Path) -> None:
        self._manifest_file = base_path.with_suffix(".json")
        self._content_file = base_path.with_suffix(".bytes")

    @property
    def exists(self) -> bool:
        return self._manifest_file.exists()

    def discard_manifest(self) -> None:
        """Invalidate the snapshot."""
        self._manifest_file.unlink(missing_ok=True)

    def capture_files(self, roots: Iterable[Path]) -> None:
        """Replace the snapshot with the present state of `roots` and everything below them."""
        self.discard_manifest()
        root_paths = [str(root) for root in roots]
        states = {}
        with self._content_file.open("wb") as contents:
            for path, state in _walk_files(root_paths):
                is_small_file = stat.S_ISREG(state.mode) and state.size_bytes <= MAX_COPIED_FILE_BYTES
                if is_small_file and os.access(path, os.R_OK):
                    state = state._replace(content_offset=contents.tell())
                    contents.write(Path(path).read_bytes())
                states[path] = state
        self._write_manifest(root_paths, states)

    def restore_files(self, required_roots: Iterable[Path] = ()) -> bool:
        """Undo all changes since `capture_files`. Return False if that fails; the roots' state is then undefined.

        It also fails if the snapshot does not cover each of `required_roots`.
        """
        if not self.exists:
            logger.debug("Snapshot %s does not exist, so its files must be built", self._manifest_file)
            return False
        try:
            return self._restore_from_manifest(required_roots)
        except (OSError, ValueError) as error:
            logger.info("Snapshot %s cannot be restored, so its files are rebuilt: %s", self._manifest_file, error)
            return False

    def _restore_from_manifest(self, required_roots: Iterable[Path]) -> bool:
        root_paths, rows = json.loads(self._manifest_file.read_bytes())
        if missing_roots := set(map(str, required_roots)).difference(root_paths):
            raise FileNotFoundError(f"the snapshot has no copy of {min(missing_roots)}")
        # This process is outside the sandbox, so it must never follow a link that has replaced a directory.
        for parent in map(os.path.dirname, root_paths):
            if os.path.realpath(parent) != parent:
                logger.warning("Dropping snapshot %s, because %s is behind a symlink", self._manifest_file, parent)
                return False
        saved_states = {path: _FileState(*row) for path, row in rows.items()}
        unchanged_paths = set[str]()
        for path, state in _walk_files(root_paths):
            saved_state = saved_states.get(path)
            if saved_state and saved_state.mode == state.mode and saved_state.signature == state.signature:
                unchanged_paths.add(path)
            else:
                remove_path(Path(path))
        if missing_paths := [path for path in saved_states if path not in unchanged_paths]:
            with self._content_file.open("rb") as contents:
                for path in missing_paths:
                    saved_states[path] = _recreate_file(Path(path), saved_states[path], contents)
            self._write_manifest(root_paths, saved_states)
        return True

    def _write_manifest(self, root_paths: list[str], states: dict[str, _FileState]) -> None:
        self._manifest_file.write_text(json.dumps([root_paths, states]))


def _walk_files(root_paths: list[str]) -> Iterator[tuple[str, _FileState]]:
    """Yield each path and its state, a directory before its content. The caller may remove the yielded path."""
    pending_paths = list(root_paths)
    while pending_paths:
        path = pending_paths.pop()
        try:
            state = _read_file_state(path)
            yield path, state
            if stat.S_ISDIR(state.mode):
                pending_paths += (f"{path}/{name}" for name in os.listdir(path))
        except FileNotFoundError:
            logger.debug("Skipping %s, which does not exist", path)


def _read_file_state(path: str) -> _FileState:
    status = os.lstat(path)
    if stat.S_ISREG(status.st_mode):
        return _FileState(status.st_mode, f"{status.st_ino} {status.st_ctime_ns}", status.st_mtime_ns, status.st_size)
    if stat.S_ISDIR(status.st_mode):
        return _FileState(status.st_mode, _OPAQUE_ATTRIBUTE if _is_opaque(path) else "")
    return _FileState(status.st_mode, os.readlink(path) if stat.S_ISLNK(status.st_mode) else "")


def _is_opaque(directory: str) -> bool:
    """Return whether `directory` has replaced one of an overlay's lower layer, whose files it then hides."""
    if sys.platform != "linux":
        return False
    try:
        return _OPAQUE_ATTRIBUTE in os.listxattr(directory, follow_symlinks=False)
    except OSError:  # The file system has no extended attributes, and so no overlay.
        return False


def _recreate_file(path: Path, state: _FileState, contents: IO[bytes]) -> _FileState:
    """Create the file, link or directory that `state` describes, and return its new state."""
    if stat.S_ISLNK(state.mode):
        path.symlink_to(state.signature)
        return state
    if stat.S_ISDIR(state.mode):
        path.mkdir()
    elif state.content_offset == _NOT_COPIED:
        raise FileNotFoundError(f"the snapshot has no copy of {path}")
    else:
        contents.seek(state.content_offset)
        path.write_bytes(contents.read(state.size_bytes))
        os.utime(path, ns=(state.modified_time_ns, state.modified_time_ns))
    path.chmod(stat.S_IMODE(state.mode))
    return _read_file_state(str(path))._replace(content_offset=state.content_offset)
