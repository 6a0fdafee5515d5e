"""Parses a metric's value from a benchmark's output."""

import json
import logging
import math
import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from orchestrator.errors import OrchestratorError
from orchestrator.text import strip_control_characters, truncate_line

_NUMBER = r"[-+]?(?:[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?"
# Possessive, so that `1.2.3`, `0,93`, `9/10` and `1:30` are rejected rather than parsed in part.
_QUANTITY = re.compile(
    rf"""["']?(?:[\w.]+\()?(?P<number>(?>{_NUMBER}))(?![.,:/_x]\d)"""
    r"(?: ?(?P<unit>%|(?:[nuµμm]?s|min|[kKMGT]i?B|[kKMGB])(?!\w)(?! ?[:=])))?"
)
_JSON_START = re.compile(r"^(?=[{\[])", re.MULTILINE)
_MAX_JSON_VALUES = 500
logger = logging.getLogger(__name__)


class MetricParseError(OrchestratorError):
    """A run gave no value. The message is a phrase that follows the command: "prints no metric 'loss'"."""


class MetricValue(NamedTuple):
    """One run's value of a metric."""

    value: float
    unit: str
    is_unique: bool
    """The output has no other value under this name."""


def parse_metric(output: str, name: str) -> MetricValue:
    """Return the last value that `output` has under `name`, in the least ambiguous notation that it uses."""
    output = strip_control_characters(output.replace("\r", "\n")).replace("\ufeff", "")
    matches_by_notation = list(_find_text_values(output, name))
    json_values = list(_find_json_values(output, name))
    value_texts = next((matches for matches in matches_by_notation if matches), [])
    # A top-level key of a JSON value takes precedence over the same key nested inside it.
    if json_values and len(value_texts) <= output.count(f'"{name}"'):
        value_texts = json_values
    if not value_texts:
        raise MetricParseError(f"prints no metric '{name}'")
    quantity = _QUANTITY.match(value_texts[-1])
    if not quantity or not math.isfinite(_parse_number(quantity)):
        raise MetricParseError(f"prints '{truncate_line(value_texts[-1], 30)}' for '{name}', which is not a number")
    all_quantities = map(_QUANTITY.match, chain(json_values, *matches_by_notation))
    distinct_values = {_parse_number(match) for match in all_quantities if match}
    return MetricValue(_parse_number(quantity), quantity["unit"] or "", is_unique=len(distinct_values) == 1)


def _parse_number(quantity: re.Match[str]) -> float:
    # Round to twelve digits, so that adding floats in another order does not count as an improvement.
    return float(f"{float(quantity['number'].replace(',', '')):.12g}")


def _find_text_values(output: str, name: str) -> Iterator[list[str]]:
    """Yield the texts that stand for the metric's value, as one list per notation, least ambiguous first."""
    label = rf"(?<![\w@./-]){re.escape(name)}"
    field_start = r"(?m)(?:^|[,;|])[ \t]*"
    assignment = rf"""{label}["']?[ \t]*[:=][ \t]*(?=([^\n]{{0,60}}))"""
    patterns = (
        rf"(?<![^\W\d] ){assignment}",  # "train loss: 0.2" is a different metric from "loss: 0.3".
        assignment,
        # "f1 0.2 loss 0.3"
        rf"{field_start}(?:[^\W\d][^\s,;|]*+[ \t]+{_NUMBER}%?[ \t]+)*{label}[ \t]+(?=({_NUMBER}.{{0,8}}))",
        rf"(?<![\w.,:/+-])({_NUMBER}%?)[ \t]+{label}(?![\w@/-])",  # "0 errors"
    )
    for flags in (re.NOFLAG, re.IGNORECASE):
        for pattern in patterns:
            yield re.findall(pattern, output, flags)


def _find_json_values(output: str, name: str) -> Iterator[str]:
    """Yield the value at `name`, which may be a path such as `results.0.mean`, of each JSON value in `output`."""
    end_offset = 0
    for match in list(_JSON_START.finditer(output))[-_MAX_JSON_VALUES:]:
        if match.end() < end_offset:  # It is inside the previous value.
            continue
        try:
            value, end_offset = json.JSONDecoder().raw_decode(output, match.end())
            for key in name.split("."):
                value = value[int(key) if isinstance(value, list) else key]
            yield json.dumps(value)
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            logger.debug("the output at offset %d is not JSON with the key %r: %r", match.end(), name, error)
