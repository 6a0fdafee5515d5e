"""A process on a pseudo-terminal, and the buffer for its output."""

import asyncio
import os
import re
import signal
import subprocess
import termios
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from orchestrator.errors import InfrastructureError

SCROLLBACK_BYTES = 1_000_000
MAX_ESCAPE_SEQUENCE_BYTES = 50
READ_CHUNK_BYTES = 65536
INITIAL_SIZE = (24, 80)
MIN_ROWS = 2
MAX_ROWS = 500
MIN_COLUMNS = 2
MAX_COLUMNS = 1000
CLOSE_DELAY_SECONDS = 1
KILL_DELAY_SECONDS = 2
_PRIVATE_MODE_SEQUENCE = re.compile(rb"\x1b\[\?([0-9;]{1,40})([hl])")
_OUTER_TERMINAL_VARIABLES = ("COLUMNS", "LINES", "TMUX", "TMUX_PANE", "STY", "TERM_PROGRAM")


class ScrollbackBuffer:
    """Retains at least the last `min_bytes` of a stream. Offsets count from the start of the stream."""

    def __init__(self, min_bytes: int = SCROLLBACK_BYTES) -> None:
        self._min_bytes = min_bytes
        self._data = bytearray()
        self._start_offset = 0
        self._sizes_by_offset = {0: INITIAL_SIZE}
        """The terminal's size from each offset on, because output renders correctly only at its own size."""
        self._discarded_modes: dict[bytes, bytes] = {}
        """By mode number: `h` if the discarded output left the mode set, or `l` if it left it reset."""

    @property
    def end_offset(self) -> int:
        return self._start_offset + len(self._data)

    def append(self, data: bytes) -> None:
        self._data += data
        if len(self._data) > 2 * self._min_bytes:
            self._discard_oldest_output()

    def record_size(self, size: tuple[int, int]) -> None:
        """Record that the output from now on is written for `size`."""
        self._sizes_by_offset[self.end_offset] = size

    def find_segment(self, offset: int) -> tuple[tuple[int, int], int]:
        """Return the size that the output at `offset` was written for, and the offset at which that size ends."""
        offset = max(offset, self._start_offset)
        size = next(size for start, size in reversed(self._sizes_by_offset.items()) if start <= offset)
        return size, next((start for start in self._sizes_by_offset if start > offset), self.end_offset)

    def read_from(self, offset: int, end_offset: int | None = None) -> bytes:
        """Return the output from `offset` to `end_offset`, by default to the end.

        Discarded output is replaced by the sequences that restore its modes, such as the alternate screen and
        bracketed paste.
        """
        end_index = None if end_offset is None else end_offset - self._start_offset
        if offset >= self._start_offset:
            return bytes(self._data[offset - self._start_offset : end_index])
        mode_sequences = b"".join(b"\x1b[?%s%s" % (number, state) for number, state in self._discarded_modes.items())
        return mode_sequences + self._data[:end_index]

    def _discard_oldest_output(self) -> None:
        byte_count = len(self._data) - self._min_bytes
        escape_index = self._data.rfind(b"\x1b", max(byte_count - MAX_ESCAPE_SEQUENCE_BYTES, 0), byte_count)
        if escape_index >= 0:
            byte_count = escape_index  # Never split an escape sequence.
        for mode_numbers, state in _PRIVATE_MODE_SEQUENCE.findall(bytes(self._data[:byte_count])):
            self._discarded_modes |= dict.fromkeys(mode_numbers.split(b";"), state)
        del self._data[:byte_count]
        self._start_offset += byte_count
        later_sizes = {start: size for start, size in self._sizes_by_offset.items() if start > self._start_offset}
        self._sizes_by_offset = {self._start_offset: self.find_segment(self._start_offset)[0]} | later_sizes


