"""Builds a `node_modules` with one symbolic link per package. It is a real directory, so tools can cache in it."""

import json
import logging
import shutil
from pathlib import Path

from orchestrator.errors import RunAbortedError
from orchestrator.filesystem import write_file_inside
from orchestrator.workspace.dependencies.path_mapping import PathMapping

LINKED_MARKER = ".linked"
"""The name of an empty file in each `node_modules` that consists of links."""
_CACHE_DIRECTORIES = (".cache", ".tmp", ".vite", ".vite-temp", ".vitest", ".vue-global-types", ".astro")
logger = logging.getLogger(__name__)


def link_node_modules(source_directory: Path, target_directory: Path, mapping: PathMapping) -> None:
    """Create the workspace's `target_directory` from the user's `node_modules` at `source_directory`."""
    local_packages = _find_local_packages(source_directory.parent, mapping)
    pending_directories = [Path()]
    while pending_directories:
        relative_directory = pending_directories.pop()
        (target_directory / relative_directory).mkdir()
        for source in (source_directory / relative_directory).iterdir():
            if source.name in _CACHE_DIRECTORIES:
                continue
            relative_path = relative_directory / source.name
            target = target_directory / relative_path
            if package_directory := local_packages.get(relative_path.as_posix()):
                target.symlink_to(package_directory)
            elif source.is_symlink():
                target.symlink_to(_map_link_target(source, mapping))
            elif source.is_file():
                # pnpm's executables are scripts that contain the path of their own directory.
                target.write_bytes(mapping.rewrite_paths(source.read_bytes()))
                shutil.copymode(source, target)
            elif source.name == ".bin" or source.name.startswith("@"):
                pending_directories.append(relative_path)
            else:
                target.symlink_to(source)
    mark_as_linked(target_directory)


def mark_as_linked(modules_directory: Path) -> None:
    """Record that the `node_modules` at `modules_directory` consists of links."""
    write_file_inside(modules_directory, modules_directory / LINKED_MARKER, b"")


def _map_link_target(link: Path, mapping: PathMapping) -> Path:
    link_target = link.readlink()
    resolved_target = link.resolve()
    # A copy of a relative link, such as a monorepo's or one in .bin, already points into the workspace.
    if not link_target.is_absolute() and resolved_target.is_relative_to(mapping.checkout_root):
        return link_target
    return mapping.map_path(resolved_target)


def _find_local_packages(project_directory: Path, mapping: PathMapping) -> dict[str, Path]:
    """Return the workspace's directory of each `file:` dependency. pnpm and Yarn install a copy, which is stale."""
    packages = {}
    for name, specifier in _read_dependencies(project_directory / "package.json").items():
        if specifier.startswith("file:"):
            source = (project_directory / specifier.removeprefix("file:")).resolve()
            if source.is_dir() and source.is_relative_to(mapping.checkout_root):
                packages[name] = mapping.map_path(source)
    return packages


def _read_dependencies(manifest_path: Path) -> dict[str, str]:
    """Return the version specifier of each dependency in the package.json at `manifest_path`.

    Raises:
        RunAbortedError: The file is unreadable, so the copies of the project's own packages cannot be identified.
    """
    try:
        manifest = json.loads(manifest_path.read_text("utf-8-sig", errors="replace"))
    except FileNotFoundError:
        logger.debug("%s does not exist, so there are no `file:` dependencies", manifest_path)
        return {}
    except (OSError, ValueError) as error:
        logger.error("%s is unreadable: %s", manifest_path, error)
        raise RunAbortedError(
            f"cannot link node_modules, because {manifest_path} is unreadable: {error}. Fix it and resume"
        ) from error
    dependencies: dict[str, str] = manifest.get("dependencies", {}) | manifest.get("devDependencies", {})
    return dependencies
