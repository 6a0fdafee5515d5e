"""Installs the Node packages that a commit adds, with npm or pnpm."""

import json
import logging
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

import nodesemver  # type: ignore[import-untyped]
import yaml

from orchestrator.filesystem import remove_path, write_file_inside
from orchestrator.workspace.dependencies.declarations import Declaration, DependencyError, Ecosystem
from orchestrator.workspace.dependencies.layer import InstallerRunner, LayerSource, require_no_symlink
from orchestrator.workspace.dependencies.lock_files import (
    NODE_LOCK_NAMES,
    LockedNodePackage,
    LockFile,
    find_lock_file,
    read_node_packages,
    read_with_base,
)
from orchestrator.workspace.dependencies.manifests import ManifestChanges, parse_package_json
from orchestrator.workspace.dependencies.node import mark_as_linked

_PACKAGE_NAME = re.compile(r"(@[\w~-][\w.~-]*/)?[\w~-][\w.~-]*", re.ASCII)
_LOCAL_PATH = re.compile(r"(?:file:|link:|(?=\.\.?/))(.+)")
# Peers are left out, so that a new plugin uses the borrowed copy of its host.
_NPM_OPTIONS = ("--no-audit", "--no-fund", "--legacy-peer-deps", "--no-workspaces")
_PNPM_OPTIONS = (
    *("--ignore-workspace", "--no-frozen-lockfile", "--config.auto-install-peers=false"),
    *("--config.strict-peer-dependencies=false", "--config.strict-dep-builds=false"),
    "--config.package-import-method=clone-or-copy",
)
logger = logging.getLogger(__name__)


def plan_node_layers(source: LayerSource, changes: ManifestChanges) -> list[NodeLayer]:
    """Return a layer for each package.json whose changed or locked versions the borrowed packages do not satisfy."""
    declarations = [new for new in changes.list_changed_declarations() if new.ecosystem is Ecosystem.NODE]
    changed_locks = source.list_changed_files(NODE_LOCK_NAMES)
    if not declarations and not changed_locks:
        return []
    manifests = {path: _parse_object(text) for path, text in source.iterate_manifests("package.json")}
    members = {
        str(manifest.get("name")): (path.parent, manifest.get("version")) for path, manifest in manifests.items()
    }
    changed_manifests = {declaration.manifest_path for declaration in declarations}
    changed_manifests.update(path for path in manifests if any(lock.parent in path.parents for lock in changed_locks))
    locks = {path: _LockedVersions.read(source, path) for path in sorted(changed_manifests)}
    relocked_declarations = [declaration for lock in locks.values() for declaration in lock.changed_declarations]
    layers: dict[PurePosixPath, NodeLayer] = {}
    for declaration in dict.fromkeys((*declarations, *relocked_declarations)):
        name = declaration.name
        directory = declaration.manifest_path.parent
        if not _PACKAGE_NAME.fullmatch(name):
            raise DependencyError(f"{declaration.manifest_path} is malformed: {name!r} is not a package name")
        specifier = _resolve_catalog(source, declaration)
        installed = _find_borrowed_package(source, directory, name)
        if installed is None and (changes.is_update(declaration) or declaration not in declarations):
            continue  # The user never installed this package, so its new version is not needed either.
        lock = locks[declaration.manifest_path]
        layer = layers.setdefault(directory, NodeLayer(source, directory, {}, {}, lock.lock_file))
        if path_match := _LOCAL_PATH.fullmatch(specifier):
            path = source.repository_root / directory / path_match[1]
            if path.is_dir():
                layer.local_packages[name] = path
            else:
                layer.specifiers[name] = f"file:{path}"
        elif name in members and (specifier.startswith("workspace:") or _is_satisfied(members[name][1], specifier)):
            layer.local_packages[name] = source.repository_root / members[name][0]
        elif new_specifier := lock.select_specifier(name, specifier, installed):
            layer.specifiers[name] = new_specifier
            if declaration.section == "optionalDependencies":
                layer.optional_names += (name,)
    return [layer for layer in layers.values() if layer.specifiers or layer.local_packages]


