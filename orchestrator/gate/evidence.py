"""Collects the evidence of one check, and combines that of all checks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from orchestrator.gate.check_runner import CheckRunner
from orchestrator.gate.classification import ChangeClassifier
from orchestrator.gate.context import CheckVerdict, GateContext
from orchestrator.gate.declarations import Declarations
from orchestrator.gate.pins.policy import PinnedCandidate
from orchestrator.gate.reverted_run import RevertedRun
from orchestrator.gate.suite_diff import normalize_test_name
from orchestrator.gate.violations import MAX_NAME_CHARACTERS, Violation
from orchestrator.records.check_results import CheckResult, CommandResult, get_test_file
from orchestrator.records.evidence import MAX_LISTED_NAMES, ChangedTest, DeclaredChange, Evidence
from orchestrator.text import replace_surrogates, truncate_line
from orchestrator.workspace.dependencies.manifests import list_new_dependencies

MAX_ENTRIES_PER_FILE = 20
MAX_REASON_CHARACTERS = 500
BASE_RERUN_ATTACHMENT_NAME = "base-rerun:{index}:{commit}"


@dataclass(frozen=True)
class EvidenceCollector:
    """Compares `result`, the valid result of a candidate on one check, with `base`."""

    runner: CheckRunner
    declarations: Declarations
    allowed_violations: Set[Violation]
    """The violations relative to the base that `declarations` allow."""
    base: CheckResult
    result: CheckResult
    candidate_seconds: float

    def collect_evidence(self) -> Evidence:
        """Return the check's evidence, with lists of any length. It may run the candidate's tests on the base."""
        own_tests = set(self._find_own_fail_to_pass_tests())
        fixed_tests = set(self._find_fixed_tests()) - own_tests
        is_newly_met = self._is_newly_met(has_fail_to_pass=bool(own_tests or fixed_tests))
        base_tests = self.base.candidate_run.tests or {}
        load_failures = {name for name in fixed_tests if name not in base_tests}
        if self.result.has_report:
            load_failures.update(filter(self._reverted.has_load_failure, own_tests))
        return Evidence(
            fail_to_pass=(*sorted(own_tests), *sorted(fixed_tests)),
            load_failures=tuple(load_failures),
            has_own_tests=bool(own_tests),
            remaining_failures=self.result.list_remaining_failures(self.base.candidate_run),
            changed_tests=self._changed_tests,
            changed_settings=tuple(self._find_changed_settings()),
            skipped_new_tests=tuple(sorted(self._find_skipped_new_tests())),
            removed_new_tests=tuple(sorted(self.result.removed_new_tests)),
            newly_met_checks=(self.runner.check.command_line,) if is_newly_met else (),
        )

    def list_flaky_tests(self) -> list[str]:
        """Return the tests that are no evidence because they both failed and passed on the base's code."""
        reverted_run = self._reverted.result if self.result.has_report else None
        return sorted(self._flaky_base_failures | (self._eligible_tests & (reverted_run or CommandResult()).flaky))

    def _is_newly_met(self, *, has_fail_to_pass: bool) -> bool:
        """Return whether the check is met for another reason than flakiness, or changes to its tests or settings."""
        has_dropped_tests = any(test.change_class in ("removed", "rewritten") for test in self._changed_tests)
        depends_on_settings = self.allowed_violations and any(self._find_changed_settings())
        if not self.result.met or self.base.met or has_dropped_tests or depends_on_settings:
            return False
        if has_fail_to_pass or not self.base.accepts_run(self.base.hidden_run):
            return True
        if failures := self.base.unexpected_failures:
            # A build error's entry in a report has no passing counterpart, so it is never a fail-to-pass test.
            flaky_tests = self._flaky_base_failures | self.result.candidate_run.flaky
            return not (failures <= flaky_tests or self.declarations.candidate.changed_editable_paths)
        # A project's first tests, or editable ones, can make its check met. That shows nothing on the base's code.
        pins = self.declarations.pins
        has_first_tests = pins.has_nothing_to_run and self.base.hidden_run is None
        has_editable_tests = pins.check.test and not self.result.has_report and self._has_changed_editable_tests()
        if not (has_first_tests or has_editable_tests):
            return True
        return not (self._reverted.result and self._reverted.result.ok)

    def _has_changed_editable_tests(self) -> bool:
        return any(map(self.declarations.pins.is_editable, self._reverted.changed_test_paths))

    def _find_own_fail_to_pass_tests(self) -> Iterator[str]:
        """Yield the new and changed tests that fail on the base's code or, with no per-test report, their files."""
        reverted = self._reverted
        if not self.result.has_report:
            if self.base.passes and self.result.passes and reverted.result and not reverted.result.ok:
                yield from reverted.changed_test_paths
            return
        suite_diff = self.declarations.suite_diff
        base_tests = self.base.candidate_run.tests or {}
        failed_tests = set(filter(reverted.has_failed, self._eligible_tests))
        added_tests = failed_tests - base_tests.keys()
        absent_tests = self.base.passed - self.result.candidate_run.executed_tests
        moved_tests = set(suite_diff.match_renamed_tests(absent_tests, added_tests).values())
        for name in failed_tests - moved_tests:
            is_in_changed_file = suite_diff.find_file(name) in suite_diff.changed_paths
            if self.base.candidate_run.has_failed(name) and suite_diff.is_unchanged(name, name):
                continue
            if reverted.has_load_failure(name):
                # One new import keeps every test of a file from loading, the unchanged ones too.
                is_own_test = name in added_tests or not suite_diff.is_unchanged(name, name)
            else:
                is_own_test = is_in_changed_file or reverted.has_changed_support
            if is_own_test:
                yield name

    def _find_fixed_tests(self) -> Iterator[str]:
        """Yield the base's failing tests that pass now, unless a change to the test is what fixed them."""
        for name in filter(self.base.candidate_run.has_failed, self._eligible_tests - self._flaky_base_failures):
            reverted_run = self._reverted.result
            if reverted_run is None or (reverted_run.tests or {}).get(name) != "passed":
                yield name

    def _find_changed_settings(self) -> Iterator[DeclaredChange]:
        for path in filter(self.declarations.pins.is_setting, self.declarations.candidate.restored_paths):
            if (reason := self.declarations.find_reason(path)) is not None:
                yield DeclaredChange(path=path, reason=reason)

    def _find_skipped_new_tests(self) -> Iterator[str]:
        skipped_tests = self.result.candidate_run.get_tests_with_outcome("skipped") - self.result.removed_new_tests
        if not skipped_tests:
            return
        suite_diff = self.declarations.suite_diff
        runs = filter(None, (self.base.candidate_run, self.result.restored_run))
        old_names = {normalize_test_name(name, allow_moves=True) for run in runs for name in run.tests or ()}
        for name in skipped_tests:
            path = suite_diff.find_file(name)
            is_new = normalize_test_name(name, allow_moves=True) not in old_names
            if is_new and path in suite_diff.changed_paths and not self.declarations.pins.is_editable(path):
                yield name

    @cached_property
    def _flaky_base_failures(self) -> set[str]:
        """The tests that failed on the base and pass now, but also pass in a second run of the base."""
        fixed_tests = self._eligible_tests & self.base.candidate_run.get_tests_with_outcome("failed")
        if not fixed_tests:
            return fixed_tests
        context = self.runner.context
        name = BASE_RERUN_ATTACHMENT_NAME.format(index=self.runner.index, commit=context.base.commit)
        run = context.load_record(name, CommandResult)
        if run is None:
            settings = self.runner.build_settings(self.base.candidate_run)
            run = CommandResult(tests=self.runner.run_pinned_tree(PinnedCandidate(context.base), settings).tests)
            context.save_record(name, run)
        return fixed_tests & run.get_tests_with_outcome("passed")

    @cached_property
    def _eligible_tests(self) -> set[str]:
        """The tests that pass on the candidate at the first attempt, except for rewritten ones."""
        rewritten_names = {
            normalize_test_name(test.name, allow_moves=True)
            for test in self._changed_tests
            if test.change_class == "rewritten"
        }
        return {
            name
            for name in (self.result.passed & self.result.candidate_run.executed_tests)
            - self.result.candidate_run.flaky
            if rewritten_names.isdisjoint(
                normalize_test_name(scope, allow_moves=True) for scope in (name, get_test_file(name))
            )
        }

    @cached_property
    def _changed_tests(self) -> tuple[ChangedTest, ...]:
        classifier = ChangeClassifier(self.declarations, self.allowed_violations, self.base, self._reverted)
        return tuple(classifier.classify_changes())

    @cached_property
    def _reverted(self) -> RevertedRun:
        return RevertedRun(
            self.runner,
            self.declarations.candidate.original,
            self.base.candidate_run,
            self.result.candidate_run,
            self.candidate_seconds,
            affected_files={get_test_file(name) for _, name in self.allowed_violations},
        )


