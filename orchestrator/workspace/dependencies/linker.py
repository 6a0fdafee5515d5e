"""Selects the dependencies of the user's checkout that a workspace can use, and links them into it."""

import logging
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath

from orchestrator.records.run import RepositoryOrigin
from orchestrator.sandbox.host_paths import list_installation_paths
from orchestrator.text import format_list
from orchestrator.workspace.dependencies.discovery import is_virtual_environment
from orchestrator.workspace.dependencies.node import link_node_modules
from orchestrator.workspace.dependencies.path_mapping import PathMapping
from orchestrator.workspace.dependencies.python_environment import (
    PYTHON_NAMES,
    PythonEnvironment,
    find_active_python,
    load_virtual_environment,
)
from orchestrator.workspace.dependencies.python_overlay import create_overlay
from orchestrator.workspace.dependencies.site_packages import references_checkout

_ACTIVE_OVERLAY_NAME = "active"
logger = logging.getLogger(__name__)


class DependencyLinker:
    """Links dependencies into one workspace.

    Args:
        origin: The repository that the run started from, with the paths of its dependencies.
        repository_root: The root of the workspace's checkout.
        search_path: The PATH that the workspace's commands would have without the user's environment.
    """

    def __init__(self, origin: RepositoryOrigin, repository_root: Path, search_path: str) -> None:
        self.environments_directory = repository_root.with_name("environments")
        """Contains the Python overlays. Commands may write it."""
        self.links_directory = repository_root.with_name("borrowed")  # Existing overlays refer to this name.
        """Contains the links to the user's Python packages. Commands may only read it."""
        self.layers_directory = repository_root.with_name("layers")
        """Contains the packages that commits add. Commands may only read it."""
        self._origin = origin
        self._checkout_root = Path(origin.location)
        self._mapping = PathMapping(self._checkout_root, repository_root)
        self._available_paths = [path for path in origin.dependencies if (self._checkout_root / path).exists()]
        self._path_entries = search_path.split(os.pathsep)
        working_directory = Path("/")
        if not origin.is_url and self._checkout_root.is_dir():
            # A shared worker that can access the checkout also uses the environment that the submitter had activated.
            submitter_entries = [entry for entry in origin.path_entries if entry not in self._path_entries]
            self._path_entries = submitter_entries + self._path_entries
            working_directory = self._checkout_root
        self._active_python = find_active_python(os.pathsep.join(self._path_entries), working_directory)
        if note := self.missing_dependencies_note:
            logger.info("%s", note)

    @property
    def missing_dependencies_note(self) -> str:
        """A note for the user about the checkout's dependencies that this host cannot access, or "" if none."""
        missing_paths = [path for path in self._origin.dependencies if path not in self._available_paths]
        if not missing_paths:
            return ""
        return (
            f"this worker cannot access {format_list(missing_paths)} in {self._origin.location}; "
            "add a `setup` command to install the dependencies on any worker"
        )

    @property
    def installer_search_path(self) -> str:
        """The user's PATH, followed by the programs of the checkout's virtual environments."""
        entries = [entry for entry in self._path_entries if Path(entry).is_absolute()]
        entries += (str(environment.executable.parent) for environment in self._load_project_environments().values())
        return os.pathsep.join(entries)

    def select_python_environments(self, directory: PurePosixPath) -> list[PythonEnvironment]:
        """Return the environments that may run the code of the project in the repository's `directory`."""
        project_environments = self._load_project_environments()
        active = self._active_python
        for ancestor in (directory, *directory.parents):
            environments = [value for path, value in project_environments.items() if path.parent == ancestor]
            if not environments:
                continue
            if active and active not in project_environments.values() and references_checkout(active, self._mapping):
                environments.append(active)
            return environments
        if active and active.prefix:
            return [active]
        return [*project_environments.values(), *filter(None, [active])]

    def ensure_python_overlay(self, environment: PythonEnvironment) -> Path:
        """Create the overlay of `environment` unless it exists, and return its directory."""
        if environment == self._active_python:
            name = _ACTIVE_OVERLAY_NAME
        else:
            name = str(self._list_python_environments().index(environment))
        overlay_directory = self.environments_directory / name
        if not overlay_directory.exists():
            create_overlay(environment, overlay_directory, self.links_directory / name, self._mapping)
        return overlay_directory

    def compute_fingerprint(self) -> object:
        """Return a value whose `repr` changes when the user installs or removes a package, as before a `resume`."""
        directories = [self._checkout_root / path for path in self._available_paths]
        for environment in self._list_python_environments():
            directories += environment.site_directories
        modified_times = [directory.stat().st_mtime_ns for directory in directories if directory.exists()]
        return self._list_linkable_paths(), self._active_python, modified_times

    def list_readable_paths(self) -> Iterator[Path]:
        """Yield the paths that the sandbox must let commands read."""
        yield self.links_directory
        yield self.layers_directory
        yield from (self._checkout_root / path for path in self._available_paths)
        for environment in self._list_python_environments():
            yield from environment.list_environment_paths(self._checkout_root)
            if prefix := environment.prefix:
                yield from (path for path in list_installation_paths(prefix) if path != prefix)

    def list_package_directories(self) -> list[Path]:
        """Return the resolved directories of the borrowed and the added packages. None contains another."""
        directories = [self.layers_directory]
        directories += (self._checkout_root / path for path in self._list_node_modules_paths())
        for environment in self._list_python_environments():
            # The user cannot write a system's packages either.
            directories += (path for path in environment.site_directories if os.access(path, os.W_OK))
        resolved_directories = {directory.resolve() for directory in directories}
        return sorted(path for path in resolved_directories if resolved_directories.isdisjoint(path.parents))

    def build_variable_mapping(self, granted_paths: Iterable[Path]) -> Callable[[str], str]:
        """Return a function that maps the checkout's paths in a variable's value, apart from `granted_paths`."""
        if self._origin.is_url:
            return str
        excluded_paths = [path for path in granted_paths if self._checkout_root in path.parents]
        for environment in self._list_python_environments():
            excluded_paths += environment.list_environment_paths(self._checkout_root)
        return self._mapping.with_excluded_directories(excluded_paths).rewrite_variable

    def build_environment_variables(self, *, has_setup: bool) -> dict[str, str]:
        """Return the variables that make commands use the dependencies. Call `link_active_python` first."""
        variables = {"PATH": os.pathsep.join(self._map_path_entries())}
        if has_setup:
            return variables
        if self._should_set_virtual_env():
            variables["VIRTUAL_ENV"] = str(self.environments_directory / _ACTIVE_OVERLAY_NAME)
        # Otherwise `uv run` and `pnpm run` would install everything again.
        if self._load_project_environments():
            variables["UV_NO_SYNC"] = "1"
        if self._list_node_modules_paths():
            variables["pnpm_config_verify_deps_before_run"] = "false"
        return variables

    def link_active_python(self, *, expects_installs: bool) -> None:
        """Create an overlay of the first Python on PATH if it needs one, so that installs stay in the workspace."""
        environment = self._active_python
        if environment and (expects_installs or environment.prefix or references_checkout(environment, self._mapping)):
            self.ensure_python_overlay(environment)

    def link_dependencies(self) -> list[str]:
        """Link or copy each dependency whose path does not exist in the workspace, and return those paths."""
        workspace_root = self._mapping.workspace_root
        paths = [path for path in self._list_linkable_paths() if not os.path.lexists(workspace_root / path)]
        for path in paths:
            source = self._checkout_root / path
            target = workspace_root / path
            target.parent.mkdir(exist_ok=True)
            if environment := load_virtual_environment(source.resolve()):
                target.symlink_to(self.ensure_python_overlay(environment))
            elif source.name == "node_modules":
                link_node_modules(source, target, self._mapping)
            elif source.is_dir():
                shutil.copytree(source, target)
            else:
                shutil.copy(source, target)
        return paths

    def _load_project_environments(self) -> dict[PurePosixPath, PythonEnvironment]:
        """Return the checkout's virtual environments, by their paths in the repository."""
        environments = {
            PurePosixPath(path): load_virtual_environment((self._checkout_root / path).resolve())
            for path in self._available_paths
        }
        return {path: environment for path, environment in environments.items() if environment}

    def _map_path_entries(self) -> list[str]:
        """Return the entries of PATH, mapped to the workspace, with the active overlay in place of the first Python."""
        overlay_directory = self.environments_directory / _ACTIVE_OVERLAY_NAME
        should_add_overlay = overlay_directory.exists()
        entries = []
        for entry in self._path_entries:
            if not Path(entry).is_absolute():
                entries.append(entry)
                continue
            directory = Path(entry).resolve()
            is_in_checkout = not self._origin.is_url and self._mapping.is_mapped(directory)
            if is_in_checkout:
                entries.append(str(self._mapping.map_path(directory)))
            # The overlay follows the workspace's own .venv, so that one created by `setup` takes precedence.
            if should_add_overlay and any((directory / name).exists() for name in PYTHON_NAMES):
                entries.append(str(overlay_directory / "bin"))
                should_add_overlay = False
            if not is_in_checkout:
                entries.append(entry)
        return entries

    def _should_set_virtual_env(self) -> bool:
        """Return whether VIRTUAL_ENV is safe to set. Tools prefer it to the project's .venv, so the two must agree."""
        if self._active_python is None or self._active_python.prefix is None:
            return False
        directories = (self._checkout_root / path for path in self._available_paths)
        project_prefixes = {directory.resolve() for directory in directories if is_virtual_environment(directory)}
        return not project_prefixes or self._active_python.prefix in project_prefixes

    def _list_python_environments(self) -> list[PythonEnvironment]:
        return [*filter(None, [self._active_python]), *self._load_project_environments().values()]

    def _list_node_modules_paths(self) -> list[str]:
        return [path for path in self._available_paths if PurePosixPath(path).name == "node_modules"]

    def _list_linkable_paths(self) -> list[str]:
        return [path for path in self._available_paths if self._has_parent_in_workspace(path)]

    def _has_parent_in_workspace(self, path: str) -> bool:
        """Return whether the parent directory of the dependency `path` exists, and is behind no symbolic link."""
        parent = (self._mapping.workspace_root / path).parent
        if not os.path.lexists(parent) and is_virtual_environment(self._checkout_root / path):
            parent = parent.parent  # An environment may be in an ignored directory, like .direnv/python-3.12.
        return parent.is_dir() and parent.resolve() == parent
