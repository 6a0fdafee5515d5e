"""Runs the agent's tools in a real sandbox, without a run."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from orchestrator.agent.tools.base import ToolError
from orchestrator.agent.tools.basic import build_basic_tools
from orchestrator.agent.tools.context import ToolContext
from orchestrator.records.journal import ToolCall, ToolResult
from orchestrator.sandbox import environment
from orchestrator.sandbox.policy import build_policy
from orchestrator.sandbox.shell import Shell
from orchestrator.scenario import Isolation, SandboxConfig
from tests.harness.project import Project


@contextmanager
def open_tool_context(project: Project, isolation: Isolation = "full", **sandbox: object) -> Iterator[ToolContext]:
    """Yield a context whose sandbox can write only `project` and a temporary directory.

    `sandbox` has the keys of a scenario's `sandbox`.
    """
    temporary_directory = project.path.parent / "tmp"
    output_directory = project.path.parent / "out"
    temporary_directory.mkdir(exist_ok=True)
    output_directory.mkdir(exist_ok=True)
    config = SandboxConfig.model_validate(sandbox)
    env = environment.build_command_environment(config, temporary_directory, temporary_directory, temporary_directory)
    state_directory = Path(os.environ["ORCHESTRATOR_HOME"])
    policy = build_policy([output_directory], [project.path, temporary_directory], [state_directory], config, isolation)
    shell = Shell(project.path, env, policy, output_directory, threading.Event())
    try:
        yield ToolContext(shell)
    finally:
        shell.close()


def run_tool(context: ToolContext, name: str, **arguments: object) -> ToolResult:
    """Call the basic tool `name` as the agent loop would."""
    tool = next(tool for tool in build_basic_tools(context) if tool.name == name)
    try:
        result = tool.run(ToolCall(id="call", name=name, arguments=arguments))
    except ToolError as error:
        return ToolResult(call_id="call", text=str(error), is_error=True)
    context.file_digests.update(result.file_digests)
    return result
