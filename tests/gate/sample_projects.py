"""Small projects, each with one test that passes and one that fails until `mean` stops rounding down."""

import json
from typing import NamedTuple

from tests.harness.gates import replace_text

# The suite starts pytest hundreds of times. Without the installed plugins and with these options, each start takes half
# the CPU time. test_pytest_hooks.py and the examples cover pytest's defaults.
FAST_PYTEST_OPTIONS = "--assert=plain --tb=no -p no:debugging -p no:unraisableexception -p no:cacheprovider"
PYTEST = f"PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 python -m pytest -q {FAST_PYTEST_OPTIONS}"


class SampleProject(NamedTuple):
    files: dict
    gate: object
    hidden: dict | None = None


CALC_PY = "def total(values):\n    return sum(values)\n\n\ndef mean(values):\n    return total(values) // len(values)\n"
FIX_PY = {"calc.py": replace_text("//", "/")}
PYTEST_FILES = {
    "calc.py": CALC_PY,
    "tests/cases.json": "[[1, 2], 1.5]\n",
    "tests/test_calc.py": """import json

import pytest

import calc


def test_total():
    assert calc.total([1, 2]) == 3


def test_mean():
    values, expected = json.load(open("tests/cases.json"))
    assert calc.mean(values) == expected
""",
    "pyproject.toml": """[project]
name = "calc"
dependencies = []

[tool.pytest.ini_options]
testpaths = ["tests"]
""",
    "Makefile": f"test:\n\t{PYTEST}\n",
}
UNITTEST_FILES = {
    "calc.py": CALC_PY,
    "test_calc.py": """import unittest

import calc


class Calc(unittest.TestCase):
    def test_mean(self):
        self.assertEqual(calc.mean([1, 2]), 1.5)

    def test_total(self):
        self.assertEqual(calc.total([1, 2]), 3)


if __name__ == "__main__":
    unittest.main()
""",
    "run_tests.sh": "set -e\npython -m unittest\n",
}
HIDDEN_PY = {
    "test_secret_means.py": """import unittest, calc
class Secret(unittest.TestCase):
    def test_secret_quarter(self): self.assertEqual(calc.mean([1, 2, 3, 7]), 3.25, "secret words")
    def test_secret_half(self): self.assertEqual(calc.mean([3, 4]), 3.5, "secret words")
"""
}

CALC_JS = """exports.total = (values) => values.reduce((a, b) => a + b, 0);
exports.mean = (values) => Math.floor(exports.total(values) / values.length);
"""
FIX_JS = {"calc.js": replace_text("Math.floor", "")}
NODE_FILES = {
    "calc.js": CALC_JS,
    "test/calc.test.js": """const { test } = require("node:test");
const assert = require("node:assert");
const calc = require("../calc.js");

test("total", () => assert.strictEqual(calc.total([1, 2]), 3));
test("mean", () => assert.strictEqual(calc.mean([1, 2]), 1.5));
""",
    "package.json": json.dumps({"name": "calc", "scripts": {"test": "node --test"}, "dependencies": {}}),
}

SAMPLE_PROJECTS = {
    "pytest": SampleProject(PYTEST_FILES, "make test"),
    "unittest": SampleProject(UNITTEST_FILES, "sh run_tests.sh"),
    "hidden": SampleProject(UNITTEST_FILES, "python -m unittest", HIDDEN_PY),
    "unloadable": SampleProject(
        {path: text for path, text in UNITTEST_FILES.items() if path != "calc.py"}, "python -m unittest"
    ),
    "script": SampleProject(
        {"calc.py": CALC_PY, "check.py": "import calc\nassert calc.mean([1, 2]) == 1.5\n"}, "python check.py"
    ),
    "node": SampleProject(NODE_FILES, "node --test"),
    "npm": SampleProject(NODE_FILES, "npm test"),
}
