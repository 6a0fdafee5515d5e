"""A repository on a forge, and the user's clone of it."""

import os
import re

import pytest

from tests.harness import call_bash, call_finish, get_prompt
from tests.harness.gitea import GiteaRepository, GiteaServer
from tests.harness.github import GitHubStandIn
from tests.harness.model import combine_calls


@pytest.fixture(scope="session")
def gitea_server(tmp_path_factory):
    with GiteaServer(tmp_path_factory.mktemp("gitea")) as server:
        yield server


@pytest.fixture
def gitea(gitea_server):
    return GiteaRepository(gitea_server)


@pytest.fixture
def github(tmp_path):
    with GitHubStandIn(tmp_path / "github") as server:
        yield server
    assert not server.errors, server.errors[0]


@pytest.fixture
def forge(request, project, monkeypatch):
    """Return the repository of which `project` is a clone. It is on the GitHub stand-in, unless a parameter says."""
    repository = request.getfixturevalue(getattr(request, "param", "github"))
    repository.attach_clone(project.commit_files({"README.md": "A project\n"}))
    os.environ.update(repository.env)
    monkeypatch.chdir(project.path)
    return repository


@pytest.fixture
def scenario_file(project):
    """Return a scenario with no goal. It has no gate and no sandbox either, which halves the cost of a run."""
    file = project.path.parent / "issues.yaml"
    file.write_text(f"repo: {project.path.name}\ngate: none\nrounds: 2\nsandbox: off\n")
    return file


@pytest.fixture
def agent(cluster, model):
    """Return a model that succeeds in each round, and writes the round's number and its prompt's tags to `result`.

    A tag is a word such as TAG-A.
    """

    def write_tags(request):
        tags = " ".join(sorted(set(re.findall(r"TAG-\w+", get_prompt(request)))))
        return combine_calls(call_bash(f"echo {request.step.round_number} {tags} > result"), call_finish(done=True))

    model.responder = write_tags
    return model
