"""Which forge and which token a repository gets."""

import os

import pytest

from orchestrator.errors import InvalidInputError
from orchestrator.forges.remote import find_forge_access
from orchestrator.workspace.user_repository import UserRepository

FORGE = {"ORCHESTRATOR_FORGE_URL": " https://git.example.com/ ", "ORCHESTRATOR_FORGE_TOKEN": "forge-token\n"}
GITHUB = {"GH_TOKEN": "gh-token", "GITHUB_TOKEN": "github-token"}


@pytest.fixture
def find_access(project):
    def find_access_for(origin, variables):
        project.run_git("remote", "add", "origin", origin)
        os.environ.update(variables)
        return find_forge_access(UserRepository.find_containing(project.path))

    return find_access_for


@pytest.mark.parametrize(
    "origin",
    [
        "https://git.example.com/team/app.js",
        "https://user:secret@GIT.example.com:443/team/app.js.git/",
        "git@git.example.com:team/app.js.git",
        "ssh://git@git.example.com:2222/team/app.js.git",
    ],
)
def test_origin_on_the_forge_gets_its_token(find_access, origin):
    access = find_access(origin, FORGE | GITHUB)

    assert (access.repository_url, access.token) == ("https://git.example.com/team/app.js", "forge-token")
    assert "forge-token" not in repr(access)


@pytest.mark.parametrize(
    ("variables", "expected_token"),
    [
        (FORGE | GITHUB, "gh-token"),
        ({"GH_TOKEN": " ", "GITHUB_TOKEN": "github-token"}, "github-token"),
        (FORGE | {"ORCHESTRATOR_FORGE_URL": "https://api.github.com"}, "forge-token"),
    ],
)
def test_github_gets_only_a_token_that_is_meant_for_it(find_access, variables, expected_token):
    access = find_access("git@github.com:team/app.git", variables)

    assert (access.api_root, access.token) == ("https://api.github.com", expected_token)


def test_forge_url_may_have_a_path(find_access):
    variables = FORGE | {"ORCHESTRATOR_FORGE_URL": "https://example.com/git/api/v1"}

    assert find_access("https://example.com/git/team/app", variables).url == "https://example.com/git"


def test_abbreviated_origin_is_expanded(find_access, project):
    project.run_git("config", "url.https://git.example.com/.insteadOf", "work:")

    assert find_access("work:team/app", FORGE).repository_url == "https://git.example.com/team/app"


@pytest.mark.parametrize(
    ("origin", "variables", "expected_message"),
    [
        ("https://github.com/team/app", FORGE, "Set GH_TOKEN or GITHUB_TOKEN"),
        ("https://github.com/team/app", {"ORCHESTRATOR_FORGE_TOKEN": "secret"}, "Set GH_TOKEN"),
        ("https://github.com.example.com/team/app", GITHUB, "Set ORCHESTRATOR_FORGE_URL and"),
        ("https://git.example.com/team/app", FORGE | GITHUB | {"ORCHESTRATOR_FORGE_TOKEN": ""}, "no token"),
        ("https://git.example.com:3000/team/app", FORGE, "is not a repository of https://git.example.com"),
        ("https://git.example.com:secret@example.org/team/app", FORGE, "https://example.org/team/app, is not"),
        ("https://git.example.com/team/..", FORGE, "is not a repository"),
        ("/srv/team/app", FORGE, "is not a repository"),
        ("https://user:secret/team/app", FORGE, "invalid URL"),
        ("https://git.example.com/team/app", FORGE | {"ORCHESTRATOR_FORGE_TOKEN": "secret\nX: y"}, "not a token"),
        ("https://git.example.com/team/app", {"ORCHESTRATOR_FORGE_URL": "git.example.com"}, "must be a URL"),
        ("https://git.example.com/team/app", {"ORCHESTRATOR_FORGE_URL": "https://a:secret@b"}, "with no login"),
    ],
)
def test_refusal_names_the_cause_and_no_secret(find_access, origin, variables, expected_message):
    with pytest.raises(InvalidInputError, match=expected_message) as refusal:
        find_access(origin, variables)

    assert "secret" not in str(refusal.value)


def test_repository_without_origin_is_refused(project):
    with pytest.raises(InvalidInputError, match="no remote named `origin`"):
        find_forge_access(UserRepository.find_containing(project.path))
