"""The steps that `submit --issue`, `publish` and `watch-issues` share."""

from pathlib import Path

from orchestrator.api.context import RunHandle
from orchestrator.api.results import PullResult, pull_result
from orchestrator.api.source import is_url
from orchestrator.api.submission import submit_run
from orchestrator.errors import InfrastructureError, InvalidInputError
from orchestrator.forges.connection import ForgeConnection
from orchestrator.forges.publication import Publication, PublishResult
from orchestrator.forges.remote import ForgeAccess
from orchestrator.git.runner import GitError
from orchestrator.records.forge import ForgeLink
from orchestrator.records.run import Status
from orchestrator.scenario import Scenario
from orchestrator.services.connection import connect_redis
from orchestrator.settings import load_settings
from orchestrator.steps.host_context import HostContext
from orchestrator.store.forge import delete_link, hold_lock, set_link
from orchestrator.store.keys import RunKey
from orchestrator.store.queries import has_run
from orchestrator.workspace.user_repository import UserRepository

PLACEHOLDER_GOAL = "The text of the issue."
"""Lets a scenario be validated before its issue has been read."""


def connect_host() -> HostContext:
    """Return this host's context. With no cluster, that starts the private Redis."""
    settings = load_settings()
    return HostContext(settings, connect_redis(settings))


def find_clone(location: str) -> UserRepository:
    """Return the repository at the path `location`, or that of the current directory if `location` is a URL."""
    directory = Path.cwd() if is_url(location) else Path(location).expanduser().resolve()
    repository = UserRepository.find_containing(directory)
    if repository is None:
        raise InvalidInputError(f"{directory} is not in a git repository. Use a clone of the forge's repository.")
    return repository


def check_token_is_withheld(scenario: Scenario, access: ForgeAccess) -> None:
    """Raise InvalidInputError if `scenario` would give the forge's token to the commands of a run."""
    if scenario.sandbox and access.token_variable in scenario.sandbox.env:
        raise InvalidInputError(
            f"sandbox.env: {access.token_variable} holds the token for {access.url}, which no command may get."
        )


def submit_linked_run(
    scenario: str | Path | Scenario,
    run_id: str,
    issue: ForgeLink,
    goal: str,
    ref: str | None,
    mode: str | None = None,
    rounds: int | None = None,
) -> Status:
    """Start the run `run_id` for `issue`, unless it exists."""
    host = connect_host()
    run = host.get_run(run_id)
    set_link(run, RunKey.ISSUE, issue)  # First, so that no kill leaves a run without its issue.
    try:
        return submit_run(scenario, mode, rounds, goal=goal, ref=ref, run_id=run_id)
    except InvalidInputError:
        if not has_run(host.redis, run_id):
            delete_link(run, RunKey.ISSUE)
        raise


def publish_result(handle: RunHandle, connection: ForgeConnection, base_branch: str | None = None) -> PublishResult:
    """Deliver the run's result to the repository of `connection`, and publish it."""
    host = handle.host
    with hold_lock(host.redis, handle.id, host.settings.lease) as lock:
        status, pulled = _pull_with_status(handle, connection.repository)
        try:
            with host.open_branch(handle.load_spec(), connection.repository) as branch:
                publication = Publication(connection, handle.stored, status, branch, pulled.commit, bool(pulled.files))
                return publication.publish(base_branch, lock)
        except GitError as error:
            raise InfrastructureError(f"Cannot publish run {handle.id}: {error}") from error


def _pull_with_status(handle: RunHandle, repository: UserRepository) -> tuple[Status, PullResult]:
    """Return a status and a result that belong together, even if the run is closing rounds."""
    while True:
        run_commit = handle.read_result_commit()
        status = handle.read_status()
        pulled = pull_result(handle.id, into=repository.root)
        if run_commit == handle.read_result_commit():
            return status, pulled
