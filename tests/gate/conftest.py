"""Fixtures that create a GateHarness. A shared one evaluates its base once, for all the tests that use it."""

from functools import partial

import pytest

from orchestrator.filesystem import acquire_lock
from tests.gate.sample_projects import CALC_JS, SAMPLE_PROJECTS
from tests.harness.gates import GateHarness
from tests.harness.project import Project
from tests.harness.workspaces import run_installer

NODE_PACKAGES = "tape@5 chai@4 mocha@12 jest@30 jest-junit@17 vitest@5"


@pytest.fixture
def create_gate(tmp_path):
    """Return a function that creates a GateHarness for this test alone."""
    return partial(GateHarness, tmp_path)


@pytest.fixture(scope="session")
def get_shared_gate(tmp_path_factory):
    """Return a function like `create_gate`, whose calls with equal arguments share one GateHarness.

    It is created during the first such call, and so in a test's clean environment.
    """
    gates = {}

    def get_gate(*arguments, **scenario_keys):
        cache_key = repr((arguments, scenario_keys))
        if cache_key not in gates:
            gates[cache_key] = GateHarness(tmp_path_factory.mktemp("gate"), *arguments, **scenario_keys)
        return gates[cache_key]

    return get_gate


@pytest.fixture(scope="session")
def get_sample_gate(get_shared_gate):
    """Return a function that returns the shared GateHarness for a key of SAMPLE_PROJECTS."""
    return lambda name: get_shared_gate(*SAMPLE_PROJECTS[name])


@pytest.fixture(scope="session")
def node_modules(tmp_path_factory):
    """Return an installation that the test processes share. The first one to need it creates it."""
    base_directory = tmp_path_factory.getbasetemp()
    directory = (base_directory.parent if base_directory.name.startswith("popen-gw") else base_directory) / "runners"
    with acquire_lock(directory.with_suffix(".lock")):
        if not (directory / "project/package-lock.json").exists():
            project = Project(directory / "project").write_files({"package.json": "{}"})
            run_installer(project, f"npm install --no-audit --no-fund --prefer-offline {NODE_PACKAGES}")
    return directory / "project/node_modules"


@pytest.fixture
def create_node_gate(create_gate, project, node_modules):
    """Return a function like `create_gate`, whose project has the JavaScript test runners and chai installed."""

    def create(files, gate, **scenario_keys):
        run_installer(project, f"cp -al '{node_modules}' .")
        project.commit_files({"calc.js": CALC_JS, ".gitignore": "node_modules\n", **files})
        return create_gate(project, gate, **scenario_keys)

    return create
