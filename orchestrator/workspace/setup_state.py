"""A workspace's state besides its commit: linked dependencies, the output of `setup`, its home and its cache.

These outlive a step, so they are restored from a snapshot. That undoes changes by an agent or a candidate's tests.
"""

import hashlib
import logging
import os
from collections.abc import Sequence
from pathlib import Path

from pydantic import Field

from orchestrator.errors import OrchestratorError
from orchestrator.filesystem import remove_path
from orchestrator.git.runner import GitRunner
from orchestrator.records.base import Record
from orchestrator.sandbox.shell import Shell
from orchestrator.workspace.caches import ToolCache
from orchestrator.workspace.dependencies.declarations import DependencyError
from orchestrator.workspace.dependencies.discovery import is_virtual_environment
from orchestrator.workspace.dependencies.gate_python import select_gate_environment
from orchestrator.workspace.dependencies.layer import Layer
from orchestrator.workspace.dependencies.layer_cache import LayerCache
from orchestrator.workspace.dependencies.linker import DependencyLinker
from orchestrator.workspace.dependencies.wrappers import create_wrappers
from orchestrator.workspace.file_snapshot import FileSnapshot
from orchestrator.workspace.installer import INSTALL_TIMEOUT_SECONDS, describe_failure, restore_tracked_files
from orchestrator.workspace.private_home import PrivateHome
from orchestrator.workspace.setup_inputs import FileAccessTracker, SetupInputs

# Existing workspaces have files with these names.
_MANIFEST_NAME = "provisions.json"
_SNAPSHOT_NAME = "sealed"
logger = logging.getLogger(__name__)


class SetupError(OrchestratorError):
    """The setup command failed. The message includes its output."""

    reason = "setup fails"
    """The reason to give for rejecting the commit."""


class DependencyInstallError(SetupError):
    """The packages that a commit's manifests add cannot be installed. The message includes the installer's output."""

    reason = "the dependencies that it declares cannot be installed"


class _SetupManifest(Record):
    digest: str = ""
    """The digest of everything that the installation depends on. It is empty while the installation is incomplete."""
    inputs: SetupInputs = SetupInputs()
    installed_paths: tuple[str, ...] = Field(default=(), alias="installed")


