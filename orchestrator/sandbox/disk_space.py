"""Measures the free space of a file system, and recognizes the errors of a full one."""

import errno
import os
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from orchestrator.errors import OrchestratorError
from orchestrator.git.runner import GitError

# File systems refuse writes shortly before they report zero.
MIN_FREE_BYTES = 1_000_000
MIN_FREE_INODES = 16
MAX_FAIR_SHARE_BYTES = 10_000_000_000
MAX_FAIR_SHARE_INODES = 1_000_000
_DISK_FULL_MESSAGE = re.compile(r"no space left on device|dis[ck] quota exceeded|out of diskspace", re.IGNORECASE)


class DiskFullError(OrchestratorError, OSError):
    """A command has no valid result, because the disk was full and the command was not the cause."""


@dataclass(frozen=True)
class DiskSpace:
    """The state of the file system that holds `directory`. A total of 0 means that it reports no limit."""

    directory: Path
    free_bytes: int
    total_bytes: int
    free_inodes: int
    total_inodes: int
    probe_failed: bool

    @property
    def lacks_inodes(self) -> bool:
        return self.total_inodes > 0 and self.free_inodes < MIN_FREE_INODES

    @property
    def is_full(self) -> bool:
        lacks_bytes = self.total_bytes > 0 and self.free_bytes < MIN_FREE_BYTES
        return lacks_bytes or self.lacks_inodes or self.probe_failed

    @property
    def fair_share_bytes(self) -> int:
        """The size from which one workspace counts as the cause of a full disk, whatever else the disk holds."""
        return min(self.total_bytes // 2, MAX_FAIR_SHARE_BYTES)

    @property
    def fair_share_inodes(self) -> int:
        return min(self.total_inodes // 2, MAX_FAIR_SHARE_INODES)

    def describe_shortage(self) -> str:
        """Return the reason to show for work that failed for lack of space."""
        disk = f"the disk of {self.directory}"
        if not self.is_full:
            return f"{disk} is too full for the work ({format_size(self.free_bytes)} free)"
        if self.lacks_inodes:
            return f"{disk} is full ({self.free_inodes} inodes free)"
        if self.free_bytes >= MIN_FREE_BYTES:
            return f"{disk} is full (it refuses a write of {format_size(MIN_FREE_BYTES)}; check the quota)"
        return f"{disk} is full ({format_size(self.free_bytes)} free)"


def measure_disk_space(directory: Path, *, probe: bool = False) -> DiskSpace:
    """Measure the space that is available in `directory`, not counting the blocks reserved for root.

    With `probe`, also write a temporary file: `statvfs` does not show a user's quota.
    """
    statistics = os.statvfs(directory)
    return DiskSpace(
        directory=directory,
        free_bytes=statistics.f_bavail * statistics.f_frsize,
        total_bytes=statistics.f_blocks * statistics.f_frsize,
        free_inodes=statistics.f_favail,
        total_inodes=statistics.f_files,
        probe_failed=probe and not _can_write(directory),
    )


def is_disk_full_error(error: BaseException | None) -> bool:
    """Return whether `error`, or an error that it was raised from, is ENOSPC or EDQUOT, in Python or in git."""
    while error is not None:
        if isinstance(error, DiskFullError):
            return True
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            return True
        if isinstance(error, GitError) and mentions_full_disk(str(error)):
            return True
        error = error.__cause__
    return False


def mentions_full_disk(output: str) -> bool:
    """Return whether a program's `output` has the message of ENOSPC or EDQUOT."""
    return _DISK_FULL_MESSAGE.search(output) is not None


def format_size(byte_count: int) -> str:
    """Return `byte_count` in megabytes, for messages."""
    return f"{byte_count / 1e6:,.1f} MB"


def _can_write(directory: Path) -> bool:
    try:
        with tempfile.TemporaryFile(dir=directory) as file:
            file.write(bytes(MIN_FREE_BYTES))
    except OSError as error:
        if is_disk_full_error(error):
            return False
        raise
    return True
