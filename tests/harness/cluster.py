"""The servers of a cluster: those that all tests share, and temporary ones for benchmarks and for recording."""

import itertools
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock

import psutil
from redis import Redis

from orchestrator import api
from orchestrator.store.keys import GlobalKey, get_run_key
from tests.harness.command import build_clean_environment
from tests.harness.model import ScriptedModel
from tests.harness.polling import wait_until
from tests.harness.project import Project
from tests.harness.servers import RedisServer, ServerProcess, Worker

MAX_IDLE_CPU_PERCENT = 3
CPU_SAMPLE_SECONDS = 1


@dataclass(frozen=True)
class SharedCluster:
    """The Redis and the worker of the `cluster` fixture."""

    redis: RedisServer
    worker: Worker
    _discarded_run_ids: set[str] = field(default_factory=set)

    @contextmanager
    def connect(self) -> Iterator[None]:
        """Point this process at the cluster. When the block ends, stop and delete all runs."""
        os.environ["ORCHESTRATOR_REDIS_URL"] = self.redis.url
        try:
            yield
        finally:
            self._discarded_run_ids.update(delete_all_runs(self.redis.client, self.redis.url))

    def is_discarded_run(self, run_id: str) -> bool:
        """Return whether `connect` has deleted the run `run_id`, and no test has stored a run with that id again."""
        return run_id in self._discarded_run_ids and not self.redis.client.exists(get_run_key(run_id))


def delete_all_runs(client: Redis, redis_url: str) -> list[str]:
    """Point this process at `redis_url`, which is that of `client`. Stop and delete its runs, and return their ids."""
    os.environ["ORCHESTRATOR_REDIS_URL"] = redis_url
    run_ids = [status.id for status in api.list_runs(brief=True)]
    for run_id in run_ids:
        api.stop_run(run_id, now=True)
    # Once its run is deleted, an active step loses its lease and sends no further model request.
    client.unlink(GlobalKey.RUN_IDS)
    for key in client.scan_iter(get_run_key("*"), count=10_000):
        client.unlink(key)
    return run_ids


@dataclass(frozen=True)
class TemporaryCluster:
    """A Redis, a scripted model and a repository in a temporary directory. It starts with no worker."""

    directory: Path
    redis: RedisServer
    model: ScriptedModel
    project: Project
    _exit_stack: ExitStack
    _worker_indexes: Iterator[int] = field(default_factory=itertools.count)

    def start_worker(self, concurrency: int = 16) -> Worker:
        """Start a worker with `concurrency` threads, and wait until it is ready and idle."""
        directory = self.directory / f"worker{next(self._worker_indexes)}"
        worker = self._exit_stack.enter_context(Worker(directory, self.redis.url, self.model, concurrency))
        wait_until(lambda: "ready" in worker.log and _is_idle(worker))
        return worker


@contextmanager
def start_cluster() -> Iterator[TemporaryCluster]:
    """Start a temporary cluster, and point this process at it through a clean environment."""
    with tempfile.TemporaryDirectory() as temporary_directory, ExitStack() as stack:
        directory = Path(temporary_directory)
        stack.enter_context(mock.patch.dict(os.environ, build_clean_environment(directory / "home"), clear=True))
        redis = stack.enter_context(RedisServer(directory / "redis"))
        model = stack.enter_context(ScriptedModel())
        os.environ["ORCHESTRATOR_REDIS_URL"] = redis.url
        project = Project(directory / "user/repo").commit_files()
        yield TemporaryCluster(directory, redis, model, project, stack)


def get_cpu_seconds(server: ServerProcess) -> float:
    """Return the user and system CPU time of the process of `server`, without that of its children."""
    cpu_times = psutil.Process(server.process.pid).cpu_times()
    return cpu_times.user + cpu_times.system


def _is_idle(server: ServerProcess) -> bool:
    return psutil.Process(server.process.pid).cpu_percent(CPU_SAMPLE_SECONDS) < MAX_IDLE_CPU_PERCENT
