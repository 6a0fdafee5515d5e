"""Times runs, and the commands on them, at a small and a large size of each dimension of the workload.

The second table is in milliseconds: through the CLI / the Python API / MCP, and for a run's page in Chromium.
"""

import asyncio
import os
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import typer
from mcp import Client, StdioServerParameters

from benchmarks.dashboard import TRANSCRIPT_LINE_SELECTOR, measure_page_load
from benchmarks.markdown import print_table_header, print_table_row
from benchmarks.measurement import get_redis_used_bytes, get_resident_megabytes, measure_seconds
from orchestrator import api
from orchestrator.llm.mock_server import RecordedRequest
from orchestrator.records.script import ScriptedReply
from tests.harness import ScriptedModel, call_bash, call_finish, run_cli
from tests.harness.cluster import TemporaryCluster, start_cluster
from tests.harness.command import CLI_PATH
from tests.harness.dashboard import Dashboard, launch_chromium

TURNS_PER_STEP = 5
TOTAL_CONCURRENCY = 64
FILES_PER_DIRECTORY = 100
LINES_PER_FILE = 50
TESTS_PER_FILE = 100
PAGE_LOAD_COUNT = 3

type TableRow = dict[str, str]
"""The text of each cell, by column name."""


@dataclass(frozen=True)
class WorkloadSize:
    """The size of one case in each dimension."""

    file_count: int = 20
    test_count: int = 0
    run_count: int = 1
    round_count: int = 2
    worker_count: int = 1


CASES = {
    "200 files": WorkloadSize(file_count=200),
    "50,000 files": WorkloadSize(file_count=50_000),
    "10 tests": WorkloadSize(test_count=10),
    "10,000 tests": WorkloadSize(test_count=10_000),
    "1 run": WorkloadSize(),
    "200 runs": WorkloadSize(run_count=200),
    "200 runs, 4 workers": WorkloadSize(run_count=200, worker_count=4),
    "20 rounds": WorkloadSize(round_count=20),
    "200 rounds": WorkloadSize(round_count=200),
}


@dataclass
class _TimingResponder:
    """Replies without delay, and records the seconds between consecutive requests of a step."""

    model: ScriptedModel
    last_round: int
    turn_durations: list[float] = field(default_factory=list)
    _last_request_time_by_step: dict[str, float] = field(default_factory=dict)

    def __call__(self, request: RecordedRequest) -> ScriptedReply:
        self.model.requests.clear()  # Otherwise the model would retain every request of a large case.
        step_label = request.headers["x-orchestrator-step"]
        request_time = time.perf_counter()
        if request.turn:
            self.turn_durations.append(request_time - self._last_request_time_by_step[step_label])
        self._last_request_time_by_step[step_label] = request_time
        if request.turn == TURNS_PER_STEP - 1:
            return call_finish(done=request.step.round_number == self.last_round)
        return call_bash(f"echo '# {tuple(request.step)} {request.turn}' >> src/0/0.py; tail src/0/1.py")


def main(only: str = "") -> None:
    """Measure each case whose name contains ONLY, and print a table for the runs and one for the commands."""
    cases = {name: size for name, size in CASES.items() if only in name}
    if not cases:
        raise typer.BadParameter(f"no case name contains {only!r}; the names are {list(CASES)}", param_hint="--only")
    run_rows = []
    command_rows = []
    for name, size in cases.items():
        with start_cluster() as cluster:
            run_id, run_row = _measure_runs(cluster, size)
            run_rows.append({"case": name} | run_row)
            command_rows.append({"case": name} | _measure_commands(cluster, run_id))
        print(f"{name}: done", file=sys.stderr)
    _print_table(run_rows)
    _print_table(command_rows)


