"""Searches the web outside any run."""

import logging
import threading

from orchestrator.agent.subagents import SubagentFactory
from orchestrator.agent.tools import web
from orchestrator.agent.tools.base import ToolError
from orchestrator.errors import InfrastructureError, InvalidInputError, RetryLaterError, RunAbortedError
from orchestrator.llm.client import HttpModelClient
from orchestrator.llm.model_resolution import resolve_model
from orchestrator.records.search import SearchCategory
from orchestrator.search import engines
from orchestrator.search.service import MemorySearchCache, SearchService
from orchestrator.settings import load_settings
from orchestrator.text import truncate_line

logger = logging.getLogger(__name__)
_search_cache = MemorySearchCache()


def search_web(query: str, category: SearchCategory = "general", focus: str = "", follow_up: str = "") -> str:
    """Search the web, and summarize the results with the light model.

    Args:
        query: The search terms.
        category: The kind of information that the summary should cover.
        focus: What the summary should cover. It overrides `category`.
        follow_up: A question about this process's earlier results. It overrides `focus`.

    Returns:
        A summary with links, or the results themselves if no model is available.

    Raises:
        InvalidInputError: `query` is empty.
        InfrastructureError: The search engine has failed.
    """
    if not truncate_line(query):
        raise InvalidInputError("query is empty. Give some search terms.")
    settings = load_settings()

    def create_model(role: str) -> HttpModelClient:
        return HttpModelClient(resolve_model(settings, {}, role, "light"), settings, threading.Event())

    summarize = web.create_summarizer(SubagentFactory(create_model))

    def summarize_if_available(system_prompt: str, material: str, key: str) -> str:
        try:
            return summarize(system_prompt, material, key)
        except (RunAbortedError, RetryLaterError) as error:
            logger.warning("Returning the search results without a summary: %s", error)
            return ""

    search_service = SearchService(engines.select_engine(settings.searxng_url), summarize_if_available, _search_cache)
    try:
        return web.run_search(web.WebToolContext(search_service), query, category, focus, follow_up)
    except ToolError as error:
        raise InfrastructureError(str(error)) from None
