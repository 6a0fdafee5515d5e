"""Reads Cargo's registries."""

import re
import tomllib
from typing import Any

from orchestrator.sandbox.network.indexes.config import (
    LOGIN_PLACEHOLDER,
    IndexConfig,
    UserFile,
    remove_private_keys,
    skip_invalid_file,
)


def read_user_config(config: IndexConfig) -> None:
    """Add the registries in the variables and in CARGO_HOME."""
    for variable in config.environ:
        if match := re.fullmatch(r"CARGO_REGISTRIES_(\w+)_INDEX", variable):
            _add_registry(config, match[1], {"index": config.pass_variable(variable)})
    config.add_ca_path(config.pass_variable("CARGO_HTTP_CAINFO"))
    for file in (UserFile("CARGO_HOME", "config"), UserFile("CARGO_HOME", "config.toml")):
        if text := config.read_file(file):
            import tomlkit

            with skip_invalid_file(file):
                document = read_config_toml(config, text)
                for source in document.get("source", {}).values():
                    config.add_readable_path(source.get("directory") or source.get("local-registry") or "")
                    if "replace-with" in source:
                        config.redirected_tools.add("cargo")
                config.add_ca_path(document.get("http", {}).get("cainfo", ""))
                public_document = remove_private_keys(document)
                public_text = tomlkit.dumps(public_document)
                config.add_file(file, public_text, has_login=False)
                if public_document != document:  # The host's CARGO_HOME is readable, because it has the toolchain.
                    config.add_file(file.get_path(config.environ), public_text, has_login=True)


def read_config_toml(config: IndexConfig, text: str) -> dict[str, Any]:
    """Add the registries of a Cargo configuration file, and return its settings."""
    document = tomllib.loads(text)
    for name, registry in document.get("registries", {}).items():
        _add_registry(config, name, registry)
    for name, source in document.get("source", {}).items():
        _add_registry(config, name, {"index": source.get("registry", "")})
    return document


def _add_registry(config: IndexConfig, name: str, registry: dict[str, Any]) -> None:
    url = registry.get("index", "")
    if not url.startswith("sparse+"):  # Any other index is a repository on a git forge.
        return
    prefix = f"CARGO_REGISTRIES_{_normalize_name(name)}"
    token = config.get_variable(f"{prefix}_TOKEN") or _read_token(config, name) or registry.get("token")
    config.add_index("cargo", url.removeprefix("sparse+"), token)
    if token:
        config.env |= {f"{prefix}_TOKEN": LOGIN_PLACEHOLDER, f"{prefix}_CREDENTIAL_PROVIDER": "cargo:token"}


def _read_token(config: IndexConfig, registry_name: str) -> str | None:
    for file in (UserFile("CARGO_HOME", "credentials"), UserFile("CARGO_HOME", "credentials.toml")):
        with skip_invalid_file(file):
            for name, registry in tomllib.loads(config.read_file(file)).get("registries", {}).items():
                if _normalize_name(name) == _normalize_name(registry_name):
                    return str(registry["token"])
    return None


def _normalize_name(name: str) -> str:
    return name.upper().replace("-", "_")
