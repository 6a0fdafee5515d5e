"""Per-test reports from the runners that tox starts."""

from tests.harness.reports import get_base_run

TOX_CONFIG = """[testenv]
skip_install = true
set_env = PYTHONPATH = {tox_root}/src
commands = python -m unittest test_calc
"""
TEST = "import calc, unittest\nclass Calc(unittest.TestCase):\n    def test_one(self): self.assertEqual(calc.ONE, 1)\n"


def test_unittest_reports_behind_tox(create_gate):
    files = {"tox.ini": TOX_CONFIG, "src/calc.py": "ONE = 2\n", "test_calc.py": TEST}

    run = get_base_run(create_gate(files, "VIRTUALENV_NO_SEED=1 python -m tox -e py"))

    assert run.tests == {"test_calc.py::Calc::test_one": "failed"}, run.output
    assert run.finished
