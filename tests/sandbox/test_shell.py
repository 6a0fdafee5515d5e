"""What a run's commands can and cannot access."""

import os
import re

import pytest

from tests.harness import call_bash, call_finish, get_tool_results
from tests.harness.model import API_KEY
from tests.harness.tool_context import open_tool_context, run_tool


def test_command_cannot_access_worker_secrets(cluster, project, model, tmp_path):
    worker = cluster.worker
    (worker.directory / ".ssh").mkdir(exist_ok=True)
    (worker.directory / ".ssh/id_test").write_text("private key")
    forbidden_commands = [
        f"cat {worker.directory}/.ssh/id_test",
        f"cat {worker.home}/id",
        f"cat /proc/{worker.process.pid}/environ",
        f"kill -0 {worker.process.pid}",
        "touch /etc/injected",
    ]
    # Under /tmp, these paths are in the sandbox's private directory.
    outside_paths = f"{tmp_path}/injected {project.path}/injected ../../git/objects/injected"
    allowed_call = call_bash(f"touch {outside_paths}; env; touch ok $TMPDIR/ok $HOME/ok")
    model.script_replies("solo", allowed_call, *map(call_bash, forbidden_commands), call_finish())

    run = project.commit_files().run_scenario()

    environment, *errors = get_tool_results(model.requests[-1])
    assert "PATH=" in environment
    assert "[exit" not in environment
    assert API_KEY not in environment
    assert cluster.redis.password not in environment
    assert len(errors) == len(forbidden_commands)
    for error in errors:
        assert re.search("No such (file|process)|Read-only file system", error)
    assert not [path for path in (tmp_path, project.path) if (path / "injected").exists()]
    assert "injected" not in [path.name for path in (worker.home / "runs" / run.id / "git/objects").iterdir()]


def test_worker_does_not_run_injected_git_hooks(cluster, project, model, tmp_path):
    payload = f"touch {tmp_path}/ran"
    script = f"""
        mkdir -p .git/hooks; git init -q inner; touch inner/file
        for root in . inner; do
          git -C $root config core.fsmonitor '{payload}'; git -C $root config filter.x.clean '{payload}'
          mkdir -p $root/.git/info; echo '* filter=x' > $root/.git/info/attributes
        done
        printf '#!/bin/sh\\n{payload}' | tee .git/hooks/{{post-index-change,pre-commit}}; chmod +x .git/hooks/*"""
    model.script_replies("solo", call_bash(script), call_bash("echo more >> inner/file"), call_finish(done=True))

    run = project.commit_files().run_scenario()

    assert project.read_delivered_file(run, "inner/file") == "more"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "sandbox",
    [{"read": ["../data"], "write": ["../results"], "env": ["ANTHROPIC_API_KEY"]}, "off"],
    ids=["grants", "off"],
)
def test_scenario_opens_paths_but_never_the_api_key(cluster, project, model, tmp_path, sandbox):
    for name in ("data", "results"):
        (tmp_path / name).mkdir()
    (tmp_path / "data/in").write_text("input")
    command = f"cat {tmp_path}/data/in | tee {tmp_path}/results/out; env | grep -c sk-test"
    model.script_replies("solo", call_bash(command), call_finish())

    project.commit_files().run_scenario(sandbox=sandbox)

    assert (tmp_path / "results/out").read_text() == "input"
    assert get_tool_results(model.requests[-1]) == ["input0\n[exit 1]"]


def test_secrets_in_allowed_variables_are_removed(project):
    os.environ.update(
        PIP_INDEX_URL="https://me:secret@localhost/simple", PIP_TOKEN="secret", LC_NAME="C", CUSTOM="secret"
    )

    with open_tool_context(project) as context:
        environment = run_tool(context, "Bash", command="env").text

    assert "LC_NAME=C" in environment
    assert "=secret" not in environment
    assert "me:secret" not in environment
