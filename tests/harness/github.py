"""A stand-in for GitHub Enterprise Server: its REST and GraphQL APIs for one repository, and git over HTTP.

Each REST response and request body is checked against GitHub's models.
"""

import base64
import hashlib
import itertools
import json
import os
import re
import secrets
import subprocess
import threading
import traceback
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from tests.harness.forge_repository import LABEL, MAINTAINER, OUTSIDER, OWNER, ForgeRepository, PullRequestView
from tests.harness.github_models import build_payload, check_request_body
from tests.harness.http_server import HttpRequest, MockHttpServer

PAGE_SIZE = 2
_PERMISSION_BY_USER = {OWNER: "admin", MAINTAINER: "write", OUTSIDER: "read"}
_PROTECTION_HOOK = """#!/bin/sh
while read -r old new ref; do
    case "$ref" in refs/heads/{pattern}) echo "GH006: Protected branch update failed for $ref."; exit 1;; esac
done
"""

type Fields = dict[str, Any]


class HttpError(Exception):
    """Its arguments are the status and the message of an error response."""


class _Request(HttpRequest):
    def do_GET(self) -> None:  # noqa: N802
        if ".git/" not in self.path:
            super().do_GET()
            return
        self.server.requests.append(self)
        self.server.serve_git(self, self.rfile.read(int(self.headers.get("content-length", 0))))

    def do_PATCH(self) -> None:  # noqa: N802
        self.do_GET()


