"""The cards for the passing tests, each benchmark and the cost. A card has the current value and a chart by round."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any

from nicegui import ui

from orchestrator import api
from orchestrator.records.run import Status
from orchestrator.records.step import Round
from orchestrator.records.usage import ResourceUsage, Usage
from orchestrator.reporting.charts import (
    Series,
    build_benchmark_series,
    build_test_series,
    format_direction,
    format_number,
)
from orchestrator.reporting.text import format_cost
from orchestrator.text import format_count, format_duration, strip_control_characters
from orchestrator.web.components import add_box, add_card, add_text

type Points = list[tuple[int, float]]

MAX_POINTS_WITH_MARKERS = 30
_AXIS_OPTIONS = {
    "type": "value",
    "axisLine": {"show": False},
    "axisTick": {"show": False},
    # A system font, because ECharts measures its labels once, possibly before the web font has loaded.
    "axisLabel": {"color": "var(--text-muted)", "fontFamily": "monospace", "fontSize": 10},
}


@dataclass(frozen=True)
class MetricCardData:
    """The content of a card. A point is a round number and a value."""

    title: str
    value_text: str
    caption: str
    line_points: Points
    rejected_points: Points = field(default_factory=list)
    has_integer_axis: bool = False
    has_zero_baseline: bool = True
    is_cumulative: bool = False
    """The line is a running total, and not the head's value."""


def build_card_data(details: api.RunDetails, status: Status, selected_round: int | None = None) -> list[MetricCardData]:
    """Return the cards for what the gate has measured on the head, and then for the cost of `selected_round` or all."""
    cost_card = _build_cost_card(details, status)
    if selected_round is not None:
        resources = details.usage_breakdown.rounds.get(selected_round, ResourceUsage())
        price = "price unknown" if status.unpriced and not resources.usage.usd else f"${resources.usage.usd:.2f}"
        tokens = format_count(resources.usage.tokens, "token")
        caption = f"in round {selected_round} · {tokens} · {format_duration(resources.seconds)}"
        cost_card = replace(cost_card, value_text=price, caption=caption)
    return [*_build_test_cards(details.rounds), *_build_benchmark_cards(details), cost_card]


def _build_test_cards(rounds: list[Round]) -> Iterator[MetricCardData]:
    """Yield one card if the head has a per-test report."""
    if not rounds:
        return
    head_status = rounds[-1].head_status
    if test_count := head_status.passed + head_status.failed:
        series = build_test_series(rounds)
        yield MetricCardData(
            title="Tests passing",
            value_text=f"{head_status.passed:,} / {test_count:,}",
            caption=f"{head_status.failed:,} failing" if head_status.failed else "none failing",
            line_points=_get_head_points(series),
            rejected_points=_get_rejected_points(series),
            has_integer_axis=True,
        )


def _build_benchmark_cards(details: api.RunDetails) -> Iterator[MetricCardData]:
    """Yield a card for each benchmark that has a value on the head."""
    for series in build_benchmark_series(details.scenario.gate, details.rounds):
        benchmark = series.benchmark
        assert benchmark
        if not series.head_samples or series.head_samples[-1].round_number != details.rounds[-1].number:
            continue
        caption = format_direction(benchmark)
        if benchmark.target is not None:
            caption += f", target {benchmark.target}"
        yield MetricCardData(
            title=benchmark.metric or "Seconds",
            value_text=format_number(series.head_samples[-1].metric.value, digits=6),
            caption=caption,
            line_points=_get_head_points(series),
            rejected_points=_get_rejected_points(series),
            has_zero_baseline=False,
        )


def _get_head_points(series: Series) -> Points:
    return [(sample.round_number, sample.metric.value) for sample in series.head_samples]


def _get_rejected_points(series: Series) -> Points:
    return [
        (sample.round_number, sample.metric.value)
        for sample in series.candidate_samples
        if sample.outcome == "rejected"
    ]


