"""Starts and ends the processes behind a shell: a guard, and below it the supervisor that starts each command."""

import marshal
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

from orchestrator.errors import RunAbortedError
from orchestrator.sandbox import processes
from orchestrator.sandbox.launcher.mounts import SCRATCH_TARGETS
from orchestrator.sandbox.launcher.spec import LaunchSpec, SandboxSpec

# It reads a pipe's path and a script, and replies "<pipe> pid N PARENT", then "<pipe> exit N". Its channel is a socket
# because, unlike a pipe, a command cannot open that through /proc to forge an exit code. Bash 3 has no BASHPID.
# A subshell starts each job, because a bash that has had one keeps half a megabyte for its job table.
_SUPERVISOR_SCRIPT = """\
exec 3<&0 </dev/null &>/dev/null; set -m; echo ready >&3; \
while IFS= read -rd '' -u3 __pipe && IFS= read -rd '' -u3 __script; do \
  ( { set -m; (exec 3<&-; set +m; eval "$__script") &>"$__pipe" & \
      echo "${__pipe##*/} pid $! ${BASHPID:-0}" >&3; wait $!; echo "${__pipe##*/} exit $?" >&3; } & ); \
done
"""
"""A single line, because bash adds the line number of `eval` to those in a command's error messages."""
_LAUNCHER_CODE = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from orchestrator.sandbox.launcher.main import launch_shell; launch_shell(int(sys.argv[2]))"
)


class ProcessTree:
    """The guard and its descendants. The guard kills them when this process dies."""

    def __init__(self, working_directory: Path, env: Mapping[str, str], sandbox: SandboxSpec | None) -> None:
        """Start the launcher, without waiting for it. Its messages and errors arrive on `channel`."""
        self.supervisor_pid = 0
        """The supervisor's id on the host. The reader of `channel` sets it."""
        self._has_pid_namespace = bool(sandbox and sandbox["namespaces"])
        bash_command = [_find_bash(), "orchestrator", "--noprofile", "--norc", "-c"]
        spec = LaunchSpec(
            guard_command=[*bash_command, processes.GUARD_SCRIPT, "guard", sys.executable, "-I", processes.__file__],
            supervisor_command=[*bash_command, _SUPERVISOR_SCRIPT, "bash"],
            working_directory=str(working_directory),
            sandbox=sandbox,
        )
        package_root = Path(__file__).parents[2]
        self.channel, child_channel = socket.socketpair()
        with child_channel:
            self._guard = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _LAUNCHER_CODE, package_root, str(child_channel.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=child_channel.fileno(),
                pass_fds=[child_channel.fileno()],
                cwd="/",
                env=env,
                start_new_session=True,
            )
        with suppress(OSError):  # If the launcher has failed, its error is on the channel.
            self.channel.sendall(marshal.dumps(cast(Any, spec)))

    @property
    def guard_pid(self) -> int:
        return self._guard.pid

    @property
    def _proc_directory(self) -> Path:
        return Path(f"/proc/{self.supervisor_pid}/root/proc")

    def is_process_gone(self, pid: int) -> bool:
        """Return whether the PID namespace still runs, but without the process `pid`."""
        return (
            self._has_pid_namespace
            and not (self._proc_directory / str(pid)).exists()
            and (self._proc_directory / "1").exists()
        )

    def find_host_pid(self, pid: int) -> int | None:
        """Return the host's id of the group leader that commands know as `pid`, or None if its group has exited."""
        return processes.find_host_pid(self.guard_pid, pid) if self._has_pid_namespace else pid

    def list_process_directories(self) -> list[str]:
        """Return the directory in /proc of each process below the guard."""
        if not self._has_pid_namespace:
            return [f"/proc/{pid}" for pid in processes.find_descendants(self.guard_pid)]
        with suppress(OSError), os.scandir(self._proc_directory) as entries:  # The supervisor may have exited.
            return [entry.path for entry in entries if entry.name.isdigit()]
        return []

    def measure_scratch_bytes(self) -> int:
        """Return the size of the sandbox's files in memory."""
        if self._has_pid_namespace:
            with suppress(OSError):
                return shutil.disk_usage(f"/proc/{self.supervisor_pid}/root{SCRATCH_TARGETS[0]}").used
        return 0

    def kill_commands(self) -> None:
        """Kill the supervisor and all its descendants, and wait until they have ended."""
        if self._has_pid_namespace and self.supervisor_pid:
            processes.kill_namespace(self.supervisor_pid, self.guard_pid)
        else:
            processes.kill_descendants(self.guard_pid)

    def close(self) -> None:
        """Kill the guard and its descendants, and end the input of `channel`."""
        self.kill_commands()
        self._guard.kill()
        self._guard.communicate()
        with suppress(OSError):
            self.channel.shutdown(socket.SHUT_RDWR)


@cache
def _find_bash() -> str:
    if bash := shutil.which("bash", path=os.defpath) or shutil.which("bash"):
        return bash
    raise RunAbortedError("commands require bash, which is not on PATH")
