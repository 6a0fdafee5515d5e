"""The fixtures of all tests. Each test gets a clean environment, and those that use `cluster` share its servers."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from orchestrator import api, startup
from orchestrator.agent.tools.context import ToolContext
from orchestrator.store.keys import KeyPrefix, join_key
from tests.harness import Project, RedisServer, ScriptedModel, Worker, wait_until
from tests.harness.cluster import SharedCluster
from tests.harness.command import build_clean_environment
from tests.harness.search import MockSearxngServer
from tests.harness.tool_context import open_tool_context

SHARED_WORKER_CONCURRENCY = 64

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
startup.allow_partial_imports()  # Importing the whole SDK would cost each test process 3 seconds.
startup.reduce_garbage_collection()
os.environ["PYTHON_LAZY_GC"] = "1"  # See harness/lazy_gc.pth.


def pytest_configure() -> None:
    """Move pytest's temporary root from `/tmp/pytest-of-USER` to `/tmp/tUID/pytest-of-USER`.

    A pytest in a sandbox uses the default root, and would delete this run's directories as those of an old run.
    The name is short because the path of a Unix socket is limited to 107 bytes.
    """
    temporary_root = Path(tempfile.gettempdir(), f"t{os.getuid()}")
    temporary_root.mkdir(mode=0o700, exist_ok=True)
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(temporary_root))


@pytest.fixture(scope="session", autouse=True)
def clean_session_environment(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """Give the fixtures that outlive one test a clean environment too."""
    with mock.patch.dict(os.environ, build_clean_environment(tmp_path_factory.mktemp("home")), clear=True):
        yield


@pytest.fixture(autouse=True)
def home(tmp_path: Path, search_server: MockSearxngServer) -> Iterator[Path]:
    """Yield a fresh HOME, in an environment from which no test can reach a real model or search engine."""
    home_directory = tmp_path / "home"
    with mock.patch.dict(os.environ, build_clean_environment(home_directory), clear=True):
        os.environ["ORCHESTRATOR_SEARXNG_URL"] = search_server.url
        yield home_directory


@pytest.fixture(scope="session")
def search_server() -> Iterator[MockSearxngServer]:
    """Yield the session's mock search engine. A test that configures or inspects it uses `search_engine`."""
    with MockSearxngServer() as server:
        yield server


@pytest.fixture
def search_engine(search_server: MockSearxngServer) -> Iterator[MockSearxngServer]:
    """Yield the mock search engine, and reset it after the test."""
    yield search_server
    search_server.reset()


@pytest.fixture
def project(tmp_path: Path) -> Project:
    """Return a git repository with no commit."""
    return Project(tmp_path / "user" / "repo")


@pytest.fixture
def tool_context(project: Project) -> Iterator[ToolContext]:
    """Yield the context in which an agent's tools work on `project`."""
    with open_tool_context(project) as context:
        yield context


@pytest.fixture
def exit_stack() -> Iterator[ExitStack]:
    """Yield an ExitStack that closes after the test, for use as in `exit_stack.enter_context(RedisServer(...))`."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="session")
def model_server() -> Iterator[ScriptedModel]:
    """Yield the session's scripted model endpoint. A test that scripts or inspects it uses `model`."""
    with ScriptedModel() as server:
        yield server


@pytest.fixture
def model(model_server: ScriptedModel) -> Iterator[ScriptedModel]:
    """Yield the scripted model endpoint, and reset it afterwards. An invalid or unscripted request fails the test."""
    yield model_server
    script_errors = model_server.script_errors
    model_server.reset()
    assert not script_errors, script_errors[0]


@pytest.fixture(scope="session")
def shared_cluster(
    tmp_path_factory: pytest.TempPathFactory, model_server: ScriptedModel, search_server: MockSearxngServer
) -> Iterator[SharedCluster]:
    """Yield the session's Redis and worker, once the worker has registered."""
    directory = tmp_path_factory.mktemp("cluster")
    with (
        RedisServer(directory / "redis") as redis,
        Worker(
            directory / "worker",
            redis.url,
            model_server,
            SHARED_WORKER_CONCURRENCY,
            ORCHESTRATOR_SEARXNG_URL=search_server.url,
            # Otherwise each pytest that it starts would load this suite's plugins, for a third of its CPU time.
            PYTEST_DISABLE_PLUGIN_AUTOLOAD="1",
        ) as worker,
    ):
        wait_until(lambda: redis.client.keys(join_key(KeyPrefix.WORKERS, "*")))
        cluster = SharedCluster(redis, worker)
        model_server.is_discarded_run = cluster.is_discarded_run
        yield cluster
        worker.process.terminate()  # A killed worker would not write its coverage data.
        worker.process.wait()


@pytest.fixture
def cluster(shared_cluster: SharedCluster, model: ScriptedModel, home: Path) -> Iterator[SharedCluster]:
    """Yield the shared Redis and worker, and delete all runs afterwards. A test that kills either starts its own."""
    with shared_cluster.connect():
        yield shared_cluster


@pytest.fixture
def private_services(model: ScriptedModel, home: Path) -> Iterator[None]:
    """Configure the model but no cluster, so that commands start the private services. Stop those afterwards."""
    os.environ.update(model.env)
    yield
    api.stop_services()
