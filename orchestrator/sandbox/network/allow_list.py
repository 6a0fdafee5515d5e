"""Decides which ports of which hosts a sandbox may reach."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from orchestrator.sandbox.network.hosts_file import get_literal_address
from orchestrator.sandbox.network.indexes.config import IndexConfig, skip_invalid_file
from orchestrator.sandbox.network.indexes.defaults import TOOL_NAMES, find_default_indexes
from orchestrator.sandbox.network.indexes.downloads import get_downloads
from orchestrator.sandbox.network.indexes.model import DEFAULT_PORTS, HOST_PATTERN, Index, Origin
from orchestrator.sandbox.network.indexes.project_files import ProjectFiles, add_project_indexes
from orchestrator.scenario import SandboxConfig

if TYPE_CHECKING:
    from orchestrator.sandbox.network.index_client import IndexClient


@dataclass
class HostAccess:
    """The allowed ports of a host."""

    web_ports: set[int] = field(default_factory=set)
    """Ports for HTTP and TLS, on which the request names its host."""
    relay_ports: set[int] = field(default_factory=set)
    """Ports for any protocol."""
    unrestricted_ports: set[int] = field(default_factory=set)
    """The ports that the user has listed. The others belong to an index, and accept only reading requests."""
    may_be_local: bool = False
    """Whether the user has named this very host, so that it may resolve to a local address."""

    @property
    def ports(self) -> set[int]:
        return self.web_ports | self.relay_ports


class AllowList:
    """The destinations of one gateway. Its coroutines run on the gateway's loop."""

    def __init__(self, config: SandboxConfig, index_config: IndexConfig, project: ProjectFiles) -> None:
        self._is_offline = config.is_offline
        self._index_config = index_config
        self._project = project
        self._entries = [("localhost", str(port)) for port in config.ports]
        self._entries += (entry.partition(":")[::2] for entry in config.allowed_hosts)
        self._indexes = dict.fromkeys(() if config.is_offline else index_config.indexes)
        self._contacted_indexes: dict[Index, None] = {}

    def list_literal_hosts(self) -> set[str]:
        """Return the configured hosts that commands reach without a DNS query."""
        hosts = (*(host for host, _ in self._entries), *(index.origin.host for index in self._indexes))
        return set(filter(get_literal_address, hosts))

    def count_listeners(self) -> int:
        """Return the number of listening sockets that the configured hosts may need."""
        origins = {index.origin for index in self._indexes if index.origin.port not in DEFAULT_PORTS.values()}
        count = len(origins) + sum(len(self.get_access(host).ports) for host in self.list_literal_hosts())
        for host, port in self._entries:
            if port and not get_literal_address(host):
                # Each host with a relay has its own address, and so its own web ports. A wildcard has several.
                count += 12 if host.startswith("*") else 3
        return count

    def get_access(self, host: str) -> HostAccess:
        """Return the access to `host` by the configuration and by the indexes that are known so far."""
        access = HostAccess()
        for pattern, port in self._entries:
            if fnmatchcase(host, pattern):
                access.relay_ports.update([int(port)] if port else ())
                access.web_ports.update(() if port else DEFAULT_PORTS.values())
                access.may_be_local |= pattern == host
        access.unrestricted_ports = access.ports
        for index in self._indexes:
            if index.origin.host == host:
                access.web_ports.add(index.origin.port)
                access.may_be_local |= index in self._index_config.indexes
        access.web_ports.update(origin.port for origin in self._list_download_origins() if origin.host == host)
        return access

    async def find_access(self, host: str, get_client: Callable[[], IndexClient]) -> HostAccess:
        """Return the access to `host`. For an unknown host, consult the tools, the project and the indexes in use."""
        if not HOST_PATTERN.fullmatch(host):
            return HostAccess()
        if self._is_offline or "." not in host:
            return self.get_access(host)
        for source in self._list_index_sources():
            if self.get_access(host).web_ports:
                break
            self._indexes |= dict.fromkeys(await asyncio.shield(source()))
        if not self.get_access(host).ports:
            await asyncio.gather(*(get_client().probe_index(index) for index in self._contacted_indexes))
        return self.get_access(host)

    def record_contact(self, origin: Origin) -> list[Index]:
        """Return the indexes at `origin`, which may be probed from now on."""
        indexes = [index for index in self._indexes if index.origin == origin]
        self._contacted_indexes |= dict.fromkeys(indexes)
        return indexes

    def _list_index_sources(self) -> Iterable[Callable[[], asyncio.Future[list[Index]]]]:
        # npm and Go report the configured index, if there is one, so its change must invalidate the cache.
        configured_indexes = (index for index in self._index_config.indexes if index.kind in ("npm", "go"))
        cache_key = (self._index_config.environ.get("PATH"), *configured_indexes)
        for tool in TOOL_NAMES:
            if tool not in self._index_config.redirected_tools:
                yield partial(_find_tool_indexes, tool, cache_key)
        yield partial(_find_project_indexes, self._project, self._index_config)

    def _list_download_origins(self) -> list[Origin]:
        return [origin for index in self._indexes for origin in get_downloads(index).sample_urls]


@lru_cache(maxsize=64)
def _find_tool_indexes(tool: str, _cache_key: object) -> asyncio.Future[list[Index]]:
    return asyncio.get_running_loop().run_in_executor(None, find_default_indexes, tool)


@lru_cache(maxsize=16)
def _find_project_indexes(project: ProjectFiles, user_config: IndexConfig) -> asyncio.Future[list[Index]]:
    def read_indexes() -> list[Index]:
        config = IndexConfig(user_config.environ)
        with skip_invalid_file("the project's files"):
            add_project_indexes(config, project.read_all())
        return list(dict.fromkeys(config.indexes))

    return asyncio.get_running_loop().run_in_executor(None, read_indexes)
