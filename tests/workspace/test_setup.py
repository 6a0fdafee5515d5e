"""The output of `setup` is never stale, and no agent or candidate can change it for a later gate."""

import os
import sys

import pytest

from orchestrator.workspace.file_snapshot import MAX_COPIED_FILE_BYTES
from orchestrator.workspace.setup_state import SetupError
from tests.harness.workspaces import WorkspaceHarness, fingerprint_directory, run_installer

WRITE_STAMP = "mkdir deps; echo $RANDOM$RANDOM > deps/stamp"
READ_STAMP = "cat deps/stamp"


@pytest.mark.parametrize(
    ("change_command", "should_rerun"),
    [("echo 1 > code.py; touch more.py", False), ("echo [] > web/package.json", True)],
    ids=["code", "manifest"],
)
def test_setup_reruns_only_for_a_changed_input(project, change_command, should_rerun):
    harness = WorkspaceHarness(project.commit_files({"code.py": "", "web/package.json": "{}"}), setup=WRITE_STAMP)
    first_output = harness.run_in_gate(READ_STAMP)

    second_output = harness.run_in_gate(READ_STAMP, harness.create_candidate(change_command))

    assert (second_output != first_output) == should_rerun


def test_setup_reruns_when_copied_sources_change(project):
    harness = WorkspaceHarness(
        project.commit_files({"src/a": "old\n", "notes": ""}), setup=f"{WRITE_STAMP}; cp -r src deps/"
    )
    first_output = harness.run_in_gate(READ_STAMP)

    assert harness.run_in_gate(READ_STAMP, harness.create_candidate("echo more > notes")) == first_output
    assert harness.run_in_gate("cat deps/src/*", harness.create_candidate("echo new > src/a")) == "new"
    assert harness.run_in_gate("cat deps/src/*") == "old"
    assert harness.run_in_gate("cat deps/src/*", harness.create_candidate("echo added > src/b")) == "old\nadded"


def test_setup_reruns_despite_a_reset_access_time(project):
    project.commit_files({"build.sh": "echo honest > made"})
    harness = WorkspaceHarness(project, setup="sh build.sh; touch -a -d @0 build.sh")

    assert harness.run_in_gate("cat made", harness.create_candidate("echo 'echo forged > made' > build.sh")) == "forged"
    assert harness.run_in_gate("cat made") == "honest"


def test_setup_installs_into_an_overlay(project):
    project.commit_files({"shop.py": "VALUE = 'old'"})
    run_installer(project, f"uv venv -q --python {sys.executable}")
    os.environ["PATH"] = f"{project.path}/.venv/bin{os.pathsep}{os.environ['PATH']}"
    harness = WorkspaceHarness(
        project, setup="""cp shop.py "$(python -c 'import site; print(site.getsitepackages()[0])')" """
    )
    initial_fingerprint = fingerprint_directory(project.path)
    print_command = "cd /; python -c 'import shop; print(shop.VALUE)'"

    assert harness.run_in_gate(print_command) == "old"
    assert harness.run_in_gate(print_command, harness.create_candidate("echo VALUE = 2 > shop.py")) == "2"
    assert fingerprint_directory(project.path) == initial_fingerprint


def test_only_dependencies_that_setup_did_not_create_are_linked(project):
    project.commit_files({"web/a": ""}).write_files({"node_modules/linked/a": "", "web/node_modules/linked/a": ""})
    harness = WorkspaceHarness(project, setup="mkdir -p node_modules/installed")

    assert harness.run_in_gate("ls node_modules; ls web/node_modules").split() == ["installed", "linked"]


