"""Keeps the masks and the redaction of a project's secrets up to date."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from orchestrator.chat.project_access import ProjectAccess
from orchestrator.chat.redaction import ProjectRedactor, read_current_versions
from orchestrator.chat.secret_masks.moved_paths import MovedPathTracker
from orchestrator.chat.secret_masks.repository import RepositoryMasker
from orchestrator.sandbox.policy import SandboxPolicy
from orchestrator.settings import Settings
from orchestrator.text import format_list

_ACCESS_ERROR = re.compile(r"(?i)permission denied|resource busy|withheld-secret|unsupported file type")
_OBJECT_ERROR = re.compile(r"hash mismatch|unstable object source data|objects/pack/.*Read-only file system")
_OBJECT_NOTE = (
    "[sandbox: git's objects have placeholders for secret files, so `git gc` and `git fsck` fail here. "
    "The repository is intact.]"
)


class ProjectSecrets:
    """The secrets of `project`. Commands cannot access `cache_directory`, which later chats use too."""

    def __init__(self, project: ProjectAccess, cache_directory: Path, settings: Settings) -> None:
        self.redactor = ProjectRedactor()
        self.untracked_files: list[Path] = []
        self._project = project
        self._has_mounts = settings.isolation == "full"
        granted_paths = (project.working_directory / Path(path).expanduser() for path in settings.chat_sandbox.read)
        self._granted_paths = [path.resolve() for path in granted_paths if project.root in path.resolve().parents]
        self._maskers = [
            RepositoryMasker(repository, cache_directory, project.scratch_directory / "masks")
            for repository in project.find_repositories(project.find_secret_files())
        ]
        self._tracker = MovedPathTracker()
        self._moved_paths: list[Path] = []

    def scan_project(self, stop_commands: Callable[[], None]) -> None:
        """Find the secret files and their blobs. Call `stop_commands` before writing a file that is not masked yet."""
        found_files = set(self._project.find_secret_files())
        found_files.update(path for masker in self._maskers for path in masker.list_named_files())
        secret_files = [path for path in found_files if not any(map(path.is_relative_to, self._granted_paths))]
        untracked_files = set(secret_files)
        for masker in self._maskers:
            masker.update_masks(secret_files, stop_commands if self._has_mounts else None)
            untracked_files -= masker.tracked_files | masker.public_files
            self.redactor.add_versions([*read_current_versions(masker.tracked_files), *masker.read_secret_blobs()])
        self.untracked_files = sorted(untracked_files)
        if self._has_mounts:
            self._tracker.add_paths((*untracked_files, *self._list_hidden_paths()))
            self._moved_paths = self._tracker.list_moved_paths()
        else:  # A writable command can open these files.
            self.redactor.add_versions(read_current_versions(untracked_files))

    def record_output(self, output: str) -> None:
        """Record what the next scan must know from the `output` of a command that may write."""
        for masker in self._maskers:
            masker.record_output(output)

    def has_stale_masks(self) -> bool:
        """Return whether a command has moved a secret, or has changed its entry in git's index."""
        if not self._has_mounts:
            return False
        has_moved_paths = self._tracker.list_moved_paths() != self._moved_paths
        return has_moved_paths or any(masker.has_changed_entries() for masker in self._maskers)

    def list_mounted_paths(self) -> list[Path]:
        """Return the paths that the masks cover or show. If one is added, removed or replaced, shells must restart."""
        paths = [*self.untracked_files, *self._moved_paths, *self._list_hidden_paths()]
        for masker in self._maskers:
            paths += (*masker.masks.pack_files, *(stand_in for _, stand_in in masker.masks.stand_ins))
        return paths

    def apply_masks(self, policy: SandboxPolicy) -> SandboxPolicy:
        """Return `policy` without access to the tracked secrets, and to those that have been moved."""
        for masker in self._maskers:
            policy = masker.apply_masks(policy)
        return replace(policy, denied_paths=(*policy.denied_paths, *self._moved_paths))

    def write_git_includes(self, directory: Path) -> dict[str, str]:
        """Write the git configuration of each masked repository into `directory`. Return the settings to include it."""
        settings = {}
        for index, masker in enumerate(self._maskers):
            if masker.masks.hidden_paths:
                path = directory / f"gitconfig-{index}"
                masker.write_git_config(path)
                pattern = re.sub(r"[*?[\\]", r"\\\g<0>", str(masker.git_directory))
                settings[f"includeIf.gitdir:{pattern}.path"] = str(path)
        return settings

    def explain_denial(self, output: str) -> str:
        """Return a note for the model if a command's `output` shows that a mask has caused an error."""
        if not (hidden_paths := self._list_hidden_paths()):
            return ""
        error_text = "\n".join(filter(_ACCESS_ERROR.search, output.splitlines()))
        files = [path for masker in self._maskers for path in masker.tracked_files if path in hidden_paths]
        if names := sorted(str(path.relative_to(self._project.root)) for path in files if path.name in error_text):
            return (
                f"[sandbox: Commands cannot read or change the secret file {format_list(names)}. "
                "After a checkout, chat updates it for the next command. "
                "If it is a test fixture, the user can add it to the setting `chat_sandbox.read`.]"
            )
        return _OBJECT_NOTE if _OBJECT_ERROR.search(output) else ""

    def _list_hidden_paths(self) -> list[Path]:
        return [path for masker in self._maskers for path in masker.masks.hidden_paths]
