"""Accounts for the cost of a model call, for any client: reserved before the call, and priced after it."""

from collections.abc import Callable
from dataclasses import dataclass

from orchestrator.llm.budget import MIN_OUTPUT_TOKENS, BudgetedJournal, CostEstimate, Reservation
from orchestrator.llm.journal import Journal
from orchestrator.llm.model_resolution import ModelEndpoint
from orchestrator.llm.prices import Prices, calculate_usage, find_max_price
from orchestrator.llm.request import RequestBuilder
from orchestrator.llm.stream_accumulator import StreamAccumulator
from orchestrator.records.journal import CACHE_REFRESH_STOP_REASON, INTERRUPTED_STOP_REASON, ModelResponse


@dataclass(frozen=True)
class CallMeter:
    """Meters the calls that send `request` to `endpoint`, against the budget of `journal` if that has one."""

    endpoint: ModelEndpoint
    prices: Prices
    request: RequestBuilder
    journal: Journal

    def reserve_cost(self, max_tokens: int, on_wait: Callable[[], None] = lambda: None) -> Reservation:
        """Reserve the worst-case cost of a call with up to `max_tokens`. `on_wait` runs before any wait."""
        if not isinstance(self.journal, BudgetedJournal):
            return Reservation(max_tokens)
        input_tokens = self.request.count_max_input_tokens(self.endpoint.model)
        # A reply that the budget has truncated is requested again only with twice its `max_tokens`.
        min_tokens = max(MIN_OUTPUT_TOKENS, 2 * self.request.window.truncated_output_tokens)
        estimate = CostEstimate(
            model=self.endpoint.model,
            price=find_max_price(self.endpoint, input_tokens, self.prices),
            input_tokens=input_tokens,
            min_output_tokens=min(min_tokens, max_tokens),
            max_output_tokens=max_tokens,
        )
        return self.journal.reserve(estimate, on_wait)

    def build_response(self, accumulator: StreamAccumulator, reservation: Reservation) -> ModelResponse:
        """Return the priced response in `accumulator`, marked if `reservation` lowered its `max_tokens`."""
        response = accumulator.build_response(self.endpoint, self.request.estimated_tokens, self.prices)
        if reservation.is_reduced:
            return response.model_copy(update={"reduced_max_tokens": reservation.max_output_tokens})
        return response

    def record_failure(self, accumulator: StreamAccumulator) -> None:
        """Journal the cost of the partial response in `accumulator`, and release the call's reservation."""
        if accumulator.has_started:
            response = accumulator.build_response(self.endpoint, self.request.estimated_tokens, self.prices)
            self.journal.append(response.model_copy(update={"content": (), "stop_reason": INTERRUPTED_STOP_REASON}))
        self.release_reservation()

    def record_refresh_timeout(self, reservation: Reservation) -> None:
        """Journal a cache refresh whose usage is unknown, as if it had generated all the output of `reservation`."""
        token_counts = {"input_tokens": self.request.estimated_tokens, "output_tokens": reservation.max_output_tokens}
        usage, is_priced = calculate_usage(self.endpoint, token_counts, self.prices, has_list_price=True)
        response = ModelResponse(
            model=self.endpoint.model,
            content=(),
            stop_reason=CACHE_REFRESH_STOP_REASON,
            usage=usage,
            is_priced=is_priced,
        )
        self.journal.append(response)
        self.journal.sync()

    def release_reservation(self) -> None:
        if isinstance(self.journal, BudgetedJournal):
            self.journal.release_reservation()
