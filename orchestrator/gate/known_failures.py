"""Applies the scenario's `known_failures` to the runs of a check."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from orchestrator.gate.name_patterns import matches_name
from orchestrator.gate.pins.command_analysis import CommandAnalysis
from orchestrator.records.check_results import CommandResult, get_test_file

MIN_ABNORMAL_EXIT_CODE = 126
"""From here on, an exit code stands for a program that can't start, or for a signal."""


@dataclass(frozen=True)
class KnownFailures:
    """The tests that match `patterns` and failed in `base_run`. A listed test that passed there must still pass."""

    patterns: Sequence[str]
    base_run: CommandResult

    def is_known(self, test_id: str) -> bool:
        return self.base_run.has_failed(test_id) and any(matches_name(pattern, test_id) for pattern in self.patterns)

    def list_tests(self) -> set[str]:
        """Return the known failures as the base reported them."""
        return set(filter(self.is_known, self.base_run.get_tests_with_outcome("failed")))

    def apply_to_run(self, run: CommandResult, analysis: CommandAnalysis) -> CommandResult:
        """Return `run` with its known failures tolerated, unless they may hide the result of another command."""
        tolerant_run = run.tolerate_failures(self.is_known)
        if not tolerant_run.tolerated_failures or tolerant_run.unexpected_failures or run.exit_code == 0:
            return tolerant_run
        # A test of a file that didn't load on the base may be known by a pattern that the hooks don't have.
        listed_tests = self.list_tests()
        is_listed = all(listed_tests & {name, get_test_file(name)} for name in tolerant_run.tolerated_failures)
        if (run.ignores_known_failures and is_listed) or self._has_crashed(run):
            return tolerant_run.model_copy(update={"has_other_error": True})
        return run if analysis.has_command_after_tests else tolerant_run

    def describe_unapplied(self, command: str) -> Iterator[str]:
        """Yield a note if `apply_to_run` has left the known failures of the base's `command` as failures."""
        if self.list_tests() and not self.base_run.tolerated_failures:
            yield (
                f"`known_failures` does not apply to `{command}`: they would hide the result of the command "
                "after the test runner. Move that command to a check of its own"
            )

    def _has_crashed(self, run: CommandResult) -> bool:
        is_interrupted = self.base_run.finished and not run.finished
        is_abnormal = not 0 < run.exit_code < MIN_ABNORMAL_EXIT_CODE
        # Mocha's exit code is the number of failures.
        return is_interrupted or (is_abnormal and run.exit_code != len(run.get_tests_with_outcome("failed")))
