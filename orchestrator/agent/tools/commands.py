"""The Bash tool, and the TaskOutput and TaskStop tools for its background commands."""

import time
from typing import Annotated, Literal

from pydantic import AliasChoices, Field

from orchestrator.agent.tools.base import Hidden, ToolError, ToolOutput, define_tool
from orchestrator.agent.tools.context import ToolContext
from orchestrator.errors import StepCancelledError
from orchestrator.sandbox.job import Job
from orchestrator.sandbox.shell import CANCELLATION_POLL_SECONDS

DEFAULT_TIMEOUT_MS = 120_000
MAX_TIMEOUT_MS = 3_600_000
DEFAULT_BACKGROUND_TIMEOUT_MS = 1_800_000
MAX_BACKGROUND_TIMEOUT_MS = 7_200_000
TASK_TOOL_NAMES = frozenset({"TaskOutput", "TaskStop"})
"""An agent that has Bash has these too."""

_Milliseconds = Annotated[int, Field(ge=0)]
_TaskId = Annotated[str, Field(validation_alias=AliasChoices("task_id", "shell_id", "bash_id"))]


@define_tool("Bash")
def run_bash(
    context: ToolContext,
    command: str,
    timeout: _Milliseconds = 0,
    *,
    run_in_background: bool = False,
    description: Hidden[str] = "",
    disable_sandbox: Annotated[Hidden[Literal[False]], Field(alias="dangerouslyDisableSandbox")] = False,
) -> ToolOutput:
    """Run a command, with no input, from the project directory. timeout is in ms, default 120000.
    Scratch files go in $TMPDIR. Output shows the project's absolute path as ".".
    """  # noqa: D205 (prompt text)
    if context.shell.command_guard and (notice := context.shell.command_guard.take_notice()):
        raise ToolError(f"{notice}\nThis call was not executed.")
    if run_in_background:
        return _start_task(context, command, min(timeout or DEFAULT_BACKGROUND_TIMEOUT_MS, MAX_BACKGROUND_TIMEOUT_MS))
    timeout_seconds = min(timeout or DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS) / 1000
    job = context.shell.run(command, timeout_seconds, context.env)
    status = "" if job.succeeded else _describe_exit(job, timeout_seconds)
    return ToolOutput(_join_lines(context.format_output(job.output), status), is_error=not job.succeeded)


# Not read-only: the command may have changed files, which the snapshot after this call then keeps.
@define_tool("TaskOutput")
def read_task_output(
    context: ToolContext, task_id: _TaskId, timeout: _Milliseconds = 30_000, *, block: Hidden[bool] = True
) -> ToolOutput:
    """Wait up to timeout ms for a background command to end; get its new output."""
    job, timeout_seconds = context.background_tasks.get_task(task_id)
    deadline = time.monotonic() + (min(timeout, MAX_TIMEOUT_MS) / 1000 if block else 0)
    while time.monotonic() < deadline and not job.ended.wait(CANCELLATION_POLL_SECONDS):
        if context.shell.cancelled.is_set():
            raise StepCancelledError("the wait for a background command was cancelled")
    has_ended = job.ended.is_set()  # Read before the output, which is then complete.
    status = _describe_exit(job, timeout_seconds) if has_ended else "[running]"
    return ToolOutput(_join_lines(_take_output(context, job), status), is_error=has_ended and not job.succeeded)


@define_tool("TaskStop")
def stop_task(context: ToolContext, task_id: _TaskId) -> str:
    """Kill a background command."""
    job, timeout_seconds = context.background_tasks.get_task(task_id)
    if job.ended.is_set():
        status = f"It had already ended: {_describe_exit(job, timeout_seconds)}"
    else:
        job.kill()
        status = "[killed]" if job.ended.is_set() else "[sent SIGKILL, but it has not ended yet]"
    return _join_lines(_take_output(context, job), status)


def _start_task(context: ToolContext, command: str, timeout_ms: int) -> ToolOutput:
    timeout_seconds = timeout_ms / 1000
    task_id = context.background_tasks.add_task(context.shell.start(command, context.env), timeout_seconds)
    return ToolOutput(
        f"Started task {task_id}, with a timeout of {timeout_seconds:g} s. "
        "You are not notified when it ends: call TaskOutput."
    )


def _take_output(context: ToolContext, job: Job) -> str:
    return context.format_output(job.output.take_output())


def _describe_exit(job: Job, timeout_seconds: float) -> str:
    if not job.timed_out:
        return f"[exit {job.exit_code}]"
    unit_hint = "; timeout is in milliseconds" if timeout_seconds < 1 else ""
    return f"[killed after {timeout_seconds:g} s{unit_hint}]"


def _join_lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
