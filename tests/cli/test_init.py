"""`orchestrator init`, as a user runs it."""

import pytest

from orchestrator import api
from tests.harness import call_finish, get_prompt, reply_with_text, run_cli
from tests.harness.terminal import Terminal

TESTS_THAT_WRITE_A_FILE = "def test_one(): open('artifact', 'w').close()\ndef test_two(): assert False\n"


def read_all_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def test_goal_option_needs_no_model(project, model):
    project.commit_files({"test_it.py": TESTS_THAT_WRITE_A_FILE})

    output = run_cli("init", "--goal", "yes: # fix it", cwd=project.path, env=model.env).stdout

    assert "1 of 2 tests pass" in output
    scenario = api.load_scenario(project.path / "scenario.yaml")
    assert (scenario.goal, scenario.repo) == ("yes: # fix it", str(project.path))
    assert scenario.gate[0].test == "python -m pytest -q"
    assert not model.requests


def test_only_change_is_a_new_scenario_file(project):
    project.commit_files({"scenario.yaml": "existing"}).write_files({"test_it.py": TESTS_THAT_WRITE_A_FILE})
    files_before = read_all_files(project.path)

    output = run_cli("init", "--goal", "Fix it", cwd=project.path).stdout

    assert "1 of 2 tests pass" in output
    (project.path / "scenario-2.yaml").unlink()
    assert read_all_files(project.path) == files_before


def test_asks_for_goal_without_api_key(project):
    run_cli("init", "--gate", "none", "--mode", "Team", cwd=project.path, input="Review it\n")

    scenario = api.load_scenario(project.path / "scenario.yaml")
    assert (scenario.goal, scenario.mode, scenario.unverified) == ("Review it", "team", True)


def test_coordinator_gate_gets_a_dry_run(project, model):
    project.commit_files({"test.sh": "true"})
    proposal = {"goal": "Add a changelog.", "gate": [{"command": "ls CHANGELOG"}]}
    model.script_replies(
        "coordinator",
        reply_with_text("What is missing?\x1b]0;title\x07"),
        reply_with_text("Sure?"),
        call_finish(scenario=proposal),
    )

    output = run_cli("init", cwd=project.path, env=model.env, input="A changelog\n").stdout

    assert "What is missing?" in output
    assert "\x1b" not in output
    assert "No such file" in output
    assert all(text in get_prompt(model.requests[-1]) for text in ("bash test.sh", "A changelog", "user has left"))
    assert api.load_scenario(project.path / "scenario.yaml").gate[0].command == "ls CHANGELOG"


def test_declined_sprint_is_saved_but_not_started(tmp_path, model):
    model.script_replies("brainstormer", reply_with_text("For whom?"), call_finish(brief="A hive log for beekeepers."))

    output = run_cli("init", "--mode", "sprint", "log", cwd=tmp_path, env=model.env, input="Beekeepers\nn\n").stdout

    assert "Start the sprint now?" in output
    scenario = api.load_scenario(tmp_path / "scenario.yaml")
    assert (scenario.goal, scenario.mode, scenario.repo) == ("A hive log for beekeepers.", "sprint", f"{tmp_path}/log")
    assert api.list_runs() == []


def test_config_is_converted_without_running_its_command(project, tmp_path):
    config_file = project.path.parent / "loop.conf"
    config_file.write_text('PROJECT_DIR=repo\nGOAL="Fix it"\nVERIFY_CMD="echo tried"\nSLEEP=5\n')

    output = run_cli("init", config_file, "--output", tmp_path / "out.yaml").stdout

    assert "Not carried over: SLEEP" in output
    assert "Trying" not in output
    assert api.load_scenario(tmp_path / "out.yaml").repo == str(project.path)


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (["--goal", "Fix it"], "No test command was found"),
        (["--goal", "Fix it", "--gate", "true", "--output", "existing.yaml"], "already exists"),
        (["--mode", "sprnt"], "Did you mean 'sprint'"),
    ],
)
def test_invalid_input_writes_nothing(project, arguments, expected_message):
    files_before = read_all_files(project.write_files({"existing.yaml": "existing"}).path)

    assert expected_message in run_cli("init", *arguments, cwd=project.path, expected_status=2).stderr
    assert read_all_files(project.path) == files_before


def test_failing_test_is_offered_but_not_listed(project):
    project.commit_files({"test_it.py": TESTS_THAT_WRITE_A_FILE})

    output = run_cli("init", "--goal", "Fix it", cwd=project.path).stdout

    assert "known_failures:\n  - test_it.py::test_two\n" in output
    assert api.load_scenario(project.path / "scenario.yaml").known_failures == ()


def test_known_failure_option_must_match_a_failing_test(project):
    project.commit_files({"test_it.py": TESTS_THAT_WRITE_A_FILE})
    arguments = ("init", "--goal", "Add a feature", "--known-failure")

    error = run_cli(*arguments, "*test_one", cwd=project.path, expected_status=2).stderr
    run_cli(*arguments, "*test_two", cwd=project.path)

    assert "'*test_one' matches no failing test" in error
    assert api.load_scenario(project.path / "scenario.yaml").known_failures == ("*test_two",)


def test_known_failures_are_requested_in_a_terminal(project):
    project.commit_files({"test_it.py": TESTS_THAT_WRITE_A_FILE})

    with Terminal("init", cwd=project.path) as terminal:
        terminal.wait_for_text("Goal")
        terminal.enter_line("Add a feature")
        terminal.wait_for_text("Ids, files")
        terminal.enter_line("test_other.py")
        terminal.wait_for_text(r"matches no failing test[\s\S]*Ids, files")
        terminal.enter_line("all")
        assert terminal.wait_for_exit() == 0

    assert api.load_scenario(project.path / "scenario.yaml").known_failures == ("test_it.py::test_two",)
