"""Removes the data of ended runs: their journals in Redis, and their directories on this host."""

import os
import time
from contextlib import suppress

from orchestrator.filesystem import remove_path, try_acquire_lock
from orchestrator.sandbox.disk_space import DiskSpace, measure_disk_space
from orchestrator.steps.host_context import HostContext
from orchestrator.store import retention
from orchestrator.workspace.disk_usage import measure_usage
from orchestrator.workspace.history.cache import remove_idle_histories

SECONDS_PER_DAY = 86400
# How long a directory may be unused. A run that may be resumed keeps its installed dependencies for longer.
_MAX_IDLE_SECONDS_BY_STATE = {
    "forgotten": 0,
    "succeeded": 60,
    "needs_review": SECONDS_PER_DAY,
    "exhausted": SECONDS_PER_DAY,
    "stopped": SECONDS_PER_DAY,
    "failed": SECONDS_PER_DAY,
}


def clean_up_ended_runs(host: HostContext) -> None:
    """Remove the run directories that have expired or that fill the disk, and trim expired runs in Redis."""
    retention_seconds = host.settings.keep
    runs_directory = host.settings.ensure_directory("runs")
    run_ids = [lock_file.stem for lock_file in runs_directory.glob("*.lock")]
    for run_id, final_state in zip(run_ids, retention.get_final_states(host.redis, run_ids), strict=True):
        space = measure_disk_space(runs_directory)
        if space.is_full and (final_state or _is_over_fair_share(host, run_id, space)):
            remove_run_directory(host, run_id)
        else:
            idle_seconds = min(retention_seconds, _MAX_IDLE_SECONDS_BY_STATE.get(final_state, retention_seconds))
            remove_run_directory(host, run_id, min_idle_seconds=idle_seconds)
    remove_idle_histories(host.settings)
    retention.trim_ended_runs(host.redis, retention_seconds)  # Last, because it blocks while Redis refuses writes.


def _is_over_fair_share(host: HostContext, run_id: str, space: DiskSpace) -> bool:
    """Return whether a live run's own files have filled the disk, as when its worker died before removing them."""
    usage = measure_usage([host.get_run_directory(run_id)])
    if space.lacks_inodes:
        return usage.inode_count >= space.fair_share_inodes
    return usage.byte_count >= space.fair_share_bytes


def remove_run_directory(host: HostContext, run_id: str, min_idle_seconds: float = 0) -> None:
    """Remove this host's workspaces and mirror of a run, unless they were in use in the last `min_idle_seconds`.

    They can be rebuilt from Redis.
    """
    lock_file = host.get_run_lock_file(run_id)
    if not (lock := try_acquire_lock(lock_file)):
        return
    with lock:
        if min_idle_seconds and time.time() - os.fstat(lock.fileno()).st_mtime < min_idle_seconds:
            return
        # Renamed first: if this process died, a partly removed mirror would look complete.
        trash_directory = lock_file.with_suffix(".removed")
        remove_path(trash_directory)
        with suppress(FileNotFoundError):
            host.get_run_directory(run_id).rename(trash_directory)
        remove_path(trash_directory)
        lock_file.unlink(missing_ok=True)
