"""The results of running a check on one commit."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from orchestrator.records.base import Record
from orchestrator.records.verdict import CheckStatus
from orchestrator.scenario import CheckConfig

CaseOutcome = Literal["passed", "failed", "skipped"]


class SandboxDenial(Record):
    """Something that the sandbox has kept from a command."""

    subject: str
    """The path, host, variable or limit."""
    description: str
    """Sentences that name it, and the key that allows it."""
    is_limit: bool = False
    is_confirmed: bool = True
    """Whether an error in the command's output shows it. Otherwise the failure may have another cause."""


class CommandResult(Record):
    """One execution of a check's command. Paths are relative to its working directory."""

    exit_code: Annotated[int, Field(alias="status")] = 0
    timed_out: bool = False
    output: str = ""
    tests: dict[str, CaseOutcome] | None = None
    """Keyed by `file::name`, or by `file` for a file that failed to load. None if there is no per-test report."""
    finished: bool = False
    """The test runner completed its session."""
    files: frozenset[str] = frozenset()
    """The files from which the runner collected tests."""
    skips: frozenset[tuple[str, str]] = frozenset()
    """Pairs of a test and the file whose code skipped it."""
    runner_patchers: Annotated[frozenset[str], Field(alias="meddlers")] = frozenset()
    """The files whose code patched the test runner."""
    overwritten: frozenset[str] = frozenset()
    """The files of the commit that the command modified."""
    report_error: str = ""
    """Why the per-test report can't be read. A run with this error never passes."""
    report_missing: bool = False
    """The error is that the command wrote no JUnit report."""
    flaky: frozenset[str] = frozenset()
    """Tests that failed, and passed when the runner retried them."""
    inferred_passes: frozenset[str] = frozenset()
    """The flaky tests that only exit status 0 tells apart from two tests with one name."""
    possible_reruns: frozenset[str] = frozenset()
    """Numbered names that may be reruns of a failed test, and so need not appear in another run."""
    tolerated_failures: frozenset[str] = frozenset()
    """Failed tests that may go on failing. They explain a nonzero exit code, unless `has_other_error` is set."""
    has_other_error: bool = False
    """The exit code is nonzero for another reason than `tolerated_failures`."""
    ignores_known_failures: Annotated[bool, Field(exclude=True)] = False
    """Each runner that reported a failure had a hook that keeps the known failures out of its exit code."""
    is_partial: Annotated[bool, Field(exclude=True)] = False
    """A runner executed only the selected tests."""
    is_monitored: Annotated[bool, Field(exclude=True)] = False
    """Every runner has checked the edited tests for `side_effects`."""
    side_effects: Annotated[frozenset[str], Field(exclude=True)] = frozenset()
    """How the edited tests may have affected other tests."""
    denials: Annotated[tuple[SandboxDenial, ...], Field(exclude=True)] = ()
    """The denials that may have caused the failure. They are not stored."""

    def get_tests_with_outcome(self, *outcomes: CaseOutcome) -> set[str]:
        return {name for name, outcome in (self.tests or {}).items() if outcome in outcomes}

    @property
    def executed_tests(self) -> set[str]:
        return self.get_tests_with_outcome("passed", "failed")

    @property
    def ok(self) -> bool:
        has_expected_exit_code = self.exit_code == 0 or self.has_tolerated_exit_code
        return has_expected_exit_code and not (self.timed_out or self.report_error or self.unexpected_failures)

    @property
    def has_tolerated_exit_code(self) -> bool:
        """Whether the exit code is nonzero because of `tolerated_failures`."""
        return self.exit_code != 0 and bool(self.tolerated_failures) and not self.has_other_error

    @property
    def unexpected_failures(self) -> set[str]:
        return self.get_tests_with_outcome("failed") - self.tolerated_failures

    def has_failed(self, test_id: str) -> bool:
        """Return whether `test_id` failed, or its file failed to load."""
        tests = self.tests or {}
        return tests.get(test_id, tests.get(get_test_file(test_id))) == "failed"

    def tolerate_failures(self, is_tolerated: Callable[[str], bool]) -> CommandResult:
        """Return this run with the failed tests that `is_tolerated` accepts as its `tolerated_failures`."""
        tolerated_failures = frozenset(filter(is_tolerated, self.get_tests_with_outcome("failed")))
        return self.model_copy(update={"tolerated_failures": tolerated_failures})

    @property
    def exited_successfully(self) -> bool:
        return self.exit_code == 0 and not self.timed_out

    def revoke_inferred_passes(self) -> CommandResult:
        """Return this run with each of its `inferred_passes` failed."""
        if not self.tests:
            return self
        tests = self.tests | dict.fromkeys(self.inferred_passes, "failed")
        flaky = self.flaky - self.inferred_passes
        return self.model_copy(update={"tests": tests, "flaky": flaky, "inferred_passes": frozenset()})


