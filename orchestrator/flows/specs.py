"""Derives the spec with which a run continues, and the specs of a backlog's tasks."""

from orchestrator.records.merging import LaterBase, Rebase, TaskLink, format_task_run_id
from orchestrator.records.run import RunHistory, RunSpec
from orchestrator.scenario import DEFAULT_PARALLEL_TASKS, Scenario
from orchestrator.text import truncate_line

MAX_PREREQUISITE_COUNT = 10
MAX_PREREQUISITE_CHARACTERS = 400


def resume_spec(
    history: RunHistory,
    scenario: Scenario,
    *,
    has_ended: bool,
    user_commit: str = "",
    has_succeeded: bool = False,
    has_new_goal: bool = False,
    has_new_editable: bool = False,
) -> RunSpec:
    """Return the spec with which the run of `history` continues under `scenario`."""
    spec = history.spec
    last_round_number = max(len(history.rounds) - 1, 0)
    is_reevaluation_pending = spec.needs_reevaluation and last_round_number == spec.resumed_after_round
    updates: dict[str, object] = {
        "scenario": scenario,
        "resume_count": spec.resume_count + 1,
        "needs_reevaluation": not user_commit and (has_new_editable or is_reevaluation_pending),
    }
    if has_ended or has_new_goal:
        updates["resumed_after_round"] = last_round_number
    if has_new_goal:
        updates["goal_start_round"] = last_round_number
        goals = dict.fromkeys((*spec.earlier_goals, spec.scenario.goal))
        updates["earlier_goals"] = tuple(goal for goal in goals if goal != scenario.goal)
    if user_commit:
        updates["user_commit"] = user_commit
        updates["finished_commit"] = ""
    if has_new_goal and has_succeeded and spec.requires_evidence:
        updates["finished_commit"] = user_commit or history.head
    if user_commit or has_other_gate(scenario, spec.scenario):
        updates["gate_revision"] = spec.gate_revision + 1
    return spec.model_copy(update=updates)


def has_other_gate(scenario: Scenario, other: Scenario) -> bool:
    """Return whether a measurement under one of the scenarios is invalid under the other."""
    return (scenario.gate, scenario.setup) != (other.gate, other.setup)


def find_change_commit(history: RunHistory) -> str:
    """Return the newest commit with the run's change. After a rejected rebase, the head is a base and has none."""
    spec = history.spec
    if history.pending_user_commit:
        return history.pending_user_commit
    if spec.rebase and (spec.rebase.after_round == history.last_round.number or history.head == spec.base):
        return spec.rebase.source_commit
    return history.head


def rebase_spec(history: RunHistory, base: LaterBase, merge_base: str = "") -> RunSpec:
    """Return the spec with which the run of `history` moves to `base`. Its limit on rounds counts anew."""
    spec = history.spec
    last_round = history.last_round
    is_done = last_round.claimed_done or last_round.done
    earlier_tests = spec.rebase.earlier_tests if spec.rebase else ()
    if spec.rebase and spec.rebase.after_round == last_round.number:
        is_done = is_done and spec.rebase.is_done
    elif last_round.number <= spec.goal_start_round:
        is_done = False
    if spec.finished_commit:
        finished_rounds = history.rounds[: spec.goal_start_round + 1]
        earlier_tests += tuple(
            name for other in finished_rounds if other.evidence for name in other.evidence.fail_to_pass
        )
    rebase = Rebase(
        after_round=last_round.number,
        source_commit=find_change_commit(history),
        merge_base=merge_base,
        is_done=is_done,
        earlier_tests=tuple(dict.fromkeys(earlier_tests)),
    )
    return spec.model_copy(
        update={
            "later_bases": (*spec.later_bases, base),
            "rebase": rebase,
            "user_commit": "",
            "finished_commit": "",
            "needs_reevaluation": False,
            "resumed_after_round": last_round.number,
            "goal_start_round": last_round.number,
        }
    )


def build_task_scenario(backlog: Scenario, position: int) -> Scenario:
    """Return the scenario of the task at `position`."""
    task = backlog.tasks[position - 1]
    return backlog.model_copy(
        update={
            "goal": task.goal,
            "tasks": (),
            "parallel": DEFAULT_PARALLEL_TASKS,
            "mode": task.mode or backlog.mode,
            "rounds": task.rounds or backlog.rounds,
            "attempts": task.attempts or backlog.attempts,
            "models": backlog.models | task.models,
            "editable": (*backlog.editable, *task.editable),
            "budget": task.budget or backlog.budget,
        }
    )


def list_model_scenarios(scenario: Scenario) -> list[Scenario]:
    """Return `scenario` or, for a backlog, one task's scenario for each way in which its tasks choose models."""
    positions = {
        (task.mode, *task.models.items(), task.budget is not None and task.budget.is_usd_explicit): position
        for position, task in enumerate(scenario.tasks, start=1)
    }
    return [build_task_scenario(scenario, position) for position in positions.values()] or [scenario]


def build_task_spec(backlog: RunSpec, position: int, head: str) -> RunSpec:
    """Return the spec with which the task at `position` starts from the backlog's `head`."""
    task_id = backlog.scenario.tasks[position - 1].id
    prerequisite_ids = backlog.scenario.tasks[position - 1].after[:MAX_PREREQUISITE_COUNT]
    prerequisites = (task for task in backlog.scenario.tasks if task.id in prerequisite_ids)
    goals = tuple(truncate_line(task.goal, MAX_PREREQUISITE_CHARACTERS) for task in prerequisites)
    own_scripts = (script for script in backlog.script if script.task and script.task.casefold() == task_id.casefold())
    return RunSpec(
        id=format_task_run_id(backlog.id, position),
        scenario=build_task_scenario(backlog.scenario, position),
        roles=backlog.roles,
        origin=backlog.origin,
        script=(*own_scripts, *(script for script in backlog.script if script.task is None)),
        branch_name=backlog.branch_name and format_task_run_id(backlog.branch_name, position),
        gate_revision=backlog.gate_revision,
        has_evidence_rules=backlog.has_evidence_rules,
        later_bases=(*backlog.later_bases, LaterBase(commit=head)),
        task=TaskLink(backlog_id=backlog.id, task_id=task_id, position=position, prerequisite_goals=goals),
    )


def resume_task_spec(history: RunHistory, backlog: RunSpec, *, has_ended: bool) -> RunSpec:
    """Return the spec with which the task of `history` continues under the current settings of `backlog`."""
    scenario = inherit_settings(history.spec, backlog)
    has_new_editable = len(scenario.editable) > len(set(history.spec.scenario.editable))
    spec = resume_spec(history, scenario, has_ended=has_ended, has_new_editable=has_new_editable)
    if not has_other_gate(scenario, history.spec.scenario):
        return spec
    # With the backlog's revision, the task shares its measurements again.
    return spec.model_copy(update={"gate_revision": max(spec.gate_revision, backlog.gate_revision)})


def inherit_settings(task: RunSpec, backlog: RunSpec) -> Scenario:
    """Return the scenario of `task` with the gate of `backlog`, and with each limit that the backlog has raised."""
    assert task.task, "only a task has a backlog"
    own = task.scenario
    inherited = build_task_scenario(backlog.scenario, task.task.position)
    limits = {name: max(value, getattr(own.budget, name)) for name, value in inherited.budget}
    return own.model_copy(
        update={
            "gate": inherited.gate,
            "setup": inherited.setup,
            "rounds": max(own.rounds, inherited.rounds),
            "editable": tuple(dict.fromkeys((*own.editable, *inherited.editable))),
            "budget": own.budget.model_copy(update=limits),
        }
    )
