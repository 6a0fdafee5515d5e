"""Rate limits, outages and redirects, for both clients. The responses are scripted, because Gitea has no rate limit."""

import json
import os
import time

import pytest

from orchestrator import api
from orchestrator.forges.connection import connect_forge
from orchestrator.workspace.user_repository import UserRepository
from tests.harness.http_server import MockHttpServer

REPOSITORY = {"id": 1, "full_name": "team/app", "default_branch": "main"}
COMMENTS_PATH = "/repos/team/app/issues/1/comments"


class ScriptedForge(MockHttpServer):
    """Answers each request for comments with the next of `responses`, and then with an empty list."""

    def __init__(self, api_path):
        super().__init__()
        self.responses = []
        self.handlers[f"{api_path}/version"] = lambda request: request.send("{}")
        self.handlers[f"{api_path}/repos/team/app"] = lambda request: request.send(json.dumps(REPOSITORY))
        self.handlers[api_path + COMMENTS_PATH] = self._send_next_response

    def count_comment_requests(self):
        return sum(COMMENTS_PATH in request.path for request in self.requests)

    def _send_next_response(self, request):
        request.send(*(self.responses.pop(0) if self.responses else ["[]"]))


@pytest.fixture(params=["/api/v1", "/api/v3"], ids=["gitea", "github"])
def server(request):
    with ScriptedForge(request.param) as scripted_server:
        yield scripted_server


@pytest.fixture
def client(server, project):
    project.run_git("remote", "add", "origin", f"{server.url}/team/app")
    os.environ.update(ORCHESTRATOR_FORGE_URL=server.url, ORCHESTRATOR_FORGE_TOKEN="the-token")
    with connect_forge(UserRepository.find_containing(project.path)) as connection:
        yield connection.forge


@pytest.fixture
def delays(monkeypatch):
    """Return the delays before retries, which take no time."""
    recorded_delays = []
    monkeypatch.setattr("tenacity.nap.time", type("Clock", (), {"sleep": recorded_delays.append}))
    return recorded_delays


def test_request_waits_for_each_kind_of_rate_limit(server, client, delays):
    reset_headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 900)}
    server.responses = [
        ("{}", 429, {"Retry-After": "7"}),
        ("{}", 403, reset_headers),
        ('{"message": "You have exceeded a secondary rate limit."}', 403),
    ]

    client.create_comment(1, "Text")

    assert delays == [7, pytest.approx(900, abs=30), 60]
    assert server.count_comment_requests() == 4


@pytest.mark.usefixtures("delays")
def test_read_is_repeated_after_a_server_error(server, client):
    server.responses = [("Bad gateway", 502)]

    assert client.list_comments(1) == []


@pytest.mark.usefixtures("delays")
def test_comment_is_not_repeated_after_a_server_error(server, client):
    server.responses = [("Bad gateway", 502)]

    with pytest.raises(api.InfrastructureError, match="answered 502"):
        client.create_comment(1, "Text")

    assert server.count_comment_requests() == 1


def test_error_message_omits_the_token(server, client):
    server.responses = [('{"message": "the-token has no scope"}', 403)]

    with pytest.raises(api.InfrastructureError, match=r"answered 403 .*: \*\*\* has no scope"):
        client.list_comments(1)


def test_redirect_to_another_server_is_not_followed(server, client):
    with MockHttpServer() as other_server:
        server.responses = [("", 307, {"Location": f"{other_server.url}/api"})]

        with pytest.raises(api.InfrastructureError, match="does not get the token"):
            client.list_comments(1)

    assert other_server.requests == []


def test_missing_repository_is_named(server, project):
    project.run_git("remote", "add", "origin", f"{server.url}/team/other")
    os.environ.update(ORCHESTRATOR_FORGE_URL=server.url, ORCHESTRATOR_FORGE_TOKEN="the-token")

    with (
        pytest.raises(api.InfrastructureError, match="team/other does not exist, or the token"),
        connect_forge(UserRepository.find_containing(project.path)),
    ):
        pass
