"""A run starts from the working tree as it is, and never modifies it."""

import pytest

from orchestrator import api
from tests.harness import Project, call_bash, call_finish, call_tool, get_prompt, get_tool_results, write_file
from tests.runs.queries import list_accepted_flags, list_commit_subjects, list_delivered_files

pytestmark = pytest.mark.usefixtures("cluster")


def snapshot_user_state(project):
    """Return the content and mode of the user's files, index and HEAD, and the commit that is checked out."""
    files = [path for path in project.path.rglob("*") if path.is_file() and ".git" not in path.parts]
    files += [project.path / ".git/index", project.path / ".git/HEAD"]
    file_states = {path: (path.read_bytes(), path.stat().st_mode) for path in files}
    return file_states, project.run_git("rev-parse", "HEAD")


def test_uncommitted_work_is_base_but_stays_unmodified(project, model):
    project.commit_files({"staged": "0", "unstaged": "0", "deleted": "0", ".gitignore": "ignored\n"})
    project.write_files({"staged": "1"}).run_git("add", "staged")
    project.write_files({"staged": "2", "unstaged": "1", "untracked": "1", "ignored": "1"})
    (project.path / "deleted").unlink()
    initial_state = snapshot_user_state(project)
    model.script_replies("solo", call_bash("grep -H . *; rm *; touch bad"), call_finish(), round=1)
    start_over = call_bash("git reset --hard HEAD~1; touch good")
    model.script_replies("solo", start_over, call_finish("Add good", done=True), round=2)

    run = project.run_scenario(gate=[{"command": "test ! -e bad"}], rounds=2)

    assert list_accepted_flags(run) == [False, True]
    assert get_tool_results(model.requests[1])[0].split() == ["staged:2", "unstaged:1", "untracked:1"]
    assert snapshot_user_state(project) == initial_state
    assert list_commit_subjects(project, run) == ["Add good", "Uncommitted work at the start of the run"]


def test_untracked_secret_is_never_disclosed(project, model, cluster):
    project.commit_files({"app.py": ""})
    project.write_files({".env": "TOKEN=hunter2\n", "deploy/id_rsa": "hunter2", ".env.example": "x"})
    search_for_secret = call_bash(f"cat .env {project.path}/.env; grep -r hunt.r2 . ..; touch new")
    model.script_replies("solo", search_for_secret, call_finish(done=True))

    run = project.run_scenario()

    assert list_delivered_files(project, run) == [".env.example", "app.py", "new"]
    assert "No such file" in get_tool_results(model.requests[-1])[0]
    assert not any(b"hunter2" in request.raw_body for request in model.all_requests)
    assert "hunter2" not in cluster.worker.log
    assert not any(b"hunter2" in file.read_bytes() for file in cluster.redis.directory.rglob("*.aof"))
    assert any(".env" in event.text for event in api.list_events(run.id) if event.kind == "note")


def test_special_files_are_preserved(tmp_path, model):
    library = Project(tmp_path / "library").commit_files({"lib.txt": "from the submodule\n"})
    project = Project(tmp_path / "a user" / "my repo")
    project.write_files({"run me.sh": "#!/bin/sh\ncat link vendor/lib.txt\n", "données/é*.txt": "linked\n"})
    (project.path / "run me.sh").chmod(0o755)
    (project.path / "link").symlink_to("données/é*.txt")
    project.run_git("submodule", "add", "--quiet", str(library.path), "vendor")
    project.commit_files()
    model.script_replies(
        "solo", call_bash("'./run me.sh' && cp -p 'run me.sh' copy && ln -s copy second"), call_finish(done=True)
    )

    run = project.run_scenario(gate=[{"command": "'./run me.sh' | grep submodule"}])

    assert run.state == "succeeded"
    assert get_tool_results(model.requests[-1]) == ["linked\nfrom the submodule"]
    changes = [line.split() for line in project.run_git("diff", "--raw", "main", run.branch).splitlines()]
    assert [(new_mode, path) for _, new_mode, *_, path in changes] == [("100755", "copy"), ("120000", "second")]


