"""Without `setup`, the packages that a commit's manifests add are installed over the borrowed environment."""

import json
import os
import shlex
import sys
from pathlib import Path
from unittest import mock

import pytest

from orchestrator.workspace.setup_state import SetupError
from tests.harness import Project
from tests.harness.command import build_clean_environment
from tests.harness.required_programs import require_programs
from tests.harness.workspaces import WorkspaceHarness, fingerprint_directory, run_installer
from tests.workspace.package_index import install_pnpm, serve_package_index

PYPROJECT = '[project]\nname = "shop"\nversion = "1"\nrequires-python = ">=3.9"\ndependencies = {}\n'
PRINT_VERSIONS = """python -c 'import host, plugin; print(host.VERSION, plugin.VERSION)'"""


def build_write_command(path, text):
    return f"mkdir -p {Path(path).parent}; printf %s {shlex.quote(text)} > {path}"


def declare_python(harness, *requirements):
    return harness.create_candidate(build_write_command("pyproject.toml", PYPROJECT.format(json.dumps(requirements))))


def declare_node(harness, dependencies, path="package.json"):
    return harness.create_candidate(build_write_command(path, json.dumps({"dependencies": dependencies})))


@pytest.fixture(scope="module")
def index():
    with serve_package_index() as package_index:
        yield package_index


@pytest.fixture(scope="module")
def installed_project(request, tmp_path_factory, index):
    """Return a project in which the tool `request.param` has installed host 1, its harness and its environment."""
    tool = request.param
    directory = tmp_path_factory.mktemp(tool)
    project = Project(directory / "repo")
    env = build_clean_environment(directory / "home") | index.environment
    with mock.patch.dict(os.environ, env, clear=True):
        if tool in ("uv", "pip"):
            project.commit_files({"pyproject.toml": PYPROJECT.format('["host>=1"]')})
            create = f"uv venv -q --python {sys.executable}" if tool == "uv" else f"{sys._base_executable} -m venv"
            run_installer(project, f"{create} .venv; uv pip install -q --no-cache host==1.0.0")
            programs_directory = project.path / ".venv/bin"
        else:
            require_programs("npm")
            programs_directory = install_pnpm(project)
            project.commit_files({"package.json": json.dumps({"dependencies": {"host": "1.0.0"}})})
        os.environ["PATH"] = f"{programs_directory}{os.pathsep}{os.environ['PATH']}"
        if tool in ("npm", "pnpm"):
            run_installer(project, f"{tool} install")
        return project, WorkspaceHarness(project), dict(os.environ)


@pytest.fixture
def harness(installed_project):
    """Yield the shared harness, and check that the test has written nothing to the user's checkout."""
    project, harness, env = installed_project
    initial_fingerprint = fingerprint_directory(project.path)
    with mock.patch.dict(os.environ, env, clear=True):
        yield harness
    assert fingerprint_directory(project.path) == initial_fingerprint


@pytest.mark.parametrize("installed_project", ["uv", "pip"], indirect=True)
class TestPython:
    """A borrowed virtual environment. `plugin` requires `host`, and has a console script."""

    def test_added_package_uses_the_borrowed_dependency(self, harness):
        output = harness.run_in_gate(f"{PRINT_VERSIONS}; plugin; git status -s", declare_python(harness, "plugin"))

        assert output.split() == ["1.0.0", "1.0.0", "plugin-1.0.0"]

    def test_agents_undeclared_install_does_not_reach_the_gate(self, harness, request):
        installer = "uv pip" if request.node.callspec.params["installed_project"] == "uv" else "pip"
        candidate = harness.create_candidate(f"{installer} install -q plugin; plugin > output.txt")

        assert harness.run_in_gate("cat output.txt; ! command -v plugin", candidate) == "plugin-1.0.0"


