"""Queries across runs: their ids, their overviews and their new events."""

from collections.abc import Mapping, Sequence
from itertools import batched

from orchestrator.records.run import Event
from orchestrator.records.step import Round
from orchestrator.store import scripts
from orchestrator.store.connection import RedisConnection
from orchestrator.store.keys import GlobalKey, RunKey, get_run_key
from orchestrator.store.replies import RunOverview
from orchestrator.store.run import StoredRun

__all__ = ["RunOverview", "get_current_event_id", "has_run", "list_run_ids", "read_new_events", "read_overviews"]

OVERVIEW_BATCH_SIZE = 100


def list_run_ids(redis: RedisConnection) -> list[str]:
    """Return the ids of all runs, newest first. Tasks are listed by their backlog only."""
    return [run_id.decode() for run_id in redis.execute_command("ZREVRANGE", GlobalKey.RUN_IDS, 0, -1)]


def has_run(redis: RedisConnection, run_id: str) -> bool:
    """Return whether a run has exactly the id `run_id`."""
    return ":" not in run_id and bool(redis.execute_command("EXISTS", get_run_key(run_id)))


def read_overviews(
    redis: RedisConnection,
    run_ids: Sequence[str],
    *,
    last_round_only: bool,
) -> list[tuple[RunOverview, list[Round]]]:
    """Return the overview and the closed rounds of each of `run_ids` that exists."""
    first_round_index = -1 if last_round_only else 0
    overviews = []
    for batch in batched(run_ids, OVERVIEW_BATCH_SIZE, strict=False):
        overviews += scripts.get_run_overviews(redis, run_ids=batch, first_round_index=first_round_index)
    return overviews


def get_current_event_id(redis: RedisConnection) -> str:
    """Return an event id that precedes the id of every future event."""
    seconds, microseconds = redis.execute_command("TIME")
    return f"{seconds * 1000 + microseconds // 1000 - 1}-0"


def read_new_events(
    redis: RedisConnection, last_event_ids: Mapping[str, str], timeout_seconds: float
) -> dict[str, list[Event]]:
    """Return, by run id, the events after those in `last_event_ids`. Wait up to `timeout_seconds` for the first."""
    run_id_by_key = {get_run_key(run_id, RunKey.EVENTS): run_id for run_id in last_event_ids}
    timeout_ms = round(timeout_seconds * 1000)
    streams = redis.execute_command(
        "XREAD", "COUNT", 1, "BLOCK", timeout_ms, "STREAMS", *run_id_by_key, *last_event_ids.values()
    )
    changed_run_ids = [run_id_by_key[key.decode()] for key, _ in streams]
    return {run_id: StoredRun(redis, run_id).read_events(last_event_ids[run_id]) for run_id in changed_run_ids}
