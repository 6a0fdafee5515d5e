"""Loads the settings. The environment overrides settings.yaml, which overrides Claude Code's `env`."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic import (
    SecretStr,
    ValidationError,
)
from pydantic.fields import FieldInfo
from pydantic_settings import BaseSettings, EnvSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from orchestrator.errors import InvalidInputError
from orchestrator.paths import get_state_directory
from orchestrator.provider_variables import read_headers_variable, read_provider_fields
from orchestrator.settings.providers import ProviderConfig
from orchestrator.settings.schema import VARIABLE_PREFIX, Settings, get_variable_names
from orchestrator.text import suggest_spelling
from orchestrator.yaml_loader import YamlDocument, read_yaml_file

SETTINGS_FILE_NAME = "settings.yaml"
_CLAUDE_CODE_FILE = "~/.claude/settings.json"


class _VariableSource(EnvSettingsSource):
    """Reads fields from `variables`, which need not be this process's environment. A blank variable is unset."""

    def __init__(self, settings_class: type[BaseSettings], variables: Mapping[str, str]) -> None:
        super().__init__(settings_class)
        # The library would also read the prefix followed by a field's lowercase name.
        self.env_vars = {name: value for name, value in variables.items() if name.isupper() and value.strip()}

    def prepare_field_value(self, field_name: str, field: FieldInfo, value: Any, *_: Any, **__: Any) -> Any:
        """Return `value` unchanged: no variable holds JSON, and the check for it would double the load time."""
        return value


class _LayeredSettings(Settings, BaseSettings):
    """Settings from all sources. The constructor's arguments are the values of settings.yaml."""

    # Without the prefix, a variable with a field's bare name, such as `model`, would be read too.
    model_config = SettingsConfigDict(env_prefix=VARIABLE_PREFIX, case_sensitive=True)

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], init_settings: PydanticBaseSettingsSource, *_: Any, **__: Any
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        environment_source = _VariableSource(settings_cls, os.environ)
        claude_code_source = _VariableSource(settings_cls, _read_claude_code_variables())
        return environment_source, init_settings, claude_code_source


def load_settings() -> Settings:
    """Read the settings from all sources.

    Raises:
        InvalidInputError: A value is invalid. The message names its variable, or its file and line.
    """
    home = get_state_directory()
    path = home / SETTINGS_FILE_NAME
    document = YamlDocument(read_settings_file(path), str(path))
    check_keys(document)
    values: dict[str, Any] = document.values | {"home": home}
    try:
        settings = _LayeredSettings(**values)
    except ValidationError as error:
        raise _build_load_error(error, document) from None
    # The library would merge the sources field by field, and so could pair one source's key with another's URL.
    default_provider = _load_default_provider(settings.providers.get("default"))
    return settings.model_copy(update={"home": home, "providers": settings.providers | {"default": default_provider}})


def read_saved_settings() -> dict[str, Any]:
    """Return the values in settings.yaml, without those of other sources."""
    path = load_settings().home / SETTINGS_FILE_NAME
    return YamlDocument(read_settings_file(path), str(path)).values


def read_settings_file(path: Path) -> bytes:
    """Return the content of `path`, which is empty if the file does not exist."""
    return read_yaml_file(path) if path.exists() else b""


def check_keys(document: YamlDocument) -> None:
    """Raise InvalidInputError if `document` has a key that is not a setting."""
    for key in document.values:
        if key not in Settings.model_fields:
            hint = suggest_spelling(key, Settings.model_fields)
            raise InvalidInputError(f"{document.name}: unknown key '{key}'. {hint}")


def _build_load_error(error: ValidationError, document: YamlDocument) -> InvalidInputError:
    """Return an error that names the source of the first invalid value."""
    details = error.errors()[0]
    field_name = str(details["loc"][0])
    variable_name = _find_set_variable(field_name, os.environ)
    if variable_name is None and field_name in document.values:
        return document.build_validation_error(error)
    if variable_name is None:
        variable_name = f"{_find_set_variable(field_name, _read_claude_code_variables())} in {_CLAUDE_CODE_FILE}"
    return InvalidInputError(f"{variable_name}: {details['msg'].removeprefix('Value error, ').rstrip('.')}.")


def _find_set_variable(field_name: str, variables: Mapping[str, str]) -> str | None:
    return next((name for name in get_variable_names(field_name) if variables.get(name, "").strip()), None)


def _load_default_provider(saved_provider: ProviderConfig | None) -> ProviderConfig:
    """Return the default provider. `saved_provider` is the one in settings.yaml."""
    file_variables = _read_claude_code_variables()
    all_variables = file_variables | {name: value for name, value in os.environ.items() if value.strip()}
    environment_provider = _build_provider(os.environ, all_variables)
    file_provider = _build_provider(file_variables, all_variables)
    if file_provider and file_provider.is_cloud and (saved_provider is None or saved_provider.is_cloud):
        # As in Claude Code, a key alone does not redirect a cloud's requests to Anthropic.
        has_url = bool(os.environ.get("ANTHROPIC_BASE_URL", "").strip())
        if environment_provider and not (environment_provider.is_cloud or has_url):
            environment_provider = None
    provider = _select_default_provider([environment_provider, saved_provider, file_provider])
    # Headers may hold credentials, so those in Claude Code's file go only to the URL in that file.
    is_file_url = provider.url.rstrip("/") == (file_provider or ProviderConfig()).url.rstrip("/")
    uses_file_headers = is_file_url and not provider.headers
    if headers := read_headers_variable(all_variables if uses_file_headers else os.environ):
        return provider.model_copy(update={"headers": SecretStr(headers)})
    return provider


def _build_provider(variables: Mapping[str, str], all_variables: Mapping[str, str]) -> ProviderConfig | None:
    fields = read_provider_fields(variables, all_variables)
    return ProviderConfig.model_validate(fields) if fields else None


def _select_default_provider(candidates: Iterable[ProviderConfig | None]) -> ProviderConfig:
    """Choose among `candidates`, which are in order of precedence.

    The first one determines the URL. A later one may supply the key only if it has the same URL.
    """
    providers = [provider for provider in candidates if provider]
    if not providers:
        return ProviderConfig()
    if providers[0].is_cloud:
        return providers[0]
    url = providers[0].url.rstrip("/")
    for provider in providers:
        if provider.key and provider.url.rstrip("/") == url:
            return provider
    return providers[0]


def _read_claude_code_variables() -> dict[str, str]:
    path = Path(_CLAUDE_CODE_FILE).expanduser()
    try:
        return {name: str(value) for name, value in json.loads(path.read_bytes()).get("env", {}).items()}
    except FileNotFoundError, NotADirectoryError:
        return {}
    except (OSError, ValueError, AttributeError) as error:
        raise InvalidInputError(f"Can't read 'env' from {path}: {error}") from error
