"""Instructions that a tool result adds to a conversation, and calls that a takeover must not repeat."""

import json
from dataclasses import replace

from orchestrator.agent.loop import INTERRUPTED_CALL_ERROR
from orchestrator.records.journal import ModelResponse, ToolResult, UserMessage
from tests.harness import call_finish, get_prompt, get_tool_results
from tests.harness.agent import AgentHarness, call_echo
from tests.harness.model import combine_calls, reply_in_order, reply_with_text


def find_instructions(call, loaded_keys):
    return {"web": "Use tabs."} if call.name == "Echo" and "web" not in loaded_keys else {}


def truncate_journal(harness, entry_type):
    """Discard the entries after the first of `entry_type`, as if the worker had been killed there."""
    entries = harness.journal.entries
    del entries[next(index for index, entry in enumerate(entries) if isinstance(entry, entry_type)) + 1 :]


def test_instructions_are_sent_once_across_a_takeover(model):
    harness = AgentHarness(model.url)
    model.responder = reply_in_order(call_echo("a"), call_finish(), call_echo("b"), call_finish())
    harness.create_agent(find_instructions=find_instructions).run(UserMessage(text="Go."))
    truncate_journal(harness, ToolResult)

    harness.create_agent(find_instructions=find_instructions).run()

    assert get_tool_results(model.requests[-1]) == ["a\n\nUse tabs.", "b"]


def test_instructions_survive_compaction(model):
    harness = AgentHarness(model.url, compact_at=5000)
    model.responder = reply_in_order(
        call_echo("a"), call_echo("b", times=40_000), reply_with_text("Summary."), call_echo("c"), call_finish()
    )

    harness.create_agent(find_instructions=find_instructions).run(UserMessage(text="Go."))

    assert "Summary." in get_prompt(model.requests[-1])
    assert json.dumps(model.requests[-1].body).count("Use tabs.") == 1


def test_takeover_does_not_repeat_an_unrepeatable_call(model):
    harness = AgentHarness(model.url)
    harness.tools[0] = replace(harness.tools[0], is_repeatable=False)
    model.responder = reply_in_order(combine_calls(call_echo("a"), call_echo("b")), call_finish(), call_finish())
    harness.run()
    truncate_journal(harness, ModelResponse)
    harness.echoed_texts.clear()

    harness.create_agent().run()

    assert harness.echoed_texts == ["b"]
    assert get_tool_results(model.requests[-1]) == [INTERRUPTED_CALL_ERROR, "b"]
