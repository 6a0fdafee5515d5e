"""Builds a run's goal from an issue, with only the text that a user with write access has approved or written."""

from collections.abc import Iterable, Sequence
from functools import cache

from orchestrator.forges.base import BodyHistory, Comment, Forge, Issue, IssueEvent
from orchestrator.forges.description import MARKER_PREFIX
from orchestrator.text import strip_control_characters


class AccessChecker:
    """Decides whose text may direct a run. It caches each answer, so it should be short-lived."""

    def __init__(self, forge: Forge) -> None:
        self._query_write_access = cache(forge.has_write_access)

    def has_write_access(self, login: str) -> bool:
        return bool(login) and self._query_write_access(login)

    def is_directive(self, comment: Comment) -> bool:
        """Return whether a person with write access wrote `comment`. The token's own user may be such a person."""
        if not comment.body.strip() or comment.is_from_bot or comment.body.startswith(MARKER_PREFIX):
            return False
        return self.has_write_access(comment.author)


def list_label_events(events: Iterable[IssueEvent], label: str) -> list[IssueEvent]:
    """Return those of `events` that added `label`."""
    return [event for event in events if event.added_label.casefold() == label.casefold()]


def read_labelled_text(
    forge: Forge, checker: AccessChecker, number: int, label_event: IssueEvent
) -> tuple[str, str] | None:
    """Return the title and body that an issue had at `label_event`, or None if the forge cannot show them."""
    # The issue is read first, so that its history includes every edit that it shows.
    issue = forge.get_issue(number)
    events = forge.list_issue_events(number)
    history = forge.get_body_history(number)
    if history is not None:
        body = _select_revision(issue, history, label_event)
    else:
        body = issue.body if _is_unedited(issue, events, label_event, checker) else None
    old_titles = (event.old_title for event in events if event.id > label_event.id and event.old_title is not None)
    return None if body is None else (next(old_titles, issue.title), body)


def _select_revision(issue: Issue, history: BodyHistory, label_event: IssueEvent) -> str | None:
    # Times are in whole seconds. Nobody has read an edit that was made in the same second as the label.
    edits = history.revisions[1:]
    earlier_edits = [edit for edit in edits if edit.created_at < label_event.created_at]
    if len(earlier_edits) == len(edits):
        return issue.body
    return history.revisions[len(earlier_edits)].text if history.is_complete else None


def _is_unedited(issue: Issue, events: Sequence[IssueEvent], label_event: IssueEvent, checker: AccessChecker) -> bool:
    """Return whether the time of the last update rules out an edit after `label_event`."""
    if issue.updated_at <= label_event.created_at:
        return True
    # A later event explains the update, but could also hide an edit. Only the author and the writers can edit.
    is_explained = any(issue.updated_at <= event.created_at for event in events)
    return is_explained and checker.has_write_access(issue.author)


def format_goal(title: str, body: str, comments: Iterable[Comment]) -> str:
    """Return the goal for an issue. Its first line becomes the title of the pull request."""
    paragraphs = (title.strip(), body.strip(), *map(format_comment, comments))
    return strip_control_characters("\n\n".join(filter(None, paragraphs)))


def format_comment(comment: Comment) -> str:
    """Return `comment` as a paragraph of a goal."""
    location = f" on {comment.location}" if comment.location else ""
    return f"Comment by {comment.author}{location}:\n{comment.body.strip()}"
