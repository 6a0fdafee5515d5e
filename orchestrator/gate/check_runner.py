"""Runs a test or command check on a commit: unmodified, with the base's pinned files, and with the hidden tests."""

import logging
import posixpath
from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from functools import cached_property, partial

from orchestrator.errors import RunAbortedError
from orchestrator.gate.command_execution import check_out_candidate, run_check_command
from orchestrator.gate.context import GateContext
from orchestrator.gate.hidden_tests import HIDDEN_TESTS_ATTACHMENT_NAME, HiddenTests
from orchestrator.gate.ignored_files.provider import IgnoredFileProvider
from orchestrator.gate.known_failures import KnownFailures
from orchestrator.gate.pins.command_analysis import CommandAnalysis
from orchestrator.gate.pins.path_patterns import SOURCE_FILE_PATTERN, is_test_file
from orchestrator.gate.pins.policy import PinnedCandidate, PinPolicy
from orchestrator.gate.restored_run import EditedTests
from orchestrator.gate.runner_hooks import HookSettings
from orchestrator.records.check_results import CheckResult, CommandResult
from orchestrator.scenario import CheckConfig

MAX_HIDDEN_RUN_ATTEMPTS = 2
MAX_KNOWN_FAILURE_RUNS = 5
"""How often the base runs again, to reach the commands behind a runner that has known failures."""
_NOT_RUN = CommandResult()
"""The result for the visible tests of a command that can't run without the hidden tests."""
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class CheckRunner:
    """Runs `check`, which has the position `index` in the scenario's gate. It skips each variant that adds nothing."""

    context: GateContext
    index: int
    check: CheckConfig

    def run_base(self) -> CheckResult:
        """Run the base, with the ignored files that it turns out to need."""
        return self.ignored_files.measure_base(self._run_base_once)

    def _run_base_once(self) -> CheckResult:
        base = PinnedCandidate(self.context.base)
        visible_run = _NOT_RUN
        if not self.requires_hidden_tests:
            visible_run = self._run_base_with_known_failures()
            self.context.workspace.mark_cache_trusted()
        settings = self.build_settings(visible_run)
        result = self._add_hidden_run(base, CheckResult(candidate_run=visible_run), settings)
        return self._tolerate_known_failures(result, visible_run)

    def _run_base_with_known_failures(self) -> CommandResult:
        """Run the base until the hooks have all its known failures, which only a run can name."""
        base = PinnedCandidate(self.context.base)
        settings = HookSettings()
        run = self._check_out_and_run(base, settings)
        for _ in range(MAX_KNOWN_FAILURE_RUNS):
            new_settings = self.build_settings(run)
            if new_settings == settings or run.exit_code == 0 or run.timed_out or self.check.junit:
                break
            settings = new_settings
            run = self._check_out_and_run(base, settings)
        return run

    def build_settings(self, base_run: CommandResult) -> HookSettings:
        """Return the hooks' settings for a run of the whole suite."""
        return HookSettings(known_failures=self.get_known_failures(base_run).list_tests() or None)

    def run_candidate(
        self, pins: PinPolicy, candidate: PinnedCandidate, previous_result: CheckResult | None = None
    ) -> CheckResult:
        """Run each variant of `candidate`. If its `previous_result` failed, reuse the visible runs that passed."""
        candidate_run = restored_run = None
        if self.requires_hidden_tests:
            candidate_run = restored_run = _NOT_RUN
        elif previous_result and not previous_result.passes:
            candidate_run = _select_passing_run(previous_result.candidate_run)
            restored_run = _select_passing_run(previous_result.restored_run)
        settings = self.build_settings(pins.base_run)
        # A second attempt decides whether to reject the candidate, so it derives nothing.
        edited_tests = None if previous_result or candidate_run else EditedTests.find_in_candidate(pins, candidate)
        if candidate_run is None:
            monitored_tests = edited_tests.test_ids if edited_tests else None
            candidate_run = self._check_out_and_run(candidate, replace(settings, monitored_tests=monitored_tests))
        result = CheckResult(candidate_run=candidate_run)
        if candidate.pinned_tree_id:
            restored_run = restored_run or self._run_restored(candidate, settings, candidate_run, edited_tests)
            is_lenient = _restores_only_reported_tests(pins, candidate, candidate_run, restored_run)
            result = CheckResult(candidate_run=candidate_run, restored_run=restored_run, is_lenient=is_lenient)
        return self._tolerate_known_failures(self._add_hidden_run(candidate, result, settings), pins.base_run)

    def run_pinned_tree(self, commit: PinnedCandidate, settings: HookSettings) -> CommandResult:
        """Run `commit` with its pinned files restored."""
        check_out_candidate(self.context.workspace, commit, restore_pins=True)
        return self.run_command(commit, settings)

    def run_without_hidden_tests(self) -> CommandResult:
        """Run the command on the base alone, even if it `requires_hidden_tests`."""
        return self._check_out_and_run(PinnedCandidate(self.context.base), HookSettings())

    def run_command(
        self, candidate: PinnedCandidate, settings: HookSettings, env: Mapping[str, str] | None = None
    ) -> CommandResult:
        """Run the command on the workspace's current files, which are a checkout of `candidate`."""
        analyses = (self._base_analysis, CommandAnalysis.analyze_command(self.check.command_line, candidate.original))
        return self.ignored_files.run_with_files(
            partial(run_check_command, self.context.workspace, self.check, analyses, env or {}, settings)
        )

    def skips_hidden_tests(self, candidate: PinnedCandidate, passing_result: CheckResult) -> bool:
        """Return whether the command runs none of the hidden tests.

        With no per-test report, that is so if the command still passes when their files have syntax errors.
        """
        hidden_run = passing_result.hidden_run
        if not self.hidden_tests or not hidden_run:
            return False
        corrupted_tests = self.hidden_tests.corrupt_test_files()
        if not corrupted_tests.files:
            return False
        if hidden_run.tests is not None:
            return hidden_run.ok and not hidden_run.executed_tests and any(map(is_test_file, corrupted_tests.files))
        with corrupted_tests.apply_overlay(self.context.workspace, candidate, restore_pins=True):
            return self.run_command(candidate, HookSettings()).ok

    @cached_property
    def ignored_files(self) -> IgnoredFileProvider:
        return IgnoredFileProvider(self.context, self.check)

    @cached_property
    def hidden_tests(self) -> HiddenTests | None:
        if not self.check.hidden:
            return None
        attachment_name = HIDDEN_TESTS_ATTACHMENT_NAME.format(index=self.index)
        if not (archive := self.context.attachment_store.get_attachment(attachment_name)):
            logger.error("attachment %s is missing", attachment_name)
            raise RunAbortedError(
                f"the hidden tests of `{self.check.command_line}` are not stored with the run. Submit it again"
            )
        return HiddenTests.from_archive(archive)

    @cached_property
    def requires_hidden_tests(self) -> bool:
        """Whether the command names files that only the hidden tests provide, and so never runs without them."""
        return self.hidden_tests is not None and self.hidden_tests.is_required_by(self._base_analysis)

    @cached_property
    def _base_analysis(self) -> CommandAnalysis:
        return CommandAnalysis.analyze_command(self.check.command_line, self.context.base)

    def get_known_failures(self, base_run: CommandResult) -> KnownFailures:
        """Return the scenario's known failures among the tests of `base_run`."""
        return KnownFailures(self.context.workspace.scenario.known_failures, base_run)

    def _tolerate_known_failures(self, result: CheckResult, base_run: CommandResult) -> CheckResult:
        known_failures = self.get_known_failures(base_run)
        runs = {
            name: known_failures.apply_to_run(run, self._base_analysis) for name, run in result.visible_runs.items()
        }
        return result.model_copy(update=runs)

    def _run_restored(
        self,
        candidate: PinnedCandidate,
        settings: HookSettings,
        candidate_run: CommandResult,
        edited_tests: EditedTests | None,
    ) -> CommandResult:
        """Run `candidate` with the base's pinned files, without the tests whose outcome `candidate_run` proves."""

        def run_tests(selected_tests: Set[str] | None) -> CommandResult:
            selection = replace(settings, selected_tests=selected_tests)
            return self._check_out_and_run(candidate, selection, restore_pins=True)

        derived_run = edited_tests.derive_restored_run(candidate_run, run_tests) if edited_tests else None
        return derived_run or run_tests(None)

    def _check_out_and_run(
        self, candidate: PinnedCandidate, settings: HookSettings, *, restore_pins: bool = False
    ) -> CommandResult:
        workspace = self.context.workspace
        check_out_candidate(workspace, candidate, restore_pins=restore_pins)
        run = self.run_command(candidate, settings)
        modified_paths = workspace.git.list_paths("ls-files", "--modified") if self.check.test else ()
        return run.model_copy(
            update={"overwritten": frozenset(map(candidate.original.convert_repository_path, modified_paths))}
        )

    def _add_hidden_run(self, candidate: PinnedCandidate, result: CheckResult, settings: HookSettings) -> CheckResult:
        """Run `candidate` with the hidden tests, if the check has any, and return `result` with that run."""
        if not self.hidden_tests:
            return result
        for _ in range(MAX_HIDDEN_RUN_ATTEMPTS):
            with self.hidden_tests.apply_overlay(self.context.workspace, candidate, restore_pins=True):
                combined_run = self.run_command(candidate, settings)
                if candidate.original is self.context.base:  # Runs with hidden tests have their own cache.
                    self.context.workspace.mark_cache_trusted()
            hidden_run = self.hidden_tests.extract_results(combined_run, result.pinned_run)
            flaky_visible_tests = combined_run.get_tests_with_outcome("failed") & result.passed
            if hidden_run.get_tests_with_outcome("failed") or not flaky_visible_tests:
                break
        # A runner fails when it finds no test, which is not an error if all the tests are hidden.
        empty_runs = {
            field_name: CommandResult(tests={}, finished=True)
            for field_name, run in result.runs.items()
            if _has_no_tests(run, candidate)
        }
        return result.model_copy(update={"hidden_run": hidden_run, **empty_runs})


