"""Git LFS and other clean and smudge filters, with the real programs."""

import base64
import subprocess

import pytest

from orchestrator import api
from tests.harness import BlockedReply, Project, call_bash, call_finish, get_prompt, get_tool_results
from tests.harness.required_programs import require_programs

pytestmark = pytest.mark.usefixtures("cluster")
KEY = "key-5f1c9a77e3"
CRYPT_SCRIPT = """#!/bin/sh
test -s vault.pass || exit 1
if [ "$1" = clean ]; then base64; else base64 -d; fi
"""


def run_agent_command(project, model, command, **scenario_keys):
    """Return a finished run whose agent ran `command`, and called Finish until it was accepted."""
    model.script_replies("solo", call_bash(command), call_finish(done=True), call_finish(done=True))
    return project.run_scenario(**scenario_keys)


def check_out_branch(project, run):
    project.run_git("switch", "--quiet", run.branch)


def has_object(project, content):
    blob = subprocess.run(["git", "hash-object", "--stdin"], input=content, capture_output=True, text=True).stdout
    return subprocess.run(["git", "cat-file", "-e", blob.strip()], cwd=project.path).returncode == 0


@pytest.fixture
def lfs_project(project):
    require_programs("git-lfs")
    project.run_git("lfs", "install")
    project.run_git("lfs", "track", "*.csv")
    return project.commit_files({"data.csv": "id\n1\n"})


@pytest.fixture
def vault_project(project):
    """Return a project whose filter is a tracked script that needs an untracked key."""
    project.write_files({"crypt": CRYPT_SCRIPT, "vault.pass": KEY, ".gitattributes": "vault/** filter=crypt\n"})
    (project.path / "crypt").chmod(0o755)
    project.run_git("config", "filter.crypt.clean", "./crypt clean")
    project.run_git("config", "filter.crypt.smudge", "./crypt smudge")
    project.write_files({"vault/old.txt": "old secret\n"}).run_git("add", "crypt", ".gitattributes", "vault")
    project.run_git("commit", "--quiet", "--message", "Add the vault")
    return project


def test_edited_lfs_content_is_committed_as_a_pointer(lfs_project, model):
    run = run_agent_command(
        lfs_project, model, "echo 2 >> data.csv; cp data.csv new.csv", gate=[{"command": "grep -x 1 data.csv"}]
    )

    assert run.state == "succeeded"
    for name in ("data.csv", "new.csv"):
        assert lfs_project.read_delivered_file(run, name).splitlines()[-1] == "size 7"
    check_out_branch(lfs_project, run)
    assert (lfs_project.path / "data.csv").read_text() == "id\n1\n2\n"
    assert lfs_project.run_git("log", "--format=%s", "main..") == "Work"
    lfs_project.run_git("lfs", "fsck")


def test_ref_has_the_real_content_of_its_own_commit(lfs_project, model):
    lfs_project.run_git("tag", "first")
    lfs_project.commit_files({"data.csv": "id\n9\n"})

    run = run_agent_command(lfs_project, model, "echo 2 >> data.csv", ref="first")

    check_out_branch(lfs_project, run)
    assert (lfs_project.path / "data.csv").read_text() == "id\n1\n2\n"
    assert lfs_project.run_git("log", "--format=%s", "first..") == "Work"


def test_the_workspaces_git_shows_no_lfs_file_as_changed(lfs_project, model):
    global_config = "git lfs install --skip-repo >/dev/null"

    run_agent_command(lfs_project, model, f"{global_config}; touch data.csv new; git status --short")

    assert get_tool_results(model.requests[-1]) == ["?? new"]


def test_apply_merges_lfs_content_with_a_later_edit(lfs_project, model):
    run = run_agent_command(lfs_project, model, "echo 2 >> data.csv")
    lfs_project.write_files({"data.csv": "# user\nid\n1\n"})

    api.pull_result(run.id, apply=True)

    assert (lfs_project.path / "data.csv").read_text() == "# user\nid\n1\n2\n"


def test_another_clone_gets_lfs_content_that_was_never_pushed(lfs_project, model, tmp_path):
    clone = Project.clone(lfs_project, tmp_path / "clone")
    clone.run_git("remote", "remove", "origin")
    run = run_agent_command(lfs_project.write_files({"draft.csv": "draft\n"}), model, "echo 2 >> data.csv")

    api.pull_result(run.id, into=clone.path)

    check_out_branch(clone, run)
    assert [(clone.path / name).read_text() for name in ("data.csv", "draft.csv")] == ["id\n1\n2\n", "draft\n"]


