"""Checks the memory and the processes of a sandbox against its limits.

An unprivileged worker cannot count on a cgroup, and RLIMIT_AS breaks the JVM, Go and V8, which reserve far more address
space than they use. So the worker measures what is in use.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, Self

import psutil
from pydantic import ByteSize

from orchestrator.records.check_results import SandboxDenial
from orchestrator.scenario import SandboxConfig

IS_SUPPORTED = psutil.LINUX
POLL_SECONDS = 0.1
DEFAULT_MEMORY_FRACTION = 0.75
DEFAULT_TASKS_PER_CPU = 256
MIN_DEFAULT_TASKS = 4096
_TASK_MARGIN = 16
_KILLED_PREFIX = "All commands were killed, because they exceeded"
_CGROUP_MEMORY_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
_THREADS_FIELD = 17
_RESIDENT_PAGES_FIELD = 21
"""Like `_THREADS_FIELD`, an index into the fields of /proc/PID/stat that follow the program's name."""
_FORK_FAILURE = re.compile(
    r"fork.*Resource temporarily unavailable|can't start new thread"
    r"|unable to create (?:new )?native thread|spawn .*EAGAIN"
)


@dataclass(frozen=True)
class ResourceLimits:
    """The limits on all processes of one sandbox together. Messages call their configuration `config_key`."""

    memory_bytes: int
    task_count: int
    config_key: str

    @classmethod
    def from_config(cls, config: SandboxConfig, config_key: str) -> Self:
        default_task_count = max(MIN_DEFAULT_TASKS, DEFAULT_TASKS_PER_CPU * (os.process_cpu_count() or 1))
        return cls(
            memory_bytes=config.memory or int(_measure_host_memory() * DEFAULT_MEMORY_FRACTION),
            task_count=config.processes or default_task_count,
            config_key=config_key,
        )

    @property
    def hard_task_count(self) -> int:
        """The count at which `fork` fails. It is above the limit, so that a check can see that it was exceeded."""
        return self.task_count + _TASK_MARGIN

    def find_violation(self, process_directories: Iterable[str], scratch_bytes: int) -> SandboxDenial | None:
        """Return the limit that is exceeded, if any.

        Args:
            process_directories: The directory in /proc of each process.
            scratch_bytes: The size of the sandbox's files in memory.
        """
        task_count = 0
        resident_bytes = {}
        for directory in process_directories:
            with suppress(OSError, IndexError):  # The process has exited.
                fields = Path(directory, "stat").read_bytes().rpartition(b")")[2].split()
                task_count += int(fields[_THREADS_FIELD])
                resident_bytes[directory] = int(fields[_RESIDENT_PAGES_FIELD]) * _PAGE_BYTES
        if task_count > self.task_count:
            return self._build_denial("processes", _KILLED_PREFIX)
        # The exact figure is slow to read, and is never above this sum.
        may_exceed_memory = sum(resident_bytes.values()) + scratch_bytes >= self.memory_bytes
        if may_exceed_memory and _measure_memory(resident_bytes, scratch_bytes) >= self.memory_bytes:
            return self._build_denial("memory", _KILLED_PREFIX)
        return None

    def explain_fork_failure(self, output: str) -> SandboxDenial | None:
        """Return the limit on processes if `output` shows that it was hit between two checks."""
        return self._build_denial("processes", "It may have reached") if _FORK_FAILURE.search(output) else None

    def _build_denial(self, key: Literal["memory", "processes"], prefix: str) -> SandboxDenial:
        if key == "memory":
            limit = f"{ByteSize(self.memory_bytes).human_readable(decimal=True)} of memory"
        else:
            limit = f"{self.task_count} processes and threads"
        description = f"{prefix} the limit of {limit} (`{self.config_key}.{key}`)."
        return SandboxDenial(subject=key, description=description, is_limit=True)


def _measure_memory(resident_bytes: dict[str, int], scratch_bytes: int) -> int:
    """Return the memory that the kernel cannot reclaim. A page that several processes share counts once."""
    private_bytes = 0
    shared_bytes = 0
    for directory, size in resident_bytes.items():
        try:
            sizes = dict(re.findall(r"(\w+): +(\d+) kB", Path(directory, "smaps_rollup").read_text()))
        except PermissionError:  # The process has made itself non-dumpable.
            private_bytes += size
        except OSError:
            continue
        else:
            private_bytes += int(sizes.get("Pss_Anon", 0)) * 1024
            shared_bytes += int(sizes.get("Pss_Shmem", 0)) * 1024
    return private_bytes + max(shared_bytes, scratch_bytes)  # A mapped file in /dev/shm is in both figures.


@cache
def _measure_host_memory() -> int:
    """Return the memory of the machine or, if that is less, of the container."""
    sizes = [psutil.virtual_memory().total]
    for path in _CGROUP_MEMORY_FILES:
        with suppress(OSError, ValueError):  # It is missing, or its content is "max".
            sizes.append(int(Path(path).read_text()))
    return min(sizes)
