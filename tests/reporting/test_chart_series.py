"""The series that the report and the dashboard share."""

from orchestrator.records.step import Round
from orchestrator.records.verdict import CheckStatus, GateStatus, Metric
from orchestrator.reporting.charts import build_benchmark_series, build_test_series
from orchestrator.scenario import CheckConfig

CHECKS = (CheckConfig(test="pytest"), CheckConfig(benchmark="bench"))


def build_gate_status(passed_count, seconds):
    test_status = CheckStatus(kind="test", line="pytest", met=True, passed=passed_count)
    benchmark_status = CheckStatus(kind="benchmark", line="bench", met=True, metric=Metric(value=seconds))
    return GateStatus(checks=(test_status, benchmark_status))


def build_round(number, head_status, candidate_status, *, accepted):
    return Round(
        number=number,
        steps=(),
        parent="parent",
        candidate="candidate" if candidate_status else "parent",
        accepted=accepted,
        reason="",
        candidate_status=candidate_status,
        head="head",
        head_status=head_status,
        delivered_commit="head",
        ever_met=True,
    )


def list_points(samples):
    return [(sample.round_number, sample.outcome, sample.metric.value) for sample in samples]


BASE_STATUS = build_gate_status(2, 9.0)
IMPROVED_STATUS = build_gate_status(3, 4.0)
ROUNDS = [
    build_round(0, BASE_STATUS, BASE_STATUS, accepted=True),
    build_round(1, BASE_STATUS, build_gate_status(1, 5.0), accepted=False),
    build_round(2, BASE_STATUS, None, accepted=False),
    build_round(3, IMPROVED_STATUS, IMPROVED_STATUS, accepted=True),
]


def test_head_has_sample_in_every_round():
    samples = build_test_series(ROUNDS).head_samples

    assert list_points(samples) == [(0, "base", 2), (1, "rejected", 2), (2, "unchanged", 2), (3, "accepted", 3)]


def test_only_measured_candidates_have_samples():
    (series,) = build_benchmark_series(CHECKS, ROUNDS)

    assert series.benchmark == CHECKS[1]
    assert list_points(series.candidate_samples) == [(0, "base", 9.0), (1, "rejected", 5.0), (3, "accepted", 4.0)]


def test_round_without_test_report_has_no_sample():
    series = build_test_series([build_round(0, GateStatus(), GateStatus(), accepted=True)])

    assert series.head_samples == series.candidate_samples == []
