"""Renews a worker's leases, and cancels each step that its run no longer needs."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from orchestrator.store.lease import Lease, LeaseLostError


class Heartbeat:
    """The leases that one worker holds. Safe to use from several threads."""

    def __init__(self) -> None:
        self._action_publishers: dict[Lease, Callable[[str], None]] = {}
        self._condition = threading.Condition()
        self.is_shutting_down = False

    @contextmanager
    def track_lease(self, lease: Lease, publish_action: Callable[[str], None]) -> Iterator[None]:
        """Renew `lease` during the block. `publish_actions` calls `publish_action` with the step's current action."""
        with self._condition:
            self._action_publishers[lease] = publish_action
            if self.is_shutting_down:
                lease.cancelled.set()
        try:
            yield
        finally:
            with self._condition:
                del self._action_publishers[lease]
                self._condition.notify_all()

    @property
    def is_busy(self) -> bool:
        return bool(self._action_publishers)

    def renew_leases(self) -> None:
        leases = list(self._action_publishers.copy())
        for lease, renewal in zip(leases, Lease.renew_leases(leases), strict=True):
            # At a cost limit, responses in progress may complete, because they are paid for. A time limit cancels them.
            time_limit = lease.spec.scenario.budget.time
            if not renewal or renewal.final_state not in ("", "exhausted") or renewal.elapsed_seconds >= time_limit:
                lease.cancelled.set()

    def publish_actions(self) -> None:
        for lease, publish_action in self._action_publishers.copy().items():
            publish_action(lease.action)

    def release_leases(self, timeout: float) -> None:
        """Cancel every step, and release those still running after `timeout`, so that other workers can claim them."""
        with self._condition:
            self.is_shutting_down = True
            for lease in self._action_publishers:
                lease.cancelled.set()
            self._condition.wait_for(lambda: not self._action_publishers, timeout)
        for lease in self._action_publishers.copy():
            with suppress(LeaseLostError):
                lease.release_step()
