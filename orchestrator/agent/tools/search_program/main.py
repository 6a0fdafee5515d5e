"""Executes a request, and prints one page of its results."""

import itertools
import json
import os
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable

from orchestrator.agent.tools.search_program.content import search_content
from orchestrator.agent.tools.search_program.protocol import SearchError, SearchRequest, SearchResponse
from orchestrator.agent.tools.search_program.scratch_git import ScratchGit
from orchestrator.agent.tools.search_program.selection import FileSelector

MAX_RESULT_BYTES = 20_000
MAX_LISTED_PATHS = 6


def _take_page(lines: Iterable[str], offset: int, limit: int) -> tuple[list[str], bool]:
    """Return at most `limit` of `lines` from `offset`, within MAX_RESULT_BYTES, and whether more follow."""
    page: list[str] = []
    byte_count = 0
    for line in itertools.islice(lines, offset, None):
        byte_count += len(json.dumps(line, ensure_ascii=False).encode(errors="replace"))
        if page and (len(page) == limit or byte_count > MAX_RESULT_BYTES):
            return page, True
        page.append(line)
    return page, False


def _format_paths(paths: list[str]) -> str:
    listed_paths = sorted(paths, key=lambda path: (path.rstrip("/").count("/"), not path.endswith("/")))
    suffix = f" and {len(paths) - MAX_LISTED_PATHS:,} more" if len(paths) > MAX_LISTED_PATHS else ""
    return ", ".join(listed_paths[:MAX_LISTED_PATHS]) + suffix


def execute_request(request: SearchRequest) -> SearchResponse:
    """Return the requested page of results. Raise SearchError if the path or the pattern is invalid."""
    request["path"] = request["path"].replace("$TMPDIR", os.environ["TMPDIR"])
    omissions = defaultdict[str, list[str]](list)
    with tempfile.TemporaryDirectory(prefix=".search-") as scratch_directory:
        git = ScratchGit(scratch_directory)
        paths = FileSelector(request, git, omissions).list_paths()
        lines: Iterable[str] = paths
        total = f"{len(paths):,} paths"
        if query := request["query"]:
            lines, total = search_content(request, query, paths, git, omissions)
        page, has_more = _take_page(lines, request["offset"], request["limit"])
    return SearchResponse(
        lines=page,
        has_more=has_more,
        total=total,
        file_count=len(paths),
        omissions={reason: _format_paths(omitted_paths) for reason, omitted_paths in omissions.items()},
    )


def main() -> None:
    """Execute the request in the first argument, and print the response."""
    os.environ["LC_ALL"] = "C.UTF-8"  # In other locales, git matches bytes instead of characters.
    try:
        response = execute_request(json.loads(sys.argv[1]))
    except (SearchError, OSError) as search_error:
        sys.exit(str(search_error))
    sys.stdout.buffer.write(json.dumps(response, ensure_ascii=False).encode(errors="replace"))
