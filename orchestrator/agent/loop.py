"""The agent loop: request a response, run its tool calls, and record each entry before acting on it.

All state is folded from the journal, so a loop that starts on another host continues from the same point.
"""

import contextvars
import itertools
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from orchestrator.agent.compaction import Compactor
from orchestrator.agent.conversation import Conversation, InstructionFinder
from orchestrator.agent.repetition import REPETITION_NOTICE, RepetitionDetector
from orchestrator.agent.tools.base import Tool, ToolError
from orchestrator.errors import StepCancelledError
from orchestrator.llm.cache_refresh import CacheRefresher, CacheTimer
from orchestrator.llm.client import ModelClient
from orchestrator.llm.errors import CompactionRequiredError, TransientModelError
from orchestrator.llm.fallback import ModelRefusedError, add_fallbacks
from orchestrator.llm.journal import Journal
from orchestrator.llm.request import RequestBuilder
from orchestrator.records.journal import (
    DISCARDED_STOP_REASONS,
    EMPTY_STOP_REASON,
    INVALID_JSON_STOP_REASON,
    REFUSAL_STOP_REASON,
    JournalEntry,
    ModelResponse,
    ToolCall,
    ToolResult,
    UserMessage,
)
from orchestrator.records.step import RoleReport
from orchestrator.text import suggest_spelling, truncate_line

MAX_IDENTICAL_FAILURES = 5
MAX_DISCARDED_RESPONSES = 4
MAX_CONCURRENT_CALLS = 8
FINISH_REMINDER = "This run is unattended. Continue with your tools, or call Finish."
TRUNCATED_RESPONSE_NOTICE = "Your reply was too long, and is lost. Do less at once."
EMPTY_RESPONSE_NOTICE = "Your reply had no text and no tool call. Continue."
INVALID_JSON_NOTICE = "Your reply is lost: a call's arguments were not a valid JSON object."
INTERRUPTED_CALL_ERROR = "This call was interrupted, and was not repeated. It may have taken effect: check first."


@dataclass(frozen=True)
class AgentResult:
    """How an agent ended: with a report, with a final text, or with an error."""

    report: RoleReport | None = None
    text: str = ""
    """The last response, if it had no tool call."""
    error_message: str = ""


