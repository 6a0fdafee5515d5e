"""Reads the commits to replay from the user's checkout. Nothing here writes to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from orchestrator.errors import InvalidInputError
from orchestrator.git.runner import GitError, GitRunner
from orchestrator.workspace.user_repository import UserRepository

# The gate's own classification is under test, so the reference measurement does not share it.
_TEST_PATH = re.compile(
    r"(^|/)(tests?|specs?|testdata|fixtures|__tests__|__snapshots__|__mocks__|__fixtures__)/"
    r"|(^|/)(test_[^/]*|tests?\.\w+|conftest\.py)$"
    r"|[._-](test|test-d|spec)\.\w+$|\.snap$"
)


def is_test_path(path: str) -> bool:
    """Return whether `path` is named like a test or test data."""
    return bool(_TEST_PATH.search(path))


@dataclass(frozen=True)
class Commit:
    """A commit, and its difference from its first parent. A rename is a deletion and an addition."""

    id: str
    parent_id: str
    tree_id: str
    message: str
    changed_paths: tuple[str, ...]
    changed_test_paths: tuple[str, ...]
    """The parent's tests and test data that the commit modified or deleted."""


def open_checkout(directory: Path) -> GitRunner:
    """Return a runner for the repository whose root is the absolute path `directory`."""
    repository = UserRepository.find_containing(directory) if directory.is_dir() else None
    if repository is None or repository.git.work_tree != directory:
        raise InvalidInputError(f"{directory} is not the root directory of a git checkout.")
    return repository.git


def list_commits(git: GitRunner, commit_count: int, revisions: Sequence[str] = ()) -> list[Commit]:
    """Return the commits that `revisions` name, or else the last `commit_count` first-parent commits, newest first."""
    if not revisions:
        try:
            revisions = git("rev-list", "--first-parent", "--min-parents=1", f"-{commit_count}", "HEAD", "--").split()
        except GitError as error:
            raise InvalidInputError(f"Cannot list the commits of {git.work_tree}: {error}") from error
    if not revisions:
        raise InvalidInputError(f"{git.work_tree} has no commit with a parent. A shallow clone needs more history.")
    return [_read_commit(git, revision) for revision in revisions]


def list_changed_paths(git: GitRunner, old_commit: str, new_commit: str, statuses: str = "ADMT") -> list[str]:
    """Return the paths that differ between two commits. `statuses` is a value for git's `--diff-filter`."""
    options = ("-r", "--no-renames", "--name-only", f"--diff-filter={statuses}")
    return list(git.list_paths("diff-tree", *options, old_commit, new_commit))


def _read_commit(git: GitRunner, revision: str) -> Commit:
    commit_id = git.resolve_revision(f"{revision}^{{commit}}")
    if not commit_id:
        raise InvalidInputError(f"{git.work_tree} has no commit {revision!r}.")
    parent_id = git.resolve_revision(f"{commit_id}^")
    if not parent_id:
        raise InvalidInputError(f"The commit {revision!r} has no parent in {git.work_tree}.")
    return Commit(
        id=commit_id,
        parent_id=parent_id,
        tree_id=git("rev-parse", f"{commit_id}^{{tree}}"),
        message=git("log", "-1", "--no-show-signature", "--format=%B", commit_id) or "(The commit has no message.)",
        changed_paths=tuple(list_changed_paths(git, parent_id, commit_id)),
        changed_test_paths=tuple(filter(is_test_path, list_changed_paths(git, parent_id, commit_id, "DMT"))),
    )
