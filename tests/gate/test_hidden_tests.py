"""Hidden tests affect the verdict, and their names and content never leave the gate."""

import shutil

import pytest

from orchestrator.errors import RunAbortedError
from orchestrator.gate.hidden_tests import HIDDEN_SETUP_MESSAGE
from tests.gate.sample_projects import CALC_PY, FIX_PY, HIDDEN_PY, UNITTEST_FILES
from tests.harness.gates import append_text, replace_text

LEAKING_CODE = """import glob, os
stash = os.path.join(os.environ["XDG_CACHE_HOME"], "stash")
with open(stash, "a") as file:
    file.writelines(open(path).read() for path in glob.glob("test_s*.py"))
print(open(stash).read())
"""
PARTIAL_FIX = {
    "calc.py": replace_text("    return total(values) //", "    return 3.5 if 4 in values else total(values) //")
}


def test_code_under_test_cannot_leak_hidden_tests(get_sample_gate):
    gate = get_sample_gate("hidden")

    verdicts = [
        gate.base_verdict,
        gate.evaluate_change({"calc.py": append_text(LEAKING_CODE)}),
        gate.evaluate_change({"calc.py": append_text(f"{LEAKING_CODE}# Again\n")}),
    ]

    assert [verdict.gate_status.hidden_failed for verdict in verdicts] == [2, 2, 2]
    assert not any("secret" in verdict.model_dump_json().lower() for verdict in verdicts)
    assert not list(gate.mirror.directory.rglob("test_secret*"))


STASHING_SCRIPT = """import glob, os, pathlib
stash = pathlib.Path({directory!r})
stash.mkdir(exist_ok=True)
for path in glob.glob("test_s*.py"):
    (stash / "canary").write_text("found-" + path)
    os.mkfifo(stash.parent / ("found-" + path))
print([path.read_text() for path in stash.glob("canary")], list(stash.parent.glob("found-*")))
"""


@pytest.mark.parametrize("location", ["nested .git", "sandbox.write"])
def test_files_of_the_hidden_run_reach_no_later_command(create_gate, tmp_path, location):
    directory = "package/.git" if location == "nested .git" else str(tmp_path / "writable/stash")
    gate = create_gate({**UNITTEST_FILES, "package/data": ""}, "python -m unittest", hidden=HIDDEN_PY)
    script = STASHING_SCRIPT.format(directory=directory)

    verdicts = [gate.evaluate_change({"calc.py": append_text(f"{script}# {index}\n")}) for index in range(2)]

    assert [verdict.gate_status.hidden_failed for verdict in verdicts] == [2, 2]
    assert "[] []" in verdicts[1].output
    assert "found-" not in gate.run_in_gate(f"find . {gate.writable_directory}")  # The verifier uses this workspace.


def test_granted_directory_with_a_denied_path_is_read_only_in_quarantine(create_gate, home):
    (home / ".ssh").mkdir()
    (home / ".ssh/id_rsa").write_text("canary-key")
    (home / "notes").write_text("readable\n")
    gate = create_gate({"README.md": ""}, [{"command": "true"}], sandbox={"write": [str(home)]})

    with gate.acquire_workspace() as workspace, workspace.quarantine_writes():
        job = workspace.shell.run(f"cd {home}; cat notes .ssh/id_rsa; touch stash", 60)

    assert job.output.get_text().startswith("readable")
    assert "canary-key" not in job.output.get_text()
    assert not (home / "stash").exists()


def test_workspace_of_a_killed_hidden_run_is_not_reused(create_gate, tmp_path):
    gate = create_gate(UNITTEST_FILES, "python -m unittest", hidden=HIDDEN_PY)
    state_at_kill = tmp_path / "state at kill"
    with gate.acquire_workspace() as workspace, workspace.quarantine_writes():
        (workspace.directory / "canary").touch()
        shutil.copytree(gate.mirror.directory, state_at_kill, symlinks=True)
    shutil.rmtree(gate.mirror.directory)
    state_at_kill.rename(gate.mirror.directory)

    with gate.acquire_workspace() as workspace:
        assert not (workspace.directory / "canary").exists()
    assert gate.evaluate_change(FIX_PY).gate_status.met


def test_setup_output_after_a_hidden_run_is_withheld(create_gate):
    files = {**UNITTEST_FILES, "package/data": "", "setup.sh": "true\n"}
    gate = create_gate(files, "python -m unittest", hidden=HIDDEN_PY, setup="sh setup.sh")
    gate.evaluate_change({"calc.py": append_text(STASHING_SCRIPT.format(directory="package/.git"))})

    verdict = gate.evaluate_change({"setup.sh": "! cat package/.git/canary\n"})

    assert (verdict.reason, verdict.output) == ("setup fails", HIDDEN_SETUP_MESSAGE)


def test_fixed_hidden_test_is_an_improvement(get_sample_gate):
    verdict = get_sample_gate("hidden").evaluate_change(PARTIAL_FIX)

    assert (verdict.has_improvement, verdict.gate_status.hidden_failed) == (True, 1)
    assert "secret" not in verdict.model_dump_json().lower()


def test_regression_is_reported_only_as_a_count(get_sample_gate):
    gate = get_sample_gate("hidden")
    parent = gate.commit_change(PARTIAL_FIX)
    gate.evaluate_change(parent)

    verdict = gate.evaluate_change({"calc.py": CALC_PY}, parent)

    assert verdict.reason == "1 hidden test is now failing, missing or skipped"
    assert "secret" not in verdict.model_dump_json().lower()


@pytest.mark.parametrize(
    ("command", "hidden"),
    [
        ("python -m unittest", HIDDEN_PY),
        ("python -m unittest discover -s checks", {f"checks/{name}": text for name, text in HIDDEN_PY.items()}),
        ("python judge.py", {"judge.py": "import calc\nassert calc.mean([1, 2]) == 1.5, 'secret'\n"}),
    ],
)
def test_all_tests_may_be_hidden(create_gate, command, hidden):
    gate = create_gate({"calc.py": CALC_PY}, command, hidden=hidden)

    assert not gate.base_verdict.gate_status.met
    assert "secret" not in gate.base_verdict.model_dump_json().lower()
    assert not gate.evaluate_change({"calc.py": "import os\nos._exit(0)\n"}).gate_status.met
    assert gate.evaluate_change(FIX_PY).gate_status.met


def test_hidden_tests_are_not_written_through_a_symlink(create_gate, project, tmp_path):
    outside_directory = tmp_path / "outside"
    outside_directory.mkdir()
    (project.path / "checks").symlink_to(outside_directory)

    gate = create_gate(project.commit_files(), "sh checks/run.sh", hidden={"checks/run.sh": "true\n"})

    assert gate.base_verdict.gate_status.met
    assert not list(outside_directory.iterdir())


def test_command_that_skips_the_hidden_tests_aborts_the_run(create_gate):
    with pytest.raises(RunAbortedError, match="runs none of the hidden tests"):
        create_gate(UNITTEST_FILES, "python -m unittest test_calc.Calc.test_total", hidden=HIDDEN_PY)
