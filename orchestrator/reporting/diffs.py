"""Parses a git diff by file, and truncates it to a size that a page can display."""

import logging
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from orchestrator.errors import RunAbortedError
from orchestrator.git.mirror import Mirror
from orchestrator.git.runner import GitError

if TYPE_CHECKING:
    from unidiff.patch import PatchedFile

MAX_FILE_BYTES = 40_000
MAX_TOTAL_BYTES = 120_000
"""The limit on the hunks of all files together."""
MAX_FILES = 300
_REGULAR_FILE_MODE = "100644"
_CSS_CLASS_BY_PREFIX = {"+": "add", "-": "del", "@": "hunk"}
_HEADER_PREFIX = "diff --git "
_FILE_START = re.compile(rb"^(?=diff --git )", re.MULTILINE)
_TARGET_PATH_START = re.compile(r' "?b/')
_SAME_PATHS = re.compile(r"a/(.+) b/\1")
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class FileDiff:
    """The changes to one file. The line counts include the lines lost to truncation."""

    path: str
    description: str
    """Says whether the file is new, deleted, renamed or binary, or has a new mode."""
    added_count: int
    removed_count: int
    lines: list[tuple[str, str]]
    """The CSS class and the text of each line."""
    is_truncated: bool


@dataclass(frozen=True)
class TruncatedDiff:
    """The part of a diff that is within the size limits."""

    files: list[FileDiff]
    omission_notice: str = ""
    """Says why some or all of the files are missing."""


def load_diff(mirror: Mirror, old_commit: str, new_commit: str, path: str = "") -> TruncatedDiff:
    """Return the diff between two commits of `mirror`, limited to the file or directory `path` if there is one.

    If git fails, return no files and the error message.
    """
    if old_commit == new_commit:
        return TruncatedDiff([])
    try:
        raw_diff = mirror.get_diff(old_commit, new_commit, path=path)
    except (RunAbortedError, GitError) as error:
        logger.info("Omitting the diff from %s to %s: %s", old_commit, new_commit, error)
        return TruncatedDiff([], f"Cannot show the diff: {error}")
    return parse_diff(raw_diff)


def parse_diff(raw_diff: bytes) -> TruncatedDiff:
    """Parse the output of `git diff`, up to the limits on files and bytes."""
    sections = _FILE_START.split(raw_diff)[1:]
    files = []
    remaining_bytes = MAX_TOTAL_BYTES
    for section in sections[:MAX_FILES]:
        files.append(_parse_file(section, min(remaining_bytes, MAX_FILE_BYTES)))
        remaining_bytes = max(0, remaining_bytes - min(len(section), MAX_FILE_BYTES))
    if len(sections) > MAX_FILES:
        return TruncatedDiff(files, f"{len(sections) - MAX_FILES:,} more files are omitted.")
    return TruncatedDiff(files)


def _parse_file(section: bytes, max_bytes: int) -> FileDiff:
    """Parse one file's section of a diff, and keep the whole lines within the first `max_bytes` of its hunks."""
    # Only the header goes to unidiff: it rejects a truncated hunk, and would visit every line of a huge one.
    hunks_offset = section.find(b"\n@@")
    if hunks_offset < 0:
        hunks_offset = len(section)
    path, description = _parse_header(section[:hunks_offset].decode(errors="replace"))
    hunks = section[hunks_offset:]
    lines = hunks[:max_bytes].decode(errors="replace").split("\n")[1:-1]
    return FileDiff(
        path=path,
        description=description,
        added_count=hunks.count(b"\n+"),
        removed_count=hunks.count(b"\n-"),
        lines=[(_CSS_CLASS_BY_PREFIX.get(line[:1], ""), line) for line in lines],
        is_truncated=len(hunks) > max_bytes,
    )


def _parse_header(header: str) -> tuple[str, str]:
    """Return the file's path and a description of the change. If the header is ambiguous, return both raw paths."""
    # The import takes 3 ms, and `orchestrator status` loads this module without parsing a diff.
    from unidiff.errors import UnidiffParseError
    from unidiff.patch import PatchSet

    raw_paths = header.partition("\n")[0].removeprefix(_HEADER_PREFIX)
    # git does not quote a space, so unidiff would split a path such as "plan b/notes" in the wrong position.
    if len(_TARGET_PATH_START.findall(raw_paths)) > 1:
        if same_paths := _SAME_PATHS.fullmatch(raw_paths):
            return same_paths[1], _parse_header(header.replace(same_paths[1], "file"))[1]
        logger.info("Showing the ambiguous paths %r unparsed", raw_paths)
        return raw_paths, ""
    try:
        file = PatchSet(header)[0]
    except UnidiffParseError as error:
        logger.info("Showing the paths %r unparsed: %s", raw_paths, error)
        return raw_paths, ""
    header_path = file.source_file if file.is_removed_file else file.target_file
    return _strip_path_prefix(header_path), _describe_change(file)


def _describe_change(file: PatchedFile) -> str:
    """Describe what the hunks of `file` do not show."""
    parts = []
    if file.is_added_file:
        parts.append(_append_mode("new file", file.target_mode))
    elif file.is_removed_file:
        parts.append(_append_mode("deleted file", file.source_mode))
    else:
        if file.source_mode != file.target_mode:
            parts.append(f"new mode {file.target_mode}")
        source_path = _strip_path_prefix(file.source_file)
        if source_path != _strip_path_prefix(file.target_file):
            parts.append(f"rename from {source_path}")
    if file.is_binary_file:
        parts.append("Binary")
    return "; ".join(parts)


def _append_mode(label: str, mode: str | None) -> str:
    return label if mode == _REGULAR_FILE_MODE else f"{label} mode {mode}"


def _strip_path_prefix(header_path: str) -> str:
    """Remove the quotes and the `a/` or `b/`. Escapes remain, so that a control character stays visible."""
    if header_path.startswith('"'):
        header_path = header_path[1:-1]
    return header_path.partition("/")[2]
