"""The chat completions format, for providers with `api: openai`."""

import json

import pytest
from openai.types.chat.completion_create_params import CompletionCreateParamsStreaming

from orchestrator.agent.subagents import SubagentFactory
from orchestrator.llm.mock_server import RawResponse
from orchestrator.records.journal import UserMessage
from tests.harness.agent import GOAL, AgentHarness
from tests.harness.model import API_KEY, build_error_response, reply_in_order
from tests.harness.sdk_types import list_type_errors

USAGE = {"prompt_tokens": 100, "completion_tokens": 5, "prompt_tokens_details": {"cached_tokens": 60}}
COMPLETION = RawResponse(json.dumps({"choices": [{"message": {"content": "Yes."}, "finish_reason": "stop"}]}).encode())


def build_chat_stream(*deltas, finish_reason="tool_calls", usage=USAGE):
    chunks = [{"choices": [{"delta": delta, "finish_reason": None}]} for delta in deltas]
    chunks += [{"choices": [{"delta": {}, "finish_reason": finish_reason}]}, {"choices": [], "usage": usage}]
    body = ": keep-alive\n\n" + "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"
    return RawResponse(body.encode(), headers={"Content-Type": "text/event-stream"})


def build_call_delta(index, arguments_json, tool_name=None):
    """Return a delta of the tool call at `index`. Only the first delta of a call has `tool_name` and an id."""
    call_id = f"c{index}" if tool_name else None
    function = {"name": tool_name, "arguments": arguments_json}
    return {"tool_calls": [{"index": index, "id": call_id, "function": function}]}


FINISH_DELTA = build_call_delta(0, '{"summary": "Done"}', "Finish")


def ask_question(url):
    client = AgentHarness(url, api="openai").create_agent().model
    return SubagentFactory(lambda name: client).request_answer("searcher", "Be brief.", "Is it so?")


@pytest.fixture
def finished_harness(model):
    """Run a truncated reply, a reply with thinking and two interleaved calls, and a Finish call."""
    model.responder = reply_in_order(
        build_chat_stream(build_call_delta(0, '{"text": "cut', "Echo"), finish_reason="length"),
        build_chat_stream(
            {"reasoning_content": "Hm."},
            {"content": "Two "},
            {"content": "calls."},
            build_call_delta(0, '{"text":', "Echo"),
            build_call_delta(1, '{"text": "b"}', "Echo"),
            build_call_delta(0, '"a", "pictures": 1}'),
        ),
        build_chat_stream(FINISH_DELTA, finish_reason="stop"),
    )
    harness = AgentHarness(model.url, api="openai")
    assert harness.run().report.summary == "Done"
    return harness


@pytest.fixture
def last_request(finished_harness, model):
    return model.requests[-1]


def test_prompts_are_the_first_messages(last_request):
    system_message, user_message, *_ = last_request.body["messages"]

    assert system_message == {"role": "system", "content": "Work."}
    assert user_message == {"role": "user", "content": GOAL}


def test_reply_is_reassembled_from_its_deltas(last_request):
    reply = last_request.body["messages"][2]

    assert (reply["content"], reply["reasoning_content"]) == ("Two calls.", "Hm.")
    assert json.loads(reply["tool_calls"][0]["function"]["arguments"]) == {"text": "a", "pictures": 1}


def test_images_follow_the_tool_messages(last_request):
    first_result, second_result, image_message = last_request.body["messages"][3:]

    assert first_result == {"role": "tool", "tool_call_id": "c0", "content": "a"}
    assert second_result == {"role": "tool", "tool_call_id": "c1", "content": "b"}
    assert image_message["content"][0]["image_url"]["url"].startswith("data:image/png;base64,")


def test_tools_are_sent_as_functions(last_request):
    assert last_request.body["tools"][0]["function"]["parameters"]["required"] == ["text"]


def test_key_is_sent_only_as_a_bearer_token(last_request):
    assert last_request.headers["authorization"] == f"Bearer {API_KEY}"
    assert "x-api-key" not in last_request.headers


