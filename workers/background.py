"""A worker's background threads: heartbeat, scheduler, progress events, cleanup and idle shutdown."""

import logging
import os
import threading
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import NoReturn

from orchestrator.errors import InvalidInputError
from orchestrator.records.step import RunOutcome
from orchestrator.services import private_workers
from orchestrator.services.private_redis import ServicesStoppedError
from orchestrator.startup import restore_garbage_collection
from orchestrator.steps import notify
from orchestrator.steps.cleanup import clean_up_ended_runs
from orchestrator.steps.log_context import bind_log_context
from orchestrator.steps.scheduler import advance_run
from orchestrator.text import truncate_line

from .app import StepWorker

SCHEDULER_POLL_SECONDS = 0.25
HEARTBEAT_INTERVAL_SECONDS = 0.5
CLEANUP_INTERVAL_SECONDS = 5
IDLE_SAMPLE_SECONDS = 0.04
MAX_PRELOAD_DELAY_SECONDS = 1
RELEASE_TIMEOUT_SECONDS = 3
NOTIFICATION_TIMEOUT_SECONDS = 2
ERROR_BACKOFF_SECONDS = 1

logger = logging.getLogger(__name__)


def start_threads(worker: StepWorker) -> None:
    """Start the daemon threads of `worker`."""
    _start_loop("heartbeat", partial(_send_heartbeat, worker))
    _start_loop("scheduler", partial(_advance_due_runs, worker))
    _start_loop("progress", worker.heartbeat.publish_actions, HEARTBEAT_INTERVAL_SECONDS)
    cleanup_interval = min(CLEANUP_INTERVAL_SECONDS, worker.host.settings.keep)
    _start_loop("cleanup", partial(clean_up_ended_runs, worker.host), cleanup_interval)
    threading.Thread(target=_preload_modules, args=(worker,), daemon=True).start()
    if worker.queue.is_private:
        _start_loop("idle", partial(_shut_down_when_idle, worker))


def shut_down_worker(worker: StepWorker) -> NoReturn:
    """Release every step, and exit. Celery's own shutdown would wait for the steps to finish."""

    def deregister_worker() -> None:
        worker.heartbeat.release_leases(RELEASE_TIMEOUT_SECONDS)
        worker.queue.remove_worker(worker.name)
        if worker.queue.is_private:
            worker.queue.delete_queue()
        notify.flush_notifications(NOTIFICATION_TIMEOUT_SECONDS)

    thread = threading.Thread(target=deregister_worker, daemon=True)
    thread.start()
    thread.join(RELEASE_TIMEOUT_SECONDS + NOTIFICATION_TIMEOUT_SECONDS)  # If Redis is unreachable, the leases expire.
    os._exit(0)


def _preload_modules(worker: StepWorker) -> None:
    """Import what a role's step needs, which takes a second. Wait until the process is idle, as in the base's gate."""
    for _ in range(round(MAX_PRELOAD_DELAY_SECONDS / IDLE_SAMPLE_SECONDS)):
        initial_cpu_seconds = time.process_time()
        time.sleep(IDLE_SAMPLE_SECONDS)
        if time.process_time() - initial_cpu_seconds < IDLE_SAMPLE_SECONDS / 5:
            break
    import_module("orchestrator.steps.role")
    from orchestrator.llm.client import preload_client

    preload_client(worker.host.settings)
    if worker.queue.is_private:
        import_module("git.cmd")  # For delivery of the result branch.
    restore_garbage_collection()


def _send_heartbeat(worker: StepWorker) -> None:
    lease_seconds = worker.host.settings.lease
    worker.heartbeat.renew_leases()
    if not worker.heartbeat.is_shutting_down:
        worker.queue.record_heartbeat(worker.name, lease_seconds)
    time.sleep(min(HEARTBEAT_INTERVAL_SECONDS, lease_seconds / 8))


def _advance_due_runs(worker: StepWorker) -> None:
    """Advance each run that is new, or that has an expired lease or an unclaimed step."""
    for run_id in worker.queue.claim_due_runs(SCHEDULER_POLL_SECONDS):
        with bind_log_context(run_id):
            try:
                advance_run(worker.host, run_id, worker.publish_step)
            except ServicesStoppedError:
                raise
            except Exception as error:  # A bug that one run triggers must not block the others.
                logger.exception("Cannot advance the run")
                _fail_run(worker, run_id, error)


def _fail_run(worker: StepWorker, run_id: str, error: Exception) -> None:
    """End a run directly in the store, because loading its history or running its flow would raise `error` again."""
    run = worker.host.get_run(run_id)
    outcome = RunOutcome(state="failed", reason=truncate_line(f"the scheduler failed: {error!r}", 500))
    if run.end_run(None, outcome):
        try:
            notify.notify_run_ended(worker.host.settings, run.load_spec(), outcome)
        except InvalidInputError as spec_error:
            logger.warning("Cannot send a notification of the run's end: %s", spec_error)


def _shut_down_when_idle(worker: StepWorker) -> None:
    settings = worker.host.settings
    last_active_at = time.monotonic()
    while time.monotonic() - last_active_at < settings.idle:
        time.sleep(min(1, settings.idle / 4))
        if not private_workers.is_worker_alive(settings, worker.queue.name):
            shut_down_worker(worker)  # Its state directory has been deleted.
        if worker.heartbeat.is_busy or worker.queue.has_runs():
            last_active_at = time.monotonic()
    with private_workers.lock_workers(settings):  # The lock keeps a new run from being assigned to this worker.
        if not worker.queue.has_runs():
            shut_down_worker(worker)


def _start_loop(name: str, function: Callable[[], None], interval_seconds: float = 0) -> None:
    """Call `function` repeatedly in a daemon thread, also after it raises."""

    def run_loop() -> None:
        while True:
            try:
                function()
                time.sleep(interval_seconds)
            except ServicesStoppedError:
                os._exit(1)  # Its Redis will not restart, and while this worker lives its runs would appear active.
            except Exception:
                logger.exception("The %s thread failed; retrying in %d s", name, ERROR_BACKOFF_SECONDS)
                time.sleep(ERROR_BACKOFF_SECONDS)

    threading.Thread(target=run_loop, name=name, daemon=True).start()
