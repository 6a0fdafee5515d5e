"""Reads the history of one commit from the user's repository, or from a clone of a URL."""

import os
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from orchestrator.errors import OrchestratorError
from orchestrator.filesystem import remove_path
from orchestrator.git.objects import write_pack
from orchestrator.git.runner import GitRunner, discover_repository
from orchestrator.records.run import RepositoryOrigin
from orchestrator.workspace.history.redaction import SecretObjects, find_secret_objects

MAX_HISTORY_BYTES = 2_000_000_000
GIT_TIMEOUT_SECONDS = 300
# Replacements and grafts could make a commit of another branch an ancestor.
_REAL_PARENTS_ENV = {"GIT_NO_REPLACE_OBJECTS": "1", "GIT_GRAFT_FILE": os.devnull}

type PathSelector = Callable[[Collection[str]], set[str]]
"""Returns those of the given paths whose content must stay out of a run."""


class HistoryUnavailableError(OrchestratorError):
    """A run does not get its history. The message is the cause."""


class PackedObjects(NamedTuple):
    """What a pack of history lacks."""

    secrets: SecretObjects
    is_partial: bool
    """Whether the source is a partial clone that has not downloaded some of the objects."""


@dataclass(frozen=True)
class HistorySource:
    """A repository that has a run's boundary commit. It is only read."""

    git: GitRunner
    reader: GitRunner
    """A repository with the same objects and no remote, so that git cannot download objects into a partial clone."""
    shallow_commits: tuple[str, ...]

    @classmethod
    def open_repository(cls, origin: RepositoryOrigin, directory: Path) -> Self:
        """Open the repository of `origin`. `directory` receives the reader, and the clone if `origin` is a URL.

        Raises:
            HistoryUnavailableError: The repository is missing, lacks the boundary or exceeds MAX_HISTORY_BYTES.
        """
        git = _update_clone(origin, directory / "clone") if origin.is_url else _open_checkout(Path(origin.location))
        git = git.with_env(_REAL_PARENTS_ENV)
        reader = create_bare_repository(directory / "reader", origin.object_format)
        (reader.directory / "objects/info/alternates").write_bytes(os.fsencode(git.resolve_git_path("objects")))
        shallow_file = git.resolve_git_path("shallow")
        shallow_commits = tuple(sorted(shallow_file.read_text().split())) if shallow_file.exists() else ()
        write_shallow_file(reader.directory, shallow_commits)
        if not reader.resolve_revision(f"{origin.boundary}^{{object}}"):
            raise HistoryUnavailableError(f"{origin.location} lacks commit {origin.boundary[:12]}")
        return cls(git, reader, shallow_commits)

    def list_commits(self, commit: str, max_count: int) -> list[str]:
        """Return `commit` and its newest ancestors."""
        return self.reader("rev-list", f"--max-count={max_count}", commit).split()

    def get_abbreviation_length(self, commit: str) -> int:
        """Return the length of an abbreviated id, which depends on the configuration and on the number of objects."""
        return len(replace(self.git, uses_user_config=True)("rev-parse", "--short", commit))

    def pack_history(
        self, commit: str, ancestor: str, known_secrets: SecretObjects, directory: Path, select_withheld: PathSelector
    ) -> PackedObjects:
        """Write a pack into `directory` with the objects that are reachable from `commit`, but not from `ancestor`."""
        self._check_size()
        revisions = (commit, f"^{ancestor}") if ancestor else (commit,)
        lines = os.fsdecode(self.reader.run_binary("rev-list", "--objects", "--missing=print", *revisions)).split("\n")
        rows = [line.partition(" ") for line in lines if line and not line.startswith("?")]
        withheld_paths = select_withheld({path for _, _, path in rows if path})
        path_by_id = {object_id: path for object_id, _, path in rows}
        secrets = find_secret_objects(self.reader, path_by_id, withheld_paths, known_secrets)
        omitted_ids = secrets.omitted_ids
        write_pack(self.reader, ["".join(row) for row in rows if row[0] not in omitted_ids], directory)
        return PackedObjects(secrets, is_partial=any(line.startswith("?") for line in lines))

    def pack_tags(self, commit: str, directory: Path) -> bytes:
        """Write a pack into `directory` with the tags of `commit` and its ancestors. Return them as `packed-refs`."""
        format_option = "--format=%(objectname) %(refname) %(type) %(object)"
        output = self.git.run_binary("for-each-ref", f"--merged={commit}", format_option, "refs/tags")
        rows = [line.split() for line in output.splitlines()]
        annotated_rows = [row for row in rows if len(row) > 2]
        nested_tags = [row[3] for row in annotated_rows if row[2] == b"tag"]
        tags = [tag.decode() for tag in (*(row[0] for row in annotated_rows), *nested_tags)]
        write_pack(self.reader, tags, directory)
        return b"".join(b"%s %s\n" % (row[0], row[1]) for row in rows)

    def _check_size(self) -> None:
        counts = dict(line.split(": ", 1) for line in self.git("count-objects", "-v").splitlines())
        size_bytes = (int(counts["size"]) + int(counts["size-pack"])) * 1024
        if size_bytes > MAX_HISTORY_BYTES:
            raise HistoryUnavailableError(
                f"its {size_bytes / 1e6:,.0f} MB exceed the limit of {MAX_HISTORY_BYTES // 10**6:,} MB"
            )


def create_bare_repository(directory: Path, object_format: str) -> GitRunner:
    """Replace `directory` with an empty bare repository."""
    remove_path(directory)
    git = GitRunner(directory, prompt_timeout_seconds=GIT_TIMEOUT_SECONDS)
    git("init", "--bare", "--quiet", "--template=", f"--object-format={object_format}")
    return git


def write_shallow_file(git_directory: Path, commits: Collection[str]) -> None:
    """Declare that the repository lacks the parents of `commits`. Even an empty file would make it shallow."""
    if commits:
        (git_directory / "shallow").write_text("".join(f"{commit}\n" for commit in commits))


def _open_checkout(root: Path) -> GitRunner:
    location = discover_repository(root) if root.is_dir() else None
    if location is None:
        raise HistoryUnavailableError(f"this worker finds no repository at {root}")
    return GitRunner(location.git_directory)


def _update_clone(origin: RepositoryOrigin, directory: Path) -> GitRunner:
    """Fetch the boundary and all tags of `origin` into the bare repository `directory`."""
    # A killed fetch leaves lock files behind, so the clone is reused only after a complete one.
    marker_file = directory / "complete"
    if not marker_file.exists():
        create_bare_repository(directory, origin.object_format)
    marker_file.unlink(missing_ok=True)
    refspecs = (f"+{origin.boundary}:refs/heads/base", "+refs/tags/*:refs/tags/*")
    # The URL may need the user's credentials.
    git = GitRunner(directory, uses_user_config=True, prompt_timeout_seconds=GIT_TIMEOUT_SECONDS)
    git("fetch", "-q", "--prune", "--update-shallow", "--no-auto-gc", "--", origin.location, *refspecs)
    marker_file.touch()
    return GitRunner(directory)
