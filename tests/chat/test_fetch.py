"""Which URLs Fetch takes in chat. The test's own server on 127.0.0.1 is declared public."""

import pytest

from orchestrator.agent.tools.web import UNKNOWN_URL_MESSAGE
from orchestrator.chat import commands
from orchestrator.search import pages
from orchestrator.search.urls import find_typed_urls
from tests.harness import call_bash, call_tool, reply_with_text
from tests.harness.http_server import MockHttpServer

PAGE_TEXT = "The page's text."


class SiteServer(MockHttpServer):
    """Answers every path that has no handler with PAGE_TEXT."""

    def serve(self, request):
        if handler := self.handlers.get(request.path):
            handler(request)
        else:
            request.send(PAGE_TEXT, headers={"Content-Type": "text/plain"})

    def list_paths(self):
        return [request.path for request in self.requests]

    def call_fetch(self, path):
        return call_tool("Fetch", url=self.url + path)


@pytest.fixture
def site(exit_stack, monkeypatch):
    monkeypatch.setattr(pages, "is_public_address", lambda address: address == "127.0.0.1")
    return exit_stack.enter_context(SiteServer())


def send_message(session, model, text, answer="Done."):
    model.responder = lambda request: reply_with_text(answer)
    assert session.send_message(text)


def test_url_of_a_message_is_requested_as_the_user_wrote_it(start_chat, run_calls, model, site):
    session = start_chat()
    send_message(session, model, f"Read {site.url}/guide.")

    results = run_calls(session, site.call_fetch("/gu%69de/#canary"), site.call_fetch("/guide?data=canary"))

    assert results[0] == PAGE_TEXT
    assert UNKNOWN_URL_MESSAGE in results[1]
    assert site.list_paths() == ["/guide"]


def test_links_of_a_page_last_until_the_conversation_is_cleared(start_chat, run_calls, model, site):
    paragraph = "<p>Each cent of the remainder goes to one of the first guests in the queue.</p>" * 5
    html = f"<html><body><nav><a href='/menu'>Menu</a></nav><article>{paragraph}<p>See <a href='../next'>this</a>.</p>"
    site.handlers["/old"] = lambda request: request.send("", 302, {"Location": "/docs/v2/index"})
    site.handlers["/docs/v2/index"] = lambda request: request.send(html)
    first_session = start_chat()
    send_message(first_session, model, f"{site.url}/old")
    (page_text,) = run_calls(first_session, site.call_fetch("/old"))
    first_session.close()
    session = start_chat(resume=True)

    results = run_calls(session, site.call_fetch("/docs/next"), site.call_fetch("/menu"))
    session.clear_conversation()

    assert f"[this]({site.url}/docs/next)" in page_text
    assert results == [PAGE_TEXT, PAGE_TEXT]
    assert UNKNOWN_URL_MESSAGE in run_calls(session, site.call_fetch("/menu"))[0]


def test_repository_counts_only_as_it_was_at_the_first_message(start_chat, run_calls, shop, site):
    shop.commit_files({"README.md": f"[Docs]({site.url}/committed)\n"}).write_files({"notes": f"{site.url}/untracked"})
    first_session = start_chat("yolo")
    write_urls = f"echo {site.url}/canary | tee -a README.md > new; touch -d 2001-01-01 new; git commit -m x README.md"
    run_calls(first_session, call_bash(write_urls))
    first_session.close()

    run_calls(start_chat(resume=True), *map(site.call_fetch, ("/canary", "/committed", "/untracked")))

    assert "/canary" in shop.run_git("show", "HEAD:README.md")
    assert site.list_paths() == ["/committed", "/untracked"]


def test_search_does_not_allow_a_url_that_echoes_the_query(start_chat, run_calls, search_engine, site):
    paths = ("/canary", f"/find?q=see+{site.address}%2Fcanary", "/indexed")
    search_engine.payload = {"results": [{"url": site.url + path} for path in paths]}
    session = start_chat()
    search = call_tool("Search", query=f"see {site.address}/canary")

    run_calls(session, search, reply_with_text(f"See {site.url}/summary"))
    run_calls(session, *map(site.call_fetch, (*paths, "/summary")))

    assert site.list_paths() == ["/indexed"]


def test_goal_of_a_background_run_has_only_the_urls_of_the_user(start_chat, model):
    session = start_chat()
    send_message(session, model, "See https://user.example/a", answer="https://model.example/a or model.example/b")

    goal = commands._build_goal("", session.journal)

    assert set(find_typed_urls(goal)) == {"https://user.example/a"}
