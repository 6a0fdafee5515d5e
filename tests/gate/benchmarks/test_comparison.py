"""Distinguishing an improvement from noise."""

import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.gate.benchmarks import Sample, compare_commits, measure_commit, statistics
from orchestrator.scenario import CheckConfig
from tests.harness import noise

CRASH = Sample("Traceback", exit_code=1)


@pytest.fixture(autouse=True)
def seed_random():
    random.seed(1)


def build_check(target=None):
    return CheckConfig(benchmark="bench", metric="score", better="higher", target=target)


def build_sampler(*values):
    """Return a sampler that cycles through `values`, which are scores or samples."""
    samples = itertools.cycle(value if isinstance(value, Sample) else Sample(f"score: {value}") for value in values)
    return lambda: next(samples)


def build_noisy_sampler(mean):
    return lambda: Sample(f"score: {random.gauss(mean, 0.05)}")


def build_timed_sampler(mean_seconds):
    return lambda: Sample(duration_seconds=random.gauss(mean_seconds, 0.05))


def compare_samplers(candidate, parent, target=None, parent_met=None, base=None):
    parent_status = measure_commit(build_check(target), parent).status
    if parent_met is not None:
        parent_status = parent_status.model_copy(update={"met": parent_met})
    return compare_commits(build_check(target), candidate, parent, parent_status, base)


@pytest.mark.parametrize("noise_model", noise.NOISE_MODELS.values())
def test_noise_is_rarely_an_improvement(noise_model):
    benchmark = noise.create_simulated_benchmark(noise_model, seed=1)

    assert noise.run_trial(benchmark, improvement=0, comparison_count=200).improvement_rate <= 0.01


@pytest.mark.parametrize("noise_model", noise.NOISE_MODELS.values())
def test_ten_percent_improvement_is_usually_detected(noise_model):
    benchmark = noise.create_simulated_benchmark(noise_model, seed=1)

    assert noise.run_trial(benchmark, improvement=0.1, comparison_count=100).improvement_rate >= 0.9


def test_smallest_improvement_of_a_deterministic_metric_counts():
    result = compare_samplers(build_sampler(1.000001), build_sampler(1))

    assert (result.is_better, result.status.met, result.status.metric.noise) == (True, True, 0)


def test_deterministic_metric_takes_four_interleaved_pairs():
    order = []

    def build_recording_sampler(name, value):
        return lambda: order.append(name) or Sample(f"score: {value}")

    parent_status = measure_commit(build_check(), build_sampler(1)).status
    compare_commits(
        build_check(), build_recording_sampler("new", 1.000001), build_recording_sampler("old", 1), parent_status
    )

    assert [set(pair) for pair in itertools.batched(order, 2, strict=True)] == [{"old", "new"}] * 4


def test_steady_drift_is_not_an_improvement():
    scores = itertools.count(100)

    def take_sample():
        return Sample(f"score: {next(scores)}")

    assert not compare_samplers(take_sample, take_sample).is_better


def test_wall_time_is_the_default_metric():
    check = CheckConfig(benchmark="bench")
    slow = build_timed_sampler(2)
    fast = build_timed_sampler(1)
    parent_status = measure_commit(check, slow).status

    assert compare_commits(check, fast, slow, parent_status).is_better
    assert compare_commits(check, slow, fast, parent_status).is_worse


def test_noise_rarely_reaches_a_target():
    assert sum(measure_commit(build_check(1), build_noisy_sampler(0.99)).status.met for _ in range(200)) <= 1


def test_target_is_reached_beyond_noise():
    assert all(measure_commit(build_check(1), build_noisy_sampler(1.1)).status.met for _ in range(50))


def test_deterministic_value_may_equal_the_target():
    assert measure_commit(build_check(1), build_sampler(1)).status.met


def test_target_within_noise_is_not_reached():
    result = compare_samplers(build_sampler(1.2, 1.1, 1.05, 0.9, 0.95), build_sampler(0.5), target=1)

    assert (result.is_better, result.status.met) == (True, False)
    assert "target 1 not reached beyond noise" in result.reason


def test_losing_a_met_target_is_worse_even_within_noise():
    assert compare_samplers(build_sampler(1.2, 0.9), build_sampler(1.04, 1.06), target=1).is_worse


def test_measurement_without_a_target_is_unmet():
    assert not measure_commit(build_check(), build_sampler(5)).status.met


@pytest.mark.parametrize(
    ("candidate_score", "parent_score", "parent_met", "base_score", "expected_met"),
    [
        (5, 5, None, None, False),
        (6, 5, None, None, True),
        (4, 3, None, 5, False),
        (6, 3, None, 5, True),
        (6, 6, True, 5, True),
    ],
)
def test_check_without_a_target_is_met_by_beating_the_base(
    candidate_score, parent_score, parent_met, base_score, expected_met
):
    base = build_sampler(base_score) if base_score else None

    result = compare_samplers(
        build_sampler(candidate_score), build_sampler(parent_score), parent_met=parent_met, base=base
    )

    assert result.status.met is expected_met


@pytest.mark.parametrize(
    ("sample", "expected_cause"),
    [
        (Sample("score: 9", exit_code=3), "exits with 3"),
        (Sample("score: 9", timed_out=True), "takes longer than"),
        (Sample("all good"), "prints no metric 'score'"),
        (Sample("score: 1\nscore: 9"), "several values"),
        (Sample("score: 900 ms"), "changing units"),
    ],
)
def test_candidate_without_a_valid_value_is_worse(sample, expected_cause):
    result = compare_samplers(build_sampler(sample), build_sampler(1))

    assert (result.is_worse, result.is_better, result.status.met, result.status.metric) == (True, False, False, None)
    assert expected_cause in result.reason


def test_repairing_a_benchmark_is_an_improvement():
    assert compare_samplers(build_sampler(1), build_sampler(CRASH)).is_better


def test_intermittently_failing_parent_is_not_beaten():
    assert not compare_samplers(build_sampler(1), build_sampler(1, 1, CRASH, CRASH)).is_better


def test_one_failed_run_is_retried():
    assert compare_samplers(build_sampler(2, CRASH, 2, 2, 2), build_sampler(1)).is_better


def test_failure_on_both_commits_is_unproven():
    result = compare_samplers(build_sampler(CRASH), build_sampler(CRASH))

    assert (result.is_worse, result.is_unproven) == (False, True)


def test_success_without_the_metric_is_unusable():
    assert measure_commit(build_check(), build_sampler(Sample("hello"))).is_unusable


def test_crash_is_not_unusable():
    assert not measure_commit(build_check(), build_sampler(CRASH)).is_unusable


@given(st.sampled_from(list(statistics.MIN_Z_TO_CONTINUE)), st.randoms(use_true_random=True))
def test_shift_detection_is_antisymmetric(size, generator):
    shift = generator.randrange(4)
    old = [generator.randrange(5) for _ in range(size)]
    new = [generator.randrange(5) + shift for _ in range(size)]

    assert (statistics.detect_shift(old, new) or 0) == -(statistics.detect_shift(new, old) or 0)
