"""Finds the user's variables that commands do not get, although the project refers to them."""

import re
from collections.abc import Iterable

from orchestrator.records.check_results import SandboxDenial
from orchestrator.sandbox.denials import list_error_lines
from orchestrator.sandbox.environment import list_withheld_variables
from orchestrator.sandbox.network.indexes.loader import load_index_config
from orchestrator.scenario import Scenario
from orchestrator.text import format_list
from orchestrator.workspace.workspace import Workspace

_IDENTIFIER = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_MISSING_VARIABLE_ERROR = re.compile(
    r"KeyError: |not (?:set|defined|present)|unbound variable|must be set|is required|missing", re.IGNORECASE
)
# Documents, lock files and the configuration of CI services name variables that the tests do not read.
_SKIPPED_PATHSPECS = tuple(
    f":(exclude){pattern}" for pattern in ("*.md", "*.rst", "*.lock", "*-lock.*", ".github/*", ".gitlab-ci.yml")
)


def find_withheld_variables(workspace: Workspace, command: str, output: str) -> list[str]:
    """Return the names of the withheld variables that `command`, its `output` or the base commit's files mention.

    Those that `command` or `output` mentions come first. A name that a command gets with another value is omitted.
    """
    withheld_names = _list_missing_variables(workspace.scenario)
    names = [name for name in withheld_names if name not in workspace.shell.env and _IDENTIFIER.fullmatch(name)]
    if not names:
        return []
    patterns = (f"-e{name}" for name in names)
    options = ("-I", "-h", "--only-matching", "--word-regexp", "--fixed-strings")
    matches = workspace.mirror.git.run_query(
        "grep", *options, *patterns, workspace.mirror.baseline, "--", *_SKIPPED_PATHSPECS
    )
    mentioned_names = (*_select_mentioned(names, (command, output)), *_select_mentioned(names, (matches or "",)))
    return list(dict.fromkeys(mentioned_names))


def find_variable_denials(scenario: Scenario, output: str) -> list[SandboxDenial]:
    """Return the withheld variables that `output` reports as missing."""
    error_lines = filter(_MISSING_VARIABLE_ERROR.search, list_error_lines(output))
    description = "Commands do not get the variable {}. To pass it on, add it to `sandbox.env`."
    names = _select_mentioned(_list_missing_variables(scenario), error_lines) if scenario.sandbox else []
    return [SandboxDenial(subject=name, description=description.format(name)) for name in names]


def describe_withheld_variables(scenario: Scenario) -> str:
    """Return a note about the withheld variables that the commands of `scenario` name, or "" if there are none."""
    commands = [scenario.setup or "", *(check.command_line for check in scenario.gate)]
    if scenario.app:
        commands.append(scenario.app.start)
    # A command that assigns a variable does not need the user's value, unless it also expands it.
    references = (re.sub(r"\b\w+=", " ", command) for command in commands)
    names = _select_mentioned(_list_missing_variables(scenario), references)
    if not names:
        return ""
    return format_withheld_variables(names)


def format_withheld_variables(names: Iterable[str]) -> str:
    """Return a note that commands lack the variables `names`."""
    return f"commands do not get {format_list(names)} from your environment; `sandbox.env` passes a variable on"


def _list_missing_variables(scenario: Scenario) -> list[str]:
    """Return the withheld variables, apart from those of package indexes, which commands get without their logins."""
    index_variables = load_index_config().env if scenario.sandbox else {}
    return [name for name in list_withheld_variables(scenario.sandbox) if name not in index_variables]


def _select_mentioned(names: Iterable[str], texts: Iterable[str]) -> list[str]:
    identifiers = {identifier for text in texts for identifier in _IDENTIFIER.findall(text)}
    return [name for name in names if name in identifiers]
