"""Collects what the package managers' configuration says, and the copy of it that commands may see."""

import logging
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from orchestrator.sandbox.network.indexes.model import Index, IndexKind, Login, get_url_login, remove_url_logins

logger = logging.getLogger(__name__)

type BaseDirectory = Literal["HOME", "XDG_CONFIG_HOME", "CARGO_HOME"]

LOGIN_PLACEHOLDER = "added-by-the-sandbox-gateway"
"""The value of a login variable in the sandbox, for tools that send no request without one."""
SECRET_KEY = re.compile(r"auth(?!enticate|or\b)|token|passw|passphrase|secret|username|(^|[-_.:])key$", re.IGNORECASE)
PROXY_KEY = re.compile(r"(https?[-_]?)?proxy", re.IGNORECASE)
_HOME_SUBDIRECTORIES = {"HOME": "", "XDG_CONFIG_HOME": ".config", "CARGO_HOME": ".cargo"}
_VARIABLE_REFERENCE = re.compile(r"\$\{(?:env\.)?(\w+)(?:\?|:?-([^}]*))?\}")


class UserFile(NamedTuple):
    """A file whose location depends on the environment, and so differs between the host and the sandbox."""

    base: BaseDirectory
    name: str

    def __str__(self) -> str:
        return str(self.get_path(os.environ))

    def get_path(self, env: Mapping[str, str]) -> Path:
        home = env.get("HOME") or Path.home()
        return Path(env.get(self.base) or Path(home, _HOME_SUBDIRECTORIES[self.base]), self.name)


type ConfigFile = UserFile | Path


@dataclass(eq=False)
class IndexConfig:
    """The indexes that `environ` and the configuration files name. The readers of the package managers fill it."""

    environ: Mapping[str, str] = field(repr=False)
    indexes: list[Index] = field(default_factory=list)
    logins: list[Login] = field(default_factory=list)
    files: dict[ConfigFile, bytes] = field(default_factory=dict)
    """The configuration files without their logins."""
    system_login_files: list[Path] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    """The index variables without their logins."""
    readable_paths: list[Path] = field(default_factory=list)
    """Indexes on the file system, and certificates."""
    ca_paths: list[Path] = field(default_factory=list)
    unverified_hosts: set[str] = field(default_factory=set)
    """The hosts whose certificates the user's tools do not verify."""
    redirected_tools: set[str] = field(default_factory=set)
    """The tools whose built-in index is replaced."""
    proxy_url: str = field(default="", repr=False)
    used_variables: dict[str, str] = field(default_factory=dict, repr=False)
    _file_versions: dict[Path, tuple[int, ...] | None] = field(default_factory=dict)

    def get_variable(self, name: str) -> str:
        if value := self.environ.get(name, ""):
            self.used_variables[name] = value
        return value.strip()

    def pass_variable(self, name: str) -> str:
        """Return the variable `name`, and give commands its value without logins."""
        if value := self.get_variable(name):
            self.env[name] = remove_url_logins(value)
        return value

    def expand_variables(self, text: str) -> str:
        return _VARIABLE_REFERENCE.sub(lambda match: self.get_variable(match[1]) or match[2] or "", text)

    def add_placeholders(self, login_text: str) -> None:
        """Define the variables that `login_text` refers to, because some tools reject an undefined one."""
        names = [match[1] for match in _VARIABLE_REFERENCE.finditer(login_text)]
        self.env |= {name: LOGIN_PLACEHOLDER for name in names if self.get_variable(name)}

    def read_file(self, file: ConfigFile) -> str:
        """Return the text of `file`, which is empty if it cannot be read."""
        path = file.get_path(self.environ) if isinstance(file, UserFile) else file
        self._file_versions[path] = _get_file_version(path)
        if not self._file_versions[path]:
            return ""
        with skip_invalid_file(path):
            return decode_text(path.read_bytes())
        return ""

    def has_changed_files(self) -> bool:
        return any(_get_file_version(path) != version for path, version in self._file_versions.items())

    def add_file(self, file: ConfigFile, public_text: str, *, has_login: bool) -> None:
        """Show `public_text` as `file`. A system file needs no copy unless it has a login or a proxy."""
        is_system_file = isinstance(file, Path) and file.parts[1] in ("etc", "usr", "opt")
        if has_login or not is_system_file:
            self.files[file] = remove_url_logins(public_text).encode()
        if has_login and isinstance(file, Path):
            self.system_login_files.append(file)

    def add_index(self, kind: IndexKind, url: str, authorization: str | None = None) -> Index | None:
        """Add the index at `url` with its login, unless `url` is not an HTTP URL."""
        if index := Index.parse(kind, url):
            self.indexes.append(index)
            if authorization := get_url_login(url) or authorization:
                self.add_login(index, authorization)
        return index

    def add_login(self, index: Index, authorization: str) -> None:
        # A Python index keeps its files beside its `simple` directory.
        path = re.sub(r"/\+?simple$", "", index.path) if index.kind == "python" else index.path
        self.logins.append(Login(index.origin, path, authorization))

    def add_user_index(self, kind: IndexKind, location: str, authorization: str | None = None) -> None:
        """Add an index that may also be a local path. A project's files must not grant paths."""
        if not self.add_index(kind, location, authorization):
            self.add_readable_path(unquote(urlsplit(location).path) if location.startswith("file:") else location)

    def add_readable_path(self, location: str) -> None:
        path = Path(os.path.expanduser(location))  # noqa: PTH111
        if path.is_absolute() and not Path.home().is_relative_to(path):
            self.readable_paths.append(path)

    def add_ca_path(self, location: str) -> None:
        if location:
            self.ca_paths.append(Path(os.path.expanduser(location)))  # noqa: PTH111
            self.add_readable_path(location)


def decode_text(content: bytes) -> str:
    """Decode a configuration file, which may have a BOM and CRLF."""
    return content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def remove_private_keys(value: Any) -> Any:
    """Return a copy of a parsed document without its logins and proxies."""
    if isinstance(value, list):
        return [remove_private_keys(item) for item in value]
    if isinstance(value, dict):
        return {
            key: remove_private_keys(item)
            for key, item in value.items()
            if isinstance(item, dict) or not is_private_key(str(key))
        }
    return remove_url_logins(value) if isinstance(value, str) else value


def is_private_key(key: str) -> bool:
    """Return whether the setting `key` is a login, or a proxy, which commands cannot reach."""
    return bool(SECRET_KEY.search(key) or PROXY_KEY.fullmatch(key))


@contextmanager
def skip_invalid_file(name: object) -> Iterator[None]:
    """Log a file that cannot be read or has an unexpected structure, and continue with the next."""
    try:
        yield
    except Exception as error:  # Each parser has its own errors. Their messages can quote a login.
        logger.warning("Ignoring the package indexes in %s: it cannot be read (%s)", name, type(error).__name__)


def _get_file_version(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_ctime_ns, status.st_size
