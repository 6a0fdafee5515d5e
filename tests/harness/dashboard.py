"""Starts the dashboard as a process, and Chromium as its client."""

import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from playwright.sync_api import Browser, sync_playwright

from orchestrator.api.context import resolve_run
from orchestrator.browser.driver import DISABLED_FEATURES
from orchestrator.records.run import Event
from orchestrator.records.step import RunOutcome
from tests.harness.command import CLI_PATH, build_clean_environment
from tests.harness.polling import wait_until
from tests.harness.required_programs import require_programs
from tests.harness.servers import ServerProcess

# Chromium makes no request of its own, and resolves no host name.
CHROMIUM_ARGUMENTS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--disable-features={','.join(DISABLED_FEATURES)}",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
_PRINTED_URL = re.compile(r"(?P<origin>http://127\.0\.0\.1:\d+)/\?token=(?P<token>\S+)\n")


class Dashboard(ServerProcess):
    """`orchestrator dashboard`, with `directory` as its working directory and its HOME."""

    origin: str
    token: str

    def __init__(self, directory: str | Path, *options: str, **variables: str) -> None:
        self.directory = Path(directory)
        self._options = options
        self._environment: dict[str, str] = build_clean_environment(directory) | variables
        self.state_directory = Path(self._environment["ORCHESTRATOR_HOME"])

    def start(self) -> Self:
        """Start the process on a free port, and wait until it has printed its URL."""
        self._spawn_process([CLI_PATH, "dashboard", "--port", "0", *self._options], self._environment)
        url_match = wait_until(self._find_printed_url)
        self.origin = url_match["origin"]
        self.token = url_match["token"]
        return self

    def build_url(self, path: str = "/") -> str:
        """Return the URL of `path`, with the token."""
        return f"{self.origin}{path}?token={self.token}"

    def kill(self) -> None:
        """Stop the process with SIGTERM, so that it closes its terminals."""
        assert self.process
        self.process.terminate()
        self.process.wait()

    def _find_printed_url(self) -> re.Match[str] | None:
        assert self.process
        assert self.process.poll() is None, self.log
        return _PRINTED_URL.search(self.log)


@contextmanager
def launch_chromium() -> Iterator[Browser]:
    """Yield a headless Chromium. Skip the test if it is not installed."""
    require_programs("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_ARGUMENTS)
        try:
            yield browser
        finally:
            browser.close()


def create_many_runs(template_run_id: str, run_count: int) -> None:
    """Store `run_count` stopped runs with the spec of `template_run_id` and the goals 'Chore 0', 'Chore 1', ..."""
    host, template_run = resolve_run(template_run_id)
    spec = template_run.load_spec()
    for index in range(run_count):
        stored_run = host.get_run(secrets.token_hex(4))
        scenario = spec.scenario.model_copy(update={"goal": f"Chore {index}"})
        stored_run.create_run(
            spec.model_copy(update={"id": stored_run.id, "scenario": scenario}), "unserved", (), {}, ()
        )
        run_state = stored_run.load_state()
        assert run_state
        stored_run.end_run(run_state.version, RunOutcome(state="stopped", reason="stopped on request"))


def emit_many_events(run_id: str, texts: Iterable[str]) -> None:
    """Append one line for each of `texts` to the solo role's transcript in round 1."""
    _, stored_run = resolve_run(run_id)
    for text in texts:
        stored_run.emit_event(Event(kind="said", text=text, step="1.1.0.solo"))
