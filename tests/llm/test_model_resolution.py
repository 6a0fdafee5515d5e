"""Which model serves a role, given Claude Code's environment variables and the settings."""

import os
import threading

import pytest

from orchestrator.agent.compaction import Compactor
from orchestrator.agent.loop import Agent
from orchestrator.errors import RunAbortedError
from orchestrator.llm.client import HttpModelClient
from orchestrator.llm.journal import MemoryJournal
from orchestrator.llm.model_resolution import resolve_model
from orchestrator.records.journal import UserMessage
from orchestrator.scenario import ModelChoice
from orchestrator.settings import load_settings, save_settings
from tests.harness import reply_with_text

GATEWAY = {"ANTHROPIC_BASE_URL": "http://127.0.0.1:1"}


def load_settings_with(**variables):
    os.environ.update({"ANTHROPIC_API_KEY": "key"} | variables)
    return load_settings()


@pytest.fixture
def send_request(model):
    """Return a function that sends a request for a role, and returns it. Only `critic` has a provider of its own."""
    save_settings(providers={"other": {"url": f"{model.url}/other", "key": "other-key", "model": "small"}})
    settings = load_settings_with(
        ANTHROPIC_BASE_URL=model.url,
        ANTHROPIC_AUTH_TOKEN="main-token",
        ANTHROPIC_CUSTOM_HEADERS="X-Login: main-login",
        ANTHROPIC_MODEL="large[1m]",
        ANTHROPIC_MAX_TOKENS="777",
        CLAUDE_CODE_EFFORT_LEVEL="MAX",
    )
    model.script_replies("solo", reply_with_text("Hello."))

    def send(role):
        endpoint = resolve_model(settings, {"critic": ModelChoice(provider="other")}, role, "main")
        client = HttpModelClient(endpoint, settings, threading.Event(), "solo")
        Agent(client, "Work.", (), MemoryJournal()).run(UserMessage(text="Hello."))
        return model.requests[-1]

    return send


@pytest.mark.parametrize(
    ("variables", "expected_main", "expected_light"),
    [
        ({}, "claude-sonnet-5-6", "claude-haiku-5-5"),
        ({"ANTHROPIC_DEFAULT_SONNET_MODEL": "s", "ANTHROPIC_DEFAULT_HAIKU_MODEL": "h"}, "s", "h"),
        ({"ANTHROPIC_DEFAULT_SONNET_MODEL": "s", "ANTHROPIC_DEFAULT_OPUS_MODEL": "o"}, "o", "claude-haiku-5-5"),
        ({"ANTHROPIC_DEFAULT_HAIKU_MODEL": "h", "CLAUDE_CODE_SUBAGENT_MODEL": "a"}, "claude-sonnet-5-6", "a"),
        ({"ANTHROPIC_DEFAULT_OPUS_MODEL": "o", "ANTHROPIC_MODEL": "glm-5.2[1M]", **GATEWAY}, "glm-5.2", "glm-5.2"),
        (
            {"ANTHROPIC_MODEL": "Opus[1m]", "CLAUDE_CODE_SUBAGENT_MODEL": "inherit"},
            "claude-opus-5-6",
            "claude-opus-5-6",
        ),
        ({"ANTHROPIC_MODEL": "sonnet", "ANTHROPIC_DEFAULT_SONNET_MODEL": "s", **GATEWAY}, "s", "s"),
        ({"ANTHROPIC_MODEL": "glm-5.2", "CLAUDE_CODE_SUBAGENT_MODEL": "haiku", **GATEWAY}, "glm-5.2", "glm-5.2"),
        ({"ANTHROPIC_MODEL": "inherit"}, "claude-sonnet-5-6", "claude-haiku-5-5"),
        (
            {"CLAUDE_CODE_USE_BEDROCK": "true", "AWS_REGION": "eu-west-1", "ANTHROPIC_MODEL": "opus"},
            "eu.anthropic.claude-opus-5-6",
            "eu.anthropic.claude-haiku-5-5",
        ),
    ],
)
def test_variables_select_the_tier_models(variables, expected_main, expected_light):
    settings = load_settings_with(**variables)

    assert resolve_model(settings, {}, "solo", "main").model == expected_main
    assert resolve_model(settings, {}, "solo", "light").model == expected_light


