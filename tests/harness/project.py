"""A user's repository, with a scenario file next to it."""

import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import yaml

from orchestrator import api
from orchestrator.records.run import Status

TASK_ID_FORMAT = "%(trailers:key=Orchestrator-Task,valueonly,separator=%x2C)"
"""The `git log` placeholder for the id of the task that a commit belongs to."""
_GIT_OPTIONS = ("-c", "user.name=user", "-c", "user.email=user@localhost", "-c", "protocol.file.allow=always")

type FileContents = Mapping[str, str | bytes]
"""The content of each file, by its path relative to the repository root."""


class Project:
    """A new git repository at `path`."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.path.mkdir(parents=True)
        self.run_git("init", "--quiet", "--initial-branch=main")

    @classmethod
    def clone(cls, source: Project, path: Path | str, *options: str) -> Self:
        """Return a clone of `source` at `path`. `options` are passed to `git clone`."""
        source.run_git("clone", "--quiet", *options, source.path.as_uri(), str(path))
        project = cls.__new__(cls)
        project.path = Path(path)
        return project

    def write_files(self, files: FileContents) -> Self:
        """Write `files` to the working tree."""
        for name, content in files.items():
            file = self.path / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def commit_files(self, files: FileContents | None = None) -> Self:
        """Write `files`, and commit the whole working tree."""
        self.write_files(files or {})
        self.run_git("add", "--all")
        self.run_git("commit", "--quiet", "--allow-empty", "--message", "Work by the user")
        return self

    def run_git(self, *arguments: str) -> str:
        """Run git as the user, and return its output. It must succeed."""
        result = subprocess.run(["git", *_GIT_OPTIONS, *arguments], cwd=self.path, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout.rstrip("\n")

    def write_scenario(self, **scenario_keys: Any) -> Path:
        """Write scenario.yaml next to the repository. By default it has one round, and a check that always passes."""
        defaults = {"goal": "Do the work.", "repo": self.path.name, "gate": [{"command": "true"}], "rounds": 1}
        file = self.path.parent / "scenario.yaml"
        file.write_text(yaml.safe_dump(defaults | scenario_keys))
        return file

    def submit_run(self, **scenario_keys: Any) -> str:
        """Start a run, and return its id."""
        return api.submit_run(self.write_scenario(**scenario_keys)).id

    def run_scenario(self, **scenario_keys: Any) -> Status:
        """Start a run, wait for it to end, and return its status."""
        return api.wait_for_run(self.submit_run(**scenario_keys))

    def list_branch_tasks(self, status: Status) -> list[str]:
        """Return the task id of each commit on the result branch of the backlog with `status`, oldest first."""
        return self.run_git("log", "--reverse", f"--format={TASK_ID_FORMAT}", f"main..{status.branch}").split()

    def read_delivered_file(self, status: Status, path: str) -> str:
        """Return the text of the file `path` on the result branch of the run with `status`."""
        return self.run_git("show", f"{status.branch}:{path}")
