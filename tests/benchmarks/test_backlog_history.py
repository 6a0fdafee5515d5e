"""The parts of `python -m benchmarks.backlog history` that turn commits into tasks."""

import pytest

from benchmarks.backlog.dependencies import derive_dependencies
from benchmarks.backlog.weave import Weave
from benchmarks.replay.history import list_commits, open_checkout
from orchestrator.errors import InvalidInputError
from tests.harness import Project


@pytest.fixture(scope="module")
def weave(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("weave") / "repo").commit_files({"list": "a\n", "old": "old\n"})
    project.commit_files({"list": "a\nb\n", "logo": b"\0\n1"})
    project.commit_files({"list": "a\nb\nc\n"})
    (project.path / "old").unlink()
    project.commit_files({"list": "a\nB\nc\n"})
    project.commit_files({"logo": b"\0\n1\n2", "old": "new"})
    git = open_checkout(project.path.resolve())
    return Weave(git, list_commits(git, 4)[::-1])


def test_commit_depends_only_on_those_whose_lines_or_files_it_changes(weave):
    assert weave.prerequisites == {1: set(), 2: set(), 3: {1}, 4: {1, 3}}


@pytest.mark.parametrize(
    ("positions", "expected_files"),
    [
        ({2}, {"list": b"a\nc\n", "old": b"old\n"}),
        ({1, 3}, {"list": b"a\nB\n", "logo": b"\0\n1"}),
        ({1, 2, 3, 4}, {"list": b"a\nB\nc\n", "logo": b"\0\n1\n2", "old": b"new"}),
    ],
)
def test_files_have_the_lines_of_the_selected_commits(weave, tmp_path, positions, expected_files):
    weave.write_files(tmp_path / "files", weave.paths, positions)

    assert {file.name: file.read_bytes() for file in (tmp_path / "files").iterdir()} == expected_files


def test_commits_that_the_suite_needs_become_dependencies():
    prerequisites = {1: set(), 2: set(), 3: {2}, 4: set(), 5: set(), 6: set()}

    dependencies = derive_dependencies(prerequisites, lambda positions: 6 not in positions or {1, 2, 3} <= positions)

    assert dependencies == prerequisites | {6: {1, 3}}


def test_commit_that_fails_with_all_earlier_ones_is_refused():
    with pytest.raises(InvalidInputError, match="task 2"):
        derive_dependencies({1: set(), 2: set()}, lambda positions: 2 not in positions)
