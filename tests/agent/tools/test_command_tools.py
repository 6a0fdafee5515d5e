"""The Bash, TaskOutput and TaskStop tools."""

import re
import tracemalloc

import psutil
import pytest

from orchestrator.errors import StepCancelledError
from tests.harness import wait_until
from tests.harness.tool_context import run_tool


def test_command_gets_context_env(tool_context):
    tool_context.env = {"PORT": "8123"}

    assert run_tool(tool_context, "Bash", command="echo $PORT").text == "8123"


def test_failure_reports_output_with_exit_code(tool_context):
    result = run_tool(tool_context, "Bash", command="echo out; echo err >&2; exit 3")

    assert (result.text, result.is_error) == ("out\nerr\n[exit 3]", True)


def test_background_process_lives_until_shell_closes(tool_context):
    run_tool(tool_context, "Bash", command="sleep 600 & (setsid sleep 600 &)")
    wait_until(lambda: run_tool(tool_context, "Bash", command="pgrep -cx sleep").text == "2")
    names = {process.pid: process.info["name"] for process in psutil.process_iter(["name"])}
    processes = [child for child in psutil.Process().children(recursive=True) if names.get(child.pid) == "sleep"]

    tool_context.shell.close()

    assert len(processes) >= 2
    assert sum(not process.is_running() for process in processes) >= 2


def test_command_has_no_stdin(tool_context):
    assert run_tool(tool_context, "Bash", command="cat; read x || echo no input").text == "no input"


def test_command_is_killed_at_timeout(tool_context):
    result = run_tool(tool_context, "Bash", command="sleep 600 & echo $!; wait", timeout=1000)

    assert result.text.endswith("[killed after 1 s]")
    wait_until(lambda: run_tool(tool_context, "Bash", command=f"kill -0 {result.text.split()[0]}").is_error)


def test_shell_restarts_after_kill(tool_context):
    assert run_tool(tool_context, "Bash", command="kill -9 $$; sleep 0.1; kill -9 0").is_error
    assert run_tool(tool_context, "Bash", command="echo again").text == "again"


def test_huge_output_is_truncated_in_bounded_memory(tool_context):
    run_tool(tool_context, "Bash", command="true")
    tracemalloc.start()
    output = run_tool(
        tool_context, "Bash", command="seq 100000; head -c 80000000 /dev/zero | tr '\\0' x; echo; echo last"
    ).text
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert output.startswith("1\n2\n")
    assert "\nlast\n" in output
    assert len(output) < 20_000
    assert peak_bytes < 5_000_000
    saved_path = re.search(r"Read (\S+)", output)[1]
    assert run_tool(tool_context, "Read", file_path=saved_path, offset=50_000, limit=1).text.startswith(
        "50000\t50000\n"
    )


def test_paths_in_output_are_relative(tool_context):
    assert run_tool(tool_context, "Bash", command="pwd; realpath x").text == ".\n./x"


def test_unknown_argument_is_refused_by_name(tool_context, project):
    project.write_files({"cache/file": ""})

    result = run_tool(tool_context, "Bash", command="rm -r cache", cwd="web")

    assert result.is_error
    assert "cwd: no such argument" in result.text
    assert (project.path / "cache/file").exists()


def test_sandbox_cannot_be_disabled(tool_context):
    assert (
        "dangerouslyDisableSandbox" in run_tool(tool_context, "Bash", command=":", dangerouslyDisableSandbox=True).text
    )


def test_output_is_rendered_before_it_is_cut(tool_context):
    progress_bar = r"for i in $(seq 9000); do printf '\r\033[32m%s of 9000\033[0m' $i; done; echo"

    result = run_tool(tool_context, "Bash", command=f"{progress_bar}; echo warning; {progress_bar}", description="Bars")

    assert result.text == "9000 of 9000\nwarning\n9000 of 9000"


def start_task(tool_context, command, **arguments):
    result = run_tool(tool_context, "Bash", command=command, run_in_background=True, **arguments)
    return re.match(r"Started task (\w+)", result.text)[1]


def test_task_output_returns_only_new_output(tool_context, project):
    task_id = start_task(tool_context, "echo first; until [ -e proceed ]; do sleep 0.01; done; echo second; exit 4")
    wait_until(lambda: run_tool(tool_context, "TaskOutput", task_id=task_id, block=False).text == "first\n[running]")
    project.write_files({"proceed": ""})

    result = run_tool(tool_context, "TaskOutput", task_id=task_id)

    assert (result.text, result.is_error) == ("second\n[exit 4]", True)


def test_task_output_timeout_leaves_task_running(tool_context):
    task_id = start_task(tool_context, "sleep 600")

    assert run_tool(tool_context, "TaskOutput", task_id=task_id, timeout=10).text == "[running]"


def test_task_output_is_cancellable(tool_context):
    task_id = start_task(tool_context, "sleep 600")
    tool_context.shell.cancelled.set()

    with pytest.raises(StepCancelledError):
        run_tool(tool_context, "TaskOutput", task_id=task_id)


def test_task_stop_kills_descendants(tool_context):
    task_id = start_task(tool_context, "sleep 600 & sleep 600")
    wait_until(lambda: run_tool(tool_context, "Bash", command="pgrep -cx sleep").text == "2")

    assert run_tool(tool_context, "TaskStop", shell_id=task_id).text.endswith("[killed]")
    wait_until(lambda: run_tool(tool_context, "Bash", command="pgrep -x sleep").is_error)


def test_task_is_killed_at_timeout(tool_context):
    task_id = start_task(tool_context, "sleep 600", timeout=50)

    assert run_tool(tool_context, "TaskOutput", task_id=task_id).text.startswith("[killed after 0.05 s")


def test_shell_error_has_line_number_of_command(tool_context):
    assert "line 2: missing-program" in run_tool(tool_context, "Bash", command="true\nmissing-program").text


def test_footer_says_that_only_passing_tests_are_omitted(tool_context):
    command = "for index in $(seq 60); do echo tests/test_a.py::test_$index PASSED; done"

    assert run_tool(tool_context, "Bash", command=command).text.endswith("for the passing tests]")
