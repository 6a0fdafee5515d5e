"""Prices a model call: from the `prices` setting, or else from genai-prices, which is slow to import."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial

from cachetools.func import ttl_cache

from orchestrator.llm.model_resolution import ModelEndpoint
from orchestrator.records.usage import Usage
from orchestrator.settings import ModelPrice

type Prices = Mapping[str, ModelPrice]
"""The `prices` setting, by model name."""

PRICE_TIER_TOKENS = 8000
"""Rates are looked up at multiples of this input size, which the usual thresholds of long-context prices are."""
LIST_RATE_TTL_SECONDS = 60
"""Some list prices depend on the time of day."""
VERTEX_REGIONAL_PREMIUM = 1.1
"""Vertex charges this multiple of the list price outside its `global` region."""
_TOKENS_PER_PRICE_UNIT = 1_000_000
_LIST_PROVIDERS_BY_API = {"bedrock": "aws", "vertex": "google", "foundry": "azure"}
_PROPRIETARY_MODEL_PATTERN = re.compile(r"claude-|gpt-\d|o\d($|-)|gemini-|grok-", re.IGNORECASE)
"""Matches the models whose weights are not published, so that no local server runs them."""
_BEDROCK_MODEL_PATTERN = re.compile(r"[a-z-]+\.anthropic\.claude-")


@dataclass(frozen=True)
class MaxPrice:
    """The highest price of one request, whichever of its tokens the endpoint reads from or writes to its cache."""

    input_usd: float
    usd_per_output_token: float


def calculate_usage(
    endpoint: ModelEndpoint, counts: Mapping[str, int], prices: Prices, *, has_list_price: bool = True
) -> tuple[Usage, bool]:
    """Return the priced usage for an endpoint's token `counts`, and whether the price of `endpoint` is known.

    If `has_list_price` is false, only `prices` applies.
    """
    usage = Usage(
        input_tokens=counts.get("input_tokens", 0),
        output_tokens=counts.get("output_tokens", 0),
        cache_read_tokens=counts.get("cache_read_input_tokens", 0),
        cache_write_tokens=counts.get("cache_creation_input_tokens", 0),
    )
    cost = _calculate_cost(endpoint, usage, prices)
    if cost is None or not (has_list_price or _find_configured_price(endpoint.model, prices)):
        return usage, False
    return usage.model_copy(update={"usd": cost.input_usd + cost.output_usd}), True


def has_price(endpoint: ModelEndpoint, prices: Prices) -> bool:
    """Return whether the price of `endpoint` is known."""
    return _calculate_cost(endpoint, Usage(), prices) is not None


def find_max_price(endpoint: ModelEndpoint, input_tokens: int, prices: Prices) -> MaxPrice | None:
    """Return the highest price of a request with `input_tokens`, or None if the price of `endpoint` is unknown."""
    if price := _find_configured_price(endpoint.model, prices):
        rates = _calculate_max_rates(partial(_calculate_configured_cost, price), PRICE_TIER_TOKENS)
    else:
        rates = _calculate_max_list_rates(
            endpoint, max(1, math.ceil(input_tokens / PRICE_TIER_TOKENS)) * PRICE_TIER_TOKENS
        )
    if rates is None:
        return None
    return MaxPrice(rates.usd_per_request + input_tokens * rates.usd_per_input_token, rates.usd_per_output_token)


def has_higher_rates(endpoint: ModelEndpoint, input_tokens: int, larger_input_tokens: int, prices: Prices) -> bool:
    """Return whether a request with `larger_input_tokens` is in a higher price tier than one with `input_tokens`."""
    price = find_max_price(endpoint, input_tokens, prices)
    larger_price = find_max_price(endpoint, larger_input_tokens, prices)
    return bool(price and larger_price and larger_price.usd_per_output_token > price.usd_per_output_token)


@dataclass(frozen=True)
class _Rates:
    usd_per_request: float
    usd_per_input_token: float
    usd_per_output_token: float


def _calculate_max_rates(calculate_cost: Callable[[Usage], _Cost | None], input_tokens: int) -> _Rates | None:
    """Return the highest rates that apply to a request with up to `input_tokens`."""
    empty = calculate_cost(Usage())
    uncached = calculate_cost(Usage(input_tokens=input_tokens, output_tokens=1))
    cache_write = calculate_cost(Usage(cache_write_tokens=input_tokens))
    if empty is None or uncached is None or cache_write is None:
        return None
    input_usd = max(uncached.input_usd, cache_write.input_usd) - empty.input_usd
    return _Rates(empty.input_usd, input_usd / input_tokens, uncached.output_usd)


@ttl_cache(ttl=LIST_RATE_TTL_SECONDS)
def _calculate_max_list_rates(endpoint: ModelEndpoint, input_tokens: int) -> _Rates | None:
    """Return the rates from the price list. They are cached, because each lookup delays a model call by 0.3 ms."""
    return _calculate_max_rates(partial(_calculate_list_cost, endpoint), input_tokens)


@dataclass(frozen=True)
class _Cost:
    input_usd: float
    """Includes any fee per request."""
    output_usd: float


def _calculate_cost(endpoint: ModelEndpoint, usage: Usage, prices: Prices) -> _Cost | None:
    if price := _find_configured_price(endpoint.model, prices):
        return _calculate_configured_cost(price, usage)
    return _calculate_list_cost(endpoint, usage)


def _find_configured_price(model: str, prices: Prices) -> ModelPrice | None:
    return next((price for name, price in prices.items() if name.lower() == model.lower()), None)


def _calculate_configured_cost(price: ModelPrice, usage: Usage) -> _Cost:
    cache_read_price = price.input if price.cache_read is None else price.cache_read
    cache_write_price = price.input if price.cache_write is None else price.cache_write
    input_cost = (
        usage.input_tokens * price.input
        + usage.cache_read_tokens * cache_read_price
        + usage.cache_write_tokens * cache_write_price
    )
    return _Cost(input_cost / _TOKENS_PER_PRICE_UNIT, usage.output_tokens * price.output / _TOKENS_PER_PRICE_UNIT)


def _calculate_list_cost(endpoint: ModelEndpoint, usage: Usage) -> _Cost | None:
    import genai_prices  # It is slow to import, and not needed for a configured price.

    list_entry = _find_list_entry(endpoint)
    if list_entry is None:
        return None
    provider_id, model = list_entry
    # genai-prices counts cached tokens as part of the input; the Messages API counts them apart.
    billed_usage = genai_prices.Usage(
        input_tokens=usage.tokens - usage.output_tokens,
        output_tokens=usage.output_tokens,
        cache_read_tokens=usage.cache_read_tokens,
        cache_write_tokens=usage.cache_write_tokens,
    )
    try:
        price = genai_prices.calc_price(billed_usage, model, provider_id=provider_id)
    except LookupError:
        return None
    is_regional_vertex = endpoint.provider.api == "vertex" and endpoint.provider.region != "global"
    factor = VERTEX_REGIONAL_PREMIUM if is_regional_vertex else 1
    return _Cost(float(price.total_price - price.output_price) * factor, float(price.output_price) * factor)


@cache
def _find_list_entry(endpoint: ModelEndpoint) -> tuple[str | None, str] | None:
    """Return the provider id and the model name to look up in genai-prices, or None if no list price applies.

    The provider id is None for the model's own vendor.
    """
    from genai_prices.data_snapshot import get_snapshot

    # Routers put the vendor in front, as in anthropic/claude-sonnet-5-6. An ARN also ends with the model's id.
    bare_model = endpoint.model.rpartition("/")[2]
    if provider_id := _LIST_PROVIDERS_BY_API.get(endpoint.provider.api):
        return provider_id, bare_model
    for list_provider in get_snapshot().providers:
        if re.match(list_provider.api_pattern, endpoint.display_url):
            return list_provider.id, endpoint.model
    # The URL is that of a gateway or a local server. Open weights cost whatever their host charges.
    if _BEDROCK_MODEL_PATTERN.match(bare_model):
        return "aws", bare_model
    return (None, bare_model) if _PROPRIETARY_MODEL_PATTERN.match(bare_model) else None
