"""The command that starts the interactive assistant."""

from typing import Annotated

import typer

from orchestrator.errors import InvalidInputError


def start_chat(
    *,
    message: Annotated[str | None, typer.Option("-p", "--print", metavar="TEXT", help="Answer once and exit.")] = None,
    resume: Annotated[
        bool, typer.Option("-c", "--continue", help="Continue this directory's last conversation.")
    ] = False,
    accept_edits: Annotated[bool, typer.Option("--accept-edits", help="Edits run; commands ask.")] = False,
    plan: Annotated[bool, typer.Option("--plan", help="Read-only.")] = False,
    yolo: Annotated[bool, typer.Option("--yolo", help="Everything runs, within the sandbox and hard rules.")] = False,
    effort: Annotated[
        str, typer.Option("-e", "--effort", metavar="PROFILE", help="standard, ultracode or max.")
    ] = "standard",
    codeact: Annotated[bool, typer.Option("--codeact", "--openhands", help="Act by writing Python.")] = False,
) -> None:
    """Work with the agent in this directory. By default, edits and commands ask first."""
    from orchestrator.chat import repl
    from orchestrator.chat.options import ChatOptions, PermissionMode, parse_effort_profile

    flag_by_mode = {PermissionMode.ACCEPT_EDITS: accept_edits, PermissionMode.PLAN: plan, PermissionMode.YOLO: yolo}
    permission_modes = [mode for mode, is_set in flag_by_mode.items() if is_set]
    if len(permission_modes) > 1:
        raise InvalidInputError(
            f"--{permission_modes[0]} and --{permission_modes[1]} are two permission modes. Choose one."
        )
    if message is not None and not message.strip():
        raise InvalidInputError("-p needs some text.")
    permission_mode = permission_modes[0] if permission_modes else None
    options = ChatOptions(permission_mode, parse_effort_profile(effort), codeact, resume)
    raise typer.Exit(repl.main(options, message))
