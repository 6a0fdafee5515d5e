"""Fits a model call into a budget: its worst-case cost, and the `max_tokens` that the remainder covers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Protocol, runtime_checkable

from orchestrator.errors import RunAbortedError
from orchestrator.llm.journal import MemoryJournal
from orchestrator.llm.prices import MaxPrice
from orchestrator.records.journal import ModelResponse
from orchestrator.records.usage import Usage
from orchestrator.scenario import Budget

MIN_OUTPUT_TOKENS = 1024
"""With a lower `max_tokens`, a reply would probably be truncated."""


@dataclass(frozen=True)
class Reservation:
    """The part of a budget that one call may spend."""

    max_output_tokens: int
    is_reduced: bool = False
    """Whether the budget covers fewer output tokens than the call asked for."""
    usd: float = 0
    tokens: int = 0


@dataclass(frozen=True)
class CostEstimate:
    """An upper bound on the cost of one call, for any `max_tokens` in a range."""

    model: str
    price: MaxPrice | None
    """None if the model's price is unknown."""
    input_tokens: int
    min_output_tokens: int
    max_output_tokens: int

    def create_reservation(self, output_tokens: int) -> Reservation:
        """Return the reservation for this call with `output_tokens` as its `max_tokens`."""
        usd = self.price.input_usd + output_tokens * self.price.usd_per_output_token if self.price else 0
        return Reservation(
            max_output_tokens=output_tokens,
            is_reduced=output_tokens < self.max_output_tokens,
            usd=usd,
            tokens=self.input_tokens + output_tokens,
        )


class BudgetExceededError(RunAbortedError):
    """The unspent budget does not cover a call with its lowest `max_tokens`."""

    def __init__(self, reason: str, limit: Literal["usd", "tokens"]) -> None:
        super().__init__(reason, "exhausted")
        self.limit = limit


def plan_reservation(estimate: CostEstimate, budget: Budget, spent_usd: float, spent_tokens: int) -> Reservation:
    """Return the reservation with the highest `max_tokens` that the unspent budget covers.

    Other calls' reservations do not reduce it: most of each is released unspent, and a truncated reply is wasted.
    Raises BudgetExceededError if even `estimate.min_output_tokens` is not covered.
    """
    remaining_usd = max(budget.usd - spent_usd, 0)
    remaining_tokens = max(budget.tokens - spent_tokens, 0)
    minimum = estimate.create_reservation(estimate.min_output_tokens)
    next_call = f"the next model call, with max_tokens={minimum.max_output_tokens},"
    if minimum.usd > remaining_usd:
        reason = f"the budget of ${budget.usd:g} has ${remaining_usd:.4f} left, and {next_call}"
        raise BudgetExceededError(f"{reason} may cost ${minimum.usd:.4f}", "usd")
    if minimum.tokens > remaining_tokens:
        reason = f"the budget of {budget.tokens:,} tokens has {remaining_tokens:,} left, and {next_call}"
        raise BudgetExceededError(f"{reason} may use {minimum.tokens:,}", "tokens")

    extra_tokens: float = remaining_tokens - minimum.tokens
    if estimate.price and estimate.price.usd_per_output_token:
        extra_tokens = min(extra_tokens, (remaining_usd - minimum.usd) / estimate.price.usd_per_output_token)
    return estimate.create_reservation(min(estimate.min_output_tokens + int(extra_tokens), estimate.max_output_tokens))


@runtime_checkable
class BudgetedJournal(Protocol):
    """A journal whose model calls are paid from a budget. It holds one reservation at a time.

    Recording a reply settles the reservation: the reply's usage replaces it.
    """

    def reserve(self, estimate: CostEstimate, on_wait: Callable[[], None]) -> Reservation:
        """Reserve the cost of the next call, or raise if it may not be made. `on_wait` runs before any wait."""

    def release_reservation(self) -> None:
        """Free the reservation of a call that has failed."""


@dataclass
class BudgetedMemoryJournal(MemoryJournal):
    """An in-memory journal with a budget of its own. Its calls are sequential, so none waits for another."""

    budget: Budget = field(default_factory=Budget)

    def reserve(self, estimate: CostEstimate, on_wait: Callable[[], None]) -> Reservation:
        """Return the reservation that the budget covers after the recorded replies."""
        usage = sum((entry.usage for entry in self.entries if isinstance(entry, ModelResponse)), Usage())
        return plan_reservation(estimate, self.budget, usage.usd, usage.tokens)

    def release_reservation(self) -> None:
        """Do nothing, as no reservation is stored."""