@dataclass(frozen=True)
class _LockedVersions:
    """The dependencies of one package.json, as the lock files of the base and of the commit resolve them."""

    lock_file: LockFile | None
    declarations: list[Declaration]
    old_packages: dict[str, LockedNodePackage]
    new_packages: dict[str, LockedNodePackage]

    @classmethod
    def read(cls, source: LayerSource, manifest_path: PurePosixPath) -> _LockedVersions:
        try:
            declarations = list(parse_package_json(manifest_path, source.read_text(manifest_path)))
        except (ValueError, AttributeError, TypeError) as error:
            logger.info("Ignoring the lock file of %s, which is malformed in the base too: %s", manifest_path, error)
            declarations = []
        specifiers = {declaration.name: declaration.specifier for declaration in declarations}
        read_packages = partial(read_node_packages, directory=manifest_path.parent, specifiers=specifiers)
        old_file, new_file = (
            find_lock_file(commit, manifest_path.parent, NODE_LOCK_NAMES) for commit in (source.base, source)
        )
        return cls(new_file, declarations, *read_with_base(read_packages, old_file, new_file))

    @property
    def changed_declarations(self) -> list[Declaration]:
        """The declarations whose locked version, or that of an indirect dependency, has changed."""
        names = {name for name, package in self.new_packages.items() if package != self.old_packages.get(name)}
        return [declaration for declaration in self.declarations if declaration.name in names]

    def select_specifier(self, name: str, specifier: str, installed: dict[str, Any] | None) -> str | None:
        """Return what to install for the declared `specifier`, or None if the borrowed package `installed` will do."""
        package = self.new_packages.get(name)
        # A locked version outside the declared range is out of date.
        if package and _is_satisfied(package.version, specifier):
            has_changed_closure = package != self.old_packages.get(name, package)
            is_installed = installed is not None and installed.get("version") == package.version
            return None if is_installed and not has_changed_closure else package.version
        return None if installed and _is_satisfied(installed.get("version"), specifier) else specifier or "*"


@dataclass
class NodeLayer:
    """The packages that the package.json in `directory` adds."""

    source: LayerSource
    directory: PurePosixPath
    specifiers: dict[str, str]
    local_packages: dict[str, Path]
    """The directory of each added package that is in the repository. These are only linked."""
    lock_file: LockFile | None
    """The installer takes the versions of indirect dependencies from it."""
    optional_names: tuple[str, ...] = ()

    @property
    def inputs(self) -> object:
        archives = (value.removeprefix("file:") for value in self.specifiers.values() if value.startswith("file:"))
        object_ids = [self.source.get_object_id(Path(archive)) for archive in archives]
        manifests = {name: _read_package_manifest(path) or {} for name, path in self.local_packages.items()}
        links = [(name, self.local_packages[name], manifest.get("bin")) for name, manifest in manifests.items()]
        lock_text = self.lock_file and self.lock_file.text
        return self.directory, self.specifiers, self.optional_names, object_ids, links, self._read_npmrc(), lock_text

    def install_packages(self, staging_directory: Path, run_installer: InstallerRunner) -> None:
        if not self.specifiers:
            return
        project_directory = self._get_project_directory(staging_directory)
        write_file_inside(staging_directory, project_directory / ".npmrc", self._read_npmrc().encode())
        if lock_file := self.lock_file:
            write_file_inside(staging_directory, project_directory / lock_file.path.name, lock_file.text.encode())
        specifiers = dict[str, str]()
        pending_specifiers = self.specifiers
        while pending_specifiers:
            specifiers |= pending_specifiers
            manifest: dict[str, dict[str, str]] = {"dependencies": {}, "optionalDependencies": {}}
            for name, specifier in specifiers.items():
                manifest["optionalDependencies" if name in self.optional_names else "dependencies"][name] = specifier
            write_file_inside(staging_directory, project_directory / "package.json", json.dumps(manifest).encode())
            run_installer(self._build_command(), project_directory)
            pending_specifiers = self._find_missing_peers(project_directory, specifiers)
        require_no_symlink(project_directory)
        # Node searches the ancestors of a package's real path, so these links expose the workspace's packages to it.
        for ancestor, directory in zip(project_directory.parents, self._list_directories(), strict=False):
            remove_path(ancestor / "node_modules")
            (ancestor / "node_modules").symlink_to(self.source.repository_root / directory / "node_modules")

    def link_packages(self, layer_directory: Path, staging_directory: Path) -> list[str]:
        modules_directory = self.source.repository_root / self.directory / "node_modules"
        installed_directory = self._get_project_directory(layer_directory) / "node_modules"
        packages = {name: installed_directory / name for name in self.specifiers} | self.local_packages
        for name, package_directory in packages.items():
            if package_directory.exists():  # An optional package may be unavailable on this platform.
                _replace_with_link(modules_directory / name, package_directory)
                _link_executables(name, modules_directory)
                mark_as_linked(modules_directory)
        return [str(self.directory / "node_modules")]

    def _list_directories(self) -> list[PurePosixPath]:
        """Return the directories whose `node_modules` Node searches, nearest first."""
        return [self.directory, *self.directory.parents]

    def _get_project_directory(self, root: Path) -> Path:
        """Return the directory of the layer's package.json. It has one ancestor for each searched directory."""
        return root.joinpath(*("nested" for _ in self._list_directories()))

    def _read_npmrc(self) -> str:
        return "\n".join(self.source.read_text(path / ".npmrc") for path in reversed(self._list_directories()))

    def _build_command(self) -> list[str]:
        roots = (self.source.repository_root, Path(self.source.mirror.origin.location))
        markers = ("pnpm-lock.yaml", "pnpm-workspace.yaml", "node_modules/.pnpm")
        directories = [root / directory for root in roots for directory in self._list_directories()]
        uses_pnpm = any((directory / marker).exists() for directory in directories for marker in markers)
        if uses_pnpm and (pnpm := self.source.find_program("pnpm")):
            return [pnpm, "install", *_PNPM_OPTIONS]
        if npm := self.source.find_program("npm"):
            return [npm, "install", *_NPM_OPTIONS, f"--package-lock={str(bool(self.lock_file)).lower()}"]
        raise DependencyError(f"{self.directory / 'package.json'} adds a package, but PATH has no npm")

    def _find_missing_peers(self, project_directory: Path, specifiers: dict[str, str]) -> dict[str, str]:
        """Return the required peers of the installed packages that are neither in the layer nor borrowed."""
        peers = {}
        for name in specifiers:
            manifest = _read_package_manifest(project_directory / "node_modules" / name) or {}
            for peer, specifier in (manifest.get("peerDependencies") or {}).items():
                is_optional = (manifest.get("peerDependenciesMeta") or {}).get(peer, {}).get("optional")
                if is_optional or peer in specifiers or peer in self.local_packages:
                    continue
                if _find_borrowed_package(self.source, self.directory, peer) is None:
                    peers[peer] = specifier
        return peers


