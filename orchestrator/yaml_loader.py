"""Loads user-written YAML within size limits, with errors that name the file, line and key."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from orchestrator.errors import InvalidInputError, OrchestratorError
from orchestrator.text import suggest_spelling, truncate_line

MAX_FILE_BYTES = 1_000_000
MAX_VALUE_COUNT = 100_000
MAX_DEPTH = 50
MAX_CHARACTER_COUNT = 2_000_000
MAX_NUMBER_CHARACTERS = 1000
MAX_REPORTED_ERRORS = 10

type KeyPath = tuple[str | int, ...]

_EXPECTED_BY_ERROR_TYPE = {
    "dict_type": "'key: value' pairs",
    "model_type": "'key: value' pairs",
    "string_type": "a string",
    "tuple_type": "a list",
    "float_parsing": "a plain number",
    "int_parsing": "an integer",
    "bool_parsing": "on or off",
}


class _LimitExceededError(OrchestratorError):
    """A document exceeds a limit. The message names the line and the limit."""


@dataclass(frozen=True)
class _NodeSize:
    """The size of a node with its aliases expanded."""

    value_count: int
    character_count: int
    height: int


class _BoundedLoader(yaml.composer.Composer, yaml.CSafeLoader):
    """Combines libyaml's parser, which accepts stray tabs, with Python's composer, which deep nesting can't crash.

    An alias counts as a copy of its anchor's node. The limits are checked while parsing, before any copy is made.
    """

    def __init__(self, source: str | bytes) -> None:
        yaml.CSafeLoader.__init__(self, source)
        yaml.composer.Composer.__init__(self)
        self._size_by_anchor: dict[str, _NodeSize] = {}
        self._value_count = 0
        self._character_count = 0
        self._depth = 0
        self._deepest_level = 0
        """Within the node that is being composed."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        event: Any = self.peek_event()
        if isinstance(event, yaml.AliasEvent):
            node = super().compose_node(parent, index)
            # An anchor with no size yet contains this alias, so the nesting is endless.
            self._add_size(event, self._size_by_anchor.get(event.anchor or "", _NodeSize(1, 0, MAX_DEPTH + 1)))
            return node
        initial_value_count = self._value_count
        initial_character_count = self._character_count
        outer_deepest_level = self._deepest_level
        self._deepest_level = 0
        self._add_size(event, _NodeSize(1, len(event.value) if isinstance(event, yaml.ScalarEvent) else 0, 0))
        self._depth += 1
        node = super().compose_node(parent, index)
        self._depth -= 1
        if event.anchor:
            self._size_by_anchor[event.anchor] = _NodeSize(
                value_count=self._value_count - initial_value_count,
                character_count=self._character_count - initial_character_count,
                height=self._deepest_level - self._depth,
            )
        self._deepest_level = max(self._deepest_level, outer_deepest_level)
        return node

    def _add_size(self, event: Any, size: _NodeSize) -> None:
        self._value_count += size.value_count
        self._character_count += size.character_count
        self._deepest_level = max(self._deepest_level, self._depth + size.height)
        for amount, limit, unit in (
            (self._value_count, MAX_VALUE_COUNT, "keys and values"),
            (self._character_count, MAX_CHARACTER_COUNT, "characters"),
            (self._deepest_level, MAX_DEPTH, "levels"),
        ):
            if amount > limit:
                message = f"the file exceeds the limit of {limit:,} {unit}, counting each alias as a copy"
                raise _LimitExceededError(f"line {event.start_mark.line + 1}: {message}.")


class _DataLoader(_BoundedLoader):
    """Loads plain data with typed scalars."""

    def construct_object(self, node: Any, deep: bool = False) -> Any:  # noqa: FBT001, FBT002
        """Refuse a long number: one in base 60, such as 1:2:3, takes quadratic time to convert."""
        if node.tag.endswith((":int", ":float")) and len(node.value) > MAX_NUMBER_CHARACTERS:
            message = f"a number exceeds the limit of {MAX_NUMBER_CHARACTERS:,} characters"
            raise _LimitExceededError(f"line {node.start_mark.line + 1}: {message}.")
        return super().construct_object(node, deep)


