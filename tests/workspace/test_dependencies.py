"""The checkout's dependencies work in a workspace, import the candidate's code, and are never written."""

import io
import json
import os
import sys
import zipfile
from unittest import mock

import pytest

from tests.harness import Project, call_bash, call_finish, write_file
from tests.harness.command import build_clean_environment
from tests.harness.required_programs import require_programs
from tests.harness.servers import PROGRAMS_DIRECTORY
from tests.harness.workspaces import WorkspaceHarness, fingerprint_directory, run_installer

CREATE_VENV = f"uv venv -q --python {sys.executable}"
MODULE_SOURCE = 'VALUE = "old"\ndef main(): print(VALUE)\n'
REPLACE_OLD_WITH_NEW = "git ls-files '*.py' '*.js' | xargs perl -pi -e s/old/new/"
SETUPTOOLS = ("setuptools", "setuptools.build_meta")
HATCHLING = ("hatchling", "hatchling.build")
FLIT = ("flit_core", "flit_core.buildapi")


def build_package_files(name, backend, source_prefix):
    """Return the files of a package with a console script `name`, which prints its module's VALUE."""
    requirement, backend_module = backend
    manifest = f"""
        build-system = {{requires = ["{requirement}"], build-backend = "{backend_module}"}}
        project = {{name = "{name}", version = "1", description = "", scripts = {{{name} = "{name}:main"}}}}"""
    return {f"libs/{name}/pyproject.toml": manifest, f"libs/{name}/{source_prefix}{name}/__init__.py": MODULE_SOURCE}


def build_wheel_file(name, version):
    """Return the file name and the bytes of a wheel with one module, whose VALUE is `version`."""
    buffer = io.BytesIO()
    metadata_directory = f"{name}-{version}.dist-info"
    files = {
        f"{name}/__init__.py": f"VALUE = {version}\n",
        f"{metadata_directory}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{metadata_directory}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{metadata_directory}/RECORD"] = "".join(f"{path},,\n" for path in files)
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return {f"{name}-{version}-py3-none-any.whl": buffer.getvalue()}


def activate_environment(prefix):
    os.environ["PATH"] = f"{prefix}/bin{os.pathsep}{os.environ['PATH']}"


@pytest.fixture(scope="module")
def installed_project(tmp_path_factory):
    """Return a project whose .venv has its packages, built by each backend, and a harness for it."""
    directory = tmp_path_factory.mktemp("installed")
    with mock.patch.dict(os.environ, build_clean_environment(directory / "home"), clear=True):
        project = Project(directory / "repo").commit_files(
            {".gitignore": "build/\n_version.py\n"}
            | build_package_files("flat", SETUPTOOLS, "")
            | build_package_files("nested", SETUPTOOLS, "src/")
            | build_package_files("hatched", HATCHLING, "src/")
            | build_package_files("flitted", FLIT, "")
            | build_package_files("copied", FLIT, "src/")
        )
        project.write_files({"libs/hatched/src/hatched/_version.py": "NUMBER = 7"})
        editable_options = " ".join(f"-e libs/{name}" for name in ("flat", "nested", "hatched", "flitted"))
        run_installer(project, f"{CREATE_VENV}; uv pip install -q {editable_options} libs/copied")
        return project, WorkspaceHarness(project)


@pytest.mark.network
class TestInstalledPackages:
    """The project's own packages, installed in editable mode or as a copy."""

    RUN_ALL_SCRIPTS = "for name in flat nested hatched flitted copied; do .venv/bin/$name; done"

    @pytest.fixture
    def harness(self, installed_project):
        """Yield the shared harness, and check that the test has written nothing to the user's checkout."""
        project, harness = installed_project
        initial_fingerprint = fingerprint_directory(project.path)
        yield harness
        assert fingerprint_directory(project.path) == initial_fingerprint

    def test_scripts_run_the_checked_out_commit(self, harness):
        assert (
            harness.run_in_gate(self.RUN_ALL_SCRIPTS, harness.create_candidate(REPLACE_OLD_WITH_NEW)).split()
            == ["new"] * 5
        )
        assert harness.run_in_gate(self.RUN_ALL_SCRIPTS).split() == ["old"] * 5

    def test_generated_version_file_is_importable(self, harness):
        command = ". .venv/bin/activate; cd /; python -c 'from hatched._version import *; print(NUMBER)'"

        assert harness.run_in_gate(command) == "7"

    def test_uv_run_works_offline(self, harness):
        assert harness.run_in_gate("uv run -q --offline flat") == "old"

    def test_git_status_is_clean(self, harness):
        assert harness.run_in_gate("uv run -q --offline flat >/dev/null; git status --short") == ""

    def test_deleted_source_is_not_importable(self, harness):
        candidate = harness.create_candidate("rm -r libs/copied/src")

        with pytest.raises(AssertionError, match="No module named 'copied'"):
            harness.run_in_gate(".venv/bin/copied", candidate)


