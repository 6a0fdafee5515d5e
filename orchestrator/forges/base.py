"""The Protocol that each forge implements, and the values that it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, Protocol, Self

from orchestrator.forges.remote import ForgeAccess

type Payload = Mapping[str, Any]
"""A JSON object from a forge's API. GitHub and Gitea agree on the fields that `from_payload` reads."""

WRITE_PERMISSIONS = ("write", "admin", "owner")


def get_login(user: Payload | None) -> str:
    """Return the login of `user`, or "" for a deleted account."""
    return str(user["login"]) if user else ""


@dataclass(frozen=True)
class Issue:
    """An issue, with its current text."""

    number: int
    title: str
    body: str
    author: str
    labels: tuple[str, ...]
    is_open: bool
    is_pull_request: bool
    updated_at: datetime

    @classmethod
    def from_payload(cls, payload: Payload) -> Self:
        return cls(
            number=payload["number"],
            title=payload["title"],
            body=payload.get("body") or "",
            author=get_login(payload["user"]),
            labels=tuple(label["name"] for label in payload["labels"] or ()),
            is_open=payload["state"] == "open",
            is_pull_request=bool(payload.get("pull_request")),
            updated_at=datetime.fromisoformat(payload["updated_at"]),
        )

    def has_label(self, label: str) -> bool:
        return label.casefold() in map(str.casefold, self.labels)


@dataclass(frozen=True)
class IssueEvent:
    """An entry in the timeline of an issue."""

    id: int
    actor: str
    created_at: datetime
    added_label: str = ""
    old_title: str | None = None
    """The previous title, if the event changed it."""


@dataclass(frozen=True)
class BodyRevision:
    """A version of an issue's body."""

    created_at: datetime
    text: str | None
    """None if the revision was deleted."""


@dataclass(frozen=True)
class BodyHistory:
    """The versions of an issue's body, oldest first. An issue that was never edited has none."""

    revisions: Sequence[BodyRevision]
    is_complete: bool
    """False if the forge may have dropped revisions."""


@dataclass(frozen=True)
class Comment:
    """A comment, the text of a review, or a review's comment on a line."""

    key: str
    """Unique among all three kinds."""
    author: str
    is_from_bot: bool
    body: str
    location: str
    """The file and line that it refers to, if any."""

    @classmethod
    def from_payload(cls, payload: Payload, kind: str = "comment", line: int | None = None) -> Self:
        location = payload.get("path") or ""
        return cls(
            key=f"{kind}:{payload['id']}",
            author=get_login(payload["user"]),
            is_from_bot=(payload["user"] or {}).get("type") == "Bot",
            body=payload.get("body") or "",
            location=f"{location}:{line}" if line else location,
        )


@dataclass(frozen=True)
class PullRequest:
    """A pull request from a branch of the same repository."""

    number: int
    url: str
    title: str
    body: str
    state: Literal["open", "closed", "merged"]
    closed_at: datetime | None
    is_draft: bool
    base_branch: str
    head_commit: str
    node_id: str
    """The id in GitHub's GraphQL API."""

    @classmethod
    def from_payload(cls, payload: Payload) -> Self:
        return cls(
            number=payload["number"],
            url=payload["html_url"],
            title=payload["title"],
            body=payload["body"] or "",
            state="merged" if payload["merged_at"] else payload["state"],
            closed_at=payload["closed_at"] and datetime.fromisoformat(payload["closed_at"]),
            is_draft=bool(payload.get("draft")),
            base_branch=payload["base"]["ref"],
            head_commit=payload["head"]["sha"],
            node_id=payload.get("node_id", ""),
        )


@dataclass(frozen=True)
class FailedCheck:
    """A commit status or a check run that has failed."""

    name: str
    output: str


class Forge(Protocol):
    """One repository on a forge. Each list is complete, and each failure raises ForgeError."""

    access: ForgeAccess

    def get_repository(self) -> Payload:
        """Return the repository's `id`, `full_name`, `default_branch` and other properties."""

    def has_write_access(self, login: str) -> bool:
        """Return whether the user `login` may push to the repository."""

    def get_issue(self, number: int) -> Issue:
        """Return the issue or pull request `number`."""

    def list_labelled_issues(self, label: str) -> list[Issue]:
        """Return the open issues that have `label`."""

    def list_issue_events(self, number: int) -> list[IssueEvent]:
        """Return the events of an issue, oldest first."""

    def get_body_history(self, number: int) -> BodyHistory | None:
        """Return the history of an issue's body, or None if the forge does not disclose it."""

    def list_comments(self, number: int) -> list[Comment]:
        """Return the comments on an issue or a pull request, oldest first."""

    def list_review_comments(self, number: int) -> list[Comment]:
        """Return the texts and line comments of the submitted reviews, without the text of an approval."""

    def create_comment(self, number: int, body: str) -> None:
        """Comment on an issue or a pull request."""

    def list_failed_checks(self, commit: str) -> list[FailedCheck]:
        """Return the checks whose latest result on `commit` is a failure."""

    def get_pull_request(self, number: int) -> PullRequest:
        """Return the pull request `number`."""

    def find_pull_request(self, branch: str, base_branch: str) -> PullRequest | None:
        """Return a pull request from `branch` in any state, or None if there is none into `base_branch`."""

    def create_pull_request(
        self, branch: str, base_branch: str, title: str, body: str, *, is_draft: bool
    ) -> PullRequest:
        """Open a pull request from `branch`, which has just been pushed."""

    def update_pull_request(self, pull_request: PullRequest, body: str, *, is_draft: bool) -> None:
        """Set the description and the draft state, where they differ from those of `pull_request`."""
