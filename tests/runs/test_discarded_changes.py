"""A file move is kept or discarded as a whole, and the agent is notified before its step ends."""

import pytest

from orchestrator.workspace.workspace import MAX_FILE_BYTES
from tests.harness import call_bash, call_finish, get_tool_results
from tests.runs.queries import list_delivered_files

pytestmark = pytest.mark.usefixtures("cluster")


@pytest.fixture
def large_project(project):
    """Return a project with an untracked file that exceeds MAX_FILE_BYTES."""
    return project.commit_files({"small": "1"}).write_files({"large.bin": bytes(MAX_FILE_BYTES + 1)})


def test_large_file_can_be_moved(large_project, model):
    model.script_replies("solo", call_bash("mkdir data; mv large.bin data/"), call_finish(done=True))

    assert list_delivered_files(large_project, large_project.run_scenario()) == ["data/large.bin", "small"]


def script_modifying_move(model, *later_replies):
    """Script two commands that move and modify large.bin, then a Finish call, then `later_replies`."""
    move_out = call_bash("mv large.bin $TMPDIR; touch other")
    copy_back = call_bash("echo more | cat $TMPDIR/large.bin - > moved.bin")
    model.script_replies("solo", move_out, copy_back, call_finish(done=True), *later_replies)


def test_deletion_is_reverted_if_target_is_too_large(large_project, model):
    script_modifying_move(model, call_finish(done=True))

    run = large_project.run_scenario()

    assert list_delivered_files(large_project, run) == ["large.bin", "other", "small"]
    assert "over 50 MB is not kept: moved.bin. The deletion of large.bin" in get_tool_results(model.requests[-1])[-1]


def test_deletion_is_kept_once_large_target_is_removed(large_project, model):
    script_modifying_move(model, call_bash("rm moved.bin"), call_finish(done=True))

    assert list_delivered_files(large_project, large_project.run_scenario()) == ["other", "small"]


def test_move_to_forbidden_path_is_reverted(project, model):
    project.commit_files({"source": "content", "obsolete": "other content"})
    roles_directory = project.path.parent / "roles"
    roles_directory.mkdir()
    (roles_directory / "solo.md").write_text("---\nnever: [target]\n---\n")
    model.script_replies(
        "solo", call_bash("mv source target; rm obsolete"), call_finish(done=True), call_finish(done=True)
    )

    assert list_delivered_files(project, project.run_scenario()) == ["source"]
