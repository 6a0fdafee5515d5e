"""A real Redis with no worker, so that each test drives its runs itself."""

from contextlib import closing

import pytest

from orchestrator.store import RedisConnection
from tests.harness import RedisServer


@pytest.fixture(scope="module")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis(redis_server):
    redis_server.client.flushall()
    with closing(RedisConnection(redis_server.url)) as connection:
        yield connection
