"""Keeps the start-up of the command and the worker short."""

import atexit
import gc
import threading

partial_imports_allowed = threading.Event()


def reduce_garbage_collection() -> None:
    """Collect rarely, and not at exit: imports create many objects but little garbage."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def restore_garbage_collection() -> None:
    """Restore the default threshold for a long-lived process, and exclude all existing objects from collection."""
    gc.freeze()
    gc.set_threshold(2000)


def allow_partial_imports() -> None:
    """Let this process import the model SDK in part. Only the command and the worker call it.

    A partial import changes what `import anthropic` gives other code, so a program that uses the API keeps the
    whole SDK.
    """
    partial_imports_allowed.set()
