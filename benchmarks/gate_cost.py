"""Compares the gate's cost on one change with one bare run of the test command.

Without `--repo`, the change is a fix with one new test, in a generated project with a pytest suite of about 15 s.
"""

import re
import resource
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from itertools import batched
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from unittest import mock

import typer

from benchmarks.markdown import print_table_header, print_table_row
from orchestrator.gate import command_execution
from tests.harness.gates import GateHarness
from tests.harness.project import Project

VALUES_PER_COMMAND = 4
"""`times` prints the user and system time of the shell, and of its children."""
FILE_COUNT = 20
TESTS_PER_FILE = 25
CALIBRATION_ITERATIONS = 1_000_000
SOURCE = """def add_squares(count):
    return sum(index * index for index in range(count))


def get_mean(values):
    return sum(values) // len(values)
"""
NEW_TEST = "\n\ndef test_fractional_mean():\n    assert calc.get_mean([1, 2]) == 1.5\n"


class Cost(NamedTuple):
    """The duration of an action, and the CPU time of this process and its descendants."""

    wall_seconds: float
    cpu_seconds: float


def read_cpu_seconds(scopes: tuple[int, ...] = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)) -> float:
    """Return the user and system time of `scopes` so far."""
    return sum(usage.ru_utime + usage.ru_stime for usage in map(resource.getrusage, scopes))


def measure_cost(action: Callable[[], object]) -> Cost:
    """Call `action`, and return its cost."""
    start_time = time.perf_counter()
    start_cpu_seconds = read_cpu_seconds()
    action()
    return Cost(time.perf_counter() - start_time, read_cpu_seconds() - start_cpu_seconds)


def measure_gate(run_gate: Callable[[], None], times_file: Path) -> Cost:
    """Return the cost of `run_gate`, whose commands append the output of the shell's `times` to `times_file`."""
    run_command = command_execution._run_command
    reaped_seconds = []

    def record_reaped_time(*arguments: Any) -> object:
        """Record the part of a command's time that `measure_cost` sees, so that it does not count twice."""
        start_seconds = read_cpu_seconds((resource.RUSAGE_CHILDREN,))
        result = run_command(*arguments)
        reaped_seconds.append(read_cpu_seconds((resource.RUSAGE_CHILDREN,)) - start_seconds)
        return result

    times_file.write_text("")
    with mock.patch.object(command_execution, "_run_command", record_reaped_time):
        cost = measure_cost(run_gate)
    durations = re.findall(r"(\d+)m([\d.]+)s", times_file.read_text().replace(",", "."))
    seconds = [60 * int(minutes) + float(remainder) for minutes, remainder in durations]
    command_seconds = list(map(sum, batched(seconds, VALUES_PER_COMMAND, strict=True)))
    print("CPU seconds of the gate's commands:", *(f"{value:.1f}" for value in command_seconds), flush=True)
    return cost._replace(cpu_seconds=cost.cpu_seconds - sum(reaped_seconds) + sum(command_seconds))


def generate_project(directory: Path, suite_seconds: float) -> tuple[Project, dict[str, str | None]]:
    """Return a project whose tests take `suite_seconds` of CPU time, and a fix with a new test in its first file."""
    calibration = measure_cost(lambda: sum(index * index for index in range(CALIBRATION_ITERATIONS)))
    count = round(CALIBRATION_ITERATIONS * suite_seconds / calibration.cpu_seconds / (FILE_COUNT * TESTS_PER_FILE))
    tests = "import calc\n" + "".join(
        f"\n\ndef test_squares_{index}():\n    assert calc.add_squares({count}) > {index}\n"
        for index in range(TESTS_PER_FILE)
    )
    files = {f"tests/test_part_{index:02}.py": tests for index in range(FILE_COUNT)}
    project = Project(directory / "repo").commit_files({"calc.py": SOURCE, **files})
    return project, {"calc.py": SOURCE.replace("//", "/"), "tests/test_part_00.py": tests + NEW_TEST}


def read_change(repo: Path, commit: str) -> dict[str, str | None]:
    """Return the text of each file in which `commit` differs from the head of `repo`, or None if it is deleted."""

    def run_git(*arguments: str) -> str:
        return subprocess.run(["git", *arguments], cwd=repo, check=True, stdout=subprocess.PIPE, text=True).stdout

    fields = run_git("diff", "--name-status", "--no-renames", "-z", "HEAD", commit).split("\0")[:-1]
    return {
        path: None if status == "D" else run_git("show", f"{commit}:{path}")
        for status, path in zip(fields[::2], fields[1::2], strict=True)
    }


def _open_project(repo: Path) -> Project:
    project = Project.__new__(Project)  # The constructor creates a repository.
    project.path = repo.resolve()
    return project


def main(
    repo: Annotated[Path | None, typer.Option(help="A checkout of the base, with its dependencies.")] = None,
    commit: Annotated[str | None, typer.Option(help="The commit of `--repo` that has the change.")] = None,
    command: Annotated[str, typer.Option(help="The test command.")] = "python -m pytest -q",
    suite_seconds: Annotated[float, typer.Option(min=0.1, help="The duration of the generated tests.")] = 14,
    samples: Annotated[int, typer.Option(min=1, help="How often to run the command and the gate.")] = 3,
) -> None:
    """Print the median costs, and their ratios."""
    if (repo is None) != (commit is None):
        raise typer.BadParameter("--repo and --commit must be used together")
    with tempfile.TemporaryDirectory(prefix="gate-cost-") as directory_name:
        directory = Path(directory_name).resolve()
        if repo and commit:
            project = _open_project(repo)
            change = read_change(repo, commit)
        else:
            project, change = generate_project(directory, suite_seconds)
        # A sandbox may be killed before it has waited for its command, so the shell reports that CPU time.
        times_file = directory / "writable/times"
        exit_trap = shlex.quote(f"times >> {shlex.quote(str(times_file))}")
        gate = GateHarness(directory, project, f"trap {exit_trap} EXIT; {command}")
        candidate = gate.commit_change(change)

        def run_command() -> None:
            # The gate's commands have their own session too, and Linux shares the CPU between sessions.
            subprocess.run(
                ["bash", "-c", command], cwd=project.path, check=True, stdout=subprocess.DEVNULL, start_new_session=True
            )

        def run_gate() -> None:
            verdict = gate.evaluate_change(candidate)
            if not (verdict.gate_status.met and verdict.evidence and verdict.evidence.fail_to_pass):
                raise SystemExit(f"Expected a met gate with a fail-to-pass test, but the verdict is: {verdict.reason}")

        costs = [(measure_cost(run_command), measure_gate(run_gate, times_file)) for _ in range(samples)]
    print_table_header("time", "bare command, s", "gate, s", "ratio")
    for index, label in enumerate(("wall", "CPU")):
        bare_seconds = statistics.median(bare_cost[index] for bare_cost, _ in costs)
        gate_seconds = statistics.median(gate_cost[index] for _, gate_cost in costs)
        print_table_row(label, f"{bare_seconds:.1f}", f"{gate_seconds:.1f}", f"{gate_seconds / bare_seconds:.2f}")


if __name__ == "__main__":
    typer.run(main)
