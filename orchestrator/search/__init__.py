"""Web search and page fetching. This package does not depend on Redis, runs or models."""

from orchestrator.search.download import WebError

__all__ = ["WebError"]
