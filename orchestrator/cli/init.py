"""The dialogue of `init`: what it asks and prints while it drafts a scenario."""

import os
import shlex
import sys
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from orchestrator import api
from orchestrator.cli.app import print_sanitized
from orchestrator.cli.watch import follow_own_run
from orchestrator.errors import InvalidInputError
from orchestrator.scenario import Scenario
from orchestrator.text import format_count, format_list, truncate_line
from orchestrator.yaml_loader import parse_yaml

DEFAULT_GOAL = "Make the failing tests pass."
MAX_EXAMPLE_TESTS = 5
_OPENING_MESSAGE = "Hello. What do you need to know?"
_END_OF_INPUT_MESSAGE = "(The user has left. Finish with what you know.)"


def create_scenario(
    source: Path,
    goal: str | None,
    gate: str | None,
    mode: str | None,
    known_failures: list[str] | None,
    output_file: Path | None,
) -> None:
    """Draft a scenario from `source`, a project or a CC-Loop configuration, and write it to `output_file`.

    `goal`, `gate`, `mode` and `known_failures` override whatever is detected or proposed.
    """
    options = {"goal": goal, "mode": mode, "gate": gate, "known_failures": known_failures or None}
    overrides: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
    # Whatever would prevent writing the file is checked before the first question.
    normalized_mode = parse_yaml(Scenario, "", "init", {"goal": DEFAULT_GOAL, "gate": "none"} | overrides).mode
    if mode:
        overrides["mode"] = normalized_mode
    if output_file:
        _check_output_file(output_file)
    if source.is_file() or source.suffix.lower() == ".conf":
        draft = _draft_from_config(source, overrides)
    elif api.MODES[normalized_mode].builds_app:
        _prepare_sprint(api.resolve_project_directory(source, must_exist=False), overrides, output_file)
        return
    else:
        draft = _draft_from_project(source, overrides)
        may_ask = goal is None and sys.stdin.isatty()
        draft = _offer_known_failures(draft, may_ask=may_ask)
        draft = _offer_hook_check(draft, may_ask=may_ask)
    scenario_file = _save_and_print_draft(draft, output_file)
    _print_start_command("submit", str(scenario_file))


def _check_output_file(output_file: Path) -> None:
    if os.path.lexists(output_file):
        raise InvalidInputError(f"--output: {output_file} already exists. Name a new file.")
    if not output_file.parent.is_dir():
        raise InvalidInputError(f"--output: there is no directory {output_file.parent}.")


def _draft_from_config(config_file: Path, overrides: dict[str, Any]) -> api.ScenarioDraft:
    draft = _override_keys(api.convert_ccloop_config(config_file), overrides)
    if "goal" not in draft.keys:
        raise InvalidInputError(f"{config_file} has no GOAL. Add one, or give --goal.")
    if "gate" in draft.keys or ("mode" in draft.keys and api.MODES[draft.keys["mode"]].builds_app):
        return draft
    repo = Path(draft.keys["repo"])
    detected_keys = api.draft_scenario(repo, on_progress=print_sanitized).keys if repo.is_dir() else {}
    if "gate" not in detected_keys:
        raise InvalidInputError(f"{config_file} has no VERIFY_CMD. Add one, or give --gate COMMAND or --gate none.")
    draft = replace(draft, keys=detected_keys | draft.keys)
    return _add_notes(draft, "There is no VERIFY_CMD, so the gate is the project's tests.")


def _draft_from_project(directory: Path, overrides: dict[str, Any]) -> api.ScenarioDraft:
    draft = _override_keys(api.draft_scenario(directory, overrides.get("gate"), print_sanitized), overrides)
    draft.check_known_failures(overrides.get("known_failures", ()))
    if "goal" not in overrides and api.has_model("coordinator"):
        return _draft_with_coordinator(draft, overrides)
    if "gate" not in draft.keys:
        raise InvalidInputError(
            f"No test command was found in {draft.keys['repo']}. Run this in the project's root directory, give --gate "
            "COMMAND, use --gate none for work that nothing can check, or build a new project with --mode sprint."
        )
    if goal := overrides.get("goal") or _read_answer(f"Goal [{DEFAULT_GOAL}]: "):
        return _override_keys(draft, {"goal": goal})
    return _add_notes(_override_keys(draft, {"goal": DEFAULT_GOAL}), "Put your own goal in the file.")


