"""Runs that start from a named commit, and runs that need no scenario file."""

import json

import pytest

from orchestrator import api
from tests.harness import WRITE_AND_FINISH, call_bash, get_prompt, get_tool_results, run_cli

pytestmark = pytest.mark.usefixtures("cluster")


@pytest.fixture
def tagged_project(project):
    """Return a project whose tag `release` is one commit behind its working tree's commit."""
    project.commit_files({"version": "1", "AGENTS.md": "Use tabs."})
    project.run_git("tag", "--annotate", "--message", "Release", "release")
    return project.commit_files({"version": "2", "AGENTS.md": "Use spaces."}).write_files({"draft": "unfinished"})


@pytest.mark.parametrize("is_url", [False, True])
def test_run_starts_from_ref(tagged_project, model, is_url):
    model.script_replies("solo", call_bash("ls; cat version"), WRITE_AND_FINISH)
    repo = tagged_project.path.as_uri() if is_url else str(tagged_project.path)

    run = tagged_project.run_scenario(repo=repo, ref="release")
    api.pull_result(run.id, into=tagged_project.path)

    assert get_tool_results(model.requests[-1]) == ["AGENTS.md\nversion\n1"]
    assert "Use tabs." in get_prompt(model.requests[0])
    assert tagged_project.run_git("rev-parse", f"{run.branch}^") == tagged_project.run_git("rev-parse", "main^")


@pytest.mark.parametrize("ref", ["missing", "--all", "^main", "main:version"])
def test_ref_that_is_no_commit_is_refused(tagged_project, ref):
    with pytest.raises(api.InvalidInputError, match=r"ref: '.*' is not a branch, tag or commit"):
        tagged_project.submit_run(ref=ref)


def test_goal_option_detects_the_gate(project, model):
    project.commit_files({"Makefile": "test:\n\ttest -f result\n"})
    model.script_replies("solo", WRITE_AND_FINISH)

    status = json.loads(run_cli("submit", "--goal", "Write the result.", "--json", cwd=project.path).stdout)

    assert (status["state"], status["evidence"]["newly_met_checks"]) == ("succeeded", ["make test"])
    assert project.run_git("status", "--porcelain") == ""


def test_goal_without_detectable_gate_is_refused(project):
    with pytest.raises(api.InvalidInputError, match="No test command was found"):
        api.detect_scenario("Do it.", project.commit_files({"notes.txt": "text"}).path)
