"""The page that edits settings.yaml, which the CLI also reads."""

import os
import re
from typing import Any

from nicegui import ui

from orchestrator import api
from orchestrator.roles import load_builtin_roles
from orchestrator.scenario import ModelChoice
from orchestrator.settings import Settings, get_variable_names, load_settings, update_settings_file
from orchestrator.text import format_count
from orchestrator.web.components import (
    add_box,
    add_button,
    add_form_card,
    add_page_heading,
    add_text,
    add_text_field,
    call_api,
    show_toast,
)
from orchestrator.web.directory_ids import abbreviate_path

_SETTINGS_BY_TIER = {"main": "model", "light": "light_model"}
"""The settings that override a tier's entry under `models`."""


def render_settings_page() -> None:
    """Render the form, filled with the current settings."""
    settings = load_settings()
    path = abbreviate_path(settings.home / "settings.yaml")
    add_page_heading("Settings", f"They are stored in {path}, and apply to new runs.")
    SettingsForm(settings)


class SettingsForm:
    """Saves only edited fields, so that the file gains no value from the environment and loses no manual edit."""

    def __init__(self, settings: Settings) -> None:
        with add_box("columns"):
            with add_box("stack"):
                self._render_sprints_card(settings)
                self._render_notifications_card(settings)
            self._render_models_card(settings)
        with add_box("buttons save-bar"):
            add_button("Save", self._save, variant="primary")
        self._saved_values = self._read_values()
        self._saved_models = self._read_models()

    def _render_sprints_card(self, settings: Settings) -> None:
        with add_form_card("Sprints"):
            goal_hint = _get_hint("big_goal", "What all your projects serve. The brainstormer knows it.")
            self._big_goal = add_text_field("Big goal", settings.big_goal, goal_hint, multiline=True)
            self._projects = add_text_field("Directory for new projects", str(settings.projects), _get_hint("projects"))
            tries_hint = _get_hint("sprint_tries", "Applies if a scenario does not set rounds.")
            self._sprint_tries = add_text_field(
                "Maximum tries per sprint", str(settings.sprint_tries or ""), tries_hint
            )

    def _render_notifications_card(self, settings: Settings) -> None:
        with add_form_card("Notifications"):
            self._sound = ui.switch("Sound", value=settings.sound)
            add_text(_get_hint("sound", "A chime with each toast."), "hint")
            if settings.notify:
                add_text(f"The end of a run is sent to {format_count(len(settings.notify), 'Apprise URL')}.")
                add_button("Send a test", _send_test_notification)
            else:
                add_text("To be notified elsewhere when a run ends, list Apprise URLs under 'notify' in the file.")

    def _render_models_card(self, settings: Settings) -> None:
        roles = dict.fromkeys(("main", "light", *load_builtin_roles(), *settings.models))
        with add_form_card("Models", title="A model per role"):
            add_text("A role with none uses its tier: main or light.", "hint")
            with add_box("field-grid"):
                self._model_fields = {role: _add_model_field(settings, role) for role in roles}

    def _read_values(self) -> dict[str, Any]:
        return {
            "big_goal": self._big_goal.value.strip() or None,
            "projects": self._projects.value.strip() or None,
            "sprint_tries": _parse_count(self._sprint_tries.value.strip()),
            "sound": self._sound.value,
        }

    def _read_models(self) -> dict[str, str]:
        return {role: field.value.strip() for role, field in self._model_fields.items()}

    async def _save(self) -> None:
        values = self._read_values()
        models = self._read_models()
        changes = _find_changes(self._saved_values, values)
        model_changes = _find_changes(self._saved_models, models)
        if await call_api(_write_changes, changes, model_changes):
            self._saved_values = values
            self._saved_models = models
            show_toast("Saved.")


def _add_model_field(settings: Settings, role: str) -> ui.input:
    hint = _get_hint(_SETTINGS_BY_TIER[role]) if role in _SETTINGS_BY_TIER else ""
    return add_text_field(role, settings.models.get(role, ModelChoice()).model or "", hint)


def _get_hint(setting_name: str, default_hint: str = "") -> str:
    """Return a warning if an environment variable overrides `setting_name`, or else `default_hint`."""
    for variable in get_variable_names(setting_name):
        if os.environ.get(variable, "").strip():
            return f"{variable} is set, and overrides the file."
    return default_hint


def _parse_count(text: str) -> int | str | None:
    """Convert `text` to an integer, or to None if it is empty. Leave other text for validation to reject."""
    if re.fullmatch(r"[0-9]{1,9}", text):
        return int(text)
    return text or None


def _find_changes[T](old_values: dict[str, T], new_values: dict[str, T]) -> dict[str, T]:
    return {key: value for key, value in new_values.items() if value != old_values[key]}


def _write_changes(changes: dict[str, Any], model_changes: dict[str, str]) -> bool:
    """Apply the changes to the file. Return True, because `call_api` returns None for a failure."""

    def change_values(values: dict[str, Any]) -> None:
        values.update(changes)
        for role, model in model_changes.items():
            _set_model(values.setdefault("models", {}), role, model)
        if model_changes and not values["models"]:
            del values["models"]

    update_settings_file(change_values)
    return True


def _set_model(models: dict[str, Any], role: str, model: str) -> None:
    """Set the model of `role`, or remove it if `model` is empty. The other keys of its entry are kept."""
    choice = models.get(role)
    if isinstance(choice, dict) and (model or choice.keys() - {"model"}):
        choice["model"] = model or None
    elif model:
        models[role] = model
    else:
        models.pop(role, None)


async def _send_test_notification() -> None:
    if (error_messages := await call_api(api.send_test_notification)) is not None:
        show_toast(" ".join(error_messages) or "Sent.", is_error=bool(error_messages))
