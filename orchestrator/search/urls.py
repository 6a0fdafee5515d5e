"""Finds URLs in text, and compares them without regard to differences that do not select another page."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from urllib.parse import unquote, unquote_plus, urljoin, urlsplit

MAX_URL_CHARACTERS = 2000

_URL_TAIL = r"""[^\s<>"`\\\x00-\x1f]*"""
_ABSOLUTE_URL = re.compile(rf"(?i)https?://{_URL_TAIL}")
_URL_WITHOUT_SCHEME = re.compile(rf"(?i)(?<![\w./@:-])(?:www\.|(?:[a-z\d-]+\.)+[a-z]{{2,}}/){_URL_TAIL}")
_MARKDOWN_LINK_TARGET = re.compile(r"\]\(([^\s()]+)|^\[[^\]\n]+\]:[ \t]+(\S+)", re.MULTILINE)
# A URL can contain these characters, but in prose, Markdown and code they usually end it.
_POSSIBLE_END = re.compile(r"""[)\]}',;|]|[.:!?*_]+(?!\w)|[^\w\x00-\x7f]""")
_TRAILING_PUNCTUATION = ".,;:!?*'\")]}>"
_MAX_READINGS = 8
_DEFAULT_PORTS = (None, 80, 443)


def find_urls(text: str) -> Iterator[str]:
    """Yield the http and https URLs in `text`. One whose end is ambiguous is yielded once for each possible end."""
    for match in _ABSOLUTE_URL.finditer(text):
        # Several URLs can be adjacent, as in `[https://a](https://b)`.
        for url in re.split(r"(?i)(?<=[(,;|'])(?=https?://)", match[0]):
            yield from _list_readings(url)


def find_typed_urls(text: str) -> Iterator[str]:
    """Yield the URLs in a user's `text`, including those without a scheme, such as `example.com/docs`."""
    yield from find_urls(text)
    for match in _URL_WITHOUT_SCHEME.finditer(text):
        yield from _list_readings(f"https://{match[0]}")


def find_markdown_links(text: str, base_url: str) -> Iterator[str]:
    """Yield the target of each Markdown link in `text`, resolved against `base_url`."""
    for inline_target, reference_target in _MARKDOWN_LINK_TARGET.findall(text):
        with suppress(ValueError):
            yield urljoin(base_url, inline_target or reference_target)


def defang_urls(text: str) -> str:
    """Rewrite the URLs in `text` as `https[://]example[.]com`, which `find_typed_urls` does not recognize."""

    def defang_url(match: re.Match[str]) -> str:
        return match[0].replace("://", "[://]").replace(".", "[.]")

    return _URL_WITHOUT_SCHEME.sub(defang_url, _ABSOLUTE_URL.sub(defang_url, text))


def match_url(requested_url: str, known_urls: Iterable[str]) -> str | None:
    """Return the one of `known_urls` that `requested_url` refers to, without its fragment, or None if there is none."""
    exact_key = _build_key(requested_url)
    stripped_key = _build_key(requested_url.rstrip(_TRAILING_PUNCTUATION))
    fallback_url = None
    for known_url in known_urls:
        if key := _build_key(known_url):
            if key == exact_key:
                return known_url.partition("#")[0]
            if key == stripped_key:
                fallback_url = known_url.partition("#")[0]
    return fallback_url


def get_host(url: str) -> str:
    """Return the host of `url` in lower case. It is empty unless `url` is a valid http or https URL."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and url.isprintable():
            return parts.hostname or ""
    return ""


def is_echo(url: str, query: str) -> bool:
    """Return whether a search engine may have built `url` from `query`, instead of finding it in its index."""
    address = unquote(url).partition("://")[2].partition("#")[0].rstrip("/").casefold()
    if address in unquote(query).casefold():
        return True
    query_letters = _keep_alphanumerics(query)
    return bool(query_letters) and query_letters in _keep_alphanumerics(url.partition("?")[2])


def _keep_alphanumerics(text: str) -> str:
    return "".join(filter(str.isalnum, unquote_plus(text).casefold()))


def _list_readings(url: str) -> list[str]:
    """Return the prefixes of `url` that end before punctuation, followed by `url` itself."""
    url = url[:MAX_URL_CHARACTERS]
    end_indexes = [match.start() for match in _POSSIBLE_END.finditer(url, len("https://"))]
    return [*(url[:index] for index in end_indexes[:_MAX_READINGS]), url.rstrip(_TRAILING_PUNCTUATION), url]


def _build_key(url: str) -> tuple[str, int | None, str, str] | None:
    """Return what identifies the page at `url`, or None if `url` is invalid."""
    if not (host := get_host(url)):
        return None
    parts = urlsplit(url)
    try:
        port = None if parts.port in _DEFAULT_PORTS else parts.port
    except ValueError:
        return None
    return host, port, unquote(parts.path).rstrip("/"), unquote(parts.query.replace("&amp;", "&"))
