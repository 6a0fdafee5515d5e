"""Executes a claimed step, and handles each way in which it can end."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from orchestrator.errors import (
    AttemptFailedError,
    InvalidInputError,
    RetryLaterError,
    RunAbortedError,
    StepCancelledError,
    UnsupportedRunError,
)
from orchestrator.flows.attempts import AUXILIARY_ATTEMPT
from orchestrator.flows.merge_queue import format_task_ids
from orchestrator.records.run import Event
from orchestrator.records.step import GATE_ROLE, GitPack, RunOutcome, StepResult
from orchestrator.steps import notify
from orchestrator.steps.disk_waits import wait_on_full_disk
from orchestrator.steps.host_context import HostContext
from orchestrator.steps.scheduler import end_run
from orchestrator.store.lease import Lease, LeaseLostError
from orchestrator.text import truncate_line

MAX_TAKEOVERS = 5

logger = logging.getLogger(__name__)


def execute_step(host: HostContext, lease: Lease) -> str:
    """Execute `lease.step`, and finish or release it. Return a one-line summary for the worker's log and Flower."""
    try:
        if lease.takeover_count >= MAX_TAKEOVERS:
            raise AttemptFailedError(f"{lease.takeover_count} workers in a row died on step {lease.step.id}")
        with wait_on_full_disk(host, lease):
            lease.emit_event(_build_started_event(lease))
            result, pack = _execute_role_or_gate(host, lease)
        lease.finish_step(result, pack)
        return truncate_line(result.headline)
    except (StepCancelledError, UnsupportedRunError) as error:
        return _release_step(lease, str(error))
    except RetryLaterError as error:
        notify.notify_run_waiting(host.settings, lease.spec, str(error), error.delay_seconds)
        return _release_step(lease, str(error), error.delay_seconds)
    except AttemptFailedError as error:
        return _fail_attempt(host, lease, str(error))
    except RunAbortedError as error:
        outcome = RunOutcome(state=error.state, reason=str(error), cause=error.cause)
        has_agent = lease.step.role != GATE_ROLE and not lease.step.is_merge
        return _suspend_step(lease, outcome) if has_agent else _abort_run(host, lease, outcome)
    except InvalidInputError as error:
        return _abort_run(host, lease, RunOutcome(state="failed", reason=str(error)))
    except Exception as error:  # A bug must fail the step. Otherwise its lease would expire, and it would run again.
        logger.exception("The step failed with an unexpected error")
        message = truncate_line(f"step {lease.step.id} failed: {type(error).__name__}: {error}", 500)
        return _fail_attempt(host, lease, message)


def _build_started_event(lease: Lease) -> Event:
    is_continuation = lease.claim_count > 1
    if lease.takeover_count:
        text = "taken over"
    elif is_continuation:
        text = "resumed"
    elif lease.step.batch:
        text = f"started, with {format_task_ids([merge.task_id for merge in lease.step.batch])}"
    elif lease.step.repaired_round is not None and lease.step.role != GATE_ROLE:
        text = f"started, to repair round {lease.step.repaired_round}"
    else:
        text = "started"
    return Event(kind="started", text=text, is_continuation=is_continuation)


def _execute_role_or_gate(host: HostContext, lease: Lease) -> tuple[StepResult, GitPack | None]:
    # Imported here so that the base's gate can start before the model SDK has loaded.
    if lease.step.round == 0:
        return _dispatch_step(host, lease)
    from orchestrator.steps.cached_prompt import keep_prompt_cached

    with keep_prompt_cached(host.settings, lease):
        return _dispatch_step(host, lease)


def _dispatch_step(host: HostContext, lease: Lease) -> tuple[StepResult, GitPack | None]:
    if lease.step.is_merge and lease.spec.is_backlog:
        from orchestrator.steps.integration import execute_integration_step

        return execute_integration_step(host, lease), None
    if lease.step.is_merge:
        from orchestrator.steps.rebase import execute_rebase_step

        return execute_rebase_step(host, lease)
    if lease.step.role == GATE_ROLE:
        from orchestrator.steps.gate import execute_gate_step

        return execute_gate_step(host, lease), None
    from orchestrator.steps.role import execute_role_step

    return execute_role_step(host, lease)


def _fail_attempt(host: HostContext, lease: Lease, error_message: str) -> str:
    """Fail one of several parallel attempts. Any other step aborts the run instead, and keeps its journal."""
    step = lease.step
    if lease.spec.scenario.attempts == 1 or step.attempt == AUXILIARY_ATTEMPT or not step.parent:
        return _abort_run(host, lease, RunOutcome(state="failed", reason=error_message))
    with _ignore_lost_lease():
        lease.finish_step(StepResult(step=step, commit=step.start_commit, error_message=error_message, crashed=True))
    return error_message


def _abort_run(host: HostContext, lease: Lease, outcome: RunOutcome) -> str:
    resume_count = lease.spec.resume_count  # Read before the renewal: a later resume may have removed the cause.
    with _ignore_lost_lease():
        lease.renew_lease()  # Only the current holder of the lease may end the run.
        end_run(host, lease.run.id, outcome, resume_count)
        lease.release_step()
    return truncate_line(f"{outcome.state}: {outcome.reason}")


def _suspend_step(lease: Lease, outcome: RunOutcome) -> str:
    """Suspend a role's step. Parallel attempts can still finish and reach the gate before the run ends."""
    with _ignore_lost_lease():
        lease.suspend_step(outcome, lease.spec.resume_count)
    return truncate_line(f"{outcome.state}: {outcome.reason}")


def _release_step(lease: Lease, reason: str, delay_seconds: float = 0) -> str:
    with _ignore_lost_lease():
        lease.release_step(delay_seconds, reason if delay_seconds else "")
    return reason


@contextmanager
def _ignore_lost_lease() -> Iterator[None]:
    try:
        yield
    except LeaseLostError:
        logger.info("The lease is lost, so the end of the step was not recorded")
