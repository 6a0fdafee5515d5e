"""Loads the servers of `.mcp.json`."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from orchestrator.errors import InvalidInputError
from orchestrator.front_matter import decode_text
from orchestrator.git.excludes import contains_key
from orchestrator.project.config import McpServerConfig, ProjectConfig
from orchestrator.project.files import ProjectFiles
from orchestrator.text import suggest_spelling, truncate_line

_TRANSPORT_ALIASES = {"streamable-http": "http", "streamablehttp": "http"}
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSW|CREDENTIAL|AUTH", re.IGNORECASE)
_SECRET_IN_ARGUMENT = re.compile(r"://[^/\s:]*:[^/\s$]+@|(?i:key|token|secret|password|bearer)[= ](?!\$\{)[^\s&]{8}")


def load_mcp_servers(files: ProjectFiles) -> dict[str, McpServerConfig]:
    """Return the servers of the working directory and its parents in the repository. The nearest file wins."""
    servers = {}
    for directory in filter(files.working_directory.is_relative_to, files.directories):
        path = files.find_entry(directory, ".mcp.json")
        if not path or not (content := files.read_file(path, allows_keys=True)):
            continue
        for name, entry in _parse_entries(files, path, content).items():
            try:
                servers[truncate_line(name)] = _build_server(files, path, entry)
            except ValueError as error:
                files.warn(path, f"skipped the server '{truncate_line(name)}': {error}")
    return servers


def select_mcp_servers(config: ProjectConfig, names: Iterable[str]) -> dict[str, McpServerConfig]:
    """Return the servers that `names`, a scenario's `mcp`, lists in any letter case. Raise if one is missing."""
    servers = {}
    for name in names:
        matches = [key for key in config.mcp_servers if key.lower() == name.lower()]
        if not matches:
            hints = [warning for warning in config.warnings if ".mcp.json" in warning.lower()]
            if config.mcp_servers:
                hints.append(suggest_spelling(name, config.mcp_servers))
            raise InvalidInputError("\n".join([f"mcp: the repository's .mcp.json has no server '{name}'.", *hints]))
        key = name if name in matches else matches[0]
        servers[key] = config.mcp_servers[key]
    return servers


def has_literal_secret(server: McpServerConfig) -> bool:
    """Return whether `server` has a credential that is written out, instead of a `${VARIABLE}`."""
    text = " ".join((server.command, server.url, *server.args, *server.env.values(), *server.headers.values()))
    if _SECRET_IN_ARGUMENT.search(text) or contains_key(text.encode()):
        return True
    pairs = (*server.env.items(), *server.headers.items())
    return any(_SECRET_NAME.search(name) and len(value) >= 8 and "${" not in value for name, value in pairs)


def _parse_entries(files: ProjectFiles, path: Path, content: bytes) -> dict[str, object]:
    try:
        document = json.loads(decode_text(content))
    except (ValueError, RecursionError) as error:
        files.warn(path, f"skipped: it is not valid JSON: {error}")
        return {}
    entries = document.get("mcpServers", document) if isinstance(document, dict) else None
    if not isinstance(entries, dict):
        files.warn(path, 'skipped: expected an object of the form {"mcpServers": {NAME: {...}}}')
        return {}
    return entries


def _build_server(files: ProjectFiles, path: Path, entry: object) -> McpServerConfig:
    """Return the server that `entry` describes. Raise ValueError with a message that quotes none of its values."""
    if not isinstance(entry, dict):
        raise ValueError("expected an object")
    transport = str(entry.get("type") or ("http" if "url" in entry else "stdio")).strip().lower()
    fields = {key: entry[key] for key in ("command", "args", "env", "url", "headers") if entry.get(key) is not None}
    if isinstance(env := fields.get("env"), dict):
        fields["env"] = {name: value if isinstance(value, str) else json.dumps(value) for name, value in env.items()}
    fields |= {
        "transport": _TRANSPORT_ALIASES.get(transport, transport),
        "timeout_ms": entry.get("timeout"),
        "directory": files.get_relative_path(path.parent),
        "is_ignored": files.is_ignored(path),
    }
    try:
        server = McpServerConfig.model_validate_json(json.dumps(fields))
    except ValidationError as error:
        details = error.errors()[0]
        key = str(details["loc"][0]) if details["loc"] else "JSON"
        raise ValueError(f"{key.replace('transport', 'type').removesuffix('_ms')}: {details['msg']}") from None
    required_key = "command" if server.transport == "stdio" else "url"
    if not fields.get(required_key):
        raise ValueError(f"it has no `{required_key}`")
    return server
