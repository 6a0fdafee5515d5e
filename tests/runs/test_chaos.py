"""The short version of `python -m benchmarks.chaos`, with one fault of each kind and no backlog."""

from pathlib import Path

import pytest

from tests.harness.chaos import SINGLE_GOAL_VARIANTS, ChaosCluster, Fault


@pytest.mark.slow
def test_faults_do_not_change_run_results(tmp_path: Path) -> None:
    with ChaosCluster(tmp_path / "chaos", seed=1, lease_seconds=2) as cluster:
        report = cluster.run_experiment(fault_count=len(Fault), concurrent_runs=3, variants=SINGLE_GOAL_VARIANTS)

    assert report.violations == []
    assert report.interruption_count > 0
