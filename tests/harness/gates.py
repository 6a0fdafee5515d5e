"""Runs the real gate on a real project, in this process and without a run."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from orchestrator.api.source import pack_hidden_tests
from orchestrator.flows.modes import MODES
from orchestrator.gate.gate import Gate
from orchestrator.gate.pins.tree import CommitTree
from orchestrator.git.trees import TreeEntry
from orchestrator.records.evidence import DeclaredChange
from orchestrator.records.verdict import GateVerdict
from orchestrator.scenario import Scenario
from tests.harness.project import Project
from tests.harness.required_programs import require_programs
from tests.harness.workspaces import WorkspaceHarness

type TextEdit = Callable[[str], str]
type Change = Mapping[str, str | TextEdit | None]
"""By path: the file's new text, a function of its current text, or None to delete it."""


class GateHarness(WorkspaceHarness):
    """A base commit and its scenario. The constructor evaluates the base.

    Args:
        directory: An empty directory for the repository and the state.
        files: The base's files, or a project whose head is the base.
        gate: The scenario's `gate`. With `hidden`, it must be a single check.
        hidden: The files of the hidden tests.
        **scenario_keys: Other keys of the scenario.
    """

    def __init__(
        self,
        directory: Path,
        files: Mapping[str, str | bytes] | Project,
        gate: Any,
        hidden: Mapping[str, str] | None = None,
        **scenario_keys: Any,
    ) -> None:
        require_programs(str(gate))
        self.project = files if isinstance(files, Project) else Project(directory / "repo").commit_files(files)
        super().__init__(self.project)
        self.writable_directory = directory / "writable"
        """A directory outside the workspace in which the gate's commands may keep state between runs."""
        self.writable_directory.mkdir()
        if hidden:
            hidden_directory = Project(directory / "hidden").write_files(hidden).path
            shutil.rmtree(hidden_directory / ".git")
            check = {"test": gate} if isinstance(gate, str) else gate
            gate = [{**check, "hidden": str(hidden_directory)}]
        scenario_keys.setdefault("sandbox", {"write": [str(self.writable_directory)]})
        self.scenario = Scenario(goal="Work.", gate=gate, **scenario_keys)
        self.attachments = pack_hidden_tests(self.scenario)
        self.base_verdict = self.evaluate_change(self.base, parent="")

    def get_attachment(self, name: str) -> bytes | None:
        return self.attachments.get(name)

    def save_attachment(self, name: str, data: bytes) -> None:
        self.attachments[name] = data

    def commit_change(self, change: Change, parent: str | None = None) -> str:
        """Commit `change` on `parent`, or on the base, and return the commit's id."""
        tree = CommitTree(self.mirror, parent or self.base)
        entries = {path: self._write_blob(tree, path, content) for path, content in change.items()}
        with self.acquire_workspace() as workspace:
            return self.mirror.create_commit(
                tree.write_amended_tree(workspace, entries), tree.commit, "Change\n"
            ).commit

    def evaluate_change(
        self, candidate: str | Change, parent: str | None = None, declared: Iterable[str] = ()
    ) -> GateVerdict:
        """Evaluate `candidate`, which is a commit or a change to `parent`.

        `parent` defaults to the base. If it is "", the candidate is only measured. `declared` are declared paths.
        """
        commit = candidate if isinstance(candidate, str) else self.commit_change(candidate, parent)
        mode = MODES[self.scenario.mode]
        with self.acquire_workspace() as workspace:
            gate = Gate(
                workspace,
                self,
                requires_runnable_base=mode.requires_runnable_base,
                requires_evidence=mode.requires_evidence,
            )
            changes = tuple(DeclaredChange(path=path, reason="The goal needs it.") for path in declared)
            return gate.evaluate_commit(commit, self.base if parent is None else parent, changes)

    def run_without_gate(self, commit: str) -> int:
        """Run the checks' commands on `commit` with none of the gate's protections, and return the exit code."""
        with self.acquire_workspace("agent") as workspace:
            workspace.reset_to_commit(commit)
            workspace.run_setup(self.scenario.setup)
            command = " && ".join(check.command_line for check in self.scenario.gate)
            env = os.environ | dict(workspace.shell.env)
            process = subprocess.run(
                ["bash", "-c", command], cwd=workspace.working_directory, env=env, capture_output=True
            )
            return process.returncode

    def _write_blob(self, tree: CommitTree, path: str, content: str | TextEdit | None) -> TreeEntry | None:
        if content is None:
            return None
        old_text = tree.read_text(path)
        text = content(old_text) if callable(content) else content
        assert text != old_text or path not in tree, f"the change leaves {path} unmodified"
        blob = self.mirror.git("hash-object", "-w", "--stdin", stdin=text.encode())
        return TreeEntry("100755" if text.startswith("#!") else "100644", blob)


def replace_text(old: str, new: str) -> TextEdit:
    return lambda text: text.replace(old, new)


def append_text(suffix: str) -> TextEdit:
    return lambda text: text + suffix


def prepend_text(prefix: str) -> TextEdit:
    return lambda text: prefix + text
