"""Fitting one conversation's model calls into a budget."""

import base64
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.agent.compaction import SUMMARY_REQUEST
from orchestrator.agent.conversation import Conversation
from orchestrator.llm.budget import BudgetedMemoryJournal, BudgetExceededError, CostEstimate, plan_reservation
from orchestrator.llm.prices import MaxPrice
from orchestrator.llm.request import MAX_IMAGE_TOKENS, RequestBuilder
from orchestrator.records.journal import CompactionEntry, Image, ModelResponse, UserMessage
from orchestrator.records.usage import Usage
from orchestrator.scenario import Budget
from tests.harness import call_finish, get_prompt, reply_with_text
from tests.harness.agent import AgentHarness, call_echo
from tests.harness.model import alter_stream, build_error_response, reply_in_order, set_output_tokens


def create_harness(model, usd, **settings):
    harness = AgentHarness(model.url, **settings)
    harness.journal = BudgetedMemoryJournal(budget=Budget(usd=usd))
    return harness


def run_until_exhausted(harness):
    run = harness.create_agent().run if harness.journal.entries else harness.run
    with pytest.raises(BudgetExceededError):
        run()


@given(
    usd_per_output_token=st.just(0) | st.floats(1e-8, 1e-3),
    input_usd=st.floats(0, 0.5),
    spent_usd=st.floats(0, 1),
    input_tokens=st.integers(1, 30_000),
    spent_tokens=st.integers(0, 100_000),
)
def test_plan_is_the_largest_reservation_that_fits(
    usd_per_output_token, input_usd, spent_usd, input_tokens, spent_tokens
):
    estimate = CostEstimate("any", MaxPrice(input_usd, usd_per_output_token), input_tokens, 1024, 32_000)

    def fits_budget(output_tokens, tolerance):
        usd = spent_usd + input_usd + output_tokens * usd_per_output_token
        return usd <= 1 + tolerance and spent_tokens + input_tokens + output_tokens <= 100_000

    try:
        reservation = plan_reservation(estimate, Budget(usd=1, tokens=100_000), spent_usd, spent_tokens)
    except BudgetExceededError:
        assert not fits_budget(1024, -1e-12)
    else:
        assert 1024 <= reservation.max_output_tokens <= 32_000
        assert fits_budget(reservation.max_output_tokens, 1e-12)
        assert reservation.is_reduced == (reservation.max_output_tokens < 32_000)
        assert not (reservation.is_reduced and fits_budget(reservation.max_output_tokens + 1, -1e-12))


@pytest.mark.parametrize(
    "text", ["語🙂" * 4000, base64.b64encode(random.Random(0).randbytes(21_000)).decode()], ids=len
)
def test_dense_input_stays_within_the_budget(model, text):
    def bill_each_byte(events):
        usage = {"cache_creation_input_tokens": len(text.encode())}
        return [events[0] | {"message": {"usage": usage}}, *events[1:]]

    def create_reply(request):
        def truncate_reply(events):
            delta = {"delta": {"stop_reason": "max_tokens"}, "usage": {"output_tokens": request.body["max_tokens"]}}
            return [*bill_each_byte(events)[:-2], events[-2] | delta, events[-1]]

        return alter_stream(reply_with_text("Hm."), truncate_reply)(request)

    model.responder = create_reply
    harness = create_harness(model, usd=0.1)

    with pytest.raises(BudgetExceededError):
        harness.run(text)

    assert 0.09 < harness.usage.usd <= 0.1


@pytest.fixture
def counted_request():
    """Return a request whose first 40,000 bytes the model `first` has counted as 10,000 tokens."""
    conversation = Conversation({})
    conversation.add_entry(UserMessage(text="word" * 10_000))
    content = ({"type": "text", "text": "Yes."},)
    conversation.add_entry(
        ModelResponse(model="first", content=content, stop_reason="end_turn", usage=Usage(input_tokens=10_000))
    )
    return RequestBuilder("Work.", (), conversation.window)


def test_input_bound_starts_from_the_last_reported_count(counted_request):
    counted_request.window.add_user_message("é" * 500, ())

    assert 11_000 <= counted_request.count_max_input_tokens("first") < 11_100


def test_input_bound_ignores_the_count_of_another_model(counted_request):
    assert counted_request.count_max_input_tokens("second") > 40_000


def test_input_bound_of_an_image_does_not_depend_on_its_bytes(counted_request):
    counted_request.window.add_user_message("", (Image(media_type="image/png", data="A" * 1_000_000),))

    assert counted_request.count_max_input_tokens("first") == pytest.approx(10_000 + MAX_IMAGE_TOKENS, abs=100)


def test_retry_of_a_truncated_reply_needs_twice_the_max_tokens(model):
    model.responder = set_output_tokens(call_finish(), 20_000)
    harness = create_harness(model, usd=0.05)
    run_until_exhausted(harness)

    harness.journal.budget = Budget(usd=0.12)
    run_until_exhausted(harness)
    assert len(model.requests) == 1

    harness.journal.budget = Budget(usd=0.16)
    run_until_exhausted(harness)
    first, second = (request.body["max_tokens"] for request in model.requests)
    assert second >= 2 * first


def test_budget_truncations_leave_the_conversation_unchanged(model):
    model.script_replies("solo", call_echo("a"), set_output_tokens(call_finish("Done"), 30_000))
    harness = create_harness(model, usd=0.015)
    for remaining_usd in (0.015, 0.04, 0.09, 0.2):
        harness.journal.budget = Budget(usd=harness.usage.usd + remaining_usd)
        run_until_exhausted(harness)
    harness.journal.budget = Budget(usd=10)

    result = harness.create_agent().run()

    assert result.report.summary == "Done"
    _, *truncated, last = model.requests
    assert len(truncated) == 4
    assert (last.body["max_tokens"], last.body["messages"]) == (32_000, truncated[0].body["messages"])


@pytest.mark.parametrize("has_overflow", [False, True])
def test_truncated_summary_does_not_replace_the_conversation(model, has_overflow):
    overflow_errors = [build_error_response(400, "prompt is too long")] * 2 if has_overflow else []
    send_next_reply = reply_in_order(call_echo("a"), call_echo("b", times=9000), *overflow_errors, call_finish())

    def create_reply(request):
        if "tools" not in request.body or SUMMARY_REQUEST in get_prompt(request):
            return set_output_tokens(reply_with_text("The summary."), 15_000)(request)
        return send_next_reply(request)

    model.responder = create_reply
    harness = create_harness(model, usd=0.1, compact_at=100_000 if has_overflow else 2000, keep_recent=2)
    run_until_exhausted(harness)
    assert not any(isinstance(entry, CompactionEntry) for entry in harness.journal.entries)

    harness.journal.budget = Budget(usd=10)
    harness.create_agent().run()

    assert "The summary." in get_prompt(model.requests[-1])


def test_retry_without_a_feature_keeps_the_reduced_max_tokens(model):
    model.responder = reply_in_order(build_error_response(400, "cache_control is not supported"), call_finish())

    create_harness(model, usd=0.05).run()

    first, second = (request.body["max_tokens"] for request in model.requests)
    assert first == second < 5000