@pytest.mark.parametrize("cause", ["not downloaded", "over the limit", "URL"])
def test_a_change_to_an_lfs_pointer_is_rejected(lfs_project, model, monkeypatch, cause):
    scenario_keys = {"repo": lfs_project.path.as_uri()} if cause == "URL" else {}
    if cause == "not downloaded":
        lfs_project.write_files({"data.csv": lfs_project.run_git("show", "HEAD:data.csv") + "\n"})
    if cause == "over the limit":
        monkeypatch.setattr("orchestrator.git.content.MAX_LFS_BYTES", 1)

    run = run_agent_command(lfs_project, model, "echo 2 >> data.csv", **scenario_keys)

    assert (run.rounds[0].accepted, api.get_diff(run.id)) == (False, b"")
    assert "The gate will reject your work: it changes data.csv" in get_tool_results(model.requests[-1])[-1]
    assert any("data.csv" in event.text for event in api.list_events(run.id) if event.kind == "note")


def test_no_plaintext_reaches_the_repository(vault_project, model):
    vault_project.write_files({"vault/draft.txt": "draft secret\n"})

    run = run_agent_command(
        vault_project, model, "cat vault/*; echo new secret > vault/new.txt; echo more >> vault/old.txt"
    )

    assert get_tool_results(model.requests[-1]) == ["draft secret\nold secret"]
    expected_contents = {"draft": "draft secret\n", "new": "new secret\n", "old": "old secret\nmore\n"}
    for name, content in expected_contents.items():
        assert base64.b64decode(vault_project.read_delivered_file(run, f"vault/{name}.txt")).decode() == content
    api.pull_result(run.id, apply=True)
    assert {
        name: (vault_project.path / f"vault/{name}.txt").read_text() for name in expected_contents
    } == expected_contents
    assert not any(has_object(vault_project, content) for content in (*expected_contents.values(), "old secret\n"))


def test_the_filters_key_stays_out_of_the_run(vault_project, model, cluster, tmp_path):
    (tmp_path / "shared").mkdir()
    outside_key = tmp_path / "shared/master"
    outside_key.write_text(KEY)
    vault_project.run_git("config", "filter.crypt.clean", f"./crypt clean --key=file:{outside_key}")
    command = f"cat vault.pass {vault_project.path}/vault.pass {outside_key}; git config --list; touch new"

    run = run_agent_command(vault_project, model, command, sandbox={"read": [str(tmp_path / "shared")]})

    assert not any(
        KEY.encode() in request.raw_body or b"./crypt clean" in request.raw_body for request in model.all_requests
    )
    assert "vault.pass" not in vault_project.run_git("ls-tree", "--name-only", run.branch)


@pytest.mark.parametrize(
    ("command", "expected_reason"),
    [
        ("rm .gitattributes", "`filter` rule in .gitattributes"),
        ("echo '* -filter' > vault/.gitattributes; echo new > vault/new", "`filter` rule in vault/.gitattributes"),
        ("echo '*.md filter=crypt' >> .gitattributes", "`filter` rule in .gitattributes"),
        ("mv vault public", "moves or copies vault/old.txt to public/old.txt"),
        ("cp vault/old.txt copy", "moves or copies vault/old.txt to copy"),
        ("echo cat >> crypt", "it changes crypt, which a git filter"),
    ],
)
def test_an_agent_cannot_change_a_filter(vault_project, model, command, expected_reason):
    run = run_agent_command(vault_project, model, command)

    assert not run.rounds[0].accepted
    assert expected_reason in run.rounds[0].reason


def test_other_attributes_may_change(vault_project, model):
    assert run_agent_command(vault_project, model, "echo '*.sh eol=lf' >> .gitattributes").state == "succeeded"


def test_a_filter_that_the_agent_configures_never_runs(vault_project, model, tmp_path):
    command = f"git config filter.crypt.clean 'touch {tmp_path}/ran; cat'; echo new > vault/new.txt"

    run = run_agent_command(vault_project, model, command)

    assert base64.b64decode(vault_project.read_delivered_file(run, "vault/new.txt")) == b"new\n"
    assert not (tmp_path / "ran").exists()


def test_a_failing_filter_delivers_nothing(vault_project, model):
    model.script_replies("solo", call_bash("echo new > vault/new.txt"), call_finish(done=True))
    run_id = vault_project.submit_run()
    (vault_project.path / "vault.pass").unlink()
    api.wait_for_run(run_id)

    with pytest.raises(api.InvalidInputError, match="filter 'crypt' failed"):
        api.pull_result(run_id)

    assert not has_object(vault_project, "new\n")


def test_a_locked_clone_cannot_add_to_the_vault(vault_project, model, tmp_path):
    locked_clone = Project.clone(vault_project, tmp_path / "locked_clone/repo")

    run = run_agent_command(locked_clone, model, "echo new > vault/new.txt")

    assert not run.rounds[0].accepted
    assert "vault/old.txt arrived as git stores them" in get_prompt(model.requests[0])


