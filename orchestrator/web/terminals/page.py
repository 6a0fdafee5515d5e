"""The page with a directory's two terminals."""

from functools import partial
from pathlib import Path

from nicegui import ui

from orchestrator.errors import InvalidInputError
from orchestrator.web.components import (
    REFRESH_INTERVAL_SECONDS,
    MemoizedView,
    add_box,
    add_button,
    add_card,
    add_inline_input,
    add_page_heading,
    add_text,
    call_api,
    prefix_root_path,
    show_toast,
)
from orchestrator.web.dialogs import ask_confirmation
from orchestrator.web.directory_ids import abbreviate_path, find_directory, get_directory_id, resolve_input_path
from orchestrator.web.terminals import registry
from orchestrator.web.terminals.pty_process import PtyProcess


class XtermView(ui.xterm, component="xterm_view.js"):
    """NiceGUI's xterm.js on a separate WebSocket, which has binary messages and flow control."""

    def __init__(self, directory: Path, side: str) -> None:
        super().__init__()
        self.props["root-path"] = prefix_root_path("")
        self.props["socket-path"] = f"/terminals/{get_directory_id(directory)}/{side}"
        self.on("failure", lambda event: show_toast(str(event.args), is_error=True))


def render_terminals_page(directory_id: str = "") -> None:
    """Render the terminals of the directory with `directory_id`, or with no id those of the current directory."""
    directory = find_directory(directory_id) if directory_id else Path.cwd()
    if directory is None:
        add_page_heading("Directory not found", "Open Terminals from the sidebar, and enter its path.")
        return

    async def open_directory() -> None:
        if new_directory := await call_api(_resolve_existing_directory, path_field.value):
            ui.navigate.to(f"/terminals/{get_directory_id(new_directory)}")

    with add_box("terminals-header", "header"):
        add_text("Terminals", tag="h1")
        with add_box("input-row"):
            path_field = add_inline_input("Directory", open_directory, value=abbreviate_path(directory))
            add_button("Open", open_directory)
        with add_box("links"):
            for other_directory in registry.list_directories():
                if other_directory != directory:
                    ui.link(abbreviate_path(other_directory), f"/terminals/{get_directory_id(other_directory)}")
    with add_box("terminals"):
        for side in registry.SIDES:
            _render_pane(directory, side)


def _resolve_existing_directory(path: str) -> Path:
    directory = resolve_input_path(path)
    if not directory.is_dir():
        raise InvalidInputError(f"{directory} is not a directory.")
    return directory


def _render_pane(directory: Path, side: str) -> None:
    def start_program(program: str) -> None:
        try:
            registry.start_terminal(directory, side, program)
        except InvalidInputError as error:
            show_toast(str(error), is_error=True)

    async def close_terminal(terminal: PtyProcess) -> None:
        explanation = f"{terminal.name} is still at work. Closing the terminal ends it, and what it has started."
        if registry.is_busy(terminal) and not await ask_confirmation(
            "Close this terminal?", explanation, "Close it", "danger"
        ):
            return
        if registry.get_terminal(directory, side) is terminal:  # Another window may have replaced it meanwhile.
            registry.close_terminal(directory, side)

    def render_header(terminal: PtyProcess | None, *, is_running: bool) -> None:
        if terminal is None:
            add_text("Start", tag="h2")
        else:
            add_text(terminal.name if is_running else f"{terminal.name}, ended", tag="h2")
        with add_box("pager"):
            if not is_running:
                for program in registry.PROGRAMS:
                    add_button(program, partial(start_program, program))
            if terminal:
                add_button("Close", partial(close_terminal, terminal), variant="ghost")

    def render_body(terminal: PtyProcess | None) -> None:
        if terminal:
            XtermView(directory, side).classes("terminal-screen")
        else:
            add_text("What you start here keeps running when you leave, and other windows can join it.", "empty")

    def refresh_pane() -> None:
        terminal = registry.get_terminal(directory, side)
        header_view.update(terminal, is_running=terminal is not None and terminal.is_running)
        body_view.update(terminal)

    with add_card(f"{side} terminal", "terminal"):
        header_view = MemoizedView(add_box("card-header"), render_header)
        body_view = MemoizedView(add_box("terminal-body"), render_body)
    refresh_pane()
    ui.timer(REFRESH_INTERVAL_SECONDS, refresh_pane)
