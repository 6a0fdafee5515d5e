"""Connects to the forge of a repository's `origin` remote."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from http import HTTPStatus

import httpx2

from orchestrator.errors import InfrastructureError
from orchestrator.forges.base import Forge
from orchestrator.forges.errors import ForgeError, check_request_url, check_response, send_with_retries
from orchestrator.forges.git_transport import GitTransport
from orchestrator.forges.gitea import GiteaForge, send_request
from orchestrator.forges.remote import GITHUB_URL, ForgeAccess, find_forge_access
from orchestrator.workspace.user_repository import UserRepository

REQUEST_TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class ForgeConnection:
    """A local clone, with the API and the git server of its `origin`."""

    repository: UserRepository
    forge: Forge
    repository_id: str
    """The forge's URL and its id for the repository. A rename does not change it."""
    default_branch: str

    @property
    def transport(self) -> GitTransport:
        return GitTransport(self.repository, self.forge.access)

    @property
    def repository_url(self) -> str:
        return self.forge.access.repository_url


@contextmanager
def connect_forge(repository: UserRepository) -> Iterator[ForgeConnection]:
    """Yield the connection for `repository`, once the forge has accepted the token."""
    access = find_forge_access(repository)
    with ExitStack() as cleanup:
        forge = _create_forge(access, cleanup)
        try:
            properties = forge.get_repository()
        except ForgeError as error:
            if error.status != HTTPStatus.NOT_FOUND:
                raise
            raise InfrastructureError(
                f"{access.repository_url} does not exist, or the token in {access.token_variable} cannot read it."
            ) from None
        # `origin` may have the repository's former name, or another letter case.
        owner, _, name = properties["full_name"].partition("/")
        forge.access = replace(access, owner=owner, name=name)
        yield ForgeConnection(repository, forge, f"{access.url}/{properties['id']}", properties["default_branch"])


def _create_forge(access: ForgeAccess, cleanup: ExitStack) -> Forge:
    if access.url != GITHUB_URL:
        client = httpx2.Client(
            headers={"Authorization": f"token {access.token}"},
            timeout=REQUEST_TIMEOUT_SECONDS,
            follow_redirects=True,
            event_hooks={"request": [partial(check_request_url, access)]},
        )
        cleanup.enter_context(client)
        if send_with_retries(partial(_is_gitea, access, client), is_idempotent=True):
            return GiteaForge(access, client)
    from orchestrator.forges import github  # Not at the top: githubkit is slow to import.

    return github.GitHubForge(access, cleanup.enter_context(github.open_client(access, REQUEST_TIMEOUT_SECONDS)))


def _is_gitea(access: ForgeAccess, client: httpx2.Client) -> bool:
    response = send_request(access, client, "GET", f"{access.url}/api/v1/version")
    if response.status_code == HTTPStatus.NOT_FOUND or "x-github-request-id" in response.headers:
        return False
    check_response(access, response)
    return True
