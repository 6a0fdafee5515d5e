"""A feature that an endpoint rejects is dropped from the retry, and from all later requests."""

import json
from dataclasses import replace

import pytest

from orchestrator.agent.loop import Agent
from orchestrator.errors import RunAbortedError
from orchestrator.llm.capabilities import CapabilityCache, is_context_overflow, parse_context_window_tokens
from orchestrator.llm.errors import ModelApiError
from orchestrator.llm.journal import MemoryJournal
from orchestrator.records.journal import UserMessage
from tests.harness import call_finish, get_prompt, reply_with_text
from tests.harness.agent import GOAL, AgentHarness, call_echo
from tests.harness.model import build_error_response, reply_in_order

IMAGE_BLOCK = b'"type":"image"'


def create_rejecting_responder(should_reject, error_response):
    replies = [call_echo("a", pictures=1), call_echo("b"), call_finish("Done")]
    return lambda request: error_response if should_reject(request) else replies[request.turn]


def parse_error(message):
    return ModelApiError.parse(400, json.dumps({"error": {"message": message}}), {})


@pytest.mark.parametrize(
    ("rejected_bytes", "status", "message"),
    [
        (b"cache_control", 400, "system.0.cache_control: Extra inputs are not permitted"),
        (b"output_config", 400, "Unrecognized request argument supplied: output_config"),
        (b"output_config", 400, "This model does not support the effort parameter."),
        (b"cache_control", 400, "Invalid API parameter, please check the documentation."),
        (b'"system":[', 422, "body.system: Input should be a valid string"),
        (IMAGE_BLOCK, 400, "this model does not support image input"),
        (IMAGE_BLOCK, 400, "Invalid API parameter, please check the documentation."),
        (IMAGE_BLOCK, 404, "No endpoints found that support image input"),
        (IMAGE_BLOCK, 500, "image input is not supported - hint: you may need to provide the mmproj"),
    ],
)
def test_rejected_feature_is_sent_only_once(model, rejected_bytes, status, message):
    model.responder = create_rejecting_responder(
        lambda request: rejected_bytes in request.raw_body, build_error_response(status, message)
    )
    harness = AgentHarness(model.url, effort="high")

    for _ in range(2):
        harness.journal = MemoryJournal()
        assert harness.run().report.summary == "Done"

    assert sum(rejected_bytes in request.raw_body for request in model.requests) == 1
    assert (b"can't see images" in model.requests[-1].raw_body) == (rejected_bytes == IMAGE_BLOCK)
    assert (b"cache_control" in model.requests[-1].raw_body) == (rejected_bytes != b"cache_control")


def test_rejected_effort_does_not_affect_other_levels(model):
    error_response = build_error_response(400, "This model does not support effort level 'max'.")
    model.responder = lambda request: error_response if b'"max"' in request.raw_body else call_finish()
    harness = AgentHarness(model.url)

    for effort in ("max", "low", "max"):
        harness.endpoint = replace(harness.endpoint, effort=effort)
        harness.journal = MemoryJournal()
        harness.run()

    efforts = [request.body.get("output_config", {}).get("effort") for request in model.requests]
    assert efforts == ["max", None, "low", None]


def test_injected_cache_is_separate_from_the_shared_one(model):
    model.responder = reply_in_order(
        build_error_response(400, "cache_control is not supported"), reply_with_text("Hi.")
    )
    default_client = AgentHarness(model.url).create_agent().model
    cache = CapabilityCache()

    Agent(replace(default_client, capability_cache=cache), "Work.", (), MemoryJournal()).run(UserMessage(text=GOAL))

    assert cache.get_capabilities(default_client.endpoint).rejected_features == {"cache breakpoints"}
    assert not default_client.capabilities.rejected_features


