"""The client for Gitea, and for Forgejo, which has the same API."""

import html
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from http import HTTPStatus
from operator import itemgetter
from typing import Any
from urllib.parse import quote

import httpx2
import tenacity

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
from orchestrator.forges.errors import ForgeError, build_connection_error, check_response, send_with_retries
from orchestrator.forges.remote import ForgeAccess

PAGE_SIZE = 50
MAX_KEPT_REVISIONS = 20
"""Gitea deletes older revisions of a body beyond this count."""
PUSH_REGISTRATION_TIMEOUT_SECONDS = 20
_PUSH_REGISTRATION_POLL_SECONDS = 0.2
_DRAFT_PREFIX = "WIP: "
_DRAFT_PREFIXES = re.compile(r"^(?:(?:WIP:|\[WIP\])\s*)+", re.IGNORECASE)
_REVISION_TIME = re.compile(r'<relative-time [^>]*datetime="([^"]+)"')
_REVISION_MARKUP = re.compile(r"<span class='gd'>[^<]*</span>|<[^>]*>")


def send_request(access: ForgeAccess, client: httpx2.Client, method: str, url: str, **options: Any) -> httpx2.Response:
    """Send one request with `client`, and return its response whatever its status."""
    try:
        return client.request(method, url, **options)
    except httpx2.HTTPError as error:
        raise build_connection_error(access, error) from None


