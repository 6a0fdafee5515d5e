"""Finds the part of a file that is most similar to an `old_string` that does not occur in it."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator

MIN_SIMILARITY = 0.5
MAX_SHOWN_LINES = 30
_MAX_COMPARED_CHARACTERS = 4000
_MAX_ANCHORS = 40
_MAX_CANDIDATES = 200
_FRAGMENT_CHARACTERS = 5
_MAX_LINE_CHARACTERS = 300
_LEADING_CONTEXT_LINES = 3


def describe_nearest_match(text: str, old_string: str) -> str:
    """Return the numbered lines of `text` that are most similar to `old_string`, or "" if none is similar.

    The time is linear in the length of `text`: only the surroundings of the rarest substrings are compared.
    """
    old_string = old_string.strip("\r\n")
    sample = old_string[:_MAX_COMPARED_CHARACTERS]
    expected_trigrams = _count_trigrams(sample)
    spans = dict.fromkeys(itertools.islice(_find_candidate_spans(text, sample), _MAX_CANDIDATES))
    scores = {span: _compute_similarity(expected_trigrams, text[slice(*span)]) for span in spans}
    if not scores or max(scores.values()) < MIN_SIMILARITY:
        return ""
    start, end = max(scores, key=scores.__getitem__)
    old_lines = old_string.replace("\r\n", "\n").split("\n")
    if sample != old_string:
        end = _find_span_end(text, start, len(old_lines), len(old_string))
    lines = text[start:end].replace("\r\n", "\n").removesuffix("\r").split("\n")
    return _format_lines(lines, old_lines, text.count("\n", 0, start) + 1)


def _find_candidate_spans(text: str, sample: str) -> Iterator[tuple[int, int]]:
    """Yield the spans of `text` that share a substring with `sample`, starting with the rarest substring."""
    lines = re.findall(r"\S(?:.*\S)?", sample)
    words = re.findall(r"\w{3,}", sample)
    fragments = re.findall(rf"\S.{{{_FRAGMENT_CHARACTERS - 1}}}", sample)
    anchors = [
        anchor
        for group in (lines, words, fragments)
        for anchor in sorted(dict.fromkeys(group), key=len, reverse=True)[: _MAX_ANCHORS // 3]
    ]
    counts = {anchor: text.count(anchor) for anchor in anchors}
    line_count = sample.count("\n") + 1
    for anchor in sorted(filter(counts.get, counts), key=counts.__getitem__):
        offset = sample.index(anchor)
        for match in re.finditer(re.escape(anchor), text):
            start = _find_span_start(text, match.start(), sample.count("\n", 0, offset), offset)
            yield start, _find_span_end(text, start, line_count, len(sample))


def _find_span_start(text: str, position: int, line_count: int, length: int) -> int:
    """Return the start of the line `line_count` lines above `position`, or go back `length` in a very long line."""
    lower_bound = max(position - 2 * length - _MAX_LINE_CHARACTERS, 0)
    start = position
    for _ in range(line_count + 1):
        start = text.rfind("\n", lower_bound, start)
        if start < 0:
            return max(position - length, 0) if lower_bound else 0
    return start + 1


def _find_span_end(text: str, start: int, line_count: int, length: int) -> int:
    """Return the end of `line_count` lines from `start`, or advance by about `length` in a very long line."""
    upper_bound = start + 2 * length + _MAX_LINE_CHARACTERS
    end = start - 1
    for _ in range(line_count):
        end = text.find("\n", end + 1, upper_bound)
        if end < 0:
            return len(text) if upper_bound >= len(text) else start + length + length // 4
    return end


def _count_trigrams(text: str) -> Counter[str]:
    normalized = " ".join(text.split())
    return Counter(normalized[index : index + 3] for index in range(len(normalized) - 2))


def _compute_similarity(expected_trigrams: Counter[str], candidate: str) -> float:
    """Return a value from 0 to 1. Additional text in `candidate` counts little: `old_string` may be part of a line."""
    trigrams = _count_trigrams(candidate)
    shared_count = (trigrams & expected_trigrams).total()
    return shared_count / max(expected_trigrams.total() + 0.1 * (trigrams.total() - shared_count), 1)


def _format_lines(lines: list[str], old_lines: list[str], first_line_number: int) -> str:
    """Return `lines` as Read shows them, around the first one that differs from `old_lines`."""
    differences = (
        index
        for index, (line, old_line) in enumerate(zip(lines, old_lines, strict=False))
        if line != old_line and not (index == 0 and line.endswith(old_line))
    )
    difference_index = next(differences, 0)
    first_index = max(min(difference_index - _LEADING_CONTEXT_LINES, len(lines) - MAX_SHOWN_LINES), 0)
    numbered_lines = [
        f"{first_line_number + index}\t{line[:_MAX_LINE_CHARACTERS]}{'[…]' if len(line) > _MAX_LINE_CHARACTERS else ''}"
        for index, line in enumerate(lines[first_index : first_index + MAX_SHOWN_LINES], start=first_index)
    ]
    is_whitespace_only = "".join("".join(old_lines).split()) in "".join("".join(lines).split())
    difference = "differs only in whitespace, first" if is_whitespace_only else "first differs"
    return "\n".join(
        [f"The nearest match {difference} on line {first_line_number + difference_index}:", *numbered_lines]
    )
