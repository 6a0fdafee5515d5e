"""Finds the forge and the token for a repository, from its `origin` remote and the environment."""

import base64
import os
import re
from dataclasses import dataclass, field
from urllib.parse import SplitResult, urlsplit

from orchestrator.errors import InvalidInputError
from orchestrator.workspace.user_repository import UserRepository

URL_VARIABLE = "ORCHESTRATOR_FORGE_URL"
TOKEN_VARIABLE = "ORCHESTRATOR_FORGE_TOKEN"
GITHUB_TOKEN_VARIABLES = ("GH_TOKEN", "GITHUB_TOKEN")
GITHUB_URL = "https://github.com"
_GITHUB_API_URL = "https://api.github.com"
_GITHUB_HOST_ALIASES = ("api.github.com", "ssh.github.com", "www.github.com")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_SCP_STYLE_URL = re.compile(r"(?P<authority>(?:[^/@]+@)?(?:\[[^/\]]+\]|[^/:]+)):(?!//)(?P<path>.*)")
_REPOSITORY_PATH = re.compile(r"/(?P<owner>\w[\w.-]*)/(?P<name>(?!\.+(?:git)?/*$)[\w.-]+?)(?:\.git)?/*", re.ASCII)
_TOKEN = re.compile(r"[!-~]+")


@dataclass(frozen=True)
class ForgeAccess:
    """A repository on a forge, and the token for that forge."""

    url: str
    """The forge's root URL, with no trailing slash."""
    owner: str
    name: str
    token_variable: str
    """The environment variable that holds `token`."""
    token: str = field(repr=False)

    @property
    def repository_url(self) -> str:
        return f"{self.url}/{self.owner}/{self.name}"

    @property
    def api_root(self) -> str:
        """The URL that every API request must start with."""
        return _GITHUB_API_URL if self.url == GITHUB_URL else self.url

    @property
    def basic_credentials(self) -> str:
        """The token in the form of HTTP basic authentication, which git uses."""
        return base64.b64encode(f"x-access-token:{self.token}".encode()).decode()

    def redact(self, text: str) -> str:
        """Return `text` without the token."""
        return text.replace(self.basic_credentials, "***").replace(self.token, "***")


def find_forge_access(repository: UserRepository) -> ForgeAccess:
    """Return the forge of the `origin` remote. Raise InvalidInputError unless a token is set for that forge."""
    remotes = _read_origin_urls(repository)
    forge_url = _read_forge_url()
    candidates = [(forge_url, TOKEN_VARIABLE)] if forge_url else []
    candidates += [(GITHUB_URL, variable) for variable in GITHUB_TOKEN_VARIABLES]
    for url, variable in candidates:
        token = os.environ.get(variable, "").strip()
        path = next(filter(None, (_match_repository_path(url, remote) for remote in remotes)), None)
        if token and path:
            if not _TOKEN.fullmatch(token):
                raise InvalidInputError(f"{variable} is not a token: it has whitespace or non-ASCII characters.")
            return ForgeAccess(url, path["owner"], path["name"], variable, token)
    raise InvalidInputError(_describe_missing_access(forge_url, remotes))


def _read_origin_urls(repository: UserRepository) -> list[SplitResult]:
    """Return the URL of `origin` as it is written, and as `insteadOf` expands it."""
    written_urls = repository.git.run_query("config", "--get-all", "remote.origin.url")
    if not written_urls:
        raise InvalidInputError(f"{repository.root} has no remote named `origin`. Add it: git remote add origin URL")
    urls = (written_urls.splitlines()[0], repository.git("ls-remote", "--get-url", "origin"))
    try:
        return [_split_url(_convert_scp_style_url(url.strip())) for url in urls]
    except ValueError:  # Its message may quote a password.
        raise InvalidInputError(f"The `origin` remote of {repository.root} has an invalid URL.") from None


def _convert_scp_style_url(url: str) -> str:
    match = _SCP_STYLE_URL.fullmatch(url)
    return f"ssh://{match['authority']}/{match['path'].lstrip('/')}" if match else url


def _split_url(url: str) -> SplitResult:
    """Return the parts of `url`, without a login or a default port. Raise ValueError if it is malformed."""
    parts = urlsplit(url)
    address = parts.netloc.rpartition("@")[2].lower()
    if parts.port and parts.port == _DEFAULT_PORTS.get(parts.scheme):
        address = address.rpartition(":")[0]
    if parts.hostname in _GITHUB_HOST_ALIASES:
        address = "github.com"
    return SplitResult(parts.scheme, address, parts.path, "", "")


def _read_forge_url() -> str:
    value = os.environ.get(URL_VARIABLE, "").strip()
    if not value:
        return ""
    error = InvalidInputError(f"{URL_VARIABLE} must be a URL such as https://git.example.com, with no login.")
    try:
        parts = _split_url(value)
    except ValueError:
        raise error from None
    if parts.scheme not in _DEFAULT_PORTS or not parts.hostname or "@" in value:
        raise error
    if parts.netloc == "github.com":
        return GITHUB_URL
    return re.sub(r"/api/v[13]$", "", parts.geturl().rstrip("/"))


def _match_repository_path(forge_url: str, remote: SplitResult) -> re.Match[str] | None:
    """Return the owner and the name in `remote`, or None if it is not a repository of `forge_url`."""
    forge = urlsplit(forge_url)
    if remote.scheme in _DEFAULT_PORTS:
        is_on_forge = remote.netloc == forge.netloc and remote.path.startswith(f"{forge.path}/")
        return _REPOSITORY_PATH.fullmatch(remote.path.removeprefix(forge.path)) if is_on_forge else None
    # SSH has its own port, and no path prefix.
    return _REPOSITORY_PATH.fullmatch(remote.path) if remote.hostname == forge.hostname else None


def _describe_missing_access(forge_url: str, remotes: list[SplitResult]) -> str:
    origin = remotes[0].geturl()
    if any(_match_repository_path(GITHUB_URL, remote) for remote in remotes):
        return f"There is no token for {origin}. Set {' or '.join(GITHUB_TOKEN_VARIABLES)}."
    if not forge_url:
        return f"There is no forge for {origin}. Set {URL_VARIABLE} and {TOKEN_VARIABLE}."
    if any(_match_repository_path(forge_url, remote) for remote in remotes):
        return f"There is no token for {forge_url}. Set {TOKEN_VARIABLE}."
    return f"The `origin` remote, {origin}, is not a repository of {forge_url} ({URL_VARIABLE})."
