"""Trims and deletes ended runs, and tells workers which runs have ended."""

from collections.abc import Sequence

from orchestrator.records.run import Event
from orchestrator.store import scripts
from orchestrator.store.connection import RedisConnection
from orchestrator.store.keys import GlobalKey
from orchestrator.store.run import StoredRun
from orchestrator.text import format_duration


def trim_ended_runs(redis: RedisConnection, retention_seconds: float) -> None:
    """Delete the journals and transcripts of the runs that ended at least `keep` seconds ago."""
    now_seconds, _ = redis.execute_command("TIME")
    cutoff_ms = (now_seconds - retention_seconds) * 1000
    event = Event(
        kind="note", text=f"its transcript was removed after {format_duration(retention_seconds)}; its result is kept"
    )
    for run_id in redis.execute_command("ZRANGEBYSCORE", GlobalKey.UNTRIMMED_RUN_IDS, 0, cutoff_ms):
        scripts.trim_run(redis, run_id=run_id.decode(), retention_seconds=retention_seconds, event=event)


def delete_stored_run(run: StoredRun, expected_round_count: int, retention_seconds: float) -> bool:
    """Delete `run`. Return False if it is live or does not have `expected_round_count` rounds.

    `get_final_states` reports the deletion for at least `retention_seconds`.
    """
    return scripts.delete_run(
        run.redis, run_id=run.id, expected_round_count=expected_round_count, retention_seconds=retention_seconds
    )


def get_final_states(redis: RedisConnection, run_ids: Sequence[str]) -> list[str]:
    """Return each run's final state, "forgotten" if it was deleted, or an empty string if it is live or unknown."""
    return scripts.get_final_states(redis, run_ids=run_ids)
