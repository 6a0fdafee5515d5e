"""Starts an app on a free port, and waits until it responds."""

import re
import socket
import time
from dataclasses import dataclass
from http import HTTPStatus

from orchestrator.errors import OrchestratorError, StepCancelledError
from orchestrator.sandbox.job import Job
from orchestrator.sandbox.shell import Shell
from orchestrator.text import truncate_middle

MAX_LOG_CHARACTERS = 3000
DAEMON_TIMEOUT_SECONDS = 10
REQUEST_TIMEOUT_SECONDS = 10
POLL_SECONDS = 0.05
_PROBE_COMMAND = (
    "exec 3<>/dev/tcp/localhost/$PORT && "
    r"printf 'GET / HTTP/1.1\r\nHost: localhost:%s\r\nConnection: close\r\n\r\n' $PORT >&3 && "
    'read -r status_line <&3 && echo "$status_line"'
)
_STARTING_STATUSES = (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)


class AppStartError(OrchestratorError):
    """The app exited or timed out before it responded. The message includes its log."""

    def __init__(self, message: str, *, exited_cleanly: bool) -> None:
        super().__init__(message)
        self.exited_cleanly = exited_cleanly


@dataclass(frozen=True)
class AppProcess:
    """A started app. It runs until `shell` is closed."""

    port: int
    job: Job
    shell: Shell

    @property
    def log(self) -> str:
        output = self.job.output.get_text().replace(f"{self.shell.working_directory}/", "")
        return truncate_middle(output.strip(), MAX_LOG_CHARACTERS)

    def is_responding(self) -> bool:
        """Request the app's root page. A command does that, because the worker is outside the app's network."""
        job = self.shell.run(_PROBE_COMMAND, REQUEST_TIMEOUT_SECONDS, {"PORT": str(self.port)})
        status = re.match(r"HTTP/\S+ (\d+)", job.output.get_text())
        return status is not None and int(status[1]) not in _STARTING_STATUSES


def start_app(shell: Shell, command: str, timeout: float) -> AppProcess:
    """Run `command` with a free port in $PORT, and wait for up to `timeout` seconds until that port responds."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    app = AppProcess(port, shell.start(command, {"PORT": str(port)}), shell)
    deadline = time.monotonic() + timeout
    while not app.is_responding():
        if app.job.succeeded:  # It may have left a server in the background.
            deadline = min(deadline, time.monotonic() + DAEMON_TIMEOUT_SECONDS)
        if app.job.exit_code or time.monotonic() >= deadline:
            exit_code = app.job.exit_code
            failure = f"did not answer on $PORT in {timeout:g} s" if exit_code is None else f"exited with {exit_code}"
            raise AppStartError(f"`{command}` {failure}:\n{app.log or '(no output)'}", exited_cleanly=app.job.succeeded)
        if shell.cancelled.wait(POLL_SECONDS):
            raise StepCancelledError("the app's start was cancelled")
    return app
