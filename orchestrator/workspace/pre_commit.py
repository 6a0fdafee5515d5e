"""The user's pre-commit hook. A run's commits do not trigger it, so it runs only as a check of the gate."""

import os
import shlex
from dataclasses import dataclass
from pathlib import Path

from orchestrator.scenario import Scenario
from orchestrator.workspace.scratch_repository import BASELINE_REF, WORKSPACE_HOOK_PATH
from orchestrator.workspace.user_repository import UserRepository

_STAGE_CHANGES_COMMAND = f"git reset -q --soft {BASELINE_REF}"


@dataclass(frozen=True)
class PreCommitHook:
    """An executable pre-commit hook in the user's repository."""

    file: Path
    command: str
    """The check that runs the hook in a workspace."""

    def is_check_of(self, scenario: Scenario) -> bool:
        """Return whether a check in the gate of `scenario` runs a pre-commit hook."""
        return any("pre-commit" in check.command_line or "pre_commit" in check.command_line for check in scenario.gate)

    def read_if_used(self, scenario: Scenario) -> str:
        """Return the hook's text if a check runs the workspace's copy. Otherwise it does not leave the repository."""
        is_used = any(WORKSPACE_HOOK_PATH in check.command_line for check in scenario.gate)
        return self.file.read_text("utf-8", "replace") if is_used else ""


def find_pre_commit_hook(repository: UserRepository, directory: Path) -> PreCommitHook | None:
    """Return the hook that `git commit` would run, with a command for a gate that runs in `directory`."""
    git = repository.git
    # The last value is this program's own override, which disables hooks.
    *hooks_paths, _ = git.list_paths("config", "--path", "--get-all", "core.hooksPath")
    if hooks_paths:
        hooks_directory = repository.root / hooks_paths[-1]
    else:
        hooks_directory = git.resolve_git_path("config").with_name("hooks")
    file = hooks_directory / "pre-commit"
    if not file.is_file() or not os.access(file, os.X_OK):
        return None
    change_directory = f"cd {os.path.relpath(repository.root, directory)} && " if directory != repository.root else ""
    if (repository.root / ".pre-commit-config.yaml").is_file() and b"pre_commit" in file.read_bytes():
        # The framework's generated hook names the interpreter of the user's installation.
        command = f"pre-commit run --from-ref {BASELINE_REF} --to-ref HEAD"
    elif script := _find_tracked_script(repository, file):
        interpreter = "./" if os.access(repository.root / script, os.X_OK) else "sh -e "
        command = f"{_STAGE_CHANGES_COMMAND} && {interpreter}{shlex.quote(script)}"
    else:
        command = f"{_STAGE_CHANGES_COMMAND} && {WORKSPACE_HOOK_PATH}"
    return PreCommitHook(file, change_directory + command)


def _find_tracked_script(repository: UserRepository, hook_file: Path) -> str:
    """Return the path of the tracked script that `hook_file` runs or links to, or ""."""
    # Husky generates .husky/_/pre-commit, which runs .husky/pre-commit.
    script = hook_file.parent.with_name("pre-commit") if hook_file.parent.name == "_" else hook_file.resolve()
    if not script.is_relative_to(repository.root):
        return ""
    path = script.relative_to(repository.root).as_posix()
    return path if repository.git.list_paths("ls-files", "--", f":(literal){path}") else ""
