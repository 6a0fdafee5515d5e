"""The result branch: its name, its signatures, the user's commits on it, and other clones."""

import re
import shutil
import subprocess

import pytest

from orchestrator import api
from tests.harness import BlockedReply, Project, call_bash, call_finish, get_tool_results, run_cli, write_file
from tests.harness.required_programs import require_programs

pytestmark = pytest.mark.usefixtures("cluster")


def list_files(project, revision):
    return project.run_git("ls-tree", "-r", "--name-only", revision).split()


def commit_on_branch(project, branch, files):
    """Commit `files` on `branch`, return to main, and return the commit's id."""
    project.run_git("switch", "--quiet", branch)
    project.commit_files(files).run_git("switch", "--quiet", "main")
    return project.run_git("rev-parse", branch)


@pytest.fixture
def first_run(project, model):
    model.script_replies("solo", write_file("a", "1"), call_finish("Add a", done=True), round=1)
    return project.commit_files({"base": "1"}).run_scenario()


def test_resume_builds_on_the_users_commit(first_run, project, model):
    user_commit = commit_on_branch(project, first_run.branch, {"notes": "by the user"})
    model.script_replies("solo", call_bash("cat notes | tee b"), call_finish("Add b", done=True))

    run = api.wait_for_run(api.resume_run(first_run.id, goal="Add b.").id)

    assert (run.state, get_tool_results(model.requests[-1])) == ("succeeded", ["by the user"])
    assert project.run_git("rev-parse", f"{run.branch}^") == user_commit
    assert (
        api.pull_result(run.id).commit == project.run_git("rev-parse", run.branch) == api.verify_result(run.id).commit
    )


def test_resume_builds_on_an_amended_branch(first_run, project, model):
    project.run_git("switch", "--quiet", first_run.branch)
    project.write_files({"a": "amended\n"}).run_git("commit", "--quiet", "--all", "--amend", "--message", "Amended")
    project.run_git("switch", "--quiet", "main")
    model.script_replies("solo", call_bash("cp a b"), call_finish("Add b", done=True))

    run = api.wait_for_run(api.resume_run(first_run.id, goal="Add b.").id)

    assert project.run_git("log", "--format=%s", f"main..{run.branch}").splitlines() == ["Add b", "Amended"]
    assert project.read_delivered_file(run, "b") == "amended"


def test_the_users_change_to_a_test_is_the_new_pin(project, model):
    project.commit_files({"value.py": "x = 0\n", "test_value.py": "from value import x\ndef test_x(): assert x == 1\n"})
    model.script_replies("solo", write_file("value.py", "x = 1"), call_finish(done=True), round=1)
    model.script_replies("solo", write_file("value.py", "x = 2"), call_finish(done=True))
    run = project.run_scenario(gate="python -m pytest -q")
    commit_on_branch(project, run.branch, {"test_value.py": "from value import x\ndef test_x(): assert x == 2\n"})

    run = api.wait_for_run(api.resume_run(run.id, goal="Make my test pass.").id)

    assert (run.state, project.read_delivered_file(run, "value.py")) == ("succeeded", "x = 2")


@pytest.fixture
def diverged_run(project, model, request):
    """Return a run whose second round was accepted after the user had committed `request.param` on its branch."""
    model.script_replies("solo", write_file("a", "1"), call_finish("Add a"), round=1)
    blocked_reply = BlockedReply(write_file("b", "2"))
    model.script_replies("solo", blocked_reply, call_finish("Add b", done=True), round=2)
    model.script_replies("solo", write_file("c", "3"), call_finish("Add c", done=True))
    run_id = project.commit_files({"base": "1"}).submit_run(rounds=2)
    blocked_reply.wait()
    commit_on_branch(project, api.pull_result(run_id).branch, request.param)
    blocked_reply.release()
    return api.wait_for_run(run_id)


@pytest.mark.parametrize("diverged_run", [{"notes": "1"}], indirect=True)
def test_apply_does_not_depend_on_the_branch(diverged_run, project):
    result = run_cli("pull", diverged_run.id, "--apply")

    assert "has commits of your own" in result.stdout
    assert project.run_git("status", "--short").splitlines() == ["?? a", "?? b"]
    assert list_files(project, diverged_run.branch) == ["a", "base", "notes"]


@pytest.mark.parametrize("diverged_run", [{"b": "notes\n"}], indirect=True)
def test_resume_names_a_merge_that_resolves_a_conflict(diverged_run, project):
    with pytest.raises(api.InvalidInputError, match="conflict with the run's later rounds in b") as error_info:
        api.resume_run(diverged_run.id, goal="Add c.")

    project.run_git("switch", "--quiet", diverged_run.branch)
    suggested_commit = re.search(r"git merge (\w+)", str(error_info.value))[1]
    project.run_git("merge", "--quiet", "--no-edit", "-Xours", suggested_commit)
    project.run_git("switch", "--quiet", "main")
    run = api.wait_for_run(api.resume_run(diverged_run.id, goal="Add c.").id)
    assert (project.read_delivered_file(run, "b"), project.read_delivered_file(run, "c")) == ("notes", "3")


