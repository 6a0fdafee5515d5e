"""Fetches the main text of a public page.

The worker fetches outside the sandbox, so no URL, redirect or DNS answer may lead it to a private address (SSRF).
"""

import asyncio
import logging
import socket
import warnings
from dataclasses import dataclass, replace
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urldefrag

import httpx2

from orchestrator.search import urls
from orchestrator.search.download import Download, WebError, download_url, run_download
from orchestrator.text import strip_control_characters, truncate_line

logger = logging.getLogger(__name__)

MAX_REDIRECTS = 10
MAX_LINKS = 5000
CONNECT_TIMEOUT_SECONDS = 5
MAX_EXTRACTION_BYTES = 1_000_000
"""Extracting the main text of a larger page would take seconds, so all of its text is returned."""

_REQUEST_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; orchestrator)", "Accept": "text/html,text/*,*/*;q=0.5"}
_TEXT_MEDIA_TYPE_SUFFIXES = ("json", "xml", "javascript", "yaml", "toml")
_DENIED_IPV4_NETWORKS = (
    ip_network("192.0.0.0/24"),  # Reserved for protocols. `is_global` is true for some of it.
    ip_network("168.63.129.16/32"),  # Azure's hosts serve their virtual machines' secrets here.
)
_NAT64_NETWORK = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST_NETWORK = ip_network("2000::/3")


@dataclass(frozen=True)
class Page:
    """The main text of a page, and the absolute URLs that the page links to or mentions."""

    text: str
    links: list[str]


def download_page(url: str) -> Page:
    """Return the page at `url`. Raise WebError if it is private, unreachable or not text."""
    download = run_download(_follow_redirects(url.strip()))
    if not download.response.is_success:
        raise WebError(f"the server answered with HTTP {download.response.status_code}")
    content_type = download.response.headers.get("content-type", "text/html")
    media_type = content_type.partition(";")[0].strip().lower()
    if not media_type.startswith("text/") and not media_type.endswith(_TEXT_MEDIA_TYPE_SUFFIXES):
        raise WebError(f"its content type is {truncate_line(media_type)}, not text")
    try:
        page = _parse_html(download) if "html" in media_type else _parse_plain_text(download)
    except (LookupError, ValueError, RecursionError) as error:  # An untrusted page must not fail a run.
        raise WebError(f"the page can't be read: {truncate_line(str(error))}") from None
    if not page.text.strip():
        raise WebError("the page has no text; it may need a browser")
    text = strip_control_characters(page.text)
    links = dict.fromkeys(filter(urls.get_host, (download.url, *urls.find_urls(text), *page.links)))
    return Page(text, list(links)[:MAX_LINKS])


def is_public_address(address: str) -> bool:
    """Return whether the IP `address`, and any IPv4 address that it embeds, is on the public internet."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        nat64_address = IPv4Address(ip.packed[-4:]) if ip in _NAT64_NETWORK else None
        if embedded_address := ip.ipv4_mapped or ip.sixtofour or nat64_address:
            return is_public_address(str(embedded_address))
        return ip in _GLOBAL_UNICAST_NETWORK and ip.is_global
    return ip.is_global and not ip.is_multicast and not any(ip in network for network in _DENIED_IPV4_NETWORKS)


async def _follow_redirects(initial_url: str) -> Download:
    url = httpx2.URL(initial_url)
    for _ in range(MAX_REDIRECTS + 1):
        download = await _download_from_addresses(url, await _resolve_public_addresses(url))
        if not download.response.has_redirect_location:
            return replace(download, url=str(url))
        url = url.join(download.response.headers["location"])
    raise WebError(f"the URL redirects more than {MAX_REDIRECTS} times")


async def _resolve_public_addresses(url: httpx2.URL) -> list[str]:
    """Return the IP addresses of the host of `url`. Raise WebError unless all of them are public."""
    if url.scheme not in ("http", "https") or not url.host or not 0 <= (url.port or 0) <= 65535:
        raise WebError("only absolute http and https URLs can be fetched")
    address_infos = await asyncio.get_running_loop().getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(socket_address[0]) for *_, socket_address in address_infos))
    if not all(is_public_address(address) for address in addresses):
        raise WebError(f"refused: {url.host} is a private or loopback address")
    return addresses


async def _download_from_addresses(url: httpx2.URL, addresses: list[str]) -> Download:
    """Download `url` from the first of the checked `addresses` that accepts a connection."""
    for address in addresses[:-1]:
        try:
            return await _download_from_address(url, address)
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            logger.debug("cannot connect to %s at %s (%r); trying its next address", url.host, address, error)
    return await _download_from_address(url, addresses[-1])


async def _download_from_address(url: httpx2.URL, address: str) -> Download:
    """Download `url` from `address`. A second lookup of the host name could return a private one (DNS rebinding)."""
    # With an explicit transport the client ignores proxies, which would do their own lookup.
    client = httpx2.AsyncClient(transport=httpx2.AsyncHTTPTransport())
    return await download_url(
        client,
        url.copy_with(host=address),
        headers=_REQUEST_HEADERS | {"Host": url.netloc.decode()},
        extensions={"sni_hostname": url.raw_host.decode()},
        timeout=httpx2.Timeout(None, connect=CONNECT_TIMEOUT_SECONDS),
    )


def _parse_plain_text(download: Download) -> Page:
    return Page(download.text, list(urls.find_markdown_links(download.text, download.url)))


def _parse_html(download: Download) -> Page:
    warnings.filterwarnings("ignore", "SOCKS support")  # From trafilatura's own downloader, which is not used.
    import trafilatura  # It is slow to import, and most steps fetch no page.

    # Without a charset in the header, trafilatura detects it from the bytes.
    html = download.text if download.response.charset_encoding else download.body
    tree = trafilatura.load_html(html)
    if tree is None:
        return Page("", [])
    tree.make_links_absolute(download.url, handle_failures="discard")
    links = []
    for anchor in tree.findall(".//a[@href]"):
        target_url = urldefrag(anchor.get("href")).url
        if target_url == urldefrag(download.url).url:
            anchor.drop_tag()  # The URL of a link within the page would only cost tokens.
        else:
            links.append(target_url)
    main_text = None
    if len(html) <= MAX_EXTRACTION_BYTES:
        main_text = trafilatura.extract(tree, output_format="markdown", fast=True, include_links=True)
    return Page(main_text or trafilatura.html2txt(html), links)
