"""Pairs a run's review items with the changes that they are about."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from orchestrator.git.mirror import Mirror
from orchestrator.records.evidence import ReviewItem
from orchestrator.reporting.diffs import TruncatedDiff, load_diff

MAX_SECTIONS = 20


@dataclass(frozen=True)
class ReviewSection:
    """Review items that concern the same files, with the diff of those files."""

    run_id: str
    """The run that has the items. In a backlog, it is a task's."""
    items: list[ReviewItem]
    diff: TruncatedDiff


def build_review_sections(run_id: str, items: Iterable[ReviewItem], mirror: Mirror, commit: str) -> list[ReviewSection]:
    """Return a section for each path of `items`. The items with no path get the whole diff of the result `commit`."""
    items_by_path = defaultdict[str, list[ReviewItem]](list)
    for item in items:
        has_own_section = item.path in items_by_path or len(items_by_path) < MAX_SECTIONS
        items_by_path[item.path if has_own_section else ""].append(item)
    if not items_by_path:
        return []
    base = mirror.find_base(commit)
    sections = []
    for path, path_items in items_by_path.items():
        diff = load_diff(mirror, base, commit, path)
        # A change to another file, such as a fixture, can be what skips a test.
        sections.append(ReviewSection(run_id, path_items, diff if diff.files else load_diff(mirror, base, commit)))
    return sections
