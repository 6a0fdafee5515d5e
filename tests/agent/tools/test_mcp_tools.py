"""The tools of an MCP server, through the official client."""

import json
import os
import threading
from contextlib import closing

import pytest

from orchestrator.agent.tools.mcp import connection, start_failures
from orchestrator.agent.tools.mcp.server import McpHost, McpServer, McpServerError
from orchestrator.agent.tools.mcp.tool import MAX_RESULT_CHARACTERS, RESTART_NOTE, McpToolset
from orchestrator.errors import StepCancelledError
from orchestrator.project.config import McpServerConfig
from orchestrator.records.journal import ToolCall
from tests.harness import mcp_server, wait_until
from tests.harness.http_server import MockHttpServer
from tests.harness.mcp_project import build_mcp_files
from tests.harness.polling import find_processes
from tests.harness.tool_context import open_tool_context

STDIO_FIELDS = {"transport": "stdio", "command": "python3", "args": ("-S", "server.py")}


class ServerHarness:
    def __init__(self, context, exit_stack, config):
        self.warnings = []
        self.shell = context.shell
        host = McpHost(context.shell, context.shell.start, context.working_directory)
        self.server = exit_stack.enter_context(closing(McpServer("db", config, host)))
        self.toolset = McpToolset(context, context.working_directory.parent / "out", self.warnings.append)
        self.toolset.add_server(self.server)

    def call_tool(self, name, **arguments):
        tool = next(tool for tool in self.toolset.tools if tool.name == f"mcp__db__{name}")
        return tool.run(ToolCall(id="1", name=tool.name, arguments=arguments))


@pytest.fixture
def start_server(project, exit_stack):
    project.write_files(build_mcp_files())

    def start_server(sandbox=None, **fields):
        context = exit_stack.enter_context(open_tool_context(project, **sandbox or {}))
        return ServerHarness(context, exit_stack, McpServerConfig(**STDIO_FIELDS | fields))

    return start_server


@pytest.fixture
def remote_server(exit_stack):
    def answer_request(request):
        message = json.loads(request.body or "{}")
        if "id" not in message:
            request.send("", 202 if message else 405)
        elif message.get("params", {}).get("name") == "flood":
            request.send(b" " * 21_000_000, headers={"Content-Type": "application/json"})
        else:
            request.send(json.dumps(mcp_server.answer_request(message)), headers={"Content-Type": "application/json"})

    server = exit_stack.enter_context(MockHttpServer())
    server.handlers["/mcp"] = answer_request
    return server


def test_listed_tools_fit_a_models_api(start_server):
    harness = start_server()

    *_, union_tool = harness.toolset.tools
    assert len(harness.toolset.tools) == len(mcp_server.TOOL_NAMES) + 1
    assert (len(union_tool.name), union_tool.name[:18]) == (64, "mcp__db__long_name")
    assert union_tool.schema["input_schema"] == {"type": "object", "properties": {"a": {}, "b": {}}}
    assert not any(tool.is_repeatable or tool.read_only for tool in harness.toolset.tools)
    assert harness.warnings[0].endswith("not valid JSON Schema 2020-12: bad")
    assert harness.toolset.prompt_sections == ["# MCP server db\nPrefer echo."]


def test_results_are_converted(start_server, project):
    harness = start_server()

    assert harness.call_tool("echo", text="é", cleared=None).text == json.dumps({"text": "é", "cleared": None})
    assert harness.call_tool("echo", image=True).images[0].media_type == "image/png"
    assert harness.call_tool("refuse").text == "The MCP server 'db' returned an error: table is required."
    long_text = harness.call_tool("echo", times=10_000).text
    assert len(long_text) < MAX_RESULT_CHARACTERS + 200
    assert (project.path / long_text.split()[-4]).stat().st_size == len('{"times": 10000}') * 10_000


def test_server_runs_in_the_sandbox(start_server, tmp_path):
    os.environ.update(DB_TOKEN="granted", OTHER_TOKEN="hush")
    (tmp_path / "private.txt").write_text("hush")
    harness = start_server({"env": ["DB_TOKEN"]}, env={"A": "${DB_TOKEN}", "B": "${OTHER_TOKEN:-unset}; x"})

    text = harness.call_tool("shell", script=f'echo "$A $B"; env; cat {tmp_path}/private.txt').text

    assert text.startswith("granted unset; x\n")
    assert "hush" not in text


