"""The ddgs engine, which serves when no SearXNG server is configured."""

import pytest
from ddgs.base import BaseSearchEngine
from ddgs.engines.duckduckgo import Duckduckgo
from ddgs.http_client import HttpClient
from ddgs.results import TextResult

from orchestrator.records.search import SearchHit
from orchestrator.search import WebError
from orchestrator.search.engines import select_engine


@pytest.fixture(autouse=True)
def ddgs_queries(monkeypatch):
    """Take the real ddgs offline, with one backend that has a result. Return the queries of that backend."""
    queries = []

    def search_duckduckgo(backend, query, **options):
        queries.append((query, options["timelimit"]))
        return [TextResult(title="Money", href="https://money.example/", body="Use cents.")] if "money" in query else []

    monkeypatch.setattr(HttpClient, "request", lambda *_, **__: pytest.fail("ddgs tried to send a request"))
    for backend_class in BaseSearchEngine.__subclasses__():
        monkeypatch.setattr(backend_class, "search", lambda *_, **__: None)
    monkeypatch.setattr(Duckduckgo, "search", search_duckduckgo)
    return queries


def test_ddgs_is_the_default_engine(ddgs_queries):
    hits = select_engine(None)("money", "year")

    assert hits == [SearchHit(title="Money", url="https://money.example/", text="Use cents.")]
    assert ddgs_queries == [("money", "y")]


def test_ddgs_without_results_raises():
    with pytest.raises(WebError, match="No results"):
        select_engine(None)("nothing", "all")
