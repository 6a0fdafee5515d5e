"""Substitutes arguments into a command's or a skill's template, and separates shell commands from text."""

import re
import shlex
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_SHELL_COMMAND = re.compile(r"(?ms)^[ \t]*```![ \t]*\n(?P<block>.*?)\n[ \t]*```|(?<!\S)!`(?P<inline>[^`\n]+)`")
_QUOTED_OR_ESCAPED = re.compile(r"""(?s)\\.|'[^']*'|"(?:\\.|[^"\\])*"|(?P<open_quote>['"])""")


class Segment(NamedTuple):
    """A part of a prompt: text, or a shell command that stands for its output."""

    text: str
    is_command: bool = False


def expand_template(
    template: str, arguments: str, argument_names: Sequence[str], variables: Mapping[str, str]
) -> list[Segment]:
    """Return the segments of `template` with its placeholders replaced. An argument never becomes shell syntax.

    Args:
        template: The text with `$ARGUMENTS`, `$ARGUMENTS[N]`, `$N`, `$name` and `${VARIABLE}`. N starts at 0.
        arguments: All that the user typed after the command's name.
        argument_names: The name of each argument, by position.
        variables: The value of each `${VARIABLE}`.
    """
    substitution = _Substitution(arguments, argument_names, variables)
    segments = []
    end_index = 0
    for match in _SHELL_COMMAND.finditer(template):
        segments.append(Segment(template[end_index : match.start()]))
        segments.append(Segment(match["inline"] or match["block"], is_command=True))
        end_index = match.end()
    segments.append(Segment(template[end_index:]))
    return substitution.expand_segments(segments)


def substitute_arguments(template: str, arguments: str, variables: Mapping[str, str]) -> str:
    """Like `expand_template`, for a template whose shell commands stay text."""
    segments = _Substitution(arguments, (), variables).expand_segments([Segment(template)])
    return "".join(segment.text for segment in segments)


class _Substitution:
    def __init__(self, arguments: str, argument_names: Sequence[str], variables: Mapping[str, str]) -> None:
        self._has_used_argument = False
        self._arguments = arguments
        self._words = _split_arguments(arguments)
        self._argument_names = list(argument_names)
        self._variables = variables
        names = "|".join(map(re.escape, ["ARGUMENTS", *sorted(argument_names, key=len, reverse=True)]))
        self._pattern = re.compile(
            r"\$\{(?P<variable>\w+)\}|(?P<backslashes>\\{0,2})"
            rf"\$(?:ARGUMENTS\[(?P<index>\d{{1,4}})\]|(?P<short_index>\d{{1,4}})(?!\w)|(?P<name>{names})(?!\w))"
        )

    def expand_segments(self, segments: Sequence[Segment]) -> list[Segment]:
        """Return `segments` with their placeholders replaced. If none takes an argument, the arguments follow."""
        expanded_segments = list(map(self._expand_segment, segments))
        if self._arguments and not self._has_used_argument:
            expanded_segments.append(Segment(f"\n\nARGUMENTS: {self._arguments}"))
        return expanded_segments

    def _expand_segment(self, segment: Segment) -> Segment:
        def replace_placeholder(match: re.Match[str]) -> str:
            backslashes = match["backslashes"] or ""
            if backslashes == "\\":
                return match[0][1:]
            if (value := self._find_value(match)) is None:
                return match[0]
            if segment.is_command:
                words = self._words if match["name"] == "ARGUMENTS" else [value]
                value = _quote_value(value, words, preceding_source=segment.text[: match.start()])
            return backslashes + value

        return segment._replace(text=self._pattern.sub(replace_placeholder, segment.text))

    def _find_value(self, match: re.Match[str]) -> str | None:
        """Return the value of the placeholder `match`, or None if it stays as it is."""
        if match["variable"]:
            return self._variables.get(match["variable"])
        if match["name"] == "ARGUMENTS":
            self._has_used_argument = True
            return self._arguments
        if match["name"]:
            index = self._argument_names.index(match["name"])
        else:
            index = int(match["index"] or match["short_index"])
        if index >= len(self._words):
            return "" if match["name"] else None
        self._has_used_argument = True
        return self._words[index]


def _split_arguments(arguments: str) -> list[str]:
    try:
        return shlex.split(arguments)
    except ValueError:  # An apostrophe in prose is not a quote.
        return arguments.split()


def _quote_value(value: str, words: Sequence[str], preceding_source: str) -> str:
    """Return shell source for `value` inside quotes, or for its `words` outside them."""
    open_quotes = (match["open_quote"] for match in _QUOTED_OR_ESCAPED.finditer(preceding_source))
    if quote := next(filter(None, open_quotes), ""):
        return f"{quote}{shlex.quote(value)}{quote}"
    return shlex.join(words) if value else ""
