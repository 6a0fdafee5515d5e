"""The Messages API, as gateways serve it."""

import json
from dataclasses import replace

import pytest
from anthropic.types.beta.message_create_params import MessageCreateParamsStreaming

from orchestrator.llm.anthropic_messages import build_delta_event, build_start_event
from orchestrator.llm.mock_server import RawResponse
from orchestrator.records.journal import UserMessage
from tests.harness import call_finish, reply_with_text
from tests.harness.agent import AgentHarness, call_echo
from tests.harness.model import API_KEY, add_narration, alter_stream, build_error_response, reply_in_order
from tests.harness.sdk_types import list_type_errors


def report_usage(reply, initial_usage, final_usage):
    """Return a responder that sends `reply` with these values in `message_start` and `message_delta`."""

    def replace_usage(events):
        message_start, *content_events, message_delta, message_stop = events
        message_start["message"] = {"usage": initial_usage}
        message_delta["usage"] = final_usage
        return [message_start, *content_events, message_delta, message_stop]

    return alter_stream(reply, replace_usage)


@pytest.mark.parametrize("suffix", ["", "/", "/v1", "/v1/", "/v1/messages"])
def test_base_url_may_include_any_part_of_the_path(model, suffix):
    model.script_replies("solo", call_finish())

    AgentHarness(f"{model.url}/api/anthropic{suffix}").run()

    (request,) = model.requests
    assert request.path == "/api/anthropic/v1/messages"


def test_gateway_receives_the_key_in_both_headers(model):
    model.script_replies("solo", call_finish())

    AgentHarness(model.url).run()

    (request,) = model.requests
    assert request.headers["x-api-key"] == API_KEY
    assert request.headers["authorization"] == f"Bearer {API_KEY}"


def test_non_streaming_response_is_parsed(model):
    tool_call = {"type": "tool_use", "id": "one", "name": "Finish", "input": {"summary": "Done"}}
    message = {
        "type": "message",
        "content": [{"type": "text", "text": "So."}, tool_call],
        "stop_reason": "tool_use",
        "usage": {"input_tokens": 7, "output_tokens": 3},
    }
    model.responder = lambda request: RawResponse(json.dumps(message).encode())
    harness = AgentHarness(model.url)

    assert harness.run().report.summary == "Done"
    assert harness.streamed_texts == ["So."]
    assert harness.usage.tokens == 10


def test_usage_at_the_end_of_the_stream_is_counted(model):
    initial_usage = {"input_tokens": 0, "cache_creation_input_tokens": None}
    final_usage = {"input_tokens": 1000, "output_tokens": 10, "cache_read_input_tokens": 500}
    model.responder = report_usage(call_finish(), initial_usage, final_usage)
    harness = AgentHarness(model.url)

    harness.run()

    assert (harness.usage.tokens, harness.usage.cache_read_tokens) == (1510, 500)
    assert harness.usage.usd > 0


def test_missing_usage_is_estimated(model):
    model.responder = report_usage(call_finish("x" * 400), None, None)
    harness = AgentHarness(model.url)

    harness.run("y" * 4000)

    assert 1000 < harness.usage.input_tokens < 1300
    assert 100 < harness.usage.output_tokens < 120


@pytest.fixture
def narrated_harness(model):
    model.responder = reply_in_order(add_narration(call_echo("a", pictures=1)), call_finish())
    harness = AgentHarness(model.url, effort="high")
    harness.create_agent(max_turns=1).run(UserMessage(text="Work."))
    harness.simulate_takeover()
    harness.create_agent().run()
    return harness


def test_request_matches_the_sdk_type(model, narrated_harness):
    assert list_type_errors(model.requests[-1].body, MessageCreateParamsStreaming) == []


def test_thinking_goes_back_unchanged(model, narrated_harness):
    assert model.requests[-1].body["messages"][1]["content"][:2] == [
        {"type": "thinking", "thinking": "Found it.", "signature": "c2ln"},
        {"type": "redacted_thinking", "data": "ZGF0YQ=="},
    ]


def test_narration_is_requested_and_shown(model, narrated_harness):
    request = model.requests[0]

    assert request.body["thinking"] == {"type": "adaptive", "display": "updates"}
    assert request.headers["anthropic-beta"] == "thinking-display-updates-2026-08-18"
    assert narrated_harness.streamed_texts == ["Found it."]
    assert narrated_harness.journal.entries[1].display_text == "Found it."


@pytest.mark.parametrize("model_name", ["glm-5.2", "claude-sonnet-5", "claude-opus-4-5-20251101", "claude-haiku-5-5"])
def test_reasoning_of_other_models_is_not_shown(model, model_name):
    model.responder = reply_in_order(add_narration(call_finish()))
    harness = AgentHarness(model.url)
    harness.endpoint = replace(harness.endpoint, model=model_name)

    harness.run()

    assert "thinking" not in model.requests[0].body
    assert (harness.streamed_texts, harness.journal.entries[1].display_text) == ([], "")


def test_rejected_narration_is_omitted(model):
    rejection = build_error_response(400, "Unexpected value(s) for the `anthropic-beta` header")
    model.responder = reply_in_order(rejection, call_finish())

    assert AgentHarness(model.url).run().report
    assert "anthropic-beta" not in model.requests[-1].headers
    assert "thinking" not in model.requests[-1].body


def use_string_input(events):
    start = events[1]["content_block"] | {"input": events[2]["delta"]["partial_json"]}
    return [events[0], build_start_event(0, start), *events[3:]]


@pytest.mark.parametrize(
    ("transform", "expected_texts"),
    [
        pytest.param(lambda events: [*events[:-2], events[-1]], ["a"], id="no-stop-reason"),
        pytest.param(lambda events: [*events[:4], *events[1:]], ["a", "a"], id="reused-index-and-id"),
        pytest.param(lambda events: [*events[:3], *events[2:]], ["a"], id="arguments-repeated"),
        pytest.param(use_string_input, ["a"], id="string-input"),
        pytest.param(
            lambda events: [*events[:2], build_delta_event(0, "text_delta", text="So."), *events[2:]],
            ["a"],
            id="delta-of-another-type",
        ),
    ],
)
def test_deviating_stream_is_accepted(model, transform, expected_texts):
    model.responder = reply_in_order(alter_stream(call_echo("a"), transform), call_finish())
    harness = AgentHarness(model.url)

    harness.run()

    assert harness.echoed_texts == expected_texts
    assert list_type_errors(model.requests[-1].body, MessageCreateParamsStreaming) == []


def test_repeated_empty_replies_end_the_step(model):
    model.responder = reply_in_order(reply_with_text(" "))

    assert AgentHarness(model.url).run().error_message == "4 replies in a row were empty"


def test_local_file_has_no_list_price(model):
    def name_local_file(events):
        events[0]["message"]["model"] = "smollm.gguf"
        return events

    model.responder = alter_stream(call_finish(), name_local_file)
    harness = AgentHarness(model.url)

    harness.run()

    assert (harness.usage.usd, harness.journal.entries[1].is_priced) == (0, False)
