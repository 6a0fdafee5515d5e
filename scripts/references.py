"""Generates the reference pages and the scenario's JSON Schema from the code: `python -m scripts.references`."""

import ast
import dataclasses
import inspect
import itertools
import json
import re
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, Literal, TypeAliasType, Union, get_args, get_origin, get_type_hints

import typer
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from orchestrator import api
from orchestrator.cli.app import app
from orchestrator.cli.main import register_commands
from orchestrator.scenario import AppConfig, Budget, CheckConfig, ModelChoice, SandboxConfig, Scenario, TaskConfig
from orchestrator.settings import ModelPrice, ProviderConfig, Settings, get_variable_names

DOCS_DIRECTORY = Path(__file__).parents[1] / "docs"
GENERATED_MARKER = "<!-- From here on, written by `python -m scripts.references`. -->\n"
MAX_SIGNATURE_CHARACTERS = 100
_FILE_ONLY_SETTINGS = ("providers", "models", "prices")
_DOCUMENTED_NAME_BY_IMPLEMENTATION = {implementation: name for name, implementation in api.DOCUMENTED_NAMES.items()}
_DOCSTRING_SECTION = re.compile(r"^(Args|Returns|Yields|Raises):$", re.MULTILINE)


def render_pages() -> dict[Path, str]:
    """Return the expected text of each generated file. A page keeps its text up to GENERATED_MARKER."""
    lines_by_page = {
        "scenario.md": _render_scenario_reference(),
        "commands.md": _render_command_reference(),
        "settings.md": _render_settings_reference(),
        "api.md": render_api_reference(),
    }
    texts = {DOCS_DIRECTORY / "scenario.schema.json": json.dumps(build_schema(), indent=1) + "\n"}
    for name, lines in lines_by_page.items():
        path = DOCS_DIRECTORY / name
        introduction = path.read_text().partition(GENERATED_MARKER)[0]
        texts[path] = introduction + GENERATED_MARKER + "\n".join(lines) + "\n"
    return texts


# The JSON Schema


def build_schema() -> dict[str, Any]:
    """Return the JSON Schema of Scenario, extended with the short forms that a file may use."""
    model_schema = Scenario.model_json_schema()
    properties = model_schema["properties"]
    definitions = {name: definition["properties"] for name, definition in model_schema["$defs"].items()}
    string_form = {"type": "string"}
    switch_form = {"enum": ["on", "off", True, False]}
    check_form = properties["gate"]["items"]

    _add_forms(properties["gate"], "items", string_form)
    _add_forms(properties, "gate", string_form, check_form)
    _add_forms(properties["models"], "additionalProperties", string_form)
    _add_forms(properties["tasks"], "items", string_form)
    _add_forms(definitions["TaskConfig"]["models"], "additionalProperties", string_form)
    _add_forms(definitions["TaskConfig"]["after"], "items", {"type": "integer"})
    model_schema["$defs"]["TaskConfig"]["required"] = ["goal"]
    for parent, keys, form in (
        (definitions["TaskConfig"], ("after", "editable"), string_form),
        (definitions["TaskConfig"], ("id", "after"), {"type": "integer"}),
        (properties, ("protect", "editable"), string_form),
        (properties, ("search", "sandbox"), switch_form),
        (definitions["SandboxConfig"], ("read", "write", "env", "sockets", "memory", "network"), string_form),
        (definitions["SandboxConfig"], ("ports",), {"type": "integer"}),
        (definitions["SandboxConfig"], ("network",), switch_form),
        (definitions["ModelChoice"], ("fallback",), string_form),
        (definitions["Budget"], ("time",), string_form),
        (definitions["CheckConfig"], ("timeout",), string_form),
        (definitions["AppConfig"], ("timeout",), string_form),
    ):
        for key in keys:
            _add_forms(parent, key, form)
    definitions["CheckConfig"]["command"]["anyOf"].append({"type": "boolean"})
    modes_with_optional_gate = [name for name, mode in api.MODES.items() if mode.builds_app]
    has_optional_gate = {"properties": {"mode": {"enum": modes_with_optional_gate}}, "required": ["mode"]}
    has_work = [{"required": ["goal"]}, {"required": ["tasks"]}]
    return model_schema | {"required": [], "oneOf": has_work, "if": has_optional_gate, "else": {"required": ["gate"]}}


def _add_forms(parent: dict[str, Any], key: str, *forms: dict[str, Any]) -> None:
    """Make the schema `parent[key]` also accept each of `forms`."""
    parent[key] = {"description": parent[key].get("description", ""), "anyOf": [parent[key], *forms]}


# Scenario, settings and commands


