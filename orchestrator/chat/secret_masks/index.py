"""Reads and refreshes the entries of the user's git index, and creates stand-ins that git takes for their files."""

import logging
import os
import re
import time
from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

from orchestrator.git.runner import GitError, GitRunner

logger = logging.getLogger(__name__)

_DEBUG_ENTRY = re.compile(r"(?s)(\d+) (\w+) \d\t([^\0]*)\0.*?mtime: (\d+):.*?size: (\d+)\tflags: \w+\n")


class IndexEntry(NamedTuple):
    """A tracked file's blob, and the attributes by which git decides that the file is unchanged."""

    object_id: str
    mode: int
    modified_time: int
    size_bytes: int


def read_index(git: GitRunner) -> dict[str, IndexEntry]:
    """Return the entries by path."""
    listing = os.fsdecode(git.run_binary("ls-files", "-z", "--stage", "--debug"))
    return {
        path: IndexEntry(object_id, int(mode, 8), int(modified_time), int(size))
        for mode, object_id, path, modified_time, size in _DEBUG_ENTRY.findall(listing)
    }


def is_trusted(git: GitRunner, entry: IndexEntry) -> bool:
    """Return whether git accepts a file with the attributes of `entry` without reading it. See "racy git"."""
    assert git.index
    return entry.size_bytes > 0 and entry.modified_time < int(git.index.stat().st_mtime)


def refresh_index(git: GitRunner, paths: Container[str], entries: dict[str, IndexEntry]) -> dict[str, IndexEntry]:
    """Return `entries`. If git would read one of `paths`, first update the attributes, as `git status` does."""
    assert git.work_tree
    untrusted_paths = [path for path, entry in entries.items() if path in paths and not is_trusted(git, entry)]
    if not untrusted_paths:
        return entries
    try:
        # The index must be written in a later second than the files. File times lag behind the clock.
        ready_time = max(int((git.work_tree / path).stat().st_mtime) for path in untrusted_paths) + 1.02
        time.sleep(min(max(ready_time - time.time(), 0), 1.02))
        git.run_query("update-index", "-q", "--unmerged", "--ignore-submodules", "--refresh", "--force-write-index")
    except (GitError, OSError) as error:
        logger.info("Cannot refresh %s, so git may show a secret file as modified: %s", git.index, error)
    return read_index(git)


def create_stand_in(entry: IndexEntry, directory: Path) -> Path:
    """Return a file in `directory` with the attributes of `entry`. Only root can open it, and it holds zeros."""
    path = directory / "-".join(map(str, entry))
    if not path.exists():
        with path.open("wb") as file:
            file.truncate(entry.size_bytes)
        os.utime(path, (entry.modified_time, entry.modified_time))
        path.chmod(entry.mode & 0o100)
    return path
