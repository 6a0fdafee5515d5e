"""Connects a sandbox's private network to the destinations that its configuration allows."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial

from orchestrator.records.check_results import SandboxDenial
from orchestrator.sandbox.network import name_service, routes
from orchestrator.sandbox.network.allow_list import AllowList
from orchestrator.sandbox.network.event_loop import get_event_loop
from orchestrator.sandbox.network.hosts_file import get_literal_address
from orchestrator.sandbox.network.indexes.config import IndexConfig
from orchestrator.sandbox.network.indexes.project_files import ProjectFiles
from orchestrator.sandbox.network.packet_monitor import PacketMonitor
from orchestrator.sandbox.network.refusals import RefusalLog
from orchestrator.sandbox.network.router import Router
from orchestrator.scenario import SandboxConfig

logger = logging.getLogger(__name__)

_SPARE_LISTENERS = 4
"""For ports 80 and 443, and for two more ports that an index or a lock file names."""
_MAX_LISTENERS = 250  # One message carries at most 253 descriptors.
_MAX_TASKS = 512
_DNS_PORT = 53
_ACCEPT_RETRY_SECONDS = 0.1


class Gateway:
    """The only way out of one private network. Messages call `config` by the name `config_key`."""

    def __init__(self, config: SandboxConfig, config_key: str, indexes: IndexConfig, project: ProjectFiles) -> None:
        self._allow_list = AllowList(config, indexes, project)
        self._refusals = RefusalLog(config_key)
        self._router = Router(self._allow_list, indexes, self._refusals)
        listener_count = self._allow_list.count_listeners() + (0 if config.is_offline else _SPARE_LISTENERS)
        self.socket_types: list[tuple[int, int, int]] = [
            (socket.AF_NETLINK, socket.SOCK_RAW, socket.NETLINK_ROUTE),
            (socket.AF_INET, socket.SOCK_RAW, socket.IPPROTO_TCP),
            (socket.AF_INET, socket.SOCK_DGRAM, 0),
            *[(socket.AF_INET, socket.SOCK_STREAM, 0)] * min(listener_count, _MAX_LISTENERS),
        ]
        """The family, type and protocol of each socket that the launcher must create in the network."""
        self.files = name_service.build_resolver_files()
        """The content of each file that commands must see in place of the host's, by its absolute path."""
        self._loop = get_event_loop()
        self._sockets: list[socket.socket] = []
        self._unbound_sockets: list[socket.socket] = []
        self._listeners: dict[tuple[str, int], socket.socket] = {}
        self._relay_addresses: dict[str, str] = {}
        self._last_host_by_address: dict[str, str] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._monitor: PacketMonitor | None = None
        self._monitor_lock = threading.Lock()

    def start(self, sockets: Sequence[socket.socket]) -> None:
        """Take over the unbound `sockets`, which match `socket_types`. It is called before the first command."""
        self._sockets = list(sockets)
        if len(sockets) != len(self.socket_types):
            raise OSError("the worker has too many open files to create the sandbox's network; raise `ulimit -n`")
        netlink, raw_socket, dns_socket, *self._unbound_sockets = sockets
        addresses = {host: get_literal_address(host) or host for host in self._allow_list.list_literal_hosts()}
        foreign_addresses = {address for address in addresses.values() if not address.startswith("127.")}
        with netlink:
            routes.add_routes(netlink, foreign_addresses)
        self._sockets.remove(netlink)
        for each_socket in self._sockets:
            each_socket.setblocking(False)  # noqa: FBT003
        self._monitor = PacketMonitor(raw_socket, foreign_addresses)
        dns_socket.bind((routes.GATEWAY_ADDRESS, _DNS_PORT))
        for host, address in sorted(addresses.items()):
            for port in self._allow_list.get_access(host).ports:
                self._listen(address, port, host)
        self._watch_socket(raw_socket, self._record_failed_connections)
        self._watch_socket(dns_socket, partial(self._receive_query, dns_socket))

    def take_refusals(self) -> list[SandboxDenial]:
        """Return each destination that was refused since the last call, with the key that allows it."""
        self._record_failed_connections()
        return self._refusals.take_denials()

    def close(self) -> None:
        """Close the sockets and the open connections."""
        with self._monitor_lock:
            self._monitor = None
        asyncio.run_coroutine_threadsafe(self._shut_down(), self._loop)

    async def _shut_down(self) -> None:
        for each_socket in self._sockets:
            self._loop.remove_reader(each_socket)
            each_socket.close()
        self._sockets = []
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._router.close()

    def _watch_socket(self, watched_socket: socket.socket, callback: Callable[[], None]) -> None:
        def add_reader() -> None:
            if watched_socket in self._sockets:
                self._loop.add_reader(watched_socket, callback)

        self._loop.call_soon_threadsafe(add_reader)

    def _start_task(self, coroutine: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = self._loop.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _record_failed_connections(self) -> None:
        with self._monitor_lock:
            for address, port in self._monitor.read_failed_destinations() if self._monitor else ():
                if address.startswith("127."):
                    self._refusals.add_loopback_port(port)
                elif address != routes.SANDBOX_ADDRESS and (address, port) != (routes.GATEWAY_ADDRESS, _DNS_PORT):
                    self._refusals.add_host(self._last_host_by_address.get(address, address), port)

    def _receive_query(self, dns_socket: socket.socket) -> None:
        async def send_response(packet: bytes, sender: tuple[str, int]) -> None:
            if response := await name_service.answer_query(packet, self._resolve_host):
                with suppress(OSError):
                    dns_socket.sendto(response, sender)

        with suppress(OSError):
            packet, sender = dns_socket.recvfrom(4096)
            if len(self._tasks) < 2 * _MAX_TASKS:
                self._start_task(send_response(packet, sender))

    async def _resolve_host(self, host: str) -> str | None:
        """Return the address of `host` in the sandbox, and listen on its ports. Until then, commands can bind them."""
        access = await self._router.find_access(host)
        if not access.ports and host.endswith(".localhost"):  # systemd-resolved gives this answer on the host.
            return "127.0.0.1"
        if not access.ports:
            self._refusals.add_host(host)
            return None
        address = routes.GATEWAY_ADDRESS
        if access.relay_ports:  # Only the address can identify the host, because the protocol is unknown.
            index = routes.FIRST_RELAY_INDEX + len(self._relay_addresses)
            if host not in self._relay_addresses and index >= routes.SUBNET.num_addresses - 1:
                self._refusals.add_refusal(host, f"The sandbox has no address left for {host}.")
                return None
            address = self._relay_addresses.setdefault(host, str(routes.SUBNET[index]))
        self._last_host_by_address[address] = host
        for port in access.ports:
            self._listen(address, port, host if access.relay_ports else None)
        return address

    def _listen(self, address: str, port: int, host: str | None) -> None:
        if (address, port) in self._listeners:
            return
        if not self._unbound_sockets:
            self._refusals.add_refusal(
                f"port {port}", f"The sandbox cannot forward port {port}, because too many ports are in use."
            )
            return
        listener = self._unbound_sockets[-1]
        try:
            listener.bind((address, port))
            listener.listen(socket.SOMAXCONN)
        except OSError as error:
            self._refusals.add_refusal(f"port {port}", f"The sandbox cannot forward port {port}: {error.strerror}.")
            return
        self._listeners[address, port] = self._unbound_sockets.pop()
        self._watch_socket(listener, partial(self._accept_connection, listener, host, port))

    def _accept_connection(self, listener: socket.socket, host: str | None, port: int) -> None:
        if len(self._tasks) < _MAX_TASKS:
            with suppress(OSError):
                connection, _ = listener.accept()
                task = self._start_task(self._serve_connection(connection, host, port))
                task.add_done_callback(lambda _: connection.close())
                return
        # Further connections wait in the backlog, so that one sandbox cannot use all of the worker's descriptors.
        self._loop.remove_reader(listener)
        callback = partial(self._accept_connection, listener, host, port)
        self._loop.call_later(_ACCEPT_RETRY_SECONDS, self._watch_socket, listener, callback)

    async def _serve_connection(self, connection: socket.socket, host: str | None, port: int) -> None:
        try:
            connection.setblocking(False)  # noqa: FBT003
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await self._router.serve_connection(connection, host, port)
        except OSError as error:
            logger.info("A connection from the sandbox to port %d failed: %s", port, error)
