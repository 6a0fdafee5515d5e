"""Connects to the cluster's Redis, or to the private one."""

from functools import partial

from orchestrator.services import private_redis
from orchestrator.settings import Settings
from orchestrator.store import RedisConnection

_connection_by_url: dict[str, RedisConnection] = {}


def connect_redis(settings: Settings, *, wait_until_available: bool = False) -> RedisConnection:
    """Return this process's connection to the cluster's Redis, or to the private one, which is started if necessary.

    Args:
        settings: Its `redis_url` selects the cluster.
        wait_until_available: Wait until Redis answers, and make writes wait for space on its disk.

    Raises:
        RedisUnreachableError: Redis does not answer the first request, which usually means that the URL is wrong.
    """
    if settings.redis_url:
        url = settings.redis_url.get_secret_value().strip()
    else:
        url = private_redis.ensure_private_redis(settings)
    if url in _connection_by_url:
        return _connection_by_url[url]

    if settings.redis_url:
        redis = RedisConnection(url, waits_for_disk=wait_until_available)
    else:
        restart_redis = partial(private_redis.restart_private_redis, settings, url)
        redis = RedisConnection(url, restart_redis, waits_for_disk=wait_until_available)
    if wait_until_available:
        redis.execute_command(
            "TIME"
        )  # Not PING, which Redis refuses on a full disk: a worker may have files to remove.
    else:
        redis.check_connection()
    _connection_by_url[url] = redis
    return redis
