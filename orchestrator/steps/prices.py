"""Checks that a run's dollar limit can be enforced for every model that the run may use."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from orchestrator.errors import RunAbortedError
from orchestrator.flows.modes import MODES
from orchestrator.llm.model_resolution import (
    DEFAULT_LIGHT_MODEL,
    DEFAULT_MAIN_MODEL,
    ModelEndpoint,
    resolve_role_model,
)
from orchestrator.llm.prices import has_price
from orchestrator.records.role import Role
from orchestrator.scenario import Scenario
from orchestrator.settings import ANTHROPIC_URL, Settings

DEFAULT_MODELS = frozenset({DEFAULT_MAIN_MODEL, DEFAULT_LIGHT_MODEL})
"""genai-prices lists these, so `submit` need not import it for them."""


def check_prices(settings: Settings, scenario: Scenario, roles: Mapping[str, Role]) -> list[str]:
    """Return a note for each model with no known price, or raise RunAbortedError if the user has set `budget.usd`."""
    if scenario.script:
        return []
    endpoints = _find_endpoints(settings, scenario, roles)
    unpriced_models = sorted({endpoint.model for endpoint in endpoints if not _is_priced(endpoint, settings)})
    check_unpriced_models(scenario, unpriced_models)
    return [
        f"the price of {model} is unknown, so only the budget of {scenario.budget.tokens:,} tokens limits its calls; "
        "the setting `prices` takes its prices"
        for model in unpriced_models
    ]


def check_unpriced_models(scenario: Scenario, unpriced_models: Sequence[str]) -> None:
    """Raise RunAbortedError if the user has set `budget.usd`, which cannot limit the calls to `unpriced_models`."""
    if unpriced_models and scenario.budget.is_usd_explicit and not scenario.script:
        example = ", ".join(f'"{model}": {{input: USD, output: USD}}' for model in unpriced_models)
        raise RunAbortedError(
            f"`budget.usd` is {scenario.budget.usd:g}, but the price of {' and '.join(unpriced_models)} is unknown. "
            f"Add `prices: {{{example}}}` to the worker's settings.yaml, in dollars per million tokens "
            "(0 for a local model)"
        )


def _is_priced(endpoint: ModelEndpoint, settings: Settings) -> bool:
    # genai-prices knows resellers only by https URLs, so any other URL has Anthropic's prices.
    has_anthropic_prices = endpoint.provider.url.startswith((ANTHROPIC_URL, "http://"))
    return (has_anthropic_prices and endpoint.model in DEFAULT_MODELS) or has_price(endpoint, settings.prices)


def _find_endpoints(settings: Settings, scenario: Scenario, roles: Mapping[str, Role]) -> set[ModelEndpoint]:
    """Return the endpoints of the mode's roles, their subagents and their search summaries, with all fallbacks."""
    active_roles = MODES[scenario.mode].select_roles(roles, scenario)
    tools = {tool for role in active_roles for tool in role.tools}
    callers = list(active_roles)
    if "Agent" in tools:
        callers.append(Role(name="subagent", prompt="", model="light"))
    if "Search" in tools and scenario.search:
        callers.append(Role(name="searcher", prompt="", model="light"))
    endpoints = set()
    for role in callers:
        with suppress(RunAbortedError):  # A model that cannot be chosen is never called. Its caller reports the error.
            endpoint = resolve_role_model(settings, scenario.models, role, needs_key=False)
            endpoints.update(endpoint.list_fallback_chain())
    return endpoints
