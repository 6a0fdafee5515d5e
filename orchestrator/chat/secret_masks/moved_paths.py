"""Follows masked paths through renames. A command cannot rename a mount point, but it can rename its directory."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


class MovedPathTracker:
    """Keeps the directory of each path open, so that Linux reports where it is now."""

    def __init__(self) -> None:
        self._descriptors: dict[tuple[Path, int], int] = {}
        """By the directory's first path and its inode."""
        self._names: dict[int, set[str]] = {}

    def add_paths(self, paths: Iterable[Path]) -> None:
        for path in paths:
            with suppress(FileNotFoundError):
                key = (path.parent, path.parent.stat().st_ino)
                if key not in self._descriptors:
                    self._descriptors[key] = os.open(path.parent, os.O_PATH)
                self._names.setdefault(self._descriptors[key], set()).add(path.name)

    def list_moved_paths(self) -> list[Path]:
        """Return the present location of each path whose directory has moved."""
        paths = list[Path]()
        for (directory, _), descriptor in self._descriptors.items():
            if (new_directory := Path(f"/proc/self/fd/{descriptor}").readlink()) != directory:
                paths += (new_directory / name for name in self._names[descriptor])
        return sorted(filter(os.path.lexists, paths))

    def __del__(self) -> None:
        for descriptor in self._descriptors.values():
            os.close(descriptor)
