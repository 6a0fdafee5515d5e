"""The loop of `watch-issues`: polls the forge, and waits for the runs that it has started."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from orchestrator.api.context import RunHandle
from orchestrator.api.forge_context import connect_host
from orchestrator.api.issue_handler import IssueHandler, IssueUpdate, PollContext
from orchestrator.api.private_worker import WorkerRestarter
from orchestrator.errors import InvalidInputError
from orchestrator.forges.connection import ForgeConnection
from orchestrator.forges.errors import ForgeUnavailableError, RateLimitError, TokenRejectedError
from orchestrator.forges.issue_text import AccessChecker
from orchestrator.git.runner import GitError
from orchestrator.reporting.text import format_headline
from orchestrator.scenario import Scenario
from orchestrator.services.private_redis import ServicesStoppedError
from orchestrator.store.forge import LockLostError, WatchedIssueStore, hold_lock

MIN_STATUS_POLL_SECONDS = 0.1
STATUS_POLL_SECONDS_PER_RUN = 0.02
MAX_TRANSIENT_FAILURES = 3
"""The number of consecutive polls in which an outage may fail an issue, before that is reported."""
_TRANSIENT_ERRORS = (ForgeUnavailableError, RateLimitError, LockLostError)

logger = logging.getLogger(__name__)


class IssueWatcher:
    """Applies `IssueHandler` to each issue that has the label, or that has a run to wait for."""

    def __init__(
        self,
        connection: ForgeConnection,
        scenario: str | Path | Scenario,
        label: str,
        on_update: Callable[[IssueUpdate], None],
    ) -> None:
        self._connection = connection
        self._scenario = scenario
        self._label = label
        self._on_update = on_update
        self._host = connect_host()
        self._store = WatchedIssueStore(self._host.redis, connection.repository_id)
        self._live_runs: dict[int, RunHandle] = {}
        """By the number of their issue."""
        self._restarters: dict[str, WorkerRestarter] = {}
        """By run id."""
        self._failure_counts = Counter[int]()
        """The consecutive transient failures, by the number of the issue."""
        self._last_updates: dict[int, IssueUpdate] = {}

    def watch(self, interval_seconds: float, *, once: bool) -> list[IssueUpdate]:
        """Poll every `interval_seconds`. With `once`, return the last updates when no run is left to wait for."""
        numbers = self._list_issue_numbers()
        while True:
            deadline = time.monotonic() + interval_seconds
            self._handle_issues(numbers)
            while self._live_runs and time.monotonic() < deadline:
                time.sleep(max(MIN_STATUS_POLL_SECONDS, STATUS_POLL_SECONDS_PER_RUN * len(self._live_runs)))
                self._handle_issues([number for number in list(self._live_runs) if self._has_run_stopped(number)])
            has_retry = any(count < MAX_TRANSIENT_FAILURES for count in self._failure_counts.values())
            if once and not self._live_runs and not has_retry:
                return list(self._last_updates.values())
            time.sleep(max(deadline - time.monotonic(), 0))
            if not once:
                try:
                    numbers = self._list_issue_numbers()
                except _TRANSIENT_ERRORS as error:
                    logger.warning("The issues will be listed again: %s", error)
                    numbers = []

    def _list_issue_numbers(self) -> list[int]:
        numbers = {issue.number for issue in self._connection.forge.list_labelled_issues(self._label)}
        numbers |= {state.number for state in self._store.list_issues() if state.is_awaited}
        return sorted(numbers)

    def _handle_issues(self, numbers: Iterable[int]) -> None:
        context = PollContext(
            host=self._host,
            connection=self._connection,
            store=self._store,
            scenario=self._scenario,
            label=self._label,
            checker=AccessChecker(self._connection.forge),
            base_tips={},
            report=self._report,
        )
        for number in numbers:
            self._live_runs.pop(number, None)
            if handle := self._handle_issue(context, number):
                self._live_runs[number] = handle

    def _handle_issue(self, context: PollContext, number: int) -> RunHandle | None:
        """Return the issue's run if it is live. A failure that concerns only this issue is reported, not raised."""
        lock_name = f"{self._connection.repository_id}:{number}"
        failure_count = self._failure_counts.pop(number, 0) + 1
        try:
            with hold_lock(self._host.redis, lock_name, self._host.settings.lease) as lock:
                return IssueHandler(context, number, lock).handle_issue()
        except TokenRejectedError, ServicesStoppedError:
            raise
        except _TRANSIENT_ERRORS as error:
            self._failure_counts[number] = failure_count
            if failure_count < MAX_TRANSIENT_FAILURES:
                logger.warning("Issue %d will be handled by the next poll: %s", number, error)
            else:
                self._report(IssueUpdate(number, str(error), ok=False))
        except (InvalidInputError, GitError) as error:
            self._report(IssueUpdate(number, str(error), ok=False))
        return None

    def _has_run_stopped(self, number: int) -> bool:
        """Return whether the issue's run has ended or is paused. Replace its private worker if that has died."""
        handle = self._live_runs[number]
        restarter = self._restarters.setdefault(handle.id, WorkerRestarter(handle))
        try:
            status = handle.read_status(brief=True)
            restarter.restart_if_dead(status)
        except ServicesStoppedError:
            raise
        except InvalidInputError as error:
            del self._live_runs[number]
            self._report(IssueUpdate(number, str(error), ok=False, run=handle.id))
            return False
        if status.state in ("queued", "interrupted") and status.reason:
            self._report(IssueUpdate(number, format_headline(status), run=handle.id))
        return status.ended or status.state == "paused"

    def _report(self, update: IssueUpdate) -> None:
        if update != self._last_updates.get(update.issue):  # A failure recurs on every poll until it is fixed.
            self._last_updates[update.issue] = update
            self._on_update(update)
