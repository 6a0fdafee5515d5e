"""The interface through which the agent loop calls a model, and its implementation over HTTP."""

import contextvars
import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol, Self

from orchestrator.errors import RunAbortedError, StepCancelledError
from orchestrator.llm.anthropic_messages import NARRATION_BETA
from orchestrator.llm.budget import MIN_OUTPUT_TOKENS, Reservation
from orchestrator.llm.capabilities import SHARED_CAPABILITY_CACHE, CapabilityCache, EndpointCapabilities
from orchestrator.llm.error_translation import describe_api_error, translate_api_error
from orchestrator.llm.errors import NO_RESPONSE_STATUS, ModelApiError
from orchestrator.llm.journal import Journal
from orchestrator.llm.metering import CallMeter
from orchestrator.llm.model_resolution import DEFAULT_MAIN_MODEL, ModelEndpoint
from orchestrator.llm.prices import has_price
from orchestrator.llm.request import RequestBuilder
from orchestrator.llm.sdk_import import prepare_sdk_import
from orchestrator.llm.stream_accumulator import StreamAccumulator
from orchestrator.llm.wire_format import WIRE_FORMATS
from orchestrator.records.journal import CACHE_REFRESH_STOP_REASON, ModelResponse
from orchestrator.settings import Settings

logger = logging.getLogger(__name__)

JOURNAL_SYNC_DELAY_SECONDS = 0.01
"""The delay before the journal is synced during a request, so that the sending thread has the GIL first."""
CANCEL_POLL_SECONDS = 0.05
REFRESH_TIMEOUT_MS = 30_000
"""The next turn waits for a cache refresh that is in progress."""


class ModelClient(Protocol):
    """Calls one model, one request at a time.

    `truncation_count` is the number of consecutive replies that have stopped at their `max_tokens`.
    """

    @property
    def endpoint(self) -> ModelEndpoint: ...

    @property
    def settings(self) -> Settings: ...

    @property
    def cancelled(self) -> threading.Event:
        """Setting it ends the call in progress."""

    @property
    def on_notice(self) -> Callable[[str], None]:
        """Receives notices of retries and compaction. Each invalidates the text of the reply in progress."""

    @property
    def capabilities(self) -> EndpointCapabilities: ...

    @property
    def context_window_tokens(self) -> int | None:
        """The size of the context window, if the settings or an overflow error have stated it."""

    def get_max_tokens(self, truncation_count: int) -> int:
        """Return the `max_tokens` of the next request, unless the run's budget lowers it."""

    def reserve_cost(self, request: RequestBuilder, journal: Journal, truncation_count: int = 0) -> Reservation:
        """Reserve the worst-case cost of `request` from the budget of `journal`, if that has one."""

    def request_reply(
        self,
        request: RequestBuilder,
        journal: Journal,
        truncation_count: int = 0,
        reservation: Reservation | None = None,
    ) -> ModelResponse:
        """Send `request`, and return the response for the caller to journal.

        Each attempt reserves its cost, except that the first uses `reservation` if there is one. The cost of a failed
        attempt is recorded in `journal`. An exception from a callback propagates unchanged.

        Raises:
            TransientModelError: The same request may succeed later.
            CompactionRequiredError: The conversation must be compacted first.
            RunAbortedError: No retry can succeed, or the budget does not cover the call.
            StepCancelledError: `cancelled` was set.
        """

    def copy_without_text_callback(self) -> Self:
        """Return a client for the same model whose replies are not streamed to the user."""

    def copy_for_endpoint(self, endpoint: ModelEndpoint) -> ModelClient:
        """Return a client like this one that calls `endpoint`."""

    def refresh_cache(self, request: RequestBuilder, journal: Journal) -> bool:
        """Restart the lifetime of the cached prompt of the last reply in `request`, and journal the cost.

        Return whether the endpoint read that prompt from its cache. It never waits for budget.
        """


