"""Explains why this host cannot start the sandbox, and what to do about it."""

import sys
from contextlib import suppress
from pathlib import Path

from orchestrator.errors import RunAbortedError

FILES_ISOLATION_HINT = (
    "To accept a sandbox that confines files but not the network, other processes or other steps, "
    "set 'isolation: files' in settings.yaml, or ORCHESTRATOR_ISOLATION=files"
)
_CONTAINER_MARKERS = ("/.dockerenv", "/run/.containerenv")
_CONTAINER_FIX = (
    "In a container, pass `--security-opt seccomp=unconfined --security-opt apparmor=unconfined "
    "--security-opt systempaths=unconfined` to `docker run`"
)
_BLOCKING_SYSCTLS = (
    ("kernel.apparmor_restrict_unprivileged_userns", "1", "0"),
    ("kernel.unprivileged_userns_clone", "0", "1"),
    ("user.max_user_namespaces", "0", "15000"),
)
"""Each setting's name, its value that withholds user namespaces, and a value that allows them."""


class SandboxUnavailableError(RunAbortedError):
    """The sandbox cannot start."""

    def __init__(self, launcher_error: str) -> None:
        super().__init__(f"cannot start the sandbox ({launcher_error})")


def describe_namespace_fix() -> str:
    """Return the sentences that tell the user how to get namespaces on this host, or how to do without."""
    if sys.platform != "linux":
        return f"Only Linux has the namespaces that it needs. {FILES_ISOLATION_HINT}"
    fixes = [
        f"Run `sudo sysctl -w {name}={allowing_value}` on the host"
        for name, blocking_value, allowing_value in _BLOCKING_SYSCTLS
        if _read_sysctl(name) == blocking_value
    ]
    if not fixes or any(Path(marker).exists() for marker in _CONTAINER_MARKERS):
        fixes.append(_CONTAINER_FIX)
    return ". ".join(["It needs user namespaces, which this host withholds", *fixes, FILES_ISOLATION_HINT])


def _read_sysctl(name: str) -> str:
    with suppress(OSError):  # This kernel does not have it.
        return Path("/proc/sys", *name.split(".")).read_text().strip()
    return ""
