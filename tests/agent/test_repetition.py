"""The limit on successful calls that give no new result."""

import itertools

import pytest

from orchestrator.agent.repetition import MAX_REPETITIONS, POLLING_FACTOR, REPETITION_NOTICE, RepetitionDetector
from orchestrator.records.journal import ModelResponse, ToolResult, UserMessage
from orchestrator.records.usage import Usage
from tests.harness.agent import AgentHarness, call_echo


def count_turns_until_stop(commands, build_output=lambda turn: "same"):
    """Return the turn at which a cycle of the Bash `commands` is stopped, or None if it runs for 500 turns."""
    detector = RepetitionDetector()
    for turn, command in zip(range(1, 501), itertools.cycle(commands), strict=False):
        block = {"type": "tool_use", "id": "call", "name": "Bash", "input": {"command": command}}
        response = ModelResponse(model="model", content=(block,), stop_reason="tool_use", usage=Usage())
        detector.add_entry(response, ())
        detector.add_entry(ToolResult(call_id="call", text=build_output(turn)), response.calls)
        if detector.error_message:
            return turn
    return None


def test_repeated_call_ends_agent_after_one_warning(model):
    model.script_replies("solo", *[call_echo("again")] * 300)
    harness = AgentHarness(model.url)
    harness.create_agent(max_turns=7).run(UserMessage(text="Work."))

    result = harness.create_agent().run()  # As after a takeover.

    assert result.error_message == "it got the same result 10 times from Echo"
    assert len(harness.echoed_texts) == MAX_REPETITIONS
    assert model.requests[-1].raw_body.count(REPETITION_NOTICE.encode()) == 1


def test_alternating_calls_are_stopped():
    assert count_turns_until_stop(["ls", "git status"]) == 2 * MAX_REPETITIONS


def test_duration_is_not_a_new_result():
    assert count_turns_until_stop(["pytest"], lambda turn: f"3 passed in 0.{turn}s") == MAX_REPETITIONS


def test_changing_result_is_never_stopped():
    assert count_turns_until_stop(["cat progress"], lambda turn: f"{turn // 3} rows") is None


@pytest.mark.parametrize("commands", [["sleep 5; cat status"], ["sleep 5", "cat status"]])
def test_polling_has_higher_limit(commands):
    assert count_turns_until_stop(commands) >= MAX_REPETITIONS * POLLING_FACTOR
