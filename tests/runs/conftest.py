"""The fixtures of the tests that execute whole runs."""

import itertools
import os
from contextlib import contextmanager
from unittest import mock

import pytest

from tests.harness import Project, RedisServer, Worker
from tests.harness.command import build_clean_environment
from tests.runs.shared_runs import RunContext


@pytest.fixture(scope="session")
def open_run_context(tmp_path_factory, shared_cluster, model_server, search_server):
    """Return a context manager that isolates a module-scoped fixture, as `home`, `model` and `cluster` do a test."""

    @contextmanager
    def open_context():
        directory = tmp_path_factory.mktemp("shared-run")
        environment = build_clean_environment(directory / "home") | {"ORCHESTRATOR_SEARXNG_URL": search_server.url}
        try:
            with mock.patch.dict(os.environ, environment, clear=True), shared_cluster.connect():
                yield RunContext(Project(directory / "user/repo"), model_server)
            assert not model_server.script_errors, model_server.script_errors[0]
        finally:
            model_server.reset()
            search_server.reset()

    return open_context


@pytest.fixture
def dedicated_redis(exit_stack, tmp_path):
    """Start a Redis for this test alone, and point the API at it."""
    server = exit_stack.enter_context(RedisServer(tmp_path / "redis"))
    os.environ["ORCHESTRATOR_REDIS_URL"] = server.url
    return server


@pytest.fixture
def start_worker(dedicated_redis, model, exit_stack, tmp_path):
    """Return a function that starts a worker on `dedicated_redis`. Its keyword arguments are those of `Worker`."""
    worker_indexes = itertools.count()

    def start_dedicated_worker(**options):
        directory = tmp_path / f"worker{next(worker_indexes)}"
        return exit_stack.enter_context(Worker(directory, dedicated_redis.url, model, **options))

    return start_dedicated_worker
