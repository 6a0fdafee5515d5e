"""Connects the MCP client to a remote server.

The connection starts outside the sandbox, so no URL, redirect or DNS answer may lead it to a private address.
"""

import logging
import socket
from collections.abc import AsyncIterator, Container, Mapping
from contextlib import asynccontextmanager
from ipaddress import ip_address

import anyio
import httpx2
from mcp.client._transport import TransportStreams
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from orchestrator.agent.tools.mcp.server import MAX_MESSAGE_BYTES, McpServerError
from orchestrator.search.pages import CONNECT_TIMEOUT_SECONDS, is_public_address

logger = logging.getLogger(__name__)

_DEFAULT_PORT_BY_SCHEME = {"http": 80, "https": 443}


@asynccontextmanager
async def open_transport(
    url: str, headers: Mapping[str, str], loopback_ports: Container[int], *, is_sse: bool
) -> AsyncIterator[TransportStreams]:
    """Connect to `url` with Streamable HTTP or, with `is_sse`, with the older SSE transport."""
    if not all(f"{name}{value}".isascii() and f"{name}{value}".isprintable() for name, value in headers.items()):
        raise McpServerError("has a header with a line break or a non-ASCII character")

    def create_client(*_: object, **__: object) -> httpx2.AsyncClient:
        # Without `trust_env`, the client uses neither the worker's proxies nor its .netrc.
        return httpx2.AsyncClient(
            transport=_CheckedTransport(loopback_ports),
            headers=headers,
            timeout=httpx2.Timeout(None, connect=CONNECT_TIMEOUT_SECONDS),
            trust_env=False,
        )

    if is_sse:
        async with sse_client(url, httpx_client_factory=create_client, max_sse_event_size=MAX_MESSAGE_BYTES) as streams:
            yield streams
    else:
        async with (
            create_client() as client,
            streamable_http_client(url, http_client=client, max_sse_event_size=MAX_MESSAGE_BYTES) as streams,
        ):
            yield streams


class _CheckedTransport(httpx2.AsyncHTTPTransport):
    """Sends each request to an address that it has checked, and limits the size of the response."""

    def __init__(self, loopback_ports: Container[int]) -> None:
        super().__init__()
        self._loopback_ports = loopback_ports

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        *first_addresses, last_address = await self._resolve_addresses(request.url)
        for address in first_addresses:
            try:
                return await self._send_request(request, address)
            except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
                logger.debug(
                    "Cannot connect to %s at %s (%r); trying its next address", request.url.host, address, error
                )
        return await self._send_request(request, last_address)

    async def _resolve_addresses(self, url: httpx2.URL) -> list[str]:
        if url.scheme not in _DEFAULT_PORT_BY_SCHEME or not url.host:
            raise McpServerError("has a `url` that does not start with http:// or https://")
        port = url.port or _DEFAULT_PORT_BY_SCHEME[url.scheme]
        address_infos = await anyio.getaddrinfo(url.raw_host, port, type=socket.SOCK_STREAM)
        addresses = list(dict.fromkeys(str(socket_address[0]) for *_, socket_address in address_infos))
        for address in addresses:
            if ip_address(address).is_loopback:
                if port not in self._loopback_ports:
                    raise McpServerError(f"is on the host's loopback. To allow it, add {port} to the sandbox's `ports`")
            elif not is_public_address(address):
                raise McpServerError(f"is at {url.host}, which is a private address")
        return addresses

    async def _send_request(self, request: httpx2.Request, address: str) -> httpx2.Response:
        pinned_request = httpx2.Request(
            request.method,
            request.url.copy_with(host=address),
            headers=request.headers,
            stream=request.stream,
            extensions={**request.extensions, "sni_hostname": request.url.raw_host.decode()},
        )
        pinned_request.headers["Accept-Encoding"] = "identity"  # The size limit applies before decompression.
        response = await super().handle_async_request(pinned_request)
        if problem := _find_response_problem(request, response):
            await response.aclose()
            raise McpServerError(problem)
        # An event stream stays open, and the SDK limits each of its events.
        is_event_stream = response.headers.get("content-type", "").lower().startswith("text/event-stream")
        if not (is_event_stream and response.status_code == httpx2.codes.OK):
            assert isinstance(response.stream, httpx2.AsyncByteStream)
            response.stream = _LimitedStream(response.stream)
        return response


def _find_response_problem(request: httpx2.Request, response: httpx2.Response) -> str:
    if response.headers.get("content-encoding", "identity").lower() != "identity":
        return "sent a compressed response, which was not requested"
    if response.status_code == httpx2.codes.UNAUTHORIZED:
        return f"answered {request.method} with HTTP 401. Give it a token in `headers`; OAuth is not supported"
    return ""


class _LimitedStream(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        byte_count = 0
        async for chunk in self._stream:
            byte_count += len(chunk)
            if byte_count > MAX_MESSAGE_BYTES:
                raise McpServerError(f"sent a message that exceeds the limit of {MAX_MESSAGE_BYTES // 10**6} MB")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
