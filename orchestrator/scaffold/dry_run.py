"""Runs a scenario's gate on a copy of the project, as a run would on its base."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from orchestrator.errors import RunAbortedError
from orchestrator.gate.check_evaluator import RESULT_ATTACHMENT_NAME
from orchestrator.gate.context import GateContext, MemoryAttachmentStore
from orchestrator.gate.gate import Gate
from orchestrator.gate.ignored_files.provider import IgnoredFileProvider
from orchestrator.gate.preflight import ConfigurationError
from orchestrator.records.check_results import CheckResult
from orchestrator.records.verdict import GateVerdict
from orchestrator.scaffold.project_copy import ProjectCopy
from orchestrator.scenario import Scenario
from orchestrator.text import truncate_line

TIMEOUT_SECONDS = 120
MAX_OUTPUT_LINES = 5
MAX_LISTED_TESTS = 10
_FAILURE_LINE = re.compile(r"^not ok|FAIL|Error\b|^error|panicked|[✖✘●]|[1-9]\d* fail|# fail|^\S+:\d+: |^\d+\) ")
_SUCCESS_LINE = re.compile(r"ok |[✓✔√]|# (?!fail)")


@dataclass(frozen=True)
class DryRunResult:
    """How a gate did on the project as it is now."""

    is_runnable: bool
    is_met: bool
    outcome: str
    """A description for the user."""
    failed_tests: tuple[str, ...] = ()
    """The sorted ids of the tests that fail. Empty if there is no per-test report."""
    ignored_file_notes: tuple[str, ...] = ()
    """The ignored files that the gate needs, and those that it cannot get."""

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user should know before submitting the scenario."""
        if self.is_met:
            return (
                "The gate is met already. In solo and team mode, a run that changes behavior succeeds only with a "
                "test that fails on today's code. The agent is told to write one.",
                *self.ignored_file_notes,
            )
        if not self.is_runnable:
            return (
                "The gate doesn't run yet. Install what it needs, or add a `setup` command.",
                *self.ignored_file_notes,
            )
        return self.ignored_file_notes


def run_dry_run(project_copy: ProjectCopy, scenario: Scenario) -> DryRunResult:
    """Run the setup and the gate of `scenario` in `project_copy`, with a timeout of TIMEOUT_SECONDS for each check."""
    # Hidden tests are stored only when a run is submitted.
    checks = tuple(check.model_copy(update={"timeout": TIMEOUT_SECONDS, "hidden": None}) for check in scenario.gate)
    start_time = time.monotonic()
    try:
        with project_copy.acquire_workspace(scenario.model_copy(update={"gate": checks}), "gate") as workspace:
            attachment_store = MemoryAttachmentStore()
            base = project_copy.mirror.origin.base
            verdict = Gate(workspace, attachment_store).evaluate_commit(base)
            context = GateContext(workspace, attachment_store)
            failed_tests = _list_failed_tests(context, base)
            ignored_file_notes = tuple(_describe_ignored_files(context, base))
    except ConfigurationError as error:
        return DryRunResult(is_runnable=False, is_met=False, outcome=truncate_line(error.description, 400))
    except RunAbortedError as error:
        return DryRunResult(is_runnable=False, is_met=False, outcome=truncate_line(str(error), 400))
    result = _summarize_verdict(verdict, failed_tests, time.monotonic() - start_time)
    return replace(result, ignored_file_notes=ignored_file_notes)


def _summarize_verdict(verdict: GateVerdict, failed_tests: tuple[str, ...], duration_seconds: float) -> DryRunResult:
    gate_status = verdict.gate_status
    if gate_status.met or gate_status.passed or gate_status.failed:
        outcome = f"{gate_status}{_format_failed_tests(failed_tests)}"
        return DryRunResult(is_runnable=True, is_met=gate_status.met, outcome=outcome, failed_tests=failed_tests)
    if duration_seconds >= TIMEOUT_SECONDS:
        outcome = f"not met within the dry run's timeout of {TIMEOUT_SECONDS} s"
        return DryRunResult(is_runnable=True, is_met=False, outcome=outcome)
    has_no_tests = any(check.passed == check.failed == 0 for check in gate_status.checks)
    return DryRunResult(is_runnable=not has_no_tests, is_met=False, outcome=_describe_failure(verdict))


def _list_failed_tests(context: GateContext, commit: str) -> tuple[str, ...]:
    """Return the ids of the tests that failed on `commit`, from the results that the gate has stored."""
    check_count = len(context.workspace.scenario.gate)
    names = (RESULT_ATTACHMENT_NAME.format(index=index, commit=commit) for index in range(check_count))
    results = (context.load_record(name, CheckResult) for name in names)
    return tuple(sorted({test_id for result in results if result for test_id in result.failed}))


def _describe_ignored_files(context: GateContext, commit: str) -> Iterator[str]:
    for index, check in enumerate(context.workspace.scenario.gate):
        if result := context.load_record(RESULT_ATTACHMENT_NAME.format(index=index, commit=commit), CheckResult):
            yield from IgnoredFileProvider(context, check).describe_selection(result)


def _format_failed_tests(failed_tests: tuple[str, ...]) -> str:
    if not failed_tests:
        return ""
    lines = [truncate_line(test_id, 200) for test_id in failed_tests[:MAX_LISTED_TESTS]]
    if omitted_count := len(failed_tests) - len(lines):
        lines.append(f"and {omitted_count:,} more")
    return "\n    ".join([". These fail:", *lines])


def _describe_failure(verdict: GateVerdict) -> str:
    """Return the reason with the output's failure lines, or else its last lines, which are often a coverage table."""
    lines = [truncate_line(line, 110) for line in verdict.output.splitlines()[1:] if line.strip()]
    if not lines:
        return f"{verdict.reason}. It prints nothing"
    failure_lines = [line for line in lines if _FAILURE_LINE.search(line) and not _SUCCESS_LINE.match(line)]
    excerpt = list(dict.fromkeys(failure_lines))[:MAX_OUTPUT_LINES] or lines[-MAX_OUTPUT_LINES:]
    return "\n    ".join([f"{verdict.reason}. It prints:", *excerpt])
