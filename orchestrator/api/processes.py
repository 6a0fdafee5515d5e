"""Turns the current process into a cluster worker or a Flower server.

It is separate from `services`, so that little is imported before `exec` discards it.
"""

import os
import socket
import sys
from typing import NoReturn

from orchestrator.errors import InvalidInputError
from orchestrator.services.connection import connect_redis
from orchestrator.services.private_workers import build_module_command
from orchestrator.settings import Settings, load_settings
from orchestrator.store import WorkerQueue, queues
from orchestrator.store.connection import list_configuration_warnings


def ensure_redis() -> None:
    """Connect to the cluster's Redis, or else to the private one, which is started if needed.

    Raises:
        InfrastructureError: Redis does not start, or is unreachable.
    """
    connect_redis(load_settings())


def wait_for_cluster_redis() -> tuple[str, list[str]]:
    """Wait until the cluster's Redis answers.

    Returns:
        Its address without the password, and a warning for each of its unsafe settings.

    Raises:
        InvalidInputError: No cluster is configured, or Redis rejects the URL's login.
    """
    redis = connect_redis(_load_cluster_settings(), wait_until_available=True)
    return redis.address, list_configuration_warnings(redis)


def list_local_workers() -> list[str]:
    """List the cluster's live workers on this host.

    Returns:
        The workers' names.

    Raises:
        InvalidInputError: No cluster is configured.
        InfrastructureError: Redis is unreachable.
    """
    queue = WorkerQueue(connect_redis(_load_cluster_settings()), queues.CLUSTER_QUEUE)
    return [name for name in queue.list_workers() if name.endswith(f"@{socket.gethostname()}")]


def exec_worker(concurrency: int) -> NoReturn:
    """Replace the current process with a worker of the cluster.

    Args:
        concurrency: The maximum number of steps that the worker runs at once.

    Raises:
        OSError: The interpreter cannot be executed.
    """
    _exec_module("orchestrator_workers", queues.CLUSTER_QUEUE, concurrency)


def exec_flower(address: str, port: int, login: str) -> NoReturn:
    """Replace the current process with a Flower server.

    Args:
        address: The address to listen on.
        port: The port to listen on.
        login: The `user:password` that the server requires.

    Raises:
        OSError: The interpreter cannot be executed.
    """
    os.environ["FLOWER_BASIC_AUTH"] = login  # Not an argument, which every user of the host could read.
    _exec_module("orchestrator_workers.flower_server", port, address)


def _load_cluster_settings() -> Settings:
    settings = load_settings()
    if not settings.redis_url:
        raise InvalidInputError("A worker needs ORCHESTRATOR_REDIS_URL. With no cluster, `submit` starts its own.")
    return settings


def _exec_module(module: str, *arguments: object) -> NoReturn:
    sys.stdout.flush()
    os.execv(sys.executable, build_module_command(module, *arguments))
