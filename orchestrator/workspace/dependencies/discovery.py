"""Finds the dependencies that are installed in the user's checkout. This happens once, when a run is submitted."""

import logging
import os
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from orchestrator.git.runner import GitRunner

# An editable install writes these into the checkout, and the package cannot be imported without them.
_INSTALL_ARTIFACT_PATTERNS = ("*.egg-info", "_version.py", "version.py", "__version__.py")
# tox and nox create their own environments on demand.
_SKIPPED_DIRECTORIES = (".git", ".tox", ".nox")
logger = logging.getLogger(__name__)


def is_virtual_environment(directory: Path) -> bool:
    """Return whether `directory` is a Python virtual environment. An unreadable directory is not."""
    return (directory / "pyvenv.cfg").is_file()


def create_environment_matcher(repository_root: Path) -> Callable[[str], bool]:
    """Return a predicate: whether a path relative to `repository_root` is in a virtual environment, ignored or not."""

    @cache
    def is_environment_directory(path: str) -> bool:
        if not path:
            return False
        directory = repository_root / path
        if is_virtual_environment(directory) and os.path.lexists(directory / "bin/python"):
            return True
        return is_in_environment(path)

    def is_in_environment(path: str) -> bool:
        return is_environment_directory(path.rpartition("/")[0])

    return is_in_environment


def find_installed_dependencies(git: GitRunner, tree: str) -> tuple[str, ...]:
    """Return the virtual environments, `node_modules` and install artifacts of the work tree that are not in `tree`."""
    assert git.work_tree
    tracked_paths = {"", *git.list_paths("ls-tree", "-r", "-t", "--name-only", tree)}
    dependencies = list[Path]()
    for directory in {path.rpartition("/")[0] for path in tracked_paths}:
        try:
            for name in os.listdir(git.work_tree / directory):  # noqa: PTH208 - Strings are faster, and most are skipped.
                path = f"{directory}/{name}".lstrip("/")
                if path not in tracked_paths:
                    dependencies += _find_dependencies_at(git.work_tree / path)
        except OSError as error:
            logger.info("Cannot list %s, so its dependencies are not linked: %s", git.work_tree / directory, error)
    return tuple(sorted(str(path.relative_to(git.work_tree)) for path in dependencies))


def find_activated_path_entries(repository_root: Path) -> tuple[str, ...]:
    """Return the directories on this process's PATH that are below `repository_root` or in a virtual environment."""
    directories = (Path(entry) for entry in os.get_exec_path() if Path(entry).is_absolute())
    return tuple(
        str(directory)
        for directory in directories
        if directory.resolve().is_relative_to(repository_root) or is_virtual_environment(directory.parent)
    )


def _find_dependencies_at(path: Path) -> Iterator[Path]:
    """Yield the untracked `path` if it is a dependency, and otherwise the virtual environments directly inside it."""
    if is_virtual_environment(path) or (path.name == "node_modules" and path.is_dir()):
        yield path
    elif any(fnmatch(path.name, pattern) for pattern in _INSTALL_ARTIFACT_PATTERNS):
        if not path.is_symlink():
            yield path
    elif path.name not in _SKIPPED_DIRECTORIES:
        yield from (config_file.parent for config_file in path.glob("*/pyvenv.cfg"))
