"""Monitors the disk of a workspace, and determines whether the workspace's own commands have filled it.

If they have, they are killed, their files are removed, and the command fails with a notice that names the cause.
If something else has, the command has no valid result, and DiskFullError is raised.
"""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from orchestrator.errors import StepCancelledError
from orchestrator.git.runner import GitError, join_with_nul
from orchestrator.sandbox.disk_space import (
    DiskFullError,
    DiskSpace,
    format_size,
    measure_disk_space,
    mentions_full_disk,
)
from orchestrator.sandbox.job import KILLED_EXIT_CODE, Job
from orchestrator.text import format_list, truncate_line
from orchestrator.workspace.disk_usage import DirectoryEntry, DiskUsage, remove_entries, walk_entries
from orchestrator.workspace.workspace import Workspace, WorkspaceKind

POLL_INTERVAL_SECONDS = 0.1
LARGE_FILE_BYTES = 1_000_000
# An agent's command that wrote less than this is not considered the cause of a full disk.
MIN_ATTRIBUTED_BYTES = 16_000_000
MIN_ATTRIBUTED_INODES = 1000
# Below this, a command can fill the disk and remove its files again between two polls.
LOW_SPACE_BYTES = 1_000_000_000
# File times come from a clock that lags by up to one kernel tick.
CLOCK_LAG_NANOSECONDS = 20_000_000
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Baseline:
    """The latest command, with the time and the disk space at its start."""

    command: str
    time_ns: int
    space: DiskSpace

    def has_started_before(self, entry: DirectoryEntry) -> bool:
        """Return whether the command started before `entry` was last written."""
        return entry.status.st_ctime_ns >= self.time_ns - CLOCK_LAG_NANOSECONDS


@contextmanager
def guard_disk(workspace: Workspace, kind: WorkspaceKind, marker_file: Path) -> Iterator[None]:
    """Guard the commands of `workspace` during the block.

    All guards on the disk share `marker_file`. One whose commands have filled the disk touches it, because it may
    free the space again before the others poll.
    """
    guard = DiskGuard(workspace, kind, marker_file)
    workspace.shell.command_guard = guard
    stopped = threading.Event()
    poller = threading.Thread(target=guard.poll_disk, args=(stopped,), name="disk guard", daemon=True)
    poller.start()
    try:
        yield
    except StepCancelledError:
        raise
    except Exception as error:
        guard.check_outcome(error)
        raise
    else:
        guard.check_outcome(None)
    finally:
        stopped.set()
        poller.join()


