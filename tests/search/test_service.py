"""Search, against a mock SearXNG server and a mock summarizer."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.agent.tools.base import ToolError
from orchestrator.agent.tools.web import WebToolContext, run_search
from orchestrator.records.search import SearchHit
from orchestrator.search.engines import MAX_HITS, select_engine
from orchestrator.search.service import MAX_INPUT_CHARACTERS, SearchService


class RecordingSummarizer:
    """Records its input, and returns `summary` with the number of the call in it."""

    def __init__(self, summary="Summary {number}"):
        self.summary = summary
        self.prompts = []

    def __call__(self, system_prompt, prompt, cache_key):
        self.prompts.append(system_prompt + prompt)
        return self.summary.format(number=len(self.prompts))


def create_search_function(engine, summarizer):
    context = WebToolContext(SearchService(engine, summarizer))

    def search_web(query, category="general", focus="", follow_up=""):
        return run_search(context, query, category, focus, follow_up)

    return search_web


@pytest.fixture
def summarizer():
    return RecordingSummarizer()


@pytest.fixture
def search_web(search_engine, summarizer):
    return create_search_function(select_engine(f"{search_engine.url}/"), summarizer)


def test_query_is_url_encoded(search_web, search_engine):
    search_web("c++ & money?")

    assert search_engine.queries == ["c++ & money?"]


def test_summarizer_receives_the_dated_hits(search_web, summarizer):
    search_web("money")

    (prompt,) = summarizer.prompts
    assert date.today().isoformat() in prompt
    assert "https://money.example/rounding" in prompt
    assert "https://money.example/remainder" in prompt
    assert "Never use floats" in prompt


def test_result_is_a_dated_summary_with_links(search_web):
    result = search_web("money")

    assert "Summary 1" in result
    assert date.today().isoformat() in result
    assert "https://money.example/rounding" in result
    assert "https://money.example/remainder" in result


def test_most_specific_refinement_applies(search_web, search_engine, summarizer):
    search_web("money", "pitfalls")
    search_web("money", "pitfalls", focus="in Rust")
    search_web("money", "pitfalls", focus="in Rust", follow_up="which crate")

    category_prompt, focus_prompt, follow_up_prompt = summarizer.prompts
    assert search_engine.queries == ["money pitfalls", "money in Rust", "money which crate"]
    assert "known bugs" in category_prompt
    assert "known bugs" not in focus_prompt + follow_up_prompt
    assert "Needed: which crate" in follow_up_prompt
    assert "Rust" not in follow_up_prompt


def test_only_a_follow_up_includes_earlier_summaries(search_web, summarizer):
    search_web("money")
    search_web("money", focus="in Rust")
    search_web("money", follow_up="which crate")

    _, focus_prompt, follow_up_prompt = summarizer.prompts
    assert "Summary 1" not in focus_prompt
    assert "Summary 2" in follow_up_prompt


def test_only_latest_is_limited_to_the_last_year(search_web, search_engine):
    search_web("money", "latest")
    search_web("money", "spec")

    assert [request.query.get("time_range") for request in search_engine.requests] == ["year", None]


def test_concurrent_equal_queries_are_sent_once(search_web, search_engine, summarizer):
    with ThreadPoolExecutor(8) as pool:
        results = set(pool.map(search_web, ["Whole cents", " whole  CENTS "] * 4))

    assert len(results) == 1
    assert len(search_engine.requests) == 1
    assert len(summarizer.prompts) == 1


def test_hits_are_listed_without_a_summary(search_web, summarizer):
    summarizer.summary = ""

    assert "Never use floats." in search_web("money")


@pytest.mark.parametrize(
    ("status", "payload", "expected_message"),
    [
        (403, {}, "add `json` to `search.formats`"),
        (502, {}, "HTTP 502"),
        (200, "<html>", "did not answer with SearXNG's JSON"),
        (200, {"results": [], "unresponsive_engines": [["brave", "CAPTCHA"]]}, "brave: CAPTCHA"),
    ],
)
def test_failure_is_reported_but_not_cached(search_web, search_engine, status, payload, expected_message):
    search_engine.status = status
    search_engine.payload = payload
    with pytest.raises(ToolError, match=expected_message):
        search_web("money")

    search_engine.reset()
    assert "Summary 1" in search_web("money")


def test_redirect_is_not_followed(search_web, search_engine):
    search_engine.handlers["/search"] = lambda request: request.send("", 302, {"Location": "/elsewhere"})

    with pytest.raises(ToolError, match="HTTP 302"):
        search_web("!! money")
    assert len(search_engine.requests) == 1


def test_search_without_hits_makes_no_model_call(search_web, search_engine, summarizer):
    search_engine.payload = {"results": [{"title": "An answer box", "url": None}]}

    assert "Nothing was found" in search_web("money")
    assert not summarizer.prompts


@given(
    hit_sizes=st.lists(st.sampled_from([0, 300, 20_000]), min_size=1, max_size=MAX_HITS),
    path_length=st.sampled_from([0, 3000]),
)
def test_every_hit_fits_within_the_input_limit(hit_sizes, path_length):
    summarizer = RecordingSummarizer("s" * 9000)
    hits = [
        SearchHit(title="t" * size, url=f"https://{index}.example/{'x' * path_length}", text="a" * size)
        for index, size in enumerate(hit_sizes)
    ]
    search_web = create_search_function(lambda query, time_range: hits, summarizer)

    for number in range(4):
        search_web("q" * 5000, follow_up=str(number) * 5000)

    assert max(map(len, summarizer.prompts)) <= MAX_INPUT_CHARACTERS == 100_000
    assert all(f"https://{index}.example/" in summarizer.prompts[-1] for index in range(len(hits)))
