"""Makes a temporary copy of the user's project, as a run would see it: in a sandbox, and with no secret files."""

import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from orchestrator.delivery.transaction import recover_transactions
from orchestrator.errors import InfrastructureError
from orchestrator.filesystem import remove_path
from orchestrator.git.mirror import Mirror
from orchestrator.git.runner import GitError, GitRunner
from orchestrator.records.run import RepositoryOrigin
from orchestrator.scenario import Isolation, Scenario
from orchestrator.settings import Settings
from orchestrator.workspace.capture import CapturedBase, capture_base
from orchestrator.workspace.history.loader import HistoryLoader
from orchestrator.workspace.user_repository import UserRepository
from orchestrator.workspace.workspace import Workspace, WorkspaceKind, acquire_workspace


@dataclass(frozen=True)
class ProjectCopy:
    """A mirror of a project that belongs to no run."""

    mirror: Mirror
    denied_paths: tuple[Path, ...]
    """The paths that commands in a workspace cannot read."""
    cancelled: threading.Event
    isolation: Isolation

    def acquire_workspace(self, scenario: Scenario, kind: WorkspaceKind) -> AbstractContextManager[Workspace]:
        return acquire_workspace(self.mirror, scenario, kind, self.cancelled, self.denied_paths, self.isolation)


@contextmanager
def copy_project(
    settings: Settings, directory: Path, cancelled: threading.Event, commit: str = ""
) -> Iterator[ProjectCopy]:
    """Yield a copy of the working tree, or of `commit`. Nothing in `directory` is written, not even git objects."""
    recover_transactions()
    scratch_directory = Path(tempfile.mkdtemp(dir=settings.ensure_directory("copies")))
    try:
        repository = UserRepository.find_containing(directory)
        try:
            if repository is None:
                base = _capture_plain_directory(settings, directory, scratch_directory)
            elif commit:
                base = _build_base_at_commit(repository, directory, commit)
            else:
                base = _capture_working_tree(settings, repository, directory, scratch_directory)
        except (GitError, OSError) as error:
            raise InfrastructureError(f"Cannot read {directory}: {error}") from error
        packs = {pack.commit: pack for pack in base.packs}
        mirror = Mirror(scratch_directory / "run", base.origin, packs.get)
        if repository:
            HistoryLoader(mirror).ensure_loaded(settings, cancelled)
        project_root = repository.root if repository else directory
        filter_files = map(Path, base.origin.filters.private_files)
        yield ProjectCopy(mirror, (settings.home, project_root, *filter_files), cancelled, settings.isolation)
    finally:
        remove_path(scratch_directory)


def _build_base_at_commit(repository: UserRepository, directory: Path, commit: str) -> CapturedBase:
    """Return a base that the mirror fetches from `repository` by its URL."""
    subdirectory = "/".join(directory.relative_to(repository.root).parts)
    origin = RepositoryOrigin(
        location=repository.root.as_uri(), is_url=True, subdirectory=subdirectory, base=commit, boundary=commit
    )
    return CapturedBase(origin, ())


def _capture_working_tree(
    settings: Settings, repository: UserRepository, directory: Path, scratch_directory: Path
) -> CapturedBase:
    """Capture the working tree, with new git objects going to `scratch_directory`."""
    objects_directory = scratch_directory / "objects"
    (objects_directory / "info").mkdir(parents=True)
    (objects_directory / "info/alternates").write_bytes(os.fsencode(repository.git.resolve_git_path("objects")))
    git = replace(repository.git, env={"GIT_OBJECT_DIRECTORY": str(objects_directory)})
    return capture_base(replace(repository, git=git), directory, settings.ensure_home_id())


def _capture_plain_directory(settings: Settings, directory: Path, scratch_directory: Path) -> CapturedBase:
    """Capture a directory that is missing or in no repository, with its git directory in `scratch_directory`."""
    if not directory.exists():
        directory = scratch_directory / "empty"
        directory.mkdir()
    git = GitRunner(scratch_directory / "git", directory, uses_user_config=True)
    git("init", "--quiet")
    return capture_base(UserRepository(git, directory), directory, settings.ensure_home_id())