def _render_scenario_reference() -> Iterator[str]:
    yield from _render_key_table("Keys", Scenario)
    yield from _render_key_table("A task", TaskConfig)
    yield from _render_key_table("A check", CheckConfig)
    yield from _render_key_table("`budget`", Budget)
    yield from _render_key_table("`sandbox`", SandboxConfig)
    yield from _render_key_table("`app`", AppConfig)
    yield from _render_key_table("An entry of `models`", ModelChoice)


def _render_settings_reference() -> Iterator[str]:
    yield "\n## Keys\n\n| key | variable | default | meaning |\n|---|---|---|---|"
    for name, field in Settings.model_fields.items():
        variable_names = () if name in _FILE_ONLY_SETTINGS else get_variable_names(name)
        variables = ", ".join(f"`{variable_name}`" for variable_name in variable_names)
        default = "" if field.is_required() else _format_default(field)
        yield f"| `{name}` | {variables} | {default} | {field.description} |"
    yield from _render_key_table("An entry of `providers`", ProviderConfig)
    yield from _render_key_table("An entry of `prices`", ModelPrice)


def _render_key_table(title: str, model: type[BaseModel]) -> Iterator[str]:
    yield f"\n## {title}\n\n| key | default | meaning |\n|---|---|---|"
    for name, field in model.model_fields.items():
        description = field.description
        if choices := _list_choices(field.annotation):
            description = f"{description} One of {', '.join(f'`{choice}`' for choice in choices)}."
        yield f"| `{name}` | {_format_default(field)} | {description} |"


def _list_choices(annotation: Any) -> list[str]:
    """Return the strings of a Literal that is `annotation`, or a direct argument of it."""
    values = [value for candidate in (annotation, *get_args(annotation)) for value in get_args(candidate)]
    return [value for value in values if isinstance(value, str)]


def _format_default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    if isinstance(field.default, bool):
        return "`on`" if field.default else "`off`"
    return "" if field.default_factory or not field.default else f"`{field.default}`"


def _render_command_reference() -> Iterator[str]:
    register_commands()
    for name, command in typer.main.get_group(app).commands.items():
        help_text = command.make_context(name, [], resilient_parsing=True).get_help()
        yield f"\n## {name}\n\n```text\n{help_text.replace(f'Usage: {name}', f'orchestrator {name}')}\n```"


# The Python API


def render_api_reference() -> Iterator[str]:
    """Yield the Markdown for the documented functions, the types that they return, and the exceptions."""
    documented_objects = {name: getattr(api, name) for name in api.DOCUMENTED_NAMES}
    functions = {name: value for name, value in documented_objects.items() if inspect.isfunction(value)}
    yield "\n## Functions\n\n| function | summary |\n|---|---|"
    for name, function in functions.items():
        yield f"| [`{name}`](#{name}) | {_format_cell(_get_docstring(function).partition('\n')[0])} |"
    for name, function in functions.items():
        yield from _render_function(name, function)

    yield "\n## Types"
    record_types: list[type] = []
    for function in functions.values():
        _collect_record_types(get_type_hints(function)["return"], record_types)
    for record_type in sorted(record_types, key=_format_type):
        yield from _render_record_type(record_type)

    yield "\n## Exceptions\n\n| exception | base class | meaning |\n|---|---|---|"
    exported_objects = dict.fromkeys(value for name in dir(api) if inspect.isclass(value := getattr(api, name)))
    for exception in sorted(exported_objects, key=lambda value: len(value.__mro__)):
        if issubclass(exception, Exception):
            summary = _format_cell(_get_docstring(exception).partition("\n")[0])
            yield f"| `{_format_type(exception)}` | `{_format_type(exception.__base__)}` | {summary} |"


def _render_function(name: str, function: Callable[..., Any]) -> Iterator[str]:
    description, sections = parse_docstring(function)
    yield f"\n### {name}\n\n```text\n{_format_signature(name, function)}\n```\n\n{description}"
    if "Args" in sections:
        yield "\n| argument | meaning |\n|---|---|"
        for argument, meaning in parse_entries(sections["Args"]).items():
            yield f"| `{argument}` | {_format_cell(meaning)} |"
    for title in ("Returns", "Yields"):
        if title in sections:
            yield f"\n**{title}:** {' '.join(sections[title].split())}"
    yield "\n**Raises:**\n"
    for exception_name, condition in parse_entries(sections["Raises"]).items():
        yield f"- `{_DOCUMENTED_NAME_BY_IMPLEMENTATION.get(exception_name, exception_name)}`: {condition}"


