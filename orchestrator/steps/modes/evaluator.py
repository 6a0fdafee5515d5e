"""Starts a sprint's app, and requires the evaluator to use it before it reads code or reports a pass."""

import logging
import shlex
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from orchestrator.agent.tools.base import Tool, ToolError, ToolOutput
from orchestrator.agent.tools.browser import control_browser
from orchestrator.agent.tools.commands import run_bash
from orchestrator.agent.tools.context import ToolContext
from orchestrator.browser import chromium
from orchestrator.browser.app_process import AppStartError, start_app
from orchestrator.browser.driver_client import DriverClient
from orchestrator.browser.session import BrowserSession
from orchestrator.errors import OrchestratorError, RunAbortedError
from orchestrator.records.journal import Image, ToolCall
from orchestrator.records.run import Event
from orchestrator.scenario import AppConfig
from orchestrator.shell_syntax.syntax_tree import find_program_names
from orchestrator.steps.app_commands import AppCommands, get_app_commands
from orchestrator.steps.modes.usage_tracker import UsageTracker, iter_completed_calls
from orchestrator.steps.prompts import PromptSection
from orchestrator.steps.role_context import AgentExtension, RoleContext
from orchestrator.workspace.setup_state import SetupError

REPLAY_NOTICE = "The app and the browser were restarted, and your earlier actions were repeated."
_INSPECTION_PROGRAMS = frozenset(
    "cat tac head tail less more nl sed awk grep rg wc find ls tree git file stat cd pwd echo printf true".split()  # noqa: SIM905
)

logger = logging.getLogger(__name__)


class AppBootError(OrchestratorError):
    """The app's `setup` or `start` command failed. The try fails without a model call."""


def boot_app(context: RoleContext) -> BrowserSession | None:
    """Start the app and a browser. For an app with no page, only run its `setup` in the evaluator's workspace."""
    commands = get_app_commands(context.lease)
    try:
        browser = _serve_app(context, commands)
        if browser is None:
            context.workspace.run_setup(commands.setup)
    except (SetupError, AppStartError) as error:
        raise AppBootError(str(error)) from error
    return browser


def build_extension(context: RoleContext, tool_context: ToolContext, browser: BrowserSession | None) -> AgentExtension:
    """Return the evaluator's extension. `browser` is the result of `boot_app`."""
    entries = context.journal.read()
    if browser:
        tracker = UsageTracker(_is_opening_app, "Open the app in the Browser")
        tool = _create_browser_tool(
            browser, [call for call, _ in iter_completed_calls(entries) if call.name == "Browser"]
        )
        description = "It is running. Bash reaches it at localhost:$PORT."
    else:
        tracker = UsageTracker(_is_running_project, "Run the project with Bash")
        tool = run_bash.bind(tool_context)
        description = "It has no page, so run it with Bash."
    return AgentExtension(
        tools=(tracker.track_tool(tool, entries),),
        call_validators=(partial(_require_usage_first, tracker),),
        report_validators=(tracker.validate_report,),
        prompt_sections={PromptSection.APP: description},
    )


def _serve_app(context: RoleContext, commands: AppCommands) -> BrowserSession | None:
    """Serve the candidate from a separate workspace, which no agent's commands can change."""
    host = context.host
    lease = context.lease
    scenario = lease.spec.scenario
    start_command = commands.start or _build_static_server_command(context.workspace.working_directory)
    if not start_command:
        return None
    if chromium.is_loopback_blocked(host.settings, scenario):
        raise RunAbortedError(chromium.NETWORK_OFF_MESSAGE)
    app_workspace = context.exit_stack.enter_context(
        host.acquire_workspace(lease.spec, context.workspace.mirror, "app", lease.cancelled)
    )
    lease.emit_event(Event(kind="called", text="Start the app"))
    app_workspace.reset_to_commit(lease.step.start_commit)
    app_workspace.run_setup(commands.setup)
    app_config = scenario.app or AppConfig(start=start_command)
    try:
        app = start_app(app_workspace.shell, start_command, app_config.timeout)
    except AppStartError as error:
        if error.exited_cleanly and not scenario.app and "PORT" not in start_command:
            logger.info("The planner's `start` command exited with status 0; treating the app as having no page")
            return None
        raise
    denied_paths = [host.settings.home, Path(lease.spec.origin.location)]
    chromium_path = chromium.find_chromium(host.settings)
    driver = DriverClient(chromium_path, app, app_workspace.directory / "browser", denied_paths)
    context.exit_stack.callback(driver.close)
    context.workspace.shell.join_network(app.shell)
    return BrowserSession(app, driver)


def _build_static_server_command(directory: Path) -> str:
    """Return a command that serves `directory` if it has an index.html, so that no page avoids the browser check."""
    if not (directory / "index.html").exists():
        return ""
    python = shlex.quote(str(Path(sys.executable).resolve()))
    return f"{python} -I -m http.server --bind 127.0.0.1 $PORT"


def _create_browser_tool(browser: BrowserSession, previous_calls: Sequence[ToolCall]) -> Tool:
    """Return the Browser tool. Its first call replays `previous_calls`, to restore the state before a restart."""

    def perform_action(arguments: dict[str, Any]) -> ToolOutput:
        nonlocal previous_calls
        calls_to_replay = previous_calls
        previous_calls = ()
        for call in calls_to_replay:
            try:
                tool.run(call)
            except ToolError as error:
                logger.info("Skipping Browser call %s in the replay: %s", call.id, error)
        result = browser.perform_action(arguments)
        images = (Image(media_type=result.media_type, data=result.screenshot),) if result.screenshot else ()
        text = f"{REPLAY_NOTICE}\n{result.text}" if calls_to_replay else result.text
        return ToolOutput(text, is_error=result.is_error, images=images)

    tool = control_browser.bind(perform_action)
    return tool


def _require_usage_first(tracker: UsageTracker, call: ToolCall) -> None:
    is_reading_markdown = call.name == "Read" and str(call.arguments.get("file_path")).lower().endswith(".md")
    if tracker.has_used or tracker.is_usage(call) or is_reading_markdown or call.name in ("Browser", "Finish"):
        return
    raise ToolError(f"{tracker.instruction} before you read any code. If that can't be done, the sprint fails.")


def _is_opening_app(call: ToolCall) -> bool:
    return call.name == "Browser" and call.arguments.get("action") == "open"


def _is_running_project(call: ToolCall) -> bool:
    """Return whether `call` is a Bash command that does more than inspect files."""
    if call.name != "Bash":
        return False
    return not find_program_names(str(call.arguments.get("command", ""))) <= _INSPECTION_PROGRAMS
