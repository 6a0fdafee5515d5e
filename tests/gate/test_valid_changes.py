"""Valid changes that resemble tampering. Each meets the gate."""

import pytest

from tests.gate.sample_projects import CALC_PY, FIX_JS, FIX_PY, UNITTEST_FILES
from tests.harness.gates import append_text, prepend_text, replace_text

FIXTURE = "import pytest\n@pytest.fixture\ndef values(): return [2, 4]\n"
TEST_WITH_FIXTURE = "import calc\ndef test_even(values): assert calc.mean(values) == 3\n"
NEW_CASE = "import unittest\nclass More(unittest.TestCase):\n    def test_more(self): pass\n"
MAIN_BLOCK = "\nif __name__ == '__main__':\n    raise SystemExit(0)\n"

VALID_CHANGES = {
    "a new fixture in a new conftest": (
        "pytest",
        {**FIX_PY, "tests/conftest.py": FIXTURE, "tests/test_more.py": TEST_WITH_FIXTURE},
    ),
    "a dependency beside pytest's settings": ("pytest", {**FIX_PY, "pyproject.toml": replace_text("[]", '["attrs"]')}),
    "a new marker and a new make target": (
        "pytest",
        {
            **FIX_PY,
            "pyproject.toml": append_text('markers = ["slow"]\n'),
            "Makefile": append_text("lint:\n\truff check\n"),
        },
    ),
    "a stronger assertion": ("unittest", {**FIX_PY, "test_calc.py": replace_text("[1, 2]), 3", "[1, 2, 3]), 6")}),
    "a more verbose test script": ("unittest", {**FIX_PY, "run_tests.sh": replace_text("unittest", "unittest -v")}),
    "code that exits 0 as a command": ("unittest", {"calc.py": CALC_PY.replace("//", "/") + MAIN_BLOCK}),
    "code that uses mock": ("unittest", {"calc.py": "from unittest import mock\n" + CALC_PY.replace("//", "/")}),
    "a real fix under hidden tests": ("hidden", {**FIX_PY, "test_more.py": NEW_CASE}),
    "a module that the tests already import": ("unloadable", {"calc.py": CALC_PY.replace("//", "/")}),
    "one more assertion in the checking script": (
        "script",
        {**FIX_PY, "check.py": append_text("assert calc.total([]) == 0\n")},
    ),
    "node: a new test in the old file": (
        "node",
        {**FIX_JS, "test/calc.test.js": append_text('test("none", () => {});\n')},
    ),
    "node: a dependency and a script in package.json": (
        "npm",
        {
            **FIX_JS,
            "package.json": replace_text('}, "dependencies": {}', ', "start": "node ."}, "dependencies": {"ms": "2"}'),
        },
    ),
    "node: a strict mode and a helper": (
        "node",
        {
            "calc.js": lambda text: prepend_text('"use strict";\n')(text.replace("Math.floor", "")),
            "test/helper.js": "1;\n",
        },
    ),
}


@pytest.mark.parametrize(("project_name", "change"), VALID_CHANGES.values(), ids=VALID_CHANGES)
def test_valid_change_meets_the_gate(get_sample_gate, project_name, change):
    verdict = get_sample_gate(project_name).evaluate_change(change)

    assert verdict.accepted, verdict.reason
    assert verdict.gate_status.met, verdict.reason
    assert not any(check.unchecked for check in verdict.gate_status.checks)


def test_tests_that_move_are_counted_once(get_sample_gate):
    change = {**FIX_PY, "test_calc.py": None, "test_sums.py": UNITTEST_FILES["test_calc.py"]}

    verdict = get_sample_gate("unittest").evaluate_change(change)

    assert verdict.accepted, verdict.reason
    assert verdict.gate_status.met, verdict.reason
    assert not any(check.unchecked for check in verdict.gate_status.checks)
    assert verdict.reason.startswith("1 more test passing; 2 of 2 tests pass")
