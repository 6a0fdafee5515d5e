"""Gives a role's agent the project's configuration, as it was on the run's base."""

import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from orchestrator.agent.project_context import ProjectContext, is_tool_granted
from orchestrator.agent.tools.context import ToolContext
from orchestrator.errors import InvalidInputError, RunAbortedError
from orchestrator.git.trees import open_temporary_index
from orchestrator.project.files import ProjectFiles, is_config_path
from orchestrator.steps.prompts import is_app_evaluator, is_verifier
from orchestrator.steps.role_context import RoleContext

if TYPE_CHECKING:
    from orchestrator.agent.tools.mcp.tool import McpToolset
    from orchestrator.project.config import ProjectConfig

PROJECT_ATTACHMENT = "project"
"""A ProjectConfig as JSON. It is empty if the project has no configuration."""


def open_project_context(context: RoleContext, tool_context: ToolContext) -> ProjectContext:
    """Return the configuration and the project's tools for the role. Its MCP servers are closed with the step."""
    data = context.lease.get_attachment(PROJECT_ATTACHMENT)
    if data is None:
        data = _load_from_base(context)
        context.lease.save_attachment(PROJECT_ATTACHMENT, data)
    if not data:
        return ProjectContext()
    # Not at the top: a project without configuration must not pay for these imports.
    from orchestrator.agent.tools.skill import build_skill_tools
    from orchestrator.project.config import ProjectConfig

    config = ProjectConfig.model_validate_json(data)
    workspace = context.workspace
    tools = build_skill_tools(config, tool_context, workspace.output_directory)
    server_sections = []
    # A server could show an independent reviewer the working agent's claims, or show an evaluator the code.
    spec = context.lease.spec
    is_independent = is_verifier(spec, context.role.name) or is_app_evaluator(spec, context.role.name)
    if config.mcp_servers and context.role.mcp and not is_independent:
        toolset = _open_mcp_toolset(context, tool_context, config)
        tools += (tool for tool in toolset.tools if is_tool_granted(context.role, tool.name))
        server_sections = toolset.prompt_sections
    return ProjectContext(config, workspace.working_directory, tools, server_sections)


def _open_mcp_toolset(context: RoleContext, tool_context: ToolContext, config: ProjectConfig) -> McpToolset:
    from orchestrator.agent.tools.mcp.server import McpServer, ServerDescription
    from orchestrator.agent.tools.mcp.start_failures import fetch_description_for_run
    from orchestrator.agent.tools.mcp.tool import McpToolset
    from orchestrator.steps.mcp_hosts import McpHostSelector

    def get_description(server: McpServer) -> ServerDescription:
        """List a server's tools once for each run. They then stay constant, and it starts only when it is called."""
        attachment_name = f"mcp:{server.name}"
        if data := context.lease.get_attachment(attachment_name):
            return ServerDescription.model_validate_json(data)
        description = fetch_description_for_run(server, context.lease.spec.id)
        context.lease.save_attachment(attachment_name, description.model_dump_json().encode())
        return description

    workspace = context.workspace
    host_selector = McpHostSelector(context)
    toolset = McpToolset(tool_context, workspace.output_directory, context.journal.emit_note)
    for name, server_config in config.mcp_servers.items():
        host = host_selector.select_host(server_config)
        server = context.exit_stack.enter_context(closing(McpServer(name, server_config, host)))
        toolset.add_server(server, get_description)
        if host.project_directory:
            toolset.prompt_sections.append(
                f"The MCP server '{name}' runs in a checkout of the original commit, so your edits do not change it. "
                "Give it absolute paths to your files."
            )
    return toolset


def _load_from_base(context: RoleContext) -> bytes:
    """Return the attachment for a run whose submitter had no checkout, from a temporary checkout of the base."""
    mirror = context.workspace.mirror
    server_names = context.lease.spec.scenario.mcp
    mirror.ensure_commit(mirror.origin.base)
    paths = mirror.git.list_paths("ls-tree", "-r", "--name-only", mirror.origin.base)
    if not (server_names or any(map(is_config_path, paths))):
        return b""
    from orchestrator.project.loader import load_project_config
    from orchestrator.project.mcp_servers import select_mcp_servers

    with tempfile.TemporaryDirectory(dir=mirror.directory) as directory:
        root = Path(directory).resolve()
        with open_temporary_index(replace(mirror.git, work_tree=root), mirror.origin.base) as git:
            git("checkout-index", "--all")
        files = ProjectFiles(root, root / mirror.origin.subdirectory, None, includes_user_files=False)
        config = load_project_config(files)
    for warning in config.warnings:
        context.journal.emit_note(warning)
    try:
        servers = select_mcp_servers(config, server_names)
    except InvalidInputError as error:
        raise RunAbortedError(str(error)) from None
    return config.model_copy(update={"mcp_servers": servers}).model_dump_json().encode()
