"""The agent loop, its requests and its journal."""

import json
import threading
from dataclasses import replace
from itertools import pairwise
from unittest import mock

import pytest

from orchestrator.agent.tools.base import define_tool
from orchestrator.errors import StepCancelledError
from orchestrator.llm import anthropic_messages
from orchestrator.llm.fallback import ModelRefusedError
from orchestrator.llm.journal import MemoryJournal
from orchestrator.records.journal import JOURNAL_ENTRY_ADAPTER, ModelResponse, UserMessage
from tests.harness import BlockedReply, call_finish, call_tool, get_tool_results, reply_with_text, wait_until
from tests.harness.agent import AgentHarness, call_echo
from tests.harness.model import alter_stream, combine_calls, reply_in_order, set_stop_reason

THINKING_BLOCK = {"type": "thinking", "thinking": "Let me see.", "signature": "signed-by-the-first"}


def add_thinking(turn):
    start_event = {"type": "content_block_start", "index": -1, "content_block": {"type": "thinking", "thinking": ""}}
    deltas = [
        {"type": "content_block_delta", "index": -1, "delta": {"type": f"{field}_delta", field: THINKING_BLOCK[field]}}
        for field in ("thinking", "signature")
    ]
    return alter_stream(turn, lambda events: [events[0], start_event, *deltas, *events[1:]])


def strip_cache_control(request):
    return json.loads(request.raw_body.replace(b',"cache_control":{"type":"ephemeral"}', b""))


@pytest.fixture
def requests(model):
    """Return the requests of a conversation with thinking blocks and a reminder."""
    model.script_replies(
        "solo", *(add_thinking(call_echo(str(number))) for number in range(5)), reply_with_text("Hm."), call_finish()
    )
    AgentHarness(model.url).run()
    return model.requests


def test_request_extends_previous_request(requests):
    for previous, current in pairwise(map(strip_cache_control, requests)):
        assert current == previous | {"messages": [*previous["messages"], *current["messages"][-2:]]}


def test_request_marks_cache_breakpoints(requests):
    for previous, current in pairwise(requests):
        messages = current.body["messages"]
        breakpoints = [index for index, message in enumerate(messages) if "cache_control" in message["content"][-1]]
        assert breakpoints == [len(previous.body["messages"]) - 1, len(messages) - 1]
        assert "cache_control" in current.body["system"][-1]
        assert current.raw_body.count(b"cache_control") == 3


def test_thinking_block_is_sent_back(requests):
    assert requests[-1].body["messages"][1]["content"][0] == THINKING_BLOCK


def test_serialization_cost_per_turn_is_constant(model):
    model.script_replies("solo", *(call_echo(str(number)) for number in range(40)), call_finish())

    with mock.patch.object(anthropic_messages, "encode", wraps=anthropic_messages.encode) as encode:
        AgentHarness(model.url).run()

    assert len(model.requests) < encode.call_count <= 5 * len(model.requests)


def test_history_is_converted_for_another_model(model):
    def convert_to_kimi_ids(events):
        return json.loads(json.dumps(events).replace("toolu_", "functions.Echo:"))

    harness = AgentHarness(model.url)
    model.script_replies(
        "solo", add_thinking(call_echo("a")), alter_stream(call_echo("b"), convert_to_kimi_ids), call_finish("Done")
    )
    harness.create_agent(max_turns=2).run(UserMessage(text="Go."))
    harness.endpoint = replace(harness.endpoint, model="another")

    assert harness.create_agent().run().report.summary == "Done"
    assert b"thinking" not in model.requests[-1].raw_body
    assert b"functions_Echo_" in model.requests[-1].raw_body
    assert get_tool_results(model.requests[-1]) == ["a", "b"]


