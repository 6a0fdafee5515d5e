"""Defines what a sandboxed command or a file tool may access."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import Self

from orchestrator.sandbox.host_paths import list_credential_paths, list_default_paths, list_restricted_config_paths
from orchestrator.sandbox.limits import ResourceLimits
from orchestrator.sandbox.network.indexes.loader import load_index_config
from orchestrator.sandbox.network.indexes.project_files import ProjectFiles
from orchestrator.scenario import Isolation, SandboxConfig

PRIVATE_TMP = Path("/tmp")
_ROOT = Path("/")
_RESOLVER_PATHS = (Path("/etc/resolv.conf"), Path("/run/systemd/resolve"))
_LEGACY_SOCKET_DIRECTORY = Path("/var/run")
"""A symbolic link to /run. The clients of PostgreSQL, MySQL and Docker find their sockets through it."""


class Access(Enum):
    """What may be done with a path."""

    NONE = auto()
    READ = auto()
    WRITE = auto()


@dataclass(frozen=True)
class Overlay:
    """A private, writable copy of the directory `source`, which commands see at `target`. It needs namespaces.

    Changes are kept in `state_directory`, which commands must not be able to access. Without one, they count as the
    sandbox's memory, and last until its shell is closed. If the kernel refuses the overlay, `target` stays as it is.
    """

    source: Path
    target: Path
    state_directory: Path | None = None

    @property
    def changes_directory(self) -> Path | None:
        """The directory in `state_directory` that has the added and changed files."""
        return self.state_directory / "upper" if self.state_directory else None


@dataclass(frozen=True)
class SandboxPolicy:
    """The access of a command. Each path is resolved, and includes its subtree. The longest matching path decides.

    Without namespaces, a readable path inside a writable one is writable, and a directory that contains a denied path
    can be neither listed nor added to.
    """

    readable_paths: tuple[Path, ...]
    writable_paths: tuple[Path, ...]
    denied_paths: tuple[Path, ...] = ()
    socket_paths: tuple[Path, ...] = ()
    symlinks: tuple[tuple[Path, str], ...] = ()
    """The path and the text of each symbolic link through which a granted path is known."""
    aliases: tuple[tuple[Path, Path], ...] = ()
    """Pairs of a directory of the sandbox and the host's directory that it stands for, like the private HOME."""
    overlays: tuple[Overlay, ...] = ()
    substitutes: tuple[tuple[Path, Path], ...] = ()
    """Pairs of a denied path and the host's file that commands see there, read-only. They need namespaces."""
    unreadable_files: tuple[Path, ...] = ()
    """Files to deny without namespaces, in directories that stay listable. It suits commands that create no files."""
    config: SandboxConfig = field(default_factory=SandboxConfig)
    """The source of the network rules and of the limits."""
    config_key: str = "sandbox"
    """The name of `config` in messages."""
    project_files: ProjectFiles = field(default_factory=ProjectFiles)
    """The source of the project's own package indexes."""
    isolation: Isolation = "full"

    @property
    def uses_namespaces(self) -> bool:
        return self.isolation == "full"

    @property
    def has_private_network(self) -> bool:
        return self.uses_namespaces and self.config.network is not True

    @property
    def has_private_tmp(self) -> bool:
        """Whether /tmp is the shell's temporary directory, and not the host's."""
        return self.uses_namespaces and not self.is_writable(PRIVATE_TMP)

    @cached_property
    def limits(self) -> ResourceLimits:
        return ResourceLimits.from_config(self.config, self.config_key)

    @cached_property
    def access_by_path(self) -> dict[Path, Access]:
        return (
            dict.fromkeys(self.denied_paths, Access.NONE)
            | dict.fromkeys(self.readable_paths, Access.READ)
            | dict.fromkeys(self.writable_paths, Access.WRITE)
        )

    @cached_property
    def _access_by_string(self) -> dict[str, Access]:
        return {str(path): access for path, access in self.access_by_path.items()}

    def get_access(self, resolved_path: Path) -> Access:
        path = str(resolved_path)
        while path and path not in self._access_by_string:  # `Path.parents` is ten times slower.
            path = path.rpartition("/")[0]
        return self._access_by_string.get(path, Access.NONE)

    def is_readable(self, resolved_path: Path) -> bool:
        return self.get_access(resolved_path) is not Access.NONE

    def is_writable(self, resolved_path: Path) -> bool:
        return self.get_access(resolved_path) is Access.WRITE

    def with_aliases(self, aliases: Mapping[Path, Path]) -> Self:
        """Return this policy with `aliases`, the innermost first. The paths of `config` get a symlink in each.

        So `~/data` and `../library` lead to what they lead to in the user's shell, if the user has granted them.
        """
        granted_paths = list(_expand_home((*self.config.read, *self.config.write, *self.config.sockets)))
        symlinks = []
        for directory, host_directory in aliases.items():
            resolved_directory = directory.resolve()
            for path in granted_paths:
                if host_directory in path.parents and path.exists():
                    link = resolved_directory / path.relative_to(host_directory)
                    if self._is_in_alias(link, resolved_directory):
                        symlinks.append((link, str(path)))
        return replace(self, aliases=tuple(aliases.items()), symlinks=(*self.symlinks, *symlinks))

    def resolve_alias(self, path: Path) -> Path:
        """Return the path that a command in the user's shell would have used instead of `path`."""
        for directory, host_directory in self.aliases:
            if self._is_in_alias(path, directory):
                return host_directory / path.relative_to(directory)
        return path

    def _is_in_alias(self, path: Path, directory: Path) -> bool:
        # An alias that is not granted itself contains the workspace's own directories.
        return path.is_relative_to(directory) and self.get_access(path) is self.get_access(directory)

    def find_overlay(self, resolved_path: Path) -> Overlay | None:
        """Return the overlay whose source or target contains `resolved_path`."""
        ancestors = {resolved_path, *resolved_path.parents}
        return next((overlay for overlay in self.overlays if ancestors & {overlay.source, overlay.target}), None)

    def translate_path(self, path: Path, temporary_directory: Path) -> Path:
        """Return the host's path of the file that commands know by the absolute `path`."""
        normalized_path = Path(os.path.normpath(path))
        if not (self.has_private_tmp and normalized_path.is_relative_to(PRIVATE_TMP)):
            return path
        is_mounted = any(
            ancestor in self.access_by_path or any(link == ancestor for link, _ in self.symlinks)
            for ancestor in (normalized_path, *normalized_path.parents)
            if PRIVATE_TMP in ancestor.parents
        )
        return path if is_mounted else temporary_directory / normalized_path.relative_to(PRIVATE_TMP)


