"""Handles the bot's commands, and formats its notifications."""

from collections.abc import Callable
from pathlib import Path

from orchestrator import api
from orchestrator.errors import InvalidInputError
from orchestrator.records.run import Status
from orchestrator.reporting.text import format_cost, format_headline, format_progress_lines, format_state
from orchestrator.result_facts import MESSAGE_LIMITS, RunResult, format_result_message
from orchestrator.settings import load_settings
from orchestrator.text import suggest_spelling, truncate_line

MAX_LISTED_RUNS = 10
MAX_GOAL_CHARACTERS = 200
HELP_TEXT = """/scenarios: list the scenarios
/submit NAME: start a run
/status [RUN]: show the latest runs, or one
/tell RUN TEXT: put TEXT into the deciding role's next prompt
/pause RUN: pause at the next turn
/resume RUN: resume the run
/approve RUN: accept the review items of a run that needs review
/stop RUN [now]: stop after this round, or now
RUN is a run's id, a prefix of one, or 'last'."""


def handle_command(message: str) -> str:
    """Execute the command in `message`, and return the reply. For any other message, return the help text."""
    command, arguments = _split_first_word(message)
    # In a group, a command ends with "@" and the bot's username.
    handler = _HANDLERS.get(command.lower().partition("@")[0])
    if handler is None:
        return HELP_TEXT
    try:
        return handler(arguments)
    except InvalidInputError as error:
        return str(error)


def format_notifications(update: api.RunUpdate) -> list[str]:
    """Return a message for each round in `update`, for the run's end, and for an interruption."""
    status = update.status
    messages = [f"Run {status.id}, {event.text}" for event in update.events if event.kind == "round"]
    if status.ended and any(event.kind == "ended" for event in update.events):
        messages.append(_format_run(status))
    elif status.state == "interrupted" and not update.events:
        messages.append(f"{format_headline(status)}\n/resume {status.id}")
    return messages


def _format_run(status: Status) -> str:
    """Return the headline, goal and cost, and the facts of the result."""
    lines = [
        format_headline(status),
        truncate_line(status.goal, MAX_GOAL_CHARACTERS),
        f"Cost: {format_cost(status)}",
        format_result_message(RunResult.from_status(status)),
    ]
    if status.state == "needs_review":
        # A backlog's resume leaves the tasks that need review as they are.
        run_id = next((task.run for task in status.tasks if task.state == "needs_review"), status.id)
        lines.append(f"Here: /approve {run_id}, or /tell {run_id} TEXT and /resume {run_id}")
    return "\n".join(filter(None, lines))


def _list_scenarios(_arguments: str = "") -> str:
    return "\n".join(f"/submit {path.stem}" for path in _find_scenario_files())


def _submit_run(scenario_name: str) -> str:
    if not scenario_name:
        return _list_scenarios()
    # The name only selects an entry of the listing, so it cannot traverse out of the directory.
    paths = _find_scenario_files()
    for path in paths:
        if scenario_name.lower() in (path.stem.lower(), path.name.lower()):
            status = api.submit_run(path)
            return f"Run {status.id} started: {truncate_line(status.goal, MAX_GOAL_CHARACTERS)}"
    hint = suggest_spelling(scenario_name, (path.stem for path in paths))
    raise InvalidInputError(f"There is no scenario '{truncate_line(scenario_name)}'. {hint}")


def _show_status(run_reference: str) -> str:
    if run_reference:
        status = api.get_status(run_reference)
        return "\n".join([_format_run(status), *format_progress_lines(status, MESSAGE_LIMITS.line_count)])
    lines = [
        f"{status.id} {format_state(status)}, round {status.round}: {truncate_line(status.goal, 60)}"
        for status in api.list_runs(MAX_LISTED_RUNS, brief=True)
    ]
    return "\n".join(lines) or "No runs yet. /scenarios lists what can be submitted."


def _send_directive(arguments: str) -> str:
    run_reference, directive = _split_first_word(arguments)
    status = api.send_directive(_require_run_reference(run_reference), directive)
    condition = ", once you resume it" if status.ended else ""
    return f"Run {status.id} receives the directive in its next prompt{condition}."


def _pause_run(run_reference: str) -> str:
    status = api.pause_run(_require_run_reference(run_reference))
    return f"Run {status.id} pauses at its next turn."


def _resume_run(run_reference: str) -> str:
    return format_headline(api.resume_run(_require_run_reference(run_reference)))


def _approve_run(run_reference: str) -> str:
    return format_headline(api.approve_run(_require_run_reference(run_reference)))


def _stop_run(arguments: str) -> str:
    run_reference, option = _split_first_word(arguments)
    if option.lower().lstrip("-—") not in ("", "now"):  # Phones replace "--" with an em dash.
        raise InvalidInputError(f"Unknown option '{truncate_line(option)}'. Send /stop RUN, or /stop RUN now.")
    status = api.stop_run(_require_run_reference(run_reference), now=bool(option))
    return format_headline(status) if status.ended else f"Run {status.id} stops after this round."


def _find_scenario_files() -> list[Path]:
    directory = load_settings().telegram_scenarios
    if directory is None:
        raise InvalidInputError("telegram_scenarios is not set. Set it to a directory of scenario files.")
    paths = sorted(path for path in directory.expanduser().glob("*") if path.suffix.lower() in (".yaml", ".yml"))
    if not paths:
        raise InvalidInputError(f"telegram_scenarios: {directory} contains no .yaml file.")
    return paths


def _require_run_reference(run_reference: str) -> str:
    if not run_reference:
        raise InvalidInputError("RUN is missing. Give a run's id, a prefix of one, or 'last'.")
    return run_reference


def _split_first_word(text: str) -> tuple[str, str]:
    """Return the first word of `text` and the remainder. Either may be empty."""
    first_word, *remainder = text.strip().split(maxsplit=1) or [""]
    return first_word, "".join(remainder)


_HANDLERS: dict[str, Callable[[str], str]] = {
    "/scenarios": _list_scenarios,
    "/submit": _submit_run,
    "/status": _show_status,
    "/tell": _send_directive,
    "/pause": _pause_run,
    "/resume": _resume_run,
    "/approve": _approve_run,
    "/stop": _stop_run,
}
