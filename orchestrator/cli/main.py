"""The entry point of the `orchestrator` command, and its table of subcommands."""

import sys
from collections.abc import Callable
from io import TextIOWrapper

from orchestrator.cli import chat_command, forge_commands, result_commands, run_commands, service_commands
from orchestrator.cli.app import EXIT_ERROR, app, print_error
from orchestrator.errors import InvalidInputError
from orchestrator.startup import allow_partial_imports, reduce_garbage_collection

COMMANDS: dict[str, Callable[..., None]] = {
    "submit": run_commands.submit_run,
    "init": run_commands.init_scenario,
    "status": run_commands.show_status,
    "watch": run_commands.watch_run,
    "stop": run_commands.stop_run,
    "pause": run_commands.pause_run,
    "tell": run_commands.send_directive,
    "resume": run_commands.resume_run,
    "approve": run_commands.approve_run,
    "diff": result_commands.show_diff,
    "pull": result_commands.pull_result,
    "publish": forge_commands.publish_run,
    "watch-issues": forge_commands.watch_issues,
    "report": result_commands.write_report,
    "verify": result_commands.verify_result,
    "export": result_commands.export_run,
    "forget": result_commands.delete_runs,
    "chat": chat_command.start_chat,
    "dashboard": service_commands.serve_dashboard,
    "telegram": service_commands.serve_telegram_bot,
    "mcp": service_commands.serve_mcp,
    "worker": service_commands.start_worker,
    "up": service_commands.start_services,
    "down": service_commands.stop_services,
    "flower": service_commands.serve_flower,
    "doctor": service_commands.run_diagnostics,
}
"""By documented name, in the order of `--help`. Each function's docstring is its help text."""


def register_commands() -> None:
    """Register COMMANDS with `app`."""
    for name, function in COMMANDS.items():
        app.command(name)(function)


def main() -> None:
    """Run the command in `sys.argv`, and exit."""
    reduce_garbage_collection()
    allow_partial_imports()
    if isinstance(sys.stdout, TextIOWrapper):
        # With line buffering, a closed pipe raises inside the command, where Typer exits quietly.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    register_commands()
    try:
        app(prog_name="orchestrator")
    except (InvalidInputError, OSError) as error:  # OSError: a read-only state directory, or a full disk.
        print_error(error)
        sys.exit(EXIT_ERROR)
