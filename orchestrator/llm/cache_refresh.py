"""Keeps a conversation in the endpoint's prompt cache while no request is due, such as during a long command."""

import contextvars
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from orchestrator.errors import OrchestratorError
from orchestrator.records.base import Record
from orchestrator.records.journal import ModelResponse

logger = logging.getLogger(__name__)

CACHE_TTL_SECONDS = 300
"""It counts from the start of the last request that used the cached prompt."""
MAX_REFRESHES = 11
"""A read costs at most 0.1 of the input price, and a write 1.25, so this many cost less than one cache miss."""


class CacheTimer(Record):
    """When a cached prompt was last used, and how often it has been refreshed since the last reply."""

    used_at: float
    """A Unix time, because a step on another host may continue from it."""
    refresh_count: int = 0

    @classmethod
    def from_response(cls, response: ModelResponse, requested_at: float) -> CacheTimer | None:
        """Return the timer for the prompt of `response`, or None if the endpoint has not cached it."""
        is_cached = response.usage.cache_read_tokens or response.usage.cache_write_tokens
        return cls(used_at=requested_at) if is_cached and response.content else None


class CacheRefresher:
    """Calls `refresh_cache` `interval_seconds` after each use of the prompt, until it returns False."""

    def __init__(
        self, refresh_cache: Callable[[], bool], interval_seconds: float, timer: CacheTimer | None = None
    ) -> None:
        self.timer = timer
        """None if there is no cached prompt to keep."""
        self._refresh_cache = refresh_cache
        self._interval_seconds = interval_seconds

    @contextmanager
    def run_in_background(self) -> Iterator[None]:
        """Refresh the cache during the block, which must not use the journal of the conversation."""
        if self.timer is None:
            yield
            return
        stopped = threading.Event()
        context = contextvars.copy_context()  # It holds the run and step ids for log records.
        thread = threading.Thread(target=context.run, args=(self._run, stopped), name="cache refresh", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join()

    def _run(self, stopped: threading.Event) -> None:
        while (timer := self.timer) and timer.refresh_count < MAX_REFRESHES:
            if stopped.wait(timer.used_at + self._interval_seconds - time.time()):
                return
            now = time.time()
            is_refreshed = now < timer.used_at + CACHE_TTL_SECONDS and self._try_refresh()
            self.timer = CacheTimer(used_at=now, refresh_count=timer.refresh_count + 1) if is_refreshed else None

    def _try_refresh(self) -> bool:
        try:
            return self._refresh_cache()
        except OrchestratorError as error:  # If the cause matters to the step, its next call raises it again.
            logger.info("the prompt cache was not refreshed: %s", error)
            return False
