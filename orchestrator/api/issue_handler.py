"""Takes the next step for one watched issue: starts, stops, publishes or resumes its run.

A kill can come between any two statements. So each step is either stored before it is carried out, or can be found on
the forge afterwards.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from http import HTTPStatus
from pathlib import Path

from orchestrator.api.context import RunHandle
from orchestrator.api.control import stop_run
from orchestrator.api.forge_context import publish_result, submit_linked_run
from orchestrator.api.resumption import resume_run
from orchestrator.errors import InfrastructureError, InvalidInputError
from orchestrator.forges.base import Comment, Issue, IssueEvent, PullRequest
from orchestrator.forges.connection import ForgeConnection
from orchestrator.forges.description import format_marker, format_result_block
from orchestrator.forges.errors import ForgeError
from orchestrator.forges.feedback import format_checks_goal, format_comments_goal, format_dropped_changes_goal
from orchestrator.forges.issue_text import AccessChecker, format_goal, list_label_events, read_labelled_text
from orchestrator.forges.merging import adopt_remote_commits, get_conflicting_diff
from orchestrator.forges.publication import DivergedBranchError, NoChangesError, find_pull_request
from orchestrator.git.merge import merge_commits
from orchestrator.records.forge import ForgeLink, PendingResume, WatchedIssue
from orchestrator.records.run import Status
from orchestrator.reporting.text import format_headline
from orchestrator.scenario import Scenario
from orchestrator.steps.host_context import HostContext
from orchestrator.store.forge import ForgeLock, WatchedIssueStore
from orchestrator.store.queries import has_run
from orchestrator.text import format_count

MAX_CHECK_RESUMES = 3
"""After this many resumes for failed checks, only a comment resumes the run for them."""
MERGE_REPAIR_ROUNDS = 2
_EDITED_ISSUE_COMMENT = (
    "No run was started. This issue has been updated since it was labelled, and its text at that time cannot be read. "
    "To approve the current text, remove the label and add it again."
)


@dataclass(frozen=True)
class IssueUpdate:
    """An action of `watch_issues`, or a failure."""

    issue: int
    """The issue's number."""
    text: str
    """What has happened."""
    ok: bool = True
    """False for a failure, and for a run that has ended without success."""
    run: str = ""
    """The id of the issue's run, if the update concerns it."""
    url: str = ""
    """The web page of the pull request, if the update reports its publication."""


@dataclass(frozen=True, kw_only=True)
class PollContext:
    """What the issues of one poll share."""

    host: HostContext
    connection: ForgeConnection
    store: WatchedIssueStore
    scenario: str | Path | Scenario
    label: str
    checker: AccessChecker
    base_tips: dict[tuple[Path, str], str]
    """The base branches that this poll has fetched, by clone and name."""
    report: Callable[[IssueUpdate], None]


