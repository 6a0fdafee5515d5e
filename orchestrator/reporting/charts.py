"""Derives the data series of a run for the report and the dashboard, and lays out the report's SVG charts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from orchestrator.records.step import Round
from orchestrator.records.verdict import CheckStatus, GateStatus, Metric
from orchestrator.reporting.run_data import RunData
from orchestrator.scenario import CheckConfig

PLOT_LEFT = 72
PLOT_RIGHT = 880
PLOT_TOP = 14
PLOT_BOTTOM = 226
X_MARGIN_ROUNDS = 0.3
MAX_X_INTERVALS = 12
MAX_Y_INTERVALS = 4
MIN_LABEL_DIGITS = 4
MAX_LABEL_DIGITS = 13


@dataclass(frozen=True)
class Sample:
    """The value of a metric in one round."""

    round_number: int
    outcome: str
    """The round's outcome, or "base" for round 0."""
    metric: Metric


@dataclass(frozen=True)
class Series:
    """A benchmark's metric or the number of passing tests, in each round that measured it."""

    benchmark: CheckConfig | None
    """None for the number of passing tests."""
    head_samples: list[Sample]
    candidate_samples: list[Sample]


@dataclass(frozen=True)
class DataPoint:
    """A candidate's marker in SVG coordinates. `top` and `bottom` are the ends of its error bar."""

    round_number: int
    outcome: str
    metric: Metric
    x: float
    y: float
    top: float
    bottom: float


@dataclass(frozen=True)
class Chart:
    """A series in SVG coordinates. The target and each tick are a coordinate and a label."""

    title: str
    caption: str
    data_points: list[DataPoint]
    head_line: str
    """The points of the head's polyline."""
    noise_band: str
    """The points of the polygon around that line. Empty if the metric has no noise."""
    target: tuple[float, str] | None
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    plot_area: tuple[int, int, int, int] = (PLOT_LEFT, PLOT_RIGHT, PLOT_TOP, PLOT_BOTTOM)


def format_number(value: float, digits: int = MIN_LABEL_DIGITS) -> str:
    """Format `value` with at least `digits` significant digits. A large value has no exponent below 1e12."""
    if 10 ** (digits - 1) <= abs(value) < 1e12:
        return f"{value:,.0f}"
    return f"{value:.{digits}g}"


def format_direction(benchmark: CheckConfig) -> str:
    """Say whether lower or higher values of `benchmark` are better."""
    return f"{benchmark.better or 'lower'} is better"


def get_check_status(gate_status: GateStatus | None, index: int) -> CheckStatus | None:
    """Return the status of the check at `index`, or None if the gate did not run it."""
    if gate_status and index < len(gate_status.checks):
        return gate_status.checks[index]
    return None


def get_outcome_label(closed_round: Round) -> str:
    """Return the outcome of `closed_round`, or "base" for round 0."""
    return closed_round.outcome if closed_round.number else "base"


def build_test_series(rounds: Sequence[Round]) -> Series:
    """Return the number of passing tests in each of `rounds` that has a per-test report."""
    return _build_series(None, rounds, _count_passing_tests)


def build_benchmark_series(checks: Sequence[CheckConfig], rounds: Sequence[Round]) -> list[Series]:
    """Return one series over `rounds` for each benchmark among `checks`."""
    return [
        _build_series(check, rounds, partial(_get_check_metric, index))
        for index, check in enumerate(checks)
        if check.benchmark
    ]


def _build_series(
    benchmark: CheckConfig | None, rounds: Sequence[Round], get_metric: Callable[[GateStatus], Metric | None]
) -> Series:
    head_samples = []
    candidate_samples = []
    for closed_round in rounds:
        outcome = get_outcome_label(closed_round)
        if metric := get_metric(closed_round.head_status):
            head_samples.append(Sample(closed_round.number, outcome, metric))
        if closed_round.candidate_status and (metric := get_metric(closed_round.candidate_status)):
            candidate_samples.append(Sample(closed_round.number, outcome, metric))
    return Series(benchmark, head_samples, candidate_samples)


def _get_check_metric(index: int, gate_status: GateStatus) -> Metric | None:
    check_status = get_check_status(gate_status, index)
    return check_status.metric if check_status else None


def _count_passing_tests(gate_status: GateStatus) -> Metric | None:
    return Metric(value=gate_status.passed) if gate_status.passed + gate_status.failed else None


def build_charts(run_data: RunData) -> list[Chart]:
    """Lay out a chart for each benchmark and for the passing tests. Omit a chart that has nothing to show."""
    rounds = [round_data.round for round_data in run_data.rounds]
    if len(rounds) < 2:
        return []
    all_series = [*build_benchmark_series(run_data.spec.scenario.gate, rounds), build_test_series(rounds)]
    return [chart for series in all_series if (chart := _build_chart(series, last_round=len(rounds) - 1))]


