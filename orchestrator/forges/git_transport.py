"""Fetches from and pushes to a forge over HTTP, so that only that forge gets the token.

Git runs in a temporary git directory that shares the objects of the user's repository, but none of its configuration.
So no `insteadOf`, proxy setting, credential helper or hook can redirect the request or read the token.
"""

import logging
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from orchestrator.errors import InfrastructureError
from orchestrator.forges.remote import ForgeAccess
from orchestrator.git.runner import GitError, GitRunner
from orchestrator.text import truncate_line
from orchestrator.workspace.user_repository import UserRepository

STALL_TIMEOUT_SECONDS = 120
_NETWORK_VARIABLES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "GIT_SSL_CAINFO", "GIT_SSL_CAPATH")
_NO_MATCHING_REF_STATUS = 2

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class GitTransport:
    """Transfers commits between `repository` and the forge, whatever protocol its `origin` remote uses."""

    repository: UserRepository
    access: ForgeAccess

    def fetch_branch(self, branch: str) -> str | None:
        """Fetch the forge's `branch`, and return its tip, or None if there is no such branch."""
        ref = f"refs/heads/{branch}"
        with self._open_git(f"fetch {branch} from") as git:
            result = git.run_process(
                ("ls-remote", "--exit-code", "origin", ref), accepted_exit_codes=(0, _NO_MATCHING_REF_STATUS)
            )
            tip_by_ref = {name: commit for commit, name in map(str.split, result.stdout.decode().splitlines())}
            tip = tip_by_ref.get(ref)
            if tip is None or tip == self.repository.git.resolve_revision(_get_tracking_ref(branch)):
                return tip
            git("fetch", "--quiet", "--no-tags", "--no-auto-gc", "--no-recurse-submodules", "origin", ref)
            tip = git("rev-parse", "FETCH_HEAD")
        self._update_tracking_ref(branch, tip)
        return tip

    def push_commit(self, commit: str, branch: str) -> None:
        """Create the forge's `branch` at `commit`, or fast-forward it. No commit on the forge is ever overwritten."""
        with self._open_git(f"push {branch} to") as git:
            if self.repository.git.resolve_git_path("lfs/objects").is_dir() and shutil.which("git-lfs"):
                git("lfs", "push", "origin", commit)  # Git LFS does this in a pre-push hook.
            git("push", "--quiet", "origin", f"{commit}:refs/heads/{branch}")
        self._update_tracking_ref(branch, commit)

    def _update_tracking_ref(self, branch: str, commit: str) -> None:
        """Update the ref that keeps `commit` from garbage collection, and that shortens the next transfer."""
        try:
            self.repository.git("update-ref", "-m", "orchestrator", _get_tracking_ref(branch), commit)
        except GitError as error:  # Another git may hold its lock.
            logger.info("origin/%s was not updated: %s", branch, error)

    @contextmanager
    def _open_git(self, action: str) -> Iterator[GitRunner]:
        user_git = self.repository.git
        try:
            options = ("--show-object-format", "--path-format=absolute", "--git-path", "objects")
            object_format, objects_path = os.fsdecode(user_git.run_binary("rev-parse", *options)).splitlines()
            objects_directory = Path(objects_path)
            with tempfile.TemporaryDirectory(prefix="orchestrator-forge-") as directory:
                git = GitRunner(Path(directory))
                git("init", "--quiet", "--bare", "--template=", f"--object-format={object_format}")
                # The refs tell the server which commits the repository has.
                refs = user_git.run_binary(
                    "for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/remotes"
                )
                Path(directory, "packed-refs").write_bytes(refs)
                if (shallow_file := objects_directory.with_name("shallow")).exists():
                    shutil.copyfile(shallow_file, Path(directory, "shallow"))
                yield git.with_env(self._build_environment(objects_directory))
        except GitError as error:
            cause = truncate_line(self.access.redact(str(error)), 600)
            raise InfrastructureError(f"Cannot {action} {self.access.repository_url}: {cause}") from None

    def _build_environment(self, objects_directory: Path) -> dict[str, str]:
        """Return git's variables. They hold its configuration, because other users can read a command line."""
        url = f"{self.access.repository_url}.git"
        config = {
            "remote.origin.url": url,
            f"http.{url}.extraHeader": f"Authorization: Basic {self.access.basic_credentials}",
            "http.followRedirects": "false",  # Git would send the header to the new location.
            "http.lowSpeedLimit": "1",
            "http.lowSpeedTime": str(STALL_TIMEOUT_SECONDS),
            "lfs.url": f"{url}/info/lfs",
            "lfs.storage": str(objects_directory.with_name("lfs")),
        }
        variables = {name: value for name, value in os.environ.items() if name.upper() in _NETWORK_VARIABLES}
        if certificate_file := os.environ.get("SSL_CERT_FILE"):
            variables.setdefault("GIT_SSL_CAINFO", certificate_file)
        for index, (key, value) in enumerate(config.items()):
            variables |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": value}
        return variables | {"GIT_CONFIG_COUNT": str(len(config)), "GIT_OBJECT_DIRECTORY": str(objects_directory)}


def _get_tracking_ref(branch: str) -> str:
    return f"refs/remotes/origin/{branch}"
