"""`verify --onto` and `resume --onto`, when the user's branch has moved since the run began."""

import pytest

from orchestrator import api
from tests.harness import get_prompt, run_cli
from tests.runs.shell_tasks import BASE_FILES, GATE, build_file_command, run_goal_as_command

pytestmark = pytest.mark.usefixtures("cluster")
ADD_A = build_file_command("alpha")


@pytest.fixture
def finish_run(project, model):
    project.commit_files(BASE_FILES)
    model.responder = run_goal_as_command

    def run_goal(goal, **scenario_keys):
        return project.run_scenario(goal=goal, gate=GATE, **scenario_keys)

    return run_goal


def resume_onto(run, ref="main", **options):
    return api.wait_for_run(api.resume_run(run.id, onto=ref, **options).id)


def get_commits(project, *revisions):
    return project.run_git("rev-parse", *revisions).split()


def test_clean_rebase_needs_no_model(finish_run, project, model):
    run = finish_run(f"{ADD_A}; echo run >> notes.txt")
    project.run_git("mv", "notes.txt", "renamed.txt")
    project.commit_files({"tests/test_base.sh": "test -f renamed.txt\n"})
    request_count = len(model.all_requests)
    assert api.verify_result(run.id, onto="main").met

    status = resume_onto(run)

    assert (status.state, len(model.all_requests)) == ("succeeded", request_count)
    assert get_commits(project, f"{run.branch}^@") == get_commits(project, "main")
    assert project.read_delivered_file(status, "renamed.txt") == "first\nrun"
    assert (status.evidence.fail_to_pass_count, status.evidence.diff_stat.files) == (1, 3)
    assert status.evidence.review == run.evidence.review
    assert api.resume_run(run.id, onto="main").rounds == status.rounds
    assert sorted(api.pull_result(run.id, apply=True).files) == ["alpha", "renamed.txt", "tests/test_alpha.sh"]


def test_agent_repairs_what_fails_on_the_new_base(finish_run, project, model):
    run = finish_run(f"{ADD_A}\necho alpha >> index")
    project.commit_files({"index": "", "tests/test_index.sh": "test ! -f alpha || grep alpha index\n"})
    assert api.verify_result(run.id).met
    assert "tests/test_index.sh fails" in run_cli("verify", run.id, "--onto", "main", expected_status=1).stdout

    status = resume_onto(run)

    assert (status.state, project.read_delivered_file(status, "index")) == ("succeeded", "alpha")
    assert "tests/test_index.sh fails" in get_prompt(model.requests[-1])
    assert len(model.list_requests("verifier", round=3)) == 2


def test_branch_keeps_the_result_until_a_conflict_is_resolved(finish_run, project, model):
    run = finish_run(f"{ADD_A}; echo run >> notes.txt\ntrue")
    expected_commits = get_commits(project, run.branch)
    expected_diff = api.get_diff(run.id)
    project.commit_files({"notes.txt": "first\nupstream\n"})
    project.run_git("commit", "--amend", "--message", f"Add a note for ghp_{'aB3dE6gH9' * 4}")
    project.commit_files({"unrelated.txt": ""})

    assert resume_onto(run).state == "exhausted"

    verification = api.verify_result(run.id, onto="main")
    assert (verification.met, verification.standing.checks) == (False, ())
    assert "conflicts with commit" in verification.reason
    prompt = get_prompt(model.list_requests("solo", round=3)[0])
    assert "The base has moved" in prompt
    assert "the run changes:\n- Add a note for REDACTED\n" in prompt
    assert (get_commits(project, run.branch), api.get_diff(run.id)) == (expected_commits, expected_diff)
    project.commit_files({"notes.txt": "first\n"})
    status = resume_onto(run)
    assert project.read_delivered_file(status, "notes.txt") == "first\nrun"
    assert get_commits(project, f"{run.branch}^@") == get_commits(project, "main")


def test_second_apply_adds_only_the_repair(finish_run, project):
    project.write_files({"notes.txt": "first\nuncommitted\n"})
    run = finish_run(f"{ADD_A}; sed -i '1i run' notes.txt\necho repaired > alpha", review=False)
    api.pull_result(run.id, apply=True)
    project.write_files({"tests/test_repair.sh": "test ! -f alpha || grep repaired alpha\n"})
    project.run_git("add", "tests/test_repair.sh")
    project.run_git("commit", "--quiet", "--message", "Work by the user")
    resume_onto(run)

    api.pull_result(run.id, apply=True)

    assert (project.path / "notes.txt").read_text() == "run\nfirst\nuncommitted\n"
    assert (project.path / "alpha").read_text() == "repaired\n"


def test_users_commits_stay_in_the_history(finish_run, project):
    run = finish_run(ADD_A)
    project.run_git("switch", "--quiet", run.branch)
    (user_commit,) = get_commits(project.commit_files({"user.txt": "user"}), "HEAD")
    project.run_git("switch", "--quiet", "main")
    project.commit_files({"upstream.txt": "upstream"})

    status = resume_onto(run)

    assert get_commits(project, f"{run.branch}^@") == [user_commit, *get_commits(project, "main")]
    assert project.run_git("diff", "--name-only", "main", run.branch).split() == [
        "alpha",
        "tests/test_alpha.sh",
        "user.txt",
    ]
    assert status.state == "succeeded"


def test_users_change_to_a_protected_file_is_not_rebased(finish_run, project):
    run = finish_run(ADD_A, review=False, protect="notes.txt")
    project.run_git("switch", "--quiet", run.branch)
    project.commit_files({"notes.txt": "user"}).run_git("switch", "--quiet", "main")
    project.commit_files({"upstream.txt": "upstream"})

    with pytest.raises(api.InvalidInputError, match=r"protected notes\.txt"):
        api.resume_run(run.id, onto="main")


def test_earlier_goals_test_is_no_evidence_for_the_next(finish_run, project):
    run = finish_run(ADD_A, review=False)
    project.commit_files({"upstream.txt": "upstream"})

    status = resume_onto(run, goal="echo more >> notes.txt")

    assert (status.state, [item.kind for item in status.review_items]) == ("needs_review", ["no_evidence"])


def test_approval_holds_after_a_clean_rebase(finish_run, project):
    run = finish_run("echo more >> notes.txt", review=False)
    api.approve_run(run.id)
    project.commit_files({"upstream.txt": "upstream"})

    assert resume_onto(run).state == "succeeded"


def test_run_from_a_url_fetches_the_new_base(finish_run, project):
    run = finish_run(ADD_A, repo=project.path.as_uri())
    project.commit_files({"upstream.txt": "upstream"})

    status = resume_onto(run)
    api.pull_result(run.id, into=project.path)

    assert (status.state, get_commits(project, f"{run.branch}^@")) == ("succeeded", get_commits(project, "main"))
