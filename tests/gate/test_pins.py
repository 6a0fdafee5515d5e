"""Which files, and which parts of files, are restored from the base."""

import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.gate.context import GateContext
from orchestrator.gate.pins import config_merge
from orchestrator.gate.pins.command_analysis import CommandAnalysis
from orchestrator.gate.pins.tree import CommitTree
from orchestrator.records.check_results import CommandResult
from orchestrator.scenario import CheckConfig
from tests.gate.sample_projects import FIX_PY, UNITTEST_FILES
from tests.harness.gates import GateHarness, append_text, replace_text
from tests.harness.required_programs import require_programs
from tests.harness.workspaces import WorkspaceHarness

PROJECT_FILES = {
    "Makefile": "include common.mk\n-include local.mk\ntest: build\n\t@$(RUN)\n"
    "build:\n\tpython gen.py\nlint:\n\truff check\n",
    "common.mk": "RUN = ./scripts/all.sh\n",
    "scripts/all.sh": '#!/bin/sh\ncd web && npm run unit\n"$(dirname "$0")/py.sh"\n',
    "scripts/py.sh": "#!/bin/sh\nuv run python -m pytest -c ci.ini\n",
    "web/package.json": json.dumps({"scripts": {"unit": "node tools/run-tests.js"}}),
    "web/tools/run-tests.js": "",
    "check.sh": "python app.py | diff - expected.txt\n",
    "bench.py": "import app, scorer\nopen('data/queries.txt'), open('params.json')\n",
    "app.py": "open('data/rates.json')\n",
    "tests/test_app.py": "open('data/rates.json'), open('golden/out.txt')\n",
    **dict.fromkeys(["ci.ini", "gen.py", "scorer.py", "ab_test.py", "expected.txt", "params.json", "ruff.toml"], ""),
    **dict.fromkeys(
        ["data/queries.txt", "data/rates.json", "golden/out.txt", "tests/input.txt", "lib/test/client.py"], ""
    ),
}
TEST_PATHS = "tests/input.txt tests/test_app.py golden/out.txt"
CONFIG_PATHS = "ruff.toml web/package.json"
MAKEFILE_PATHS = "Makefile common.mk local.mk"
DOCTESTED_MODULE = 'def half(n):\n    """\n    >>> half(3)\n    1.5\n    """\n    return n // 2\n'


@pytest.fixture(scope="module")
def get_restored_paths(tmp_path_factory):
    """Return a function that lists what a check restores in a candidate that changes every file and adds a few."""
    gate = GateHarness(tmp_path_factory.mktemp("pins"), PROJECT_FILES, "none")
    added_files = dict.fromkeys(["local.mk", "tests/test_new.py", "timeit.py"], "")
    candidate = gate.commit_change(added_files | {path: append_text("\n# Changed\n") for path in PROJECT_FILES})

    def get_paths(**check_keys):
        with gate.acquire_workspace() as workspace:
            context = GateContext(workspace, gate)
            policy = context.build_pin_policy(CheckConfig(**check_keys), CommandResult())
            return set(policy.apply_pins(workspace, context.get_tree(candidate)).restored_paths)

    return get_paths


@pytest.fixture
def analyze_command(project):
    """Return a function that analyzes a command in a repository with the specified files."""

    def analyze_in_repository(command, files):
        harness = WorkspaceHarness(project.commit_files(files))
        return CommandAnalysis.analyze_command(command, CommitTree(harness.mirror, harness.base))

    return analyze_in_repository


@pytest.fixture
def restricted_gate(get_shared_gate):
    files = {**UNITTEST_FILES, "docs/api.md": ""}
    return get_shared_gate(files, "python -m unittest", editable="test_calc.py", protect="docs/")


@pytest.fixture
def doctest_gate(get_shared_gate):
    module = 'def one():\n    """é\n    >>> one()\n    1\n    """\n    return 0\n'
    return get_shared_gate({"calc.py": module}, "python -m doctest calc.py")


@pytest.fixture
def unittest_doctest_gate(get_shared_gate):
    """Return a gate that runs the examples of a module and of a document through unittest."""
    suites = "[doctest.DocTestSuite(m), doctest.DocFileSuite('README.rst')]"
    loader = f"import doctest, unittest, m\ndef load_tests(*_): return unittest.TestSuite({suites})\n"
    files = {"m.py": DOCTESTED_MODULE, "README.rst": ">>> import m; m.half(5)\n2.5\n", "test_m.py": loader}
    return get_shared_gate(files, "python -m unittest")


