"""Exchanges lines of JSON with a sandboxed process, through named pipes."""

import json
import os
import selectors
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

POLL_SECONDS = 0.05
MAX_READ_BYTES = 1 << 20


def create_fifo(path: Path) -> int:
    """Create a named pipe at `path`, and return a non-blocking descriptor of it.

    It is open for both reading and writing, so opening it does not wait for the other process, and a read never sees
    the end of the file.
    """
    os.mkfifo(path, 0o600)
    return os.open(path, os.O_RDWR | os.O_NONBLOCK | os.O_NOFOLLOW)


class JsonLineChannel:
    """A pair of named pipes. The other process reads `outgoing_path` and writes `incoming_path`.

    No method blocks on that process, so the caller can check its deadline and cancellation between polls.
    """

    def __init__(self, outgoing_path: Path, incoming_path: Path) -> None:
        with ExitStack() as cleanup:
            self._outgoing_descriptor = create_fifo(outgoing_path)
            cleanup.callback(os.close, self._outgoing_descriptor)
            self._incoming_descriptor = create_fifo(incoming_path)
            cleanup.callback(os.close, self._incoming_descriptor)
            self._cleanup = cleanup.pop_all()
        self._send_buffer = bytearray()
        self._receive_buffer = bytearray()

    @property
    def incomplete_line_bytes(self) -> int:
        """The size of the line that is still arriving."""
        return len(self._receive_buffer)

    def send(self, message: object) -> None:
        """Queue `message` as one line of JSON. `poll` writes it."""
        self._send_buffer += json.dumps(message).encode() + b"\n"

    def poll(self, wake_descriptors: Iterable[int] = ()) -> list[bytes]:
        """Wait for up to POLL_SECONDS, write what the pipe accepts, and return the complete lines that have arrived.

        The lines are untrusted, so the caller parses and validates them. The wait also ends when one of
        `wake_descriptors` is readable.
        """
        with selectors.DefaultSelector() as selector:
            for descriptor in (self._incoming_descriptor, *wake_descriptors):
                selector.register(descriptor, selectors.EVENT_READ)
            if self._send_buffer:
                selector.register(self._outgoing_descriptor, selectors.EVENT_WRITE)
            selector.select(POLL_SECONDS)
        self._write_queued()
        return self._read_lines()

    def close(self) -> None:
        self._cleanup.close()

    def _write_queued(self) -> None:
        if self._send_buffer:
            with suppress(BlockingIOError):
                written_bytes = os.write(self._outgoing_descriptor, self._send_buffer)
                del self._send_buffer[:written_bytes]

    def _read_lines(self) -> list[bytes]:
        try:
            data = os.read(self._incoming_descriptor, MAX_READ_BYTES)
        except BlockingIOError:
            return []
        self._receive_buffer += data
        if b"\n" not in data:
            return []
        *lines, self._receive_buffer = self._receive_buffer.split(b"\n")
        return [bytes(line) for line in lines]
