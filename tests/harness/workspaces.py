"""Real workspaces for a project, without a run, Redis or a worker."""

import os
import subprocess
import threading
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from orchestrator.git.mirror import Mirror
from orchestrator.scenario import Isolation, Scenario
from orchestrator.workspace.capture import capture_base
from orchestrator.workspace.user_repository import UserRepository
from orchestrator.workspace.workspace import Workspace, WorkspaceKind, acquire_workspace
from tests.harness.project import Project
from tests.harness.required_programs import require_programs
from tests.harness.servers import PROGRAMS_DIRECTORY

COMMAND_TIMEOUT_SECONDS = 120


class WorkspaceHarness:
    """One host's mirror and workspaces for `project`. The default `state_directory_name` tests quoting."""

    def __init__(
        self,
        project: Project,
        state_directory_name: str = "state directory",
        isolation: Isolation = "full",
        **scenario_keys: Any,
    ) -> None:
        captured_base = capture_base(UserRepository.open_or_create(project.path), project.path, "home")
        packs = {pack.commit: pack for pack in captured_base.packs}
        state_directory = project.path.parent / state_directory_name
        self.base = captured_base.origin.base
        self.mirror = Mirror(state_directory / "run", captured_base.origin, packs.get)
        self.scenario = Scenario.model_validate({"goal": "Work.", "gate": "true", **scenario_keys})
        self._isolation = isolation
        self._private_paths = [project.path, state_directory]

    def acquire_workspace(self, kind: WorkspaceKind = "gate") -> AbstractContextManager[Workspace]:
        return acquire_workspace(
            self.mirror, self.scenario, kind, threading.Event(), self._private_paths, self._isolation
        )

    def create_candidate(self, command: str) -> str:
        """Run `command` on the base in an agent's workspace, and return a commit with its changes."""
        with self.acquire_workspace("agent") as workspace:
            self._run_command(workspace, self.base, command)
            workspace.stage_changes(lambda path: True)
            return self.mirror.create_commit(workspace.write_tree(), self.base, "Change\n").commit

    def run_in_gate(self, command: str, commit: str | None = None, *, trust_cache: bool = False) -> str:
        """Run `command` on `commit` or the base in the gate's workspace, and return its output. It must succeed."""
        with self.acquire_workspace() as workspace:
            output = self._run_command(workspace, commit or self.base, command)
            if trust_cache:
                workspace.mark_cache_trusted()
            return output

    def _run_command(self, workspace: Workspace, commit: str, command: str) -> str:
        workspace.reset_to_commit(commit)
        workspace.run_setup(self.scenario.setup)
        job = workspace.shell.run(f"set -e; {command}", COMMAND_TIMEOUT_SECONDS)
        assert job.succeeded, job.output.get_text()
        return job.output.get_text().strip()


def run_installer(project: Project, command: str) -> None:
    """Run the installer `command` in the user's checkout, with download caches that outlive the test."""
    require_programs(command)
    cache_variables = {
        "UV_CACHE_DIR": str(PROGRAMS_DIRECTORY / "uv"),
        "npm_config_cache": str(PROGRAMS_DIRECTORY / "npm"),
        "UV_LINK_MODE": "copy",
    }
    env = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"} | cache_variables
    result = subprocess.run(["bash", "-ec", command], cwd=project.path, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def fingerprint_directory(directory: Path) -> dict[Path, int]:
    """Return the change time of each path below `directory`, except those of git. Any write changes the result."""
    paths = (parent / name for parent, directories, files in directory.walk() for name in directories + files)
    return {path: path.lstat().st_ctime_ns for path in paths if "/.git" not in str(path)}
