"""The user's pre-commit hook is offered as a check, and works as one."""

import pytest

from orchestrator import api
from tests.harness import call_finish, run_cli, write_file
from tests.runs.queries import list_accepted_flags

pytestmark = pytest.mark.usefixtures("cluster")

HOOK_SCRIPT = "#!/bin/sh\n! git diff --cached | grep '^+.*FORBIDDEN'\n"
HOOK_LAYOUTS = {
    "untracked": ({".git/hooks/pre-commit": HOOK_SCRIPT}, None),
    "tracked": ({"hooks/pre-commit": HOOK_SCRIPT}, "hooks"),
    "husky": (
        {".husky/_/pre-commit": "#!/bin/sh\n", ".husky/_/.gitignore": "*", ".husky/pre-commit": HOOK_SCRIPT},
        ".husky/_",
    ),
}
"""The files of each layout, of which git executes the first, and its `core.hooksPath`."""


@pytest.fixture
def project_with_hook(project, request):
    files, hooks_path = HOOK_LAYOUTS[request.param]
    executable_path, *_ = files
    project.write_files(files)
    (project.path / executable_path).chmod(0o755)
    project.run_git("add", "--all")
    project.run_git("commit", "--quiet", "--no-verify", "--allow-empty", "--message", "Add the hook")
    if hooks_path:
        project.run_git("config", "core.hooksPath", hooks_path)
    return project


def list_hook_notes(run_id):
    return [event.text for event in api.list_events(run_id) if "pre-commit hook" in event.text]


@pytest.mark.parametrize("project_with_hook", ["untracked", "husky"], indirect=True)
def test_check_suggested_by_init_enforces_hook(project_with_hook, model):
    init_output = run_cli("init", "--goal", "Work.", "--gate", "none", cwd=project_with_hook.path).stdout
    command = init_output.partition("- command: ")[2].splitlines()[0]
    model.script_replies("solo", write_file("a", "FORBIDDEN"), call_finish(done=True), round=1)
    model.script_replies("solo", write_file("a", "allowed"), call_finish(done=True), round=2)

    run = project_with_hook.run_scenario(gate=[{"command": command}], rounds=2)

    assert list_accepted_flags(run) == [False, True]
    assert list_hook_notes(run.id) == []


@pytest.mark.parametrize("project_with_hook", ["tracked"], indirect=True)
def test_submit_notes_hook_that_is_not_a_check(project_with_hook, model):
    model.script_replies("solo", call_finish(done=True))

    (note,) = list_hook_notes(project_with_hook.run_scenario().id)

    assert "is not a check" in note
