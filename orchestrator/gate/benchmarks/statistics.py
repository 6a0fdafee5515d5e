"""Sequential significance tests for noisy measurements. They use ranks, so an outlier has a bounded effect."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from statistics import median
from typing import Literal

type Direction = Literal[-1, 0, 1]

DETERMINISTIC_RUN_COUNT = 4
"""Four equal values on each side occur by chance at most once in 256 comparisons, whatever the noise."""
MIN_Z_TO_CONTINUE = {8: 0.5, 12: 1.0, 16: 1.4, 20: 1.8, 28: 2.3, 40: math.inf}
"""The sample sizes at which the tests are applied, each with the z-score that justifies more runs."""
MAX_RUN_COUNT = max(MIN_Z_TO_CONTINUE)
_SIGNIFICANT_Z = 3.29
"""p = 0.0005 at each sample size, which allows for six sizes and two tests."""
_TAIL_PROBABILITY = 0.004
"""The probability that the true median lies beyond one end of its interval. Eight values just achieve it."""
_MIN_RELEVANT_CHANGE = 0.1
"""The relative change that a comparison should not miss."""


def is_deterministic(values: Sequence[float]) -> bool:
    """Return whether `values` are all equal, and numerous enough to rule out noise."""
    return len(values) >= DETERMINISTIC_RUN_COUNT and len(set(values)) == 1


def compute_median_interval(values: Sequence[float]) -> tuple[float, float]:
    """Return the 99% confidence interval of the median of `values`. Below eight values, return their range."""
    sorted_values = sorted(values)
    size = len(values)
    trim_count = 0
    while sum(math.comb(size, k) for k in range(trim_count + 2)) <= _TAIL_PROBABILITY * 2**size:
        trim_count += 1
    return sorted_values[trim_count], sorted_values[-1 - trim_count]


def reaches_target(values: Sequence[float], target: float) -> bool | None:
    """Return whether the median of `values` is significantly at or above `target`, or None if more are needed."""
    if is_deterministic(values):
        return values[0] >= target
    if len(values) >= DETERMINISTIC_RUN_COUNT and max(values) < target:
        return False
    if len(values) not in MIN_Z_TO_CONTINUE:
        return None
    lower_bound, _ = compute_median_interval(values)
    if lower_bound >= target:
        return True
    if median(values) >= target and len(values) < MAX_RUN_COUNT:
        return None
    return False


def detect_shift(old: Sequence[float], new: Sequence[float]) -> Direction | None:
    """Compare paired values: return 1 if `new` is above `old`, -1 if it is below, and 0 if it is within noise.

    Return None if more pairs are needed.
    """
    if is_deterministic(old) and is_deterministic(new):
        return _get_sign(new[0] - old[0])
    pair_count = len(new)
    if pair_count not in MIN_Z_TO_CONTINUE:
        return None
    differences = [after - before for before, after in zip(old, new, strict=True)]
    # The rank-sum test needs fewer runs on a steady machine. The signed-rank test is robust to a drifting load.
    z_score = max(_compute_rank_sum_z(old, new), _compute_signed_rank_z(differences), key=abs)
    if abs(z_score) >= _SIGNIFICANT_Z:
        return _get_sign(z_score)
    largest_plausible_change = max(map(abs, compute_median_interval(differences)))
    is_imprecise = largest_plausible_change > 2 * _MIN_RELEVANT_CHANGE * abs(median(old))
    if pair_count < MAX_RUN_COUNT and (abs(z_score) >= MIN_Z_TO_CONTINUE[pair_count] or is_imprecise):
        return None
    return 0


def _get_sign(value: float) -> Direction:
    if value == 0:
        return 0
    return 1 if value > 0 else -1


def _compute_rank_sum_z(old: Sequence[float], new: Sequence[float]) -> float:
    """Return the z-score of the Mann-Whitney test, for two samples of equal size."""
    size = len(new)
    centered_ranks = [rank - size - 0.5 for rank in _compute_ranks([*new, *old])]
    variance = sum(rank**2 for rank in centered_ranks) * size / (4 * size - 2)
    return sum(centered_ranks[:size]) / math.sqrt(variance) if variance else 0.0


def _compute_signed_rank_z(differences: Sequence[float]) -> float:
    """Return the z-score of the Wilcoxon signed-rank test."""
    nonzero_differences = [difference for difference in differences if difference]
    if not nonzero_differences:
        return 0.0
    ranks = _compute_ranks([abs(difference) for difference in nonzero_differences])
    return sum(map(math.copysign, ranks, nonzero_differences, strict=True)) / math.hypot(*ranks)


def _compute_ranks(values: Sequence[float]) -> list[float]:
    """Return the rank of each value, from 1. Ties get their mean rank."""
    sorted_values = sorted(values)
    return [(bisect_left(sorted_values, value) + bisect_right(sorted_values, value) + 1) / 2 for value in values]
