"""What the Python and Node layers have in common. A layer holds the packages that a commit's manifests add."""

import shutil
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Protocol

from orchestrator.git.mirror import Mirror
from orchestrator.workspace.dependencies.declarations import DependencyError
from orchestrator.workspace.dependencies.manifests import is_test_data

type InstallerRunner = Callable[[Sequence[str | Path], Path], None]
"""Runs a program with its arguments in a directory, in the sandbox. Raises DependencyError if it fails."""


class Layer(Protocol):
    """Packages to install over one borrowed environment."""

    @property
    def inputs(self) -> object:
        """A value whose `repr` changes with anything in the commit that affects the installation."""

    def install_packages(self, staging_directory: Path, run_installer: InstallerRunner) -> None:
        """Install into the empty `staging_directory`, which is moved afterwards."""

    def link_packages(self, layer_directory: Path, staging_directory: Path) -> list[str]:
        """Make the installed packages visible to commands. Return the paths that this creates in the work tree."""


@dataclass(frozen=True)
class LayerSource:
    """The commit for which layers are planned, and where it is checked out."""

    mirror: Mirror
    commit: str
    repository_root: Path
    search_path: str
    """The user's PATH. It has no directory of the workspace, so a commit cannot replace an installer."""

    @cached_property
    def base(self) -> LayerSource:
        """The run's base, whose packages the user has installed."""
        return replace(self, commit=self.mirror.origin.base)

    @cached_property
    def changed_paths(self) -> list[PurePosixPath]:
        return list(map(PurePosixPath, self.mirror.list_changed_paths(self.base.commit, self.commit)))

    def list_changed_files(self, file_names: Container[str]) -> list[PurePosixPath]:
        """Return the files with one of `file_names` that differ from the base's, except for test data."""
        return [path for path in self.changed_paths if path.name in file_names and not is_test_data(self.mirror, path)]

    def find_program(self, name: str) -> str | None:
        return shutil.which(name, path=self.search_path)

    def read_text(self, path: PurePosixPath) -> str:
        """Return the content of `path` in the commit, or "" if it is not a file."""
        return (self.mirror.read_file(self.commit, str(path)) or b"").decode("utf-8-sig", errors="replace")

    def iterate_manifests(self, file_name: str) -> Iterator[tuple[PurePosixPath, str]]:
        """Yield the path and content of each of the commit's manifests that is named `file_name`."""
        for path in self.mirror.git.list_paths("ls-tree", "-r", "--name-only", self.commit):
            if path.rpartition("/")[2] == file_name and not is_test_data(self.mirror, PurePosixPath(path)):
                yield PurePosixPath(path), self.read_text(PurePosixPath(path))

    def get_object_id(self, path: Path) -> str | None:
        """Return the id of the commit's file or tree at the absolute `path`, or None if there is none."""
        resolved_path = path.resolve()
        if not resolved_path.is_relative_to(self.repository_root):
            return None
        relative_path = "/".join(resolved_path.relative_to(self.repository_root).parts)
        return self.mirror.git.resolve_revision(f"{self.commit}:{relative_path}")


def require_no_symlink(directory: Path) -> None:
    """Raise DependencyError if a part of `directory` is a link. The worker would follow it out of the sandbox."""
    if directory.resolve() != directory:
        raise DependencyError(f"cannot add packages to {directory}, because it is behind a symbolic link")
