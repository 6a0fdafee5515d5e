"""A second set of a workspace's files and caches, for commands whose writes no later command may see.

A reset would not do: git leaves named pipes, nested `.git` directories and the attributes of directories in place.
The two sets are exchanged by renaming, because installations and caches contain their own absolute paths.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from orchestrator.filesystem import remove_path
from orchestrator.sandbox.policy import PRIVATE_TMP, Overlay, SandboxPolicy

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Quarantine:
    """The second set of files of the workspace in `workspace_directory`. The caller must hold the workspace's lock."""

    workspace_directory: Path

    @contextmanager
    def exchange_files(self) -> Iterator[None]:
        """Put the second set in place of the regular one during the block. The first time, that set is empty."""
        self._regular_directory.mkdir()
        self._quarantine_directory.mkdir(exist_ok=True)
        self._move_files(outgoing_directory=self._regular_directory, incoming_directory=self._quarantine_directory)
        try:
            yield
        finally:
            self._move_files(outgoing_directory=self._quarantine_directory, incoming_directory=self._regular_directory)
            self._regular_directory.rmdir()

    def discard_if_interrupted(self) -> None:
        """Delete both sets if a worker died during `exchange_files`. They are rebuilt on demand."""
        if self._regular_directory.exists():
            logger.info("Deleting %s, which may hold quarantined files", self.workspace_directory)
            for path in (*self._list_active_paths(), self._quarantine_directory, self._regular_directory):
                remove_path(path)

    @property
    def _regular_directory(self) -> Path:
        """Holds the regular set. It exists only during `exchange_files`."""
        return Path(f"{self.workspace_directory}-regular")

    @property
    def _quarantine_directory(self) -> Path:
        return Path(f"{self.workspace_directory}-quarantine")

    def _list_active_paths(self) -> list[Path]:
        """Return the workspace's directory, and the files of its RestorableCache."""
        parent = self.workspace_directory.parent
        name = self.workspace_directory.name
        return [*parent.glob(name), *parent.glob(f"{name}-cache*")]

    def _move_files(self, *, outgoing_directory: Path, incoming_directory: Path) -> None:
        for path in self._list_active_paths():
            path.rename(outgoing_directory / path.name)
        for path in list(incoming_directory.iterdir()):
            path.rename(self.workspace_directory.with_name(path.name))


def discard_shared_writes(policy: SandboxPolicy, run_directory: Path) -> SandboxPolicy:
    """Return `policy` without lasting writes to the paths outside `run_directory`, which other steps can read.

    Such a directory gets a temporary overlay. It is read-only instead if there are no namespaces, or if it contains
    a path with other access, which the overlay would expose.
    """
    own_paths = tuple(path for path in policy.writable_paths if path.is_relative_to(run_directory.resolve()))
    shared_paths = [path for path in policy.writable_paths if path not in own_paths]
    if policy.uses_namespaces and PRIVATE_TMP in shared_paths:
        shared_paths.remove(PRIVATE_TMP)  # The sandbox then has its own.
    other_paths = policy.access_by_path.keys() - shared_paths
    overlays = [
        Overlay(path, path)
        for path in shared_paths
        if policy.uses_namespaces and path.is_dir() and not any(path in other.parents for other in other_paths)
    ]
    return replace(
        policy,
        readable_paths=(*policy.readable_paths, *shared_paths),
        writable_paths=own_paths,
        overlays=(*policy.overlays, *overlays),
    )
