"""The request and the response of the search program."""

from typing import Literal, TypedDict


class ContentQuery(TypedDict):
    """What Grep looks for in the selected files."""

    pattern: str
    output_mode: Literal["content", "files_with_matches", "count"]
    ignore_case: bool
    multiline: bool
    only_matching: bool
    line_numbers: bool
    lines_before: int
    lines_after: int


class SearchRequest(TypedDict):
    """Selects the files under `path`. An empty `globs` or `name_globs` selects all."""

    path: str
    globs: list[str]
    excluded_globs: list[str]
    name_globs: list[str]
    query: ContentQuery | None
    """None lists the selected paths."""
    offset: int
    limit: int


class SearchResponse(TypedDict):
    """One page of results."""

    lines: list[str]
    has_more: bool
    total: str
    """The size of the whole result, such as "120 files"."""
    file_count: int
    """The number of selected files."""
    omissions: dict[str, str]
    """By reason: some of the paths whose content is not in the result."""


class SearchError(Exception):
    """The request cannot be executed. The message goes to the model."""