@pytest.mark.parametrize("environment_path", ["env/python", "../elsewhere"])
def test_activated_environment_is_found(project, environment_path):
    project.commit_files({"src/shop.py": MODULE_SOURCE})
    run_installer(project, f"{CREATE_VENV} {environment_path}; rm {environment_path}/.gitignore")
    environment = (project.path / environment_path).resolve()
    next(environment.glob("lib/*/site-packages")).joinpath("shop.pth").write_text(f"{project.path}/src\n")
    activate_environment(environment)
    harness = WorkspaceHarness(project)

    assert (
        harness.run_in_gate("python -c 'import shop; shop.main()'", harness.create_candidate(REPLACE_OLD_WITH_NEW))
        == "new"
    )
    assert harness.run_in_gate("git ls-files") == "src/shop.py"


def test_environment_in_the_root_exposes_no_other_file(project):
    project.commit_files({"src/shop.py": MODULE_SOURCE, ".gitignore": "/*\n!/src\n"}).write_files({".env": "secret"})
    run_installer(project, f"{CREATE_VENV} --allow-existing .; echo $PWD/src > $(echo lib/*/site-packages)/shop.pth")
    activate_environment(project.path)
    harness = WorkspaceHarness(project)
    command = f"python -c 'import shop; shop.main()'; ! cat {project.path}/.env 2>/dev/null"

    assert harness.run_in_gate(command, harness.create_candidate(REPLACE_OLD_WITH_NEW)) == "new"


def test_package_installed_after_submission_is_linked(project):
    harness = WorkspaceHarness(project.commit_files({"index.js": ""}).write_files({"node_modules/early/index.js": ""}))
    harness.run_in_gate("true")
    project.write_files({"node_modules/late/index.js": ""})

    assert harness.run_in_gate("ls node_modules").split() == ["early", "late"]


def test_editable_user_site_install_imports_the_candidate(project, home):
    project.commit_files({"src/shop.py": MODULE_SOURCE})
    (home / "bin").mkdir()
    (home / "bin/python").symlink_to(os.path.realpath(sys.executable))
    user_site = home / ".local/lib" / f"python{sys.version_info[0]}.{sys.version_info[1]}" / "site-packages"
    user_site.mkdir(parents=True)
    (user_site / "shop.pth").write_text(f"{project.path}/src\n")
    activate_environment(home)
    harness = WorkspaceHarness(project)

    assert (
        harness.run_in_gate("python -c 'import shop; shop.main()'", harness.create_candidate(REPLACE_OLD_WITH_NEW))
        == "new"
    )


@pytest.mark.network
@pytest.mark.parametrize("sandbox", ["on", "off"])
def test_agent_installs_stay_in_its_workspace(project, sandbox):
    project.commit_files(build_wheel_file("helper", 1) | build_wheel_file("helper", 2) | build_wheel_file("extra", 1))
    run_installer(project, f"{CREATE_VENV}; uv pip install -q --compile-bytecode pip helper-1-*.whl")
    activate_environment(project.path / ".venv")
    harness = WorkspaceHarness(project, sandbox=sandbox)
    initial_fingerprint = fingerprint_directory(project.path)

    candidate = harness.create_candidate(
        """pip install -q --no-index helper-2-*.whl; uv pip install -q --offline extra-1-*.whl
        python -c 'import extra, helper; assert helper.VALUE == 2'; python -m venv --without-pip mine"""
    )

    assert harness.mirror.list_changed_paths(harness.base, candidate) == []
    script = "import helper, importlib.util as u; print(helper.VALUE, u.find_spec('extra'))"
    assert harness.run_in_gate(f'python -c "{script}"', candidate) == "1 None"
    assert fingerprint_directory(project.path) == initial_fingerprint


