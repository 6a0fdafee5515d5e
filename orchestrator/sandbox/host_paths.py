"""Lists the host's paths that every sandbox can read, and the credentials that none can."""

import os
import site
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_SYSTEM_PATHS = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/nix", "/snap", "/sys"),
    *("/var/cache/fontconfig", "/var/lib/ca-certificates", "/home/linuxbrew"),
    *("/System", "/Library", "/Applications", "/private/var/db", "/private/var/select"),
)
_CONFIG_DIRECTORY = "/etc"
_SYSTEM_CREDENTIAL_PATHS = (
    *("/etc/shadow", "/etc/shadow-", "/etc/gshadow", "/etc/gshadow-", "/etc/ssh", "/etc/ssl/private"),
    *("/etc/redis", "/etc/valkey", "/etc/sudoers", "/etc/sudoers.d", "/etc/environment", "/etc/kubernetes"),
    "/nix/var/nix/daemon-socket",
)
_USER_CREDENTIAL_PATHS = (
    *(".ssh", ".gnupg", ".aws", ".azure", ".kube", ".docker", ".netrc", ".npmrc", ".pypirc", ".git-credentials"),
    *(".claude", ".claude.json", ".config/gh", ".config/gcloud", ".config/anthropic", ".local/share/keyrings"),
    *(".cargo/credentials", ".cargo/credentials.toml", ".gem/credentials", ".m2/settings.xml"),
    *(".gradle/gradle.properties", ".composer/auth.json", ".cache/huggingface/token"),
    *(".m2/settings-security.xml", ".gradle/init.gradle", ".gradle/init.d"),
)
_USER_TOOL_PATHS = (
    *(".rustup", ".local/share/uv/python", ".local/share/uv/tools", ".local/share/pipx", ".local/pipx"),
    *(".local/share/mise", ".local/share/pnpm", ".local/share/fnm", ".local/lib", ".cache/ms-playwright"),
    ".sdkman/candidates",
)
_INSTALLATION_ENTRIES = ("lib", "lib64", "libexec", "include", "pyvenv.cfg")
_INSTALLATION_MARKERS = ("pyvenv.cfg", "conda-meta", "go.env", "release")
_TOOLCHAIN_VARIABLES = (
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS", "RUSTUP_HOME"),
    *("JAVA_HOME", "MAVEN_HOME", "M2_HOME", "GRADLE_HOME", "GOROOT", "PLAYWRIGHT_BROWSERS_PATH"),
    *("PYTHONPATH", "NODE_PATH", "CLASSPATH", "LD_LIBRARY_PATH"),
)
"""Each has a path, or a list of paths, from which a tool loads code or certificates."""


def list_default_paths() -> list[Path]:
    """Return the directories of the system and of the user's toolchains, whether or not they exist."""
    home = Path.home()
    return [*map(Path, _SYSTEM_PATHS), *(home / name for name in _USER_TOOL_PATHS), *_list_toolchain_paths(home)]


def list_credential_paths() -> list[Path]:
    """Return the standard locations of the system's and the user's credentials, whether or not they exist."""
    return [*map(Path, _SYSTEM_CREDENTIAL_PATHS), *(Path.home() / name for name in _USER_CREDENTIAL_PATHS)]


def list_restricted_config_paths() -> Iterator[Path]:
    """Yield the paths in /etc that this process can read and other users cannot. They may hold secrets."""
    pending_directories = [_CONFIG_DIRECTORY]
    while pending_directories:
        # A directory or an entry may be unreadable, or may have been removed.
        with suppress(OSError), os.scandir(pending_directories.pop()) as entries:
            for entry in entries:
                with suppress(OSError):
                    mode = entry.stat(follow_symlinks=False).st_mode
                    if stat.S_ISDIR(mode) and mode & stat.S_IXOTH:
                        pending_directories.append(entry.path)
                    elif (stat.S_ISDIR(mode) or not mode & stat.S_IROTH) and os.access(entry.path, os.R_OK):
                        yield Path(entry.path)


def list_installation_paths(prefix: Path) -> Iterator[Path]:
    """Yield the paths that the programs in `prefix`/bin need.

    `prefix` itself is yielded only if it is an installation, so a project that has a bin directory is not exposed.
    """
    is_managed = any(part.startswith(".") and part not in (".local", ".config") for part in prefix.parts)
    has_marker = any((prefix / marker).exists() for marker in _INSTALLATION_MARKERS)
    if (is_managed or has_marker) and not Path.home().resolve().is_relative_to(prefix):
        yield prefix
    else:
        yield from (prefix / name for name in _INSTALLATION_ENTRIES)
    if (prefix / "pyvenv.cfg").exists():
        yield prefix / "bin/python"  # The sandbox needs each symlink on the way to the interpreter.
        interpreter_directory = (prefix / "bin/python").resolve().parent
        yield interpreter_directory
        yield from (interpreter_directory.parent / name for name in _INSTALLATION_ENTRIES)


def _list_toolchain_paths(home: Path) -> Iterator[Path]:
    """Yield the directories on PATH, and the installations that they belong to."""
    yield Path(sys.base_prefix)
    yield Path(site.getusersitepackages())
    for name in _TOOLCHAIN_VARIABLES:
        for value in os.environ.get(name, "").split(os.pathsep):
            path = Path(value.removesuffix("*"))  # In CLASSPATH, `lib/*` stands for the JAR files in `lib`.
            if path.is_absolute() and not home.resolve().is_relative_to(path.resolve()):
                yield path
    for entry in map(Path, os.get_exec_path()):
        if entry.is_absolute() and os.path.isdir(entry) and not home.resolve().is_relative_to(entry.resolve()):  # noqa: PTH112
            yield entry
            yield from list_installation_paths(entry.resolve().parent)
