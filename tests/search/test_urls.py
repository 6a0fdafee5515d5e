"""Finding URLs in text, and matching a requested URL against them."""

import pytest

from orchestrator.search.urls import find_markdown_links, find_typed_urls, is_echo, match_url


@pytest.mark.parametrize(
    ("text", "expected_url"),
    [
        ("See https://a.example/x.", "https://a.example/x"),
        ("(https://a.example/x), and", "https://a.example/x"),
        ("**https://a.example/x**\r\n", "https://a.example/x"),
        ("[text](https://a.example/f_(x))s", "https://a.example/f_(x)"),
        ("[https://b.example](https://a.example/x)", "https://a.example/x"),
        ("['https://b.example','https://a.example/x?y=1']", "https://a.example/x?y=1"),
        ("见https://a.example/x。然后", "https://a.example/x"),
        ("read a.example/docs, please", "https://a.example/docs"),
    ],
)
def test_url_is_found_in_text(text, expected_url):
    assert match_url(expected_url, find_typed_urls(text)) == expected_url


@pytest.mark.parametrize(
    "requested_url",
    [
        "https://A.example:443/a b/",
        "http://a.example/a%20b#top",
        "https://a.example/a%20b).",
        "https://x@a.example/a b",
    ],
)
def test_equivalent_url_is_replaced_by_the_known_one(requested_url):
    assert match_url(requested_url, ["https://a.example/a%20b#part"]) == "https://a.example/a%20b"


@pytest.mark.parametrize(
    "requested_url",
    ["https://a.example/x/y", "https://a.example/x?y", "https://y.a.example/x", "https://a.example:81/x", "https://["],
)
def test_url_with_added_data_has_no_match(requested_url):
    assert match_url(requested_url, ["https://a.example/x", "https://["]) is None


def test_relative_markdown_links_are_resolved():
    links = find_markdown_links("[a](../a.md)\n[b]: b.md\n", "https://a.example/docs/index.md")

    assert list(links) == ["https://a.example/a.md", "https://a.example/docs/b.md"]


def test_page_named_after_the_query_is_no_echo():
    assert not is_echo("https://a.example/wiki/Redis", "redis")
