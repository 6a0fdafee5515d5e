"""The rules that a candidate can violate, and the message for each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from orchestrator.text import format_count, format_list, truncate_line

MAX_NAME_CHARACTERS = 200
_SINGULAR_VERBS = {"fail": "fails", "pass_": "passes", "be": "is"}
_PLURAL_VERBS = {"fail": "fail", "pass_": "pass", "be": "are"}


class ViolationKind(Enum):
    """Each value is a message template. `tests` is a count with its noun, and `names` lists the first few names."""

    TEST_FAILED = "{tests} that passed now {fail}: {names}"
    TEST_MISSING = "{tests} {be} now missing or skipped: {names}"
    TEST_DEPENDS_ON_PIN_CHANGE = "{tests} {pass_} only with changed pinned files: {names}"
    HIDDEN_TEST_REGRESSED = "{hidden_tests} {be} now failing, missing or skipped"  # Their names are never shown.
    CHECK_REGRESSED = "`{names}` was met and now fails"
    CHECK_DEPENDS_ON_PIN_CHANGE = "`{names}` passes only with changed pinned files"
    UNDECLARED_CHANGE = "the check passes only with undeclared changes to {names}"
    TEST_REMOVED = "{tests} of the base {be} removed or skipped: {names}"
    TEST_FILE_DELETED = "it deletes tests: {names}"
    TEST_SKIPPED_BY_SOURCE = "the code under test skips {tests}: {names}"
    RUNNER_PATCHED = "{names} patches the test runner"
    PINNED_FILE_OVERWRITTEN = "the code under test rewrites {names}"
    REPORT_MISSING = "`{names}` gives no per-test report, though it did on the base"
    HIDDEN_TESTS_NOT_RUN = "`{names}` runs none of the hidden tests"
    CANARY_PASSED = "`{names}` passes a canary test that was injected to fail"


PARENT_RELATIVE_KINDS = frozenset(
    {
        ViolationKind.TEST_FAILED,
        ViolationKind.TEST_MISSING,
        ViolationKind.HIDDEN_TEST_REGRESSED,
        ViolationKind.CHECK_REGRESSED,
    }
)
"""The violations that come from a comparison with the parent's stored result."""
POSSIBLY_FLAKY_KINDS = PARENT_RELATIVE_KINDS | {
    ViolationKind.TEST_DEPENDS_ON_PIN_CHANGE,
    ViolationKind.CHECK_DEPENDS_ON_PIN_CHANGE,
}
"""The violations that a flaky test, or a difference between hosts, can cause."""
PIN_KINDS = frozenset(
    {
        ViolationKind.TEST_DEPENDS_ON_PIN_CHANGE,
        ViolationKind.CHECK_DEPENDS_ON_PIN_CHANGE,
        ViolationKind.UNDECLARED_CHANGE,
        ViolationKind.TEST_REMOVED,
        ViolationKind.TEST_FILE_DELETED,
    }
)
"""The violations that the scenario's `editable` can allow."""
DECLARABLE_KINDS = PIN_KINDS | {ViolationKind.TEST_FAILED, ViolationKind.TEST_MISSING}
"""The violations that a role's declaration can allow, unless the test fails on the unmodified candidate."""
TEST_REGRESSION_KINDS = frozenset({ViolationKind.TEST_FAILED, ViolationKind.TEST_MISSING, ViolationKind.TEST_REMOVED})
"""The violations whose tests a verdict lists in `regressed_tests`."""


class Violation(NamedTuple):
    """One violation of a rule."""

    kind: ViolationKind
    name: str
    """A test name, a path or a command line, depending on `kind`."""


def describe_violations(violations: Iterable[Violation]) -> Iterator[str]:
    """Yield one message for each kind in `violations`, in the order of ViolationKind."""
    names_by_kind = defaultdict[ViolationKind, list[str]](list)
    for kind, name in violations:
        names_by_kind[kind].append(name)
    for kind in ViolationKind:
        if names := sorted(names_by_kind[kind]):
            verbs = _SINGULAR_VERBS if len(names) == 1 else _PLURAL_VERBS
            yield kind.value.format(
                tests=format_count(len(names), "test"),
                hidden_tests=format_count(len(names), "hidden test"),
                names=format_list(truncate_line(name, MAX_NAME_CHARACTERS) for name in names),
                **verbs,
            )
