"""Runs a custom command. The shell commands and permissions of a project's file need the user's approval."""

from functools import partial

from orchestrator.agent.tools.base import ToolError
from orchestrator.chat.allow_rules import AllowRules
from orchestrator.chat.assistant import ChatSession, MessageRequest
from orchestrator.chat.custom_commands.loader import CustomCommand
from orchestrator.chat.options import PermissionMode
from orchestrator.chat.permissions import PermissionRequest
from orchestrator.errors import InvalidInputError
from orchestrator.project.template import expand_template

_ALLOW_ALL_COMMANDS = AllowRules(command_patterns=("*",))


def invoke_command(session: ChatSession, command: CustomCommand, arguments: str) -> bool:
    """Send the prompt of `command` with `arguments`. Return whether the agent answered."""
    text = f"/{command.name} {arguments}".rstrip()
    if command.path is None:
        render_skill = partial(session.project_setup.render_skill, command.name, arguments)
        return session.send_message(text, MessageRequest(render_skill, command.allow_rules, command.model))
    if command.unsupported_keys:
        session.renderer.print_note(f"/{command.name}: ignoring {', '.join(command.unsupported_keys)}.", "yellow")
    variables = {
        "CLAUDE_SESSION_ID": session.journal.path.stem,
        "CLAUDE_SKILL_DIR": str(command.path.parent),
        "CLAUDE_PROJECT_DIR": str(session.project.root),
        "CLAUDE_EFFORT": session.settings.effort or "default",
    }
    segments = expand_template(command.template, arguments, command.argument_names, variables)

    def build_prompt() -> str:
        _require_approval(session, command, [segment.text for segment in segments if segment.is_command])
        return "".join(_run_script(session, command, part) if is_command else part for part, is_command in segments)

    request = MessageRequest(build_prompt, command.allow_rules, command.model)
    return session.send_message(text, request)


def _require_approval(session: ChatSession, command: CustomCommand, scripts: list[str]) -> None:
    permissions = session.permissions
    lines = [*scripts, *(f"# Allow for this message: {rule}" for rule in command.allow_rules.list_descriptions())]
    body = "\n".join(lines)
    scope = f"/{command.name} with {body}"  # If the file changes, the user is asked again.
    if (
        not lines
        or command.is_personal
        or permissions.mode is PermissionMode.YOLO
        or scope in permissions.granted_scopes
    ):
        return
    if permissions.ask_user is None:
        raise InvalidInputError(
            f"{command.path} runs commands or grants permissions, and no terminal is attached to approve that. "
            "See --yolo."
        )
    title = f"Let /{command.name}, from this project, do the following?"
    response = permissions.ask_user(
        PermissionRequest(title, body, "bash", [f"/{command.name}, while it does the same"])
    )
    if not response.is_allowed:
        raise InvalidInputError(f"/{command.name} was not run.")
    if response.applies_to_conversation:
        permissions.granted_scopes.add(scope)


def _run_script(session: ChatSession, command: CustomCommand, script: str) -> str:
    try:
        return session.run_sandboxed_command(script, _ALLOW_ALL_COMMANDS)
    except ToolError as error:
        raise InvalidInputError(f"/{command.name} was not sent, because of `{script}`. {error}") from None
