"""An error while a workspace is set up never leaves stale code in it."""

import sys

import pytest

from orchestrator.errors import RunAbortedError
from orchestrator.workspace.dependencies.path_mapping import PathMapping
from orchestrator.workspace.dependencies.python_environment import find_active_python, load_virtual_environment
from orchestrator.workspace.dependencies.python_overlay import create_overlay
from orchestrator.workspace.setup_inputs import FileAccessTracker
from tests.harness.workspaces import WorkspaceHarness, run_installer


def test_unreadable_package_json_aborts_the_run(project):
    project.write_files({"node_modules/own/index.js": "stale\n"})
    harness = WorkspaceHarness(project.commit_files({"package.json": "{}", ".gitignore": "node_modules\n"}))
    project.write_files({"package.json": '{"dependencies": {"own": "file:own"'})

    with pytest.raises(RunAbortedError, match=r"package\.json is unreadable"):
        harness.run_in_gate("true")


def test_file_whose_access_time_cannot_be_reset_counts_as_read(project):
    harness = WorkspaceHarness(project.commit_files({"deleted.c": "", "unread.c": ""}))
    with harness.acquire_workspace() as workspace:
        workspace.reset_to_commit(harness.base)
        (workspace.repository_root / "deleted.c").unlink()

        inputs = FileAccessTracker(workspace.git).collect_inputs()

    assert inputs.read_files == {ascii("deleted.c")}


def test_killed_interpreter_aborts_the_run(tmp_path):
    (tmp_path / "python").write_text("#!/bin/sh\nkill -KILL $$\n")
    (tmp_path / "python").chmod(0o755)

    with pytest.raises(RunAbortedError, match="killed by signal 9"):
        find_active_python(str(tmp_path), tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file whose read fails, which /proc provides")
def test_unreadable_script_is_an_error(project, tmp_path):
    run_installer(project, f"{sys.executable} -m venv --without-pip .venv")
    (project.path / ".venv/bin/runner").symlink_to("/proc/self/mem")  # Reading offset 0 gives EIO.
    environment = load_virtual_environment(project.path / ".venv")
    mapping = PathMapping(project.path, tmp_path / "work")

    with pytest.raises(OSError, match="Input/output error"):
        create_overlay(environment, tmp_path / "overlay", tmp_path / "links", mapping)


def test_workspace_that_cannot_be_reset_is_recreated(project, caplog):
    harness = WorkspaceHarness(project.commit_files({"a": "1"}))
    with harness.acquire_workspace() as workspace:
        workspace.reset_to_commit(harness.base, "step")
        (workspace.directory / "index.lock").touch()

        kept_ignored_files = workspace.reset_to_commit(harness.base, "step")

    assert not kept_ignored_files
    assert (workspace.repository_root / "a").read_text() == "1"
    assert [(record.name, record.levelname) for record in caplog.records] == [
        ("orchestrator.workspace.workspace", "WARNING")
    ]
