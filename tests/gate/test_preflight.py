"""A misconfigured check aborts the run on the base. A base whose code fails a valid check does not."""

import json

import pytest

from orchestrator.flows.modes import MODES
from orchestrator.gate.context import MemoryAttachmentStore
from orchestrator.gate.gate import Gate
from orchestrator.gate.preflight import ConfigurationError, is_misspelling
from orchestrator.scenario import Scenario
from tests.gate.sample_projects import HIDDEN_PY, NODE_FILES, PYTEST_FILES, UNITTEST_FILES
from tests.harness.project import Project
from tests.harness.required_programs import require_programs
from tests.harness.workspaces import WorkspaceHarness

CARGO_MANIFEST = '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n'
PACKAGE = {"scripts": {"test": "node --test", "outer": "npm run tset"}}
MAKEFILE = """test:
\tpython -m unittest
generated: missing.c
\tcc missing.c
flag:
\tpytest --bad-flag
tool:
\tpytset
"""
CLI = "import argparse\nargparse.ArgumentParser(prog='mypy').parse_args()\n"
MIXED_FILES = {
    **PYTEST_FILES,
    **NODE_FILES,
    **UNITTEST_FILES,
    "Makefile": MAKEFILE,
    "package.json": json.dumps(PACKAGE),
    "cli.py": CLI,
    "crate/Cargo.toml": CARGO_MANIFEST,
    "crate/src/lib.rs": "pub fn broken( {\n",
}