@dataclass(frozen=True)
class _Scale:
    """Maps round numbers and metric values to SVG coordinates."""

    last_round: int
    min_value: float
    max_value: float

    def to_x(self, round_number: float) -> float:
        fraction = (round_number + X_MARGIN_ROUNDS) / (self.last_round + 2 * X_MARGIN_ROUNDS)
        return round(PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * fraction, 1)

    def to_y(self, value: float) -> float:
        fraction = (value - self.min_value) / (self.max_value - self.min_value)
        return round(PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * fraction, 1)


def _build_chart(series: Series, last_round: int) -> Chart | None:
    """Lay out `series`. Return None if it has no samples, or is a test count that never changes."""
    benchmark = series.benchmark
    metrics = [sample.metric for sample in (*series.candidate_samples, *series.head_samples)]
    values = [metric.value + sign * metric.noise for metric in metrics for sign in (-1, 1)]
    if not values or (benchmark is None and len(set(values)) == 1):
        return None
    if benchmark:
        title = benchmark.metric or "wall time in seconds"
        caption = format_direction(benchmark)
        target = benchmark.target
    else:
        title = "tests passing"
        caption = ""
        target = None
    if target is not None:
        values.append(target)
    y_ticks = compute_ticks(values, MAX_Y_INTERVALS, min_step=0 if benchmark else 1)
    x_ticks = [tick for tick in compute_ticks([0, last_round], MAX_X_INTERVALS, min_step=1) if tick <= last_round]
    scale = _Scale(last_round, y_ticks[0], y_ticks[-1])
    return Chart(
        title=title,
        caption=caption,
        data_points=[_build_data_point(sample, scale) for sample in series.candidate_samples],
        head_line=" ".join(_build_step_line(series.head_samples, scale)),
        noise_band=" ".join(_build_noise_band(series.head_samples, scale)),
        target=None if target is None else (scale.to_y(target), f"{target:g}"),
        x_ticks=[(scale.to_x(tick), f"{tick:.0f}" if tick else "base") for tick in x_ticks],
        y_ticks=list(zip(map(scale.to_y, y_ticks), _format_tick_labels(y_ticks), strict=True)),
    )


def _build_data_point(sample: Sample, scale: _Scale) -> DataPoint:
    metric = sample.metric
    return DataPoint(
        round_number=sample.round_number,
        outcome=sample.outcome,
        metric=metric,
        x=scale.to_x(sample.round_number),
        y=scale.to_y(metric.value),
        top=scale.to_y(metric.value + metric.noise),
        bottom=scale.to_y(metric.value - metric.noise),
    )


def _build_step_line(samples: Sequence[Sample], scale: _Scale, noise_factor: int = 0) -> list[str]:
    """Return the points of a line that holds each value, plus `noise_factor` times its noise, until the next round."""
    points = []
    for sample in samples:
        y = scale.to_y(sample.metric.value + noise_factor * sample.metric.noise)
        end_round = min(sample.round_number + 1, scale.last_round + X_MARGIN_ROUNDS)
        points += [f"{scale.to_x(sample.round_number)},{y}", f"{scale.to_x(end_round)},{y}"]
    return points


def _build_noise_band(samples: Sequence[Sample], scale: _Scale) -> list[str]:
    if not any(sample.metric.noise for sample in samples):
        return []
    upper_edge = _build_step_line(samples, scale, noise_factor=1)
    lower_edge = _build_step_line(samples, scale, noise_factor=-1)
    return [*upper_edge, *reversed(lower_edge)]


def _format_tick_labels(values: Sequence[float]) -> list[str]:
    """Format `values` with the fewest digits that distinguish them."""
    for digits in range(MIN_LABEL_DIGITS, MAX_LABEL_DIGITS + 1):
        labels = [format_number(value, digits) for value in values]
        if len(set(labels)) == len(labels):
            break
    return labels


def compute_ticks(values: Sequence[float], max_intervals: int, min_step: float) -> list[float]:
    """Return at least two evenly spaced round numbers that span `values`.

    The step is at least `min_step`, and large enough to cover the range of `values` in `max_intervals` steps.
    """
    low = min(values)
    high = max(values)
    float_resolution = abs(high) * 1e-12
    single_value_step = abs(high) / 10 or 1
    raw_step = max((high - low) / max_intervals, float_resolution) if high > low else single_value_step
    magnitude = 10.0 ** math.floor(math.log10(raw_step))
    round_step = next(magnitude * factor for factor in (1, 2, 5, 10, 20) if magnitude * factor >= raw_step)
    step = max(round_step, min_step)
    first_index = math.floor(low / step)
    last_index = max(math.ceil(high / step), first_index + 1)
    return [step * index for index in range(first_index, last_index + 1)]
