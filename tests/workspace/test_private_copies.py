"""Commands can write borrowed dependencies and the user's downloads, on private copies."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from orchestrator.agent.tools.context import ToolContext
from tests.harness.hosts import PREFIX_BY_USER
from tests.harness.tool_context import run_tool
from tests.harness.workspaces import WorkspaceHarness, fingerprint_directory, run_installer

REPOSITORY = "~/.m2/repository"
PACKAGE_FILE = "node_modules/library/index.js"
# Runs in a process of its own, as another user.
STEPS_CODE = f"""
import sys
from pathlib import Path
from tests.harness import Project
from tests.harness.workspaces import WorkspaceHarness

project = Project(Path(sys.argv[1])).commit_files({{".gitignore": "node_modules"}})
harness = WorkspaceHarness(project.write_files({{"{PACKAGE_FILE}": "user\\n"}}))
files = "{PACKAGE_FILE} {REPOSITORY}/library/library.jar"
write_command = f"echo changed | tee -a {{files}} >/dev/null; cat {{files}}"
harness.run_in_gate("echo base > {REPOSITORY}/library/base.jar", trust_cache=True)
print(harness.run_in_gate(write_command))
harness.create_candidate(write_command)
print(harness.run_in_gate(f"cat {{files}} {REPOSITORY}/library/base.jar"))
"""


def write_home_files(home, text_by_path):
    for path, text in text_by_path.items():
        (home / path).parent.mkdir(parents=True, exist_ok=True)
        (home / path).write_text(text)


@pytest.fixture(autouse=True)
def maven_repository(home):
    """Return the user's Maven repository, and check afterwards that it has not changed."""
    write_home_files(home, {".m2/repository/library/library.jar": "user\n"})
    initial_fingerprint = fingerprint_directory(home / ".m2/repository")
    yield home / ".m2/repository"
    assert fingerprint_directory(home / ".m2/repository") == initial_fingerprint


@pytest.mark.parametrize("user", ["root", "plain user"])
def test_only_the_bases_downloads_reach_a_later_gate_command(user, tmp_path):
    command = [*PREFIX_BY_USER[user], sys.executable, "-c", STEPS_CODE, tmp_path / "checkout"]

    output = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)

    assert output.split() == ["user", "changed", "user", "changed", "user", "user", "base"]
    assert (tmp_path / "checkout" / PACKAGE_FILE).read_text() == "user\n"


@pytest.mark.parametrize("command", ["rm library/library.jar", "rm -r library; mkdir library"])
def test_deletion_by_a_candidate_is_undone(project, command):
    harness = WorkspaceHarness(project.commit_files())
    harness.run_in_gate(f"touch {REPOSITORY}/library/base.jar", trust_cache=True)

    harness.run_in_gate(f"cd {REPOSITORY}; {command}")

    assert harness.run_in_gate(f"ls {REPOSITORY}/library").split() == ["base.jar", "library.jar"]


def test_downloads_of_setup_last(project):
    harness = WorkspaceHarness(project.commit_files(), setup=f"date +%N | tee {REPOSITORY}/new.jar > ~/.gradle/new.jar")
    command = f"cat {REPOSITORY}/new.jar ~/.gradle/new.jar; rm {REPOSITORY}/new.jar"

    assert harness.run_in_gate(command) == harness.run_in_gate(command)


def test_downloads_that_the_user_adds_during_a_run_are_restored_too(project, home):
    harness = WorkspaceHarness(project.commit_files())
    harness.run_in_gate("true", trust_cache=True)
    write_home_files(home, {".cargo/registry/crate": "user"})

    harness.run_in_gate('echo candidate > "$CARGO_HOME/registry/crate"')

    assert harness.run_in_gate('cat "$CARGO_HOME/registry/crate"') == "user"


def test_downloads_are_borrowed_without_credentials(project, home):
    settings = "<settings><!-- <localRepository>/</localRepository> --><localRepository>${user.home}/jars"
    downloads = ("jars/a", ".m2/wrapper/b", ".gradle/caches/modules-2/c", ".gradle/wrapper/d", ".cargo/registry/e")
    credentials = (".m2/settings-security.xml", ".gradle/gradle.properties", ".cargo/credentials.toml")
    write_home_files(home, dict.fromkeys(downloads, "package") | dict.fromkeys(credentials, "canary"))
    write_home_files(home, {".m2/settings.xml": f"{settings}</localRepository>canary</settings>"})
    directories = f'~/.m2 ~/.gradle "$CARGO_HOME" {home}'

    output = WorkspaceHarness(project.commit_files()).run_in_gate(
        f"grep -Rlx package ~/.m2 ~/.gradle \"$CARGO_HOME\" | sed 's,.*/,,'; grep -Rsl canary {directories} || true"
    )

    assert sorted(output.split()) == list("abcde")


def test_go_builds_from_the_users_module_cache(project, tmp_path):
    manifest = "module example.org/library\n"
    write_home_files(tmp_path, {"proxy/example.org/library/@v/v1.0.0.mod": manifest})
    write_home_files(tmp_path, {"proxy/example.org/library/@v/v1.0.0.info": '{"Version": "v1.0.0"}'})
    with zipfile.ZipFile(tmp_path / "proxy/example.org/library/@v/v1.0.0.zip", "w") as archive:
        archive.writestr("example.org/library@v1.0.0/go.mod", manifest)
        archive.writestr("example.org/library@v1.0.0/library.go", "package library\n")
    project.commit_files({"go.mod": "module app\ngo 1.18\nrequire example.org/library v1.0.0\n"})
    project.commit_files({"app.go": 'package app\nimport _ "example.org/library"\n'})
    run_installer(project, f"go env -w GOMODCACHE={tmp_path}/modules GOPROXY=off GOSUMDB=off GOFLAGS=-modcacherw")
    run_installer(project, f"GOPROXY=file://{tmp_path}/proxy go mod tidy")

    output = WorkspaceHarness(project, sandbox={"network": "off"}).run_in_gate("go build ./...; go list -deps")

    assert output.split() == ["example.org/library", "app"]


def test_file_tools_say_that_commands_have_a_private_copy(project):
    project.commit_files({".gitignore": "node_modules"}).write_files({PACKAGE_FILE: "user"})
    harness = WorkspaceHarness(project)
    with harness.acquire_workspace("agent") as workspace:
        workspace.reset_to_commit(harness.base)
        workspace.run_setup(None)
        context = ToolContext(workspace.shell)
        assert workspace.shell.run(f"touch {PACKAGE_FILE}.new", 30).succeeded

        for path in (PACKAGE_FILE, f"{workspace.shell.env['HOME']}/.m2/repository/library/library.jar"):
            read_result = run_tool(context, "Read", file_path=path)
            write_result = run_tool(context, "Write", file_path=path, content="agent")
            assert read_result.text.startswith("1\tuser")
            assert "visible only to commands" in read_result.text
            assert write_result.is_error
            assert "private copy" in write_result.text
        assert "visible only to commands" in run_tool(context, "Read", file_path=f"{PACKAGE_FILE}.new").text
