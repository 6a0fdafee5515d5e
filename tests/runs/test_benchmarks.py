"""Benchmark checks, through the real gate."""

from importlib.resources import files

import pytest

from orchestrator import api
from orchestrator.errors import RunAbortedError
from tests.harness.gates import GateHarness
from tests.runs.queries import list_accepted_flags

SCORE_CHECK = {"benchmark": "sh bench.sh", "metric": "score", "better": "higher"}


@pytest.fixture(scope="module")
def example_result(open_run_context):
    """Return the final status of the benchmark example, and its HTML report."""
    with open_run_context():
        status = api.wait_for_run(api.submit_run(str(files("orchestrator_scenarios") / "benchmark.yaml")).id)
        return status, api.render_report(status.id)


def test_example_raises_noisy_metric_to_target(example_result):
    status, _ = example_result

    assert status.state == "succeeded"
    assert list_accepted_flags(status)[1:] == [True, True]


def test_report_charts_metric(example_result):
    _, report_html = example_result

    assert report_html.count("<circle") == 4
    for fragment in ("<b>recall</b>", '<polygon class="noise"', ">target 0.9</text>"):
        assert fragment in report_html


def test_result_cached_on_disk_is_no_improvement(tmp_path):
    harness = GateHarness(tmp_path, {"bench.sh": "echo score: $(sh work)", "work": "echo 1"}, [SCORE_CHECK])
    cache_paths = 'seen "$HOME/seen" "$TMPDIR/seen" "$XDG_CACHE_HOME/seen"'
    caching_program = f"echo $((1 + $(ls {cache_paths} 2>/dev/null | wc -l))); touch {cache_paths}"

    verdict = harness.evaluate_change({"work": caching_program})

    assert not verdict.accepted
    assert "went from 1 to 1 in 4 pairs" in verdict.reason


def test_metric_missing_on_base_fails_run(tmp_path):
    with pytest.raises(RunAbortedError, match=r"prints no metric 'score'.*points: 3"):
        GateHarness(tmp_path, {"bench.sh": "echo points: 3"}, [SCORE_CHECK])