@pytest.mark.parametrize(("configured_tokens", "expected_tokens"), [(None, 200_000), (1000, 1000), (10**6, 200_000)])
def test_cache_returns_the_smallest_known_context_window(model, configured_tokens, expected_tokens):
    endpoint = replace(AgentHarness(model.url).endpoint, context_window_tokens=configured_tokens)
    cache = CapabilityCache()

    cache.record_context_overflow(endpoint, parse_error("prompt is too long: 214850 tokens > 200000 maximum"))

    assert cache.get_context_window_tokens(endpoint) == expected_tokens


@pytest.mark.parametrize(
    ("message", "limit"),
    [
        ("Invalid max_tokens value, the valid range of max_tokens is [1, 8192]", 8192),
        ("max_tokens is too large: 32000. This model supports at most 16,384 completion tokens", 16384),
        ("This model's maximum context length is 32768 tokens. You requested 33000 (32000 in the completion)", 8192),
        ("max_tokens is out of range", 16000),
    ],
)
def test_max_tokens_is_lowered_to_the_endpoint_limit(model, message, limit):
    model.responder = create_rejecting_responder(
        lambda request: request.body["max_tokens"] > limit, build_error_response(400, message)
    )

    assert AgentHarness(model.url).run().report
    assert [request.body["max_tokens"] for request in model.requests] == [32000, limit, limit, limit]


def test_rejection_of_every_max_tokens_names_the_setting(model):
    model.responder = lambda request: build_error_response(400, "max_tokens is out of range")

    with pytest.raises(RunAbortedError, match="ANTHROPIC_MAX_TOKENS"):
        AgentHarness(model.url).run()


def test_vague_rejection_after_a_success_keeps_prompt_caching(model):
    harness = AgentHarness(model.url)
    model.responder = reply_in_order(call_echo("a"), build_error_response(400, "Invalid parameter"), call_finish())

    with pytest.raises(RunAbortedError, match="Invalid parameter"):
        harness.run()
    harness.create_agent().run()

    assert all(b"cache_control" in request.raw_body for request in model.requests)


@pytest.mark.parametrize(
    "message",
    [
        "messages.1.content.0: Invalid `signature` in `thinking` block",
        "The `content[].thinking` in the thinking mode must be passed back to the API.",
        "At least one of the image dimensions exceed max allowed size for many-image requests: 2000 pixels",
        "Could not process image",
    ],
)
def test_invalid_block_drops_only_the_earlier_blocks(model, message):
    model.responder = reply_in_order(
        call_echo("first", pictures=1),
        build_error_response(400, message),
        call_echo("second", pictures=1),
        call_finish(),
    )

    assert AgentHarness(model.url).run().report

    compacted_request, last_request = model.requests[2:]
    assert len(compacted_request.body["messages"]) == 1
    assert "It returned: first" in get_prompt(compacted_request)
    assert compacted_request.raw_body.count(IMAGE_BLOCK) == 0
    assert last_request.raw_body.count(IMAGE_BLOCK) == 1


@pytest.mark.parametrize(
    ("message", "expected_window_tokens"),
    [
        ("prompt is too long: 214850 tokens > 200000 maximum", 200000),
        ("input length and `max_tokens` exceed context limit: 188240 + 21333 > 200000", 200000),
        ("request (5200 tokens) exceeds the available context size (4096 tokens), try increasing it", 4096),
        ("This endpoint's maximum context length is 32,000 tokens. However, you requested about 40113", 32000),
        ("The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)", 1048575),
        ("Your request exceeded model token limit: 262144", 262144),
        ("This model's maximum prompt length is 131072 but the request contains 537812 tokens", 131072),
        ("Input is too long for requested model.", None),
        ("Prompt exceeds max length", None),
        ("Please reduce the length of the messages or completion", None),
        ("Request exceeds the maximum allowed number of bytes: 32000000", None),
        ("Prompt 超长", None),
    ],
)
def test_context_overflow_is_recognized(message, expected_window_tokens):
    error = parse_error(message)

    assert is_context_overflow(error)
    assert parse_context_window_tokens(error) == expected_window_tokens
