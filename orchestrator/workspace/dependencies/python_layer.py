"""Installs the Python packages that a commit adds, with uv or pip.

The installer works on a new virtual environment that has only the metadata of the borrowed packages. It therefore
keeps each borrowed version that satisfies the new requirements, and has no file of the user's to uninstall.
"""

import logging
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import metadata
from pathlib import Path, PurePosixPath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion

from orchestrator.filesystem import remove_path
from orchestrator.workspace.dependencies.declarations import Declaration, DependencyError, Ecosystem
from orchestrator.workspace.dependencies.layer import InstallerRunner, LayerSource, require_no_symlink
from orchestrator.workspace.dependencies.linker import DependencyLinker
from orchestrator.workspace.dependencies.lock_files import (
    PYTHON_LOCK_NAMES,
    find_lock_file,
    read_python_requirements,
    read_with_base,
)
from orchestrator.workspace.dependencies.manifests import ManifestChanges
from orchestrator.workspace.dependencies.python_environment import PythonEnvironment, find_active_python
from orchestrator.workspace.dependencies.python_overlay import add_overlay_layer, create_empty_environment

_PLACEHOLDER_MARKER = "BORROWED"
logger = logging.getLogger(__name__)


def plan_python_layers(source: LayerSource, changes: ManifestChanges, linker: DependencyLinker) -> list[PythonLayer]:
    """Return a layer for each Python environment that does not satisfy the changed declarations and lock files."""
    missing_declarations: dict[PythonEnvironment, list[Declaration]] = {}
    for declaration in changes.list_changed_declarations():
        if declaration.ecosystem is not Ecosystem.PYTHON:
            continue
        environments = linker.select_python_environments(declaration.manifest_path.parent)
        if not environments:
            raise DependencyError(f"{declaration.manifest_path} adds a Python package, but PATH has no Python")
        for environment in environments:
            if _needs_install(declaration, environment, is_update=changes.is_update(declaration)):
                missing_declarations.setdefault(environment, []).append(_locate_workspace_member(source, declaration))
    for path in source.list_changed_files(PYTHON_LOCK_NAMES):
        for environment in linker.select_python_environments(path.parent):
            for requirement in _iterate_locked_requirements(source, path.parent, environment):
                # A new package is installed only if a declaration needs it.
                declaration = Declaration(Ecosystem.PYTHON, path, "lock", requirement.name, str(requirement))
                is_satisfiable = _is_allowed(requirement, changes.new_declarations)
                if is_satisfiable and _needs_install(declaration, environment, is_update=True):
                    missing_declarations.setdefault(environment, []).append(declaration)
    return [PythonLayer(source, linker, *item) for item in missing_declarations.items()]


