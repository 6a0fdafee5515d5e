"""The client for GitHub and GitHub Enterprise Server."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from http import HTTPStatus
from typing import Any

from githubkit import GitHub, Response, TokenAuthStrategy
from githubkit.cache import MemCacheStrategy
from githubkit.exception import GraphQLFailed, RateLimitExceeded, RequestError, RequestFailed

from orchestrator.forges.base import (
    WRITE_PERMISSIONS,
    BodyHistory,
    BodyRevision,
    Comment,
    FailedCheck,
    Issue,
    IssueEvent,
    Payload,
    PullRequest,
    get_login,
)
from orchestrator.forges.errors import (
    ForgeError,
    RateLimitError,
    build_connection_error,
    check_request_url,
    check_response,
    read_retry_delay,
    send_with_retries,
)
from orchestrator.forges.remote import GITHUB_URL, ForgeAccess
from orchestrator.text import truncate_line

PAGE_SIZE = 100
MAX_KEPT_REVISIONS = 100
# Despite its name, `diff` is the whole text of a revision. The REST API has neither revisions nor a draft switch.
_HISTORY_QUERY = """
query BodyHistory($owner: String!, $name: String!, $number: Int!, $count: Int!) {
  repository(owner: $owner, name: $name) {
    issue(number: $number) { userContentEdits(first: $count) { nodes { editedAt deletedAt diff } } }
  }
}"""
_CONVERT_TO_DRAFT_MUTATION = """
mutation ConvertToDraft($id: ID!) { convertPullRequestToDraft(input: {pullRequestId: $id}) { clientMutationId } }"""
_MARK_READY_MUTATION = """
mutation MarkReady($id: ID!) { markPullRequestReadyForReview(input: {pullRequestId: $id}) { clientMutationId } }"""

type Endpoint = Callable[..., Response[Any, Any]]


@contextmanager
def open_client(access: ForgeAccess, timeout_seconds: float) -> Iterator[GitHub[TokenAuthStrategy]]:
    """Yield a client for `access`. It revalidates its cached responses, which GitHub's rate limit does not count."""
    cache = MemCacheStrategy()  # The default cache is shared by all clients.
    client = GitHub(
        access.token,
        base_url=access.api_root if access.url == GITHUB_URL else f"{access.url}/api/v3",
        timeout=timeout_seconds,
        event_hooks={"request": [partial(check_request_url, access)]},
        cache_strategy=cache,
        auto_retry=False,  # It would repeat a POST after a server error, and so could post a comment twice.
    )
    try:
        with client:
            yield client
    finally:
        cache.cleanup()


