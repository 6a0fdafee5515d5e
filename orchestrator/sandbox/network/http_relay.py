"""Relays the HTTP requests of one connection to one origin."""

import asyncio
import socket
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

import aiohttp
from aiohttp import web
from multidict import CIMultiDict

from orchestrator.sandbox.network import tls
from orchestrator.sandbox.network.index_client import IndexClient, is_read_request
from orchestrator.sandbox.network.indexes.downloads import is_linked
from orchestrator.sandbox.network.indexes.model import Index, Origin, is_below_path

_HOP_HEADERS = frozenset(("connection", "keep-alive", "proxy-connection", "te", "transfer-encoding", "upgrade"))
_DROPPED_REQUEST_HEADERS = _HOP_HEADERS | {"host", "expect", "forwarded", "x-forwarded-host"}
_LOGIN_HEADERS = frozenset(("set-cookie", "authorization"))
"""A session cookie would give commands the rights of the login."""
_AUDIT_PATHS = tuple(f"/-/npm/v1/security/{name}" for name in ("advisories/bulk", "audits", "audits/quick"))
"""npm, pnpm and Yarn query these with POST. They store nothing."""


class _RequestHandler(web.RequestHandler):
    """An HTTP server connection whose end can be awaited."""

    closed: asyncio.Event

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        self.closed.set()


class HttpRelay:
    """Serves a connection as `origin`, which has `indexes`. The Host header of a request has no effect.

    With `refuse_write`, only reading requests pass. It gets the method of any other, and returns the response's text.
    """

    def __init__(
        self,
        client: IndexClient,
        origin: Origin,
        indexes: Sequence[Index],
        report_error: Callable[[Exception], str],
        refuse_write: Callable[[str], str] | None,
    ) -> None:
        self._refuse_write = refuse_write
        self._client = client
        self._origin = origin
        self._indexes = indexes
        self._report_error = report_error

    async def serve_connection(self, connection: socket.socket) -> None:
        """Serve requests until the client closes `connection`."""
        loop = asyncio.get_running_loop()
        server = web.Server(self._relay_request, handler_cancellation=True)
        handler = _RequestHandler(server, loop=loop, access_log=None, auto_decompress=False)  # type: ignore[arg-type]
        handler.closed = asyncio.Event()
        context = tls.create_server_context(self._origin.host) if self._origin.scheme == "https" else None
        transport, _ = await loop.connect_accepted_socket(lambda: handler, connection.dup(), ssl=context)
        try:
            await handler.closed.wait()
        finally:
            transport.abort()

    async def _relay_request(self, request: web.BaseRequest) -> web.StreamResponse:
        if not request.raw_path.startswith("/"):
            return web.Response(status=400, text="The request target must be a path.\n")
        if self._refuse_write and not self._is_reading(request):
            return web.Response(status=403, text=f"{self._refuse_write(request.method)}\n")
        headers = _copy_headers(request.headers, _DROPPED_REQUEST_HEADERS)
        if self._indexes and "gzip" in headers.get("Accept-Encoding", ""):
            headers["Accept-Encoding"] = "gzip"
        if request.headers.get("Expect", "").lower() == "100-continue" and request.transport:
            request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        body = request.content if request.body_exists else None
        target = request.rel_url.raw_path_qs
        try:
            response = await self._client.send_request(request.method, self._origin, target, headers, body)
        except (aiohttp.ClientError, OSError) as error:
            return web.Response(status=502, text=self._report_error(error))
        async with response:
            return await self._relay_response(request, response)

    def _is_reading(self, request: web.BaseRequest) -> bool:
        target = request.rel_url.raw_path_qs
        if request.method == "POST":
            return any(target == index.path + path for index in self._indexes for path in _AUDIT_PATHS)
        return is_read_request(request.method, target, request.headers, has_body=request.body_exists)

    async def _relay_response(self, request: web.BaseRequest, response: aiohttp.ClientResponse) -> web.StreamResponse:
        dropped_headers = _HOP_HEADERS | _LOGIN_HEADERS if self._indexes else _HOP_HEADERS
        reply = web.StreamResponse(status=response.status, headers=_copy_headers(response.headers, dropped_headers))
        path = request.rel_url.raw_path
        # The rest of the host may serve anyone's content, so it cannot name a download host.
        matches = (index for index in self._indexes if is_below_path(path, index.path) or is_linked(index, path))
        index = max(matches, key=lambda index: len(index.path), default=None)
        with suppress(aiohttp.ClientError, OSError):
            # A document is read first, so that its hosts are allowed before the client asks for them.
            first_part = await self._client.learn_downloads(index, response) if index else b""
            await reply.prepare(request)
            await reply.write(first_part)
            async for chunk in response.content.iter_any():
                await reply.write(chunk)
            return reply
        if request.transport:  # The client must not take a partial body as complete.
            request.transport.abort()
        return reply


def _copy_headers(headers: Mapping[str, str], dropped_names: frozenset[str]) -> CIMultiDict[str]:
    return CIMultiDict((name, value) for name, value in headers.items() if name.lower() not in dropped_names)
