"""How a journal's tool calls are matched with their results."""

from orchestrator.records.journal import CACHE_REFRESH_STOP_REASON, ModelResponse, ToolResult
from orchestrator.records.usage import Usage
from orchestrator.steps.modes.usage_tracker import iter_completed_calls


def test_result_after_a_cache_refresh_matches_its_call():
    calls = tuple({"type": "tool_use", "id": name, "name": name, "input": {}} for name in ("Bash", "Notes"))
    entries = [
        ModelResponse(model="claude", content=calls, stop_reason="tool_use", usage=Usage()),
        ModelResponse(model="claude", content=(), stop_reason=CACHE_REFRESH_STOP_REASON, usage=Usage()),
        ToolResult(call_id="Bash", text="Done."),
        ToolResult(call_id="Notes", text="Saved."),
    ]

    assert [call.name for call, _ in iter_completed_calls(entries)] == ["Bash", "Notes"]
