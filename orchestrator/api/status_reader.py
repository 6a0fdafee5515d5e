"""Derives a run's `Status` from its overview in Redis and from the state of this host."""

import logging
from collections.abc import Sequence
from typing import cast

from orchestrator.api.backlog_status import combine_statuses
from orchestrator.errors import InvalidInputError
from orchestrator.flows.backlog import describe_tasks
from orchestrator.records.run import ActiveStep, RoundStatus, RunState, Status
from orchestrator.records.step import Round, parse_step_id
from orchestrator.records.usage import ResourceUsage, UsageBreakdown
from orchestrator.sandbox.disk_space import measure_disk_space
from orchestrator.services.queue_selection import is_worker_dead
from orchestrator.steps.host_context import HostContext
from orchestrator.store import queues
from orchestrator.store.connection import PersistenceError
from orchestrator.store.queries import RunOverview, list_run_ids, read_overviews
from orchestrator.text import format_duration

logger = logging.getLogger(__name__)


def read_status(host: HostContext, run_id: str, *, brief: bool = False) -> Status:
    """Return the status of `run_id`. With `brief` it has only the last round, and no `spending`."""
    overviews = read_overviews(host.redis, [run_id], last_round_only=brief)
    if not overviews:
        raise InvalidInputError(f"Run {run_id} is no longer in Redis: it was deleted, or Redis lost its data.")
    overview, rounds = overviews[0]
    storage_error = "" if overview.state else _find_storage_error(host)
    status = _build_status(host, overview, rounds, storage_error)
    status = _add_tasks(host, status, storage_error, brief=brief)
    if brief:
        return status
    task_run_ids = [task.run for task in status.tasks if task.run]
    return status.model_copy(update={"spending": read_usage_breakdown(host, run_id, task_run_ids)})


def read_usage_breakdown(host: HostContext, run_id: str, task_run_ids: Sequence[str]) -> UsageBreakdown:
    """Return the usage of `run_id` by role and by round. The usage by role includes that of its tasks."""
    breakdown = UsageBreakdown.from_steps(host.get_run(run_id).get_step_usage())
    roles = dict(breakdown.roles)
    for task_run_id in task_run_ids:
        for role, resources in UsageBreakdown.from_steps(host.get_run(task_run_id).get_step_usage()).roles.items():
            roles[role] = roles.get(role, ResourceUsage()) + resources
    return breakdown.model_copy(update={"roles": roles})


def read_statuses(host: HostContext, limit: int | None, *, brief: bool) -> list[Status]:
    """Return the statuses of the newest `limit` runs, with no `spending`. With `brief` each has only its last round."""
    if storage_error := _find_storage_error(host):
        logger.warning("No run can continue: %s.", storage_error)
    overviews = read_overviews(host.redis, list_run_ids(host.redis)[:limit], last_round_only=brief)
    statuses = (_build_status(host, overview, rounds, storage_error) for overview, rounds in overviews)
    return [_add_tasks(host, status, storage_error, brief=brief) for status in statuses]


def _add_tasks(host: HostContext, status: Status, storage_error: str, *, brief: bool) -> Status:
    """Return `status` with its tasks, if it is a backlog's. With `brief`, the integrated tasks add no evidence."""
    if not status.task_count:
        return status
    try:
        tasks = describe_tasks(host.get_run(status.id).load_history())
    except InvalidInputError as error:  # A newer release has stored the run, or it has just been deleted.
        logger.info("Cannot read the tasks of run %s: %s", status.id, error)
        return status
    run_ids = [task.run for task in tasks if task.run and not (brief and task.integrated)]
    overviews = read_overviews(host.redis, run_ids, last_round_only=True)
    task_statuses = {
        overview.id: _build_status(host, overview, rounds, storage_error) for overview, rounds in overviews
    }
    return combine_statuses(status, tasks, task_statuses)


def _find_storage_error(host: HostContext) -> str:
    """Return why no run can store its progress, or an empty string. A cluster's workers report their own disks."""
    if not host.settings.redis_url and (disk_space := measure_disk_space(host.settings.home)).is_full:
        return disk_space.describe_shortage()
    try:
        host.redis.check_persistence()
    except PersistenceError as error:
        return str(error)
    return ""


def _build_status(host: HostContext, overview: RunOverview, rounds: list[Round], storage_error: str) -> Status:
    state, reason = _derive_state(host, overview)
    if storage_error and state in ("queued", "running", "waiting"):
        state = "waiting"
        reason = storage_error
    elif storage_error and state in ("paused", "interrupted"):
        reason = f"{storage_error}; {reason}"
    last_closed_number = rounds[-1].number if rounds else 0
    open_numbers = [parse_step_id(step_id)[0] for step_id in overview.steps]
    return Status(
        **dict(overview.summary),
        id=overview.id,
        state=state,
        reason=reason,
        cause=overview.cause,
        pause_requested=overview.is_paused and not overview.state,
        round=max([last_closed_number, *open_numbers]),
        usage=overview.usage,
        unpriced=overview.unpriced_model,
        seconds=overview.elapsed_ms / 1000,
        created=overview.created_at_ms / 1000,
        rounds=[_build_round_status(closed_round) for closed_round in rounds if closed_round.number],
        standing=rounds[-1].head_status if rounds else None,
        evidence=rounds[-1].evidence if rounds else None,
        review_items=list(rounds[-1].review_items) if rounds else [],
        active=_list_active_steps(overview) if state == "running" else [],
    )


def _build_round_status(closed_round: Round) -> RoundStatus:
    return RoundStatus(
        number=closed_round.number,
        roles=closed_round.roles,
        accepted=closed_round.accepted,
        outcome=closed_round.outcome,
        reason=closed_round.reason,
        summary=closed_round.summary,
        unproven=closed_round.unproven,
        repaired_round=closed_round.repaired_round,
    )


def _list_active_steps(overview: RunOverview) -> list[ActiveStep]:
    return [
        ActiveStep(step=step_id, role=parse_step_id(step_id)[2], worker=step.worker, action=step.action)
        for step_id, step in sorted(overview.steps.items())
        if step.is_leased
    ]


def _derive_state(host: HostContext, overview: RunOverview) -> tuple[RunState, str]:
    """Return the run's state and the reason for it. Only a final state is stored."""
    if overview.state:
        return cast(RunState, overview.state), overview.reason
    resume_hint = f"`orchestrator resume {overview.id}` continues it"
    if is_worker_dead(host.settings, overview.queue):
        return "interrupted", f"its worker has exited; {resume_hint}"
    if any(step.is_leased for step in overview.steps.values()):
        if overview.stop_mode:
            return "running", "stopping"
        return "running", "pausing at the next turn" if overview.is_paused else ""
    if overview.is_paused:
        return "paused", resume_hint
    if overview.queue == queues.CLUSTER_QUEUE and not overview.worker_count:
        reason = "no worker is running; start one with `orchestrator worker`"
        return "interrupted" if overview.has_started else "queued", reason
    if overview.unsupported_reason:
        return "waiting", f"no worker can read it: {overview.unsupported_reason}"
    for step in overview.steps.values():
        if step.delay_seconds:
            wait_reason = step.wait_reason or step.action  # Stored format 1 has no `wait_reason`.
            return "waiting", f"{wait_reason} ({format_duration(step.delay_seconds)} left)"
    return "running" if overview.has_started else "queued", ""
