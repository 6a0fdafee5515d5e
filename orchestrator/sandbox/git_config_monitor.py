"""Keeps commands from leaving hooks or configuration that git would later run outside the sandbox.

Mounts make these files read-only where the system allows. This covers other systems, and files that don't exist yet.
"""

import logging
import os
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from orchestrator.git.runner import GitError, GitRunner

logger = logging.getLogger(__name__)

_CONTROL_NAMES = ("config", "config.worktree", "commondir", "hooks")
# The settings that `git init`, `git remote add` and a tracking branch write. None of them names a program.
_SAFE_SETTING = re.compile(
    r"(core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks)"
    r"|extensions\.(objectformat|refstorage)|user\.(name|email)|branch\..*\.(remote|merge)|remote\..*\.(url|fetch))\n"
)
_SYMLINK_MODE = 0


class _FileContent(NamedTuple):
    data: bytes
    """The file's bytes, or the target of a symlink."""
    mode: int

    @property
    def is_symlink(self) -> bool:
        return self.mode == _SYMLINK_MODE


def list_git_control_paths(git_directory: Path) -> Iterator[Path]:
    """Yield the paths in `git_directory` that decide what git runs, including those of worktrees and submodules."""
    if git_directory.is_symlink() or git_directory.is_file():  # It points at the real git directory.
        yield git_directory
        return
    yield from (git_directory / name for name in _CONTROL_NAMES if os.path.lexists(git_directory / name))
    for parent_name in ("worktrees", "modules"):
        for directory, subdirectory_names, file_names in os.walk(git_directory / parent_name):
            if "HEAD" in file_names:
                subdirectory_names.clear()
                yield from list_git_control_paths(Path(directory))


class GitConfigMonitor:
    """A snapshot of the control files in `git_directories`, taken on construction."""

    def __init__(self, git_directories: Iterable[Path]) -> None:
        self._git_directories = list(dict.fromkeys(git_directories))
        self._snapshot = self._read_control_files()

    def revert_changes(self) -> list[Path]:
        """Revert each unsafe change since the snapshot, and return the paths of those files.

        The changed file is kept under a name that git ignores, outside the hooks directory.
        """
        contents = self._read_control_files()
        unsafe_paths = [path for path, content in contents.items() if not self._is_allowed(path, content)]
        for path in unsafe_paths:
            quarantine_directory = path.parent.parent if path.parent.name == "hooks" else path.parent
            path.rename(quarantine_directory / f"{path.name}.refused-{secrets.token_hex(2)}")
            if original := self._snapshot.get(path):
                _restore_file(path, original)
        return unsafe_paths

    def _is_allowed(self, path: Path, content: _FileContent) -> bool:
        original = self._snapshot.get(path)
        if content == original:
            return True
        if path.name == "commondir" and path.parent.parent.name == "worktrees":
            return content.data.strip() == b"../.."
        if _is_config_file(path) and not content.is_symlink:
            added_settings = _parse_settings(content.data) - _parse_settings(original.data if original else b"")
            return all(_SAFE_SETTING.match(setting) for setting in added_settings)
        return False

    def _read_control_files(self) -> dict[Path, _FileContent]:
        contents = {}
        for path in self._list_control_files():
            with suppress(OSError):
                if path.is_symlink():
                    contents[path] = _FileContent(os.fsencode(path.readlink()), _SYMLINK_MODE)
                elif path.is_file() and path.suffix != ".sample":
                    contents[path] = _FileContent(path.read_bytes(), path.stat().st_mode)
        return contents

    def _list_control_files(self) -> Iterator[Path]:
        for git_directory in self._git_directories:
            for path in list_git_control_paths(git_directory):
                if path.is_dir(follow_symlinks=False):
                    yield from path.iterdir()
                else:
                    yield path


def _restore_file(path: Path, content: _FileContent) -> None:
    if content.is_symlink:
        path.symlink_to(os.fsdecode(content.data))
    else:
        path.touch(content.mode, exist_ok=False)
        path.write_bytes(content.data)


def _is_config_file(path: Path) -> bool:
    return path.name.startswith("config") and path.parent.name != "hooks"


def _parse_settings(config: bytes) -> set[str]:
    """Return each setting in `config` as its key, a newline and its value."""
    try:
        listing = GitRunner(Path(os.devnull))("config", "--file", "-", "--list", "-z", stdin=config)
    except GitError as error:
        logger.debug("Treating a git configuration as unsafe, because it cannot be parsed: %s", error)
        return {"unreadable"}
    return {setting for setting in listing.split("\0") if setting}
