"""Parses pyproject.toml, setup.cfg and requirements files."""

import configparser
import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from orchestrator.workspace.dependencies.declarations import Declaration, Ecosystem

_COMMENT = re.compile(r"(^|\s)#.*")
_INDEX_OPTION = re.compile(r"(--(?:extra-index-url|index-url|find-links|trusted-host|no-index|pre)\b|-[if])[=\s]*(.*)")
_LONG_OPTIONS = {"-i": "--index-url", "-f": "--find-links"}
_ARCHIVE_SUFFIXES = (".whl", ".tar.gz", ".zip")
_POETRY_CONSTRAINT = re.compile(r"(\^|~=|~|[<>!=]=|[<>=])?\s*(\d[\w.*+!-]*)")


def parse_pyproject(path: PurePosixPath, text: str) -> Iterator[Declaration]:
    """Yield the dependencies, extras and groups of a pyproject.toml, including those in uv's and Poetry's tables."""
    document = tomllib.loads(text)
    project = document.get("project", {})
    uv = document.get("tool", {}).get("uv", {})
    sections = {"dependencies": project.get("dependencies", []), "uv": uv.get("dev-dependencies", [])}
    sections |= {f"extra {name}": entries for name, entries in project.get("optional-dependencies", {}).items()}
    sections |= {f"group {name}": entries for name, entries in document.get("dependency-groups", {}).items()}
    sources = {str(canonicalize_name(name)): source for name, source in uv.get("sources", {}).items()}
    for section, entries in sections.items():
        if not isinstance(entries, list):
            raise ValueError(f"{section} must be an array, not {entries!r}")
        for entry in entries:
            if isinstance(entry, dict):  # It includes another group.
                continue
            declaration = _parse_requirement(path, section, entry)
            # An extra can refer to other extras through the project's own name.
            if not declaration.name or declaration.name != canonicalize_name(project.get("name", "")):
                yield _apply_source(declaration, sources.get(declaration.name))
    yield from _parse_poetry_tables(path, document.get("tool", {}).get("poetry", {}))


def parse_setup_config(path: PurePosixPath, text: str) -> Iterator[Declaration]:
    """Yield the requirements and extras of a setup.cfg."""
    config = configparser.ConfigParser(interpolation=None)
    config.read_string(text, str(path))
    sections = {name: config.get("options", name, fallback="") for name in ("install_requires", "tests_require")}
    if config.has_section("options.extras_require"):
        sections |= {f"extra {name}": value for name, value in config.items("options.extras_require")}
    own_name = canonicalize_name(config.get("metadata", "name", fallback=""))
    for section, value in sections.items():
        # As in setuptools, semicolons separate the requirements of a one-line value.
        for line in value.splitlines() if "\n" in value else value.split(";"):
            requirement = _COMMENT.sub("", line).strip()
            if requirement and not requirement.startswith(("file:", "%(")):
                declaration = _parse_requirement(path, section, requirement)
                if not own_name or declaration.name != own_name:
                    yield declaration


def parse_requirements_file(path: PurePosixPath, text: str) -> Iterator[Declaration]:
    """Yield the requirements of a pip requirements file, without those of the files that it includes."""
    lines = [_COMMENT.sub("", line).strip() for line in re.sub(r"\\\r?\n", " ", text).splitlines()]
    option_matches = filter(None, map(_INDEX_OPTION.match, lines))
    options = tuple((_LONG_OPTIONS.get(match[1], match[1]), match[2]) for match in option_matches)
    for line in lines:
        requirement = re.sub(r"^(-e|--editable)[=\s]*|\s+--\w.*", "", line)
        if requirement and not requirement.startswith("-"):
            yield replace(_parse_requirement_line(path, requirement), index_options=options)


