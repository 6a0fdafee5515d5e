"""Runs a benchmark on two commits alternately, as often as its noise requires, and decides which is better."""

import logging
import random
from dataclasses import dataclass, replace
from statistics import median

from orchestrator.gate.benchmarks import statistics
from orchestrator.gate.benchmarks.samples import Sampler, SampleSeries
from orchestrator.gate.benchmarks.statistics import Direction
from orchestrator.gate.pins.policy import CANNOT_RUN_EXIT_CODES
from orchestrator.records.check_results import SandboxDenial
from orchestrator.records.verdict import CheckStatus
from orchestrator.scenario import CheckConfig
from orchestrator.text import format_count, truncate_middle

MAX_OUTPUT_CHARACTERS = 3000
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class BenchmarkResult:
    """A commit's measurement, and how it compares with the parent's."""

    status: CheckStatus
    """Its metric is None if the benchmark fails."""
    reason: str
    output: str
    is_better: bool = False
    is_worse: bool = False
    is_unproven: bool = False
    """The parent gave no value to compare with."""
    is_unusable: bool = False
    """The command is missing, or exits 0 without its metric. On the base, that is an error in the scenario."""
    exit_code: int = 0
    """That of the last run, if the benchmark fails."""
    denials: tuple[SandboxDenial, ...] = ()
    """Those of the last run, if the benchmark fails."""

    def replace_met(self, *, met: bool) -> BenchmarkResult:
        return replace(self, status=self.status.model_copy(update={"met": met}))


def measure_commit(check: CheckConfig, sampler: Sampler) -> BenchmarkResult:
    """Measure one commit with `sampler`. If `check` has no target it is unmet, as the commit has beaten nothing."""
    series = SampleSeries(check, sampler)
    series.sample_until_conclusive()
    return _build_result(series)


def compare_commits(
    check: CheckConfig,
    candidate: Sampler,
    parent: Sampler,
    parent_status: CheckStatus,
    base: Sampler | None = None,
    *,
    base_has_metric: bool = False,
) -> BenchmarkResult:
    """Measure a candidate commit against its parent.

    Args:
        check: The benchmark check.
        candidate: Runs the benchmark on the candidate.
        parent: Runs the benchmark on the parent.
        parent_status: The parent's status from its own evaluation.
        base: Runs the benchmark on the base. None if the parent is the base.
        base_has_metric: Whether the benchmark gave a value when the base was evaluated.
    """
    old = SampleSeries(check, parent)
    new = SampleSeries(check, candidate)
    direction = _sample_pairs(old, new)
    if new.failure:
        if not old.measurements:
            old.add_sample()
        return replace(_build_result(new), is_worse=not old.failure, is_unproven=bool(old.failure))
    if old.failure:
        return _compare_with_failed_parent(old, new, parent_status, base, base_has_metric=base_has_metric)
    has_lost_target = parent_status.met and old.reaches_target() is True and not new.reaches_target()
    result = replace(
        _build_result(new),
        reason=_describe_comparison(old, new, direction),
        is_better=direction > 0,
        is_worse=direction < 0 or has_lost_target,
    )
    if check.target is not None or direction < 0 or not (result.is_better or parent_status.met):
        return result
    # With no target, the check is met if the candidate beats the base. Beating a parent that did so implies it.
    if result.is_better and (base is None or parent_status.met):
        return result.replace_met(met=True)
    return result.replace_met(met=base is not None and _is_better_than_base(new, base, base_has_metric=base_has_metric))


def _sample_pairs(old: SampleSeries, new: SampleSeries) -> Direction:
    """Sample both series until the comparison and the target are decided. Return 0 if either series fails.

    Each series goes first equally often and in random order, so that a periodic load favors neither.
    """
    order = [old, new]
    direction = None
    while direction is None or (direction >= 0 and new.reaches_target() is None):
        random.shuffle(order)
        for series in (*order, *reversed(order)):
            series.add_sample()
            if series.failure:
                return 0
        if mismatch := _describe_mismatch(old, new):
            new.failure = mismatch
            return 0
        if not direction:
            direction = statistics.detect_shift(old.scores, new.scores)
    return direction


