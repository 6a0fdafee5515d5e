"""Reads the indexes of pip, uv, Poetry and PDM."""

import configparser
import io
import re
import sys
import tomllib
from pathlib import Path
from typing import Any

from orchestrator.sandbox.network.indexes.config import (
    LOGIN_PLACEHOLDER,
    ConfigFile,
    IndexConfig,
    UserFile,
    remove_private_keys,
    skip_invalid_file,
)
from orchestrator.sandbox.network.indexes.model import encode_basic_login, remove_url_logins

_PIP_FILES: tuple[ConfigFile, ...] = (
    Path("/etc/xdg/pip/pip.conf"),
    Path("/etc/pip.conf"),
    UserFile("HOME", ".pip/pip.conf"),
    UserFile("XDG_CONFIG_HOME", "pip/pip.conf"),
    *([UserFile("HOME", "Library/Application Support/pip/pip.conf")] if sys.platform == "darwin" else []),
)
_UV_FILES: tuple[ConfigFile, ...] = (
    Path("/etc/xdg/uv/uv.toml"),
    Path("/etc/uv/uv.toml"),
    UserFile("XDG_CONFIG_HOME", "uv/uv.toml"),
)
_URL_OPTIONS = ("index-url", "extra-index-url", "find-links")
_REQUIREMENTS_OPTION = re.compile(r"^\s*(?:-[if]|--(?:extra-)?index-url|--find-links)[\s=]*[\"']?([^\s\"']+)", re.M)


def read_user_config(config: IndexConfig) -> None:
    """Add the indexes in the variables and in the user's and the system's files."""
    for option in (*_URL_OPTIONS, "cert", "trusted-host"):
        _add_pip_option(config, option, config.pass_variable("PIP_" + option.upper().replace("-", "_")))
    for file in (*_PIP_FILES, *_list_custom_file(config, "PIP_CONFIG_FILE")):
        with skip_invalid_file(file):
            _read_pip_file(config, file)
    for name in ("UV_DEFAULT_INDEX", "UV_INDEX_URL", "UV_INDEX", "UV_EXTRA_INDEX_URL", "UV_FIND_LINKS"):
        for entry in re.findall(r"[^\s,]+", config.pass_variable(name)):
            index_name, url = re.findall(r"(?:([\w.-]+)=)?(.+)", entry)[0]
            config.add_user_index("python", url, _get_named_login(config, index_name))
            if name in ("UV_DEFAULT_INDEX", "UV_INDEX_URL"):
                config.redirected_tools.add("uv")
    _add_pip_option(config, "trusted-host", config.pass_variable("UV_INSECURE_HOST"))
    config.add_user_index("python", config.pass_variable("PDM_PYPI_URL"))
    for file in (*_UV_FILES, *_list_custom_file(config, "UV_CONFIG_FILE")):
        with skip_invalid_file(file):
            _read_uv_file(config, file)


def read_requirements(config: IndexConfig, text: str) -> None:
    """Add the indexes of a project's requirements file."""
    for url in _REQUIREMENTS_OPTION.findall(text):
        config.add_index("python", config.expand_variables(url))


def read_uv_toml(config: IndexConfig, text: str) -> None:
    """Add the indexes of a project's uv.toml."""
    _add_project_sources(config, _list_uv_sources(tomllib.loads(text)))


def read_pyproject(config: IndexConfig, text: str) -> None:
    """Add the indexes of a project's pyproject.toml."""
    tools = tomllib.loads(text).get("tool", {})
    sources = [source for tool in ("poetry", "pdm") for source in tools.get(tool, {}).get("source", [])]
    _add_project_sources(config, [*sources, *_list_uv_sources(tools.get("uv", {}))])


def read_uv_lock(config: IndexConfig, text: str) -> None:
    """Add the download hosts in uv.lock. With it, uv downloads files without a request to their index."""
    for package in text.split("[[package]]"):
        if registry := re.search(r'^source = \{ registry = "([^"]+)"', package, re.M):
            config.add_index("python", registry[1])
            for url in set(re.findall(r'\{ url = "(https?://[^/"]+)', package)):
                config.add_index("files", url)


def _list_custom_file(config: IndexConfig, variable: str) -> list[ConfigFile]:
    path = Path(config.pass_variable(variable))
    return [path] if path.is_absolute() else []


def _read_pip_file(config: IndexConfig, file: ConfigFile) -> None:
    if not (text := config.read_file(file)):
        return
    parser = configparser.RawConfigParser()
    parser.read_string(text)
    has_login = remove_url_logins(text) != text
    for section in parser.sections():
        for option, value in parser.items(section):
            _add_pip_option(config, option.replace("_", "-").removeprefix("--"), value)
        if parser.has_option(section, "proxy"):
            config.proxy_url = parser.get(section, "proxy")
            has_login |= parser.remove_option(section, "proxy")
    public_text = io.StringIO()
    parser.write(public_text)
    config.add_file(file, public_text.getvalue(), has_login=has_login)


def _add_pip_option(config: IndexConfig, option: str, value: str) -> None:
    if option in _URL_OPTIONS:
        for location in value.split():
            config.add_user_index("python", location)
    if option == "index-url" and value:
        config.redirected_tools.add("pip")
    elif option == "cert":
        config.add_ca_path(value)
    elif option == "trusted-host":
        config.unverified_hosts.update(host.lower().partition(":")[0] for host in value.split())


def _read_uv_file(config: IndexConfig, file: ConfigFile) -> None:
    if not (text := config.read_file(file)):
        return
    import tomlkit

    document = tomllib.loads(text)
    for source in _list_uv_sources(document):
        config.add_user_index("python", source["url"], _get_named_login(config, source.get("name", "")))
        if source.get("default"):
            config.redirected_tools.add("uv")
    _add_pip_option(config, "trusted-host", " ".join(document.get("allow-insecure-host", [])))
    public_document = remove_private_keys(document)
    has_login = public_document != document or remove_url_logins(text) != text
    config.add_file(file, tomlkit.dumps(public_document), has_login=has_login)


def _list_uv_sources(settings: dict[str, Any]) -> list[dict[str, Any]]:
    sources = list(settings.get("index", []))
    for table in (settings, settings.get("pip", {})):
        sources += ({"url": url} for url in (*table.get("extra-index-url", []), *table.get("find-links", [])))
        if "index-url" in table:
            sources.append({"url": table["index-url"], "default": True})
    return sources


def _add_project_sources(config: IndexConfig, sources: list[dict[str, Any]]) -> None:
    for source in sources:
        url = config.expand_variables(source.get("url", ""))
        config.add_index("python", url, _get_named_login(config, source.get("name", "")))


def _get_named_login(config: IndexConfig, index_name: str) -> str | None:
    name = re.sub(r"\W", "_", index_name).upper()
    for prefix in (f"UV_INDEX_{name}", f"POETRY_HTTP_BASIC_{name}"):
        variables = (f"{prefix}_USERNAME", f"{prefix}_PASSWORD")
        username, password = map(config.get_variable, variables)
        if username or password:
            config.env |= dict.fromkeys(variables, LOGIN_PLACEHOLDER)
            return encode_basic_login(username, password)
    return None
