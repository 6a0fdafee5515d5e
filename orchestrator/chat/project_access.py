"""Decides which paths belong to the user's project, and which of them are hidden from the agent."""

import logging
import os
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

from orchestrator.errors import InvalidInputError
from orchestrator.git.excludes import is_secret_file
from orchestrator.git.filters import FilterDrivers
from orchestrator.git.runner import GitError
from orchestrator.sandbox.git_config_monitor import list_git_control_paths
from orchestrator.sandbox.host_paths import list_credential_paths
from orchestrator.sandbox.network.indexes.project_files import snapshot_checkout_files
from orchestrator.sandbox.policy import SandboxPolicy, build_policy
from orchestrator.settings import Settings
from orchestrator.workspace.user_repository import UserRepository

logger = logging.getLogger(__name__)

MAX_SCANNED_FILES = 50_000
_SKIPPED_DIRECTORY_NAMES = ("node_modules", "site-packages", "__pycache__")
_KERNEL_DIRECTORY_NAMES = ("proc", "sys", "dev")


class ProjectAccess:
    """The access rules of a chat in `working_directory`."""

    def __init__(self, working_directory: Path, state_directory: Path, scratch_directory: Path) -> None:
        """Inspect the project. `scratch_directory` is this chat's own directory inside `state_directory`."""
        self.working_directory = working_directory
        self.scratch_directory = scratch_directory
        self.home = Path.home().resolve()
        self.denied_paths = [state_directory, *(Path(os.path.realpath(path)) for path in list_credential_paths())]
        if any(working_directory.is_relative_to(path) for path in self.denied_paths):
            raise InvalidInputError(
                f"{working_directory} holds credentials or this program's state. Start chat in another directory."
            )
        self.contains_home = self.home.is_relative_to(working_directory)
        # Looked up only once: a command could make a later lookup lead to another repository.
        repository = UserRepository.find_containing(working_directory)
        self.repository = repository if repository and not self.home.is_relative_to(repository.root) else None
        self.root = self.repository.root if self.repository else working_directory
        """The root of the repository, which commands may read."""
        self._main_git_directories = self._find_main_git_directories()
        self.filter_drivers = (
            FilterDrivers.load_from_config(self.repository.git) if self.repository else FilterDrivers({})
        )
        self.denied_paths += self._find_filter_keys()
        self._nested_git_directories = self._find_nested_git_directories()
        self._is_secret_cached = cache(_is_secret)
        self._project_files = snapshot_checkout_files({self.root, working_directory} - {self.home})

    def is_credential(self, resolved_path: Path) -> bool:
        """Return whether `resolved_path` is in a credential or state directory, or is a secret file of the project."""
        if resolved_path.is_relative_to(self.scratch_directory):
            return False
        if any(resolved_path.is_relative_to(path) for path in self.denied_paths):
            return True
        return resolved_path.is_relative_to(self.root) and _is_secret(resolved_path)

    def is_project_path(self, resolved_path: Path) -> bool:
        """Return whether `resolved_path` is in the working directory.

        The hidden entries of the home directory never count: they hold logins, and code that the next shell will run.
        """
        if not resolved_path.is_relative_to(self.working_directory):
            return False
        if self.contains_home and self.home in resolved_path.parents:
            return not resolved_path.relative_to(self.home).parts[0].startswith(".")
        return True

    def is_git_path(self, resolved_path: Path) -> bool:
        """Return whether `resolved_path` is one of git's own files, in any repository."""
        if any(part.lower() == ".git" for part in resolved_path.parts):
            return True
        return any(resolved_path.is_relative_to(directory) for directory in self.list_git_directories())

    def list_ancestors(self) -> list[Path]:
        """Return the working directory and its parents up to `root`, the nearest first."""
        directories = (self.working_directory, *self.working_directory.parents)
        return [directory for directory in directories if directory.is_relative_to(self.root)]

    def list_git_directories(self) -> list[Path]:
        """Return where git's own files are, or would be. A linked worktree has a pointer file and two directories."""
        directories = [*self._main_git_directories, self.working_directory / ".git", *self._nested_git_directories]
        return list(dict.fromkeys(directories))

    def find_head_commit(self) -> str:
        """Return the id of HEAD. It is empty if the project has no readable commit."""
        try:
            return (self.repository and self.repository.git.resolve_revision("HEAD")) or ""
        except GitError as error:
            logger.info("Cannot resolve HEAD in %s: %s", self.root, error)
            return ""

    def find_secret_files(self) -> list[Path]:
        return sorted(path for path in self._scan_project() if self._is_secret_cached(path))

    def find_repositories(self, secret_files: Sequence[Path]) -> list[UserRepository]:
        """Return the project's repository, and each nested one that contains one of `secret_files`."""
        ancestors = {directory for path in secret_files for directory in path.parents}
        repositories = [self.repository]
        for path in self._nested_git_directories:
            try:
                repositories.append(UserRepository.find_containing(path.parent) if path.parent in ancestors else None)
            except InvalidInputError as error:
                logger.info("The objects of %s are not searched for secrets: %s", path, error)
        return list({repository.root: repository for repository in repositories if repository}.values())

    def build_command_policy(
        self,
        secret_files: Sequence[Path],
        readable_paths: Sequence[Path],
        writable_paths: Sequence[Path],
        settings: Settings,
    ) -> SandboxPolicy:
        """Return the policy of commands that may write. They get the given paths in addition to the project.

        `secret_files` are denied, and git's control files are read-only, only if the sandbox has namespaces.
        """
        git_directories = self._nested_git_directories if self.contains_home else self.list_git_directories()
        git_directories = [directory for directory in git_directories if not directory.is_symlink()]
        readable_paths = [*readable_paths, *self._list_venv_paths()]
        writable_paths = [*writable_paths, *filter(Path.is_dir, git_directories)]
        home_entries = []
        if self.contains_home:
            home_entries = list(filter(self.is_project_path, self.home.iterdir()))
            writable_paths += (entry for entry in home_entries if not entry.is_symlink())
        else:
            readable_paths.append(self.root)
        if self.working_directory != self.home:
            writable_paths.append(self.working_directory)
        writable_paths = [path for path in writable_paths if path not in self.denied_paths]
        policy = build_policy(
            readable_paths, writable_paths, self.denied_paths, settings.chat_sandbox, settings.isolation
        )
        policy = replace(policy, config_key="chat_sandbox", project_files=self._project_files)
        if self.contains_home:  # Denied only now, so that the toolchains in it stay readable.
            home_symlinks = ((entry, str(entry.readlink())) for entry in home_entries if entry.is_symlink())
            policy = replace(
                policy, denied_paths=(*policy.denied_paths, self.home), symlinks=(*policy.symlinks, *home_symlinks)
            )
        if not policy.uses_namespaces:
            return policy
        control_paths = [path for directory in git_directories for path in list_git_control_paths(directory)]
        return replace(
            policy,
            readable_paths=(*policy.readable_paths, *(path for path in control_paths if not path.is_symlink())),
            writable_paths=tuple(path for path in policy.writable_paths if path not in secret_files),
            denied_paths=(*policy.denied_paths, *secret_files),
        )

    def _find_main_git_directories(self) -> list[Path]:
        if not self.repository:
            return [self.root / ".git"]
        common_directory = self.repository.git("rev-parse", "--path-format=absolute", "--git-common-dir")
        return [self.root / ".git", Path(common_directory).resolve(), self.repository.git.directory]

    def _find_nested_git_directories(self) -> list[Path]:
        """Return the `.git` entries of the other repositories in the working directory."""
        return [
            path
            for path in self._scan_project()
            if path.name == ".git"
            and path.is_relative_to(self.working_directory)
            and path not in self._main_git_directories
        ]

    def _list_tracked_files(self) -> set[Path]:
        if not self.repository:
            return set()
        return {self.root / path for path in self.repository.git.list_paths("ls-files")}

    def _find_filter_keys(self) -> list[Path]:
        """Return the untracked files that the user's git filters read, other than programs and git's own files."""
        if not self.repository or not self.filter_drivers.commands:
            return []
        files = self.filter_drivers.find_referenced_files(self.root) - self._list_tracked_files()
        for directory in self._main_git_directories:
            files -= {directory, *list_git_control_paths(directory)}
        key_files = [file for file in files if not os.access(file, os.X_OK)]
        key_directories = [directory / "git-crypt" for directory in self._main_git_directories]
        return key_files + [directory for directory in key_directories if directory.is_dir()]

    def _list_venv_paths(self) -> Iterator[Path]:
        """Yield the directories of the interpreter behind the project's virtual environment.

        The agent can retarget the `python` symlink, so its target counts only if it is a real installation.
        """
        for name in (".venv", "venv"):
            venv = self.working_directory / name
            bin_directory = (venv / "bin/python").resolve().parent
            prefix = bin_directory.parent
            if (venv / "pyvenv.cfg").is_file() and any(prefix.glob("lib/python3*/os.py")):
                yield from (bin_directory, prefix / "lib", prefix / "include")

    def _scan_project(self) -> Iterator[Path]:
        return islice(self._walk_breadth_first(), MAX_SCANNED_FILES)

    def _walk_breadth_first(self) -> Iterator[Path]:
        """Yield the regular files and the `.git` entries under `root`, the nearest first."""
        pending = deque([self.root])
        while pending:
            with suppress(OSError), os.scandir(pending.popleft()) as entries:
                for entry in entries:
                    path = Path(entry.path)
                    if entry.is_file(follow_symlinks=False) or entry.name == ".git":
                        yield path
                    elif entry.is_dir(follow_symlinks=False) and self._should_scan(path):
                        pending.append(path)

    def _should_scan(self, directory: Path) -> bool:
        if directory.name in _SKIPPED_DIRECTORY_NAMES or directory in self.denied_paths:
            return False
        if (directory / "conda-meta").exists():
            return False
        if self.contains_home:
            return self.is_project_path(directory) and directory.parts[1] not in _KERNEL_DIRECTORY_NAMES
        return True


def _is_secret(resolved_path: Path) -> bool:
    with suppress(OSError):
        return resolved_path.is_file() and is_secret_file(resolved_path)
    return False
