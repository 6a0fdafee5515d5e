"""Starts a shell's commands through its supervisor, collects their output, and enforces the sandbox's limits.

All commands of a step descend from one supervisor. So the sandbox is set up once, and a command can reach and signal
the servers that an earlier command started, but no other process.
"""

import contextvars
import logging
import os
import selectors
import socket
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from orchestrator.records.check_results import SandboxDenial
from orchestrator.sandbox import limits, processes
from orchestrator.sandbox.job import CHUNK_BYTES, KILLED_EXIT_CODE, Job
from orchestrator.sandbox.launch_spec import build_sandbox_spec
from orchestrator.sandbox.network.gateway import Gateway
from orchestrator.sandbox.network.indexes.loader import load_index_config
from orchestrator.sandbox.network.tool_config import ToolConfig
from orchestrator.sandbox.output import OutputBuffer
from orchestrator.sandbox.policy import PRIVATE_TMP, SandboxPolicy
from orchestrator.sandbox.process_tree import ProcessTree
from orchestrator.sandbox.support import SandboxUnavailableError
from orchestrator.sandbox.user_database import build_user_database_files
from orchestrator.text import truncate_line

logger = logging.getLogger(__name__)

_STARTUP_TIMEOUT_SECONDS = 5
_MAX_RECEIVED_SOCKETS = 253  # The kernel's limit for one message.


