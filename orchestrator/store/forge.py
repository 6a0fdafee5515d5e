"""The state of `watch-issues` and `publish`, and the locks that let several processes share it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from orchestrator.errors import InfrastructureError
from orchestrator.records.forge import ForgeLink, WatchedIssue
from orchestrator.store.connection import RedisConnection, RedisValue
from orchestrator.store.keys import KeyPrefix, RunKey, join_key
from orchestrator.store.run import StoredRun
from orchestrator.store.scripts import create_token, execute_if_locked

LOCK_POLL_SECONDS = 0.05
RENEWALS_PER_LEASE = 4

type LinkKey = Literal[RunKey.ISSUE, RunKey.PULL_REQUEST]


class LockLostError(InfrastructureError):
    """A lock has expired, so another process may have continued the work."""


@dataclass(frozen=True)
class ForgeLock:
    """A held lock. It expires one lease after its holder has died."""

    redis: RedisConnection
    key: str
    token: str
    lease_ms: int

    def renew(self) -> None:
        """Extend the lock by one lease. Call this before each write that Redis cannot fence."""
        self.execute_fenced("PEXPIRE", self.key, self.lease_ms)

    def execute_fenced(self, *command: RedisValue) -> None:
        """Execute `command` if the lock is still held, and otherwise raise LockLostError."""
        if not self.try_execute(*command):
            raise LockLostError(f"The lock {self.key} expired, because this process or Redis was stalled.")

    def try_execute(self, *command: RedisValue) -> bool:
        return execute_if_locked(self.redis, lock_key=self.key, token=self.token, command=command)


@contextmanager
def hold_lock(redis: RedisConnection, name: str, lease_seconds: float) -> Iterator[ForgeLock]:
    """Wait for the lock `name`, and renew it until the block ends."""
    lock = ForgeLock(redis, join_key(KeyPrefix.FORGE_LOCK, name), create_token(), round(lease_seconds * 1000))
    while not redis.execute_command("SET", lock.key, lock.token, "NX", "PX", lock.lease_ms):
        if lock.try_execute("PEXPIRE", lock.key, lock.lease_ms):
            break  # The connection repeated a SET whose reply was lost.
        time.sleep(LOCK_POLL_SECONDS)
    released = threading.Event()

    def renew_until_released() -> None:
        while not released.wait(lease_seconds / RENEWALS_PER_LEASE):
            lock.try_execute("PEXPIRE", lock.key, lock.lease_ms)

    threading.Thread(target=renew_until_released, name="forge-lock", daemon=True).start()
    try:
        yield lock
    finally:
        released.set()
        lock.try_execute("DEL", lock.key)


@dataclass(frozen=True)
class WatchedIssueStore:
    """The watched issues of one repository."""

    redis: RedisConnection
    repository_id: str

    @property
    def _key(self) -> str:
        return join_key(KeyPrefix.WATCHED_ISSUES, self.repository_id)

    def list_issues(self) -> list[WatchedIssue]:
        return list(map(WatchedIssue.model_validate_json, self.redis.execute_command("HVALS", self._key)))

    def load_issue(self, number: int) -> WatchedIssue | None:
        value = self.redis.execute_command("HGET", self._key, number)
        return WatchedIssue.model_validate_json(value) if value else None

    def save_issue(self, issue: WatchedIssue, lock: ForgeLock) -> None:
        lock.execute_fenced("HSET", self._key, issue.number, issue.model_dump_json())


def get_linked_number(run: StoredRun, key: LinkKey, repository_id: str) -> int | None:
    """Return the number of the run's issue or pull request, if it has one in the repository `repository_id`."""
    value = run.redis.execute_command("GET", run.get_key(key))
    link = ForgeLink.model_validate_json(value) if value else None
    return link.number if link and link.repository_id == repository_id else None


def set_link(run: StoredRun, key: LinkKey, link: ForgeLink) -> None:
    """Store the run's issue or pull request. The run need not exist yet."""
    run.redis.execute_command("SET", run.get_key(key), link.model_dump_json())


def delete_link(run: StoredRun, key: LinkKey) -> None:
    """Delete the link of a run that could not be created."""
    run.redis.execute_command("DEL", run.get_key(key))
