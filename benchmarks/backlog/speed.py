"""Times a backlog of independent tasks for several values of `parallel`, and counts the executions of its suite."""

import json
import time
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.markdown import print_table_header, print_table_row
from orchestrator.llm.mock_server import RecordedRequest
from orchestrator.records.script import ScriptedReply
from orchestrator.records.step import VERIFIER_ROLE
from orchestrator.scenario import DEFAULT_PARALLEL_TASKS
from tests.harness.cluster import start_cluster
from tests.harness.model import call_bash, call_finish, get_task_position
from tests.harness.project import FileContents

WORKER_COUNT = 3
_CONFTEST = """import json
import subprocess
from pathlib import Path


def pytest_collection_finish(session):
    execution = {{
        "has_slow_test": any(item.name == "test_slow" for item in session.items),
        "message": subprocess.check_output(["git", "log", "-1", "--format=%B"], text=True),
        "module_count": len(list(Path().glob("feature_*.py"))),
        "test_count": len(list(Path().glob("tests/test_feature_*.py"))),
    }}
    with open({log_file!r}, "a") as log_file:
        log_file.write(json.dumps(execution) + "\\n")
"""


class Purpose(StrEnum):
    """Why the suite was executed."""

    BASE = "on the base"
    CANDIDATE = "on candidates"
    BASE_TESTS = "on candidates with the base's tests"
    INTEGRATION = "for integration"
    SELECTED_TESTS = "of selected tests only"
    """The canary test, or the new tests on the base's code. Such an execution does not sleep."""


def measure_speed(
    tasks: Annotated[int, typer.Option(min=1, help="The number of tasks.")] = 40,
    parallel: Annotated[
        list[int] | None, typer.Option(min=1, help="Repeatable. Default: 1, the scenario's default, and all tasks.")
    ] = None,
    turn_seconds: Annotated[float, typer.Option(min=0, help="The latency of each model reply.")] = 2,
    suite_seconds: Annotated[float, typer.Option(min=0, help="How long the suite sleeps.")] = 10,
) -> None:
    """Time independent tasks on three workers.

    Each adds a module and its test in two turns. The verifier takes two more.
    """
    print_table_header("`parallel`", "seconds", "batches", *(f"suite runs {purpose}" for purpose in Purpose))
    for parallel_count in parallel or (1, DEFAULT_PARALLEL_TASKS, tasks):
        _measure_backlog(tasks, parallel_count, turn_seconds, suite_seconds)


def _measure_backlog(task_count: int, parallel_count: int, turn_seconds: float, suite_seconds: float) -> None:
    """Run one backlog on a new cluster, and print its row."""

    def reply_after_latency(request: RecordedRequest) -> ScriptedReply:
        time.sleep(turn_seconds)
        return _list_replies(request)[request.turn]

    with start_cluster() as cluster:
        log_file = cluster.directory / "executions" / "log.jsonl"
        log_file.parent.mkdir()
        cluster.project.commit_files(_build_project_files(log_file, suite_seconds))
        cluster.model.responder = reply_after_latency
        cluster.model.script_replies(VERIFIER_ROLE)  # So that `responder` answers the verifier too.
        for _ in range(WORKER_COUNT):
            cluster.start_worker()
        start_time = time.monotonic()
        status = cluster.project.run_scenario(
            goal="",
            tasks=[f"Add feature {position}." for position in range(1, task_count + 1)],
            parallel=parallel_count,
            gate="python -m pytest -q",
            sandbox={"write": [str(log_file.parent)]},
        )
        seconds = time.monotonic() - start_time
        assert status.state == "succeeded", status.reason
        assert status.evidence
        assert status.evidence.fail_to_pass_count == task_count
        execution_counts = Counter(
            _classify_execution(**json.loads(line)) for line in log_file.read_text().splitlines()
        )
    counts = (len(status.rounds), *(execution_counts[purpose] for purpose in Purpose))
    print_table_row(str(parallel_count), f"{seconds:,.0f}", *map(str, counts))


def _build_project_files(log_file: Path, suite_seconds: float) -> FileContents:
    return {
        ".gitignore": "__pycache__/\n",
        "pytest.ini": "[pytest]\naddopts = --disable-plugin-autoload\n",
        "conftest.py": _CONFTEST.format(log_file=str(log_file)),
        "tests/test_slow.py": f"import time\n\n\ndef test_slow():\n    time.sleep({suite_seconds})\n",
    }


def _list_replies(request: RecordedRequest) -> list[ScriptedReply]:
    module = f"feature_{get_task_position(request)}"
    if request.step.role == VERIFIER_ROLE:
        return [call_bash(f"cat {module}.py"), call_finish("It works.", verdict="pass", behavior_change=True)]
    test_source = f"def test_value():\n    import {module}\n    assert {module}.VALUE"
    command = f"echo 'VALUE = 1' > {module}.py; echo '{test_source}' > tests/test_{module}.py"
    return [call_bash(command), call_finish(f"Add {module}", done=True)]


def _classify_execution(*, has_slow_test: bool, message: str, module_count: int, test_count: int) -> Purpose:
    """Return the purpose of an execution from the commit `message` and the files that the suite itself has logged."""
    if not has_slow_test:
        return Purpose.SELECTED_TESTS
    if module_count != test_count:
        return Purpose.BASE_TESTS
    if "Orchestrator-Round:" in message:
        return Purpose.CANDIDATE
    return Purpose.INTEGRATION if module_count else Purpose.BASE