def _parse_requirement_line(path: PurePosixPath, line: str) -> Declaration:
    """Parse a line of a requirements file, which may also be a bare URL or path."""
    is_url = re.match(r"[\w+]+://", line)
    is_path = line.startswith((".", "/")) or ("@" not in line and line.endswith(_ARCHIVE_SUFFIXES))
    if not (is_url or is_path):
        return _parse_requirement(path, "", line)
    name_match = re.search(r"[#&]egg=([\w.-]+)", line) or re.search(r"([\w.]+)-\d[^/]*\.whl$", line)
    name = canonicalize_name(name_match[1]) if name_match else ""
    local_path = "" if is_url else line.partition("[")[0]
    return Declaration(Ecosystem.PYTHON, path, "", name, line, local_path=local_path)


def _parse_requirement(path: PurePosixPath, section: str, text: str) -> Declaration:
    try:
        requirement = Requirement(text)
    except InvalidRequirement:  # If the requirement is new, the installer reports it.
        return Declaration(Ecosystem.PYTHON, path, section, "", text)
    name = canonicalize_name(requirement.name)
    return Declaration(Ecosystem.PYTHON, path, section, name, str(requirement), str(requirement.marker or ""))


def _apply_source(declaration: Declaration, source: object) -> Declaration:
    """Return `declaration` with the location in `source`, which is a table of uv's or Poetry's."""
    if not isinstance(source, dict):
        return declaration
    if source.get("workspace"):  # The empty specifier keeps a package of that name from being fetched.
        return replace(declaration, specifier="")
    if "path" in source:
        return replace(declaration, local_path=str(source["path"]))
    url = source.get("url")
    if "git" in source:
        revision = source.get("rev") or source.get("tag") or source.get("branch")
        url = f"git+{source['git']}@{revision}" if revision else f"git+{source['git']}"
    if not url:
        return declaration
    requirement = Requirement(declaration.specifier)
    requirement.url = f"{url}#subdirectory={source['subdirectory']}" if "subdirectory" in source else url
    requirement.specifier = Requirement(requirement.name).specifier
    return replace(declaration, specifier=str(requirement))


def _parse_poetry_tables(path: PurePosixPath, poetry: dict[str, Any]) -> Iterator[Declaration]:
    tables = {name: poetry.get(name, {}) for name in ("dependencies", "dev-dependencies")}
    tables |= {f"group {name}": group.get("dependencies", {}) for name, group in poetry.get("group", {}).items()}
    for section, table in tables.items():
        for name, value in table.items():
            if name == "python":
                continue
            for alternative in value if isinstance(value, list) else [value]:
                fields = {"version": alternative} if isinstance(alternative, str) else alternative
                requirement = _convert_poetry_dependency(name, fields)
                yield _apply_source(_parse_requirement(path, f"poetry {section}", requirement), fields)


def _convert_poetry_dependency(name: str, fields: dict[str, Any]) -> str:
    """Return the standard requirement for the `fields` of a Poetry dependency."""
    extras = ",".join(fields.get("extras", []))
    versions = ",".join(operator + version for operator, version in _convert_constraint(fields.get("version", "*")))
    python_constraints = _convert_constraint(fields.get("python", "*"))
    markers = [f"python_full_version {operator} '{version}'" for operator, version in python_constraints]
    if "platform" in fields:
        markers.append(f"sys_platform == {fields['platform']!r}")
    if "markers" in fields:
        markers.append(f"({fields['markers']})")
    requirement = f"{name}[{extras}]{versions}"
    return f"{requirement}; {' and '.join(markers)}" if markers else requirement


def _convert_constraint(constraint: str) -> Iterator[tuple[str, str]]:
    """Yield the standard operators and versions of a Poetry constraint. Of several alternatives, use the last."""
    for operator, version in _POETRY_CONSTRAINT.findall(constraint.rpartition("|")[2]):
        if operator not in ("^", "~"):
            yield "==" if operator in ("", "=") else operator, version
            continue
        release = Version(version).release
        if operator == "^":
            position = next((index for index, number in enumerate(release) if number), len(release) - 1)
        else:
            position = min(1, len(release) - 1)
        yield ">=", version
        yield "<", ".".join(map(str, (*release[:position], release[position] + 1)))
