"""Compares the result of a test command in this shell with the gate's result on the same files.

The shell's counts come from the test runner's own summary, and the gate's from its per-test report.
"""

import re
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
from pydantic import Field

from benchmarks.markdown import print_table_header, print_table_row
from orchestrator.errors import OrchestratorError
from orchestrator.gate.check_runner import CheckRunner
from orchestrator.gate.context import GateContext, MemoryAttachmentStore
from orchestrator.git.mirror import Mirror
from orchestrator.scenario import CheckConfig, ConfigModel, SandboxConfig, Scenario
from orchestrator.settings import Settings
from orchestrator.workspace.capture import capture_base
from orchestrator.workspace.history.loader import HistoryLoader
from orchestrator.workspace.user_repository import UserRepository
from orchestrator.workspace.workspace import acquire_workspace
from orchestrator.yaml_loader import parse_yaml

MAX_OUTPUT_CHARACTERS = 3000
_COLOR_SEQUENCE = re.compile(r"\x1b\[[\d;]*m")
_MAVEN_SUMMARY = re.compile(r"Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: (\d+)$", re.MULTILINE)
_UNITTEST_SUMMARY = re.compile(r"^Ran (\d+) tests? in .*\n\n(?:OK|FAILED)(.*)", re.MULTILINE)
_GO_RESULT = re.compile(r"--- (PASS|FAIL): ")
# The summaries of pytest, Jest and Vitest, Cargo, Mocha and node:test.
_SUMMARY_LINE = re.compile(
    r"^(?:=* ?\d+ \w+.* in [\d.]+s\b|\s*Tests:? |test result: |\s*\d+ (?:passing|failing)|\S (?:pass|fail) \d+$).*",
    re.MULTILINE,
)
_PASSED_COUNT = re.compile(r"(\d+) pass(?:ed|ing)|\bpass (\d+)")
_FAILED_COUNT = re.compile(r"(\d+) (?:failed|failing|errors?)|\bfail (\d+)")


class Case(ConfigModel):
    """A local checkout with its dependencies, and its test command."""

    repo: Path
    check: CheckConfig
    sandbox: SandboxConfig = SandboxConfig()


class Cases(ConfigModel):
    """The content of the input file."""

    cases: tuple[Case, ...] = Field(min_length=1)


class Outcome(NamedTuple):
    """The result of one execution of a test command."""

    exit_code: int
    passed_count: int
    failed_count: int


def count_tests(output: str) -> tuple[int, int]:
    """Return the numbers of passed and of failed tests in a test runner's `output`. Go needs `-v`."""
    output = _COLOR_SEQUENCE.sub("", output)
    passed_count = failed_count = 0
    for summary in _MAVEN_SUMMARY.findall(output):
        total, failures, errors, skipped = map(int, summary)
        passed_count += total - failures - errors - skipped
        failed_count += failures + errors
    for total_text, details in _UNITTEST_SUMMARY.findall(output):
        counts = {name: int(count) for name, count in re.findall(r"(\w[\w ]*)=(\d+)", details)}
        passed_count += int(total_text) - sum(counts.values())
        failed_count += counts.get("failures", 0) + counts.get("errors", 0)
    go_results = _GO_RESULT.findall(output)
    summaries = "\n".join(_SUMMARY_LINE.findall(output))
    passed_count += go_results.count("PASS") + sum(int("".join(match)) for match in _PASSED_COUNT.findall(summaries))
    failed_count += go_results.count("FAIL") + sum(int("".join(match)) for match in _FAILED_COUNT.findall(summaries))
    return passed_count, failed_count


def run_in_shell(case: Case) -> tuple[Outcome, str]:
    """Run the command of `case` in its checkout, with this process's environment. Return its outcome and output."""
    result = subprocess.run(
        ["bash", "-c", case.check.command_line],
        cwd=case.repo,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=case.check.timeout,
        check=False,
    )
    output = result.stdout.decode(errors="replace")
    return Outcome(result.returncode, *count_tests(output)), output


def run_in_gate(case: Case) -> tuple[Outcome, str]:
    """Run the check of `case` as the gate does on a run's base. Return its outcome and output."""
    checkout = case.repo.resolve()
    scenario = Scenario(goal="Compare.", gate=(case.check,), sandbox=case.sandbox)
    with tempfile.TemporaryDirectory(prefix="fidelity-") as directory:
        state_directory = Path(directory).resolve()
        settings = Settings(home=state_directory)
        base = capture_base(UserRepository.open_or_create(checkout), checkout, settings.ensure_home_id())
        mirror = Mirror(state_directory / "run", base.origin, {pack.commit: pack for pack in base.packs}.get)
        HistoryLoader(mirror).ensure_loaded(settings, threading.Event())
        private_paths = [state_directory, Path(base.origin.location)]
        with acquire_workspace(mirror, scenario, "gate", threading.Event(), private_paths) as workspace:
            run = CheckRunner(GateContext(workspace, MemoryAttachmentStore()), 0, case.check).run_base().candidate_run
    counts = (len(run.get_tests_with_outcome(outcome)) for outcome in ("passed", "failed"))
    return Outcome(run.exit_code, *counts), run.output


def main(
    cases_file: Annotated[Path, typer.Argument(help="A YAML file: `cases: [{repo: PATH, check: {test: COMMAND}}]`.")],
) -> None:
    """Run each case in this shell and in the gate. Exit with 1 if a result differs, or if the shell ran no test."""
    cases = parse_yaml(Cases, cases_file.read_bytes(), str(cases_file), {}).cases
    print_table_header("repository", "command", "shell: status, passed, failed", "gate", "equal")
    equal_count = 0
    for case in cases:
        if not (case.repo / ".git").exists():
            raise typer.BadParameter(f"{case.repo} is not the root of a git checkout")
        shell_outcome, shell_output = run_in_shell(case)
        gate_outcome, gate_output = run_in_gate(case)
        is_equal = shell_outcome == gate_outcome and bool(shell_outcome.passed_count + shell_outcome.failed_count)
        equal_count += is_equal
        cells = (", ".join(map(str, outcome)) for outcome in (shell_outcome, gate_outcome))
        print_table_row(case.repo.name, f"`{case.check.command_line}`", *cells, "yes" if is_equal else "no")
        if not is_equal:
            for name, output in (("shell", shell_output), ("gate", gate_output)):
                print(f"The {name}'s output:\n{output[-MAX_OUTPUT_CHARACTERS:]}", file=sys.stderr)
    print(f"\n{equal_count} of {len(cases)} are equal.")
    raise typer.Exit(int(equal_count < len(cases)))


if __name__ == "__main__":
    try:
        typer.run(main)
    except (OrchestratorError, OSError, subprocess.TimeoutExpired) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
