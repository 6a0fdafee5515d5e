"""Identifies the entries that a checkpoint has no copy of, so that their changes and moves can be detected."""

# An ignored directory has many files, and strings are several times faster than Path objects.

import logging
import os
import stat
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

logger = logging.getLogger(__name__)

MAX_TREE_ENTRIES = 100_000
_CACHE_NAMES = frozenset({"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache"})


class EntrySignature(NamedTuple):
    """The part of an entry's status that a write changes, and a rename does not. A directory has only `mode`."""

    mode: int
    inode: int = 0
    size: int = 0
    mtime_ns: int = 0


OVERSIZED_TREE = EntrySignature(mode=0)
"""Stands for a directory with more than MAX_TREE_ENTRIES entries, and for all of them."""


def build_signature(status: os.stat_result) -> EntrySignature:
    """Return the signature of the entry that has `status`."""
    if stat.S_ISDIR(status.st_mode):
        return EntrySignature(status.st_mode)
    return EntrySignature(status.st_mode, status.st_ino, status.st_size, status.st_mtime_ns)


def read_signatures(root: Path, names: Iterable[str]) -> dict[str, EntrySignature]:
    """Return the signatures of `names` and of their descendants, by path relative to `root`, without tool caches."""
    signatures: dict[str, EntrySignature] = {}
    for name in names:
        tree = dict(islice(_walk_tree(str(root), name), MAX_TREE_ENTRIES + 1))
        signatures |= tree if len(tree) <= MAX_TREE_ENTRIES else {name: OVERSIZED_TREE}
    return signatures


def _walk_tree(root: str, top_name: str) -> Iterator[tuple[str, EntrySignature]]:
    pending_names = [top_name]
    while pending_names:
        name = pending_names.pop()
        if name.rpartition("/")[2] in _CACHE_NAMES:
            continue
        try:
            status = os.lstat(f"{root}/{name}")
            yield name, build_signature(status)
            if stat.S_ISDIR(status.st_mode):
                pending_names += [f"{name}/{child}" for child in os.listdir(f"{root}/{name}")]  # noqa: PTH208
        except OSError as error:
            logger.debug("Cannot examine %s for a checkpoint: %s", name, error.strerror)