@dataclass(frozen=True)
class PythonLayer:
    """The `declarations` that `environment` does not satisfy."""

    source: LayerSource
    linker: DependencyLinker
    environment: PythonEnvironment
    declarations: list[Declaration]

    @property
    def inputs(self) -> object:
        arguments = self._build_arguments()
        uv_settings = [
            (self.source.read_text(directory / "uv.toml"), _read_table(self.source, directory, "tool").get("uv"))
            for directory in self._manifest_path.parents
        ]
        paths = (argument.removeprefix("--editable=").removeprefix("--find-links=") for argument in arguments)
        object_ids = [self.source.get_object_id(Path(path)) for path in paths if path.startswith("/")]
        return self.environment, self._manifest_path.parent, arguments, uv_settings, object_ids, self._constraints

    def install_packages(self, staging_directory: Path, run_installer: InstallerRunner) -> None:
        site_directory = create_empty_environment(self.environment, staging_directory)
        _create_placeholders(self.environment, site_directory)
        # uv splits the path of a constraints file at spaces, and pip does not, so both get a URL.
        constraints_file = staging_directory / "constraints.txt"
        constraints_file.write_text("\n".join(self._constraints), "utf-8")
        options = [f"--constraint={constraints_file.as_uri()}"] if self._constraints else []
        command = [*self._prepare_installer(staging_directory), *options, *self._build_arguments()]
        run_installer(command, self.source.repository_root / self._manifest_path.parent)
        require_no_symlink(site_directory)
        for marker in list(site_directory.glob(f"*.dist-info/{_PLACEHOLDER_MARKER}")):
            remove_path(marker.parent)

    def link_packages(self, layer_directory: Path, staging_directory: Path) -> list[str]:
        layer = replace(
            self.environment,
            executable=staging_directory / "bin/python",  # The shebangs of its scripts still have this path.
            site_directories=(layer_directory / "lib" / self.environment.versioned_name / "site-packages",),
            script_directories=(layer_directory / "bin",),
            prefix=layer_directory,
        )
        add_overlay_layer(layer, self.linker.ensure_python_overlay(self.environment))
        return []

    @property
    def _manifest_path(self) -> PurePosixPath:
        """The manifest in whose directory the installer runs, so that uv reads the project's settings."""
        return self.declarations[0].manifest_path

    @cached_property
    def _constraints(self) -> list[str]:
        """The locked versions of the packages that the installer may add or replace."""
        directories = {declaration.manifest_path.parent for declaration in self.declarations}
        requirements = (
            requirement
            for directory in directories
            for requirement in _iterate_locked_requirements(self.source, directory, self.environment)
        )
        return sorted({str(requirement) for requirement in requirements if _is_allowed(requirement, self.declarations)})

    def _build_arguments(self) -> list[str]:
        options = list[str]()
        requirements = list[str]()
        for declaration in self.declarations:
            directory = self.source.repository_root / declaration.manifest_path.parent
            for option, value in declaration.index_options:
                if option == "--find-links" and "://" not in value:
                    value = str(directory / value)
                options.append(f"{option}={value}" if value else option)
            if not declaration.local_path:
                requirements.append(declaration.specifier)
            elif (path := directory / declaration.local_path).is_dir():
                options.append(f"--editable={path}")
            else:
                requirements.append(str(path))
        return [*dict.fromkeys(options), "--", *dict.fromkeys(requirements)]

    def _prepare_installer(self, staging_directory: Path) -> list[str | Path]:
        """Return the start of the command that installs into the environment at `staging_directory`."""
        python = staging_directory / "bin/python"
        uv = self.source.find_program("uv")
        pip_package = _find_pip_package(self.environment)
        if uv and (self._is_uv_project() or not pip_package):
            return [uv, "pip", "install", "--python", python, "--compile-bytecode", "--link-mode=copy"]
        pip_arguments = ("install", "--no-input", "--disable-pip-version-check", "--no-warn-script-location")
        if pip_package:
            # `python -m pip` in the overlay would import the commit's own modules, which could alter the layer.
            (staging_directory / "pip").symlink_to(pip_package)
            return [python, "-I", "-B", staging_directory / "pip", *pip_arguments]
        if pip := self.source.find_program("pip") or self.source.find_program("pip3"):
            return [pip, "--python", python, *pip_arguments]
        raise DependencyError(f"{self._manifest_path} adds a Python package, but PATH has neither uv nor pip")

    def _is_uv_project(self) -> bool:
        prefix = self.environment.prefix
        if prefix and re.search(rb"^uv *=", (prefix / "pyvenv.cfg").read_bytes(), re.MULTILINE):
            return True
        directories = (self.source.repository_root / directory for directory in self._manifest_path.parents)
        return any((directory / "uv.lock").exists() for directory in directories)


def _needs_install(declaration: Declaration, environment: PythonEnvironment, *, is_update: bool) -> bool:
    if not declaration.name:
        return declaration.local_path.rstrip("/") != "."  # `-e .` is the project itself.
    installed = next(_iterate_distributions(environment, declaration.name), None)
    if installed is None:
        # A new version of a package that the user never installed, as for documentation, is not needed either.
        return not is_update
    if not declaration.specifier:
        return False
    if declaration.local_path or "://" in declaration.specifier:
        return True
    requirement = Requirement(declaration.specifier)
    try:
        return bool(requirement.extras) or not requirement.specifier.contains(installed.version, prereleases=True)
    except InvalidVersion:
        return True