def _draft_with_coordinator(detected_draft: api.ScenarioDraft, overrides: dict[str, Any]) -> api.ScenarioDraft:
    """Return the coordinator's draft. If it has changed the gate or the setup, try them on a copy of the project."""
    draft = _run_session(Path(detected_draft.keys["repo"]), "coordinator", detected_draft)
    draft = _override_keys(draft, overrides)
    scenario = draft.scenario
    detected_scenario = api.ScenarioDraft({"gate": "none"} | detected_draft.keys | {"goal": DEFAULT_GOAL}).scenario
    if scenario.gate == detected_scenario.gate and scenario.setup == detected_scenario.setup:
        return _add_notes(replace(draft, failed_tests=detected_draft.failed_tests), *detected_draft.notes)
    if not scenario.gate:
        return draft
    print_sanitized("Trying that gate on a copy of the project.")
    dry_run = api.dry_run_gate(scenario)
    print_sanitized(f"  {dry_run.outcome}")
    return _add_notes(replace(draft, failed_tests=dry_run.failed_tests), *dry_run.notes)


def _offer_known_failures(draft: api.ScenarioDraft, *, may_ask: bool) -> api.ScenarioDraft:
    """Return `draft` with the `known_failures` that the user names, or else with a note on how to add them.

    No test is added by default, because the goal may be to fix it.
    """
    if not draft.failed_tests or "known_failures" in draft.keys or draft.keys["goal"] == DEFAULT_GOAL:
        return draft
    if may_ask:
        patterns = _ask_for_known_failures(draft)
        return _override_keys(draft, {"known_failures": patterns}) if patterns else draft
    example = api.ScenarioDraft({"known_failures": list(draft.failed_tests[:MAX_EXAMPLE_TESTS])}).text
    note = (
        f"The gate stays unmet because of {format_count(len(draft.failed_tests), 'failing test')}. If the goal is not "
        "to fix a test, list it in the file, by its id, its file or a pattern with `*`:"
    )
    return _add_notes(draft, f"{note}\n{textwrap.indent(example, '  ').rstrip()}")


def _ask_for_known_failures(draft: api.ScenarioDraft) -> list[str]:
    """Ask until each of the answer's patterns matches a failing test, and return them."""
    print_sanitized(f"Failing now: {format_list(draft.failed_tests, MAX_EXAMPLE_TESTS)}")
    print_sanitized("Which may go on failing, because the goal is not to fix them?")
    while answer := _read_answer("Ids, files or `*` patterns, or 'all' [none]: "):
        if answer.lower() == "none":
            break
        if answer.lower() == "all":
            return list(draft.failed_tests)
        try:
            patterns = [answer] if answer in draft.failed_tests else shlex.split(answer)
            draft.check_known_failures(patterns)
        except (InvalidInputError, ValueError) as error:  # ValueError: an unclosed quotation mark.
            print_sanitized(str(error))
        else:
            return patterns
    return []


def _offer_hook_check(draft: api.ScenarioDraft, *, may_ask: bool) -> api.ScenarioDraft:
    """Return `draft` with the pre-commit hook as a check if the user agrees, or else with a note on how to add it."""
    command = api.find_hook_check(draft)
    if not command:
        return draft
    if may_ask and _ask_confirmation("Run your pre-commit hook as a check too?"):
        checks = [check.model_dump(exclude_defaults=True) for check in draft.scenario.gate]
        return _override_keys(draft, {"gate": [*checks, {"command": command}]})
    note = "A run's commits skip your pre-commit hook. To make it a check, make `gate` a list, and add:"
    return _add_notes(draft, f"{note}\n  - command: {command}")


