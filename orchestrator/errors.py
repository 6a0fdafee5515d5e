"""The exceptions that cross package boundaries."""

from typing import Literal

type EndCause = Literal[
    "round_limit",
    "usd_limit",
    "token_limit",
    "time_limit",
    "gate_command",
    "setup_command",
    "backlog_usd_limit",
    "backlog_token_limit",
]
"""A cause of a run's end that an option of `resume` can remove."""


class OrchestratorError(Exception):
    """The base class of every exception that this package defines."""


class InvalidInputError(OrchestratorError):
    """A request cannot be carried out. The message names the cause and the remedy."""


class InfrastructureError(InvalidInputError):
    """A service or resource that a request needs has failed, such as Redis, git, a model or the disk.

    It derives from InvalidInputError because the API documents one exception for every failed request.
    """


class UnsupportedRunError(InvalidInputError):
    """A run was stored by a newer release, in a form that this release cannot read."""


class DeliveryError(InfrastructureError):
    """The result branch could not be updated. The result remains in Redis."""


class RunAbortedError(OrchestratorError):
    """The run must end with `state`. The step keeps its journal, so `resume` continues from this point."""

    def __init__(
        self, reason: str, state: Literal["exhausted", "failed"] = "failed", cause: EndCause | None = None
    ) -> None:
        super().__init__(reason)
        self.state = state
        self.cause = cause


class AttemptFailedError(RunAbortedError):
    """The step's own work caused the failure. Among parallel attempts only this one fails, and the others continue."""


class RetryLaterError(OrchestratorError):
    """The step cannot continue for `delay_seconds`, and releases its worker until then."""

    def __init__(self, reason: str, delay_seconds: float) -> None:
        super().__init__(reason)
        self.delay_seconds = delay_seconds


class StepCancelledError(OrchestratorError):
    """The step must stop: its run is paused or has ended, its lease is lost, or its worker is shutting down."""