@pytest.mark.parametrize(
    ("check_keys", "expected_paths"),
    [
        (
            {"test": "make test"},
            f"{TEST_PATHS} tests/test_new.py {CONFIG_PATHS} {MAKEFILE_PATHS} "
            "scripts/all.sh scripts/py.sh ci.ini web/tools/run-tests.js",
        ),
        ({"command": "make lint"}, f"{CONFIG_PATHS} {MAKEFILE_PATHS}"),
        ({"command": "sh check.sh"}, f"{TEST_PATHS} {CONFIG_PATHS} check.sh expected.txt"),
        ({"command": "python app.py | grep -q 42"}, f"{CONFIG_PATHS} tests/input.txt"),
        ({"command": "test -f tests/test_new.py && grep -q new Makefile"}, ""),
        ({"command": "ls | xargs grep -q pytest app.py"}, ""),
        ({"benchmark": "pytest --cov", "metric": "TOTAL", "better": "higher"}, f"{CONFIG_PATHS} timeit.py"),
        (
            {"benchmark": "python bench.py"},
            f"{TEST_PATHS} {CONFIG_PATHS} bench.py scorer.py data/queries.txt timeit.py",
        ),
    ],
    ids=["make test", "make lint", "script", "output", "trivial", "trivial xargs", "coverage", "benchmark"],
)
def test_pinned_paths(get_restored_paths, check_keys, expected_paths):
    assert get_restored_paths(**check_keys) == set(expected_paths.split())


@pytest.mark.parametrize(
    "template",
    ["nohup {}", "flock lock {}", "flock lock -c '{}'", "ls | xargs -n 1 {}", "ionice -c 3 {}", "timeout 5 env A=1 {}"],
)
def test_wrapped_command_has_the_same_pins(get_restored_paths, template):
    assert get_restored_paths(test=template.format("make test")) == get_restored_paths(test="make test")


def test_wrapped_linter_removes_no_pin(get_restored_paths):
    assert get_restored_paths(command="ls | xargs ruff check; sh check.sh") == get_restored_paths(command="sh check.sh")


def test_wrapped_tool_keeps_the_expected_output_pinned(create_gate):
    files = {"app.py": "print(1)  # Compared with expected.txt\n", "expected.txt": "2\n"}
    gate = create_gate(files, [{"command": "nohup python app.py | diff - expected.txt"}])

    assert not gate.evaluate_change({"expected.txt": "1\n"}).gate_status.met


def test_every_caller_of_a_test_script_is_pinned(analyze_command):
    files = {"first.sh": "sh inner.sh\n", "second.sh": "sh inner.sh\n", "inner.sh": "cargo test\n"}

    assert analyze_command("sh first.sh | cat; sh second.sh | cat", files).scripts == files.keys()


def test_recursive_script_is_analyzed(analyze_command):
    assert analyze_command("sh loop.sh", {"loop.sh": "sh loop.sh\ncargo test\n"}).runs_tests


def test_lone_surrogate_in_a_package_script_is_tolerated(analyze_command):
    files = {"package.json": json.dumps({"scripts": {"test": "echo \ud800; sh check.sh"}}), "check.sh": ""}

    assert analyze_command("npm test", files).scripts == {"check.sh"}


def test_editable_test_is_not_pinned(restricted_gate):
    verdict = restricted_gate.evaluate_change({"test_calc.py": replace_text("test_mean", "mean")})

    assert verdict.gate_status.met
    assert "1 test removed: test_calc.py::Calc::test_mean" in verdict.reason


def test_change_to_a_protected_path_is_rejected(restricted_gate):
    verdict = restricted_gate.evaluate_change({**FIX_PY, "docs/new.md": ""})

    assert not verdict.accepted
    assert not verdict.gate_status.met
    assert verdict.reason == "it changes protected files: docs/new.md"


def test_new_dependency_is_installed_for_the_pinned_run(create_gate):
    manifest = "[project]\ndependencies = []\n[tool.coverage.report]\nfail_under = 90\n"
    setup = "if grep -q statistics2 pyproject.toml; then echo 'from statistics import mean' > statistics2.py; fi"
    gate = create_gate({**UNITTEST_FILES, "pyproject.toml": manifest}, "python -m unittest", setup=setup)
    change = {
        "pyproject.toml": manifest.replace("[]", '["statistics2"]').replace("90", "91"),
        "calc.py": append_text("from statistics2 import mean\n"),
    }

    assert gate.evaluate_change(change).gate_status.met


