"""Finds the ignored files of the user's checkout that a check may need, and copies them into workspaces."""

import hashlib
import logging
import os
import posixpath
import re
import shutil
import stat
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from orchestrator.git.excludes import contains_secret, is_personal, is_secret_file, is_tool_state
from orchestrator.git.mirror import Mirror
from orchestrator.git.runner import GitRunner
from orchestrator.text import replace_surrogates
from orchestrator.workspace.dependencies.discovery import is_virtual_environment

MAX_FILE_COUNT = 10_000
MAX_TOTAL_BYTES = 300_000_000
"""The limits for all ignored files of a run. They are copied for each execution of a check that needs them."""
MAX_ROOT_COUNT = 2000
"""The number of outermost ignored paths that a run records."""
# Older than any checkout, so that make rebuilds what it can. The ZIP format cannot store a time before 1980.
_MODIFIED_TIME_SECONDS = 946_684_800
_VENDOR_DIRECTORIES = frozenset({"vendor", "third_party", "bower_components", "Pods"})
_FIXTURE_DIRECTORIES = frozenset({"fixtures", "__fixtures__", "testdata"})
_FIXTURE_EXTENSIONS = (".db", ".sqlite", ".sqlite3", ".log")
_BUILD_DIRECTORY = re.compile(r"(^|/)((_?build|dist|out|target|lib|bin|obj|esm|cjs|public)([-_][^/.]*)?|\.[a-z-]+)$")
_HEADER_BYTES = 200
_LINK_DIGEST_PREFIX = "link:"
logger = logging.getLogger(__name__)

type FileDigests = Mapping[str, str]
"""By path in the repository: the SHA-256 digest of a file, or the prefixed target of a symbolic link."""


def find_ignored_roots(git: GitRunner, dependencies: Iterable[str]) -> tuple[list[str], list[str]]:
    """Return the outermost ignored paths of the work tree that a check may need, and the ignored secret files."""
    assert git.work_tree
    roots = list[str]()
    secret_paths = list[str]()
    covered_paths = set(dependencies)
    for listed_path in sorted(git.list_paths("ls-files", "--others", "--ignored", "--exclude-standard", "--directory")):
        path = listed_path.rstrip("/")
        is_covered = path in covered_paths or not covered_paths.isdisjoint(map(str, Path(path).parents))
        if is_covered or path != replace_surrogates(path):
            continue
        covered_paths.add(path)
        file = git.work_tree / path
        if not os.access(file, os.R_OK):
            continue
        if file.is_file() and (is_secret_file(file) or (_is_configuration_file(file) and contains_secret(file))):
            secret_paths.append(path)
        elif not _is_excluded_by_name(path, path):
            roots.append(path)
    return roots, secret_paths


def _is_configuration_file(file: Path) -> bool:
    return bool(re.search(r"\.(json|ya?ml|toml|ini|cfg|conf|properties)$|config|settings", file.name))


@dataclass(frozen=True)
class IgnoredFileListing:
    """The ignored files that can be provided."""

    paths_by_root: dict[str, list[str]]
    oversized_roots: list[str]
    """The roots that exceed what MAX_FILE_COUNT and MAX_TOTAL_BYTES leave for them."""