@dataclass
class Agent:
    """Runs until the model calls Finish or, if there is no such tool, until it responds without a tool call."""

    model: ModelClient
    system_prompt: str
    tools: Sequence[Tool]
    journal: Journal
    file_digests: dict[str, str] = field(default_factory=dict)
    """Shared with the file tools, and updated from the journal."""
    authorize_call: Callable[[ToolCall], None] = lambda call: None
    """Raises ToolError to refuse a call."""
    max_turns: int = 2000
    """The limit for each prompt."""
    is_interactive: bool = False
    """A user reads the responses, so one without a tool call ends `run` even if there is a Finish tool."""
    find_instructions: InstructionFinder = lambda call, loaded_keys: {}

    def __post_init__(self) -> None:
        self._tools_by_name = {tool.name: tool for tool in self.tools}
        self._conversation = Conversation(self.file_digests)
        self._repetitions = RepetitionDetector()
        for entry in self.journal.read():
            self._apply_entry(entry)
        schemas = [tool.schema for tool in self.tools]
        self._request = RequestBuilder(self.system_prompt, schemas, self._conversation.window)
        self.model = add_fallbacks(self.model, self.journal.read())
        self.cache_refresher = CacheRefresher(
            lambda: self.model.refresh_cache(self._request, self.journal), self.model.settings.cache_refresh
        )
        self._compactor = Compactor(self.model, self._conversation, self.journal)
        self._transient_error_count = 0

    def run(self, *messages: UserMessage) -> AgentResult:
        """Run the calls that the journal has left open, send `messages`, and loop until the agent ends."""
        self._transient_error_count = 0
        try:
            self._fail_interrupted_call()
            self._run_open_calls()
            for message in messages:
                self._record_entry(message)
            while not (result := self._check_termination()):
                self._advance_conversation()
                self._run_open_calls()
            return result
        finally:
            self.journal.sync()

    @property
    def request(self) -> RequestBuilder:
        return self._request

    @property
    def has_reported(self) -> bool:
        return self._conversation.report is not None

    @property
    def has_answered(self) -> bool:
        """Whether the conversation ends with a response that has no tool call."""
        return bool(self._conversation.last_response) and not self._conversation.open_calls

    def cancel_open_calls(self, reason: str = "Interrupted by the user.") -> None:
        """Fail the calls that an interrupted `run` has left open, so that the next `run` does not execute them."""
        for call in list(self._conversation.open_calls):
            self._record_entry(ToolResult(call_id=call.id, text=reason, is_error=True))
        self.journal.sync()

    def _fail_interrupted_call(self) -> None:
        """Fail the first open call, the only one that an earlier worker can have begun, unless it is repeatable."""
        for call in self._conversation.open_calls[:1]:
            if (tool := self._tools_by_name.get(call.name)) and not tool.is_repeatable:
                self._record_entry(ToolResult(call_id=call.id, text=INTERRUPTED_CALL_ERROR, is_error=True))

    def _check_termination(self) -> AgentResult | None:
        """Return the result if the agent has ended. If it has stopped without Finish, first remind it once."""
        conversation = self._conversation
        if conversation.report:
            return AgentResult(report=conversation.report)
        if result := self._check_failure_limits():
            return result
        response = conversation.last_response
        if response and response.stop_reason != "pause_turn":
            if self.is_interactive or "Finish" not in self._tools_by_name:
                return AgentResult(text=response.text)
            if conversation.was_reminded:
                return AgentResult(text=response.text, error_message="it ended without calling Finish")
            self._record_entry(UserMessage(text=FINISH_REMINDER, purpose="reminder"))
        if conversation.turn_count >= self.max_turns:
            return AgentResult(error_message=f"it reached the limit of {self.max_turns} turns")
        if self._repetitions.needs_warning:
            self._record_entry(UserMessage(text=REPETITION_NOTICE, purpose="notice"))
        return None

    def _check_failure_limits(self) -> AgentResult | None:
        if self._repetitions.error_message:
            return AgentResult(error_message=self._repetitions.error_message)
        for failure, count in self._conversation.failure_counts.most_common(1):
            if count >= MAX_IDENTICAL_FAILURES:
                arguments = truncate_line(failure.arguments_json)
                return AgentResult(
                    error_message=f"{failure.tool_name} failed {count} times in the same way: {arguments}"
                )
        for stop_reason, description in (
            ("max_tokens", "ran out of output budget (ANTHROPIC_MAX_TOKENS)"),
            (INVALID_JSON_STOP_REASON, "had a call that is not valid JSON"),
            (EMPTY_STOP_REASON, "were empty"),
        ):
            if self._conversation.discarded_counts[stop_reason] >= MAX_DISCARDED_RESPONSES:
                return AgentResult(error_message=f"{MAX_DISCARDED_RESPONSES} replies in a row {description}")
        return None

    def _advance_conversation(self) -> None:
        """Add one response or compaction to the conversation, or wait for the backoff after a transient error."""
        try:
            try:
                self._request_response()
            except CompactionRequiredError as rejection:
                self._compactor.compact_conversation(self._request, rejection)
            self._transient_error_count = 0
        except TransientModelError as error:
            self._transient_error_count += 1
            delay_seconds = error.get_retry_delay(self._transient_error_count)
            self.model.on_notice(f"{error}; trying again in {delay_seconds:.1f} s")
            if self.model.cancelled.wait(delay_seconds):
                raise StepCancelledError("the model call was cancelled") from None

    def _request_response(self) -> None:
        conversation = self._conversation
        if self._request.window is not conversation.window:
            self._request = RequestBuilder(self.system_prompt, self._request.tools, conversation.window)
        if self._compactor.is_due():
            self._compactor.run_next_stage(self._request)
            return
        truncation_count = conversation.discarded_counts["max_tokens"]
        reservation = self.model.reserve_cost(self._request, self.journal, truncation_count)
        if directive := self.journal.take_directive():
            self._record_entry(directive)
            reservation = self.model.reserve_cost(
                self._request, self.journal, truncation_count
            )  # The request has grown.
        requested_at = time.time()
        response = self.model.request_reply(self._request, self.journal, truncation_count, reservation)
        self.cache_refresher.timer = CacheTimer.from_response(response, requested_at)
        self._record_entry(response)
        if response.is_truncated_by_budget:
            self.model.on_notice(
                f"a reply was truncated at the {response.reduced_max_tokens} tokens that the budget covers"
            )
        elif response.stop_reason in DISCARDED_STOP_REASONS:
            self._handle_discarded_response(response)

    def _handle_discarded_response(self, response: ModelResponse) -> None:
        """Add a notice for the model if a plain retry would not help. Raise if the context window is full."""
        stop_reason = response.stop_reason
        if stop_reason == REFUSAL_STOP_REASON:
            raise ModelRefusedError(response)
        discarded_count = self._conversation.discarded_counts[stop_reason]
        self.model.on_notice(f"a reply was {DISCARDED_STOP_REASONS[stop_reason]}")
        if stop_reason == "max_tokens":
            max_tokens = self.model.get_max_tokens(discarded_count - 1)
            # llama.cpp reports a full window in this way. A larger `max_tokens` then gives no longer response.
            is_short = response.usage.output_tokens < max_tokens // 2 and self._conversation.window.has_replies
            if is_short and discarded_count == MAX_DISCARDED_RESPONSES - 1:
                raise CompactionRequiredError("replies end well short of their output budget", is_too_long=True)
            if self.model.get_max_tokens(discarded_count) == max_tokens:
                self._record_entry(UserMessage(text=TRUNCATED_RESPONSE_NOTICE, purpose="notice"))
        elif stop_reason == "model_context_window_exceeded":
            raise CompactionRequiredError("the reply reached the end of the context window", is_too_long=True)
        elif stop_reason == EMPTY_STOP_REASON:
            self._record_entry(UserMessage(text=EMPTY_RESPONSE_NOTICE, purpose="notice"))
        elif stop_reason == INVALID_JSON_STOP_REASON and discarded_count > 1:
            self._record_entry(UserMessage(text=INVALID_JSON_NOTICE, purpose="notice"))

    def _run_open_calls(self) -> None:
        """Run consecutive read-only calls concurrently, and every other call alone."""
        for is_read_only, group in itertools.groupby(list(self._conversation.open_calls), self._is_read_only):
            calls = list(group)
            batches = [calls] if is_read_only else [[call] for call in calls]
            for batch in batches:
                self.journal.sync()
                with self.cache_refresher.run_in_background():
                    results = self._run_batch(batch)
                for result in results:
                    self._record_entry(result)

    def _run_batch(self, calls: list[ToolCall]) -> Iterable[ToolResult]:
        if len(calls) == 1:
            return [self._run_call(calls[0])]
        with ThreadPoolExecutor(MAX_CONCURRENT_CALLS) as pool:
            # The context holds the run id and the step id for log records.
            futures = [pool.submit(contextvars.copy_context().run, self._run_call, call) for call in calls]
        # Lazy, so that the results before a call that raised are still recorded.
        return (future.result() for future in futures)

    def _run_call(self, call: ToolCall) -> ToolResult:
        try:
            if call.name not in self._tools_by_name:
                raise ToolError(f"There is no tool {call.name}. {suggest_spelling(call.name, self._tools_by_name)}")
            tool = self._tools_by_name[call.name]
            tool.parse_arguments(call)  # First, so that a user is not asked to allow a call that cannot run.
            self.authorize_call(call)
            return tool.run(call)
        except ToolError as error:
            return ToolResult(call_id=call.id, text=str(error), is_error=True)

    def _is_read_only(self, call: ToolCall) -> bool:
        return call.name in self._tools_by_name and self._tools_by_name[call.name].is_read_only(call)

    def _record_entry(self, entry: JournalEntry) -> None:
        if isinstance(entry, ToolResult):
            entry = self._conversation.attach_instructions(entry, self.find_instructions)
        self.journal.append(entry)
        self._apply_entry(entry)

    def _apply_entry(self, entry: JournalEntry) -> None:
        self._repetitions.add_entry(entry, self._conversation.open_calls)
        self._conversation.add_entry(entry)
