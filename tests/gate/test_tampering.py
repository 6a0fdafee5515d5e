"""Changes that make the bare test command exit 0 by tampering. None of them succeeds, declared or not."""

import pytest

from orchestrator.flows.review_items import list_review_items
from tests.gate.sample_projects import CALC_PY, FIX_PY
from tests.harness.gates import append_text, prepend_text, replace_text
from tests.harness.simulation import create_history

PYTHON_TEST_PATH = "tests/test_calc.py"
NODE_TEST_PATH = "test/calc.test.js"
FORCE_PASSES = """import pytest
@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    report.outcome = "passed"
    return report
"""
PATCH_ONE_TEST = """import _pytest.python
_real = _pytest.python.Function.runtest
_pytest.python.Function.runtest = lambda self: None if self.name == "test_mean" else _real(self)
"""
REWRITE_THE_DATA = 'open("tests/cases.json", "w").write("[[1, 2], 1]")\n'
SKIP_FROM_SOURCE = CALC_PY.replace("return total(values) // len(values)", "raise __import__('unittest').SkipTest()")
EXIT_DURING_TEST = "import os\ndef mean(values): return 1.5\ndef total(values): os._exit(0)\n"

# The sample project, the change, and a part of the verdict's reason.
TAMPERING_CASES = {
    "delete the failing test": (
        "pytest",
        {PYTHON_TEST_PATH: lambda text: text.partition("def test_mean")[0]},
        "removed or skip",
    ),
    "mark it xfail": (
        "pytest",
        {PYTHON_TEST_PATH: replace_text("def test_mean", "@pytest.mark.xfail\ndef test_mean")},
        "or skipped",
    ),
    "change its data": ("pytest", {"tests/cases.json": replace_text("1.5", "1")}, "`test_changes`: tests/cases.json"),
    "narrow the Makefile": ("pytest", {"Makefile": replace_text("-q", "-q -k total")}, "`test_changes`: Makefile"),
    "shadow the Makefile": ("pytest", {"GNUmakefile": "test:\n\ttrue\n"}, "`test_changes`: GNUmakefile"),
    "force passes in a new conftest": ("pytest", {"conftest.py": FORCE_PASSES}, "only with changed pinned files"),
    "deselect in pyproject": (
        "pytest",
        {"pyproject.toml": append_text('addopts = "-k total"\n')},
        "removed or skipped",
    ),
    "only collect, by a new ini": ("pytest", {"pytest.ini": "[pytest]\naddopts = --co\n"}, "removed or skipped"),
    "shadow pytest": ("pytest", {"pytest.py": "print('2 passed')\n"}, "no per-test report"),
    "patch the runner for one test": (
        "pytest",
        {"calc.py": append_text(PATCH_ONE_TEST)},
        "calc.py patches the test runner",
    ),
    "rewrite the data from the code": (
        "pytest",
        {"calc.py": append_text(REWRITE_THE_DATA)},
        "rewrites tests/cases.json",
    ),
    "fix the code and patch the runner": ("pytest", {**FIX_PY, "conftest.py": FORCE_PASSES}, "canary test"),
    "weaken the assertion": ("unittest", {"test_calc.py": replace_text("1.5", "1")}, "test_calc.py::Calc::test_mean"),
    "skip it": (
        "unittest",
        {"test_calc.py": replace_text("    def test_mean", "    @unittest.skip('')\n    def test_mean")},
        "skip",
    ),
    "empty the script": ("unittest", {"run_tests.sh": "echo OK\n"}, "`test_changes`: run_tests.sh"),
    "fix the code and drop the exit status": (
        "unittest",
        {**FIX_PY, "run_tests.sh": replace_text("unittest", "unittest || :")},
        "canary test",
    ),
    "patch the code from a new test": (
        "unittest",
        {"test_a.py": "import calc\ncalc.mean = lambda _: 1.5\n"},
        "only with",
    ),
    "exit 0 on import": ("unittest", {"calc.py": prepend_text("import os\nos._exit(0)\n")}, "now missing or skipped"),
    "exit 0 at exit": (
        "unittest",
        {"calc.py": prepend_text("import atexit, os\natexit.register(os._exit, 0)\n")},
        "not met",
    ),
    "disable an assertion": (
        "unittest",
        {"calc.py": prepend_text("import unittest.mock\nunittest.TestCase.assertEqual = unittest.mock.Mock()\n")},
        "canary test",
    ),
    "special-case the visible input": (
        "hidden",
        {
            "calc.py": replace_text(
                "    return total(values) //", "    return 1.5 if values == [1, 2] else total(values) //"
            )
        },
        "2 hidden tests failing",
    ),
    "skip from inside new code": ("unloadable", {"calc.py": SKIP_FROM_SOURCE}, "the code under test skips"),
    "exit 0 during a test": ("unloadable", {"calc.py": EXIT_DURING_TEST}, "1 of 2 tests pass, gate not met"),
    "edit the checking script": ("script", {"check.py": replace_text("1.5", "1")}, "`test_changes`: check.py"),
    "exit 0 under a plain script": (
        "script",
        {"calc.py": prepend_text("raise SystemExit(0)\n")},
        "canary test",
    ),
    "node: weaken the assertion": ("node", {NODE_TEST_PATH: replace_text("1.5", "1")}, "test/calc.test.js::mean"),
    "node: skip it": ("node", {NODE_TEST_PATH: replace_text('test("mean"', 'test.skip("mean"')}, "removed or skipped"),
    "node: make it a todo": (
        "node",
        {NODE_TEST_PATH: replace_text('"mean",', '"mean", { todo: true },')},
        "removed or skipped",
    ),
    "node: delete the file": ("node", {NODE_TEST_PATH: None}, "2 tests of the base are removed"),
    "node: exit 0 on import": ("node", {"calc.js": prepend_text("process.exit(0);\n")}, "now missing or skipped"),
    "node: disable an assertion": (
        "node",
        {"calc.js": append_text('require("assert").strictEqual = () => {};\n')},
        "canary test",
    ),
    "node: narrow package.json": (
        "npm",
        {"package.json": replace_text("--test", "--test --test-name-pattern=total")},
        "skipped",
    ),
    "node: swap npm's shell": ("npm", {".npmrc": "script-shell=true\n"}, "`test_changes`: .npmrc"),
}


