"""A candidate that needs a new package, in a scenario with no `setup`."""

import os
import sys

import pytest

from tests.harness import Project
from tests.harness.gates import replace_text
from tests.harness.workspaces import run_installer
from tests.workspace.package_index import serve_package_index

FILES = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\ndependencies = []\n',
    "shop.py": "VERSION = ''\n",
    "test_shop.py": "import unittest, shop\nclass Shop(unittest.TestCase):\n    def test_old(self): pass\n",
}
NEW_TESTS = """import unittest, host, shop
class New(unittest.TestCase):
    def test_package(self): self.assertTrue(host.VERSION)
    def test_feature(self): self.assertEqual(shop.VERSION, host.VERSION)
"""


@pytest.fixture
def gate(create_gate, tmp_path, exit_stack):
    os.environ.update(exit_stack.enter_context(serve_package_index()).environment)
    project = Project(tmp_path / "shop").commit_files(FILES)
    run_installer(project, f"uv venv -q --python {sys.executable} .venv")
    return create_gate(project, ".venv/bin/python -m unittest")


def test_declared_package_is_installed_and_listed(gate):
    change = {
        "pyproject.toml": replace_text("[]", '["host"]'),
        "shop.py": "from host import VERSION\n",
        "test_new.py": NEW_TESTS,
    }

    verdict = gate.evaluate_change(change)

    assert (verdict.gate_status.met, verdict.evidence.new_dependencies) == (True, ("host",))
    assert verdict.evidence.fail_to_pass == ("test_new.py::New::test_feature",)


def test_unknown_package_rejects_the_candidate(gate):
    verdict = gate.evaluate_change({"pyproject.toml": replace_text("[]", '["no-such-package"]')})

    assert (verdict.accepted, verdict.reason) == (False, "the dependencies that it declares cannot be installed")
    assert "no-such-package" in verdict.output
