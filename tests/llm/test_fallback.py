"""A role's fallback model continues after a refusal, a long outage or the end of the credit."""

from dataclasses import replace

import pytest

from orchestrator.errors import RetryLaterError, RunAbortedError
from orchestrator.llm.errors import MAX_RETRIES, OUTAGE_DELAY_SECONDS
from orchestrator.llm.fallback import ModelRefusedError
from orchestrator.records.journal import UserMessage
from tests.harness import call_finish
from tests.harness.agent import GOAL, AgentHarness, call_echo
from tests.harness.model import alter_stream, build_error_response, reply_in_order

FALLBACK_MODEL = "claude-opus-5-6"
QUOTA_ERROR = build_error_response(429, "Quota", {"retry-after": "3600"})
OUTAGE_ERROR = build_error_response(529, "Overloaded")


def add_refusal(events):
    details = {"type": "refusal", "category": "cyber", "explanation": "It could cause harm."}
    events[-2]["delta"] = {"stop_reason": "refusal", "stop_details": details}
    return events


REFUSAL = alter_stream(call_echo("declined"), add_refusal)


@pytest.fixture
def harness(model):
    harness = AgentHarness(model.url)
    fallback = replace(harness.endpoint, model=FALLBACK_MODEL, effort="low")
    harness.endpoint = replace(harness.endpoint, effort="high", fallback=fallback)
    return harness


def script_models(model, primary_reply, *fallback_replies):
    primary = reply_in_order(primary_reply)
    fallback = reply_in_order(*fallback_replies)
    model.responder = lambda request: (fallback if request.body["model"] == FALLBACK_MODEL else primary)(request)


def list_efforts(model):
    return [request.body["output_config"]["effort"] for request in model.requests]


@pytest.mark.parametrize(
    ("failure", "expected_primary_count"),
    [
        pytest.param(REFUSAL, 1, id="refusal"),
        pytest.param(QUOTA_ERROR, 1, id="quota"),
        pytest.param(build_error_response(402, "Payment required"), 1, id="no-credit"),
        pytest.param(OUTAGE_ERROR, MAX_RETRIES + 1, id="outage"),
    ],
)
def test_fallback_continues_the_conversation(model, harness, failure, expected_primary_count):
    script_models(model, failure, call_echo("a"), call_finish())

    assert harness.run().report
    assert list_efforts(model) == ["high"] * expected_primary_count + ["low", "low"]
    assert harness.echoed_texts == ["a"]
    assert harness.notices[-1].endswith(f"continuing with {FALLBACK_MODEL}")


def test_declined_turn_is_paid_for_but_never_sent(model, harness):
    script_models(model, REFUSAL, call_finish())

    harness.run()

    assert model.requests[1].body["messages"] == model.requests[0].body["messages"]
    assert harness.usage.input_tokens == sum(len(request.raw_body) // 4 for request in model.requests)


def test_refusing_model_is_not_asked_after_a_takeover(model, harness):
    script_models(model, REFUSAL, call_echo("a"), call_finish())
    harness.create_agent(max_turns=1).run(UserMessage(text=GOAL))
    harness.simulate_takeover()

    assert harness.create_agent().run().report
    assert list_efforts(model) == ["high", "low", "low"]


def test_refusal_by_every_model_names_the_category(model, harness):
    script_models(model, REFUSAL, REFUSAL)

    with pytest.raises(ModelRefusedError, match="cyber: It could cause harm"):
        harness.run()

    assert len(model.requests) == 2


def test_step_waits_for_the_model_that_recovers_first(model, harness):
    script_models(model, OUTAGE_ERROR, QUOTA_ERROR)

    with pytest.raises(RetryLaterError) as raised:
        harness.run()

    assert raised.value.delay_seconds == OUTAGE_DELAY_SECONDS


def test_rejected_key_does_not_start_the_fallback(model, harness):
    script_models(model, build_error_response(401, "Invalid key"), call_finish())

    with pytest.raises(RunAbortedError, match="rejected the key"):
        harness.run()