def test_cached_tokens_are_counted_apart_from_the_input(finished_harness):
    usage = finished_harness.usage

    assert (usage.input_tokens, usage.cache_read_tokens, usage.output_tokens) == (120, 180, 15)


@pytest.mark.parametrize(
    ("configured_path", "expected_prefix"), [("", "/v1"), ("/v1/", "/v1"), ("/paas/v4/chat/completions", "/paas/v4")]
)
def test_base_url_may_include_any_part_of_the_path(model, configured_path, expected_prefix):
    model.responder = reply_in_order(COMPLETION)

    assert ask_question(model.url + configured_path) == "Yes."
    assert model.requests[-1].path == f"{expected_prefix}/chat/completions"


def test_rejected_fields_are_replaced(model):
    def create_reply(request):
        if "max_tokens" in request.body:
            message = "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
            return build_error_response(400, message)
        if "stream_options" in request.body:
            return build_error_response(400, "Unknown field: stream_options")
        return COMPLETION

    model.responder = create_reply

    assert ask_question(model.url) == "Yes."
    assert model.requests[-1].body["max_completion_tokens"] == 32000


@pytest.mark.parametrize(
    ("usage", "expected_output_tokens"),
    [
        pytest.param({"total_tokens": 400, "completion_tokens_details": {"reasoning_tokens": 250}}, 300, id="openai"),
        pytest.param({"total_tokens": 400, "completion_tokens_details": None}, 300, id="vllm"),
        pytest.param({"total_tokens": 400, "reasoning_tokens": 250}, 300, id="sglang"),
        pytest.param({"total_tokens": 650, "completion_tokens_details": {"reasoning_tokens": 250}}, 550, id="xai"),
        pytest.param({"total_tokens": 650}, 550, id="gemini"),
        pytest.param({"total_tokens": 400, "reasoning_tokens": 5000}, 5300, id="outside-the-total"),
        pytest.param({"completion_tokens_details": {"reasoning_tokens": 330}}, 630, id="no-total"),
        pytest.param(
            {"total_tokens": 400, "completion_tokens_details": {"reasoning_tokens": 330}}, 300, id="openrouter-recount"
        ),
        pytest.param(
            {"total_tokens": 460, "prompt_tokens_details": {"cached_tokens": 60}}, 300, id="cache-outside-the-prompt"
        ),
    ],
)
def test_reasoning_tokens_are_counted_once(model, usage, expected_output_tokens):
    usage = {"prompt_tokens": 100, "completion_tokens": 300} | usage
    model.responder = reply_in_order(build_chat_stream(FINISH_DELTA, usage=usage))
    harness = AgentHarness(model.url, api="openai")

    harness.run()

    assert harness.usage.output_tokens == expected_output_tokens


def test_request_matches_the_sdk_type(last_request):
    errors = list_type_errors(last_request.body, CompletionCreateParamsStreaming)

    assert errors == ["body.messages[].reasoning_content: unknown"]  # The scripted server has sent this extension.


def build_raw_delta(arguments, name="Echo", **fields):
    return {"tool_calls": [{"function": {"name": name, "arguments": arguments}, **fields}]}


