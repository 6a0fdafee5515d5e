"""Finds the matches of a pattern in files."""

import os
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from orchestrator.agent.tools.search_program.protocol import ContentQuery, SearchError
from orchestrator.agent.tools.search_program.scratch_git import ScratchGit

_EMPTY_BLOB_ID = b"e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
_INVALID_INDEX_PATH = re.compile(r"/(?:\.\.?|\.git|)/", re.IGNORECASE)
_CRLF_OPTION = "(*ANYCRLF)"
"""Makes PCRE's `$` match before the CR of a CRLF."""


class LineMatch(NamedTuple):
    """One match, or one line of a multiline match."""

    line_number: int
    column: int
    text: str


class GitMatcher:
    """Matches single lines with `git grep`, in a work tree that holds a link to the root directory."""

    def __init__(self, query: ContentQuery, git: ScratchGit) -> None:
        self._query = query
        self._git = git
        self._work_tree = f"{git.scratch_directory}/tree"
        self._current_directory = os.getcwd()
        self._link_names: dict[str, str] = {}
        os.mkdir(self._work_tree)

    def count_matches(self, paths: list[str]) -> dict[str, int]:
        return {path: int(count) for path, count in self._run_grep(paths, ["--count"], r"([^\0]+)\0(\d+)\n")}

    def find_matches(self, paths: list[str]) -> dict[str, list[LineMatch]]:
        options = ["-n", "--column", *(["-o"] if self._query["only_matching"] else [])]
        matches = defaultdict(list)
        for path, line_number, column, text in self._run_grep(paths, options, r"([^\0]+)\0(\d+)\0(\d+)\0(.*)\n"):
            character_column = len(os.fsdecode(os.fsencode(text)[: int(column) - 1]))
            matches[path].append(LineMatch(int(line_number), character_column, text))
        return matches

    def _run_grep(self, paths: list[str], options: list[str], record_pattern: str) -> Iterator[tuple[str, ...]]:
        """Search `paths`, and yield the groups of each `record_pattern` in the output. The first is the path."""
        paths_by_entry = defaultdict(list)
        for path in paths:
            paths_by_entry[self._create_entry(path)].append(path)
        index = b"".join(b"100644 %s\t%s\0" % (_EMPTY_BLOB_ID, os.fsencode(entry)) for entry in sorted(paths_by_entry))
        self._run_git("update-index", "-z", "--index-info", stdin=index)
        case_options = ["-i"] if self._query["ignore_case"] else []
        pattern = _CRLF_OPTION + self._query["pattern"].replace("\n", r"\n")
        output = self._run_git("grep", "--no-color", "--text", "-zP", *case_options, *options, "-e", pattern)
        os.remove(f"{self._git.scratch_directory}/git/index")
        for record in re.finditer(record_pattern, os.fsdecode(output)):
            yield from ((path, *record.groups()[1:]) for path in paths_by_entry[record[1]])

    def _create_entry(self, path: str) -> str:
        """Return the name of `path` in the work tree. Git reads a file through a linked directory, but not a link."""
        absolute_path = os.path.realpath(path) if os.path.islink(path) else os.path.join(self._current_directory, path)
        directory, name = "/", absolute_path[1:]
        if _INVALID_INDEX_PATH.search(absolute_path):
            directory, name = os.path.split(absolute_path)
        if directory not in self._link_names:
            self._link_names[directory] = str(len(self._link_names))
            os.symlink(directory, f"{self._work_tree}/{self._link_names[directory]}")
        return f"{self._link_names[directory]}/{name}"

    def _run_git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        process = self._git.run_command(self._work_tree, *self._git.scratch_options, *arguments, stdin=stdin)
        if process.returncode not in (0, 1):
            reason = process.stderr.decode(errors="replace").strip().replace(_CRLF_OPTION, "")
            raise SearchError(reason.replace("fatal: -e option,", "Invalid pattern") or "git grep was killed.")
        return process.stdout


class MultilineMatcher:
    """Matches whole files with Python's `re`, since `git grep` cannot match across lines."""

    def __init__(self, query: ContentQuery) -> None:
        self._only_matching = query["only_matching"]
        flags = re.MULTILINE | re.DOTALL | (re.IGNORECASE if query["ignore_case"] else 0)
        try:
            with warnings.catch_warnings(action="error"):  # `re` would misread [[:alpha:]], with only a warning.
                self._pattern = re.compile(query["pattern"], flags)
        except (re.PatternError, FutureWarning) as error:
            raise SearchError(f"Invalid pattern: {error}. With multiline, the syntax is that of Python's re.") from None

    def count_matches(self, paths: list[str]) -> dict[str, int]:
        counts = {path: sum(1 for _ in self._pattern.finditer(_read_text(path))) for path in paths}
        return {path: count for path, count in counts.items() if count}

    def find_matches(self, paths: list[str]) -> dict[str, list[LineMatch]]:
        return {path: list(self._match_text(_read_text(path))) for path in paths}

    def _match_text(self, text: str) -> Iterator[LineMatch]:
        line_number = 1
        position = 0
        for match in self._pattern.finditer(text):
            line_number += text.count("\n", position, match.start())
            position = match.start()
            column = position - text.rfind("\n", 0, position) - 1
            for index, line in enumerate(match[0].removesuffix("\n").split("\n")):
                yield LineMatch(line_number + index, 0 if index else column, line)


def _read_text(path: str) -> str:
    with open(path, "rb") as file:
        return file.read().decode("utf-8-sig", "replace").replace("\r\n", "\n")
