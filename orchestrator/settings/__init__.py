"""The settings of a process: their schema, their sources, and changes to settings.yaml."""

from orchestrator.settings.loading import load_settings, read_saved_settings
from orchestrator.settings.providers import ANTHROPIC_URL, ModelPrice, ProviderConfig
from orchestrator.settings.saving import save_settings, update_settings_file
from orchestrator.settings.schema import Settings, get_variable_names

__all__ = [
    "ANTHROPIC_URL",
    "ModelPrice",
    "ProviderConfig",
    "Settings",
    "get_variable_names",
    "load_settings",
    "read_saved_settings",
    "save_settings",
    "update_settings_file",
]