def _measure_runs(cluster: TemporaryCluster, size: WorkloadSize) -> tuple[str, TableRow]:
    """Execute the runs of `size`, and return the last run's id and the measurements."""
    project = cluster.project.commit_files(_generate_files(size))
    responder = _TimingResponder(cluster.model, last_round=size.round_count)
    cluster.model.responder = responder
    gate = "python -m pytest -q" if size.test_count else [{"command": "true"}]
    workers = [cluster.start_worker(TOTAL_CONCURRENCY // size.worker_count) for _ in range(size.worker_count)]

    start_time = time.perf_counter()
    initial_redis_bytes = get_redis_used_bytes(cluster.redis)
    run_ids = [project.submit_run(gate=gate, rounds=size.round_count) for _ in range(size.run_count)]
    submit_seconds = time.perf_counter() - start_time
    statuses = [api.wait_for_run(run_id) for run_id in run_ids]
    total_seconds = time.perf_counter() - start_time

    assert {status.state for status in statuses} == {"succeeded"}, {status.reason for status in statuses}
    return run_ids[-1], {
        "all runs, s": f"{total_seconds:.1f}",
        "a `submit`, ms": _format_milliseconds(submit_seconds / size.run_count),
        "a turn, ms": _format_milliseconds(median(responder.turn_durations)),
        "workers, MB": f"{sum(map(get_resident_megabytes, workers)):.0f}",
        "Redis grew, MB": f"{(get_redis_used_bytes(cluster.redis) - initial_redis_bytes) / 1e6:.1f}",
    }


def _generate_files(size: WorkloadSize) -> dict[str, str]:
    """Return the content of each source file and test file of `size`, by path."""
    files = {
        f"src/{index // FILES_PER_DIRECTORY}/{index}.py": f"VALUE = {index}\n" * LINES_PER_FILE
        for index in range(size.file_count)
    }
    for start_index in range(0, size.test_count, TESTS_PER_FILE):
        end_index = min(start_index + TESTS_PER_FILE, size.test_count)
        tests = (f"def test_{index}():\n    assert {index} >= 0\n" for index in range(start_index, end_index))
        files[f"tests/test_{start_index}.py"] = "".join(tests)
    return files


def _measure_commands(cluster: TemporaryCluster, run_id: str) -> TableRow:
    """Return the duration of each command on the ended run `run_id`."""
    directory = cluster.directory

    def measure_run_command(command: str, api_call: Callable[[], object], *arguments: Path) -> str:
        return _measure_cli_and_api([command, run_id, *arguments], api_call, cwd=directory)

    return {
        "`status`": f"{_measure_cli_and_api(['status'], api.list_runs)} / {asyncio.run(_measure_mcp_status())}",
        "`diff`": measure_run_command("diff", lambda: api.get_diff(run_id)),
        "`pull`": measure_run_command("pull", lambda: api.pull_result(run_id)),
        "`report`": measure_run_command("report", lambda: api.write_report(run_id, directory / "report.html")),
        "`export`": measure_run_command(
            "export", lambda: api.export_run(run_id, directory / "by-api"), directory / "by-cli"
        ),
        "`verify`": measure_run_command("verify", lambda: api.verify_result(run_id)),
        "dashboard": _measure_run_page(cluster, run_id),
    }


def _measure_cli_and_api(
    cli_arguments: Sequence[object], api_call: Callable[[], object], cwd: Path | None = None
) -> str:
    """Return the milliseconds of the command with `cli_arguments` and of `api_call`, separated by a slash."""
    cli_seconds = measure_seconds(lambda: run_cli(*cli_arguments, cwd=cwd))
    api_seconds = measure_seconds(api_call)
    return f"{_format_milliseconds(cli_seconds)} / {_format_milliseconds(api_seconds)}"


async def _measure_mcp_status() -> str:
    """Return the milliseconds of a call of the MCP tool `status`, after one warm-up call."""
    async with Client(StdioServerParameters(command=CLI_PATH, args=["mcp"], env=dict(os.environ))) as client:
        await client.call_tool("status", {})
        start_time = time.perf_counter()
        result = await client.call_tool("status", {})
        duration_seconds = time.perf_counter() - start_time
    assert not result.is_error, f"the MCP tool `status` failed: {result.content}"
    return _format_milliseconds(duration_seconds)


def _measure_run_page(cluster: TemporaryCluster, run_id: str) -> str:
    """Return the median milliseconds until the dashboard shows the transcript of `run_id`."""
    with (
        Dashboard(cluster.directory / "dashboard", ORCHESTRATOR_REDIS_URL=cluster.redis.url) as dashboard,
        launch_chromium() as browser,
    ):
        page = browser.new_page()
        url = dashboard.build_url(f"/runs/{run_id}")
        durations = [measure_page_load(page, url, TRANSCRIPT_LINE_SELECTOR, "tail src") for _ in range(PAGE_LOAD_COUNT)]
    return _format_milliseconds(median(durations))


def _format_milliseconds(duration_seconds: float) -> str:
    return f"{1000 * duration_seconds:.0f}"


def _print_table(rows: Sequence[TableRow]) -> None:
    print_table_header(*rows[0].keys())
    for row in rows:
        print_table_row(*row.values())
    print()


if __name__ == "__main__":
    typer.run(main)
