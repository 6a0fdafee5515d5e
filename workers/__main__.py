"""The worker's process, which `orchestrator worker` and the private services start. Arguments: QUEUE CONCURRENCY."""

import logging
import os
import resource
import socket
import sys
import warnings

from celery.exceptions import CPendingDeprecationWarning, SecurityWarning
from celery.signals import after_setup_logger, celeryd_init, worker_ready, worker_shutting_down

from orchestrator.services.connection import connect_redis
from orchestrator.settings import load_settings
from orchestrator.steps.host_context import HostContext
from orchestrator.steps.log_context import configure_handler
from orchestrator.store import WorkerQueue

from . import background
from .app import StepWorker, create_celery_app

BASE_OPEN_FILES = 1024
OPEN_FILES_PER_STEP = 32

logger = logging.getLogger(__name__)


def main(queue_name: str, concurrency: int) -> None:
    """Run up to `concurrency` steps at a time from the queue `queue_name`, until the process is signalled."""
    logging.getLogger("httpx2").setLevel(logging.WARNING)  # It would log every model call.
    _raise_open_file_limit(BASE_OPEN_FILES + OPEN_FILES_PER_STEP * concurrency)
    settings = load_settings()
    redis = connect_redis(settings, wait_until_available=True)
    name = f"worker-{os.getpid()}@{socket.gethostname()}"
    worker = StepWorker(HostContext(settings, redis), WorkerQueue(redis, queue_name), name, create_celery_app(redis))
    worker.register_tasks()
    after_setup_logger.connect(_configure_logging)
    celeryd_init.connect(_ignore_celery_warnings)
    worker_ready.connect(_ignore_celery_warnings)
    worker_ready.connect(lambda **_: background.start_threads(worker), weak=False)
    worker_shutting_down.connect(lambda **_: background.shut_down_worker(worker), weak=False)
    worker.app.Worker(
        hostname=name,
        queues=[queue_name],
        pool_cls="threads",
        concurrency=concurrency,
        loglevel="INFO",
        quiet=True,
        without_mingle=True,
        without_gossip=True,
    ).start()


def _configure_logging(**_: object) -> None:
    for handler in logging.getLogger().handlers:
        configure_handler(handler)


def _ignore_celery_warnings(**_: object) -> None:
    """Ignore warnings about options that a user cannot set here. Celery resets the filters as it starts."""
    for category in (SecurityWarning, CPendingDeprecationWarning):
        warnings.simplefilter("ignore", category)


def _raise_open_file_limit(requested_limit: int) -> None:
    """Raise the soft limit toward `requested_limit`. A shell's default is 1,024, or 256 on macOS."""
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft_limit == resource.RLIM_INFINITY or soft_limit >= requested_limit:
        return
    new_limit = requested_limit if hard_limit < 0 else min(requested_limit, hard_limit)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (new_limit, hard_limit))
    except (ValueError, OSError) as error:  # macOS has another limit, which getrlimit does not report.
        logger.warning("Cannot raise the limit on open files from %d to %d: %s", soft_limit, new_limit, error)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
