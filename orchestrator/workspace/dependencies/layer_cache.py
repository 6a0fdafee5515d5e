"""Installs each layer once, into a directory of the workspace that commands can only read."""

import hashlib
import shlex
from collections.abc import Sequence
from pathlib import Path

from orchestrator.filesystem import remove_path
from orchestrator.git.mirror import Mirror
from orchestrator.git.runner import GitRunner
from orchestrator.sandbox.shell import Shell
from orchestrator.workspace.dependencies.declarations import DependencyError
from orchestrator.workspace.dependencies.layer import Layer, LayerSource, require_no_symlink
from orchestrator.workspace.dependencies.linker import DependencyLinker
from orchestrator.workspace.dependencies.manifests import compare_manifests
from orchestrator.workspace.dependencies.node_layer import plan_node_layers
from orchestrator.workspace.dependencies.python_layer import plan_python_layers
from orchestrator.workspace.file_snapshot import FileSnapshot
from orchestrator.workspace.installer import INSTALL_TIMEOUT_SECONDS, describe_failure, restore_tracked_files

MAX_CACHED_LAYER_COUNT = 8
"""The number of layers that a workspace keeps besides those in use."""


class LayerCache:
    """The layers of one workspace, each in a directory that is named by the digest of its inputs."""

    def __init__(self, mirror: Mirror, git: GitRunner, shell: Shell, linker: DependencyLinker) -> None:
        assert git.work_tree
        self._mirror = mirror
        self._git = git
        self._shell = shell
        self._linker = linker
        self._repository_root = git.work_tree
        self._staging_directory = Path(shell.env["TMPDIR"], "new-layer")

    def install_layers(self, commit: str) -> dict[Path, Layer]:
        """Install the packages that the checked-out `commit` adds to the run's base, unless they are cached.

        Returns:
            The layers that `commit` needs, by their directories.

        Raises:
            DependencyError: A manifest became malformed, or an installer failed.
        """
        if commit == self._mirror.origin.base:
            return {}
        changes = compare_manifests(self._mirror, self._mirror.origin.base, commit)
        if changes.errors:
            raise DependencyError("\n".join(changes.errors))
        source = LayerSource(self._mirror, commit, self._repository_root, self._linker.installer_search_path)
        layers: list[Layer] = [*plan_python_layers(source, changes, self._linker), *plan_node_layers(source, changes)]
        layers_by_directory = {self._compute_directory(layer): layer for layer in layers}
        for directory, layer in layers_by_directory.items():
            # The snapshot undoes what the sandbox allows, such as chmod, and any change if there is no sandbox.
            snapshot = FileSnapshot(directory.with_name("snapshot"))
            if not snapshot.restore_files():
                self._install_layer(layer, directory)
                snapshot.capture_files([directory])
            directory.parent.touch()
        self._evict_layers(len(layers) + MAX_CACHED_LAYER_COUNT)
        return layers_by_directory

    def link_layers(self, layers: dict[Path, Layer]) -> list[str]:
        """Make the result of `install_layers` visible to commands. Return the paths that it uses in the work tree."""
        paths = []
        for directory, layer in layers.items():
            paths += layer.link_packages(directory, self._staging_directory)
        return paths

    def _compute_directory(self, layer: Layer) -> Path:
        inputs = ascii((layer.inputs, self._linker.compute_fingerprint()))
        return self._linker.layers_directory / hashlib.sha256(inputs.encode()).hexdigest()[:32] / "packages"

    def _install_layer(self, layer: Layer, directory: Path) -> None:
        remove_path(directory.parent)
        remove_path(self._staging_directory)
        self._staging_directory.mkdir()
        untracked_paths = self._list_untracked_paths()
        try:
            layer.install_packages(self._staging_directory, self._run_installer)
            require_no_symlink(self._staging_directory)
            directory.parent.mkdir()
            self._staging_directory.rename(directory)
        finally:
            remove_path(self._staging_directory)
            # Building a package of the repository writes into its directory.
            for path in self._list_untracked_paths() - untracked_paths:
                remove_path(self._repository_root / path)
            restore_tracked_files(self._git)

    def _run_installer(self, arguments: Sequence[str | Path], working_directory: Path) -> None:
        command = shlex.join(map(str, arguments))
        script = f"cd {shlex.quote(str(working_directory))} && {command}"
        # pip may run from the user's environment, and must not write its own bytecode there.
        env = {"PATH": self._linker.installer_search_path, "PYTHONDONTWRITEBYTECODE": "1"}
        # The user's values could load the commit's code into the installer, or make it omit development packages.
        env |= dict.fromkeys(("PYTHONPATH", "NODE_OPTIONS", "NODE_PATH", "NODE_ENV"), "")
        job = self._shell.run(script, INSTALL_TIMEOUT_SECONDS, env)
        self._shell.close()
        if not job.succeeded:
            raise DependencyError(describe_failure(command, job, self._shell))

    def _list_untracked_paths(self) -> set[str]:
        return set(self._git.list_paths("ls-files", "--others", "--directory"))

    def _evict_layers(self, retained_count: int) -> None:
        """Delete all but the `retained_count` most recently used layers."""
        entries = sorted(self._linker.layers_directory.iterdir(), key=lambda entry: -entry.stat().st_mtime_ns)
        for entry in entries[retained_count:]:
            remove_path(entry)