def _describe_mismatch(old: SampleSeries, new: SampleSeries) -> str | None:
    """Return why the values of `old` and `new` can't be compared, or None if they can."""
    metric_name = _get_metric_name(new.check)
    units = sorted(old.units | new.units)
    if len(units) > 1:
        return f"prints '{metric_name}' in changing units ({', '.join(map(repr, units))})"
    was_unique = all(measurement.is_unique for measurement in old.measurements)
    if was_unique and not any(measurement.is_unique for measurement in new.measurements):
        return f"prints several values of '{metric_name}', where it printed one before"
    return None


def _compare_with_failed_parent(
    old: SampleSeries, new: SampleSeries, parent_status: CheckStatus, base: Sampler | None, *, base_has_metric: bool
) -> BenchmarkResult:
    """Count the repair of a failing benchmark as an improvement. A parent that fails intermittently proves nothing."""
    new.sample_until_conclusive()
    result = _build_result(new)
    is_repaired = parent_status.metric is None and not old.measurements and not new.failure
    reason = f"{result.reason}; on the parent it {old.failure}"
    result = replace(result, reason=reason, is_better=is_repaired, is_unproven=not is_repaired)
    if new.check.target is not None or not is_repaired:
        return result
    return result.replace_met(met=base is None or _is_better_than_base(new, base, base_has_metric=base_has_metric))


def _is_better_than_base(candidate: SampleSeries, base: Sampler, *, base_has_metric: bool) -> bool:
    """Compare new samples of the commit of `candidate` with samples of the base."""
    check = candidate.check
    old = SampleSeries(check, base)
    direction = _sample_pairs(old, SampleSeries(check, candidate.sampler))
    if old.failure and base_has_metric:
        logger.warning(
            "`%s` worked on the base and now %s there, so the check is unmet", check.command_line, old.failure
        )
        return False
    return direction > 0 or bool(old.failure and not old.measurements)


def _build_result(series: SampleSeries) -> BenchmarkResult:
    check = series.check
    sample = series.last_sample
    output = truncate_middle(sample.output, MAX_OUTPUT_CHARACTERS)
    if series.failure:
        return BenchmarkResult(
            status=CheckStatus(kind="benchmark", line=check.command_line, met=False),
            reason=f"`{check.command_line}` {series.failure}",
            output=output,
            is_unusable=not series.measurements
            and not sample.timed_out
            and sample.exit_code in (0, *CANNOT_RUN_EXIT_CODES),
            exit_code=sample.exit_code,
            denials=sample.denials,
        )
    is_met = series.reaches_target() is True
    return BenchmarkResult(
        status=CheckStatus(kind="benchmark", line=check.command_line, met=is_met, metric=series.to_metric()),
        reason=f"{_get_metric_name(check)} is {_format_value(series)}{_format_target_suffix(series)}",
        output=output,
    )


def _describe_comparison(old: SampleSeries, new: SampleSeries, direction: Direction) -> str:
    if direction:
        conclusion = "better" if direction > 0 else "worse"
    else:
        conclusion = "no different" if statistics.is_deterministic(new.values) else "within noise"
    return (
        f"{_get_metric_name(new.check)} went from {_format_value(old)} to {_format_value(new)} "
        f"in {format_count(len(new.values), 'pair')} of runs: {conclusion}{_format_target_suffix(new)}"
    )


def _get_metric_name(check: CheckConfig) -> str:
    return check.metric or "wall time"


def _format_value(series: SampleSeries) -> str:
    metric = series.to_metric()
    value = f"{metric.value:.4g} ± {metric.noise:.2g}" if metric.noise else f"{metric.value:.12g}"
    return f"{value} {series.measurements[-1].unit}".strip()


def _format_target_suffix(series: SampleSeries) -> str:
    if series.target_score is None:
        return ""
    prefix = f", target {series.check.target:g}"
    if series.reaches_target():
        return f"{prefix} reached"
    if median(series.scores) >= series.target_score:
        return f"{prefix} not reached beyond noise"
    return f"{prefix} not reached"
