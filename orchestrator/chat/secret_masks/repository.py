"""Computes the mounts that hide one repository's secrets, while git still sees its tracked files as unchanged."""

import json
import logging
import os
import re
import tempfile
from collections.abc import Callable, Collection, Iterator, Set
from dataclasses import dataclass, replace
from pathlib import Path
from posixpath import basename

from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from orchestrator.chat.secret_masks.index import IndexEntry, create_stand_in, is_trusted, read_index, refresh_index
from orchestrator.chat.secret_masks.objects import ObjectScanner
from orchestrator.git.excludes import is_public_content, is_secret_name
from orchestrator.git.objects import WITHHELD_CONTENT, list_headers, read_objects
from orchestrator.git.runner import GitError, GitRunner
from orchestrator.sandbox.policy import SandboxPolicy
from orchestrator.workspace.history.source import create_bare_repository
from orchestrator.workspace.user_repository import UserRepository

logger = logging.getLogger(__name__)

_BUSY_FILE_ERROR = re.compile(r"unable to unlink old '(.*)': Device or resource busy")
_LFS_OBJECT_ID = re.compile(rb"^oid sha256:([0-9a-f]{64})$", re.MULTILINE)
_GIT_SETTINGS = {
    # A stand-in has only the size, the modification time and the mode of its index entry.
    "core.checkStat": "minimal",
    "core.trustctime": "false",
    # If git reads a stand-in after all, it must not store it.
    "filter.withheld-secret.clean": "false",
    "filter.withheld-secret.smudge": "cat",
    "filter.withheld-secret.required": "true",
    # The pack directory is read-only, so that no placeholder is ever packed into the user's repository.
    "gc.auto": "0",
    "maintenance.auto": "false",
    "transfer.unpackLimit": str(10**9),
}


@dataclass(frozen=True)
class Masks:
    """What commands see in place of a repository's secrets."""

    hidden_paths: tuple[Path, ...] = ()
    pack_files: tuple[Path, ...] = ()
    """The files that commands see in the pack directory."""
    stand_ins: tuple[tuple[Path, Path], ...] = ()
    """Each tracked secret file with its stand-in."""


