"""The worker's client of driver.py. Chromium runs in its own Shell, which sandboxes it and limits its lifetime."""

import logging
import shlex
import sys
import time
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from orchestrator.browser.app_process import AppProcess
from orchestrator.errors import RunAbortedError, StepCancelledError
from orchestrator.filesystem import remove_path
from orchestrator.records.base import Record
from orchestrator.sandbox import environment
from orchestrator.sandbox.channel import JsonLineChannel
from orchestrator.sandbox.host_paths import list_installation_paths
from orchestrator.sandbox.job import Job
from orchestrator.sandbox.policy import build_policy
from orchestrator.sandbox.shell import Shell
from orchestrator.scenario import SandboxConfig
from orchestrator.text import truncate_line

logger = logging.getLogger(__name__)

REPLY_TIMEOUT_SECONDS = 120
_KEPT_VARIABLES = ("PYTHONUSERBASE", "NODE_EXTRA_CA_CERTS")
_DRIVER_SCRIPT = Path(__file__).with_name("driver.py")


class PageSnapshot(Record):
    """The page after an action. The driver's reply has these keys."""

    url: str = ""
    title: str = ""
    accessibility_tree: str = ""
    notes: tuple[str, ...] = ()
    """Console errors, failed requests and dialogs since the last action."""
    has_failed_request: bool = False
    """Whether a request to the app has failed since the last action."""
    status: int | None = None
    error: str = ""
    media_type: str = ""
    screenshot: str = ""
    """In Base64."""


class _DriverProcess(NamedTuple):
    job: Job
    channel: JsonLineChannel


class DriverClient:
    """Sends actions to the driver, which starts with the first action."""

    def __init__(self, executable: Path, app: AppProcess, directory: Path, private_paths: Sequence[Path]) -> None:
        """Prepare a sandbox in the network of `app`, in which Chromium can read none of the project's files.

        Args:
            executable: The path of Chromium.
            app: The app, whose port is the only one that pages can reach. If it has no sandbox, Chromium has none.
            directory: The only directory that Chromium can write to. Its contents are deleted.
            private_paths: Paths to deny even inside a toolchain.
        """
        home_directory = directory / "home"
        temporary_directory = directory / "tmp"
        output_directory = directory / "out"
        remove_path(directory)
        for subdirectory in (home_directory, temporary_directory, output_directory):
            subdirectory.mkdir(parents=True)
        policy = None
        if app_policy := app.shell.policy:
            config = app_policy.config.model_copy(update={"read": (), "write": (), "sockets": ()})
            writable_paths = [home_directory, temporary_directory]
            readable_paths = _list_runtime_paths(executable)
            policy = build_policy(readable_paths, writable_paths, private_paths, config, app_policy.isolation)
        env = environment.build_command_environment(
            SandboxConfig(), home_directory, temporary_directory, cache_directory=home_directory
        )
        # The user's settings for these languages are meant for the project, and the driver uses both.
        env = {
            name: value
            for name, value in env.items()
            if not name.startswith(("PYTHON", "NODE_")) or name in _KEPT_VARIABLES
        }
        self._shell = Shell(temporary_directory, env, policy, output_directory, app.shell.cancelled)
        self._shell.join_network(app.shell)
        self._command = shlex.join([sys.executable, "-P", str(_DRIVER_SCRIPT), str(executable), str(app.port)])
        self._process: _DriverProcess | None = None
        self._has_replied = False

    def send_action(self, arguments: Mapping[str, object], *, include_screenshot: bool) -> PageSnapshot:
        """Perform the action in the Browser tool's `arguments`, and return the page afterwards.

        If the browser crashes or times out, it is closed, and the snapshot has only `error`.
        """
        self._process = self._process or self._start_driver()
        job, channel = self._process
        channel.send({"arguments": arguments, "include_screenshot": include_screenshot})
        deadline = time.monotonic() + REPLY_TIMEOUT_SECONDS
        while not (replies := channel.poll()):
            if self._shell.cancelled.is_set():
                raise StepCancelledError("the browser action was cancelled")
            if job.ended.is_set() or time.monotonic() >= deadline:
                return self._handle_driver_failure(job)
        self._has_replied = True
        return PageSnapshot.model_validate_json(replies[0])

    def close(self) -> None:
        """Kill the driver and Chromium. The next action starts them again."""
        self._shell.close()
        if self._process:
            self._process.channel.close()
            self._process = None

    def _start_driver(self) -> _DriverProcess:
        requests_path = self._shell.working_directory / "requests"
        replies_path = self._shell.working_directory / "replies"
        remove_path(requests_path)
        remove_path(replies_path)
        channel = JsonLineChannel(requests_path, replies_path)
        try:
            return _DriverProcess(self._shell.start(f"{self._command} <requests >replies"), channel)
        except BaseException:
            channel.close()
            raise

    def _handle_driver_failure(self, job: Job) -> PageSnapshot:
        has_crashed = job.ended.is_set()
        self.close()
        if has_crashed and not self._has_replied:  # No attempt can pass without a browser, so pay for no more.
            output = job.output.get_text()
            last_error = output[max(output.rfind("Error: "), 0) :]
            raise RunAbortedError(f"Chromium does not start: {truncate_line(last_error, 1000)}")
        failure = "crashed" if has_crashed else "hung"
        logger.warning("The browser %s, and will restart at the next action", failure)
        return PageSnapshot(error=f"The browser {failure}, and was closed. Open the app again.")


def _list_runtime_paths(executable: Path) -> list[Path]:
    """Return the paths that the driver and the Chromium at `executable` must read."""
    playwright = find_spec("playwright")
    package_directories = [Path(playwright.origin).parents[1]] if playwright and playwright.origin else []
    return [
        _DRIVER_SCRIPT,
        executable,
        executable.resolve().parent,
        *package_directories,
        *list_installation_paths(Path(sys.prefix)),
    ]
