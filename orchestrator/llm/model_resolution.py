"""Resolves a role to the model and the provider that serve it, with its effort and its fallback."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal
from urllib.parse import urlsplit

from orchestrator.errors import RunAbortedError
from orchestrator.provider_variables import get_variable_name
from orchestrator.records.role import Role
from orchestrator.scenario import ModelChoice, Models
from orchestrator.settings import ANTHROPIC_URL, ProviderConfig, Settings
from orchestrator.text import suggest_spelling

MODELS_BY_ALIAS = {
    "fable": "claude-fable-5-2",
    "opus": "claude-opus-5-6",
    "sonnet": "claude-sonnet-5-6",
    "haiku": "claude-haiku-5-5",
}
DEFAULT_MAIN_MODEL = MODELS_BY_ALIAS["sonnet"]
DEFAULT_LIGHT_MODEL = MODELS_BY_ALIAS["haiku"]
LONG_CONTEXT_SUFFIX = "[1m]"
"""Claude Code's suffix for the name of a model with a context window of LONG_CONTEXT_TOKENS."""
LONG_CONTEXT_TOKENS = 1_000_000
PLANNER_ROLE = "planner"

type ModelTier = Literal["main", "light"]

_ALIASES_BY_TIER = {"main": "sonnet", "light": "haiku"}
_REQUIRED_FIELDS_BY_API = {"bedrock": ("region",), "vertex": ("region", "project")}


class MissingApiKeyError(RunAbortedError):
    """The provider named `provider` needs an API key, and has none."""

    def __init__(self, provider: str, url: str) -> None:
        super().__init__(
            f"there is no key for {url}. Set ANTHROPIC_API_KEY or ANTHROPIC_AUTH_TOKEN "
            f"(any text, for a server that needs none), or give the provider '{provider}' a key in settings.yaml"
        )
        self.provider = provider


@dataclass(frozen=True)
class ModelEndpoint:
    """One model at one provider. `effort` and `fallback` belong to a role, so they do not count toward equality."""

    model: str
    provider: ProviderConfig
    context_window_tokens: int | None = None
    """The size of the context window, if the settings state it."""
    effort: str | None = field(default=None, compare=False)
    """It overrides the setting `effort`."""
    fallback: ModelEndpoint | None = field(default=None, compare=False)

    @property
    def display_url(self) -> str:
        """The provider's URL without any credentials, for messages."""
        return re.sub(r"//[^/]*@", "//", self.provider.url)

    def list_fallback_chain(self) -> list[ModelEndpoint]:
        """Return this endpoint, followed by its fallbacks in order."""
        return [self, *(self.fallback.list_fallback_chain() if self.fallback else ())]


def resolve_model(
    settings: Settings,
    models: Models,
    role: str,
    tier: ModelTier,
    *,
    role_effort: str | None = None,
    parent: ModelEndpoint | None = None,
    is_planning: bool = False,
    needs_key: bool = True,
) -> ModelEndpoint:
    """Return the endpoint that serves `role`.

    Args:
        settings: The worker's settings.
        models: The scenario's `models`, which override the settings.
        role: The name of a role or a subagent. An entry for it overrides `role_effort` and the entry for `tier`.
        tier: The tier whose model, effort and fallback apply if `role` has none of its own.
        role_effort: The `effort` in the role's file.
        parent: The endpoint of the agent that starts `role`. It is what `inherit` means; by default, the main tier.
        is_planning: Whether `opusplan` means `opus`. It always does for PLANNER_ROLE.
        needs_key: False for a runner that has its own login.

    Raises:
        RunAbortedError: A provider is unknown or misconfigured.
    """
    resolver = _ModelResolver(settings, models, role, parent, is_planning or role == PLANNER_ROLE, needs_key)
    choices = resolver.list_choices(tier, role_effort)
    endpoint = resolver.resolve_choice(_select_model_choice(choices), tier)
    effort = next((choice.effort for choice in choices if choice.effort), None)
    fallback = next((choice.fallback for choice in choices if choice.fallback), None)
    return replace(endpoint, effort=effort, fallback=resolver.resolve_fallback(fallback, effort))


