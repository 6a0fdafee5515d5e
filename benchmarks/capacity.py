"""Measures the CPU time and memory that an agent costs Redis: while it waits for the model, and for each turn."""

import time

import typer

from benchmarks.measurement import get_redis_used_bytes, get_resident_megabytes
from orchestrator import api
from orchestrator.records.script import ScriptedReply
from tests.harness import BlockedReply, call_bash, call_finish, wait_until
from tests.harness.cluster import get_cpu_seconds, start_cluster

OUTPUT_CHARACTERS = 4000
TURNS_PER_FILE_CHANGE = 4
REQUEST_TIMEOUT_SECONDS = 600


def main(agents: int = 200, turns: int = 20, idle_seconds: float = 20) -> None:
    """Let AGENTS agents wait for IDLE_SECONDS, and then take TURNS turns each.

    Each agent is a separate run. Every turn prints 4,000 characters, and every fourth changes a file.
    """
    with start_cluster() as cluster:
        replies = [_build_reply(turn) for turn in range(turns)]
        first_reply = BlockedReply(replies[0])
        last_reply = BlockedReply(call_finish(done=True))
        cluster.model.script_replies("solo", first_reply, *replies[1:], last_reply)
        worker = cluster.start_worker(agents)
        run_ids = [cluster.project.submit_run() for _ in range(agents)]

        wait_until(lambda: len(cluster.model.requests) >= agents, REQUEST_TIMEOUT_SECONDS)
        initial_cpu_seconds = get_cpu_seconds(cluster.redis)
        time.sleep(idle_seconds)
        cpu_seconds_before_turns = get_cpu_seconds(cluster.redis)
        bytes_before_turns = get_redis_used_bytes(cluster.redis)
        worker_megabytes = get_resident_megabytes(worker)

        first_reply.release()
        expected_request_count = agents * (turns + 1)
        wait_until(lambda: len(cluster.model.requests) >= expected_request_count, REQUEST_TIMEOUT_SECONDS)
        turn_cpu_seconds = get_cpu_seconds(cluster.redis) - cpu_seconds_before_turns
        turn_bytes = get_redis_used_bytes(cluster.redis) - bytes_before_turns

        last_reply.release()
        assert {api.wait_for_run(run_id).state for run_id in run_ids} == {"succeeded"}
        assert len(cluster.model.list_requests("solo")) == expected_request_count
    idle_cpu_seconds = cpu_seconds_before_turns - initial_cpu_seconds
    print(f"one worker with {agents} agents: {worker_megabytes:.0f} MB")
    print(f"Redis CPU per waiting agent: {1000 * idle_cpu_seconds / idle_seconds / agents:.2f} ms a second")
    print(f"Redis CPU per turn: {1000 * turn_cpu_seconds / agents / turns:.2f} ms")
    print(f"Redis memory per turn: {turn_bytes / agents / turns / 1000:.1f} kB")


def _build_reply(turn: int) -> ScriptedReply:
    command = f"openssl rand -hex {OUTPUT_CHARACTERS // 2}"
    if turn % TURNS_PER_FILE_CHANGE == 0:
        command += " | tee -a file"
    return call_bash(command)


if __name__ == "__main__":
    typer.run(main)
