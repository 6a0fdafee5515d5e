"""The declarations that each manifest format yields, and the packages that a commit adds."""

from dataclasses import replace
from pathlib import PurePosixPath

import pytest
from packaging.requirements import Requirement

from orchestrator.git.trees import write_working_files
from orchestrator.workspace.dependencies.manifests import list_new_dependencies
from orchestrator.workspace.dependencies.python_manifests import parse_pyproject, parse_requirements_file
from tests.harness.workspaces import WorkspaceHarness

PYPROJECT = """
[project]
name = "shop"
dependencies = ["old>=2", "Main_Package"]
optional-dependencies = {all = ["shop[cli]"], cli = ["extra"]}
[dependency-groups]
dev = ["grouped", {include-group = "lint"}]
[tool.poetry.group.test.dependencies]
python = "^3.9"
poetic = "^1"
"""
GO_MODULE = "require a.test/one v1.0.0\nrequire (\n\ta.test/two v1.0.0 // (why)\n\ta.test/x v1.0.0 // indirect\n)\n"


def list_added_names(project, old_files, new_files):
    harness = WorkspaceHarness(project.commit_files({"README": ""} | old_files))
    harness.mirror.ensure_commit(harness.base)
    project.write_files(new_files)
    git = replace(harness.mirror.git, work_tree=project.path)
    tree = write_working_files(git, harness.base, list(new_files))
    commit = harness.mirror.create_commit(tree, harness.base, "Change\n").commit
    return list_new_dependencies(harness.mirror, harness.base, commit)


@pytest.mark.parametrize(
    ("path", "old_text", "new_text", "expected_names"),
    [
        ("pyproject.toml", 'project.dependencies = ["old"]', PYPROJECT, ["extra", "grouped", "main-package", "poetic"]),
        ("requirements/dev.txt", "old", "\ufeffnew==1 \\\r\n --hash=sha256:0\r\n-r base.txt\r\nold # a\r\n", ["new"]),
        ("requirements.txt", "", "new\r\n".encode("utf-16"), ["new"]),
        ("setup.cfg", "", "[options]\ninstall_requires =\n a\n[options.extras_require]\nx = b; c", ["a", "b", "c"]),
        ("app/package.json", "{}", '{"devDependencies": {"@types/new": "1"}}', ["@types/new"]),
        ("go.mod", "", GO_MODULE, ["a.test/one", "a.test/two"]),
        ("Cargo.toml", "", '[target.unix.dependencies]\nalias = {package = "real"}', ["real"]),
        ("pyproject.toml", "", "project = 1", []),
        ("package.json", "{}", "{", []),
        ("tests/sample/package.json", "{}", '{"dependencies": {"fixture": "1"}}', []),
    ],
)
def test_new_dependencies(project, path, old_text, new_text, expected_names):
    assert list_added_names(project, {path: old_text}, {path: new_text}) == expected_names


@pytest.mark.parametrize(
    ("value", "expected_requirement"),
    [
        ('"^1.2"', "a>=1.2,<2"),
        ('"^0.2.3"', "a>=0.2.3,<0.3"),
        ('"~1.2.3"', "a>=1.2.3,<1.3"),
        ('"1.*"', "a==1.*"),
        ('{version = "*", extras = ["b"], python = "<3.11"}', "a[b]; python_full_version < '3.11'"),
        ('{git = "https://a.test/a", tag = "v1"}', "a @ git+https://a.test/a@v1"),
    ],
)
def test_poetry_constraint_is_converted(value, expected_requirement):
    [declaration] = parse_pyproject(PurePosixPath("pyproject.toml"), f"tool.poetry.dependencies.a = {value}")

    assert Requirement(declaration.specifier) == Requirement(expected_requirement)


def test_requirements_file_selects_the_index():
    [declaration] = parse_requirements_file(PurePosixPath("requirements.txt"), "a\n-f wheels\n--no-index\n")

    assert declaration.index_options == (("--find-links", "wheels"), ("--no-index", ""))
