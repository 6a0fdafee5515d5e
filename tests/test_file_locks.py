"""Exclusive, shared and cancellable file locks."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from orchestrator.errors import StepCancelledError
from orchestrator.filesystem import acquire_lock, is_locked, try_acquire_lock


@pytest.fixture
def lock_path(tmp_path):
    return tmp_path / "lock"


@pytest.fixture
def set_event():
    event = threading.Event()
    event.set()
    return event


def test_exclusive_lock_is_held_until_file_is_closed(lock_path):
    with acquire_lock(lock_path):
        assert is_locked(lock_path)
        assert try_acquire_lock(lock_path) is None

    assert not is_locked(lock_path)


def test_shared_lock_excludes_only_exclusive_lock(lock_path, set_event):
    with acquire_lock(lock_path, shared=True), acquire_lock(lock_path, shared=True, cancelled=set_event):
        assert try_acquire_lock(lock_path) is None


@pytest.mark.parametrize("shared", [False, True])
def test_cancellation_ends_wait(lock_path, set_event, shared):
    with acquire_lock(lock_path), pytest.raises(StepCancelledError):
        acquire_lock(lock_path, shared=shared, cancelled=set_event)


def test_cancellable_wait_acquires_released_lock(lock_path):
    with ThreadPoolExecutor(1) as pool:
        with acquire_lock(lock_path):
            waiter = pool.submit(acquire_lock, lock_path, cancelled=threading.Event())

        with waiter.result():
            assert is_locked(lock_path)
