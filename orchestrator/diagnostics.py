"""Checks what a run needs from this host, and says how to fix each failure."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from orchestrator.agent.conversation import Conversation
from orchestrator.agent.tools.finish import create_finish_tool
from orchestrator.errors import InvalidInputError, RunAbortedError
from orchestrator.git.runner import get_git_version
from orchestrator.llm.client import HttpModelClient, ModelClient
from orchestrator.llm.errors import CompactionRequiredError, TransientModelError
from orchestrator.llm.journal import MemoryJournal
from orchestrator.llm.model_resolution import MissingApiKeyError, ModelEndpoint, ModelTier, resolve_model
from orchestrator.llm.request import RequestBuilder
from orchestrator.records.base import Record
from orchestrator.records.journal import ModelResponse, ToolResult, UserMessage
from orchestrator.records.role import Role
from orchestrator.sandbox.probe import require_sandbox
from orchestrator.sandbox.protections import check_protections
from orchestrator.scenario import Isolation, ModelChoice
from orchestrator.services.connection import connect_redis
from orchestrator.settings import Settings, load_settings
from orchestrator.store import queues
from orchestrator.store.connection import list_configuration_warnings
from orchestrator.text import format_count, format_list

PROBE_TIMEOUT_MS = 120_000
MIN_CONTEXT_WINDOW_TOKENS = 32_000

_PROBE_ROLE = Role(name="doctor", prompt="This is a test of the connection.")
_PROBE_PROMPT = "Call Finish with the summary 'ok'."
# Endpoints cache no prompt below a minimum size, which is up to 4,096 tokens.
_CACHE_PADDING = "".join(f"\nLine {number} fills the cache." for number in range(700))

Health = Literal["ok", "warning", "failed"]
type Findings = Iterator[tuple[Health, str]]


class DiagnosticResult(Record):
    """One finding about this host or its settings."""

    subject: str
    """What was checked: `git`, `Redis`, `workers`, `sandbox` or `model NAME`."""
    health: Health
    """The finding's severity."""
    text: str
    """The finding and, for a warning or a failure, its remedy."""


@dataclass(frozen=True)
class ProbeResult:
    """The features that a model showed in two requests."""

    has_tool_use: bool
    has_streaming: bool
    has_caching: bool
    is_priced: bool


def run_diagnostics() -> Iterator[DiagnosticResult]:
    """Check git, Redis, the workers, the sandbox and each configured model.

    It sends two requests to each model, about 10,000 input tokens in total.

    Yields:
        One result per finding. A failed check is a result, not an exception.

    Raises:
        InvalidInputError: The settings are invalid.
    """
    settings = load_settings()
    yield from _run_check("git", _check_git)
    redis_results = list(_run_check("Redis", partial(_check_redis, settings)))
    yield from redis_results
    if redis_results[0].health != "failed":
        yield from _run_check("workers", partial(_check_workers, settings))
    yield from _run_check("sandbox", partial(_check_sandbox, settings.isolation))
    already_checked = set[ModelEndpoint | str]()
    for name, choice in _list_model_choices(settings).items():
        yield from _run_check(f"model {name}", partial(_check_model, settings, name, choice, already_checked))


def _run_check(subject: str, check: Callable[[], Findings]) -> Iterator[DiagnosticResult]:
    try:
        for health, text in check():
            yield DiagnosticResult(subject=subject, health=health, text=text)
    except (InvalidInputError, RunAbortedError, TransientModelError, CompactionRequiredError) as error:
        yield DiagnosticResult(subject=subject, health="failed", text=str(error))


def _check_git() -> Findings:
    yield "ok", f"git version {get_git_version()}"


def _check_redis(settings: Settings) -> Findings:
    redis = connect_redis(settings)
    if not settings.redis_url:
        yield "ok", f"{redis.address} (private)"
        return
    yield "ok", redis.address
    for warning in list_configuration_warnings(redis):
        yield "warning", warning


def _check_workers(settings: Settings) -> Findings:
    if not settings.redis_url:
        yield "ok", "no cluster, so `submit` starts its own"
    elif workers := queues.WorkerQueue(connect_redis(settings), queues.CLUSTER_QUEUE).list_workers():
        yield "ok", f"{format_count(len(workers), 'worker')}: {format_list(workers)}"
    else:
        yield "failed", "no worker is on this Redis, so runs would stay queued. Start one: `orchestrator worker`"


def _check_sandbox(isolation: Isolation) -> Findings:
    require_sandbox(isolation)
    protections = check_protections(isolation)
    if closed := [name for name, holds in protections.items() if holds]:
        yield "ok", f"commands are kept from {', '.join(closed)}"
    if opened := [name for name, holds in protections.items() if not holds]:
        description = f"commands are not kept from {', '.join(opened)}"
        if isolation == "files" and protections["other files"]:
            yield "warning", f"{description}, because the setting `isolation` is files"
        else:
            yield "failed", f"{description}. Do not run untrusted work"