def _prepare_sprint(directory: Path, overrides: dict[str, Any], output_file: Path | None) -> None:
    """Draft a sprint, and offer to start it unless its brief was an option."""
    previous_run = api.find_sprint_run_to_resume(directory)
    if previous_run and "gate" in overrides:
        raise InvalidInputError(
            f"--gate: the next sprint continues run {previous_run.id}, with that run's gate. "
            f"Merge {previous_run.branch} first."
        )
    draft = _draft_sprint(directory, overrides)
    may_ask = "goal" not in overrides
    if previous_run is None:
        scenario_file = _save_and_print_draft(draft, output_file)
        if may_ask and _ask_confirmation("Start the sprint now?"):
            follow_own_run(api.submit_run(scenario_file))
        else:
            _print_start_command("submit", str(scenario_file))
        return
    brief = draft.scenario.goal
    print_sanitized(f"\n{brief}\n\nThe earlier sprints are in run {previous_run.id}, so this one continues that run.")
    if may_ask and _ask_confirmation("Start the sprint now?"):
        last_event_id = api.get_last_event_id(previous_run.id)
        follow_own_run(api.start_sprint(directory, brief), after=last_event_id)
    else:
        _print_start_command("resume", previous_run.id, "--goal", brief)


def _draft_sprint(directory: Path, overrides: dict[str, Any]) -> api.ScenarioDraft:
    draft = api.ScenarioDraft({"repo": str(directory)} | overrides)
    if "goal" not in overrides and api.has_model("brainstormer"):
        return _run_session(directory, "brainstormer", draft)
    if brief := overrides.get("goal") or _read_answer("What should the sprint build? "):
        return _override_keys(draft, {"goal": brief})
    raise InvalidInputError(
        "A sprint needs a brief. Give --goal TEXT, or set ANTHROPIC_API_KEY to draft one with a model."
    )


def _run_session(
    directory: Path, role: Literal["coordinator", "brainstormer"], initial_draft: api.ScenarioDraft
) -> api.ScenarioDraft:
    """Relay messages between the user and `role` until it proposes a scenario, and return that draft."""
    print_sanitized(f"The {role} is looking at the project. Ctrl-D has it finish with what it knows.")
    with api.ScenarioSession(directory, role, on_call=_print_tool_call, initial_draft=initial_draft) as session:
        print_sanitized(f"\n{session.send_message(_OPENING_MESSAGE)}")
        while not session.draft:
            message = _read_answer("> ")
            if message is None:
                print_sanitized(f"\n{session.send_message(_END_OF_INPUT_MESSAGE)}")
                break
            if message:
                _relay_message(session, message)
        if not session.draft:
            raise InvalidInputError("The input ended before there was a scenario. Give --goal TEXT to skip the model.")
        return session.draft


def _relay_message(session: api.ScenarioSession, message: str) -> None:
    """Send `message` and print the answer, or an error after which the user can retry."""
    try:
        print_sanitized(f"\n{session.send_message(message)}")
    except InvalidInputError as error:
        if session.is_budget_spent:
            raise
        print_sanitized(f"{error} Send another message to try again.")


def _override_keys(draft: api.ScenarioDraft, overrides: dict[str, Any]) -> api.ScenarioDraft:
    return replace(draft, keys=draft.keys | overrides)


def _add_notes(draft: api.ScenarioDraft, *notes: str) -> api.ScenarioDraft:
    return replace(draft, notes=(*draft.notes, *notes))


def _save_and_print_draft(draft: api.ScenarioDraft, output_file: Path | None) -> Path:
    scenario_file = api.save_draft(draft, output_file)
    print_sanitized(f"\nWrote {scenario_file}:\n")
    print_sanitized("".join(f"  {line}\n" for line in scenario_file.read_text("utf-8").splitlines()))
    for note in draft.notes:
        print_sanitized(note)
    if draft.scenario.unverified:
        print_sanitized("The run has no gate, so it will be labelled unverified.")
    return scenario_file


def _print_start_command(*arguments: str) -> None:
    print_sanitized(f"Start it: orchestrator {shlex.join(arguments)}")


def _print_tool_call(description: str) -> None:
    print_sanitized(f"  · {truncate_line(description)}")


def _ask_confirmation(question: str) -> bool:
    answer = _read_answer(f"{question} [y/N] ") or ""
    return answer.lower() in ("y", "yes")


def _read_answer(prompt: str) -> str | None:
    """Print `prompt` and return the user's answer, or None at the end of the input."""
    try:
        if sys.stdin.isatty() and sys.stdout.isatty():
            import prompt_toolkit  # Slow to import. Unlike `input`, it reads a multi-line paste as one answer.

            return prompt_toolkit.prompt(prompt).strip()
        return input(prompt).strip()
    except EOFError:
        print()
        return None
