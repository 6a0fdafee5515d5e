"""One typed function per Lua script in lua/. No other module knows a script's name, arguments or reply.

Each script is atomic, and each that changes a run's state is idempotent, so the connection can retry it.
"""

import json
import re
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from orchestrator.records.base import FORMAT_VERSION
from orchestrator.records.run import Event, RunHistory, RunSpec, RunSummary, TaskState
from orchestrator.records.step import Round, RunOutcome, Step, StepResult, Suspension
from orchestrator.records.usage import ResourceUsage, Usage
from orchestrator.store import keys
from orchestrator.store.connection import RedisCommand, RedisConnection, RedisValue
from orchestrator.store.keys import KeyPrefix, RunKey, StepField, StepKey, StopMode, UsageField, get_run_key, join_key
from orchestrator.store.replies import (
    BacklogAccount,
    LeaseRenewal,
    RunOverview,
    StepClaim,
    VersionedRunState,
    parse_spec,
    parse_task_states,
)

LUA_DIRECTORY = Path(__file__).parent / "lua"
_KEY_CONSTANT_PATTERN = re.compile(r"\b(?:([A-Z][a-z]\w+)\.([A-Z_]+)|EVENT_FIELD)\b")


@dataclass(frozen=True, kw_only=True)
class LeaseHandle:
    """The values by which a script identifies a lease."""

    run_id: str
    step_id: str
    fence: int
    lease_seconds: float


@dataclass(frozen=True, kw_only=True)
class ReservationArguments:
    """A request for a part of the budget. renew_lease.lua reads these fields by name."""

    id: str
    usd: float
    tokens: int
    usd_limit: float
    token_limit: int
    version: int
    """The run's version when the limits were read."""
    write_count: int
    priority: int
    """The step's attempt number. Lower values are served first."""
    gate_role: str
    """No part of the budget is left for steps of this role."""


@dataclass(frozen=True, kw_only=True)
class TaskCommand:
    """A backlog's decision to start or resume a task. The scripts read these fields by name."""

    backlog_id: str
    backlog_version: int
    """The backlog's version on which the decision is based."""
    resume_count: int
    """The backlog's `resume_count`."""
    task_id: str
    position: int
    task_version: int
    note: str
    """What the backlog's events say of the task, after its id."""


# Runs


def create_run(
    redis: RedisConnection,
    *,
    run_id: str,
    spec: RunSpec,
    queue: str,
    events: Iterable[Event],
    command: TaskCommand | None = None,
) -> None:
    """Create the run and wake a scheduler of `queue`. Do nothing if the run exists, or if `command` is outdated."""
    arguments = (run_id, FORMAT_VERSION, queue, spec.model_dump_json(), _encode_summary(spec))
    _call_on_run(
        redis,
        "create_run",
        run_id,
        *arguments,
        *_encode_limits(spec),
        _encode_command(command),
        *map(encode_event, events),
    )


def get_task_states(redis: RedisConnection, *, run_id: str) -> dict[int, TaskState]:
    """Return the state of each task that the backlog has started, by position."""
    return parse_task_states(_call_on_run(redis, "get_task_states", run_id))


def load_run_state(redis: RedisConnection, *, run_id: str) -> VersionedRunState | None:
    """Return a snapshot of the run, or None if it is not live. Raise UnsupportedRunError if its spec is unreadable."""
    reply = _call_on_run(redis, "load_run_state", run_id)
    if reply is None:
        return None
    run_fields, rounds, open_step_ids, results, suspensions, delayed_step_ids, task_states, is_paused = reply
    version, queue, stop_mode, elapsed_ms, spec_json, format_version = run_fields
    spec = parse_spec(run_id, spec_json, int(format_version))
    history = RunHistory(
        spec=spec,
        rounds=tuple(map(Round.model_validate_json, rounds)),
        open_step_ids=frozenset(_decode_all(open_step_ids)),
        results={result.step.id: result for result in map(StepResult.model_validate_json, results)},
        is_stop_requested=stop_mode is not None,
        tasks=parse_task_states(task_states),
    )
    outcome_by_step_id = {}
    for step_id, suspension_json in suspensions:
        suspension = Suspension.model_validate_json(suspension_json)
        if suspension.resume_count == spec.resume_count:
            outcome_by_step_id[step_id.decode()] = suspension.outcome
    return VersionedRunState(
        history=history,
        version=int(version),
        queue=queue.decode(),
        is_paused=bool(is_paused),
        is_immediate_stop_requested=stop_mode == StopMode.NOW.encode(),
        elapsed_seconds=int(elapsed_ms or 0) / 1000,
        outcome_by_suspended_step_id=outcome_by_step_id,
        delayed_step_ids=frozenset(_decode_all(delayed_step_ids)),
    )