def resolve_role_model(
    settings: Settings, models: Models, role: Role, *, parent: ModelEndpoint | None = None, needs_key: bool = True
) -> ModelEndpoint:
    """Return the endpoint for `role`, as `resolve_model` does, with the model and the effort in the role's file."""
    models = role.add_own_model(models, settings.models)
    return resolve_model(
        settings, models, role.name, role.model, role_effort=role.effort, parent=parent, needs_key=needs_key
    )


@dataclass(frozen=True)
class _ModelResolver:
    settings: Settings
    models: Models
    role: str
    parent: ModelEndpoint | None
    is_planning: bool
    needs_key: bool

    def list_choices(self, tier: ModelTier, role_effort: str | None) -> list[ModelChoice]:
        """Return the choices that apply to the role, highest precedence first."""
        scenario_tier_choice, *settings_tier_choices = self._list_tier_choices(tier)
        return [
            self.models.get(self.role, ModelChoice()),
            scenario_tier_choice,
            self.settings.models.get(self.role, ModelChoice()),
            ModelChoice(effort=role_effort),
            *settings_tier_choices,
        ]

    def resolve_fallback(self, choice: ModelChoice | None, inherited_effort: str | None) -> ModelEndpoint | None:
        if choice is None:
            return None
        effort = choice.effort or inherited_effort
        endpoint = self.resolve_choice(choice, "main")
        return replace(endpoint, effort=effort, fallback=self.resolve_fallback(choice.fallback, effort))

    def resolve_choice(self, choice: ModelChoice, tier: ModelTier) -> ModelEndpoint:
        """Return the endpoint for the model and the provider of `choice`. `tier` determines the default model."""
        if (choice.model or "").lower() == "inherit":
            return self.parent or self.resolve_choice(self._get_tier_choice("main"), "main")
        provider_name = choice.provider or "default"
        provider = self._get_provider(provider_name)
        name = choice.model or provider.model
        if name is None and tier == "light" and not _serves_all_claude_models(provider):
            # Another provider may not serve the default light model.
            main_choice = self._get_tier_choice("main")
            return self.resolve_choice(choice if choice.provider else main_choice, "main")
        requires_key = provider.url.startswith(ANTHROPIC_URL) or (provider_name == "default" and not provider.is_cloud)
        if self.needs_key and provider.key is None and requires_key:
            raise MissingApiKeyError(provider_name, provider.url)
        _validate_provider(provider_name, provider)
        if name is None and provider.api in ("openai", "responses"):
            raise RunAbortedError(
                f"the provider '{provider_name}' needs a model: name one under `models`, or as the provider's `model`"
            )

        name = name or _ALIASES_BY_TIER[tier]
        model = self._expand_alias(_remove_long_context_suffix(name), provider_name, tier)
        is_long_context = any(text.lower().endswith(LONG_CONTEXT_SUFFIX) for text in (name, model))
        window_tokens = self.settings.window or (LONG_CONTEXT_TOKENS if is_long_context else None)
        return ModelEndpoint(_remove_long_context_suffix(model), provider, window_tokens)

    def _list_tier_choices(self, tier: ModelTier) -> list[ModelChoice]:
        variable_model = self.settings.model if tier == "main" else self.settings.light_model
        return [
            self.models.get(tier, ModelChoice()),
            ModelChoice(model=variable_model or None),
            self.settings.models.get(tier, ModelChoice()),
        ]

    def _get_tier_choice(self, tier: ModelTier) -> ModelChoice:
        choices = self._list_tier_choices(tier)
        return _select_model_choice([choice for choice in choices if (choice.model or "").lower() != "inherit"])

    def _get_provider(self, name: str) -> ProviderConfig:
        if provider := self.settings.providers.get(name):
            return provider
        suggestion = suggest_spelling(name, self.settings.providers)
        raise RunAbortedError(f"the provider '{name}' is not in the worker's settings. {suggestion}")

    def _expand_alias(self, name: str, provider_name: str, tier: ModelTier) -> str:
        """Return the model that `name` stands for at the provider. A name that is no alias is returned unchanged."""
        alias = self._normalize_alias(name, tier)
        if alias is None:
            return name
        settings = self.settings
        pinned_models = {"opus": settings.opus_model, "sonnet": settings.sonnet_model, "haiku": settings.haiku_model}
        if provider_name == "default" and (pinned_model := pinned_models.get(alias)):
            return pinned_model
        provider = settings.providers[provider_name]
        if provider.api == "bedrock":
            return f"{_get_inference_profile_prefix(provider.region or '')}.anthropic.{MODELS_BY_ALIAS[alias]}"
        return self._find_other_vendor_model(provider_name, alias) or MODELS_BY_ALIAS[alias]

    def _normalize_alias(self, name: str, tier: ModelTier) -> str | None:
        """Return the key of MODELS_BY_ALIAS that `name` stands for, or None."""
        alias = name.lower()
        if alias == "opusplan":
            return "opus" if self.is_planning else "sonnet"
        if alias == "default":
            return _ALIASES_BY_TIER[tier]
        return alias if alias in MODELS_BY_ALIAS else None

    def _find_other_vendor_model(self, provider_name: str, alias: str) -> str | None:
        """Return the model that is configured for the provider, if that shows that it serves no Claude model."""
        provider = self.settings.providers[provider_name]
        if _serves_all_claude_models(provider):
            return None
        choices = [self._get_tier_choice(tier) for tier in (("light", "main") if alias == "haiku" else ("main",))]
        names = [choice.model for choice in choices if (choice.provider or "default") == provider_name]
        for name in filter(None, (*names, provider.model)):
            if name.lower() != "inherit" and not self._normalize_alias(_remove_long_context_suffix(name), "main"):
                return None if "claude" in name.lower() else name
        return None