@dataclass(frozen=True)
class IgnoredFileStore:
    """A run's copies of ignored files, by digest, so that a later build in the checkout does not change the run."""

    mirror: Mirror

    def list_files(self, roots: Iterable[str]) -> IgnoredFileListing:
        """List the files at or below `roots` in the checkout. If they exceed the limits, the smallest roots win."""
        sizes_by_root = {root: dict(self._walk_root(root)) for root in roots}
        listing = IgnoredFileListing({}, [])
        file_count = 0
        total_bytes = 0
        for root, sizes in sorted(sizes_by_root.items(), key=lambda item: sum(item[1].values())):
            if file_count + len(sizes) > MAX_FILE_COUNT or total_bytes + sum(sizes.values()) > MAX_TOTAL_BYTES:
                listing.oversized_roots.append(root)
            elif sizes:
                listing.paths_by_root[root] = sorted(sizes)
                file_count += len(sizes)
                total_bytes += sum(sizes.values())
        return listing

    def is_secret(self, path: str) -> bool:
        """Return whether the checkout's file at `path` has the name or the content of a secret."""
        file = self._checkout_root / path
        if not (file.is_file(follow_symlinks=False) and os.access(file, os.R_OK)):
            return False
        return is_secret_file(file) or contains_secret(file, is_third_party=is_vendored(path))

    def import_file(self, path: str) -> str | None:
        """Store the checkout's file at `path`, and return its digest. Return None if it cannot be provided."""
        file = self._checkout_root / path
        self._directory.mkdir(exist_ok=True)
        try:
            if file.is_symlink():
                target = file.readlink()
                is_internal = not target.is_absolute() and file.resolve().is_relative_to(self._checkout_root)
                return f"{_LINK_DIGEST_PREFIX}{target}" if is_internal else None
            with tempfile.NamedTemporaryFile(dir=self._directory, delete_on_close=False) as copy:
                shutil.copy(file, copy.name)
                digest = hashlib.file_digest(copy, "sha256").hexdigest()
                Path(copy.name).replace(self._directory / digest)
        except (FileNotFoundError, PermissionError) as error:
            logger.info("The ignored file %s is not provided: %s", file, error)
            return None
        return digest

    def read_header(self, digest: str) -> bytes:
        """Return the first bytes of the stored file with `digest`. A symbolic link has none."""
        if digest.startswith(_LINK_DIGEST_PREFIX):
            return b""
        with (self._directory / digest).open("rb") as file:
            return file.read(_HEADER_BYTES)

    def ensure_stored(self, digests: FileDigests) -> bool:
        """Import the files that the store lacks. Return False if one is not in the checkout with the same content."""
        return all(
            digest.startswith(_LINK_DIGEST_PREFIX)
            or (self._directory / digest).exists()
            or self.import_file(path) == digest
            for path, digest in digests.items()
        )

    def copy_files(self, digests: FileDigests, repository_root: Path) -> None:
        """Create each stored file in the workspace at `repository_root`, unless its path is in use there."""
        for path, digest in digests.items():
            target = repository_root / path
            if os.path.lexists(target) or not _create_parent_directories(repository_root, path):
                continue
            if digest.startswith(_LINK_DIGEST_PREFIX):
                target.symlink_to(digest.removeprefix(_LINK_DIGEST_PREFIX))
            else:
                shutil.copy(self._directory / digest, target)
                os.utime(target, (0, _MODIFIED_TIME_SECONDS))

    @property
    def _checkout_root(self) -> Path:
        return Path(self.mirror.origin.location)

    @property
    def _directory(self) -> Path:
        return self.mirror.directory / "ignored"

    def _walk_root(self, root: str) -> Iterator[tuple[str, int]]:
        """Yield the path and size of each file at or below `root`. Stop as soon as they exceed MAX_FILE_COUNT."""
        excluded_paths = {*self.mirror.origin.dependencies, *self.mirror.origin.secret_paths}
        pending_paths = [root]
        file_count = 0
        while pending_paths and file_count <= MAX_FILE_COUNT:
            path = pending_paths.pop()
            file = self._checkout_root / path
            if _is_excluded_by_name(root, path) or path in excluded_paths or path != replace_surrogates(path):
                continue
            try:
                status = file.lstat()
                if stat.S_ISDIR(status.st_mode) and not self._is_private_directory(file):
                    pending_paths += (f"{path}/{child.name}" for child in file.iterdir())
                elif stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode):
                    file_count += 1
                    yield path, status.st_size
            except OSError as error:
                logger.info("Cannot list the ignored path %s: %s", file, error)

    def _is_private_directory(self, directory: Path) -> bool:
        """Return whether `directory` is a virtual environment or a linked worktree, or contains the state directory."""
        is_worktree = (directory / ".git").is_file()
        return is_worktree or is_virtual_environment(directory) or self.mirror.directory.is_relative_to(directory)


def is_vendored(path: str) -> bool:
    """Return whether `path` is at or below a directory of third-party code."""
    return not _VENDOR_DIRECTORIES.isdisjoint(path.split("/"))


def is_fixture(path: str) -> bool:
    """Return whether `path` is at or below a directory of test data."""
    return not _FIXTURE_DIRECTORIES.isdisjoint(path.split("/"))


def _is_excluded_by_name(root: str, path: str) -> bool:
    """Return whether `path`, at or below `root`, is named like a tool's state or a personal file."""
    name = posixpath.basename(path)
    if is_fixture(path) and name.endswith(_FIXTURE_EXTENSIONS):
        return False
    if is_vendored(root) or is_build_directory(root):  # In a tree of code, `log` and `notes.js` are modules.
        return is_tool_state(name)
    return is_tool_state(name) or is_personal(name)


def is_build_directory(path: str) -> bool:
    """Return whether `path` is named like the output directory of a build."""
    return bool(_BUILD_DIRECTORY.search(path))


def was_read(file: Path) -> bool:
    """Return whether a command has read `file`, if `copy_files` has created it. Its access time shows that."""
    return file.is_file(follow_symlinks=False) and file.lstat().st_atime > 0


def _create_parent_directories(repository_root: Path, path: str) -> bool:
    """Create the directories above `path`. Return False if a file or a symbolic link is in the place of one."""
    directory = repository_root
    for name in path.split("/")[:-1]:
        directory /= name
        if not os.path.lexists(directory):
            directory.mkdir()
        elif not directory.is_dir(follow_symlinks=False):
            return False
    return True
