"""Which errors make a step wait for disk space, and when it is tried again."""

import errno

import pytest

from orchestrator.errors import RunAbortedError
from orchestrator.git.runner import GitError
from orchestrator.sandbox.disk_space import is_disk_full_error
from orchestrator.steps.disk_waits import MAX_BACKOFF_SECONDS, DiskWait

FREE_BYTES = 50_000_000


def build_wait(failure_count):
    wait = DiskWait(started_at=0)
    for _ in range(failure_count):
        wait.record_failure(FREE_BYTES, now=0)
    return wait


@pytest.mark.parametrize(("failure_count", "expected"), [(1, 0), (2, 15), (3, 60), (50, MAX_BACKOFF_SECONDS)])
def test_backoff_grows_with_failures(failure_count, expected):
    assert build_wait(failure_count).retry_at == expected


@pytest.mark.parametrize(
    ("free_bytes", "now", "expected"),
    [(FREE_BYTES, 59, False), (FREE_BYTES, 60, True), (FREE_BYTES + 4096, 0, False), (2 * FREE_BYTES, 0, True)],
)
def test_retry_needs_more_space_or_elapsed_backoff(free_bytes, now, expected):
    assert build_wait(3).is_retry_due(free_bytes, now) is expected


@pytest.mark.parametrize(
    ("cause", "expected"),
    [
        (OSError(errno.ENOSPC, "localized text"), True),
        (OSError(errno.EDQUOT, "localized text"), True),
        (GitError("git fetch: fatal: write error: Disk quota exceeded"), True),
        (GitError("git update-index: fatal: sha1 file 'index.lock' write error. Out of diskspace"), True),
        (OSError(errno.EACCES, "Permission denied"), False),
        (ValueError("a model wrote: No space left on device"), False),
    ],
)
def test_disk_full_error_is_found_in_cause(cause, expected):
    error = RunAbortedError("can't fetch the repository")
    error.__cause__ = cause

    assert is_disk_full_error(error) is expected
