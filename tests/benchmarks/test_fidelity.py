"""The benchmark that compares the gate with the shell."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.fidelity import count_tests

TEST_SOURCE = """import os, unittest
class Test(unittest.TestCase):
    def test_passes(self): pass
    def test_variable(self): os.environ["SHOP_URL"]
"""


@pytest.mark.parametrize(
    "output",
    [
        "collected 6 items\n=== 1 failed, 3 passed, 2 skipped in 0.12s ===",
        "Ran 6 tests in 0.1s\n\nFAILED (errors=1, skipped=2)",
        " Test Files  1 failed (1)\n      Tests  \x1b[31m1 failed\x1b[0m | 3 passed (4)",
        "  3 passing (5ms)\n  1 failing",
        "# tests 4\n\u2139 pass 3\n# fail 1",
        "--- FAIL: TestA (0s)\n    --- PASS: TestA/b (0s)\n--- PASS: TestB (0s)\n--- PASS: TestC (0s)",
        "test result: FAILED. 3 passed; 1 failed; 0 ignored",
        "Tests run: 2, Failures: 0, Errors: 0, Skipped: 0, Time: 1 s\nTests run: 5, Failures: 0, Errors: 1, Skipped: 1",
    ],
)
def test_summary_is_counted(output):
    assert count_tests(output) == (3, 1)


def test_difference_is_reported(project, tmp_path):
    project.commit_files({"test_shop.py": TEST_SOURCE})
    os.environ["SHOP_URL"] = "value"
    case = {"repo": str(project.path), "check": {"test": "python -m unittest test_shop"}}
    (tmp_path / "cases.yaml").write_text(json.dumps({"cases": [case, case | {"sandbox": {"env": ["SHOP_URL"]}}]}))
    command = [sys.executable, "-m", "benchmarks.fidelity", tmp_path / "cases.yaml"]

    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)

    assert result.returncode == 1
    assert "| 0, 2, 0 | 1, 1, 1 | no |" in result.stdout
    assert "| 0, 2, 0 | 0, 2, 0 | yes |" in result.stdout