@pytest.fixture(scope="module")
def evaluate_base(tmp_path_factory):
    """Return a function that evaluates one shared base, in Python, JavaScript and Rust, with the given check."""
    harness = WorkspaceHarness(Project(tmp_path_factory.mktemp("preflight") / "repo").commit_files(MIXED_FILES))

    def evaluate(check, goal="Make the failing tests pass.", **scenario_keys):
        require_programs(str(check))
        scenario_keys = {"sandbox": {"env": ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"]}, **scenario_keys}
        harness.scenario = Scenario(goal=goal, gate=check if isinstance(check, str) else [check], **scenario_keys)
        with harness.acquire_workspace() as workspace:
            mode = MODES[harness.scenario.mode]
            gate = Gate(workspace, MemoryAttachmentStore(), requires_runnable_base=mode.requires_runnable_base)
            return gate.evaluate_commit(harness.base)

    return evaluate


@pytest.fixture(autouse=True)
def disable_plugin_autoload(home, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # It halves pytest's start-up time.


@pytest.mark.parametrize(
    ("check", "tool_message"),
    [
        ("npm tset", 'Unknown command: "tset"'),
        ("npm run tset", 'Missing script: "tset"'),
        ("npm run outer", 'Missing script: "tset"'),
        ("npm run nonexistent", 'Missing script: "nonexistent"'),
        ("make tset", "No rule to make target 'tset'"),
        ("make check", "No rule to make target 'check'"),
        ("make flag", "unrecognized arguments: --bad-flag"),
        ("make tool", "pytset: No such file or directory"),
        ("cargo tset", "no such command: `tset`"),
        ("cargo test --bad-flag", "unexpected argument '--bad-flag'"),
        ("cargo test", "could not find `Cargo.toml`"),
        ("RUSTUP_HOME=$TMPDIR/rustup cargo test", "rustup could not choose a version"),
        ("pytest --bad-flag", "unrecognized arguments: --bad-flag"),
        ("PYTEST_ADDOPTS=--cov python -m pytest", "unrecognized arguments: --cov"),
        ("python -m pytest -k 'total and'", "Wrong expression passed to '-k'"),
        ("pytest no_such_dir", "file or directory not found: no_such_dir"),
        ("pytest tests/test_clac.py", "not found: tests/test_clac.py"),
        ("python -m pytest -k total && pytest tsets", "not found: tsets"),
        ("python -m pytset", "No module named pytset"),
        ("python -m unittest --bad-flag", "unrecognized arguments: --bad-flag"),
        ("python -m unittest test_clac", "No module named 'test_clac'"),
        ("python -m unittest discover -s nowhere", "Start directory is not importable: 'nowhere'"),
        ("node --tset", "bad option: --tset"),
        ("node --test calc.test.js", "Could not find 'calc.test.js'"),
        ("sh run_tsets.sh", "run_tsets.sh"),
        ("./missing.sh", "./missing.sh: No such file or directory"),
        ("./run_tests.sh", "./run_tests.sh: Permission denied"),
        ("cd nowhere && pytest", "cd: nowhere: No such file or directory"),
        ("pytest -k 'total", "unexpected EOF"),
        ({"command": "npm run tset"}, 'Missing script: "tset"'),
        ({"command": "ruff chekc ."}, "unrecognized subcommand 'chekc'"),
        ({"benchmark": "make tset"}, "No rule to make target 'tset'"),
        (
            {"test": "python -m pytest -k total --junitxml=a.xml", "junit": "b.xml"},
            "no JUnit report was written at b.xml",
        ),
    ],
    ids=str,
)
def test_misconfigured_check_aborts_with_the_tools_message(evaluate_base, check, tool_message):
    with pytest.raises(ConfigurationError) as raised:
        evaluate_base(check)

    assert tool_message in raised.value.description.partition("` ")[2]
    assert "`orchestrator resume RUN --gate COMMAND` corrects it" in str(raised.value)


@pytest.mark.parametrize(
    "check",
    [
        "python -m pytest",
        "npm test",
        "cd crate && cargo test --offline",
        "make generated",
        "pytest tests/test_median.py",
        "pytest tests/integration",
        "python -m unittest test_median",
        "node --test test/median.test.js",
        "npm run lint",
        "sh check.sh",
        "optional_tool; python -c 'assert False'",
        {"test": "cd crate && cargo test --offline", "junit": "out.xml"},
        {"command": "test -f NOTES.md"},
        {"command": "grep -q median NOTES.md"},
        {"command": "python app.py | grep -q 42"},
        {"command": "python cli.py --new-flag"},
        {"command": "npm run docs"},
        {"command": """echo 'Unknown command: "tset"'; false"""},
    ],
    ids=str,
)
def test_base_that_fails_a_valid_check_starts(evaluate_base, check):
    assert not evaluate_base(check).gate_status.met


@pytest.mark.parametrize(
    ("check", "scenario_keys"),
    [
        ("./acceptance.sh", {"goal": "Write acceptance.sh, and make it pass."}),
        ("./acceptance.sh", {"editable": ["acceptance.sh"]}),
        ("pytest no_such_dir", {"goal": "Put the new tests in no_such_dir."}),
        ("pytest tests/test_calcs.py", {"goal": "Add test_calcs.py."}),
        ("pytest --runslow", {"goal": "Add the option --runslow."}),
        ("make check", {"editable": ["Makefile"]}),
        ("cargo test", {"goal": "Port the library to Rust."}),
        ("make check", {"mode": "sprint"}),
        ("pytest --cov", {"mode": "sprint"}),
    ],
    ids=str,
)
def test_base_starts_if_the_run_is_to_add_what_is_missing(evaluate_base, check, scenario_keys):
    assert not evaluate_base(check, **scenario_keys).gate_status.met


@pytest.mark.parametrize("command", ["npm test", "make test", "pytest tests"])
def test_empty_project_starts(create_gate, command):
    assert not create_gate({}, command, mode="solo").base_verdict.gate_status.met


def test_typo_aborts_a_sprint(evaluate_base):
    with pytest.raises(ConfigurationError, match="Unknown command"):
        evaluate_base("npm tset", mode="sprint")


def test_failing_test_that_prints_a_tools_message_starts(create_gate):
    test = "def test_cli():\n    print('pytest: error: unrecognized arguments: -q')\n    assert False\n"

    assert create_gate({"test_cli.py": test}, "pytest -q").base_verdict.gate_status.failed == 1


def test_bad_option_is_found_when_all_tests_are_hidden(create_gate):
    hidden_tests = {f"checks/{name}": text for name, text in HIDDEN_PY.items()}

    with pytest.raises(ConfigurationError, match="unrecognized arguments: --bad-flag"):
        create_gate({"calc.py": ""}, "pytest --bad-flag checks", hidden=hidden_tests)


@pytest.mark.parametrize("check", ["true", {"benchmark": "true"}], ids=str)
def test_failing_setup_names_the_setup_option(evaluate_base, check):
    with pytest.raises(ConfigurationError, match=r"(?s)no network.*`orchestrator resume RUN --setup COMMAND`"):
        evaluate_base(check, setup="echo no $(echo network); false")


@pytest.mark.parametrize(
    ("name", "original", "expected"),
    [
        ("tset", "test", True),
        ("tes", "test", True),
        ("tests", "test", True),
        ("tests/test_calk.py", "tests/test_calc.py", True),
        ("test", "test", False),
        ("test_b.py", "test_a.py", False),
        ("test_day2.py", "test_day1.py", False),
        ("test_median.py", "test_mean.py", False),
    ],
)
def test_misspelling_is_one_edit_in_one_long_word(name, original, expected):
    assert is_misspelling(name, original) is expected
