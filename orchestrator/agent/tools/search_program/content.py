"""Searches the content of the selected files, and formats the matches as grep does."""

import codecs
import itertools
import os
import stat
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from orchestrator.agent.tools.search_program.matchers import GitMatcher, LineMatch, MultilineMatcher
from orchestrator.agent.tools.search_program.protocol import ContentQuery, SearchRequest
from orchestrator.agent.tools.search_program.scratch_git import ScratchGit

MAX_LINE_CHARACTERS = 500
BINARY_DETECTION_BYTES = 8000


def _prepare_sources(paths: list[str], scratch_directory: str, omissions: dict[str, list[str]]) -> dict[str, str]:
    """Return the file to search for each readable one of `paths`: itself or, if it has a BOM, a copy in UTF-8."""
    sources: dict[str, str] = {}
    for path in paths:
        try:
            if not stat.S_ISREG(os.stat(path).st_mode):
                raise OSError("not a regular file")
            with open(path, "rb", buffering=0) as file:
                start = file.read(4)
                encoding = _detect_bom_encoding(start)
                text = (start + file.readall()).decode(encoding, "replace") if encoding else None
        except OSError:
            omissions["unreadable"].append(path)
            continue
        sources[path] = path if text is None else f"{scratch_directory}/{len(sources)}"
        if text is not None:
            with open(sources[path], "wb") as copy:
                copy.write(text.encode())
    return sources


def _detect_bom_encoding(start: bytes) -> str | None:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8-sig" if start.startswith(codecs.BOM_UTF8) else None


def _is_binary(path: str) -> bool:
    with open(path, "rb") as file:
        return b"\0" in file.read(BINARY_DETECTION_BYTES)


def search_content(
    request: SearchRequest, query: ContentQuery, paths: list[str], git: ScratchGit, omissions: dict[str, list[str]]
) -> tuple[Iterable[str], str]:
    """Return the lines of the result, up to at least the end of the requested page, and the result's size."""
    matcher = MultilineMatcher(query) if query["multiline"] else GitMatcher(query, git)
    sources = _prepare_sources(paths, git.scratch_directory, omissions)
    counts_by_source = matcher.count_matches(list(sources.values())) if sources else {}
    counts = {}
    for path, source in sources.items():
        if source in counts_by_source and _is_binary(source):
            omissions["binary"].append(path)
        elif source in counts_by_source:
            counts[path] = counts_by_source[source]
    total = f"{sum(counts.values()):,} matches in {len(counts):,} files"
    if query["output_mode"] == "files_with_matches" or not counts:
        return counts, total
    if query["output_mode"] == "count":
        return (f"{path}:{count}" for path, count in counts.items()), total

    def format_files() -> Iterator[str]:
        # In batches, so that only the files on the requested page are searched a second time.
        for batch in itertools.batched(counts, 50, strict=False):
            matches = matcher.find_matches([sources[path] for path in batch])
            for path in batch:
                name = "" if path == request["path"] else path
                yield from _format_matches(query, name, sources[path], matches.get(sources[path], []))

    has_context = query["lines_before"] or query["lines_after"]
    return itertools.islice(format_files(), 1 if has_context else 0, None), total


def _format_matches(query: ContentQuery, name: str, source: str, matches: list[LineMatch]) -> Iterator[str]:
    """Yield `matches` in grep's format. With context lines, `--` precedes each group of adjacent lines."""

    def format_line(separator: str, line_number: int, text: str, column: int = 0) -> str:
        fields = [name, str(line_number) if query["line_numbers"] else ""]
        return separator.join([*filter(None, fields), _truncate_line(text.rstrip("\r\n"), column)])

    matches_by_line = defaultdict(list)
    for match in matches:
        matches_by_line[match.line_number].append(match)
    preceding_lines = deque[tuple[int, str]](maxlen=query["lines_before"])
    last_printed = -1
    context_end = 0
    with open(source, encoding="utf-8", errors="replace", newline="\n") as file:
        for line_number, line in enumerate(file, start=1):
            if line_matches := matches_by_line.get(line_number):
                is_adjacent = line_number - len(preceding_lines) == last_printed + 1
                if not is_adjacent and (query["lines_before"] or query["lines_after"]):
                    yield "--"
                yield from (format_line("-", *preceding) for preceding in preceding_lines)
                preceding_lines.clear()
                if query["only_matching"]:
                    yield from (format_line(":", line_number, match.text) for match in line_matches)
                else:
                    yield format_line(":", line_number, line, line_matches[0].column)
                context_end = line_number + query["lines_after"]
                last_printed = line_number
            elif line_number <= context_end:
                yield format_line("-", line_number, line)
                last_printed = line_number
            else:
                preceding_lines.append((line_number, line))


def _truncate_line(line: str, column: int) -> str:
    """Return at most MAX_LINE_CHARACTERS of `line`, including those at `column`."""
    start = max(min(column - MAX_LINE_CHARACTERS // 4, len(line) - MAX_LINE_CHARACTERS), 0)
    end = start + MAX_LINE_CHARACTERS
    return f"{'[…]' if start else ''}{line[start:end]}{'[…]' if end < len(line) else ''}"
