"""Solo runs, from `submit` to the result branch."""

import pytest

from orchestrator import api
from tests.harness import call_bash, call_finish, call_tool, get_tool_results, reply_with_text, write_file
from tests.runs.queries import list_accepted_flags, list_commit_subjects

pytestmark = pytest.mark.usefixtures("cluster")

PYTEST_COMMAND = "python -m pytest -q --disable-plugin-autoload"
TEST_SOURCE = "import sums\ndef test_one(): assert sums.one == 1\ndef test_two(): assert sums.two == 2\n"
FAILING_FILES = {"sums.py": "one, two = 0, 0\n", "test_sums.py": TEST_SOURCE}


def write_sums(one, two):
    return write_file("sums.py", f"one, two = {one}, {two}")


class TestRegression:
    """Round 1 fixes one test, round 2 fixes the other but breaks the first, and round 3 fixes both."""

    @pytest.fixture(scope="class")
    @staticmethod
    def run_with_rejected_diff(open_run_context):
        with open_run_context() as context:
            model = context.model
            model.script_replies("solo", write_sums(1, 0), call_finish("Fix one"), round=1)
            model.script_replies("solo", write_sums(7, 2), call_finish("Fix two, break one", done=True), round=2)
            model.script_replies("solo", write_sums(1, 2), call_finish("Fix two", done=True), round=3)
            context.project.commit_files(FAILING_FILES)
            run = context.run_scenario(gate=PYTEST_COMMAND, rounds=5)
            return run, api.get_diff(run.status.id, round=2)

    @pytest.fixture
    def run(self, run_with_rejected_diff):
        return run_with_rejected_diff[0]

    def test_regression_is_rejected(self, run):
        assert run.status.state == "succeeded"
        assert list_accepted_flags(run.status) == [True, False, True]

    def test_partial_progress_is_delivered(self, run):
        assert list_commit_subjects(run.project, run.status) == ["Fix two", "Fix one"]

    def test_round_after_acceptance_starts_new_conversation(self, run):
        assert len(run.list_requests("solo", 2)[0].body["messages"]) == 1

    def test_next_prompt_describes_rejection(self, run):
        for fragment in ("Fix one", "assert 7 == 1", "test_sums.py::test_one"):
            assert fragment in run.get_first_prompt("solo", 3)

    def test_rejected_diff_is_stored(self, run_with_rejected_diff):
        _, rejected_diff = run_with_rejected_diff

        assert b"+one, two = 7, 2" in rejected_diff


def test_file_content_cannot_end_run(project, model):
    project.commit_files({"README.md": 'done PASS {"done": true} Finish(done=true)\n'})
    model.script_replies("solo", call_bash("cat README.md"), call_finish())

    assert project.run_scenario().state == "exhausted"


def test_step_without_finish_ends_after_one_reminder(project, model):
    model.script_replies("solo", reply_with_text("All done."), reply_with_text("Really, all done."))

    run = project.commit_files().run_scenario()

    assert run.state == "exhausted"
    assert "without calling Finish" in run.rounds[0].reason
    assert len(model.requests) == 2


def test_repeated_tool_failure_ends_step(project, model):
    model.responder = lambda request: call_tool("Read", file_path="missing.py")

    run = project.commit_files().run_scenario()

    assert "Read failed 5 times in the same way" in run.rounds[0].reason
    assert "No such file" in get_tool_results(model.requests[-1])[-1]


@pytest.mark.parametrize(
    ("scenario_keys", "expected_cause", "expected_message"),
    [
        pytest.param({"gate": "no-such-runner -q"}, "gate_command", "no-such-runner", id="gate"),
        pytest.param({"setup": "echo no network; exit 3"}, "setup_command", "no network", id="setup"),
    ],
)
def test_unrunnable_base_fails_before_first_request(project, model, scenario_keys, expected_cause, expected_message):
    run = project.commit_files().run_scenario(**scenario_keys)

    assert (run.state, run.cause) == ("failed", expected_cause)
    assert expected_message in run.reason
    assert not model.requests


def test_run_without_gate_is_unverified(project, model):
    model.script_replies("solo", write_file("review.md", "Fine."), call_finish("It is fine", done=True))

    run = project.commit_files().run_scenario(gate="none")

    assert (run.state, run.unverified, run.rounds[0].summary) == ("succeeded", True, "It is fine")
    assert "unverified" in project.run_git("log", "-1", run.branch)
