"""Chooses where a run's MCP server starts, so that no agent can edit the program behind another agent's tool."""

import logging
import os
import re
import shutil
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from orchestrator.agent.tools.mcp.server import McpHost
from orchestrator.project.config import McpServerConfig
from orchestrator.steps.role_context import RoleContext
from orchestrator.workspace.setup_state import SetupError

logger = logging.getLogger(__name__)

_LAUNCHER_WORDS = frozenset({"run", "run-script", "start", "exec", "-m", "make", "just", "task", "yarn", "pnpm"})
"""With one of these, a launcher looks the program up in the working directory, as in `npm run` and `python -m`."""
_PROJECT_DIRECTORY_VARIABLE = re.compile(r"\$\{CLAUDE_PROJECT_DIR(:-[^}]*)?\}|\$CLAUDE_PROJECT_DIR")
_WORD = re.compile(r"""[^\s"'=;&|]+""")


class McpHostSelector:
    """Selects the sandbox of each server for the step of `context`."""

    def __init__(self, context: RoleContext) -> None:
        self._context = context
        self._workspace = context.workspace

    def select_host(self, server: McpServerConfig) -> McpHost:
        """Return a checkout of the base if the program of `server` is the repository's, or else the workspace."""
        if server.transport == "stdio" and self._is_repository_program(server):
            return self._base_host
        return McpHost(self._workspace.shell, self._workspace.shell.start, self._workspace.repository_root)

    def _is_repository_program(self, server: McpServerConfig) -> bool:
        root = self._workspace.repository_root
        directory = self._workspace.working_directory / server.directory
        arguments = (server.command, *server.args)
        words = {*arguments, *_WORD.findall(" ".join(arguments))}  # An argument may be a shell script.
        if words & _LAUNCHER_WORDS:
            return True
        words = {_PROJECT_DIRECTORY_VARIABLE.sub(lambda _: str(root), word) for word in words}
        words.add(shutil.which(server.command, path=self._workspace.shell.env["PATH"]) or server.command)
        paths = {Path(os.path.normpath(directory / word)) for word in words}
        # The workspace has the ignored files, such as a build's output. The base has those that an agent has deleted.
        return any(
            os.path.isfile(path) or str(path.relative_to(root)) in self._base_paths  # noqa: PTH113
            for path in paths
            if path.is_relative_to(root)
        )

    @cached_property
    def _base_paths(self) -> set[str]:
        mirror = self._workspace.mirror
        mirror.ensure_commit(mirror.origin.base)
        return set(mirror.git.list_paths("ls-tree", "-r", "--name-only", mirror.origin.base))

    @cached_property
    def _base_host(self) -> McpHost:
        context = self._context
        spec = context.lease.spec
        agent_root = self._workspace.repository_root
        base_workspace = context.exit_stack.enter_context(
            context.host.acquire_workspace(spec, self._workspace.mirror, "mcp", context.lease.cancelled)
        )
        base_workspace.reset_to_commit(spec.origin.base)
        try:
            base_workspace.run_setup(spec.scenario.setup)
        except SetupError as error:
            logger.warning("`setup` failed on the base commit, so an MCP server may not start: %s", error)
        shell = base_workspace.shell
        shell.join_network(self._workspace.shell)
        if shell.policy:
            shell.policy = replace(shell.policy, writable_paths=(*shell.policy.writable_paths, agent_root))
        return McpHost(shell, shell.start, base_workspace.repository_root, agent_root)
