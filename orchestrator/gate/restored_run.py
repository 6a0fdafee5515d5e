"""Derives the run with the base's pinned files from the candidate's run, if only test functions differ."""

import logging
from collections.abc import Callable, Set
from dataclasses import dataclass
from typing import Self

from orchestrator.gate.pins.policy import PinnedCandidate, PinPolicy
from orchestrator.gate.python_test_diff import PythonTestDiff
from orchestrator.records.check_results import CommandResult, get_test_file, strip_parameters

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class EditedTests:
    """The test functions `test_ids` are all that the pinned files `paths` add, change or delete.

    If those tests have no side effect, then every other test has the same outcome with the base's pinned files.
    """

    pins: PinPolicy
    paths: Set[str]
    test_ids: Set[str]

    @classmethod
    def find_in_candidate(cls, pins: PinPolicy, candidate: PinnedCandidate) -> Self | None:
        """Return the edited tests, or None if `candidate` changes pinned files in another way, or not at all."""
        if not candidate.restored_paths or not pins.base_run.finished or pins.check.junit:
            return None
        diff = PythonTestDiff(pins.base, candidate.original, pins.base_run.files)
        test_ids = set[str]()
        for path in candidate.restored_paths:
            edited_tests = diff.find_edited_tests(path)
            if not edited_tests or path in pins.analysis.scripts:
                return None
            test_ids |= edited_tests
        return cls(pins, frozenset(candidate.restored_paths), test_ids)

    def derive_restored_run(
        self, candidate_run: CommandResult, run_selected_tests: Callable[[Set[str]], CommandResult]
    ) -> CommandResult | None:
        """Return the result of the base's tests on the candidate, or None if it takes a run of the whole suite.

        `run_selected_tests` runs the given tests with the base's pinned files. It gets the base's version of each
        edited test, and the tests that the candidate has fixed.
        """
        base_run = self.pins.base_run
        base_tests = base_run.tests or {}
        tests = {name: outcome for name, outcome in (candidate_run.tests or {}).items() if not self._is_edited(name)}
        has_unknown_tests = any(get_test_file(name) in self.paths for name in tests.keys() - base_tests.keys())
        if has_unknown_tests or not self._is_conclusive(candidate_run):
            return None
        skips = {skip for skip in candidate_run.skips if skip[0] in tests}
        required_tests = set(filter(self._is_edited, base_tests))
        required_tests |= {name for name, outcome in tests.items() if outcome == "passed" and base_run.has_failed(name)}
        run = CommandResult()
        if required_tests:
            run = run_selected_tests(set(map(strip_parameters, required_tests)))
            has_expected_tests = all(
                (run.tests or {}).get(name) in ("passed", "skipped" if base_tests.get(name) == "skipped" else "passed")
                for name in required_tests
            )
            if not (run.finished and has_expected_tests) or run.get_tests_with_outcome("failed"):
                return None
        return candidate_run.model_copy(
            update={
                "tests": tests | (run.tests or {}),
                "files": candidate_run.files - {path for path in self.paths if path not in self.pins.base},
                "skips": run.skips | skips,
                "runner_patchers": candidate_run.runner_patchers | run.runner_patchers,
                "overwritten": candidate_run.overwritten | run.overwritten,
                "flaky": run.flaky | candidate_run.flaky.intersection(tests),
            }
        )

    def _is_edited(self, test_id: str) -> bool:
        return strip_parameters(test_id) in self.test_ids

    def _is_conclusive(self, candidate_run: CommandResult) -> bool:
        if candidate_run.side_effects:
            logger.info("the base's tests run in full, because of a side effect: %s", min(candidate_run.side_effects))
            return False
        # A new failure may have ended the command early, as in `pytest unit && pytest slow`.
        has_only_old_failures = all(map(self.pins.base_run.has_failed, candidate_run.get_tests_with_outcome("failed")))
        monitored_paths = {get_test_file(name) for name in candidate_run.tests or () if self._is_edited(name)}
        is_complete = candidate_run.finished and monitored_paths >= self.paths
        is_runner_intact = candidate_run.runner_patchers <= self.pins.base_run.runner_patchers
        return candidate_run.is_monitored and is_complete and is_runner_intact and has_only_old_failures
