"""Edits settings.yaml."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import (
    ValidationError,
)

from orchestrator.errors import InfrastructureError, InvalidInputError
from orchestrator.filesystem import acquire_lock, write_private_file
from orchestrator.settings.loading import SETTINGS_FILE_NAME, check_keys, load_settings, read_settings_file
from orchestrator.settings.schema import Settings
from orchestrator.yaml_loader import MAX_FILE_BYTES, YamlDocument


def save_settings(**changes: Any) -> None:
    """Set top-level keys of settings.yaml, as `update_settings_file` does. None removes a key."""
    update_settings_file(lambda values: values.update(changes))


def update_settings_file(change_values: Callable[[dict[str, Any]], None]) -> None:
    """Call `change_values` on the current values of settings.yaml, and write its changes to the file.

    The rest of the file is preserved. It is replaced atomically with mode 0600; a symbolic link is followed.
    """
    from orchestrator.yaml_editor import edit_yaml  # Not at the top: every command would wait for ruamel.yaml.

    path = load_settings().ensure_directory() / SETTINGS_FILE_NAME
    try:
        with acquire_lock(path.with_suffix(".lock")):
            source = read_settings_file(path)
            values = YamlDocument(source, str(path)).values
            change_values(values)
            edited_source = edit_yaml(source, values, str(path))
            _validate_source(edited_source, path)
            if edited_source != source:
                write_private_file(path, edited_source)
    except OSError as error:
        raise InfrastructureError(f"Can't write {path}: {error.strerror}.") from error


def _validate_source(source: bytes, path: Path) -> None:
    """Raise InvalidInputError if `load_settings` would refuse `source` as the content of `path`."""
    if len(source) > MAX_FILE_BYTES:
        raise InvalidInputError(f"{path} would be larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    document = YamlDocument(source, str(path))
    check_keys(document)
    try:
        Settings.model_validate(document.values | {"home": path.parent})
    except ValidationError as error:
        raise document.build_validation_error(error) from None
