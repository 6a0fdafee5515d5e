"""An HTTP server on loopback whose responses come from a test's functions."""

import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import parse_qsl, urlsplit

SHUTDOWN_POLL_SECONDS = 0.05


class HttpRequest(BaseHTTPRequestHandler):
    """One GET or POST request, with its parsed `query` and its `body`."""

    server: MockHttpServer

    def do_GET(self) -> None:
        self.query = dict(parse_qsl(urlsplit(self.path).query))
        self.body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        self.server.requests.append(self)
        with suppress(ConnectionError):  # A client closes the connection when it reaches a limit.
            self.server.serve(self)

    def do_POST(self) -> None:
        self.do_GET()

    def send(self, body: str | bytes, status: int = 200, headers: dict[str, str] | None = None) -> None:
        """Send the response. It is HTML unless `headers` set another Content-Type."""
        self.send_response(status)
        for name, value in ({"Content-Type": "text/html; charset=utf-8"} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else body.encode())

    def log_message(self, *_: Any) -> None:
        """Log nothing."""


class MockHttpServer(ThreadingHTTPServer):
    """Serves while it is entered as a context manager, and records its requests."""

    request_queue_size = 128

    def __init__(self, host: str = "127.0.0.1", port: int = 0) -> None:
        super().__init__((host, port), HttpRequest)
        self.address = f"{host}:{self.server_port}"
        self.url = f"http://{self.address}"
        self.reset()

    def reset(self) -> None:
        """Discard all handlers and recorded requests."""
        self.handlers: dict[str, Callable[[HttpRequest], None]] = {}
        """The handler of each path."""
        self.requests: list[HttpRequest] = []

    def serve(self, request: HttpRequest) -> None:
        """Pass `request` to the handler of its path, or send status 404."""
        if handler := self.handlers.get(urlsplit(request.path).path):
            handler(request)
        else:
            request.send("Not here", 404)

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(SHUTDOWN_POLL_SECONDS,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()
