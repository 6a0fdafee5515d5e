"""Which tools an agent gets, and in which order."""

from dataclasses import replace

from orchestrator.agent.subagents import SubagentFactory
from orchestrator.agent.tools.commands import run_bash
from orchestrator.agent.toolset import build_toolset


def test_only_named_tools_are_granted(tool_context):
    tools = build_toolset(tool_context, {"Symbols", "Read", "Agent", "Search"})

    assert [tool.name for tool in tools] == ["Read", "Symbols"]


def test_subagent_factory_enables_agent_tool(tool_context):
    tools = build_toolset(tool_context, {"Read", "Agent"}, subagent_factory=SubagentFactory(lambda name: None))

    assert [tool.name for tool in tools] == ["Read", "Agent"]


def test_extra_tool_replaces_basic_tool_in_position(tool_context):
    custom_bash = replace(run_bash.bind(tool_context), function=lambda **arguments: "custom")

    tools = build_toolset(tool_context, {"Read", "Bash", "Grep"}, extra_tools=[custom_bash])

    assert [tool.name for tool in tools] == ["Read", "Bash", "TaskOutput", "TaskStop", "Grep"]
    assert tools[1] is custom_bash
