"""Turns Ctrl-C into a cancellation."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from orchestrator.errors import (
    StepCancelledError,
)


@contextmanager
def handle_interrupt(cancel: Callable[[], None]) -> Iterator[None]:
    """Call `cancel` at the first Ctrl-C, so that the work ends cleanly. Raise StepCancelledError at the second."""

    def handle_first_interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        cancel()

    previous_handler = signal.signal(signal.SIGINT, handle_first_interrupt)
    try:
        yield
    except KeyboardInterrupt:
        cancel()
        raise StepCancelledError from None
    finally:
        signal.signal(signal.SIGINT, previous_handler)