def _find_borrowed_package(source: LayerSource, directory: PurePosixPath, name: str) -> dict[str, Any] | None:
    """Return the manifest of the user's package that `name` resolves to from `directory`, or None."""
    origin = source.mirror.origin
    for path in (ancestor / "node_modules" for ancestor in (directory, *directory.parents)):
        if str(path) in origin.dependencies and (manifest := _read_package_manifest(Path(origin.location, path, name))):
            return manifest
    return None


def _resolve_catalog(source: LayerSource, declaration: Declaration) -> str:
    """Return the specifier of `declaration`. For `catalog:`, that is its entry in pnpm-workspace.yaml."""
    if not declaration.specifier.startswith("catalog:"):
        return declaration.specifier
    catalog_name = declaration.specifier.removeprefix("catalog:") or "default"
    texts = (source.read_text(directory / "pnpm-workspace.yaml") for directory in declaration.manifest_path.parents)
    try:
        settings = yaml.load(next(filter(None, texts), ""), yaml.BaseLoader)
        specifier = ({"default": settings.get("catalog")} | settings.get("catalogs", {}))[catalog_name][
            declaration.name
        ]
    except (yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
        raise DependencyError(
            f"cannot read {declaration.name} from the catalog {catalog_name!r} in pnpm-workspace.yaml: {error!r}"
        ) from error
    return specifier if isinstance(specifier, str) else declaration.specifier


def _is_satisfied(version: object, specifier: str) -> bool:
    """Return whether `version` is in the range `specifier`. A tag or a URL is not a range."""
    try:
        return specifier in ("", "*") or bool(nodesemver.satisfies(str(version), specifier))
    except ValueError:
        return False


def _read_package_manifest(package_directory: Path) -> dict[str, Any] | None:
    file = package_directory / "package.json"
    return _parse_object(file.read_text("utf-8-sig", errors="replace")) if file.is_file() else None


def _parse_object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except ValueError as error:
        logger.info("Ignoring a malformed package.json: %s", error)
        return {}
    return value if isinstance(value, dict) else {}


def _link_executables(name: str, modules_directory: Path) -> None:
    executables = (_read_package_manifest(modules_directory / name) or {}).get("bin") or {}
    for command, path in (executables if isinstance(executables, dict) else {name: executables}).items():
        command_name = command.rpartition("/")[2]
        if command_name not in ("", ".", ".."):
            _replace_with_link(modules_directory / ".bin" / command_name, Path("..", name, str(path)))


def _replace_with_link(link: Path, target: Path) -> None:
    require_no_symlink(link.parent)
    try:
        link.parent.mkdir(parents=True, exist_ok=True)
        remove_path(link)
        link.symlink_to(target)
    except (OSError, ValueError) as error:
        raise DependencyError(f"cannot create the link {link}: {error}") from error
