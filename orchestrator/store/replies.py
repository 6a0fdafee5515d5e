"""The typed results of the Lua scripts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import Field, Json, ValidationError

from orchestrator.errors import EndCause, UnsupportedRunError
from orchestrator.records.base import FORMAT_VERSION, Record
from orchestrator.records.run import RunHistory, RunSpec, RunSummary, TaskState
from orchestrator.records.step import FinalState, RunOutcome
from orchestrator.records.usage import Usage
from orchestrator.store.keys import RunField


@dataclass(frozen=True)
class VersionedRunState:
    """A snapshot of a live run. A change that is based on it fails if `version` has changed since."""

    history: RunHistory
    version: int
    queue: str
    is_paused: bool
    is_immediate_stop_requested: bool
    elapsed_seconds: float
    """The time during which at least one step ran."""
    outcome_by_suspended_step_id: Mapping[str, RunOutcome]
    """By step id: why the step cannot continue."""
    delayed_step_ids: frozenset[str]
    """The ids of the steps that wait for a rate limit or an outage to end."""


@dataclass(frozen=True)
class StepClaim:
    """A granted claim. The JSON is left unparsed, because the claimant must release a step that it cannot read."""

    fence: int
    claim_count: int
    takeover_count: int
    run_version: int
    format_version: int
    step_json: bytes
    spec_json: bytes


class BacklogAccount(NamedTuple):
    """What all tasks of a backlog have spent, and may spend."""

    spent_usd: float
    spent_tokens: int
    usd_limit: float
    token_limit: int


@dataclass(frozen=True)
class LeaseRenewal:
    """The run's control state and spending at the time of a renewal."""

    final_state: str
    """The run's final state, or an empty string while it is live."""
    is_paused: bool
    directive: str
    run_version: int
    spent_tokens: int
    spent_usd: float
    elapsed_seconds: float
    is_reserved: bool
    """Whether the requested reservation is granted."""
    queue_position: int
    """How many requests come before one that is not granted."""
    backlog_account: BacklogAccount | None
    """Set if the run is a task."""


class OpenStep(Record):
    """The state of a step of the open round."""

    is_leased: bool
    delay_seconds: float
    worker: str = ""
    action: str = ""
    wait_reason: str = ""


class RunOverview(Record):
    """The data from which a run's status is derived. An alias is a key in the JSON of get_run_overviews.lua."""

    id: str
    format_version: Annotated[int, Field(alias=RunField.FORMAT_VERSION)]
    summary: Annotated[Json[RunSummary], Field(alias=RunField.SUMMARY)]
    state: FinalState | str
    reason: str = ""
    cause: EndCause | None = None
    stop_mode: Annotated[str, Field(alias=RunField.STOP_MODE)] = ""
    unsupported_reason: Annotated[str, Field(alias=RunField.UNSUPPORTED_REASON)] = ""
    """Why the last worker that tried to advance the run could not read it."""
    queue: str
    created_at_ms: Annotated[int, Field(alias=RunField.CREATED_AT_MS)]
    elapsed_ms: Annotated[int, Field(alias=RunField.ELAPSED_MS)] = 0
    unpriced_model: Annotated[str, Field(alias=RunField.UNPRICED_MODEL)] = ""
    has_started: Annotated[bool, Field(alias=RunField.HAS_STARTED)] = False
    is_paused: bool
    worker_count: int
    usage: Usage
    steps: dict[str, OpenStep]


def parse_task_states(rows: Iterable[list[Any]]) -> dict[int, TaskState]:
    """Parse the result of the Lua function `list_task_states`."""
    return {
        int(position): TaskState(
            final_state=state.decode() or None,
            reason=(reason or b"").decode(),
            cause=(cause or b"").decode() or None,
            version=version,
            resume_count=resume_count,
        )
        for position, state, reason, cause, version, resume_count in rows
    }


# Each scheduler pass and each status poll reads a backlog's spec, and parsing 1,000 tasks takes 20 ms.
@lru_cache(maxsize=64)
def parse_spec(run_id: str, spec_json: bytes, format_version: int) -> RunSpec:
    """Parse a stored spec. Raise UnsupportedRunError if it has a format or a key that this release does not know."""
    cause = f"format {format_version}; this release reads up to {FORMAT_VERSION}"
    if format_version <= FORMAT_VERSION:
        try:
            return RunSpec.model_validate_json(spec_json)
        except ValidationError as error:
            details = error.errors()[0]
            unknown_key = details.get("ctx", {}).get("key", "")
            key_path = ".".join(map(str, (*details["loc"], unknown_key))).strip(".")
            cause = f"unsupported key or value at `{key_path}`"
    raise UnsupportedRunError(f"Run {run_id} was stored by a newer release ({cause}). Upgrade to open it.")
