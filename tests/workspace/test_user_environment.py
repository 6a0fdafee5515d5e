"""Commands get the user's harmless variables and settings, and none that the product adds to change behavior."""

import os
import sys

import pytest

from orchestrator.sandbox.environment import get_inherited_environment, get_stable_environment
from orchestrator.sandbox.shell import run_job
from orchestrator.scenario import SandboxConfig, Scenario
from orchestrator.workspace.withheld_variables import describe_withheld_variables, find_withheld_variables
from tests.harness import wait_until
from tests.harness.required_programs import require_programs
from tests.harness.workspaces import WorkspaceHarness, run_installer

JAVA_SOURCE = """
public class Show {
    public static void main(String[] arguments) throws Exception {
        java.io.File.createTempFile("test", null);
        System.out.println(System.getProperty("user.home").equals(System.getenv("HOME")));
    }
}"""


def read_variables(harness):
    return dict(record.split("=", 1) for record in harness.run_in_gate("env").splitlines() if "=" in record)


def test_only_variables_for_isolation_are_added(project, home):
    minimal_environment = {"PATH": "/usr/bin:/bin", "HOME": str(home), "LANG": "C.UTF-8"}
    os.environ.clear()
    os.environ.update(minimal_environment)

    variables = read_variables(WorkspaceHarness(project.commit_files(), sandbox={"network": "off"}))

    assert variables.keys() - minimal_environment.keys() - {"_", "PWD", "SHLVL"} == {
        *("TMPDIR", "XDG_CACHE_HOME", "CARGO_HOME", "GOMODCACHE", "UV_LINK_MODE"),
        *("npm_config_cache", "npm_config_update_notifier"),
        # Tools must trust the gateway, which lets only downloads pass.
        *("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS", "PIP_CERT", "GIT_SSL_CAINFO"),
        *("npm_config_cafile", "CARGO_HTTP_CAINFO", "MAVEN_OPTS", "GRADLE_OPTS"),
    }


def test_harmless_variables_are_inherited():
    names = ("TERM", "NO_COLOR", "FORCE_COLOR", "CI", "PYTHONHASHSEED", "NODE_ENV", "GODEBUG", "CARGO_INCREMENTAL")
    names += ("RUST_LOG", "JAVA_TOOL_OPTIONS", "MAVEN_OPTS", "PYTEST_ADDOPTS", "GIT_AUTHOR_NAME")
    os.environ.update(dict.fromkeys(names, "1"))

    assert get_inherited_environment(SandboxConfig()).keys() >= set(names)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("NODE_AUTH_TOKEN", "x"),
        ("CARGO_REGISTRY_TOKEN", "x"),
        ("MAVEN_GPG_PASSPHRASE", "x"),
        ("MAVEN_REPO_PASS", "x"),
        ("GOOGLE_CLOUD_PROJECT", "x"),
        ("MAVEN_OPTS", "-Xmx1g -Dhttps.proxyPassword=x"),
        ("PYTEST_ADDOPTS", "-q --api-key x"),
        ("NODE_DATABASE", "postgres://user:x@database/name"),
        ("CARGO_TARGET_DIR", "/shared/target"),
    ],
)
def test_variable_is_withheld_unless_requested(name, value):
    os.environ[name] = value

    assert name not in get_inherited_environment(SandboxConfig())
    assert get_inherited_environment(SandboxConfig(env=(name,)))[name] == value


def test_checkout_paths_are_mapped_unless_granted(project, tmp_path):
    project.commit_files({"src/shop.py": "", ".gitignore": "data/\n"}).write_files({"data/rows": "1"})
    (tmp_path / "link").symlink_to(project.path)
    (tmp_path / "library").mkdir()
    (tmp_path / "library/helper.py").touch()
    os.environ["PYTHONPATH"] = f"{project.path}/src:{tmp_path}/link/lib:{tmp_path}/library"
    os.environ["DATA"] = f"{project.path}/data"
    harness = WorkspaceHarness(project, sandbox={"env": ["DATA"], "read": [os.environ["DATA"]]})

    variables = read_variables(harness)

    assert variables["PYTHONPATH"] == f"{variables['PWD']}/src:{variables['PWD']}/lib:{tmp_path}/library"
    assert variables["DATA"] == os.environ["DATA"]
    harness.run_in_gate("python -c 'import shop, helper'")


@pytest.mark.parametrize("sandbox", [SandboxConfig(), None])
def test_terminals_have_the_same_stable_environment(sandbox):
    os.environ.update(TERM="xterm-256color", COLUMNS="80", WINDOWID="1", TERM_SESSION_ID="a")
    first_environment = get_stable_environment(sandbox)
    os.environ.update(TERM="tmux-256color", COLUMNS="120", WINDOWID="2", TERM_SESSION_ID="b", TMUX_PANE="%1")

    assert get_stable_environment(sandbox) == first_environment
    os.environ["TERM"] = "dumb"
    assert get_stable_environment(sandbox) != first_environment