def _build_cost_card(details: api.RunDetails, status: Status) -> MetricCardData:
    """Return the cumulative cost in dollars, or in tokens if no model's price is known."""
    counts_tokens = bool(status.unpriced) and not status.usage.usd

    def get_cost(usage: Usage) -> float:
        return usage.tokens if counts_tokens else round(usage.usd, 4)

    usage_by_round = details.usage_breakdown.rounds
    round_costs = [get_cost(usage_by_round.get(number, ResourceUsage()).usage) for number in range(status.round)]
    # The status is more recent than the breakdown, so it supplies the last point.
    totals = [*accumulate(round_costs), get_cost(status.usage)]
    if counts_tokens:
        caption = "tokens, scripted" if status.scripted else f"tokens; the price of {status.unpriced} is unknown"
    elif status.unpriced:
        caption = format_cost(status)
    else:
        caption = f"of ${details.scenario.budget.usd:g} · {status.usage.tokens:,} tokens"
    return MetricCardData(
        title="Cost",
        value_text=f"{status.usage.tokens:,}" if counts_tokens else f"${status.usage.usd:.2f}",
        caption=caption,
        line_points=[] if status.tasks else list(enumerate(totals)),  # A backlog's rounds are merges, which are free.
        has_integer_axis=counts_tokens,
        is_cumulative=True,
    )


class MetricCardList:
    """The row of cards. It creates them again only when their titles change."""

    def __init__(self) -> None:
        self._container = add_box("metric-cards")
        self._cards: list[MetricCard] = []

    def update(self, details: api.RunDetails, status: Status, selected_round: int | None) -> None:
        all_data = build_card_data(details, status, selected_round)
        if [data.title for data in all_data] != [card.data.title for card in self._cards]:
            with self._container.clear():
                self._cards = [MetricCard(data) for data in all_data]
        for card, data in zip(self._cards, all_data, strict=True):
            card.update(data)


class MetricCard:
    """One card, which is updated in place."""

    def __init__(self, data: MetricCardData) -> None:
        self.data = data
        with add_card(data.title, "metric-card"):
            add_text(data.title, tag="h2")
            self._value_label = ui.label().classes("metric-value")
            self._caption_label = ui.label().classes("hint")
            self._chart = ui.echart(_build_chart_options(data), renderer="svg").classes("chart")

    def update(self, data: MetricCardData) -> None:
        self._value_label.text = data.value_text
        self._caption_label.text = strip_control_characters(data.caption)
        self._chart.set_visibility(bool(data.line_points))
        if data != self.data:
            self.data = data
            self._chart.options.update(_build_chart_options(data))


def _build_chart_options(data: MetricCardData) -> dict[str, Any]:
    """Return the ECharts options. They take no text from `data`, because ECharts renders a tooltip as HTML."""
    line_series = {
        "name": "so far" if data.is_cumulative else "head",
        "type": "line",
        "step": False if data.is_cumulative else "end",
        "data": data.line_points,
        "color": "var(--in-progress)" if data.is_cumulative else "var(--success)",
        "symbol": "circle",
        "symbolSize": 8,
        "showSymbol": len(data.line_points) <= MAX_POINTS_WITH_MARKERS,
        "areaStyle": {"opacity": 0.1, "origin": "start"},
        "emphasis": {"disabled": True},
    }
    rejected_series = {
        "name": "rejected",
        "type": "scatter",
        "data": data.rejected_points,
        "color": "var(--error)",
        "symbol": "diamond",
        "symbolSize": 12,
        "z": 5,
        "itemStyle": {"opacity": 1},
        "emphasis": {"disabled": True},
    }
    return {
        "animation": False,
        "grid": {"left": 4, "right": 10, "top": 12, "bottom": 24},
        "tooltip": {
            "trigger": "axis",
            "className": "chart-tooltip",
            "confine": True,
            "axisPointer": {"label": {"formatter": "round {value}", "precision": 0}},
        },
        "xAxis": {**_AXIS_OPTIONS, "minInterval": 1, "max": "dataMax", "splitLine": {"show": False}},
        "yAxis": {
            **_AXIS_OPTIONS,
            "scale": not data.has_zero_baseline,
            "splitNumber": 3,
            "minInterval": 1 if data.has_integer_axis else 0,
            "splitLine": {"lineStyle": {"color": "var(--border)", "type": "dashed"}},
        },
        "series": [line_series, rejected_series],
    }
