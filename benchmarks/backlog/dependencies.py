"""Derives the `after` of each commit: the earlier commits whose lines it edits, or without which its suite fails."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Set

from orchestrator.errors import InvalidInputError


def derive_dependencies(
    prerequisites: Mapping[int, Set[int]], is_passing: Callable[[frozenset[int]], bool]
) -> dict[int, set[int]]:
    """Return the textual `prerequisites` of each commit, with further commits until the suite passes on them alone.

    `is_passing` runs the suite with the commits at the given positions. It should cache its results.
    """
    dependencies: dict[int, set[int]] = {}
    for position in sorted(prerequisites):
        dependencies[position] = set(prerequisites[position])
        while not is_passing(_collect_transitively(dependencies, [position])):
            dependencies[position].add(_bisect_missing_commit(dependencies, position, is_passing))
    return dependencies


def _bisect_missing_commit(
    dependencies: Mapping[int, Set[int]], position: int, is_passing: Callable[[frozenset[int]], bool]
) -> int:
    """Return the last commit of the shortest prefix of the history with which the commit at `position` passes."""

    def is_passing_with_prefix(prefix_length: int) -> bool:
        return is_passing(_collect_transitively(dependencies, [*range(1, prefix_length + 1), position]))

    missing_position = bisect_left(range(position), True, key=is_passing_with_prefix)  # noqa: FBT003
    if missing_position == position:
        raise InvalidInputError(f"The suite fails on the real commit of task {position}. Select other commits.")
    return missing_position


def _collect_transitively(dependencies: Mapping[int, Set[int]], positions: Iterable[int]) -> frozenset[int]:
    """Return `positions` with all that they depend on. A commit depends only on earlier ones."""
    collected = set(positions)
    for position in sorted(dependencies, reverse=True):
        if position in collected:
            collected |= dependencies[position]
    return frozenset(collected)