class GiteaForge:
    """Implements `Forge`. `client` adds the token to each request."""

    def __init__(self, access: ForgeAccess, client: httpx2.Client) -> None:
        self.access = access
        self._client = client

    def get_repository(self) -> Payload:
        return dict(self._request("GET", ""))

    def has_write_access(self, login: str) -> bool:
        try:
            return self._request("GET", f"/collaborators/{quote(login)}/permission")["permission"] in WRITE_PERMISSIONS
        except ForgeError as error:
            if error.status == HTTPStatus.NOT_FOUND:
                return False
            if error.status != HTTPStatus.FORBIDDEN:
                raise
        return login in self._list_writers_without_admin_access()

    def _list_writers_without_admin_access(self) -> list[str]:
        """Return the possible assignees. They are exactly the writers, unless teams add their readers."""
        try:
            self._request("GET", "/teams")
        except ForgeError as error:
            if "not owned by an organization" not in str(error):  # Its status also reports a missing permission.
                raise
            return [get_login(user) for user in self._request("GET", "/assignees")]
        raise ForgeError(
            f"The token in {self.access.token_variable} cannot read who may write to {self.access.repository_url}. "
            "In an organization, its user must be an administrator of the repository."
        )

    def get_issue(self, number: int) -> Issue:
        return Issue.from_payload(self._request("GET", f"/issues/{number}"))

    def list_labelled_issues(self, label: str) -> list[Issue]:
        issues = map(Issue.from_payload, self._list_pages("/issues", state="open", type="issues", labels=label))
        return [issue for issue in issues if issue.has_label(label)]  # Gitea ignores a label that does not exist.

    def list_issue_events(self, number: int) -> list[IssueEvent]:
        # With no `page`, the timeline is complete. A page is filtered after it is cut, so an empty one is not the end.
        return [_parse_event(entry) for entry in self._request("GET", f"/issues/{number}/timeline") or ()]

    def get_body_history(self, number: int) -> BodyHistory | None:
        # The API has no history. These routes of the web interface ignore tokens, so they serve public issues only.
        url = f"{self.access.repository_url}/issues/{number}/content-history"
        try:
            entries = self._request_url("GET", f"{url}/list")["results"] or []
            entries.sort(key=itemgetter("value"))  # By id: the list's own order is arbitrary within one second.
            revisions = [self._get_revision(url, entry) for entry in entries]
        except ForgeError as error:
            if error.status in (HTTPStatus.OK, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):  # OK is the login page.
                return None
            raise
        return BodyHistory(revisions, is_complete=len(revisions) < MAX_KEPT_REVISIONS)

    def _get_revision(self, history_url: str, entry: Payload) -> BodyRevision:
        time_match = _REVISION_TIME.search(entry["name"])
        if time_match is None:
            raise ForgeError(f"{history_url} has an unknown format.", HTTPStatus.NOT_FOUND)
        created_at = datetime.fromisoformat(html.unescape(time_match[1]))
        if "data-history-is-deleted" in entry["name"]:
            return BodyRevision(created_at, None)
        diff_html = self._request_url("GET", f"{history_url}/detail", params={"history_id": entry["value"]})["diffHtml"]
        return BodyRevision(created_at, html.unescape(_REVISION_MARKUP.sub("", diff_html)))

    def list_comments(self, number: int) -> list[Comment]:
        return list(map(Comment.from_payload, self._request("GET", f"/issues/{number}/comments")))  # It has no pages.

    def list_review_comments(self, number: int) -> list[Comment]:
        comments = []
        for review in self._list_pages(f"/pulls/{number}/reviews"):
            if review["state"] == "PENDING" or review["dismissed"]:
                continue
            if review["state"] != "APPROVED":
                comments.append(Comment.from_payload(review, "review"))
            if review["comments_count"]:
                for entry in self._request("GET", f"/pulls/{number}/reviews/{review['id']}/comments"):
                    comments.append(Comment.from_payload(entry, "line", entry["position"]))
        return comments

    def create_comment(self, number: int, body: str) -> None:
        self._request("POST", f"/issues/{number}/comments", json={"body": body})

    def list_failed_checks(self, commit: str) -> list[FailedCheck]:
        return [
            FailedCheck(status["context"], f"{status['description']}\n{status['target_url']}")
            for status in self._list_pages(f"/commits/{commit}/status", list_key="statuses")
            if status["status"] in ("failure", "error")
        ]

    def get_pull_request(self, number: int) -> PullRequest:
        return _parse_pull_request(self._request("GET", f"/pulls/{number}"))

    def find_pull_request(self, branch: str, base_branch: str) -> PullRequest | None:
        try:
            return _parse_pull_request(self._request("GET", f"/pulls/{quote(base_branch, safe='')}/{quote(branch)}"))
        except ForgeError as error:
            if error.status == HTTPStatus.NOT_FOUND:
                return None
            raise

    def create_pull_request(
        self, branch: str, base_branch: str, title: str, body: str, *, is_draft: bool
    ) -> PullRequest:
        fields = {"head": branch, "base": base_branch, "title": _format_title(title, is_draft=is_draft), "body": body}
        # Gitea registers a branch a moment after the push has returned.
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_is_not_found),
            stop=tenacity.stop_after_delay(PUSH_REGISTRATION_TIMEOUT_SECONDS),
            wait=tenacity.wait_fixed(_PUSH_REGISTRATION_POLL_SECONDS),
            reraise=True,
        )
        return _parse_pull_request(retrying(self._request, "POST", "/pulls", json=fields))

    def update_pull_request(self, pull_request: PullRequest, body: str, *, is_draft: bool) -> None:
        fields = {"body": body}
        if is_draft != pull_request.is_draft:
            fields["title"] = _format_title(pull_request.title, is_draft=is_draft)
        if fields != {"body": pull_request.body}:
            self._request("PATCH", f"/pulls/{pull_request.number}", json=fields)

    def _list_pages(self, path: str, list_key: str = "", **parameters: str) -> Iterator[Payload]:
        """Yield the entries of all pages. A short page is not the last: the server may have a lower page size."""
        for page in itertools.count(1):
            reply = self._request("GET", path, params={**parameters, "page": page, "limit": PAGE_SIZE})
            entries = reply[list_key] if list_key else reply
            if not entries:
                return
            yield from entries

    def _request(self, method: str, path: str, **options: Any) -> Any:
        repository_url = f"{self.access.url}/api/v1/repos/{self.access.owner}/{self.access.name}"
        return self._request_url(method, repository_url + path, **options)

    def _request_url(self, method: str, url: str, **options: Any) -> Any:
        response = send_with_retries(
            lambda: check_response(self.access, send_request(self.access, self._client, method, url, **options)),
            is_idempotent=method != "POST",
        )
        try:
            return response.json()
        except ValueError:
            raise ForgeError(f"The response to {method} {url} is not JSON.", response.status_code) from None


def _is_not_found(error: BaseException) -> bool:
    return isinstance(error, ForgeError) and error.status == HTTPStatus.NOT_FOUND


def _parse_event(entry: Payload) -> IssueEvent:
    is_label_added = entry["type"] == "label" and entry["body"] == "1" and entry["label"]
    return IssueEvent(
        id=entry["id"],
        actor=get_login(entry["user"]),
        created_at=datetime.fromisoformat(entry["created_at"]),
        added_label=entry["label"]["name"] if is_label_added else "",
        old_title=entry["old_title"] if entry["type"] == "change_title" else None,
    )


def _parse_pull_request(payload: Payload) -> PullRequest:
    """Return the pull request. Its title's prefix makes it a draft, and older versions have no field for that."""
    return replace(PullRequest.from_payload(payload), is_draft=bool(_DRAFT_PREFIXES.match(payload["title"])))


def _format_title(title: str, *, is_draft: bool) -> str:
    bare_title = _DRAFT_PREFIXES.sub("", title) or "Untitled"
    return _DRAFT_PREFIX + bare_title if is_draft else bare_title
