"""Polls for a condition, so that no test depends on a fixed sleep."""

import inspect
import time
from collections.abc import Callable
from typing import Literal

import psutil

from orchestrator import api
from orchestrator.records.run import RunState, Status

MIN_POLL_INTERVAL_SECONDS = 0.02
MAX_POLL_INTERVAL_SECONDS = 0.1
POLL_BACKOFF_FACTOR = 1.2


def wait_until[T](condition: Callable[[], T | Literal[False] | None], timeout_seconds: float = 60) -> T:
    """Call `condition` until its result is true, and return that result. Fail after `timeout_seconds`."""
    deadline = time.monotonic() + timeout_seconds
    interval_seconds = MIN_POLL_INTERVAL_SECONDS
    while not (result := condition()):
        if time.monotonic() >= deadline:
            raise AssertionError(
                f"The condition still returns {result!r} after {timeout_seconds} s: {_describe_condition(condition)}"
            )
        time.sleep(interval_seconds)
        interval_seconds = min(interval_seconds * POLL_BACKOFF_FACTOR, MAX_POLL_INTERVAL_SECONDS)
    return result


def wait_for_state(run_id: str, state: RunState) -> Status:
    """Wait until the run `run_id` is in `state`, and return its status."""

    def get_status_if_in_state() -> Status | None:
        status = api.get_status(run_id)
        return status if status.state == state else None

    return wait_until(get_status_if_in_state)


def find_processes(name: object) -> list[psutil.Process]:
    """Return the processes whose first argument is `str(name)`, as after `exec -a NAME`."""
    processes = psutil.process_iter(["cmdline"])
    return [process for process in processes if (process.info["cmdline"] or [])[:1] == [str(name)]]


def _describe_condition(condition: Callable[[], object]) -> str:
    """Return the location and the source text of `condition`, or its repr if it has no Python source."""
    code = getattr(condition, "__code__", None)
    if code is None:
        return repr(condition)
    try:
        source = inspect.getsource(code)
    except OSError:
        source = "(no source)"
    return f"{code.co_filename}:{code.co_firstlineno}: {source.strip()}"
