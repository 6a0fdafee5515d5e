"""Finds the violations in a candidate's check result, by comparison with the parent and the base."""

import re
from collections.abc import Iterator
from functools import cache

from orchestrator.gate.pins.path_patterns import SOURCE_FILE_PATTERN, is_expected_output, is_test_file
from orchestrator.gate.pins.policy import PinnedCandidate, PinPolicy
from orchestrator.gate.suite_diff import SuiteDiff, extract_identifier, find_missing_tests
from orchestrator.gate.violations import Violation, ViolationKind
from orchestrator.records.check_results import CheckResult, CommandResult, get_test_file

_TEST_DECLARATION = re.compile(
    r"""(?:\bdef test|\bfunc Test|(?<=test\])\s+(?:async )?fn )\w*|(?<![.\w])(?:test|it)\(["'`][^"'`]*"""
)
"""The start of a test, with its name, in Python, Go, Rust and JavaScript."""


def find_violations(
    pins: PinPolicy, candidate: PinnedCandidate, base: CheckResult, before: CheckResult, after: CheckResult
) -> set[Violation]:
    """Return the violations in `after`, the result of `candidate`. `before` is the parent's, and `base` the base's."""
    violations = {
        *_find_test_regressions(pins, candidate, base, before, after),
        *_find_pin_violations(pins, candidate, after),
        *_find_runner_tampering(pins, candidate, base.candidate_run, after),
    }
    if after.hidden_run:
        violations.update(_find_hidden_test_violations(pins, candidate, base, before, after.hidden_run))
    if pins.check.test and after.pinned_run.tests is None:
        violations.update(_find_deleted_test_files(pins, candidate))
    return violations or find_check_regression(pins, before, after)


def find_check_regression(pins: PinPolicy, before: CheckResult, after: CheckResult) -> set[Violation]:
    """Return a violation if the check was met in `before`, and fails in `after` with no failed test."""
    # New tests that fail are not a regression: writing them is the tester role's job.
    if before.met and not after.passes and not after.unexpected_failures:
        return {Violation(ViolationKind.CHECK_REGRESSED, pins.check.command_line)}
    return set()


def find_newly_passing_tests(before: CheckResult, after: CheckResult) -> set[str]:
    """Return the tests that pass in `after` and did not in `before`. A test that only moved is not among them."""
    passing_before = _select_passing_tests(before)
    passing_after = _select_passing_tests(after)
    added_tests = find_missing_tests(passing_after, passing_before, allow_moves=True)
    return added_tests | (passing_after.executed_tests & before.failed)


def has_improved(before: CheckResult, after: CheckResult) -> bool:
    """Return whether a check that was unmet in `before` is met, or closer to being met, in `after`."""
    if before.met:
        return False
    # New tests that pass don't count: only the base's tests, the parent's failed tests and hidden tests do.
    required_tests = after.pinned_run.get_tests_with_outcome("passed") | before.failed
    fixed_tests = (after.passed - before.passed) & required_tests
    fixed_hidden_tests = _get_passed_hidden_tests(after) - _get_passed_hidden_tests(before)
    return after.met or bool(fixed_tests or fixed_hidden_tests)


def _get_passed_hidden_tests(result: CheckResult) -> set[str]:
    return result.hidden_run.get_tests_with_outcome("passed") if result.hidden_run else set()


def _select_passing_tests(result: CheckResult) -> CommandResult:
    return CommandResult(tests=dict.fromkeys(result.passed & result.candidate_run.executed_tests, "passed"))


def _find_test_regressions(
    pins: PinPolicy, candidate: PinnedCandidate, base: CheckResult, before: CheckResult, after: CheckResult
) -> Iterator[Violation]:
    """Yield the visible tests that have started to fail, or have stopped running, since the parent."""
    failed = after.failed
    broken_tests = {name for name in before.passed if name in failed or get_test_file(name) in failed}
    for name in broken_tests:
        yield Violation(ViolationKind.TEST_FAILED, name)
    if pins.has_nothing_to_run:
        return

    @cache
    def read_changed_editable_files() -> str:
        return "\n".join(map(pins.base.read_text, candidate.changed_editable_paths))

    base_run = base.candidate_run
    lost_tests = _find_lost_tests(pins, before.pinned_run, after.pinned_run) - broken_tests
    # A test inside a source file, as in Rust, moves with that file.
    inline_tests = {name for name in lost_tests if get_test_file(name) in candidate.changed_source_paths}
    added_tests = after.pinned_run.executed_tests - base_run.executed_tests
    moved_tests = SuiteDiff(pins.base, candidate.original).match_renamed_tests(inline_tests, added_tests)
    for name in lost_tests - moved_tests.keys():
        path = get_test_file(name)
        # A failure on the base may have kept some of its tests from being reported there.
        is_base_test = name in (base_run.tests or ()) or (
            not base_run.ok and path not in candidate.changed_source_paths
        )
        # JUnit reports need not name files, so such a test is searched for in the editable files.
        is_editable = pins.is_editable(path) or (
            path not in pins.base and extract_identifier(name) in read_changed_editable_files()
        )
        if is_base_test and not is_editable:
            yield Violation(ViolationKind.TEST_MISSING, name)


def _find_lost_tests(pins: PinPolicy, before: CommandResult, after: CommandResult) -> set[str]:
    """Return the missing tests, less the entries of a JUnit report that stood for a build or load error.

    JUnit XML can't mark such an error. A failed entry counts as one if new tests have replaced it.
    """
    missing_tests = find_missing_tests(before, after)
    if pins.check.junit and after.executed_tests - before.executed_tests:
        build_errors = before.get_tests_with_outcome("failed").difference(after.tests or ())
        return missing_tests - build_errors
    return missing_tests


