"""A malformed stream is the endpoint's fault. Any other exception while streaming is a bug, and propagates."""

import copy
import json
from contextlib import suppress
from dataclasses import replace

import pytest

from orchestrator.agent.loop import Agent
from orchestrator.llm.mock_server import RawResponse, RecordedRequest, generate_stream_events
from orchestrator.llm.model_resolution import ModelEndpoint
from orchestrator.llm.stream_accumulator import StreamAccumulator
from orchestrator.llm.validation import MalformedStreamError
from orchestrator.llm.wire_format import WIRE_FORMATS
from orchestrator.records.journal import UserMessage
from orchestrator.records.script import ScriptedReply
from orchestrator.settings import ProviderConfig
from tests.harness import call_finish, reply_with_text
from tests.harness.agent import GOAL, AgentHarness
from tests.harness.model import alter_stream, reply_in_order

MESSAGE = {
    "type": "message",
    "content": [{"type": "text", "text": "Hi."}, {"type": "tool_use", "id": "a", "name": "Echo", "input": {}}],
    "stop_reason": "tool_use",
    "usage": {"input_tokens": 700, "output_tokens": 90},
}
TOOL_CALL = {"index": 0, "id": "a", "function": {"name": "Echo", "arguments": "{}"}}
COMPLETION = {
    "choices": [{"message": {"content": "Hi.", "tool_calls": [TOOL_CALL]}, "finish_reason": "tool_calls"}],
    "usage": {
        "prompt_tokens": 700,
        "completion_tokens": 90,
        "total_tokens": 790,
        "prompt_tokens_details": {"cached_tokens": 0},
        "completion_tokens_details": {"reasoning_tokens": 0},
    },
}
RESPONSE = {
    "object": "response",
    "status": "completed",
    "output": [
        {"type": "message", "content": [{"type": "output_text", "text": "Hi."}]},
        {"type": "function_call", "call_id": "a", "name": "Echo", "arguments": "{}"},
    ],
    "usage": {"input_tokens": 700, "output_tokens": 90, "input_tokens_details": {"cached_tokens": 0}},
}
MESSAGE_STREAM = list(
    generate_stream_events(
        ScriptedReply(say="Hi.", calls=({"Echo": {}},)), RecordedRequest("", {}, b'{"model": "any"}')
    )
)


def run_with_failing_callback(harness, error):
    def raise_error(text):
        raise error

    model = replace(harness.create_agent().model, on_text=raise_error)
    with pytest.raises(type(error)) as raised:
        Agent(model, "Work.", (), harness.journal).run(UserMessage(text=GOAL))
    assert raised.value is error


@pytest.mark.parametrize("error_type", [KeyError, TypeError, AttributeError])
def test_callback_error_is_not_retried(model, error_type):
    model.responder = reply_in_order(reply_with_text("Hi."))

    run_with_failing_callback(AgentHarness(model.url), error_type("bug"))

    assert len(model.requests) == 1


def test_callback_error_is_logged_with_its_traceback(model, caplog):
    model.responder = reply_in_order(reply_with_text("Hi."))

    run_with_failing_callback(AgentHarness(model.url), KeyError("bug"))

    assert "in raise_error" in caplog.text


def test_callback_error_after_the_stop_reason_propagates(model):
    model.responder = alter_stream(
        reply_with_text("Hi."), lambda events: [events[0], events[-2], *events[1:-2], events[-1]]
    )

    run_with_failing_callback(AgentHarness(model.url), KeyError("bug"))


@pytest.mark.parametrize(("api", "body"), [("anthropic", MESSAGE), ("openai", COMPLETION)])
def test_usage_is_counted_after_a_callback_error(model, api, body):
    model.responder = reply_in_order(RawResponse(json.dumps(body).encode()))
    harness = AgentHarness(model.url, api=api)

    run_with_failing_callback(harness, KeyError("bug"))

    assert (harness.usage.input_tokens, harness.usage.output_tokens) == (700, 90)


@pytest.mark.parametrize(
    "response",
    [
        pytest.param(RawResponse(b"data: \xff\xfe\n\n", headers={"Content-Type": "text/event-stream"}), id="not-utf-8"),
        pytest.param(RawResponse(json.dumps(MESSAGE | {"content": [{"text": "Hi."}]}).encode()), id="no-block-type"),
    ],
)
def test_malformed_stream_is_retried(model, response):
    model.responder = reply_in_order(response, call_finish("Done"))
    harness = AgentHarness(model.url)

    assert harness.run().report.summary == "Done"
    assert "malformed" in harness.notices[0]


def generate_mutations(value):
    """Yield copies of the JSON `value` in which one nested value is removed or has another type."""
    if not isinstance(value, dict | list):
        return
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        shortened = copy.copy(value)
        del shortened[key]
        yield shortened
        for replacement in (None, True, 7, 1.5, "text", [], ["text"], {}, {"a": 1}, *generate_mutations(value[key])):
            mutated = copy.copy(value)
            mutated[key] = replacement
            yield mutated


@pytest.mark.parametrize(
    ("api", "chunks"),
    [("anthropic", MESSAGE_STREAM), ("anthropic", [MESSAGE]), ("openai", [COMPLETION]), ("responses", [RESPONSE])],
)
def test_mutated_stream_raises_only_malformed_stream_error(api, chunks):
    stop_reasons = set()
    for mutated_chunks in generate_mutations(chunks):
        if not all(isinstance(chunk, dict) for chunk in mutated_chunks):
            continue  # The transport rejects these.
        accumulator = StreamAccumulator(on_text=str.strip)
        with suppress(MalformedStreamError):
            for event in WIRE_FORMATS[api].parse_events(mutated_chunks):
                accumulator.add_event(event)
        reply = accumulator.build_response(ModelEndpoint("any", ProviderConfig()), 1, {})
        assert isinstance(reply.text, str)
        assert all(isinstance(call.arguments, dict) for call in reply.calls)
        stop_reasons.add(reply.stop_reason)

    assert {"tool_use", "broken", "garbled"} <= stop_reasons