def build_policy(
    readable_paths: Iterable[Path],
    writable_paths: Iterable[Path],
    private_paths: Iterable[Path],
    config: SandboxConfig | None = None,
    isolation: Isolation = "full",
) -> SandboxPolicy:
    """Grant the given paths, those of `config`, the system and the user's toolchains.

    Credentials and `private_paths` are denied, apart from the paths inside them that the caller or `config` grants.
    """
    config = config or SandboxConfig()
    indexes = load_index_config()
    login_files = indexes.system_login_files if isolation != "full" else ()  # Namespaces replace them with copies.
    denied_paths = {Path(os.path.realpath(path)) for path in (*list_credential_paths(), *login_files, *private_paths)}
    index_paths = (*indexes.system_login_files, *indexes.readable_paths)
    denied_paths.update(
        path.resolve()
        for path in list_restricted_config_paths()
        if not any(index_path.is_relative_to(path) for index_path in index_paths)
    )
    symlinks: dict[Path, str] = {}
    resolver_paths = _RESOLVER_PATHS if config.network is True or isolation != "full" else ()
    default_paths = _resolve_paths([*list_default_paths(), *resolver_paths, *indexes.readable_paths], symlinks)
    denied_prefixes = tuple(f"{path}/" for path in denied_paths)
    default_paths = [path for path in default_paths if not f"{path}/".startswith(denied_prefixes)]
    writable = _resolve_paths([*writable_paths, *_expand_home(config.write)], symlinks)
    readable = _resolve_paths([*readable_paths, *_expand_home(config.read)], symlinks)
    write_policy = SandboxPolicy((), tuple(writable), tuple(denied_paths))
    socket_paths = _resolve_paths(_expand_home(config.sockets), symlinks)
    if socket_paths:
        _collect_symlinks(_LEGACY_SOCKET_DIRECTORY, symlinks)
    return SandboxPolicy(
        readable_paths=tuple(path for path in (*default_paths, *readable) if not write_policy.is_writable(path)),
        writable_paths=tuple(writable),
        denied_paths=tuple(denied_paths),
        socket_paths=tuple(socket_paths),
        symlinks=tuple(symlinks.items()),
        config=config,
        isolation=isolation,
    )


def _expand_home(paths: Iterable[str]) -> Iterator[Path]:
    return (Path(path).expanduser() for path in paths)


def _resolve_paths(paths: Iterable[Path], symlinks: dict[Path, str]) -> list[Path]:
    """Resolve those of `paths` that exist, drop duplicates, and add the links on the way to `symlinks`."""
    resolved_paths = []
    for path in dict.fromkeys(paths):
        if not os.path.exists(path):  # noqa: PTH110
            continue
        resolved_path = Path(os.path.realpath(path))
        if resolved_path != path:
            _collect_symlinks(path.absolute(), symlinks)
        if resolved_path == _ROOT:  # The sandbox has its own root directory and its own /tmp.
            resolved_paths += _resolve_paths(set(_ROOT.iterdir()) - {PRIVATE_TMP}, symlinks)
        else:
            resolved_paths.append(resolved_path)
    return list(dict.fromkeys(resolved_paths))


def _collect_symlinks(path: Path, symlinks: dict[Path, str]) -> None:
    for ancestor in (path, *path.parents):
        if ancestor.is_symlink() and (link := ancestor.parent.resolve() / ancestor.name) not in symlinks:
            symlinks[link] = str(link.readlink())
            _collect_symlinks(link.parent / symlinks[link], symlinks)