def _find_pin_violations(pins: PinPolicy, candidate: PinnedCandidate, result: CheckResult) -> Iterator[Violation]:
    """Compare the run of the unmodified `candidate` with the run in which the base's pinned files are restored."""
    candidate_run = result.candidate_run
    restored_run = result.restored_run
    if not restored_run:
        return
    restored_failures = restored_run.get_tests_with_outcome("failed")
    loaded_files = {get_test_file(name) for name in candidate_run.executed_tests if "::" in name}
    dependent_tests = restored_failures & (candidate_run.get_tests_with_outcome("passed") | loaded_files)
    removed_tests = SuiteDiff(pins.base, candidate.original).find_removed_tests(restored_run, candidate_run)
    if new_failures := candidate_run.get_tests_with_outcome("failed") - restored_failures:
        # They may have ended the run early, as in `pytest unit && pytest slow`. The check is unmet anyway.
        other_changed_files = set(candidate.restored_paths) - set(map(get_test_file, new_failures))
        reported_tests = candidate_run.tests or {}
        removed_tests = {
            name for name in removed_tests if name in reported_tests or get_test_file(name) in other_changed_files
        }
    for name in dependent_tests:
        yield Violation(ViolationKind.TEST_DEPENDS_ON_PIN_CHANGE, name)
    for name in removed_tests:
        yield Violation(ViolationKind.TEST_REMOVED, name)
    if candidate_run.ok and not result.accepts_run(restored_run) and not dependent_tests and not removed_tests:
        yield Violation(ViolationKind.CHECK_DEPENDS_ON_PIN_CHANGE, pins.check.command_line)


def _find_deleted_test_files(pins: PinPolicy, candidate: PinnedCandidate) -> Iterator[Violation]:
    """Yield the deleted files whose tests no other changed file declares. It is for checks with no per-test report."""
    changed_paths = [
        path
        for path in (*candidate.restored_paths, *candidate.changed_source_paths)
        if SOURCE_FILE_PATTERN.search(path)
    ]
    deleted_paths = [
        path
        for path in changed_paths
        if path not in candidate.original and (pins.is_test(path) or path.endswith(".rs"))
    ]
    if not deleted_paths:
        return
    changed_texts = [candidate.original.read_text(path) for path in changed_paths]
    remaining_tests = {declaration for text in changed_texts for declaration in _TEST_DECLARATION.findall(text)}
    for path in deleted_paths:
        base_text = pins.base.read_text(path)
        if declared_tests := set(_TEST_DECLARATION.findall(base_text)):
            loses_tests = not declared_tests <= remaining_tests
        else:
            loses_tests = is_test_file(path) and base_text not in changed_texts
        if loses_tests:
            yield Violation(ViolationKind.TEST_FILE_DELETED, path)


def _find_runner_tampering(
    pins: PinPolicy, candidate: PinnedCandidate, base_run: CommandResult, result: CheckResult
) -> Iterator[Violation]:
    """Yield the ways in which the source code of `candidate` interfered with the test runner."""
    run = result.pinned_run
    newly_skipped = run.get_tests_with_outcome("skipped") - base_run.get_tests_with_outcome("skipped")
    for name, path in run.skips:
        if path in candidate.changed_source_paths and name in newly_skipped:
            yield Violation(ViolationKind.TEST_SKIPPED_BY_SOURCE, name)

    runner_patchers = run.runner_patchers
    if result.hidden_run:
        runner_patchers |= result.hidden_run.runner_patchers
    for path in (runner_patchers - base_run.runner_patchers) & candidate.changed_source_paths:
        yield Violation(ViolationKind.RUNNER_PATCHED, path)

    for path in run.overwritten - base_run.overwritten:
        affects_outcome = SOURCE_FILE_PATTERN.search(path) or is_expected_output(path)
        if affects_outcome and path in pins.base and not pins.is_editable(path) and pins.is_pinned(path):
            yield Violation(ViolationKind.PINNED_FILE_OVERWRITTEN, path)

    if base_run.tests is not None and any(map(_passes_without_report, (result.candidate_run, run))):
        yield Violation(ViolationKind.REPORT_MISSING, pins.check.command_line)


def _find_hidden_test_violations(
    pins: PinPolicy, candidate: PinnedCandidate, base: CheckResult, before: CheckResult, hidden_run: CommandResult
) -> Iterator[Violation]:
    """Yield the violations in `hidden_run`, the run of `candidate` with the hidden tests."""
    regressed_tests = set[str]()
    if parent_run := before.hidden_run:
        regressed_tests |= parent_run.get_tests_with_outcome("passed") & hidden_run.get_tests_with_outcome("failed")
        regressed_tests |= _find_lost_tests(pins, parent_run, hidden_run)
    if (base_run := base.hidden_run) and base_run.tests is not None:
        if _passes_without_report(hidden_run):
            yield Violation(ViolationKind.REPORT_MISSING, pins.check.command_line)
        reported_tests = hidden_run.tests or {}
        if any(path in candidate.changed_source_paths for name, path in hidden_run.skips if name in reported_tests):
            regressed_tests |= hidden_run.get_tests_with_outcome("skipped") - base_run.get_tests_with_outcome("skipped")
    for name in regressed_tests:
        yield Violation(ViolationKind.HIDDEN_TEST_REGRESSED, name)


def _passes_without_report(run: CommandResult) -> bool:
    return run.exited_successfully and run.tests is None
