"""Verifies the test runner: a check that would be met must fail when a canary test is injected among its tests."""

import json
import logging
import os
import posixpath
import re
import zlib
from dataclasses import dataclass
from enum import Enum, auto

from orchestrator.filesystem import read_file_inside, rewrite_file_inside
from orchestrator.gate.canary_injection import CanaryInjector, CanaryKind
from orchestrator.gate.check_runner import CheckRunner
from orchestrator.gate.hidden_tests import HiddenTests
from orchestrator.gate.pins.path_patterns import SOURCE_FILE_PATTERN, is_test_file
from orchestrator.gate.pins.policy import PinnedCandidate, PinPolicy
from orchestrator.gate.preflight import build_setup_error
from orchestrator.records.check_results import CanaryResult, CheckResult, CommandResult, get_test_file
from orchestrator.workspace.setup_state import SetupError

MAX_FOCUSED_TESTS = 20
"""How many of the tests that failed on the base are run beside the canary tests."""
MAX_FOLLOW_UP_RUNS = 2
CONTROL_ATTACHMENT_NAME = "plant:{index}:{kind}:{checksum}"
_ALL_FILES = frozenset[str]()
"""As `paths`, it selects every test file."""
logger = logging.getLogger(__name__)


class CanaryOutcome(Enum):
    """Whether the command reported the injected failure."""

    DETECTED = auto()
    MISSED = auto()
    INCONCLUSIVE = auto()
    """No canary test can be injected, or the base misses it too."""


