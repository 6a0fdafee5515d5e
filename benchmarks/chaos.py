"""Verifies many runs on three workers, while workers and Redis are killed, frozen and partitioned at random.

    python -m benchmarks.chaos [--faults 200] [--seed 1] [--namespaces] [--backlogs-only]

It prints a JSON report, and exits with 1 if a durability guarantee was violated.
"""

import argparse
import json
import os
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path
from unittest import mock

from tests.harness.chaos import ALL_VARIANTS, BACKLOG_VARIANT, ChaosCluster
from tests.harness.command import build_clean_environment
from tests.harness.namespaces import enter_bridge_namespace


def main() -> None:
    """Run one experiment, and print its report."""
    options = _parse_arguments()
    if options.namespaces:
        enter_bridge_namespace()
    with tempfile.TemporaryDirectory() as temporary_directory:
        directory = Path(options.output_directory or temporary_directory).resolve()
        start_time = time.monotonic()
        with (
            mock.patch.dict(os.environ, build_clean_environment(directory / "home"), clear=True),
            ChaosCluster(
                directory, seed=options.seed, lease_seconds=options.lease, use_namespaces=options.namespaces
            ) as cluster,
        ):
            variants = [BACKLOG_VARIANT] if options.backlogs_only else ALL_VARIANTS
            report = cluster.run_experiment(fault_count=options.faults, concurrent_runs=options.runs, variants=variants)
    duration_seconds = round(time.monotonic() - start_time)
    print(json.dumps(asdict(report) | {"duration_seconds": duration_seconds}, indent=2))
    sys.exit(1 if report.violations else 0)


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--faults", type=int, default=200, help="the number of faults to inject")
    parser.add_argument("--seed", type=int, default=1, help="determines the order and the durations of the faults")
    parser.add_argument("--runs", type=int, default=4, help="the number of concurrent runs")
    parser.add_argument("--lease", type=float, default=2, help="in seconds; a fault lasts up to two leases")
    parser.add_argument("--namespaces", action="store_true", help="give each worker a network namespace (needs root)")
    parser.add_argument("--backlogs-only", action="store_true", help="submit no run with a single goal")
    parser.add_argument("--output-directory", help="keep the logs and the state in this directory")
    return parser.parse_args()


if __name__ == "__main__":
    main()
