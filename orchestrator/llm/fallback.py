"""Continues a conversation on a role's fallback model after a refusal, a long outage or the end of its credit."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from orchestrator.errors import AttemptFailedError
from orchestrator.llm.budget import Reservation
from orchestrator.llm.capabilities import EndpointCapabilities
from orchestrator.llm.client import ModelClient
from orchestrator.llm.errors import OutOfCreditError, TransientModelError
from orchestrator.llm.journal import Journal
from orchestrator.llm.model_resolution import ModelEndpoint
from orchestrator.llm.request import RequestBuilder
from orchestrator.records.journal import REFUSAL_STOP_REASON, JournalEntry, ModelResponse
from orchestrator.settings import Settings
from orchestrator.text import truncate_line

logger = logging.getLogger(__name__)


class ModelRefusedError(AttemptFailedError):
    """A model has refused, and no fallback is left. It would refuse the same conversation again."""

    def __init__(self, response: ModelResponse) -> None:
        super().__init__(f"{_describe_refusal(response)}. Reword the request, or set a `fallback` in `models`")


def add_fallbacks(client: ModelClient, entries: Sequence[JournalEntry]) -> ModelClient:
    """Return `client` with the fallbacks of its endpoint. A model that has refused in `entries` is skipped."""
    if client.endpoint.fallback is None:
        return client
    responses = (entry for entry in entries if isinstance(entry, ModelResponse))
    refusing_models = {response.model for response in responses if response.stop_reason == REFUSAL_STOP_REASON}
    chain = client.endpoint.list_fallback_chain()
    endpoints = [endpoint for endpoint in chain if endpoint.model not in refusing_models] or chain
    return FallbackModelClient(client, _ChainState(endpoints))


@dataclass
class _ChainState:
    """The mutable state that a client shares with its copies."""

    endpoints: list[ModelEndpoint]
    """The endpoints that have not refused, in order of preference."""
    active_index: int = 0
    failure_count: int = 0
    """The number of consecutive transient errors, across all endpoints."""
    outages: list[TransientModelError] = field(default_factory=list)
    """The errors after which an endpoint was left, since the last response."""


@dataclass(frozen=True)
class FallbackModelClient:
    """A ModelClient that delegates to the active endpoint of a chain."""

    _client: ModelClient
    _state: _ChainState

    @property
    def endpoint(self) -> ModelEndpoint:
        return self._state.endpoints[self._state.active_index]

    @property
    def settings(self) -> Settings:
        return self._client.settings

    @property
    def cancelled(self) -> threading.Event:
        return self._client.cancelled

    @property
    def on_notice(self) -> Callable[[str], None]:
        return self._client.on_notice

    @property
    def capabilities(self) -> EndpointCapabilities:
        return self._active_client.capabilities

    @property
    def context_window_tokens(self) -> int | None:
        return self._active_client.context_window_tokens

    def get_max_tokens(self, truncation_count: int) -> int:
        return self._active_client.get_max_tokens(truncation_count)

    def reserve_cost(self, request: RequestBuilder, journal: Journal, truncation_count: int = 0) -> Reservation:
        return self._active_client.reserve_cost(request, journal, truncation_count)

    def request_reply(
        self,
        request: RequestBuilder,
        journal: Journal,
        truncation_count: int = 0,
        reservation: Reservation | None = None,
    ) -> ModelResponse:
        state = self._state
        while True:
            failed_model = self.endpoint.model
            try:
                response = self._active_client.request_reply(request, journal, truncation_count, reservation)
            except (TransientModelError, OutOfCreditError) as error:
                self._handle_error(error)
                reason = f"{failed_model}: {error}"
            else:
                state.failure_count = 0
                state.outages.clear()
                if response.stop_reason != REFUSAL_STOP_REASON or len(state.endpoints) == 1:
                    return response
                journal.append(response)
                del state.endpoints[state.active_index]
                state.active_index %= len(state.endpoints)
                reason = _describe_refusal(response)
            reservation = None  # The fallback has other prices.
            notice = f"{reason}; continuing with {self.endpoint.model}"
            logger.info(notice)
            self.on_notice(notice)

    def copy_without_text_callback(self) -> Self:
        return replace(self, _client=self._client.copy_without_text_callback())

    def copy_for_endpoint(self, endpoint: ModelEndpoint) -> ModelClient:
        return self._client.copy_for_endpoint(endpoint)

    def refresh_cache(self, request: RequestBuilder, journal: Journal) -> bool:
        return self._active_client.refresh_cache(request, journal)

    @property
    def _active_client(self) -> ModelClient:
        return self._client.copy_for_endpoint(self.endpoint)

    def _handle_error(self, error: TransientModelError | OutOfCreditError) -> None:
        """Activate the next endpoint. Raise instead if `error` calls for a plain retry, or no endpoint is left."""
        state = self._state
        if isinstance(error, TransientModelError):
            state.failure_count += 1
            if not error.is_long_outage(state.failure_count):
                raise error
            state.outages.append(error)
        state.active_index = (state.active_index + 1) % len(state.endpoints)
        if state.active_index == 0:
            # The step waits only for the endpoint that recovers first.
            outages = state.outages
            state.outages = []
            raise min(outages, key=lambda outage: outage.retry_after or 0) if outages else error


def _describe_refusal(response: ModelResponse) -> str:
    reason = f" ({truncate_line(response.refusal_reason, 300)})" if response.refusal_reason else ""
    return f"{response.model} refused the request{reason}"
