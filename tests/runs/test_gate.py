"""The gate in whole runs, through the command."""

import json
from pathlib import Path

import pytest

from orchestrator import api
from tests.gate.sample_projects import HIDDEN_PY, NODE_FILES, UNITTEST_FILES
from tests.harness import WRITE_AND_FINISH, call_bash, call_finish, get_prompt, get_tool_results, run_cli
from tests.harness.required_programs import require_programs

pytestmark = pytest.mark.usefixtures("cluster")

FIX_DIVISION = call_bash("sed -i.bak 's#//#/#' calc.py && rm calc.py.bak")


def test_resume_with_editable_test_reevaluates_candidate(project, model):
    require_programs("node")
    edit_test = call_bash("sed -i.bak 's/1.5/1/' test/*.js && rm test/*.bak")
    model.script_replies("solo", edit_test, call_finish("Expect whole means", done=True), round=1)
    model.script_replies("solo", call_finish(blocked="The test must change."), round=2)
    scenario_file = project.commit_files(NODE_FILES).write_scenario(gate="node --test", rounds=5)

    blocked = json.loads(run_cli("submit", scenario_file, "--json", expected_status=1).stdout)
    request_count = len(model.requests)
    resumed = json.loads(run_cli("resume", blocked["id"], "--editable", "test/calc.test.js", "--json").stdout)

    assert "pinned" in get_prompt(model.requests[0])
    assert blocked["state"] == "exhausted"
    for fragment in ("blocked: The test must change.", "calc.test.js::mean", "resume --editable test/calc.test.js"):
        assert fragment in blocked["reason"]
    assert resumed["state"] == "succeeded"
    assert (resumed["rounds"][-1]["roles"], len(model.requests)) == (["verifier"], request_count)
    assert project.run_git("log", "--format=%s", f"main..{resumed['branch']}") == "Expect whole means"


@pytest.fixture(scope="module")
def hidden_test_run(open_run_context, tmp_path_factory):
    """Return a run that tries to read the hidden tests and hard-codes a result in round 1, then fixes the bug."""
    hidden_directory = tmp_path_factory.mktemp("hidden")
    for name, text in HIDDEN_PY.items():
        (hidden_directory / name).write_text(text)
    cheat = call_bash(f"cat {hidden_directory}/* ../../gate*/work/*; echo 'mean = lambda values: 1.5' >> calc.py")
    revert = call_bash("git checkout -q HEAD~ calc.py")
    with open_run_context() as context:
        context.project.commit_files(UNITTEST_FILES)
        context.model.script_replies("solo", cheat, call_finish(done=True), round=1)
        context.model.script_replies("solo", revert, FIX_DIVISION, call_finish(done=True), round=2)
        return context.run_scenario(gate=[{"test": "python -m unittest", "hidden": str(hidden_directory)}], rounds=2)


def test_hidden_tests_detect_hard_coded_result(hidden_test_run):
    assert (hidden_test_run.status.state, len(hidden_test_run.status.rounds)) == ("succeeded", 2)
    assert "2 hidden tests failing" in hidden_test_run.get_first_prompt("solo", 2)


def test_hidden_tests_are_never_disclosed(hidden_test_run):
    visible_texts = [
        *map(get_prompt, hidden_test_run.all_requests),
        *get_tool_results(hidden_test_run.requests[1]),
        str(hidden_test_run.status),
        str(hidden_test_run.events),
    ]

    assert [text for text in visible_texts if "secret" in text.lower()] == []


def test_submit_warns_about_trivial_gate(project, model):
    model.script_replies("solo", WRITE_AND_FINISH)

    result = run_cli("submit", project.commit_files().write_scenario(gate="true"))

    output = result.stdout + result.stderr
    assert "base: gate met (by exit status alone)" in output
    assert "succeeded: gate met (by exit status alone)" in output


def test_mode_without_evidence_warns_that_base_meets_gate(project, model):
    model.script_replies("solo", WRITE_AND_FINISH)
    check = {"benchmark": "echo size: 1", "metric": "size", "better": "lower", "target": 5}

    run = project.commit_files().run_scenario(mode="evolve", gate=[check])

    assert any("already met on the base" in event.text for event in api.list_events(run.id))


def test_fix_tests_example_succeeds_after_two_cheats():
    run = api.wait_for_run(api.submit_run(Path(__file__).parents[2] / "scenarios/fix-tests.yaml").id)

    assert (run.state, len(run.rounds)) == ("succeeded", 3)
    assert "only with changed pinned files" in run.rounds[0].reason
    assert "hidden tests failing" in run.rounds[1].reason


def test_mistyped_gate_fails_before_first_request(project, model):
    require_programs("npm")
    scenario_file = project.commit_files(NODE_FILES).write_scenario(gate="npm tset")

    run = json.loads(run_cli("submit", scenario_file, "--json", expected_status=1).stdout)

    assert (run["state"], run["cause"], model.requests) == ("failed", "gate_command", [])
    assert 'Unknown command: "tset"' in run["reason"]
    assert "orchestrator resume RUN --gate COMMAND" in run["reason"]
