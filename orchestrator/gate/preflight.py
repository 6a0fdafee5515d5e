"""Distinguishes a misconfigured check from one that the base's code fails, before any model call."""

import logging
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass

from orchestrator.errors import EndCause, RunAbortedError
from orchestrator.gate import reruns
from orchestrator.gate.context import GateContext
from orchestrator.gate.pins import path_patterns
from orchestrator.gate.pins.command_analysis import KNOWN_TOOLS
from orchestrator.gate.pins.policy import CANNOT_RUN_EXIT_CODES, PinPolicy
from orchestrator.gate.tool_errors import PYTEST_USAGE_EXIT_CODE, ErrorKind, ToolError, find_tool_errors
from orchestrator.records.check_results import CommandResult
from orchestrator.text import truncate_line
from orchestrator.workspace.setup_state import SetupError
from orchestrator.workspace.withheld_variables import (
    find_variable_denials,
    find_withheld_variables,
    format_withheld_variables,
)

logger = logging.getLogger(__name__)

GATE_HINT = "`orchestrator resume RUN --gate COMMAND` corrects it"
SETUP_HINT = "`orchestrator resume RUN --setup COMMAND` corrects it"
_SERVER_PATTERN = r"([Ll]isten|[Bb]ind|[Ss]erver?|Socket)\(|(run|serve)\(.*port|http\.server|runserver|uvicorn|--port"
_NON_SERVER_PATHSPECS = (":!*.md", ":!*.rst", ":!*.yml", ":!*.yaml")
"""These files often name both the project's server and the port of its database."""
_SANDBOX_HINT = (
    "change the scenario and submit it again. If that is not the cause, or the run is to remove the need, "
    "name it in the goal"
)
_MAX_LISTED_DENIALS = 5
_USAGE_ERRORS = (ErrorKind.SYNTAX, ErrorKind.TOOLCHAIN, ErrorKind.SUBCOMMAND, ErrorKind.OPTION)
_COMMON_SUBCOMMANDS = ("test", "run", "check", "build", "verify", "clippy", "nextest")
_ECOSYSTEM_TERMS = {
    "package.json": r"package\.json|npm|node|javascript|typescript",
    "Cargo.toml": r"cargo|rust|crate",
    "go.mod": r"(?-i:Go)|go\.mod|golang",
    "pom.xml": r"pom\.xml|maven|java",
    "Makefile": r"makefile",
}
"""By manifest, the words with which a goal asks for a project that has it."""
_MIN_MISSPELLED_WORD_LENGTH = 4
"""Shorter words often differ by one letter on purpose, as in test_a.py and test_b.py."""


class ConfigurationError(RunAbortedError):
    """The scenario's gate or setup can't work on the base. `description` is the message without `hint`."""

    def __init__(self, description: str, hint: str, cause: EndCause | None = "gate_command") -> None:
        super().__init__(f"{description}; {hint}", cause=cause)
        self.description = description


def build_setup_error(error: SetupError) -> ConfigurationError:
    """Build the error that aborts a run whose `setup` has failed on the base with `error`."""
    return ConfigurationError(f"setup fails on the base: {error}", SETUP_HINT, cause="setup_command")


