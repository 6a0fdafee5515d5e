"""Remembers the servers that were slow to fail, so that a run does not wait for them at every step."""

import time

from orchestrator.agent.tools.mcp.server import McpServer, McpServerError, ServerDescription

MIN_CACHED_FAILURE_SECONDS = 10
"""A faster failure is cheap to repeat, and an agent may have fixed its cause, such as a missing dependency."""

_messages_by_run_and_server: dict[tuple[str, str], str] = {}


def fetch_description_for_run(server: McpServer, run_id: str) -> ServerDescription:
    """Call `server.fetch_description`, or raise the McpServerError that this process has cached for `run_id`."""
    key = (run_id, server.name)
    if message := _messages_by_run_and_server.get(key):
        raise McpServerError(f"is not started again, because in an earlier step it {message}")
    start_time = time.monotonic()
    try:
        return server.fetch_description()
    except McpServerError as error:
        if time.monotonic() - start_time >= MIN_CACHED_FAILURE_SECONDS:
            _messages_by_run_and_server[key] = str(error)
        raise
