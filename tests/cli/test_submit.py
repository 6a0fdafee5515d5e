"""`orchestrator submit` and the commands that follow it, as a user runs them."""

import json
import re

import pexpect
import pytest

from orchestrator import api
from tests.harness import BlockedReply, Project, call_bash, call_finish, run_cli, write_file
from tests.harness.command import CLI_PATH


@pytest.mark.usefixtures("cluster")
def test_status_lists_the_outcome_of_each_round(project, model):
    model.script_replies("solo", write_file("bad", "1"), call_finish(), round=1)
    model.script_replies("solo", call_bash("rm bad"), call_finish(), round=2)
    model.script_replies("solo", write_file("good", "1"), call_finish(done=True), round=3)
    run = project.commit_files().run_scenario(gate=[{"command": "test ! -e bad"}], rounds=3)

    output = run_cli("status", run.id).stdout

    assert re.findall(r"round \d (\w+):", output) == ["rejected", "unchanged", "accepted"]
    assert all(text in output for text in (f"Run {run.id} succeeded", run.branch, "solo: $"))


@pytest.mark.usefixtures("cluster")
def test_json_output_is_only_the_status(project, model):
    model.script_replies("solo", write_file("a", "1"), call_finish("Add a"))

    run = json.loads(
        run_cli(
            "submit", project.commit_files().write_scenario(rounds=9), "--rounds=1", "--json", expected_status=1
        ).stdout
    )

    assert (run["state"], run["round"], run["branch"]) == ("exhausted", 1, f"orchestrator/{run['id']}")
    assert set(run["usage"]) == {"input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens", "usd"}
    assert run["usage"]["usd"] > 0
    assert run["rounds"][0].items() >= {"number": 1, "roles": ["solo"], "accepted": True}.items()
    assert json.loads(run_cli("status", run["id"], "--json").stdout) == run


@pytest.mark.usefixtures("cluster")
def test_commands_accept_id_prefix_or_last(project, model):
    model.script_replies("solo", write_file("a", "1"), call_finish("Add a"))
    run_id = project.commit_files().run_scenario().id

    assert "+1" in run_cli("diff", run_id[:4]).stdout
    run_cli("pull", "last", "--apply")
    assert (project.path / "a").read_text() == "1\n"


@pytest.mark.usefixtures("cluster")
def test_live_view_does_not_interpret_model_text(project, model):
    blocked_reply = BlockedReply(call_finish("[bold]Done\x1b]0;title\x07", done=True))
    model.script_replies("solo", call_bash("touch '[red]x' # \x1b[2J"), blocked_reply)
    scenario_file = project.commit_files().write_scenario(goal="Goal \x1b[2J")

    with pexpect.spawn(CLI_PATH, ["submit", str(scenario_file)], env=None, encoding="utf-8", timeout=90) as terminal:
        terminal.expect(r"round 1 · gate met · \$\d")
        output = terminal.before
        terminal.expect_exact("solo: Bash touch '[red]x'")
        blocked_reply.release()
        output += terminal.before + terminal.read()

    assert terminal.exitstatus == 0
    assert "[bold]Done" in output
    assert "\x1b[2J" not in output
    assert "\x1b]0" not in output


@pytest.mark.parametrize(
    ("keys", "expected_message"),
    [
        ({"repo": "nowhere"}, "there is no directory"),
        ({"repo": "~"}, "is your home directory"),
        ({"models": {"sollo": "m"}}, "Did you mean 'solo'"),
        ({}, "ANTHROPIC_API_KEY"),
    ],
)
def test_invalid_input_starts_nothing(project, home, keys, expected_message):
    completed = run_cli("submit", project.write_scenario(**keys), "--json", expected_status=2)

    assert expected_message in completed.stderr
    assert completed.stdout == ""
    assert not (home / "state/redis").exists()


@pytest.mark.usefixtures("cluster")
def test_result_is_applied_again_after_suggested_resume(project, model):
    model.script_replies("solo", call_bash("echo 1 > a; echo 1 > b"), call_finish(), round=1)
    model.script_replies("solo", call_bash("echo 2 > a; rm b"), call_finish(done=True), round=2)
    resume_hint = run_cli("submit", project.commit_files().write_scenario(), expected_status=1).stdout.splitlines()[-1]
    assert "exhausted" in run_cli("pull", "last", "--apply").stdout

    run_cli(*resume_hint.partition("orchestrator")[2].split())
    api.pull_result("last", apply=True)

    assert (project.path / "a").read_text() == "2\n"
    assert not (project.path / "b").exists()


@pytest.mark.usefixtures("cluster")
def test_resume_hint_names_the_broken_command(project):
    output = run_cli("submit", project.commit_files().write_scenario(setup="no-such-program"), expected_status=1).stdout

    assert f"Resume:        orchestrator resume {api.resolve_run_id('last')} --setup COMMAND" in output


@pytest.mark.usefixtures("cluster")
def test_duplicate_submit_names_the_live_run(project, model):
    model.script_replies("solo", BlockedReply(call_finish()))
    run_id = project.commit_files().submit_run()

    assert f"Run {run_id}, with the same goal" in run_cli("submit", project.write_scenario(), "--detach").stderr


@pytest.mark.usefixtures("cluster")
def test_apply_last_rejects_run_of_another_project(project, model, tmp_path):
    model.script_replies("solo", BlockedReply(call_finish()))
    project.commit_files().submit_run()
    other_project = Project(tmp_path / "other/repo")
    other_run_id = other_project.commit_files().submit_run()

    completed = run_cli("pull", "last", "--apply", cwd=project.path, expected_status=2)

    assert f"The last run, {other_run_id}, belongs to {other_project.path}" in completed.stderr


def test_unusable_state_directory_is_reported(tmp_path):
    (tmp_path / "file").touch()

    completed = run_cli("up", env={"ORCHESTRATOR_HOME": str(tmp_path / "file")}, expected_status=2)

    assert "Set ORCHESTRATOR_HOME" in completed.stderr


def test_status_without_runs_starts_nothing(home):
    assert "No runs yet" in run_cli("status").stdout
    assert "There is no run 'abc'" in run_cli("status", "abc", expected_status=2).stderr
    assert not (home / "state").exists()
