"""Detects hidden tests that were once committed, in their present form or in an earlier one."""

import posixpath
import re
from collections.abc import Iterable, Mapping

from orchestrator.git.runner import GitRunner
from orchestrator.workspace.history.source import HistoryUnavailableError

MAX_SEARCHED_BYTES = 100_000_000
"""The size of the packs that are searched at most."""
_MIN_LINE_LENGTH = 12
_BOILERPLATE_LINE = re.compile(rb"(import|from|use|package|#include|#!|if __name__|unittest\.main)\b")


def check_hidden_tests_absent(git: GitRunner, base: str, hidden_files: Mapping[str, bytes]) -> None:
    """Raise HistoryUnavailableError if an ancestor of `base` has content of `hidden_files` that `base` lacks.

    That is an identical file at any path, or a single line in a file with the same extension.
    """
    pack_bytes = sum(file.stat().st_size for file in (git.directory / "objects/pack").iterdir())
    if pack_bytes > MAX_SEARCHED_BYTES:
        raise HistoryUnavailableError(f"over {MAX_SEARCHED_BYTES // 10**6} MB cannot be searched for hidden tests")
    if _has_identical_file(git, base, hidden_files.values()) or _has_common_line(git, base, hidden_files):
        raise HistoryUnavailableError("it contains lines of the hidden tests")


def _has_identical_file(git: GitRunner, base: str, contents: Iterable[bytes]) -> bool:
    base_listing = git("ls-tree", "-r", base)
    blobs = (git("hash-object", "--stdin", stdin=content) for content in set(contents) if content.strip())
    return any(blob not in base_listing and git.resolve_revision(f"{blob}^{{object}}") for blob in blobs)


def _has_common_line(git: GitRunner, base: str, hidden_files: Mapping[str, bytes]) -> bool:
    suffixes = {posixpath.splitext(path)[1] or posixpath.basename(path) for path in hidden_files}
    pathspecs = sorted(f"*{suffix}" for suffix in suffixes)
    hidden_lines = {line.strip() for content in hidden_files.values() for line in content.splitlines()}
    base_text = git.run_process(("grep", "-h", "-a", "-e", "", base, "--", *pathspecs), accepted_exit_codes=(0, 1))
    hidden_lines.difference_update(map(bytes.strip, base_text.stdout.splitlines()))
    hidden_lines = {
        line for line in hidden_lines if len(line) >= _MIN_LINE_LENGTH and not _BOILERPLATE_LINE.match(line)
    }
    if not hidden_lines:
        return False
    # Some commit has added each line of the history. A merge's own lines have one plus sign for each parent.
    options = ("--format=", "--patch", "--cc", "--unified=0", "--text", "--no-renames", "--full-history")
    patches = git.run_binary("log", *options, base, "--", *pathspecs)
    return any(line.lstrip(b"+").strip() in hidden_lines for line in patches.splitlines() if line.startswith(b"+"))
