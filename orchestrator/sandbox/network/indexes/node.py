"""Reads the registries of npm, pnpm, Yarn and Corepack."""

import base64
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from orchestrator.sandbox.network.indexes.config import (
    PROXY_KEY,
    ConfigFile,
    IndexConfig,
    UserFile,
    is_private_key,
    remove_private_keys,
    skip_invalid_file,
)
from orchestrator.sandbox.network.indexes.model import Index, encode_basic_login, remove_url_logins

_SETTING_VARIABLE = re.compile(r"p?npm_config_(.*registry|//.*|cafile|strict_ssl|_auth.*)", re.IGNORECASE)
_YARNRC_REGISTRY = re.compile(r"^\"?(?:@[^\s:]+:)?registry\"?\s+\"?([^\s\"]+)", re.M)
_LOCKED_TARBALL = re.compile(r"(?:resolved\"?:?|tarball:) \"?(https?://[^/\s\"]+)/[^\s\"]*/-/[^\s\"]*\.tgz")
_USER_FILES = (
    UserFile("HOME", ".npmrc"),
    UserFile("XDG_CONFIG_HOME", "pnpm/rc"),
    UserFile("XDG_CONFIG_HOME", "pnpm/auth.ini"),
)


def read_user_config(config: IndexConfig) -> None:
    """Add the registries in the variables and in the user's and the system's files."""
    settings: dict[str, str] = {}
    for file in _list_npmrc_files(config):
        with skip_invalid_file(file):
            settings |= _read_npmrc_file(config, file)
    for name in config.environ:
        if match := _SETTING_VARIABLE.fullmatch(name):
            key = match[1] if match[1].startswith(("//", "_")) else match[1].lower().replace("_", "-")
            settings[key] = config.get_variable(name) if is_private_key(key) else config.pass_variable(name)
    with skip_invalid_file("the npm configuration"):
        _add_npm_settings(config, settings)
    config.add_ca_path(config.expand_variables(settings.get("cafile", "")))
    if settings.get("strict-ssl") == "false":
        config.unverified_hosts.update(index.origin.host for index in config.indexes if index.kind == "npm")
    config.proxy_url = settings.get("https-proxy") or settings.get("proxy") or config.proxy_url
    for name, token_name in (
        ("COREPACK_NPM_REGISTRY", "COREPACK_NPM_TOKEN"),
        ("YARN_NPM_REGISTRY_SERVER", "YARN_NPM_AUTH_TOKEN"),
        ("YARN_REGISTRY", "YARN_AUTH_TOKEN"),
    ):
        token = config.get_variable(token_name)
        config.add_index("npm", config.pass_variable(name), token and f"Bearer {token}")
    if "COREPACK_NPM_REGISTRY" in config.env:
        config.redirected_tools.add("corepack")
    _read_yarn_files(config)


def read_npmrc(config: IndexConfig, text: str) -> None:
    """Add the registries of a project's .npmrc."""
    settings = _parse_npmrc(text)
    _add_npm_settings(config, settings)
    config.add_placeholders(" ".join(value for key, value in settings.items() if is_private_key(key)))


def read_yarnrc(config: IndexConfig, text: str) -> None:
    """Add the registries of Yarn 1's .yarnrc."""
    for url in _YARNRC_REGISTRY.findall(text):
        config.add_index("npm", url)


def read_yarnrc_yml(config: IndexConfig, text: str) -> dict[str, Any]:
    """Add the registries of a .yarnrc.yml, and return its settings."""
    import yaml

    document: dict[str, Any] = yaml.safe_load(text) or {}
    tables = [document, *document.get("npmScopes", {}).values()]
    tables += ({**table, "npmRegistryServer": url} for url, table in document.get("npmRegistries", {}).items())
    for table in tables:
        url = re.sub("^//", "https://", config.expand_variables(table.get("npmRegistryServer", "")))
        authorization = None
        if token := config.expand_variables(table.get("npmAuthToken", "")):
            authorization = f"Bearer {token}"
        elif identity := config.expand_variables(table.get("npmAuthIdent", "")):
            authorization = encode_basic_login(*identity.split(":", 1)) if ":" in identity else f"Basic {identity}"
        config.add_placeholders(table.get("npmAuthToken", "") + table.get("npmAuthIdent", ""))
        config.add_index("npm", url, authorization)
    return document


