"""Captures a project's configuration for agents when a run is submitted, so that every worker has the same."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from orchestrator.api.source import is_url
from orchestrator.errors import InvalidInputError
from orchestrator.git.runner import GitRunner
from orchestrator.project.files import ProjectFiles
from orchestrator.records.role import Role
from orchestrator.scenario import Scenario
from orchestrator.settings import Settings
from orchestrator.steps.project_config import PROJECT_ATTACHMENT
from orchestrator.text import format_list
from orchestrator.workspace.user_repository import UserRepository


@dataclass(frozen=True)
class CapturedProject:
    """What a run takes from the project's configuration."""

    attachments: dict[str, bytes] = field(default_factory=dict)
    roles: dict[str, Role] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def capture_project(settings: Settings, scenario: Scenario) -> CapturedProject:
    """Load the configuration of the scenario's `repo`. For a git URL or a `ref`, the first worker does that instead.

    Raises:
        InvalidInputError: The scenario's `mcp` names a server that cannot be used.
    """
    if is_url(scenario.repo) or scenario.ref:
        return CapturedProject()
    directory = Path(scenario.repo)
    # A scripted run works on a copy of `repo` alone.
    repository = None if scenario.script else UserRepository.find_containing(directory)
    with nullcontext() if repository or not directory.is_dir() else _open_empty_repository(directory) as ignore_git:
        files = ProjectFiles(
            repository.root if repository else directory,
            directory,
            repository.git if repository else None,
            [settings.home, *(Path(check.hidden) for check in scenario.gate if check.hidden)],
            includes_user_files=not scenario.script,
            ignore_git=ignore_git,
        )
        return _capture_files(files, scenario)


@contextmanager
def _open_empty_repository(work_tree: Path) -> Iterator[GitRunner]:
    """Yield a temporary repository for `work_tree`, to which a refused submit must not add a `.git`."""
    with tempfile.TemporaryDirectory() as git_directory:
        GitRunner(Path(git_directory))("init", "--quiet", "--bare", "--template=")
        yield GitRunner(Path(git_directory), work_tree, uses_user_config=True)


def _capture_files(files: ProjectFiles, scenario: Scenario) -> CapturedProject:
    if files.is_empty and not scenario.mcp:
        return CapturedProject({PROJECT_ATTACHMENT: b""})
    # Not at the top: a project without configuration must not pay for these imports.
    from orchestrator.project.loader import load_project_config
    from orchestrator.project.mcp_servers import has_literal_secret, select_mcp_servers

    config = load_project_config(files)
    servers = select_mcp_servers(config, scenario.mcp)
    for name, server in servers.items():
        if server.is_ignored and has_literal_secret(server):
            raise InvalidInputError(
                f"mcp: the server '{name}' has a credential in .mcp.json, which would be stored with the run. "
                "Write ${NAME} there, and list the variable NAME in `sandbox.env`."
            )
    notes = list(config.warnings)
    if config.private_paths:
        notes.append(f"agents also get these files that git does not track: {format_list(config.private_paths, 5)}")
    if unused_names := [name for name in config.mcp_servers if name not in servers]:
        notes.append(f"MCP servers that are not started, because `mcp` does not list them: {format_list(unused_names)}")
    stored_config = config.model_copy(update={"mcp_servers": servers, "warnings": (), "private_paths": ()})
    roles = {name: role for name, role in config.agents.items() if role.team}
    return CapturedProject({PROJECT_ATTACHMENT: stored_config.model_dump_json().encode()}, roles, tuple(notes))
