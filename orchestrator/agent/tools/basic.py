"""The tools that need only a ToolContext.

To add one, write a function with `@define_tool` and list it in BASIC_TOOLS. A role gets it through its `tools` key.
"""

from orchestrator.agent.tools.base import Tool
from orchestrator.agent.tools.commands import read_task_output, run_bash, stop_task
from orchestrator.agent.tools.context import ToolContext
from orchestrator.agent.tools.files import edit_file, read_file, write_file
from orchestrator.agent.tools.search import find_files, search_files

BASIC_TOOLS = (read_file, write_file, edit_file, run_bash, read_task_output, stop_task, find_files, search_files)


def build_basic_tools(context: ToolContext) -> list[Tool]:
    """Return BASIC_TOOLS, bound to `context`."""
    return [definition.bind(context) for definition in BASIC_TOOLS]
