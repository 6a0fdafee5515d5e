"""Defines a tool from a typed function.

The function's first parameter is its context. The other parameters and the docstring form the tool's schema.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Concatenate

from pydantic import BaseModel, create_model
from pydantic.json_schema import SkipJsonSchema

from orchestrator.agent.tools.arguments import InvalidArgumentsError, parse_arguments
from orchestrator.errors import OrchestratorError
from orchestrator.records.journal import ContentBlock, Image, ToolCall, ToolResult
from orchestrator.records.step import RoleReport
from orchestrator.text import replace_surrogates, truncate_line

_KEPT_SCHEMA_KEYS = ("type", "enum", "description", "default", "required")
_MAIN_ARGUMENT_NAMES = (
    "command",
    "pattern",
    "file_path",
    "query",
    "url",
    "selector",
    "key",
    "prompt",
    "summary",
    "task_id",
)

type Hidden[T] = SkipJsonSchema[T]
"""`Hidden[T]` is the type of an argument that is accepted, but costs no tokens in the schema."""


class ToolError(OrchestratorError):
    """A tool call failed. The message goes to the model, and says what to do instead."""


@dataclass(frozen=True)
class ToolOutput:
    """The return value of a tool function that has more than text to return."""

    text: str
    is_error: bool = False
    images: tuple[Image, ...] = ()
    file_digests: dict[str, str] = field(default_factory=dict)
    report: RoleReport | None = None


type ToolFunction[Context] = Callable[Concatenate[Context, ...], ToolOutput | str]


@dataclass(frozen=True)
class Tool:
    """A tool that is bound to its context."""

    name: str
    schema: ContentBlock
    arguments_model: type[BaseModel]
    function: Callable[..., ToolOutput | str]
    read_only: bool
    is_repeatable: bool = True
    """Whether a call may run again after a takeover. If not, the model is told that it was interrupted."""

    def is_read_only(self, call: ToolCall) -> bool:
        """Return whether `call` changes no file, so that it can run concurrently and needs no snapshot."""
        return self.read_only

    def parse_arguments(self, call: ToolCall) -> dict[str, Any]:
        """Return the keyword arguments for `function`. Raise ToolError for an invalid or unknown argument."""
        try:
            return parse_arguments(call.arguments, self.arguments_model, self.schema["input_schema"])
        except InvalidArgumentsError as error:
            raise ToolError(str(error)) from None

    def run(self, call: ToolCall) -> ToolResult:
        """Validate the arguments of `call` and call the function."""
        output = self.function(**self.parse_arguments(call))
        if isinstance(output, str):
            output = ToolOutput(output)
        return ToolResult(
            call_id=call.id,
            text=replace_surrogates(output.text) or "(no output)",
            is_error=output.is_error,
            images=output.images,
            file_digests=output.file_digests,
            report=output.report,
            may_have_written=not self.is_read_only(call),
        )


@dataclass(frozen=True)
class ToolDefinition[Context]:
    """A tool that has no context yet."""

    name: str
    function: ToolFunction[Context]
    read_only: bool

    def bind(self, context: Context) -> Tool:
        return Tool(self.name, self._schema, self._arguments_model, partial(self.function, context), self.read_only)

    @cached_property
    def _arguments_model(self) -> type[BaseModel]:
        _, *parameters = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {}
        for parameter in parameters:
            default = ... if parameter.default is parameter.empty else parameter.default
            fields[parameter.name] = (parameter.annotation, default)
        return create_model(self.name, **fields)

    @cached_property
    def _schema(self) -> ContentBlock:
        return build_tool_schema(self.name, self.function.__doc__ or "", self._arguments_model)


def define_tool[Context](
    name: str, *, read_only: bool = False
) -> Callable[[ToolFunction[Context]], ToolDefinition[Context]]:
    """Return a decorator that defines the tool `name`. `read_only` calls run concurrently, and need no snapshot."""
    return lambda function: ToolDefinition(name, function, read_only)


def build_tool_schema(name: str, description: str, arguments_model: type[BaseModel]) -> ContentBlock:
    """Return a tool's schema without titles, bounds, empty defaults or references, which cost tokens on every turn."""
    full_schema = arguments_model.model_json_schema()

    def minimize_schema(schema: ContentBlock) -> ContentBlock:
        if "$ref" in schema:
            return minimize_schema(full_schema["$defs"][schema["$ref"].rpartition("/")[2]])
        variants = [minimize_schema(variant) for variant in schema.get("anyOf", ()) if variant.get("type") != "null"]
        minimal: ContentBlock = {}
        if len(variants) > 1:
            minimal["anyOf"] = variants
        elif variants:
            minimal |= variants[0]
        minimal |= {key: schema[key] for key in _KEPT_SCHEMA_KEYS if schema.get(key)}
        if "items" in schema:
            minimal["items"] = minimize_schema(schema["items"])
        if "properties" in schema:
            minimal["properties"] = {key: minimize_schema(value) for key, value in schema["properties"].items()}
        return minimal

    return {"name": name, "description": " ".join(description.split()), "input_schema": minimize_schema(full_schema)}


def describe_call(call: ToolCall) -> str:
    """Return one line for the user, with the tool's name and its main argument."""
    main_argument = next((call.arguments[name] for name in _MAIN_ARGUMENT_NAMES if name in call.arguments), "")
    return truncate_line(f"{call.name} {call.arguments.get('action', '')} {main_argument}", 200)
