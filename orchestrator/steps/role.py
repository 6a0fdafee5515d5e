"""Executes a role's step: acquires a workspace, runs the agent, and commits its changes."""

import os
from collections.abc import Mapping
from contextlib import ExitStack

from orchestrator.agent.loop import AgentResult
from orchestrator.agent.tools.notes import NOTES_TOOL_NAME
from orchestrator.flows.modes import MODES
from orchestrator.records.journal import ModelResponse, UserMessage
from orchestrator.records.role import MCP_TOOL_PREFIX
from orchestrator.records.step import GitPack, RoleReport, StepResult
from orchestrator.steps.agent_setup import prepare_agent
from orchestrator.steps.commit_message import build_commit_message
from orchestrator.steps.host_context import HostContext
from orchestrator.steps.journal import StepJournal
from orchestrator.steps.modes.evaluator import AppBootError
from orchestrator.steps.modes.verifier import create_review_commit
from orchestrator.steps.prices import check_prices
from orchestrator.steps.prompts import (
    PromptSection,
    build_initial_prompt,
    build_repair_message,
    format_goal,
    get_previous_results,
    is_verifier,
    list_named_commits,
)
from orchestrator.steps.repair import find_continued_step_id, list_repaired_results
from orchestrator.steps.role_context import RoleContext
from orchestrator.steps.snapshots import SnapshotRecorder
from orchestrator.steps.web_search import SearchTracker
from orchestrator.store import queues
from orchestrator.store.lease import Lease
from orchestrator.text import format_list
from orchestrator.workspace.workspace import WorkspaceKind

NEW_WORKSPACE_NOTICE = (
    "Your work has moved to a new workspace. The files are as you left them, but ignored files, $TMPDIR, "
    "saved outputs, git stashes and running processes are gone."
)
RESTART_NOTICE = (
    "Your work was interrupted. The files are as you left them; running processes and git stashes are gone."
)


def execute_role_step(host: HostContext, lease: Lease) -> tuple[StepResult, GitPack | None]:
    """Run the role of `lease.step`. Return its result, and the pack of its commit if it has made one."""
    step = lease.step
    role = lease.spec.roles[step.role]
    mirror = host.open_mirror(lease.spec, lease.get_pack)
    start_commit = step.start_commit
    workspace_kind: WorkspaceKind = "agent"
    if is_verifier(lease.spec, step.role):
        start_commit = create_review_commit(lease.spec, mirror, step.start_commit)
        workspace_kind = "gate"  # The agents share caches, through which they could influence the verifier.
    with host.acquire_workspace(lease.spec, mirror, workspace_kind, lease.cancelled) as workspace:
        if workspace_kind == "agent":
            workspace.visible_commits = list_named_commits(lease)
        snapshots = SnapshotRecorder(workspace, role, start_commit)
        journal = StepJournal(lease, snapshots, continued_step_id=find_continued_step_id(lease))
        # A read-only role has no snapshots. The verifier's journal names a commit that only one host has.
        last_snapshot = journal.find_last_snapshot() if role.can_edit else None
        is_same_workspace = snapshots.restore(last_snapshot or start_commit, f"{lease.spec.id}/{step.id}")
        with ExitStack() as exit_stack:
            context = RoleContext(host, lease, role, workspace, snapshots, journal, exit_stack)
            _check_run_prices(context)
            agent_result = _run_agent(context, is_same_workspace=is_same_workspace)
        workspace.shell.close()
        snapshots.take_snapshot()
        return _commit_result(context, agent_result)


def _check_run_prices(context: RoleContext) -> None:
    """Check the prices of all of the run's models. On a cluster, `submit` cannot: only the workers know them."""
    lease = context.lease
    notes = check_prices(context.host.settings, lease.spec.scenario, lease.spec.roles)
    is_first_step = (lease.step.round, lease.step.attempt, lease.step.index) == (1, 1, 0)
    if notes and is_first_step and not context.journal.read() and lease.run.get_queue_name() == queues.CLUSTER_QUEUE:
        for note in notes:
            context.journal.emit_note(note)


