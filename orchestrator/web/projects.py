"""The pages that create a project, write a brief with the brainstormer, and start a sprint."""

import re
from functools import cache
from pathlib import Path

from nicegui import background_tasks, ui

from orchestrator import api
from orchestrator.errors import InvalidInputError
from orchestrator.records.run import Status
from orchestrator.settings import load_settings
from orchestrator.text import truncate_line
from orchestrator.web.brainstorm import BrainstormMessage, close_brainstorm, get_brainstorm
from orchestrator.web.components import (
    REFRESH_INTERVAL_SECONDS,
    MemoizedView,
    add_box,
    add_button,
    add_card,
    add_form_card,
    add_inline_input,
    add_markdown,
    add_page_heading,
    add_text,
    add_text_field,
    call_api,
    set_class,
    show_toast,
)
from orchestrator.web.directory_ids import abbreviate_path, find_directory, get_directory_id, is_local_directory
from orchestrator.web.new_run_page import add_submit_button
from orchestrator.web.notifications import subscriber

MAX_LISTED_PROJECTS = 200
_PROJECT_NAME = re.compile(r"\w[\w .-]{0,59}")
_get_project_directory = cache(api.get_project_directory)


def is_project_run(status: Status) -> bool:
    """Return whether the run builds an app in sprints. A newer release may have stored an unknown mode."""
    return status.mode in api.MODES and api.MODES[status.mode].builds_app


def find_project_directory(status: Status) -> Path | None:
    """Return the directory of a project's run if it is on this host. It may be inside the run's repository."""
    if not is_local_directory(status.repo):
        return None
    directory = status.repo if status.scripted else _get_project_directory(status.id)
    return Path(directory) if is_local_directory(directory) else None


async def render_project_list_page() -> None:
    """Render the form for a new project, and a tile for each existing one."""
    projects_directory = load_settings().projects.expanduser()

    async def create_project() -> None:
        if directory := await call_api(_create_project_directory, projects_directory, name_field.value):
            ui.navigate.to(f"/projects/{get_directory_id(directory)}")

    location = abbreviate_path(projects_directory)
    add_page_heading(
        "Projects", f"Discuss an idea with the brainstormer, then build it sprint by sprint in {location}."
    )
    with add_box("input-row"):
        name_field = add_inline_input("Project name", create_project, placeholder="A name for the project")
        add_button("Create", create_project, variant="primary")
    tiles = add_box("tiles")
    latest_runs = await call_api(_get_latest_project_runs, _list_project_runs()) or {}
    subdirectories = sorted(path.resolve() for path in projects_directory.glob("[!.]*") if path.is_dir())
    directories = list(dict.fromkeys([*latest_runs, *subdirectories]))
    with tiles:
        for directory in directories[:MAX_LISTED_PROJECTS]:
            _render_project_tile(directory, latest_runs.get(directory))


def render_project_page(directory_id: str) -> None:
    """Render the project's conversation, brief and passed sprints."""
    directory = find_directory(directory_id)
    if directory is None:
        add_page_heading("Project not found", "Choose it under Projects.")
        return
    add_page_heading(directory.name, abbreviate_path(directory))
    with add_box("columns"):
        _render_conversation(directory)
        with add_box("stack"):
            _render_brief_form(directory)
            _render_sprints_card(directory, directory_id)


def _create_project_directory(projects_directory: Path, name: str) -> Path:
    name = name.strip()
    if not _PROJECT_NAME.fullmatch(name):
        raise InvalidInputError(
            f"Invalid project name '{truncate_line(name)}'. Use up to 60 letters, digits, spaces, '.', '-' and '_', "
            "and start with a letter or a digit."
        )
    directory = projects_directory / name
    try:
        directory.mkdir(parents=True)
    except OSError as error:
        raise InvalidInputError(f"Cannot create {directory}: {error.strerror}.") from None
    return directory


def _list_project_runs() -> list[Status]:
    return [status for status in subscriber.runs.values() if is_project_run(status)]


def _get_latest_project_runs(project_runs: list[Status]) -> dict[Path, Status]:
    """Return the latest of `project_runs` for each project on this host."""
    latest_runs: dict[Path, Status] = {}
    for status in project_runs:
        if directory := find_project_directory(status):
            latest_runs.setdefault(directory, status)
    return latest_runs


def _render_project_tile(directory: Path, latest_run: Status | None) -> None:
    with ui.link(target=f"/projects/{get_directory_id(directory)}").classes("card tile"):
        add_text(directory.name, tag="h2")
        if latest_run:
            add_text(truncate_line(latest_run.goal, 120), "hint")
            add_text(latest_run.state, f"state {latest_run.state}")
        else:
            add_text("No sprint yet.", "hint")


