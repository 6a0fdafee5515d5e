"""Counts how often two moments are compared in a calendar of 400 meetings."""

from functools import total_ordering

from meetings import clashes


@total_ordering
class Moment:
    comparisons = 0

    def __init__(self, minute):
        self._minute = minute

    def __lt__(self, other):
        Moment.comparisons += 1
        return self._minute < other._minute


starts = [number * 7919 % 20_000 for number in range(400)]
clashes([(Moment(start), Moment(start + 60)) for start in starts])
print(f"comparisons: {Moment.comparisons}")
