"""Reads the status, events and details of runs, and follows a run until it ends."""

import logging
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from orchestrator.api.context import RunHandle, find_host_with_runs, resolve_run
from orchestrator.api.private_worker import WorkerRestarter
from orchestrator.api.status_reader import read_statuses, read_usage_breakdown
from orchestrator.errors import DeliveryError
from orchestrator.records.merging import format_task_run_id
from orchestrator.records.run import Event, Status
from orchestrator.records.step import Round, StepResult
from orchestrator.records.usage import UsageBreakdown
from orchestrator.reporting.diffs import TruncatedDiff, load_diff
from orchestrator.scenario import Scenario

_STATUS_POLL_SECONDS = 0.25
_EVENT_BATCH_SECONDS = 0.05

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class RunUpdate:
    """A run's new events, with its status."""

    events: list[Event]
    """The events since the previous update."""
    status: Status
    """Until the run has ended, its `rounds` hold only the last round."""


@dataclass(frozen=True)
class RunDetails:
    """The parts of a run that its status leaves out."""

    scenario: Scenario
    rounds: list[Round]
    """The closed rounds, from round 0 on."""
    usage_breakdown: UsageBreakdown
    goal_round_count: int = 0
    """The number of rounds that count toward the scenario's `rounds`."""


def resolve_run_id(run: str) -> str:
    """Resolve a reference to a run.

    Args:
        run: The run's id, a prefix of it, or "last".

    Returns:
        The run's full id.

    Raises:
        InvalidInputError: `run` matches no run, or several.
    """
    return resolve_run(run).id


def get_status(run: str) -> Status:
    """Read a run's current state, rounds and usage.

    Args:
        run: The run's id, a prefix of it, or "last".

    Returns:
        The run's status.

    Raises:
        InvalidInputError: `run` matches no run, or several.
    """
    return resolve_run(run).read_status()


def list_runs(limit: int | None = None, brief: bool = False) -> list[Status]:  # noqa: FBT001, FBT002
    """List the runs, newest first.

    Args:
        limit: The maximum number of runs, or None for all.
        brief: Whether each status holds only the run's last round.

    Returns:
        The status of each run, with no `spending`.

    Raises:
        InfrastructureError: Redis is unreachable.
    """
    host = find_host_with_runs()
    return read_statuses(host, limit, brief=brief) if host else []


def list_events(run: str, after: str = "0", wait: float = 0, most: int = 1000) -> list[Event]:
    """List a run's events, oldest first.

    Args:
        run: The run's id, a prefix of it, or "last".
        after: The id of the last event to skip. "0" skips none.
        wait: How many seconds to wait for an event if there is none yet, up to 5.
        most: The maximum number of events.

    Returns:
        The events that follow `after`.

    Raises:
        InvalidInputError: `run` matches no run, or several.
    """
    return resolve_run(run).stored.read_events(after, wait, most)


def get_last_event_id(run: str) -> str:
    """Read the id of a run's latest event.

    Args:
        run: The run's id, a prefix of it, or "last".

    Returns:
        The event's id, or "0" if the run has no event. Pass it as `after` to get only later events.

    Raises:
        InvalidInputError: `run` matches no run, or several.
    """
    return resolve_run(run).stored.get_last_event_id()


def stream_updates(run: str, after: str = "0", *, restart_worker: bool = False) -> Iterator[RunUpdate]:
    """Follow a run until it ends, then update its result branch if its repository is on this host.

    If the branch cannot be updated, the last update has a `note` event with the error.

    Args:
        run: The run's id, a prefix of it, or "last".
        after: The id of the last event to skip. "0" skips none, and "now" skips all so far.
        restart_worker: Whether to replace the run's private worker if it dies. The replacement gets this process's
            settings and keys.

    Yields:
        A few updates per second. The last one has the final status, with all rounds.

    Raises:
        InvalidInputError: `run` matches no run, or several.
        InfrastructureError: The private services were stopped, or the worker died after 5 restarts with no progress.
    """
    handle = resolve_run(run)
    restarter = WorkerRestarter(handle)
    last_event_id = handle.stored.get_last_event_id() if after == "now" else after
    while True:
        # The status is read first: once it is final, all of the run's events have been stored.
        status = handle.read_status(brief=True)
        events = handle.stored.read_events(last_event_id)
        if status.ended and not events:
            yield _deliver_final_update(handle)
            return
        if events:
            last_event_id = events[-1].id
        yield RunUpdate(events, status)
        if restart_worker:
            restarter.restart_if_dead(status)
        if not status.ended:
            time.sleep(_EVENT_BATCH_SECONDS)  # Batches events, so that a fast agent does not keep its watchers busy.
            handle.stored.read_events(last_event_id, _STATUS_POLL_SECONDS, 1)


