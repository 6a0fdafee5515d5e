"""The validation of a tool call's arguments."""

import pytest
from pydantic import BaseModel, ConfigDict

from orchestrator.agent.tools.base import Hidden, Tool, ToolError, define_tool
from orchestrator.records.journal import ToolCall


class Step(BaseModel):
    paths: list[str]


@define_tool("Plan")
def record_plan(context: None, steps: tuple[Step, ...] = (), title: str = "", comment: Hidden[str] = "") -> str:
    """Record a plan."""
    return title


def parse_arguments(tool, **arguments):
    return tool.parse_arguments(ToolCall(id="call", name=tool.name, arguments=arguments))


@pytest.mark.parametrize("steps", ['[{"paths": ["a"]}]', ['{"paths": ["a"]}'], [{"paths": '["a"]'}]])
def test_json_text_is_decoded(steps):
    assert parse_arguments(record_plan.bind(None), steps=steps)["steps"] == (Step(paths=["a"]),)


def test_string_argument_is_not_decoded():
    assert parse_arguments(record_plan.bind(None), title='["a"]')["title"] == '["a"]'


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"steps": "[not JSON"}, "steps: Input should be a valid tuple"),
        ({"name": "a"}, "name: no such argument.*takes: steps, title"),
        ({"steps": [{"paths": [], "role": "a"}]}, "steps.0.role: no such argument"),
    ],
)
def test_invalid_argument_is_named(arguments, expected):
    with pytest.raises(ToolError, match=expected):
        parse_arguments(record_plan.bind(None), **arguments)


def test_hidden_argument_is_accepted_outside_schema():
    tool = record_plan.bind(None)

    assert "comment" not in tool.schema["input_schema"]["properties"]
    assert parse_arguments(tool, comment="a")["comment"] == "a"


def test_open_model_passes_all_arguments():
    class OpenArguments(BaseModel):
        model_config = ConfigDict(extra="allow")

    schema = {"input_schema": {"type": "object", "properties": {"ids": {"type": ["array", "null"]}, "other": True}}}
    tool = Tool("Remote", schema, OpenArguments, str, read_only=False)

    assert parse_arguments(tool, ids="[1]", other="[2]") == {"ids": [1], "other": "[2]"}
