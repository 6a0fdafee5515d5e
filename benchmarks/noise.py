"""Measures how often the gate reports noise as an improvement, and how often it detects a true improvement of 10%.

    python -m benchmarks.noise [--simulated 2000] [--real 200] [--seed 1]

Each comparison is the gate's own. Real noise is this machine's: a process times a loop, which the improvement shortens.
"""

import argparse
import random
import statistics
import subprocess
import sys

from benchmarks.markdown import print_table_header, print_table_row
from orchestrator.gate.benchmarks import Sample
from tests.harness.noise import NOISE_MODELS, Benchmark, create_simulated_benchmark, run_trial

IMPROVEMENT = 0.1
NOISE_SAMPLE_COUNT = 100
LOOP_ITERATIONS = 1_000_000
LOOP_PROGRAM = """
import time
start_time = time.perf_counter()
for _ in range({iteration_count}): pass
print("seconds:", time.perf_counter() - start_time)
"""


def main() -> None:
    """Print a table row for each model of noise, and one for real noise."""
    options = _parse_arguments()
    random.seed(options.seed)  # The gate shuffles the order of the runs with the global generator.
    print_table_header("noise", "comparisons", "same code taken for a gain", "pairs", "10% gain found", "pairs")
    if options.simulated:
        for name, noise_model in NOISE_MODELS.items():
            benchmark = create_simulated_benchmark(noise_model, seed=options.seed)
            _print_trial_results(f"simulated {name}", benchmark, options.simulated)
    if options.real:
        _print_trial_results(f"real {_measure_real_noise():.0%}", _run_timed_loop, options.real)


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--simulated", type=int, default=2000, help="comparisons per figure under simulated noise")
    parser.add_argument("--real", type=int, default=200, help="comparisons per figure under real noise")
    parser.add_argument("--seed", type=int, default=1, help="determines the simulated noise and the order of the runs")
    return parser.parse_args()


def _run_timed_loop(relative_work: float) -> Sample:
    program = LOOP_PROGRAM.format(iteration_count=round(LOOP_ITERATIONS * relative_work))
    return Sample(subprocess.run([sys.executable, "-IS", "-c", program], capture_output=True, text=True).stdout)


def _measure_real_noise() -> float:
    """Return the coefficient of variation of the loop's duration."""
    durations = [float(_run_timed_loop(1).output.removeprefix("seconds:")) for _ in range(NOISE_SAMPLE_COUNT)]
    return statistics.stdev(durations) / statistics.mean(durations)


def _print_trial_results(label: str, benchmark: Benchmark, comparison_count: int) -> None:
    """Run a trial of `benchmark` with unchanged code and one with improved code, and print the row `label`."""
    unchanged = run_trial(benchmark, improvement=0, comparison_count=comparison_count)
    improved = run_trial(benchmark, improvement=IMPROVEMENT, comparison_count=comparison_count)
    print_table_row(
        label,
        str(comparison_count),
        f"{unchanged.improvement_rate:.2%}",
        f"{unchanged.mean_pair_count:.1f}",
        f"{improved.improvement_rate:.1%}",
        f"{improved.mean_pair_count:.1f}",
    )


if __name__ == "__main__":
    main()
