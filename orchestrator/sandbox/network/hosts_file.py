"""Finds the host names that a sandbox resolves without DNS."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

from cachetools.func import ttl_cache


@ttl_cache(ttl=10)
def list_loopback_entries() -> list[list[str]]:
    """Return the fields of each line of /etc/hosts for the loopback. They include `localhost` and the hostname."""
    lines = []
    with suppress(OSError):
        lines = Path("/etc/hosts").read_text(errors="replace").lower().splitlines()
    entries = [fields for line in lines if (fields := line.partition("#")[0].split())]
    entries = [fields for fields in entries if fields[0].startswith("127.") or fields[0] == "::1"]
    for name in ("localhost", socket.gethostname().lower()):
        if not any(name in names for address, *names in entries if address != "::1"):
            entries.append(["127.0.0.1", name])
    return entries


def get_literal_address(host: str) -> str | None:
    """Return the IPv4 address that `host` stands for without DNS, if there is one."""
    addresses = (address for address, *names in list_loopback_entries() if host in names and address != "::1")
    try:
        return str(IPv4Address(next(addresses, host)))
    except ValueError:
        return None
