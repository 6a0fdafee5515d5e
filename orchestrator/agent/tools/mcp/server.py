"""One approved MCP server: its configuration, and a connection that is opened when it is first needed."""

import os
import re
import shlex
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from orchestrator.errors import OrchestratorError
from orchestrator.project.config import McpServerConfig
from orchestrator.records.base import Record
from orchestrator.sandbox.job import Job
from orchestrator.sandbox.shell import CommandRunner

if TYPE_CHECKING:
    from mcp.types import CallToolResult

    from orchestrator.agent.tools.mcp.connection import McpConnection

DEFAULT_CALL_TIMEOUT_SECONDS = 600
MAX_CALL_TIMEOUT_SECONDS = 3600
MAX_MESSAGE_BYTES = 20_000_000
_VARIABLE = re.compile(r"\$\{(?P<name>[A-Za-z_]\w*)(?::-(?P<default>[^}]*))?\}")


class McpServerError(OrchestratorError):
    """A server has failed. The message continues a sentence that starts with the server's name."""


class McpRequestError(McpServerError):
    """A server has answered a request with an error. The connection is still usable."""


class McpInterruptedCallError(McpServerError):
    """The connection has failed during a call, which may therefore have taken effect."""


class ToolDescription(Record):
    """A tool as its server lists it."""

    name: str
    description: str
    input_schema: dict[str, Any] = {}
    schema_problem: str = ""
    """Why the schema is omitted. A model's API would reject every request that had it."""


class ServerDescription(Record):
    """What a server adds to a model's request."""

    instructions: str
    tools: tuple[ToolDescription, ...]


@dataclass(frozen=True)
class McpHost:
    """The sandbox in which servers run."""

    shell: CommandRunner
    start_job: Callable[[str, Mapping[str, str]], Job]
    """Starts a command with extra variables in that sandbox, and does not wait for it."""
    repository_root: Path
    """The checkout in which a server starts."""
    project_directory: Path | None = None
    """The agent's checkout, if it is not `repository_root`."""


class McpServer:
    """Sends one request at a time. After a failure, the next request starts the server again."""

    def __init__(self, name: str, config: McpServerConfig, host: McpHost) -> None:
        self.name = name
        self.config = config
        self._host = host
        self._lock = threading.Lock()
        self._connection: McpConnection | None = None

    def fetch_description(self) -> ServerDescription:
        """Start the server and list its tools. Raise McpServerError if that fails."""
        with self._lock:
            return self._connect().fetch_description()

    def call_tool(self, tool_name: str, arguments: dict[str, Any]) -> tuple[CallToolResult, bool]:
        """Return the result of one call, and whether the server had ended unnoticed and was restarted for it."""
        timeout_seconds: float = DEFAULT_CALL_TIMEOUT_SECONDS
        if (timeout_ms := self.config.timeout_ms or 0) >= 1000:  # Claude Code also disregards a lower value.
            timeout_seconds = min(timeout_ms / 1000, MAX_CALL_TIMEOUT_SECONDS)
        with self._lock:
            was_restarted = self._connection is not None and self._connection.has_ended
            connection = self._connect()
            try:
                return connection.call_tool(tool_name, arguments, timeout_seconds), was_restarted
            except McpRequestError:
                raise
            except McpServerError as error:
                raise McpInterruptedCallError(str(error)) from error

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _connect(self) -> McpConnection:
        # The SDK is slow to import, and a step that has the description may never call a tool.
        from orchestrator.agent.tools.mcp import connection, http_transport, stdio_transport

        if self._connection and self._connection.is_open:
            return self._connection
        self.close()
        host = self._host
        if self.config.transport == "stdio":
            command, env = self._build_command()
            create_transport = partial(stdio_transport.open_transport, host, command, env)
        else:
            url, headers, ports = self._build_endpoint()
            is_sse = self.config.transport == "sse"
            create_transport = partial(http_transport.open_transport, url, headers, ports, is_sse=is_sse)
        self._connection = connection.open_connection(create_transport, lambda: host.shell.cancelled.is_set())
        return self._connection

    def _build_command(self) -> tuple[str, dict[str, str]]:
        """Return the shell command and its extra variables. They can use only the variables that any command has."""
        shell = self._host.shell
        root = self._host.repository_root
        project_variables = {"CLAUDE_PROJECT_DIR": str(self._host.project_directory or root)}
        variables = {**shell.env, "CLAUDE_PROJECT_DIR": str(root)}
        words = [_expand_variables(word, variables) for word in (self.config.command, *self.config.args)]
        env = {name: _expand_variables(value, variables) for name, value in self.config.env.items()}
        directory = os.path.normpath(shell.working_directory / self.config.directory)
        return f"cd {shlex.quote(directory)} && exec -- {shlex.join(words)}", project_variables | env

    def _build_endpoint(self) -> tuple[str, dict[str, str], tuple[int, ...]]:
        """Return the URL, the headers and the permitted loopback ports. Only variables in `env` are expanded."""
        shell = self._host.shell
        sandbox = shell.policy.config if shell.policy else None
        if sandbox and sandbox.is_offline:
            raise McpServerError("is remote, and the sandbox's `network` is off")
        variables = {name: value for name, value in shell.env.items() if sandbox and name in sandbox.env}
        headers = {name: _expand_variables(value, variables) for name, value in self.config.headers.items()}
        return _expand_variables(self.config.url, variables), headers, sandbox.ports if sandbox else ()


def _expand_variables(text: str, variables: Mapping[str, str]) -> str:
    """Replace `${NAME}` and `${NAME:-default}`. Raise McpServerError for an unset variable that has no default."""

    def get_value(match: re.Match[str]) -> str:
        value = variables.get(match["name"])
        if match["default"] is not None:
            return value or match["default"]
        if value is None:
            raise McpServerError(f"needs the variable {match['name']}. Set it, and list it in the sandbox's `env`")
        return value

    return _VARIABLE.sub(get_value, text)