def dispatch_steps(
    redis: RedisConnection, *, run_id: str, expected_version: int, steps: Sequence[Step], lease_seconds: float
) -> set[str]:
    """Record `steps` as open, revoke their expired leases, and return the ids of those that need a queue message."""
    step_arguments = [argument for step in steps for argument in (step.id, step.model_dump_json())]
    lease_ms = _to_milliseconds(lease_seconds)
    return set(_decode_all(_call_on_run(redis, "dispatch_steps", run_id, expected_version, lease_ms, *step_arguments)))


def close_round(
    redis: RedisConnection, *, run_id: str, expected_version: int, closed_round: Round, event: Event
) -> bool:
    """Store `closed_round` at its number. Return False if the run has ended or its version has changed."""
    arguments = (expected_version, closed_round.number, closed_round.model_dump_json(), encode_event(event))
    return bool(_call_on_run(redis, "close_round", run_id, *arguments))


def end_run(
    redis: RedisConnection,
    *,
    run_id: str,
    expected_version: int | None,
    outcome: RunOutcome,
    event: Event,
    last_round: tuple[Round, Event] | None,
) -> bool:
    """End the run, and return whether this call ended it. An `expected_version` of None matches any version."""
    arguments = [
        create_token(),
        _encode_optional(expected_version),
        outcome.state,
        outcome.reason,
        outcome.cause or "",
        encode_event(event),
    ]
    if last_round:
        closed_round, round_event = last_round
        arguments += [closed_round.model_dump_json(), encode_event(round_event)]
    return bool(_call_on_run(redis, "end_run", run_id, *arguments))


def resume_run(
    redis: RedisConnection,
    *,
    run_id: str,
    spec: RunSpec,
    queue: str,
    event: Event,
    discard_after: int | None,
    command: TaskCommand | None,
    expected_resume_count: int | None,
) -> bool:
    """Make the run live with `spec`. Return False if one of the last three arguments is set and outdated."""
    arguments = (spec.model_dump_json(), _encode_summary(spec), queue, encode_event(event), FORMAT_VERSION)
    conditions = (_encode_optional(discard_after), *_encode_limits(spec), _encode_command(command))
    resume_counts = (spec.resume_count, _encode_optional(expected_resume_count))
    return bool(_call_on_run(redis, "resume_run", run_id, *arguments, *conditions, *resume_counts))


def approve_run(
    redis: RedisConnection, *, run_id: str, expected_version: int, approved_round: Round, reason: str, event: Event
) -> bool:
    """Make a `needs_review` run `succeeded`. Return False if it has another state or its version has changed."""
    arguments = (create_token(), expected_version, approved_round.model_dump_json(), reason, encode_event(event))
    return bool(_call_on_run(redis, "approve_run", run_id, *arguments))


def mark_unsupported(redis: RedisConnection, *, run_id: str, reason: str, event: Event) -> bool:
    """Record why a worker cannot read the run, and return whether the run was asked to stop immediately."""
    return bool(_call_on_run(redis, "mark_unsupported", run_id, reason, encode_event(event)))


def reassign_queue(redis: RedisConnection, *, run_id: str, queue: str, event: Event) -> None:
    """Move a live run to `queue`."""
    _call_on_run(redis, "reassign_queue", run_id, queue, encode_event(event))


def append_directive(redis: RedisConnection, *, run_id: str, text: str, event: Event) -> None:
    """Append `text` to the run's unread directive."""
    _call_on_run(redis, "append_directive", run_id, create_token(), text, encode_event(event))


def append_event(redis: RedisConnection, *, run_id: str, event: Event) -> None:
    """Append an event that belongs to no step."""
    _call_on_run(redis, "append_event", run_id, encode_event(event))


def set_pulled_commit(redis: RedisConnection, *, run_id: str, commit: str) -> None:
    """Record that the user has pulled `commit`."""
    _call_on_run(redis, "set_pulled_commit", run_id, commit)


def get_step_usage(redis: RedisConnection, *, run_id: str) -> dict[str, ResourceUsage]:
    """Return the usage of each step, sorted by step id."""
    reply = _call_on_run(redis, "get_step_usage", run_id, StepField.ELAPSED_MS, *UsageField)
    usage_by_step_id = {}
    for step_id, (elapsed_ms, *amounts) in sorted(reply):
        counters = {field.value: amount for field, amount in zip(UsageField, amounts, strict=True) if amount}
        usage = Usage.model_validate(counters)
        usage_by_step_id[step_id.decode()] = ResourceUsage(usage=usage, seconds=int(elapsed_ms or 0) / 1000)
    return usage_by_step_id


