"""A test that passes on a rerun is flaky. Two tests with one name, of which one fails, are never a pass."""

import json
import sys

import pytest

from tests.gate.junit_reports import COPY_CHECK, build_case, build_failed_case, build_project, build_report
from tests.harness.bytecode import compile_pytest_bytecode
from tests.harness.gates import replace_text
from tests.harness.project import Project
from tests.harness.workspaces import run_installer

FAILED = build_failed_case("a")
PASSED = build_case("a")
FLAKY_NOTE = "flaky: 1 test passed only on a rerun: "
FLAKY_PYTHON_TEST = """attempts = []
def test_flaky():
    attempts.append(1)
    assert len(attempts) > 1
"""
JEST_DUPLICATE_NAMES = """const calc = require('./calc');
test('works', () => expect(calc.value).toBe(2));
test('works', () => expect(calc.value).toBeDefined());
"""


def get_counts(verdict):
    return verdict.gate_status.met, verdict.gate_status.passed, verdict.gate_status.failed


@pytest.mark.parametrize(
    "report",
    [
        build_report(build_case("a", "<flakyFailure><system-out/></flakyFailure>")),
        build_report(build_case("a", "<flakyError/>")),
        build_report(PASSED, PASSED, attributes='name="custom" tests="1"'),
    ],
    ids=["flakyFailure", "flakyError", "empty attempts"],
)
def test_passing_rerun_is_a_flaky_pass(create_gate, report):
    verdict = create_gate(build_project(report), [COPY_CHECK]).base_verdict

    assert get_counts(verdict) == (True, 1, 0)
    assert verdict.notes == (f"{FLAKY_NOTE}calc::a",)


@pytest.mark.parametrize(
    "cases", [(FAILED, FAILED, PASSED), (FAILED, PASSED, PASSED)], ids=["repeated cases", "gotestsum parent test"]
)
def test_repeated_case_is_a_rerun_if_a_canary_test_fails_the_command(create_gate, cases):
    files = build_project(build_report(*cases)) | {"test_a.py": "def test_a():\n    pass\n"}
    files["runner.sh"] = f"grep 'def test__' test_a.py && exit 1\n{files['runner.sh']}"

    verdict = create_gate(files, [COPY_CHECK]).base_verdict

    assert get_counts(verdict) == (True, 1, 0)
    assert verdict.notes == (f"{FLAKY_NOTE}calc::a",)


def test_repeated_case_is_a_failure_if_nothing_verifies_the_exit_status(create_gate):
    """Gradle with `ignoreFailures` writes this report for two tests with one display name, and exits with 0."""
    verdict = create_gate(build_project(build_report(FAILED, PASSED)), [COPY_CHECK]).base_verdict

    assert (verdict.gate_status.met, verdict.gate_status.failed) == (False, 1)


def test_unverified_rerun_of_a_passing_test_is_a_regression(create_gate):
    gate = create_gate(build_project(build_report(PASSED)), [COPY_CHECK])

    assert not gate.evaluate_change({"reports/a.xml": build_report(FAILED, PASSED)}).accepted


@pytest.mark.parametrize(
    ("report", "exit_status", "expected_failed_count"),
    [
        (build_report(build_case("a", "<failure/><rerunFailure/>")), 0, 1),
        (build_report(build_case("a", "<failure/><flakyFailure/>")), 0, 1),
        (build_report(FAILED, PASSED), 1, 1),
        (build_report(PASSED, FAILED), 0, 1),
        (build_report(FAILED, build_case("a", "<skipped/>")), 0, 1),
        (build_report(FAILED, PASSED, build_failed_case("b")), 0, 2),
        (f"<testsuites>{build_report(FAILED)}{build_report(PASSED)}</testsuites>", 0, 1),
        (build_report(FAILED.replace("<testcase", '<testcase file="other.js"'), PASSED), 0, 1),
    ],
    ids=[
        "every rerun fails",
        "flaky tests count as failed",
        "runner fails",
        "failure comes last",
        "skipped afterwards",
        "runner ignores another failure",
        "different suites",
        "different files",
    ],
)
def test_failure_is_not_a_rerun(create_gate, report, exit_status, expected_failed_count):
    verdict = create_gate(build_project(report, exit_status), [COPY_CHECK]).base_verdict

    assert (verdict.gate_status.met, verdict.gate_status.failed, verdict.notes) == (False, expected_failed_count, ())


