"""The user's own repository, in which git runs with the user's configuration."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from orchestrator.git.runner import GitRunner, RepositoryLocation, discover_repository, initialize_repository

_DEFAULT_BRANCH_PREFIX = "orchestrator/"
_FALLBACK_BRANCH_PREFIX = "orchestrator-"
BRANCH_PREFIXES = (_DEFAULT_BRANCH_PREFIX, _FALLBACK_BRANCH_PREFIX)
"""A result branch has the first prefix, unless the repository has a branch named `orchestrator`."""


@dataclass(frozen=True)
class UserRepository:
    """A repository of the user's, with its working tree at `root`."""

    git: GitRunner
    root: Path

    @classmethod
    def find_containing(cls, directory: Path) -> Self | None:
        """Return the repository that contains `directory`, or None if there is none or it ignores `directory`."""
        location = discover_repository(directory) if directory.is_dir() else None
        if location is None:
            return None
        repository = cls._from_location(location)
        if directory != repository.root and repository.git.run_query("check-ignore", "--", str(directory)):
            return None
        return repository

    @classmethod
    def open_or_create(cls, directory: Path, object_format: str = "") -> Self:
        """Return the repository that contains `directory`. If there is none, create one with `object_format`."""
        return cls.find_containing(directory) or cls._from_location(initialize_repository(directory, object_format))

    @classmethod
    def _from_location(cls, location: RepositoryLocation) -> Self:
        return cls(GitRunner(location.git_directory, location.work_tree, uses_user_config=True), location.work_tree)

    def choose_branch_name(self, run_id: str) -> str:
        """Return the name of a run's result branch. Git cannot have both `orchestrator` and `orchestrator/<id>`."""
        # The file system may be case-insensitive. The brackets make git match the whole name instead of a prefix.
        conflicting_ref = self.git("for-each-ref", "--ignore-case", "--format=%(refname)", "refs/heads/orchestrato[r]")
        prefix = _FALLBACK_BRANCH_PREFIX if conflicting_ref else _DEFAULT_BRANCH_PREFIX
        return prefix + run_id