@dataclass(frozen=True)
class CanaryCheck:
    """Runs canary tests on `candidate`, whose check result without them is `result`."""

    runner: CheckRunner
    pins: PinPolicy
    candidate: PinnedCandidate
    result: CheckResult

    def verify_runner(self) -> CanaryOutcome:
        """Inject each kind of canary test in turn, until one shows whether the command reports failures."""
        if self._has_script_exited_early():
            return CanaryOutcome.MISSED
        has_declared_tests = False
        for kind in CanaryKind:
            control = self._load_control(kind, _ALL_FILES)
            if control and control.unnoticed and not self.result.has_report:
                has_declared_tests = True
                continue
            canary = self._run_on_candidate(kind, _ALL_FILES)
            if self._is_missed(kind, canary, _ALL_FILES) or self._is_missed_in_follow_up(kind, canary):
                return CanaryOutcome.MISSED
            # A failing statement in a file that declares tests shows that it loads, and not that its tests run.
            if canary.caught and (not has_declared_tests or canary.shown & self.pins.analysis.scripts):
                return CanaryOutcome.DETECTED
            has_declared_tests = bool(canary.files)
        logger.info("no canary test shows whether `%s` reports a failure", self.pins.check.command_line)
        return CanaryOutcome.INCONCLUSIVE

    def is_exit_status_reliable(self) -> bool:
        """Return whether a canary test fails the command, and no failing test of the base has left its status 0."""
        base_run = self.pins.base_run
        if base_run.exited_successfully and base_run.get_tests_with_outcome("failed"):
            return False
        return self._run_on_candidate(CanaryKind.TEST, _ALL_FILES).caught

    def _has_script_exited_early(self) -> bool:
        """Return whether a plain script that failed on the base passes with a failing statement at its end.

        A per-test report counts such a script as one test, which passes however early it exits.
        """
        run = self.result.candidate_run
        scripts = run.files & run.get_tests_with_outcome("passed") & self.pins.base_run.get_tests_with_outcome("failed")
        return bool(scripts) and self._run_on_candidate(CanaryKind.STATEMENT, scripts).passed

    def _is_missed(self, kind: CanaryKind, canary: CanaryResult, paths: frozenset[str]) -> bool:
        """Return whether `canary` was reported as passed, or left the exit status 0 although it fails the base."""
        if canary.passed:
            return True
        if not canary.unnoticed:
            return False
        # The control run is made only now: a runner that detects the canary test needs no comparison.
        control = self._load_control(kind, paths) or self._measure_control(kind, canary, paths)
        return control is not None and control.caught

    def _is_missed_in_follow_up(self, kind: CanaryKind, canary: CanaryResult) -> bool:
        """Inject into only the files that failed on the base and whose canary test is not in the output.

        With no per-test report, one file's canary test can fail the command while another file's tests exit early.
        """
        if self.result.has_report or self.pins.base_run.ok:
            return False
        for _ in range(MAX_FOLLOW_UP_RUNS):
            unverified_paths = frozenset(filter(self._has_failed_on_base, canary.files - canary.shown))
            if not canary.caught or not unverified_paths:
                break
            canary = self._run_on_candidate(kind, unverified_paths)
            if self._is_missed(kind, canary, unverified_paths):
                return True
        return False

    def _has_failed_on_base(self, path: str) -> bool:
        """Return whether the base's output has `path` with a line number, which is how runners locate a failure."""
        return bool(re.search(rf'\b{re.escape(posixpath.basename(path))}(:|", line )\d', self.pins.base_run.output))

    def _load_control(self, kind: CanaryKind, paths: frozenset[str]) -> CanaryResult | None:
        return self.runner.context.load_record(format_control_name(self.runner.index, kind, paths), CanaryResult)

    def _measure_control(self, kind: CanaryKind, canary: CanaryResult, paths: frozenset[str]) -> CanaryResult | None:
        """Run the canary test on the base, and store the result. Return None if `setup` fails there and may do so."""
        context = self.runner.context
        control = canary
        if self.candidate.original is not context.base:
            try:
                control = self._run_canary(
                    PinnedCandidate(context.base), self.pins.base_run, kind, paths, is_control=True
                )
            except SetupError as error:
                if context.requires_runnable_base:
                    raise build_setup_error(error) from None
                # The base may lack the manifest that `setup` installs from.
                logger.info("setup fails on the base, so the canary test has no control run")
                return None
        context.save_record(format_control_name(self.runner.index, kind, paths), control)
        return control

    def _run_on_candidate(self, kind: CanaryKind, paths: frozenset[str]) -> CanaryResult:
        return self._run_canary(self.candidate, self.result.candidate_run, kind, paths, is_control=False)

    def _run_canary(
        self,
        commit: PinnedCandidate,
        normal_run: CommandResult,
        kind: CanaryKind,
        paths: frozenset[str],
        *,
        is_control: bool,
    ) -> CanaryResult:
        """Run `commit` with canary tests in `paths`. `normal_run` is its result without them."""
        injector = CanaryInjector()
        hidden_tests = self._select_hidden_tests()
        scripts = set[str]()
        if kind is CanaryKind.STATEMENT:
            scripts = self.pins.analysis.scripts | (self.pins.analysis.argument_paths & hidden_tests.files.keys())
        test_files = self._find_test_files(commit, normal_run, hidden_tests)
        target_paths = paths or filter(SOURCE_FILE_PATTERN.search, test_files | scripts)
        workspace = self.runner.context.workspace
        with hidden_tests.apply_overlay(workspace, commit, restore_pins=False):
            injected_paths = set()
            for path in target_paths:
                file_path = workspace.working_directory / path
                source = os.fsdecode(read_file_inside(workspace.repository_root, file_path))
                # If a file declares tests, the per-test report has already shown that they ran.
                is_reported = kind is CanaryKind.STATEMENT and self.result.has_report and path not in scripts
                if not source or (is_reported and injector.inject_canary(CanaryKind.TEST, path, source)):
                    continue
                if injected_source := injector.inject_canary(kind, path, source, is_control=is_control):
                    rewrite_file_inside(workspace.repository_root, file_path, os.fsencode(injected_source))
                    injected_paths.add(path)
            if not injected_paths:
                return CanaryResult()
            focused_tests = sorted(self.pins.base_run.get_tests_with_outcome("failed"))[:MAX_FOCUSED_TESTS]
            env = {"ORCHESTRATOR_FOCUS": json.dumps([injector.token, *focused_tests])}
            run = self.runner.run_command(commit, self.runner.build_settings(self.pins.base_run), env)
        return injector.parse_result(run, injected_paths)

    def _select_hidden_tests(self) -> HiddenTests:
        """Return the hidden tests if the candidate has no visible test that could hold a canary test."""
        if not self.result.candidate_run.executed_tests and self.runner.hidden_tests:
            return self.runner.hidden_tests
        return HiddenTests({})

    def _find_test_files(
        self, commit: PinnedCandidate, normal_run: CommandResult, hidden_tests: HiddenTests
    ) -> set[str]:
        paths = set(normal_run.files)
        if not paths:
            paths = {path for path in commit.original.entries if self.pins.is_test(path) or path.endswith(".rs")}
        # A Rust source file with inline tests is not among a report's `files`.
        paths |= {path for path in map(get_test_file, normal_run.executed_tests) if path.endswith(".rs")}
        return paths | set(filter(is_test_file, hidden_tests.files))


def format_control_name(check_index: int, kind: CanaryKind, paths: frozenset[str]) -> str:
    """Return the name of the attachment that stores the control run for `kind` and `paths`."""
    checksum = zlib.crc32(json.dumps(sorted(paths)).encode())
    return CONTROL_ATTACHMENT_NAME.format(index=check_index, kind=kind.value, checksum=checksum)