def test_submit_rejects_uncommitted_work_that_cannot_be_filtered(vault_project, tmp_path):
    locked_clone = Project.clone(vault_project, tmp_path / "locked_clone/repo").write_files(
        {"vault/new.txt": "plaintext"}
    )

    with pytest.raises(api.InvalidInputError, match=r"`filter\.crypt\.clean` is not configured"):
        locked_clone.submit_run()


def test_pull_rejects_a_clone_that_lacks_the_filter(vault_project, model, tmp_path):
    run = run_agent_command(vault_project, model, "echo new > vault/new.txt")
    locked_clone = Project.clone(vault_project, tmp_path / "locked_clone")

    with pytest.raises(api.InvalidInputError, match=r"`filter\.crypt\.clean` is not configured"):
        api.pull_result(run.id, apply=True, into=locked_clone.path)

    assert not (locked_clone.path / "vault/new.txt").exists()


def test_git_crypt_applies_after_the_user_has_switched_branches(project, model):
    require_programs("git-crypt")
    project.commit_files({"readme": "1"}).run_git("branch", "before")
    project.run_git("crypt", "init")
    project.commit_files({".gitattributes": "vault/** filter=git-crypt diff=git-crypt\n", "vault/old.txt": "old\n"})
    model.script_replies("solo", call_bash("cat vault/old.txt vault/old.txt > vault/new.txt"), call_finish(done=True))
    run_id = project.submit_run()
    project.run_git("switch", "--quiet", "before")

    run = api.wait_for_run(run_id)

    assert not has_object(project, "old\nold\n")
    check_out_branch(project, run)
    assert (project.path / "vault/new.txt").read_text() == "old\nold\n"


def test_resume_gets_the_real_content_of_the_users_commit(vault_project, model):
    model.script_replies("solo", call_bash("touch a"), call_finish(done=True), round=1)
    run = vault_project.run_scenario()
    check_out_branch(vault_project, run)
    vault_project.write_files({"vault/old.txt": "by the user\n"}).run_git(
        "commit", "--quiet", "--all", "--message", "Edit"
    )
    vault_project.run_git("switch", "--quiet", "main")
    model.script_replies("solo", call_bash("echo more >> vault/old.txt"), call_finish(done=True))

    api.wait_for_run(api.resume_run(run.id, goal="Append.").id)

    assert base64.b64decode(vault_project.read_delivered_file(run, "vault/old.txt")) == b"by the user\nmore\n"


def test_a_key_next_to_the_filters_script_stays_out_of_the_run(project, model):
    script = CRYPT_SCRIPT.replace("vault.pass", '"$(dirname "$0")/vault.pass"')
    project.commit_files({"tools/crypt": script}).write_files({"tools/vault.pass": KEY})
    project.run_git("config", "filter.crypt.clean", "sh tools/crypt clean")

    run = run_agent_command(project, model, "touch a")

    assert project.run_git("ls-tree", "-r", "--name-only", run.branch).split() == ["a", "tools/crypt"]


def test_lfs_command_arguments_are_not_treated_as_files(lfs_project, model):
    lfs_project.commit_files({"clean": "", "clean.py": ""})

    assert run_agent_command(lfs_project, model, "echo 1 | tee clean clean.py").state == "succeeded"


def test_a_rule_on_another_branch_does_not_apply(lfs_project, model):
    blocked_reply = BlockedReply(call_bash("echo 2 >> data.tsv"))
    model.script_replies("solo", blocked_reply, call_finish(done=True))
    run_id = lfs_project.commit_files({"data.tsv": "1\n"}).submit_run()
    blocked_reply.wait()
    lfs_project.run_git("switch", "--quiet", "--create", "migration")
    lfs_project.run_git("lfs", "track", "*.tsv")

    blocked_reply.release()

    assert lfs_project.read_delivered_file(api.wait_for_run(run_id), "data.tsv") == "1\n2"


def test_a_rule_in_the_git_directory_applies_in_another_clone(project, model, tmp_path):
    project.run_git("config", "filter.crypt.clean", "base64")
    project.write_files({".git/info/attributes": "vault/** filter=crypt\n"}).commit_files({"readme": "1"})
    clone = Project.clone(project, tmp_path / "clone")
    run = run_agent_command(project, model, "mkdir vault; echo secret > vault/new")

    with pytest.raises(api.InvalidInputError, match=r"`filter\.crypt\.clean` is not configured"):
        api.pull_result(run.id, into=clone.path)


def test_submit_rejects_a_rule_in_an_ignored_file(project):
    project.run_git("config", "filter.crypt.clean", "base64")
    project.commit_files(
        {".gitignore": ".gitattributes\n", ".gitattributes": "vault filter=crypt\n", "vault": "secret"}
    )

    with pytest.raises(api.InvalidInputError, match="assigned by an ignored"):
        project.submit_run()
