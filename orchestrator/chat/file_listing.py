"""Lists the files of the working directory that git would not ignore, whether or not it is in a repository."""

import logging
import os
import stat
import threading
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from orchestrator.chat.project_access import ProjectAccess
from orchestrator.errors import OrchestratorError
from orchestrator.filesystem import remove_path
from orchestrator.git.excludes import GENERATED_PATTERNS
from orchestrator.git.runner import GitRunner

logger = logging.getLogger(__name__)

MAX_LISTED_FILES = 200_000


class DirectoryTooLargeError(OrchestratorError):
    """The working directory exceeds a limit. The message names the limit."""


class FileListing(NamedTuple):
    """The entries of the working directory, by relative path."""

    statuses: dict[str, os.stat_result]
    """The directories, regular files and symlinks."""
    skipped_names: set[str]
    """The ignored entries and the unreadable directories, without their descendants."""


class FileLister:
    """Lists the working directory of `project`.

    Ignore rules are evaluated in an empty private repository, so no configuration that a command wrote is ever used.
    """

    def __init__(self, project: ProjectAccess) -> None:
        self._project = project
        self._git_directory = project.scratch_directory.with_name(f"{project.scratch_directory.name}-ignore.git")
        self._setup_lock = threading.Lock()  # Completion lists files on its own thread.

    def close(self) -> None:
        """Delete the private repository."""
        remove_path(self._git_directory)

    def list_files(self, excluded_names: Container[str] = ()) -> FileListing:
        """List all entries other than `.git`, credential directories, ignored entries and `excluded_names`.

        Raises:
            DirectoryTooLargeError: There are over MAX_LISTED_FILES entries, or the home directory is one of them.
            GitError: The ignore rules cannot be evaluated.
        """
        project = self._project
        if project.contains_home:
            raise DirectoryTooLargeError("it contains your home directory")
        denied_paths = set(map(str, project.denied_paths))
        ignored_paths = self._list_ignored_paths(project.root, project.working_directory)
        listing = FileListing({}, set())
        pending_directories = [(str(project.working_directory), "")]
        while pending_directories:
            directory, prefix = pending_directories.pop()
            try:
                with os.scandir(directory) as iterator:
                    entries = list(iterator)
            except OSError as error:
                logger.debug("Cannot list %s: %s", directory, error.strerror)
                listing.skipped_names.add(prefix.removesuffix("/"))
                continue
            if prefix and any(entry.name == ".git" for entry in entries):  # Git does not enter a nested repository.
                ignored_paths |= self._list_ignored_paths(Path(directory), Path(directory))
            for entry in entries:
                name = prefix + entry.name
                if entry.name.lower() == ".git" or entry.path in denied_paths:
                    continue
                if entry.path in ignored_paths or name in excluded_names:
                    listing.skipped_names.add(name)
                elif status := _get_status(entry):
                    listing.statuses[name] = status
                    if stat.S_ISDIR(status.st_mode):
                        pending_directories.append((entry.path, f"{name}/"))
            if len(listing.statuses) > MAX_LISTED_FILES:
                raise DirectoryTooLargeError(f"it has over {MAX_LISTED_FILES:,} files")
        return listing

    def _list_ignored_paths(self, work_tree: Path, directory: Path) -> set[str]:
        with self._setup_lock:
            git = replace(self._private_git, work_tree=work_tree)
        options = ("--porcelain", "--ignored=matching", "--untracked-files=normal")
        records = git.list_paths("status", *options, "--", f":(literal){directory}")
        root = str(work_tree).removesuffix("/")
        return {f"{root}/{record[3:].removesuffix('/')}" for record in records if record.startswith("!! ")}

    @cached_property
    def _private_git(self) -> GitRunner:
        git = GitRunner(self._git_directory)
        git("init", "--quiet", "--bare", "--template=")
        patterns = [pattern.encode() for pattern in GENERATED_PATTERNS]
        for path in self._list_exclude_files():
            with suppress(OSError):
                patterns.append(path.read_bytes())
        excludes_path = self._git_directory / "excludes"
        excludes_path.write_bytes(b"\n".join(patterns))
        return git.with_config(f"core.excludesFile={excludes_path}").with_env({"GIT_OPTIONAL_LOCKS": "0"})

    def _list_exclude_files(self) -> list[Path]:
        """Return the user's global ignore file and the repository's `info/exclude`, if they are regular files."""
        if not (repository := self._project.repository):
            return []
        config_home = Path(os.environ.get("XDG_CONFIG_HOME") or self._project.home / ".config")
        global_path = repository.git.run_query("config", "--path", "core.excludesFile") or config_home / "git/ignore"
        paths = (repository.root / global_path, repository.git.resolve_git_path("info/exclude"))
        return [path for path in paths if path.is_file()]


def is_supported_type(mode: int) -> bool:
    """Return whether `mode` is that of a regular file, a directory or a symlink."""
    return stat.S_ISREG(mode) or stat.S_ISDIR(mode) or stat.S_ISLNK(mode)


def _get_status(entry: os.DirEntry[str]) -> os.stat_result | None:
    try:
        status = entry.stat(follow_symlinks=False)
    except OSError as error:
        logger.debug("Skipping %s: %s", entry.path, error.strerror)
        return None
    return status if is_supported_type(status.st_mode) else None
