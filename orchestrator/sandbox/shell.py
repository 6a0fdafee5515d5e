"""Runs commands in a sandboxed shell, whose processes are killed when its step ends or its worker dies."""

import logging
import secrets
import shlex
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Protocol

from orchestrator.errors import StepCancelledError
from orchestrator.sandbox.job import Job
from orchestrator.sandbox.output import OutputBuffer
from orchestrator.sandbox.policy import SandboxPolicy
from orchestrator.sandbox.supervisor import ShellSupervisor

logger = logging.getLogger(__name__)

CANCELLATION_POLL_SECONDS = 0.05


class CommandGuard(Protocol):
    """Supervises the commands of a shell. See DiskGuard."""

    def run_command(self, command: str, execute: Callable[[], Job]) -> Job: ...

    def take_notice(self) -> str: ...


class CommandRunner(Protocol):
    """What an agent's tools need in order to run commands. A run uses a Shell, and chat uses a ChatCommandRunner."""

    @property
    def working_directory(self) -> Path: ...

    @property
    def env(self) -> Mapping[str, str]: ...

    @property
    def policy(self) -> SandboxPolicy | None:
        """The policy that file tools must enforce, or None if there is no sandbox."""

    @property
    def cancelled(self) -> threading.Event: ...

    @property
    def command_guard(self) -> CommandGuard | None: ...

    def run(self, command: str, timeout: float, env: Mapping[str, str] | None = None) -> Job:
        """Run `command` with the extra variables `env`, and kill it after `timeout` seconds.

        Raises:
            StepCancelledError: `cancelled` was set. The command has been killed.
        """

    def close(self) -> None:
        """Kill every process that a command started. The runner can be used again afterwards."""


class Shell:
    """A thread-safe CommandRunner that applies one policy to all commands."""

    def __init__(
        self,
        working_directory: Path,
        env: Mapping[str, str],
        policy: SandboxPolicy | None,
        output_directory: Path,
        cancelled: threading.Event,
    ) -> None:
        """Create the shell. No process starts before the first command.

        Args:
            working_directory: The directory that each command starts in.
            env: The environment of each command. It must have TMPDIR, which the sandbox shows as /tmp.
            policy: None disables the sandbox.
            output_directory: Receives long output. Commands must not be able to write to it.
            cancelled: Interrupts `run` when set.
        """
        self.working_directory = working_directory
        self.env = env
        self.policy = policy
        self.cancelled = cancelled
        self.command_guard: CommandGuard | None = None
        self._output_directory = output_directory
        self._lock = threading.Lock()
        self._supervisor: ShellSupervisor | None = None
        self._network_owner: Shell | None = None

    def start_supervisor(self) -> ShellSupervisor:
        """Start the supervisor unless it is running, and return it without waiting until it is ready."""
        with self._lock:
            if self._supervisor is None or self._supervisor.has_exited:
                # A limit or a command has killed the supervisor. The next command gets a new one.
                denials = self._supervisor.unreported_denials if self._supervisor else []
                self._close_supervisor()
                network_owner = self._network_owner.start_supervisor() if self._network_owner else None
                self._supervisor = ShellSupervisor(self.working_directory, self.env, self.policy, network_owner)
                self._supervisor.unreported_denials = denials
            return self._supervisor

    def join_network(self, owner: Shell) -> None:
        """Kill this shell's processes, and run its later commands in the network of `owner`."""
        self.close()
        self._network_owner = owner

    def start(self, command: str, env: Mapping[str, str] | None = None) -> Job:
        """Start `command` with the extra variables `env`, and return without waiting for it."""
        job_name = secrets.token_hex(4)
        exports = "".join(f"export {shlex.quote(f'{name}={value}')}; " for name, value in (env or {}).items())
        script = (exports + command).replace("\0", "").encode(errors="replace")
        pipe_path = Path(self.env["TMPDIR"], f".{job_name}")
        output = OutputBuffer(self._output_directory / f"{job_name}.txt")
        return self.start_supervisor().start_job(script, pipe_path, output)

    def run(self, command: str, timeout: float, env: Mapping[str, str] | None = None) -> Job:
        """Run `command` with the extra variables `env`, and kill it after `timeout` seconds."""
        execute = partial(run_job, partial(self.start, command, env), timeout, self.cancelled)
        return self.command_guard.run_command(command, execute) if self.command_guard else execute()

    def measure_unlinked_bytes(self) -> int:
        """Return the disk space of the deleted files that commands still hold open."""
        with self._lock:
            return self._supervisor.measure_unlinked_bytes(self._output_directory) if self._supervisor else 0

    def close(self) -> None:
        """Kill every process that a command started. The shell can be used again afterwards."""
        with self._lock:
            self._close_supervisor()

    def _close_supervisor(self) -> None:
        if self._supervisor:
            self._supervisor.close()
            self._supervisor = None


def run_job(start_job: Callable[[], Job], timeout: float, cancelled: threading.Event) -> Job:
    """Call `start_job` and wait for the job. Kill it after `timeout` seconds, or when `cancelled` is set."""
    job = _wait_for_job(start_job(), timeout, cancelled)
    if job.pid or job.timed_out:
        return job
    # Without a process id it never began: the previous command had just killed the supervisor.
    logger.info("The shell's supervisor exited before a command began; starting the command again")
    return _wait_for_job(start_job(), timeout, cancelled)


def _wait_for_job(job: Job, timeout: float, cancelled: threading.Event) -> Job:
    deadline = time.monotonic() + timeout
    while not job.ended.wait(max(0, min(CANCELLATION_POLL_SECONDS, deadline - time.monotonic()))):
        if cancelled.is_set():
            job.kill()
            raise StepCancelledError("the command was cancelled")
        if time.monotonic() >= deadline:
            job.timed_out = True
            job.kill(flush_output=True)
            break
    return job
