"""A directory in which one step at a time works. Workspaces are reused, because a fresh checkout is slow."""

import itertools
import logging
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Literal

from orchestrator.filesystem import remove_path, try_acquire_lock
from orchestrator.git.mirror import Mirror
from orchestrator.git.runner import GitError
from orchestrator.git.staging import StagingResult
from orchestrator.git.trees import SUBMODULE_MODE
from orchestrator.sandbox.probe import require_sandbox
from orchestrator.sandbox.shell import Shell
from orchestrator.scenario import Isolation, Scenario
from orchestrator.workspace.caches import RestorableCache, SharedCacheView, ToolCache
from orchestrator.workspace.change_stager import ChangeStager
from orchestrator.workspace.command_access import CommandAccess
from orchestrator.workspace.dependencies.layer_cache import LayerCache
from orchestrator.workspace.dependencies.linker import DependencyLinker
from orchestrator.workspace.private_home import PrivateHome
from orchestrator.workspace.quarantine import Quarantine, discard_shared_writes
from orchestrator.workspace.scratch_repository import create_scratch_repository
from orchestrator.workspace.setup_state import SetupState
from orchestrator.workspace.user_tools import build_git_config
from orchestrator.workspace.visible_objects import VisibleObjects

MAX_FILE_BYTES = 50_000_000
"""A larger file is not staged, unless the commit has its content already."""
_PYTEST_FILES = ("pyproject.toml", "pytest.ini", "pytest.toml", "tox.ini", "setup.cfg", "setup.py", "conftest.py")
logger = logging.getLogger(__name__)

type WorkspaceKind = Literal["agent", "gate", "app", "mcp"]


@contextmanager
def acquire_workspace(
    mirror: Mirror,
    scenario: Scenario,
    kind: WorkspaceKind,
    cancelled: threading.Event,
    private_paths: Sequence[Path],
    isolation: Isolation = "full",
) -> Iterator[Workspace]:
    """Lock and yield a workspace of `kind` that no other step is using. Its commands cannot read `private_paths`.

    Each workspace has one kind and its own cache, so an agent can influence neither the gate nor a concurrent step.
    """
    if scenario.sandbox:
        require_sandbox(isolation)
    mirror.ensure_commit(mirror.baseline)
    for number in itertools.count(1):
        name = f"{kind}{number}"
        if lock := try_acquire_lock(mirror.directory / f"{name}.lock"):
            break
    assert lock
    with lock:
        Quarantine(mirror.directory / name).discard_if_interrupted()
        cache_type = ToolCache if kind == "agent" else RestorableCache
        cache = cache_type(mirror.directory / f"{name}-cache")
        workspace = Workspace(
            mirror, scenario, name, cache, cancelled, private_paths, isolation, is_for_agent=kind == "agent"
        )
        with closing(workspace.shell):
            yield workspace


