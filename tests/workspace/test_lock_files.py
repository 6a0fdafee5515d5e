"""A layer has the versions that the commit's lock file names."""

import json
import os
import shlex
import sys
from pathlib import PurePosixPath

import pytest

from orchestrator.workspace.dependencies.lock_files import LockFile, read_node_packages, read_python_requirements
from orchestrator.workspace.setup_state import SetupError
from tests.harness.workspaces import WorkspaceHarness, run_installer
from tests.workspace.package_index import install_pnpm, serve_package_index

PYPROJECT = '[project]\nname = "shop"\nversion = "1"\ndependencies = {}\n'
PRINT_PYTHON_VERSION = ".venv/bin/python -c 'import host; print(host.VERSION)'"
PRINT_NODE_VERSION = """node -p 'require("host").version'"""


@pytest.fixture
def index(exit_stack):
    os.environ.update(exit_stack.enter_context(serve_package_index()).environment)


def commit_files(harness, files):
    return harness.create_candidate(
        "; ".join(f"printf %s {shlex.quote(text)} > {path}" for path, text in files.items())
    )


def build_python_files(requirements, host_version):
    lock = f'[[package]]\nname = "host"\nversion = "{host_version}"\nsource = {{ registry = "index" }}\n'
    return {"pyproject.toml": PYPROJECT.format(json.dumps(requirements)), "uv.lock": lock}


@pytest.mark.usefixtures("index")
def test_new_python_package_has_its_locked_version(project):
    project.commit_files({"pyproject.toml": PYPROJECT.format("[]")})
    run_installer(project, f"uv venv -q --python {sys.executable} .venv")
    harness = WorkspaceHarness(project)

    indirect = commit_files(harness, build_python_files(["plugin"], "1.0.0"))
    out_of_date = commit_files(harness, build_python_files(["host>=2"], "1.0.0"))

    assert harness.run_in_gate(PRINT_PYTHON_VERSION, indirect) == "1.0.0"
    assert harness.run_in_gate(PRINT_PYTHON_VERSION, out_of_date) == "2.0.0"


@pytest.mark.usefixtures("index")
def test_changed_python_lock_file_applies_alone(project):
    project.commit_files(build_python_files(["host"], "1.0.0"))
    run_installer(project, f"uv venv -q --python {sys.executable} .venv; uv pip install -q --no-cache host==1.0.0")
    harness = WorkspaceHarness(project)

    assert (
        harness.run_in_gate(PRINT_PYTHON_VERSION, commit_files(harness, build_python_files(["host"], "2.0.0")))
        == "2.0.0"
    )
    with pytest.raises(SetupError, match=r"uv\.lock is malformed"):
        harness.run_in_gate("true", commit_files(harness, {"uv.lock": "<<<<<<< HEAD\n"}))


@pytest.mark.usefixtures("index")
def test_changed_node_lock_file_applies_alone(project):
    lock_name = "pnpm-lock.yaml"
    os.environ["PATH"] = f"{install_pnpm(project)}{os.pathsep}{os.environ['PATH']}"
    project.write_files({".gitignore": "node_modules\n", "package.json": "{}"})
    run_installer(project, "pnpm add --save-exact host@1.0.0")
    old_lock = (project.path / lock_name).read_text()
    run_installer(project, "pnpm add --save-exact host@2.0.0")
    project.commit_files({"package.json": json.dumps({"dependencies": {"host": ">=1"}})})
    harness = WorkspaceHarness(project)

    assert harness.run_in_gate(PRINT_NODE_VERSION, commit_files(harness, {lock_name: old_lock})) == "1.0.0"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "package-lock.json",
            json.dumps(
                {
                    "packages": {
                        "node_modules/a": {"version": "1.2.0", "dependencies": {"@s/b": "^2"}},
                        "node_modules/a/node_modules/@s/b": {"version": "2.1.0"},
                        "node_modules/@s/b": {"version": "3.0.0"},
                    }
                }
            ),
        ),
        (
            "pnpm-lock.yaml",
            "importers: {.: {dependencies: {a: {version: 1.2.0(c@1.0.0)}}}}\n"
            "snapshots: {a@1.2.0(c@1.0.0): {dependencies: {'@s/b': 2.1.0}}, '@s/b@2.1.0': {}}\n",
        ),
        (
            "yarn.lock",
            'a@^1, a@^1.1:\r\n  version "1.2.0"\r\n  dependencies:\r\n    "@s/b" "^2"\r\n\r\n'
            '"@s/b@^2":\r\n  version "2.1.0"\r\n',
        ),
        (
            "yarn.lock",
            '"a@npm:^1":\n  version: 1.2.0\n  dependencies:\n    "@s/b": "npm:^2"\n\n'
            '"@s/b@npm:^2":\n  version: 2.1.0\n',
        ),
    ],
    ids=["npm", "pnpm", "yarn 1", "yarn 4"],
)
def test_node_lock_file_names_indirect_dependencies(name, text):
    package = read_node_packages(LockFile(PurePosixPath(name), text), PurePosixPath(), {"a": "^1"})["a"]

    assert (package.version, package.closure) == ("1.2.0", {"a@1.2.0", "@s/b@2.1.0"})


def test_python_lock_file_selects_between_versions_by_marker():
    text = """package = [
        {name = "A_b", version = "1", source = {registry = "x"}, resolution-markers = ["os_name == 'nt'"]},
        {name = "A_b", version = "2", source = {registry = "x"}, resolution-markers = ["os_name != 'nt'"]},
        {name = "shop", version = "1", source = {editable = "."}},
    ]"""

    requirements = read_python_requirements(LockFile(PurePosixPath("uv.lock"), text))

    assert {name: list(map(str, entries)) for name, entries in requirements.items()} == {
        "a-b": ['a-b==1; os_name == "nt"', 'a-b==2; os_name != "nt"']
    }