class GitHubStandIn(MockHttpServer, ForgeRepository):
    """The server and its only repository. `errors` lists the requests that the API's models reject."""

    def __init__(self, directory: Path) -> None:
        super().__init__()
        self.directory = directory
        self.RequestHandlerClass = _Request
        self.name = "project"
        self.token = f"ghp_{secrets.token_hex(18)}"
        self.push_url = str(self.git_directory)
        self.is_token_valid = True
        self.errors: list[str] = []
        self.statuses: list[int] = []
        """The status of each response of the API."""
        self.intercept: Callable[[HttpRequest], bool] = lambda request: False
        """Called first. It returns True if it has answered the request."""
        self.issues: dict[int, Fields] = {}
        """Pull requests too."""
        self.lists: dict[tuple[str, int | str], list[Fields]] = defaultdict(list)
        """By kind, and by the number, id or commit that the entries belong to."""
        self._ids = itertools.count(1000)
        self._seconds = itertools.count()
        self._lock = threading.Lock()
        self.git_directory.mkdir(parents=True)
        self._run_git("init", "--quiet", "--bare", "--initial-branch=main")

    @property
    def forge_url(self) -> str:
        return f"http://{self.address}"

    @property
    def git_directory(self) -> Path:
        return self.directory / OWNER / f"{self.name}.git"

    # The users' actions

    def create_issue(self, title: str, body: str = "", author: str = MAINTAINER) -> int:
        number = len(self.issues) + 1
        now = self._read_clock()
        fields = {"title": title, "body": body or None, "user": {"login": author}, "state": "open", "labels": []}
        self.issues[number] = fields | {"number": number, "created_at": now, "updated_at": now}
        return number

    def edit_issue(self, number: int, author: str = MAINTAINER, **fields: str) -> None:
        issue = self.issues[number]
        now = self._read_clock()
        if "title" in fields:
            self._add_event(number, author, "renamed", rename={"from": issue["title"], "to": fields["title"]})
        if "body" in fields:
            edits = self.lists["edits", number]
            if not edits:
                edits.append({"editedAt": issue["created_at"], "deletedAt": None, "diff": issue["body"]})
            edits.append({"editedAt": now, "deletedAt": None, "diff": fields["body"]})
        issue.update(fields, updated_at=now)
        if "state" in fields:
            issue["closed_at"] = now if fields["state"] == "closed" else None

    def add_label(self, number: int, actor: str = MAINTAINER) -> None:
        self._add_event(number, actor, "labeled", label={"name": LABEL})
        self.issues[number]["labels"] = [{"name": LABEL}]

    def remove_label(self, number: int) -> None:
        self._add_event(number, MAINTAINER, "unlabeled", label={"name": LABEL})
        self.issues[number]["labels"] = []

    def add_comment(self, number: int, body: str, author: str = MAINTAINER) -> None:
        user = {"login": author, "type": "Bot" if author.endswith("[bot]") else "User"}
        self._append("comments", number, body=body, user=user)

    def add_review(self, number: int, state: str, body: str, line_comment: str = "", author: str = MAINTAINER) -> None:
        user = {"login": author}
        review_id = self._append("reviews", number, state=state.replace("COMMENT", "COMMENTED"), body=body, user=user)
        if line_comment:
            fields = {"pull_request_review_id": review_id, "path": "result", "line": 1}
            self._append("line_comments", number, body=line_comment, user=user, **fields)

    def set_status(self, commit: str, name: str, state: str, description: str = "") -> None:
        statuses = self.lists["statuses", commit]
        statuses[:] = [status for status in statuses if status["context"] != name]
        self._append("statuses", commit, context=name, state=state, description=description)

    def add_check_run(self, commit: str, name: str, conclusion: str, annotation: str) -> None:
        output = {"title": f"{name} has ended", "annotations_count": 1}
        run_id = self._append("check_runs", commit, name=name, conclusion=conclusion, output=output)
        self.lists["annotations", run_id].append({"path": "result", "start_line": 1, "message": annotation})

    def protect_branches(self, pattern: str) -> None:
        hook = self.git_directory / "hooks/pre-receive"
        hook.parent.mkdir(exist_ok=True)
        hook.write_text(_PROTECTION_HOOK.format(pattern=pattern))
        hook.chmod(0o755)

    def revoke_token(self) -> None:
        self.is_token_valid = False

    def list_pull_requests(self) -> list[PullRequestView]:
        return [
            PullRequestView(number, pull["title"], pull["body"], pull["head"], pull["base"], pull["draft"])
            for number, pull in list(self.issues.items())
            if "head" in pull
        ]

    def list_comments(self, number: int) -> list[str]:
        return [comment["body"] for comment in self.lists["comments", number]]

    def advance_clock(self) -> None:
        """Do nothing: each action advances the clock."""

    def _read_clock(self) -> str:
        return (datetime(2027, 1, 1, tzinfo=UTC) + timedelta(seconds=next(self._seconds))).isoformat()

    def _add_event(self, number: int, actor: str, event: str, **fields: Any) -> None:
        self._append("events", number, event=event, actor={"login": actor}, created_at=self._read_clock(), **fields)

    def _append(self, kind: str, parent: int | str, **fields: Any) -> int:
        entry_id = next(self._ids)
        self.lists[kind, parent].append(fields | {"id": entry_id})
        return entry_id

    def _run_git(self, *arguments: str) -> str:
        command = ["git", "--git-dir", str(self.git_directory), *arguments]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    # The server

    def serve_git(self, request: HttpRequest, body: bytes) -> None:
        if self.intercept(request):
            return
        credentials = base64.b64decode(request.headers.get("Authorization", "").removeprefix("Basic ")).decode()
        if not self.is_token_valid or credentials.partition(":")[2] != self.token:
            request.send("Bad credentials", 401, {"WWW-Authenticate": "Basic"})
            return
        url = urlsplit(request.path)
        variables = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.directory),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": OWNER,
            "REQUEST_METHOD": request.command,
            "PATH_INFO": url.path,
            "QUERY_STRING": url.query,
            "CONTENT_TYPE": request.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
        }
        output = subprocess.run(["git", "http-backend"], input=body, env=variables, capture_output=True).stdout
        header, _, content = output.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in header.decode().splitlines())
        request.send(content, int(headers.pop("Status", "200").split()[0]), headers)

    def serve(self, request: HttpRequest) -> None:
        if self.intercept(request):
            return
        headers = {"Content-Type": "application/json", "X-GitHub-Request-Id": "1"}
        status = 201 if request.command == "POST" and "/repos/" in request.path else 200
        try:
            with self._lock:
                body = json.dumps(self._route(request, headers))
        except HttpError as error:
            status, message = error.args
            body = json.dumps(build_payload("BasicError", {"message": message}))
        except Exception:  # This runs on a server thread, so the fixture fails the test.
            self.errors.append(traceback.format_exc())
            status = 400
            body = "{}"
        if request.command == "GET" and status == 200:
            headers["ETag"] = f'"{hashlib.sha256(body.encode()).hexdigest()}"'
            headers["Cache-Control"] = "private, max-age=60, s-maxage=60"
            if request.headers.get("If-None-Match") == headers["ETag"]:
                status = 304
                body = ""
        self.statuses.append(status)
        request.send(body, status, headers)

    def _route(self, request: HttpRequest, headers: dict[str, str]) -> Any:
        if not self.is_token_valid or request.headers.get("Authorization") != f"token {self.token}":
            raise HttpError(401, "Bad credentials")
        path = unquote(urlsplit(request.path).path)
        body = json.loads(request.body or "{}")
        if path == "/api/graphql":
            return {"data": self._answer_graphql(body["query"], body["variables"])}
        prefix = f"/api/v3/repos/{OWNER}/{self.name}"
        if not re.match(f"{prefix}($|/)", path, re.IGNORECASE):
            raise HttpError(404, "Not Found")

        def select_page(entries: list[Fields]) -> list[Fields]:
            end_index = int(request.query.get("page", 1)) * PAGE_SIZE
            if end_index < len(entries):
                headers["Link"] = f'<{self.forge_url}{path}?page={end_index // PAGE_SIZE + 1}>; rel="next"'
            return entries[end_index - PAGE_SIZE : end_index]

        def build_page(model_name: str, entries: list[Fields]) -> list[Fields]:
            return [build_payload(model_name, entry) for entry in select_page(entries)]

        segments = [int(part) if re.fullmatch(r"\d{1,9}", part) else part for part in path[len(prefix) :].split("/")]
        match request.command, *segments[1:]:
            case ("GET",):
                fields = {"id": 1, "full_name": f"{OWNER}/{self.name}", "default_branch": "main"}
                return build_payload("FullRepository", fields)
            case "GET", "collaborators", login, "permission":
                fields = {"permission": _PERMISSION_BY_USER.get(login, "none")}
                return build_payload("RepositoryCollaboratorPermission", fields)
            case "GET", "issues":
                label = {"name": request.query["labels"]}
                issues = [issue for issue in self.issues.values() if issue["state"] == request.query["state"]]
                return build_page("Issue", [_view_issue(issue) for issue in issues if label in issue["labels"]])
            case "GET", "issues", number if number in self.issues:
                return build_payload("Issue", _view_issue(self.issues[number]))
            case "GET", "issues", number, "events":
                return build_page("IssueEvent", self.lists["events", number])
            case "GET", "issues", number, "comments":
                return build_page("IssueComment", self.lists["comments", number])
            case "POST", "issues", number, "comments":
                check_request_body("ReposOwnerRepoIssuesIssueNumberCommentsPostBody", body)
                self.add_comment(number, body["body"], OWNER)
                return build_payload("IssueComment", self.lists["comments", number][-1])
            case "GET", "pulls":
                pulls = [
                    pull for pull in self.issues.values() if f"{OWNER}:{pull.get('head')}" == request.query["head"]
                ]
                pulls = [pull for pull in pulls if request.query.get("state", "open") in ("all", pull["state"])]
                return build_page("PullRequestSimple", list(map(self._view_pull_request, pulls)))
            case "POST", "pulls":
                return build_payload("PullRequest", self._view_pull_request(self.create_pull_request(body)))
            case "GET" | "PATCH", "pulls", number:
                check_request_body("ReposOwnerRepoPullsPullNumberPatchBody", body)
                self.issues[number].update(body)
                return build_payload("PullRequest", self._view_pull_request(self.issues[number]))
            case "GET", "pulls", number, "reviews":
                return build_page("PullRequestReview", self.lists["reviews", number])
            case "GET", "pulls", number, "comments":
                return build_page("PullRequestReviewComment", self.lists["line_comments", number])
            case "GET", "commits", commit, "status":
                return build_payload("CombinedCommitStatus", {"statuses": select_page(self.lists["statuses", commit])})
            case "GET", "commits", commit, "check-runs":
                fields = {"check_runs": select_page(self.lists["check_runs", commit])}
                return build_payload("ReposOwnerRepoCommitsRefCheckRunsGetResponse200", fields)
            case "GET", "check-runs", run_id, "annotations":
                return build_page("CheckAnnotation", self.lists["annotations", run_id])
        raise HttpError(404, "Not Found")

    def create_pull_request(self, body: Fields) -> Fields:
        check_request_body("ReposOwnerRepoPullsPostBody", body)
        assert self._run_git("rev-list", f"{body['base']}..{body['head']}"), "the branch is missing or has no commit"
        assert body["head"] not in (pull.get("head") for pull in self.issues.values()), "a second pull request"
        pull = self.issues[self.create_issue(body["title"], author=OWNER)]
        pull.update(body)
        return pull

    def _view_pull_request(self, pull: Fields) -> Fields:
        return {name: pull[name] for name in ("number", "title", "body", "state", "draft")} | {
            "node_id": f"PR_{pull['number']}",
            "html_url": f"{self.forge_url}/{OWNER}/{self.name}/pull/{pull['number']}",
            "closed_at": pull.get("closed_at"),
            "head": {"ref": pull["head"], "sha": self._run_git("rev-parse", pull["head"])},
            "base": {"ref": pull["base"]},
        }

    def _answer_graphql(self, query: str, variables: Fields) -> Fields:
        if "userContentEdits" in query:
            newest_edits = self.lists["edits", variables["number"]][::-1][: variables["count"]]
            return {"repository": {"issue": {"userContentEdits": {"nodes": newest_edits}}}}
        mutation = re.search("convertPullRequestToDraft|markPullRequestReadyForReview", query)[0]
        self.issues[int(variables["id"].removeprefix("PR_"))]["draft"] = mutation == "convertPullRequestToDraft"
        return {mutation: {"clientMutationId": None}}


def _view_issue(issue: Fields) -> Fields:
    fields = {name: value for name, value in issue.items() if name not in ("head", "base")}
    return fields | ({"pull_request": {}} if "head" in issue else {})
