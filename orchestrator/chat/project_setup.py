"""Loads the project's configuration for a conversation, and asks the user before it starts an MCP server."""

import hashlib
import os
import secrets
import shlex
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from typing import TYPE_CHECKING

from orchestrator.agent.project_context import ProjectContext
from orchestrator.agent.tools.context import ToolContext
from orchestrator.chat.options import PermissionMode
from orchestrator.chat.permissions import PermissionChecker, PermissionRequest
from orchestrator.project.files import ProjectFiles
from orchestrator.settings import Settings

if TYPE_CHECKING:
    from orchestrator.agent.tools.mcp.tool import McpToolset
    from orchestrator.project.config import McpServerConfig


class ProjectSetup:
    """Holds one conversation's ProjectContext, so that its system prompt and its tools stay constant."""

    def __init__(
        self, permissions: PermissionChecker, settings: Settings, print_warning: Callable[[str], None]
    ) -> None:
        self.context = ProjectContext()
        self._permissions = permissions
        self._runner = permissions.runner
        self._tool_context: ToolContext = permissions.context
        self._settings = settings
        self._print_warning = print_warning
        self._is_loaded = False
        self._cleanup = ExitStack()

    def load_once(self) -> bool:
        """Load `context` and start the approved servers, unless that is done. Return whether `context` is new."""
        if self._is_loaded:
            return False
        self.close()  # An interrupted load may have left servers.
        files = self.open_files()
        if not files.is_empty:
            self.context = self._load_context(files)
        self._is_loaded = True
        return True

    def open_files(self) -> ProjectFiles:
        """Return a reader of the configuration files as they are now."""
        project = self._runner.project
        git = project.repository.git if project.repository else None
        return ProjectFiles(project.root, project.working_directory, git, [self._settings.home])

    def read_current_instructions(self) -> str:
        """Return the instructions that apply to the whole working directory, from the files as they are now."""
        from orchestrator.project.instructions import load_instructions

        files = self.open_files()
        files.directories = list(reversed(self._runner.project.list_ancestors()))  # No other directory has any.
        return "\n\n".join(item.section for item in load_instructions(files) if item.is_unconditional)

    def render_skill(self, name: str, arguments: str) -> str:
        """Return the instructions of the skill `name`, from the files as they are now."""
        from orchestrator.agent.tools.skill import SkillLibrary
        from orchestrator.project.loader import load_project_config

        # A new directory: the conversation's own library may give another skill the same index.
        output_directory = self._runner.output_directory / secrets.token_hex(4)
        library = SkillLibrary(load_project_config(self.open_files()), self._tool_context, output_directory)
        return library.render_skill(name, arguments)

    def close(self) -> None:
        """Stop the servers. The next `load_once` reads the files again."""
        self._cleanup.close()
        self.context = ProjectContext()
        self._is_loaded = False

    def _load_context(self, files: ProjectFiles) -> ProjectContext:
        # Not at the top: a project without configuration must not pay for these imports.
        from orchestrator.agent.tools.skill import build_skill_tools
        from orchestrator.project.loader import load_project_config

        config = load_project_config(files)
        for warning in config.warnings:
            self._print_warning(warning)
        tools = build_skill_tools(config, self._tool_context, self._runner.output_directory)
        servers = {name: server for name, server in config.mcp_servers.items() if self._is_approved(name, server)}
        if not servers:
            return ProjectContext(config, files.working_directory, tools)
        toolset = self._open_mcp_toolset(servers)
        return ProjectContext(config, files.working_directory, [*tools, *toolset.tools], toolset.prompt_sections)

    def _open_mcp_toolset(self, servers: dict[str, McpServerConfig]) -> McpToolset:
        from orchestrator.agent.tools.mcp.server import McpHost, McpServer
        from orchestrator.agent.tools.mcp.tool import McpToolset

        host = McpHost(self._runner, partial(self._runner.start, writable=True), self._runner.project.root)
        toolset = McpToolset(self._tool_context, self._runner.output_directory, self._print_warning)
        for name, config in servers.items():
            toolset.add_server(self._cleanup.enter_context(closing(McpServer(name, config, host))))
        return toolset

    def _is_approved(self, name: str, server: McpServerConfig) -> bool:
        """Return whether the user allows `server`. "Always" holds for this directory and this exact definition."""
        if self._permissions.mode is PermissionMode.PLAN:
            self._print_warning(f"The MCP server '{name}' is not started in plan mode.")
            return False
        identity = os.fsencode(f"{self._runner.working_directory}\0{name}\0{server.model_dump_json()}")
        approval_path = self._settings.ensure_directory("mcp-approvals") / hashlib.sha256(identity).hexdigest()
        if approval_path.exists():
            return True
        if self._permissions.ask_user is None:
            self._print_warning(f"The MCP server '{name}' is not started. Allow it always in an interactive chat.")
            return False
        response = self._permissions.ask_user(_build_request(name, server))
        if response.is_allowed and response.applies_to_conversation:
            approval_path.touch()
        return response.is_allowed


def _build_request(name: str, server: McpServerConfig) -> PermissionRequest:
    if server.transport == "stdio":
        title = f"Start the project's MCP server '{name}' in the sandbox?"
        lines = [shlex.quote(f"{key}={value}") for key, value in server.env.items()]
        lines.append(shlex.join((server.command, *server.args)))
    else:
        title = f"Connect to the project's MCP server '{name}'?"
        lines = [server.url, *(f"{key}: {value}" for key, value in server.headers.items())]
    return PermissionRequest(title, "\n".join(lines), "bash", [name], "in this directory, until its entry changes")
