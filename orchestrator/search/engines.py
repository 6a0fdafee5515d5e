"""The search engines: the user's SearXNG server, or else ddgs, which needs no key."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import httpx2
from pydantic import BaseModel, ValidationError

from orchestrator.records.search import SearchHit
from orchestrator.search.download import MAX_ERROR_CHARACTERS, WebError, download_url, run_download
from orchestrator.text import format_list, truncate_line

MAX_HITS = 10
DDGS_TIMEOUT_SECONDS = 10

type TimeRange = Literal["year", "all"]
type SearchEngine = Callable[[str, TimeRange], list[SearchHit]]
"""Returns the hits for a query within a time range. Raises WebError if search is unavailable."""


class _SearxngResult(BaseModel):
    url: str | None = None
    title: str | None = None
    content: str | None = None


class _SearxngResponse(BaseModel):
    results: list[_SearxngResult]
    unresponsive_engines: list[list[str]] = []
    """Pairs of an engine's name and its error."""


def select_engine(searxng_url: str | None) -> SearchEngine:
    """Return the engine for `searxng_url`, or ddgs if that is not set.

    ddgs is never a fallback for a SearXNG server that is down: its owner may want no query to go elsewhere.
    """
    return partial(search_searxng, searxng_url) if searxng_url else search_ddgs


def search_ddgs(query: str, time_range: TimeRange) -> list[SearchHit]:
    """Return the hits for `query` within `time_range` from the public engines that ddgs knows."""
    # ddgs is slow to import, and most steps do not search.
    from ddgs import DDGS
    from ddgs.exceptions import DDGSException

    time_limit = "y" if time_range == "year" else None
    try:
        results = DDGS(timeout=DDGS_TIMEOUT_SECONDS).text(query, timelimit=time_limit, max_results=MAX_HITS)
    except DDGSException as error:  # Also raised for no results, which ddgs cannot tell from being blocked.
        raise WebError(truncate_line(str(error), MAX_ERROR_CHARACTERS)) from None
    return [SearchHit(title=result["title"], url=result["href"], text=result["body"]) for result in results]


def search_searxng(server_url: str, query: str, time_range: TimeRange) -> list[SearchHit]:
    """Return the hits for `query` within `time_range` from the SearXNG server at `server_url`."""
    response = _query_searxng(server_url, query, time_range)
    if not response.results and response.unresponsive_engines:
        failures = format_list(": ".join(failure) for failure in response.unresponsive_engines)
        raise WebError(f"SearXNG's engines failed: {failures}")
    hits = [
        SearchHit(title=result.title or "", url=result.url, text=result.content or "")
        for result in response.results
        if result.url
    ]
    return hits[:MAX_HITS]


def _query_searxng(server_url: str, query: str, time_range: TimeRange) -> _SearxngResponse:
    search_url = f"{server_url.rstrip('/').removesuffix('/search')}/search"
    parameters = {"q": query, "format": "json"}
    if time_range == "year":
        parameters["time_range"] = "year"
    # No redirect is followed: SearXNG redirects a query that starts with `!!` to another site.
    download = run_download(download_url(httpx2.AsyncClient(timeout=None), search_url, params=parameters))
    status = download.response.status_code
    if status != 200:
        hint = "; add `json` to `search.formats` in its settings.yml" if status == 403 else ""
        raise WebError(f"SearXNG answered with HTTP {status}{hint}")
    try:
        return _SearxngResponse.model_validate_json(download.body)
    except ValidationError:
        raise WebError("the server at ORCHESTRATOR_SEARXNG_URL did not answer with SearXNG's JSON") from None
