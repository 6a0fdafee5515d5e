"""Applies a model's edit in the file's own style: its line endings, tabs and byte order mark."""

import itertools
import re

from orchestrator.agent.tools.base import ToolError
from orchestrator.agent.tools.nearest_match import describe_nearest_match

_BYTE_ORDER_MARK = "\ufeff"
_NEWLINE_PATTERN = re.compile(r"\r?\n")
_TAB_WIDTHS = (4, 2, 8)
_MAX_LISTED_MATCHES = 10


def replace_text(text: str, old_string: str, new_string: str, *, replace_all: bool) -> tuple[str, int]:
    """Return `text` with `old_string` replaced, and the number of matches. Text outside the matches is unchanged."""
    if not old_string and not text:
        return new_string, 1
    if not old_string or old_string == new_string:
        raise ToolError("old_string must differ from new_string, and may be empty only for a new or empty file.")
    variants = [(old_string, new_string)]
    if "\t" in text:
        variants += [
            (_convert_to_tabs(old_string, width), _convert_to_tabs(new_string, width)) for width in _TAB_WIDTHS
        ]
    for old_variant, new_variant in variants:
        pattern = re.compile(r"\r?\n".join(map(re.escape, _NEWLINE_PATTERN.split(old_variant))))
        match_count = len(pattern.findall(text))
        if match_count > 1 and not replace_all:
            raise ToolError(
                f"old_string occurs {match_count} times, on lines {_list_match_lines(pattern, text)}. "
                "Give more of its context, or set replace_all."
            )
        if match_count:
            return _replace_matches(pattern, _NEWLINE_PATTERN.split(new_variant), text), match_count
    raise ToolError(f"old_string is not in the file. {describe_nearest_match(text, old_string)}".rstrip(" "))


def _list_match_lines(pattern: re.Pattern[str], text: str) -> str:
    matches = list(itertools.islice(pattern.finditer(text), _MAX_LISTED_MATCHES + 1))
    line_numbers = [str(text.count("\n", 0, match.start()) + 1) for match in matches[:_MAX_LISTED_MATCHES]]
    return ", ".join(line_numbers) + (" and later" if len(matches) > _MAX_LISTED_MATCHES else "")


def match_line_endings(old_text: str, new_text: str) -> str:
    """Return `new_text` with the line endings and the byte order mark of `old_text`."""
    if _detect_line_ending(old_text) == "\r\n":
        new_text = _NEWLINE_PATTERN.sub("\r\n", new_text)
    if old_text.startswith(_BYTE_ORDER_MARK):
        return _BYTE_ORDER_MARK + new_text.removeprefix(_BYTE_ORDER_MARK)
    return new_text


def _replace_matches(pattern: re.Pattern[str], new_lines: list[str], text: str) -> str:
    default_line_ending = _detect_line_ending(text)

    def build_replacement(match: re.Match[str]) -> str:
        newline = _NEWLINE_PATTERN.search(match[0])
        line_ending = newline[0] if newline else default_line_ending
        return line_ending.join(new_lines)

    return pattern.sub(build_replacement, text)


def _detect_line_ending(text: str) -> str:
    return "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"


def _convert_to_tabs(text: str, tab_width: int) -> str:
    return re.sub(rf"(?m)^(?: {{{tab_width}}})+", lambda indent: "\t" * (len(indent[0]) // tab_width), text)
