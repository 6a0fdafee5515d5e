"""Injects a fault at the Nth write of this thread, whichever function performs it."""

import errno
import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_WRITE_EVENTS = {
    "os.rename",
    "os.remove",
    "os.rmdir",
    "os.mkdir",
    "os.chmod",
    "os.symlink",
    "shutil.rmtree",
    "subprocess.Popen",
}
_thread_state = threading.local()


class SimulatedKill(BaseException):
    """Simulates SIGKILL: every later write raises it too, so no handler can clean up."""


@dataclass
class InjectedFault:
    """The state of one `inject_fault` block."""

    remaining_writes: int
    directories: tuple[str, ...]
    is_fatal: bool
    has_fired: bool = False


@contextmanager
def inject_fault(write_index: int, directories: Iterable[Path], *, is_fatal: bool) -> Iterator[InjectedFault]:
    """Make the write with `write_index` fail with ENOSPC or, if `is_fatal`, as if the process had died.

    Starting a program counts as a write, and so does each change below one of `directories`.
    """
    _thread_state.fault = InjectedFault(write_index, tuple(map(str, directories)), is_fatal)
    try:
        yield _thread_state.fault
    finally:
        _thread_state.fault = None


def _is_write_event(event: str, arguments: tuple[Any, ...]) -> bool:
    if event == "open":
        _, _, flags = arguments
        return bool(flags & (os.O_WRONLY | os.O_RDWR))
    return event in _WRITE_EVENTS


def _handle_audit_event(event: str, arguments: tuple[Any, ...]) -> None:
    fault: InjectedFault | None = getattr(_thread_state, "fault", None)
    if fault is None or not _is_write_event(event, arguments):
        return
    if event != "subprocess.Popen" and not str(arguments[0]).startswith(fault.directories):
        return
    if fault.has_fired and fault.is_fatal:
        raise SimulatedKill
    fault.remaining_writes -= 1
    if fault.remaining_writes == -1:
        fault.has_fired = True
        raise SimulatedKill if fault.is_fatal else OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


sys.addaudithook(_handle_audit_event)
