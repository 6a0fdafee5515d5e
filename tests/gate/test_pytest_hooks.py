"""pytest gives a full per-test report, whichever options the project sets."""

import pytest

# xdist sends each worker its tests in batches, so the failure needs many tests behind it.
TESTS = """import pytest
def test_fails(): assert False
@pytest.mark.parametrize("index", range(200))
def test_passes(index): pass
"""
NO_AUTOLOAD = "--disable-plugin-autoload"


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 pytest -p xdist.plugin -x -n 2", {}),
        (f"pytest {NO_AUTOLOAD} -p xdist -n 1", {"pytest.ini": "[pytest]\naddopts = --maxfail=1\n"}),
        ("PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 pytest --stepwise", {}),
        (f"pytest {NO_AUTOLOAD}", {}),
        ("pytest", {"pytest.ini": f"[pytest]\naddopts = {NO_AUTOLOAD}\n"}),
        ("PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 PYTEST_PLUGINS=own_plugin python -m pytest", {"own_plugin.py": ""}),
    ],
)
def test_every_test_is_reported(create_gate, command, files):
    status = create_gate({"test_many.py": TESTS, **files}, command).base_verdict.gate_status

    assert (status.passed, status.failed) == (200, 1)


def test_child_pytest_with_its_own_path_runs_without_the_plugin(create_gate):
    test = """import os, subprocess, sys
def test_child():
    env = {**os.environ, "PYTHONPATH": "."}
    subprocess.run([sys.executable, "-m", "pytest", "-q", "child.py"], env=env, check=True)
"""
    files = {"test_parent.py": test, "child.py": "def test_inner(): pass\n"}

    status = create_gate(files, "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 pytest").base_verdict.gate_status

    assert (status.met, status.passed) == (True, 1)
