"""Single runs of a benchmark, and the series of values from one commit."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

from orchestrator.gate.benchmarks import statistics
from orchestrator.gate.benchmarks.metric_parser import MetricParseError, MetricValue, parse_metric
from orchestrator.records.check_results import SandboxDenial
from orchestrator.records.verdict import Metric
from orchestrator.sandbox.denials import find_denials
from orchestrator.scenario import CheckConfig
from orchestrator.text import format_duration
from orchestrator.workspace.workspace import Workspace

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sample:
    """One run of a benchmark's command."""

    output: str = ""
    duration_seconds: float = 0.0
    exit_code: int = 0
    timed_out: bool = False
    denials: tuple[SandboxDenial, ...] = ()
    raw_output: str = ""
    """`output` before rendering, if known. A redrawn line in `output` keeps the last digits of a longer value."""


type Sampler = Callable[[], Sample]
"""Runs the benchmark once, on a clean checkout of one commit."""


def run_benchmark(workspace: Workspace, check: CheckConfig) -> Sample:
    """Run and time the command of `check` once, on the current files of `workspace`."""
    workspace.shell.run("true", check.timeout)  # Start the sandbox before the timer.
    start_time = time.perf_counter()
    job = workspace.shell.run(check.command_line, check.timeout)
    duration_seconds = time.perf_counter() - start_time
    workspace.shell.close()
    output = job.output.get_text().replace(f"{workspace.working_directory}/", "").strip()
    denials = find_denials(job, workspace.shell)
    return Sample(output, duration_seconds, job.exit_code or 0, job.timed_out, denials, job.output.get_raw_text())


class SampleSeries:
    """The values from `sampler` so far. One failed run is retried. A second failure, or a timeout, ends the series."""

    def __init__(self, check: CheckConfig, sampler: Sampler) -> None:
        self.check = check
        self.sampler = sampler
        self.measurements: list[MetricValue] = []
        self.last_sample = Sample()
        self.failure = ""
        """Why the series has ended, as a phrase that follows the command: "exits with 1"."""
        self._has_retried = False

    @property
    def values(self) -> list[float]:
        return [measurement.value for measurement in self.measurements]

    @property
    def units(self) -> set[str]:
        return {measurement.unit for measurement in self.measurements}

    @property
    def scores(self) -> list[float]:
        """The values, negated if necessary so that higher is better."""
        return [self._to_score(value) for value in self.values]

    @property
    def target_score(self) -> float | None:
        """The check's target, on the scale of `scores`."""
        return None if self.check.target is None else self._to_score(self.check.target)

    def add_sample(self) -> None:
        """Run the benchmark, and append its value or set `failure`."""
        while not self.failure:
            self.last_sample = self.sampler()
            try:
                self.measurements.append(self._parse_sample(self.last_sample))
            except MetricParseError as error:
                logger.info("a run of `%s` gave no value: it %s", self.check.command_line, error)
                if self._has_retried or self.last_sample.timed_out:
                    self.failure = str(error)
                self._has_retried = True
            else:
                return

    def sample_until_conclusive(self) -> None:
        while not self.failure and not self._is_conclusive():
            self.add_sample()

    def reaches_target(self) -> bool | None:
        """Return whether the values reach the check's target beyond noise, or None if more are needed."""
        if self.target_score is None:
            return False
        return statistics.reaches_target(self.scores, self.target_score)

    def to_metric(self) -> Metric:
        lower_bound, upper_bound = statistics.compute_median_interval(self.values)
        return Metric(
            value=median(self.values),
            noise=(upper_bound - lower_bound) / 2,
            higher_is_better=self.check.better == "higher",
        )

    def _is_conclusive(self) -> bool:
        """Return whether there are enough values. Few are needed for display, and more to prove a target."""
        scores = self.scores
        misses_target = self.target_score is None or all(score < self.target_score for score in scores)
        if misses_target and len(scores) >= 2 and len(set(scores)) == 1:
            return True
        return len(scores) >= statistics.DETERMINISTIC_RUN_COUNT and self.reaches_target() is not None

    def _to_score(self, value: float) -> float:
        return value if self.check.better == "higher" else -value

    def _parse_sample(self, sample: Sample) -> MetricValue:
        if sample.timed_out:
            raise MetricParseError(f"takes longer than {format_duration(self.check.timeout)}")
        if sample.exit_code:
            raise MetricParseError(f"exits with {sample.exit_code}")
        if self.check.metric:
            return parse_metric(sample.raw_output or sample.output, self.check.metric)
        return MetricValue(sample.duration_seconds, "s", is_unique=True)
