"""A command that a shell has started."""

import os
import signal
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from orchestrator.records.check_results import SandboxDenial
from orchestrator.sandbox import processes
from orchestrator.sandbox.output import OutputBuffer

KILLED_EXIT_CODE = 137
"""The exit code that bash reports for SIGKILL."""
CHUNK_BYTES = 65536
_KILL_TIMEOUT_SECONDS = 2
_MAX_FINAL_CHUNKS = 16  # All that a pipe can hold, but not all that a verbose background server keeps adding.


@dataclass(eq=False)
class Job:
    """A started command. It has ended when its shell has, even if it left processes in the background."""

    output: OutputBuffer
    pipe_path: Path
    read_descriptor: int
    write_descriptor: int
    """Open until the command ends, so that the reader sees no end of file before the command has begun."""
    find_host_pid: Callable[[int], int | None]
    pid: int | None = None
    """The id by which other commands know it. It is None until the command has begun."""
    parent_pid: int = 0
    """The id of the subshell that waits for it and reports its exit code, or 0 if that is unknown."""
    exit_code: int | None = None
    timed_out: bool = False
    denials: Sequence[SandboxDenial] = ()
    """What the sandbox has refused or killed. The output ends with their descriptions."""
    started: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)

    @classmethod
    def create(cls, output: OutputBuffer, pipe_path: Path, find_host_pid: Callable[[int], int | None]) -> Self:
        """Create a named pipe at `pipe_path`, and return a job that reads it into `output`."""
        os.mkfifo(pipe_path, 0o600)
        read_descriptor = os.open(pipe_path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
        write_descriptor = os.open(pipe_path, os.O_WRONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
        return cls(output, pipe_path, read_descriptor, write_descriptor, find_host_pid)

    @property
    def succeeded(self) -> bool:
        return self.exit_code == 0 and not self.timed_out

    def kill(self, *, flush_output: bool = False) -> None:
        """Kill the command and its descendants, and wait briefly for it to end.

        With `flush_output`, its Python processes are interrupted first, so that their buffered output is not lost.
        """
        if self.started.wait(_KILL_TIMEOUT_SECONDS) and self.pid and (host_pid := self.find_host_pid(self.pid)):
            if flush_output:
                processes.interrupt_python_processes(host_pid)
            processes.kill_process_group(host_pid)
        self.ended.wait(_KILL_TIMEOUT_SECONDS)

    def interrupt(self) -> bool:
        """Send SIGINT to the command's process group, and return whether the command was running."""
        if not self.pid or self.ended.is_set():
            return False
        if host_pid := self.find_host_pid(self.pid):
            with suppress(ProcessLookupError):
                os.killpg(host_pid, signal.SIGINT)
        return True

    def drain_output(self, max_chunks: int = _MAX_FINAL_CHUNKS) -> bool:
        """Move the available data from the pipe to `output`. Return whether the pipe has no writers left."""
        with suppress(BlockingIOError):
            for _ in range(max_chunks):
                if not (data := os.read(self.read_descriptor, CHUNK_BYTES)):
                    return True
                self.output.add(data)
        return False

    def finish(self, exit_code: int, denials: Sequence[SandboxDenial]) -> None:
        """Record the command's end, and wake the threads that wait for it."""
        os.close(self.write_descriptor)
        with suppress(OSError):
            self.pipe_path.unlink()
        self.denials = denials
        self.output.footer = "\n".join(f"[sandbox: {denial.description}]" for denial in denials)
        self.exit_code = exit_code
        self.started.set()
        self.ended.set()