@pytest.mark.parametrize("is_repository", [True, False])
def test_run_needs_no_existing_commit(project, model, is_repository):
    if not is_repository:
        (project.path / ".git").rename(project.path.parent / "was-git")
    project.write_files({"a.txt": "a\n"})
    model.script_replies("solo", write_file("b.txt", "b"), call_finish(done=True))

    run = project.run_scenario()

    assert list_delivered_files(project, run) == ["a.txt", "b.txt"]
    assert project.run_git("status", "--short") == "?? a.txt"


def test_run_works_in_subdirectory(project, model):
    project.commit_files({"top.txt": "", "service/AGENTS.md": "Use tabs.\r\n", "service/main.py": ""})
    model.script_replies("solo", call_tool("Write", file_path="new.py", content="x\n"), call_finish(done=True))

    run = project.run_scenario(repo="repo/service", gate=[{"command": "test -e main.py"}])

    assert project.read_delivered_file(run, "service/new.py") == "x"
    assert "Use tabs." in get_prompt(model.requests[0])


def test_nested_repository_is_kept_as_files(project, model):
    model.script_replies(
        "solo", call_bash("git init -q app && echo x > app/x && git commit -qam mine --allow-empty"), call_finish()
    )

    run = project.commit_files().run_scenario()

    assert project.read_delivered_file(run, "app/x") == "x"


def test_pull_applies_only_without_conflict(project, model):
    base_text = "".join(f"line {index}\n" for index in range(20))
    project.commit_files({"a.txt": base_text}).write_files({"draft": "mine"})
    model.script_replies("solo", call_bash("sed -i 's/line 1$/theirs/' a.txt; echo b > b.txt"), call_finish(done=True))
    run = project.run_scenario()

    project.write_files({"a.txt": base_text.replace("line 1\n", "mine\n")})
    initial_state = snapshot_user_state(project)
    with pytest.raises(api.InvalidInputError, match="no file was touched"):
        api.pull_result(run.id, apply=True)
    assert snapshot_user_state(project) == initial_state

    project.write_files({"a.txt": base_text.replace("line 19", "mine")})
    assert api.pull_result(run.id, apply=True).files == ["a.txt", "b.txt"]
    merged_lines = (project.path / "a.txt").read_text().splitlines()
    assert (merged_lines[1], merged_lines[19]) == ("theirs", "mine")
    assert project.run_git("status", "--short").splitlines() == [" M a.txt", "?? b.txt", "?? draft"]


def test_untracked_scenario_files_are_not_delivered(project, model):
    project.commit_files({"app.py": ""}).write_files({"scenario-2.yaml": "goal: Other.\ngate: none\n", "notes.txt": ""})
    project.write_files({"scenario.yaml": "goal: Work.\ngate: [{command: 'true'}]\n"})
    model.script_replies("solo", write_file("new", "1"), call_finish(done=True))

    run = api.wait_for_run(api.submit_run(project.path / "scenario.yaml").id)

    assert list_delivered_files(project, run) == ["app.py", "new", "notes.txt"]


@pytest.mark.parametrize(
    "arguments",
    [("merge", "other"), ("rebase", "other"), ("cherry-pick", "other"), ("stash", "pop")],
    ids=lambda arguments: arguments[0],
)
def test_submit_refuses_repository_with_conflict(project, model, arguments):
    project.commit_files({"a": "base\n"}).write_files({"a": "stashed\n"}).run_git("stash")
    project.run_git("switch", "--quiet", "--create", "other")
    project.commit_files({"a": "theirs\n"}).run_git("switch", "--quiet", "main")
    project.commit_files({"a": "ours\n"})
    with pytest.raises(AssertionError):  # Git exits with an error because of the conflict.
        project.run_git(*arguments)

    with pytest.raises(api.InvalidInputError, match=f"{arguments[0]} .*in progress|unresolved merge conflicts in a"):
        project.submit_run()

    assert (api.list_runs(), model.requests) == ([], [])


def test_committed_bytecode_can_only_be_deleted(project, model):
    project.commit_files({"__pycache__/a.pyc": "old", "__pycache__/b.pyc": "old"})
    model.script_replies("solo", call_bash("cd __pycache__; echo new > a.pyc; rm b.pyc"), call_finish(done=True))

    run = project.run_scenario()

    assert project.run_git("diff", "--name-status", "main", run.branch) == "D\t__pycache__/b.pyc"
    assert run.rounds[0].reason == "gate met"
