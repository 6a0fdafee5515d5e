"""Detects an agent that repeats successful calls without getting any new result."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence

from orchestrator.agent.tools.base import describe_call
from orchestrator.records.journal import JournalEntry, ModelResponse, ToolCall, ToolResult, UserMessage

WARNING_REPETITIONS = 5
MAX_REPETITIONS = 10
POLLING_FACTOR = 20
"""A call that waits may be repeated this many times more often."""
REPETITION_NOTICE = (
    "You keep repeating a call that gives the same result, and will be stopped if that continues. Do something else. "
    "If you are waiting for something, use `sleep` or TaskOutput, with a long interval."
)
_WAITING_COMMAND = re.compile(r"\b(?:sleep|wait)\b")
_DURATION = re.compile(r"(?<![\d.])\d++(?:\.\d++ ?s|(?:\.\d++)? ?ms)\b")


class RepetitionDetector:
    """Counts the turns in which each call has repeated a result, since the last call with a new result.

    Its state is folded from the journal, so a takeover neither resets a count nor repeats the warning.
    """

    def __init__(self) -> None:
        self.needs_warning = False
        self.error_message = ""
        """Set when the agent must stop."""
        self._known_digests: set[bytes] = set()
        self._turn_digests: set[bytes] = set()
        self._counts = Counter[bytes]()
        self._polling_counts = Counter[bytes]()

    def add_entry(self, entry: JournalEntry, open_calls: Sequence[ToolCall]) -> None:
        """Count `entry`. `open_calls` are the calls that had no result before it."""
        match entry:
            case UserMessage(purpose="prompt" | "directive"):
                self._known_digests.clear()
                self._reset_counts()
            case UserMessage(purpose="notice") if entry.text == REPETITION_NOTICE:
                self.needs_warning = False
            case ModelResponse():
                self._turn_digests.clear()
            case ToolResult():
                self._add_result(next(call for call in open_calls if call.id == entry.call_id), entry)

    def _add_result(self, call: ToolCall, result: ToolResult) -> None:
        digest = _compute_digest(call, result)
        if digest not in self._known_digests:
            self._known_digests.add(digest)
            self._reset_counts()
        if result.is_error or digest in self._turn_digests:  # The loop has its own limit for failures.
            return
        self._turn_digests.add(digest)
        counts = self._counts
        factor = 1
        if _is_waiting(call):
            self._counts.clear()  # A check between two waits is polling too.
            counts = self._polling_counts
            factor = POLLING_FACTOR
        counts[digest] += 1
        if counts[digest] == WARNING_REPETITIONS * factor:
            self.needs_warning = True
        elif counts[digest] >= MAX_REPETITIONS * factor:
            self.error_message = f"it got the same result {counts[digest]} times from {describe_call(call)}"

    def _reset_counts(self) -> None:
        self._counts.clear()
        self._polling_counts.clear()
        self.needs_warning = False
        self.error_message = ""


def _is_waiting(call: ToolCall) -> bool:
    if call.name == "TaskOutput":
        return call.arguments.get("block") is not False and call.arguments.get("timeout") != 0
    return bool(_WAITING_COMMAND.search(str(call.arguments.get("command") or call.arguments.get("code") or "")))


def _compute_digest(call: ToolCall, result: ToolResult) -> bytes:
    """Identify `call` and `result`, apart from a description, durations and the names of saved output files."""
    arguments = {name: value for name, value in call.arguments.items() if name != "description"}
    text = _DURATION.sub("", re.sub(r"Read \S+ for the rest\]", "", result.text))
    identity = [call.name, arguments, text, result.file_digests, [image.data for image in result.images]]
    return hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).digest()
