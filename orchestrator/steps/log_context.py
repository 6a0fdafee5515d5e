"""Adds the current run id and step id to log records, whichever module logs them.

The ids are in context variables. A thread that works for a step needs a copy of its context, as in
`Thread(context=contextvars.copy_context())`.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

LOG_FORMAT = "[%(asctime)s: %(levelname)s %(name)s] %(step_prefix)s%(message)s"

_run_id: ContextVar[str] = ContextVar("run_id", default="")
_step_id: ContextVar[str] = ContextVar("step_id", default="")


@contextmanager
def bind_log_context(run_id: str, step_id: str = "") -> Iterator[None]:
    """Add `run_id` and `step_id` to the records that are logged during the block."""
    with _run_id.set(run_id), _step_id.set(step_id):
        yield


def configure_handler(handler: logging.Handler) -> None:
    """Make `handler` print the ids. A filter on a logger would miss the records of that logger's children."""
    handler.addFilter(_add_ids)
    handler.setFormatter(logging.Formatter(LOG_FORMAT))


def _add_ids(record: logging.LogRecord) -> bool:
    ids = {"run": _run_id.get(), "step": _step_id.get()}
    record.run_id = ids["run"]
    record.step_id = ids["step"]
    record.step_prefix = "".join(f"{name}={value} " for name, value in ids.items() if value)
    return True
