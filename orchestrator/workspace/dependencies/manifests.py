"""Compares the package manifests of two commits."""

import codecs
import configparser
import json
import logging
import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from orchestrator.git.mirror import Mirror
from orchestrator.workspace.dependencies.declarations import Declaration, DependencyError, Ecosystem
from orchestrator.workspace.dependencies.python_manifests import (
    parse_pyproject,
    parse_requirements_file,
    parse_setup_config,
)

_DATA_DIRECTORY = re.compile(r"(^|/)(_*fixtures?_*|test[-_]?data|templates?|node_modules|vendor)/")
_TEST_SUBDIRECTORY = re.compile(r"(^|/)(_*tests?_*|testing)/(?!requirements/)[^/]+/")
_REQUIREMENTS_PATTERNS = ("requirements*.txt", "*[-_]requirements.txt", "requirements/*.txt")
_CARGO_SECTIONS = ("dependencies", "dev-dependencies", "build-dependencies")
logger = logging.getLogger(__name__)

type _Parser = Callable[[PurePosixPath, str], Iterator[Declaration]]


@dataclass
class ManifestChanges:
    """The declarations of the manifests that differ between two commits."""

    old_declarations: list[Declaration] = field(default_factory=list)
    new_declarations: list[Declaration] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """A message for each manifest that became malformed."""

    def list_changed_declarations(self) -> list[Declaration]:
        """Return the declarations that are new, or that have a new version or source."""
        old_versions = {(old.key, old.specifier, old.local_path) for old in self.old_declarations}
        return [new for new in self.new_declarations if (new.key, new.specifier, new.local_path) not in old_versions]

    def is_update(self, declaration: Declaration) -> bool:
        """Return whether the same section of the old manifest has the package of `declaration` too."""
        return bool(declaration.name) and any(old.key == declaration.key for old in self.old_declarations)


def list_new_dependencies(mirror: Mirror, old_commit: str, new_commit: str) -> list[str]:
    """Return the sorted names of the packages that the changed manifests add. Malformed manifests add none."""
    changes = compare_manifests(mirror, old_commit, new_commit)
    old_packages = {(old.ecosystem, old.name) for old in changes.old_declarations}
    new_packages = {(new.ecosystem, new.name) for new in changes.new_declarations}
    return sorted({name for _, name in new_packages - old_packages if name})


def compare_manifests(mirror: Mirror, old_commit: str, new_commit: str) -> ManifestChanges:
    """Parse both versions of each manifest that differs between the commits, except for test data."""
    changes = ManifestChanges()
    for path in map(PurePosixPath, mirror.list_changed_paths(old_commit, new_commit)):
        parser = _find_parser(path)
        if parser is None or is_test_data(mirror, path):
            continue
        was_valid = True
        try:
            changes.old_declarations += _read_declarations(mirror, old_commit, path, parser)
        except DependencyError as error:
            logger.info("In commit %.12s, %s", old_commit, error)
            was_valid = False
        try:
            changes.new_declarations += _read_declarations(mirror, new_commit, path, parser)
        except DependencyError as error:
            logger.info("In commit %.12s, %s", new_commit, error)
            if was_valid:
                changes.errors.append(str(error))
    return changes


def is_test_data(mirror: Mirror, path: PurePosixPath) -> bool:
    """Return whether the manifest at `path` is a fixture, template or vendored file, which nobody installs."""
    project_directories = {PurePosixPath(dependency).parent for dependency in mirror.origin.dependencies}
    if path.parent in project_directories:
        return False
    relative_path = str(path).removeprefix(f"{PurePosixPath(mirror.origin.subdirectory)}/")
    return bool(_DATA_DIRECTORY.search(relative_path) or _TEST_SUBDIRECTORY.search(relative_path))


def _read_declarations(mirror: Mirror, commit: str, path: PurePosixPath, parser: _Parser) -> list[Declaration]:
    content = mirror.read_file(commit, str(path))
    if content is None:
        return []
    # PowerShell's `pip freeze > requirements.txt` writes UTF-16.
    encoding = "utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return list(parser(path, content.decode(encoding, errors="replace")))
    except (ValueError, RecursionError, configparser.Error) as error:
        raise DependencyError(f"{path} is malformed: {error}") from error
    except (AttributeError, TypeError) as error:
        raise DependencyError(f"{path} is malformed: a field has the wrong type ({error})") from error


def _find_parser(path: PurePosixPath) -> _Parser | None:
    if any(path.match(pattern) for pattern in _REQUIREMENTS_PATTERNS):
        return parse_requirements_file
    parsers: dict[str, _Parser] = {
        "pyproject.toml": parse_pyproject,
        "setup.cfg": parse_setup_config,
        "package.json": parse_package_json,
        "go.mod": _parse_go_module,
        "Cargo.toml": _parse_cargo_manifest,
    }
    return parsers.get(path.name)


def parse_package_json(path: PurePosixPath, text: str) -> Iterator[Declaration]:
    """Yield the dependencies of a package.json, except optional peers."""
    document = json.loads(text)
    declared_names = set[str]()
    # If a name is in several sections, the first one applies.
    for section in ("optionalDependencies", "devDependencies", "dependencies", "peerDependencies"):
        for name, specifier in (document.get(section) or {}).items():
            if not isinstance(specifier, str):
                raise ValueError(f"{section}.{name} must be a string, not {specifier!r}")
            is_peer = section == "peerDependencies"
            is_optional_peer = is_peer and document.get("peerDependenciesMeta", {}).get(name, {}).get("optional")
            if name not in declared_names and not is_optional_peer:
                declared_names.add(name)
                yield Declaration(Ecosystem.NODE, path, section, name, specifier.strip())


def _parse_go_module(path: PurePosixPath, text: str) -> Iterator[Declaration]:
    """Yield the direct requirements of a go.mod."""
    lines = (line.partition("//")[0] for line in text.splitlines() if not re.search(r"//\s*indirect\b", line))
    for block, line in re.findall(r"^\s*require\b\s*(?:\(([^)]*)\)|(.*))", "\n".join(lines), re.MULTILINE):
        for name, version in re.findall(r'([^\s"]+)"?[ \t]+(v\S+)', block or line):
            yield Declaration(Ecosystem.GO, path, "require", name, version)


def _parse_cargo_manifest(path: PurePosixPath, text: str) -> Iterator[Declaration]:
    document = tomllib.loads(text)
    for table in (document, document.get("workspace", {}), *document.get("target", {}).values()):
        for section in _CARGO_SECTIONS:
            for alias, value in table.get(section, {}).items():
                name = value.get("package", alias) if isinstance(value, dict) else alias
                yield Declaration(Ecosystem.RUST, path, section, str(name))
