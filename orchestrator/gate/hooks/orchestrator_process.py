"""Process handling for the hooks that wrap `go` and `cargo`. They run in the orchestrator's own interpreter."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from typing import NoReturn

from orchestrator_report import IN_TEST_VARIABLE  # type: ignore[import-not-found]


def run_unchanged() -> NoReturn:
    """Replace this process with the wrapped command, which then has no report."""
    for signal_number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and the command would inherit that.
        signal.signal(signal_number, signal.SIG_DFL)
    os.execv(sys.argv[1], sys.argv[1:])


def stream_lines(command: list[str], handle_line: Callable[[str], None], *, merge_stderr: bool = False) -> int:
    """Run `command`, pass each line of its output to `handle_line`, and return its exit code as a shell would."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # After a timeout, the output must not end with a hook's traceback.
    stderr = subprocess.STDOUT if merge_stderr else None
    env = {**os.environ, IN_TEST_VARIABLE: "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, env=env) as process:
        for line in process.stdout or ():
            handle_line(line.decode(errors="replace"))
    return process.returncode if process.returncode >= 0 else 128 - process.returncode


def read_output(command: list[str]) -> str | None:
    """Return the standard output of `command`, or None if it fails."""
    env = {**os.environ, IN_TEST_VARIABLE: "1"}
    process = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=env)
    return None if process.returncode else process.stdout.decode(errors="replace")


def read_source(path: str) -> str:
    """Return the text of the file at `path`, or "" if there is none."""
    if not os.path.isfile(path):
        return ""
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read()


def write_output(text: str, *, is_error: bool = False) -> None:
    """Write `text` to standard output or standard error at once, as UTF-8 in any locale."""
    stream = sys.stderr.buffer if is_error else sys.stdout.buffer
    stream.write(text.encode(errors="replace"))
    stream.flush()
