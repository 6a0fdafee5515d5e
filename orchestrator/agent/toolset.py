"""Builds an agent's tools. Runs, chat and scenario drafting all use this one function."""

from collections.abc import Callable, Container, Sequence

from orchestrator.agent.project_context import NO_PROJECT_CONTEXT, ProjectContext
from orchestrator.agent.subagents import SubagentFactory, create_subagent_tool
from orchestrator.agent.tools.base import Tool
from orchestrator.agent.tools.basic import build_basic_tools
from orchestrator.agent.tools.commands import TASK_TOOL_NAMES
from orchestrator.agent.tools.context import ToolContext
from orchestrator.agent.tools.symbols.index import SymbolIndex
from orchestrator.agent.tools.symbols.tool import query_symbols
from orchestrator.records.journal import ToolCall


def build_toolset(
    context: ToolContext,
    tool_names: Container[str],
    *,
    extra_tools: Sequence[Tool] = (),
    subagent_factory: SubagentFactory | None = None,
    project: ProjectContext = NO_PROJECT_CONTEXT,
    authorize_call: Callable[[ToolCall], None] = lambda call: None,
) -> list[Tool]:
    """Return the available tools whose names are in `tool_names`.

    Args:
        context: The shell and the files that the tools work on.
        tool_names: The names of the tools to grant. A name that is not available is ignored. Bash implies
            TaskOutput and TaskStop.
        extra_tools: Tools that need more than `context`, such as Search, Fetch, Browser and Python. One with the
            name of a basic tool replaces it, at the same position.
        subagent_factory: Makes the Agent tool available. A subagent gets the other granted tools.
        project: Its tools are granted too, and subagents get its instructions and its agents.
        authorize_call: Raises ToolError to refuse a subagent's call. Pass the function that guards the agent itself.
    """
    available = [*build_basic_tools(context), query_symbols.bind(SymbolIndex(context)), *extra_tools]
    tools_by_name = {tool.name: tool for tool in available}
    implied_names = TASK_TOOL_NAMES if "Bash" in tool_names else ()
    tools = [tool for name, tool in tools_by_name.items() if name in tool_names or name in implied_names]
    tools += project.tools
    if subagent_factory is None or "Agent" not in tool_names:
        return tools
    return [*tools, create_subagent_tool(subagent_factory, context, tools, authorize_call, project)]
