"""`pull --apply` through the API and the command, in checkouts as users have them."""

import signal
import subprocess
import sys

import pytest

from orchestrator import api
from tests.harness import call_bash, call_finish, run_cli

pytestmark = pytest.mark.usefixtures("cluster")
LINES = "".join(f"line {number}\n" for number in range(20))
KILL_AT_RENAME = """
import os, sys
from orchestrator import api

def kill_at_rename(event, arguments):
    if event == "os.rename" and str(arguments[1]).endswith("/repo/b.txt"):
        os.kill(os.getpid(), 9)

sys.addaudithook(kill_at_rename)
api.pull("last", apply=True)
"""


def run_agent_command(project, model, command):
    """Return a finished run whose agent ran `command`."""
    model.script_replies("solo", call_bash(command), call_finish(done=True))
    return project.run_scenario()


def test_apply_never_overwrites_an_ignored_file(project, model):
    project.commit_files({"a.txt": LINES, "out/kept": "1", ".gitignore": "*.log\n"})
    run = run_agent_command(project, model, "rm -r out; echo file > out; sed -i 1d a.txt")
    project.write_files({"out/build.log": "user edit", "a.txt": LINES + "user edit\n"})

    with pytest.raises(api.InvalidInputError, match=r"no file was touched: out/build\.log"):
        api.pull_result(run.id, apply=True)

    assert (project.path / "a.txt").read_text() == LINES + "user edit\n"
    assert sorted(file.name for file in (project.path / "out").iterdir()) == ["build.log", "kept"]


@pytest.fixture
def killed_apply(cluster, project, model):
    """Kill a real process after it has replaced a.txt, and has moved b.txt away."""
    project.commit_files({"a.txt": LINES, "b.txt": LINES})
    run_agent_command(project, model, "sed -i 1d a.txt b.txt")
    project.write_files({"a.txt": LINES + "user edit\n", "b.txt": LINES + "user edit\n"})
    assert subprocess.run([sys.executable, "-c", KILL_AT_RENAME]).returncode == -signal.SIGKILL
    assert not (project.path / "b.txt").exists()


@pytest.mark.usefixtures("killed_apply")
def test_the_next_command_restores_the_files_after_a_kill(project):
    result = run_cli("status")

    assert f"rolled back: the files in {project.path} are restored" in result.stderr
    assert {(project.path / name).read_text() for name in ("a.txt", "b.txt")} == {LINES + "user edit\n"}
    assert run_cli("status").stderr == ""


@pytest.mark.usefixtures("killed_apply")
def test_recovery_keeps_a_later_edit(project):
    project.write_files({"a.txt": "edited afterwards\n"})

    result = run_cli("status")

    (backup,) = (project.path / ".git").glob("orchestrator-apply-*/old/a.txt")
    assert str(backup.parent) in result.stderr
    assert ((project.path / "a.txt").read_text(), backup.read_text()) == ("edited afterwards\n", LINES + "user edit\n")


def test_a_replaced_file_keeps_its_permissions(project, model):
    project.commit_files({"private": "1\n", "script": "1\n"})
    run = run_agent_command(project, model, "echo 2 >> private; chmod +x script")
    for name in ("private", "script"):
        (project.path / name).chmod(0o600)

    api.pull_result(run.id, apply=True)

    assert [(project.path / name).stat().st_mode & 0o777 for name in ("private", "script")] == [0o600, 0o700]


def test_line_endings_follow_the_users_configuration(project, model):
    project.run_git("config", "core.autocrlf", "true")
    project.commit_files({"a.txt": LINES.replace("\n", "\r\n")})
    run = run_agent_command(project, model, "sed -i 1d a.txt")

    api.pull_result(run.id, apply=True)

    assert (project.path / "a.txt").read_bytes() == LINES.partition("\n")[2].replace("\n", "\r\n").encode()


@pytest.fixture
def sparse_project(project, request):
    project.commit_files({"inside/a": "1\n", "outside/b": "1\n"}).run_git(
        "sparse-checkout", "set", "--cone", request.param, "inside"
    )
    return project


@pytest.mark.parametrize("sparse_project", ["--sparse-index"], indirect=True)
def test_a_change_inside_a_sparse_checkout_is_applied(sparse_project, model):
    run = run_agent_command(sparse_project, model, "cat outside/b >> inside/a")

    api.pull_result(run.id, apply=True)

    assert sparse_project.run_git("status", "--short") == " M inside/a"
    assert (sparse_project.path / "inside/a").read_text() == "1\n1\n"


@pytest.mark.parametrize("sparse_project", ["--no-sparse-index"], indirect=True)
def test_a_change_outside_a_sparse_checkout_requires_widening_it(sparse_project, model):
    run = run_agent_command(sparse_project, model, "echo 2 >> outside/b")

    with pytest.raises(
        api.InvalidInputError, match=r"outside/b, which your sparse checkout leaves out.*sparse-checkout add"
    ):
        api.pull_result(run.id, apply=True)

    sparse_project.run_git("sparse-checkout", "add", "outside")
    api.pull_result(run.id, apply=True)
    assert (sparse_project.path / "outside/b").read_text() == "1\n2\n"


@pytest.mark.parametrize(
    ("setting", "command"),
    [(("core.autocrlf", "true"), r"printf 'a\r\n' > run.bat"), (("core.fileMode", "false"), "touch run; chmod +x run")],
)
def test_a_second_apply_adds_the_new_round(project, model, setting, command):
    project.commit_files({"base": "1"}).run_git("config", *setting)
    model.script_replies("solo", call_bash(command), call_finish(done=True), round=1)
    model.script_replies("solo", call_bash("touch second"), call_finish(done=True))
    api.pull_result(project.run_scenario().id, apply=True)
    api.wait_for_run(api.resume_run("last", goal="More.").id)

    api.pull_result("last", apply=True)

    assert (project.path / "second").exists()
