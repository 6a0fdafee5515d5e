"""Opens the worker's connections to allowed hosts, through the worker's proxy if it has one."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from orchestrator.sandbox.network.hosts_file import get_literal_address
from orchestrator.sandbox.network.indexes.config import IndexConfig
from orchestrator.sandbox.network.indexes.model import Origin, get_url_login

type Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]

CHUNK_BYTES = 256 * 1024
CONNECT_TIMEOUT_SECONDS = 30


class LocalAddressError(OSError):
    """A host that the user has not named resolves to the worker's own machine or link."""


def find_proxy_url(config: IndexConfig, origin: Origin) -> str | None:
    """Return the URL of the proxy through which the worker reaches `origin`, if there is one."""

    def get_setting(name: str) -> str:
        return config.environ.get(name) or config.environ.get(name.upper(), "")

    url = get_setting(f"{origin.scheme}_proxy") or get_setting("all_proxy") or config.proxy_url
    is_loopback = (get_literal_address(origin.host) or "").startswith("127.")
    if not url or is_loopback:
        return None
    if proxy_bypass_environment(f"{origin.host}:{origin.port}", {"no": get_setting("no_proxy")}):
        return None
    return url if "://" in url else f"http://{url}"


async def resolve_remote_host(config: IndexConfig, origin: Origin) -> list[str]:
    """Return the addresses of a host that must not be local. Behind a proxy, a name is left for the proxy to resolve.

    Raises:
        LocalAddressError: An address is on the loopback or is link-local.
    """
    if literal_address := get_literal_address(origin.host):
        addresses = [literal_address]
    elif find_proxy_url(config, origin):
        return [origin.host]
    else:
        results = await asyncio.get_running_loop().getaddrinfo(origin.host, origin.port, type=socket.SOCK_STREAM)
        addresses = [str(result[4][0]) for result in results]
    for address in map(ip_address, addresses):
        address = (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
        if address.is_loopback or address.is_link_local or address.is_unspecified:
            raise LocalAddressError(f"it resolves to the local address {address}")
    return addresses


async def open_upstream(config: IndexConfig, origin: Origin, *, may_be_local: bool) -> Stream:
    """Connect to `origin`. An address that was checked is not resolved again."""
    async with asyncio.timeout(CONNECT_TIMEOUT_SECONDS):
        hosts = [origin.host] if may_be_local else await resolve_remote_host(config, origin)
        if proxy_url := find_proxy_url(config, origin):
            return await _open_proxy_tunnel(config, proxy_url, origin)
        for host in hosts[:-1]:
            with suppress(OSError):
                return await asyncio.wait_for(_open_connection(host, origin.port), CONNECT_TIMEOUT_SECONDS / 10)
        return await _open_connection(hosts[-1], origin.port)


async def relay_streams(client: socket.socket, upstream: Stream) -> None:
    """Copy data in both directions until both have ended or one fails, and close `upstream`."""
    loop = asyncio.get_running_loop()
    reader, writer = upstream

    async def copy_requests() -> None:
        while data := await loop.sock_recv(client, CHUNK_BYTES):
            writer.write(data)
            await writer.drain()
        if writer.can_write_eof():
            writer.write_eof()

    async def copy_responses() -> None:
        while data := await reader.read(CHUNK_BYTES):
            await loop.sock_sendall(client, data)
        client.shutdown(socket.SHUT_WR)

    try:
        with suppress(OSError):  # Either side may reset its connection.
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(copy_requests())
                tasks.create_task(copy_responses())
        writer.close()
    except BaseException:
        writer.transport.abort()
        raise


async def _open_connection(host: str, port: int) -> Stream:
    return await asyncio.open_connection(host, port, limit=CHUNK_BYTES, happy_eyeballs_delay=0.25)


async def _open_proxy_tunnel(config: IndexConfig, proxy_url: str, origin: Origin) -> Stream:
    if not (proxy := Origin.parse(proxy_url)):
        raise OSError("the worker's proxy does not have an http or https URL")
    reader, writer = await _open_connection(proxy.host, proxy.port)
    try:
        if proxy.scheme == "https":
            from orchestrator.sandbox.network import tls

            await writer.start_tls(tls.create_client_context(config), server_hostname=proxy.host)
        lines = [f"CONNECT {origin.host}:{origin.port} HTTP/1.1", f"Host: {origin.host}:{origin.port}"]
        if authorization := get_url_login(proxy_url):
            lines.append(f"Proxy-Authorization: {authorization}")
        writer.write("\r\n".join((*lines, "", "")).encode())
        try:
            status = (await reader.readuntil(b"\r\n\r\n"))[9:12].decode(errors="replace")
        except (EOFError, asyncio.LimitOverrunError) as error:
            raise OSError("the worker's proxy sent no valid response") from error
        if not status.startswith("2"):
            raise OSError(f"the worker's proxy answered with status {status!a}")
    except BaseException:
        writer.transport.abort()
        raise
    return reader, writer
