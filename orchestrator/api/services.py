"""Starts and stops the private services, and checks the configured ones."""

import shlex

from orchestrator.scenario import SandboxConfig
from orchestrator.services import private_redis, private_workers
from orchestrator.services.connection import connect_redis
from orchestrator.settings import load_settings
from orchestrator.steps import notify
from orchestrator.store.connection import list_configuration_warnings


def start_services() -> str:
    """Start the private Redis and a private worker. Redis then runs until `down`, even when it is idle.

    With a cluster, nothing is started.

    Returns:
        The URL of the private Redis, or the address of the cluster's Redis without its password.

    Raises:
        InfrastructureError: Redis does not start, or is unreachable.
    """
    settings = load_settings()
    redis = connect_redis(settings)
    if settings.redis_url:
        return redis.address
    private_redis.disable_idle_shutdown(settings)
    private_workers.start_private_worker(settings, SandboxConfig())
    return redis.url


def get_redis_cli_command() -> str:
    """Return a shell command that opens redis-cli on the Redis in use. It has no password in its arguments.

    Returns:
        The command. For a cluster's Redis, the caller must set the variable REDISCLI_AUTH to the password.

    Raises:
        InfrastructureError: Redis does not start, or is unreachable.
    """
    settings = load_settings()
    redis = connect_redis(settings)
    if not settings.redis_url:
        return private_redis.build_client_command(settings)
    user_options = ["--user", user] if (user := redis.options.get("username")) else []
    socket_path = redis.options.get("path")
    address_options = ["-s", socket_path] if socket_path else ["-u", redis.address]
    return shlex.join(["redis-cli", *address_options, *user_options])


def stop_services() -> bool:
    """Stop the private Redis and the private workers. Their runs can be resumed.

    Returns:
        Whether any service was running.

    Raises:
        InvalidInputError: The settings are invalid.
    """
    settings = load_settings()
    if not private_redis.has_private_redis(settings):
        return False
    private_redis.mark_down(settings)
    stopped_worker_count = private_workers.stop_private_workers(settings)
    return private_redis.stop_private_redis(settings) or stopped_worker_count > 0


def list_redis_warnings() -> list[str]:
    """List the unsafe settings of a cluster's Redis. The private Redis has none.

    Returns:
        One message for each setting, with its remedy.

    Raises:
        InfrastructureError: Redis is unreachable.
    """
    settings = load_settings()
    return list_configuration_warnings(connect_redis(settings)) if settings.redis_url else []


def send_test_notification() -> list[str]:
    """Send a test message to every URL in the setting `notify`.

    Returns:
        One error message for each URL that failed.

    Raises:
        InvalidInputError: The settings are invalid.
    """
    return notify.send_notification(load_settings().notify, "orchestrator", "Notifications work.")
