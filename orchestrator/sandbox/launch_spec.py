"""Translates a policy into the restrictions that the launcher applies."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

from orchestrator.errors import RunAbortedError
from orchestrator.sandbox.launcher import landlock
from orchestrator.sandbox.launcher.mounts import DEVICE_PATHS, SCRATCH_TARGETS
from orchestrator.sandbox.launcher.spec import MountKind, NamespaceSpec, OverlaySpec, SandboxSpec
from orchestrator.sandbox.network.gateway import Gateway
from orchestrator.sandbox.policy import PRIVATE_TMP, Access, SandboxPolicy

logger = logging.getLogger(__name__)

# File tools don't get these paths: they run in the worker, whose /proc holds its keys.
_WRITABLE_DEVICE_PATHS = (*DEVICE_PATHS, "/dev/shm", "/dev/ptmx", "/dev/pts")
_PRIVATE_DIRECTORIES = (Path("/proc"), Path("/dev"), Path("/dev/pts"))
"""A grant of one of these has no effect, because the sandbox has its own."""
_MOUNT_KINDS: dict[Access, MountKind] = {Access.NONE: "hide", Access.READ: "read", Access.WRITE: "write"}


def build_sandbox_spec(
    policy: SandboxPolicy,
    temporary_directory: Path,
    gateway: Gateway | None,
    network_owner_pid: int,
    files: dict[str, bytes],
) -> SandboxSpec:
    """Return the restrictions of `policy`.

    Args:
        policy: The policy to enforce.
        temporary_directory: The directory that commands see as /tmp.
        gateway: The gateway of the private network, or None if commands use the host's network.
        network_owner_pid: A process that is in that network, or 0 if it must be created.
        files: The content of further files to mount, by their absolute paths.
    """
    if policy.uses_namespaces:
        readable_paths = ["/"]
        writable_paths = [*policy.writable_paths, *(overlay.target for overlay in policy.overlays)]
        writable_paths += (PRIVATE_TMP, *map(Path, SCRATCH_TARGETS))
        namespaces = _build_namespace_spec(policy, temporary_directory, gateway, network_owner_pid, files)
    else:
        readable_paths = ["/proc", *map(str, _exclude_denied(policy.readable_paths, policy.denied_paths))]
        writable_paths = _exclude_denied(policy.writable_paths, policy.denied_paths)
        namespaces = None
    return SandboxSpec(
        nono_library=_find_nono_library(),
        readable_paths=readable_paths,
        writable_paths=[*_WRITABLE_DEVICE_PATHS, *map(str, writable_paths)],
        # Landlock always allows a socket whose server is inside the sandbox.
        socket_paths=[str(path) for path in policy.socket_paths],
        unreadable_files=[str(path) for path in policy.unreadable_files],
        blocks_network=not policy.uses_namespaces and policy.config.is_offline,
        namespaces=namespaces,
    )


def _build_namespace_spec(
    policy: SandboxPolicy,
    temporary_directory: Path,
    gateway: Gateway | None,
    network_owner_pid: int,
    files: dict[str, bytes],
) -> NamespaceSpec:
    mounts = [(_MOUNT_KINDS[access], str(path), str(path)) for path, access in _list_mount_points(policy)]
    mounts += (("read", str(source), str(target)) for target, source in policy.substitutes)
    if policy.has_private_tmp:
        mounts.append(("write", str(temporary_directory.resolve()), str(PRIVATE_TMP)))
    return NamespaceSpec(
        mounts=mounts,
        overlays=[
            OverlaySpec(
                source=str(overlay.source.resolve()),
                target=str(overlay.target.resolve()),
                state_directory=str(overlay.state_directory.resolve()) if overlay.state_directory else "",
            )
            for overlay in policy.overlays
        ],
        symlinks={str(path): text for path, text in policy.symlinks},
        files=files | (gateway.files if gateway else {}),
        has_private_network=gateway is not None,
        network_owner_pid=network_owner_pid,
        socket_types=[(int(family), int(kind), int(protocol)) for family, kind, protocol in gateway.socket_types]
        if gateway
        else [],
        memory_bytes=int(policy.limits.memory_bytes),
        max_tasks=policy.limits.hard_task_count,
    )


def _list_mount_points(policy: SandboxPolicy) -> Iterator[tuple[Path, Access]]:
    """Yield each path whose access differs from its parent's. A writable one always does, so it cannot be renamed."""
    for path, access in policy.access_by_path.items():
        is_private = path in _PRIVATE_DIRECTORIES or str(path).startswith("/proc/")
        if not is_private and (access is Access.WRITE or access is not policy.get_access(path.parent)):
            yield path, access
    yield from ((path, Access.READ) for path in policy.socket_paths if not policy.is_readable(path))
    if landlock.get_landlock_abi() < landlock.SOCKET_PATH_ABI:  # A read-only mount does not prevent a connection.
        yield from ((path, Access.NONE) for path in _find_exposed_sockets(policy))


def _find_exposed_sockets(policy: SandboxPolicy) -> set[Path]:
    """Return the host's Unix sockets that are in a granted directory, but are not granted themselves."""
    addresses = set(re.findall(rb" (/.*)", Path("/proc/net/unix").read_bytes()))
    paths = {Path(os.path.realpath(os.fsdecode(address))) for address in addresses}
    return {
        path
        for path in paths
        if policy.is_readable(path) and path.is_socket() and not any(map(path.is_relative_to, policy.socket_paths))
    }


def _exclude_denied(paths: Iterable[Path], denied_paths: Iterable[Path]) -> list[Path]:
    """Replace each directory that contains a denied path with its other entries, as Landlock has no deny rules."""
    excluded_paths = set(denied_paths)
    ancestors = {directory for denied_path in excluded_paths for directory in denied_path.parents}
    granted_paths = set()
    pending = list(paths)
    while pending:
        path = pending.pop()
        if path not in ancestors:
            granted_paths.add(path)
            continue
        try:
            pending += (entry for entry in path.iterdir() if entry not in excluded_paths and not entry.is_symlink())
        except PermissionError:  # Inside another sandbox, listing can fail although os.access allows it.
            logger.debug("Cannot list %s, so its entries are not granted", path)
    return sorted(granted_paths)


@cache
def _find_nono_library() -> str:
    package = find_spec("nono_py")
    library = package and PathFinder.find_spec("_nono_py", package.submodule_search_locations)
    if not library or not library.origin:
        raise RunAbortedError("the sandbox requires the nono-py package, which is not installed")
    return library.origin