class _StrictLoader(_BoundedLoader):
    """Rejects scalars from which YAML would silently drop text."""

    def __init__(self, source: str | bytes) -> None:
        super().__init__(source)
        self._source_lines = _split_lines(source)

    def compose_scalar_node(self, anchor: Any) -> yaml.ScalarNode:
        """Refuse what YAML would silently drop from `command: ! grep print` and `goal: Fix bug #12`."""
        event: Any = self.peek_event()
        end_mark = event.end_mark
        line = self._source_lines[end_mark.line] if end_mark.line < len(self._source_lines) else ""
        following_text = line[end_mark.column : end_mark.column + 3]
        if (event.tag or "").startswith("!"):
            raise yaml.MarkedYAMLError(problem="the '!' would be dropped", problem_mark=event.start_mark)
        if not event.style and event.value and re.match(r" #\d", following_text):
            message = "all from '#' on would be dropped (for a comment, write '# ')"
            raise yaml.MarkedYAMLError(problem=message, problem_mark=end_mark)
        return super().compose_scalar_node(anchor)


def read_yaml_file(path: Path) -> bytes:
    """Return the content of `path`. Raise InvalidInputError if it is unreadable or over MAX_FILE_BYTES."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidInputError(f"Can't read {path}: {error.strerror}.") from error
    if len(data) > MAX_FILE_BYTES:
        raise InvalidInputError(f"{path} is larger than the limit of {MAX_FILE_BYTES:,} bytes.")
    return data


def parse_yaml[Model: BaseModel](
    model: type[Model], source: str | bytes, name: str, overrides: Mapping[str, object]
) -> Model:
    """Validate `source`, a file called `name`. Overrides that aren't None replace its top-level keys."""
    document = YamlDocument(source, name)
    effective_overrides = {key: value for key, value in overrides.items() if value is not None}
    try:
        return model.model_validate(document.values | effective_overrides)
    except ValidationError as error:
        raise document.build_validation_error(error, effective_overrides) from error


def load_yaml_data(path: Path) -> object:
    """Load the YAML file at `path` as plain data, with typed scalars and keys as they are written."""
    try:
        return yaml.load(read_yaml_file(path), Loader=_DataLoader)
    except _LimitExceededError as error:
        raise InvalidInputError(f"{path}, {error}") from None
    except ValueError as error:  # Such as the date 2026-13-01.
        raise InvalidInputError(
            f"{path}: invalid value: {truncate_line(str(error))}. Quote it if it is text."
        ) from error


def _split_lines(source: str | bytes) -> list[str]:
    text = source if isinstance(source, str) else source.decode("utf-8-sig", "replace")
    return text.splitlines()


def _build_syntax_hint(source: str | bytes, line_number: int) -> str:
    """Return a hint for the syntax error at `line_number`. It does not quote the line, which may hold an API key."""
    nearby_text = "\n".join(_split_lines(source)[max(line_number - 2, 0) : line_number])
    if re.search(r"^ *\t|:\xa0", nearby_text, re.MULTILINE):
        return "Use plain spaces, not tabs or no-break spaces."
    if re.search(r"^```", nearby_text, re.MULTILINE):
        return "Remove the ``` lines."
    return "Check the indentation, and quote any text that holds ': ' or ' #', or starts with a character like * or !."


