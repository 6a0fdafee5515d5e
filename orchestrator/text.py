"""Sanitizes, truncates and formats text for prompts and for display."""

import difflib
import re
from collections.abc import Iterable

_ANSI_ESCAPE_PATTERN = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_CONTROL_CHARACTER_PATTERN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def replace_surrogates(text: str) -> str:
    """Replace lone surrogates, which file names and model output can hold and JSON can't."""
    return text.encode(errors="replace").decode()


def strip_control_characters(text: str) -> str:
    """Remove ANSI escapes, bidirectional overrides, and control characters other than tab and newline."""
    return _CONTROL_CHARACTER_PATTERN.sub("", _ANSI_ESCAPE_PATTERN.sub("", replace_surrogates(text)))


def escape_control_characters(text: str) -> str:
    """Replace the control characters that `strip_control_characters` removes with their escape sequences."""
    return _CONTROL_CHARACTER_PATTERN.sub(lambda match: ascii(match[0])[1:-1], replace_surrogates(text))


def truncate_line(text: str, width: int = 100) -> str:
    """Return `text` as one printable line of at most `width` characters."""
    line = " ".join(strip_control_characters(text[: width * 20]).split())
    return line if len(line) <= width else line[: width - 1] + "…"


def truncate_middle(text: str, limit: int) -> str:
    """Keep `limit` characters of `text`: a third from its start, and the rest from its end, where errors appear."""
    if len(text) <= limit:
        return text
    head_length = limit // 3
    tail_length = limit - head_length
    return f"{text[:head_length]}\n[… {len(text) - limit} characters cut …]\n{text[-tail_length:]}"


def format_list(names: Iterable[str], limit: int = 3) -> str:
    """Join the first `limit` of `names` with commas, and append the number of the others."""
    all_names = list(names)
    suffix = f" and {len(all_names) - limit} more" if len(all_names) > limit else ""
    return ", ".join(all_names[:limit]) + suffix


def format_count(count: int, noun: str) -> str:
    """Return `count` with the singular or plural of `noun`, such as "1,200 files"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_duration(seconds: float) -> str:
    """Return `seconds` in its two largest units, such as "1h05m", "2m30s" or "45s"."""
    total_minutes, remaining_seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(total_minutes, 60)
    if hours:
        return f"{hours}h{minutes:02}m"
    if minutes:
        return f"{minutes}m{remaining_seconds:02}s"
    return f"{remaining_seconds}s"


def suggest_spelling(word: str, valid_words: Iterable[str]) -> str:
    """Return a hint that names the closest of `valid_words` to `word`, or all of them if none is close."""
    choices = list(valid_words)
    matches = difflib.get_close_matches(word.lower(), choices, n=1, cutoff=0.6)
    return f"Did you mean '{matches[0]}'?" if matches else f"Choose from: {', '.join(choices)}."