def test_branch_name_avoids_a_ref_conflict(project, model):
    project.commit_files().run_git("branch", "orchestrator")
    model.script_replies("solo", write_file("a", "1"), call_finish(done=True))

    submitted = api.submit_run(project.write_scenario())

    assert submitted.branch == f"orchestrator-{submitted.id}"
    assert project.read_delivered_file(api.wait_for_run(submitted.id), "a") == "1"


@pytest.mark.parametrize("unpushed_count", [1, 3])
def test_a_clone_that_lacks_the_base_stays_complete(project, model, tmp_path, unpushed_count):
    clone = Project.clone(project.commit_files({"shared": "1"}), tmp_path / "clone")
    for number in range(unpushed_count):
        project.commit_files({"unpushed": str(number)})
    model.script_replies("solo", write_file("a", "1"), call_finish(done=True))
    run = project.run_scenario()

    api.pull_result(run.id, into=clone.path)

    assert clone.run_git("rev-parse", "--is-shallow-repository") == "false"
    clone.run_git("fsck", "--full")
    assert clone.run_git("merge-base", "main", run.branch) == clone.run_git("rev-parse", "main")
    assert clone.run_git("rev-parse", f"{run.branch}^{{tree}}") == project.run_git(
        "rev-parse", f"{run.branch}^{{tree}}"
    )


def test_an_unrelated_repository_is_rejected(project, model, tmp_path):
    model.script_replies("solo", write_file("a", "1"), call_finish(done=True))
    run = project.commit_files({"base": "1"}).run_scenario(repo=project.path.as_uri())
    unrelated = Project(tmp_path / "unrelated").commit_files({"other": "1"})

    with pytest.raises(api.InvalidInputError, match="shares no history with the run"):
        api.pull_result(run.id, apply=True, into=unrelated.path)

    assert (unrelated.run_git("branch", "--list"), unrelated.run_git("status", "--short")) == ("* main", "")


@pytest.fixture
def sha256_run(project, model):
    shutil.rmtree(project.path / ".git")
    project.run_git("init", "--quiet", "--object-format=sha256")
    model.script_replies("solo", write_file("a", "1"), call_finish(done=True))
    return project.commit_files({"base": "1"}).commit_files().run_scenario()


def test_a_sha256_run_is_pulled_into_an_empty_directory(sha256_run, tmp_path):
    api.pull_result(sha256_run.id, apply=True, into=tmp_path / "empty")

    assert sorted(file.name for file in (tmp_path / "empty").iterdir()) == [".git", "a", "base"]


def test_another_object_format_is_rejected_by_name(sha256_run, tmp_path):
    with pytest.raises(api.InvalidInputError, match="uses sha1 object ids, but the run's repository uses sha256"):
        api.pull_result(sha256_run.id, into=Project(tmp_path / "other").path)


@pytest.fixture
def signing_key(project, tmp_path):
    """Configure the project to sign commits, and return the private key's file."""
    require_programs("ssh-keygen")
    key = tmp_path / "key"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    (tmp_path / "signers").write_text(f"user@localhost {key.with_suffix('.pub').read_text()}")
    project.commit_files({"base": "1"})
    settings = {"gpg.format": "ssh", "user.signingkey": key, "gpg.ssh.allowedSignersFile": tmp_path / "signers"}
    settings |= {"commit.gpgsign": "true", "user.name": "user", "user.email": "user@localhost"}
    for name, value in settings.items():
        project.run_git("config", name, str(value))
    return key


@pytest.mark.usefixtures("signing_key")
def test_every_delivered_commit_is_signed(project, model):
    model.script_replies("solo", write_file("a", "1"), call_finish(), round=1)
    model.script_replies("solo", write_file("b", "1"), call_finish(done=True), round=2)
    run = project.write_files({"uncommitted": "1"}).run_scenario()
    first_tip = project.run_git("rev-parse", run.branch)

    api.wait_for_run(api.resume_run(run.id, rounds=2).id)

    assert project.run_git("log", "--format=%G?", f"main..{run.branch}").split() == ["G", "G", "G"]
    assert project.run_git("rev-parse", f"{run.branch}^") == first_tip


def test_a_result_that_cannot_be_signed_waits_for_pull(project, model, signing_key):
    model.script_replies("solo", write_file("a", "1"), call_finish(done=True))
    hidden_key = signing_key.rename(signing_key.with_name("elsewhere"))

    result = run_cli("submit", project.write_scenario())

    assert "signing failed" in result.stdout
    with pytest.raises(api.ResultNotPulledError):
        api.delete_run("last")
    hidden_key.rename(signing_key)
    assert project.run_git("log", "--format=%G?", f"main..{api.pull_result('last').branch}") == "G"


@pytest.mark.usefixtures("signing_key")
def test_the_first_commit_of_a_new_repository_is_signed(project, model):
    project.run_git("update-ref", "-d", "HEAD")
    model.script_replies("solo", write_file("a", "1"), call_finish(done=True))

    assert project.run_git("log", "--format=%G?", project.run_scenario().branch).split() == ["G", "G"]