class RepositoryMasker:
    """Keeps the Masks of `repository` up to date. Commands cannot access `cache_directory` or `private_directory`."""

    def __init__(self, repository: UserRepository, cache_directory: Path, private_directory: Path) -> None:
        self.root = repository.root
        self.git_directory = repository.git.directory
        self.masks = Masks()
        self.tracked_files = set[Path]()
        """The secret files in the index."""
        self.public_files = set[Path]()
        """The files in the index that have a secret's name, but no secret."""
        for directory in (cache_directory, private_directory):
            directory.mkdir(parents=True, exist_ok=True)
        self._directory = Path(tempfile.mkdtemp(dir=private_directory))
        objects_directory = repository.git.resolve_git_path("objects").resolve()
        self._index_path = self.git_directory / "index"
        # A repository without configuration, so that no file that a command writes can make git run a program.
        reader = create_bare_repository(self._directory / "git", repository.git("rev-parse", "--show-object-format"))
        env = {"GIT_OBJECT_DIRECTORY": str(objects_directory)}
        self._git = GitRunner(reader.directory, self.root, self._index_path, env=env)
        self._scanner = ObjectScanner(self._git, objects_directory, cache_directory)
        self._blob_ids = set[str]()
        self._committed_blob_ids = set[str]()
        self._readable_blob_ids = set[str]()
        self._busy_paths = set[str]()
        """The paths that a checkout in the sandbox has failed to replace, because they are mount points."""
        self._entries: dict[str, IndexEntry] = {}
        self._index_version: tuple[int, ...] = ()

    def update_masks(self, secret_files: Collection[Path], stop_commands: Callable[[], None] | None) -> None:
        """Scan the repository for `secret_files`. Without `stop_commands`, there are no mounts, and so no masks."""
        paths = {str(path.relative_to(self.root)) for path in secret_files if path.is_relative_to(self.root)}
        try:
            entries = read_index(self._git)
            public_paths = {path for path in paths & entries.keys() if _is_public_file(self.root / path)}
            self.public_files = {self.root / path for path in public_paths}
            paths -= public_paths
            tracked_paths = paths & entries.keys()
            self.tracked_files = {self.root / path for path in tracked_paths}
            self._committed_blob_ids |= self._scanner.scan_commits(tracked_paths)
            self._blob_ids |= self._committed_blob_ids | self._find_present_blobs(paths, entries)
            if stop_commands:
                if self._complete_checkout(tracked_paths, stop_commands):
                    entries = read_index(self._git)
                entries = refresh_index(self._git, tracked_paths, entries)
                self.masks = self._build_masks(tracked_paths, entries)
            self._entries = self._select_secret_entries(entries)
        except (GitError, OSError) as error:
            logger.warning("Commands cannot use git in %s, because the search for secrets failed: %s", self.root, error)
            self.masks = Masks(hidden_paths=(*sorted(self.tracked_files), self._scanner.directory))
            self._entries = {}

    def list_named_files(self) -> list[Path]:
        """Return the tracked files with a secret's name, including those that a scan of the directories skips."""
        try:
            files = [self.root / path for path in self._git.list_paths("ls-files") if is_secret_name(basename(path))]
        except GitError as error:
            logger.info("Cannot list the tracked files of %s: %s", self.root, error)
            return []
        return [file for file in files if file.resolve() == file and file.is_file()]

    def record_output(self, output: str) -> None:
        """Record the files that git has failed to replace, according to a command's `output`."""
        self._busy_paths = set(_BUSY_FILE_ERROR.findall(output))

    def has_changed_entries(self) -> bool:
        """Return whether the index entries of the secrets differ from those that the masks were built for."""
        if not self._blob_ids:
            return False
        try:
            status = self._index_path.stat()
            if (version := (status.st_ino, status.st_ctime_ns)) == self._index_version:
                return False
            self._index_version = version
            return self._select_secret_entries(read_index(self._git)) != self._entries
        except (GitError, OSError) as error:
            logger.info("Keeping the masks of %s, because its index is unreadable: %s", self.root, error)
            return False

    def read_secret_blobs(self) -> Iterator[bytes]:
        try:
            yield from (content for _, content in read_objects(self._git, list_headers(self._git, self._blob_ids)))
        except GitError as error:
            logger.info("Not all earlier versions of the secret files are redacted: %s", error)

    def apply_masks(self, policy: SandboxPolicy) -> SandboxPolicy:
        """Return `policy` with the masks."""
        if not (hidden_paths := self.masks.hidden_paths):
            return policy
        pack_directory = self._scanner.directory / "pack"
        pack_files = self.masks.pack_files if policy.is_readable(pack_directory) else ()
        return replace(
            policy,
            readable_paths=tuple(path for path in policy.readable_paths if path.parent != pack_directory),
            writable_paths=tuple(path for path in policy.writable_paths if path not in hidden_paths),
            denied_paths=(*policy.denied_paths, *hidden_paths),
            substitutes=(
                *policy.substitutes,
                *((pack_directory / path.name, path) for path in pack_files),
                *((path, stand_in) for path, stand_in in self.masks.stand_ins if policy.is_readable(path)),
            ),
        )

    def write_git_config(self, path: Path) -> None:
        """Write the configuration that git needs with the masks to `path`, and its attributes to a file beside it."""
        attributes_path = path.with_suffix(".attributes")
        patterns = (GitIgnoreSpecPattern.escape(str(file.relative_to(self.root))) for file in self.tracked_files)
        lines = (f"{json.dumps(f'/{pattern}', ensure_ascii=False)} filter=withheld-secret\n" for pattern in patterns)
        attributes_path.write_text("".join(lines), errors="surrogateescape")
        for key, value in {**_GIT_SETTINGS, "core.attributesFile": str(attributes_path)}.items():
            self._git("config", "--file", str(path), key, value)

    def _select_secret_entries(self, entries: dict[str, IndexEntry]) -> dict[str, IndexEntry]:
        return {path: entry for path, entry in entries.items() if entry.object_id in self._blob_ids}

    def _find_present_blobs(self, paths: Set[str], entries: dict[str, IndexEntry]) -> set[str]:
        """Return the staged blobs of `paths`, and the blobs with their content that `git add` has left behind."""
        if not paths:
            return set()
        unstaged_ids = self._hash_files(paths) - {entry.object_id for entry in entries.values()}
        object_ids = {object_id for object_id in unstaged_ids if self._scanner.get_loose_path(object_id).exists()}
        object_ids.update(entries[path].object_id for path in paths & entries.keys())
        return {header.object_id for header in list_headers(self._git, object_ids) if header.size_bytes}

    def _hash_files(self, paths: Collection[str]) -> set[str]:
        """Return the blob ids of those of `paths` that are readable files, and that no symbolic link leads to."""
        files = (self.root / path for path in paths)
        names = [str(file) for file in files if file.resolve() == file and file.is_file() and os.access(file, os.R_OK)]
        return set(self._git("hash-object", "--no-filters", "--", *names).split()) if names else set()

    def _complete_checkout(self, paths: Set[str], stop_commands: Callable[[], None]) -> bool:
        """Write those of `paths` that a checkout in the sandbox could not. Return whether there were any."""
        outdated_paths = [path for path in paths if self._is_outdated(path)]
        self._busy_paths = set()
        if outdated_paths:
            stop_commands()  # The new files are not masked yet.
            for path in outdated_paths:
                (self.root / path).unlink()  # Git would take a placeholder as up to date.
            self._git("checkout-index", "--index", "--", *outdated_paths)
        return bool(outdated_paths)

    def _is_outdated(self, path: str) -> bool:
        """Return whether `path` is a placeholder, or a committed version that git has failed to replace."""
        if path in self._busy_paths:
            return not self._committed_blob_ids.isdisjoint(self._hash_files([path]))
        file = self.root / path
        return file.stat().st_size == len(WITHHELD_CONTENT) and file.read_bytes() == WITHHELD_CONTENT

    def _list_lfs_objects(self, blob_ids: Set[str]) -> list[Path]:
        """Return the files in which Git LFS keeps the content of those of `blob_ids` that are pointers."""
        directory = self._scanner.directory.with_name("lfs") / "objects"
        if not directory.exists():
            return []
        blobs = read_objects(self._git, list_headers(self._git, blob_ids))
        object_ids = (match[1].decode() for _, content in blobs if (match := _LFS_OBJECT_ID.search(content)))
        paths = {directory / object_id[:2] / object_id[2:4] / object_id for object_id in object_ids}
        return sorted(filter(Path.exists, paths))

    def _build_masks(self, tracked_paths: Set[str], entries: dict[str, IndexEntry]) -> Masks:
        # An earlier `.env` can be identical to `.env.example`, which git must be able to check out.
        other_paths = self._select_secret_entries(entries).keys() - tracked_paths
        self._readable_blob_ids |= self._hash_files(other_paths)
        blob_ids = self._blob_ids - self._readable_blob_ids
        hidden_paths = sorted(self.tracked_files)
        if blob_ids:
            hidden_paths += filter(Path.exists, map(self._scanner.get_loose_path, sorted(blob_ids)))
            hidden_paths.append(self._scanner.directory / "pack")
            hidden_paths += self._list_lfs_objects(blob_ids)
        return Masks(
            hidden_paths=tuple(hidden_paths),
            pack_files=tuple(self._scanner.build_pack_view(blob_ids)) if blob_ids else (),
            stand_ins=tuple(
                (self.root / path, create_stand_in(entries[path], self._directory))
                for path in sorted(tracked_paths)
                if is_trusted(self._git, entries[path])
            ),
        )


def _is_public_file(path: Path) -> bool:
    return os.access(path, os.R_OK) and is_public_content(path.name, path.read_bytes())