class PtyProcess:
    """Runs `command` in `directory`, with or without an attached window. Use it only on the event loop."""

    def __init__(self, name: str, command: Sequence[str], directory: Path) -> None:
        self.name = name
        self.scrollback = ScrollbackBuffer()
        self.size = INITIAL_SIZE
        """The number of rows and of columns."""
        self.is_running = True
        self.was_attached = False
        self.active_client: object = None
        """The window that was used last. It sets the size, and replies to the program's queries."""
        self._changed = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._pending_input = bytearray()
        self._master_fd, slave_fd = os.openpty()
        try:
            termios.tcsetwinsize(slave_fd, self.size)
            self._process = subprocess.Popen(
                command,
                cwd=directory,
                env=_build_environment(directory),
                stdin=slave_fd,
                stdout=slave_fd,
                stderr=slave_fd,
                preexec_fn=partial(os.login_tty, 0),
            )
        except OSError as error:
            os.close(self._master_fd)
            raise InfrastructureError(f"Cannot start {name}: {error.strerror}: {error.filename}") from None
        finally:
            os.close(slave_fd)
        os.set_blocking(self._master_fd, False)
        self._loop.add_reader(self._master_fd, self._read_output)
        threading.Thread(target=self._close_after_exit, daemon=True).start()

    def has_child_process(self) -> bool:
        """Return whether the program has started another that is still there, such as a shell's command or job."""
        try:
            return self.is_running and bool(psutil.Process(self._process.pid).children())
        except psutil.NoSuchProcess:
            return False

    def write(self, data: bytes) -> None:
        """Queue `data` as input to the program."""
        if self.is_running:
            self._pending_input += data
            self._loop.add_writer(self._master_fd, self._flush_input)

    def resize(self, rows: int, columns: int) -> None:
        """Set the terminal's size, clamped to the limits."""
        size = (min(max(rows, MIN_ROWS), MAX_ROWS), min(max(columns, MIN_COLUMNS), MAX_COLUMNS))
        if self.is_running and size != self.size:
            self.size = size
            self.scrollback.record_size(size)
            termios.tcsetwinsize(self._master_fd, size)
            self._notify_waiters()

    def close(self) -> None:
        """Close the pseudo-terminal, which sends SIGHUP. Kill the process group if the program does not exit."""
        if self.is_running:
            self.is_running = False
            self._loop.remove_reader(self._master_fd)
            self._loop.remove_writer(self._master_fd)
            os.close(self._master_fd)
            self._loop.call_later(KILL_DELAY_SECONDS, self._kill_process_group)
            self._notify_waiters()

    async def wait_for_change(self) -> None:
        """Wait until there is new output, the size changes, or the terminal is closed."""
        await self._changed.wait()

    def _close_after_exit(self) -> None:
        """Wait for the program to exit. A background job may keep the terminal open, so EOF may never arrive."""
        self._process.wait()
        with suppress(RuntimeError):  # The event loop is closed if the dashboard is shutting down.
            self._loop.call_soon_threadsafe(self._loop.call_later, CLOSE_DELAY_SECONDS, self.close)

    def _kill_process_group(self) -> None:
        if self._process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def _read_output(self) -> None:
        try:
            data = os.read(self._master_fd, READ_CHUNK_BYTES)
        except BlockingIOError:
            return
        except OSError:  # Linux reports EIO instead of EOF when the last process has closed the terminal.
            data = b""
        if data:
            self.scrollback.append(data)
            self._notify_waiters()
        else:
            self.close()

    def _flush_input(self) -> None:
        try:
            written_count = os.write(self._master_fd, self._pending_input)
        except BlockingIOError:
            return
        except OSError:  # No process is left to read the input.
            self._pending_input.clear()
        else:
            del self._pending_input[:written_count]
        if not self._pending_input:
            self._loop.remove_writer(self._master_fd)

    def _notify_waiters(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


def _build_environment(directory: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name not in _OUTER_TERMINAL_VARIABLES}
    return inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PWD": str(directory)}
