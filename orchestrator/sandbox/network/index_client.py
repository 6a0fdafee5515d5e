"""Sends the worker's HTTP requests to indexes, adds their logins, and learns their download hosts."""

import asyncio
import logging
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import unquote, urljoin

import aiohttp
from multidict import CIMultiDict
from yarl import URL

from orchestrator.sandbox.network import tls, upstream
from orchestrator.sandbox.network.indexes import links
from orchestrator.sandbox.network.indexes.config import IndexConfig
from orchestrator.sandbox.network.indexes.downloads import get_downloads, is_linked, record_downloads
from orchestrator.sandbox.network.indexes.model import Index, Login, Origin, is_below_path

logger = logging.getLogger(__name__)

MAX_DOCUMENT_BYTES = 8_000_000
_READ_METHODS = ("GET", "HEAD")
_METHOD_OVERRIDE = re.compile(r"x-(http-)?method(-override)?|x-(original|rewrite)-url", re.IGNORECASE)
_PROBE_TIMEOUT_SECONDS = 20
_MAX_REDIRECTS = 5
_SAMPLE_PATHS = {
    "python": "/pip/",
    "npm": "/semver",
    "cargo": "/config.json",
    "go": "/golang.org/x/text/@v/v0.14.0.zip",
    "maven": "/junit/junit/4.13.2/junit-4.13.2.jar",
}
"""The path of a package that each mirror of the public index has."""


class IndexClient:
    """The HTTP client of one gateway."""

    def __init__(self, config: IndexConfig) -> None:
        self._config = config
        self._session = aiohttp.ClientSession(
            auto_decompress=False,
            cookie_jar=aiohttp.DummyCookieJar(),
            skip_auto_headers=("Accept-Encoding", "Content-Type"),
            timeout=aiohttp.ClientTimeout(sock_connect=upstream.CONNECT_TIMEOUT_SECONDS),
            read_bufsize=upstream.CHUNK_BYTES,
            max_field_size=65536,
        )

    async def close(self) -> None:
        await self._session.close()

    async def send_request(
        self, method: str, origin: Origin, target: str, headers: CIMultiDict[str], body: object = None
    ) -> aiohttp.ClientResponse:
        """Send a request for the path and query `target`. It gets a login only if it cannot change the index."""
        is_read = is_read_request(method, target, headers, has_body=body is not None)
        if is_read and (login := self._find_login(origin, target.partition("?")[0])):
            headers["Authorization"] = login.authorization
        is_verified = origin.scheme == "https" and origin.host not in self._config.unverified_hosts
        return await self._session.request(
            method,
            URL(origin.url + target, encoded=True),
            headers=headers,
            data=body,
            allow_redirects=False,
            proxy=upstream.find_proxy_url(self._config, origin),
            ssl=tls.create_client_context(self._config) if is_verified else False,
        )

    async def learn_downloads(self, index: Index, response: aiohttp.ClientResponse) -> bytes:
        """Record the downloads that a response of `index` names, and return the part of its body that was read."""
        url = str(response.url)
        # With a query, a client could choose the target of a redirect.
        if response.method not in _READ_METHODS or response.url.raw_query_string:
            return b""
        if location := _get_redirect_url(response):
            record_downloads(index, [location])
        if response.status != 200 or not links.can_have_links(index.kind, url, response.content_type):
            return b""
        body = await _read_document(response)
        document = _decompress(body, response.headers.get("Content-Encoding", ""))
        record_downloads(index, await asyncio.to_thread(links.list_download_urls, index.kind, url, document))
        return body

    async def probe_index(self, index: Index) -> None:
        """Learn the download hosts of `index` from a sample package. A request that was answered is not repeated."""
        downloads = get_downloads(index)
        try:
            async with asyncio.timeout(_PROBE_TIMEOUT_SECONDS), downloads.probe_lock:
                if not downloads.sample_urls and index.kind in _SAMPLE_PATHS:
                    await self._probe_sample(index)
                for url in list(downloads.sample_urls.values()):
                    await self._probe_url(index, url)
        except (aiohttp.ClientError, OSError, ValueError) as error:
            logger.warning("Cannot find the download hosts of %s: %s", index.origin.url, type(error).__name__)

    async def _probe_sample(self, index: Index) -> None:
        index_url = index.origin.url + index.path
        await self._probe_url(index, index_url + _SAMPLE_PATHS[index.kind])
        if index.kind == "python" and not get_downloads(index).sample_urls:
            # This is no mirror. Its root is a page of files, or a list of projects.
            root_url = index_url if index_url.endswith(".html") else f"{index_url}/"
            project_urls = links.list_page_links(root_url, await self._probe_url(index, root_url))
            for url in [url for url in project_urls if url.startswith(root_url)][:1]:
                await self._probe_url(index, url)

    async def _probe_url(self, index: Index, url: str) -> bytes:
        """Request `url`, follow its redirects, and return the body if it is a document of `index`."""
        probed_urls = get_downloads(index).probed_urls
        for _ in range(_MAX_REDIRECTS):
            if url in probed_urls or not (origin := Origin.parse(url)):
                break
            if origin != index.origin:
                await upstream.resolve_remote_host(self._config, origin)
            target = URL(url, encoded=True).raw_path_qs
            async with await self.send_request("GET", origin, target, CIMultiDict()) as response:
                body = await self.learn_downloads(index, response) if origin == index.origin else b""
                if response.status < 500:
                    probed_urls.add(url)
                if not (location := _get_redirect_url(response)):
                    return body
            record_downloads(index, [location])
            url = location
        return b""

    def _find_login(self, origin: Origin, path: str) -> Login | None:
        logins = [login for login in self._config.logins if login.origin == origin]
        paths = [path]
        for index in self._config.indexes:
            if logins and index.origin == origin and is_linked(index, path):
                paths.append(index.path)
        matches = (login for login in logins if any(is_below_path(candidate, login.path) for candidate in paths))
        return max(matches, key=lambda login: len(login.path), default=None)


def is_read_request(method: str, target: str, headers: Mapping[str, str], *, has_body: bool) -> bool:
    """Return whether a request is a GET or HEAD that has no body, and that no server takes for another method."""
    has_override = re.search(r"[?&;][_.]method=", unquote(target)) or any(map(_METHOD_OVERRIDE.fullmatch, headers))
    return method in _READ_METHODS and not has_body and not has_override


def _get_redirect_url(response: aiohttp.ClientResponse) -> str | None:
    location = response.headers.get("Location")
    return urljoin(str(response.url), location) if location and 300 <= response.status < 400 else None


async def _read_document(response: aiohttp.ClientResponse) -> bytes:
    body = bytearray()
    while len(body) < MAX_DOCUMENT_BYTES and (chunk := await response.content.readany()):
        body += chunk
    return bytes(body)


def _decompress(body: bytes, encoding: str) -> bytes:
    if encoding == "gzip":
        with suppress(zlib.error):
            return zlib.decompressobj(wbits=31).decompress(body, MAX_DOCUMENT_BYTES)
    return body
