"""Fetch, against the tests' own servers. To get past the guard, `public_server` declares 127.0.0.1 public."""

import gzip
import socket
import ssl
import subprocess
import threading
from unittest import mock

import pytest

from orchestrator.agent.tools.base import ToolError
from orchestrator.agent.tools.web import MAX_PAGE_CHARACTERS, fetch_page
from orchestrator.records.journal import ToolCall
from orchestrator.search import WebError, download, pages
from tests.harness.http_server import MockHttpServer

TEXT_HEADERS = {"Content-Type": "text/plain"}


@pytest.fixture
def allow_loopback(monkeypatch):
    monkeypatch.setattr(pages, "is_public_address", lambda address: address == "127.0.0.1")


@pytest.fixture
def public_server(exit_stack, allow_loopback):
    return exit_stack.enter_context(MockHttpServer())


@pytest.fixture
def private_server(exit_stack, public_server):
    """Start a server on the same port as the public one. No test may reach it."""
    server = exit_stack.enter_context(MockHttpServer("127.0.0.2", public_server.server_port))
    yield server
    assert not server.requests


@pytest.fixture
def dns_answers(monkeypatch):
    """Return a list of address lists. Each lookup of site.test takes the next. No name server is queried."""
    answers = []
    real_getaddrinfo = socket.getaddrinfo

    def resolve_host(host, port, *args, **kwargs):
        addresses = answers.pop(0) if host in (b"site.test", "site.test") else [host]
        options = {"type": socket.SOCK_STREAM, "flags": socket.AI_NUMERICHOST}
        return [info for address in addresses for info in real_getaddrinfo(address, port, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", resolve_host)
    return answers


def redirect_to(location):
    return lambda request: request.send("", 302, {"Location": location})


def call_fetch(**arguments):
    url_sources = mock.Mock(list_user_messages=list, list_saved_urls=lambda: [arguments["url"]])
    return fetch_page.bind(url_sources).run(ToolCall(id="1", name="Fetch", arguments=arguments)).text


def test_main_text_is_extracted(public_server):
    article = "<p>The café hands out each cent of the remainder to one of the first guests in the queue.</p>" * 5
    html = f"<html><body><nav><a href='/'>Log in</a></nav><article>{article}</article><script>track()</script></html>"
    headers = {"Content-Type": "text/html; charset=latin1"}
    public_server.handlers["/old"] = redirect_to("new")
    public_server.handlers["/new"] = lambda request: request.send(html.encode("latin-1"), headers=headers)

    text = pages.download_page(f"{public_server.url}/old").text

    assert "The café hands out each cent" in text
    assert not any(boilerplate in text for boilerplate in ("Log in", "track()", "<p>"))


def test_long_text_is_paginated(public_server):
    body = "a" * MAX_PAGE_CHARACTERS + "the \x1b[31mend"
    public_server.handlers["/"] = lambda request: request.send(body, headers=TEXT_HEADERS)

    assert call_fetch(url=public_server.url).endswith(f"offset {MAX_PAGE_CHARACTERS}]")
    assert call_fetch(url=public_server.url, offset=MAX_PAGE_CHARACTERS) == "the end"


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]", "a@127.1"])
def test_loopback_is_refused_in_any_notation(host):
    with MockHttpServer() as server, pytest.raises(ToolError, match="private or loopback"):
        call_fetch(url=f"http://{host}:{server.server_port}/")

    assert not server.requests


def test_redirect_to_a_private_address_is_refused(public_server, private_server):
    public_server.handlers["/"] = redirect_to(private_server.url)

    with pytest.raises(WebError, match="private or loopback"):
        pages.download_page(public_server.url)


def test_dns_rebinding_has_no_effect(public_server, private_server, dns_answers):
    dns_answers += [["127.0.0.1"], ["127.0.0.2"]]
    public_server.handlers["/"] = lambda request: request.send(request.headers["Host"], headers=TEXT_HEADERS)
    host = f"site.test:{public_server.server_port}"

    assert pages.download_page(f"http://{host}/").text == host


def test_host_with_any_private_address_is_refused(public_server, private_server, dns_answers):
    dns_answers += [["127.0.0.1", "127.0.0.2"]]

    with pytest.raises(WebError, match="private or loopback"):
        pages.download_page(f"http://site.test:{public_server.server_port}/")


def test_proxy_variables_are_ignored(public_server, private_server, monkeypatch):
    monkeypatch.setenv("http_proxy", private_server.url)
    monkeypatch.setenv("no_proxy", "")
    public_server.handlers["/"] = lambda request: request.send("direct", headers=TEXT_HEADERS)

    assert pages.download_page(public_server.url).text == "direct"


@pytest.fixture
def tls_server(tmp_path, exit_stack, allow_loopback, monkeypatch):
    """Start an HTTPS server whose trusted certificate is valid only for site.test."""
    pem_path = tmp_path / "site.pem"
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=a -addext"
    command = ["openssl", *options.split(), "subjectAltName=DNS:site.test", "-keyout", pem_path, "-out", pem_path]
    subprocess.run(command, check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(pem_path))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem_path)
    server = MockHttpServer()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.handlers["/"] = lambda request: request.send("safe", headers=TEXT_HEADERS | {"Content-Length": "4"})
    return exit_stack.enter_context(server)


