"""Runs the one event loop that serves the gateways of all shells in this process."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from cachetools import cached

_MAX_BLOCKING_CALLS = 32


@cached({}, condition=threading.Condition())
def get_event_loop() -> asyncio.AbstractEventLoop:
    """Return the loop, and start its thread on the first call."""
    loop = asyncio.SelectorEventLoop()
    loop.set_default_executor(ThreadPoolExecutor(_MAX_BLOCKING_CALLS, thread_name_prefix="gateway"))
    threading.Thread(target=loop.run_forever, name="gateway", daemon=True).start()
    return loop
