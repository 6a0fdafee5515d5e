"""Each form of Redis URL selects the same database for the store and for Celery, or is rejected."""

import tempfile
from contextlib import closing

import pytest
from orchestrator_workers.app import create_celery_app

from orchestrator.errors import InvalidInputError
from orchestrator.store import RedisConnection
from tests.harness import RedisServer


def test_celery_uses_same_database_as_store(tmp_path, exit_stack):
    socket_path = f"{exit_stack.enter_context(tempfile.TemporaryDirectory())}/redis.sock"
    server = exit_stack.enter_context(RedisServer(tmp_path, "--unixsocket", socket_path))
    server.client.execute_command("ACL", "SETUSER", "me", "on", ">p@ss/w;#rd", "~*", "&*", "+@all")

    for url in (
        f"unix://:{server.password}@{socket_path}?db=2",
        f"REDIS://me:p%40ss%2Fw%3B%23rd@127.0.0.1:{server.port}?db=4&socket_timeout=7",
    ):
        with closing(RedisConnection(url)) as redis, create_celery_app(redis).connection_for_write() as broker:
            broker.default_channel.client.set("mark", url)
            assert redis.execute_command("GET", "mark") == url.encode()


@pytest.mark.parametrize(
    ("url", "expected_message"),
    [
        ("localhost:6379", "must look like"),
        ("redis://default:secret/x@host/0", "Percent-encode"),
        ("redis://:1#secret@host/0", "Percent-encode"),
        ("redis://:secret@host/0?bogus=1", "bogus"),
    ],
)
def test_url_error_omits_password(url, expected_message):
    with pytest.raises(InvalidInputError, match=expected_message) as raised:
        RedisConnection(url)

    assert "secret" not in str(raised.value)
