"""The Responses API, for providers with `api: responses`. The scripted streams are built from the SDK's types."""

import json
from dataclasses import replace

import pytest
from openai import OpenAI
from openai.types import responses
from openai.types.responses.response_create_params import ResponseCreateParamsStreaming

from orchestrator.errors import RunAbortedError
from orchestrator.llm.fallback import ModelRefusedError
from orchestrator.llm.mock_server import RawResponse, build_stream_response
from orchestrator.records.journal import UserMessage
from tests.harness.agent import AgentHarness
from tests.harness.model import build_error_response, reply_in_order
from tests.harness.sdk_types import list_type_errors

REASONING = {"id": "rs_1", "type": "reasoning", "summary": [], "encrypted_content": "gAAAA+/=="}
COMMENTARY = {
    "id": "msg_1",
    "type": "message",
    "role": "assistant",
    "status": "completed",
    "phase": "commentary",
    "content": [{"type": "output_text", "text": "Echoing.", "annotations": []}],
}
USAGE = {
    "input_tokens": 100,
    "input_tokens_details": {"cached_tokens": 60, "cache_write_tokens": 30},
    "output_tokens": 50,
    "output_tokens_details": {"reasoning_tokens": 40},
    "total_tokens": 150,
}


def build_call(name, **arguments):
    call = {"type": "function_call", "id": f"fc_{name}", "call_id": f"call_{name}", "status": "completed"}
    return call | {"name": name, "arguments": json.dumps(arguments)}


ITEMS = [REASONING, COMMENTARY, build_call("Echo", text="a", pictures=1)]
FINISH_CALL = build_call("Finish", summary="Done")


def build_response(items, status="completed", **fields):
    response = {"id": "resp_1", "object": "response", "created_at": 1, "model": "gpt-5.6", "usage": USAGE}
    response |= {"parallel_tool_calls": True, "tool_choice": "auto", "tools": [], "output": items, "status": status}
    return responses.Response.model_validate(response | fields).to_dict()


def build_stream(items, status="completed", **fields):
    events = []
    for index, item in enumerate(items):
        if item is COMMENTARY:
            position = {"item_id": item["id"], "output_index": index, "content_index": 0}
            events.append({"type": "response.output_text.delta", "delta": "Echoing.", "logprobs": [], **position})
        events.append({"type": "response.output_item.done", "output_index": index, "item": item})
    events.append({"type": f"response.{status}", "response": build_response(items, status, **fields)})
    return build_stream_response(event | {"sequence_number": number} for number, event in enumerate(events))


@pytest.fixture
def harness(model):
    return AgentHarness(model.url, api="responses", effort="high")


@pytest.fixture
def last_request(model, harness):
    """Run one turn, and continue from the stored journal."""
    model.responder = reply_in_order(build_stream(ITEMS), build_stream([FINISH_CALL]))
    harness.create_agent(max_turns=1).run(UserMessage(text="Work."))
    harness.simulate_takeover()
    assert harness.create_agent().run().report.summary == "Done"
    return model.requests[-1]


def test_scripted_stream_is_valid_for_the_sdk(model):
    model.responder = reply_in_order(build_stream(ITEMS))

    with OpenAI(base_url=model.url, api_key="none", _strict_response_validation=True) as client:
        events = list(client.responses.create(model="gpt-5.6", input="Work.", stream=True))

    assert events[-1].response.output_text == "Echoing."


def test_request_matches_the_sdk_type(last_request):
    assert last_request.path == "/v1/responses"
    assert list_type_errors(last_request.body, ResponseCreateParamsStreaming) == []


def test_type_check_finds_a_nested_unknown_key(last_request):
    last_request.body["input"][1]["opaque"] = {}

    assert list_type_errors(last_request.body, ResponseCreateParamsStreaming)


def test_output_items_go_back_unchanged(last_request):
    assert last_request.body["input"][1:4] == ITEMS
    assert last_request.body["store"] is False


def test_text_is_streamed_once(last_request, harness):
    assert "".join(harness.streamed_texts).strip() == "Echoing."


def test_cached_tokens_are_counted_apart_from_the_input(last_request, harness):
    usage = harness.usage

    assert (usage.input_tokens, usage.cache_read_tokens, usage.cache_write_tokens, usage.output_tokens) == (
        20,
        120,
        60,
        100,
    )


def test_another_model_receives_no_opaque_fields(last_request, harness, model):
    harness.endpoint = replace(harness.endpoint, model="another")

    harness.run()

    body = model.requests[-1].body
    assert list_type_errors(body, ResponseCreateParamsStreaming) == []
    assert [item for item in body["input"] if "id" in item] == []


def test_non_streaming_response_is_parsed(model, harness):
    model.responder = reply_in_order(RawResponse(json.dumps(build_response([FINISH_CALL])).encode()))

    assert harness.run().report.summary == "Done"


@pytest.mark.parametrize(
    ("status", "fields"),
    [
        ("incomplete", {"incomplete_details": {"reason": "max_output_tokens"}}),
        ("failed", {"error": {"code": "server_error", "message": "Try again."}}),
    ],
)
def test_calls_of_an_incomplete_response_never_run(model, harness, status, fields):
    model.responder = reply_in_order(build_stream(ITEMS, status, **fields), build_stream([FINISH_CALL]))

    assert harness.run().report
    assert harness.echoed_texts == []
    assert harness.usage.output_tokens == 100


def test_refusal_is_reported_with_its_text(model, harness):
    model.responder = reply_in_order(build_stream([COMMENTARY | {"content": [{"type": "refusal", "refusal": "No."}]}]))

    with pytest.raises(ModelRefusedError, match=r"\(No\.\)"):
        harness.run()


def test_chat_completions_error_suggests_this_api(model):
    message = (
        "Function tools with reasoning_effort are not supported for gpt-5.6 here. Please use /v1/responses instead."
    )
    model.responder = reply_in_order(build_error_response(400, message))

    with pytest.raises(RunAbortedError, match="Set `api: responses`"):
        AgentHarness(model.url, api="openai", effort="high").run()


def test_completed_response_at_the_token_limit_is_truncated(model):
    model.responder = reply_in_order(build_stream(ITEMS), build_stream([FINISH_CALL]))
    harness = AgentHarness(model.url, api="responses", max_tokens=USAGE["output_tokens"])

    assert harness.run().report
    assert harness.echoed_texts == []
