"""Reads the package versions that a commit's lock files name."""

import json
import logging
import posixpath
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from orchestrator.workspace.dependencies.declarations import DependencyError
from orchestrator.workspace.dependencies.layer import LayerSource

PYTHON_LOCK_NAMES = ("uv.lock", "poetry.lock", "pdm.lock", "pylock.toml")
NODE_LOCK_NAMES = ("pnpm-lock.yaml", "npm-shrinkwrap.json", "package-lock.json", "yarn.lock")
_NODE_SECTIONS = ("dependencies", "devDependencies", "optionalDependencies")
_DIRECT_REFERENCE_KEYS = ("directory", "path", "git", "vcs", "archive", "url")
_NODE_VERSION = re.compile(r"\d+\.\d+\.\d+[\w.+-]*")
_YARN_ENTRY = re.compile(r"^(\S[^\n]*):\n((?:[ \t]+[^\n]*\n?)*)", re.MULTILINE)
_YARN_FIELD = re.compile(r'^( +)"?([^\s"]+?)"?:? "?([^"\n]*)"?$', re.MULTILINE)
_YAML_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class LockFile:
    """A lock file of one commit."""

    path: PurePosixPath
    text: str = field(repr=False)


@dataclass(frozen=True)
class LockedNodePackage:
    """A direct dependency of a package.json, as a lock file resolves it."""

    version: str
    closure: frozenset[str]
    """The name and version of each package that it loads, itself included."""


def find_lock_file(source: LayerSource, directory: PurePosixPath, names: tuple[str, ...]) -> LockFile | None:
    """Return the first lock file with one of `names` in `directory`, or else in its nearest ancestor that has one."""
    paths = (ancestor / name for ancestor in (directory, *directory.parents) for name in names)
    return next((LockFile(path, text) for path in paths if (text := source.read_text(path))), None)


def read_python_requirements(lock_file: LockFile | None) -> dict[str, list[Requirement]]:
    """Return the exact requirements for each package that `lock_file` takes from an index, by normalized name."""
    if lock_file is None:
        return {}
    packages_by_name: dict[str, list[dict[str, Any]]] = {}
    with _report_malformed(lock_file):
        document = tomllib.loads(lock_file.text)
        for package in document.get("package") or document.get("packages") or ():
            if _is_from_index(package):
                packages_by_name.setdefault(canonicalize_name(package["name"]), []).append(package)
        return {name: list(_build_requirements(name, packages)) for name, packages in packages_by_name.items()}


def read_node_packages(
    lock_file: LockFile | None, directory: PurePosixPath, specifiers: dict[str, str]
) -> dict[str, LockedNodePackage]:
    """Return the packages from a registry among `specifiers`, the dependencies of the package.json in `directory`."""
    if lock_file is None:
        return {}
    relative_directory = str(directory.relative_to(lock_file.path.parent))
    with _report_malformed(lock_file):
        if lock_file.path.name == "pnpm-lock.yaml":
            packages = _read_pnpm_packages(lock_file.text, relative_directory)
        elif lock_file.path.name == "yarn.lock":
            packages = _read_yarn_packages(lock_file.text, specifiers)
        else:
            packages = _read_npm_packages(lock_file.text, relative_directory, specifiers)
        return {
            name: package
            for name, package in packages
            if name in specifiers and _NODE_VERSION.fullmatch(package.version)
        }


@contextmanager
def _report_malformed(lock_file: LockFile) -> Iterator[None]:
    try:
        yield
    except (ValueError, RecursionError, yaml.YAMLError) as error:
        raise DependencyError(f"{lock_file.path} is malformed: {error}") from error
    except (AttributeError, KeyError, TypeError) as error:
        raise DependencyError(f"{lock_file.path} is malformed: a field is missing or invalid ({error})") from error


def read_with_base[T](
    read: Callable[[LockFile | None], dict[str, T]], old: LockFile | None, new: LockFile | None
) -> tuple[dict[str, T], dict[str, T]]:
    """Return what `read` finds in the base's lock file `old`, and in `new`. Only a changed file may raise an error."""
    try:
        old_entries = read(old)
    except DependencyError as error:
        logger.info("In the base, %s", error)
        old_entries = {}
    return old_entries, old_entries if new == old else read(new)


def _is_from_index(package: dict[str, Any]) -> bool:
    """Return whether the entry `package` is a release on an index, as opposed to a path, a repository or a URL."""
    if source := package.get("source"):  # Poetry calls any index but PyPI `legacy`.
        return "registry" in source or source.get("type") == "legacy"
    return "version" in package and package.keys().isdisjoint(_DIRECT_REFERENCE_KEYS)


