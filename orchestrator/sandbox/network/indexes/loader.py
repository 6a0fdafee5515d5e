"""Loads the index configuration of all package managers, and caches it until a variable or a file changes."""

import netrc
import os
from functools import lru_cache
from pathlib import Path

from orchestrator.sandbox.network.indexes import cargo, go, java, node, python
from orchestrator.sandbox.network.indexes.config import IndexConfig, UserFile, skip_invalid_file
from orchestrator.sandbox.network.indexes.model import encode_basic_login
from orchestrator.sandbox.network.indexes.project_files import ProjectFiles, add_project_indexes

CA_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS")
PROXY_VARIABLES = ("http_proxy", "https_proxy", "all_proxy", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY")
_RESERVED_PREFIXES = ("ANTHROPIC_", "CLAUDE_", "ORCHESTRATOR_", "CELERY_", "FLOWER_", "REDIS")
"""The product's own variables, which no file can have sent as a login."""
_NO_PROJECT = ProjectFiles()


def load_index_config(project: ProjectFiles = _NO_PROJECT) -> IndexConfig:
    """Return the configuration of this process's user and of `project`. It runs no package manager."""
    variables = tuple(item for item in os.environ.items() if not item[0].startswith(_RESERVED_PREFIXES))
    config = _read_index_config(variables, project)
    if config.has_changed_files():
        _read_index_config.cache_clear()
        config = _read_index_config(variables, project)
    return config


def get_index_variables() -> dict[str, str]:
    """Return the variables of this process that decide the indexes, their logins, and the route to them."""
    prefixes = ("UV_INDEX_", "POETRY_HTTP_BASIC_", "CARGO_REGISTRIES_")  # A project's files select among these.
    names = (*PROXY_VARIABLES, "no_proxy", "NO_PROXY", "NPM_TOKEN", "NODE_AUTH_TOKEN")
    variables = {name: value for name, value in os.environ.items() if name.startswith(prefixes) or name in names}
    return variables | load_index_config().used_variables


@lru_cache(maxsize=16)
def _read_index_config(variables: tuple[tuple[str, str], ...], project: ProjectFiles) -> IndexConfig:
    config = IndexConfig(dict(variables))
    for reader in (python, node, cargo, go, java):
        with skip_invalid_file(f"the variables for {reader.__name__.rpartition('.')[2]}"):
            reader.read_user_config(config)
    for name in CA_VARIABLES:
        config.add_ca_path(config.get_variable(name))
    with skip_invalid_file("the project's files"):
        add_project_indexes(config, project.read_manifests())
    _add_netrc_logins(config)
    return config


def _add_netrc_logins(config: IndexConfig) -> None:
    path = Path(config.get_variable("NETRC") or UserFile("HOME", ".netrc").get_path(config.environ))
    if not (config.indexes and config.read_file(path)):
        return
    with skip_invalid_file(path):
        entries = netrc.netrc(path).hosts
        for index in config.indexes:
            if index.kind != "npm" and (entry := entries.get(index.origin.host)):
                username, _, password = entry
                config.add_login(index, encode_basic_login(username, password))