def test_mentioned_withheld_variables_are_found(project):
    project.commit_files({"settings.py": "URL = os.environ['SHOP_URL']; SHOP_PREFIXED", "README.md": "SHOP_DOCS"})
    names = ("SHOP_URL", "SHOP_DOCS", "SHOP_PREFIX", "SHOP_TOKEN", "SHOP_MODE", "SHOP_PASSED", "ANTHROPIC_API_KEY")
    os.environ.update(dict.fromkeys(names, "value"))
    output = "KeyError: 'SHOP_TOKEN'; SHOP_PASSED, ANTHROPIC_API_KEY, HOME"

    with WorkspaceHarness(project, sandbox={"env": ["SHOP_PASSED"]}).acquire_workspace() as workspace:
        found_names = find_withheld_variables(workspace, "pytest -m $SHOP_MODE", output)

    assert found_names == ["SHOP_MODE", "SHOP_TOKEN", "SHOP_URL"]


def test_note_names_the_withheld_variables_that_commands_expand():
    os.environ.update(SHOP_URL="secret-value", SHOP_MODE="slow", PIP_INDEX_URL="http://user:secret@index.invalid/")
    keys = {
        "goal": "Work.",
        "gate": "SHOP_MODE=fast pytest --url ${SHOP_URL}",
        "setup": "pip install -i $PIP_INDEX_URL .",
    }

    note = describe_withheld_variables(Scenario.model_validate(keys))

    assert note.startswith("commands do not get SHOP_URL from")
    assert describe_withheld_variables(Scenario.model_validate(keys | {"sandbox": {"env": ["SHOP_URL"]}})) == ""


def test_only_harmless_git_settings_apply(project, home):
    (home / ".gitconfig").write_text(
        "[init]\ndefaultBranch = trunk\n[include]\npath = identity\n[http]\nextraHeader = Authorization: canary\n"
    )
    (home / "identity").write_text('[user]\nname = "Ada \\"A\\" L"\nemail = ada@example.org\n')
    command = "cd /tmp; git init -q new; cd new; git commit -q --allow-empty -m First; git log --format='%an %D'"

    output = WorkspaceHarness(project.commit_files()).run_in_gate(f"{command}; git config --list")

    assert output.startswith('Ada "A" L HEAD -> trunk\n')
    assert "canary" not in output


def test_only_an_agents_git_skips_the_editor(project):
    harness = WorkspaceHarness(project.commit_files())

    harness.create_candidate('[[ "$(git var GIT_EDITOR)" = true ]]')
    harness.run_in_gate("! git config core.editor")


@pytest.mark.parametrize("isolation", ["full", "files"])
def test_java_has_the_private_home_and_temporary_files(project, isolation):
    require_programs("java")
    harness = WorkspaceHarness(project.commit_files({"Show.java": JAVA_SOURCE}), isolation=isolation)

    *notices, result = harness.run_in_gate("java -XX:TieredStopAtLevel=1 Show.java").splitlines()

    assert result == "true"
    assert len(notices) == (isolation == "files")


def test_timeout_keeps_buffered_output_and_ends_the_script(project):
    os.environ.pop("PYTHONUNBUFFERED", None)
    with WorkspaceHarness(project.commit_files()).acquire_workspace() as workspace:
        code = "print(6 * 7)\ntry: open('started', 'w'); __import__('time').sleep(600)\nfinally: exit()"
        job = workspace.shell.start(f'{sys.executable} -c "{code}"; touch continued')
        wait_until((workspace.working_directory / "started").exists)

        run_job(lambda: job, 0, workspace.shell.cancelled)

        assert job.timed_out
        assert job.output.get_text().strip() == "42"
        assert not (workspace.working_directory / "continued").exists()


@pytest.mark.parametrize(
    ("gate", "expected_prefix"),
    [
        (".venv/bin/pytest -q", ".venv"),
        ("cd tests && ../env/bin/python -m unittest", "env"),
        ("uv run pytest", ".venv"),
        ("CI=1 python -m pytest", None),
    ],
)
def test_agent_has_the_python_of_the_gate(project, gate, expected_prefix):
    project.commit_files()
    for name in (".venv", "env"):
        run_installer(project, f"uv venv -q --python {sys.executable} {name}")
    harness = WorkspaceHarness(project, gate=gate)
    condition = '"$(command -v python)" != "$PWD"/*'
    if expected_prefix:
        condition = f'"$(command -v python)" = "$PWD/{expected_prefix}/bin/python"'

    for _ in range(2):  # The second step reuses the installation.
        harness.create_candidate(f"command -v python; [[ {condition} ]]")
    harness.run_in_gate('[[ "$(command -v python)" != "$PWD"/* ]]')