def _build_requirements(name: str, packages: list[dict[str, Any]]) -> Iterator[Requirement]:
    """Yield a requirement for each version of `name`. If there are several, markers select one."""
    for package in packages:
        requirement = f"{name}=={package['version']}"
        markers = package.get("resolution-markers") or [package.get("marker") or package.get("markers")]
        if len(packages) == 1:
            yield Requirement(requirement)
        elif all(isinstance(marker, str) for marker in markers):
            yield Requirement(f"{requirement}; {' or '.join(f'({marker})' for marker in markers)}")


def _collect_closure(root: str, list_children: Callable[[str], Iterable[str]]) -> set[str]:
    keys = {root}
    pending_keys = [root]
    while pending_keys:
        new_keys = set(list_children(pending_keys.pop())) - keys
        keys |= new_keys
        pending_keys += new_keys
    return keys


def _read_npm_packages(text: str, directory: str, names: Iterable[str]) -> Iterator[tuple[str, LockedNodePackage]]:
    document = json.loads(text)
    entries = document.get("packages") or dict(_flatten_npm_tree(document, ""))

    def resolve_names(location: str, package_names: Iterable[str]) -> Iterator[str]:
        ancestors = (PurePosixPath(location), *PurePosixPath(location).parents)
        for name in package_names:
            keys = (str(ancestor / "node_modules" / name) for ancestor in ancestors)
            if key := next(filter(entries.__contains__, keys), None):
                yield key

    def list_children(key: str) -> Iterator[str]:
        return resolve_names(key, (name for section in _NODE_SECTIONS for name in entries[key].get(section, ())))

    for root in resolve_names(directory, names):
        keys = _collect_closure(root, list_children)
        closure = frozenset(f"{key.rpartition('node_modules/')[2]}@{entries[key].get('version')}" for key in keys)
        yield root.rpartition("node_modules/")[2], LockedNodePackage(entries[root].get("version", ""), closure)


def _flatten_npm_tree(parent: dict[str, Any], location: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the entries of a version 1 lock file, in the form of later versions."""
    for name, entry in parent.get("dependencies", {}).items():
        key = posixpath.join(location, "node_modules", name)
        yield key, {"version": entry["version"], "dependencies": entry.get("requires", {})}
        yield from _flatten_npm_tree(entry, key)


def _read_pnpm_packages(text: str, directory: str) -> Iterator[tuple[str, LockedNodePackage]]:
    *_, document = yaml.load_all(text, _YAML_LOADER)
    importer = document.get("importers", {".": document}).get(directory) or {}
    # Before version 9, `packages` has the dependencies, and its keys start with a slash.
    entries = document.get("snapshots") or document.get("packages") or {}
    snapshots = {key.removeprefix("/"): entry for key, entry in entries.items()}

    def list_children(key: str) -> Iterator[str]:
        sections = (snapshots.get(key, {}).get(section, {}) for section in _NODE_SECTIONS)
        return (f"{name}@{reference}" for section in sections for name, reference in section.items())

    for section in _NODE_SECTIONS:
        for name, entry in importer.get(section, {}).items():
            reference = entry if isinstance(entry, str) else entry["version"]
            closure = frozenset(key.partition("(")[0] for key in _collect_closure(f"{name}@{reference}", list_children))
            yield name, LockedNodePackage(re.split(r"[(_]", reference)[0], closure)


def _read_yarn_packages(text: str, specifiers: dict[str, str]) -> Iterator[tuple[str, LockedNodePackage]]:
    versions: dict[str, str] = {}
    children: dict[str, list[str]] = {}
    for header, body in _YARN_ENTRY.findall(text.replace("\r\n", "\n")):
        fields = _YARN_FIELD.findall(body)
        for key in header.replace('"', "").replace("@npm:", "@").split(", "):
            versions[key] = next(
                (value for indentation, name, value in fields if (indentation, name) == ("  ", "version")), ""
            )
            children[key] = [
                f"{name}@{value.removeprefix('npm:')}" for indentation, name, value in fields if indentation == "    "
            ]
    for name, specifier in specifiers.items():
        if (root := f"{name}@{specifier}") in versions:
            keys = _collect_closure(root, lambda key: filter(versions.__contains__, children[key]))
            closure = frozenset(f"{key.rpartition('@')[0]}@{versions[key]}" for key in keys)
            yield name, LockedNodePackage(versions[root], closure)
