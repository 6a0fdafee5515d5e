"""The Python tool of `--codeact`: one interpreter that runs in the sandbox for as long as the conversation."""

import json
import os
import secrets
import shlex
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from enum import Enum, auto
from pathlib import Path

from orchestrator.agent.tools.base import ToolError, ToolOutput, define_tool
from orchestrator.agent.tools.commands import MAX_TIMEOUT_MS
from orchestrator.agent.tools.context import ToolContext
from orchestrator.chat import deny_rules
from orchestrator.chat.command_runner import ChatCommandRunner
from orchestrator.errors import StepCancelledError
from orchestrator.sandbox.channel import MAX_READ_BYTES, JsonLineChannel, create_fifo
from orchestrator.sandbox.output import OutputBuffer

INTERRUPT_GRACE_SECONDS = 2
STATE_LOST_NOTE = "[the interpreter ended; its variables are gone]"
_KERNEL_SCRIPT = Path(__file__).with_name("kernel.py")


class _CellState(Enum):
    UNFINISHED = auto()
    SUCCEEDED = auto()
    FAILED = auto()


class _KernelProcess:
    """A running kernel.py, with its channel and the pipe for its output."""

    def __init__(self, runner: ChatCommandRunner) -> None:
        self._runner = runner
        pipe_paths = [runner.temporary_directory / f".{secrets.token_hex(4)}" for _ in range(3)]
        outgoing_path, incoming_path, output_path = pipe_paths
        with ExitStack() as cleanup:
            self._channel = JsonLineChannel(outgoing_path, incoming_path)
            cleanup.callback(self._channel.close)
            self._output_descriptor = create_fifo(output_path)
            cleanup.callback(os.close, self._output_descriptor)
            # Each Python call needs the permission of a command that writes.
            self._job = runner.start(_build_kernel_command(outgoing_path, incoming_path, output_path), writable=True)
            self._cleanup = cleanup.pop_all()

    @property
    def has_exited(self) -> bool:
        return self._job.ended.is_set()

    def submit_cell(self, code: str) -> None:
        self._channel.send({"code": code})

    def wait_for_cell(self, output: OutputBuffer, should_stop: Callable[[], bool]) -> _CellState:
        """Collect the cell's output and answer its requests, until it ends, the kernel exits or `should_stop()`."""
        state = _CellState.UNFINISHED
        while state is _CellState.UNFINISHED and not self.has_exited and not should_stop():
            lines = self._channel.poll(wake_descriptors=[self._output_descriptor])
            self._read_output(output)
            for line in lines:
                state = self._handle_message(line)
                if state is not _CellState.UNFINISHED:
                    break
        self._read_output(output)
        return state

    def interrupt(self) -> bool:
        """Send SIGINT to the kernel, and return whether it was running."""
        return self._job.interrupt()

    def close(self) -> None:
        if not self.has_exited:
            self._job.kill()
        self._cleanup.close()

    def _read_output(self, output: OutputBuffer) -> None:
        with suppress(BlockingIOError):
            output.add(os.read(self._output_descriptor, MAX_READ_BYTES))

    def _handle_message(self, line: bytes) -> _CellState:
        """Handle the end of a cell, or reply to a request to run a command. An empty reply allows the command."""
        try:
            message = json.loads(line)
            if "succeeded" in message:
                return _CellState.SUCCEEDED if message["succeeded"] else _CellState.FAILED
            deny_rules.check_command(message["command"], self._runner, Path(message["directory"]))
        except (ToolError, StepCancelledError) as error:
            self._channel.send(str(error) or "The command was cancelled.")
        except (ValueError, LookupError, TypeError) as error:  # The model's code can write anything to the channel.
            self._channel.send(f"The request is invalid: {error}")
        else:
            self._channel.send("")
        return _CellState.UNFINISHED


class PythonInterpreter:
    """Runs code in a kernel, which starts at the first call and restarts if it has exited."""

    def __init__(self, runner: ChatCommandRunner, context: ToolContext) -> None:
        self._runner = runner
        self._context = context
        self._kernel: _KernelProcess | None = None

    def run(self, code: str, timeout: float) -> ToolOutput:
        """Run `code`. After `timeout` seconds it gets a KeyboardInterrupt; if it ends then, its variables are kept."""
        notes = []
        if self._kernel and self._kernel.has_exited:
            self.close()
            notes.append(STATE_LOST_NOTE)
        self._kernel = self._kernel or _KernelProcess(self._runner)
        output = OutputBuffer(self._runner.output_directory / f"{secrets.token_hex(4)}.txt")
        cancelled = self._runner.cancelled

        self._kernel.submit_cell(code)
        deadline = time.monotonic() + timeout
        state = self._kernel.wait_for_cell(output, lambda: cancelled.is_set() or time.monotonic() > deadline)
        has_succeeded = state is _CellState.SUCCEEDED
        if state is _CellState.UNFINISHED and self._kernel.interrupt():
            notes.append(f"[interrupted after {timeout:g} s]")
            grace_deadline = time.monotonic() + INTERRUPT_GRACE_SECONDS
            state = self._kernel.wait_for_cell(output, lambda: time.monotonic() > grace_deadline)
        if state is _CellState.UNFINISHED:
            self.close()
            notes.append(STATE_LOST_NOTE)

        if cancelled.is_set():
            raise StepCancelledError("the code was interrupted")
        self._runner.update_masks(output.get_text())
        sections = [self._context.format_output(output), *notes]
        return ToolOutput("\n".join(section for section in sections if section), is_error=not has_succeeded)

    def close(self) -> None:
        """Kill the kernel, which discards its variables."""
        if self._kernel:
            self._kernel.close()
            self._kernel = None


def _build_kernel_command(input_path: Path, reply_path: Path, output_path: Path) -> str:
    """Return a command that runs the kernel on the project's interpreter, or on ours if there is no other."""
    interpreters = shlex.join([".venv/bin/python", "venv/bin/python", "python3", os.path.realpath(sys.executable)])
    source = shlex.quote(_KERNEL_SCRIPT.read_text("utf-8"))
    return (
        f'exec "$(command -v {interpreters} | head -n 1)" -c {source}'
        f" 3<{shlex.quote(str(input_path))} 4>{shlex.quote(str(reply_path))} &>{shlex.quote(str(output_path))}"
    )


@define_tool("Python")
def run_python(interpreter: PythonInterpreter, code: str, timeout: int = 120_000) -> ToolOutput:
    """Run code in a persistent interpreter, in the project directory. Edit files and run commands with it.

    You get what it prints, and its last expression. timeout is in ms.
    """
    return interpreter.run(code, min(max(timeout, 1), MAX_TIMEOUT_MS) / 1000)