def read_lock_file(config: IndexConfig, text: str) -> None:
    """Add the hosts of the registry tarballs in a lock file. Git dependencies have URLs of another form."""
    for url in set(_LOCKED_TARBALL.findall(text)):
        config.add_index("npm", url)


def _list_npmrc_files(config: IndexConfig) -> list[ConfigFile]:
    files: list[ConfigFile] = [Path("/etc/npmrc")]
    if node := shutil.which("node", path=config.environ.get("PATH")):
        files.append(Path(node).resolve().parent.parent / "etc/npmrc")
    files += _USER_FILES
    for name in config.environ:
        is_path = name.lower() in ("npm_config_globalconfig", "npm_config_userconfig")
        if is_path and (path := Path(config.pass_variable(name))).is_absolute():
            files.append(path)
    return files


def _read_npmrc_file(config: IndexConfig, file: ConfigFile) -> dict[str, str]:
    text = config.read_file(file)
    if not (settings := _parse_npmrc(text)):
        return {}
    public_lines = [
        f"{key}={config.expand_variables(value) if key.endswith('registry') else value}\n"
        for key, value in _list_npmrc_entries(text)
        if not is_private_key(key)
    ]
    has_login = any(map(is_private_key, settings)) or remove_url_logins(text) != text
    config.add_file(file, "".join(public_lines), has_login=has_login)
    return settings


def _list_npmrc_entries(text: str) -> list[tuple[str, str]]:
    return re.findall(r"^[ \t]*([^#;\s=][^=\n]*?)[ \t]*=[ \t]*(.*?)[ \t]*$", text, re.M)


def _parse_npmrc(text: str) -> dict[str, str]:
    return {key: re.sub(r"\s+[#;].*", "", value).strip("\"'") for key, value in _list_npmrc_entries(text)}


def _add_npm_settings(config: IndexConfig, raw_settings: Mapping[str, str]) -> None:
    settings = {
        config.expand_variables(key): config.expand_variables(value)
        for key, value in raw_settings.items()
        if not PROXY_KEY.fullmatch(key)
    }
    for key, url in settings.items():
        if key == "registry" or key.endswith(":registry"):
            config.add_index("npm", url, _get_npm_login(settings, "") if key == "registry" else None)
    for prefix in {key.rpartition(":")[0] for key in settings if key.startswith("//")}:
        if authorization := _get_npm_login(settings, f"{prefix}:"):
            # The key has no scheme. The login is sent unencrypted only to a registry that is configured that way.
            plain_index = Index.parse("npm", f"http:{prefix}")
            is_plain = plain_index and any(index.origin == plain_index.origin for index in config.indexes)
            if index := plain_index if is_plain else Index.parse("npm", f"https:{prefix}"):
                config.add_login(index, authorization)


def _get_npm_login(settings: Mapping[str, str], prefix: str) -> str | None:
    if token := settings.get(f"{prefix}_authToken"):
        return f"Bearer {token}"
    if encoded_login := settings.get(f"{prefix}_auth"):
        return f"Basic {encoded_login}"
    if password := settings.get(f"{prefix}_password"):
        return encode_basic_login(settings.get(f"{prefix}username", ""), base64.b64decode(password).decode())
    return None


def _read_yarn_files(config: IndexConfig) -> None:
    file = UserFile("HOME", ".yarnrc")
    if text := config.read_file(file):
        read_yarnrc(config, text)
        lines = [line for line in text.splitlines() if re.match(r"[^#\s]", line)]
        public_lines = [line for line in lines if not is_private_key(line.split()[0].strip('"'))]
        config.add_file(file, "\n".join(public_lines) + "\n", has_login=public_lines != lines)
    file = UserFile("HOME", ".yarnrc.yml")
    if text := config.read_file(file):
        import yaml

        with skip_invalid_file(file):
            document = read_yarnrc_yml(config, text)
            config.add_ca_path(document.get("httpsCaFilePath", ""))
            config.add_file(file, yaml.safe_dump(remove_private_keys(document)), has_login=True)