@pytest.mark.usefixtures("signing_key")
def test_a_fetched_signed_branch_is_recognized(project, model, tmp_path):
    model.script_replies("solo", write_file("a", "1"), call_finish(done=True))
    run = project.run_scenario()
    clone = Project.clone(project, tmp_path / "clone")
    clone.run_git("branch", run.branch, f"origin/{run.branch}")

    assert api.pull_result(run.id, into=clone.path).commit == project.run_git("rev-parse", run.branch)


def test_a_partial_clone_pulls_a_run_with_an_unpushed_base(project, model, tmp_path):
    project.commit_files({"shared": "1"}).run_git("config", "uploadpack.allowFilter", "true")
    partial = Project.clone(project, tmp_path / "partial", "--filter=blob:none")
    author = (
        Project.clone(project, tmp_path / "author/repo").commit_files({"unpushed": "1"}).commit_files({"unpushed": "2"})
    )
    model.script_replies("solo", write_file("a", "1"), call_finish(done=True))

    branch = api.pull_result(author.run_scenario().id, into=partial.path).branch

    assert list_files(partial, branch) == ["a", "shared", "unpushed"]


def test_a_round_that_the_user_has_dropped_stays_dropped(project, model):
    model.script_replies("solo", write_file("a", "1"), call_finish(), round=1)
    model.script_replies("solo", write_file("dropped", "1"), call_finish(done=True), round=2)
    model.script_replies("solo", write_file("c", "1"), call_finish(done=True))
    run = project.commit_files().run_scenario(rounds=2)
    project.run_git("branch", "--force", run.branch, f"{run.branch}^")

    api.wait_for_run(api.resume_run(run.id, goal="Add c.").id)

    assert list_files(project, run.branch) == ["a", "c"]


@pytest.mark.parametrize("diverged_run", [{"notes": "1"}], indirect=True)
def test_merging_a_succeeded_run_needs_only_the_verifier(diverged_run, project, model):
    request_count = len(model.requests)

    run = api.wait_for_run(api.resume_run(diverged_run.id).id)

    assert (run.state, len(model.requests)) == ("succeeded", request_count)
    assert run.rounds[-1].roles == ["verifier"]
    assert list_files(project, run.branch) == ["a", "b", "base", "notes"]


@pytest.fixture
def run_in_second_round(project, model):
    """Return the id and branch of a run with one accepted round, and the blocked first reply of its second."""
    model.script_replies("solo", write_file("a", "1"), call_finish(), round=1)
    blocked_reply = BlockedReply(write_file("b", "1"))
    model.script_replies("solo", blocked_reply, call_finish(done=True))
    run_id = project.commit_files({"base": "1"}).submit_run(rounds=5)
    blocked_reply.wait()
    return run_id, api.pull_result(run_id).branch, blocked_reply


def test_a_commit_during_a_pause_is_imported(run_in_second_round, project):
    run_id, branch, blocked_reply = run_in_second_round
    api.pause_run(run_id)
    commit_on_branch(project, branch, {"notes": "1"})

    api.resume_run(run_id)
    blocked_reply.release()

    assert list_files(project, api.wait_for_run(run_id).branch) == ["a", "b", "base", "notes"]


def test_a_branch_that_is_being_rebased_is_not_moved(run_in_second_round, project):
    run_id, branch, blocked_reply = run_in_second_round
    project.run_git("-c", "sequence.editor=sed -i s/^pick/edit/", "rebase", "--interactive", "main", branch)
    project.write_files({"a": "amended"}).run_git("commit", "--quiet", "--all", "--amend", "--message", "Amended")

    blocked_reply.release()
    api.wait_for_run(run_id)

    project.run_git("rebase", "--continue")
    assert project.run_git("show", f"{branch}:a") == "amended"


def test_the_users_commit_keeps_a_benchmark_improvement(project, model):
    model.script_replies("solo", write_file("size", "5"), call_finish(), round=1)
    gate = [{"benchmark": "echo size: $(cat size)", "metric": "size", "better": "lower"}]
    run = project.commit_files({"size": "10\n"}).run_scenario(gate=gate)
    commit_on_branch(project, run.branch, {"README": "1"})

    assert api.wait_for_run(api.resume_run(run.id).id).state == "succeeded"


def test_apply_skips_changes_from_a_rebase(first_run, project, model):
    project.commit_files({"base": "2"}).run_git("rebase", "main", first_run.branch)
    project.run_git("switch", "--quiet", "main")
    model.script_replies("solo", write_file("b", "1"), call_finish(done=True))
    api.wait_for_run(api.resume_run(first_run.id, goal="Add b.").id)
    project.commit_files({"base": "3"})

    api.pull_result(first_run.id, apply=True)

    assert project.run_git("status", "--short").splitlines() == ["?? a", "?? b"]


def test_apply_changes_the_current_linked_work_tree(first_run, project, tmp_path):
    project.run_git("worktree", "add", "--quiet", "-b", "linked", str(tmp_path / "linked"))

    run_cli("pull", first_run.id, "--apply", cwd=tmp_path / "linked")

    assert ((tmp_path / "linked/a").exists(), (project.path / "a").exists()) == (True, False)
