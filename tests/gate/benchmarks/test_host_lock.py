"""The reader-writer lock that gives a benchmark exclusive use of the host."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from orchestrator.errors import StepCancelledError
from orchestrator.gate.benchmarks.host_lock import HostLock

TIMEOUT_SECONDS = 60


class WaitRecordingEvent(threading.Event):
    """A cancellation event that is never set, and records that a lock has had to wait."""

    def __init__(self):
        super().__init__()
        self.waited = threading.Event()

    def wait(self, timeout):
        self.waited.set()
        return super().wait(timeout)


@pytest.fixture
def non_blocking_lock(tmp_path):
    """Return a lock that raises StepCancelledError instead of waiting."""
    cancelled = threading.Event()
    cancelled.set()
    return HostLock(tmp_path, cancelled)


def test_gates_share_the_lock(tmp_path, non_blocking_lock):
    with HostLock(tmp_path, threading.Event()), non_blocking_lock:
        pass


def test_wait_can_be_cancelled(tmp_path, non_blocking_lock):
    with (
        HostLock(tmp_path, threading.Event()) as lock,
        lock.acquire_exclusive(),
        pytest.raises(StepCancelledError),
        non_blocking_lock,
    ):
        pass


def test_lock_is_shared_again_after_a_benchmark(tmp_path, non_blocking_lock):
    with HostLock(tmp_path, threading.Event()) as lock:
        with lock.acquire_exclusive():
            pass

        with non_blocking_lock, pytest.raises(StepCancelledError), non_blocking_lock.acquire_exclusive():
            pass


def test_benchmark_runs_between_running_and_later_gates(tmp_path, non_blocking_lock):
    order = []
    benchmark_event = WaitRecordingEvent()
    later_gate_event = WaitRecordingEvent()

    def run_benchmark():
        with HostLock(tmp_path, benchmark_event) as lock, lock.acquire_exclusive():
            order.append("benchmark")

    def run_later_gate():
        with HostLock(tmp_path, later_gate_event):
            order.append("later gate")

    with ThreadPoolExecutor() as pool, HostLock(tmp_path, threading.Event()):
        pool.submit(run_benchmark)
        assert benchmark_event.waited.wait(TIMEOUT_SECONDS)
        pool.submit(run_later_gate)
        assert later_gate_event.waited.wait(TIMEOUT_SECONDS)
        with pytest.raises(StepCancelledError), non_blocking_lock:
            pass
        order.append("running gate")

    assert order == ["running gate", "benchmark", "later gate"]