class SetupState:
    """Installs a workspace's dependencies, and restores them between steps."""

    def __init__(
        self,
        git: GitRunner,
        shell: Shell,
        linker: DependencyLinker,
        layer_cache: LayerCache,
        home: PrivateHome,
        cache: ToolCache,
        *,
        is_for_agent: bool,
        gate_commands: Sequence[str],
    ) -> None:
        assert git.work_tree
        self._git = git
        self._shell = shell
        self._linker = linker
        self._layer_cache = layer_cache
        self._cache = cache
        self._home = home
        self._is_for_agent = is_for_agent
        self._gate_commands = gate_commands
        self._repository_root = git.work_tree
        self._initial_env = dict(shell.env)
        self._external_directories = (home.directory, linker.environments_directory)
        """The directories outside the repository that `setup` can write, apart from the cache."""
        self._wrappers_directory = linker.environments_directory / "wrappers"
        self._manifest_file = git.work_tree.with_name(_MANIFEST_NAME)
        self._snapshot = FileSnapshot(git.work_tree.with_name(_SNAPSHOT_NAME))

    @property
    def installed_paths(self) -> tuple[str, ...]:
        """The paths that `setup` created or that link to dependencies, relative to the repository root."""
        return self._read_manifest().installed_paths

    @property
    def depends_on_sources(self) -> bool:
        """Whether the last `setup` read source files."""
        return self._read_manifest().inputs.includes_sources

    def restore_installation(self) -> None:
        """Undo the changes since `ensure_installed`. If that fails, clear the installation so that it is rebuilt."""
        self._cache.restore_content()
        is_complete = bool(self._read_manifest().digest)
        if not (is_complete and self._snapshot.restore_files()):
            self._clear_installation()

    def ensure_installed(self, command: str | None, commit: str) -> None:
        """Run the setup `command`, or without one install what `commit` adds. Link the remaining dependencies."""
        if command:
            self._ensure_linked(command, {})
            return
        try:
            self._ensure_linked(None, self._layer_cache.install_layers(commit))
        except DependencyError as error:
            self._ensure_linked(None, {})  # An agent needs the borrowed packages to repair the manifest.
            raise DependencyInstallError(str(error)) from error

    def _ensure_linked(self, command: str | None, layers: dict[Path, Layer]) -> None:
        """Run `command` and link the dependencies and `layers`, unless that was done with the same inputs."""
        has_setup = bool(command)
        previous_manifest = self._read_manifest()
        if previous_manifest.digest == self._compute_digest(command, layers, previous_manifest):
            self._configure_shell(previous_manifest.installed_paths, has_setup=has_setup)
            return
        self._clear_installation()
        if has_setup or previous_manifest.installed_paths:
            self._git("clean", "-ffdxq")
        self._linker.link_active_python(expects_installs=has_setup or self._is_for_agent)
        self._configure_shell((), has_setup=has_setup)
        setup_manifest = self._run_setup_command(command) if command else _SetupManifest()
        installed_paths = (*setup_manifest.installed_paths, *self._linker.link_dependencies())
        if layers:
            # If linking fails, the recorded paths make the next call start from a clean work tree.
            self._write_manifest(_SetupManifest(installed_paths=installed_paths))
            installed_paths = tuple(dict.fromkeys((*installed_paths, *self._layer_cache.link_layers(layers))))
        if self._is_for_agent and not has_setup and installed_paths:
            create_wrappers(self._wrappers_directory, self._shell.env["PATH"])
        # PATH gains the wrappers, and an overlay that a layer created.
        self._configure_shell(installed_paths, has_setup=has_setup)
        installed_roots = [self._repository_root / path for path in installed_paths]
        self._snapshot.capture_files([*self._external_directories, *installed_roots])
        manifest = _SetupManifest(inputs=setup_manifest.inputs, installed_paths=installed_paths)
        self._write_manifest(manifest.model_copy(update={"digest": self._compute_digest(command, layers, manifest)}))

    def _run_setup_command(self, command: str) -> _SetupManifest:
        self._cache.prepare_for_setup()
        access_tracker = FileAccessTracker(self._git)
        job = self._shell.run(command, INSTALL_TIMEOUT_SECONDS)
        self._shell.close()
        inputs = access_tracker.collect_inputs()
        restore_tracked_files(self._git)
        untracked_paths = self._git.list_paths("ls-files", "--others", "--directory")
        manifest = _SetupManifest(inputs=inputs, installed_paths=tuple(untracked_paths))
        if not job.succeeded:
            self._write_manifest(manifest)
            raise SetupError(describe_failure(command, job, self._shell))
        self._cache.record_setup()
        return manifest

    def _compute_digest(self, command: str | None, layers: dict[Path, Layer], manifest: _SetupManifest) -> str:
        setup_inputs: tuple[str, ...] = ()
        if command:
            setup_inputs = (self._cache.generation, manifest.inputs.compute_digest(self._git, manifest.installed_paths))
        inputs = (command, setup_inputs, list(layers), self._linker.compute_fingerprint(), self._home)
        return hashlib.sha256(ascii(inputs).encode()).hexdigest()

    def _configure_shell(self, installed_paths: Sequence[str], *, has_setup: bool) -> None:
        self._shell.close()
        env = self._initial_env | self._linker.build_environment_variables(has_setup=has_setup)
        if self._is_for_agent and (prefix := self._select_gate_environment(installed_paths)):
            env["PATH"] = os.pathsep.join((str(prefix / "bin"), env["PATH"]))
            if "VIRTUAL_ENV" in env:
                env["VIRTUAL_ENV"] = str(prefix.resolve())
        if self._wrappers_directory.exists():
            env["PATH"] = os.pathsep.join((str(self._wrappers_directory), env["PATH"]))
        # By default uv hard-links from its cache, so restoring one snapshot would invalidate the other.
        env["UV_LINK_MODE"] = "copy"
        if not self._shell.policy:
            # Without a sandbox, nothing else prevents Python from writing next to the user's installed modules.
            env["PYTHONDONTWRITEBYTECODE"] = "1"
        self._shell.env = env

    def _select_gate_environment(self, installed_paths: Sequence[str]) -> Path | None:
        prefixes = list(filter(is_virtual_environment, (self._repository_root / path for path in installed_paths)))
        return select_gate_environment(prefixes, self._gate_commands, self._shell.working_directory)

    def _clear_installation(self) -> None:
        self._write_manifest(_SetupManifest())
        for directory in (*self._external_directories, self._linker.links_directory):
            remove_path(directory)
            directory.mkdir(parents=True)
        self._home.create_content()

    def _read_manifest(self) -> _SetupManifest:
        try:
            return _SetupManifest.model_validate_json(self._manifest_file.read_bytes())
        except FileNotFoundError:  # The workspace is new.
            return _SetupManifest()
        except ValueError as error:
            logger.warning("Setup runs again, because the manifest %s is invalid: %s", self._manifest_file, error)
            return _SetupManifest()

    def _write_manifest(self, manifest: _SetupManifest) -> None:
        self._manifest_file.write_text(manifest.model_dump_json(), "utf-8")
