"""Worker queues: each has a set of live workers, and a schedule of the runs that they serve."""

from dataclasses import dataclass

from orchestrator.store import scripts
from orchestrator.store.connection import RedisConnection
from orchestrator.store.keys import KeyPrefix, join_key

CLUSTER_QUEUE = join_key(KeyPrefix.QUEUE, "cluster")


def get_private_queue_name(worker_name: str) -> str:
    """Return the name of the queue that only the private worker `worker_name` consumes."""
    return join_key(KeyPrefix.QUEUE, worker_name)


def get_private_worker_name(queue: str) -> str:
    """Return the name of the private worker that consumes `queue`."""
    return queue.removeprefix(get_private_queue_name(""))


@dataclass(frozen=True)
class WorkerQueue:
    """The cluster's queue, or that of one private worker."""

    redis: RedisConnection
    name: str
    """Also the name of the Celery queue."""

    @property
    def is_private(self) -> bool:
        return self.name != CLUSTER_QUEUE

    def record_heartbeat(self, worker: str, lease_seconds: float) -> None:
        """List `worker` as alive for `lease_seconds`."""
        scripts.record_heartbeat(self.redis, queue=self.name, worker=worker, lease_seconds=lease_seconds)

    def remove_worker(self, worker: str) -> None:
        self.redis.execute_command("ZREM", self._get_key(KeyPrefix.WORKERS), worker)

    def delete_queue(self) -> None:
        """Delete the queue's messages, and kombu's bindings to it."""
        self.redis.execute_command(
            "UNLINK", self.name, f"_kombu.binding.{self.name}", f"_kombu.binding_permanent.{self.name}"
        )

    def list_workers(self) -> list[str]:
        """Return the names of the workers whose heartbeat has not expired."""
        now_seconds, _ = self.redis.execute_command("TIME")
        names = self.redis.execute_command(
            "ZRANGEBYSCORE", self._get_key(KeyPrefix.WORKERS), now_seconds * 1000, "+inf"
        )
        return [name.decode() for name in names]

    def claim_due_runs(self, timeout_seconds: float) -> list[str]:
        """Wait `within` seconds, or until a run is submitted or resumed. Then return the ids of the runs to advance."""
        self.redis.execute_command("BLPOP", self._get_key(KeyPrefix.WAKE_SIGNAL), timeout_seconds)
        return scripts.claim_due_runs(self.redis, queue=self.name)

    def has_runs(self) -> bool:
        """Return whether any live run is on this queue."""
        return bool(self.redis.execute_command("EXISTS", self._get_key(KeyPrefix.SCHEDULE)))

    def _get_key(self, prefix: KeyPrefix) -> str:
        return join_key(prefix, self.name)
