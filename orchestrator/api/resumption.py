"""Resumes a run, with the user's changes to its goal, limits, gate, files and base."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from orchestrator.api.backlog import check_task_can_resume, reopen_backlog
from orchestrator.api.context import RunHandle, resolve_run
from orchestrator.api.private_worker import expire_dead_worker_leases
from orchestrator.api.upstream import check_no_protected_changes, import_base, is_current_base
from orchestrator.delivery.upstream import ImportedBase
from orchestrator.delivery.user_commits import UserCommits, import_user_commits
from orchestrator.errors import InfrastructureError, InvalidInputError, RunAbortedError
from orchestrator.flows.next_action import get_next_action
from orchestrator.flows.specs import find_change_commit, has_other_gate, inherit_settings, rebase_spec, resume_spec
from orchestrator.git.runner import GitError
from orchestrator.records.run import Event, RunHistory, RunSpec, Status
from orchestrator.records.step import RunOutcome
from orchestrator.result_facts import SUGGESTED_EXTRA_ROUNDS
from orchestrator.scenario import CheckConfig, Scenario, override_scenario
from orchestrator.services.queue_selection import acquire_queue, check_models
from orchestrator.steps.host_context import HostContext
from orchestrator.text import format_count, format_list, truncate_line
from orchestrator.workspace.user_repository import UserRepository


@dataclass(frozen=True)
class _Changes:
    """What a resume changes."""

    scenario: Scenario
    user_commits: UserCommits | None
    new_base: ImportedBase | None
    has_new_goal: bool
    has_new_editable: bool


def resume_run(
    run: str,
    goal: str | None = None,
    rounds: int | None = None,
    usd: float | None = None,
    tokens: int | None = None,
    time: str | float | None = None,
    editable: Sequence[str] = (),
    gate: str | Sequence[str] = (),
    setup: str | None = None,
    onto: str | None = None,
) -> Status:
    """Resume a paused, interrupted or ended run, and return at once.

    Your commits on the result branch are kept. A run that has succeeded continues only if it has such commits, or if
    `goal`, `rounds`, `gate`, `setup` or `onto` is given. A backlog resumes its unfinished tasks too, except for
    those that need review.

    Args:
        run: The run's id, a prefix of it, or "last".
        goal: A further goal. The agents still see the earlier ones. The round limit then counts from the current round.
            For a backlog, it is a further task.
        rounds: The new round limit, counted from the last new goal.
        usd: The new limit on the run's total cost, in dollars.
        tokens: The new limit on the run's total tokens.
        time: The new limit on the run's total time, in seconds or as text such as "18h".
        editable: Pinned files that the agents may change from now on.
        gate: A replacement command for each check, in order.
        setup: A replacement for the setup command. An empty string removes it.
        onto: A branch, tag or commit to rebase the run on. The agent repairs what conflicts or fails there. The result
            branch is rewritten, unless it has commits of yours or has been published.

    Returns:
        The run's status after the request.

    Raises:
        InvalidInputError: `run` matches no run or several, a value is invalid, a model has no key, or the run would
            end again at once.
        InfrastructureError: The result branch cannot be read.
    """
    handle = resolve_run(run)
    status = handle.read_status(brief=True)
    history = handle.stored.load_history()
    scenario = history.spec.scenario
    gate_commands = [gate] if isinstance(gate, str) else list(gate)
    has_new_gate = bool(gate_commands) or setup is not None
    if backlog := handle.stored.find_backlog():
        check_task_can_resume(backlog, status, has_backlog_option=has_new_gate or onto is not None)
        scenario = inherit_settings(history.spec, backlog.load_spec())
    overrides = _build_work_overrides(scenario, goal, rounds)
    overrides["budget"] = dict(scenario.budget) | _omit_none(usd=usd, tokens=tokens, time=time)
    overrides["editable"] = (*scenario.editable, *editable)
    if gate_commands:
        overrides["gate"] = _replace_check_commands(scenario.gate, gate_commands)
    if setup is not None:
        scenario = scenario.model_copy(update={"setup": None})
        overrides["setup"] = setup.strip() or None
    scenario = override_scenario(scenario, overrides)

    # The user's commits and a new base discard the open round. A backlog's has no agent's work.
    is_idle = status.state != "running" or handle.stored.is_paused() or history.spec.is_backlog
    user_commits = _import_user_commits(handle.host, history) if is_idle and history.rounds else None
    new_base = None
    if onto is not None:
        _check_run_can_rebase(history, is_idle=is_idle, has_user_commits=user_commits is not None)
        change_commit = user_commits.pack.commit if user_commits else find_change_commit(history)
        imported_base = import_base(handle, history.spec, onto, change_commit)
        if not is_current_base(history.spec, imported_base):
            check_no_protected_changes(handle, history.spec, imported_base, change_commit)
            new_base = imported_base
    has_new_work = user_commits or new_base or has_new_gate or _omit_none(goal=goal, rounds=rounds)
    if status.state == "succeeded" and backlog and has_new_work:
        raise InvalidInputError(
            f"Run {handle.id} has succeeded, so it is in its backlog's merge queue or integrated. "
            f"`orchestrator resume {backlog.id} --goal TEXT` adds a task."
        )
    if status.state == "succeeded" and not has_new_work:
        return handle.read_status()
    has_new_goal = goal is not None and not history.spec.is_backlog
    _apply_changes(handle, status, history, _Changes(scenario, user_commits, new_base, has_new_goal, bool(editable)))
    if backlog:
        reopen_backlog(handle.host, backlog)
    return handle.read_status()


def _build_work_overrides(scenario: Scenario, goal: str | None, rounds: int | None) -> dict[str, object]:
    """Return the scenario keys for a new `goal` and limit on `rounds`, which in a backlog applies to every task."""
    if not scenario.tasks:
        return _omit_none(goal=goal, rounds=rounds)
    tasks: list[object] = [task.model_copy(update={"rounds": None}) if rounds else task for task in scenario.tasks]
    if goal is not None:
        used_ids = {task.id for task in scenario.tasks}
        task_id = next(str(number) for number in itertools.count(len(tasks) + 1) if str(number) not in used_ids)
        tasks.append({"id": task_id, "goal": goal})
    return _omit_none(tasks=tasks, rounds=rounds)


def _check_run_can_rebase(history: RunHistory, *, is_idle: bool, has_user_commits: bool) -> None:
    spec = history.spec
    if not spec.allows_repairs:
        cause = "only a run of this release in solo or team mode can be rebased. Submit a new run with `ref`"
    elif not history.rounds:
        cause = "it has done no work yet. Submit a new run with `ref`"
    elif not is_idle:
        cause = "it is running. Stop it first"
    elif spec.is_backlog and (has_user_commits or spec.user_commit):
        cause = f"only its tasks would move, and {spec.branch} has commits of yours. Rebase that branch with git"
    else:
        return
    raise InvalidInputError(f"Cannot rebase run {spec.id}: {cause}.")


def _apply_changes(handle: RunHandle, status: Status, history: RunHistory, changes: _Changes) -> None:
    """Store the run's new spec and queue it. `status` and `history` describe the run before the request."""
    scenario = changes.scenario
    notes = check_models(handle.host.settings, scenario, history.spec.roles)
    has_provisional_round = handle.stored.has_provisional_round()
    imports = [imported for imported in (changes.user_commits, changes.new_base) if imported]
    has_outdated_merge = (
        history.spec.is_backlog and bool(history.rounds) and has_other_gate(scenario, history.spec.scenario)
    )
    discards_open_steps = bool(imports) or has_outdated_merge or (has_provisional_round and changes.has_new_goal)
    if has_provisional_round and not discards_open_steps:
        # The round reopens, and its unfinished attempts continue.
        history = history.model_copy(update={"rounds": history.rounds[:-1]})
    has_open_round = status.round > max(len(history.rounds) - 1, 0)
    continues_open_round = has_open_round and not discards_open_steps
    if changes.user_commits:
        subjects = format_list(map(truncate_line, changes.user_commits.subjects), 5)
        notes.append(f"continuing from your commits on the branch: {subjects}")
    if changes.new_base:
        notes.append(f"moving to commit {changes.new_base.base.upstream_commit[:12]}")
    if imports and has_open_round:
        notes.append(f"round {status.round} began on the earlier files, so it starts again")

    spec = _build_spec(status, history, changes)
    # A resume that only ends a pause, or replaces a dead worker, does not spend on tasks that have failed.
    if spec.is_backlog and (status.ended or handle.stored.is_stopping() or scenario != history.spec.scenario):
        spec = spec.model_copy(update={"retry_resume_count": spec.resume_count})
    if status.ended and not continues_open_round and not spec.is_backlog:
        _check_run_can_continue(RunHistory(spec=spec, rounds=history.rounds))
    if changes.has_new_goal and continues_open_round:
        handle.stored.append_directive(f"The goal has changed. It is now: {scenario.goal}")
    for imported in imports:
        handle.stored.add_pack(imported.pack)
    expire_dead_worker_leases(handle)
    with acquire_queue(handle.host.settings, scenario) as queue:
        if not handle.stored.resume_run(
            spec,
            queue,
            discard_after=len(history.rounds) if discards_open_steps else None,
            expected_resume_count=history.spec.resume_count,
        ):
            raise InvalidInputError(f"Run {handle.id} changed during the request, which had no effect. Repeat it.")
    for note in notes:
        handle.stored.emit_event(Event(kind="note", text=note))