def _list_model_choices(settings: Settings) -> dict[str, ModelChoice | None]:
    """Return the tiers, the roles that have their own model, and the providers that name a model, by display name."""
    provider_choices = {
        f"of {name}": ModelChoice(provider=name) for name, provider in settings.providers.items() if provider.model
    }
    return dict.fromkeys(("main", "light", *settings.models)) | provider_choices


def _check_model(
    settings: Settings, name: str, choice: ModelChoice | None, already_checked: set[ModelEndpoint | str]
) -> Findings:
    """Probe the model of `name` and its fallbacks. `already_checked` holds endpoints, and providers with no key."""
    tier: ModelTier = "light" if name in ("light", "searcher", "subagent") else "main"
    try:
        endpoint = resolve_model(settings, {name: choice} if choice else {}, name, tier)
    except MissingApiKeyError as error:
        if error.provider in already_checked:
            return
        already_checked.add(error.provider)
        if settings.redis_url:
            yield "warning", f"{error}. Only workers need one: run `doctor` there to probe their models"
        else:
            yield "failed", str(error)
        return
    probe_settings = settings.model_copy(update={"timeout_ms": min(settings.timeout_ms, PROBE_TIMEOUT_MS)})
    for candidate in endpoint.list_fallback_chain():
        if candidate not in already_checked:
            already_checked.add(candidate)
            model = HttpModelClient(candidate, probe_settings, threading.Event(), "doctor")
            yield from _check_model_features(model, needs_tools=name != "searcher")


def _check_model_features(model: ModelClient, *, needs_tools: bool) -> Findings:
    probe = probe_model(model)
    yield "ok", _describe_model(model, probe)
    if needs_tools and not probe.has_tool_use:
        yield "failed", "it did not call the requested tool. Choose a model with tool use (llama.cpp: --jinja)"
    if not probe.has_streaming:
        yield "warning", "replies are not streamed, so a long one may time out. Use streaming, or raise API_TIMEOUT_MS"
    if not probe.has_caching:
        yield "warning", "no cache read was reported, so long steps may cost several times more. Enable prompt caching"
    if not probe.is_priced:
        message = (
            "its price is unknown, so a run that sets `budget.usd` is refused, and only `budget.tokens` limits "
            f"any other. Add {model.capabilities.model} to the setting `prices`"
        )
        yield "warning", message
    if model.context_window_tokens and model.context_window_tokens < MIN_CONTEXT_WINDOW_TOKENS:
        message = (
            f"its context window is only {model.context_window_tokens:,} tokens. "
            f"Increase it to at least {MIN_CONTEXT_WINDOW_TOKENS:,} if you can"
        )
        yield "warning", message


def _describe_model(model: ModelClient, probe: ProbeResult) -> str:
    capabilities = model.capabilities
    features = {"tools": probe.has_tool_use, "streaming": probe.has_streaming, "caching": probe.has_caching}
    details = [f"{feature} {'yes' if is_supported else 'no'}" for feature, is_supported in features.items()]
    details += [f"rejects {feature}" for feature in sorted(capabilities.rejection_names)]
    if capabilities.output_limit:
        details.append(f"at most {capabilities.output_limit:,} output tokens")
    return f"{capabilities.model} at {model.endpoint.display_url} answers: {', '.join(details)}"


def probe_model(model: ModelClient) -> ProbeResult:
    """Send two requests to `model`, and return the features that it showed. Model errors propagate, with no retry."""
    try:
        first_reply, second_reply = _request_two_replies(model, _PROBE_ROLE.prompt + _CACHE_PADDING)
    except CompactionRequiredError:  # The padding exceeds a small context window.
        first_reply, second_reply = _request_two_replies(model, _PROBE_ROLE.prompt)
    return ProbeResult(
        has_tool_use=bool(first_reply.calls),
        has_streaming=first_reply.is_streamed,
        has_caching=second_reply.usage.cache_read_tokens > 0,
        is_priced=first_reply.is_priced,
    )


def _request_two_replies(model: ModelClient, system_prompt: str) -> tuple[ModelResponse, ModelResponse]:
    conversation = Conversation({})
    journal = MemoryJournal()
    request = RequestBuilder(system_prompt, [create_finish_tool(_PROBE_ROLE).schema], conversation.window)
    conversation.add_entry(UserMessage(text=_PROBE_PROMPT))
    first_reply = model.request_reply(request, journal)
    conversation.add_entry(first_reply)
    for call in first_reply.calls:
        conversation.add_entry(ToolResult(call_id=call.id, text="Finished."))
    conversation.add_entry(UserMessage(text="Say ok."))
    return first_reply, model.request_reply(request, journal)