@pytest.mark.parametrize("suffix", ["|| true", "| cat", "; exit 0"])
def test_failure_counts_if_the_command_discards_the_exit_status(create_gate, suffix):
    check = {**COPY_CHECK, "test": f"sh runner.sh {suffix}"}

    assert get_counts(create_gate(build_project(build_report(FAILED, PASSED), 1), [check]).base_verdict) == (
        False,
        1,
        1,
    )


def test_failure_counts_if_the_runner_ignored_a_failure_on_the_base(create_gate):
    gate = create_gate(build_project(build_report(FAILED, FAILED)), [COPY_CHECK])

    verdict = gate.evaluate_change({"reports/a.xml": build_report(FAILED, PASSED)})

    assert (verdict.gate_status.met, verdict.gate_status.failed) == (False, 1)


@pytest.mark.parametrize("base_cases", [(FAILED, FAILED, FAILED), (FAILED, PASSED)], ids=["failed", "passed"])
def test_reruns_that_are_no_longer_needed_are_not_missing(create_gate, base_cases):
    gate = create_gate(build_project(build_report(*base_cases, build_failed_case("b")), exit_status=1), [COPY_CHECK])

    verdict = gate.evaluate_change({"reports/a.xml": build_report(PASSED, build_case("b")), "status": "0\n"})

    assert (verdict.accepted, verdict.gate_status.met) == (True, True)


def test_passing_test_that_shares_its_name_may_not_break(create_gate):
    gate = create_gate(build_project(build_report(PASSED, PASSED)), [COPY_CHECK])

    assert not gate.evaluate_change({"reports/a.xml": build_report(FAILED, PASSED)}).accepted


@pytest.mark.network
def test_jest_tests_with_one_name_stay_failed_behind_a_script_that_always_exits_0(create_node_gate):
    package = {"scripts": {"test": "jest --reporters=jest-junit || true"}}
    files = {"calc.js": "exports.value = 1;\n", "a.test.js": JEST_DUPLICATE_NAMES, "package.json": json.dumps(package)}

    gate = create_node_gate(files, [{"test": "npm test", "junit": "junit.xml"}])

    assert (gate.base_verdict.gate_status.met, gate.base_verdict.gate_status.failed) == (False, 1)


@pytest.fixture(scope="module")
def rerun_environment(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("rerunfailures") / "project")
    run_installer(project, f"uv venv -q --python {sys.executable}; uv pip install -q pytest pytest-rerunfailures")
    compile_pytest_bytecode(project.path / ".venv")
    return project.path / ".venv"


@pytest.fixture(params=[{}, {"junit": "out.xml"}], ids=["hooks", "junit"])
def create_rerun_gate(request, rerun_environment, create_gate, monkeypatch):
    monkeypatch.setenv("PATH", str(rerun_environment / "bin"), prepend=":")
    check = {"test": "pytest -q --reruns 2 --junitxml=out.xml", **request.param}
    return lambda files: create_gate(files, [check])


@pytest.mark.network
def test_pytest_rerun_is_a_flaky_pass(create_rerun_gate):
    verdict = create_rerun_gate({"test_a.py": FLAKY_PYTHON_TEST}).base_verdict

    assert get_counts(verdict) == (True, 1, 0)
    assert verdict.notes[0].startswith(FLAKY_NOTE)


@pytest.mark.network
def test_pytest_attempts_of_a_failing_test_count_once(create_rerun_gate):
    gate = create_rerun_gate({"calc.py": "N = 1\n", "test_a.py": "import calc\ndef test_n(): assert calc.N == 2\n"})

    assert get_counts(gate.base_verdict) == (False, 0, 1)
    assert get_counts(gate.evaluate_change({"calc.py": replace_text("1", "2")})) == (True, 1, 0)
