"""The values that describe a package index."""

import base64
import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self
from urllib.parse import unquote, urlsplit

type IndexKind = Literal["python", "npm", "cargo", "go", "maven", "files"]
"""The protocol of an index. Nothing is known about the layout of `files`."""

DEFAULT_PORTS = {"http": 80, "https": 443}
HOST_PATTERN = re.compile(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63}){0,15}")
_URL_LOGIN = re.compile(r"(https?://)[^/\s\"<>]*@", re.IGNORECASE)


class Origin(NamedTuple):
    """The scheme, host and port of a URL."""

    scheme: str
    host: str
    port: int

    @classmethod
    def parse(cls, url: str) -> Self | None:
        """Return the origin of `url`, or None unless it is an HTTP URL with a host name or an IPv4 address."""
        try:
            parts = urlsplit(url)
            port = parts.port
        except ValueError:
            return None
        if parts.scheme not in DEFAULT_PORTS or not HOST_PATTERN.fullmatch(parts.hostname or ""):
            return None
        return cls(parts.scheme, parts.hostname or "", port or DEFAULT_PORTS[parts.scheme])

    @property
    def url(self) -> str:
        suffix = "" if self.port == DEFAULT_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{self.host}{suffix}"


@dataclass(frozen=True)
class Index:
    """A package index. `path` has no trailing slash."""

    kind: IndexKind
    origin: Origin
    path: str

    @classmethod
    def parse(cls, kind: IndexKind, url: str) -> Self | None:
        origin = Origin.parse(url)
        return cls(kind, origin, urlsplit(url).path.rstrip("/")) if origin else None


@dataclass(frozen=True)
class Login:
    """The Authorization header for the URLs of `origin` below `path`."""

    origin: Origin
    path: str
    authorization: str = field(repr=False)


def is_below_path(path: str, prefix: str) -> bool:
    """Return whether the URL path `path` is in the directory `prefix`, however a server normalizes it."""
    decoded_path = unquote(unquote(path))
    return f"{decoded_path}/".startswith(f"{unquote(prefix)}/") and not re.search(r"\\|/\.\.(?![^/;])", decoded_path)


def encode_basic_login(username: str, password: str) -> str:
    """Return the Authorization header for HTTP basic authentication."""
    return "Basic " + base64.b64encode(f"{username}:{password}".encode(errors="surrogateescape")).decode()


def get_url_login(url: str) -> str | None:
    """Return the Authorization header for the user information in `url`, if it has any."""
    parts = urlsplit(url)
    if parts.username is None:
        return None
    return encode_basic_login(unquote(parts.username), unquote(parts.password or ""))


def remove_url_logins(text: str) -> str:
    """Remove the user information from each HTTP URL in `text`."""
    return _URL_LOGIN.sub(r"\1", text)