def _render_conversation(directory: Path) -> None:
    def send_message() -> None:
        brainstorm = get_brainstorm(directory)
        text = message_field.value.strip()
        if text and not brainstorm.conversation.is_busy:
            message_field.value = ""
            background_tasks.create(brainstorm.send_message(text), name="brainstorm")

    def stop_reply() -> None:
        get_brainstorm(directory).conversation.is_stop_requested = True

    def refresh_conversation() -> None:
        conversation = get_brainstorm(directory).conversation
        # The last message has its own view, so that a streamed reply does not render the others again.
        earlier_messages_view.update(conversation.messages[:-1])
        last_message_view.update(conversation.messages[-1:])
        set_class(card, "active", enabled=conversation.is_busy)
        send_button.set_enabled(not conversation.is_busy)
        stop_button.set_visibility(conversation.is_busy)
        start_over_button.set_visibility(bool(conversation.messages))

    with add_card("Brainstormer", "panel conversation") as card:
        with add_box("card-header"):
            add_text("brainstormer", tag="h2")
            with add_box("buttons"):
                stop_button = add_button("Stop", stop_reply, "stop", "ghost")
                start_over_button = add_button(
                    "Start over", lambda: get_brainstorm(directory).start_over(), None, "ghost"
                )
        with add_box("scroller"), add_box("lines").props("role=log"):
            add_text("What would you like to build? Say as little or as much as you know.", "empty")
            earlier_messages_view = MemoizedView(add_box("contents"), _render_messages)
            last_message_view = MemoizedView(add_box("contents"), _render_messages)
        with add_box("input-row"):
            message_field = ui.textarea(placeholder="Your idea").props('dense outlined autogrow aria-label="Message"')
            message_field.classes("field").on("keydown.enter.exact.prevent", send_message)
            send_button = add_button("Send", send_message)
    refresh_conversation()
    ui.timer(REFRESH_INTERVAL_SECONDS, refresh_conversation)


def _render_messages(messages: list[BrainstormMessage]) -> None:
    for kind, text in messages:
        if kind == "brainstormer":
            add_markdown(text, f"line {kind}")
        else:
            add_text(text, f"line {kind}")


def _render_brief_form(directory: Path) -> None:
    def save_brief() -> None:
        get_brainstorm(directory).brief = brief_field.value

    def refresh_brief() -> None:
        brainstorm = get_brainstorm(directory)
        brief_field.value = brainstorm.brief
        proposal_view.update(brainstorm.unused_proposal)

    def render_proposal(proposal: str) -> None:
        if proposal:
            add_text("Your text was kept. The brainstormer proposes this instead:", "hint")
            add_text(proposal, "proposal")
            add_button("Use this brief", lambda: get_brainstorm(directory).adopt_proposal())

    with add_form_card("Brief", title="The next sprint"):
        hint = "The brainstormer writes it. You may edit it, or write your own."
        brief_field = add_text_field("Brief", get_brainstorm(directory).brief, hint, multiline=True)
        brief_field.on_value_change(save_brief)
        proposal_view = MemoizedView(add_box("contents"), render_proposal)
        add_submit_button("Start", lambda: _start_sprint(directory, brief_field.value))
    ui.timer(REFRESH_INTERVAL_SECONDS, refresh_brief)


async def _start_sprint(directory: Path, brief: str) -> Status | None:
    if not brief.strip():
        show_toast("The brief is empty. Send a message to the brainstormer, or write a brief.", is_error=True)
        return None
    if status := await call_api(api.start_sprint, directory, brief.strip()):
        close_brainstorm(directory)
    return status


def _render_sprints_card(directory: Path, directory_id: str) -> None:
    rendered_progress = None

    async def refresh_sprints() -> None:
        nonlocal rendered_progress
        project_runs = _list_project_runs()
        progress = [(status.id, status.state, status.round) for status in project_runs]
        if progress != rendered_progress:
            rendered_progress = progress
            latest_run = (await call_api(_get_latest_project_runs, project_runs) or {}).get(directory)
            subjects = await call_api(api.list_passed_sprints, directory) or []
            sprints_view.update(subjects, (latest_run.id, latest_run.state) if latest_run else None)

    def render_sprints(subjects: list[str], latest_run: tuple[str, str] | None) -> None:
        with add_box("sprints", "ol"):
            for subject in subjects:
                add_text(subject, tag="li")
        if not subjects:
            add_text("None has passed yet. The first one creates a git repository, if there is none.", "hint")
        with add_box("links"):
            if latest_run:
                run_id, state = latest_run
                ui.link(f"Run {run_id}: {state}", f"/runs/{run_id}")
            ui.link("Terminals", f"/terminals/{directory_id}")

    with add_form_card("Sprints so far"):
        sprints_view = MemoizedView(add_box("contents"), render_sprints)
    ui.timer(REFRESH_INTERVAL_SECONDS, refresh_sprints)
