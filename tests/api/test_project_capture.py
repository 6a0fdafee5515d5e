"""`.gitignore` applies to the configuration of a directory that is not yet a repository."""

import shutil

import pytest

from orchestrator.api.project_config import capture_project
from orchestrator.errors import InvalidInputError
from orchestrator.scenario import Scenario
from orchestrator.settings import load_settings
from orchestrator.steps.project_config import PROJECT_ATTACHMENT
from tests.harness.mcp_project import build_mcp_files


def capture_without_repository(project, **fields):
    shutil.rmtree(project.path / ".git", ignore_errors=True)
    scenario = Scenario.model_validate({"goal": "Work.", "gate": "true", "repo": str(project.path), **fields})
    return capture_project(load_settings(), scenario)


def test_ignored_file_of_a_skill_is_not_stored(project):
    skill_files = {
        "SKILL.md": "---\ndescription: Ships it.\n---\nRun tag.sh.",
        "tag.sh": "echo",
        "customers.csv": "Ann",
    }
    project.write_files(
        {".gitignore": "*.csv", **{f".claude/skills/ship/{name}": text for name, text in skill_files.items()}}
    )

    attachment = capture_without_repository(project).attachments[PROJECT_ATTACHMENT]

    assert b"tag.sh" in attachment
    assert b"customers.csv" not in attachment


def test_credential_in_an_ignored_file_is_refused(project):
    project.write_files({".gitignore": ".mcp.json", **build_mcp_files(env={"DB_TOKEN": "hush-1234"})})

    with pytest.raises(InvalidInputError, match="has a credential"):
        capture_without_repository(project, mcp=["db"])

    assert not (project.path / ".git").exists()
