"""Notifies the Apprise URLs in the `notify` setting when a run ends or has a long wait."""

import contextvars
import logging
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from orchestrator.errors import InvalidInputError
from orchestrator.records.run import RunSpec, TaskStatus
from orchestrator.records.step import FinalState, Round, RunOutcome
from orchestrator.result_facts import RunResult, format_result_message
from orchestrator.settings import Settings, load_settings
from orchestrator.text import format_duration, truncate_line

SEND_TIMEOUT_SECONDS = 10
LONG_WAIT_SECONDS = 900
_THREAD_NAME = "notification"
_NOTIFY_TYPES_BY_STATE: dict[FinalState, str] = {
    "succeeded": "success",
    "needs_review": "warning",
    "exhausted": "warning",
    "stopped": "info",
    "failed": "failure",
}

logger = logging.getLogger(__name__)


def notify_run_ended(
    settings: Settings,
    spec: RunSpec,
    outcome: RunOutcome,
    rounds: Sequence[Round] = (),
    tasks: Sequence[TaskStatus] = (),
) -> None:
    """Send a notification of `outcome` and of the result of `rounds` and `tasks`.

    Only the process whose write ended the run calls this.
    """
    state = f"{outcome.state} (unverified)" if spec.scenario.unverified else outcome.state
    result = RunResult.from_outcome(spec, outcome, rounds, tasks)
    details = f"{truncate_line(outcome.reason, 600)}\n{format_result_message(result)}"
    _send_run_notification(settings, spec, state, details, _NOTIFY_TYPES_BY_STATE[outcome.state])


def notify_run_waiting(settings: Settings, spec: RunSpec, reason: str, wait_seconds: float) -> None:
    """Send a notification if `wait_seconds` is long, so that the user can change the key or the model."""
    if wait_seconds >= LONG_WAIT_SECONDS:
        status = f"waits for {format_duration(wait_seconds)}"
        _send_run_notification(settings, spec, status, truncate_line(reason, 600), "warning")


def flush_notifications(timeout: float) -> None:
    """Wait up to `timeout` for notifications in progress. Call it before an exit that does not join threads."""
    deadline = time.monotonic() + timeout
    for thread in threading.enumerate():
        if thread.name == _THREAD_NAME:
            thread.join(max(0, deadline - time.monotonic()))


def send_notification(urls: Sequence[str], title: str, body: str, notify_type: str = "info") -> list[str]:
    """Send a message to all of `urls` concurrently, and return a warning for each that fails.

    A warning identifies a URL by its position, because URLs contain passwords.
    """
    from apprise import Apprise, NotifyFormat  # Slow to import, and most users set no URL.

    logging.getLogger("apprise").disabled = True  # Its warnings quote the URLs.
    warnings: dict[int, str] = {}

    def send_to_url(position: int, url: str) -> None:
        service = Apprise()
        if not service.add(url):
            warnings[position] = f"notify: URL {position} is not a valid Apprise URL."
        elif not service.notify(body, title, notify_type, body_format=NotifyFormat.TEXT, timeout=SEND_TIMEOUT_SECONDS):
            warnings[position] = f"notify: URL {position} did not accept the message."

    with ThreadPoolExecutor() as pool:
        for future in [pool.submit(send_to_url, position, url) for position, url in enumerate(urls, start=1)]:
            future.result()
    return [warning for _, warning in sorted(warnings.items())]


def _send_run_notification(settings: Settings, spec: RunSpec, status: str, details: str, notify_type: str) -> None:
    """Send a notification about a run. In a worker, send it in the background."""
    try:
        settings = load_settings()  # The user may have added a URL during the run.
    except InvalidInputError:
        # The error is not logged, because it may quote a URL.
        logger.warning("settings.yaml is invalid; using the `notify` setting that this process started with")
    if not settings.notify:
        return

    def send_and_log() -> None:
        body = f"{truncate_line(spec.scenario.title, 200)}\n{details}"
        for warning in send_notification(settings.notify, f"Run {spec.id} {status}", body, notify_type):
            logger.warning(warning)

    if threading.current_thread() is threading.main_thread():
        send_and_log()  # This is a command, such as `stop --now`, and Apprise cannot send once Python is exiting.
    else:
        context = contextvars.copy_context()
        threading.Thread(target=send_and_log, name=_THREAD_NAME, daemon=True, context=context).start()