def _iterate_locked_requirements(
    source: LayerSource, directory: PurePosixPath, environment: PythonEnvironment
) -> Iterator[Requirement]:
    """Yield the entries of the lock file for `directory`, except unchanged ones for packages of `environment`."""
    lock_files = (find_lock_file(commit, directory, PYTHON_LOCK_NAMES) for commit in (source.base, source))
    old_requirements, new_requirements = read_with_base(read_python_requirements, *lock_files)
    for name, requirements in new_requirements.items():
        if requirements != old_requirements.get(name) or next(_iterate_distributions(environment, name), None) is None:
            yield from requirements


def _is_allowed(locked_requirement: Requirement, declarations: list[Declaration]) -> bool:
    """Return whether `declarations` allow the locked version. If they don't, the lock file is out of date."""
    version = next(iter(locked_requirement.specifier)).version
    for declaration in declarations:
        is_same_package = declaration.ecosystem is Ecosystem.PYTHON and declaration.name == locked_requirement.name
        if not is_same_package or (declaration.marker and locked_requirement.marker) or declaration.section == "lock":
            continue
        if declaration.local_path or not declaration.specifier or "://" in declaration.specifier:
            return False
        if not Requirement(declaration.specifier).specifier.contains(version, prereleases=True):
            return False
    return True


def _locate_workspace_member(source: LayerSource, declaration: Declaration) -> Declaration:
    """Return `declaration` with its path, if it refers to a member of a uv workspace."""
    if declaration.specifier or not declaration.name:
        return declaration
    for path, _ in source.iterate_manifests("pyproject.toml"):
        if canonicalize_name(str(_read_table(source, path.parent, "project").get("name"))) == declaration.name:
            return replace(declaration, local_path=str(source.repository_root / path.parent))
    raise DependencyError(f"{declaration.manifest_path} adds {declaration.name}, which is not a workspace member")


def _read_table(source: LayerSource, directory: PurePosixPath, name: str) -> dict[str, object]:
    """Return the table `name` of the pyproject.toml in `directory`. It is empty if the file is absent or malformed."""
    with suppress(tomllib.TOMLDecodeError):
        if isinstance(table := tomllib.loads(source.read_text(directory / "pyproject.toml")).get(name), dict):
            return table
    return {}


def _iterate_distributions(environment: PythonEnvironment, name: str | None = None) -> Iterator[metadata.Distribution]:
    return iter(metadata.distributions(name=name, path=list(map(str, environment.site_directories))))


def _create_placeholders(environment: PythonEnvironment, site_directory: Path) -> None:
    """Write the metadata of each package of `environment` to `site_directory`, with an empty list of files."""
    seen_names = set[str]()
    for distribution in _iterate_distributions(environment):
        text = distribution.read_text("METADATA") or distribution.read_text("PKG-INFO")
        if not text or not (fields := distribution.metadata) or not (fields.get("Name") and fields.get("Version")):
            logger.info("A package of %s has no metadata, so the installer does not see it", environment.executable)
            continue
        name = canonicalize_name(fields["Name"]).replace("-", "_")
        if name in seen_names:
            continue
        seen_names.add(name)
        directory = site_directory / f"{name}-{fields['Version']}.dist-info"
        directory.mkdir()
        files = {"METADATA": text, _PLACEHOLDER_MARKER: "", "RECORD": ""}
        files["RECORD"] = "".join(f"{directory.name}/{file_name},,\n" for file_name in files)
        for file_name, content in files.items():
            (directory / file_name).write_text(content, "utf-8")


def _find_pip_package(environment: PythonEnvironment) -> Path | None:
    """Return the directory of the `pip` package in `environment`, or in the installation that it was created from."""
    installation = find_active_python(str(environment.executable.resolve().parent), Path("/"))
    directories = environment.site_directories
    if installation and installation.versioned_name == environment.versioned_name:
        directories += installation.site_directories
    return next((directory / "pip" for directory in directories if (directory / "pip/__main__.py").is_file()), None)
