"""The model client of `runner: claude-code`: headless Claude Code makes the model calls, with its own login.

To the agent loop it is one more model, so tools, guards, budgets and the journal are those of any other step.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from orchestrator.errors import OrchestratorError, RunAbortedError, StepCancelledError
from orchestrator.llm.budget import MIN_OUTPUT_TOKENS, Reservation
from orchestrator.llm.capabilities import SHARED_CAPABILITY_CACHE, CapabilityCache, EndpointCapabilities
from orchestrator.llm.claude_code.idle_sessions import SHARED_IDLE_SESSIONS, IdleSessionPool
from orchestrator.llm.claude_code.process import ClaudeCodeProcess
from orchestrator.llm.claude_code.session import ClaudeCodeSession
from orchestrator.llm.error_translation import describe_api_error, translate_api_error
from orchestrator.llm.errors import ModelApiError, SessionRestartError
from orchestrator.llm.journal import Journal
from orchestrator.llm.metering import CallMeter
from orchestrator.llm.model_resolution import ModelEndpoint
from orchestrator.llm.request import RequestBuilder
from orchestrator.llm.stream_accumulator import StreamAccumulator
from orchestrator.records.journal import DISCARDED_STOP_REASONS, EMPTY_STOP_REASON, REFUSAL_STOP_REASON, ModelResponse
from orchestrator.settings import Settings

TIMEOUT_GRACE_SECONDS = 60
"""Claude Code reports an endpoint's timeout itself, so its own timeout is this much longer."""


@dataclass
class _SharedState:
    """The mutable state that a client shares with its copies."""

    session: ClaudeCodeSession | None = None
    endpoint: ModelEndpoint | None = None
    """The endpoint of `session`."""


