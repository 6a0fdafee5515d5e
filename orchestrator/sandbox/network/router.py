"""Forwards the connections that a sandbox has made to the gateway."""

import socket
from functools import partial
from typing import TYPE_CHECKING

from orchestrator.sandbox.network import upstream
from orchestrator.sandbox.network.allow_list import AllowList, HostAccess
from orchestrator.sandbox.network.first_bytes import peek_destination
from orchestrator.sandbox.network.indexes.config import IndexConfig
from orchestrator.sandbox.network.indexes.model import Origin, remove_url_logins
from orchestrator.sandbox.network.refusals import RefusalLog
from orchestrator.text import truncate_line

if TYPE_CHECKING:
    from orchestrator.sandbox.network.index_client import IndexClient


class Router:
    """Checks each connection against the allow list, and connects to its host by name."""

    def __init__(self, allow_list: AllowList, index_config: IndexConfig, refusals: RefusalLog) -> None:
        self._allow_list = allow_list
        self._index_config = index_config
        self._refusals = refusals
        self._client: IndexClient | None = None

    async def find_access(self, host: str) -> HostAccess:
        return await self._allow_list.find_access(host, self._get_client)

    async def serve_connection(self, connection: socket.socket, host: str | None, port: int) -> None:
        """Serve a connection to `port`. `host` is None on the shared address, where the request names the host."""
        if host and port in (access := self._allow_list.get_access(host)).relay_ports:
            origin = Origin("https", host, port)  # A tunnel takes the proxy for HTTPS.
            if not self._has_login(host, port):
                self._allow_list.record_contact(origin)
                self._allow_list.record_contact(origin._replace(scheme="http"))
                await self._open_tunnel(connection, origin, access)
                return
        if not (destination := await peek_destination(connection)):
            return
        scheme, requested_host = destination
        origin = Origin(scheme, host or requested_host, port)
        access = await self.find_access(origin.host)
        if port not in access.ports:
            self._refusals.add_host(origin.host, port)
            return
        indexes = self._allow_list.record_contact(origin)
        is_read_only = port not in access.unrestricted_ports
        if is_read_only:
            is_relayed = True
        elif scheme == "http":
            is_relayed = bool(indexes or upstream.find_proxy_url(self._index_config, origin))
        else:
            is_relayed = bool(indexes) and any(login.origin == origin for login in self._index_config.logins)
        if not is_relayed:
            await self._open_tunnel(connection, origin, access)
            return
        from orchestrator.sandbox.network.http_relay import HttpRelay

        report_error = partial(self._report_error, origin)
        try:
            if not access.may_be_local:
                await upstream.resolve_remote_host(self._index_config, origin)
        except OSError as error:
            report_error(error)
            return
        refuse_write = partial(self._refusals.add_write_request, origin) if is_read_only else None
        await HttpRelay(self._get_client(), origin, indexes, report_error, refuse_write).serve_connection(connection)

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    def _has_login(self, host: str, port: int) -> bool:
        return any(login.origin[1:] == (host, port) for login in self._index_config.logins)

    async def _open_tunnel(self, connection: socket.socket, origin: Origin, access: HostAccess) -> None:
        try:
            stream = await upstream.open_upstream(self._index_config, origin, may_be_local=access.may_be_local)
        except OSError as error:
            self._report_error(origin, error)
        else:
            await upstream.relay_streams(connection, stream)

    def _report_error(self, origin: Origin, error: Exception) -> str:
        reason = truncate_line(remove_url_logins(str(error)), 200) or type(error).__name__
        sentence = f"The sandbox allows {origin.host}:{origin.port}, but the worker cannot connect to it: {reason}"
        if isinstance(error, upstream.LocalAddressError):
            self._refusals.add_host(origin.host, origin.port, f", because {reason}")
        else:
            self._refusals.add_refusal(origin.host, sentence)
        return sentence

    def _get_client(self) -> IndexClient:
        from orchestrator.sandbox.network.index_client import IndexClient

        self._client = self._client or IndexClient(self._index_config)
        return self._client
