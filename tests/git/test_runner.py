"""The git runner: its environment, its input and output, and its errors."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from orchestrator.errors import InfrastructureError, InvalidInputError
from orchestrator.git.runner import GitError, GitRunner, discover_repository, get_git_version, initialize_repository


@pytest.fixture
def git(project):
    return GitRunner(project.path / ".git", project.path)


def read_child_environment(git):
    """Return the environment of a program that `git` starts."""
    variables = git.with_config("alias.environment=!env -0").run_binary("environment").decode().split("\0")
    return dict(variable.split("=", 1) for variable in variables if variable)


def test_isolated_runner_ignores_global_config(git, home):
    (home / ".gitconfig").write_text("[test]\nkey = value\n")

    assert git.run_query("config", "test.key") is None
    assert replace(git, uses_user_config=True).run_query("config", "test.key") == "value"


def test_isolated_runner_inherits_no_variables(git):
    os.environ |= {"SECRET_TOKEN": "secret", "GIT_CONFIG_PARAMETERS": "'test.key=value'"}

    assert not {"SECRET_TOKEN", "HOME"} & read_child_environment(git).keys()
    assert git.run_query("config", "test.key") is None


@pytest.mark.parametrize("locale", ["C.UTF-8", None])
def test_user_runner_keeps_the_locale(git, monkeypatch, locale):
    monkeypatch.delenv("LC_ALL", raising=False)
    if locale:
        monkeypatch.setenv("LC_ALL", locale)

    assert read_child_environment(replace(git, uses_user_config=True)).get("LC_ALL") == locale


def test_user_runner_ignores_an_inherited_index_file(git, project, tmp_path):
    project.commit_files({"a": "1"})
    os.environ["GIT_INDEX_FILE"] = str(tmp_path / "other-index")

    assert replace(git, uses_user_config=True).list_paths("ls-files") == ["a"]


@pytest.mark.parametrize(
    "content", [b"", b"line\n\n", b"\xff\0\r\n" * 100_000], ids=["empty", "final newlines", "larger than a pipe"]
)
def test_blob_round_trip_preserves_bytes(git, content):
    assert git.read_blob(git("hash-object", "-w", "--stdin", stdin=content)) == content


def test_query_raises_for_a_fatal_error(git):
    with pytest.raises(GitError, match="git merge-base"):
        git.is_ancestor("no-such-commit", "HEAD")


def test_query_accepts_only_the_given_exit_codes(git):
    git = git.with_config("alias.exit-with-3=!exit 3")

    assert git.run_query("exit-with-3", accepted_exit_codes=(0, 3)) is None
    with pytest.raises(GitError, match="exit status 3"):
        git.run_query("exit-with-3")


def test_prompt_timeout_kills_git(git, tmp_path):
    os.mkfifo(tmp_path / "fifo")  # Opening it blocks, because nothing writes to it.

    with pytest.raises(GitError, match=r"timed out after 0\.1 seconds"):
        replace(git, prompt_timeout_seconds=0.1)("hash-object", str(tmp_path / "fifo"))


def test_discovery_finds_the_root_from_a_subdirectory(project):
    project.write_files({"src/a": ""})

    assert discover_repository(project.path / "src") == (project.path / ".git", project.path)


def test_discovery_returns_none_outside_a_repository(tmp_path):
    assert discover_repository(tmp_path) is None


def test_discovery_rejects_a_git_directory(project):
    with pytest.raises(InvalidInputError, match="as a working tree"):
        discover_repository(project.path / ".git")


def test_init_never_falls_back_to_the_current_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    with pytest.raises(InfrastructureError, match="`git init` failed"):
        initialize_repository(tmp_path / "missing")

    assert not (tmp_path / ".git").exists()


def test_version_matches_the_installed_git(project):
    assert project.run_git("version") == f"git version {get_git_version()}"


def test_missing_git_is_an_infrastructure_error(tmp_path):
    get_git_version()  # Imports GitPython.
    os.environ["PATH"] = str(tmp_path)

    with pytest.raises(InfrastructureError, match="git is not on PATH"):
        get_git_version()


def test_missing_git_is_reported_when_gitpython_is_imported(tmp_path):
    code = "from orchestrator.git.runner import get_git_version; get_git_version()"

    result = subprocess.run([sys.executable, "-c", code], env={"PATH": str(tmp_path)}, capture_output=True, text=True)

    assert result.stderr.splitlines()[-1].startswith("orchestrator.errors.InfrastructureError")


def test_malformed_user_config_is_named(home):
    (home / ".gitconfig").write_text("[user")
    code = "from orchestrator.git.runner import get_git_version; get_git_version()"

    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)

    assert str(home / ".gitconfig") in result.stderr.splitlines()[-1]


@pytest.mark.usefixtures("cluster")
@pytest.mark.parametrize("argument", ["status", "--help"])
def test_cli_does_not_import_gitpython(argument):
    code = (
        "import atexit, sys; from orchestrator.cli.main import main;"
        "atexit.register(lambda: print('git' in sys.modules)); main()"
    )

    result = subprocess.run([sys.executable, "-c", code, argument], capture_output=True, text=True, check=True)

    assert result.stdout.splitlines()[-1] == "False"
