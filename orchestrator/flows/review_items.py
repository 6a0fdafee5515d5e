"""Derives the review items that a head's evidence raises."""

from collections import defaultdict
from collections.abc import Iterator

from orchestrator.records.evidence import ChangeClass, ChangedTest, Evidence, ReviewItem, ReviewItemKind
from orchestrator.records.run import RunSpec
from orchestrator.text import format_count, format_list

_ITEMS_BY_CLASS: dict[ChangeClass, tuple[ReviewItemKind, str]] = {
    "respecified": ("test_respecified", "changed to expect other behavior, and no verifier has confirmed that"),
    "weakened": ("test_weakened", "weakened: the original fails now, and the new version passes on the base too"),
    "removed": ("test_removed", "removed or skipped"),
    "rewritten": ("test_rewritten", "rewritten: the original failed on the base, and still fails"),
}
_LOAD_FAILURE_PREDICATE = "changed, and may be weakened: the new version does not import or compile on the base"


def list_review_items(spec: RunSpec, evidence: Evidence | None) -> tuple[ReviewItem, ...]:
    """Return the items for the changes to tests and settings in `evidence`."""
    if evidence is None:
        return ()
    return (*_describe_changed_tests(spec, evidence), *_describe_other_changes(evidence))


def _describe_changed_tests(spec: RunSpec, evidence: Evidence) -> Iterator[ReviewItem]:
    """Yield one item for each class of change in each file."""
    groups = defaultdict[tuple[str, ChangeClass, bool], list[ChangedTest]](list)
    for test in evidence.changed_tests:
        if test.change_class != "respecified" or test.is_load_failure or not spec.has_verifier:
            groups[test.path, test.change_class, test.is_load_failure].append(test)
    for (path, change_class, is_load_failure), tests in groups.items():
        kind, predicate = _ITEMS_BY_CLASS[change_class]
        if is_load_failure:
            predicate = _LOAD_FAILURE_PREDICATE
        subject = format_list(test.name for test in tests)
        if (test_count := sum(test.test_count for test in tests)) > len(tests):
            subject = f"{format_count(test_count, 'test')} in {path}"
        yield ReviewItem(
            kind=kind, description=f"{subject} {predicate}. The agent's reason: {tests[0].reason}", path=path
        )


def _describe_other_changes(evidence: Evidence) -> Iterator[ReviewItem]:
    for change in evidence.changed_settings:
        description = f"{change.path} changes how a check runs. The agent's reason: {change.reason}"
        yield ReviewItem(kind="settings_changed", description=description, path=change.path)
    if names := evidence.skipped_new_tests:
        yield ReviewItem(kind="new_test_skipped", description=f"New tests are skipped: {format_list(names)}")
    if names := evidence.removed_new_tests:
        description = f"The run added tests, and later removed or skipped them: {format_list(names)}"
        yield ReviewItem(kind="new_test_removed", description=description)
    if evidence.stale_files:
        description = (
            f"The gate used ignored files from your checkout: {format_list(evidence.stale_files)}. If they are built "
            "from those files, `orchestrator resume RUN --setup COMMAND` rebuilds them and runs the gate again"
        )
        yield ReviewItem(kind="stale_ignored_files", description=description)