class ShellSupervisor:
    """A process tree, and a thread that reads the supervisor's messages and the commands' output."""

    def __init__(
        self,
        working_directory: Path,
        env: Mapping[str, str],
        policy: SandboxPolicy | None,
        network_owner: ShellSupervisor | None = None,
    ) -> None:
        """Start the processes. They use the private network of `network_owner`, if it has one."""
        self.has_exited = False
        self._policy = policy
        self._jobs: dict[str, Job] = {}
        self._jobs_lock = threading.Lock()
        self._send_lock = threading.Lock()
        self._startup_finished = threading.Event()
        self._startup_error = ""
        self._next_check_time: float | None = None
        """When to check the limits. It is None while only the supervisor runs."""
        self.unreported_denials: list[SandboxDenial] = []
        """What the sandbox has done while no command was running. The next command reports it."""
        self._gateway: Gateway | None = None
        self._owns_gateway = network_owner is None
        self._tool_config: ToolConfig | None = None
        sandbox_spec = None
        if policy:
            indexes = load_index_config(policy.project_files)
            network_owner_pid = 0
            if network_owner:
                network_owner.wait_until_ready()
                self._gateway = network_owner._gateway
                network_owner_pid = network_owner._tree.guard_pid if self._gateway else 0
            elif policy.has_private_network:
                self._gateway = Gateway(policy.config, policy.config_key, indexes, policy.project_files)
            self._tool_config = ToolConfig(indexes, env, policy.config.env, has_gateway=self._gateway is not None)
            if not policy.uses_namespaces:
                self._tool_config.write_user_files(policy.writable_paths)
            files = build_user_database_files(env.get("HOME")) | self._tool_config.files
            sandbox_spec = build_sandbox_spec(policy, Path(env["TMPDIR"]), self._gateway, network_owner_pid, files)
            env = self._tool_config.env
            if policy.has_private_tmp:  # The host's path can be too long for the address of a Unix socket.
                env["TMPDIR"] = str(PRIVATE_TMP)
        self._tree: ProcessTree = ProcessTree(working_directory, env, sandbox_spec)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._tree.channel, selectors.EVENT_READ)
        # With the caller's context, the thread's log records get the run id and the step id.
        self._reader_thread = threading.Thread(
            target=self._read_messages, name="shell", daemon=True, context=contextvars.copy_context()
        )
        self._reader_thread.start()

    def wait_until_ready(self) -> None:
        """Wait until the supervisor accepts commands. Raise SandboxUnavailableError if it cannot start."""
        self._startup_finished.wait()
        if self._startup_error:
            raise SandboxUnavailableError(self._startup_error)

    def start_job(self, script: bytes, pipe_path: Path, output: OutputBuffer) -> Job:
        """Start `script`. Its output goes to `output`, through a named pipe that is created at `pipe_path`."""
        self.wait_until_ready()
        job = Job.create(output, pipe_path, self._tree.find_host_pid)
        with self._jobs_lock:
            self._jobs[pipe_path.name] = job
            has_exited = self.has_exited
        if has_exited:
            self._abort_jobs()
        with suppress(OSError), self._send_lock:  # If the supervisor has just died, the reader thread ends the job.
            self._tree.channel.sendall(os.fsencode(pipe_path) + b"\0" + script + b"\0")
        return job

    def measure_unlinked_bytes(self, directory: Path) -> int:
        """Return the size of the deleted files that commands hold open on the file system of `directory`."""
        return processes.measure_unlinked_bytes(self._tree.guard_pid, directory.stat().st_dev)

    def close(self) -> None:
        """Kill the guard, the supervisor and all their descendants."""
        self._startup_finished.wait(_STARTUP_TIMEOUT_SECONDS)
        self._tree.close()
        self._reader_thread.join()
        self._tree.channel.close()
        if self._gateway and self._owns_gateway:
            self._gateway.close()

    def _read_messages(self) -> None:
        try:
            lines = self._read_lines()
            self._read_startup_messages(lines)
            for line in lines:
                self._handle_message(*line.split())
        except OSError as error:
            logger.exception("Cannot serve the shell")
            if not self._startup_finished.is_set():
                self._startup_error = str(error)
        finally:
            self._abort_jobs()
            for key in list(self._selector.get_map().values()):
                if key.data:
                    os.close(key.fd)
            self._selector.close()
            self._startup_finished.set()

    def _read_startup_messages(self, lines: Iterator[str]) -> None:
        is_ready = False
        last_error_line = ""
        for line in lines:
            if line == "ready":
                is_ready = True
            elif line.startswith("supervisor "):
                self._tree.supervisor_pid = int(line.split()[1])
            elif line:  # The channel is also the launcher's standard error.
                logger.info("Sandbox launcher: %s", line)
                last_error_line = line
            if is_ready and self._tree.supervisor_pid:
                self._startup_finished.set()
                return
        self._startup_error = truncate_line(last_error_line, 300) or "the shell did not start"

    def _read_lines(self) -> Iterator[str]:
        partial_line = b""
        while data := self._receive_from_channel():
            *lines, partial_line = (partial_line + data).split(b"\n")
            yield from (line.decode(errors="replace") for line in lines)

    def _receive_from_channel(self) -> bytes:
        """Collect the jobs' output until the channel is readable, and return its data, which is empty at its end."""
        is_channel_readable = False
        while not is_channel_readable:
            orphaned_job_names = []
            if self._next_check_time and time.monotonic() >= self._next_check_time:
                self._enforce_limits()
                orphaned_job_names = self._list_orphaned_jobs()
            for key, _ in self._selector.select(self._next_check_time and limits.POLL_SECONDS):
                if key.data is None:
                    is_channel_readable = True
                elif key.data.drain_output(max_chunks=1):
                    self._selector.unregister(key.fd)
                    os.close(key.fd)
            if not is_channel_readable:  # A parent that has exited normally has sent its message before.
                for job_name in orphaned_job_names:
                    self._handle_message(job_name, "exit", str(KILLED_EXIT_CODE))
        max_sockets = 0 if self._startup_finished.is_set() else _MAX_RECEIVED_SOCKETS
        try:
            data, descriptors, _, _ = socket.recv_fds(self._tree.channel, CHUNK_BYTES, max_sockets)
        except ConnectionError:
            return b""
        if descriptors and self._gateway:
            for descriptor in descriptors:
                os.set_inheritable(descriptor, False)  # noqa: FBT003
            self._gateway.start([socket.socket(fileno=descriptor) for descriptor in descriptors])
        return data

    def _list_orphaned_jobs(self) -> list[str]:
        """Return the names of the jobs whose parent has ended. `pkill bash` kills it, but not PID 1, the supervisor."""
        with self._jobs_lock:
            jobs = list(self._jobs.items())
        return [name for name, job in jobs if job.parent_pid and self._tree.is_process_gone(job.parent_pid)]

    def _handle_message(self, job_name: str, kind: str, value: str, parent_pid: str = "0") -> None:
        if not (job := self._jobs.get(job_name)):  # A limit has ended it.
            return
        if kind == "pid":
            job.pid = int(value)
            job.parent_pid = int(parent_pid)
            self._selector.register(job.read_descriptor, selectors.EVENT_READ, job)
            job.started.set()
            self._next_check_time = self._next_check_time or time.monotonic() + limits.POLL_SECONDS
            return
        exit_code = int(value)
        if exit_code and self._enforce_limits():
            return
        del self._jobs[job_name]
        job.drain_output()
        denials = self._take_denials()
        if exit_code and self._policy and (denial := self._policy.limits.explain_fork_failure(job.output.get_text())):
            denials.append(denial)
        if exit_code and self._tool_config:
            denials += self._tool_config.explain_withheld_logins(job.output.get_text())
        job.finish(exit_code, denials)

    def _enforce_limits(self) -> bool:
        """Kill all commands if they exceed a limit, and return whether they did."""
        self._next_check_time = None
        if not (self._policy and limits.IS_SUPPORTED):
            return False
        directories = self._tree.list_process_directories()
        if violation := self._policy.limits.find_violation(directories, self._tree.measure_scratch_bytes()):
            logger.info("%s", violation.description)
            self._tree.kill_commands()
            self.unreported_denials.append(violation)
            self._abort_jobs()
        elif len(directories) > 1 or self._jobs:
            self._next_check_time = time.monotonic() + limits.POLL_SECONDS
        return bool(violation)

    def _take_denials(self) -> list[SandboxDenial]:
        refusals = self._gateway.take_refusals() if self._gateway else []
        denials = [*self.unreported_denials, *refusals]
        self.unreported_denials = []
        return denials

    def _abort_jobs(self) -> None:
        with self._jobs_lock:
            self.has_exited = True
            jobs = self._jobs
            self._jobs = {}
        started_jobs = [job for job in jobs.values() if job.pid]
        denials = self._take_denials() if started_jobs else []
        for job in jobs.values():
            job.drain_output()
            job.finish(KILLED_EXIT_CODE, denials)
            if job.pid is None:  # The selector owns the descriptor of a job that has begun.
                os.close(job.read_descriptor)
