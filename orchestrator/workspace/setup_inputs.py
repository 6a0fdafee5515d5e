"""Determines which files of a repository `setup` depends on: the package manifests, and the files that it read.

So `pip install -e .` runs once, while `pip install .` or `make` runs again when the sources change. Reads are
detected by access time: the kernel updates one that is older than the file, except on `noatime` mounts.
"""

import fnmatch
import hashlib
import logging
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from orchestrator.git.runner import GitRunner
from orchestrator.git.trees import SYMLINK_MODE
from orchestrator.records.base import Record

_MANIFEST_PATTERNS = (
    *("pyproject.toml", "setup.py", "setup.cfg", "requirements*.txt", "constraints*.txt", "*.lock", "Pipfile"),
    *("environment.y*ml", "package.json", "package-lock.json", "pnpm-*.yaml", "Cargo.toml", "go.mod", "go.sum"),
    *("pom.xml", "*.gradle*", "Gemfile", "composer.json", "mix.exs"),
)
_MANIFEST_NAME = re.compile("|".join(map(fnmatch.translate, _MANIFEST_PATTERNS)))
_METADATA_NAME = re.compile(r"\.|README|LICEN[CS]E|COPYING")
logger = logging.getLogger(__name__)


class SetupInputs(Record):
    """What one execution of `setup` accessed. Paths are escaped with `ascii`, as JSON cannot hold every file name."""

    read_files: frozenset[str] = Field(default=frozenset(), alias="read")
    listed_directories: frozenset[str] = Field(default=frozenset(), alias="listed")
    """The directories in which it would have seen a new file."""
    includes_sources: bool = Field(default=False, alias="sources")
    """Whether it read more than manifests and metadata such as READMEs."""
    lacks_access_times: bool = Field(default=False, alias="unknown")
    """Whether the file system records no access times, so that any file may be an input."""

    def compute_digest(self, git: GitRunner, installed_paths: Iterable[str]) -> str:
        """Hash the index entries of the inputs, and of each file that collides with one of `installed_paths`."""
        output_paths = {path.rstrip("/") for path in installed_paths}
        output_parents = {parent for path in output_paths for parent, _ in _iterate_ancestors(path)}
        digest_inputs = list[str]()
        for index_line in git.list_paths("ls-files", "--stage"):
            path = index_line.partition("\t")[2]
            ancestors = list(_iterate_ancestors(path))
            has_collision = path in output_parents or any(child in output_paths for _, child in ancestors)
            if has_collision or index_line.startswith(SYMLINK_MODE) or self._is_input(path):
                digest_inputs.append(index_line)
            digest_inputs += (child for parent, child in ancestors if ascii(parent) in self.listed_directories)
        unique_inputs = list(dict.fromkeys(digest_inputs))
        return hashlib.sha256(ascii(unique_inputs).encode()).hexdigest()

    def _is_input(self, path: str) -> bool:
        return self.lacks_access_times or is_manifest(path) or ascii(path) in self.read_files


class _FileTimes(NamedTuple):
    access_time_ns: int
    change_time_ns: int
    """Reveals a program that resets the access time after reading."""


class FileAccessTracker:
    """Detects which files and directories are read after the tracker is created. `files` default to the index's."""

    def __init__(self, git: GitRunner, files: Sequence[str] | None = None) -> None:
        assert git.work_tree
        self._repository_root = git.work_tree
        self._files = git.list_paths("ls-files") if files is None else files
        self._directories = {parent for path in self._files for parent, _ in _iterate_ancestors(path)}
        self._initial_times = {
            path: _reset_access_time(self._repository_root / path) for path in (*self._files, *self._directories)
        }

    def list_read_files(self) -> list[str]:
        """Return the files that have been read so far. A file system without access times shows none."""
        return list(filter(self._was_read, self._files))

    def collect_inputs(self) -> SetupInputs:
        """Return what has been read so far."""
        read_files = self.list_read_files()
        includes_sources = any(map(_is_source_file, read_files))
        # `python -m` always lists the repository root, whose path is "", so that alone does not make it an input.
        listed_directories = [
            path for path in self._directories if (path or includes_sources) and self._was_listed(path)
        ]
        lacks_access_times = not self._supports_access_times()
        if lacks_access_times:
            logger.info("%s records no access times, so setup runs again after any change", self._repository_root)
        return SetupInputs(
            read_files=frozenset(map(ascii, read_files)),
            listed_directories=frozenset(map(ascii, listed_directories)),
            includes_sources=includes_sources or lacks_access_times,
            lacks_access_times=lacks_access_times,
        )

    def _supports_access_times(self) -> bool:
        probe_file = self._repository_root.with_name("probe")
        probe_file.write_bytes(b".")
        initial_times = _reset_access_time(probe_file)
        probe_file.read_bytes()
        return initial_times is not None and _read_file_times(probe_file) not in (initial_times, None)

    def _was_read(self, path: str) -> bool:
        """Return whether the file was read. If its times are unknown, assume so: setup must not become stale."""
        initial_times = self._initial_times[path]
        return initial_times is None or _read_file_times(self._repository_root / path) != initial_times

    def _was_listed(self, path: str) -> bool:
        """Return whether the directory was listed. If its times are unknown, assume so."""
        times = _read_file_times(self._repository_root / path)
        return self._initial_times[path] is None or times is None or times.access_time_ns != 0


def is_manifest(path: str) -> bool:
    """Return whether `path` is named like a file that declares or locks packages."""
    directory, _, name = path.rpartition("/")
    return bool(_MANIFEST_NAME.match(name)) or directory.endswith("requirements")


def _is_source_file(path: str) -> bool:
    return not is_manifest(path) and not _METADATA_NAME.match(path.rpartition("/")[2])


def _iterate_ancestors(path: str) -> Iterator[tuple[str, str]]:
    """Yield each pair of a parent and its child on `path`. For `a/b`: ("a", "a/b"), then ("", "a")."""
    while path:
        parent = path.rpartition("/")[0]
        yield parent, path
        path = parent


def _reset_access_time(path: Path) -> _FileTimes | None:
    """Set the access time of `path` to 0 and return its times, or None if that fails."""
    try:
        os.utime(path, ns=(0, path.lstat().st_mtime_ns), follow_symlinks=False)
    except OSError as error:
        logger.warning("Cannot reset the access time of %s, so it counts as an input of setup: %s", path, error)
        return None
    return _read_file_times(path)


def _read_file_times(path: Path) -> _FileTimes | None:
    try:
        status = path.lstat()
    except OSError as error:
        logger.info("Cannot read the times of %s, so it counts as an input of setup: %s", path, error)
        return None
    return _FileTimes(status.st_atime_ns, status.st_ctime_ns)