def _run_agent(context: RoleContext, *, is_same_workspace: bool) -> AgentResult:
    """Start the agent with the initial prompt, or continue it from its journal."""
    try:
        prepared = prepare_agent(context)
    except AppBootError as error:
        return AgentResult(report=RoleReport(summary=f"The app does not boot. {error}", verdict="fail"))
    entries = context.journal.own_entries
    if not entries:
        return prepared.agent.run(_build_first_message(context, prepared.prompt_sections))
    calls = (call for entry in entries if isinstance(entry, ModelResponse) for call in entry.calls)
    if any(call.name in ("Bash", "Agent") or call.name.startswith(MCP_TOOL_PREFIX) for call in calls):
        notice = RESTART_NOTICE if is_same_workspace else NEW_WORKSPACE_NOTICE
        return prepared.agent.run(UserMessage(text=notice, purpose="notice"))
    return prepared.agent.run()


def _build_first_message(context: RoleContext, sections: Mapping[PromptSection, str]) -> UserMessage:
    """Return the initial prompt or, if the step continues a conversation, the reason for the rejection."""
    lease = context.lease
    journal = context.journal
    if journal.inherited_entries:
        message = build_repair_message(lease, journal.inherited_entries, sections)
        return message.model_copy(update={"continued_step_id": journal.continued_step_id})
    if journal.continued_step_id:
        journal.emit_note(f"the journal of step {journal.continued_step_id} has expired; starting a new conversation")
    prompt = build_initial_prompt(lease, context.workspace.mirror, sections)
    return UserMessage(text=prompt, required_text=f"# Goal\n{format_goal(lease.spec)}\n\n{lease.step.task}".strip())


def _commit_result(context: RoleContext, agent_result: AgentResult) -> tuple[StepResult, GitPack | None]:
    """Squash the step's snapshots into one commit on its parent, unless an existing commit has the same files."""
    step = context.lease.step
    mirror = context.workspace.mirror
    snapshot_commit = context.snapshots.latest_commit
    tree = mirror.get_tree(snapshot_commit)
    result = StepResult(
        step=step,
        commit=step.start_commit,
        tree=tree,
        report=agent_result.report and _normalize_declared_paths(context, agent_result.report),
        error_message="; ".join(_list_error_messages(context, agent_result)),
        notes=context.journal.find_notes() if NOTES_TOOL_NAME in context.role.tools else None,
    )
    if tree == mirror.get_tree(step.start_commit):
        if step.repaired_round is not None:  # Attempts are ranked by the size of their whole change.
            result = result.model_copy(update={"diff_stat": mirror.get_diff_stat(step.parent, step.start_commit)})
        return result, None
    if tree == mirror.get_tree(step.parent):
        return result.model_copy(update={"commit": step.parent}), None
    results = [*_list_earlier_results(context.lease), result.model_copy(update={"commit": snapshot_commit})]
    pack = mirror.create_commit(tree, step.parent, build_commit_message(context.lease.spec, mirror, results))
    diff_stat = mirror.get_diff_stat(step.parent, pack.commit)
    return result.model_copy(update={"commit": pack.commit, "diff_stat": diff_stat}), pack


def _list_earlier_results(lease: Lease) -> list[StepResult]:
    """Return the results whose summaries belong in the step's commit. A solo repair's summary covers all of it."""
    repaired_results = list_repaired_results(lease) if MODES[lease.spec.scenario.mode].has_team else []
    return [*repaired_results, *get_previous_results(lease)]


def _normalize_declared_paths(context: RoleContext, report: RoleReport) -> RoleReport:
    """Return `report` with each declared path relative to the working directory, as the gate's paths are."""
    directory = context.workspace.working_directory
    changes = tuple(
        change.model_copy(update={"path": os.path.relpath(directory / change.path.strip(), directory)})
        for change in report.test_changes
    )
    return report.model_copy(update={"test_changes": changes})


def _list_error_messages(context: RoleContext, agent_result: AgentResult) -> list[str]:
    snapshots = context.snapshots
    messages = [agent_result.error_message] if agent_result.error_message else []
    if snapshots.excluded_paths:
        messages.append(f"changes to {format_list(snapshots.excluded_paths)} could not be kept")
    if snapshots.restored_paths:
        messages.append(f"the deletion of {format_list(snapshots.restored_paths)} was therefore discarded")
    if context.lease.spec.scenario.search and "Search" in context.role.tools:
        messages += SearchTracker(context.lease).list_failure_reasons()
    return messages