def get_run_overviews(
    redis: RedisConnection, *, run_ids: Sequence[str], first_round_index: int
) -> list[tuple[RunOverview, list[Round]]]:
    """Return the overview and rounds of each run that exists. A run in a newer format is returned without rounds."""
    run_keys = [get_run_key(run_id) for run_id in run_ids]
    overviews = []
    for overview_json, rounds in redis.evaluate_script(load_source("get_run_overviews"), run_keys, [first_round_index]):
        overview = RunOverview.model_validate_json(overview_json)
        readable_rounds = rounds if overview.format_version <= FORMAT_VERSION else ()
        overviews.append((overview, list(map(Round.model_validate_json, readable_rounds))))
    return overviews


# Leases


def claim_step(
    redis: RedisConnection, *, run_id: str, step_id: str, worker: str, queue: str, lease_seconds: float
) -> StepClaim | None:
    """Lease a step to `worker`. Return None if the step is not claimable."""
    reply = _call_on_run(
        redis, "claim_step", run_id, step_id, create_token(), worker, _to_milliseconds(lease_seconds), queue
    )
    if reply is None:
        return None
    (fence, step_json, claim_count, takeover_count), (run_version, spec_json, format_version) = reply
    return StepClaim(
        fence=int(fence),
        claim_count=int(claim_count),
        takeover_count=int(takeover_count or 0),
        run_version=int(run_version),
        format_version=int(format_version),
        step_json=step_json,
        spec_json=spec_json,
    )


def renew_lease(
    redis: RedisConnection, *, lease: LeaseHandle, take_directive: bool, reservation: ReservationArguments | None
) -> LeaseRenewal | None:
    """Extend `lease`, and grant or queue `reservation`. Return None if the lease is lost."""
    arguments = _build_renewal_arguments(lease, take_directive=take_directive)
    if reservation is not None:
        arguments.append(json.dumps(asdict(reservation)))
    return _parse_renewal(_call_on_run(redis, "renew_lease", lease.run_id, *arguments))


def renew_leases(redis: RedisConnection, *, leases: Sequence[LeaseHandle]) -> list[LeaseRenewal | None]:
    """Extend all of `leases` in one pipeline. None stands for a lost lease."""
    calls = [([get_run_key(lease.run_id)], _build_renewal_arguments(lease, take_directive=False)) for lease in leases]
    return [_parse_renewal(reply) for reply in redis.evaluate_script_batch(load_source("renew_lease"), calls)]


def write_fenced(
    redis: RedisConnection,
    *,
    lease: LeaseHandle,
    write_number: int,
    commands: Iterable[RedisCommand],
    release_delay_seconds: float | None,
) -> bool:
    """Apply `commands` as write `write_number` of `lease`, counted from 1. Return False if the lease is lost.

    Unless `release_delay_seconds` is None, also release the step, and make it unclaimable for that long.
    """
    release_delay_ms: RedisValue = "" if release_delay_seconds is None else _to_milliseconds(release_delay_seconds)
    arguments = (lease.step_id, lease.fence, write_number, release_delay_ms, _to_milliseconds(lease.lease_seconds))
    command_arguments = [argument for command in commands for argument in (len(command), *command)]
    return bool(_call_on_run(redis, "write_fenced", lease.run_id, *arguments, *command_arguments))


def expire_leases(redis: RedisConnection, *, run_id: str, queue: str) -> None:
    """Revoke the leases of the run's open steps, if the run is on `queue`."""
    _call_on_run(redis, "expire_leases", run_id, queue)


# Queues


def record_heartbeat(redis: RedisConnection, *, queue: str, worker: str, lease_seconds: float) -> None:
    """List `worker` as a live worker of `queue` for `lease_seconds`."""
    workers_key = join_key(KeyPrefix.WORKERS, queue)
    redis.evaluate_script(load_source("record_heartbeat"), [workers_key], [worker, _to_milliseconds(lease_seconds)])


def claim_due_runs(redis: RedisConnection, *, queue: str) -> list[str]:
    """Return the ids of the runs on `queue` that the caller should advance."""
    return _decode_all(redis.evaluate_script(load_source("claim_due_runs"), [join_key(KeyPrefix.SCHEDULE, queue)], []))


# Locks


