"""Links the packages of a site directory, so that those installed from the user's checkout come from a workspace."""

import csv
import json
import logging
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from orchestrator.workspace.dependencies.path_mapping import PathMapping
from orchestrator.workspace.dependencies.python_environment import PythonEnvironment

_SOURCE_DIRECTORIES = ("src", ".", "lib", "python")
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _LocalDistribution:
    """A distribution that was installed from a directory or an archive in the checkout."""

    metadata_directory: Path
    project_directory: Path
    is_editable: bool
    is_archive: bool


def references_checkout(environment: PythonEnvironment, mapping: PathMapping) -> bool:
    """Return whether a package of `environment` was installed from, or points into, the checkout of `mapping`."""
    return any(
        _find_local_distributions(directory, mapping)
        or _rewrite_editable_files(directory, mapping)
        or _has_link_into_checkout(directory, mapping)
        for directory in environment.site_directories
    )


def link_site_packages(site_directory: Path, links_directory: Path, mapping: PathMapping) -> None:
    """Add each entry of `site_directory` to `links_directory`, unless that has an entry with the same name."""
    distributions = _find_local_distributions(site_directory, mapping)
    mapping = mapping.with_aliases(distribution.project_directory for distribution in distributions)
    rewritten_files = _rewrite_editable_files(site_directory, mapping)
    module_sources: dict[str, Path | None] = {}
    for distribution in distributions:
        if not distribution.is_editable:
            module_sources.update(_find_module_sources(distribution))
    for entry in site_directory.iterdir():
        target = links_directory / entry.name
        if entry.name == "__pycache__" or os.path.lexists(target):
            continue
        if entry in rewritten_files:
            target.write_bytes(rewritten_files[entry])
        elif entry.name not in module_sources:
            target.symlink_to(mapping.map_path(entry.resolve()) if entry.is_symlink() else entry)
        elif source := module_sources[entry.name]:
            target.symlink_to(mapping.map_path(source.resolve()))
        else:
            logger.info("%s is an installed copy with no source in the checkout, so it is not linked", entry)


def _has_link_into_checkout(site_directory: Path, mapping: PathMapping) -> bool:
    """Return whether a package is a symbolic link into the checkout, as after `flit install --symlink`."""
    with os.scandir(site_directory) as entries:
        return any(entry.is_symlink() and mapping.is_mapped(Path(entry).resolve()) for entry in entries)


def _rewrite_editable_files(site_directory: Path, mapping: PathMapping) -> dict[Path, bytes]:
    """Return the workspace's version of each file through which an editable install points into the checkout."""
    rewritten_files = {}
    for file in site_directory.iterdir():
        is_import_hook = file.suffix == ".py" and "editable" in file.name
        if not is_import_hook and file.suffix not in (".pth", ".egg-link"):
            continue
        content = file.read_bytes()
        if is_import_hook:
            rewritten_content = mapping.rewrite_paths(content)
        else:
            lines = (_rewrite_pth_line(line, site_directory, mapping) for line in content.split(b"\n"))
            rewritten_content = b"\n".join(lines)
        if rewritten_content != content:
            rewritten_files[file] = rewritten_content
    return rewritten_files


def _rewrite_pth_line(line: bytes, site_directory: Path, mapping: PathMapping) -> bytes:
    if not line.strip() or line.startswith((b"#", b"import ", b"import\t")):
        return mapping.rewrite_paths(line)
    directory = (site_directory / os.fsdecode(line.rstrip())).resolve()
    return os.fsencode(mapping.map_path(directory)) if mapping.is_mapped(directory) else line


def _find_local_distributions(site_directory: Path, mapping: PathMapping) -> list[_LocalDistribution]:
    distributions = []
    for file in site_directory.glob("*.dist-info/direct_url.json"):
        direct_url = json.loads(file.read_bytes())
        url = urlsplit(direct_url["url"])
        source = Path(unquote(url.path))
        if url.scheme == "file" and source.resolve().is_relative_to(mapping.checkout_root):
            distribution = _LocalDistribution(
                metadata_directory=file.parent,
                project_directory=source if "dir_info" in direct_url else mapping.checkout_root,
                is_editable=direct_url.get("dir_info", {}).get("editable", False),
                is_archive="archive_info" in direct_url,
            )
            distributions.append(distribution)
    return distributions


def _find_module_sources(distribution: _LocalDistribution) -> Iterator[tuple[str, Path | None]]:
    """Yield each top-level module that `pip install .` copied, with its source. The copy would test stale code."""
    with (distribution.metadata_directory / "RECORD").open(encoding="utf-8", newline="") as record_file:
        installed_paths = [row[0] for row in csv.reader(record_file) if row]
    module_names = {path.partition("/")[0] for path in installed_paths if path.endswith(".py")} - {".."}
    for name in module_names:
        candidates = (distribution.project_directory / directory / name for directory in _SOURCE_DIRECTORIES)
        source = next((path for path in candidates if path.exists()), None)
        # A wheel with no source in the checkout is a third-party package.
        if source or not distribution.is_archive:
            yield name, source
