"""Conversations that exceed the threshold or the context window. The endpoint checks that every request is valid."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orchestrator.agent.compaction import MAX_IMAGES, SUMMARY_REQUEST, Compactor
from orchestrator.agent.conversation import Conversation
from orchestrator.errors import AttemptFailedError
from orchestrator.llm.journal import MemoryJournal
from orchestrator.records.journal import JOURNAL_ENTRY_ADAPTER, CompactionEntry, ModelResponse, UserMessage
from orchestrator.records.usage import Usage
from tests.harness import call_finish, get_prompt, reply_with_text
from tests.harness.agent import GOAL, AgentHarness, call_echo
from tests.harness.model import build_error_response, combine_calls, reply_in_order, set_stop_reason

LLAMA_OVERFLOW_MESSAGE = "request ({} tokens) exceeds the available context size ({} tokens), try increasing it"


def create_counting_model(
    step_count,
    window_tokens=10**9,
    overflow_message=LLAMA_OVERFLOW_MESSAGE,
    build_reply=lambda text, number: call_echo(text, times=100),
):
    """Return a stateless model that echoes the step after the highest one in its request, up to `step_count`."""

    def respond(request):
        if (token_count := len(request.raw_body) // 4) > window_tokens:
            return build_error_response(400, overflow_message.format(token_count, window_tokens))
        number = max(map(int, re.findall(rb"step-(\d+);", request.raw_body[-20_000:])), default=0) + 1
        if SUMMARY_REQUEST.encode() in request.raw_body[-1000:] or b'"tools"' not in request.raw_body[:2000]:
            return reply_with_text("NOTES: the widget is half round.")
        assert GOAL.encode() in request.raw_body
        return call_finish("Done") if number > step_count else build_reply(f"step-{number};", number)

    return respond


def list_steps(step_count):
    return [f"step-{number};" for number in range(1, step_count + 1)]


def list_compactions(harness):
    return [entry for entry in harness.journal.entries if isinstance(entry, CompactionEntry)]


def find_compacted_request_index(model):
    return next(index for index, request in enumerate(model.requests) if index and request.turn == 0)


@pytest.fixture
def compacted_harness(model):
    """Return the harness of a finished conversation that has passed the threshold."""
    model.responder = create_counting_model(30)
    harness = AgentHarness(model.url, compact_at=5000, keep_recent=4)
    result = harness.create_agent().run(UserMessage(text=GOAL), UserMessage(text="Keep it blue.", purpose="directive"))
    assert result.report
    assert harness.echoed_texts == list_steps(30)
    return harness


@pytest.mark.usefixtures("compacted_harness")
def test_summary_request_extends_conversation(model):
    index = find_compacted_request_index(model)
    previous_request, summary_request = model.requests[index - 2 : index]

    assert summary_request.body["tools"] == previous_request.body["tools"]
    assert summary_request.turn == previous_request.turn + 1


@pytest.mark.usefixtures("compacted_harness")
def test_compacted_prompt_keeps_essential_context(model):
    index = find_compacted_request_index(model)
    prompt = get_prompt(model.requests[index])

    for expected in (GOAL, "Keep it blue.", "half round", f"step-{index - 2};", f"step-{index - 1};"):
        assert expected in prompt
    assert f"step-{index - 3};" not in prompt


def test_summary_is_not_streamed_to_user(compacted_harness):
    assert not compacted_harness.streamed_texts


def test_usage_includes_summary_requests(compacted_harness, model):
    assert compacted_harness.usage.input_tokens == sum(len(request.raw_body) // 4 for request in model.requests)


@pytest.mark.parametrize(("window_tokens", "times"), [(4096, 100), (4096, 5000), (32_000, 2000)])
@pytest.mark.parametrize("overflow_message", [LLAMA_OVERFLOW_MESSAGE, "Input is too long for requested model."])
def test_agent_adapts_to_small_window(model, window_tokens, times, overflow_message):
    model.responder = create_counting_model(
        25, window_tokens, overflow_message, lambda text, number: call_echo(text, times=times)
    )
    harness = AgentHarness(model.url)

    assert harness.run().report
    assert harness.echoed_texts == list_steps(25)
    assert "half round" in list_compactions(harness)[-1].text


def test_known_window_overflows_only_once(model):
    model.responder = create_counting_model(80, 4096)

    AgentHarness(model.url).run()

    assert sum(len(request.raw_body) // 4 > 4096 for request in model.requests) == 1


def test_long_prompt_is_shortened_to_required_text(model):
    model.responder = create_counting_model(2, 2048)
    prompt = f"{'Old output. ' * 2000}{GOAL}{'More. ' * 2000}"

    assert AgentHarness(model.url).run(prompt, required_text=GOAL).report


def test_oversized_goal_fails_attempt(model):
    model.responder = create_counting_model(2, 2048)

    with pytest.raises(AttemptFailedError, match=r"window .* is too small.*2048 tokens"):
        AgentHarness(model.url).run(GOAL * 1000)


@pytest.mark.parametrize("stop_reason", ["model_context_window_exceeded", "max_tokens"])
def test_reply_cut_by_window_is_retried(model, stop_reason):
    respond_in_new_window = reply_in_order(call_echo("a"), call_finish())
    respond_in_full_window = set_stop_reason(call_echo("b"), stop_reason)
    model.responder = lambda request: (
        respond_in_full_window(request) if request.turn else respond_in_new_window(request)
    )
    harness = AgentHarness(model.url)

    assert harness.run().report
    assert (harness.echoed_texts, len(list_compactions(harness))) == (["a"], 1)


def test_call_instead_of_summary_causes_separate_request(model):
    model.responder = reply_in_order(
        call_echo("a"), call_echo("b", times=9000), call_echo("c"), reply_with_text("NOTES"), call_finish()
    )
    harness = AgentHarness(model.url, compact_at=2000, keep_recent=2)

    assert harness.run().report
    assert harness.echoed_texts == ["a", "b", "c"]
    assert "tools" not in model.requests[3].body
    assert "NOTES" in get_prompt(model.requests[4])


def test_image_count_stays_in_bounds(model):
    model.responder = create_counting_model(45, build_reply=lambda text, number: call_echo(text, pictures=1))

    AgentHarness(model.url).run()

    image_counts = [request.raw_body.count(b'"type":"image"') for request in model.requests[1:]]
    assert (min(image_counts), max(image_counts)) == (1, MAX_IMAGES + 1)


def test_takeover_during_compaction_repeats_no_request(model):
    model.responder = create_counting_model(12)
    harness = AgentHarness(model.url, compact_at=2500)
    harness.run()
    expected_entries = harness.journal.entries
    compaction_index = expected_entries.index(list_compactions(harness)[0])

    for entry_count in range(compaction_index - 2, compaction_index + 2):
        harness.journal = MemoryJournal(expected_entries[:entry_count])
        harness.create_agent().run()
        assert harness.journal.entries == expected_entries


def test_journal_grows_linearly_over_1000_turns(model):
    model.responder = create_counting_model(1000, build_reply=lambda text, number: call_echo(text, times=20))
    harness = AgentHarness(model.url, compact_at=4000)

    assert harness.run().report

    sizes = [len(JOURNAL_ENTRY_ADAPTER.dump_json(entry)) for entry in harness.journal.entries]
    assert harness.echoed_texts == list_steps(1000)
    assert sum(sizes[len(sizes) // 2 :]) < 1.1 * sum(sizes[: len(sizes) // 2])
    assert max(len(request.raw_body) for request in model.requests) < 5 * 4000


@settings(max_examples=6)
@given(
    st.lists(st.tuples(st.integers(1, 3000), st.integers(0, 2)), min_size=8, max_size=8),
    st.integers(1500, 8000),
    st.integers(1, 8000),
    st.integers(0, 12),
)
def test_each_step_runs_once_for_any_sizes(model, turn_sizes, window_tokens, compact_at, keep_recent):
    def build_reply(text, number):
        times, extra_call_count = turn_sizes[number - 1]
        return combine_calls(*[call_echo("-", times=times)] * extra_call_count, call_echo(text, times=times))

    model.responder = create_counting_model(8, window_tokens, build_reply=build_reply)
    harness = AgentHarness(model.url, compact_at=compact_at, keep_recent=keep_recent)

    assert harness.run().report
    assert [text for text in harness.echoed_texts if text != "-"] == list_steps(8)


@pytest.mark.parametrize(("model_name", "is_due"), [("claude-haiku-5-5", True), ("claude-sonnet-5-6", False)])
def test_compaction_precedes_a_higher_price_tier(model, model_name, is_due):
    harness = AgentHarness(model.url)
    harness.endpoint = replace(harness.endpoint, model=model_name)
    conversation = Conversation({})
    for input_tokens in (2000, 95_000):
        conversation.add_entry(UserMessage(text="Work."))
        conversation.add_entry(
            ModelResponse(model=model_name, content=(), stop_reason="end_turn", usage=Usage(input_tokens=input_tokens))
        )

    assert Compactor(harness.create_agent().model, conversation, harness.journal).is_due() == is_due
