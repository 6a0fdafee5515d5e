"""Collects per-test results through the hooks that the gate loads into test runners.

PYTHONPATH loads the hooks for pytest, unittest and tox, and NODE_OPTIONS those for `node --test`, Jest, Vitest and
Mocha. Shims on PATH wrap `go test` and `cargo test`.

Each runner process writes one report file, with one JSON array `[kind, name, value]` per line:

    test        the test `name` has the outcome `value`
    queued      the test or file `name` counts as failed, unless it gets an outcome or is dequeued
    dequeued    the file `name` is no longer queued
    unfinished  the test `name` was queued, and never ended
    file        the runner took tests from the file `name`
    skip        the test `name` was skipped by code in the file `value`
    rerun       the test `name` failed, and is retried
    meddler     code in the file `name` has patched the runner
    partial     the runner executes only the tests that the setting `selected_tests` names
    monitored   the runner checks the tests that the setting `monitored_tests` names for side effects
    effect      a monitored test has the side effect `name`
    tolerant    the failures that the setting `known_failures` names do not affect the runner's exit code
    end         the runner finished

The hooks read their settings from settings.json in their own directory.
"""

import json
import logging
import os
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from orchestrator.filesystem import UnreadableFileError, open_file_inside, write_file_inside
from orchestrator.records.check_results import CaseOutcome, CommandResult
from orchestrator.text import escape_control_characters
from orchestrator.workspace.workspace import Workspace

_HOOK_SOURCE_DIRECTORY = Path(__file__).with_name("hooks")
_SHIMMED_PROGRAMS = ("cargo", "go", "node", "tox")
_PYTHONPATH_ASSIGNMENT = re.compile(r"\bPYTHONPATH(?:=|[ \t]*:*=[ \t]*)")
_OUTCOME_PRECEDENCE: tuple[CaseOutcome, ...] = ("skipped", "passed", "failed")
"""If two runner processes report one test, the outcome that comes later here counts."""
logger = logging.getLogger(__name__)


class NodeStartupFailure(Enum):
    """The messages with which Node exits at start-up because of the gate's reporter options."""

    DESTINATION_MISMATCH = "must match the number of specified '--test-reporter-destination'"
    """The project names a reporter with no destination."""
    UNSUPPORTED_OPTION = "not allowed in NODE_OPTIONS"
    """Node is too old for reporters."""


@dataclass(frozen=True)
class HookSettings:
    """What the hooks do in one run besides reporting. A hook may ignore any setting; its report shows if it did not."""

    selected_tests: Set[str] | None = None
    """The files, and the test ids without parameters, to execute. A runner may execute all of a test's file."""
    monitored_tests: Set[str] | None = None
    """The test ids without parameters to check for side effects."""
    known_failures: Set[str] | None = None
    """The tests, and the files that don't load, whose failure must not affect the exit code."""

    def serialize(self) -> bytes:
        return json.dumps({name: sorted(value) for name, value in vars(self).items() if value is not None}).encode()


class RunnerHooks:
    """The hooks and the report directory for one run of a command."""

    def __init__(self, workspace: Workspace, settings: HookSettings) -> None:
        self._workspace = workspace
        self._report_directory = Path(tempfile.mkdtemp(dir=workspace.temporary_directory))
        self._hook_directory = workspace.output_directory / "hooks"
        shutil.copytree(_HOOK_SOURCE_DIRECTORY, self._hook_directory, dirs_exist_ok=True)
        write_file_inside(workspace.output_directory, self._hook_directory / "settings.json", settings.serialize())
        self._shim_directory = self._hook_directory / "bin"
        self._search_path = workspace.shell.env.get("PATH", os.defpath)
        self._install_shims()

    def build_environment(self, node_failure: NodeStartupFailure | None = None) -> dict[str, str]:
        """Return the variables that load the hooks. `node_failure` is that of a previous attempt."""
        shell_env = self._workspace.shell.env
        python_path = str(self._hook_directory)
        if shell_env.get("PYTHONPATH"):
            python_path += os.pathsep + shell_env["PYTHONPATH"]
        # NODE_OPTIONS has the same quotes and escapes as JSON.
        node_preload = f"--require {json.dumps(str(self._hook_directory / 'node_preload.cjs'), ensure_ascii=False)}"
        node_options = (node_preload, self._build_node_options(node_failure), shell_env.get("NODE_OPTIONS"))
        return {
            "PATH": f"{self._shim_directory}{os.pathsep}{self._search_path}",
            "PYTHONPATH": python_path,
            "NODE_OPTIONS": " ".join(filter(None, node_options)),
            "ORCHESTRATOR_NODE_PRELOAD": node_preload,
            "ORCHESTRATOR_PYTHON": os.path.realpath(sys.executable),
            "ORCHESTRATOR_REPORTS": str(self._report_directory),
            "ORCHESTRATOR_PROJECT_DIRECTORY": str(self._workspace.working_directory.resolve()),
            "ORCHESTRATOR_HOOKS": str(self._hook_directory),
        }

    def read_reports(self) -> CommandResult:
        """Return the results that the hooks wrote. If a report is unreadable, the result has only the error."""
        try:
            return _merge_reports([self._read_report(path) for path in self._report_directory.iterdir()])
        except OSError as error:
            cause = f"its directory in TMPDIR can't be listed: {error.strerror}"
        except UnreadableFileError as error:
            cause = str(error)
        logger.warning("the per-test report in %s is unreadable: %s", self._report_directory, cause)
        return CommandResult(report_error=f"the per-test report is unreadable: {cause}")

    def _install_shims(self) -> None:
        """Create a shim for each installed program. A missing one gets none, so that a command sees it as missing."""
        self._shim_directory.mkdir(exist_ok=True)
        for name in _SHIMMED_PROGRAMS:
            shim_path = self._shim_directory / name
            shim_path.unlink(missing_ok=True)
            if shutil.which(name, path=self._search_path):
                shutil.copyfile(_HOOK_SOURCE_DIRECTORY / "shim.sh", shim_path)
                shim_path.chmod(0o755)

    def _build_node_options(self, node_failure: NodeStartupFailure | None) -> str:
        if node_failure is NodeStartupFailure.UNSUPPORTED_OPTION:
            return ""
        hook_uri = self._hook_directory.as_uri()
        options = [
            f"--test-reporter={hook_uri}/node_reporter.cjs",
            "--test-reporter-destination=stderr",
            "--test-reporter-destination=stdout",
        ]
        # After a mismatch, the project's own reporter takes the second destination.
        if node_failure is None:
            options.append(f"--test-reporter={hook_uri}/node_default.cjs")
        return " ".join(options)

    def _read_report(self, path: Path) -> bytes:
        with open_file_inside(self._workspace.temporary_directory, path) as stream:
            return stream.read()


