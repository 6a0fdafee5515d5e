"""The open terminals. Each directory can have a left and a right one."""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from orchestrator.errors import InvalidInputError
from orchestrator.settings import load_settings
from orchestrator.web.terminals.pty_process import PtyProcess

SIDES = ("left", "right")
SHELL = "Shell"
_terminals: dict[tuple[Path, str], PtyProcess] = {}


def get_terminal(directory: Path, side: str) -> PtyProcess | None:
    """Return the terminal on `side` of `directory`, even if its program has exited."""
    return _terminals.get((directory, side))


def list_directories() -> list[Path]:
    """Return the directories that have a terminal."""
    return list(dict.fromkeys(directory for directory, _ in _terminals))


def start_terminal(directory: Path, side: str, program: str) -> None:
    """Start `program`, a key of PROGRAMS. Do nothing if another window has already started one on `side`."""
    terminal = get_terminal(directory, side)
    if terminal is None or not terminal.is_running:
        build_command = PROGRAMS[program]
        _terminals[directory, side] = PtyProcess(program, build_command(), directory)


def is_busy(terminal: PtyProcess) -> bool:
    """Return whether closing `terminal` could lose work: it runs an agent, or a shell that runs a command."""
    return terminal.has_child_process() if terminal.name == SHELL else terminal.is_running


def close_terminal(directory: Path, side: str) -> None:
    """Close and remove the terminal on `side` of `directory`, if there is one."""
    if terminal := _terminals.pop((directory, side), None):
        terminal.close()


def close_all_terminals() -> None:
    """Close and remove every terminal."""
    for directory, side in list(_terminals):
        close_terminal(directory, side)


def _build_chat_command() -> list[str]:
    # -P keeps the working directory, which may be an untrusted repository, off the import path.
    return [sys.executable, "-P", "-m", "orchestrator", "chat"]


def _build_claude_code_command() -> list[str]:
    executable = load_settings().claude or "claude"
    resolved_path = shutil.which(Path(executable).expanduser())
    if resolved_path is None:
        raise InvalidInputError(f"Cannot find Claude Code's executable '{executable}'. Set 'claude' to its path.")
    return [str(Path(resolved_path).absolute())]


def _build_shell_command() -> list[str]:
    return [os.environ.get("SHELL") or "/bin/sh"]


PROGRAMS: dict[str, Callable[[], list[str]]] = {
    "Chat": _build_chat_command,
    "Claude Code": _build_claude_code_command,
    SHELL: _build_shell_command,
}
