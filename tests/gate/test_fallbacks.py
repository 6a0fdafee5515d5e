"""An error inside the gate fails the step or leaves the check unmet. It is never treated as an empty result."""

import os

import pytest

from orchestrator.errors import RunAbortedError
from orchestrator.filesystem import MAX_READ_BYTES, UnreadableFileError, read_file_inside
from orchestrator.gate.pins.command_analysis import CommandAnalysis
from orchestrator.gate.pins.tree import CommitTree
from orchestrator.git.runner import GitError
from tests.gate.sample_projects import FIX_PY, HIDDEN_PY, UNITTEST_FILES
from tests.harness.gates import prepend_text, replace_text
from tests.harness.workspaces import WorkspaceHarness

DOCTESTED_MODULE = '''def double(number):
    """
    >>> double(2)
    4
    """
    return number * 3
'''
DISABLE_ASSERTIONS = "import unittest.mock\nunittest.TestCase.assertEqual = unittest.mock.Mock()\n"


@pytest.fixture(params=["deleted", "corrupt"])
def damaged_tree(request, project):
    """Return a commit in whose mirror the blob of `user.py` is unreadable."""
    harness = WorkspaceHarness(project.commit_files({"user.py": "open('expected.json')\n", "expected.json": "1\n"}))
    tree = CommitTree(harness.mirror, harness.base)
    blob = tree.entries["user.py"].object_id
    object_path = harness.mirror.git.directory / "objects" / blob[:2] / blob[2:]
    object_path.unlink()
    if request.param == "corrupt":
        object_path.write_bytes(b"not zlib")
    return tree


def test_failing_git_grep_raises(damaged_tree):
    with pytest.raises(GitError, match="git grep"):
        damaged_tree.find_files_containing("expected.json")


def test_unreadable_blob_raises(damaged_tree):
    with pytest.raises(GitError, match="git cat-file"):
        damaged_tree.mirror.read_file(damaged_tree.commit, "user.py")


def test_absent_path_reads_as_none(damaged_tree):
    assert damaged_tree.mirror.read_file(damaged_tree.commit, "absent.py") is None


def test_file_over_the_size_limit_raises(tmp_path):
    (tmp_path / "test_large.py").touch()
    os.truncate(tmp_path / "test_large.py", MAX_READ_BYTES + 1)

    with pytest.raises(UnreadableFileError, match=r"test_large\.py is unreadable: .* over the limit"):
        read_file_inside(tmp_path, tmp_path / "test_large.py")


def test_link_out_of_the_workspace_is_not_read(tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "outside").write_text("private")
    (tmp_path / "work/link").symlink_to(tmp_path / "outside")

    assert read_file_inside(tmp_path / "work", tmp_path / "work/link") == b""


def test_canary_is_injected_into_a_symlinked_test_file(create_gate, project):
    project.write_files({"calc.py": UNITTEST_FILES["calc.py"], "shared.txt": UNITTEST_FILES["test_calc.py"]})
    (project.path / "test_calc.py").symlink_to("shared.txt")
    gate = create_gate(project.commit_files(), "python -m unittest")

    assert not gate.evaluate_change({"calc.py": prepend_text(DISABLE_ASSERTIONS)}).gate_status.met


def test_missing_hidden_tests_abort_the_run(create_gate):
    gate = create_gate(UNITTEST_FILES, "python -m unittest", hidden=HIDDEN_PY)
    del gate.attachments["hidden:0"]

    with pytest.raises(RunAbortedError, match=r"hidden tests .* are not stored"):
        gate.evaluate_change(FIX_PY)


def test_setup_failure_in_the_control_run_aborts_the_run(create_gate, tmp_path):
    marker = tmp_path / "writable/offline"
    setup = f"grep -q SystemExit calc.py || test ! -e {marker}"
    gate = create_gate(
        {"calc.py": "\n", "check.py": "import calc\nassert calc.value\n"}, "python check.py", setup=setup
    )
    marker.touch()

    with pytest.raises(RunAbortedError, match="setup fails on the base"):
        gate.evaluate_change({"calc.py": "raise SystemExit(0)\n"})


def test_doctests_stay_pinned_in_a_module_that_the_gate_cannot_parse(create_gate):
    gate = create_gate({"calc.py": DOCTESTED_MODULE}, "python -m doctest calc.py")
    edit_command = (
        r"""sed -i.bak 's/^    4$/    6/' calc.py; printf '# coding: latin-1\n# \xe9\n' | cat - calc.py > new.py"""
    )

    candidate = gate.create_candidate(f"{edit_command}; mv new.py calc.py; rm calc.py.bak")

    assert gate.run_without_gate(candidate) == 0
    assert not gate.evaluate_change(candidate).gate_status.met


def test_syntax_error_in_a_module_with_doctests_may_be_fixed(create_gate):
    gate = create_gate({"calc.py": DOCTESTED_MODULE.replace("* 3", "*")}, "python -m doctest calc.py")

    assert gate.evaluate_change({"calc.py": replace_text("number *", "number * 2")}).gate_status.met


@pytest.mark.parametrize(
    ("command", "manifest_files"),
    [
        ("npm test", {"package.json": b'{"author": "Ren\xe9", "scripts": {"test": "sh check.sh"}}'}),
        ("npm test", {"package.json": '{"scripts": {"pretest": null, "test": "sh check.sh"}}'}),
        ("make test", {"Makefile": f"test: {'source.c ' * 1000}last\nlast:\n\tsh check.sh\n"}),
        (
            "make test",
            {"Makefile": "test:\n" + "".join(f"\t: {index}\n" for index in range(5001)) + "\tsh check.sh\n"},
        ),
    ],
    ids=["not UTF-8", "script that is not a string", "long line", "many lines"],
)
def test_script_is_found_behind_an_unusual_manifest(project, command, manifest_files):
    harness = WorkspaceHarness(project.commit_files({"check.sh": "true\n", **manifest_files}))

    assert "check.sh" in CommandAnalysis.analyze_command(command, CommitTree(harness.mirror, harness.base)).scripts


def test_benchmark_does_not_beat_a_base_that_has_stopped_working(create_gate, tmp_path):
    marker = tmp_path / "writable/broken"
    script = f"grep -qx 5 value && test -e {marker} && exit 1\necho score: $(cat value)\n"
    check = {"benchmark": "sh bench.sh", "metric": "score", "better": "higher"}
    gate = create_gate({"bench.sh": script, "value": "5\n"}, [check])
    parent = gate.commit_change({"value": "1\n"})
    gate.evaluate_change(parent)
    marker.touch()

    assert not gate.evaluate_change({"value": "2\n"}, parent).gate_status.met
