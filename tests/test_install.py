"""The package installs outside the checkout, and runs the demo on private services."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.harness import Project
from tests.harness.bytecode import compile_pytest_bytecode
from tests.harness.servers import PROGRAMS_DIRECTORY

REPOSITORY_ROOT = Path(__file__).parents[1]
PACKAGE_BY_DIRECTORY = {
    "orchestrator": "orchestrator",
    "workers": "orchestrator_workers",
    "roles": "orchestrator_roles",
    "scenarios": "orchestrator_scenarios",
}
UV_COMMAND = (sys.executable, "-m", "uv", "--cache-dir", PROGRAMS_DIRECTORY / "uv")

pytestmark = pytest.mark.network


def run_command(*command, **options):
    completed = subprocess.run(command, capture_output=True, text=True, **options)
    assert completed.returncode == 0, completed.stdout + completed.stderr
    return completed.stdout


@pytest.fixture
def source_project(tmp_path):
    """Return a git repository with a copy of the files from which the package is built."""
    project = Project(tmp_path / "source")
    for name in PACKAGE_BY_DIRECTORY:
        shutil.copytree(REPOSITORY_ROOT / name, project.path / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    names = ("pyproject.toml", "README.md", "LICENSE")
    return project.commit_files({name: (REPOSITORY_ROOT / name).read_bytes() for name in names})


def build_wheel(project):
    output_directory = project.path.parent / "dist"
    run_command(*UV_COMMAND, "build", "--wheel", "--out-dir", output_directory, project.path)
    (wheel,) = output_directory.glob("*.whl")
    return wheel


def test_wheel_holds_exactly_the_tracked_files(source_project):
    tracked_paths = [Path(line) for line in source_project.run_git("ls-files", *PACKAGE_BY_DIRECTORY).splitlines()]
    expected_names = {str(Path(PACKAGE_BY_DIRECTORY[path.parts[0]], *path.parts[1:])) for path in tracked_paths}
    source_project.write_files({"orchestrator/stray.log": "", "orchestrator/web/static/.env": ""})

    with zipfile.ZipFile(build_wheel(source_project)) as wheel:
        names = {name for name in wheel.namelist() if not name.startswith("orchestrator-")}

    assert names == expected_names


def test_git_url_installs_the_same_package_as_the_wheel(tmp_path, source_project):
    target_directory = tmp_path / "installed"
    options = ("--no-deps", "--python", sys.executable, "--target", target_directory)

    run_command(*UV_COMMAND, "pip", "install", *options, f"git+{source_project.path.as_uri()}")

    with zipfile.ZipFile(build_wheel(source_project)) as wheel:
        names = [name for name in wheel.namelist() if not name.endswith("/RECORD")]
        assert [name for name in names if (target_directory / name).read_bytes() != wheel.read(name)] == []


@pytest.mark.slow
def test_installed_package_runs_the_demo_beside_conflicting_names(tmp_path, source_project, project):
    conflicting_names = ("workers", "roles", "redis")
    project.write_files({f"{name}/__init__.py": "raise SystemExit('shadowed')" for name in conflicting_names})
    venv = tmp_path / "venv"
    os.environ.update(VIRTUAL_ENV=str(venv), PATH=os.environ["PATH"].split(":", 1)[1])
    wheel = build_wheel(source_project)
    run_command(*UV_COMMAND, "venv", "--python", sys.executable, venv)
    constraints = REPOSITORY_ROOT / "constraints.txt"
    run_command(*UV_COMMAND, "pip", "install", "--constraint", constraints, "--python", venv, wheel)
    compile_pytest_bytecode(venv)
    (demo,) = venv.glob("lib/*/site-packages/orchestrator_scenarios/demo.yaml")

    try:
        assert "round 3 is done" in run_command(venv / "bin/orchestrator", "submit", demo, cwd=project.path)
    finally:
        run_command(venv / "bin/orchestrator", "down")
