"""A real Chromium on the test's own app, beside a second local server that it must never reach."""

import base64
import re
import shutil
import socket
import struct
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from orchestrator.browser.driver_client import DriverClient
from orchestrator.browser.session import BrowserSession
from tests.harness.browser_apps import open_host_app
from tests.harness.http_server import MockHttpServer
from tests.harness.required_programs import require_programs

APP_LOG = "Traceback in the server"
LAZY_FRAME_PAGE = "<h1 style=height:30000px>Map</h1><iframe loading=lazy src=/second>"
FORM_PAGE = """<title>Form</title><input aria-label=Name onkeydown="if (event.key == 'Enter') out.append('Hi ', value)">
<select onchange="out.append(value)"><option>red<option>green</select><p id=out></p><button>Dead</button>
<button onclick="console.error('oh no'); fetch('/missing'); nothing()">Faulty</button>
<button onclick="confirm('Sure?') && out.append('gone')">Delete</button><a href=/second target=_blank>More</a>"""
ESCAPE_PAGE = """<h1>External requests</h1><link rel=preconnect href=http://EXTERNAL><link rel=stylesheet href=http://EXTERNAL/css>
<img src=http://EXTERNAL/image><img src=/redirect><iframe src=http://EXTERNAL/frame></iframe><iframe src=FILE></iframe>
<a href=http://EXTERNAL/link>link</a> <a href=/redirect>redirect</a> <a href=FILE>file</a>
<a href=http://EXTERNAL/popup target=_blank>popup</a>
<script>
fetch('http://EXTERNAL/fetch'); new WebSocket('ws://EXTERNAL/socket'); navigator.sendBeacon('http://EXTERNAL/beacon');
new Worker(URL.createObjectURL(new Blob(["fetch('http://EXTERNAL/worker')"])));
const peer = new RTCPeerConnection({iceServers: [{urls: 'stun:EXTERNAL'}]});
peer.createDataChannel('x'); peer.createOffer().then(offer => peer.setLocalDescription(offer));
</script>"""


@pytest.fixture(scope="module")
def external(tmp_path_factory):
    """Provide what is outside the app's origin: a TCP and a UDP socket at one address, and a file."""
    secret_path = tmp_path_factory.mktemp("external") / "secret.txt"
    secret_path.write_text("the secret")
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(tcp.getsockname())
        tcp.settimeout(0)
        udp.settimeout(0)
        yield SimpleNamespace(
            address=f"127.0.0.1:{tcp.getsockname()[1]}", file_url=secret_path.as_uri(), tcp=tcp, udp=udp
        )


@pytest.fixture(scope="module")
def session(tmp_path_factory, external):
    require_programs("chromium")
    escape_page = ESCAPE_PAGE.replace("EXTERNAL", external.address).replace("FILE", external.file_url)
    with MockHttpServer() as server:
        server.handlers = {
            "/": lambda request: request.send(FORM_PAGE),
            "/second": lambda request: request.send("<h1>Second</h1>"),
            "/lazy": lambda request: request.send(LAZY_FRAME_PAGE),
            "/escape": lambda request: request.send(escape_page),
            "/redirect": lambda request: request.send("", 302, {"Location": f"http://{external.address}/redirected"}),
        }
        # Longer than the path of a Unix socket may be, as a workspace's path often is.
        directory = tmp_path_factory.mktemp("browser") / ("long" * 30)
        with (
            open_host_app(tmp_path_factory.mktemp("app"), server.server_port, APP_LOG) as app,
            closing(DriverClient(Path(shutil.which("chromium")), app, directory, [])) as client,
        ):
            yield BrowserSession(app, client)


def perform_action(session, action, **arguments):
    defaults = {"url": "", "selector": "", "text": "", "key": "", "width": 0, "height": 0}
    return session.perform_action({"action": action} | defaults | arguments)


def test_features_that_playwright_disables_stay_disabled(session):
    perform_action(session, "open")
    command_lines = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            command_lines.append(" ".join(process.cmdline()))
    command_line = next(line for line in command_lines if "--remote-debugging-pipe" in line and "--type=" not in line)

    playwright_features, driver_features = re.findall(r"--disable-features=(\S+)", command_line)

    assert set(playwright_features.split(",")) < set(driver_features.split(","))


@pytest.fixture(scope="module")
def form_results(session):
    """Use each control of the form once, and return the text of each result."""
    reference = re.search(r'textbox "Name" \[ref=(\w+)\]', perform_action(session, "open").text)[1]
    perform_action(session, "type", selector=reference, text="Ünal")
    return SimpleNamespace(
        press=perform_action(session, "press", key="Enter").text,
        select=perform_action(session, "type", selector="select", text="green").text,
        dead_button=perform_action(session, "click", selector="Dead").text,
        dialog=perform_action(session, "click", text="Delete").text,
        faulty_button=perform_action(session, "click", selector="Faulty").text,
        popup=perform_action(session, "click", selector="a").text,
    )


def test_typed_text_is_submitted_with_a_key(form_results):
    assert "Hi Ünal" in form_results.press


def test_type_selects_an_option(form_results):
    assert "Hi Ünalgreen" in form_results.select


def test_unchanged_tree_is_omitted(form_results):
    assert "unchanged" in form_results.dead_button


def test_dialog_is_accepted(form_results):
    assert "confirm dialog was accepted: Sure?" in form_results.dialog
    assert "greengone" in form_results.dialog


def test_new_tab_becomes_current(form_results):
    assert 'heading "Second"' in form_results.popup


@pytest.mark.parametrize("expected", ["Console error: oh no", "nothing is not defined", "GET /missing: 404"])
def test_page_errors_are_reported(form_results, expected):
    assert expected in form_results.faulty_button


def test_app_log_is_shown_only_after_a_failed_request(form_results):
    assert APP_LOG in form_results.faulty_button
    assert APP_LOG not in form_results.dialog
    assert APP_LOG not in form_results.popup


def test_missing_page_is_an_error(session):
    assert perform_action(session, "open", url="/missing").is_error


def test_invalid_selector_is_an_error(session):
    assert perform_action(session, "click", selector="[[").is_error


def test_screenshot_has_the_viewport_size(session):
    perform_action(session, "open")
    perform_action(session, "resize", width=390, height=700)

    result = perform_action(session, "screenshot")

    assert result.media_type == "image/png"
    assert struct.unpack(">II", base64.b64decode(result.screenshot)[16:24]) == (390, 700)
    assert 'button "Dead"' in result.text


def test_page_with_an_unloaded_frame_is_captured(session):
    perform_action(session, "open", url="/lazy")

    assert 'heading "Map"' in perform_action(session, "press", key="a").text


@pytest.mark.parametrize(
    "url", ["http://{address}/", "//{address}/", "{file_url}", "javascript:1", "chrome://version", "http://["]
)
def test_open_rejects_other_origins(session, external, url):
    result = perform_action(session, "open", url=url.format(address=external.address, file_url=external.file_url))

    assert result.is_error
    assert "stays on the app's own origin" in result.text


def test_page_cannot_reach_other_origins(session, external):
    page_text = perform_action(session, "open", url="/escape").text
    assert f"Blocked, as it is not the app's origin: http://{external.address}/image" in page_text

    for link in ("link", "redirect", "popup", "file"):
        page_text = perform_action(session, "click", selector=f"text={link}").text
        assert page_text.startswith("Page /escape"), link
        assert "the secret" not in page_text

    with pytest.raises(BlockingIOError):
        external.tcp.accept()
    with pytest.raises(BlockingIOError):
        external.udp.recv(1)
