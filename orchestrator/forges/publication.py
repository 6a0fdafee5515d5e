"""Pushes a run's result, and opens or updates its pull request."""

from dataclasses import dataclass

from orchestrator.delivery.branch import ResultBranch
from orchestrator.errors import InvalidInputError
from orchestrator.forges.base import PullRequest
from orchestrator.forges.connection import ForgeConnection
from orchestrator.forges.description import format_description, format_title
from orchestrator.records.forge import ForgeLink
from orchestrator.records.run import Status
from orchestrator.store import StoredRun
from orchestrator.store.forge import ForgeLock, get_linked_number, set_link
from orchestrator.store.keys import RunKey
from orchestrator.workspace.capture import UNCOMMITTED_MESSAGE

_UNCOMMITTED_SUBJECT = UNCOMMITTED_MESSAGE.partition("\n")[0]


class DivergedBranchError(InvalidInputError):
    """The branch on the forge and the run each have commits that the other lacks."""

    def __init__(self, message: str, commit: str, remote_tip: str) -> None:
        super().__init__(message)
        self.commit = commit
        self.remote_tip = remote_tip


class NoChangesError(InvalidInputError):
    """The run's result adds nothing to the base branch."""


@dataclass(frozen=True)
class PublishResult:
    """The pull request of a run."""

    run: str
    """The run's id."""
    number: int
    """The pull request's number."""
    url: str
    """The pull request's web page."""
    branch: str
    """The name of the run's branch on the forge."""
    commit: str
    """The run's result, which the description refers to. The branch may have later commits by other people."""
    draft: bool
    """Whether the pull request is a draft, because the run has not succeeded."""
    created: bool
    """Whether this call opened the pull request."""


@dataclass(frozen=True)
class Publication:
    """One result of a run, which has been delivered to the repository of `connection`."""

    connection: ForgeConnection
    run: StoredRun
    status: Status
    result_branch: ResultBranch
    commit: str
    has_changes: bool

    @property
    def branch(self) -> str:
        return self.result_branch.name

    def publish(self, base_branch: str | None, lock: ForgeLock) -> PublishResult:
        """Bring the forge up to date. A call that follows an interrupted one repeats nothing."""
        connection = self.connection
        pull_request = find_pull_request(connection, self.run, base_branch)
        if pull_request:
            self._check_pull_request(pull_request, base_branch)
            base_branch = pull_request.base_branch
        base_branch = base_branch or connection.default_branch
        base_tip = connection.transport.fetch_branch(base_branch)
        if base_tip is None:
            raise InvalidInputError(f"{connection.repository_url} has no branch '{base_branch}' to merge into.")
        self._check_commits(base_branch, base_tip, is_new=pull_request is None)
        self._push_result()

        issue_number = get_linked_number(self.run, RunKey.ISSUE, connection.repository_id)
        body = format_description(self.status, self.commit, issue_number, pull_request.body if pull_request else "")
        is_draft = self.status.state != "succeeded"
        is_new = pull_request is None
        lock.renew()
        if pull_request is None:
            title = format_title(self.status)
            pull_request = connection.forge.create_pull_request(
                self.branch, base_branch, title, body, is_draft=is_draft
            )
        else:
            connection.forge.update_pull_request(pull_request, body, is_draft=is_draft)
        number = pull_request.number
        set_link(self.run, RunKey.PULL_REQUEST, ForgeLink(repository_id=connection.repository_id, number=number))
        return PublishResult(self.run.id, number, pull_request.url, self.branch, self.commit, is_draft, is_new)

    def _check_pull_request(self, pull_request: PullRequest, base_branch: str | None) -> None:
        prefix = f"The pull request of run {self.run.id}, {pull_request.url},"
        if pull_request.state != "open":
            remedy = "Reopen it first." if pull_request.state == "closed" else "Submit a new run for further work."
            raise InvalidInputError(f"{prefix} is {pull_request.state}, so nothing was pushed. {remedy}")
        if base_branch not in (None, pull_request.base_branch):
            raise InvalidInputError(f"{prefix} has the base '{pull_request.base_branch}'. Change that on the forge.")

    def _check_commits(self, base_branch: str, base_tip: str, *, is_new: bool) -> None:
        subjects = self.connection.repository.git("log", "--format=%s", self.commit, f"^{base_tip}").splitlines()
        if _UNCOMMITTED_SUBJECT in subjects:
            raise InvalidInputError(
                f"{self.branch} holds work that you had not committed when run {self.run.id} started, so it was not "
                "pushed. Commit or stash that work, or use `submit --ref HEAD`, and submit again."
            )
        if is_new and not (self.has_changes and subjects):
            raise NoChangesError(f"Run {self.run.id} has no change that {base_branch} lacks, so nothing was pushed.")

    def _push_result(self) -> None:
        git = self.connection.repository.git
        remote_tip = self.connection.transport.fetch_branch(self.branch)
        if remote_tip and git.is_ancestor(self.commit, remote_tip):
            return
        if remote_tip and not git.is_ancestor(remote_tip, self.commit):
            raise DivergedBranchError(
                f"{self.branch} has commits on the forge that run {self.run.id} lacks, so nothing was pushed. On "
                f"that branch, run `git merge origin/{self.branch}`. Then switch to another branch, run "
                f"`orchestrator resume {self.run.id}`, and publish again.",
                self.commit,
                remote_tip,
            )
        # From now on a rebase must add a merge commit, as it does for the user's commits, so that pushes fast-forward.
        with self.result_branch.open_state(self.result_branch.read_state().included_commit) as state:
            state.has_user_commits = True
        self.connection.transport.push_commit(self.commit, self.branch)


def find_pull_request(
    connection: ForgeConnection, run: StoredRun, base_branch: str | None = None
) -> PullRequest | None:
    """Return the pull request of `run`, in any state. It may have been opened by a process that was then killed."""
    number = get_linked_number(run, RunKey.PULL_REQUEST, connection.repository_id)
    if number is not None:
        return connection.forge.get_pull_request(number)
    branch = connection.repository.choose_branch_name(run.id)
    return connection.forge.find_pull_request(branch, base_branch or connection.default_branch)
