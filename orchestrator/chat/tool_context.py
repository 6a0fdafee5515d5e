"""Builds the context of chat's tools, which applies each call's authorization and hides secrets."""

import threading
from collections.abc import Mapping
from pathlib import Path

from orchestrator.agent.tools.context import ToolContext, WriteDeniedError
from orchestrator.chat.command_runner import ChatCommandRunner
from orchestrator.chat.permissions import READ_ONLY, Authorization
from orchestrator.sandbox.job import Job
from orchestrator.sandbox.policy import SandboxPolicy


class _CurrentCall(threading.local):
    """The agent loop authorizes and runs a call on one thread, and runs read-only calls concurrently."""

    authorization = READ_ONLY


class ToolCommandRunner:
    """The CommandRunner that tools use. It passes the current call's authorization to `runner`.

    The tools are shared with runs, and know nothing of permissions. An authorization applies to one command, on the
    thread that set it. Every other command is read-only.
    """

    command_guard = None

    def __init__(self, runner: ChatCommandRunner) -> None:
        self.runner = runner
        self._current_call = _CurrentCall()

    @property
    def working_directory(self) -> Path:
        return self.runner.working_directory

    @property
    def env(self) -> Mapping[str, str]:
        return self.runner.env

    @property
    def policy(self) -> SandboxPolicy:
        return self.runner.policy

    @property
    def cancelled(self) -> threading.Event:
        return self.runner.cancelled

    def set_authorization(self, authorization: Authorization) -> None:
        self._current_call.authorization = authorization

    def run(self, command: str, timeout: float, env: Mapping[str, str] | None = None) -> Job:
        authorization = self._current_call.authorization
        self._current_call.authorization = READ_ONLY
        return self.runner.run(command, timeout, env, writable=authorization.writable)

    def close(self) -> None:
        self.runner.close()


def build_tool_context(tool_runner: ToolCommandRunner) -> ToolContext:
    """Return a context that redacts secrets in tool results, and does not let file tools write git's files."""
    runner = tool_runner.runner

    def authorize_write(resolved_path: Path) -> None:
        if runner.project.is_git_path(resolved_path):
            raise WriteDeniedError("git's own files decide what runs outside the sandbox")

    return ToolContext(
        tool_runner,
        authorize_write=authorize_write,
        redact_secrets=runner.redactor.redact_text,
    )
