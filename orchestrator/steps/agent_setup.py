"""Builds a role's agent from the basic tools and one AgentExtension for each feature that applies to its step."""

import logging
import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from orchestrator.agent.loop import Agent
from orchestrator.agent.tools.base import Tool, ToolError
from orchestrator.agent.tools.context import ToolContext
from orchestrator.agent.tools.finish import create_finish_tool
from orchestrator.agent.tools.notes import NOTES_TOOL_NAME, replace_notes
from orchestrator.agent.tools.web import WebToolContext, create_summarizer, fetch_page, search_web
from orchestrator.agent.toolset import build_toolset
from orchestrator.flows.attempts import AUXILIARY_ATTEMPT
from orchestrator.flows.modes import MODES
from orchestrator.gate.ignored_files.selection import IgnoredFileSelection
from orchestrator.git.filter_rules import describe_unconfigured_filters, find_filter_violations
from orchestrator.records.journal import ToolCall
from orchestrator.records.search import SearchHit
from orchestrator.records.step import RoleReport
from orchestrator.search import engines
from orchestrator.search.service import SearchService
from orchestrator.steps.cached_prompt import save_cached_prompt
from orchestrator.steps.modes import evaluator, sprint, team, verifier
from orchestrator.steps.project_config import open_project_context
from orchestrator.steps.prompts import PromptSection, is_app_evaluator, is_verifier
from orchestrator.steps.role_context import AgentExtension, RoleContext
from orchestrator.steps.snapshots import SnapshotRecorder
from orchestrator.steps.web_search import RunUrlSources, SearchTracker, StepSearchCache
from orchestrator.text import format_list, truncate_line
from orchestrator.workspace.history.loader import HistoryLoader
from orchestrator.workspace.setup_state import SetupError
from orchestrator.workspace.workspace import MAX_FILE_BYTES, Workspace

MAX_SEARCHES_LISTED = 5
_TOOL_POSITIONS = {"Browser": 1, "Agent": 2, "Symbols": 3, "Search": 4, "Fetch": 5, NOTES_TOOL_NAME: 6}
"""Other tools come first. The tools start every request, so a new order would void a resumed step's prompt cache."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class PreparedAgent:
    """An agent that has not run yet, and its extensions' sections for the initial prompt."""

    agent: Agent
    prompt_sections: dict[PromptSection, str]


def prepare_agent(context: RoleContext) -> PreparedAgent:
    """Set up the workspace, and build the agent. Raise AppBootError if an evaluator's app does not start."""
    spec = context.lease.spec
    extensions = [_run_setup(context), _provide_ignored_files(context), _describe_missing_history(context)]
    context.workspace.shell.start_supervisor()

    is_evaluator = is_app_evaluator(spec, context.role.name)
    browser = evaluator.boot_app(context) if is_evaluator else None
    tool_context = ToolContext(
        context.workspace.shell,
        authorize_write=context.snapshots.authorize_write,
        env={"PORT": str(browser.app.port)} if browser else {},
    )

    if is_evaluator:
        extensions.append(evaluator.build_extension(context, tool_context, browser))
    if is_verifier(spec, context.role.name):
        extensions.append(verifier.build_extension(context, tool_context))
    if MODES[spec.scenario.mode].builds_app:
        extensions.append(sprint.build_extension(context, tool_context))
    is_closing_step = context.lease.step.attempt == AUXILIARY_ATTEMPT
    if "steps" in context.role.result and not is_closing_step:
        extensions.append(team.build_extension(context))
    if context.role.can_edit:
        extensions.append(_build_editing_extension(context))
    # The search history would show the verifier what the working agent has read.
    if spec.scenario.search and ("Search" in context.role.tools or not is_verifier(spec, context.role.name)):
        extensions.append(_build_search_extension(context))

    sections = {section: text for extension in extensions for section, text in extension.prompt_sections.items()}
    agent = _create_agent(context, tool_context, extensions)
    context.exit_stack.callback(save_cached_prompt, context.lease, agent)
    return PreparedAgent(agent, sections)


def _create_agent(context: RoleContext, tool_context: ToolContext, extensions: Sequence[AgentExtension]) -> Agent:
    def authorize_call(call: ToolCall) -> None:
        for extension in extensions:
            for validate_call in extension.call_validators:
                validate_call(call)

    role = context.role
    project = open_project_context(context, tool_context)
    tools = build_toolset(
        tool_context,
        role.tools,
        extra_tools=[tool for extension in extensions for tool in extension.tools],
        subagent_factory=context.subagent_factory,
        project=project,
        authorize_call=authorize_call,
    )
    # Like Finish, it is not passed on to subagents. The notes of a step outside the attempts would not be kept.
    if NOTES_TOOL_NAME in role.tools and context.lease.step.attempt != AUXILIARY_ATTEMPT:
        tools.append(replace_notes.bind(None))
    report_validators = [validator for extension in extensions for validator in extension.report_validators]
    extra_fields = [name for extension in extensions for name in extension.report_fields]
    finish_tool = create_finish_tool(role, report_validators, extra_fields)
    for extension in extensions:
        tool_context.file_digests.update(extension.file_digests)
    return Agent(
        model=context.create_role_model(role),
        system_prompt=project.extend_system_prompt(role.prompt),
        find_instructions=project.find_instructions,
        tools=[*sorted(tools, key=_get_tool_position), finish_tool],
        journal=context.journal,
        file_digests=tool_context.file_digests,
        authorize_call=authorize_call,
    )


def _get_tool_position(tool: Tool) -> int:
    return _TOOL_POSITIONS.get(tool.name, 0)


