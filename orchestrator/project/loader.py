"""Loads all of a project's configuration. Runs and chat both use `load_project_config`."""

from orchestrator.errors import InvalidInputError
from orchestrator.project.config import ProjectConfig
from orchestrator.project.files import ProjectFiles
from orchestrator.project.instructions import load_instructions
from orchestrator.project.markdown import limit_text, read_markdown
from orchestrator.project.mcp_servers import load_mcp_servers
from orchestrator.project.skills import load_skills
from orchestrator.records.role import Role
from orchestrator.roles import convert_agent_file
from orchestrator.text import truncate_line

MAX_AGENTS = 200


def load_project_config(files: ProjectFiles) -> ProjectConfig:
    """Return the configuration in `files`. An invalid file is skipped with a warning, as Claude Code skips it."""
    instructions = load_instructions(files)
    skills, skill_listings = load_skills(files)
    return ProjectConfig(
        root=files.get_relative_path(files.root),
        instructions=(*instructions, *skill_listings),
        skills=skills,
        agents=_load_agents(files),
        mcp_servers=load_mcp_servers(files),
        warnings=tuple(truncate_line(warning, 400) for warning in dict.fromkeys(files.warnings)),
        private_paths=tuple(map(truncate_line, dict.fromkeys(files.private_paths))),
    )


def _load_agents(files: ProjectFiles) -> dict[str, Role]:
    """Return the agents of the user, and of the working directory and its parents. The nearest definition wins."""
    ancestors = filter(files.working_directory.is_relative_to, files.directories)
    directories = [files.find_entry(directory, ".claude/agents") for directory in ancestors]
    user_agents_directory = files.user_directory and files.find_entry(files.user_directory, "agents")
    agents: dict[str, Role] = {}
    for directory in dict.fromkeys((*reversed(directories), user_agents_directory)):
        for path in files.walk_files(directory):
            file = read_markdown(files, path) if path.suffix.lower() == ".md" else None
            if not file or not file.get_text("description"):  # Such as a README.
                continue
            if len(agents) == MAX_AGENTS:
                files.warn(path, f"this agent and the later ones exceed the limit of {MAX_AGENTS} agents")
                return agents
            try:
                role = convert_agent_file(file, path.stem)
            except InvalidInputError as error:
                files.warnings.append(f"skipped {error}")
                continue
            changes = {"prompt": limit_text(files, path, role.prompt), "team": directory != user_agents_directory}
            agents.setdefault(role.name, role.model_copy(update=changes))
    return agents
