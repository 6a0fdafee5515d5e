"""Describes the result of a test or command check, for the agent and the user."""

from collections.abc import Iterator

from orchestrator.gate.context import GateContext
from orchestrator.gate.pins.policy import PinnedCandidate, PinPolicy
from orchestrator.gate.violations import MAX_NAME_CHARACTERS
from orchestrator.records.check_results import CheckResult, CommandResult
from orchestrator.text import format_count, format_list, truncate_line, truncate_middle

MAX_OUTPUT_CHARACTERS = 6000


def describe_flaky_evidence(test_ids: list[str]) -> Iterator[str]:
    """Yield why `test_ids`, if there are any, are not fail-to-pass tests."""
    if test_ids:
        names = format_list(truncate_line(name, MAX_NAME_CHARACTERS) for name in test_ids)
        yield f"flaky on the base's code, and so no evidence: {names}"


def describe_test_changes(
    context: GateContext, pins: PinPolicy, candidate: PinnedCandidate, parent: str, removed_tests: set[str]
) -> Iterator[str]:
    """Yield the changes to tests and pinned files since `parent` that a reviewer of the result should know of."""
    parent_tree = context.get_tree(parent)
    changed_paths = [path for path in parent_tree.list_changed_paths(candidate.original) if path in parent_tree]
    added_test_paths = [path for path in changed_paths if path not in context.base and pins.is_test(path)]
    pinned_paths = set(changed_paths).intersection(candidate.restored_paths).difference(added_test_paths)
    if context.requires_evidence:  # The evidence lists the changed tests that matter.
        pinned_paths = set(filter(pins.is_setting, pinned_paths))
    if removed_tests:
        yield f"{format_count(len(removed_tests), 'test')} removed: {format_list(sorted(removed_tests))}"
    if added_test_paths:
        yield f"changes tests that the run added: {format_list(added_test_paths)}"
    if pinned_paths:
        yield f"changes pinned files: {format_list(sorted(pinned_paths))}"


def build_reliability_notes(command: str, result: CheckResult) -> Iterator[str]:
    """Yield the limits on how far `result`, that of `command`, can be trusted."""
    if flaky_tests := sorted((result.candidate_run.flaky | result.pinned_run.flaky) & result.passed):
        names = format_list(truncate_line(name, MAX_NAME_CHARACTERS) for name in flaky_tests)
        yield f"flaky: {format_count(len(flaky_tests), 'test')} passed only on a rerun: {names}"
    if hidden_run := result.hidden_run:
        flaky_count = len(hidden_run.flaky & hidden_run.get_tests_with_outcome("passed"))
        if flaky_count:
            yield f"flaky: {format_count(flaky_count, 'hidden test')} passed only on a rerun"
    if result.candidate_run.has_tolerated_exit_code:
        yield f"`{command}` has known failures, so its per-test report decides, and not its exit status"
    if result.unchecked:
        yield f"`{command}` gives no per-test report and ran no canary test, so its exit status decides"


def format_output(command: str, result: CheckResult) -> str:
    """Return the output of the failed runs. The restored run is included only if it adds a failure."""
    candidate_run = result.candidate_run
    restored_run = result.restored_run
    sections = []
    if not candidate_run.ok:
        sections.append(_format_run(command, candidate_run))
    adds_failure = candidate_run.ok or result.failed - candidate_run.get_tests_with_outcome("failed")
    if restored_run and not result.accepts_run(restored_run) and adds_failure:
        sections.append(_format_run(f"{command}  # with the base's pinned files", restored_run))
    return "\n\n".join(sections)


def _format_run(command: str, run: CommandResult) -> str:
    return f"$ {command}\n{truncate_middle(run.output, MAX_OUTPUT_CHARACTERS)}"


def explain_unmet_check(result: CheckResult) -> Iterator[str]:
    """Yield the causes of an unmet check that the test counts don't show."""
    yield from get_report_errors(result)
    has_executed_tests = result.candidate_run.executed_tests or (result.hidden_run and result.hidden_run.executed_tests)
    if result.has_report and not has_executed_tests:
        yield "no test ran"
    if result.candidate_run.has_other_error:
        yield f"it exits with {result.candidate_run.exit_code} for another reason than its known failures"
    if result.candidate_run.ok and not result.accepts_run(result.hidden_run) and not result.hidden_failed:
        yield "it fails with the hidden tests"


def get_report_errors(result: CheckResult) -> list[str]:
    """Return why the per-test reports of `result` can't be read, without duplicates."""
    return list(dict.fromkeys(run.report_error for run in result.runs.values() if run.report_error))
