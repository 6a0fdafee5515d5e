"""What the worker sends to the launcher, serialized with `marshal`. The launcher imports it only for type checks."""

from typing import Literal, TypedDict

type MountKind = Literal["read", "write", "hide"]


class OverlaySpec(TypedDict):
    """A copy-on-write view of `source` at `target`. Changes go to `state_directory`, or to memory if that is empty."""

    source: str
    target: str
    state_directory: str


class NamespaceSpec(TypedDict):
    """The namespaces of a shell, and the content of its root directory."""

    mounts: list[tuple[MountKind, str, str]]
    """Each mount's kind, resolved source on the host, and target."""
    overlays: list[OverlaySpec]
    symlinks: dict[str, str]
    """The text of each symbolic link to create, by its path."""
    files: dict[str, bytes]
    """The content of each read-only file that replaces or adds to the host's, by its path."""
    has_private_network: bool
    network_owner_pid: int
    """A process whose network to join, or 0 for a new one."""
    socket_types: list[tuple[int, int, int]]
    """The family, type and protocol of each socket to create in a new network and send to the worker."""
    memory_bytes: int
    max_tasks: int
    """The number of processes and threads at which `fork` fails."""


class SandboxSpec(TypedDict):
    """The restrictions of a shell. The paths are as its commands see them."""

    nono_library: str
    readable_paths: list[str]
    writable_paths: list[str]
    socket_paths: list[str]
    """The Unix sockets, and the directories of those, that commands may connect to."""
    unreadable_files: list[str]
    blocks_network: bool
    namespaces: NamespaceSpec | None


class LaunchSpec(TypedDict):
    """The two processes of a shell."""

    guard_command: list[str]
    supervisor_command: list[str]
    """Like `guard_command`, it starts with the executable, which `argv[0]` follows."""
    working_directory: str
    sandbox: SandboxSpec | None