def execute_if_locked(redis: RedisConnection, *, lock_key: str, token: str, command: RedisCommand) -> bool:
    """Execute `command` if the lock at `lock_key` still has `token`, and return whether it has."""
    return bool(redis.evaluate_script(load_source("execute_if_locked"), [lock_key], [token, *command]))


# Retention


def trim_run(redis: RedisConnection, *, run_id: str, retention_seconds: float, event: Event) -> None:
    """Delete the journals and transcript of the run, if it ended at least `retention_seconds` ago."""
    _call_on_run(redis, "trim_run", run_id, run_id, _to_milliseconds(retention_seconds), encode_event(event))


def delete_run(redis: RedisConnection, *, run_id: str, expected_round_count: int, retention_seconds: float) -> bool:
    """Delete every key of the run and its tasks. Return False if one is live or the round count has changed."""
    suffixes = json.dumps({"run": list(RunKey), "step": list(StepKey)})
    arguments = (expected_round_count, _to_milliseconds(retention_seconds), suffixes)
    return bool(_call_on_run(redis, "delete_run", run_id, *arguments))


def get_final_states(redis: RedisConnection, *, run_ids: Sequence[str]) -> list[str]:
    """Return each run's final state, "forgotten" if it was deleted, or an empty string if it is live or unknown."""
    return _decode_all(redis.evaluate_script(load_source("get_final_states"), [], run_ids))


# Loading and encoding


@cache
def load_source(script_name: str) -> str:
    """Return the prelude and the script, with each constant of keys.py replaced by its value."""
    source = (LUA_DIRECTORY / "prelude.lua").read_text() + (LUA_DIRECTORY / f"{script_name}.lua").read_text()
    return _KEY_CONSTANT_PATTERN.sub(_render_constant, source)


def _render_constant(match: re.Match[str]) -> str:
    enum_name, member_name = match.groups()
    value = getattr(keys, enum_name)[member_name] if enum_name else keys.EVENT_FIELD
    return f"'{value}'"


def create_token() -> str:
    """Return an idempotency token, by which a script distinguishes a retry from a new request."""
    return secrets.token_hex(8)


def encode_event(event: Event) -> str:
    """Return the stored form of `event`."""
    return event.model_dump_json(exclude_defaults=True)


def _call_on_run(redis: RedisConnection, script_name: str, run_id: str, *arguments: RedisValue) -> Any:
    return redis.evaluate_script(load_source(script_name), [get_run_key(run_id)], arguments)


def _build_renewal_arguments(lease: LeaseHandle, *, take_directive: bool) -> list[RedisValue]:
    return [lease.step_id, lease.fence, _to_milliseconds(lease.lease_seconds), int(take_directive)]


def _parse_renewal(reply: list[Any] | None) -> LeaseRenewal | None:
    if reply is None:
        return None
    state, is_paused, directive, version, spent_tokens, spent_usd, elapsed_ms, is_reserved, queue_position, total = (
        reply
    )
    return LeaseRenewal(
        final_state=state.decode(),
        is_paused=bool(is_paused),
        directive=(directive or b"").decode(errors="replace"),  # A user can set the key to any bytes.
        run_version=version,
        spent_tokens=spent_tokens,
        spent_usd=float(spent_usd),
        elapsed_seconds=elapsed_ms / 1000,
        is_reserved=bool(is_reserved),
        queue_position=queue_position,
        backlog_account=total and BacklogAccount(float(total[0]), total[1], float(total[2]), int(total[3])),
    )


def _encode_summary(spec: RunSpec) -> str:
    return RunSummary(
        goal=spec.scenario.title,
        mode=spec.scenario.mode,
        repo=spec.origin.location,
        branch=spec.branch,
        unverified=spec.scenario.unverified,
        scripted=bool(spec.script),
        earlier_goals=spec.earlier_goals,
        review_off=spec.requires_evidence and not spec.scenario.review,
        task_count=len(spec.scenario.tasks),
        backlog=spec.task.backlog_id if spec.task else "",
    ).model_dump_json()


def _encode_limits(spec: RunSpec) -> tuple[RedisValue, ...]:
    """Return the limits that a backlog's tasks check without loading its spec."""
    return spec.scenario.budget.usd, spec.scenario.budget.tokens


def _encode_command(command: TaskCommand | None) -> RedisValue:
    return json.dumps(asdict(command)) if command else ""


def _encode_optional(number: int | None) -> RedisValue:
    return "" if number is None else number


def _decode_all(values: Iterable[bytes]) -> list[str]:
    return [value.decode() for value in values]


def _to_milliseconds(seconds: float) -> int:
    return round(seconds * 1000)
