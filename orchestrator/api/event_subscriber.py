"""Follows all runs on one thread, for frontends that stay open."""

import logging
import threading
import time
from collections.abc import Callable

from orchestrator.api.context import RunHandle, find_host_with_runs
from orchestrator.api.queries import RunUpdate
from orchestrator.api.status_reader import read_statuses
from orchestrator.errors import DeliveryError, InvalidInputError
from orchestrator.records.run import Event, Status
from orchestrator.services import private_redis
from orchestrator.settings import load_settings
from orchestrator.steps.host_context import HostContext
from orchestrator.store.queries import get_current_event_id, list_run_ids, read_new_events

POLL_INTERVAL_SECONDS = 0.5
EVENT_BATCH_SECONDS = 0.05
UNRESPONSIVE_AFTER_SECONDS = 10

logger = logging.getLogger(__name__)


class RunEventSubscriber:
    """Keeps the status of every run, and reports what happens after `start`. An ended run is read only once."""

    def __init__(self, listener: Callable[[RunUpdate], object]) -> None:
        """Prepare to call `listener`, on the subscriber's thread, with each run's new events or new state."""
        self.runs: dict[str, Status] = {}
        """By id, newest first, with at least the last round. A change replaces the dict and the changed statuses."""
        self.tasks: dict[str, Status] = {}
        """The same for the runs of tasks, except those that were integrated when first seen. `listener` gets none."""
        self._listener = listener
        self._last_event_ids: dict[str, str] = {}
        self._host: HostContext | None = None
        self._last_error_message = ""
        self._last_poll_time = time.monotonic()
        self._last_refresh_time = time.monotonic()
        self._closed = threading.Event()

    @property
    def error_message(self) -> str:
        """Why `runs` may be out of date, or an empty string."""
        if time.monotonic() - self._last_poll_time > UNRESPONSIVE_AFTER_SECONDS:
            return "Redis is not responding."
        return self._last_error_message

    def start(self) -> None:
        """Load the current statuses, and start the thread that follows them."""
        self._host = find_host_with_runs()
        if self._host:
            current_event_id = get_current_event_id(self._host.redis)
            self.runs = {status.id: status for status in read_statuses(self._host, None, brief=True)}
            self._last_event_ids = dict.fromkeys((*self.runs, *self._list_task_run_ids()), current_event_id)
        threading.Thread(target=self._poll_until_closed, name="run-event-subscriber", daemon=True).start()

    def find_status(self, run_id: str) -> Status | None:
        """Return the latest status of a run or a task, or None if it is not followed."""
        return self.runs.get(run_id) or self.tasks.get(run_id)

    def close(self) -> None:
        self._closed.set()

    def _poll_until_closed(self) -> None:
        while not self._closed.is_set():
            try:
                self._poll_runs()
                self._last_error_message = ""
            except Exception as error:  # The thread must outlive any failure, which `error_message` then reports.
                if not isinstance(error, InvalidInputError) and str(error) != self._last_error_message:
                    logger.exception("Cannot read the runs")
                self._host = None
                self._last_error_message = str(error)
            self._last_poll_time = time.monotonic()
            is_following = self.runs and not self._last_error_message
            self._closed.wait(EVENT_BATCH_SECONDS if is_following else POLL_INTERVAL_SECONDS)

    def _poll_runs(self) -> None:
        self._host = self._host or _find_host_unless_stopped()
        if self._host is None:
            return
        events_by_run = self._read_new_events(self._host)
        # A pause or a worker's death emits no event, so live runs are also read at an interval.
        is_refresh_due = time.monotonic() - self._last_refresh_time >= POLL_INTERVAL_SECONDS
        if is_refresh_due:
            self._last_refresh_time = time.monotonic()
        # A task can change while its backlog emits no event, as when the backlog is stopped.
        changed_backlog_ids = {self.tasks[run_id].backlog for run_id in events_by_run if run_id in self.tasks}
        runs: dict[str, Status] = {}
        tasks: dict[str, Status] = {}
        updates: list[RunUpdate] = []
        for run_id in self._last_event_ids:
            status = self.find_status(run_id)
            events = events_by_run.get(run_id, [])
            if status is None or events or (run_id in changed_backlog_ids if status.ended else is_refresh_due):
                update = self._read_update(RunHandle(self._host, self._host.get_run(run_id)), events)
                if update is None:
                    continue
                if not update.status.backlog and (events or (status and status.state != update.status.state)):
                    updates.append(update)
                if status is None or events or status != update.status:
                    status = update.status
            (tasks if status.backlog else runs)[run_id] = status
        self.tasks = _select_current(self.tasks, tasks)
        self.runs = _select_current(self.runs, runs)
        for update in updates:
            self._listener(update)

    def _list_task_run_ids(self) -> list[str]:
        """Return the runs of the tasks to follow. An integrated task no longer changes."""
        return [
            task.run
            for status in self.runs.values()
            for task in status.tasks
            if task.run and (not task.integrated or task.run in self.tasks)
        ]

    def _read_new_events(self, host: HostContext) -> dict[str, list[Event]]:
        """Refresh the list of runs, and return their new events by run id."""
        run_ids = (*list_run_ids(host.redis), *self._list_task_run_ids())
        self._last_event_ids = {run_id: self._last_event_ids.get(run_id, "0") for run_id in run_ids}
        if not self._last_event_ids:
            return {}
        return read_new_events(host.redis, self._last_event_ids, POLL_INTERVAL_SECONDS)

    def _read_update(self, handle: RunHandle, events: list[Event]) -> RunUpdate | None:
        """Return the run's update, or None if it was just deleted. Deliver the result if `events` end the run."""
        try:
            status = handle.read_status(brief=True)
            delivery_notes = []
            if events and status.ended and not status.backlog:
                delivery_notes = _deliver_result(handle)
                status = handle.read_status()  # The facts of a result need all rounds.
        except InvalidInputError as error:
            logger.debug("Skipping run %s: %s", handle.id, error)
            return None
        if events:
            self._last_event_ids[handle.id] = events[-1].id
        return RunUpdate([*events, *delivery_notes], status)


def _select_current(previous: dict[str, Status], current: dict[str, Status]) -> dict[str, Status]:
    """Return `previous` if it has the same objects as `current`, so that a reader can detect a change by identity."""
    has_new_status = any(status is not previous.get(run_id) for run_id, status in current.items())
    return current if has_new_status or len(current) != len(previous) else previous


def _deliver_result(handle: RunHandle) -> list[Event]:
    """Update the result branch, which a cluster's workers cannot reach. Return a note if that fails."""
    try:
        handle.update_result_branch()
    except DeliveryError as error:
        logger.warning("The result of run %s was not delivered: %s", handle.id, error)
        return [Event(kind="note", text=str(error), ok=False)]
    return []


def _find_host_unless_stopped() -> HostContext | None:
    """Return the host, unless the user has stopped the private services: connecting would start them again."""
    settings = load_settings()
    if not settings.redis_url and private_redis.is_marked_down(settings):
        raise private_redis.ServicesStoppedError("The services are down. Opening or starting a run starts them.")
    return find_host_with_runs()