def test_certificate_is_verified_against_the_host_name(tls_server, dns_answers):
    dns_answers += [["127.0.0.1"]]

    assert pages.download_page(f"https://site.test:{tls_server.server_port}/").text == "safe"


def test_certificate_for_another_host_is_rejected(tls_server, dns_answers):
    with pytest.raises(WebError, match="mismatch"):
        pages.download_page(f"https://127.0.0.1:{tls_server.server_port}/")


def send_endless_body(request):
    request.send("")
    while True:
        request.wfile.write(b"a" * 2**16)


def send_gzip_bomb(request):
    request.send(gzip.compress(bytes(2 * download.MAX_DOWNLOAD_BYTES), 1), headers={"Content-Encoding": "gzip"})


@pytest.mark.parametrize(
    ("handler", "expected_message"),
    [
        (send_endless_body, "larger than the limit"),
        (send_gzip_bomb, "larger than the limit"),
        (redirect_to("/"), "redirects more than"),
        (redirect_to("file:///notes.txt"), "only absolute http"),
        (lambda request: request.send("Gone", 410), "HTTP 410"),
        (lambda request: request.send("%PDF", headers={"Content-Type": "application/pdf"}), "application/pdf"),
        (lambda request: request.send("<html><script>draw()</script></html>"), "no text"),
        (lambda request: request.send(""), "no text"),
        (lambda request: request.send("a", headers={"Content-Type": "text/plain; charset=hex"}), "can't be read"),
    ],
)
def test_unreadable_page_reports_the_cause(public_server, handler, expected_message):
    public_server.handlers["/"] = handler

    with pytest.raises(WebError, match=expected_message):
        pages.download_page(public_server.url)


def test_slow_headers_time_out(public_server, monkeypatch, exit_stack):
    test_finished = threading.Event()
    exit_stack.callback(test_finished.set)

    def send_endless_header(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        while not test_finished.wait(0.02):
            request.wfile.write(b"a")

    public_server.handlers["/"] = send_endless_header
    monkeypatch.setattr(download, "DOWNLOAD_TIMEOUT_SECONDS", 0.3)

    with pytest.raises(WebError, match="timed out"):
        pages.download_page(public_server.url)


@pytest.mark.parametrize("url", ["", "notes.txt", "file:///notes.txt", "http://", "http://[", "http://a\0b/"])
def test_invalid_url_is_refused(url, dns_answers):
    with pytest.raises(ToolError, match="Can't fetch"):
        call_fetch(url=url)
