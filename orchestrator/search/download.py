"""HTTP downloads with limits on size and total time, for both search engines and pages."""

import asyncio
from collections.abc import Coroutine
from dataclasses import dataclass
from typing import Any

import httpx2

from orchestrator.errors import OrchestratorError
from orchestrator.text import truncate_line

MAX_DOWNLOAD_BYTES = 5_000_000
DOWNLOAD_TIMEOUT_SECONDS = 30.0
MAX_ERROR_CHARACTERS = 300


class WebError(OrchestratorError):
    """A search or a download failed, or was refused."""


@dataclass(frozen=True)
class Download:
    """A response with its complete, decompressed body."""

    response: httpx2.Response
    body: bytes
    url: str

    @property
    def text(self) -> str:
        return self.body.decode(self.response.encoding or "utf-8", "replace")


def run_download(download: Coroutine[Any, Any, Download]) -> Download:
    """Run `download` with a timeout on its total time, and raise WebError for any network failure.

    A socket timeout would not do: it restarts with each byte, so a slow server could exceed it indefinitely.
    """
    try:
        return asyncio.run(asyncio.wait_for(download, DOWNLOAD_TIMEOUT_SECONDS))
    except TimeoutError:
        raise WebError(f"the download timed out after {DOWNLOAD_TIMEOUT_SECONDS:g} s") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError) as error:
        raise WebError(truncate_line(str(error) or type(error).__name__, MAX_ERROR_CHARACTERS)) from None


async def download_url(client: httpx2.AsyncClient, url: httpx2.URL | str, **request_options: Any) -> Download:
    """GET `url`, then close `client`. Raise WebError if the body exceeds MAX_DOWNLOAD_BYTES."""
    body = bytearray()
    async with client, client.stream("GET", url, **request_options) as response:
        async for chunk in response.aiter_bytes():  # Decompressed, at most a megabyte at a time.
            body += chunk
            if len(body) > MAX_DOWNLOAD_BYTES:
                raise WebError(f"the response is larger than the limit of {MAX_DOWNLOAD_BYTES // 10**6} MB")
    return Download(response, bytes(body), str(url))
