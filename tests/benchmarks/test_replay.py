"""The replay benchmark, as a command, on a small repository."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from benchmarks.replay.results import Agent, ReplayResult, read_results
from tests.harness import Project, ScriptedModel, call_bash, call_finish
from tests.harness.model import get_tool_results

GATE = "python -m unittest"
FIXED_SOURCE = "def double(number):\n    return 2 * number  # only-in-the-future\n"
TEST_HEADER = "import unittest\nfrom numbers_ import double\n\nclass DoubleTest(unittest.TestCase):\n"
ZERO_TEST = "    def test_zero(self):\n        self.assertEqual(double(0), 0)\n"
THREE_TEST = "    def test_three(self):\n        self.assertEqual(double(3), 6)\n"


class ScriptedReplay(NamedTuple):
    output: str
    result_by_agent: dict[Agent, ReplayResult]
    is_checkout_unchanged: bool


def run_replay(*arguments: object, module: str = "benchmarks.replay", expected_status: int = 0) -> str:
    command = [sys.executable, "-m", module, *map(str, arguments)]
    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert result.returncode == expected_status, result.stdout + result.stderr
    return result.stdout + result.stderr


def create_history(path: Path) -> Project:
    """Return a repository whose last commit fixes a bug, renames a file, and changes a binary file and a mode."""
    project = Project(path).write_files({"pytest.ini": "[pytest]\naddopts = --disable-plugin-autoload\n"})
    project.commit_files({"old.txt": "notes\n", "logo.bin": b"\0\1", "tool.sh": "true\n"})
    project.commit_files(
        {"numbers_.py": "def double(number):\n    return number\n", "test_double.py": TEST_HEADER + ZERO_TEST}
    )
    project.run_git("mv", "old.txt", "new name.txt")
    (path / "tool.sh").chmod(0o755)
    return project.commit_files(
        {"numbers_.py": FIXED_SOURCE, "test_double.py": TEST_HEADER + ZERO_TEST + THREE_TEST, "logo.bin": b"\0\2"}
    )


def read_files(directory: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def scripted_replay(tmp_path_factory: pytest.TempPathFactory) -> ScriptedReplay:
    directory = tmp_path_factory.mktemp("replay")
    checkout = create_history(directory / "repo").path
    original_files = read_files(checkout)
    output = run_replay(checkout, "--commits", 1, "--json", directory / "results.jsonl")
    result_by_agent = {result.agent: result for result in read_results(directory / "results.jsonl")}
    return ScriptedReplay(output, result_by_agent, read_files(checkout) == original_files)


def test_real_diff_is_delivered_exactly(scripted_replay: ScriptedReplay) -> None:
    result = scripted_replay.result_by_agent[Agent.REAL_DIFF]
    assert (result.state, result.has_failing_test, result.has_commit_tree) == ("succeeded", True, True)
    assert "real-diff: 1 of 1 (100%) succeeded, 0 needs_review, 0 thrown away" in scripted_replay.output


def test_comment_has_no_evidence(scripted_replay: ScriptedReplay) -> None:
    status = scripted_replay.result_by_agent[Agent.COMMENT].status
    assert status
    assert [item.kind for item in status.review_items] == ["no_evidence"]
    assert "comment: 0 of 1 (0%) succeeded" in scripted_replay.output


def test_checkout_is_unchanged(scripted_replay: ScriptedReplay) -> None:
    assert scripted_replay.is_checkout_unchanged


def test_different_tree_counts_as_thrown_away(scripted_replay: ScriptedReplay, tmp_path: Path) -> None:
    result = scripted_replay.result_by_agent[Agent.REAL_DIFF]
    results = [result, result.model_copy(update={"has_commit_tree": False})]
    file = tmp_path / "results.jsonl"
    file.write_text("".join(result.model_dump_json(by_alias=True) + "\n" for result in results))
    assert "0 of 1 (0%) succeeded, 0 needs_review, 1 thrown away" in run_replay(file, module="benchmarks.replay.report")


def test_agent_declares_the_paths_that_a_rejection_names(project: Project, tmp_path: Path) -> None:
    project.commit_files({"value": "1\n", "check.sh": "grep -q 1 value\n"})
    project.commit_files({"value": "2\n", "check.sh": "grep -q 2 value\n"})
    run_replay(project.path, "--gate", "sh check.sh", "--agent", "real-diff", "--json", tmp_path / "results.jsonl")
    (result,) = read_results(tmp_path / "results.jsonl")
    assert result.status
    assert [closed_round.accepted for closed_round in result.status.rounds[:2]] == [False, True]
    assert not result.is_thrown_away


def test_commit_on_which_the_command_fails_is_listed(project: Project) -> None:
    project.commit_files().commit_files({"file": ""})
    commit_id = project.run_git("rev-parse", "HEAD")
    output = run_replay(project.path, "--gate", "exit 3")
    assert f"- repo {commit_id[:8]}: `exit 3` fails on the commit: exit status 3" in output


def test_unknown_commit_is_refused(project: Project) -> None:
    project.commit_files()
    assert "has no commit 'v9'" in run_replay(project.path, "--commit", "v9", expected_status=2)


@pytest.mark.usefixtures("cluster")
@pytest.mark.parametrize(("expression", "is_solved"), [("number + number", True), ("number * number", False)])
def test_model_is_scored_by_tests_that_it_cannot_see(
    model: ScriptedModel, tmp_path: Path, expression: str, *, is_solved: bool
) -> None:
    project = create_history(tmp_path / "repo").commit_files({"README": "No test fails without this file.\n"})
    checkout = project.path
    os.environ.update(model.env)
    model.script_replies(
        "solo",
        call_bash(f"git cat-file --batch-all-objects --batch | grep -a -e future -e 'return n'; cat {checkout}/*.py"),
        call_bash(f"sed -i 's/return number/return {expression}/' numbers_.py"),
        call_finish(done=True),
    )
    results_file = tmp_path / "results.jsonl"
    output = run_replay(checkout, "--commits", 2, "--gate", GATE, "--agent", "model", "--json", results_file)
    unscored_result, scored_result = read_results(results_file)
    assert (scored_result.state, scored_result.is_solved) == ("succeeded", is_solved)
    assert unscored_result.state == "skipped"
    assert f"agrees with that score in {int(is_solved)} of 1" in output
    search_output = get_tool_results(model.list_requests("solo")[-1])[0]
    assert "return number" in search_output
    assert "only-in-the-future" not in search_output
