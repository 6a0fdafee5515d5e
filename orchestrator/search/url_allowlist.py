"""Limits Fetch to URLs that the model did not write, because a URL can carry any data that the model has read."""

from collections.abc import Iterable
from typing import Protocol

from orchestrator.git.runner import GitRunner
from orchestrator.search import urls


class UrlSources(Protocol):
    """The text that a run or a chat accepts URLs from. The model must be unable to write any of it."""

    def list_user_messages(self) -> Iterable[str]:
        """Return what the user has written: goals and directives, or chat messages."""

    def list_saved_urls(self) -> Iterable[str]:
        """Return every URL that was passed to `save_urls`."""

    def save_urls(self, new_urls: list[str], /) -> None:
        """Store the links of a search result or of a fetched page."""

    def search_repository(self, host: str, /) -> str:
        """Return text of the repository that includes each of its URLs on `host`."""


def find_allowed_url(sources: UrlSources, requested_url: str) -> str | None:
    """Return `requested_url` as one of `sources` spells it, or None if none has it.

    Only the returned URL may be requested. The model's own spelling, such as its percent-encoding, could carry data.
    """
    typed_urls = [url for message in sources.list_user_messages() for url in urls.find_typed_urls(message)]
    if allowed_url := urls.match_url(requested_url, [*typed_urls, *sources.list_saved_urls()]):
        return allowed_url
    repository_text = sources.search_repository(urls.get_host(requested_url))
    return urls.match_url(requested_url, urls.find_urls(repository_text))


def search_commit(git: GitRunner, commit: str, text: str) -> str:
    """Return the lines that contain `text`, in any case, from the text files of `commit`."""
    options = ("-I", "-h", "--no-color", "--ignore-case", "--fixed-strings")
    # A command in chat can create a replacement ref, which would change the content of `commit`.
    return git.with_env({"GIT_NO_REPLACE_OBJECTS": "1"}).run_query("grep", *options, "-e", text, commit) or ""