def add_hooks_to_pythonpath(script: str, *, is_makefile: bool = False) -> str:
    """Return `script` with the hook directory first in each assignment to PYTHONPATH, which would otherwise drop it."""

    def patch_line(line: str) -> str:
        dollar_sign = "$$" if is_makefile and line.startswith("\t") else "$"
        return _PYTHONPATH_ASSIGNMENT.sub(rf"\g<0>{dollar_sign}{{ORCHESTRATOR_HOOKS}}:", line)

    return "".join(map(patch_line, script.splitlines(keepends=True)))


def _merge_reports(reports: list[bytes]) -> CommandResult:
    if not reports:
        return CommandResult()
    tests: dict[str, CaseOutcome] = {}
    entries_by_kind = defaultdict[str, set[tuple[str, str]]](set)
    finished_count = 0
    monitored_count = 0
    is_tolerant_by_failed_report = list[bool]()
    for report in reports:
        final_outcomes: dict[str, CaseOutcome] = {}
        queued_names = set[str]()
        entries = list(_parse_entries(report))
        for kind, name, value in entries:
            if kind == "test":
                final_outcomes[name] = _parse_outcome(value)
            elif kind == "queued":
                queued_names.add(name)
            elif kind == "dequeued":
                queued_names.discard(name)
            elif kind == "end":
                finished_count += 1
            else:
                entries_by_kind[kind].add((name, value))
        for name in queued_names:
            final_outcomes.setdefault(name, "failed")
        kinds = {kind for kind, _, _ in entries}
        monitored_count += "monitored" in kinds
        if "failed" in final_outcomes.values():
            is_tolerant_by_failed_report.append("tolerant" in kinds)
        for name, outcome in final_outcomes.items():
            tests[name] = max(outcome, tests.get(name, outcome), key=_OUTCOME_PRECEDENCE.index)
    return CommandResult(
        tests=tests | {name: "failed" for name, _ in entries_by_kind["unfinished"]},
        finished=finished_count == len(reports),
        files=frozenset(name for name, _ in entries_by_kind["file"]),
        skips=frozenset(entries_by_kind["skip"]),
        runner_patchers=frozenset(name for name, _ in entries_by_kind["meddler"]),
        flaky=frozenset(name for name, _ in entries_by_kind["rerun"] if tests.get(name) == "passed"),
        ignores_known_failures=bool(is_tolerant_by_failed_report) and all(is_tolerant_by_failed_report),
        is_partial=bool(entries_by_kind["partial"]),
        is_monitored=monitored_count == len(reports),
        side_effects=frozenset(name for name, _ in entries_by_kind["effect"]),
    )


def _parse_outcome(value: str) -> CaseOutcome:
    """Return `value` as an outcome. An unknown value counts as a failure."""
    return value if value in _OUTCOME_PRECEDENCE else "failed"


def _parse_entries(report: bytes) -> Iterator[tuple[str, str, str]]:
    """Yield each line's kind, name and value. A malformed line, which may have held a failure, is an error."""
    for line_number, line in enumerate(report.splitlines(), 1):
        try:
            # Two tests' names may differ only in a control character, so it cannot be removed.
            kind, name, value = map(escape_control_characters, json.loads(line))
        except ValueError, TypeError, AttributeError, RecursionError:
            raise UnreadableFileError(f"line {line_number} is truncated or malformed") from None
        yield kind, name, value
