"""Measurements of time and memory that several benchmarks share."""

import time
from collections.abc import Callable

import psutil

from tests.harness.servers import RedisServer, ServerProcess


def measure_seconds(action: Callable[[], object]) -> float:
    """Call `action`, and return the elapsed wall time."""
    start_time = time.perf_counter()
    action()
    return time.perf_counter() - start_time


def get_resident_megabytes(server: ServerProcess) -> float:
    """Return the resident set size of the process of `server`, without that of its children."""
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def get_redis_used_bytes(redis: RedisServer) -> int:
    """Return the memory that `redis` has allocated."""
    return int(redis.client.info("memory")["used_memory"])
