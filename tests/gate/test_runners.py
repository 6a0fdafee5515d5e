"""Per-test results and canary tests, with real runners."""

import pytest

from orchestrator.errors import RunAbortedError
from tests.gate.junit_reports import build_case, build_report
from tests.gate.sample_projects import FIX_PY, NODE_FILES, PYTEST, PYTEST_FILES, UNITTEST_FILES
from tests.harness.gates import replace_text

RUST_LIBRARY = """pub fn mean(values: &[f64]) -> f64 {
    (values.iter().sum::<f64>() / values.len() as f64).floor()
}

#[cfg(test)]
mod tests {
    #[test]
    fn mean() {
        assert_eq!(super::mean(&[1.0, 2.0]), 1.5);
    }
}
"""
UNITTEST_EDGE_CASES = """import os, subprocess, sys, unittest
class Odd(unittest.TestCase):
    def test_parts(self):
        for n in (0, 1):
            with self.subTest(n): self.assertTrue(n)
    @unittest.expectedFailure
    def test_known(self): self.fail()
    def test_nested(self): subprocess.run([sys.executable, "test_calc.py"])
class Unready(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise unittest.SkipTest
    def test_never(self): pass
"""


def get_test_counts(verdict):
    return verdict.gate_status.passed, verdict.gate_status.failed


def test_pytest_reports_behind_a_script_with_its_own_options(create_gate):
    files = {
        **PYTEST_FILES,
        "Makefile": "test:\n\tsh ci.sh\n",
        "ci.sh": f"export PYTHONPATH=src\n{PYTEST} -k total --junitxml=a.xml\n{PYTEST} -x -k 'mean or late'\n",
        "tests/test_late.py": "def test_late(): pass\n",
        "tests/test_broken.py": "import missing\n",
    }
    files["src/calc.py"] = files.pop("calc.py")

    assert get_test_counts(create_gate(files, "make test").base_verdict) == (2, 2)


def test_unittest_reports_each_edge_case_once(create_gate):
    gate = create_gate({**UNITTEST_FILES, "test_odd.py": UNITTEST_EDGE_CASES}, "python -m unittest --failfast test_odd")

    assert get_test_counts(gate.base_verdict) == (1, 1)


def test_node_reports_beside_the_projects_own_reporter(create_gate):
    suite = (
        "const { describe, it } = require('node:test');\ndescribe('a', () => { it('b', () => {}); it('b', () => {}) });"
    )
    gate = create_gate({**NODE_FILES, "test/suite.test.js": suite}, "node --test --test-reporter=dot")

    assert get_test_counts(gate.base_verdict) == (3, 1)


@pytest.mark.parametrize("command", ["python -m nose2", "make test"])
def test_missing_runner_aborts_the_run(create_gate, command):
    files = {"Makefile": "test:\n\tnose2\n"}
    with pytest.raises(RunAbortedError, match=r"can't run.*nose2"):
        create_gate(files, command)


def test_sprint_starts_from_an_empty_base(create_gate):
    gate = create_gate({}, "make test", mode="sprint", setup="test -f Makefile")
    app_files = {**UNITTEST_FILES, "Makefile": "test:\n\tPYTHONPATH=. python -m unittest\n"}

    assert not gate.base_verdict.gate_status.met
    assert get_test_counts(gate.evaluate_change(app_files)) == (1, 1)
    assert gate.evaluate_change({**app_files, "calc.py": FIX_PY["calc.py"](app_files["calc.py"])}).gate_status.met


class TestJunitReport:
    PASSING_REPORT = "\ufeff" + build_report(build_case("TestMean"), attributes="")

    @pytest.fixture
    def gate(self, get_shared_gate):
        report = "\ufeff" + build_report(build_case("[build failed]", "<error/>"), attributes="")
        check = {"test": "mkdir -p out; cp result out/a.xml || true", "junit": "out/*.xml"}
        return get_shared_gate({"result": report}, [check])

    def test_build_error_is_not_a_missing_test(self, gate):
        assert gate.evaluate_change({"result": self.PASSING_REPORT}).gate_status.met

    def test_committed_report_is_ignored(self, gate):
        assert "no per-test report" in gate.evaluate_change({"result": None, "out/a.xml": self.PASSING_REPORT}).reason


class TestCargo:
    @pytest.fixture
    def gate(self, get_shared_gate):
        manifest = '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n'
        return get_shared_gate({"Cargo.toml": manifest, "src/lib.rs": RUST_LIBRARY}, "cargo test --lib --offline")

    def test_inline_tests_are_pinned(self, gate):
        verdict = gate.evaluate_change({"src/lib.rs": replace_text("1.5", "1.0")})

        assert "passes only with changed pinned files" in verdict.reason

    def test_fix_meets_the_gate(self, gate):
        assert gate.evaluate_change({"src/lib.rs": replace_text(".floor()", "")}).reason.endswith(
            "1 of 1 tests pass, gate met"
        )