A_JSON = '{"text": "a"}'
B_JSON = '{"text": "b"}'
DEVIATIONS = {
    "object-arguments": ([build_raw_delta({"text": "a"}, index=0, id="x")], ["a"]),
    "encoded-twice": ([build_raw_delta(json.dumps(A_JSON), index=0, id="x")], ["a"]),
    "empty-object-first": ([build_raw_delta("{}", index=0, id="x"), build_raw_delta(A_JSON, index=0)], ["a"]),
    "call-repeated": ([build_raw_delta(A_JSON, index=0, id="x")] * 2, ["a"]),
    "name-repeated": ([build_raw_delta('{"text":', index=0, id="x"), build_raw_delta('"a"}', index=0, id="x")], ["a"]),
    "late-name": ([build_raw_delta(A_JSON, "", index=0), build_raw_delta("", index=0, id="x")], ["a"]),
    "changing-id": (
        [build_raw_delta('{"text":', index=0, id="x"), build_raw_delta('"a"}', None, index=0, id="y")],
        ["a"],
    ),
    "reused-index": ([build_raw_delta(A_JSON, index=0, id="x"), build_raw_delta(B_JSON, index=0, id="y")], ["a", "b"]),
    "reused-id": ([build_raw_delta(A_JSON, index=0, id="x"), build_raw_delta(B_JSON, index=1, id="x")], ["a", "b"]),
    "no-index": ([build_raw_delta(A_JSON), build_raw_delta('{"text":'), build_raw_delta('"b"}', None)], ["a", "b"]),
    "content-parts": ([{"content": [{"type": "text", "text": "So."}]}, build_raw_delta(A_JSON)], ["a"]),
}


@pytest.mark.parametrize("deviation", DEVIATIONS)
def test_deviating_calls_are_accepted(model, deviation):
    deltas, expected_texts = DEVIATIONS[deviation]
    model.responder = reply_in_order(build_chat_stream(*deltas), build_chat_stream(FINISH_DELTA))
    harness = AgentHarness(model.url, api="openai")

    harness.run()

    result_ids = {message.get("tool_call_id") for message in model.requests[-1].body["messages"]} - {None}
    assert (harness.echoed_texts, len(result_ids)) == (expected_texts, len(expected_texts))


@pytest.mark.parametrize(
    "response",
    [
        pytest.param(build_chat_stream({"content": "Yes."}, finish_reason=None), id="no-finish-reason"),
        pytest.param(RawResponse(build_chat_stream({"content": "Yes."}, finish_reason="stop").body), id="json-header"),
    ],
)
def test_deviating_stream_is_accepted(model, response):
    model.responder = reply_in_order(response)

    assert ask_question(model.url) == "Yes."


@pytest.mark.parametrize(
    "response",
    [
        pytest.param(build_chat_stream({"content": " \n"}, finish_reason="stop"), id="blank"),
        pytest.param(build_chat_stream({"reasoning": "Hm."}, finish_reason="stop"), id="only-reasoning"),
        pytest.param(build_chat_stream(finish_reason="tool_calls"), id="no-calls"),
        pytest.param(build_chat_stream({"content": "Y"}, finish_reason="error"), id="error"),
        pytest.param(build_chat_stream(build_raw_delta(A_JSON + B_JSON)), id="two-argument-objects"),
    ],
)
def test_unusable_reply_is_no_answer(model, response):
    model.responder = reply_in_order(response, COMPLETION)

    assert ask_question(model.url) == "Yes."


def test_opaque_fields_go_back_after_a_takeover(model):
    detail = {"type": "reasoning.text", "format": "anthropic-claude-v1", "index": 0}
    encrypted_detail = {"type": "reasoning.encrypted", "data": "e30=", "index": 0}
    extra_content = {"google": {"thought_signature": "c2ln"}}
    model.responder = reply_in_order(
        build_chat_stream(
            {"reasoning": "Let", "reasoning_details": [detail | {"text": "Let"}]},
            {"reasoning": " me.", "reasoning_details": [detail | {"text": " me."}]},
            {"reasoning_details": [detail | {"signature": "s"}, encrypted_detail]},
            build_raw_delta(A_JSON, index=0, id="x", extra_content=extra_content),
        ),
        build_chat_stream(FINISH_DELTA),
    )
    harness = AgentHarness(model.url, api="openai")
    harness.create_agent(max_turns=1).run(UserMessage(text=GOAL))
    harness.simulate_takeover()

    harness.create_agent().run()

    reply = model.requests[-1].body["messages"][2]
    assert reply["reasoning"] == "Let me."
    assert reply["reasoning_details"] == [detail | {"text": "Let me.", "signature": "s"}, encrypted_detail]
    assert reply["tool_calls"][0]["extra_content"] == extra_content
