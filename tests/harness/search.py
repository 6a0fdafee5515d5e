"""A mock SearXNG server."""

import json

from tests.harness.http_server import HttpRequest, MockHttpServer


class MockSearxngServer(MockHttpServer):
    """Answers every search with `status` and `payload`. Like SearXNG, it sends JSON only for `format=json`."""

    def reset(self) -> None:
        super().reset()
        self.handlers["/search"] = self._handle_search
        self.status = 200
        self.payload: object = {
            "results": [
                {"title": "Rounding money", "url": "https://money.example/rounding", "content": "Never use floats."},
                {"title": "Largest remainder", "url": "https://money.example/remainder", "content": "Hand out cents."},
            ],
            "unresponsive_engines": [],
        }

    @property
    def queries(self) -> list[str]:
        return [request.query["q"] for request in self.requests]

    def _handle_search(self, request: HttpRequest) -> None:
        if request.query.get("format") == "json":
            request.send(json.dumps(self.payload), self.status, {"Content-Type": "application/json"})
        else:
            request.send("<html>Results</html>")