def build_monorepo_files(package_manager):
    dependencies = {
        "is-number": "7.0.0",
        "local": "file:local",
        "@shop/lib": "*" if package_manager == "npm" else "workspace:*",
    }
    root_manifest = {"name": "root", "private": True, "workspaces": ["packages/*"], "dependencies": dependencies}
    library_manifest = {"name": "@shop/lib", "version": "1.0.0", "bin": {"show": "show.js"}}
    return {
        "package.json": json.dumps(root_manifest),
        "pnpm-workspace.yaml": "packages: [packages/*]\n",
        "packages/lib/package.json": json.dumps(library_manifest),
        "packages/lib/index.js": "module.exports = 'old'\n",
        "packages/lib/show.js": "#!/usr/bin/env node\nconsole.log(require('./index.js'))\n",
        "packages/app/package.json": json.dumps({"name": "app", "dependencies": {"is-number": "6.0.0"}}),
        "local/package.json": json.dumps({"name": "local", "version": "1.0.0"}),
        "local/index.js": "module.exports = 'old'\n",
    }


@pytest.fixture(scope="module", params=["npm", "pnpm"])
def installed_monorepo(request, tmp_path_factory):
    """Return a monorepo that one package manager has installed, and a harness for it."""
    require_programs("npm")
    directory = tmp_path_factory.mktemp("monorepo")
    with mock.patch.dict(os.environ, build_clean_environment(directory / "home"), clear=True):
        project = Project(directory / "repo").commit_files(build_monorepo_files(request.param))
        if request.param == "npm":
            run_installer(project, "npm install --no-audit --prefer-offline")
        else:
            pnpm = PROGRAMS_DIRECTORY / "pnpm/node_modules/.bin/pnpm"
            if not pnpm.exists():
                run_installer(project, f"npm install --prefix {PROGRAMS_DIRECTORY}/pnpm pnpm@10")
            run_installer(project, f"{pnpm} install")
        return project, WorkspaceHarness(project)


@pytest.mark.network
class TestMonorepo:
    """The `node_modules` directories of an npm or pnpm workspace."""

    @pytest.fixture
    def harness(self, installed_monorepo):
        """Yield the shared harness, and check that the test has written nothing to the user's checkout."""
        project, harness = installed_monorepo
        initial_fingerprint = fingerprint_directory(project.path)
        yield harness
        assert fingerprint_directory(project.path) == initial_fingerprint

    def test_local_packages_resolve_to_the_candidate(self, harness):
        command = """node -p "require('@shop/lib') + ' ' + require('local')"; node_modules/.bin/show"""

        assert harness.run_in_gate(command, harness.create_candidate(REPLACE_OLD_WITH_NEW)).split() == [
            "new",
            "new",
            "new",
        ]

    def test_gate_resolves_the_users_installed_versions(self, harness):
        print_version = """node -p "require('is-number/package.json').version" """
        candidate = harness.create_candidate("rm node_modules/is-number")

        output = harness.run_in_gate(f"{print_version}; cd packages/app; {print_version}", candidate)

        assert output.split() == ["7.0.0", "6.0.0"]

    def test_write_to_a_package_lasts_for_one_command(self, harness):
        path = "node_modules/is-number/index.js"

        assert harness.run_in_gate(f"echo changed > {path}; cat {path}") == "changed"
        assert "changed" not in harness.run_in_gate(f"cat {path}")

    def test_tool_cache_is_removed_by_reset(self, harness):
        harness.run_in_gate("mkdir node_modules/.cache")

        assert ".cache" not in harness.run_in_gate("ls -A node_modules").split()


def test_shared_worker_uses_the_submitters_environment(cluster, project, model):
    project.commit_files({"src/shop.py": MODULE_SOURCE} | build_wheel_file("helper", 1))
    run_installer(
        project, f"{CREATE_VENV}; uv pip install -q *.whl; echo $PWD/src > $(echo .venv/lib/*/site-packages)/shop.pth"
    )
    activate_environment(project.path / ".venv")
    check = "python -c 'import helper, shop; assert shop.VALUE == 2'"
    model.script_replies("solo", write_file("src/shop.py", "VALUE = 2"), call_bash(check), call_finish(done=True))

    assert project.run_scenario(gate=[{"command": check}]).state == "succeeded"


def test_inaccessible_dependencies_are_reported(project):
    project.commit_files({"index.js": ""}).write_files({"node_modules/tool/index.js": ""})
    harness = WorkspaceHarness(project)
    project.path.rename(project.path.with_name("moved"))

    with harness.acquire_workspace() as workspace:
        assert "cannot access node_modules" in workspace.linker.missing_dependencies_note
    assert harness.run_in_gate("ls") == "index.js"