@dataclass(frozen=True)
class ClaudeCodeClient:
    """A ModelClient that holds one conversation at a time in a Claude Code process. Close it after use."""

    endpoint: ModelEndpoint
    settings: Settings
    cancelled: threading.Event
    label: str = ""
    """Sent as `x-orchestrator-step`, so that a gateway's log can tell steps apart."""
    on_text: Callable[[str], None] = lambda text: None
    on_notice: Callable[[str], None] = lambda text: None
    capability_cache: CapabilityCache = SHARED_CAPABILITY_CACHE
    idle_sessions: IdleSessionPool = SHARED_IDLE_SESSIONS
    _state: _SharedState = field(default_factory=_SharedState)

    @property
    def capabilities(self) -> EndpointCapabilities:
        return self.capability_cache.get_capabilities(self.endpoint)

    @property
    def context_window_tokens(self) -> int | None:
        return self.capability_cache.get_context_window_tokens(self.endpoint)

    @property
    def has_session(self) -> bool:
        return self._state.session is not None

    def get_max_tokens(self, truncation_count: int) -> int:
        """Return a nominal `max_tokens` that grows with `truncation_count`. The process's own is fixed at its start.

        Claude Code retries a truncated reply itself. A value that stopped growing would make the agent loop send a
        notice during that retry, which could start a turn that has no reservation.
        """
        return self.settings.max_tokens << truncation_count

    def reserve_cost(self, request: RequestBuilder, journal: Journal, truncation_count: int = 0) -> Reservation:
        meter = self._create_meter(request, journal)
        return meter.reserve_cost(self.settings.max_tokens, on_wait=self._stop_unreserved_call)

    def request_reply(
        self,
        request: RequestBuilder,
        journal: Journal,
        truncation_count: int = 0,
        reservation: Reservation | None = None,
    ) -> ModelResponse:
        """Return the next response. Raise SessionRestartError if no session holds the replies of `request`."""
        meter = self._create_meter(request, journal)
        reservation = reservation or self.reserve_cost(request, journal)
        accumulator = StreamAccumulator(self.on_text, has_narration=self.capabilities.has_narration)
        try:
            journal.sync()
            session = self._ensure_session(request, reservation)
            self._stream_reply(session, accumulator)
        except BaseException:
            self.close()
            meter.record_failure(accumulator)
            raise
        response = meter.build_response(accumulator, session.reservation)
        self._update_session(session, response)
        return response

    def copy_without_text_callback(self) -> Self:
        return replace(self, on_text=lambda text: None)

    def copy_for_endpoint(self, endpoint: ModelEndpoint) -> Self:
        return replace(self, endpoint=endpoint)

    def refresh_cache(self, request: RequestBuilder, journal: Journal) -> bool:
        """Return False: Claude Code builds its own requests, so no other request has their prompt."""
        return False

    def keep_session(self) -> None:
        """Move the session to `idle_sessions` if its last reply has called Finish. Otherwise `close` ends it."""
        session = self._state.session
        if session and session.has_called_finish and self._state.endpoint and not self.cancelled.is_set():
            self._state.session = None
            self.idle_sessions.add_session(session, self._state.endpoint)

    def close(self) -> None:
        """End the session and its process, if there is one. A later request starts another."""
        session = self._state.session
        self._state.session = None
        if session:
            session.process.close()

    def _create_meter(self, request: RequestBuilder, journal: Journal) -> CallMeter:
        return CallMeter(self.endpoint, self.settings.prices, request, journal)

    def _stop_unreserved_call(self) -> None:
        if self._state.session and self._state.session.is_retrying:
            self.close()

    def _ensure_session(self, request: RequestBuilder, reservation: Reservation) -> ClaudeCodeSession:
        """Return a session for `request` whose `max_tokens`, which is fixed at its start, is within `reservation`."""
        if not self._state.session and (idle_session := self.idle_sessions.take_session(request, self.endpoint)):
            idle_session.request = request
            idle_session.on_notice = self.on_notice
            self._state.session = idle_session
            self._state.endpoint = self.endpoint
        session = self._state.session
        if session and self._state.endpoint == self.endpoint and session.can_continue(request, reservation):
            return session
        self.close()
        api = self.endpoint.provider.api
        if api != "anthropic" and not self.endpoint.provider.is_cloud:
            raise RunAbortedError(f"Claude Code cannot use {self.endpoint.display_url}, which has 'api: {api}'")
        if request.window.has_replies:
            raise SessionRestartError("a new Claude Code session cannot load earlier replies")
        if reservation.is_reduced and request.tools and not request.window.truncated_output_tokens:
            # Half of the remaining budget is left for later turns, so that they need no restart.
            min_tokens = min(reservation.max_output_tokens, MIN_OUTPUT_TOKENS)
            reservation = replace(reservation, max_output_tokens=max(reservation.max_output_tokens // 2, min_tokens))
        process = ClaudeCodeProcess(self.endpoint, self.settings, self.label, reservation.max_output_tokens)
        self._state.session = ClaudeCodeSession(process, request, reservation, self.on_notice)
        self._state.endpoint = self.endpoint
        return self._state.session

    def _stream_reply(self, session: ClaudeCodeSession, accumulator: StreamAccumulator) -> None:
        try:
            session.send_new_input()
            for event in session.read_events(self.settings.timeout_ms / 1000 + TIMEOUT_GRACE_SECONDS):
                if self.cancelled.is_set():
                    raise StepCancelledError("the model call was cancelled")
                accumulator.add_event(event)
        except ModelApiError as error:
            self.capability_cache.record_context_overflow(self.endpoint, error)
            raise self._translate_error(error) from None

    def _translate_error(self, error: ModelApiError) -> OrchestratorError:
        if error.status == 401 and not (self.endpoint.provider.key or self.endpoint.provider.is_cloud):
            description = describe_api_error(error, self.endpoint)
            return RunAbortedError(
                f"Claude Code has no valid login ({description}). Log in on the worker, then `resume`"
            )
        has_responded = self.capability_cache.has_responded(self.endpoint)
        return translate_api_error(error, self.endpoint, frozenset({"images"}), has_responded=has_responded)

    def _update_session(self, session: ClaudeCodeSession, response: ModelResponse) -> None:
        """Record what Claude Code does after `response`, and close `session` if it cannot or need not continue."""
        tool_names = {tool["name"] for tool in session.request.tools}
        calls = response.calls
        is_empty = response.stop_reason == EMPTY_STOP_REASON  # To Claude Code, that is a complete turn.
        is_discarded = response.stop_reason in DISCARDED_STOP_REASONS and not is_empty
        has_only_unknown_calls = bool(calls) and all(call.name not in tool_names for call in calls)
        session.is_retrying = is_discarded or has_only_unknown_calls
        session.has_called_finish = not session.is_retrying and any(call.name == "Finish" for call in calls)
        session.is_turn_complete = not calls and not is_discarded
        if response.stop_reason == REFUSAL_STOP_REASON:
            self.close()  # Claude Code's conversation now holds a turn that the journal's does not.
        elif response.is_truncated_by_budget:
            self.close()  # Claude Code would retry with the same `max_tokens`.
        elif session.is_turn_complete and not is_empty and "Finish" not in tool_names:
            self.close()  # A subagent or a summarizer has answered.
