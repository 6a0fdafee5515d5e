"""Runs, steps, leases, journals, events and controls in Redis. No other package knows a key.

Each state transition is one idempotent Lua script in lua/, called through `scripts`. `keys` names every key.
"""

from orchestrator.store.connection import RedisConnection
from orchestrator.store.queues import WorkerQueue
from orchestrator.store.run import StoredRun

__all__ = ["RedisConnection", "StoredRun", "WorkerQueue"]
