"""Measures and removes the files in directories that commands can write, without following symbolic links."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

BLOCK_BYTES = 512


@dataclass(frozen=True)
class DirectoryEntry:
    """A file or a directory. `parent_descriptor` is open only until the walk yields the next entry."""

    parent: str
    parent_descriptor: int
    name: str
    status: os.stat_result

    @property
    def path(self) -> Path:
        return Path(self.parent, self.name)

    @property
    def allocated_bytes(self) -> int:
        """The entry's share of its inode's blocks, so that hard links are not counted twice."""
        link_count = 1 if self.is_directory else max(self.status.st_nlink, 1)
        return self.status.st_blocks * BLOCK_BYTES // link_count

    @property
    def is_directory(self) -> bool:
        return stat.S_ISDIR(self.status.st_mode)


@dataclass
class DiskUsage:
    """A running total of allocated bytes and inodes."""

    byte_count: int = 0
    inode_count: int = 0

    def add_entry(self, entry: DirectoryEntry) -> None:
        self.byte_count += entry.allocated_bytes
        self.inode_count += 1


def walk_entries(roots: Iterable[Path]) -> Iterator[DirectoryEntry]:
    """Yield everything below `roots`, each directory after its contents."""
    for root in roots:
        with suppress(FileNotFoundError, PermissionError):
            for parent, directories, files, descriptor in os.fwalk(root, topdown=False):
                for name in (*files, *directories):
                    try:
                        status = os.stat(name, dir_fd=descriptor, follow_symlinks=False)
                    except FileNotFoundError, PermissionError:
                        continue
                    yield DirectoryEntry(parent, descriptor, name, status)


def measure_usage(roots: Iterable[Path]) -> DiskUsage:
    """Return the allocated bytes and the inodes of everything below `roots`."""
    usage = DiskUsage()
    for entry in walk_entries(roots):
        usage.add_entry(entry)
    return usage


def remove_entries(roots: Iterable[Path], should_remove: Callable[[DirectoryEntry], bool]) -> Iterator[DirectoryEntry]:
    """Remove and yield each file and empty directory below `roots` that `should_remove` selects."""
    for entry in filter(should_remove, walk_entries(roots)):
        try:
            _remove_entry(entry)
        except OSError:
            continue  # A directory that is not empty, or a file that another step has removed.
        yield entry


def _remove_entry(entry: DirectoryEntry) -> None:
    remove = os.rmdir if entry.is_directory else os.unlink
    try:
        remove(entry.name, dir_fd=entry.parent_descriptor)
    except PermissionError:
        os.fchmod(entry.parent_descriptor, stat.S_IRWXU)
        remove(entry.name, dir_fd=entry.parent_descriptor)