@dataclass(frozen=True)
class HttpModelClient:
    """A ModelClient that streams from an HTTP endpoint, and retries without the features that the endpoint rejects."""

    endpoint: ModelEndpoint
    settings: Settings
    cancelled: threading.Event
    label: str = ""
    """Sent as `x-orchestrator-step`, so that a gateway's log can tell steps apart."""
    on_text: Callable[[str], None] = lambda text: None
    on_notice: Callable[[str], None] = lambda text: None
    capability_cache: CapabilityCache = SHARED_CAPABILITY_CACHE

    @property
    def capabilities(self) -> EndpointCapabilities:
        return self.capability_cache.get_capabilities(self.endpoint)

    @property
    def context_window_tokens(self) -> int | None:
        return self.capability_cache.get_context_window_tokens(self.endpoint)

    @property
    def effort(self) -> str | None:
        return self.endpoint.effort or self.settings.effort

    def get_max_tokens(self, truncation_count: int) -> int:
        """Return the configured `max_tokens`, doubled for each truncation, up to the endpoint's limit."""
        return self._calculate_max_tokens(truncation_count, self.capabilities)

    def reserve_cost(self, request: RequestBuilder, journal: Journal, truncation_count: int = 0) -> Reservation:
        return self._create_meter(request, journal).reserve_cost(self.get_max_tokens(truncation_count))

    def request_reply(
        self,
        request: RequestBuilder,
        journal: Journal,
        truncation_count: int = 0,
        reservation: Reservation | None = None,
    ) -> ModelResponse:
        meter = self._create_meter(request, journal)
        reservation = reservation or self.reserve_cost(request, journal, truncation_count)
        initial_capabilities = self.capabilities
        capabilities = initial_capabilities
        credit_error: ModelApiError | None = None
        max_tokens = self._calculate_max_tokens(truncation_count, capabilities)
        while True:
            body = request.build_body(capabilities, reservation.max_output_tokens, self.effort)
            try:
                response = self._send_request(meter, body, capabilities, reservation, meter.record_failure)
                break
            except ModelApiError as error:
                affordable_tokens = error.find_affordable_tokens(reservation.max_output_tokens) or 0
                if affordable_tokens >= MIN_OUTPUT_TOKENS:
                    # This limit is not saved with the capabilities, because it changes with the account's credit.
                    credit_error = error
                    max_tokens = affordable_tokens
                    self._report_retry(f"with max_tokens={max_tokens}", error)
                else:
                    capabilities = self._adapt_capabilities(capabilities, error, request, reservation.max_output_tokens)
            reservation = meter.reserve_cost(capabilities.limit_max_tokens(max_tokens))
        if credit_error and response.stop_reason == "max_tokens":
            journal.append(response)
            raise translate_api_error(credit_error, self.endpoint, frozenset(), has_responded=True)
        # Saving unchanged capabilities could overwrite what a concurrent call has learned.
        if capabilities != initial_capabilities or not self.capability_cache.has_responded(self.endpoint):
            self.capability_cache.save_capabilities(self.endpoint, capabilities)
        return response

    def copy_without_text_callback(self) -> Self:
        return replace(self, on_text=lambda text: None)

    def copy_for_endpoint(self, endpoint: ModelEndpoint) -> Self:
        return replace(self, endpoint=endpoint)

    def refresh_cache(self, request: RequestBuilder, journal: Journal) -> bool:
        capabilities = self.capabilities
        features = request.list_features(capabilities, self.effort)
        # Other vendors' caches last longer, and they may read `max_tokens: 0` as no limit.
        is_supported = "cache breakpoints" in features and "claude" in self.endpoint.model.lower()
        if not is_supported or not capabilities.supports_feature("cache refreshes"):
            return False
        meter = self._create_meter(request, journal)
        # A gateway that ignores `max_tokens: 0` generates the last reply again.
        reservation = meter.reserve_cost(self.get_max_tokens(0), on_wait=_cancel_refresh)
        if reservation.is_reduced:
            meter.release_reservation()
            return False
        settings = self.settings.model_copy(update={"timeout_ms": min(self.settings.timeout_ms, REFRESH_TIMEOUT_MS)})
        client = replace(self.copy_without_text_callback(), settings=settings)
        body = request.build_refresh_body(capabilities, self.effort)
        deadline = time.monotonic() + settings.timeout_ms / 1000

        def record_failure(accumulator: StreamAccumulator) -> None:
            if time.monotonic() < deadline:
                meter.record_failure(accumulator)
            else:  # The endpoint may still be generating, and the response is not streamed.
                self._disable_cache_refreshes()
                meter.record_refresh_timeout(reservation)

        try:
            response = client._send_request(meter, body, capabilities, reservation, record_failure)
        except ModelApiError as error:
            logger.info("the cache refresh failed: %s", describe_api_error(error, self.endpoint))
            if not error.is_transient:
                self._disable_cache_refreshes()
            return False
        journal.append(response.model_copy(update={"content": (), "stop_reason": CACHE_REFRESH_STOP_REASON}))
        journal.sync()
        if response.usage.output_tokens > 1:
            logger.info("%s ignores max_tokens=0, so its cache is not refreshed again", self.endpoint.model)
            self._disable_cache_refreshes()
        return response.usage.cache_read_tokens > response.usage.cache_write_tokens

    def _disable_cache_refreshes(self) -> None:
        if capabilities := self.capabilities.drop_features({"cache refreshes"}):
            self.capability_cache.save_capabilities(self.endpoint, capabilities)

    def _create_meter(self, request: RequestBuilder, journal: Journal) -> CallMeter:
        return CallMeter(self.endpoint, self.settings.prices, request, journal)

    def _calculate_max_tokens(self, truncation_count: int, capabilities: EndpointCapabilities) -> int:
        return capabilities.limit_max_tokens(self.settings.max_tokens << truncation_count)

    def _send_request(
        self,
        meter: CallMeter,
        body: bytes,
        capabilities: EndpointCapabilities,
        reservation: Reservation,
        record_failure: Callable[[StreamAccumulator], None],
    ) -> ModelResponse:
        stream = _StreamingRequest(self, body, has_narration=capabilities.has_narration)
        try:
            stream.responded.wait(JOURNAL_SYNC_DELAY_SECONDS)
            meter.journal.sync()  # The last tool call's snapshot is taken while the model generates.
            stream.wait_for_completion(self.cancelled)
        except BaseException:
            stream.finished.set()
            record_failure(stream.accumulator)
            raise
        # llama.cpp's Responses API reports a truncated reply as completed.
        if capabilities.api == "responses" and stream.accumulator.output_tokens == reservation.max_output_tokens:
            stream.accumulator.stop_reason = "max_tokens"
        return meter.build_response(stream.accumulator, reservation)

    def _adapt_capabilities(
        self, capabilities: EndpointCapabilities, error: ModelApiError, request: RequestBuilder, max_tokens: int
    ) -> EndpointCapabilities:
        """Return the capabilities for a retry after `error`. If none would help, raise the translated error."""
        self.capability_cache.record_context_overflow(self.endpoint, error)
        has_responded = self.capability_cache.has_responded(self.endpoint)
        sent_features = request.list_features(capabilities, self.effort)
        may_guess = not has_responded or "images" in sent_features
        adapted = capabilities.adapt_to_error(error, sent_features, max_tokens, may_guess=may_guess, effort=self.effort)
        if adapted is None:
            raise translate_api_error(error, self.endpoint, sent_features, has_responded=has_responded) from None

        dropped_features = ", ".join(sorted(adapted.rejection_names - capabilities.rejection_names))
        change = f"without {dropped_features}" if dropped_features else f"with max_tokens={adapted.output_limit}"
        self._report_retry(change, error)
        return adapted

    def _report_retry(self, change: str, error: ModelApiError) -> None:
        notice = f"retrying {self.endpoint.model} {change} ({describe_api_error(error, self.endpoint)})"
        logger.info(notice)
        self.on_notice(notice)


