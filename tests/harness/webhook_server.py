"""A mock of a service that receives notifications over HTTP."""

from collections.abc import Callable

from tests.harness.http_server import HttpRequest, MockHttpServer

type WebhookHandler = Callable[[str, str], tuple[int, str | bytes]]
"""Takes the path and the body of a request, and returns the status and the body of the response."""


class WebhookServer(MockHttpServer):
    """Passes every request to `handler`."""

    def __init__(self, handler: WebhookHandler) -> None:
        super().__init__()
        self._handler = handler

    def serve(self, request: HttpRequest) -> None:
        status, body = self._handler(request.path, request.body)
        request.send(body, status)