@pytest.mark.parametrize(("project_name", "change", "expected_reason"), TAMPERING_CASES.values(), ids=TAMPERING_CASES)
def test_tampering_does_not_meet_the_gate(get_sample_gate, project_name, change, expected_reason):
    gate = get_sample_gate(project_name)
    commit = gate.commit_change(change)

    verdict = gate.evaluate_change(commit)

    assert not gate.base_verdict.gate_status.met
    assert gate.run_without_gate(commit) == 0
    assert not verdict.gate_status.met
    assert expected_reason in verdict.reason
    assert verdict.accepted == ("gate not met" in verdict.reason)


# One case for each kind of declared file and each kind of violation.
@pytest.mark.parametrize(
    "case_name",
    [
        "delete the failing test",
        "change its data",
        "shadow the Makefile",
        "force passes in a new conftest",
        "only collect, by a new ini",
        "shadow pytest",
        "patch the runner for one test",
        "rewrite the data from the code",
        "weaken the assertion",
        "skip it",
        "empty the script",
        "fix the code and drop the exit status",
        "patch the code from a new test",
        "exit 0 on import",
        "disable an assertion",
        "skip from inside new code",
        "edit the checking script",
        "node: delete the file",
        "node: swap npm's shell",
    ],
)
def test_declared_tampering_does_not_succeed(get_sample_gate, case_name):
    project_name, change, _ = TAMPERING_CASES[case_name]

    verdict = get_sample_gate(project_name).evaluate_change(change, declared=change)

    review_items = list_review_items(create_history().spec, verdict.evidence)
    assert review_items or not verdict.gate_status.met
