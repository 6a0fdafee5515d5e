"""Gives a sprint's roles the state of the sprint, and requires its planner to write a plan and a contract."""

import logging
from collections.abc import Iterator
from functools import partial

from orchestrator.agent.tools.base import ToolError
from orchestrator.agent.tools.context import ToolContext
from orchestrator.agent.tools.files import compute_file_digests
from orchestrator.browser import chromium
from orchestrator.flows import sprint
from orchestrator.flows.sprint import CONTRACT_FILE, EVALUATOR_ROLE, PLAN_FILE, PLANNER_ROLE
from orchestrator.git.mirror import Mirror
from orchestrator.records.run import RunHistory
from orchestrator.records.step import RoleReport, Round, parse_step_id
from orchestrator.steps.app_commands import get_app_commands, is_gate_setup_from_planner
from orchestrator.steps.prompts import PromptSection
from orchestrator.steps.role_context import AgentExtension, RoleContext
from orchestrator.store import StoredRun
from orchestrator.text import truncate_middle

MAX_FILE_CHARACTERS = 12_000
MAX_FAILURE_CHARACTERS = 4000
_SECTIONS_BY_FILE = {PLAN_FILE: PromptSection.PLAN, CONTRACT_FILE: PromptSection.CONTRACT}

logger = logging.getLogger(__name__)


def build_extension(context: RoleContext, tool_context: ToolContext) -> AgentExtension:
    """Return the extension for any role of a sprint. For the planner, first check that Chromium is available."""
    lease = context.lease
    is_planner = context.role.name == PLANNER_ROLE
    if is_planner:
        chromium.check_chromium(context.host.settings, lease.spec.scenario)
    history = RunHistory(spec=lease.spec, rounds=tuple(lease.run.list_rounds()))
    sections = {
        PromptSection.SPRINT: "\n".join(_describe_sprint(context, history)),
        PromptSection.LAST_TRY_FAILURE: _describe_failure(lease.run, history.last_round),
    }
    file_digests: dict[str, str] = {}
    for name, section in _SECTIONS_BY_FILE.items():
        text = _read_project_file(context.workspace.mirror, lease.step.start_commit, name)
        sections[section] = truncate_middle(text, MAX_FILE_CHARACTERS)
        if 0 < len(text) <= MAX_FILE_CHARACTERS:
            try:
                file_digests |= compute_file_digests(tool_context, name)
            except ToolError as error:
                logger.info("The agent must read %s before editing it: %s", name, error)
    return AgentExtension(
        report_validators=(partial(_require_sprint_files, context),) if is_planner else (),
        prompt_sections=sections,
        file_digests=file_digests,
    )


def _describe_sprint(context: RoleContext, history: RunHistory) -> Iterator[str]:
    scenario = history.spec.scenario
    try_number = sprint.count_sprint_tries(history) + 1
    yield f"Sprint {sprint.get_sprint_number(history)}, try {try_number} of {scenario.rounds}."
    if context.role.name == EVALUATOR_ROLE:
        return
    commands = get_app_commands(context.lease)
    for name, command in (("setup", commands.setup), ("start", commands.start)):
        if command:
            yield f"The app's {name}, run on a fresh checkout: {command}"
    if context.role.name != PLANNER_ROLE:
        return
    yield f"Sprints until the user looks, this one included: {scenario.sprints - sprint.count_passed_sprints(history)}."
    if not commands.start:
        yield "If it has a page, give `start`: the Browser opens what that serves."
    if is_gate_setup_from_planner(history.spec, context.workspace.mirror):
        yield "The gate runs on a fresh checkout too, so `setup` must also install what it needs."
    elif scenario.gate and not scenario.setup:
        yield "The gate runs without your `setup`."


def _describe_failure(run: StoredRun, last_round: Round) -> str:
    """Return the evaluator's summary, if it has failed `last_round`."""
    if last_round.accepted:
        return ""
    step_ids = [step_id for step_id in last_round.steps if parse_step_id(step_id)[2] == EVALUATOR_ROLE]
    reports = [result.report for result in run.get_results(step_ids) if result.report]
    return "".join(
        truncate_middle(report.summary, MAX_FAILURE_CHARACTERS) for report in reports if report.verdict != "pass"
    )


def _read_project_file(mirror: Mirror, commit: str, name: str) -> str:
    """Return the text of the file `name` in the run's working directory at `commit`. It is empty if missing."""
    data = mirror.read_file(commit, f"{mirror.origin.subdirectory}/{name}".lstrip("/")) or b""
    return data.decode("utf-8-sig", "replace").strip()


def _require_sprint_files(context: RoleContext, report: RoleReport) -> None:
    commit = context.snapshots.latest_commit
    if report.blocked or (report.done and commit == context.lease.step.parent):  # There is nothing to build.
        return
    missing_names = [
        name for name in _SECTIONS_BY_FILE if not _read_project_file(context.workspace.mirror, commit, name)
    ]
    if missing_names:
        raise ToolError(f"Write {' and '.join(missing_names)} first. A file that git ignores is not kept.")
