"""Judges a merge of changes that the gate has accepted one by one, from the stored results of single runs.

The merged commit is measured as a base. Its results must be what a three-way merge of the changes' results predicts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from orchestrator.gate.check_evaluator import RESULT_ATTACHMENT_NAME
from orchestrator.gate.context import RecordStore
from orchestrator.gate.suite_diff import find_missing_tests
from orchestrator.records.check_results import CheckResult, CommandResult
from orchestrator.records.verdict import GateStatus
from orchestrator.text import format_count, format_list, truncate_line


@dataclass(frozen=True)
class MeasuredCommit:
    """A commit, and the store that has its results."""

    store: RecordStore
    commit: str

    def load_result(self, check_index: int) -> CheckResult | None:
        """Return the result of a check, or None for a benchmark and for a commit whose `setup` has failed."""
        return self.store.load_record(self._format_name(check_index), CheckResult)

    def adopt_results(self, other: MeasuredCommit, check_count: int) -> bool:
        """Store the results of `other`, which has the same files, as a base's. Return False if one is missing."""
        results = [other.load_result(index) for index in range(check_count)]
        for index, result in enumerate(results):
            if result is None:
                return False
            base_result = CheckResult(
                candidate_run=result.candidate_run, hidden_run=result.hidden_run, unchecked=result.unchecked
            )
            self.store.save_record(self._format_name(index), base_result)
        return True

    def _format_name(self, check_index: int) -> str:
        return RESULT_ATTACHMENT_NAME.format(index=check_index, commit=self.commit)


@dataclass(frozen=True)
class MeasuredChange:
    """A change that the gate has accepted."""

    base: MeasuredCommit
    head: MeasuredCommit


def list_merge_faults(
    parent: MeasuredCommit,
    changes: Sequence[MeasuredChange],
    merged: MeasuredCommit,
    merged_status: GateStatus,
    earlier_statuses: Sequence[GateStatus],
) -> Iterator[str]:
    """Yield why `merged`, which is `parent` with all of `changes`, must be rejected.

    A check that one of `earlier_statuses` has met must be met.
    """
    for index, check in enumerate(merged_status.checks):
        faults = list(_list_test_faults(index, parent, changes, merged))
        was_met = any(status.checks[index].met for status in earlier_statuses)
        yield from faults or ([f"`{check.line}` fails"] if was_met and not check.met else [])


def _list_test_faults(
    check_index: int, parent: MeasuredCommit, changes: Sequence[MeasuredChange], merged: MeasuredCommit
) -> Iterator[str]:
    if (merged_result := merged.load_result(check_index)) is None:
        return
    parent_result = parent.load_result(check_index)
    result_pairs = [(change.base.load_result(check_index), change.head.load_result(check_index)) for change in changes]
    for run_name in ("candidate_run", "hidden_run"):
        kept_tests = _get_passed_tests(parent_result, run_name)
        added_tests = set[str]()
        for before, after in result_pairs:
            if before and after:
                passed_before = _get_passed_tests(before, run_name)
                passed_after = _get_passed_tests(after, run_name)
                kept_tests -= _find_lost_tests(passed_before, passed_after)
                added_tests |= _find_lost_tests(passed_after, passed_before)
        lost_tests = _find_lost_tests(kept_tests | added_tests, _get_passed_tests(merged_result, run_name))
        if lost_tests and run_name == "hidden_run":
            yield f"{format_count(len(lost_tests), 'hidden test')} no longer passing"
        elif lost_tests:
            names = format_list(truncate_line(name, 200) for name in sorted(lost_tests))
            yield f"{format_count(len(lost_tests), 'test')} no longer passing: {names}"


def _get_passed_tests(result: CheckResult | None, run_name: str) -> set[str]:
    run = result.runs.get(run_name) if result else None
    return run.get_tests_with_outcome("passed") if run else set()


def _find_lost_tests(expected_tests: set[str], passed_tests: set[str]) -> set[str]:
    """Return those of `expected_tests` that have not passed, under their own name or one with other volatile parts."""
    before, after = (CommandResult(tests=dict.fromkeys(names, "passed")) for names in (expected_tests, passed_tests))
    return find_missing_tests(before, after)
