"""Buffers a command's output within memory and disk limits, and collapses the lines of passing tests."""

import copy
import logging
import re
import secrets
import threading
from pathlib import Path

from orchestrator.sandbox.disk_space import is_disk_full_error
from orchestrator.sandbox.terminal import TerminalRenderer

logger = logging.getLogger(__name__)

MAX_MEMORY_BYTES = 64_000
MAX_FILE_BYTES = 32_000_000
MIN_COLLAPSIBLE_CHARACTERS = 1000
_MAX_RUNNER_LINE_CHARACTERS = 1000
_PASSING_TEST_PATTERN = "|".join(
    (
        r"\S+::.* PASSED(?: +\[ *\d+%\])?",  # pytest -v
        r"(?:\[gw\d+\] \[ *\d+%\] )?PASSED \S+::.*",  # pytest -rA and xdist
        r"(?:test\w* \([\w.]+\)\n)?.* \.\.\. ok",  # unittest and cargo
        r"[.]{20,} *(?:\[ *\d+%\])?",  # a row of dots
        r" *(?:=== RUN .*\n *)*--- PASS: .*",  # go test -v
        r" *[✓✔√] .*",  # jest, vitest, mocha and node
        r" *(?:# Subtest: .*\n *)?ok \d+ [^#\n]*(?:\n +---\n +duration_ms: .*\n(?: +type: .*\n)? +\.\.\.)?",  # TAP
    )
)
_CONSECUTIVE_PASSES = re.compile(rf"^(?:(?:{_PASSING_TEST_PATTERN})\n){{3,}}", re.MULTILINE)


class OutputBuffer:
    """Renders output as a terminal would, and keeps its head and its tail in memory. It is thread-safe.

    Longer output is also written to `path`, up to MAX_FILE_BYTES.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.footer = ""
        """A last line for `get_text` that does not come from the command."""
        self._lock = threading.Lock()
        self._terminal = TerminalRenderer()
        self._save_error: OSError | None = None
        self._raw_data = b""
        self._clear_text()

    @property
    def byte_count(self) -> int:
        """The size of the rendered output."""
        with self._lock:
            return self._final_byte_count + len(self._terminal.get_screen_text().encode())

    @property
    def is_disk_full(self) -> bool:
        """Whether the file is incomplete because of ENOSPC or EDQUOT."""
        return is_disk_full_error(self._save_error)

    def add(self, data: bytes) -> None:
        with self._lock:
            self._append_text(self._terminal.feed(data))
            self._raw_data += data
            if len(self._raw_data) > 2 * MAX_MEMORY_BYTES:
                self._raw_data = self._raw_data[:MAX_MEMORY_BYTES] + b"\n" + self._raw_data[-MAX_MEMORY_BYTES:]

    def save(self) -> Path:
        """Write the output to `path`, unless it is already there, and return `path`."""
        with self._lock:
            self._append_text(self._terminal.take_screen_text())
            return self._create_file()

    def get_text(self) -> str:
        """Return the head and the tail, with a marker if bytes between them are omitted."""
        with self._lock:
            remainder = self._tail + self._terminal.get_screen_text().encode()
            head_capacity = MAX_MEMORY_BYTES - len(self._head)
            head = self._head + remainder[:head_capacity]
            tail = remainder[head_capacity:][-MAX_MEMORY_BYTES:]
            omitted_bytes = self._final_byte_count - len(self._tail) + len(remainder) - len(head) - len(tail)
        marker = f"\n[… {omitted_bytes:,} bytes cut …]\n".encode() if omitted_bytes else b""
        text = (head + marker + tail).decode(errors="replace")
        return f"{text.rstrip()}\n{self.footer}".lstrip("\n") if self.footer else text

    def get_raw_text(self) -> str:
        """Return the head and the tail of the output before rendering, in which no line has been overwritten."""
        with self._lock:
            return self._raw_data.decode(errors="replace")

    def take_output(self) -> OutputBuffer:
        """Return a buffer with the output so far. This buffer continues empty, with a new `path`."""
        with self._lock:
            self._append_text(self._terminal.take_screen_text())
            taken = copy.copy(self)
            taken._terminal = TerminalRenderer()
            self.path = self.path.with_stem(secrets.token_hex(4))
            self.footer = self.footer.removeprefix(taken.footer)
            self._clear_text()
        return taken

    def _clear_text(self) -> None:
        self._final_byte_count = 0
        self._head = b""
        self._tail = b""
        self._raw_data = b""
        self._is_saved = False

    def _append_text(self, text: str) -> None:
        if not (data := text.encode()):
            return
        is_long = self._is_saved or self._final_byte_count + len(data) > MAX_MEMORY_BYTES
        if is_long and self._final_byte_count < MAX_FILE_BYTES:
            self._append_to_file(data)
        self._final_byte_count += len(data)
        head_capacity = MAX_MEMORY_BYTES - len(self._head)
        self._head += data[:head_capacity]
        self._tail = (self._tail + data[head_capacity:])[-MAX_MEMORY_BYTES:]

    def _create_file(self) -> Path:
        if not (self._is_saved and self.path.exists()):
            self.path.write_bytes(self._head)
            self._is_saved = True
        return self.path

    def _append_to_file(self, data: bytes) -> None:
        """Append `data`, unless a write has failed. It never raises: its thread serves all commands of a shell."""
        if self._save_error:
            return
        try:
            with self._create_file().open("ab") as file:
                file.write(data)
        except OSError as error:
            self._save_error = error
            logger.warning("Cannot save a command's output to %s: %s", self.path, error.strerror)


def collapse_passing_tests(output: str) -> str:
    """Replace consecutive lines of passing tests in `output` with their count.

    Short output is returned unchanged, and so is output with a line that is too long to come from a test runner.
    """
    if len(output) < MIN_COLLAPSIBLE_CHARACTERS or max(map(len, output.split("\n"))) > _MAX_RUNNER_LINE_CHARACTERS:
        return output
    return _CONSECUTIVE_PASSES.sub(lambda match: f"[{len(match[0].splitlines())} lines of passing tests]\n", output)