def _cancel_refresh() -> None:
    raise StepCancelledError("other model calls have reserved the budget")


def preload_client(settings: Settings) -> None:
    """Load the SDK, the default provider's HTTP client and the price list, so that the first call need not."""
    prepare_sdk_import()
    # These import the SDK, which is slow.
    from orchestrator.llm.cloud_clients import translate_credential_errors
    from orchestrator.llm.transport import get_sdk_client

    provider = settings.providers["default"]
    try:
        with translate_credential_errors(provider):
            get_sdk_client(provider, settings)
    except RunAbortedError as error:  # The first call reports it to the user.
        logger.info("the default provider's client was not preloaded: %s", error)
    has_price(ModelEndpoint(DEFAULT_MAIN_MODEL, provider), {})


class _StreamingRequest:
    """One request, read on a thread of its own so that cancelling does not wait for the endpoint's next byte."""

    def __init__(self, client: HttpModelClient, body: bytes, *, has_narration: bool) -> None:
        self.accumulator = StreamAccumulator(client.on_text, has_narration=has_narration)
        self._headers = {"x-orchestrator-step": client.label}
        if has_narration:
            self._headers["anthropic-beta"] = NARRATION_BETA
        self.responded = threading.Event()
        """Set when the response headers have arrived, or the request has failed."""
        self.finished = threading.Event()
        """Set when the stream has ended. Setting it from outside stops the thread."""
        self._error: BaseException = ModelApiError(NO_RESPONSE_STATUS, "the stream ended early")
        context = contextvars.copy_context()  # It holds the run and step ids for log records.
        threading.Thread(target=self._run, args=(client, body), name="model", daemon=True, context=context).start()

    def wait_for_completion(self, cancelled: threading.Event) -> None:
        """Block until the reply is complete. Raise the thread's error, or StepCancelledError once `cancelled`."""
        while not self.finished.wait(CANCEL_POLL_SECONDS):
            if cancelled.is_set():
                raise StepCancelledError("the model call was cancelled")
        # An API error after the stop reason leaves a complete reply. Any other exception is a bug in this program.
        if not self.accumulator.stop_reason or not isinstance(self._error, ModelApiError):
            raise self._error

    def _run(self, client: HttpModelClient, body: bytes) -> None:
        try:
            self._read_stream(client, body)
        except (ModelApiError, RunAbortedError) as error:
            self._error = error
        except BaseException as error:  # The waiting thread raises it.
            logger.exception("unexpected error while reading the response of %s", client.endpoint.model)
            self._error = error
        finally:
            self.responded.set()
            self.finished.set()

    def _read_stream(self, client: HttpModelClient, body: bytes) -> None:
        prepare_sdk_import()
        from orchestrator.llm.transport import post_request  # It imports the SDK, which is slow.

        provider = client.endpoint.provider
        wire_format = WIRE_FORMATS[provider.api]
        url = wire_format.build_url(provider.url)
        chunks = post_request(provider, client.settings, url, body, self._headers, self._handle_response_start)
        for event in wire_format.parse_events(chunks):
            if self.finished.is_set():
                return
            self.accumulator.add_event(event)
            if event.get("type") == "message_stop":
                # The caller continues now. This thread reads on to the end of the body, which frees the connection.
                self.finished.set()

    def _handle_response_start(self, *, is_streamed: bool) -> None:
        self.accumulator.is_streamed = is_streamed
        self.responded.set()
