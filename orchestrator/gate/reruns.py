"""Decides whether JUnit test cases with one name are attempts of one test, or different tests.

Runners record a test that fails and then passes in three ways:

- Surefire, nextest and Gradle's `mergeReruns` write one test case with a `<flakyFailure>` child.
- pytest-rerunfailures writes an empty test case for each failed attempt, and then the final one.
- gotestsum and Gradle's test-retry write the failed test cases, and then a passed one. Jest writes the same for
  different tests that share a name, so only the exit status tells the two apart.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from orchestrator.gate.junit_parser import CaseResult, SuiteResult
from orchestrator.records.check_results import CaseOutcome, CommandResult

_DISCARDS_EXIT_STATUS = re.compile(r"\|\||\s\|&?\s|[;\n]\s*(?:true|:|exit 0|echo\b.*)\s*$")


def discards_exit_status(command: str) -> bool:
    """Return whether `command` can exit 0 after its runner failed, as with `|| true` or a pipe."""
    return bool(_DISCARDS_EXIT_STATUS.search(command))


def resolve_results(suites: Sequence[SuiteResult], *, exit_status_passed: bool) -> CommandResult:
    """Return one outcome per test. Tests that share a name are numbered: `name`, `name [2]`, and so on."""
    groups = [group for suite in suites for group in _group_cases(suite)]
    # A failure with no passing rerun shows that exit status 0 did not mean success.
    merges_reruns = exit_status_passed and all(_is_passing_rerun(group) for group in groups if _has_failure(group))
    tests: dict[str, CaseOutcome] = {}
    flaky: set[str] = set()
    inferred_passes: set[str] = set()
    name_counts = Counter[str]()
    rerun_counts = Counter[str]()
    for group in groups:
        is_merged = merges_reruns and _has_failure(group)
        cases = group[-1:] if is_merged else group
        for case in cases:
            name_counts[case.name] += 1
            test_name = _format_name(case.name, name_counts[case.name])
            tests[test_name] = case.outcome
            if is_merged:
                inferred_passes.add(test_name)
            if is_merged or (case.has_failed_attempt and case.outcome == "passed"):
                flaky.add(test_name)
        rerun_counts[group[0].name] += sum(case.outcome == "failed" for case in cases[:-1])
    # Without the reruns, it is the highest numbers of each name that disappear.
    possible_reruns = frozenset(
        _format_name(name, name_counts[name] - offset)
        for name, rerun_count in rerun_counts.items()
        for offset in range(rerun_count)
    )
    return CommandResult(
        tests=tests,
        flaky=frozenset(flaky),
        inferred_passes=frozenset(inferred_passes),
        possible_reruns=possible_reruns,
    )


def _group_cases(suite: SuiteResult) -> list[list[CaseResult]]:
    """Group the cases of `suite` that have the same name and location. Cases of different suites never merge."""
    groups = defaultdict[tuple[str, tuple[str, str]], list[CaseResult]](list)
    for case in suite.cases:
        groups[case.name, case.location].append(case)
    # pytest's test ids are unique, and its `tests` attribute does not count reruns.
    if suite.name == "pytest" or suite.declared_test_count == len(groups):
        return [_merge_empty_attempts(group) for group in groups.values()]
    return list(groups.values())


def _merge_empty_attempts(group: list[CaseResult]) -> list[CaseResult]:
    """Reduce the attempts that pytest-rerunfailures wrote to the final one. This never discards a failure."""
    if len(group) > 1 and all(case.outcome == "passed" for case in group[:-1]):
        return [replace(group[-1], has_failed_attempt=True)]
    return group


def _has_failure(group: Sequence[CaseResult]) -> bool:
    return any(case.outcome == "failed" for case in group)


def _is_passing_rerun(group: Sequence[CaseResult]) -> bool:
    """Return whether `group` is one or more failures followed only by passes.

    There can be several passes: gotestsum runs a parent test again for each of its failed subtests.
    """
    outcomes = " ".join(case.outcome for case in group)
    return bool(re.fullmatch(r"(?:failed )+passed(?: passed)*", outcomes))


def _format_name(name: str, occurrence: int) -> str:
    return name if occurrence == 1 else f"{name} [{occurrence}]"
