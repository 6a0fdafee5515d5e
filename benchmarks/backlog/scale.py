"""Measures how the time and the Redis memory per task grow in the course of a large backlog."""

import time
from functools import partial
from itertools import pairwise
from typing import Annotated

import typer

from benchmarks.markdown import print_table_header, print_table_row
from benchmarks.measurement import get_redis_used_bytes, measure_seconds
from orchestrator import api
from orchestrator.llm.mock_server import RecordedRequest
from orchestrator.records.script import ScriptedReply
from tests.harness import call_bash, call_finish, run_cli
from tests.harness.cluster import get_cpu_seconds, start_cluster
from tests.harness.model import combine_calls, get_task_position

INTERVAL_COUNT = 5
_COMMANDS = (("status",), ("status", "--json"), ("report",))


def measure_scale(
    tasks: Annotated[int, typer.Option(min=2 * INTERVAL_COUNT, help="The number of tasks.")] = 1000,
) -> None:
    """Run a backlog of trivial tasks on one worker. Each adds a file in one turn, and the gate is `true`."""
    sampled_positions = {1 + (tasks - 1) * index // INTERVAL_COUNT for index in range(INTERVAL_COUNT + 1)}
    samples: dict[int, dict[str, float]] = {}
    with start_cluster() as cluster:
        worker = cluster.start_worker()

        def add_file(request: RecordedRequest) -> ScriptedReply:
            position = get_task_position(request)
            if position in sampled_positions:
                samples[position] = {
                    "time (ms)": time.perf_counter() * 1000,
                    "worker CPU (ms)": get_cpu_seconds(worker) * 1000,
                    "client and model CPU (ms)": time.process_time() * 1000,
                    "Redis CPU (ms)": get_cpu_seconds(cluster.redis) * 1000,
                    "Redis memory (kB)": get_redis_used_bytes(cluster.redis) / 1000,
                }
            return combine_calls(call_bash(f"echo text > {position}.txt"), call_finish(done=True))

        cluster.model.responder = add_file
        goals = [f"Add the file {position}." for position in range(1, tasks + 1)]
        scenario_file = cluster.project.write_scenario(goal="", tasks=goals)
        seconds_by_action = {
            "`submit --detach`": measure_seconds(partial(run_cli, "submit", scenario_file, "--detach")),
            "the run": measure_seconds(partial(api.wait_for_run, "last")),
        }
        status = api.get_status("last")
        assert status.state == "succeeded", status.reason
        assert sorted(map(int, cluster.project.list_branch_tasks(status))) == list(range(1, tasks + 1))
        for command in _COMMANDS:
            run_command = partial(run_cli, *command, status.id, cwd=cluster.directory)
            seconds_by_action[f"`{' '.join(command)}`"] = measure_seconds(run_command)
    print_table_header("tasks", "batches", *(f"{action} (s)" for action in seconds_by_action))
    print_table_row(f"{tasks:,}", str(len(status.rounds)), *(f"{value:,.1f}" for value in seconds_by_action.values()))
    print()
    print_table_header("per task, for the tasks", *samples[1])
    for start, end in pairwise(sorted(samples)):
        rates = ((samples[end][name] - value) / (end - start) for name, value in samples[start].items())
        print_table_row(f"{start:,} to {end:,}", *(f"{rate:,.0f}" for rate in rates))
