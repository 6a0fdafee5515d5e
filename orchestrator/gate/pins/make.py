"""Parses enough of make's syntax to determine which commands a target runs."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

MAKEFILE_NAMES = ("GNUmakefile", "makefile", "Makefile")
"""The default file names, in make's search order."""

_INCLUDE = re.compile(r"(?m)^[-s]?include[ \t]+(.*)")
_ASSIGNMENT = re.compile(r"(?:export\s+|override\s+)?([\w.-]+)\s*(\+|[:?!]*)=\s*(.*)")
_RULE = re.compile(r"([^:=#]+)::?([^;]*);?(.*)")
_VARIABLE_REFERENCE = re.compile(r"(?<!\$)\$[({]([\w.-]+)[)}]")
_DEFAULT_VARIABLES = {"MAKE": "make", "CURDIR": ".", "PWD": ".", "CC": "cc"}
_MAX_EXPANSION_DEPTH = 5
_MAX_LINE_CHARACTERS = 100_000
"""A longer line is not expanded further, because variables can grow exponentially."""

logger = logging.getLogger(__name__)


@dataclass
class _Rule:
    prerequisites: str = ""
    recipe_lines: list[str] = field(default_factory=list)


def list_includes(text: str) -> list[str]:
    """Return the paths that the makefile `text` includes."""
    return [path for line in _INCLUDE.findall(text) for path in line.split()]


def split_logical_lines(text: str) -> list[str]:
    """Return the lines of the makefile `text`, with continuation lines joined."""
    return re.sub(r"\\\r?\n", " ", text).splitlines()


def list_targets(text: str) -> list[str]:
    """Return the targets for which the makefile `text` has a rule."""
    _, rules = _parse_makefile(text)
    return list(rules)


def iter_recipe_lines(text: str, targets: Sequence[str]) -> Iterator[str]:
    """Yield the shell lines that the makefile `text` runs for `targets` and their prerequisites.

    If `targets` is empty, the default goal is used.
    """
    variables, rules = _parse_makefile(text)
    first_target = next((name for name in rules if not name.startswith(".")), "")
    default_goal = variables.get(".DEFAULT_GOAL") or first_target
    rule_names = {target: name for name in rules for target in (name, *_expand_variables(name, variables).split())}
    pending_targets = list(targets or [default_goal])
    visited_names = set[str]()
    while pending_targets:
        name = rule_names.get(pending_targets.pop())
        if not name or name in visited_names:
            continue
        visited_names.add(name)
        pending_targets += _expand_variables(rules[name].prerequisites, variables).split()
        for line in rules[name].recipe_lines:
            yield _expand_variables(line, variables).lstrip("\t @-+").replace("$$", "$")


def _expand_variables(line: str, variables: Mapping[str, str]) -> str:
    for _ in range(_MAX_EXPANSION_DEPTH):
        if len(line) > _MAX_LINE_CHARACTERS:
            logger.warning("a makefile line of %d characters is not expanded further: %.100s", len(line), line)
            break
        line = _VARIABLE_REFERENCE.sub(lambda match: variables.get(match[1], ""), line)
    return line


def _parse_makefile(text: str) -> tuple[dict[str, str], dict[str, _Rule]]:
    """Return the variables of the makefile `text`, and its rules by unexpanded target."""
    variables = dict(_DEFAULT_VARIABLES)
    rules = defaultdict[str, _Rule](_Rule)
    current_targets: list[str] = []
    for line in split_logical_lines(text):
        if line.startswith("\t"):
            for target in current_targets:
                rules[target].recipe_lines.append(line)
        elif match := _ASSIGNMENT.fullmatch(line.strip()):
            name, operator, value = match.groups()
            variables[name] = f"{variables.get(name, '')} {value}" if operator == "+" else value
        elif match := _RULE.match(line):
            targets, prerequisites, inline_recipe = match.groups()
            current_targets = targets.split()
            for target in current_targets:
                rules[target].prerequisites += f" {prerequisites}"
                rules[target].recipe_lines.append(inline_recipe)
    return variables, rules
