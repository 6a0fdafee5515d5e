"""Authentication, and the dashboard's listening socket."""

import http.client
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from tests.harness import run_cli
from tests.harness.webhook_server import WebhookServer

UPGRADE_HEADERS = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
SOCKET_IO_PATH = "/_nicegui_ws/socket.io/?EIO=4&transport="


class Session(NamedTuple):
    root_path: str
    cookie: str


def send_request(dashboard, path, method="GET", **headers):
    connection = http.client.HTTPConnection(urlsplit(dashboard.origin).netloc)
    try:
        connection.request(method, path, headers=headers)
        with connection.getresponse() as response:
            return response
    finally:
        connection.close()


@pytest.fixture
def session(dashboard):
    response = send_request(dashboard, f"/static/icon.svg?token={dashboard.token}")
    cookie, path_attribute, *_ = response.headers["set-cookie"].split("; ")
    return Session(path_attribute.removeprefix("Path=").rstrip("/"), cookie)


@pytest.fixture
def second_tab(page):
    with page.context.new_page() as tab:
        yield tab


def test_every_path_requires_authentication(dashboard, window, session):
    root_path = session.root_path
    paths = {"/" + url.split("/", 3)[3].partition("token=")[0] for url in window.requested_urls}
    paths |= {"/", "/docs", "/favicon.ico", "/?token=", "/?token=%C3%A9", root_path}
    paths |= {f"{root_path}{path}" for path in ("/pastes", "/screenshots/last/image:1.png", f"{SOCKET_IO_PATH}polling")}
    assert len(paths) > 20

    for path in paths:
        assert send_request(dashboard, path).status == 401, path
        assert send_request(dashboard, path, "POST", Cookie="orchestrator=guess").status == 401, path
        assert send_request(dashboard, path, **UPGRADE_HEADERS).status == 403, path


def test_cookie_is_invalid_outside_root_path(dashboard, session):
    assert send_request(dashboard, "/", Cookie=session.cookie).status == 401


@pytest.mark.parametrize(
    ("headers", "is_allowed"),
    [
        ({}, True),
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, True),
        ({"Host": "Dashboard.test", "Origin": "https://dashboard.test"}, True),
        ({"Host": "elsewhere.test"}, False),
        ({"Host": "127.0.0.1.elsewhere.test"}, False),
        ({"Host": "["}, False),
        ({"Origin": "http://elsewhere.test"}, False),
        ({"Origin": "http://127.0.0.1:9"}, False),
        ({"Origin": "null"}, False),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"}, False),
    ],
)
def test_foreign_origin_is_rejected_despite_token(dashboard, session, headers, is_allowed):
    socket_path = f"{session.root_path}{SOCKET_IO_PATH}websocket"

    file_response = send_request(dashboard, f"/static/icon.svg?token={dashboard.token}", **headers)
    socket_response = send_request(dashboard, socket_path, Cookie=session.cookie, **UPGRADE_HEADERS, **headers)

    assert (file_response.status, socket_response.status) == ((200, 101) if is_allowed else (403, 403))


def test_cookie_is_not_sent_to_other_port(second_tab):
    with WebhookServer(lambda path, body: (200, "An agent's app")) as app_server:
        request_headers = second_tab.goto(f"http://{app_server.address}/").request.all_headers()

    assert "cookie" not in request_headers


def test_url_without_token_redirects_to_session(dashboard, second_tab):
    second_tab.goto(f"{dashboard.origin}/settings")

    expect(second_tab.get_by_role("heading", name="Settings")).to_be_visible()


def test_token_is_removed_from_address_bar(dashboard, page):
    assert dashboard.token not in page.url


def test_listens_only_on_loopback(dashboard):
    connections = psutil.Process(dashboard.process.pid).net_connections()

    assert [connection.laddr.ip for connection in connections if connection.status == "LISTEN"] == ["127.0.0.1"]


def test_token_is_hidden_from_other_processes(dashboard):
    server_process = psutil.Process(dashboard.process.pid)

    for process in (server_process, *server_process.children(recursive=True)):
        assert dashboard.token not in repr((process.cmdline(), process.environ()))


def test_port_in_use_is_invalid_input():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        result = run_cli("dashboard", "--port", listener.getsockname()[1], expected_status=2)

    assert "Cannot listen on 127.0.0.1" in result.stderr
