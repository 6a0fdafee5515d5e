"""A script that runs the private Redis, reserves disk space for it, and stops it when it is idle.

    python -I -S redis_supervisor.py IDLE_SECONDS LOCK_DESCRIPTOR PROGRAM CONFIGURATION

It runs in that Redis's directory, where every client process holds a shared lock on in-use.lock.
"""

import ctypes
import fcntl
import os
import subprocess
import sys
import time
from contextlib import suppress

POLL_SECONDS = 0.1
MAX_RESERVE_BYTES = 64_000_000
FREE_SPACE_DIVISOR = 8
_FALLOC_FL_KEEP_SIZE = 1
_libc = ctypes.CDLL(None, use_errno=True)


def reserve_disk_space() -> None:
    """Allocate blocks past the end of the append-only file. Only Redis's appends can use them.

    A separate file that is deleted when the disk fills would not do: whatever filled the disk would take its space.
    """
    with open("appendonlydir/appendonly.aof.manifest") as manifest:
        current_name = manifest.readlines()[-1].split()[1]  # Each line reads `file NAME seq NUMBER type TYPE`.
    with open(os.path.join("appendonlydir", current_name), "r+b") as file:
        file_status = os.fstat(file.fileno())
        disk_status = os.fstatvfs(file.fileno())
        reserved_bytes = max(file_status.st_blocks * 512 - file_status.st_size, 0)
        available_bytes = disk_status.f_bavail * disk_status.f_frsize + reserved_bytes
        target_bytes = min(available_bytes // FREE_SPACE_DIVISOR, MAX_RESERVE_BYTES)
        if reserved_bytes >= target_bytes * 3 // 4:
            return
        offset = ctypes.c_int64(file_status.st_size)
        if _libc.fallocate(file.fileno(), _FALLOC_FL_KEEP_SIZE, offset, ctypes.c_int64(target_bytes)):
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def try_reserve_disk_space(reported_errnos: set[int | None]) -> None:
    """Reserve disk space, and log a failure unless its errno is already in `reported_errnos`."""
    try:
        reserve_disk_space()
    except FileNotFoundError:
        pass  # Redis is starting, or is replacing the file.
    except OSError as error:
        if error.errno not in reported_errnos:
            reported_errnos.add(error.errno)
            with suppress(OSError):  # The log is on the same disk.
                print(f"Can't reserve disk space for Redis: {error.strerror}", file=sys.stderr)


def supervise_server(idle_seconds: float, lock_descriptor: int, command: list[str]) -> None:
    """Run `command` until it exits, or until it has had no client process for `idle_seconds` and is not pinned."""
    server = subprocess.Popen(command, pass_fds=[lock_descriptor])
    last_used_at = time.monotonic()
    reported_errnos: set[int | None] = set()
    with open("in-use.lock", "ab") as in_use_lock:
        while server.poll() is None:
            time.sleep(POLL_SECONDS)
            if sys.platform == "linux":
                try_reserve_disk_space(reported_errnos)
            try:
                fcntl.flock(in_use_lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                last_used_at = time.monotonic()
                continue
            if time.monotonic() - last_used_at > idle_seconds and not os.path.exists("pinned"):
                server.terminate()
                server.wait()
            fcntl.flock(in_use_lock, fcntl.LOCK_UN)


if __name__ == "__main__":
    supervise_server(float(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