class CheckResult(Record):
    """All executions of one check on one commit."""

    candidate_run: Annotated[CommandResult, Field(alias="own")]
    """The run on the unmodified commit."""
    restored_run: Annotated[CommandResult | None, Field(alias="restored")] = None
    """The run with the base's pinned files restored. None if the commit changes none of them."""
    hidden_run: Annotated[CommandResult | None, Field(alias="hidden")] = None
    """The run with the hidden tests added. It lists only those tests, has no output, and is never shown."""
    is_lenient: Annotated[bool, Field(alias="lenient")] = False
    """Only test files were restored and every test is reported, so only `candidate_run`'s exit code matters."""
    is_valid: Annotated[bool, Field(alias="sound")] = True
    """The gate found no violation."""
    unchecked: bool = False
    """Neither a per-test report nor a canary test confirms the exit code."""
    has_declared_changes: bool = False
    """Declared changes explain every failure that only `restored_run` has, so those failures do not count."""
    removed_new_tests: frozenset[str] = frozenset()
    """Tests that an earlier commit of the run added, and that this commit no longer executes."""

    @property
    def runs(self) -> dict[str, CommandResult]:
        """The runs that were made, by field name."""
        return {name: run for name, run in self if isinstance(run, CommandResult)}

    @property
    def visible_runs(self) -> dict[str, CommandResult]:
        return {name: run for name, run in self.runs.items() if name != "hidden_run"}

    @property
    def pinned_run(self) -> CommandResult:
        return self.restored_run or self.candidate_run

    @property
    def deciding_runs(self) -> list[CommandResult]:
        """The runs whose visible tests count."""
        if self.restored_run is None or self.has_declared_changes:
            return [self.candidate_run]
        return [self.candidate_run, self.restored_run]

    @property
    def passed(self) -> set[str]:
        return {name for run in self.deciding_runs for name in run.get_tests_with_outcome("passed")} - self.failed

    @property
    def failed(self) -> set[str]:
        return {name for run in self.deciding_runs for name in run.get_tests_with_outcome("failed")}

    @property
    def unexpected_failures(self) -> set[str]:
        return {name for run in self.deciding_runs for name in run.unexpected_failures}

    @property
    def hidden_failed(self) -> int:
        return len(self.hidden_run.get_tests_with_outcome("failed")) if self.hidden_run else 0

    @property
    def has_report(self) -> bool:
        return any(run.tests is not None for run in (self.candidate_run, self.hidden_run) if run)

    def accepts_run(self, run: CommandResult | None) -> bool:
        """Return whether the restored or hidden `run` counts as passed.

        In a lenient check its exit code is ignored: a coverage threshold, for example, may need the candidate's new
        tests, and fail without them. So is the hidden run's, if visible tests are expected to fail in it.
        """
        if run is None or run.ok or (run is self.restored_run and self.has_declared_changes):
            return True
        expects_visible_failures = self.pinned_run.has_tolerated_exit_code or (self.has_declared_changes and run.tests)
        ignores_exit_code = bool(expects_visible_failures) or (self.is_lenient and not self.pinned_run.ok)
        return ignores_exit_code and not (run.timed_out or run.report_error or run.unexpected_failures)

    @property
    def passes(self) -> bool:
        """Whether every run passed. A report with no passed test does not count."""
        has_passed_test = not self.has_report or any(
            run.get_tests_with_outcome("passed") for run in (self.candidate_run, self.hidden_run) if run
        )
        return (
            self.candidate_run.ok
            and self.accepts_run(self.restored_run)
            and self.accepts_run(self.hidden_run)
            and has_passed_test
        )

    @property
    def met(self) -> bool:
        return self.passes and self.is_valid

    def strip_output(self) -> CheckResult:
        runs = {name: run.model_copy(update={"output": ""}) for name, run in self.runs.items()}
        return self.model_copy(update=runs)

    def tolerate_failures(self, is_tolerated: Callable[[str], bool]) -> CheckResult:
        """Return this result with the failures of visible tests that `is_tolerated` accepts allowed."""
        runs = {name: run.tolerate_failures(is_tolerated) for name, run in self.visible_runs.items()}
        return self.model_copy(update=runs)

    def list_remaining_failures(self, base_run: CommandResult) -> tuple[str, ...]:
        """Return the failed tests, if all failed in `base_run` too and nothing else keeps the check from passing."""
        return tuple(sorted(self.unexpected_failures)) if self.tolerate_failures(base_run.has_failed).passes else ()

    def revoke_inferred_passes(self) -> CheckResult:
        """Return this result with the `inferred_passes` of each run failed."""
        return self.model_copy(update={name: run.revoke_inferred_passes() for name, run in self.runs.items()})

    def to_check_status(self, check: CheckConfig) -> CheckStatus:
        return CheckStatus(
            kind=check.kind,
            line=check.command_line,
            met=self.met,
            passed=len(self.passed & self.candidate_run.executed_tests) if self.has_report else None,
            failed=len(self.failed) if self.has_report else None,
            hidden_failed=self.hidden_failed,
            unchecked=self.unchecked,
            known_failures=len(self.failed - self.unexpected_failures),
            skipped=len(self.candidate_run.get_tests_with_outcome("skipped") - self.failed),
        )


def get_test_file(test_id: str) -> str:
    """Return the file part of `test_id`."""
    return test_id.partition("::")[0]


def strip_parameters(test_id: str) -> str:
    """Return `test_id` without the parameters in brackets, so that it names a test function."""
    path, separator, name_in_file = test_id.partition("::")
    return path + separator + name_in_file.partition("[")[0]


class CanaryResult(Record):
    """How a test command responded to an injected test that always fails."""

    passed: bool = False
    """The report lists the canary as passed."""
    caught: bool = False
    """The report lists the canary as failed."""
    unnoticed: bool = False
    """The command succeeded."""
    files: frozenset[str] = frozenset()
    shown: frozenset[str] = frozenset()
    """The files whose canary failure appears in the output."""
