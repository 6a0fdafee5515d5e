"""Maps paths in the user's checkout to the corresponding paths in a workspace."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class PathMapping:
    """The mapping from `checkout_root` to `workspace_root`."""

    checkout_root: Path
    workspace_root: Path
    excluded_directories: tuple[Path, ...] = ()
    """The directories of the checkout that the workspace uses in place, so that their paths are not mapped."""
    aliases: tuple[Path, ...] = ()
    """Other paths that reach directories of the checkout through symbolic links."""

    def with_excluded_directories(self, directories: Iterable[Path]) -> Self:
        return replace(self, excluded_directories=(*self.excluded_directories, *directories))

    def with_aliases(self, aliases: Iterable[Path]) -> Self:
        return replace(self, aliases=(*self.aliases, *aliases))

    def is_mapped(self, resolved_path: Path) -> bool:
        """Return whether `resolved_path` is in the checkout and not excluded."""
        if not resolved_path.is_relative_to(self.checkout_root):
            return False
        return not any(resolved_path.is_relative_to(directory) for directory in self.excluded_directories)

    def map_path(self, resolved_path: Path) -> Path:
        """Return the workspace's path for `resolved_path`, or `resolved_path` itself if it is not mapped."""
        if not self.is_mapped(resolved_path):
            return resolved_path
        return self.workspace_root / resolved_path.relative_to(self.checkout_root)

    def rewrite_paths(self, content: bytes) -> bytes:
        """Return `content` with each path into the checkout replaced by the workspace's."""

        def map_match(match: re.Match[bytes]) -> bytes:
            directory = Path(os.fsdecode(match[0]))
            return os.fsencode(self.map_path(directory.resolve()))

        return self._directory_pattern.sub(map_match, content)

    def rewrite_variable(self, value: str) -> str:
        """Like `rewrite_paths`, for a variable. An entry of a path list may reach the checkout through a link."""

        def rewrite_entry(entry: str) -> str:
            if Path(entry).is_absolute() and not Path(entry).is_relative_to(self.checkout_root):
                resolved_path = Path(os.path.realpath(entry))
                if self.is_mapped(resolved_path):
                    return str(self.map_path(resolved_path))
            return os.fsdecode(self.rewrite_paths(os.fsencode(entry)))

        return os.pathsep.join(map(rewrite_entry, value.split(os.pathsep)))

    @cached_property
    def _directory_pattern(self) -> re.Pattern[bytes]:
        directories = (self.checkout_root, *self.excluded_directories, *self.aliases)
        # The longest comes first, so that an excluded directory matches before the checkout that contains it.
        alternatives = sorted(map(os.fsencode, directories), key=len, reverse=True)
        return re.compile(rb"(?<![\w.-])(?:" + b"|".join(map(re.escape, alternatives)) + rb")(?![\w.-])")
