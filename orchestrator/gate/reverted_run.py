"""Runs a candidate's tests on the base's code."""

from collections.abc import Callable, Set
from dataclasses import dataclass, field, replace
from functools import cached_property

from pathspec import GitIgnoreSpec

from orchestrator.gate.check_runner import CheckRunner
from orchestrator.gate.pins.path_patterns import is_source_file
from orchestrator.gate.pins.policy import PinnedCandidate, PinPolicy
from orchestrator.gate.pins.tree import CommitTree
from orchestrator.gate.python_test_diff import PythonTestDiff
from orchestrator.records.check_results import CommandResult, get_test_file, strip_parameters

MIN_TIMEOUT_SECONDS = 60
TIMEOUT_FACTOR = 10
"""A test for an endless loop never ends on the base's code, so the limit is a multiple of the candidate's time."""


@dataclass(frozen=True)
class RevertedRun:
    """The base's code with the pinned files of `candidate`: its tests, their data and the runner's settings."""

    runner: CheckRunner
    candidate: CommitTree
    base_run: CommandResult
    candidate_run: CommandResult
    candidate_seconds: float
    affected_files: Set[str]
    """Unchanged files with tests whose outcome on the base's code is needed too."""
    _runs_by_tree: dict[str, CommandResult] = field(default_factory=dict)

    @cached_property
    def changed_test_paths(self) -> tuple[str, ...]:
        """The tests, helpers, data and checking scripts that the candidate added or changed."""
        if self.runner.requires_hidden_tests:
            return ()
        return tuple(
            path
            for path in self._reverted_commit.restored_paths
            if path in self.candidate and (not self._pins.is_setting(path) or self._is_checking_script(path))
        )

    @cached_property
    def has_changed_support(self) -> bool:
        """Whether a helper or data has changed, which may affect any test."""
        return not self.candidate_run.files.issuperset(self.changed_test_paths)

    @cached_property
    def result(self) -> CommandResult | None:
        """The run, which may omit the unchanged tests. None if the candidate has changed no test.

        A test that fails in it has failed twice, or can't be loaded. Its `flaky` tests failed only once.
        """
        if not self.changed_test_paths:
            return None
        run = self._run_tree(self._reverted_commit, self._selected_tests)
        if run.is_partial and not self._passes_in_isolation(self._find_new_failures(run)):
            run = self._run_tree(self._reverted_commit)
        return self._confirm_failures(run)

    def has_failed(self, test_id: str) -> bool:
        return self.result is not None and _has_failed(self.result, test_id)

    def has_load_failure(self, test_id: str) -> bool:
        """Return whether an import or compile error kept `test_id` from running."""
        return self.result is not None and _has_load_failure(self.result, test_id)

    def run_selected_files(self, is_selected: Callable[[str], bool]) -> CommandResult:
        """Run the base with only those of the candidate's pinned files that `is_selected` accepts."""
        workspace = self.runner.context.workspace
        commit = self._reverted_commit.select_restored_files(workspace, is_selected)
        if commit.pinned_tree_id == self._reverted_commit.pinned_tree_id and self.result and not self.result.is_partial:
            return self.result
        if commit.pinned_tree_id not in self._runs_by_tree:
            self._runs_by_tree[commit.pinned_tree_id] = self._run_tree(commit)
        return self._runs_by_tree[commit.pinned_tree_id]

    @cached_property
    def _selected_tests(self) -> set[str] | None:
        """The files and the test functions whose outcome on the base's code is needed. None stands for all."""
        if self.has_changed_support:
            return None
        diff = PythonTestDiff(self.runner.context.base, self.candidate, self.base_run.files)
        fixed_tests = filter(self.base_run.has_failed, self.candidate_run.get_tests_with_outcome("passed"))
        selected_tests = {*self.affected_files, *map(strip_parameters, fixed_tests)}
        for path in self.changed_test_paths:
            selected_tests |= diff.find_edited_tests(path) or {path}
        return selected_tests

    def _find_new_failures(self, run: CommandResult) -> set[str]:
        """Return the tests that pass on the candidate, and fail in `run` but not in the base's own run."""
        tests = self.candidate_run.get_tests_with_outcome("passed")
        if run.is_partial and (selection := self._selected_tests):
            tests = {name for name in tests if get_test_file(name) in selection or strip_parameters(name) in selection}
        return {name for name in tests if _has_failed(run, name) and not self.base_run.has_failed(name)}

    def _passes_in_isolation(self, test_ids: Set[str]) -> bool:
        """Return whether `test_ids` pass on the candidate's code without the tests that the selection omits."""
        if not test_ids:
            return True
        control_run = self._run_tree(PinnedCandidate(self.candidate), self._selected_tests)
        return test_ids <= control_run.get_tests_with_outcome("passed")

    def _confirm_failures(self, run: CommandResult) -> CommandResult:
        """Repeat `run` if it has failures that a flaky test could cause, and return it without those that pass then."""
        if self.candidate_run.tests is None:
            return self._run_tree(self._reverted_commit) if self.base_run.ok and not run.ok else run
        failures = self._find_new_failures(run).intersection(run.tests or ())
        if not failures:
            return run
        second_run = self._run_tree(self._reverted_commit, self._selected_tests if run.is_partial else None)
        flaky_tests = frozenset(name for name in failures if not second_run.has_failed(name))
        tests = (run.tests or {}) | dict.fromkeys(flaky_tests, "passed")
        return run.model_copy(update={"tests": tests, "flaky": run.flaky | flaky_tests})

    @cached_property
    def _pins(self) -> PinPolicy:
        """The gate's pinning rules with the two commits swapped. Editable tests are evidence like any others."""
        return PinPolicy(self.runner.check, self.candidate, GitIgnoreSpec.from_lines([]), self.candidate_run)

    @cached_property
    def _reverted_commit(self) -> PinnedCandidate:
        return self._pins.apply_pins(self.runner.context.workspace, self.runner.context.base)

    def _is_checking_script(self, path: str) -> bool:
        return is_source_file(path) and path in self._pins.analysis.scripts and self.candidate_run.tests is None

    def _run_tree(self, commit: PinnedCandidate, selected_tests: Set[str] | None = None) -> CommandResult:
        check = self.runner.check
        timeout = min(check.timeout, max(MIN_TIMEOUT_SECONDS, TIMEOUT_FACTOR * self.candidate_seconds))
        runner = replace(self.runner, check=check.model_copy(update={"timeout": timeout}))
        # With the candidate's packages, a test is no evidence merely because it imports a new one. A `setup` may
        # build the code, so it must see the base.
        if not runner.context.workspace.scenario.setup:
            commit = replace(commit, original=self.candidate)
        settings = replace(runner.build_settings(self.base_run), selected_tests=selected_tests)
        return runner.run_pinned_tree(commit, settings)


def _has_failed(run: CommandResult, test_id: str) -> bool:
    return run.has_failed(test_id) or _has_load_failure(run, test_id)


def _has_load_failure(run: CommandResult, test_id: str) -> bool:
    outcomes = run.tests or {}
    if test_id in outcomes:
        return False
    has_started = run.exited_successfully or any(outcome != "skipped" for outcome in outcomes.values())
    return run.has_failed(test_id) or not has_started
