"""Offers a project's agents as values of the Agent tool's `subagent_type`."""

import copy
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from pydantic import create_model

from orchestrator.agent.tools.base import Tool
from orchestrator.records.role import Role
from orchestrator.text import format_descriptions


def add_subagent_types[AgentTool: Tool](tool: AgentTool, agents: Mapping[str, Role]) -> AgentTool:
    """Return the Agent tool `tool`, with `agents` in its description, its schema and its validation."""
    schema = copy.deepcopy(tool.schema)
    listing = format_descriptions({name: role.description for name, role in agents.items()})
    schema["description"] += f"\nThe project's subagent types:\n{listing}"
    type_schema = schema["input_schema"]["properties"]["subagent_type"]
    type_schema["enum"] = list(dict.fromkeys((*type_schema["enum"], *agents)))
    builtin_types: Any = tool.arguments_model.model_fields["subagent_type"].annotation
    all_types = Literal[tuple(agents)] | builtin_types
    arguments_model = create_model(tool.name, __base__=tool.arguments_model, subagent_type=(all_types, None))
    return replace(tool, schema=schema, arguments_model=arguments_model)
