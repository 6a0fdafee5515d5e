"""Reads the Markdown files of a project's configuration."""

from pathlib import Path

import bracex

from orchestrator.errors import InvalidInputError
from orchestrator.front_matter import MarkdownFile, decode_text, parse_markdown
from orchestrator.project.files import ProjectFiles
from orchestrator.text import truncate_middle

MAX_FILE_CHARACTERS = 100_000
MAX_BRACE_EXPANSIONS = 1000


def read_markdown(files: ProjectFiles, path: Path) -> MarkdownFile | None:
    """Return the front matter and the body of `path`. Return None if it is refused or invalid, with a warning."""
    if (content := files.read_file(path)) is None:
        return None
    try:
        return parse_markdown(decode_text(content), files.format_path(path))
    except InvalidInputError as error:
        files.warnings.append(f"skipped {error}")
        return None


def limit_text(files: ProjectFiles, path: Path, text: str) -> str:
    """Return `text`, the content of `path`, truncated to MAX_FILE_CHARACTERS with a warning."""
    if len(text) > MAX_FILE_CHARACTERS:
        files.warn(path, f"truncated to the limit of {MAX_FILE_CHARACTERS:,} characters")
    return truncate_middle(text, MAX_FILE_CHARACTERS)


def expand_path_patterns(files: ProjectFiles, path: Path, file: MarkdownFile) -> tuple[str, ...]:
    """Return the globs under the key `paths` of `file`, with their braces expanded."""
    patterns = []
    for pattern in file.get_list("paths"):
        try:
            patterns += bracex.expand(pattern, keep_escapes=True, limit=MAX_BRACE_EXPANSIONS)
        except bracex.ExpansionLimitException:
            files.warn(path, f"a pattern in `paths` has over {MAX_BRACE_EXPANSIONS:,} expansions, and matches nothing")
            patterns.append(pattern)
    return tuple(pattern.removeprefix("./").lstrip("/") for pattern in patterns)
