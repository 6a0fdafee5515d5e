"""Type checks for the JSON that an endpoint sends. A failed check is the endpoint's fault, so the call is retried."""

import json

from orchestrator.llm.errors import NO_RESPONSE_STATUS, ModelApiError
from orchestrator.records.journal import ContentBlock
from orchestrator.text import truncate_line

DONE_CHUNK = {"type": "[DONE]"}
"""Stands for the data line that ends a stream in OpenAI's APIs, which is not JSON."""


class MalformedStreamError(ModelApiError):
    """A response does not have the structure that its API specifies."""

    def __init__(self, reason: str) -> None:
        super().__init__(NO_RESPONSE_STATUS, f"the stream is malformed: {reason}")


def get_field[T](parent: ContentBlock, name: str, expected_type: type[T], default: T | None = None) -> T:
    """Return `parent[name]`, or `default` if it is missing or null. Without a default, the field is required."""
    value = parent.get(name)
    if value is None and default is not None:
        return default
    if not isinstance(value, expected_type):
        raise MalformedStreamError(f"`{name}` is {truncate_line(repr(value), 60)}, expected {expected_type.__name__}")
    return value


def get_objects(parent: ContentBlock, name: str) -> list[ContentBlock]:
    """Return the list of JSON objects in `parent[name]`, which may be missing or null."""
    items = get_field(parent, name, list, [])
    if not all(isinstance(item, dict) for item in items):
        raise MalformedStreamError(f"`{name}` is {truncate_line(repr(items), 60)}, expected a list of objects")
    return items


def get_arguments_json(parent: ContentBlock) -> str:
    """Return the `arguments` of a tool call as JSON text. Some servers send an object instead."""
    if isinstance(arguments := parent.get("arguments"), dict):
        return json.dumps(arguments)
    return get_field(parent, "arguments", str, "")


def get_index(parent: ContentBlock, default: int | None = None) -> int | str:
    """Return the `index` that identifies a content block or a tool call."""
    if isinstance(index := parent.get("index"), str):
        return index
    return get_field(parent, "index", int, default)


def get_token_count(parent: ContentBlock, name: str) -> int:
    """Return the token count in `parent[name]`, or 0 if that is not a positive integer."""
    value = parent.get(name)
    return value if isinstance(value, int) and value > 0 else 0