def _compose_root(source: str | bytes, name: str) -> yaml.MappingNode | None:
    """Return the top-level mapping of `source`, a file called `name`, or None if the document is empty."""
    try:
        root = yaml.compose(source, Loader=_StrictLoader)
    except _LimitExceededError as error:
        raise InvalidInputError(f"{name}, {error}") from None
    except yaml.MarkedYAMLError as error:
        line_number = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = _build_syntax_hint(source, line_number)
        raise InvalidInputError(f"{name}, line {line_number}: not valid YAML: {error.problem}. {hint}") from error
    except yaml.YAMLError as error:
        cause = truncate_line(str(error))
        raise InvalidInputError(f"{name}: not valid YAML text (save it as UTF-8): {cause}") from error
    if root is None or isinstance(root, yaml.MappingNode):
        return root
    if isinstance(root, yaml.ScalarNode) and not root.value and not root.style:
        return None  # Only `---` and comments.
    raise InvalidInputError(f"{name}, line 1: expected lines of the form 'key: value', with a space after the colon.")


def _describe_error(details: ErrorDetails) -> str:
    """Describe one of pydantic's errors in the terms of a YAML file, without its location."""
    match details["type"]:
        case "missing":
            return "this key is required."
        case "literal_error":
            choices = re.findall(r"'(.*?)'", details["ctx"]["expected"])
            return f"{details['input']!r} is not allowed. {suggest_spelling(str(details['input']), choices)}"
        case "unknown_key" | "value_error":
            return details["msg"].removeprefix("Value error, ")
        case error_type:
            expected_form = _EXPECTED_BY_ERROR_TYPE.get(error_type)
            requirement = f"expected {expected_form}" if expected_form else details["msg"]
            return f"{requirement}, not {truncate_line(repr(details['input']), 60)}."


class YamlDocument:
    """A YAML mapping, with the line number of each value. Keys are lower-cased, and those with null values dropped.

    Scalars stay strings until the model converts them, so `command: true` and `metric: 1e3` keep their spelling.
    """

    def __init__(self, source: str | bytes, name: str) -> None:
        self.name = name
        self._line_by_key_path: dict[KeyPath, int] = {}
        root = _compose_root(source, name)
        self.values: dict[str, Any] = self._convert_node(root, ()) if root else {}

    def build_validation_error(
        self, error: ValidationError, overridden_keys: Container[object] = ()
    ) -> InvalidInputError:
        """Convert `error` to messages with file and line. A value under `overridden_keys` is not from the file."""
        messages = [self._format_error(details, overridden_keys) for details in error.errors()[:MAX_REPORTED_ERRORS]]
        return InvalidInputError("\n".join(messages))

    def _convert_node(self, node: yaml.Node, key_path: KeyPath) -> Any:
        self._line_by_key_path.setdefault(key_path, node.start_mark.line + 1)
        if isinstance(node, yaml.SequenceNode):
            return [self._convert_node(item, (*key_path, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.ScalarNode):
            return node.value
        mapping = {}
        for key_node, value_node in node.value:
            line_number = key_node.start_mark.line + 1
            location = f"{self.name}, line {line_number}"
            if not isinstance(key_node, yaml.ScalarNode):
                raise InvalidInputError(f"{location}: a key must be text, not a list or a mapping.")
            key = str(key_node.value).strip().lower()
            child_path = (*key_path, key)
            if child_path in self._line_by_key_path:
                raise InvalidInputError(f"{location}: duplicate key '{key}'.")
            self._line_by_key_path[child_path] = line_number
            if not value_node.tag.endswith(":null"):
                mapping[key] = self._convert_node(value_node, child_path)
        return mapping

    def _format_error(self, details: ErrorDetails, overridden_keys: Container[object]) -> str:
        key_path = details["loc"]
        if details["type"] == "unknown_key":
            key_path = (*key_path, details["ctx"]["key"])
        dotted_key = ".".join(part for part in key_path if isinstance(part, str))
        message = _describe_error(details)
        if key_path and key_path[0] in overridden_keys:
            return f"{dotted_key}: {message}"
        return ": ".join(part for part in (self._format_location(key_path), dotted_key, message) if part)

    def _format_location(self, key_path: KeyPath) -> str:
        """Return the file's name, with the line of `key_path` or of its nearest ancestor that is in the file."""
        while key_path and key_path not in self._line_by_key_path:
            key_path = key_path[:-1]
        return f"{self.name}, line {self._line_by_key_path[key_path]}" if key_path else self.name