@dataclass(frozen=True)
class Preflight:
    """Validates one check against its run on the base."""

    context: GateContext
    pins: PinPolicy

    def validate_command(self, run: CommandResult) -> None:
        """Raise ConfigurationError if `run` failed because of the command line or the sandbox, not the project."""
        self._validate_access(run)
        errors = self._find_errors(run)
        for error in errors:
            if self._is_fatal(error):
                missing_name = "" if self._is_environment_error(error) else error.name
                raise self._build_error(error.message, missing_name)
            logger.info(
                "`%s` fails on the base with %r, which the run may fix", self.pins.check.command_line, error.message
            )
        if run.exit_code in CANNOT_RUN_EXIT_CODES and not errors and self.context.requires_runnable_base:
            raise self._build_error(truncate_line(run.output[-300:], 300) or f"exit status {run.exit_code}")

    def validate_usage(self, run: CommandResult) -> None:
        """Validate `run` like `validate_command`, but accept missing files: hidden tests provide them."""
        for error in self._find_errors(run):
            is_missing_from_path = error.kind is ErrorKind.PROGRAM and "/" not in error.name
            if (is_missing_from_path or self._is_environment_error(error)) and self._is_fatal(error):
                raise self._build_error(error.message)

    def validate_report(self, run: CommandResult) -> None:
        """Raise ConfigurationError if the base's tests pass without a readable report: no candidate could do better."""
        check = self.pins.check
        has_passed = run.exited_successfully and not reruns.discards_exit_status(check.command_line)
        requires_report = check.junit and self.context.requires_runnable_base
        if requires_report and run.report_error and has_passed and not self.pins.has_nothing_to_run:
            raise ConfigurationError(
                f"the gate's command `{check.command_line}` exits with 0, but {run.report_error}",
                f"change `junit` in the scenario if it is wrong; if the command is, {GATE_HINT}",
            )

    def describe_sandbox_causes(self, run: CommandResult) -> list[str]:
        """Return notes on what `run` has lacked in the sandbox, if it has failed. None of it is known as the cause."""
        if run.ok:
            return []
        notes = [denial.description for denial in run.denials[:_MAX_LISTED_DENIALS]]
        if names := find_withheld_variables(self.context.workspace, self.pins.check.command_line, run.output):
            notes.append(format_withheld_variables(names))
        return notes

    def _validate_access(self, run: CommandResult) -> None:
        """Raise ConfigurationError if the sandbox made `run` fail: no change to the code should have to mend that."""
        # Known failures may be what needs the access. A goal that names the subject may be to do without it.
        if run.ok or run.tolerated_failures or not self.context.requires_runnable_base:
            return
        denials = [*run.denials, *find_variable_denials(self.context.workspace.scenario, run.output)]
        denials = [denial for denial in denials if denial.is_confirmed and not self._is_named_in_goal(denial.subject)]
        denials = [denial for denial in denials if not self._is_own_port(denial.subject)]
        if denials:
            causes = " ".join(denial.description for denial in denials[:_MAX_LISTED_DENIALS]).removesuffix(".")
            description = f"the gate's command `{self.pins.check.command_line}` fails in the sandbox. {causes}"
            raise ConfigurationError(description, _SANDBOX_HINT, cause=None)

    def _is_own_port(self, subject: str) -> bool:
        """Return whether `subject` is a loopback port on which the check or a file of the base starts a server.

        That server may be what is broken, while an unrelated process of the host has its port.
        """
        host, _, port = subject.partition(":")
        if host != "localhost":
            return False
        port_pattern = f"(^|[^0-9]){port}([^0-9]|$)"
        command = self.pins.check.command_line
        if re.search(port_pattern, command) and re.search(_SERVER_PATTERN, command):
            return True
        patterns = ("-E", "--all-match", "-e", port_pattern, "-e", _SERVER_PATTERN)
        arguments = ("grep", "-q", "-I", *patterns, self.context.base.commit, "--", *_NON_SERVER_PATHSPECS)
        return self.context.workspace.mirror.git.run_query(*arguments) is not None

    def _find_errors(self, run: CommandResult) -> list[ToolError]:
        # unittest reports a module that it was given and can't import as a failed test.
        argument_parts = {part for argument in self.pins.analysis.arguments for part in argument.split(".")}
        # After a usage error, pytest's report lists the collected tests as failed, although none ran.
        has_test_failures = (
            bool(run.get_tests_with_outcome("failed") - argument_parts) and run.exit_code != PYTEST_USAGE_EXIT_CODE
        )
        if run.exit_code == 0 or run.timed_out or has_test_failures:
            return []
        return list(find_tool_errors(run, self.pins.analysis))

    def _is_fatal(self, error: ToolError) -> bool:
        if error.kind is ErrorKind.SYNTAX:
            return True
        if self._is_requested(error):
            return False
        if self._is_typo(error):
            return True
        if not self.context.requires_runnable_base:
            return False
        return self._is_environment_error(error) or not self._is_plausible_addition(error)

    def _is_environment_error(self, error: ToolError) -> bool:
        """Return whether `error` concerns a tool, and not a file that the repository could gain."""
        is_program = error.kind in (ErrorKind.PROGRAM, ErrorKind.MODULE)
        return error.kind in _USAGE_ERRORS or (is_program and posixpath.basename(error.name) in KNOWN_TOOLS)

    def _is_requested(self, error: ToolError) -> bool:
        """Return whether the goal or `editable` shows that the run is to add what `error` names."""
        if self._is_environment_error(error):
            return error.kind is ErrorKind.OPTION and self._is_named_in_goal(error.name.partition("=")[0])
        if error.kind is ErrorKind.MANIFEST:
            return self._is_manifest_requested(error.name) or self.pins.is_editable(error.name)
        if error.kind is ErrorKind.MAKE_TARGET and self._is_manifest_requested("Makefile"):
            return True
        path = _extract_path(error)
        is_editable = error.kind in (ErrorKind.PATH, ErrorKind.PROGRAM) and self.pins.is_editable(path)
        return is_editable or self._is_named_in_goal(path) or self._is_named_in_goal(posixpath.basename(path))

    def _is_manifest_requested(self, manifest: str) -> bool:
        return bool(re.search(rf"\b(?:{_ECOSYSTEM_TERMS[manifest]})\b", self._goal, re.IGNORECASE))

    def _is_named_in_goal(self, name: str) -> bool:
        if name in ("test", "tests"):  # Most goals have these words in their prose.
            return bool(re.search(rf"`[^`]*\b{name}\b[^`]*`|\b{name}/|\b{name} (?:target|script|dir)", self._goal))
        return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", self._goal))

    @property
    def _goal(self) -> str:
        scenario = self.context.workspace.scenario
        return scenario.goal or "\n".join(task.goal for task in scenario.tasks)

    def _is_typo(self, error: ToolError) -> bool:
        """Return whether `error` names a misspelling of something that exists."""
        match error.kind:
            case ErrorKind.SUBCOMMAND:
                return _is_misspelling_of_any(error.name, _COMMON_SUBCOMMANDS)
            case ErrorKind.MAKE_TARGET | ErrorKind.PACKAGE_SCRIPT:
                return _is_misspelling_of_any(error.name, self.pins.analysis.task_names)
            case ErrorKind.MODULE:
                is_tool_typo = error.name not in KNOWN_TOOLS and _is_misspelling_of_any(error.name, KNOWN_TOOLS)
                return is_tool_typo or self._is_misspelled_path(f"{error.name.replace('.', '/')}.py")
            case ErrorKind.PATH | ErrorKind.PROGRAM:
                return self._is_misspelled_path(_extract_path(error))
        return False

    def _is_misspelled_path(self, path: str) -> bool:
        base = self.context.base
        # After a `cd`, the tool names the path relative to that directory.
        full_paths = {word for word in self.pins.analysis.argument_paths if word.endswith(f"/{path}")} or {path}
        existing_paths = [*base.entries, *base.directories]
        lacks_directory = path_patterns.is_test_file(path) and any(entry.endswith(f"/{path}") for entry in base.entries)
        return lacks_directory or any(_is_misspelling_of_any(full_path, existing_paths) for full_path in full_paths)

    def _is_plausible_addition(self, error: ToolError) -> bool:
        """Return whether a goal would commonly add what `error` names without saying so."""
        if error.kind is ErrorKind.PROGRAM:
            return False
        if not any(map(path_patterns.SOURCE_FILE_PATTERN.search, self.context.base.entries)):
            return True
        match error.kind:
            case ErrorKind.MANIFEST:
                return self.pins.has_nothing_to_run
            case ErrorKind.MAKE_TARGET:
                # A pinned makefile can't gain a target.
                makefiles = [path for path in self.pins.analysis.makefiles if path in self.context.base]
                return any(map(self.pins.is_editable, makefiles)) if makefiles else self.pins.has_nothing_to_run
            case ErrorKind.PATH:
                path = _extract_path(error)
                return (
                    bool(path_patterns.SOURCE_FILE_PATTERN.search(path))
                    or path_patterns.is_check_script(path)
                    or path in path_patterns.TEST_DIRECTORIES
                )
        return self.pins.check.kind == "command" or path_patterns.is_check_script(error.name)

    def _build_error(self, message: str, missing_name: str = "") -> ConfigurationError:
        causes = "; ".join([message, *self.context.missing_dependency_notes])
        hint = GATE_HINT
        if missing_name:
            hint += f". If the run is to create `{missing_name}`, name it in the goal"
        return ConfigurationError(f"the gate's command `{self.pins.check.command_line}` can't run: {causes}", hint)


