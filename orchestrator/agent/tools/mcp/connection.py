"""A synchronous session with an MCP server. The official client runs on an event loop in its own thread."""

import json
import logging
import time
from collections.abc import Callable
from concurrent import futures
from contextlib import ExitStack
from typing import Any

import anyio
from anyio.from_thread import start_blocking_portal
from jsonschema import Draft202012Validator
from mcp import Client, MCPError, types
from mcp.client import Transport
from mcp.shared.exceptions import ConnectionClosedError, SessionNotFoundError

from orchestrator.agent.tools.mcp.server import McpRequestError, McpServerError, ServerDescription, ToolDescription
from orchestrator.errors import StepCancelledError
from orchestrator.text import truncate_line

logger = logging.getLogger(__name__)
# Without a handler, the SDK's tracebacks would be printed in chat. McpServerError reports the same failures.
logging.getLogger("mcp").addHandler(logging.NullHandler())

START_TIMEOUT_SECONDS = 120
"""It includes the download of the server by `npx` or `uvx`."""
MAX_TOOL_PAGES = 50
MAX_SCHEMA_CHARACTERS = 50_000
MAX_ERROR_CHARACTERS = 2000
_POLL_SECONDS = 0.05
_EXIT_REPORT_SECONDS = 3


def open_connection(create_transport: Callable[[], Transport], is_cancelled: Callable[[], bool]) -> McpConnection:
    """Connect with the `initialize` handshake, or with `server/discover` if the server has only the newer protocol.

    The handshake is tried first, because an older server may exit or hang at any other first request.
    """
    try:
        return McpConnection(create_transport(), "legacy", is_cancelled)
    except McpRequestError as error:
        logger.info("An MCP server %s; trying `server/discover` instead of `initialize`", error)
        return McpConnection(create_transport(), "auto", is_cancelled)


class McpConnection:
    """Raises McpServerError for every failure. Any but an McpRequestError closes the connection."""

    def __init__(self, transport: Transport, mode: str, is_cancelled: Callable[[], bool]) -> None:
        self._is_cancelled = is_cancelled
        self._is_closed = False
        self._cleanup = ExitStack()
        self._portal = self._cleanup.enter_context(start_blocking_portal())
        self._cleanup.callback(self._portal.call, self._portal.stop, True)  # noqa: FBT003 (cancel_remaining)
        connected = futures.Future[Client]()
        self._session = self._portal.start_task_soon(_hold_session, transport, mode, connected)
        try:
            self._client = self._wait_for_result(connected, START_TIMEOUT_SECONDS)
        except McpRequestError:
            self.close()
            raise

    @property
    def is_open(self) -> bool:
        return not (self._is_closed or self._session.done())

    @property
    def has_ended(self) -> bool:
        """Whether the server has ended between two requests, so that no error has reported it."""
        return self._session.done() and not self._is_closed

    def fetch_description(self) -> ServerDescription:
        tools = self._wait_for_result(self._portal.start_task_soon(self._list_tools), START_TIMEOUT_SECONDS)
        return ServerDescription(instructions=self._client.instructions or "", tools=tuple(tools))

    def call_tool(self, name: str, arguments: dict[str, Any], timeout_seconds: float) -> types.CallToolResult:
        call: futures.Future[types.CallToolResult] = self._portal.start_task_soon(
            self._client.call_tool, name, arguments
        )
        return self._wait_for_result(call, timeout_seconds)

    def close(self) -> None:
        """End the session, and kill the server's processes."""
        self._is_closed = True
        self._cleanup.close()

    async def _list_tools(self) -> list[ToolDescription]:
        tools: list[ToolDescription] = []
        cursor = None
        for _ in range(MAX_TOOL_PAGES if self._client.server_capabilities.tools is not None else 0):
            page = await self._client.list_tools(cursor=cursor)
            tools += map(_describe_tool, page.tools)
            if not (cursor := page.next_cursor):
                break
        return tools

    def _wait_for_result[Result](self, request: futures.Future[Result], timeout_seconds: float) -> Result:
        try:
            return self._poll_request(request, timeout_seconds)
        except McpRequestError:
            raise
        except BaseException:
            self.close()
            raise

    def _poll_request[Result](self, request: futures.Future[Result], timeout_seconds: float) -> Result:
        deadline = time.monotonic() + timeout_seconds
        pending: list[futures.Future[Any]] = [request, self._session]
        while not futures.wait(pending, _POLL_SECONDS, futures.FIRST_COMPLETED).done:
            if self._is_cancelled():
                raise StepCancelledError("the MCP request was cancelled")
            if time.monotonic() >= deadline:
                raise McpServerError(f"did not answer within {timeout_seconds:g} s")
        error = request.exception() if request.done() else None
        if request.done() and error is None:
            return request.result()
        if isinstance(error, ConnectionClosedError):
            futures.wait([self._session], _EXIT_REPORT_SECONDS)  # The transport's error has the cause.
        session_error = self._session.exception() if self._session.done() else None
        raise _convert_error(session_error or error)


async def _hold_session(transport: Transport, mode: str, connected: futures.Future[Client]) -> None:
    # Validating a result could make the worker resolve the references in a server's schema.
    async with Client(transport, mode=mode, validate_tool_results=False, cache=None) as client:
        connected.set_result(client)
        await anyio.sleep_forever()


def _describe_tool(tool: types.Tool) -> ToolDescription:
    if len(json.dumps(tool.input_schema)) > MAX_SCHEMA_CHARACTERS:
        problem = f"their schemas exceed the limit of {MAX_SCHEMA_CHARACTERS:,} characters"
    elif not Draft202012Validator(Draft202012Validator.META_SCHEMA).is_valid(tool.input_schema):
        problem = "their schemas are not valid JSON Schema 2020-12"
    else:
        return ToolDescription(name=tool.name, description=tool.description or "", input_schema=tool.input_schema)
    return ToolDescription(name=tool.name, description="", schema_problem=problem)


def _convert_error(error: BaseException | None) -> McpServerError:
    """Return the error that best explains `error`, which may be a group, or may have a transport's as its cause."""
    causes = _flatten_error(error)
    if own_error := next((cause for cause in causes if isinstance(cause, McpServerError)), None):
        return own_error
    cause = next((cause for cause in causes if not isinstance(cause, ConnectionClosedError)), None)
    if cause is None:
        return McpServerError("closed the connection")
    message = truncate_line(str(cause) or type(cause).__name__, MAX_ERROR_CHARACTERS).rstrip(".")
    if isinstance(cause, MCPError) and not isinstance(cause, SessionNotFoundError):
        return McpRequestError(f"returned an error: {message}")
    return McpServerError(f"failed: {message}")


def _flatten_error(error: BaseException | None) -> list[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        return [cause for member in error.exceptions for cause in _flatten_error(member)]
    return [error, *_flatten_error(error.__cause__)] if error else []