class Workspace:
    """A checkout of one of a run's commits, with its dependencies and a sandboxed shell."""

    def __init__(
        self,
        mirror: Mirror,
        scenario: Scenario,
        name: str,
        cache: ToolCache,
        cancelled: threading.Event,
        private_paths: Sequence[Path],
        isolation: Isolation,
        *,
        is_for_agent: bool = False,
    ) -> None:
        self.mirror = mirror
        self.scenario = scenario
        self.directory = mirror.directory / name
        self.repository_root = self.directory / "work"
        self.working_directory = self.repository_root / mirror.origin.subdirectory
        """The directory in which commands start, and against which relative paths are resolved."""
        self.temporary_directory = self.directory / "tmp"
        self.output_directory = self.directory / "out"
        """Commands may read this directory, but only the worker writes it."""
        self.submodules: list[str] = []
        self.visible_commits: frozenset[str] = frozenset()
        """The commits that commands can read after the next reset, besides its commit, the baseline and ancestors."""
        self._cache = cache
        self._private_paths = private_paths
        self._isolation = isolation
        self._home_directory = self.directory / "home"
        self._index_file = self.directory / "index"
        self._last_step_file = self.directory / "step"
        self._commit = ""
        self.git = replace(mirror.git, work_tree=self.repository_root, index=self._index_file)
        self._objects = VisibleObjects(mirror, self.directory)
        self._stager = ChangeStager(self.git, MAX_FILE_BYTES)
        search_path = os.environ.get("PATH", os.defpath)
        if scenario.script:  # The examples use this product's own Python, which may not be on PATH.
            search_path = os.pathsep.join((str(Path(sys.executable).parent), search_path))
        self.linker = DependencyLinker(mirror.origin, self.repository_root, search_path)
        home = PrivateHome(self._home_directory, cache.directory, build_git_config(is_for_agent=is_for_agent))
        access = CommandAccess(mirror, scenario, self.directory, self.linker, home, cache, private_paths, isolation)
        env = access.build_environment(self.temporary_directory) | {"PATH": search_path}
        self._create_directories()
        readable_paths = (self.output_directory, *self._objects.directories, self.directory / "pytest.ini")
        policy = access.build_sandbox_policy(readable_paths, self._list_writable_directories())
        self.shell = Shell(self.working_directory, env, policy, self.output_directory, cancelled)
        layer_cache = LayerCache(mirror, self.git, self.shell, self.linker)
        self._setup_state = SetupState(
            self.git,
            self.shell,
            self.linker,
            layer_cache,
            home,
            cache,
            is_for_agent=is_for_agent,
            gate_commands=[check.command_line for check in scenario.gate],
        )

    def reset_to_commit(self, commit: str, step_id: str = "") -> bool:
        """Check out `commit`, and restore everything else to its state after `run_setup`.

        If `step_id` was the last step to use the workspace, its ignored files are kept. Returns whether they were.
        """
        self.shell.close()
        self.mirror.ensure_commit(commit)
        keep_ignored_files = self._was_last_used_by(step_id)
        try:
            self._check_out_commit(commit, keep_ignored_files=keep_ignored_files)
        except (GitError, OSError) as error:
            # The last step left something that git cannot remove, or was killed while it held the index lock.
            logger.warning("Deleting and recreating workspace %s, because its reset failed: %s", self.directory, error)
            remove_path(self.directory)
            keep_ignored_files = False
            self._check_out_commit(commit, keep_ignored_files=False)
        self._last_step_file.write_bytes(step_id.encode())
        self._commit = commit
        return keep_ignored_files

    def run_setup(self, command: str | None) -> None:
        """Run the setup `command` if its inputs have changed, and link the user's dependencies.

        Without `command`, install the packages that the commit's manifests add. Call `reset_to_commit` first.

        Raises:
            SetupError: The command or the installation failed.
        """
        previous_paths = self._setup_state.installed_paths
        try:
            self._setup_state.ensure_installed(command, self._commit)
        finally:
            if self._setup_state.installed_paths != previous_paths:
                self._create_scratch_repository(self._commit)

    def mark_cache_trusted(self) -> None:
        """Keep the cache's content for later steps. Call it only if just the user's own code has run since `reset`."""
        self.shell.close()
        self._cache.mark_trusted()

    @contextmanager
    def quarantine_writes(self) -> Iterator[None]:
        """Keep all that commands write during the block from every command outside such a block.

        Inside the block, the workspace has other files, so call `reset_to_commit` and `run_setup` first.
        """
        policy = self.shell.policy
        env = self.shell.env
        self.shell.close()
        with Quarantine(self.directory).exchange_files():
            self._create_directories()
            self.shell.policy = policy and discard_shared_writes(policy, self.mirror.directory)
            try:
                yield
            finally:
                self.shell.close()
                self.shell.policy = policy
                self.shell.env = env

    @contextmanager
    def open_comparison_workspace(self) -> Iterator[Workspace]:
        """Yield a workspace for a second commit, to be used alternately with this one.

        Timings differ between directories, so it is this workspace, unless each switch would run `setup` again.
        """
        if not self._setup_state.depends_on_sources:
            yield self
            return
        name = f"{self.directory.name}-comparison"
        cache = SharedCacheView(self._cache)
        workspace = Workspace(
            self.mirror, self.scenario, name, cache, self.shell.cancelled, self._private_paths, self._isolation
        )
        with closing(workspace.shell):
            yield workspace

    def stage_changes(self, is_allowed: Callable[[str], bool]) -> StagingResult:
        """Stage the changed paths that `is_allowed` accepts, for `write_tree`. Skip oversized files and submodules."""
        return self._stager.stage_changes(
            self._commit, lambda path: path not in self.submodules and is_allowed(path), self._build_exclude_options()
        )

    def write_tree(self) -> str:
        """Write the staged files as a tree, and return its id."""
        return self.git("write-tree")

    def _was_last_used_by(self, step_id: str) -> bool:
        if not step_id or not self._last_step_file.exists():
            return False
        return self._last_step_file.read_bytes() == step_id.encode()

    def _check_out_commit(self, commit: str, *, keep_ignored_files: bool) -> None:
        if not keep_ignored_files:
            remove_path(self.temporary_directory)
            remove_path(self.output_directory)
        self._create_directories()
        if not keep_ignored_files:
            self._setup_state.restore_installation()
        self.git("read-tree", "-u", "--reset", commit)
        self.git("clean", "-ffdq" if keep_ignored_files else "-ffdxq", *self._build_exclude_options())
        self._check_out_submodules()
        self.working_directory.mkdir(parents=True, exist_ok=True)
        self._objects.select_commits({commit, self.mirror.baseline, *self.visible_commits})
        self._create_scratch_repository(commit)

    def _check_out_submodules(self) -> None:
        overlay_commit = self.mirror.origin.submodules
        if not overlay_commit:
            return
        self.mirror.ensure_commit(overlay_commit)
        index_lines = self.git.list_paths("ls-files", "--stage")
        self.submodules = [line.partition("\t")[2] for line in index_lines if line.startswith(SUBMODULE_MODE)]
        for path in self.submodules:
            remove_path(self.repository_root / path)
        git = replace(self.git, index=self.directory / "submodules")
        git("read-tree", overlay_commit)
        git("checkout-index", "--all", "--force")

    def _create_scratch_repository(self, commit: str) -> None:
        create_scratch_repository(
            self.mirror,
            self.repository_root,
            commit=commit,
            object_directories=self._objects.directories,
            index_file=self._index_file,
            ignore_patterns=self._build_ignore_patterns(),
        )

    def _create_directories(self) -> None:
        read_only_directories = (self.output_directory, self.linker.links_directory, self.linker.layers_directory)
        for directory in (*self._list_writable_directories(), *read_only_directories):
            directory.mkdir(parents=True, exist_ok=True)
        self._cache.create_directories()
        self._objects.create_directories()
        self.temporary_directory.chmod(0o700)  # It may also be XDG_RUNTIME_DIR, which must be private.
        # pytest searches parent directories for its configuration, and fails on a file that the sandbox hides.
        # This file ends the search.
        if any((parent / name).exists() for parent in self.directory.parents for name in _PYTEST_FILES):
            (self.directory / "pytest.ini").touch()

    def _list_writable_directories(self) -> list[Path]:
        return [
            self.repository_root,
            self.temporary_directory,
            self._home_directory,
            self._cache.directory,
            self.linker.environments_directory,
        ]

    def _build_ignore_patterns(self) -> list[str]:
        """Return an anchored, escaped gitignore pattern for each installed path."""
        return ["/" + re.sub(r"[\\*?\[ ]", r"\\\g<0>", path) for path in self._setup_state.installed_paths]

    def _build_exclude_options(self) -> list[str]:
        return [f"--exclude={pattern}" for pattern in self._build_ignore_patterns()]