def _extract_path(error: ToolError) -> str:
    """Return the name in `error` as a path, without a pytest node id or Go's `/...` wildcard."""
    return posixpath.normpath(error.name.partition("::")[0].removesuffix("/..."))


def _is_misspelling_of_any(name: str, originals: Iterable[str]) -> bool:
    return any(abs(len(name) - len(original)) <= 1 and is_misspelling(name, original) for original in originals)


def is_misspelling(name: str, original: str) -> bool:
    """Return whether `name` and `original` differ in one word only, by a single typing error."""
    parts = re.findall(r"[a-zA-Z]+|[^a-zA-Z]", name)
    original_parts = re.findall(r"[a-zA-Z]+|[^a-zA-Z]", original)
    if len(parts) != len(original_parts):
        return False
    differences = [pair for pair in zip(parts, original_parts, strict=True) if pair[0] != pair[1]]
    if len(differences) != 1:
        return False
    word, original_word = differences[0]
    return max(len(word), len(original_word)) >= _MIN_MISSPELLED_WORD_LENGTH and _is_one_edit(word, original_word)


def _is_one_edit(first: str, second: str) -> bool:
    """Return whether one substitution, insertion, deletion or transposition turns `first` into `second`."""
    while first and first[:1] == second[:1]:
        first = first[1:]
        second = second[1:]
    is_transposition = first[:2] == second[:2][::-1] and first[2:] == second[2:]
    return first[1:] in (second[1:], second) or first == second[1:] or is_transposition
