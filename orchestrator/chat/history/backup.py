"""An incremental copy of a git directory, outside the sandbox."""

import errno
import filecmp
import logging
import os
import re
import secrets
import shutil
import stat
from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

from orchestrator.filesystem import remove_path

logger = logging.getLogger(__name__)

DISPLACED_PREFIX = "displaced-"
_OBJECT_FILE = re.compile(r"(?:modules/.*/)?objects/(?:[0-9a-f]{2}/[0-9a-f]{38,62}|pack/pack-[0-9a-f]+\.(?:pack|idx))")
_PACK_METADATA_FILE = re.compile(r"(?:modules/.*/)?objects/pack/pack-[0-9a-f]+\.\w+")
_LARGE_FILE_STORE = re.compile(r"(?:modules/.*/)?(?:lfs|annex)/objects/")


class FileState(NamedTuple):
    """The attributes that show whether a file has changed. A directory has only its type."""

    mode: int
    size_bytes: int = 0
    inode: int = 0
    change_time_ns: int = 0


type FileStates = dict[str, FileState]
"""By path, relative to the git directory. A directory precedes its entries."""


def is_object_file(name: str) -> bool:
    """Return whether `name` is a loose object, a pack or a pack index. Git never changes the content of these."""
    return bool(_OBJECT_FILE.fullmatch(name))


def scan_files(root: Path) -> FileStates:
    """Return the state of each directory, regular file and symlink below `root`, except for git's temporary files."""
    return {} if root.is_symlink() else dict(_scan_directory(str(root), ""))


def _scan_directory(directory: str, prefix: str) -> Iterator[tuple[str, FileState]]:
    try:
        with os.scandir(directory) as iterator:
            entries = list(iterator)
    except OSError as error:
        logger.debug("Cannot list %s: %s", directory, error.strerror)
        return
    for entry in entries:
        name = prefix + entry.name
        is_temporary_object = "objects/" in prefix and entry.name.startswith(("tmp_", ".tmp-"))
        if is_temporary_object or name.endswith(".lock") or name.startswith(DISPLACED_PREFIX):
            continue
        try:
            status = entry.stat(follow_symlinks=False)
        except OSError as error:
            logger.debug("Skipping %s: %s", entry.path, error.strerror)
            continue
        if stat.S_ISDIR(status.st_mode):
            yield name, FileState(stat.S_IFDIR)
            yield from _scan_directory(entry.path, f"{name}/")
        elif stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode):
            yield name, FileState(status.st_mode, status.st_size, status.st_ino, status.st_ctime_ns)


class GitBackup:
    """The copy in `directory` of `git_directory`. It keeps every object file that it has ever copied."""

    def __init__(self, git_directory: Path, directory: Path) -> None:
        self.git_directory = git_directory
        self.directory = directory

    def copy_changes(
        self, saved_files: FileStates, current_files: FileStates, read_only_paths: Container[Path]
    ) -> None:
        """Update the backup from `saved_files` to `current_files`.

        `read_only_paths` are hard-linked, because no command can change them in place. So are the files of Git LFS.
        """
        self.directory.mkdir(parents=True, exist_ok=True)
        for name in saved_files.keys() - current_files.keys():
            is_object_directory = stat.S_ISDIR(saved_files[name].mode) and "objects" in name.split("/")[-2:]
            if not (is_object_file(name) or is_object_directory) and os.path.lexists(self.directory / name):
                remove_path(self.directory / name)
        for name, state in current_files.items():
            if state == saved_files.get(name):
                continue
            source = self.git_directory / name
            target = self.directory / name
            if stat.S_ISDIR(state.mode):
                _ensure_directory(target)
            elif not (is_object_file(name) and target.exists()):
                try:
                    _copy_file(
                        source, target, may_link=source in read_only_paths or bool(_LARGE_FILE_STORE.match(name))
                    )
                except (FileNotFoundError, PermissionError) as error:
                    logger.info("%s is not backed up: %s", source, error.strerror)

    def is_content_changed(self, name: str) -> bool:
        """Return whether the file `name` is unreadable, or differs from its copy. It is False if there is no copy."""
        original = self.git_directory / name
        copy = self.directory / name
        try:
            return copy.exists() and not (original.samefile(copy) or filecmp.cmp(original, copy, shallow=False))
        except OSError:
            return True

    def restore_files(self) -> Path | None:
        """Make the git directory equal to the backup, but keep new objects. No command may be running.

        Nothing is deleted. Returns the directory that the replaced files were moved to, if there were any.
        """
        root = self.git_directory
        if root.is_symlink() or root.is_file():
            root.rename(root.with_name(f"{root.name}.{DISPLACED_PREFIX}{secrets.token_hex(2)}"))
        root.mkdir(parents=True, exist_ok=True)
        _make_directories_accessible(root)
        saved_files = scan_files(self.directory)
        displaced_directory = root / f"{DISPLACED_PREFIX}{secrets.token_hex(4)}"
        for name, state in scan_files(root).items():
            if os.path.lexists(root / name) and self._must_displace(name, state, saved_files.get(name)):
                (displaced_directory / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).rename(displaced_directory / name)
        for name, state in saved_files.items():
            if stat.S_ISDIR(state.mode):
                _ensure_directory(root / name)
            elif not os.path.lexists(root / name):
                # A linked pack is not mounted read-only until the next refresh, so it is copied too.
                _copy_file(self.directory / name, root / name, may_link=bool(_LARGE_FILE_STORE.match(name)))
        return displaced_directory if displaced_directory.exists() else None

    def _must_displace(self, name: str, state: FileState, saved_state: FileState | None) -> bool:
        if saved_state is None:
            is_object_data = (
                is_object_file(name) or _PACK_METADATA_FILE.fullmatch(name) or _LARGE_FILE_STORE.match(name)
            )
            return not (stat.S_ISDIR(state.mode) or is_object_data)
        if stat.S_IFMT(state.mode) != stat.S_IFMT(saved_state.mode):
            return True
        if stat.S_ISLNK(state.mode):
            return (self.git_directory / name).readlink() != (self.directory / name).readlink()
        return stat.S_ISREG(state.mode) and self.is_content_changed(name)


def _ensure_directory(path: Path) -> None:
    if not path.is_dir(follow_symlinks=False):
        path.unlink(missing_ok=True)
        path.mkdir()


def _make_directories_accessible(directory: Path) -> None:
    mode = directory.stat().st_mode
    if mode & stat.S_IRWXU != stat.S_IRWXU:
        directory.chmod(mode | stat.S_IRWXU)
    for path in directory.iterdir():
        if path.is_dir(follow_symlinks=False):
            _make_directories_accessible(path)


def _copy_file(source: Path, target: Path, *, may_link: bool) -> None:
    """Replace `target` atomically. A symlink is copied as a symlink."""
    partial_path = target.with_name(f"{target.name}.partial.lock")
    remove_path(partial_path)
    if not (may_link and _try_link_file(source, partial_path)):
        shutil.copy2(source, partial_path, follow_symlinks=False)
    if target.is_dir(follow_symlinks=False):
        remove_path(target)
    partial_path.replace(target)


def _try_link_file(source: Path, target: Path) -> bool:
    try:
        os.link(source, target, follow_symlinks=False)
    except OSError as error:
        if error.errno not in (errno.EXDEV, errno.EPERM, errno.EMLINK, errno.ENOTSUP):
            raise
        logger.debug("Copying %s, because it cannot be hard-linked: %s", source, error.strerror)
        return False
    return True
