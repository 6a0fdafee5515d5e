"""Remembers where each index keeps its files."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import urlsplit

from orchestrator.sandbox.network.indexes.model import Index, Origin, is_below_path

_MAX_DOWNLOAD_ORIGINS = 32


@dataclass
class IndexDownloads:
    """What an index has said about the location of its files."""

    sample_urls: dict[Origin, str] = field(default_factory=dict)
    """One URL on each download host."""
    linked_paths: set[str] = field(default_factory=set)
    """The files and directories on the index's own origin. They get its login."""
    probed_urls: set[str] = field(default_factory=set)
    probe_lock: asyncio.Lock = field(default_factory=asyncio.Lock)


@lru_cache(maxsize=256)
def get_downloads(index: Index) -> IndexDownloads:
    """Return the record of `index`, which all gateways share."""
    return IndexDownloads()


def is_linked(index: Index, path: str) -> bool:
    """Return whether `index` has named `path`, on its own origin, as a download."""
    linked_paths = get_downloads(index).linked_paths
    if index.kind == "cargo":
        return any(is_below_path(path, directory.rstrip("/")) for directory in linked_paths)
    return path.removesuffix(".metadata") in linked_paths


def record_downloads(index: Index, urls: Iterable[str]) -> None:
    """Record that `index` has named `urls` as downloads."""
    downloads = get_downloads(index)
    for url in urls:
        if not (origin := Origin.parse(url)):
            continue
        if len(downloads.sample_urls) < _MAX_DOWNLOAD_ORIGINS:
            downloads.sample_urls.setdefault(origin, url)
        if origin == index.origin and not is_below_path(path := urlsplit(url).path, index.path):
            downloads.linked_paths.add(path)
