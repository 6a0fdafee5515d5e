"""Resolves the model that `/model` selects, and stores that choice next to the conversation's journal."""

from pathlib import Path

from orchestrator.filesystem import write_private_file
from orchestrator.llm.model_resolution import ModelEndpoint, resolve_model
from orchestrator.scenario import ModelChoice
from orchestrator.settings import Settings

CHAT_ROLE = "chat"
DEFAULT_MODEL_NAME = "default"
_SUFFIX = ".model"


def resolve_chat_model(settings: Settings, name: str, *, is_planning: bool = False) -> ModelEndpoint:
    """Return the endpoint for `name`: MODEL, PROVIDER, PROVIDER:MODEL, or `default`, which is the same as none."""
    default_endpoint = resolve_model(settings, {}, CHAT_ROLE, "main", is_planning=is_planning)
    if name.lower() in ("", DEFAULT_MODEL_NAME):
        return default_endpoint
    prefix, _, model = name.partition(":")
    if prefix.lower() in settings.providers:
        choice = ModelChoice(model=model or None, provider=prefix)
    else:
        choice = ModelChoice(model=name, provider=find_provider_name(settings, default_endpoint))
    return resolve_model(settings, {CHAT_ROLE: choice}, CHAT_ROLE, "main", is_planning=is_planning)


def find_provider_name(settings: Settings, endpoint: ModelEndpoint) -> str:
    """Return the key of `endpoint`'s provider in `settings.providers`."""
    return next(name for name, provider in settings.providers.items() if provider == endpoint.provider)


def load_model_name(journal_path: Path) -> str:
    """Return the name that was selected for the conversation in `journal_path`. It is empty if none was."""
    path = journal_path.with_suffix(_SUFFIX)
    return path.read_text() if path.exists() else ""


def save_model_name(journal_path: Path, name: str) -> None:
    """Store `name`, unless it is empty, for the conversation in `journal_path`."""
    if name:
        write_private_file(journal_path.with_suffix(_SUFFIX), name.encode())