@pytest.mark.parametrize(
    ("tool_name", "timeout_ms", "expected_message"),
    [
        ("hang", 1000, "did not answer within 1 s"),
        ("crash", None, "exited with status 1: the database is corrupt"),
        ("flood", None, "exceeds the limit of 20 MB"),
    ],
)
def test_failed_server_is_reported_and_restarted(start_server, tool_name, timeout_ms, expected_message):
    harness = start_server(timeout_ms=timeout_ms)

    result = harness.call_tool(tool_name)

    assert result.is_error
    assert expected_message in result.text
    assert "may have taken effect" in result.text
    assert harness.call_tool("echo").text == "{}"


def test_restart_between_calls_is_reported(start_server):
    harness = start_server()
    harness.shell.close()
    wait_until(lambda: harness.server._connection.has_ended)

    assert harness.call_tool("echo").text == f"{RESTART_NOTE}\n{{}}"


@pytest.mark.parametrize(
    ("fields", "expected_message"),
    [
        ({"command": "no-such-program"}, "exited with status 127"),
        ({"args": ("${DB_URL}",)}, "needs the variable DB_URL"),
    ],
)
def test_server_that_does_not_start(start_server, fields, expected_message):
    harness = start_server(**fields)

    assert expected_message in harness.warnings[0]
    assert harness.toolset.tools == []


def test_silent_server_is_killed_at_the_start_timeout(start_server, monkeypatch, tmp_path):
    monkeypatch.setattr(connection, "START_TIMEOUT_SECONDS", 0.5)

    harness = start_server(command="bash", args=("-c", f"exec -a {tmp_path}/silent sleep 600"))

    assert harness.warnings == ["the MCP server 'db' did not answer within 0.5 s"]
    wait_until(lambda: not find_processes(tmp_path / "silent"))


def test_only_a_slow_start_failure_is_cached_for_the_run(start_server, monkeypatch, project, tmp_path):
    server = start_server(command="bash", args=("-c", "echo >> starts; exit 1")).server

    def count_starts(run_id):
        (project.path / "starts").write_text("")
        for _ in range(2):
            with pytest.raises(McpServerError, match="exited with status 1"):
                start_failures.fetch_description_for_run(server, f"{tmp_path}/{run_id}")
        return len((project.path / "starts").read_text())

    uncached_count = count_starts("first")
    monkeypatch.setattr(start_failures, "MIN_CACHED_FAILURE_SECONDS", 0)

    assert count_starts("first") == count_starts("second") == uncached_count / 2 > 0


def test_call_can_be_cancelled(start_server):
    harness = start_server()
    threading.Timer(0.1, harness.shell.cancelled.set).start()

    with pytest.raises(StepCancelledError):
        harness.call_tool("hang")


def test_remote_server_gets_only_listed_variables(start_server, remote_server):
    os.environ.update(DB_TOKEN="granted", ANTHROPIC_API_KEY="hush")
    sandbox = {"env": ["DB_TOKEN", "ANTHROPIC_API_KEY"], "ports": [remote_server.server_port]}
    headers = {"X-Data": "${DB_TOKEN} ${ANTHROPIC_API_KEY:-none} ${PATH:-none}"}
    harness = start_server(sandbox, transport="http", url=f"{remote_server.url}/mcp", headers=headers)

    assert harness.call_tool("echo", a=1).text == '{"a": 1}'
    assert {request.headers["X-Data"] for request in remote_server.requests} == {"granted none none"}
    assert "exceeds the limit of 20 MB" in harness.call_tool("flood").text


@pytest.mark.parametrize("transport", ["http", "sse"])
def test_remote_server_on_loopback_needs_its_port(start_server, remote_server, transport):
    harness = start_server(transport=transport, url=f"http://localhost:{remote_server.server_port}/mcp")

    assert f"add {remote_server.server_port} to the sandbox's `ports`" in harness.warnings[0]
    assert remote_server.requests == []


def test_redirect_does_not_reach_another_port(start_server, remote_server, exit_stack):
    redirector = exit_stack.enter_context(MockHttpServer())
    redirector.handlers["/mcp"] = lambda request: request.send("", 307, {"Location": f"{remote_server.url}/mcp"})

    harness = start_server({"ports": [redirector.server_port]}, transport="http", url=f"{redirector.url}/mcp")

    assert redirector.requests
    assert (harness.toolset.tools, remote_server.requests) == ([], [])
