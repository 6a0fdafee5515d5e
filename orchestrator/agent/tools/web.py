"""The Search and Fetch tools."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from orchestrator.agent.subagents import SubagentFactory
from orchestrator.agent.tools.base import Tool, ToolError, define_tool
from orchestrator.records.search import SearchCategory
from orchestrator.scenario import CaseInsensitive
from orchestrator.search import WebError, engines, pages, urls
from orchestrator.search.service import SearchQuery, SearchService
from orchestrator.search.url_allowlist import UrlSources, find_allowed_url
from orchestrator.settings import Settings
from orchestrator.text import truncate_line

SUMMARIZER_NAME = "searcher"
"""Its key in a scenario's `models`, and the prefix of its journals' names."""
MAX_PAGE_CHARACTERS = 20_000
UNKNOWN_URL_MESSAGE = (
    "Fetch takes only URLs that appear in the user's messages, in search results, in fetched pages, or in the "
    "repository before your changes. Search for the page by keywords, or fetch a page that links to it."
)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class WebToolContext:
    """The context of the Search tool."""

    search_service: SearchService
    save_urls: Callable[[list[str]], None] = lambda links: None
    """Called with the links of a result that Fetch may take."""
    on_search_success: Callable[[], None] = lambda: None
    on_search_failure: Callable[[str], None] = lambda reason: None
    """Called if the engine fails or returns no results."""


def build_web_tools(settings: Settings, subagent_factory: SubagentFactory, url_sources: UrlSources) -> list[Tool]:
    """Return Search and Fetch for use outside a run. Search results are cached in memory."""
    service = SearchService(engines.select_engine(settings.searxng_url), create_summarizer(subagent_factory))
    context = WebToolContext(service, url_sources.save_urls)
    return [search_web.bind(context), fetch_page.bind(url_sources)]


def create_summarizer(subagent_factory: SubagentFactory) -> Callable[[str, str, str], str]:
    """Return the `summarize` function for a SearchService. An empty summary makes the service list the results."""

    def summarize_results(system_prompt: str, results_text: str, cache_key: str) -> str:
        try:
            return subagent_factory.request_answer(SUMMARIZER_NAME, system_prompt, results_text, cache_key)
        except ToolError as error:
            logger.info("Listing the search results without a summary: %s", error)
            return ""

    return summarize_results


@define_tool("Search", read_only=True)
def search_web(
    context: WebToolContext,
    query: str,
    category: Annotated[SearchCategory, CaseInsensitive] = "general",
    focus: str = "",
    follow_up: str = "",
) -> str:
    """Search the web; get a summary with links. follow_up (a question on earlier results) beats focus,
    which beats category.
    """  # noqa: D205 (prompt text)
    return run_search(context, query, category, focus, follow_up)


def run_search(context: WebToolContext, query: str, category: SearchCategory, focus: str, follow_up: str) -> str:
    """Return a summary of the results for `query`. Raise ToolError if `query` is empty or the engine fails."""
    search_query = SearchQuery(
        truncate_line(query, 400), category, truncate_line(focus, 1000), truncate_line(follow_up, 1000)
    )
    if not search_query.query:
        raise ToolError("The query is empty.")
    try:
        result = context.search_service.search(search_query)
    except WebError as error:
        context.on_search_failure(f"search is down ({error})")
        raise ToolError(f"Search is down: {error}.") from None
    if not result:
        context.on_search_failure("search found nothing")
        return "Nothing was found. Try other words."
    context.on_search_success()
    model_texts = (search_query.query, search_query.focus, search_query.follow_up)
    context.save_urls([hit.url for hit in result.links if not any(urls.is_echo(hit.url, text) for text in model_texts)])
    return str(result)


@define_tool("Fetch", read_only=True)
def fetch_page(url_sources: UrlSources, url: str, offset: int = 0) -> str:
    """Read a public page's main text. The URL must come from the user, the repository, Search or a fetched page."""
    failure = f"Can't fetch {truncate_line(url, 200)}"
    requested_url = url.strip().strip("<>")
    if not urls.get_host(requested_url):
        raise ToolError(f"{failure}: only absolute http and https URLs can be fetched.")
    allowed_url = find_allowed_url(url_sources, requested_url)
    if allowed_url is None:
        raise ToolError(f"{failure}. {UNKNOWN_URL_MESSAGE}")
    try:
        page = pages.download_page(allowed_url)
    except WebError as error:
        raise ToolError(f"{failure}: {error}.") from None
    url_sources.save_urls(page.links)
    text = page.text
    start = max(offset, 0)
    end = start + MAX_PAGE_CHARACTERS
    if len(text) > end:
        return f"{text[start:end]}\n[{len(text):,} characters; continue with offset {end}]"
    return text[start:]
