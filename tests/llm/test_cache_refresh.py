"""A long tool call does not let the cached prompt expire."""

from dataclasses import replace

import pytest
from anthropic.types.beta.message_create_params import MessageCreateParamsNonStreaming

from orchestrator.agent.tools.base import ToolOutput, define_tool
from orchestrator.llm import cache_refresh, client
from orchestrator.llm.budget import BudgetedMemoryJournal, BudgetExceededError
from orchestrator.records.journal import UserMessage
from orchestrator.scenario import Budget
from tests.harness import call_finish, wait_until
from tests.harness.agent import AgentHarness
from tests.harness.model import (
    BlockedReply,
    build_error_response,
    build_refresh_response,
    call_tool,
    reply_in_order,
    report_cache_write,
)
from tests.harness.sdk_types import list_type_errors


@define_tool("Wait")
def wait_for_refresher(agents: list) -> ToolOutput:
    """Return once the cache refresher has stopped."""
    refresher = agents[0].cache_refresher
    wait_until(lambda: refresher.timer is None or refresher.timer.refresh_count == cache_refresh.MAX_REFRESHES)
    return ToolOutput("Done.")


@pytest.fixture
def harness(model):
    return AgentHarness(model.url, cache_refresh=0.001)


def run_long_call(model, harness, refresh_response):
    """Run an agent whose first call lasts until the refreshes end, and return the refresh requests."""
    replies = iter([report_cache_write(call_tool("Wait")), lambda request: call_finish()])
    respond_to_refresh = reply_in_order(refresh_response)
    model.responder = lambda request: (next(replies) if request.body["max_tokens"] else respond_to_refresh)(request)
    agents = []
    harness.tools.append(wait_for_refresher.bind(agents))
    agents.append(harness.create_agent())
    assert agents[0].run(UserMessage(text="Work.")).report
    return [request for request in model.requests if not request.body["max_tokens"]]


def test_refresh_repeats_the_last_request_without_output(model, harness):
    refreshes = run_long_call(model, harness, build_refresh_response())

    assert len(refreshes) == cache_refresh.MAX_REFRESHES
    assert refreshes[-1].body == model.requests[0].body | {"max_tokens": 0, "stream": False}
    assert refreshes[-1].headers["anthropic-beta"] == model.requests[0].headers["anthropic-beta"]
    assert list_type_errors(refreshes[-1].body, MessageCreateParamsNonStreaming) == []


def test_refreshes_are_paid_for_but_not_in_the_conversation(model, harness):
    run_long_call(model, harness, build_refresh_response())

    assert harness.usage.cache_read_tokens == 100_000 * cache_refresh.MAX_REFRESHES
    assert len(model.requests[-1].body["messages"]) == 3


@pytest.mark.parametrize(
    "response",
    [
        pytest.param(build_refresh_response(cache_read_input_tokens=0), id="cache-miss"),
        pytest.param(build_refresh_response(output_tokens=500), id="max-tokens-ignored"),
        pytest.param(build_error_response(422, "max_tokens must be at least 1"), id="rejected"),
    ],
)
def test_useless_refresh_is_not_repeated(model, harness, response):
    assert len(run_long_call(model, harness, response)) == 1


def test_other_vendor_gets_no_refresh(model, harness):
    harness.endpoint = replace(harness.endpoint, model="glm-5.2")

    assert run_long_call(model, harness, build_refresh_response()) == []


def test_refreshes_stay_within_the_budget(model, harness):
    harness.journal = BudgetedMemoryJournal(budget=Budget(tokens=450_000))

    with pytest.raises(BudgetExceededError):
        run_long_call(model, harness, build_refresh_response())

    assert 400_000 < harness.usage.tokens <= 450_000


def test_refresh_needs_budget_for_output(model, harness):
    harness.journal = BudgetedMemoryJournal(budget=Budget(tokens=220_000))

    assert run_long_call(model, harness, build_refresh_response(output_tokens=30_000)) == []


def test_refresh_timeout_is_charged_and_ends_refreshes(model, harness, monkeypatch):
    monkeypatch.setattr(client, "REFRESH_TIMEOUT_MS", 50)
    response = BlockedReply(build_refresh_response(output_tokens=30_000))

    try:
        run_long_call(model, harness, response)
    finally:
        response.release()

    assert harness.usage.output_tokens >= harness.settings.max_tokens
    assert not harness.create_agent().model.capabilities.supports_feature("cache refreshes")
