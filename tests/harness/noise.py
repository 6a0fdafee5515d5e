"""Models of measurement noise, and repeated comparisons by the gate under that noise."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from orchestrator.gate.benchmarks import Sample, compare_commits
from orchestrator.records.verdict import CheckStatus, Metric
from orchestrator.scenario import CheckConfig

_CHECK = CheckConfig(benchmark="work", metric="seconds", better="lower")
_PARENT_STATUS = CheckStatus(kind="benchmark", line="work", met=False, metric=Metric(value=1))
_STANDARD_DEVIATION = 0.05

type NoiseSource = Callable[[], float]
"""Returns the factor by which noise multiplies the next measurement."""
type NoiseModel = Callable[[random.Random], NoiseSource]
type Benchmark = Callable[[float], Sample]
"""Measures an amount of work, given relative to that of the parent commit."""


@dataclass(frozen=True)
class TrialResult:
    """The statistics of repeated comparisons."""

    improvement_rate: float
    """The fraction of the comparisons that reported an improvement."""
    mean_pair_count: float
    """The mean number of pairs of runs in a comparison."""


def create_gaussian_noise(generator: random.Random) -> NoiseSource:
    """Return independent noise with a standard deviation of 5%."""
    return partial(generator.gauss, 1, _STANDARD_DEVIATION)


def create_outlier_noise(generator: random.Random) -> NoiseSource:
    """Return Gaussian noise in which one run in ten takes up to three times as long."""

    def draw_factor() -> float:
        factor = generator.gauss(1, _STANDARD_DEVIATION)
        is_outlier = generator.random() < 0.1
        return factor * generator.uniform(1.3, 3) if is_outlier else factor

    return draw_factor


def create_drifting_noise(generator: random.Random) -> NoiseSource:
    """Return Gaussian noise on a machine whose speed drifts by about 10%."""
    load = 0.0

    def draw_factor() -> float:
        nonlocal load
        load = 0.95 * load + generator.gauss(0, 0.03)
        return generator.gauss(1, _STANDARD_DEVIATION) * (1 + load)

    return draw_factor


def create_two_valued_noise(generator: random.Random) -> NoiseSource:
    """Return noise with two values: the worst case for the rule that four equal values are deterministic."""
    return lambda: generator.choice((0.95, 1.05))


NOISE_MODELS: dict[str, NoiseModel] = {
    "5%": create_gaussian_noise,
    "5%, outliers": create_outlier_noise,
    "5%, drifting": create_drifting_noise,
    "5%, two values": create_two_valued_noise,
}


def create_simulated_benchmark(noise_model: NoiseModel, *, seed: int) -> Benchmark:
    """Return a benchmark that reports its amount of work, multiplied by noise from `noise_model`."""
    draw_factor = noise_model(random.Random(seed))
    return lambda relative_work: Sample(f"seconds: {relative_work * draw_factor()}")


def run_trial(benchmark: Benchmark, *, improvement: float, comparison_count: int) -> TrialResult:
    """Compare a candidate with its parent `comparison_count` times. It does the fraction `improvement` less work."""
    pair_count = 0

    def sample_candidate() -> Sample:
        nonlocal pair_count
        pair_count += 1
        return benchmark(1 - improvement)

    sample_parent = partial(benchmark, 1)
    improvement_count = sum(
        compare_commits(_CHECK, sample_candidate, sample_parent, _PARENT_STATUS).is_better
        for _ in range(comparison_count)
    )
    return TrialResult(improvement_count / comparison_count, pair_count / comparison_count)