class GitHubForge:
    """Implements `Forge`. Responses are read as plain JSON, so that a change to an unused field breaks nothing."""

    def __init__(self, access: ForgeAccess, client: GitHub[TokenAuthStrategy]) -> None:
        self.access = access
        self._client = client
        self._rest = client.rest

    def get_repository(self) -> Payload:
        return dict(self._request(self._rest.repos.get))

    def has_write_access(self, login: str) -> bool:
        try:
            reply = self._request(self._rest.repos.get_collaborator_permission_level, login)
        except ForgeError as error:
            if error.status == HTTPStatus.NOT_FOUND:
                return False
            raise
        return reply["permission"] in WRITE_PERMISSIONS

    def get_issue(self, number: int) -> Issue:
        return Issue.from_payload(self._request(self._rest.issues.get, number))

    def list_labelled_issues(self, label: str) -> list[Issue]:
        issues = map(Issue.from_payload, self._list_pages(self._rest.issues.list_for_repo, state="open", labels=label))
        return [issue for issue in issues if not issue.is_pull_request]

    def list_issue_events(self, number: int) -> list[IssueEvent]:
        return list(map(_parse_event, self._list_pages(self._rest.issues.list_events, number)))

    def get_body_history(self, number: int) -> BodyHistory:
        variables = {"owner": self.access.owner, "name": self.access.name, "number": number}
        reply = self._request_graphql(_HISTORY_QUERY, variables | {"count": MAX_KEPT_REVISIONS})
        revisions = [
            BodyRevision(datetime.fromisoformat(edit["editedAt"]), None if edit["deletedAt"] else edit["diff"] or "")
            for edit in reversed(reply["repository"]["issue"]["userContentEdits"]["nodes"])
        ]
        revisions.sort(key=lambda revision: revision.created_at)
        return BodyHistory(revisions, is_complete=len(revisions) < MAX_KEPT_REVISIONS)

    def list_comments(self, number: int) -> list[Comment]:
        return list(map(Comment.from_payload, self._list_pages(self._rest.issues.list_comments, number)))

    def list_review_comments(self, number: int) -> list[Comment]:
        reviews = list(self._list_pages(self._rest.pulls.list_reviews, number))
        submitted_ids = {review["id"] for review in reviews if review["state"] not in ("PENDING", "DISMISSED")}
        comments = [
            Comment.from_payload(review, "review")
            for review in reviews
            if review["id"] in submitted_ids and review["state"] != "APPROVED"
        ]
        for entry in self._list_pages(self._rest.pulls.list_review_comments, number):
            if entry["pull_request_review_id"] in (None, *submitted_ids):
                comments.append(Comment.from_payload(entry, "line", entry.get("line") or entry.get("original_line")))
        return comments

    def create_comment(self, number: int, body: str) -> None:
        self._request(self._rest.issues.create_comment, number, is_idempotent=False, body=body)

    def list_failed_checks(self, commit: str) -> list[FailedCheck]:
        checks = [
            FailedCheck(status["context"], _join_lines(status["description"], status["target_url"]))
            for status in self._list_pages(self._rest.repos.get_combined_status_for_ref, commit, list_key="statuses")
            if status["state"] in ("failure", "error")
        ]
        for run in self._list_pages(self._rest.checks.list_for_ref, commit, list_key="check_runs"):
            if run["conclusion"] in ("failure", "timed_out"):
                output = run["output"]
                annotations = self._list_annotations(run["id"]) if output["annotations_count"] else ()
                lines = (output["title"], output["summary"], output["text"], *annotations, run["html_url"])
                checks.append(FailedCheck(run["name"], _join_lines(*lines)))
        return checks

    def _list_annotations(self, check_run_id: int) -> list[str]:
        annotations = self._list_pages(self._rest.checks.list_annotations, check_run_id)
        return [f"{entry['path']}:{entry['start_line']}: {entry['message']}" for entry in annotations]

    def get_pull_request(self, number: int) -> PullRequest:
        return PullRequest.from_payload(self._request(self._rest.pulls.get, number))

    def find_pull_request(self, branch: str, base_branch: str) -> PullRequest | None:
        # One into another base counts too: a maintainer may have changed its base.
        matches = self._request(self._rest.pulls.list, state="all", head=f"{self.access.owner}:{branch}")
        return PullRequest.from_payload(matches[0]) if matches else None

    def create_pull_request(
        self, branch: str, base_branch: str, title: str, body: str, *, is_draft: bool
    ) -> PullRequest:
        fields: dict[str, Any] = {"head": branch, "base": base_branch, "title": title, "body": body, "draft": is_draft}
        return PullRequest.from_payload(self._request(self._rest.pulls.create, is_idempotent=False, **fields))

    def update_pull_request(self, pull_request: PullRequest, body: str, *, is_draft: bool) -> None:
        if body != pull_request.body:
            self._request(self._rest.pulls.update, pull_request.number, body=body)
        if is_draft != pull_request.is_draft:
            mutation = _CONVERT_TO_DRAFT_MUTATION if is_draft else _MARK_READY_MUTATION
            self._request_graphql(mutation, {"id": pull_request.node_id})

    def _list_pages(
        self, endpoint: Endpoint, *arguments: object, list_key: str = "", **parameters: object
    ) -> Iterator[Payload]:
        for page in itertools.count(1):
            request = self._bind_endpoint(endpoint, *arguments, **parameters, page=page, per_page=PAGE_SIZE)
            response = self._send(request, is_idempotent=True)
            entries = response.json()[list_key] if list_key else response.json()
            yield from entries
            # A cached page that was the last one keeps its headers, although a new page may follow it.
            if "next" not in response.raw_response.links and len(entries) < PAGE_SIZE:
                return

    def _request(self, endpoint: Endpoint, *arguments: object, is_idempotent: bool = True, **fields: object) -> Any:
        return self._send(self._bind_endpoint(endpoint, *arguments, **fields), is_idempotent=is_idempotent).json()

    def _bind_endpoint(self, endpoint: Endpoint, *arguments: object, **fields: object) -> Endpoint:
        return partial(endpoint, self.access.owner, self.access.name, *arguments, **fields)

    def _request_graphql(self, query: str, variables: dict[str, Any]) -> Payload:
        return self._send(partial(self._client.graphql.request, query, variables), is_idempotent=True)

    def _send[Reply](self, request: Callable[[], Reply], *, is_idempotent: bool) -> Reply:
        return send_with_retries(partial(self._translate_errors, request), is_idempotent=is_idempotent)

    def _translate_errors[Reply](self, request: Callable[[], Reply]) -> Reply:
        try:
            return request()
        except RateLimitExceeded as error:  # GraphQL reports it with status 200.
            delay_seconds = read_retry_delay(error.response.raw_response)
            raise RateLimitError(f"The rate limit of {self.access.url} is exceeded.", delay_seconds) from None
        except RequestFailed as error:
            check_response(self.access, error.response.raw_response)
            raise
        except RequestError as error:
            if isinstance(error.exc, ForgeError):
                raise error.exc from None
            raise build_connection_error(self.access, error.exc) from None
        except GraphQLFailed as error:
            messages = self.access.redact(" ".join(entry.message for entry in error.response.errors or ()))
            raise ForgeError(f"{self.access.url} refused a GraphQL request: {truncate_line(messages, 300)}") from None


def _parse_event(entry: Payload) -> IssueEvent:
    return IssueEvent(
        id=entry["id"],
        actor=get_login(entry["actor"]),
        created_at=datetime.fromisoformat(entry["created_at"]),
        added_label=entry["label"]["name"] if entry["event"] == "labeled" else "",
        old_title=entry["rename"]["from"] if entry["event"] == "renamed" else None,
    )


def _join_lines(*lines: str | None) -> str:
    return "\n".join(filter(None, lines))
