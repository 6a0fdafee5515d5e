"""Parallel attempts share neither a cache nor their commits."""

import pytest

from tests.harness.workspaces import COMMAND_TIMEOUT_SECONDS, WorkspaceHarness

READ_ALL_OBJECTS = "git cat-file --batch --batch-all-objects"


def run_command(workspace, commit, command):
    """Reset `workspace` to `commit`, and return the output of `command`."""
    workspace.reset_to_commit(commit)
    return workspace.shell.run(command, COMMAND_TIMEOUT_SECONDS).output.get_text()


def test_each_concurrent_agent_keeps_its_own_cache(project):
    harness = WorkspaceHarness(project.commit_files({"code": ""}))
    command = 'cd "$XDG_CACHE_HOME" && echo {} >> entry && cat entry'

    for round_count in (1, 2):
        with harness.acquire_workspace("agent") as first, harness.acquire_workspace("agent") as second:
            for name, workspace in (("first", first), ("second", second)):
                assert run_command(workspace, harness.base, command.format(name)).split() == [name] * round_count


@pytest.mark.parametrize("isolation", ["full", "files"])
def test_commit_of_other_attempt_is_unreadable(project, isolation):
    harness = WorkspaceHarness(project.commit_files({"code": "BASE-TEXT"}), isolation=isolation)
    other_commit = harness.create_candidate("echo OTHER-TEXT > code")
    own_commit = harness.create_candidate("echo OWN-TEXT > code")
    command = (
        f"{READ_ALL_OBJECTS}; GIT_OBJECT_DIRECTORY='{harness.mirror.git.directory}/objects' git show {other_commit}"
    )

    with harness.acquire_workspace("agent") as workspace:
        assert "OTHER-TEXT" in run_command(workspace, other_commit, READ_ALL_OBJECTS)
        output = run_command(workspace, own_commit, command)

    assert "BASE-TEXT" in output
    assert "OWN-TEXT" in output
    assert "OTHER-TEXT" not in output


def test_visible_commit_can_be_cherry_picked(project):
    harness = WorkspaceHarness(project.commit_files({"code": ""}))
    rejected_commit = harness.create_candidate("echo REJECTED-TEXT > code")

    with harness.acquire_workspace("agent") as workspace:
        workspace.visible_commits = frozenset({rejected_commit})
        output = run_command(workspace, harness.base, f"git cherry-pick {rejected_commit[:12]} && cat code")

    assert "REJECTED-TEXT" in output
