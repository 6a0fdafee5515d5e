"""The results of a web search."""

from typing import Literal

from orchestrator.records.base import Record

SearchCategory = Literal[
    "latest", "papers", "projects", "articles", "pitfalls", "comparison", "tutorial", "spec", "general"
]


class SearchHit(Record):
    """One page that a search engine returned."""

    title: str = ""
    url: str
    text: str = ""


class SearchResult(Record):
    """The summary of a web search, with its sources."""

    query: str
    angle: str
    """The follow-up, focus or category that the search used."""
    date: str
    summary: str
    links: tuple[SearchHit, ...]

    def __str__(self) -> str:
        links = "\n".join(f"[{number}] {hit.title} <{hit.url}>" for number, hit in enumerate(self.links, start=1))
        return f"## {self.query} ({self.angle}; searched {self.date})\n{self.summary}\n\n{links}"
