"""`orchestrator mcp`, through the official client."""

import asyncio
import json
import os

import pytest
from mcp import Client, StdioServerParameters

from orchestrator import api
from orchestrator.llm.mock_server import RawResponse
from orchestrator.mcp import create_server
from orchestrator.settings import save_settings
from tests.harness import BlockedReply, call_finish, get_prompt
from tests.harness.command import CLI_PATH

ARGUMENTS_BY_TOOL = {
    "search": ["query", "category", "focus", "follow_up"],
    "submit": ["scenario", "mode", "rounds"],
    "status": ["run"],
    "tell": ["run", "text"],
    "stop": ["run", "now"],
    "resume": ["run", "rounds"],
    "approve": ["run"],
}


def send_request(server, request):
    """Connect a client to `server`, and return the awaited result of `request(client)`."""

    async def run_session():
        async with Client(server) as client:
            return await request(client)

    return asyncio.run(run_session())


def call_tool(tool_name, *, expect_error=False, **arguments):
    """Call a tool of a server in this process, and return the result's text."""
    result = send_request(create_server(), lambda client: client.call_tool(tool_name, arguments))
    assert result.is_error == expect_error, result
    return result.content[0].text


def reply_with_summary(request):
    """Reply as the light model behind an OpenAI-style endpoint."""
    assert (request.path, request.body["model"]) == ("/v1/chat/completions", "step-3.7-flash")
    assert "Never use floats." in request.body["messages"][-1]["content"]
    chunk = {"choices": [{"delta": {"content": "Count in cents [1]."}, "finish_reason": "stop"}]}
    body = f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n"
    return RawResponse(body.encode(), headers={"Content-Type": "text/event-stream"})


@pytest.fixture
def searcher_model(model):
    provider = {"url": model.url, "key": "key", "api": "openai", "model": "step-3.7-flash"}
    save_settings(providers={"step": provider}, models={"searcher": {"provider": "step"}})
    model.responder = reply_with_summary


def test_tools_have_documented_names():
    tools = {tool.name: tool for tool in send_request(create_server(), lambda client: client.list_tools()).tools}

    assert {name: list(tool.input_schema["properties"]) for name, tool in tools.items()} == ARGUMENTS_BY_TOOL
    assert "pitfalls" in tools["search"].input_schema["properties"]["category"]["enum"]
    assert {name for name, tool in tools.items() if tool.annotations.read_only_hint} == {"search", "status"}


def test_search_without_key_returns_results(search_engine):
    assert "Never use floats." in call_tool("search", query="with no key")


def test_search_returns_summary_with_links(search_engine, searcher_model):
    result = call_tool("search", query="whole cents", category="spec")

    assert "Count in cents [1]." in result
    assert "https://money.example/rounding" in result


def test_repeated_search_is_cached(search_engine, searcher_model):
    first_result = call_tool("search", query="repeated")

    assert call_tool("search", query="repeated") == first_result
    assert len(search_engine.requests) == 1


def test_search_failure_is_tool_error(search_engine):
    search_engine.status = 500

    assert "HTTP 500" in call_tool("search", query="down", expect_error=True)


def test_unknown_run_is_tool_error(cluster):
    assert "no run 'nothing'" in call_tool("status", run="nothing", expect_error=True)


def test_missing_scenario_is_tool_error(cluster):
    assert "missing.yaml" in call_tool("submit", scenario="missing.yaml", expect_error=True)


def test_submit_over_stdio(cluster, project, model):
    model.script_replies("solo", call_finish())
    arguments = {"scenario": str(project.commit_files().write_scenario()), "rounds": 2}
    server = StdioServerParameters(command=CLI_PATH, args=["mcp"], env=dict(os.environ))

    result = send_request(server, lambda client: client.call_tool("submit", arguments))

    run_id = json.loads(result.content[0].text)["id"]
    assert [status["id"] for status in json.loads(call_tool("status"))] == [run_id]
    assert len(api.wait_for_run(run_id).rounds) == 2


def test_tell_reaches_next_prompt(cluster, project, model):
    first_reply = BlockedReply(call_finish())
    second_reply = BlockedReply(call_finish())
    model.script_replies("solo", first_reply, round=1)
    model.script_replies("solo", second_reply, round=2)
    run_id = project.commit_files().submit_run(rounds=3)
    first_reply.wait()

    call_tool("tell", run=run_id, text="Mind the cents")

    first_reply.release()
    second_reply.wait()
    assert "Mind the cents" in get_prompt(model.requests[-1])


def test_stop_now(cluster, project, model):
    reply = BlockedReply(call_finish())
    model.script_replies("solo", reply)
    run_id = project.commit_files().submit_run()
    reply.wait()

    call_tool("stop", run="last", now=True)

    assert json.loads(call_tool("status", run=run_id))["state"] == api.get_status(run_id).state == "stopped"
