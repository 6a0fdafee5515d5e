"""The content of the metric cards."""

from orchestrator import api
from orchestrator.records.run import Status
from orchestrator.records.step import Round
from orchestrator.records.usage import Usage, UsageBreakdown
from orchestrator.records.verdict import CheckStatus, GateStatus, Metric
from orchestrator.scenario import CheckConfig, Scenario
from orchestrator.web.run.metrics import build_card_data


def test_benchmark_named_cost_is_not_cumulative():
    benchmark = CheckConfig(benchmark="bench", metric="Cost", better="lower")
    scenario = Scenario(goal="Lower the cost.", gate=(benchmark,))
    check_status = CheckStatus(kind="benchmark", line="bench", met=True, metric=Metric(value=3))
    base_round = Round.model_construct(number=0, head_status=GateStatus(checks=(check_status,)))
    status = Status.model_construct(round=0, usage=Usage(usd=0.5), unpriced="")

    cards = build_card_data(api.RunDetails(scenario, [base_round], UsageBreakdown()), status)

    assert [(card.line_points, card.is_cumulative) for card in cards] == [([(0, 3)], False), ([(0, 0.5)], True)]
