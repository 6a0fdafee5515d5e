"""Replaces a private worker that has died while a client waits for its run."""

import logging
from collections import Counter

from orchestrator.api.context import RunHandle
from orchestrator.errors import InfrastructureError
from orchestrator.records.run import Status
from orchestrator.sandbox.disk_space import is_disk_full_error
from orchestrator.services import private_redis
from orchestrator.services.queue_selection import acquire_queue, is_worker_dead
from orchestrator.store.connection import PersistenceError

MAX_RESTARTS = 5

logger = logging.getLogger(__name__)


class WorkerRestartError(InfrastructureError):
    """A run's private worker has died repeatedly, with no progress between the restarts."""


def expire_dead_worker_leases(handle: RunHandle) -> None:
    """Release the run's steps at once if their private worker has died, rather than when their leases run out."""
    queue = handle.stored.get_queue_name()
    if is_worker_dead(handle.host.settings, queue):
        handle.stored.expire_leases(queue)


class WorkerRestarter:
    """Moves one run to a live private worker each time that its worker dies. A pending pause or stop stays pending."""

    def __init__(self, handle: RunHandle) -> None:
        # A task's worker is its backlog's too.
        backlog = handle.stored.find_backlog()
        self._handles = [handle, RunHandle(handle.host, backlog)] if backlog else [handle]
        # Keyed by the tokens used so far, so that only restarts with no progress between them add up.
        self._restart_counts = Counter[int]()

    def restart_if_dead(self, status: Status) -> None:
        """Replace the run's private worker if `status` shows that it has died.

        Raises:
            ServicesStoppedError: The user has stopped the private services.
            WorkerRestartError: MAX_RESTARTS replacements have died with no progress.
        """
        settings = self._handles[0].host.settings
        if status.state != "interrupted" or settings.redis_url:
            return
        if private_redis.is_marked_down(settings):
            raise private_redis.ServicesStoppedError(
                f"The services were stopped. `orchestrator resume {status.id}` continues the run."
            )
        if self._restart_counts[status.usage.tokens] >= MAX_RESTARTS:
            log_file = settings.home / "workers/worker.log"
            raise WorkerRestartError(f"the worker died after each of {MAX_RESTARTS} restarts; see {log_file}")
        if all(map(self._try_replace_worker, self._handles)):
            self._restart_counts[status.usage.tokens] += 1

    @staticmethod
    def _try_replace_worker(handle: RunHandle) -> bool:
        """Replace the worker. Return False if the disk has no space for that yet."""
        try:
            handle.host.redis.check_persistence()
        except PersistenceError:
            return False
        try:
            expire_dead_worker_leases(handle)
            with acquire_queue(handle.host.settings, handle.load_spec().scenario) as queue:
                handle.stored.reassign_queue(queue)
        except OSError as error:
            if not is_disk_full_error(error):
                raise
            logger.info("The worker of run %s cannot be replaced until the disk has space: %s", handle.id, error)
            return False
        return True
