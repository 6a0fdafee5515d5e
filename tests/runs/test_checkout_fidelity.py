"""Runs, `verify` and the dry run have the checkout's history, and the ignored files that the gate needs."""

import os

from orchestrator import api
from orchestrator.steps.prompts import PromptSection
from tests.harness import call_bash, call_finish, get_prompt, get_tool_results
from tests.harness.polling import wait_for_state

GATE = "git describe --tags | grep v1.0 && grep 42 data/input && cat code >/dev/null"


def prepare_checkout(project):
    project.commit_files({".gitignore": "data"}).run_git("tag", "v1.0")
    return project.commit_files({"code": ""}).write_files({"data/input": "42"})


def test_run_and_verify(cluster, project, model):
    model.script_replies("solo", call_bash(f"{GATE} && echo 1 > code"), call_finish(done=True))

    status = prepare_checkout(project).run_scenario(gate=[{"command": GATE}])

    first_request, second_request = model.list_requests("solo")
    assert status.state == "succeeded"
    assert get_tool_results(second_request)[0].split() == [project.run_git("describe", "--tags"), "42"]
    assert "ignored files of the user's: data." in str(first_request.body)
    assert PromptSection.GIT_HISTORY.value not in str(first_request.body)
    assert api.verify_result(status.id).met


def test_stale_generated_file_needs_review_until_setup_builds_it(cluster, project, model):
    project.commit_files({".gitignore": "tables.py", "schema.py": "good"})
    project.write_files({"tables.py": "good"})
    model.script_replies("solo", call_bash("echo good, edited > schema.py"), call_finish(done=True))

    status = project.run_scenario(gate=[{"command": "cat schema.py && grep good tables.py"}])

    assert status.state == "needs_review"
    assert [item.kind for item in status.review_items] == ["stale_ignored_files"]
    assert "tables.py may be stale after the change to schema.py" in get_prompt(model.list_requests("verifier")[0])
    assert not api.verify_result(status.id).met

    model.script_replies("solo", call_finish(done=True))
    api.resume_run(status.id, setup="cp schema.py tables.py")

    assert wait_for_state(status.id, "succeeded").review_items == []


def test_file_that_was_generated_for_another_commit_than_ref_needs_review(cluster, project, model):
    project.commit_files({".gitignore": "tables.py", "schema.py": "broken", "touched": ""}).run_git("tag", "old")
    project.commit_files({"schema.py": "good"}).write_files({"tables.py": "good"})
    os.utime(project.path / "touched", (1, 1))
    model.script_replies("solo", call_bash("echo 1 > test_new.py"), call_finish(done=True))

    status = project.run_scenario(gate=[{"command": "cat *.py && grep good tables.py"}], ref="old")

    assert status.state == "needs_review"
    assert "tables.py may be stale after the change to schema.py. " in status.review_items[0].description


def test_agent_is_told_of_withheld_history(cluster, project, model, tmp_path):
    hidden_test = "test $(cat answer) = 42\n"
    project.commit_files({"test_answer.sh": hidden_test}).commit_files({"test_answer.sh": "false\n"})
    hidden_directory = tmp_path / "hidden"
    hidden_directory.mkdir()
    (hidden_directory / "test_answer.sh").write_text(hidden_test)
    model.script_replies("solo", call_bash("git log -p"), call_finish(blocked="Stop here"))

    project.run_scenario(gate=[{"test": "sh test_answer.sh", "hidden": str(hidden_directory)}])

    request_text = str(model.list_requests("solo")[-1].body)
    assert "Git has no earlier commits or tags here" in request_text
    assert "cat answer" not in request_text


def test_submit_names_a_withheld_variable(cluster, project, model):
    os.environ["SHOP_URL"] = "value"
    model.script_replies("solo", call_finish(blocked="Stop here"))

    status = project.commit_files().run_scenario(gate=[{"command": 'test -z "$SHOP_URL"'}])

    assert any("commands do not get SHOP_URL" in event.text for event in api.list_events(status.id))


def test_dry_run(project):
    draft = api.draft_scenario(prepare_checkout(project).path, GATE)

    assert draft.dry_run_outcome.startswith("gate met")
    assert "copied from your checkout: data." in draft.notes[-1]
