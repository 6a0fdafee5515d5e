"""Shortcuts for the tests of forges."""

import subprocess

import pytest

from orchestrator import api
from tests.harness.forge_repository import LABEL

_GITEA = pytest.param("gitea", marks=pytest.mark.network)
on_gitea = pytest.mark.parametrize("forge", [_GITEA], indirect=True)
on_both_forges = pytest.mark.parametrize("forge", ["github", _GITEA], indirect=True)


def watch_once(scenario_file, **options):
    """Run `watch-issues --once`, and return all of its updates."""
    updates = []
    api.watch_issues(scenario_file, LABEL, once=True, on_update=updates.append, **options)
    return updates


def run_server_git(forge, *arguments):
    """Run git in the repository on the server, and return its output."""
    return subprocess.check_output(["git", "--git-dir", forge.git_directory, *arguments], text=True).strip()


def list_branches(forge):
    return run_server_git(forge, "for-each-ref", "--format=%(refname:short)", "refs/heads").split()


def read_tags(forge, branch):
    """Return the tags that the `agent` fixture has written to `branch`."""
    return run_server_git(forge, "show", f"{branch}:result").split()[1:]
