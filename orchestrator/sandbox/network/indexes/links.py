"""Finds the download URLs in an index's responses. Only the fields that the index itself controls are read."""

import html
import json
import re
from urllib.parse import urldefrag, urljoin

from orchestrator.sandbox.network.indexes.model import IndexKind

_HREF = re.compile(r"<a\s[^>]*?\bhref=[\"']([^\"']+)", re.IGNORECASE)
_DISTRIBUTION_SUFFIXES = (".whl", ".tar.gz", ".zip", ".tar.bz2", ".tgz")


def can_have_links(kind: IndexKind, url: str, content_type: str) -> bool:
    """Return whether a response may be a document that names downloads."""
    if kind == "cargo":
        return url.endswith("/config.json")
    return kind in ("python", "npm") and content_type.endswith(("json", "html"))


def list_download_urls(kind: IndexKind, url: str, body: bytes) -> list[str]:
    """Return the downloads that the document at `url` names. For Cargo, that is the directory of all crates."""
    try:
        if kind == "python":
            links = _list_python_links(url, body)
            return [link for link in links if link.partition("?")[0].endswith(_DISTRIBUTION_SUFFIXES)]
        document = json.loads(body)
        if kind == "cargo":
            return [urljoin(url, document["dl"].partition("{")[0])]
        manifests = document["versions"].values() if "versions" in document else [document]
        return [urljoin(url, manifest["dist"]["tarball"]) for manifest in manifests]
    except ValueError, LookupError, TypeError, AttributeError:  # It is another kind of document.
        return []


def list_page_links(url: str, body: bytes) -> list[str]:
    """Return the absolute URL of each link on an HTML page."""
    return [urldefrag(urljoin(url, html.unescape(href))).url for href in _HREF.findall(body.decode(errors="replace"))]


def _list_python_links(url: str, body: bytes) -> list[str]:
    if body.lstrip().startswith(b"{"):
        return [urldefrag(urljoin(url, file["url"])).url for file in json.loads(body)["files"]]
    return list_page_links(url, body)
