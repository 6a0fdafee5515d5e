"""Stores consecutive commits as a weave, as SCCS does: each line records the commits that insert and delete it.

A weave defines the files for any subset of the commits, and so the resolution of any conflict between them.
A commit is identified by its position, from 1. Position 0 is the parent of the first.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from benchmarks.replay.history import Commit
from orchestrator.errors import InvalidInputError
from orchestrator.git.runner import GitRunner

BASE_POSITION = 0
_EXECUTABLE_MODE = b"100755"
_SYMLINK_MODE = b"120000"
_SUBMODULE_MODE = b"160000"
_HUNK_HEADER = re.compile(rb"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)


class FileVersion(NamedTuple):
    """A file's git mode, and its content or the target of its link."""

    mode: bytes
    content: bytes


@dataclass
class _Line:
    text: bytes
    inserted_by: int
    deleted_by: int | None = None


class Weave:
    """The files that `commits`, which are consecutive and oldest first, change. A file's first line is its mode."""

    def __init__(self, git: GitRunner, commits: Sequence[Commit]) -> None:
        self._git = git
        self._lines_by_path: dict[str, list[_Line]] = {}
        self.prerequisites = defaultdict[int, set[int]](set)
        """By commit: those whose lines it deletes or inserts between, and those that create its files."""
        for position, commit in enumerate(commits, start=1):
            for path in commit.changed_paths:
                self._add_change(position, commit, path)
            self.prerequisites[position] -= {BASE_POSITION}

    @property
    def paths(self) -> list[str]:
        return list(self._lines_by_path)

    def build_file(self, path: str, positions: Set[int]) -> FileVersion | None:
        """Return the file `path` after the commits at `positions`, or None if it does not exist."""
        lines = [
            line.text
            for line in self._lines_by_path[path]
            if (line.inserted_by == BASE_POSITION or line.inserted_by in positions) and line.deleted_by not in positions
        ]
        return FileVersion(lines[0], b"".join(lines[1:])) if lines else None

    def write_files(self, directory: Path, paths: Iterable[str], positions: Set[int]) -> None:
        """Give `paths` in `directory` their state after the commits at `positions`."""
        for path in paths:
            file = directory / path
            file.unlink(missing_ok=True)
            if (version := self.build_file(path, positions)) is None:
                continue
            file.parent.mkdir(parents=True, exist_ok=True)
            if version.mode == _SYMLINK_MODE:
                file.symlink_to(os.fsdecode(version.content))
            else:
                file.write_bytes(version.content)
                file.chmod(0o755 if version.mode == _EXECUTABLE_MODE else 0o644)

    def _add_change(self, position: int, commit: Commit, path: str) -> None:
        old_file = _read_file(self._git, commit.parent_id, path)
        new_file = _read_file(self._git, commit.id, path)
        old_texts = _split_lines(old_file)
        new_texts = _split_lines(new_file)
        lines = self._lines_by_path.setdefault(path, [_Line(text, BASE_POSITION) for text in old_texts])
        live_indexes = [index for index, line in enumerate(lines) if line.deleted_by is None]
        live_lines = [lines[index] for index in live_indexes]
        prerequisites = self.prerequisites[position]
        if live_lines:
            prerequisites.add(live_lines[0].inserted_by)
        else:
            prerequisites.update(line.deleted_by for line in lines if line.deleted_by)
        if old_file and new_file and old_file.mode == new_file.mode and _is_text(old_file) and _is_text(new_file):
            hunks = self._list_hunks(commit, path)
        else:
            hunks = [(slice(0, len(old_texts)), slice(0, len(new_texts)))]
        insertion_indexes = [*live_indexes, len(lines)]
        for old_range, new_range in reversed(hunks):
            for line in live_lines[old_range]:
                line.deleted_by = position
                prerequisites.add(line.inserted_by)
            adjacent_lines = live_lines[old_range.start - 1 : old_range.stop + 1]
            if len(adjacent_lines) > 1 and adjacent_lines[0].inserted_by == adjacent_lines[-1].inserted_by:
                prerequisites.add(adjacent_lines[0].inserted_by)
            index = insertion_indexes[old_range.stop]
            lines[index:index] = [_Line(text, position) for text in new_texts[new_range]]

    def _list_hunks(self, commit: Commit, path: str) -> list[tuple[slice, slice]]:
        """Return the old and the new line numbers of each change that `commit` makes to the text file `path`."""
        options = ("--unified=0", "--histogram", "--text", "--no-renames")
        diff = self._git.run_process(("diff-tree", *options, commit.parent_id, commit.id, "--", f":(literal){path}"))
        return [
            (_parse_range(old_start, old_count), _parse_range(new_start, new_count))
            for old_start, old_count, new_start, new_count in _HUNK_HEADER.findall(diff.stdout)
        ]


def _read_file(git: GitRunner, commit_id: str, path: str) -> FileVersion | None:
    """Return the file `path` of the commit `commit_id`, or None if it has no such file."""
    entry = git.run_process(("ls-tree", "-z", commit_id, "--", f":(literal){path}")).stdout
    if not entry:
        return None
    mode, object_type, object_id = entry.partition(b"\t")[0].split()
    if object_type != b"blob":
        kind = "submodule" if mode == _SUBMODULE_MODE else "directory that is a file in another commit"
        raise InvalidInputError(f"{path} in {commit_id} is a {kind}, which this benchmark cannot replay.")
    return FileVersion(mode, git.run_process(("cat-file", "blob", object_id.decode())).stdout)


def _is_text(file: FileVersion) -> bool:
    return file.mode != _SYMLINK_MODE and b"\0" not in file.content


def _split_lines(file: FileVersion | None) -> list[bytes]:
    return [file.mode, *re.findall(rb"[^\n]*\n|[^\n]+", file.content)] if file else []


def _parse_range(start_text: bytes, count_text: bytes) -> slice:
    """Parse a range of a hunk's header. An empty range is given by the line before it."""
    line_count = int(count_text or 1)
    start = int(start_text) + (line_count == 0)
    return slice(start, start + line_count)
