"""Decides which violations the roles' declared changes to pinned files allow."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from orchestrator.gate.check_runner import CheckRunner
from orchestrator.gate.name_patterns import matches_name
from orchestrator.gate.pins.policy import PinnedCandidate, PinPolicy
from orchestrator.gate.suite_diff import SuiteDiff
from orchestrator.gate.violations import DECLARABLE_KINDS, Violation, ViolationKind
from orchestrator.records.check_results import CheckResult
from orchestrator.records.evidence import DeclaredChange


@dataclass(frozen=True)
class Declarations:
    """The `declared_changes` for `candidate`, whose result on one check is `result`."""

    declared_changes: tuple[DeclaredChange, ...]
    pins: PinPolicy
    candidate: PinnedCandidate
    result: CheckResult
    _reasons_by_path: dict[str, str | None] = field(default_factory=dict)

    @cached_property
    def suite_diff(self) -> SuiteDiff:
        return SuiteDiff(self.pins.base, self.candidate.original)

    @cached_property
    def restored_failures(self) -> set[Violation]:
        """A violation for each test that fails only with the base's pinned files, even if its name has changed."""
        failed_tests = self.result.pinned_run.get_tests_with_outcome("failed")
        return {
            Violation(ViolationKind.TEST_DEPENDS_ON_PIN_CHANGE, name)
            for name in failed_tests
            if not self.result.candidate_run.has_failed(name)
        }

    def find_reason(self, path: str) -> str | None:
        """Return the latest reason that was declared for `path`, or None if it is not declared."""
        if path not in self._reasons_by_path:
            changes = reversed(self.declared_changes)
            reasons = (change.reason for change in changes if matches_name(change.path.partition("::")[0], path))
            self._reasons_by_path[path] = next(reasons, None)
        return self._reasons_by_path[path]

    def find_declared_cause(self, violation: Violation) -> str:
        """Return the first declared file that can explain `violation`, or "" if there is none."""
        paths = self.list_causes(violation)
        if paths is self._support_paths:
            return self._declared_support_path
        return next((path for path in paths if self.find_reason(path) is not None), "")

    @property
    def undeclared_pinned_paths(self) -> tuple[str, ...]:
        return tuple(path for path in self._modified_pinned_paths if self.find_reason(path) is None)

    def list_undeclared_paths(self, violations: Iterable[Violation]) -> tuple[str, ...]:
        """Return the files that would have to be declared to allow `violations`."""
        return tuple(path for path in self.collect_causes(violations) if self.find_reason(path) is None)

    def collect_causes(self, violations: Iterable[Violation]) -> tuple[str, ...]:
        """Return the sorted causes of all `violations`."""
        # Many violations can share one long tuple, so each tuple is read once.
        cause_lists = {id(paths): paths for paths in map(self.list_causes, violations)}.values()
        return tuple(sorted({path for paths in cause_lists for path in paths}))

    def depends_on_undeclared_changes(self, runner: CheckRunner) -> bool:
        """Return whether the check has a worse result with the base's version of the undeclared files.

        The per-test report already attributes the failures in test files, so those alone need no further run.
        """
        paths = set(self.undeclared_pinned_paths)
        if paths <= self._test_files:
            return False
        commit = self.candidate.select_restored_files(runner.context.workspace, paths.__contains__)
        run = runner.run_pinned_tree(commit, runner.build_settings(self.pins.base_run))
        candidate_run = self.result.candidate_run
        return bool(
            (candidate_run.exited_successfully and not run.exited_successfully)
            or run.get_tests_with_outcome("failed") - candidate_run.get_tests_with_outcome("failed")
            or self.suite_diff.find_removed_tests(run, candidate_run)
        )

    def list_causes(self, violation: Violation) -> tuple[str, ...]:
        """Return the files whose changes explain `violation`. There are none if no declaration can allow it."""
        kind, name = violation
        candidate_run = self.result.candidate_run
        if kind not in DECLARABLE_KINDS or candidate_run.has_failed(name):
            return ()
        if kind in (ViolationKind.TEST_FILE_DELETED, ViolationKind.UNDECLARED_CHANGE):
            return (name,)
        if kind is ViolationKind.CHECK_DEPENDS_ON_PIN_CHANGE:
            return self.collect_causes(self.restored_failures) or self._modified_pinned_paths
        path = self.suite_diff.find_file(name)
        # Tests that are generated from the code disappear with it, and no pinned file changes.
        is_removed_by_source = kind is ViolationKind.TEST_MISSING and name not in candidate_run.executed_tests
        if path in self.suite_diff.changed_paths or is_removed_by_source or self.find_reason(path) is not None:
            return (path,)
        return self._support_paths

    @cached_property
    def _modified_pinned_paths(self) -> tuple[str, ...]:
        """The pinned files that the candidate changed. Added tests are among them only if there are no others."""
        paths = self.candidate.restored_paths
        return tuple(path for path in paths if path in self.pins.base or self.pins.is_setting(path)) or paths

    @cached_property
    def _test_files(self) -> frozenset[str]:
        return self.pins.base_run.files | self.result.candidate_run.files

    @cached_property
    def _declared_support_path(self) -> str:
        return next((path for path in self._support_paths if self.find_reason(path) is not None), "")

    @cached_property
    def _support_paths(self) -> tuple[str, ...]:
        """The files that can affect a test whose own file is unchanged: helpers, data and settings, if any changed."""
        for paths in (self._modified_pinned_paths, self.candidate.restored_paths):
            if support_paths := tuple(path for path in paths if path not in self._test_files):
                return support_paths
        return self._modified_pinned_paths