class IssueHandler:
    """Handles the issue `number` once, under its `lock`."""

    def __init__(self, context: PollContext, number: int, lock: ForgeLock) -> None:
        self._context = context
        self._connection = context.connection
        self._forge = context.connection.forge
        self._number = number
        self._lock = lock
        initial_state = WatchedIssue(number=number, label=context.label, label_event_id=0)
        self._state = context.store.load_issue(number) or initial_state

    def handle_issue(self) -> RunHandle | None:
        """Take the next step, and return the run if it is working afterwards."""
        issue = self._find_open_issue()
        label = self._context.label
        if self._state.label.casefold() != label.casefold():
            if not issue or not issue.has_label(label) or issue.has_label(self._state.label):
                return None  # It belongs to the watcher of the other label.
            self._save(label=label)
        if issue and issue.has_label(label):
            self._advance_run()
        else:
            self._suspend_run("the label was removed" if issue else "the issue was closed")
        run = self._find_run()
        return run if run and self._state.is_awaited and not run.stored.is_paused() else None

    def _find_open_issue(self) -> Issue | None:
        try:
            issue = self._forge.get_issue(self._number)
        except ForgeError as error:
            if error.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
                return None
            raise
        return issue if issue.is_open else None

    def _find_run(self) -> RunHandle | None:
        host = self._context.host
        run_id = self._state.run_id
        return RunHandle(host, host.get_run(run_id)) if run_id and has_run(host.redis, run_id) else None

    def _advance_run(self) -> None:
        if self._state.pending_goal:
            self._create_run()
        run = self._find_run()
        pull_request = self._find_pull_request(self._state.run_id) if self._state.run_id else None
        if pull_request and pull_request.state != "open":
            self._suspend_run(f"its pull request was {pull_request.state}")
            self._start_if_labelled(pull_request)
        elif run:
            self._advance_existing_run(run, pull_request)
        elif not pull_request:
            self._start_if_labelled()

    def _advance_existing_run(self, run: RunHandle, pull_request: PullRequest | None) -> None:
        # `resume` reads the branch and the commits in the run's own clone, which may be another watcher's.
        spec = run.load_spec()
        is_other_clone = Path(spec.origin.location) != self._connection.repository.root
        if is_other_clone and (repository := self._context.host.find_repository(spec)):
            self._connection = replace(self._connection, repository=repository)
        if self._state.pending_resume:
            self._apply_resume(run, self._state.pending_resume)
            return
        status = run.read_status()
        if not status.ended:
            self._save(is_awaited=True, is_suspended=False)
        elif self._state.is_suspended and status.state == "stopped":
            if pull_request or not self._start_if_labelled():
                self._resume(run, "its issue is open and labelled again")
        elif self._state.published_result != self._identify_result(run, status):
            if self._publish(run, status):
                self._advance_run()
        else:
            self._save(is_awaited=False)
            if pull_request:
                self._handle_feedback(run, status, pull_request)
            elif not self._start_if_labelled():
                self._resume_for_comments(run, self._forge.list_comments(self._number))

    def _find_pull_request(self, run_id: str) -> PullRequest | None:
        return find_pull_request(self._connection, self._context.host.get_run(run_id))

    # Starting and stopping

    def _start_if_labelled(self, closed_pull_request: PullRequest | None = None) -> bool:
        """Start a run if a writer has added the label since the last run started. Return whether one was started."""
        events = list_label_events(self._forge.list_issue_events(self._number), self._context.label)
        if not events or events[-1].id == self._state.label_event_id:
            return False
        event = events[-1]
        if closed_pull_request and closed_pull_request.closed_at and event.created_at < closed_pull_request.closed_at:
            return False
        if not self._context.checker.has_write_access(event.actor):
            self._save(label_event_id=event.id)
            self._report(f"ignored the label, because {event.actor or 'its author'} has no write access")
            return False
        comments = self._forge.list_comments(self._number)
        if self._adopt_lost_run(events, comments):
            return False
        text = read_labelled_text(self._forge, self._context.checker, self._number, event)
        if text is None:
            self._post_comment(self._number, f"label {event.id}", _EDITED_ISSUE_COMMENT)
            self._save(label_event_id=event.id)
            self._report(_EDITED_ISSUE_COMMENT, ok=False)
            return False
        self._state = WatchedIssue(number=self._number, label=self._context.label, label_event_id=event.id)
        self._save(
            run_id=self._derive_run_id(event),
            pending_goal=format_goal(*text, filter(self._context.checker.is_directive, comments)),
            handled_keys=tuple(comment.key for comment in comments),
            is_awaited=True,
        )
        self._create_run()
        return True

    def _derive_run_id(self, event: IssueEvent) -> str:
        """Return the same id in every process, so that the forge shows which labels have been handled."""
        return hashlib.sha256(f"{self._connection.repository_id} {self._number} {event.id}".encode()).hexdigest()[:8]

    def _adopt_lost_run(self, events: Sequence[IssueEvent], comments: Sequence[Comment]) -> bool:
        """Record a run that another Redis has published, as in an earlier CI job. Return whether there is one."""
        for event in reversed(events):
            run_id = self._derive_run_id(event)
            pull_request = self._find_pull_request(run_id)
            is_open = pull_request is not None and pull_request.state == "open"
            is_reported = pull_request is not None or self._has_own_comment(comments, f"run {run_id}")
            if is_open or (is_reported and event == events[-1]):
                self._save(label_event_id=events[-1].id, run_id=run_id)
                self._report(f"run {run_id} has already handled it, but is not in this Redis, so it cannot be resumed")
                return True
        return False

    def _create_run(self) -> None:
        state = self._state
        base_tip = self._fetch_base_tip(self._connection.default_branch)
        link = ForgeLink(repository_id=self._connection.repository_id, number=self._number)
        self._lock.renew()
        submit_linked_run(self._context.scenario, state.run_id, link, state.pending_goal, base_tip)
        self._save(pending_goal="")
        self._report(f"started run {state.run_id}")

    def _fetch_base_tip(self, branch: str) -> str:
        key = (self._connection.repository.root, branch)
        tip = self._context.base_tips.get(key) or self._connection.transport.fetch_branch(branch)
        if tip is None:
            raise InvalidInputError(f"{self._connection.repository_url} has no branch '{branch}'.")
        self._context.base_tips[key] = tip
        return tip

    def _suspend_run(self, reason: str) -> None:
        if not self._state.is_awaited:
            return
        run = self._find_run()
        if run and not run.read_status(brief=True).ended:
            self._save(is_suspended=True)
            stop_run(run.id, now=True)
        if not run and self._state.pending_goal:  # It was never created, so its label event counts as new again.
            self._save(label_event_id=0, run_id="")
        self._save(is_awaited=False, pending_goal="")
        if run:
            self._report(f"run {run.id} is stopped and not published, because {reason}")

    # Publishing

    def _identify_result(self, run: RunHandle, status: Status) -> str:
        return f"run {run.id} {run.load_spec().resume_count} {status.state} {run.read_result_commit()[:12]}"

    def _publish(self, run: RunHandle, status: Status) -> bool:
        """Publish the ended run. Return False if it has been resumed instead, to merge a maintainer's commits."""
        result_id = self._identify_result(run, status)
        url = ""
        commit = ""
        try:
            result = publish_result(run, self._connection)
        except NoChangesError:
            footer = "There is no change to publish. A comment by someone with write access resumes the run."
            self._post_comment(self._number, result_id, f"{format_result_block(status)}\n\n{footer}")
        except DivergedBranchError as error:
            key = f"merge:{error.remote_tip}"
            if key in self._state.handled_keys:
                raise
            diff = get_conflicting_diff(self._connection.repository.git, error.commit, error.remote_tip)
            goal = format_dropped_changes_goal(diff) if diff else None
            self._resume(run, "its branch has new commits on the forge", [key], goal=goal)
            return False
        else:
            url = result.url
            commit = result.commit
            if run.load_spec().resume_count:  # A forge notifies nobody of a changed description.
                self._post_comment(result.number, result_id, format_result_block(status))
        self._save(published_result=result_id, published_commit=commit, is_suspended=False)
        self._report(format_headline(status), ok=status.state == "succeeded", url=url)
        return True

    def _post_comment(self, number: int, key: str, text: str) -> None:
        """Comment on the issue or pull request `number`, unless it has the comment `key`."""
        if not self._has_own_comment(self._forge.list_comments(number), key):
            self._lock.renew()
            self._forge.create_comment(number, f"{format_marker(key)}\n{text}")

    def _has_own_comment(self, comments: Sequence[Comment], key_prefix: str) -> bool:
        prefix = format_marker(key_prefix).removesuffix("-->")
        # Anyone can copy a marker.
        return any(
            comment.is_from_bot or self._context.checker.has_write_access(comment.author)
            for comment in comments
            if comment.body.startswith(prefix)
        )

    # Resuming

    def _handle_feedback(self, run: RunHandle, status: Status, pull_request: PullRequest) -> None:
        number = pull_request.number
        comments = [*self._forge.list_comments(number), *self._forge.list_review_comments(number)]
        if self._resume_for_comments(run, comments) or status.state == "stopped":  # Only a person overrules `stop`.
            return
        if not self._resume_for_conflict(run, pull_request):
            self._resume_for_checks(run, pull_request)

    def _resume_for_comments(self, run: RunHandle, comments: Sequence[Comment]) -> bool:
        handled_keys = set(self._state.handled_keys)
        new_comments = [comment for comment in comments if comment.key not in handled_keys]
        keys = [comment.key for comment in new_comments]
        directives = list(filter(self._context.checker.is_directive, new_comments))
        if not directives:
            self._save(handled_keys=(*self._state.handled_keys, *keys))
            return False
        self._state = self._state.model_copy(update={"check_resume_count": 0})
        self._resume(run, format_count(len(directives), "new comment"), keys, goal=format_comments_goal(directives))
        return True

    def _resume_for_conflict(self, run: RunHandle, pull_request: PullRequest) -> bool:
        base_tip = self._fetch_base_tip(pull_request.base_branch)
        key = f"conflict:{base_tip}"
        commits = (pull_request.head_commit, base_tip)
        if key in self._state.handled_keys or commits == self._state.mergeable_commits:
            return False
        git = self._connection.repository.git
        tip = git.resolve_revision(f"{pull_request.head_commit}^{{commit}}") or self._fetch_tip(run)
        if not tip:
            return False
        # Gitea's own verdict is unusable: it also reports a draft, and a check in progress, as not mergeable.
        conflicting_paths = merge_commits(git, tip, base_tip).conflicts
        if not conflicting_paths:
            self._save(mergeable_commits=(tip, base_tip))
            return False
        self._resume(run, f"it conflicts with {pull_request.base_branch}", [key], onto=base_tip)
        return True

    def _resume_for_checks(self, run: RunHandle, pull_request: PullRequest) -> None:
        commit = pull_request.head_commit
        checks_by_key = {f"check:{commit}:{check.name}": check for check in self._forge.list_failed_checks(commit)}
        keys = [key for key in checks_by_key if key not in self._state.handled_keys]
        # A pull request shows the previous commit for a moment after a push.
        if not keys or self._fetch_tip(run) != commit:
            return
        if self._state.check_resume_count >= MAX_CHECK_RESUMES:
            self._report(f"checks still fail after {MAX_CHECK_RESUMES} resumes; a comment resumes the run", ok=False)
            return
        self._state = self._state.model_copy(update={"check_resume_count": self._state.check_resume_count + 1})
        goal = format_checks_goal([checks_by_key[key] for key in keys], commit)
        self._resume(run, format_count(len(keys), "failed check"), keys, goal=goal)

    def _fetch_tip(self, run: RunHandle) -> str | None:
        return self._connection.transport.fetch_branch(run.load_spec().branch)

    def _resume(
        self, run: RunHandle, cause: str, keys: Sequence[str] = (), *, goal: str | None = None, onto: str | None = None
    ) -> None:
        """Resume `run`, and mark the feedback `keys` as handled."""
        history = run.stored.load_history()
        # A new goal restarts the round limit. A merge does not, although its repair may need a round.
        required_rounds = len(history.goal_rounds) + MERGE_REPAIR_ROUNDS
        rounds = required_rounds if keys and not goal and required_rounds > history.spec.scenario.rounds else None
        pending = PendingResume(
            resume_count=history.spec.resume_count, cause=cause, goal=goal, rounds=rounds, onto=onto
        )
        self._save(pending_resume=pending, handled_keys=(*self._state.handled_keys, *keys), is_awaited=True)
        self._apply_resume(run, pending)

    def _apply_resume(self, run: RunHandle, pending: PendingResume) -> None:
        spec = run.load_spec()
        has_goal = pending.goal is None or pending.goal in (spec.scenario.goal, *spec.earlier_goals)
        if spec.resume_count == pending.resume_count or not has_goal:
            if remote_tip := self._fetch_tip(run):
                with self._context.host.open_branch(spec, self._connection.repository) as branch:
                    adopt_remote_commits(branch, remote_tip, self._state.published_commit)
            self._lock.renew()
            try:
                resume_run(run.id, goal=pending.goal, rounds=pending.rounds, onto=pending.onto)
            except InvalidInputError as error:
                # A comment is kept until the cause is fixed. Any other refusal must not block later comments.
                if pending.goal is None and not isinstance(error, InfrastructureError):
                    self._save(pending_resume=None, is_suspended=False)
                raise
        self._save(pending_resume=None, is_awaited=True, is_suspended=False)
        self._report(f"resumed run {run.id}: {pending.cause}")

    def _save(self, **changes: object) -> None:
        state = self._state.model_copy(update=changes)
        if state != self._state:
            self._context.store.save_issue(state, self._lock)
            self._state = state

    def _report(self, text: str, *, ok: bool = True, url: str = "") -> None:
        self._context.report(IssueUpdate(self._number, text, ok, self._state.run_id, url))
