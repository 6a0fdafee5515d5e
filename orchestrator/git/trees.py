"""Reads, edits and merges git trees without a working tree."""

import os
import posixpath
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from orchestrator.git.runner import GitRunner, join_with_nul

REGULAR_FILE_MODE = "100644"
EXECUTABLE_MODE = "100755"
SYMLINK_MODE = "120000"
SUBMODULE_MODE = "160000"
_ABSENT_MODE = "000000"
# A temporary index describes a whole tree, even if the user's checkout is sparse.
_FULL_INDEX = ("core.sparseCheckout=false", "index.sparse=false", "core.safecrlf=false", "core.ignoreStat=false")
# `git merge-file` exits with the number of conflicts.
_MERGE_FILE_EXIT_CODES = range(128)


class TreeEntry(NamedTuple):
    """A file, symbolic link or submodule in a tree or an index."""

    mode: str
    object_id: str

    @property
    def is_regular_file(self) -> bool:
        return self.mode.startswith("100")


class TreeChange(NamedTuple):
    """The entry at `path` in two trees. None means that the tree has no such file."""

    path: str
    old: TreeEntry | None
    new: TreeEntry | None

    @property
    def affects_submodule(self) -> bool:
        return any(entry.mode == SUBMODULE_MODE for entry in (self.old, self.new) if entry)


type TreeEdits = Mapping[str, TreeEntry | None]
"""By path: the new entry, or None to delete the file."""


@dataclass(frozen=True)
class MergeResult:
    """The edits that merged cleanly, and the paths that did not."""

    edits: TreeEdits
    conflicts: list[str]


def list_entries(git: GitRunner, treeish: str) -> dict[str, TreeEntry]:
    """Return every file and submodule of `treeish`, by path."""
    return dict(map(_parse_tree_line, git.list_paths("ls-tree", "-r", treeish)))


def find_entry(git: GitRunner, treeish: str, path: str) -> TreeEntry | None:
    """Return the entry at `path` in `treeish`, or None if there is none. Symbolic links are not followed."""
    entries = dict(map(_parse_tree_line, git.list_paths("ls-tree", treeish, "--", f":(literal){path}")))
    return entries.get(posixpath.normpath(path))


def list_parent_directories(path: str) -> list[str]:
    """Return the ancestor directories of `path`, outermost first."""
    components = path.split("/")[:-1]
    return ["/".join(components[: depth + 1]) for depth in range(len(components))]


def _parse_tree_line(line: str) -> tuple[str, TreeEntry]:
    header, _, path = line.partition("\t")
    mode, _, object_id = header.split()
    return path, TreeEntry(mode, object_id)


def list_changes(git: GitRunner, old_treeish: str, new_treeish: str) -> list[TreeChange]:
    """Return the files that differ between two trees. A rename is a deletion and an addition."""
    fields = git.list_paths("diff-tree", "-r", "--raw", "--no-renames", old_treeish, new_treeish)
    changes = []
    for header, path in zip(fields[::2], fields[1::2], strict=True):
        old_mode, new_mode, old_id, new_id, _ = header.removeprefix(":").split()
        old = None if old_mode == _ABSENT_MODE else TreeEntry(old_mode, old_id)
        new = None if new_mode == _ABSENT_MODE else TreeEntry(new_mode, new_id)
        changes.append(TreeChange(path, old, new))
    return changes


def add_index_entries(git: GitRunner, entries: Iterable[tuple[str, TreeEntry]]) -> None:
    """Write `entries`, pairs of a path and its entry, to the index in order. Mode 0 removes the path."""
    lines = (f"{entry.mode} {entry.object_id}\t{path}" for path, entry in entries)
    git.run_binary("update-index", "--add", "--replace", "-z", "--index-info", stdin=join_with_nul(lines))


@contextmanager
def open_temporary_index(git: GitRunner, treeish: str, edits: TreeEdits | None = None) -> Iterator[GitRunner]:
    """Yield `git` with a temporary index that holds `treeish` with `edits` applied."""
    with tempfile.TemporaryDirectory() as directory:
        git = replace(git, index=Path(directory, "index")).with_config(*_FULL_INDEX)
        git("read-tree", treeish)
        if edits:
            null_entry = TreeEntry("0", "0" * len(treeish))
            deletions = [(path, null_entry) for path, entry in edits.items() if entry is None]
            additions = sorted((path, entry) for path, entry in edits.items() if entry)
            # Deletions come first: a file may replace a directory, and the reverse.
            add_index_entries(git, deletions + additions)
        yield git


def write_tree(git: GitRunner, treeish: str, edits: TreeEdits) -> str:
    """Write `treeish`, a full object id, with `edits` applied, and return the new tree's id."""
    with open_temporary_index(git, treeish, edits) as index:
        return index("write-tree")


def write_working_files(git: GitRunner, treeish: str, paths: list[str]) -> str:
    """Write `treeish` with the working tree's version of each of `paths`, and return the new tree's id."""
    with open_temporary_index(git, treeish) as index:
        index.run_binary("update-index", "--add", "--replace", "-z", "--stdin", stdin=join_with_nul(paths))
        return index("write-tree")


@contextmanager
def open_scratch_objects(git: GitRunner, *other_object_directories: Path) -> Iterator[GitRunner]:
    """Yield `git` with a temporary object directory. It reads the repository's objects, and adds none to it."""
    alternates = (git.resolve_git_path("objects"), *other_object_directories)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:
        Path(directory, "info").mkdir()
        Path(directory, "info/alternates").write_bytes(b"\n".join(map(os.fsencode, alternates)))
        yield git.with_env({"GIT_OBJECT_DIRECTORY": directory})


def merge_changes(git: GitRunner, changes: Iterable[TreeChange], current: Mapping[str, TreeEntry]) -> MergeResult:
    """Merge `changes` into the `current` files, path by path. The edits are relative to `current`."""
    edits: dict[str, TreeEntry | None] = {}
    conflicts = []
    for path, old, new in changes:
        current_entry = current.get(path)
        if current_entry == new:
            continue
        if current_entry == old:
            edits[path] = new
            continue
        merged = _merge_file(git, current_entry, old, new) if current_entry and old and new else None
        if merged is None:
            conflicts.append(path)
        elif merged != current_entry:
            edits[path] = merged
    return MergeResult(edits, conflicts)


def _merge_file(
    git: GitRunner, current_entry: TreeEntry, base_entry: TreeEntry, other_entry: TreeEntry
) -> TreeEntry | None:
    """Return the three-way merge of one file, or None if it has a conflict."""
    versions = (current_entry, base_entry, other_entry)
    if not all(entry.is_regular_file for entry in versions):
        return None
    mode = current_entry.mode if other_entry.mode == base_entry.mode else other_entry.mode
    if current_entry.object_id == base_entry.object_id:
        return TreeEntry(mode, other_entry.object_id)
    if other_entry.object_id in (base_entry.object_id, current_entry.object_id):
        return TreeEntry(mode, current_entry.object_id)
    contents = [git.read_blob(entry.object_id) for entry in versions]
    if any(b"\0" in content for content in contents):
        return None
    with tempfile.TemporaryDirectory() as directory:
        files = [Path(directory, name) for name in ("current", "base", "other")]
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content)
        merged = git.run_process(
            ["merge-file", "--stdout", *map(str, files)], accepted_exit_codes=_MERGE_FILE_EXIT_CODES
        )
    if merged.returncode:
        return None
    return TreeEntry(mode, git("hash-object", "-w", "--stdin", stdin=merged.stdout))
