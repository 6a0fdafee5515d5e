"""What the users of a forge do with a repository, as one interface for a real Gitea and for the GitHub stand-in."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from tests.harness.project import FileContents, Project

OWNER = "owner"
"""The repository's owner. The orchestrator has a token of this user."""
MAINTAINER = "maintainer"
"""A user with write access."""
OUTSIDER = "outsider"
"""A user with read access."""
LABEL = "agent"


@dataclass(frozen=True)
class PullRequestView:
    number: int
    title: str
    body: str
    branch: str
    base_branch: str
    is_draft: bool


class ForgeRepository(ABC):
    """A new, empty repository on the forge at `forge_url`."""

    forge_url: str
    name: str
    token: str
    push_url: str
    """The URL with which a maintainer pushes and fetches."""

    @property
    def clone_url(self) -> str:
        return f"{self.forge_url}/{OWNER}/{self.name}.git"

    @property
    def env(self) -> dict[str, str]:
        return {"ORCHESTRATOR_FORGE_URL": self.forge_url, "ORCHESTRATOR_FORGE_TOKEN": self.token}

    def attach_clone(self, project: Project) -> None:
        """Push the `main` of `project`, and make this repository its `origin`."""
        project.run_git("push", "--quiet", self.push_url, "main")
        project.run_git("remote", "add", "origin", self.clone_url)

    def push_files(self, directory: Path, branch: str, files: FileContents) -> str:
        """Commit `files` to `branch` as a maintainer, from a new clone in `directory`. Return the commit."""
        clone = Project(directory)
        clone.run_git("pull", "--quiet", self.push_url, branch)
        clone.commit_files(files).run_git("push", "--quiet", self.push_url, f"HEAD:refs/heads/{branch}")
        return clone.run_git("rev-parse", "HEAD")

    def create_labelled_issue(self, title: str = "Add a feature", body: str = "", author: str = MAINTAINER) -> int:
        number = self.create_issue(title, body, author)
        self.add_label(number)
        return number

    @property
    @abstractmethod
    def git_directory(self) -> Path:
        """The bare repository on the server."""

    @abstractmethod
    def create_issue(self, title: str, body: str = "", author: str = MAINTAINER) -> int:
        """Open an issue, and return its number."""

    @abstractmethod
    def edit_issue(self, number: int, author: str = MAINTAINER, **fields: str) -> None:
        """Change the `title`, `body` or `state` of an issue or a pull request."""

    @abstractmethod
    def add_label(self, number: int) -> None:
        """Add LABEL as the maintainer."""

    @abstractmethod
    def remove_label(self, number: int) -> None: ...

    @abstractmethod
    def add_comment(self, number: int, body: str, author: str = MAINTAINER) -> None: ...

    @abstractmethod
    def add_review(self, number: int, state: str, body: str, line_comment: str = "", author: str = MAINTAINER) -> None:
        """Review as COMMENT, APPROVED or PENDING. `line_comment` refers to line 1 of the file `result`."""

    @abstractmethod
    def set_status(self, commit: str, name: str, state: str, description: str = "") -> None: ...

    @abstractmethod
    def protect_branches(self, pattern: str) -> None:
        """Forbid pushes to the branches that match `pattern`."""

    @abstractmethod
    def revoke_token(self) -> None: ...

    @abstractmethod
    def list_pull_requests(self) -> list[PullRequestView]:
        """Return the pull requests in all states, oldest first."""

    @abstractmethod
    def list_comments(self, number: int) -> list[str]: ...

    @abstractmethod
    def advance_clock(self) -> None:
        """Return when the next action gets a later time than all previous ones."""
