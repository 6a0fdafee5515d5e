"""Kills the processes that a step started. A shell's guard runs this file as a script when its worker dies."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil

KILL_TIMEOUT_SECONDS = 5
GUARD_SCRIPT = 'exec >/dev/null 2>&1; read -r _; exec "$@"'
"""Waits for the end of its input, and then executes its arguments.

A guard's input is a pipe from its parent, which the kernel closes however the parent dies.
"""
_STAT_BLOCK_BYTES = 512
_INTERRUPT_TIMEOUT_SECONDS = 1
_INTERRUPT_POLL_SECONDS = 0.01


def kill_on_parent_death(process_group_id: int) -> subprocess.Popen[bytes]:
    """Start a guard that kills the group `process_group_id` when this process dies, even from SIGKILL.

    Keep a reference to the returned guard. Its `communicate()` kills the group at once, and reaps the guard.
    """
    kill_command = ["sh", "-c", 'kill -9 "-$0"', str(process_group_id)]
    return subprocess.Popen(
        ["sh", "-c", GUARD_SCRIPT, "guard", *kill_command],
        stdin=subprocess.PIPE,
        env={"PATH": os.defpath},
        start_new_session=True,
    )


def kill_descendants(guard_pid: int) -> None:
    """Kill the descendants of `guard_pid`, and the rest of its session, until none is left."""
    deadline = time.monotonic() + KILL_TIMEOUT_SECONDS
    while time.monotonic() < deadline and (pids := find_descendants(guard_pid)):
        for pid in pids:
            with suppress(ProcessLookupError, PermissionError):
                os.kill(pid, signal.SIGKILL)
        time.sleep(0.001)


def kill_namespace(init_pid: int, guard_pid: int) -> None:
    """Kill `init_pid`, a child of `guard_pid` and PID 1 of a namespace. It ends only after all others in it have."""
    deadline = time.monotonic() + KILL_TIMEOUT_SECONDS
    with suppress(psutil.NoSuchProcess):
        init = psutil.Process(init_pid)
        if init.ppid() == guard_pid:  # Otherwise it has exited, and its id was reused.
            init.kill()
            while init.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
                time.sleep(0.001)


def kill_process_group(leader_pid: int) -> None:
    """Kill the process group of `leader_pid`, and any descendants that have left the group."""
    descendants = []
    with suppress(psutil.Error):
        descendants = psutil.Process(leader_pid).children(recursive=True)
    # The group is first: a shell that outlived its child would report that, and run its next line.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader_pid, signal.SIGKILL)
    _kill_processes(descendants)


def interrupt_python_processes(leader_pid: int) -> None:
    """Interrupt the Python processes of a command that is about to be killed, and wait briefly for them to exit.

    Python buffers its output to a pipe. After SIGINT it writes that output, and a traceback. Other processes that
    have children are suspended, so that a script does not continue with its next line.
    """
    python_processes = []
    descendants = []
    with suppress(psutil.Error):
        leader = psutil.Process(leader_pid)
        descendants = leader.children(recursive=True)
        parent_pids = {process.ppid() for process in descendants}
        for process in (leader, *descendants):
            with suppress(psutil.Error):
                if Path(process.exe()).name.lower().startswith(("python", "pypy")):
                    python_processes.append(process)
                elif process.pid in parent_pids:
                    process.suspend()
    deadline = time.monotonic() + _INTERRUPT_TIMEOUT_SECONDS
    for process in python_processes:
        with suppress(psutil.Error):
            process.send_signal(signal.SIGINT)
            while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
                time.sleep(_INTERRUPT_POLL_SECONDS)
    _kill_processes(descendants)  # Those whose parent has exited are no longer below the leader.


def _kill_processes(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def measure_unlinked_bytes(guard_pid: int, device: int) -> int:
    """Return the size of the deleted files on `device` that descendants of `guard_pid` hold open. It needs /proc."""
    size_by_inode = {}
    for pid in find_descendants(guard_pid):
        for descriptor in Path(f"/proc/{pid}/fd").glob("*"):
            with suppress(OSError):  # The process has closed it, or has exited.
                status = descriptor.stat()
                if status.st_dev == device and not status.st_nlink:
                    size_by_inode[status.st_ino] = status.st_blocks * _STAT_BLOCK_BYTES
    return sum(size_by_inode.values())


def find_host_pid(guard_pid: int, leader_pid: int) -> int | None:
    """Return the host's id of the group leader `leader_pid` in the PID namespace below `guard_pid`.

    The leader may have exited. The result is None if its whole process group has.
    """
    depth = len(_read_group_ids(guard_pid))
    for pid in find_descendants(guard_pid):
        group_ids = _read_group_ids(pid)
        if group_ids[depth : depth + 1] == [leader_pid]:
            return group_ids[0]
    return None


def find_descendants(guard_pid: int) -> set[int]:
    """Return the ids of the running descendants of `guard_pid`."""
    pids = set()
    with suppress(psutil.NoSuchProcess):
        pids = {child.pid for child in psutil.Process(guard_pid).children(recursive=True)}
    if not psutil.LINUX:  # Other systems reparent orphans to init, not to the guard.
        for pid in psutil.pids():
            with suppress(ProcessLookupError, PermissionError):
                if os.getsid(pid) == guard_pid:
                    pids.add(pid)
    return {pid for pid in pids - {guard_pid} if _is_running(pid)}


def _read_group_ids(pid: int) -> list[int]:
    """Return the process group of `pid` in each PID namespace, the outermost first, or none if it has exited."""
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_bytes().splitlines():
            if line.startswith(b"NSpgid:"):
                return [int(value) for value in line.split()[1:]]
    return []


def _is_running(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


if __name__ == "__main__":
    kill_descendants(os.getpid())
