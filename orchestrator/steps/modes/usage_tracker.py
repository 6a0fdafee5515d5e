"""Refuses a `pass` from a role that has not run the code that it judges."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from orchestrator.agent.tools.base import Tool, ToolError, ToolOutput
from orchestrator.records.journal import JournalEntry, ModelResponse, ToolCall, ToolResult
from orchestrator.records.step import RoleReport


@dataclass
class UsageTracker:
    """Tracks whether a role has made a call that `is_usage` accepts."""

    is_usage: Callable[[ToolCall], bool]
    instruction: str
    """Tells the model which call to make."""
    counts_failed_calls: bool = False
    has_used: bool = False

    def track_tool(self, tool: Tool, entries: Sequence[JournalEntry]) -> Tool:
        """Return a copy of `tool` that records its calls. `entries` hold the calls from before a restart."""
        for call, result in iter_completed_calls(entries):
            self._record_call(call, is_error=result.is_error)

        def call_tool(**arguments: Any) -> ToolOutput | str:
            output = tool.function(**arguments)
            is_error = not isinstance(output, str) and output.is_error
            self._record_call(ToolCall(id="", name=tool.name, arguments=arguments), is_error=is_error)
            return output

        return replace(tool, function=call_tool)

    def validate_report(self, report: RoleReport) -> None:
        if report.verdict == "pass" and not self.has_used:
            raise ToolError(f"{self.instruction} before you give a pass.")

    def _record_call(self, call: ToolCall, *, is_error: bool) -> None:
        if self.counts_failed_calls or not is_error:
            self.has_used |= self.is_usage(call)


def iter_completed_calls(entries: Sequence[JournalEntry]) -> Iterator[tuple[ToolCall, ToolResult]]:
    """Yield each tool call in `entries` that has a result, with that result."""
    calls_by_id: dict[str, ToolCall] = {}
    for entry in entries:
        # A cache refresh is a response without calls, which can come between a call and its result.
        if isinstance(entry, ModelResponse) and entry.calls:
            calls_by_id = {call.id: call for call in entry.calls}
        elif isinstance(entry, ToolResult) and entry.call_id in calls_by_id:
            yield calls_by_id[entry.call_id], entry
