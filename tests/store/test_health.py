"""The checks of a Redis server's availability and configuration."""

from contextlib import closing

import pytest

from orchestrator.store import RedisConnection
from orchestrator.store.connection import RedisUnreachableError, list_configuration_warnings
from tests.harness import RedisServer


@pytest.mark.parametrize(
    ("command", "expected_last_words"),
    [
        (("CONFIG", "SET", "maxmemory", "1gb"), []),
        (("CONFIG", "SET", "maxmemory-policy", "allkeys-lru"), ["noeviction"]),
        (("CONFIG", "SET", "appendonly", "no"), ["yes"]),
        (("CONFIG", "SET", "requirepass", ""), ["requirepass"]),
        (("ACL", "SETUSER", "default", "-info"), []),
    ],
)
def test_warning_ends_with_remedy(tmp_path, command, expected_last_words):
    with RedisServer(tmp_path) as server, closing(RedisConnection(server.url)) as redis:
        server.client.execute_command(*command)

        assert [warning.split()[-1] for warning in list_configuration_warnings(redis)] == expected_last_words


def test_stopped_server_fails_connection_check(tmp_path):
    with RedisServer(tmp_path) as server, closing(RedisConnection(server.url)) as redis:
        server.kill()

        with pytest.raises(RedisUnreachableError) as raised:
            redis.check_connection()

    assert server.password not in str(raised.value)