def _select_model_choice(choices: Sequence[ModelChoice]) -> ModelChoice:
    return next((choice for choice in choices if choice.model or choice.provider), ModelChoice())


def _serves_all_claude_models(provider: ProviderConfig) -> bool:
    """Return whether no model needs a deployment at `provider`, and every alias has a known name there."""
    return provider.url.startswith(ANTHROPIC_URL) or provider.api in ("bedrock", "vertex")


def _remove_long_context_suffix(name: str) -> str:
    return name[: -len(LONG_CONTEXT_SUFFIX)] if name.lower().endswith(LONG_CONTEXT_SUFFIX) else name


def _get_inference_profile_prefix(region: str) -> str:
    """Return the prefix of Bedrock's cross-region inference profile for `region`."""
    return next((prefix for prefix in ("us-gov", "us", "eu") if region.startswith(f"{prefix}-")), "global")


def _validate_provider(name: str, provider: ProviderConfig) -> None:
    # These messages omit the values, which may hold credentials.
    def build_error(field_name: str, problem: str) -> RunAbortedError:
        variable = f"{get_variable_name(provider.api, field_name)}, or " if name == "default" else ""
        return RunAbortedError(f"the `{field_name}` of the provider '{name}' ({variable}settings.yaml) {problem}")

    required_fields = _REQUIRED_FIELDS_BY_API.get(provider.api, ())
    if provider.api == "foundry" and (provider.resource or provider.url.startswith("https://.")):
        required_fields = ("resource",)
    for field_name in required_fields:
        if not re.fullmatch(r"[\w.:-]+", provider.get_value(field_name) or "", re.ASCII):
            raise build_error(field_name, "must be set, to letters, digits and hyphens")
    if provider.api == "openai" and provider.url == ANTHROPIC_URL:  # The default would get another vendor's key.
        raise build_error("url", "must be set for `api: openai`, for example to https://api.openai.com/v1")
    if not _is_http_url(provider.url):
        raise build_error("url", "must start with http(s)://, followed by a valid host and port")
    for field_name in ("key", "token", "access_key_id", "session_token"):
        if not re.fullmatch(r"[ -~]*", provider.get_value(field_name) or ""):
            raise build_error(field_name, "contains a line break or a non-ASCII character")


def _is_http_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and url.isprintable()
    except ValueError:
        return False
