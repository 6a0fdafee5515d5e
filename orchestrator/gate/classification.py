"""Classifies the declared changes to the base's tests, by where the original and the new version pass."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property

from orchestrator.gate.declarations import Declarations
from orchestrator.gate.pins.path_patterns import is_test_file
from orchestrator.gate.reverted_run import RevertedRun
from orchestrator.gate.suite_diff import normalize_test_name
from orchestrator.gate.violations import Violation, ViolationKind
from orchestrator.records.check_results import CheckResult, get_test_file
from orchestrator.records.evidence import ChangeClass, ChangedTest

MAX_SEPARATELY_RUN_FILES = 8
"""With no per-test report, each declared file costs two runs. More files than this are classified together."""
_LOAD_ERROR = re.compile(
    r"ImportError|ModuleNotFoundError|Cannot find module|does not provide an export|has no exported member"
    r"|\.go:\d+:\d+: undefined:|cannot find symbol|error\[E04\d\d\]|undefined reference to|implicit declaration of"
)
"""The messages for a missing name. With no per-test report, nothing else tells that from a failed assertion."""
_FILE_LEVEL_KINDS = (ViolationKind.CHECK_DEPENDS_ON_PIN_CHANGE, ViolationKind.TEST_FILE_DELETED)


@dataclass(frozen=True)
class ChangeClassifier:
    """Classifies `allowed_violations`, which are relative to the base and are covered by `declarations`."""

    declarations: Declarations
    allowed_violations: Set[Violation]
    base: CheckResult
    reverted: RevertedRun

    def classify_changes(self) -> list[ChangedTest]:
        """Return an entry for each changed test or, with no per-test report, for each changed file."""
        return list(self._classify_tests() if self._causes_by_test else self._classify_files())

    def _classify_tests(self) -> Iterator[ChangedTest]:
        unloadable_tests = defaultdict[str, list[str]](list)
        classified_paths = set[str]()
        for name, path in sorted(self._causes_by_test.items()):
            if change_class := self._classify_test(name):
                classified_paths.add(path)
                is_load_failure = change_class == "respecified" and self._has_only_load_failures(name)
                yield self._build_entry(name, path, change_class, is_load_failure=is_load_failure)
            else:
                unloadable_tests[path].append(name)
        # Only what the tests share has changed, such as an import, so one entry stands for the file.
        for path, names in unloadable_tests.items():
            if path not in classified_paths:
                new_ids = [new_id for name in names for new_id in self._find_new_versions(name)]
                yield self._build_entry(path, path, self._classify_new_versions(new_ids))

    def _classify_test(self, name: str) -> ChangeClass | None:
        """Return the class of the test `name`, or None if it is unchanged and only its original file fails to load."""
        new_ids = self._find_new_versions(name)
        if name in self._removed_tests or not new_ids:
            return "removed"
        if (self.base.candidate_run.tests or {}).get(name) != "passed":
            return "rewritten"
        was_executed = name in (self.declarations.result.pinned_run.tests or ())
        if not was_executed and any(self.declarations.suite_diff.is_unchanged(name, new_id) for new_id in new_ids):
            return None
        return self._classify_new_versions(new_ids)

    def _classify_new_versions(self, new_ids: list[str]) -> ChangeClass:
        return "respecified" if any(map(self.reverted.has_failed, new_ids)) else "weakened"

    def _has_only_load_failures(self, name: str) -> bool:
        """Return whether no new version of `name` has run on the base's code, and it does more than follow a rename."""
        failed_ids = list(filter(self.reverted.has_failed, self._find_new_versions(name)))
        if not all(map(self.reverted.has_load_failure, failed_ids)):
            return False
        suite_diff = self.declarations.suite_diff
        source_paths = self.declarations.candidate.changed_source_paths
        return not all(suite_diff.follows_rename(name, new_id, source_paths) for new_id in failed_ids)

    def _classify_files(self) -> Iterator[ChangedTest]:
        declarations = self.declarations
        all_causes = declarations.collect_causes(self.allowed_violations)
        causes = [path for path in all_causes if declarations.find_reason(path) is not None]
        paths = sorted(path for path in causes if not declarations.pins.is_setting(path))
        is_separable = len(causes) <= MAX_SEPARATELY_RUN_FILES
        deleted_paths = [path for path in paths if path not in declarations.candidate.original]
        changed_paths = [path for path in paths if path not in deleted_paths]
        if is_separable and len(causes) > 1:
            conflicting_paths = list(filter(self._has_failing_original, changed_paths))
            if conflicting_paths or len(changed_paths) == len(causes):
                changed_paths = conflicting_paths or changed_paths
            else:
                changed_paths = []
        for path in deleted_paths:
            yield self._build_entry(path, path, "removed")
        for path in changed_paths:
            yield self._classify_file(path, {path} if is_separable else set(paths))

    def _has_failing_original(self, path: str) -> bool:
        """Return whether the candidate fails with the base's version of `path`."""
        runner = self.reverted.runner
        commit = self.declarations.candidate.select_restored_files(runner.context.workspace, path.__eq__)
        return not runner.run_pinned_tree(commit, runner.build_settings(self.base.candidate_run)).ok

    def _classify_file(self, file_path: str, paths: set[str]) -> ChangedTest:
        """Return the entry for `file_path`, which is classified together with the others of `paths`."""
        if not self.base.passes:
            return self._build_entry(file_path, file_path, "rewritten")
        base_tree = self.declarations.pins.base

        def is_selected(path: str) -> bool:
            """Select new helpers and data too. A new test would fail for its own reasons."""
            return path in paths or not (path in base_tree or is_test_file(path))

        run = self.reverted.run_selected_files(is_selected)
        if run.ok:
            return self._build_entry(file_path, file_path, "weakened")
        is_load_failure = bool(_LOAD_ERROR.search(run.output))
        return self._build_entry(file_path, file_path, "respecified", is_load_failure=is_load_failure)

    def _build_entry(
        self, name: str, path: str, change_class: ChangeClass, *, is_load_failure: bool = False
    ) -> ChangedTest:
        reason = self.declarations.find_reason(path) or ""
        return ChangedTest(
            name=name, change_class=change_class, reason=reason, path=path, is_load_failure=is_load_failure
        )

    def _find_new_versions(self, name: str) -> list[str]:
        """Return the executed tests of the candidate that stand for `name`, which may be a file that never loaded."""
        if name in self._candidate_tests:
            return [name]
        if "::" not in name:
            return [new_id for new_id in self._candidate_tests if get_test_file(new_id) == name]
        if name in self._renamed_tests:
            return [self._renamed_tests[name]]
        return self._added_tests_by_normalized_name.get(normalize_test_name(name, allow_moves=True), [])

    @cached_property
    def _causes_by_test(self) -> dict[str, str]:
        """The declared file for each affected test. A file that no longer loads stands for its tests on the base."""
        base_tests_by_file = defaultdict[str, list[str]](list)
        for name in self.base.candidate_run.executed_tests:
            base_tests_by_file[get_test_file(name)].append(name)
        return {
            name: self.declarations.find_declared_cause(violation)
            for violation in sorted(self.allowed_violations, key=lambda violation: violation.kind.name)
            if violation.kind not in _FILE_LEVEL_KINDS
            for name in base_tests_by_file.get(violation.name, [violation.name])
            if not self.declarations.result.candidate_run.has_failed(name)
        }

    @cached_property
    def _candidate_tests(self) -> set[str]:
        return self.declarations.result.candidate_run.executed_tests

    @cached_property
    def _added_tests(self) -> set[str]:
        restored_tests = self.declarations.result.pinned_run.executed_tests
        return self._candidate_tests - self.base.candidate_run.executed_tests - restored_tests

    @cached_property
    def _added_tests_by_normalized_name(self) -> dict[str, list[str]]:
        names = defaultdict[str, list[str]](list)
        for name in self._added_tests:
            names[normalize_test_name(name, allow_moves=True)].append(name)
        return names

    @cached_property
    def _renamed_tests(self) -> dict[str, str]:
        absent_tests = self._causes_by_test.keys() - self._candidate_tests
        return self.declarations.suite_diff.match_renamed_tests(absent_tests, self._added_tests)

    @cached_property
    def _removed_tests(self) -> set[str]:
        candidate_run = self.declarations.result.candidate_run
        return self.declarations.suite_diff.find_removed_tests(self.base.candidate_run, candidate_run)
