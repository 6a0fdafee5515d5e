"""The dependencies that manifests declare, in a form that is common to all formats."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePosixPath

from orchestrator.errors import OrchestratorError


class DependencyError(OrchestratorError):
    """A manifest is malformed, or the packages that it adds cannot be installed."""


class Ecosystem(StrEnum):
    """The family of package managers that a manifest belongs to."""

    PYTHON = "python"
    NODE = "node"
    GO = "go"
    RUST = "rust"


@dataclass(frozen=True)
class Declaration:
    """One dependency in one section of a manifest."""

    ecosystem: Ecosystem
    manifest_path: PurePosixPath
    section: str
    name: str
    """The normalized name. It is empty if the requirement is invalid or names no package."""
    specifier: str = ""
    """For Python, the whole requirement or a URL. Otherwise, the value that the manifest gives for `name`."""
    marker: str = ""
    local_path: str = ""
    """The path of a Python dependency that is in the repository, relative to the manifest's directory."""
    index_options: tuple[tuple[str, str], ...] = ()
    """The options of a requirements file that select indexes, each with its value or ""."""

    @property
    def key(self) -> tuple[object, ...]:
        """The fields that stay the same when only the version changes."""
        return self.manifest_path, self.section, self.name, self.marker
