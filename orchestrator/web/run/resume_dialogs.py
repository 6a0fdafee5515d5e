"""The dialogs that continue an ended run: with other limits, or with a request for changes."""

from nicegui import ui

from orchestrator import api
from orchestrator.records.run import Status
from orchestrator.reporting.text import format_headline
from orchestrator.result_facts import SUGGESTED_EXTRA_ROUNDS
from orchestrator.scenario import MAX_ROUNDS
from orchestrator.text import format_count, truncate_middle
from orchestrator.web.components import add_box, add_button, add_text, add_text_field, call_api, show_toast
from orchestrator.web.dialogs import close_dialog, open_dialog
from orchestrator.web.page_text import reword_for_page

SECONDS_PER_HOUR = 3600
MAX_REASON_CHARACTERS = 400


async def open_resume_dialog(run_id: str) -> None:
    """Ask for the goal, the limits and the gate with which to resume `run_id`."""
    status = await call_api(api.get_status, run_id)
    details = await call_api(api.get_run_details, run_id) if status else None
    if status and details:
        ResumeDialog(status, details)


class ResumeDialog:
    """Passes only the fields that differ from the scenario, so that the run keeps the rest."""

    def __init__(self, status: Status, details: api.RunDetails) -> None:
        scenario = details.scenario
        self._run_id = status.id
        self._scenario = scenario
        with open_dialog("Resume this backlog" if scenario.tasks else "Resume this run") as self._dialog:
            add_text(truncate_middle(reword_for_page(status.reason), MAX_REASON_CHARACTERS), "hint")
            if scenario.tasks:
                hint = "Optional. The tasks that have failed or stopped get another try."
                self._goal_field = add_text_field("Further task", hint=hint, multiline=True)
            else:
                hint = "A new goal resets the round count."
                self._goal_field = add_text_field("Goal", scenario.goal, hint, multiline=True)
            with add_box("field-grid"):
                rounds_label = "Total rounds per task" if scenario.tasks else "Total rounds"
                self._rounds_field = _add_limit_field(rounds_label, scenario.rounds)
                if status.cause == "round_limit":
                    self._rounds_field.value = _suggest_round_limit(details)
                self._usd_field = _add_limit_field("Total dollars", scenario.budget.usd)
                self._tokens_field = _add_limit_field("Total tokens", scenario.budget.tokens)
                self._hours_field = _add_limit_field("Total hours", scenario.budget.time / SECONDS_PER_HOUR)
            self._render_gate_fields(status)
            with add_box("buttons"):
                add_button("Resume", self._resume_run, variant="primary")
                add_button("Cancel", self._dialog.close)

    def _render_gate_fields(self, status: Status) -> None:
        is_gate_at_fault = status.cause in ("gate_command", "setup_command")
        with add_box("more-fields", "details").props("open" if is_gate_at_fault else ""):
            add_text("Gate and files", tag="summary")
            with add_box("stack"):
                self._gate_fields = [add_text_field("Gate", check.command_line) for check in self._scenario.gate]
                self._setup_field = add_text_field("Setup", self._scenario.setup or "")
                for field in (*self._gate_fields, self._setup_field):
                    field.props("type=textarea autogrow")  # A one-line input would drop a command's line breaks.
                    field.set_visibility(not status.backlog)  # A task has its backlog's gate.
                hint = "Pinned files, such as tests, that the agents may change. Separate them with commas."
                self._editable_field = add_text_field("Editable files", hint=hint)

    async def _resume_run(self) -> None:
        scenario = self._scenario
        goal = self._goal_field.value.strip()
        hours = self._hours_field.value
        gate_commands = [field.value for field in self._gate_fields]
        setup = self._setup_field.value
        status = await call_api(
            api.resume_run,
            self._run_id,
            goal=None if goal == scenario.goal.strip() else goal,
            rounds=self._rounds_field.value,
            usd=self._usd_field.value,
            tokens=self._tokens_field.value,
            time=None if hours is None else hours * SECONDS_PER_HOUR,
            editable=[path.strip() for path in self._editable_field.value.split(",") if path.strip()],
            gate=() if gate_commands == [check.command_line for check in scenario.gate] else gate_commands,
            setup=None if setup == (scenario.setup or "") else setup,
        )
        if status and status.state == "succeeded" and goal == scenario.goal.strip():
            missing_input = "a further task" if scenario.tasks else "a new goal"
            show_toast(f"{format_headline(status)}. Enter {missing_input} to resume it.", is_error=True)
        elif status:
            close_dialog(self._dialog)


def _suggest_round_limit(details: api.RunDetails) -> int:
    return min(details.goal_round_count + SUGGESTED_EXTRA_ROUNDS, MAX_ROUNDS)


def _add_limit_field(label: str, current_limit: float) -> ui.number:
    """Add a number input. If the user leaves it empty, `current_limit` remains."""
    return ui.number(label, placeholder=f"{current_limit:,.10g}").props("outlined stack-label").classes("field")


async def open_request_changes_dialog(status: Status) -> None:
    """Ask what should change. A run that needs review gets it as a directive, and one that has succeeded as a goal."""
    details = await call_api(api.get_run_details, status.id)
    if details is None:
        return
    is_directive = status.state == "needs_review"
    has_round_left = details.goal_round_count < details.scenario.rounds
    round_limit = None if has_round_left else _suggest_round_limit(details)
    sent_directives = set[str]()  # The resume may fail after the directive was stored, and be repeated.

    def send_back(text: str) -> Status:
        if not is_directive:
            return api.resume_run(status.id, goal=text)
        if text not in sent_directives:
            api.send_directive(status.id, text)
            sent_directives.add(text)
        return api.resume_run(status.id, rounds=round_limit)

    async def handle_click() -> None:
        if not (text := text_field.value.strip()):
            show_toast("Say what should change.", is_error=True)
        elif await call_api(send_back, text):
            close_dialog(dialog)

    if not is_directive:
        hint = f"It becomes a further {'task' if status.tasks else 'goal'}, which builds on this result."
    elif round_limit:
        hint = f"The run has no round left, so its limit rises to {format_count(round_limit, 'round')}."
    else:
        hint = "The agent continues from this result."
    with open_dialog("Request changes") as dialog:
        text_field = add_text_field("What should change", hint=hint, multiline=True).props("autofocus")
        with add_box("buttons"):
            add_button("Send back", handle_click, variant="primary")
            add_button("Cancel", dialog.close)
