"""A known failure excuses only itself, and not the rest of the check's command."""

import pytest

from tests.gate.sample_projects import NODE_FILES, PYTEST, PYTEST_FILES, UNITTEST_FILES
from tests.harness.gates import append_text

LINT_COMMAND = "test ! -e forbidden"


def assert_lint_decides(gate):
    verdict = gate.evaluate_change({"forbidden": ""})

    assert (gate.base_verdict.gate_status.met, gate.base_verdict.gate_status.failed) == (True, 1)
    assert not verdict.accepted
    assert "was met and now fails" in verdict.reason


@pytest.mark.parametrize(
    ("files", "command"), [(PYTEST_FILES, PYTEST), (UNITTEST_FILES, "python -m unittest")], ids=["pytest", "unittest"]
)
def test_command_after_a_python_runner_decides(get_shared_gate, files, command):
    assert_lint_decides(get_shared_gate(files, f"{command} && {LINT_COMMAND}", known_failures=["*mean"]))


@pytest.mark.parametrize("command", ["jest", "vitest run --globals"])
def test_command_after_a_javascript_runner_decides(create_node_gate, command):
    files = {"package.json": "{}", "a.test.js": "test('good', () => {});\ntest('bad', () => expect(1).toBe(2));\n"}

    assert_lint_decides(create_node_gate(files, f"node_modules/.bin/{command} && {LINT_COMMAND}", known_failures=["*"]))


def test_crash_after_the_report_is_a_regression(get_shared_gate):
    gate = get_shared_gate(UNITTEST_FILES, f"python -m unittest && {LINT_COMMAND}", known_failures=["*mean"])

    assert not gate.evaluate_change(
        {"calc.py": append_text("import atexit, os\natexit.register(os._exit, 1)\n")}
    ).accepted


@pytest.mark.parametrize(("suffix", "is_met"), [("", True), (f" && {LINT_COMMAND}", False)])
def test_runner_that_keeps_its_exit_code_must_be_the_last_command(create_gate, suffix, is_met):
    verdict = create_gate(NODE_FILES, f"node --test{suffix}", known_failures=["*mean"]).base_verdict

    assert verdict.gate_status.met == is_met
    assert any("a check of its own" in note for note in verdict.notes) != is_met
