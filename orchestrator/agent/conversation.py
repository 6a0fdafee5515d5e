"""Folds a journal into the messages of the next request and the state that controls the agent loop."""

import json
import re
from collections import Counter
from collections.abc import Callable, Container
from typing import NamedTuple

from orchestrator.agent.tools.notes import extract_notes
from orchestrator.llm.context_window import ContextWindow
from orchestrator.records.journal import (
    DISCARDED_STOP_REASONS,
    SUMMARY_STOP_REASON,
    CompactionEntry,
    JournalEntry,
    ModelResponse,
    ToolCall,
    ToolResult,
    UserMessage,
)
from orchestrator.records.step import RoleReport

MAX_ENTRIES_AFTER_COMPACTION = 200

type HistoryEntry = UserMessage | ModelResponse | ToolResult
type InstructionFinder = Callable[[ToolCall, Container[str]], dict[str, str]]
"""Takes a call and the keys of the instructions that the model has. Returns the others that apply, by key."""


class FailedCall(NamedTuple):
    """Identifies a failure, so that its repetitions can be counted."""

    tool_name: str
    arguments_json: str
    error_text: str


class Conversation:
    """The state of one agent. `file_digests` is updated in place from each tool result."""

    def __init__(self, file_digests: dict[str, str]) -> None:
        self.file_digests = file_digests
        self.window = ContextWindow()
        self.open_calls: list[ToolCall] = []
        """The calls of the last response that have no result yet."""
        self.report: RoleReport | None = None
        self.last_response: ModelResponse | None = None
        """None if a message or a tool result has followed it."""
        self.turn_count = 0
        """The number of responses since the last prompt."""
        self.discarded_counts = Counter[str]()
        """By stop reason: the number of discarded responses since the last complete one."""
        self.was_reminded = False
        self.failure_counts = Counter[FailedCall]()
        """Reset by each successful call that may have changed files."""
        self.user_messages: list[UserMessage] = []
        """The prompts and the directives."""
        self.history: list[HistoryEntry] = []
        """The entries of this window, preceded by the last entries of earlier windows."""
        self.summary = ""
        self.notes = ""
        """The text of the last successful Notes call."""
        self.instructions: dict[str, str] = {}
        """The instructions and skills that tool results have added to this window, oldest first."""

    def attach_instructions(self, result: ToolResult, find_instructions: InstructionFinder) -> ToolResult:
        """Return `result`, which is not added yet, with the instructions that its call is the first to need."""
        call = next(call for call in self.open_calls if call.id == result.call_id)
        instructions = find_instructions(call, self.instructions)
        return result.model_copy(update={"instructions": result.instructions | instructions})

    def add_entry(self, entry: JournalEntry) -> None:
        match entry:
            case UserMessage(purpose="notes"):
                self.window.add_user_message(entry.text, ())
                self.window.is_summary_requested = True
            case UserMessage():
                self._add_user_message(entry)
            case ModelResponse() if entry.is_truncated_by_budget:
                self.window.truncated_output_tokens = entry.reduced_max_tokens or 0
            case ModelResponse() if entry.stop_reason in DISCARDED_STOP_REASONS:
                self.discarded_counts[entry.stop_reason] += 1
            case ModelResponse() if entry.stop_reason == SUMMARY_STOP_REASON:
                self._add_summary(entry)
            case ModelResponse():
                self._add_response(entry)
            case ToolResult():
                self._add_tool_result(entry)
            case CompactionEntry():
                self._start_window(entry)

    def _add_user_message(self, message: UserMessage) -> None:
        self.last_response = None
        if message.purpose == "reminder":
            self.was_reminded = True
        elif message.purpose == "prompt":
            self.was_reminded = False
            self.turn_count = 0
            self.report = None
            self.discarded_counts.clear()
            self.failure_counts.clear()
            self.window.truncated_output_tokens = 0
        if message.purpose in ("prompt", "directive"):
            self.user_messages.append(message)
        self.window.add_user_message(message.text, message.images)
        self.history.append(message)

    def _add_summary(self, response: ModelResponse) -> None:
        self.summary = response.text or self.summary
        self.window.has_summary = True
        self.window.is_ready_for_compaction = True
        self.discarded_counts.clear()

    def _add_response(self, response: ModelResponse) -> None:
        self.last_response = response
        self.open_calls = response.calls
        self.turn_count += 1
        self.discarded_counts.clear()
        if self.open_calls:
            self.was_reminded = False
        self.window.add_response(response)
        self.history.append(response)

    def _add_tool_result(self, result: ToolResult) -> None:
        call = next(call for call in self.open_calls if call.id == result.call_id)
        self.open_calls.remove(call)
        self.file_digests.update(result.file_digests)
        self.last_response = None
        self.report = result.report or self.report
        if (notes := extract_notes(call, result)) is not None:
            self.notes = notes
        if result.is_error:
            # Digits are removed, because a duration or a process id does not make it a different failure.
            error_text = re.sub(r"\d+", "", result.text)
            self.failure_counts[FailedCall(call.name, json.dumps(call.arguments, sort_keys=True), error_text)] += 1
        elif result.may_have_written:
            self.failure_counts.clear()
        self.instructions |= result.instructions
        full_text = "\n\n".join((result.text, *result.instructions.values()))
        self.window.add_tool_result(result.model_copy(update={"text": full_text}))
        self.history.append(result)

    def _start_window(self, compaction: CompactionEntry) -> None:
        window = ContextWindow(is_compacted=True)
        window.truncated_output_tokens = self.window.truncated_output_tokens
        window.add_user_message(compaction.text, compaction.images)
        self.window = window
        # One that did not fit is forgotten, so the next call that needs it loads it again.
        self.instructions = {key: text for key, text in self.instructions.items() if text in compaction.text}
        self.last_response = None
        del self.history[:-MAX_ENTRIES_AFTER_COMPACTION]