def _build_spec(status: Status, history: RunHistory, changes: _Changes) -> RunSpec:
    spec = resume_spec(
        history,
        changes.scenario,
        has_ended=status.ended,
        user_commit=changes.user_commits.pack.commit if changes.user_commits else "",
        has_succeeded=status.state == "succeeded",
        has_new_goal=changes.has_new_goal,
        has_new_editable=changes.has_new_editable,
    )
    if new_base := changes.new_base:
        spec = rebase_spec(history.model_copy(update={"spec": spec}), new_base.base, new_base.merge_base)
    return spec


def _replace_check_commands(checks: Sequence[CheckConfig], commands: list[str]) -> list[dict[str, object]]:
    """Return `checks` with these commands. Each check keeps its other keys, such as `junit` and `hidden`."""
    if not checks:
        return [{"test": command} for command in commands]
    if len(commands) != len(checks):
        current_commands = format_list((f"`{check.command_line}`" for check in checks), 10)
        raise InvalidInputError(
            f"gate: the run has {format_count(len(checks), 'check')}, but {format_count(len(commands), 'command')} "
            f"to replace them. Pass --gate once for each check, in order: {current_commands}."
        )
    return [dict(check) | {check.kind: command} for check, command in zip(checks, commands, strict=True)]


def _import_user_commits(host: HostContext, history: RunHistory) -> UserCommits | None:
    """Look for the user's commits in the run's own repository, or else in that of the current directory."""
    spec = history.spec
    try:
        repository = host.find_repository(spec) or UserRepository.find_containing(Path.cwd())
        if repository is None:
            return None
        with host.open_branch(spec, repository) as branch:
            return import_user_commits(branch, history.pending_user_commit or history.head)
    except (RunAbortedError, GitError, OSError) as error:
        raise InfrastructureError(f"Cannot read the branch {spec.branch}: {error}") from error


def _omit_none(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value is not None}


def _check_run_can_continue(history: RunHistory) -> None:
    next_action = get_next_action(history)
    if isinstance(next_action, RunOutcome):
        suggested_limit = len(history.goal_rounds) + SUGGESTED_EXTRA_ROUNDS
        raise InvalidInputError(
            f"Cannot resume run {history.spec.id}: {next_action.reason}. Increase the round limit (currently "
            f"{history.spec.scenario.rounds}), for example with `--rounds {suggested_limit}`."
        )