@pytest.mark.parametrize("installed_project", ["uv"], indirect=True)
class TestAnyInstaller:
    """Behavior that does not depend on the installer."""

    def test_new_version_replaces_the_borrowed_one(self, harness):
        script = "import host, importlib.metadata as m; print(host.VERSION, m.version('host'))"

        assert harness.run_in_gate(f'python -c "{script}"', declare_python(harness, "host>=2")) == "2.0.0 2.0.0"

    def test_unknown_package_reports_the_installers_output(self, harness):
        with pytest.raises(SetupError, match=r"(?s)exited with 1:.*absent"):
            harness.run_in_gate("true", declare_python(harness, "absent"))

    def test_switching_commits_reuses_the_layer(self, harness, index):
        candidate = declare_python(harness, "plugin")
        harness.run_in_gate("true", candidate)
        request_count = len(index.requests)

        harness.run_in_gate("! python -c 'import plugin' && ! command -v plugin")

        assert harness.run_in_gate("plugin", candidate) == "plugin-1.0.0"
        assert len(index.requests) == request_count

    def test_satisfied_requirement_installs_nothing(self, harness, index):
        candidate = declare_python(harness, "host>=0.5,<3")
        request_count = len(index.requests)

        assert "added" not in harness.run_in_gate("ls .venv/lib/*/site-packages", candidate)
        assert len(index.requests) == request_count

    def test_agent_can_use_uv_add(self, harness):
        candidate = harness.create_candidate("uv add -q plugin; uv run plugin")

        assert harness.run_in_gate("plugin", candidate) == "plugin-1.0.0"

    def test_requirement_is_not_interpreted_by_the_shell(self, harness):
        candidate = declare_python(harness, "plugin'; exit 77; $(exit 77)", "--help")

        with pytest.raises(SetupError, match=r"exited with [12]:"):
            harness.run_in_gate("true", candidate)

    def test_borrowed_packages_stay_linked_after_a_failure(self, harness):
        candidate = harness.create_candidate("echo '[' >> pyproject.toml")

        with harness.acquire_workspace("agent") as workspace:
            workspace.reset_to_commit(candidate)
            with pytest.raises(SetupError, match=r"pyproject\.toml is malformed"):
                workspace.run_setup(None)
            assert workspace.shell.run("python -c 'import host'", 60).succeeded

    def test_local_package_resolves_to_the_commit(self, harness):
        manifest = 'project = {name = "local", version = "1"}\n'
        manifest += 'build-system = {requires = [], build-backend = "backend", backend-path = ["."]}'
        backend = Path(__file__).with_name("editable_backend.py").read_text()
        files = {"libs/local/pyproject.toml": manifest, "libs/local/backend.py": backend}
        files |= {"libs/local/local.py": "print('local')", "requirements.txt": "-e ./libs/local"}
        candidate = harness.create_candidate("; ".join(build_write_command(*item) for item in files.items()))

        assert harness.run_in_gate("ls libs/local | grep -c build.log || python -m local", candidate).split() == [
            "0",
            "local",
        ]


@pytest.mark.network  # It downloads pnpm.
@pytest.mark.parametrize("installed_project", ["npm", "pnpm"], indirect=True)
class TestNode:
    """A borrowed `node_modules`. `plugin` has `host` as a peer, and has an executable."""

    def test_added_package_uses_the_borrowed_peer(self, harness):
        command = """node -p "require('plugin').host === require('host')"; node_modules/.bin/plugin; git status -s"""

        output = harness.run_in_gate(command, declare_node(harness, {"host": "^1", "plugin": "^1"}))

        assert output.split() == ["true", "plugin-1.0.0"]
        assert harness.run_in_gate("ls node_modules") == "host"

    def test_subdirectory_gets_its_own_version(self, harness):
        print_version = """node -p "require('host').version" """
        candidate = declare_node(harness, {"host": "^2"}, "packages/app/package.json")

        output = harness.run_in_gate(f"{print_version}; cd packages/app; {print_version}", candidate)

        assert output.split() == ["1.0.0", "2.0.0"]

    def test_unknown_package_reports_the_installers_output(self, harness):
        with pytest.raises(SetupError, match=r"(?s)404.*absent|absent.*404"):
            harness.run_in_gate("true", declare_node(harness, {"absent": "1"}))

    def test_agent_can_add_a_package(self, harness, request):
        tool = request.node.callspec.params["installed_project"]
        candidate = harness.create_candidate(f"{tool} add plugin; node_modules/.bin/plugin")

        assert harness.run_in_gate("node_modules/.bin/plugin", candidate) == "plugin-1.0.0"


@pytest.fixture
def system_python(index, home, monkeypatch):
    """Put a Python that is not a virtual environment first on PATH, and select the loopback index."""
    (home / "bin").mkdir()
    (home / "bin/python").symlink_to(os.path.realpath(sys.executable))
    monkeypatch.setenv("PATH", f"{home}/bin", prepend=os.pathsep)
    for name, value in index.environment.items():
        monkeypatch.setenv(name, value)


@pytest.mark.usefixtures("system_python")
def test_system_python_gets_a_layer(project):
    harness = WorkspaceHarness(project.commit_files({"README": ""}))
    candidate = harness.create_candidate("uv pip install -q plugin; plugin; echo plugin > requirements-dev.txt")

    assert harness.run_in_gate(f"{PRINT_VERSIONS}; plugin", candidate).split() == ["2.0.0", "1.0.0", "plugin-1.0.0"]
    harness.run_in_gate("! python -c 'import plugin'")


@pytest.mark.usefixtures("system_python")
@pytest.mark.parametrize("sandbox", ["on", "off"])
def test_commands_cannot_alter_a_cached_layer(project, sandbox):
    require_programs("npm")
    harness = WorkspaceHarness(project.commit_files({"package.json": "{}"}), sandbox=sandbox)
    candidate = declare_node(harness, {"plugin": "1"})
    harness.run_in_gate("echo 'throw 1' > node_modules/plugin/index.js || true", candidate)

    assert harness.run_in_gate("""node -p "require('plugin').host.version" """, candidate) == "2.0.0"
    assert harness.run_in_gate("ls") == "package.json"


def test_new_workspace_member_is_linked(project):
    require_programs("node")
    files = {"package.json": "{}", "lib/package.json": '{"name": "@shop/lib"}', "lib/index.js": "console.log('lib')"}
    harness = WorkspaceHarness(project.commit_files(files))

    assert harness.run_in_gate("node -r @shop/lib -e ''", declare_node(harness, {"@shop/lib": "workspace:*"})) == "lib"