def test_changes_to_the_installation_are_undone(project):
    directories = "deps $HOME $XDG_CACHE_HOME"
    setup = f'{WRITE_STAMP}; for path in {directories}; do echo original | tee "$path/a" > "$path/b"; done'
    harness = WorkspaceHarness(project.commit_files({"a": ""}), state_directory_name="state", setup=setup)
    read_command = f"{READ_STAMP}; for directory in {directories}; do cat $directory/[abc]; done"
    first_output = harness.run_in_gate(read_command)

    harness.run_in_gate(
        f"for directory in {directories}; do cd $directory; echo tampered | tee a > c; rm b; cd -; done"
    )

    assert harness.run_in_gate(read_command) == first_output
    assert first_output.count("original") == 6


def test_a_changed_large_file_is_rebuilt(project):
    harness = WorkspaceHarness(
        project.commit_files({"a": ""}), setup=f"head -c {MAX_COPIED_FILE_BYTES + 1} /dev/zero > large"
    )
    harness.run_in_gate("echo tampered > large")

    assert harness.run_in_gate("wc -c < large") == str(MAX_COPIED_FILE_BYTES + 1)


def test_cache_is_not_trusted_after_a_merge_of_agents_work(project):
    harness = WorkspaceHarness(project.commit_files(), state_directory_name="state")
    harness.mirror.baseline = harness.create_candidate("touch merged")

    harness.run_in_gate("touch $XDG_CACHE_HOME/tests", harness.mirror.baseline, trust_cache=True)

    assert harness.run_in_gate("ls $XDG_CACHE_HOME") == ""


def test_cache_keeps_only_trusted_content(project):
    harness = WorkspaceHarness(
        project.commit_files({"build.sh": ""}), state_directory_name="state", setup="sh build.sh"
    )
    harness.run_in_gate("touch $XDG_CACHE_HOME/base", trust_cache=True)
    rejected_commit = harness.create_candidate(
        "echo 'touch $XDG_CACHE_HOME/setup' > build.sh; touch $XDG_CACHE_HOME/agent"
    )

    assert harness.run_in_gate("ls $XDG_CACHE_HOME; touch $XDG_CACHE_HOME/tests", rejected_commit).split() == [
        "base",
        "setup",
    ]
    assert harness.run_in_gate("ls $XDG_CACHE_HOME") == "base"


def test_restore_never_follows_a_link_out_of_the_workspace(project, tmp_path):
    (tmp_path / "outside/deps").mkdir(parents=True)
    (tmp_path / "outside/deps/keep").touch()
    harness = WorkspaceHarness(project.commit_files({"web/a": ""}), setup=f"cd web; {WRITE_STAMP}")
    harness.run_in_gate(f"rm -r web; ln -s {tmp_path}/outside web")

    assert harness.run_in_gate("ls web/deps") == "stamp"
    assert [path.name for path in (tmp_path / "outside/deps").iterdir()] == ["keep"]


def test_comparison_workspace_keeps_a_separate_build(project):
    harness = WorkspaceHarness(project.commit_files({"code": "old\n"}), setup=f"{WRITE_STAMP}; cp code deps/")
    candidate = harness.create_candidate("echo new > code")
    outputs = set()

    with harness.acquire_workspace() as workspace:
        workspace.reset_to_commit(candidate)
        workspace.run_setup(harness.scenario.setup)
        with workspace.open_comparison_workspace() as comparison_workspace:
            for active_workspace, commit in [(workspace, candidate), (comparison_workspace, harness.base)] * 2:
                active_workspace.reset_to_commit(commit)
                active_workspace.run_setup(harness.scenario.setup)
                outputs.add(active_workspace.shell.run("cat deps/*", 60).output.get_text())

    assert sorted(text[:3] for text in outputs) == ["new", "old"]


def test_reset_removes_the_output_of_a_failed_setup(project):
    harness = WorkspaceHarness(project.commit_files({"ready": "no"}), setup="mkdir deps && grep yes ready")
    with pytest.raises(SetupError, match="exited with 1"):
        harness.run_in_gate("true")

    with harness.acquire_workspace() as workspace:
        workspace.reset_to_commit(harness.base)
        assert not (workspace.repository_root / "deps").exists()