def _select_passing_run(run: CommandResult | None) -> CommandResult | None:
    return run if run and run.ok else None


def _has_no_tests(run: CommandResult, candidate: PinnedCandidate) -> bool:
    """Return whether `run` had no test to run. Some runners then succeed without writing a JUnit report."""
    if run.report_missing:
        return run.exited_successfully and not any(map(is_test_file, candidate.original.entries))
    return run.finished and run.tests == {}


def _restores_only_reported_tests(
    pins: PinPolicy, candidate: PinnedCandidate, candidate_run: CommandResult, restored_run: CommandResult
) -> bool:
    """Return whether each restored file is a test whose results are in the per-test report."""
    if not restored_run.finished or not (restored_run.tests or pins.has_nothing_to_run):
        return False
    reported_paths = candidate_run.files | restored_run.files
    reported_extensions = {posixpath.splitext(path)[1] for path in reported_paths}

    def is_reported(path: str) -> bool:
        if path in reported_paths or posixpath.basename(path) == "conftest.py":
            return True
        belongs_to_suite = (
            posixpath.splitext(path)[1] in reported_extensions
            or not SOURCE_FILE_PATTERN.search(path)
            or bool(pins.check.junit)
        )
        return path not in pins.base and pins.is_test(path) and belongs_to_suite

    return all(is_reported(path) and path not in pins.analysis.scripts for path in candidate.restored_paths)
