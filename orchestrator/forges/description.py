"""Renders a run as the title and description of a pull request, and as a comment."""

import re

from orchestrator.records.run import Status
from orchestrator.reporting.text import format_cost, format_headline
from orchestrator.result_facts import ResultFact, RunResult, format_facts
from orchestrator.text import format_duration, strip_control_characters, truncate_line, truncate_middle

MAX_TITLE_CHARACTERS = 120
MAX_RESULT_CHARACTERS = 40_000
"""GitHub's limit for a whole description is 65,536."""
MARKER_PREFIX = "<!-- orchestrator:"
"""The start of every comment that this package posts."""
_START_MARKER = f"{MARKER_PREFIX} start -->"
_END_MARKER = f"{MARKER_PREFIX} end -->"
_WORD_JOINER = "\u2060"
# Matches the position inside a mention, a reference to an issue, the URL of an issue, or the start of a marker.
_ACTIVE_SYNTAX = re.compile(
    r"(?<=@)(?<![a-z0-9]@)(?=\w)|(?<=[#!])(?=\d)|(?<=\bGH-)(?=\d)|(?:(?<=/issues/)|(?<=/pull/)|(?<=/pulls/))(?=\d)"
    r"|(?<=<!)(?=--)",
    re.IGNORECASE,
)


def escape_references(text: str) -> str:
    """Insert an invisible character into each mention and reference in `text`.

    A code block is not enough: a title has none, and a squash merge copies the description into a commit message.
    """
    return _ACTIVE_SYNTAX.sub(_WORD_JOINER, strip_control_characters(text))


def format_code_block(text: str) -> str:
    """Return `text` in a Markdown code block, whose fence is longer than any in `text`."""
    fence = "`" * max(3, *(len(backticks) + 1 for backticks in re.findall("`*", text)))
    return f"{fence}text\n{text}\n{fence}"


def format_title(status: Status) -> str:
    """Return the first line of the run's first goal."""
    first_goal = (*status.earlier_goals, status.goal)[0]
    return escape_references(truncate_line(first_goal.partition("\n")[0], MAX_TITLE_CHARACTERS))


def format_result_block(status: Status) -> str:
    """Return the headline and the facts that `status RUN` shows, without its local paths and commands."""
    facts = [
        ResultFact("Goal", (truncate_line(status.goal, 200),)),
        *RunResult.from_status(status).list_facts(),
        ResultFact("Cost", (f"{format_cost(status)}, {format_duration(status.seconds)}",)),
    ]
    text = f"{format_headline(status)}\n\n{format_facts(facts)}"
    return format_code_block(truncate_middle(escape_references(text), MAX_RESULT_CHARACTERS))


def format_description(status: Status, commit: str, issue_number: int | None, previous_description: str = "") -> str:
    """Return the description for the run's result `commit`. What people have added around it is kept."""
    paragraphs = [format_result_block(status), f"These facts describe commit {commit}."]
    if issue_number is not None:
        paragraphs.append(f"{'Closes' if status.state == 'succeeded' else 'Refs'} #{issue_number}")
    section = "\n\n".join([_START_MARKER, *paragraphs, _END_MARKER])
    before, has_start, remainder = previous_description.partition(_START_MARKER)
    _, has_end, after = remainder.partition(_END_MARKER)
    if has_start and has_end:
        return before + section + after
    return f"{section}\n\n{previous_description}".strip()


def format_marker(key: str) -> str:
    """Return the invisible first line of a comment, by which a restarted watcher finds it."""
    return f"{MARKER_PREFIX} {key} -->"