class DiskGuard:
    """Detects a full disk during and between the commands of one workspace. It is thread-safe."""

    def __init__(self, workspace: Workspace, kind: WorkspaceKind, marker_file: Path) -> None:
        self._workspace = workspace
        self._shell = workspace.shell
        self._kind = kind
        self._marker_file = marker_file
        with marker_file.open("ab") as marker:
            self._marker_time_ns = os.fstat(marker.fileno()).st_mtime_ns
        self._directories = _find_disposable_directories(workspace)
        self._pending_notice = ""
        """The notice for a disk that was filled between two commands."""
        # Holds the pending notice while the step is released, so that a repeated command is not executed again.
        self._notice_file = workspace.output_directory / "disk-notice.txt"
        self._lock = threading.Lock()
        self._baseline: _Baseline | None = None
        self._running_count = 0
        self._lowest_free_bytes = 0
        self._was_full = False
        """Whether the disk has been full since the baseline, for whatever cause."""
        self._external_shortage = ""
        """Describes a full disk with an external cause. It is cleared only in an agent's workspace."""
        self._notices: list[str] = []
        self.has_unconfirmed_shortage = False
        """Whether a command has failed with the message of a full disk, although no poll has found the disk full."""

    def run_command(self, command: str, execute: Callable[[], Job]) -> Job:
        """Run `command` by calling `execute`. Raise DiskFullError if something else fills the disk meanwhile."""
        with self._lock:
            self._begin_command(command)
            notice_count = len(self._notices)
        try:
            job = execute()
        except BaseException:
            with self._lock:
                self._running_count -= 1
            raise
        with self._lock:  # One critical section: a notice must reach either this job or the next.
            try:
                self._end_command(job, notice_count)
            finally:
                self._running_count -= 1
        return job

    def take_notice(self) -> str:
        """Return, once, the notice about a disk that was filled between two commands. It is empty if there is none."""
        with self._lock:
            self._check_disk(self._measure_space())
            notice = self._pending_notice
            self._pending_notice = ""
            with suppress(FileNotFoundError):
                notice = notice or self._notice_file.read_text("utf-8")
                self._notice_file.unlink()
            return self._append_free_space(notice) if notice else ""

    def poll_disk(self, stopped: threading.Event) -> None:
        """Check the disk until `stopped` is set. Background processes write between commands too."""
        while not stopped.wait(POLL_INTERVAL_SECONDS):
            with self._lock:
                try:
                    self._check_disk(self._measure_space())
                except FileNotFoundError:
                    logger.info("Stopped polling the disk of %s, which was deleted", self._workspace.directory)
                    return

    def check_outcome(self, error: Exception | None) -> None:
        """Raise DiskFullError if a full disk may have caused `error`, or may have decided a verdict."""
        with self._lock:
            space = self._measure_space()
            self._check_disk(space)
            if error and self._pending_notice:
                self._notice_file.write_text(self._pending_notice, "utf-8", "replace")
            # Git reports some failed writes with no errno, and can also fail on a file that the guard has just removed.
            is_likely_caused_by_disk = self._was_full and isinstance(error, GitError | OSError)
            if is_likely_caused_by_disk or (self._external_shortage and self._kind != "agent"):
                raise DiskFullError(self._external_shortage or space.describe_shortage()) from error

    def _begin_command(self, command: str) -> None:
        self._check_disk(self._measure_space())
        if self._external_shortage:
            raise DiskFullError(self._external_shortage)
        if not self._running_count:
            self._baseline = _Baseline(command, time.time_ns(), self._measure_space())
            self._lowest_free_bytes = self._baseline.space.free_bytes
            self._was_full = False
        self._running_count += 1

    def _end_command(self, job: Job, notice_count: int) -> None:
        printed_error = not job.succeeded and mentions_full_disk(job.output.get_text())
        space = self._measure_space(probe=printed_error or job.output.is_disk_full)
        self._check_disk(space)
        if not self._external_shortage and len(self._notices) > notice_count:
            job.output.footer = self._append_free_space(self._notices[-1])
            job.exit_code = job.exit_code or KILLED_EXIT_CODE
            return
        is_error_credible = self._was_full or self._lacked_space_for_verdict()
        if not self._external_shortage and (job.output.is_disk_full or (printed_error and is_error_credible)):
            self._external_shortage = space.describe_shortage()
        if self._external_shortage:
            if self._kind == "gate":
                self._remove_written_files(space)  # The gate starts again from a clean checkout.
            raise DiskFullError(self._external_shortage)
        self.has_unconfirmed_shortage |= printed_error

    def _lacked_space_for_verdict(self) -> bool:
        """Return whether an ENOSPC in the output is credible. With ample space it is a test's own message."""
        if self._kind != "gate" or self._baseline is None:
            return False
        initial_space = self._baseline.space
        return self._lowest_free_bytes < LOW_SPACE_BYTES and initial_space.free_bytes < initial_space.fair_share_bytes

    def _check_disk(self, space: DiskSpace) -> None:
        self._lowest_free_bytes = min(self._lowest_free_bytes, space.free_bytes)
        if self._has_marker_changed():
            self._was_full = True
            if self._kind != "agent":
                self._external_shortage = "another step filled the disk"
        if not space.is_full:
            if self._kind == "agent" and not self._running_count:
                self._external_shortage = ""
            return
        if not self._external_shortage:
            self._was_full = True
            if not (self._is_shortage_caused_by_commands(space) and self._recover_space(space)):
                self._external_shortage = space.describe_shortage()
        if self._external_shortage and self._running_count:
            self._shell.close()

    def _has_marker_changed(self) -> bool:
        previous_time_ns = self._marker_time_ns
        with suppress(FileNotFoundError):  # The user may have deleted it to make space.
            self._marker_time_ns = self._marker_file.stat().st_mtime_ns
        return self._marker_time_ns != previous_time_ns

    def _is_shortage_caused_by_commands(self, space: DiskSpace) -> bool:
        if self._baseline is None or (self._kind == "gate" and not self._running_count):
            return False
        total_usage = DiskUsage()
        written_usage = DiskUsage(byte_count=self._shell.measure_unlinked_bytes())
        for entry in walk_entries(self._directories):
            total_usage.add_entry(entry)
            if self._baseline.has_started_before(entry):
                written_usage.add_entry(entry)
        if space.lacks_inodes:
            total_amount = total_usage.inode_count
            written_amount = written_usage.inode_count
            consumed_amount = self._baseline.space.free_inodes - space.free_inodes
            fair_share = space.fair_share_inodes
            min_amount = min(MIN_ATTRIBUTED_INODES, fair_share // 4)
        else:
            total_amount = total_usage.byte_count
            written_amount = written_usage.byte_count
            consumed_amount = self._baseline.space.free_bytes - space.free_bytes
            fair_share = space.fair_share_bytes
            min_amount = min(MIN_ATTRIBUTED_BYTES, fair_share // 4)
        if self._kind == "gate":
            return written_amount >= fair_share
        # An agent can adapt to the available space, so its threshold is lower than the gate's.
        return written_amount >= consumed_amount / 2 and (written_amount >= min_amount or total_amount >= fair_share)

    def _recover_space(self, space: DiskSpace) -> bool:
        """Kill all commands, remove their files and record a notice. Return whether the disk has space again."""
        try:
            self._marker_file.touch()
            self._marker_time_ns = self._marker_file.stat().st_mtime_ns
            self._shell.close()
            removed_paths = self._remove_written_files(space)
        except (GitError, OSError) as error:
            logger.warning("Cannot recover disk space in %s: %s", self._workspace.directory, error)
            return False
        if self._running_count:
            self._notices.append(self._build_notice(removed_paths))
        else:
            self._pending_notice = self._build_notice(removed_paths)
        return not self._measure_space(probe=space.probe_failed).is_full

    def _remove_written_files(self, space: DiskSpace) -> list[Path]:
        """Remove the large files written since the baseline and, if they were not the cause, the small untracked ones.

        A large tracked file is restored from the last snapshot. Returns the paths of the removed files.
        """
        assert self._baseline
        baseline = self._baseline
        repository_root = self._workspace.repository_root
        tracked_paths = {repository_root / path for path in self._workspace.git.list_paths("ls-files")}

        def is_large(entry: DirectoryEntry) -> bool:
            return baseline.has_started_before(entry) and entry.allocated_bytes >= LARGE_FILE_BYTES

        def is_untracked(entry: DirectoryEntry) -> bool:
            is_protected = entry.path in tracked_paths or entry.path.is_relative_to(repository_root / ".git")
            return (
                baseline.has_started_before(entry) and not is_protected and entry.path != self._shell.working_directory
            )

        large_files = list(remove_entries(self._directories, is_large))
        removed_paths = [entry.path for entry in large_files]
        # A file that a snapshot is reading keeps its blocks for now, and a deleted one that was open has no entry.
        unlinked_bytes = sum(entry.allocated_bytes for entry in large_files)
        freed_bytes = max(unlinked_bytes, self._measure_space().free_bytes - space.free_bytes)
        consumed_bytes = baseline.space.free_bytes - space.free_bytes
        if space.lacks_inodes or freed_bytes < consumed_bytes / 2:
            removed_paths += (entry.path for entry in remove_entries(self._directories, is_untracked))
        if restorable_paths := [
            str(path.relative_to(repository_root)) for path in tracked_paths.intersection(removed_paths)
        ]:
            self._workspace.git("checkout-index", "--force", "-z", "--stdin", stdin=join_with_nul(restorable_paths))
        return removed_paths

    def _build_notice(self, removed_paths: list[Path]) -> str:
        assert self._baseline
        command = truncate_line(self._baseline.command)
        notice = f"`{command}`, or a background process, filled the disk. All running processes were killed."
        if removed_paths:
            names = [os.path.relpath(path, self._shell.working_directory) for path in removed_paths]
            notice += f" These files were removed or, if tracked, restored: {format_list(names)}."
        return notice

    def _append_free_space(self, notice: str) -> str:
        return f"[{notice} {format_size(self._measure_space().free_bytes)} are free now.]"

    def _measure_space(self, *, probe: bool = False) -> DiskSpace:
        return measure_disk_space(self._workspace.mirror.directory.parent, probe=probe)


def _find_disposable_directories(workspace: Workspace) -> list[Path]:
    """Return the directories that commands write and the run owns. The scenario's `sandbox.write` is not among them."""
    writable_paths = list[Path]()
    if policy := workspace.shell.policy:
        writable_paths += (*policy.writable_paths, *filter(None, (item.changes_directory for item in policy.overlays)))
    owned_paths = [path for path in writable_paths if path.is_relative_to(workspace.mirror.directory)]
    directories = [workspace.repository_root, workspace.temporary_directory, workspace.output_directory, *owned_paths]
    return list(dict.fromkeys(directories))