@pytest.mark.parametrize(
    ("variables", "expected_threshold"),
    [
        ({}, 120_000),
        ({"ANTHROPIC_MODEL": "m[1m]"}, 750_000),
        ({"ANTHROPIC_MODEL": "m[1m]", "CONTEXT_COMPACT_THRESHOLD_TOKENS": "200000"}, 200_000),
        ({"CLAUDE_CODE_AUTO_COMPACT_WINDOW": "32000", "CONTEXT_COMPACT_THRESHOLD_TOKENS": "200000"}, 24_000),
    ],
)
def test_variables_set_the_compaction_threshold(variables, expected_threshold):
    settings = load_settings_with(**variables)
    client = HttpModelClient(resolve_model(settings, {}, "solo", "main"), settings, threading.Event())

    assert Compactor(client, None, None).threshold_tokens == expected_threshold


def test_variables_reach_the_request(send_request):
    request = send_request("solo")

    assert request.body["model"] == "large"
    assert request.body["max_tokens"] == 777
    assert request.body["output_config"] == {"effort": "max"}
    assert request.headers["authorization"] == "Bearer main-token"
    assert request.headers["x-login"] == "main-login"


def test_provider_receives_only_its_own_credentials(send_request):
    send_request("solo")

    request = send_request("critic")

    assert (request.path, request.body["model"]) == ("/other/v1/messages", "small")
    assert request.headers["x-api-key"] == "other-key"
    assert "main-" not in str(request.headers)


@pytest.mark.parametrize(
    ("variables", "provider", "expected_message"),
    [
        ({"ANTHROPIC_API_KEY": ""}, None, "no key"),
        ({"ANTHROPIC_API_KEY": "secret\nkey"}, None, "line break"),
        ({"ANTHROPIC_BASE_URL": "localhost:8080"}, None, "must start with http"),
        ({"ANTHROPIC_BASE_URL": "http://localhost:port"}, None, "ANTHROPIC_BASE_URL.*valid host and port"),
        ({"CLAUDE_CODE_USE_BEDROCK": "1"}, None, "AWS_REGION.*must be set"),
        ({"CLAUDE_CODE_USE_VERTEX": "1", "CLOUD_ML_REGION": "global"}, None, "ANTHROPIC_VERTEX_PROJECT_ID"),
        ({"CLAUDE_CODE_USE_FOUNDRY": "1"}, None, "ANTHROPIC_FOUNDRY_RESOURCE"),
        ({}, "defualt", "Did you mean 'default'"),
    ],
)
def test_invalid_setting_is_reported(variables, provider, expected_message):
    with pytest.raises(RunAbortedError, match=expected_message):
        resolve_model(load_settings_with(**variables), {"solo": ModelChoice(provider=provider)}, "solo", "main")


def test_opusplan_uses_opus_only_for_the_planner():
    settings = load_settings_with(ANTHROPIC_MODEL="opusplan")

    assert resolve_model(settings, {}, "planner", "main").model == "claude-opus-5-6"
    assert resolve_model(settings, {}, "builder", "main").model == "claude-sonnet-5-6"


def test_subagent_inherits_the_model_of_its_parent():
    settings = load_settings_with(CLAUDE_CODE_SUBAGENT_MODEL="inherit")
    parent = resolve_model(settings, {"planner": ModelChoice(model="opus")}, "planner", "main")

    assert resolve_model(settings, {}, "subagent", "light", parent=parent).model == "claude-opus-5-6"


def test_effort_and_fallback_are_resolved_apart_from_the_model():
    save_settings(models={"main": {"model": "opus", "effort": "low", "fallback": "sonnet"}})

    endpoint = resolve_model(load_settings_with(), {"critic": ModelChoice(effort="max")}, "critic", "main")

    chain = [(item.model, item.effort) for item in endpoint.list_fallback_chain()]
    assert chain == [("claude-opus-5-6", "max"), ("claude-sonnet-5-6", "max")]


@pytest.mark.parametrize(("role", "expected_effort"), [("critic", "max"), ("builder", "high")])
def test_effort_of_a_role_file_yields_only_to_an_entry_for_the_role(role, expected_effort):
    save_settings(models={"main": {"effort": "low"}, "critic": {"effort": "max"}})

    assert resolve_model(load_settings_with(), {}, role, "main", role_effort="high").effort == expected_effort


def test_chat_completions_provider_requires_a_url():
    save_settings(providers={"other": {"api": "openai", "key": "other-key", "model": "gpt-5.6"}})

    with pytest.raises(RunAbortedError, match=r"`url` of the provider 'other'.* must be set"):
        resolve_model(load_settings_with(), {"solo": ModelChoice(provider="other")}, "solo", "main")
