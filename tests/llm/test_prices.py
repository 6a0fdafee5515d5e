"""Prices from the `prices` setting and from genai-prices."""

import pytest

from orchestrator.llm.model_resolution import ModelEndpoint
from orchestrator.llm.prices import calculate_usage, find_max_price
from orchestrator.settings import ModelPrice, ProviderConfig

TOKEN_COUNTS = {
    "input_tokens": 1_000_000,
    "output_tokens": 100_000,
    "cache_read_input_tokens": 10_000,
    "cache_creation_input_tokens": 1000,
}


def build_endpoint(model, url="http://127.0.0.1:1", **provider_fields):
    return ModelEndpoint(model, ProviderConfig(url=url, **provider_fields))


@pytest.mark.parametrize(
    ("price", "expected_usd"),
    [
        (ModelPrice(input=1, output=2, cache_read=3, cache_write=4), 1.234),
        (ModelPrice(input=1, output=2), 1.211),
        (ModelPrice(input=1, output=2, cache_read=0, cache_write=0), 1.2),
        (ModelPrice(input=0, output=0), 0),
    ],
)
def test_configured_price_overrides_the_list_price(price, expected_usd):
    usage, is_known = calculate_usage(build_endpoint("Claude-Sonnet-5-6"), TOKEN_COUNTS, {"claude-sonnet-5-6": price})

    assert (usage.usd, is_known) == (pytest.approx(expected_usd), True)


def test_unlisted_model_has_no_max_price():
    assert find_max_price(build_endpoint("unlisted"), 1000, {}) is None


@pytest.mark.parametrize("model", ["claude-sonnet-5-6", "claude-haiku-5-5", "grok-4", "configured"])
@pytest.mark.parametrize("input_tokens", [1000, 300_000])
def test_max_price_equals_the_highest_bill(model, input_tokens):
    prices = {"configured": ModelPrice(input=2, output=3, cache_write=1)}
    input_kinds = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
    bills = [
        calculate_usage(build_endpoint(model), {kind: input_tokens, "output_tokens": 500}, prices)[0].usd
        for kind in input_kinds
    ]

    price = find_max_price(build_endpoint(model), input_tokens, prices)

    assert price.input_usd + 500 * price.usd_per_output_token == pytest.approx(max(bills))


@pytest.mark.parametrize(
    ("endpoint", "expected_usd"),
    [
        (build_endpoint("claude-sonnet-5-6"), 2),
        (build_endpoint("anthropic/claude-sonnet-5-6"), 2),
        (build_endpoint("global.anthropic.claude-sonnet-5-6", api="bedrock"), 2),
        (build_endpoint("us.anthropic.claude-sonnet-5-6", api="bedrock"), 2.2),
        (build_endpoint("eu.anthropic.claude-sonnet-5-6"), 2.2),
        (
            build_endpoint("arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-5-6", api="bedrock"),
            4.4,
        ),
        (build_endpoint("claude-sonnet-5-6", api="vertex", region="global"), 2),
        (build_endpoint("claude-sonnet-5-6", api="vertex", region="us-east5"), 2.2),
        (build_endpoint("claude-sonnet-5-6", api="foundry"), 2),
        (build_endpoint("xiaomi/mimo-v2.6-pro", "https://openrouter.ai/api"), 0.435),
    ],
    ids=lambda value: getattr(value, "model", None),
)
def test_list_price_is_that_of_the_provider(endpoint, expected_usd):
    usage, _ = calculate_usage(endpoint, {"input_tokens": 1000}, {})

    assert usage.usd * 1000 == pytest.approx(expected_usd)


@pytest.mark.parametrize(
    "endpoint",
    [
        *map(
            build_endpoint, ["deepseek-r1", "gpt-oss-120b", "glm-5.2", "devstral-small", "qwen3-claude-opus-5-distill"]
        ),
        build_endpoint("mimo-v2.6-pro", "https://api.xiaomimimo.com/anthropic"),
        build_endpoint("claude-sonnet-5-6", "https://api.z.ai/api/anthropic"),
        build_endpoint("arn:aws:bedrock:us-east-1:1:application-inference-profile/abc123", api="bedrock"),
    ],
    ids=lambda endpoint: endpoint.model,
)
def test_price_of_another_host_is_not_used(endpoint):
    assert find_max_price(endpoint, 1000, {}) is None