def test_restart_from_any_entry_repeats_nothing(model):
    model.script_replies(
        "solo",
        combine_calls(call_echo("a"), call_echo("b")),
        reply_with_text("Hm."),
        call_echo("c"),
        call_finish("Done"),
    )
    harness = AgentHarness(model.url)
    harness.run()
    stored_entries = [
        JOURNAL_ENTRY_ADAPTER.validate_json(JOURNAL_ENTRY_ADAPTER.dump_json(entry)) for entry in harness.journal.entries
    ]

    for entry_count in range(1, len(stored_entries) + 1):
        harness.journal = MemoryJournal(stored_entries[:entry_count])
        request_count = len(model.requests)
        echo_count = len(harness.echoed_texts)

        assert harness.create_agent().run().report.summary == "Done"

        assert harness.journal.entries == stored_entries
        assert len(model.requests) - request_count == sum(
            isinstance(entry, ModelResponse) for entry in stored_entries[entry_count:]
        )
        assert harness.echoed_texts[echo_count:] == [
            entry.text for entry in stored_entries[entry_count:] if entry.text in ("a", "b", "c")
        ]


def test_only_read_only_calls_run_concurrently(model):
    @define_tool("Barrier", read_only=True)
    def wait_at_barrier(barrier: threading.Barrier, name: str):
        """Wait for the others."""
        barrier.wait(30)
        return f"{name} after {harness.echoed_texts}"

    harness = AgentHarness(model.url)
    harness.tools.append(wait_at_barrier.bind(threading.Barrier(3)))
    barrier_calls = [call_tool("Barrier", name=name) for name in "abc"]
    model.script_replies("solo", combine_calls(call_echo("first"), *barrier_calls, call_echo("last")), call_finish())

    harness.run()

    assert get_tool_results(model.requests[-1]) == ["first", *(f"{name} after ['first']" for name in "abc"), "last"]


def test_invalid_call_returns_error_to_model(model):
    model.script_replies(
        "solo", combine_calls(call_tool("echo", text="a"), call_tool("Echo", times="many")), call_finish()
    )

    AgentHarness(model.url).run()

    unknown_tool_error, argument_error = get_tool_results(model.requests[-1])
    assert "Did you mean 'Echo'?" in unknown_tool_error
    assert "text: Field required" in argument_error


def test_refusal_ends_step_without_running_calls(model):
    model.script_replies("solo", set_stop_reason(call_echo("a"), "refusal"))
    harness = AgentHarness(model.url)

    with pytest.raises(ModelRefusedError, match="refused the request"):
        harness.run()
    assert not harness.echoed_texts


def test_paused_turn_continues_without_reminder(model):
    model.responder = reply_in_order(set_stop_reason(reply_with_text("So far"), "pause_turn"), call_finish())

    assert AgentHarness(model.url).run().report
    assert model.requests[1].body["messages"][-1]["role"] == "assistant"


def test_interrupted_conversation_skips_open_calls(model):
    def raise_cancelled(call):
        raise StepCancelledError

    harness = AgentHarness(model.url)
    blocked_reply = BlockedReply(reply_with_text("Too late"))
    model.responder = reply_in_order(
        blocked_reply, call_echo("a"), reply_with_text("Hello"), call_echo("b"), reply_with_text("Bye")
    )

    def cancel_during_request():
        blocked_reply.wait()
        harness.cancelled.set()

    agent = harness.create_agent(is_interactive=True, max_turns=2, authorize_call=raise_cancelled)
    threading.Thread(target=cancel_during_request).start()
    with pytest.raises(StepCancelledError):
        agent.run(UserMessage(text="One"))
    harness.cancelled.clear()
    blocked_reply.release()
    with pytest.raises(StepCancelledError):
        agent.run(UserMessage(text="Two"))
    agent.cancel_open_calls()
    agent.authorize_call = lambda call: None

    assert [agent.run(UserMessage(text=text)).text for text in ("Three", "Four")] == ["Hello", "Bye"]
    assert harness.echoed_texts == ["b"]
    wait_until(lambda: not any(thread.name == "model" for thread in threading.enumerate()))
    assert harness.streamed_texts == ["Hello", "Bye"]