def combine_evidence(context: GateContext, candidate: str, verdicts: Sequence[CheckVerdict]) -> Evidence:
    """Return the evidence of `candidate` from the `verdicts` of its checks, within the size limits."""
    mirror = context.workspace.mirror
    evidence = Evidence()
    for verdict in verdicts:
        evidence = evidence.merge_with(verdict.evidence)
    has_other_failures = any(not (verdict.status.met or verdict.evidence.remaining_failures) for verdict in verdicts)
    load_failures = set(evidence.load_failures)
    fail_to_pass = sorted(evidence.fail_to_pass, key=load_failures.__contains__)
    return Evidence(
        diff_stat=mirror.get_diff_stat(mirror.base, candidate),
        fail_to_pass=_limit_names(fail_to_pass),
        fail_to_pass_count=len(fail_to_pass),
        load_failures=_limit_names(filter(load_failures.__contains__, fail_to_pass[:MAX_LISTED_NAMES])),
        has_own_tests=evidence.has_own_tests,
        newly_met_checks=evidence.newly_met_checks,
        remaining_failures=() if has_other_failures else _limit_names(evidence.remaining_failures),
        changed_tests=tuple(_fold_changed_tests(evidence.changed_tests)),
        changed_settings=tuple(
            DeclaredChange(path=replace_surrogates(change.path), reason=_limit_reason(change.reason))
            for change in evidence.changed_settings
        ),
        skipped_new_tests=_limit_names(evidence.skipped_new_tests),
        removed_new_tests=_limit_names(evidence.removed_new_tests),
        stale_files=evidence.stale_files[:MAX_LISTED_NAMES],
        new_dependencies=_limit_names(list_new_dependencies(mirror, mirror.base, candidate)),
    )


def _fold_changed_tests(changed_tests: Iterable[ChangedTest]) -> Iterator[ChangedTest]:
    """Yield `changed_tests`, with one entry for a file that has more than MAX_ENTRIES_PER_FILE of one class."""
    groups = defaultdict[tuple[str, str, bool], list[ChangedTest]](list)
    for test in changed_tests:
        groups[test.path, test.change_class, test.is_load_failure].append(test)
    for (path, _, _), tests in groups.items():
        shared_fields = {"path": replace_surrogates(path), "reason": _limit_reason(tests[0].reason)}
        if len(tests) > MAX_ENTRIES_PER_FILE:
            yield tests[0].model_copy(update={**shared_fields, "name": _limit_name(path), "test_count": len(tests)})
        else:
            yield from (test.model_copy(update={**shared_fields, "name": _limit_name(test.name)}) for test in tests)


def _limit_names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(_limit_name, list(names)[:MAX_LISTED_NAMES]))


def _limit_name(name: str) -> str:
    return truncate_line(name, MAX_NAME_CHARACTERS)


def _limit_reason(reason: str) -> str:
    return truncate_line(reason, MAX_REASON_CHARACTERS)
