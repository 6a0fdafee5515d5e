"""A scratch repository with a copy of the checkout's dependencies, in which commits are tested and runs start."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from benchmarks.replay.history import Commit, is_test_path, list_changed_paths
from orchestrator import api
from orchestrator.git.runner import GitRunner
from orchestrator.workspace.dependencies.discovery import find_installed_dependencies
from orchestrator.workspace.dependencies.path_mapping import PathMapping

HISTORY_DEPTH = 20
OUTPUT_TAIL_CHARACTERS = 2000
_PATTERNS_WITH_ABSOLUTE_PATHS = (
    "bin/*",
    ".bin/*",
    "lib/*/site-packages/*.pth",
    "lib/*/site-packages/*.egg-link",
    "lib/*/site-packages/_*editable*.py",
    "lib/*/site-packages/*.dist-info/direct_url.json",
)
"""The launchers and editable installs in a virtual environment or in `node_modules`."""
_CACHE_NAMES = (".cache", ".vite")
"""Directories in `node_modules` that can hold the compiled sources of a later commit."""


class WorkingCopy:
    """A copy of the dependencies of `checkout` in the new directory `path`. `reset_to` adds a commit's files."""

    def __init__(self, checkout: GitRunner, path: Path) -> None:
        assert checkout.work_tree
        self.path = path
        self.git = GitRunner(path / ".git", work_tree=path)
        self._checkout_root = checkout.work_tree
        self._object_format = checkout("rev-parse", "--show-object-format")
        self._mapping = PathMapping(checkout.work_tree, path)
        self._dependencies = find_installed_dependencies(checkout, "HEAD")
        path.mkdir(parents=True)
        for dependency in self._dependencies:
            self._copy_dependency(dependency)

    def map_search_path(self) -> str:
        """Return PATH with each directory of the checkout, such as an activated environment, replaced by its copy."""
        return os.fsdecode(self._mapping.rewrite_paths(os.fsencode(os.pathsep.join(os.get_exec_path()))))

    def reset_to(self, commit_id: str) -> None:
        """Check out `commit_id` in a new repository, which has no object, file or cache of any later commit."""
        if self.git.directory.exists():
            shutil.rmtree(self.git.directory)
        self.git("init", "--quiet", "--template=", f"--object-format={self._object_format}")
        exclude_file = self.git.directory / "info/exclude"
        exclude_file.parent.mkdir()
        exclude_file.write_text("".join(f"/{dependency}\n" for dependency in self._dependencies))
        self._fetch_commit(commit_id)
        self.switch_to(commit_id)

    def switch_to(self, revision: str) -> None:
        """Make the files equal to those of `revision`, which is in this repository. The dependencies stay."""
        self.git("checkout", "--quiet", "--force", "-B", "main", revision)
        self.git("clean", "-ffdxq", *(f"--exclude=/{dependency}" for dependency in self._dependencies))
        for dependency in self._dependencies:
            for cache_name in _CACHE_NAMES:
                if (cache_directory := self.path / dependency / cache_name).is_dir():
                    shutil.rmtree(cache_directory)

    def replace_tests(self, commit_id: str) -> None:
        """Replace all tests and test data of the checked-out commit with those of `commit_id`."""
        self._fetch_commit(commit_id)
        if paths := list(filter(is_test_path, list_changed_paths(self.git, "HEAD", commit_id))):
            options = (f"--source={commit_id}", "--staged", "--worktree", "--pathspec-from-file=-")
            pathspecs = b"\0".join(os.fsencode(f":(literal){path}") for path in paths)
            self.git("restore", *options, "--pathspec-file-nul", stdin=pathspecs)

    def has_failing_test(self, commit: Commit, command: str, timeout_seconds: float) -> bool:
        """Return whether `command` fails on the parent of `commit` with the tests of `commit`."""
        self.reset_to(commit.parent_id)
        self.replace_tests(commit.id)
        return bool(self.find_command_failure(command, timeout_seconds))

    def detect_gate(self, commit_id: str) -> str:
        """Return the test command that `init` detects on `commit_id`."""
        self.reset_to(commit_id)
        keys = api.draft_scenario(self.path).keys
        if "gate" not in keys:
            raise api.InvalidInputError(f"No test command was detected in {self.path.name}. Give one with --gate.")
        if "setup" in keys:
            raise api.InvalidInputError(f"{self.path.name} lacks its dependencies. Run `{keys['setup']}` there first.")
        return str(keys["gate"])

    def find_command_failure(self, command: str, timeout_seconds: float) -> str:
        """Run the shell command `command` with no sandbox. Return a description of its failure, or "" if it passes."""
        with tempfile.TemporaryFile() as output_file:
            process = subprocess.Popen(
                ["bash", "-c", command],
                cwd=self.path,
                stdin=subprocess.DEVNULL,
                stdout=output_file,
                stderr=output_file,
                start_new_session=True,
            )
            try:
                outcome = f"exit status {process.wait(timeout_seconds)}"
            except subprocess.TimeoutExpired:
                outcome = f"timeout after {timeout_seconds:g} s"
            finally:
                with suppress(ProcessLookupError):  # The command has left no process.
                    os.killpg(process.pid, signal.SIGKILL)
            if process.wait() == 0:
                return ""
            output_file.seek(0)
            return f"{outcome}\n{output_file.read().decode(errors='replace')[-OUTPUT_TAIL_CHARACTERS:]}"

    def _fetch_commit(self, commit_id: str) -> None:
        git = self.git.with_config("protocol.file.allow=always")
        git("fetch", "--quiet", "--no-tags", f"--depth={HISTORY_DEPTH}", self._checkout_root.as_uri(), commit_id)

    def _copy_dependency(self, dependency: str) -> None:
        """Copy `dependency`, and redirect its references to the checkout. With hard links a test could write there."""
        target = self.path / dependency
        target.parent.mkdir(parents=True, exist_ok=True)
        (self._checkout_root / dependency).resolve().copy(target, follow_symlinks=False, preserve_metadata=True)
        for pattern in _PATTERNS_WITH_ABSOLUTE_PATHS:
            for file in target.glob(pattern):
                if file.is_file(follow_symlinks=False) and b"\0" not in (content := file.read_bytes()):
                    file.write_bytes(self._mapping.rewrite_paths(content))
