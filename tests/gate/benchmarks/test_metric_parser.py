"""Parsing a metric from a benchmark's output."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.gate.benchmarks.metric_parser import MetricParseError, parse_metric


@pytest.mark.parametrize(
    ("output", "name", "expected_value"),
    [
        ("0 errors", "errors", 0),
        ("Found 12 errors, 3 warnings.", "errors", 12),
        ("recall: 0.95", "recall", 0.95),
        ("f1:0.1", "f1", 0.1),
        ("loss=1.2e-3", "loss", 0.0012),
        ("delta = -.5.", "delta", -0.5),
        ("recall=1,loss=2", "recall", 1),
        ("ops: 1,234,567.5", "ops", 1234567.5),
        ("latency: 12ms", "latency", 12),
        ("accuracy: 93.5%", "accuracy", 93.5),
        ("\ufeffRecall : \x1b[32m0.5\x1b[0m\r\n", "recall", 0.5),
        ("loss: 3\rloss: 2\rloss: 1", "loss", 1),
        ("recall: 0.5\nmean_recall: 0.9\nrecall@10: 0.8\nrecall_at_5=0.7", "recall", 0.5),
        ("recall: 0.5\nrecall@10: 0.8", "recall@10", 0.8),
        ("recall: 0.5\nbaseline recall: 0.9", "recall", 0.5),
        ("epoch 1 loss: 0.9\nepoch 2 loss: 0.5", "loss", 0.5),
        ("top 10 recall: 0.5", "recall", 0.5),
        ("precision 0.9\nrecall    0.25", "recall", 0.25),
        ("precision 0.9 recall 0.25", "recall", 0.25),
        ("3 warnings 0 errors 7 notes", "errors", 0),
        ('starting\n{"n": 3, "recall": 0.93}\ndone', "recall", 0.93),
        ('{"recall": 0.1}\nrecall: 0.5', "recall", 0.5),
        ("{'recall': np.float64(0.5)}", "recall", 0.5),
        ('log\n{\n "results": [{"mean": 2}, {"mean": 3}]\n}', "results.0.mean", 2),
        ('{"recall": 0.5, "baseline": {"recall": 0.9}}', "recall", 0.5),
        ('{"scores": {"recall": 0.9}}', "recall", 0.9),
        ("sum: 0.30000000000000004", "sum", 0.3),
    ],
)
def test_common_notations_are_parsed(output, name, expected_value):
    assert parse_metric(output, name).value == expected_value


@pytest.mark.parametrize(
    "output",
    [
        *("", "0.95", "precision: 0.9", "recalled: 3", "recall:\n5 files", "recall: nan", "recall: 1e999"),
        *('{"recall": null}', '{"recall": true}', "recall: 0,93", "recall: 1.2.3", "recall: 9/10"),
        "recall: 0.9\nrecall: nan",
    ],
)
def test_missing_or_ambiguous_metric_is_an_error(output):
    with pytest.raises(MetricParseError, match="recall"):
        parse_metric(output, "recall")


@given(st.floats(-1e300, 1e300), st.sampled_from(["m: {}", "m={}", "a=1 m={} b=2", '{{"m": {}}}']))
def test_any_number_round_trips(value, template):
    assert parse_metric(template.format(json.dumps(value)), "m").value == pytest.approx(value, rel=1e-11, abs=0)
