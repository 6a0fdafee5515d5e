"""Makes a step wait for disk space instead of failing, and decides when it is worth another try."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from orchestrator.errors import RetryLaterError
from orchestrator.sandbox.disk_space import (
    MIN_FREE_BYTES,
    DiskFullError,
    DiskSpace,
    is_disk_full_error,
    measure_disk_space,
)
from orchestrator.steps import notify
from orchestrator.steps.host_context import HostContext
from orchestrator.store.lease import Lease
from orchestrator.text import truncate_line

MIN_POLL_SECONDS = 1
MAX_POLL_SECONDS = 60
FIRST_BACKOFF_SECONDS = 15
MAX_BACKOFF_SECONDS = 3600


@dataclass
class DiskWait:
    """One step's wait. A poll only measures the disk; a retry repeats a command, and possibly a model call."""

    started_at: float
    tool_result_count: int = 0
    failure_count: int = 0
    retry_at: float = 0
    insufficient_bytes: int = 0
    """The free space at the start of the last try that failed."""
    cause: str = "the disk was full"
    """Why the last try failed."""
    is_notified: bool = False

    def record_failure(self, initial_free_bytes: int, now: float) -> None:
        """Schedule the next retry. The first is immediate, because another step may have filled the disk briefly."""
        backoff = FIRST_BACKOFF_SECONDS * 4 ** (self.failure_count - 1) if self.failure_count else 0
        self.retry_at = now + min(backoff, MAX_BACKOFF_SECONDS)
        self.failure_count += 1
        self.insufficient_bytes = initial_free_bytes

    def is_retry_due(self, free_bytes: int, now: float) -> bool:
        return now >= self.retry_at or free_bytes >= self.insufficient_bytes * 1.1 + MIN_FREE_BYTES

    def get_poll_interval(self, now: float) -> float:
        return min(max((now - self.started_at) / 4, MIN_POLL_SECONDS), MAX_POLL_SECONDS)


# By run id and step id. It is not in Redis, because a worker on another host has another disk.
_waits: dict[tuple[str, str], DiskWait] = {}


@contextmanager
def wait_on_full_disk(host: HostContext, lease: Lease) -> Iterator[None]:
    """Raise RetryLaterError if the disk is full before the block, or if the block raises a disk-full error."""
    previous_wait = _waits.pop((lease.run.id, lease.step.id), None)
    space = _measure_space(host, probe=previous_wait is not None)
    now = time.monotonic()
    if space.is_full or (previous_wait and not previous_wait.is_retry_due(space.free_bytes, now)):
        raise _continue_wait(host, lease, previous_wait or DiskWait(now), space)
    try:
        yield
    except Exception as error:
        if not is_disk_full_error(error):
            raise
        wait = previous_wait
        tool_result_count = _count_tool_results(lease)
        if wait is None or wait.tool_result_count != tool_result_count:  # Progress resets the backoff.
            wait = DiskWait(time.monotonic(), tool_result_count)
        wait.cause = _describe_error(error)
        wait.record_failure(space.free_bytes, time.monotonic())
        raise _continue_wait(host, lease, wait, _measure_space(host, probe=True)) from error


def _continue_wait(host: HostContext, lease: Lease, wait: DiskWait, space: DiskSpace) -> RetryLaterError:
    """Store `wait` for the step's next claim, and return the exception that releases the step until then."""
    _waits[lease.run.id, lease.step.id] = wait
    reason = space.describe_shortage() if space.is_full else wait.cause
    now = time.monotonic()
    if not wait.is_notified and now - wait.started_at >= notify.LONG_WAIT_SECONDS:
        wait.is_notified = True
        notify.notify_run_waiting(host.settings, lease.spec, reason, now - wait.started_at)
    return RetryLaterError(reason, wait.get_poll_interval(now))


def _count_tool_results(lease: Lease) -> int:
    """Measure the step's progress. The journal's length would not do: a failed try adds its abandoned reply."""
    # Not at the top, where the base's gate would wait for it.
    from orchestrator.records.journal import JOURNAL_ENTRY_ADAPTER, ToolResult

    return sum(isinstance(JOURNAL_ENTRY_ADAPTER.validate_json(entry), ToolResult) for entry in lease.read_journal())


def _describe_error(error: Exception) -> str:
    if isinstance(error, DiskFullError):
        return str(error)
    return truncate_line(f"the disk is too full for the work ({error})", 400)


def _measure_space(host: HostContext, *, probe: bool) -> DiskSpace:
    directory = host.settings.home / "runs"
    if not directory.exists():
        directory = host.settings.ensure_directory()
    return measure_disk_space(directory, probe=probe)
