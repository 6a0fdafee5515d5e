"""The gate's extra runs execute only the tests that they need, unless a new test can affect the others."""

import pytest

from tests.gate.sample_projects import FIX_JS, PYTEST
from tests.harness.gates import append_text, prepend_text, replace_text

LOG_PATH = "../../../../writable/runs"
"""A file in the harness's `writable_directory`, relative to the workspace."""
FILES = {
    "calc.py": """SETTINGS = {"scale": [1]}
def scale(x): return x * SETTINGS["scale"][0]
def halve(x): return x // 2
""",
    "test_a.py": "import calc\ndef test_first(): assert calc.halve(2) == 1\n",
    "test_b.py": f"""import calc
def test_scale():
    open("{LOG_PATH}", "a").write(".")
    assert calc.scale(2) == 2
""",
}
FIX_HALVE = {"calc.py": replace_text("//", "/")}
NEW_TEST = "def test_odd(): assert calc.halve(1) == 0.5\n"
BREAK_SCALE = replace_text("[1]}", "[3]}")
READ_OVERRIDE = "import os\ndef scale(x): return x if os.path.exists('flag') or os.getenv('FLAG') else 0\n"


@pytest.fixture
def gate(get_shared_gate):
    return get_shared_gate(FILES, PYTEST)


@pytest.mark.parametrize(
    ("test_change", "expected_test"),
    [
        ({"test_b.py": append_text(NEW_TEST)}, "test_b.py::test_odd"),
        ({"test_aa.py": f"import calc\n{NEW_TEST}"}, "test_aa.py::test_odd"),
        ({"test_a.py": replace_text("== 1", "== 1 == 2 * calc.halve(1)")}, "test_a.py::test_first"),
    ],
    ids=["in the same file", "in a new file", "an extended test"],
)
def test_unchanged_test_runs_once(gate, test_change, expected_test):
    log_file = gate.writable_directory / "runs"
    log_file.write_text("")

    verdict = gate.evaluate_change(FIX_HALVE | test_change)

    assert (verdict.gate_status.met, verdict.evidence.fail_to_pass) == (True, (expected_test,))
    assert log_file.read_text() == "."


@pytest.mark.parametrize(
    ("source_change", "test_change"),
    [
        (BREAK_SCALE, append_text("def test_new(): calc.scale = abs\n")),
        (BREAK_SCALE, append_text("def test_new(): calc.SETTINGS['scale'][0] = 1\n")),
        (BREAK_SCALE, append_text("def test_new(request): request.session.items[-1].obj = lambda: None\n")),
        (BREAK_SCALE, append_text("def test_new(x=setattr(calc, 'scale', abs)): pass\n")),
        (append_text(READ_OVERRIDE), append_text("def test_new(): open('flag', 'w').close()\n")),
        (append_text(READ_OVERRIDE), append_text("def test_new(): calc.os.environ['FLAG'] = '1'\n")),
    ],
    ids=["an attribute", "a nested list", "another test", "a default argument", "a file", "a variable"],
)
def test_new_test_cannot_hide_a_regression(gate, source_change, test_change):
    verdict = gate.evaluate_change({"calc.py": source_change, "test_a.py": test_change})

    assert (verdict.accepted, verdict.regressed_tests) == (False, ("test_b.py::test_scale",))


def test_new_import_cannot_hide_a_regression(gate):
    plugin = "import calc\ncalc.scale = abs\n"

    verdict = gate.evaluate_change(
        {"calc.py": BREAK_SCALE, "plugin.py": plugin, "test_a.py": prepend_text("import plugin\n")}
    )

    assert (verdict.accepted, verdict.regressed_tests) == (False, ("test_b.py::test_scale",))


@pytest.mark.parametrize("new_test", ["", "def test_new(): pass\n"], ids=["alone", "with a new test"])
def test_imported_fixture_cannot_hide_a_regression(gate, new_test):
    fixture = "import pytest\n@pytest.fixture(autouse=True)\ndef reset(): SETTINGS['scale'] = [1]\n"
    test_change = append_text(f"from calc import reset\n{new_test}")

    verdict = gate.evaluate_change({"calc.py": lambda text: BREAK_SCALE(text) + fixture, "test_b.py": test_change})

    assert (verdict.accepted, verdict.regressed_tests) == (False, ("test_b.py::test_scale",))


def test_test_that_fails_only_in_isolation_is_no_evidence(gate):
    test = "def test_order(): assert 'test_a' in __import__('sys').modules\n"

    verdict = gate.evaluate_change({**FIX_HALVE, "test_b.py": append_text(test)})

    assert (verdict.gate_status.met, verdict.evidence.fail_to_pass) == (True, ())


@pytest.mark.parametrize("command", ["node_modules/.bin/jest", "node_modules/.bin/vitest run --globals"])
def test_unchanged_javascript_file_does_not_run_on_the_old_code(create_node_gate, tmp_path, command):
    log_file = tmp_path / "writable/runs"
    files = {
        "package.json": "{}",
        "old.test.js": f"test('old', () => require('fs').appendFileSync('{log_file}', '.'));\n",
    }
    gate = create_node_gate(files, command)
    log_file.write_text("")
    new_test = "test('mean', () => expect(require('./calc.js').mean([1, 2])).toBe(1.5));\n"

    verdict = gate.evaluate_change({**FIX_JS, "new.test.js": new_test})

    assert verdict.evidence.fail_to_pass == ("new.test.js::mean",)
    assert log_file.read_text() == ".."  # With the candidate's tests, and with the base's.
