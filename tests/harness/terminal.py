"""Runs the `orchestrator` command on a real pseudo-terminal, and emulates the screen that a user would see."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

import pexpect  # type: ignore[import-untyped]
import pyte

from tests.harness.command import CLI_PATH
from tests.harness.polling import wait_until

ROW_COUNT = 200
COLUMN_COUNT = 110


class Terminal:
    """A running `orchestrator` with `arguments`. `env` is added to this process's environment."""

    def __init__(self, *arguments: str, cwd: Path, env: Mapping[str, str] | None = None) -> None:
        self.raw_output = b""
        self._screen = pyte.Screen(COLUMN_COUNT, ROW_COUNT)
        self._stream = pyte.ByteStream(self._screen)
        self._process = pexpect.spawn(
            CLI_PATH,
            list(arguments),
            cwd=cwd,
            env={**os.environ, "TERM": "xterm-256color", **(env or {})},
            dimensions=(ROW_COUNT, COLUMN_COUNT),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.close(force=True)

    def read_screen(self) -> str:
        """Consume the pending output, and return the screen's text down to the cursor's row."""
        with suppress(pexpect.TIMEOUT, pexpect.EOF):
            while True:
                data = self._process.read_nonblocking(65536, timeout=0)
                self.raw_output += data
                self._stream.feed(data)
        rows = (self._screen.buffer[index] for index in range(self._screen.cursor.y + 1))
        return "\n".join("".join(row[column].data for column in range(COLUMN_COUNT)).rstrip() for row in rows)

    def wait_for_text(self, pattern: str) -> None:
        """Wait until the regular expression `pattern` matches the screen."""
        try:
            wait_until(lambda: re.search(pattern, self.read_screen()))
        except AssertionError:
            raise AssertionError(f"{pattern!r} did not appear on the screen:\n{self.read_screen()}") from None

    def wait_for_prompt(self, after: str = "") -> None:
        """Wait for an empty prompt below a match of the regular expression `after`."""
        self.wait_for_text(rf"(?s){after}.*\n>( {{5,}}[^\n]*)?\Z")

    def wait_for_exit(self) -> int | None:
        """Wait until the process ends without a traceback. Return its exit code, or None if a signal killed it."""

        def has_exited() -> bool:
            self.read_screen()  # The process would block on a full output buffer.
            return not self._process.isalive()

        wait_until(has_exited)
        screen = self.read_screen()
        assert "Traceback" not in screen, screen
        exit_code: int | None = self._process.exitstatus
        return exit_code

    def press_keys(self, keys: str) -> None:
        self._process.send(keys)

    def enter_line(self, line: str) -> None:
        self.press_keys(f"{line}\r")
