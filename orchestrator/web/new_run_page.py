"""The page that submits a run from a form, from a scenario file, or from the demo scenario."""

from collections.abc import Awaitable, Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

from nicegui import ui

from orchestrator import api
from orchestrator.errors import InvalidInputError
from orchestrator.records.run import Status
from orchestrator.scenario import Scenario
from orchestrator.web.components import (
    ButtonVariant,
    add_box,
    add_button,
    add_form_card,
    add_page_heading,
    add_text,
    add_text_field,
    call_api,
)
from orchestrator.web.dialogs import ask_confirmation
from orchestrator.web.directory_ids import abbreviate_path, resolve_input_path
from orchestrator.web.page_text import FORM_NAME
from orchestrator.web.task_list import TASK_LIST_HINT, parse_task_list
from orchestrator.yaml_loader import parse_yaml

DEFAULT_SCENARIO_FILE = "scenario.yaml"


def render_new_run_page() -> None:
    """Render one card for each way to submit a run."""
    add_page_heading(
        "New run", "It works on a copy of your repository, and delivers a branch. Your checkout stays as it is."
    )
    with add_box("columns"):
        _render_goal_form()
        with add_box("stack"):
            _render_scenario_form()
            with add_form_card("The demo"):
                add_text("A scripted model breaks a test, is caught by the gate, and gets it right. It needs no key.")
                add_submit_button("Run the demo", _submit_demo, variant="default")


def add_submit_button(
    label: str, submit_run: Callable[[], Awaitable[Status | None]], variant: ButtonVariant = "primary"
) -> ui.button:
    """Add a button that calls `submit_run` and opens the new run's page. It shows a spinner during the call."""

    async def handle_click() -> None:
        button.props("loading")
        status = await submit_run()
        if button.is_deleted:
            return
        button.props(remove="loading")
        if status:
            ui.navigate.to(f"/runs/{status.id}")

    button = add_button(label, handle_click, variant=variant)
    return button


def _render_goal_form() -> None:
    def show_work_field() -> None:
        goal.set_visibility(work_toggle.value == "goal")
        tasks.set_visibility(work_toggle.value == "tasks")

    def build_scenario() -> Scenario:
        work_field = goal if work_toggle.value == "goal" else tasks
        for field in (work_field, repository, gate):
            if not field.value.strip():
                raise InvalidInputError(f"The field “{field.label}” is empty. Enter a value.")
        work = {"goal": goal.value} if work_field is goal else {"tasks": parse_task_list(tasks.value)}
        fields = {**work, "repo": repository.value, "gate": gate.value, "mode": mode_toggle.value}
        return parse_yaml(Scenario, "", FORM_NAME, fields)

    # A mode that builds an app starts from a project's page instead.
    mode_names = [name for name, mode in api.MODES.items() if not mode.builds_app]
    with add_form_card("From a goal", title="From a goal or tasks"):
        work_toggle = _add_toggle({"goal": "One goal", "tasks": "A list of tasks"}, "goal")
        goal = add_text_field("Goal", multiline=True)
        tasks = add_text_field("Tasks", hint=TASK_LIST_HINT, multiline=True)
        work_toggle.on_value_change(show_work_field)
        show_work_field()
        repository = add_text_field("Repository", abbreviate_path(Path.cwd()), "A directory or a git URL.")
        gate = add_text_field("Gate", hint="The command that runs the tests, or 'none' for an unverified run.")
        mode_toggle = _add_toggle({name: name for name in mode_names}, Scenario.model_fields["mode"].default)
        add_submit_button("Start", partial(_submit_scenario, build_scenario))


def _add_toggle(labels_by_value: dict[str, str], value: str) -> ui.toggle:
    return ui.toggle(labels_by_value, value=value).props("unelevated no-caps").classes("toggle")


def _render_scenario_form() -> None:
    def get_path() -> Path:
        if not path_field.value.strip():
            raise InvalidInputError("Enter the path of a scenario file.")
        return resolve_input_path(path_field.value)

    default_path = DEFAULT_SCENARIO_FILE if Path(DEFAULT_SCENARIO_FILE).exists() else ""
    with add_form_card("From a scenario"):
        path_field = add_text_field("Scenario file", default_path, f"Relative to {abbreviate_path(Path.cwd())}")
        add_submit_button("Submit", partial(_submit_scenario, get_path))


async def _submit_scenario(get_scenario: Callable[[], Scenario | Path]) -> Status | None:
    """Submit the scenario. Ask first if that would make its directory a git repository."""

    def inspect_scenario() -> tuple[Scenario | Path, Path | None]:
        scenario = get_scenario()
        return scenario, api.find_directory_without_git(scenario)

    inspection = await call_api(inspect_scenario)
    if inspection is None:
        return None
    scenario, directory = inspection
    explanation = f"{directory} is not in a git repository. A run needs one for its branch, so this adds .git there."
    if directory and not await ask_confirmation("Create a git repository?", explanation, "Create it and start"):
        return None
    return await call_api(api.submit_run, scenario)


async def _submit_demo() -> Status | None:
    return await call_api(api.submit_run, str(files("orchestrator_scenarios") / "demo.yaml"))
