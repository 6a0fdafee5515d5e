"""The gate's results for a commit."""

import shlex
from typing import Annotated, Literal

from pydantic import Field

from orchestrator.records.base import Record
from orchestrator.records.evidence import Evidence
from orchestrator.text import format_count

MAX_HINTED_PATHS = 10


class Metric(Record):
    """The measured value of a benchmark check."""

    value: float
    """The median of the benchmark's samples."""
    noise: float = 0.0
    """Half the width of the interval in which the true value lies."""
    higher_is_better: bool = False
    """Whether a higher value is an improvement."""


class CheckStatus(Record):
    """The status of one check on one commit."""

    kind: Literal["test", "command", "benchmark"]
    """The type of the check."""
    line: str
    """The command line."""
    met: bool
    """Whether the check passes and breaks none of the gate's rules."""
    passed: int | None = None
    """The number of passed tests. None if there is no per-test report."""
    failed: int | None = None
    """The number of failed tests. None if there is no per-test report."""
    metric: Metric | None = None
    """The measurement of a benchmark check. None for other checks, and if the benchmark failed."""
    hidden_failed: int = 0
    """The number of failed hidden tests. `passed` and `failed` exclude hidden tests."""
    unchecked: bool = False
    """A test check with neither a per-test report nor a canary test to confirm its exit code."""
    pins: tuple[str, ...] = ()
    """Pinned files that the commit changed, and that `editable` would have to name for the change to count."""
    known_failures: int = 0
    """The number of failed tests that the scenario's `known_failures` allows. `failed` includes them."""
    skipped: int = 0
    """The number of skipped tests and expected failures, excluding hidden tests. A skipped file counts as one."""


class GateStatus(Record):
    """The status of every check on one commit."""

    checks: tuple[CheckStatus, ...] = ()
    """The status of each check, in the scenario's order."""

    @property
    def met(self) -> bool:
        """Whether every check is met. True if there are no checks."""
        return all(check.met for check in self.checks)

    @property
    def passed(self) -> int:
        """The number of passed tests in all checks, excluding hidden tests."""
        return sum(check.passed or 0 for check in self.checks)

    @property
    def failed(self) -> int:
        """The number of failed tests in all checks, excluding hidden tests."""
        return sum(check.failed or 0 for check in self.checks)

    @property
    def skipped(self) -> int:
        """The number of skipped tests in all checks, excluding hidden tests."""
        return sum(check.skipped for check in self.checks)

    @property
    def hidden_failed(self) -> int:
        """The number of failed hidden tests in all checks."""
        return sum(check.hidden_failed for check in self.checks)

    @property
    def measurable(self) -> bool:
        """Whether an unmet check has a test count or a metric, and so can improve without being met."""
        return any(not check.met and (check.passed is not None or check.metric is not None) for check in self.checks)

    @property
    def editable_hint(self) -> str:
        """How the user can allow the rejected changes to pinned files. Empty if there are none."""
        paths = list(dict.fromkeys(path for check in self.checks for path in check.pins))
        options = " ".join(f"--editable {shlex.quote(path)}" for path in paths[:MAX_HINTED_PATHS])
        return f"`resume {options}` allows it" if paths else ""

    def __str__(self) -> str:
        if not self.checks:
            return "unverified"
        total = self.passed + self.failed
        parts = [f"{self.passed:,} of {total:,} tests pass"] if total else []
        if self.skipped:
            parts.append(f"{self.skipped:,} skipped")
        parts += [f"metric {check.metric.value:.6g}" for check in self.checks if check.metric]
        if known_count := sum(check.known_failures for check in self.checks):
            parts.append(format_count(known_count, "known failure"))
        if self.hidden_failed:
            parts.append(f"{format_count(self.hidden_failed, 'hidden test')} failing")
        caveat = " (by exit status alone)" if any(check.unchecked for check in self.checks) else ""
        parts.append(f"gate met{caveat}" if self.met else "gate not met")
        return ", ".join(parts)


class GateVerdict(Record):
    """The result of comparing a candidate with its parent."""

    accepted: bool
    reason: str
    gate_status: Annotated[GateStatus, Field(alias="standing")]
    has_improvement: Annotated[bool, Field(alias="gain")] = False
    """A check, a test or a metric has improved."""
    unproven: bool = False
    """A check fails on both commits and has no per-test report, so a regression could not be detected."""
    viable: bool = True
    """No check or test has regressed. A metric may have."""
    newly_passing_tests: Annotated[tuple[str, ...], Field(alias="gained")] = ()
    regressed_tests: Annotated[tuple[str, ...], Field(alias="lost")] = ()
    notes: tuple[str, ...] = ()
    """Caveats about the reliability of this verdict, for the user."""
    output: str = ""
    """The output of the unmet checks, for the next prompt."""
    evidence: Evidence | None = None
    """An accepted candidate's evidence, relative to the base. None if the run does not require evidence."""
