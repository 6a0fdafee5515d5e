"""Reads Go's module proxies and checksum database."""

import re

from orchestrator.sandbox.network.indexes.config import IndexConfig, UserFile

_ENV_FILE = UserFile("XDG_CONFIG_HOME", "go/env")


def read_user_config(config: IndexConfig) -> None:
    """Add the servers in the variables and in the file that `go env -w` writes."""
    settings = dict(re.findall(r"^(\w+)=(.*)$", config.read_file(_ENV_FILE), re.M))
    if settings:
        # These directories are the host's. The sandbox has its own.
        lines = [f"{name}={value}\n" for name, value in settings.items() if not re.search("CACHE|PATH|BIN|DIR", name)]
        config.add_file(_ENV_FILE, "".join(lines), has_login=True)
    proxies, database = (config.pass_variable(name) or settings.get(name, "") for name in ("GOPROXY", "GOSUMDB"))
    for url in list_proxy_urls(proxies):
        config.add_user_index("go", url)
    config.add_index("files", get_database_url(database))


def list_proxy_urls(value: str) -> list[str]:
    """Return the URLs in a value of GOPROXY."""
    return [_add_scheme(entry) for entry in re.findall(r"[^,|\s]+", value) if entry not in ("direct", "off")]


def get_database_url(value: str) -> str:
    """Return the URL for a value of GOSUMDB, which has the form `name[+key] [url]`."""
    fields = value.split()
    if not fields or fields == ["off"]:
        return ""
    return _add_scheme(fields[1] if len(fields) > 1 else fields[0].partition("+")[0])


def _add_scheme(location: str) -> str:
    return location if "://" in location else f"https://{location}"
