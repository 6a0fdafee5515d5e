"""Reads the real content of a commit's files in the user's repository, without checking the commit out."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from orchestrator.errors import InvalidInputError
from orchestrator.git.filters import (
    LFS_FILTER,
    MAX_LFS_POINTER_BYTES,
    FilterDrivers,
    is_lfs_pointer,
    resolve_filters,
    smudge_blob,
)
from orchestrator.git.runner import GitRunner
from orchestrator.git.trees import TreeEntry, list_entries, write_tree
from orchestrator.text import truncate_line

MAX_LFS_BYTES = 100_000_000
"""The total size of the Git LFS files whose content a run gets. The largest files beyond it remain pointers."""
_LFS_SIZE_PATTERN = re.compile(rb"^size (\d+)$", re.MULTILINE)


class ContentTree(NamedTuple):
    """A commit's files, as a checkout would have them."""

    tree: str
    pointer_paths: set[str]
    """The Git LFS files that remain pointers."""


def resolve_commit(git: GitRunner, ref: str, parameter: str) -> str:
    """Return the commit that `ref` names. Raise InvalidInputError, which names `parameter`, if there is none."""
    result = git.run_process(
        ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}"), accepted_exit_codes=(0, 1, 128)
    )
    commit = result.stdout.decode().strip()
    if result.returncode or not commit.isalnum():  # `^main` resolves to an id with a prefix.
        raise InvalidInputError(
            f"{parameter}: '{truncate_line(ref)}' is not a branch, tag or commit of {git.work_tree}. "
            "If it is on a remote, run `git fetch`, and use a name such as origin/main."
        )
    return commit


def write_content_tree(git: GitRunner, commit: str, local_rules: str) -> ContentTree:
    """Run the smudge filters on the files of `commit`. `git` must have a temporary object directory."""
    drivers = FilterDrivers.load_from_config(git)
    entries = list_entries(git, commit)
    paths = [path for path, entry in entries.items() if entry.is_regular_file]
    git = git.with_env({"GIT_LFS_SKIP_DOWNLOAD_ERRORS": "1"})
    with resolve_filters(git, git, commit, paths, local_rules) as filters:
        lfs_entries = {path: entries[path] for path, path_filter in filters.items() if path_filter.name == LFS_FILTER}
        pointer_sizes = _read_pointer_sizes(git, lfs_entries)
        omitted_paths = select_excess_lfs_paths(pointer_sizes)
        edits = {
            path: smudge_blob(path_filter.git, drivers, path_filter.name, path, entries[path])
            for path, path_filter in filters.items()
            if path not in omitted_paths
        }
    pointer_paths = {path for path in pointer_sizes if edits.get(path, entries[path]) == entries[path]}
    return ContentTree(write_tree(git, commit, edits), pointer_paths)


def select_excess_lfs_paths(sizes: Mapping[str, int]) -> set[str]:
    """Return the largest of the files with `sizes`, without which the others total at most MAX_LFS_BYTES."""
    excess_paths = set[str]()
    total_bytes = 0
    for path in sorted(sizes, key=sizes.__getitem__):
        total_bytes += sizes[path]
        if total_bytes > MAX_LFS_BYTES:
            excess_paths.add(path)
    return excess_paths


def _read_pointer_sizes(git: GitRunner, entries: Mapping[str, TreeEntry]) -> dict[str, int]:
    """Return the size of the content of each of `entries` that is a Git LFS pointer."""
    sizes = {}
    for path, entry in entries.items():
        content = git.read_blob(entry.object_id)[: MAX_LFS_POINTER_BYTES + 1]
        if is_lfs_pointer(content) and (match := _LFS_SIZE_PATTERN.search(content)):
            sizes[path] = int(match[1])
    return sizes
