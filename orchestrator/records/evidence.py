"""What shows that a run's goal is met, and what the user must decide."""

from typing import Annotated, Literal

from pydantic import Field

from orchestrator.records.base import Record

MAX_LISTED_NAMES = 100

ChangeClass = Literal["respecified", "weakened", "removed", "rewritten"]
ReviewItemKind = Literal[
    "verifier_failed",
    "nothing_changed",
    "no_evidence",
    "tests_still_failing",
    "test_respecified",
    "test_weakened",
    "test_removed",
    "test_rewritten",
    "settings_changed",
    "new_test_skipped",
    "new_test_removed",
    "stale_ignored_files",
]


class DiffStat(Record):
    """The numbers of changed files, added lines and removed lines in a commit."""

    files: int = 0
    added: int = 0
    removed: int = 0


# Its JSON Schema is sent to the model, where a docstring would cost tokens on every request.
class DeclaredChange(Record):  # noqa: D101
    path: str
    reason: str


class ChangedTest(Record):
    """A test of the base that the head has changed, so that the original no longer passes or no longer runs."""

    name: str
    """The test's id. It is a file's path if there is no per-test report, or if the entry stands for many tests."""
    change_class: Annotated[ChangeClass, Field(alias="class")]
    """`respecified`: the new version fails on the base's code. `weakened`: it passes there. `removed`: it is deleted
    or skipped. `rewritten`: the original failed on the base too. The JSON key is `class`."""
    reason: str
    """The reason that the agent declared."""
    path: str = ""
    """The changed file."""
    test_count: int = 1
    """The number of tests that the entry stands for."""
    is_load_failure: bool = False
    """A `respecified` test fails on the base's code only with an import or compile error, so it may be weakened."""


class VerifierReview(Record):
    """The verifier's assessment of a head."""

    verdict: Literal["pass", "fail"]
    """`fail` also stands for a verifier that gave no verdict."""
    summary: str
    """What the verifier ran, and what it observed."""
    behavior_change: bool = True
    """Whether the goal changes behavior, and so needs a fail-to-pass test or a newly met check."""


class ReviewItem(Record):
    """A question that the user must decide before a run counts as `succeeded`."""

    kind: ReviewItemKind
    """The rule that raised the item."""
    description: str
    """What to decide, in one line."""
    path: str = ""
    """The file that the item is about, if there is one."""


class Evidence(Record):
    """The differences between the base and a head that bear on the goal. A list of test ids holds at most 100."""

    diff_stat: DiffStat = DiffStat()
    """The numbers of `files` that differ from the base, and of lines `added` and `removed`."""
    fail_to_pass: tuple[str, ...] = ()
    """Tests that pass on the head and fail on the base's code. Files, if there is no per-test report."""
    fail_to_pass_count: int = 0
    """The number of such tests, including those that the list omits."""
    load_failures: tuple[str, ...] = ()
    """Those of `fail_to_pass` that fail on the base's code only with an import or compile error."""
    has_own_tests: bool = False
    """Whether the run wrote or changed one of the fail-to-pass tests."""
    newly_met_checks: tuple[str, ...] = ()
    """The command lines of the checks that were unmet on the base and are met now."""
    remaining_failures: tuple[str, ...] = ()
    """Tests that failed on the base and still fail, if nothing else keeps the gate unmet."""
    changed_tests: tuple[ChangedTest, ...] = ()
    """The declared changes to the base's tests."""
    changed_settings: tuple[DeclaredChange, ...] = ()
    """The declared changes to a test runner's settings or to a check's script, each with `path` and `reason`."""
    skipped_new_tests: tuple[str, ...] = ()
    """New tests that are skipped."""
    removed_new_tests: tuple[str, ...] = ()
    """Tests that the run added, and later removed or skipped."""
    stale_files: tuple[str, ...] = ()
    """A phrase for each ignored path that a check got from the checkout, and whose possible sources have changed."""
    new_dependencies: tuple[str, ...] = ()
    """The names of the packages that the head's manifests add."""
    review: VerifierReview | None = None
    """The verifier's assessment. None until the verifier has run on this head, and with `review: off`."""
    concerns: tuple[str, ...] = ()
    """The open findings of the verifier and of other roles, and a reviewer's concerns. They block nothing."""
    approved_items: tuple[ReviewItem, ...] = ()
    """The review items that the user has accepted with `approve`."""

    @property
    def is_mechanical(self) -> bool:
        """Whether there is a fail-to-pass test or a newly met check."""
        return bool(self.fail_to_pass or self.newly_met_checks)

    def merge_with(self, other: Evidence) -> Evidence:
        """Return this evidence with the entries of the lists of `other` appended."""
        lists = {
            name: tuple(dict.fromkeys((*value, *getattr(other, name))))
            for name, value in self
            if isinstance(value, tuple)
        }
        return self.model_copy(update={**lists, "has_own_tests": self.has_own_tests or other.has_own_tests})
