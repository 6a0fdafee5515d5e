"""A reader-writer lock for the gates on one host. Each gate holds it shared, and a benchmark holds it exclusively."""

import fcntl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Self

from orchestrator.filesystem import acquire_lock

# Workers of different releases can share a host, so these names must not change.
_LOCK_FILE_NAME = "gates.room"
_TURNSTILE_FILE_NAME = "gates.door"


class HostLock:
    """A context manager that holds the lock in `directory` shared. Hold it while any command of the gate runs.

    A wait for the lock raises StepCancelledError once `cancelled` is set.
    """

    def __init__(self, directory: Path, cancelled: threading.Event) -> None:
        self._directory = directory
        self._cancelled = cancelled

    def __enter__(self) -> Self:
        self._lock_file = self._acquire(shared=True)
        return self

    def __exit__(self, *_exception: object) -> None:
        self._lock_file.close()

    @contextmanager
    def acquire_exclusive(self) -> Iterator[None]:
        """Wait for the other gates to release the lock, and hold it exclusively until the context exits."""
        self._lock_file.close()  # Two gates that both kept their shared lock would deadlock.
        self._lock_file = self._acquire(shared=False)
        try:
            yield
        finally:
            fcntl.flock(self._lock_file, fcntl.LOCK_SH)

    def _acquire(self, *, shared: bool) -> IO[bytes]:
        # A waiter holds the turnstile, so a stream of new readers can't starve a writer.
        with acquire_lock(self._directory / _TURNSTILE_FILE_NAME, cancelled=self._cancelled):
            return acquire_lock(self._directory / _LOCK_FILE_NAME, shared=shared, cancelled=self._cancelled)
