"""Reads the destination of a connection from its first bytes, and leaves them in the socket."""

import asyncio
import re
import socket
import ssl
from contextlib import suppress

_TLS_HANDSHAKE = b"\x16"
_MAX_BYTES = 65536
_TIMEOUT_SECONDS = 30
_RETRY_SECONDS = 0.02
_HOST_HEADER = re.compile(rb"\r\nhost:[ \t]*([^\s:]*)", re.IGNORECASE)


async def peek_destination(client: socket.socket) -> tuple[str, str] | None:
    """Return the scheme, and the host in the TLS server name or the Host header. Return None if no request arrives.

    The host is empty if the request names none.
    """
    with suppress(OSError):
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            await _wait_until_readable(client)
            while data := client.recv(_MAX_BYTES, socket.MSG_PEEK):
                is_tls = data.startswith(_TLS_HANDSHAKE)
                host = _parse_server_name(data) if is_tls else _parse_host_header(data)
                if host is not None:
                    return "https" if is_tls else "http", host.lower().removesuffix(".")
                await asyncio.sleep(_RETRY_SECONDS)  # The socket stays readable, so there is no event to wait for.
    return None


async def _wait_until_readable(client: socket.socket) -> None:
    loop = asyncio.get_running_loop()
    is_readable = asyncio.Event()
    loop.add_reader(client, is_readable.set)
    try:
        await is_readable.wait()
    finally:
        loop.remove_reader(client)


def _parse_server_name(data: bytes) -> str | None:
    """Return the server name in a ClientHello, or None if `data` is incomplete."""
    names = []
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.sni_callback = lambda _connection, name, _context: names.append(name or "")
    incoming = ssl.MemoryBIO()
    incoming.write(data)
    with suppress(ssl.SSLError):  # The context has no certificate, so the handshake fails after the callback.
        try:
            context.wrap_bio(incoming, ssl.MemoryBIO(), server_side=True).do_handshake()
        except ssl.SSLWantReadError:
            if not names:
                return None
    return names[0] if names else ""


def _parse_host_header(data: bytes) -> str | None:
    head, separator, _ = data.partition(b"\r\n\r\n")
    if not separator:
        return None
    match = _HOST_HEADER.search(head)
    return match[1].decode(errors="replace") if match else ""
