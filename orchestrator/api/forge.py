"""Starts runs from issues, and publishes runs as pull requests."""

import secrets
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from orchestrator.api import forge_context
from orchestrator.api.context import resolve_run
from orchestrator.api.issue_handler import IssueUpdate
from orchestrator.api.issue_watcher import IssueWatcher
from orchestrator.api.source import is_url
from orchestrator.api.submission import load_scenario
from orchestrator.errors import InvalidInputError
from orchestrator.forges.base import Forge, Issue
from orchestrator.forges.connection import connect_forge
from orchestrator.forges.errors import ForgeError
from orchestrator.forges.issue_text import AccessChecker, format_goal
from orchestrator.forges.publication import PublishResult
from orchestrator.records.forge import ForgeLink
from orchestrator.records.run import Status
from orchestrator.scenario import Scenario


def submit_issue(
    issue: int,
    scenario: str | Path | Scenario | None = None,
    mode: str | None = None,
    rounds: int | None = None,
    *,
    ref: str | None = None,
    gate: str | None = None,
    on_progress: Callable[[str], None] = lambda line: None,
) -> Status:
    """Start a run whose goal is an issue of the `origin` remote, and return at once.

    The goal is the issue's current title and body, and the comments by people with write access.

    Args:
        issue: The issue's number.
        scenario: A scenario file, which needs no `goal`, or a `Scenario`. By default `detect_scenario` builds one for
            the current directory.
        mode: A replacement for the scenario's `mode`.
        rounds: A replacement for the scenario's `rounds`.
        ref: A replacement for the scenario's `ref`.
        gate: With no `scenario`: the test command, or "none" for no gate.
        on_progress: With no `scenario`: receives a line of text before and after each dry run of a detected command.

    Returns:
        The new run's status.

    Raises:
        InvalidInputError: The issue is closed or missing, the forge has no token, or the scenario is invalid.
        InfrastructureError: The forge, Redis or git has failed, or the forge rejects the token.
    """
    if scenario is not None and gate is not None:
        raise InvalidInputError("gate: it applies only without a scenario. Set `gate` in the scenario.")
    loaded = None if scenario is None else _load_without_goal(scenario)
    with connect_forge(forge_context.find_clone(loaded.repo if loaded else ".")) as connection:
        forge = connection.forge
        current = _get_open_issue(forge, issue)
        comments = filter(AccessChecker(forge).is_directive, forge.list_comments(issue))
        goal = format_goal(current.title, current.body, comments)
    if loaded:
        forge_context.check_token_is_withheld(loaded, forge.access)
    if scenario is None:
        from orchestrator.api.scaffold import detect_scenario  # Not at the top: it imports the gate.

        scenario = detect_scenario(goal, gate=gate, on_progress=on_progress)
    link = ForgeLink(repository_id=connection.repository_id, number=issue)
    return forge_context.submit_linked_run(scenario, secrets.token_hex(4), link, goal, ref, mode, rounds)


def _load_without_goal(scenario: str | Path | Scenario) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else load_scenario(scenario, goal=forge_context.PLACEHOLDER_GOAL)


def _get_open_issue(forge: Forge, number: int) -> Issue:
    repository_url = forge.access.repository_url
    try:
        issue = forge.get_issue(number)
    except ForgeError as error:
        if error.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            raise InvalidInputError(f"{repository_url} has no issue {number}.") from None
        raise
    if issue.is_pull_request:
        raise InvalidInputError(f"Number {number} of {repository_url} is a pull request, not an issue.")
    if not issue.is_open:
        raise InvalidInputError(f"Issue {number} of {repository_url} is closed. Reopen it first.")
    return issue


def publish_run(run: str, base: str | None = None) -> PublishResult:
    """Push a run's result to the `origin` remote, and open or update its pull request.

    The pull request is a draft unless the run has succeeded. No commit on the forge is ever overwritten.

    Args:
        run: The run's id, a prefix of it, or "last".
        base: The branch that a new pull request merges into. The default is the repository's default branch.

    Returns:
        The pull request.

    Raises:
        InvalidInputError: `run` matches no run or several, the forge has no token, the run has changed nothing, its
            branch holds your uncommitted work or has diverged on the forge, or its pull request is closed.
        InfrastructureError: The forge, Redis or git has failed, or the forge rejects the token or the push.
    """
    handle = resolve_run(run)
    spec = handle.load_spec()
    if backlog := handle.stored.find_backlog():
        raise InvalidInputError(f"Run {spec.id} is a task of a backlog. Run `orchestrator publish {backlog.id}`.")
    if spec.script:
        raise InvalidInputError(f"Run {spec.id} has a `script`, so it worked on a scratch copy that has no remote.")
    with connect_forge(handle.host.find_repository(spec) or forge_context.find_clone(".")) as connection:
        return forge_context.publish_result(handle, connection, base)


def watch_issues(
    scenario: str | Path | Scenario,
    label: str,
    *,
    once: bool = False,
    interval: float = 60,
    on_update: Callable[[IssueUpdate], None] = lambda update: None,
) -> list[IssueUpdate]:
    """Run each labelled issue from the default branch, publish it, and resume it on feedback to its pull request.

    The state is in Redis, so a restart or a second watcher repeats nothing. Runs continue when the watcher exits.

    Args:
        scenario: A scenario file, which needs no `goal`, or a `Scenario`. Each run gets its gate and its limits.
        label: The label that selects issues. It counts only if a user with write access has added it.
        once: Whether to return when the issues that have the label now are finished. Otherwise this never returns.
        interval: The time between two polls of the forge, in seconds.
        on_update: Receives each action and each failure as it happens.

    Returns:
        The last update of each issue that had one.

    Raises:
        InvalidInputError: The forge has no token, or the scenario, `label` or `interval` is invalid.
        InfrastructureError: The forge rejects the token, or is unreachable at the start.
    """
    label = label.strip()
    if not label or "," in label:  # The forges read a comma as a separator.
        raise InvalidInputError(f"label: '{label}' must be one label, with no comma.")
    if not interval > 0:
        raise InvalidInputError(f"interval: {interval} is not a positive number of seconds.")
    loaded = _load_without_goal(scenario)
    for key in ("ref", "script"):
        if getattr(loaded, key):
            raise InvalidInputError(f"{key}: remove it. Each issue's run starts from the forge's default branch.")
    if is_url(loaded.repo):
        raise InvalidInputError("repo: it must be the path of a clone, not a URL.")
    with connect_forge(forge_context.find_clone(loaded.repo)) as connection:
        forge_context.check_token_is_withheld(loaded, connection.forge.access)
        return IssueWatcher(connection, scenario, label, on_update).watch(interval, once=once)
