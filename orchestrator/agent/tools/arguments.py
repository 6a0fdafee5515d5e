"""Validates the arguments of a tool call. Each argument is honored or refused, never dropped."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ValidationError

from orchestrator.errors import OrchestratorError
from orchestrator.records.journal import ContentBlock
from orchestrator.text import format_list, truncate_line

_MAX_LISTED_NAMES = 20


class InvalidArgumentsError(OrchestratorError):
    """The arguments do not fit the tool. The message names each invalid one."""


def parse_arguments(arguments: Mapping[str, Any], model: type[BaseModel], schema: ContentBlock) -> dict[str, Any]:
    """Return `arguments` as keyword arguments for the tool's function. A null argument counts as omitted.

    Args:
        arguments: The arguments as the model sent them.
        model: Validates them. A name that it lacks is refused, unless it is configured with `extra="allow"`.
        schema: The JSON schema that the model has seen.
    """
    given = _decode_json_text({name: value for name, value in arguments.items() if value is not None}, schema)
    extra_policy = "allow" if model.model_config.get("extra") == "allow" else "forbid"
    try:
        return dict(model.model_validate(given, extra=extra_policy))  # type: ignore[arg-type]
    except ValidationError as error:
        details = error.errors()
    problems = []
    for detail in details[:_MAX_LISTED_NAMES]:
        name = truncate_line(".".join(map(str, detail["loc"])))
        problems.append(f"{name}: {'no such argument' if detail['type'] == 'extra_forbidden' else detail['msg']}")
    message = f"Invalid arguments: {'; '.join(problems)}. Nothing was run."
    if any(detail["type"] == "extra_forbidden" and len(detail["loc"]) == 1 for detail in details):
        message += f" The tool takes: {format_list(schema.get('properties', ()), _MAX_LISTED_NAMES) or 'nothing'}."
    raise InvalidArgumentsError(message)


def _decode_json_text(value: Any, schema: Any) -> Any:
    """Return `value` with JSON text decoded wherever `schema` expects an array or an object, and allows no string."""
    if not isinstance(schema, dict):  # JSON Schema also allows a boolean here.
        return value
    schemas_by_type: dict[str, ContentBlock] = {}
    for variant in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), schema):
        types = variant.get("type", []) if isinstance(variant, dict) else []
        schemas_by_type |= dict.fromkeys([types] if isinstance(types, str) else types, variant)
    if isinstance(value, str) and "string" not in schemas_by_type and schemas_by_type.keys() & {"array", "object"}:
        with suppress(ValueError, RecursionError):  # Validation then reports the wrong type.
            value = json.loads(value, strict=False)
    if isinstance(value, list) and "array" in schemas_by_type:
        return [_decode_json_text(item, schemas_by_type["array"].get("items")) for item in value]
    if isinstance(value, dict) and "object" in schemas_by_type:
        properties = schemas_by_type["object"].get("properties", {})
        return {name: _decode_json_text(item, properties.get(name)) for name, item in value.items()}
    return value