def _deliver_final_update(handle: RunHandle) -> RunUpdate:
    """Update the result branch, and return the final status with a note for a delivery error."""
    try:
        handle.update_result_branch()
    except DeliveryError as error:
        return RunUpdate([Event(kind="note", text=str(error), ok=False)], handle.read_status())
    return RunUpdate([], handle.read_status())


def wait_for_run(run: str) -> Status:
    """Wait until a run has ended, then update its result branch if its repository is on this host.

    A private worker that dies is replaced. If the branch cannot be updated, the error is logged as a warning, and
    `pull` can fetch the result later.

    Args:
        run: The run's id, a prefix of it, or "last".

    Returns:
        The run's final status.

    Raises:
        InvalidInputError: `run` matches no run, or several.
        InfrastructureError: The private services were stopped, or the worker died after 5 restarts with no progress.
    """
    (final_update,) = deque(stream_updates(run, after="now", restart_worker=True), maxlen=1)
    for delivery_note in final_update.events:
        logger.warning("Run %s: %s", final_update.status.id, delivery_note.text)
    return final_update.status


def get_run_details(run: str) -> RunDetails:
    """Read the parts of a run that its status leaves out.

    Args:
        run: The run's id, a prefix of it, or "last".

    Returns:
        The run's scenario, its closed rounds, and its usage by role and by round.

    Raises:
        InvalidInputError: `run` matches no run or several, or a newer release stored the run.
    """
    handle = resolve_run(run)
    history = handle.stored.load_history()
    task_run_ids = [format_task_run_id(handle.id, position) for position in history.tasks]
    usage_breakdown = read_usage_breakdown(handle.host, handle.id, task_run_ids)
    return RunDetails(history.spec.scenario, list(history.rounds), usage_breakdown, len(history.goal_rounds))


def get_round_results(run: str, closed_round: Round) -> list[StepResult]:
    """Read the role reports and the gate verdict of a round.

    Args:
        run: The run's id, a prefix of it, or "last".
        closed_round: One of the rounds from `get_run_details`.

    Returns:
        The results of the steps that made and evaluated the round's candidate, in order.

    Raises:
        InvalidInputError: `run` matches no run, or several.
    """
    return resolve_run(run).stored.get_results(closed_round.steps)


def get_round_diff(run: str, closed_round: Round, *, whole_run: bool) -> TruncatedDiff:
    """Compute the diff of a round, truncated for display.

    Args:
        run: The run's id, a prefix of it, or "last".
        closed_round: One of the rounds from `get_run_details`.
        whole_run: Whether to compare the result after that round with the base, instead of the round's candidate with
            its parent.

    Returns:
        The diff, parsed by file.

    Raises:
        InvalidInputError: `run` matches no run or several, or a newer release stored the run.
    """
    handle = resolve_run(run)
    spec = handle.load_spec()
    mirror = handle.host.open_mirror(spec)
    if whole_run:
        return load_diff(mirror, mirror.find_base(closed_round.delivered_commit), closed_round.delivered_commit)
    return load_diff(mirror, closed_round.parent or closed_round.candidate, closed_round.candidate)


def get_screenshot(run: str, name: str) -> bytes | None:
    """Read a screenshot of a run.

    Args:
        run: The run's id, a prefix of it, or "last".
        name: An entry of an event's `images`.

    Returns:
        The image's data, or None if `name` is not a screenshot that the run still has.

    Raises:
        InvalidInputError: `run` matches no run, or several.
    """
    # The other attachments, such as hidden tests, must not be served.
    if not name.startswith("image:"):
        return None
    return resolve_run(run).stored.get_attachment(name)