def _run_setup(context: RoleContext) -> AgentExtension:
    """Run the scenario's `setup`. If it fails, the agent gets the error, because it may be able to fix the cause."""
    try:
        context.workspace.run_setup(context.lease.spec.scenario.setup)
    except SetupError as error:
        logger.info("`setup` failed; the agent starts with its output in the prompt")
        return AgentExtension(prompt_sections={PromptSection.SETUP_ERROR: str(error)})
    return AgentExtension()


def _provide_ignored_files(context: RoleContext) -> AgentExtension:
    """Copy the ignored files that the checks need into the workspace, and name them."""
    if not context.lease.spec.origin.ignored_paths:
        return AgentExtension()
    roots = set[str]()
    for check in context.lease.spec.scenario.gate:
        selection = IgnoredFileSelection.load(check, context.lease.get_attachment)
        selection.copy_into_workspace(context.workspace)
        roots.update(selection.digests_by_root)
    if not roots:
        return AgentExtension()
    text = (
        f"The gate needs these ignored files of the user's: {format_list(sorted(roots), 10)}. Your edits to them are "
        "not kept, and the gate does not rebuild them."
    )
    if is_verifier(context.lease.spec, context.role.name):
        text += " If one is generated from a changed file, regenerate it and run the checks again."
    return AgentExtension(prompt_sections={PromptSection.IGNORED_FILES: text})


def _describe_missing_history(context: RoleContext) -> AgentExtension:
    sentence = HistoryLoader(context.workspace.mirror).read_status().prompt_sentence
    return AgentExtension(prompt_sections={PromptSection.GIT_HISTORY: sentence})


def _build_editing_extension(context: RoleContext) -> AgentExtension:
    """Tell a role, before its step ends, which of its changes would be dropped or rejected."""
    reported_messages = set[str]()

    def validate_changes(_report: RoleReport) -> None:
        """Refuse only the first Finish call with a given set of problems."""
        message = " ".join(_describe_unkept_changes(context.snapshots))
        if message and message not in reported_messages:
            reported_messages.add(message)
            raise ToolError(f"{message} Correct that, or call Finish again to finish anyway.")

    return AgentExtension(
        report_fields=("test_changes",) if context.lease.spec.requires_evidence else (),
        report_validators=(validate_changes,),
        prompt_sections={
            PromptSection.GIT_FILTERS: describe_unconfigured_filters(context.workspace.mirror),
            PromptSection.PYTHON: _describe_missing_pip(context.workspace),
        },
    )


def _describe_missing_pip(workspace: Workspace) -> str:
    """Return a note if `python` is in a virtual environment of the project that has no pip, as uv creates them."""
    search_path = workspace.shell.env["PATH"]
    prefix = Path(shutil.which("python", path=search_path) or "/").parent.parent
    is_project_environment = prefix.is_relative_to(workspace.repository_root) and (prefix / "pyvenv.cfg").exists()
    if not is_project_environment or (prefix / "bin/pip").exists():
        return ""
    advice = " Use `uv pip`." if shutil.which("uv", path=search_path) else ""
    return f"{os.path.relpath(prefix, workspace.working_directory)} has no pip.{advice}"


def _describe_unkept_changes(snapshots: SnapshotRecorder) -> list[str]:
    violations = find_filter_violations(snapshots.workspace.mirror, snapshots.start_commit, snapshots.latest_commit)
    messages = [f"The gate will reject your work: {violation}." for violation in violations]
    if snapshots.oversized_paths:
        paths = format_list(snapshots.oversized_paths, 10)
        messages.append(f"A new or changed file over {MAX_FILE_BYTES // 10**6} MB is not kept: {paths}.")
    if snapshots.restored_paths:
        messages.append(
            f"The deletion of {format_list(snapshots.restored_paths, 10)} is not kept, because the changes to "
            f"{format_list(snapshots.excluded_paths, 10)} cannot be."
        )
    return messages


def _build_search_extension(context: RoleContext) -> AgentExtension:
    """Provide Search, Fetch and the run's earlier results, and enforce the role's `must_search`."""
    lease = context.lease
    cache = StepSearchCache(lease.run, lease)
    tracker = SearchTracker(lease)
    service = SearchService(_select_search_engine(context), create_summarizer(context.subagent_factory), cache)
    url_sources = RunUrlSources(lease, context.workspace.mirror)
    web_context = WebToolContext(service, url_sources.save_urls, tracker.record_success, tracker.record_failure)
    tools = [search_web.bind(web_context)]
    # Fetch runs outside the sandbox, so a sandbox without network access has no Fetch either.
    sandbox = lease.spec.scenario.sandbox
    if sandbox is None or not sandbox.is_offline:
        tools.append(fetch_page.bind(url_sources))
    sections = {
        PromptSection.SEARCH_HISTORY: "\n".join(
            f"- {result.query} ({result.angle}): {truncate_line(result.summary, 600)} <{result.links[0].url}>"
            for result in cache.list_latest(MAX_SEARCHES_LISTED)
        )
    }
    if not context.role.must_search:
        return AgentExtension(tools=tuple(tools), prompt_sections=sections)

    def require_search(_report: RoleReport) -> None:
        if not tracker.has_searched():
            raise ToolError("You must call Search before you finish. One call is enough, even if it fails.")

    sections[PromptSection.SEARCH_REQUIREMENT] = "Search the web before you finish."
    return AgentExtension(tools=tuple(tools), report_validators=(require_search,), prompt_sections=sections)


def _select_search_engine(context: RoleContext) -> engines.SearchEngine:
    """Return the configured engine or, in a scripted run, the script's results for the role `web`.

    A scripted summary would not match real results.
    """
    if script := context.lease.spec.script:
        calls = [call for part in script if part.role == "web" for turn in part.turns for call in turn.calls]
        return lambda _query, _time_range: [SearchHit(**hit) for call in calls for hit in call.values()]
    return engines.select_engine(context.host.settings.searxng_url)