def _format_signature(name: str, function: Callable[..., Any]) -> str:
    type_hints = get_type_hints(function)
    parameters: list[str] = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in parameters:
            parameters.append("*")
        default_text = "..." if inspect.isfunction(parameter.default) else repr(parameter.default)
        default = "" if parameter.default is parameter.empty else f" = {default_text}"
        parameters.append(f"{parameter.name}: {_format_type(type_hints[parameter.name])}{default}")
    return_type = _format_type(type_hints["return"])
    signature = f"{name}({', '.join(parameters)}) -> {return_type}"
    if len(signature) <= MAX_SIGNATURE_CHARACTERS:
        return signature
    return "\n".join([f"{name}(", *(f"    {parameter}," for parameter in parameters), f") -> {return_type}"])


def parse_docstring(function: Callable[..., Any]) -> tuple[str, dict[str, str]]:
    """Split a Google-style docstring into its description and its sections by title."""
    description, *titles_and_bodies = _DOCSTRING_SECTION.split(_get_docstring(function))
    sections = itertools.batched(titles_and_bodies, 2, strict=True)
    return description.strip(), {title: textwrap.dedent(body).strip() for title, body in sections}


def parse_entries(section: str) -> dict[str, str]:
    """Parse the `name: text` entries of a docstring section. An indented line continues the entry before it."""
    lines = re.sub(r"\n +", " ", section).splitlines()
    return dict(line.split(": ", 1) for line in lines)


def _collect_record_types(annotation: Any, record_types: list[type]) -> None:
    """Append each record type that `annotation` refers to, directly or through fields. Scenario has its own page."""
    for argument in get_args(annotation):
        _collect_record_types(argument, record_types)
    if annotation is Scenario or annotation in record_types or not inspect.isclass(annotation):
        return
    if issubclass(annotation, BaseModel) or dataclasses.is_dataclass(annotation):
        record_types.append(annotation)
        for field_type in _get_field_types(annotation).values():
            _collect_record_types(field_type, record_types)


def _render_record_type(record_type: type) -> Iterator[str]:
    yield f"\n### {_format_type(record_type)}\n"
    if description := inspect.cleandoc(record_type.__doc__ or ""):
        yield f"{description}\n"
    yield "| field | type | meaning |\n|---|---|---|"
    docstrings = _read_field_docstrings(record_type)
    for name, field_type in _get_field_types(record_type).items():
        type_cell = _format_cell(_format_type(field_type))
        yield f"| `{name}` | `{type_cell}` | {_format_cell(docstrings.get(name, ''))} |"


def _get_field_types(record_type: type) -> dict[str, Any]:
    """Return the type of each field and property of a pydantic model or a dataclass."""
    if issubclass(record_type, BaseModel):
        field_types = {name: field.annotation for name, field in record_type.model_fields.items()}
    else:
        field_types = get_type_hints(record_type)
    for name, member in vars(record_type).items():
        if isinstance(member, property):
            field_types[name] = get_type_hints(member.fget)["return"]
    return field_types


def _read_field_docstrings(record_type: type) -> dict[str, str]:
    """Return the docstring of each field and property. Those of fields exist only in the source."""
    docstrings = {}
    for base in reversed(record_type.__mro__):
        if not base.__module__.startswith("orchestrator."):
            continue
        class_definition = ast.parse(inspect.getsource(base)).body[0]
        assert isinstance(class_definition, ast.ClassDef)
        for statements in itertools.pairwise(class_definition.body):
            match statements:
                case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(docstring))):
                    docstrings[name] = docstring
    properties = {name: member for name, member in vars(record_type).items() if isinstance(member, property)}
    return docstrings | {name: member.__doc__ or "" for name, member in properties.items()}


def _format_type(annotation: Any) -> str:
    """Return `annotation` as source text, with documented names, expanded aliases, and a Literal as its values."""
    origin = get_origin(annotation)
    arguments = get_args(annotation)
    if isinstance(annotation, TypeAliasType):
        return _format_type(annotation.__value__)
    if annotation is NoneType or annotation is None:
        return "None"
    if annotation is Ellipsis:
        return "..."
    if origin is Annotated:
        return _format_type(arguments[0])
    if origin is Literal:
        return " | ".join(map(repr, arguments))
    if origin is Union:
        return " | ".join(map(_format_type, arguments))
    if origin is not None:
        return f"{origin.__name__}[{', '.join(map(_format_type, arguments))}]"
    if isinstance(annotation, list):  # The parameters of a Callable.
        return f"[{', '.join(map(_format_type, annotation))}]"
    name: str = annotation.__name__
    return _DOCUMENTED_NAME_BY_IMPLEMENTATION.get(name, name)


def _get_docstring(value: object) -> str:
    return inspect.getdoc(value) or ""


def _format_cell(text: str) -> str:
    """Return `text` on one line, escaped for a Markdown table."""
    return " ".join(text.split()).replace("|", "\\|")


if __name__ == "__main__":
    for path, text in render_pages().items():
        path.write_text(text)
