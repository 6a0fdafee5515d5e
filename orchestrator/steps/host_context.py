"""The resources with which this process works on runs: its settings, its Redis connection and its directories."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from orchestrator.delivery.branch import ResultBranch
from orchestrator.delivery.translation import CommitTranslator
from orchestrator.errors import DeliveryError, InvalidInputError, RunAbortedError, UnsupportedRunError
from orchestrator.filesystem import acquire_lock
from orchestrator.git.mirror import Mirror
from orchestrator.git.runner import GitError
from orchestrator.records.run import RunSpec
from orchestrator.records.step import GitPack
from orchestrator.settings import Settings
from orchestrator.store import RedisConnection, StoredRun
from orchestrator.workspace.user_repository import UserRepository

if TYPE_CHECKING:
    from orchestrator.workspace.workspace import Workspace, WorkspaceKind

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class HostContext:
    """Opens a run's stored state, and its mirror, workspaces and result branch on this host."""

    settings: Settings
    redis: RedisConnection

    def get_run(self, run_id: str) -> StoredRun:
        return StoredRun(self.redis, run_id)

    def get_run_directory(self, run_id: str) -> Path:
        """Return the directory of the run's mirror and workspaces. Its content can be rebuilt from Redis."""
        return self.settings.ensure_directory("runs") / run_id

    def get_run_lock_file(self, run_id: str) -> Path:
        """Return the file that each user of the run's directory locks. Its mtime is the time of the last use."""
        return self.get_run_directory(run_id).with_suffix(".lock")

    def open_mirror(
        self, spec: RunSpec, get_pack: Callable[[str], GitPack | None] | None = None, baseline: str = ""
    ) -> Mirror:
        """Return the run's git mirror. It loads missing commits with `get_pack`, by default from the run's packs.

        `baseline` replaces the commit that the gate treats as the base.
        """
        self.get_run_lock_file(spec.root_id).touch()
        get_pack = get_pack or self.get_run(spec.id).get_pack
        return Mirror(
            self.get_run_directory(spec.root_id),
            spec.origin,
            get_pack,
            baseline or spec.baseline,
            spec.later_bases,
            spec.trusted_commit,
        )

    @contextmanager
    def acquire_workspace(
        self, spec: RunSpec, mirror: Mirror, kind: WorkspaceKind, cancelled: Event
    ) -> Iterator[Workspace]:
        """Yield a workspace for exclusive use. Its commands cannot read the state directory or hidden tests."""
        # Not at the top: most commands need no workspace, and would start more slowly.
        from orchestrator.gate.hidden_tests import read_hidden_files
        from orchestrator.workspace import workspace
        from orchestrator.workspace.disk_guard import guard_disk
        from orchestrator.workspace.history.loader import HistoryLoader

        denied_paths = [self.settings.home, *(Path(check.hidden) for check in spec.scenario.gate if check.hidden)]
        if not spec.origin.is_url:
            # The user's repository is denied too, so that a symlink that still points there fails visibly.
            denied_paths.append(Path(spec.origin.location))
        denied_paths += map(Path, spec.origin.filters.private_files)
        load_hidden_files = partial(read_hidden_files, spec.scenario, self.get_run(spec.id).get_attachment)
        with (
            self._lock_run_directory(spec.root_id),
            workspace.acquire_workspace(
                mirror, spec.scenario, kind, cancelled, denied_paths, self.settings.isolation
            ) as acquired,
            guard_disk(acquired, kind, self.settings.home / "disk-filled"),
        ):
            HistoryLoader(mirror).ensure_loaded(self.settings, cancelled, load_hidden_files)
            yield acquired

    def owns_repository(self, spec: RunSpec) -> bool:
        return not spec.origin.is_url and spec.origin.home_id == self.settings.home_id

    def find_repository(self, spec: RunSpec) -> UserRepository | None:
        """Return the repository that the run came from, if it is on this host."""
        repository_root = Path(spec.origin.location)
        repository = UserRepository.find_containing(repository_root) if self.owns_repository(spec) else None
        return repository if repository and repository.root == repository_root else None

    @contextmanager
    def open_branch(self, spec: RunSpec, repository: UserRepository) -> Iterator[ResultBranch]:
        """Yield the run's result branch in `repository`. It need not exist yet."""
        with self._lock_run_directory(spec.root_id):
            translator = CommitTranslator(repository, self.open_mirror(spec), self.get_run(spec.id).read_ancestors)
            # Another clone may have a branch named `orchestrator`.
            yield ResultBranch(translator, spec.id, spec.branch_name or repository.choose_branch_name(spec.id))

    def find_branch_commit(self, spec: RunSpec, commit: str) -> str:
        """Return the id that `commit` has on the result branch. Signing or a git filter makes it differ."""
        try:
            repository = self.find_repository(spec)
        except InvalidInputError as error:
            logger.warning("Cannot read the repository of run %s: %s", spec.id, error)
            return commit
        if repository is None:
            return commit
        with self.open_branch(spec, repository) as branch:
            return branch.find_local_commit(commit)

    def deliver_commit(self, spec: RunSpec, commit: str) -> None:
        """Move the result branch to `commit` if the user's repository is on this host, or raise DeliveryError."""
        if not self.owns_repository(spec):
            return
        try:
            repository = self.find_repository(spec)
            if repository is None:
                raise InvalidInputError(
                    f"{spec.origin.location} is no longer a repository; `orchestrator pull {spec.id}` fetches the "
                    "result anywhere"
                )
            with self.open_branch(spec, repository) as branch:
                branch.deliver_commit(commit)
        except (InvalidInputError, RunAbortedError, GitError, OSError) as error:
            raise DeliveryError(f"the branch {spec.branch} was not updated: {error}") from error
        if branch.name != spec.branch:
            raise DeliveryError(f"the result is on the branch {branch.name}, not {spec.branch}")

    def deliver_result(self, run_id: str) -> None:
        """Deliver the run's last round, as `deliver_commit` does."""
        run = self.get_run(run_id)
        try:
            spec = run.load_spec()
        except UnsupportedRunError as error:
            raise DeliveryError(str(error)) from error
        for last_round in run.list_rounds(-1):
            self.deliver_commit(spec, last_round.delivered_commit)

    @contextmanager
    def _lock_run_directory(self, run_id: str) -> Iterator[None]:
        with acquire_lock(self.get_run_lock_file(run_id), shared=True):
            try:
                yield
            finally:
                self.get_run_lock_file(run_id).touch()