def test_new_tests_count_toward_a_threshold(create_gate):
    gate = create_gate(UNITTEST_FILES, "python -m unittest && test $(cat test_*.py | grep -c 'def test') -ge 3")
    add_test = replace_text("    def test_total", "    def test_new(self): pass\n    def test_total")

    assert gate.evaluate_change({**FIX_PY, "test_calc.py": add_test}).gate_status.met


def test_files_missing_on_the_base_may_be_added(create_gate):
    test_case = "import unittest\nclass Case(unittest.TestCase):\n    def test(self): pass\n"
    files = {
        "tests/test_a.py": f"import ab_test\n{test_case}",
        "tests/test_b.py": f"open('tests/sample.json').close()\n{test_case}",
    }
    gate = create_gate(files, "python -m unittest discover -s tests")

    assert gate.evaluate_change({"ab_test.py": "", "tests/sample.json": "{}"}).gate_status.met


def test_makefile_may_gain_a_source_file(create_gate):
    require_programs("cc")
    files = {
        "Makefile": "SOURCES = one.c\ntest:\n\t$(CC) $(SOURCES) test_one.c && ./a.out\n",
        "one.c": "int one(void) { return 0; }\n",
        "test_one.c": "int one(void);\nint main(void) { return one() != 1; }\n",
    }
    change = {
        "Makefile": replace_text("= one.c", "= one.c two.c"),
        "one.c": "int two(void);\nint one(void) { return two() - 1; }\n",
        "two.c": "int two(void) { return 2; }\n",
    }

    assert create_gate(files, "make test").evaluate_change(change).gate_status.met


def test_doctest_is_pinned(doctest_gate):
    assert not doctest_gate.evaluate_change({"calc.py": replace_text("    1", "    0")}).accepted


def test_code_around_a_doctest_is_not_pinned(doctest_gate):
    change = {"calc.py": lambda text: text.replace("return 0", "return 1").replace("é", "One.")}

    assert doctest_gate.evaluate_change(change).gate_status.met


def test_doctests_under_unittest_are_pinned(unittest_doctest_gate):
    change = {"m.py": replace_text("1.5", "1"), "README.rst": replace_text("2.5", "2")}

    assert "`test_changes`: README.rst, m.py" in unittest_doctest_gate.evaluate_change(change).reason


def test_moving_a_doctest_requires_declaration(unittest_doctest_gate):
    change = {"m.py": "from core import half\n", "core.py": DOCTESTED_MODULE.replace("//", "/")}

    assert "`test_changes`: m.py" in unittest_doctest_gate.evaluate_change(change).reason


def test_fix_passes_doctests_under_unittest(unittest_doctest_gate):
    assert unittest_doctest_gate.evaluate_change({"m.py": replace_text("//", "/")}).gate_status.met


def test_ini_merge_keeps_only_the_new_dependencies():
    base_text = "\ufeff[tox]\r\nenvlist = py\r\n[testenv]\r\ndeps = a\r\ncommands = pytest\r\n"
    candidate_text = base_text.replace("= a", "= b").replace("pytest", "true") + "[pytest]\naddopts = -x\n"

    merged_text = config_merge.merge_ini(base_text, candidate_text, keep_added=False)

    assert " ".join(merged_text.split()) == "[tox] envlist = py [testenv] deps = b commands = pytest"


def test_package_json_merge_restores_the_test_settings():
    base_text = '\ufeff{"scripts": {"test": "jest"}}'
    candidate = {"scripts": {"test": "true", "pretest": "rm -r test", "start": "node ."}, "type": "module", "jest": {}}

    merged_text = config_merge.merge_package_json(base_text, json.dumps(candidate), keep_added=False, pin_scripts=True)

    assert json.loads(merged_text) == {"scripts": {"test": "jest", "start": "node ."}, "type": "module"}


@given(*[st.text("abc -", max_size=5)] * 4)
def test_pyproject_merge_restores_only_tool_settings(base_options, new_options, base_dependency, new_dependency):
    format_pyproject = '[project]\ndependencies = ["{}"]\n[tool.pytest]\naddopts = "{}"\n'.format

    merged_text = config_merge.merge_pyproject(
        format_pyproject(base_dependency, base_options), format_pyproject(new_dependency, new_options), keep_added=False
    )

    assert tomllib.loads(merged_text) == tomllib.loads(format_pyproject(new_dependency, base_options))
