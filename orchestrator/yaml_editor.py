"""Changes values in a user-written YAML file, and leaves every other byte as it is.

ruamel.yaml locates the nodes and renders the new values. Its round-trip dump is not used for the whole file,
because it normalizes indentation and spacing, and drops the comments that follow a removed key.
"""

import codecs
import re
from collections.abc import Callable, Mapping
from typing import Any

from ruamel.yaml.error import YAMLError

from orchestrator.errors import InvalidInputError
from orchestrator.yaml_loader import YamlDocument
from orchestrator.yaml_syntax import Collection, Node, Scalar, SyntaxTree, convert_node, render_block, render_inline

MAX_EDIT_COUNT = 1000
_BYTE_ORDER_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_LINE_BREAK = re.compile(r"\r\n|\r|\n")


def edit_yaml(source: bytes, values: Mapping[str, Any], name: str) -> bytes:
    """Return `source`, a file called `name`, with the smallest edits that make YamlDocument read it as `values`.

    A key whose value is None is removed. An alias of a changed node is replaced with that node's old value.
    """
    byte_order_mark = next((mark for mark in _BYTE_ORDER_MARKS if source.startswith(mark)), b"")
    encoding = _BYTE_ORDER_MARKS.get(byte_order_mark, "utf-8")
    current_values = YamlDocument(source, name).values
    text = source.removeprefix(byte_order_mark).decode(encoding)
    expected_values = _normalize_value(values)
    error_message = f"Can't make this change in {name} without changing something else. Edit the file by hand."
    # Each edit is read back, so the result is never a file that means something else.
    for _ in range(MAX_EDIT_COUNT):
        if current_values == expected_values:
            return byte_order_mark + text.encode(encoding)
        try:
            edited_text = _Editor(text).apply_next_edit(current_values, values)
            current_values = YamlDocument(edited_text, name).values
        except (InvalidInputError, YAMLError) as error:
            raise InvalidInputError(error_message) from error
        if edited_text == text:
            break
        text = edited_text
    raise InvalidInputError(error_message)


def _normalize_value(value: Any) -> Any:
    """Return `value` as YamlDocument reads it: string scalars, lower-case keys, and no key whose value is None."""
    if isinstance(value, Mapping):
        return {_normalize_key(key): _normalize_value(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_normalize_value(item) for item in value]
    return value if isinstance(value, str) else render_inline(value, in_flow=False)


def _normalize_key(key: str | None) -> str:
    return (key or "").strip().lower()


def _find_item(values: Mapping[str, Any], normalized_key: str) -> tuple[str, Any]:
    """Return the key as `values` spells it, and its value. The value of a missing key is None."""
    for key, value in values.items():
        if _normalize_key(key) == normalized_key:
            return key, value
    return normalized_key, None


def _find_entry(mapping: Collection, normalized_key: str) -> tuple[Node, Node] | None:
    for key, value in mapping.entries:
        if _normalize_key(convert_node(key)) == normalized_key:
            return key, value
    return None


class _Editor:
    """Makes one edit. Each editing method returns the whole new text."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tree = SyntaxTree(text)
        line_break = _LINE_BREAK.search(text)
        self._newline = line_break[0] if line_break else "\n"

    def apply_next_edit(self, current: dict[str, Any], values: Mapping[str, Any]) -> str:
        """Make the first edit on the way from `current`, the text's values, to `values`."""
        if isinstance(self._tree.root, Collection):
            return self._edit_mapping(self._tree.root, current, values)
        return self._insert_lines(self._tree.document_end, render_block(dict(values)), 0)

    def _edit_mapping(self, mapping: Collection, current: dict[str, Any], values: Mapping[str, Any]) -> str:
        if detached_text := self._detach_alias(lambda target: target is mapping):
            return detached_text
        expected = _normalize_value(values)
        changed_key = next(key for key in (*expected, *current) if current.get(key) != expected.get(key))
        new_key, new_value = _find_item(values, changed_key)
        entry = _find_entry(mapping, changed_key)
        if entry is None:
            return self._add_entry(mapping, new_key, new_value)
        key, value = entry
        if isinstance(value, Collection) and value.is_mapping and isinstance(new_value, Mapping):
            return self._edit_mapping(value, current[changed_key], new_value)
        if detached_text := self._detach_alias(lambda target: key.start <= target.start <= target.end <= value.end):
            return detached_text
        if new_value is None:
            return self._remove_entry(mapping, key, value)
        return self._replace_value(mapping, key, value, new_value)

    def _detach_alias(self, is_affected: Callable[[Node], bool]) -> str | None:
        """Replace one alias whose target `is_affected` with a copy of its value. Return None if there is none."""
        for alias in self._tree.aliases:
            if is_affected(alias.target):
                return self._replace_span(alias.start, alias.end, render_inline(convert_node(alias), in_flow=True))
        return None

    def _add_entry(self, mapping: Collection, key: str, value: Any) -> str:
        if mapping.is_flow:
            entry = render_inline({key: value}, in_flow=True)[1:-1]
            if not mapping.children:
                return self._replace_span(mapping.end - 1, mapping.end - 1, entry)
            end = mapping.children[-1].end
            return self._replace_span(end, end, f" , {entry}" if self._text[end - 1] == ":" else f", {entry}")
        index = self._tree.document_end if mapping is self._tree.root else self._find_next_line(mapping.end)
        return self._insert_lines(index, render_block({key: value}), self._get_indentation(mapping.children[0]))

    def _remove_entry(self, mapping: Collection, key: Node, value: Node) -> str:
        if mapping.is_flow:
            return self._remove_flow_entry(mapping, key, value.end)
        indentation = self._get_indentation(key)
        # Comments that are indented below the key move left: a block scalar above it would take them for its text.
        indented_comments = re.compile(rf"(?:\s*(?<=[\r\n]) {{{indentation + 1},}}#[^\r\n]*(?:\r\n|\r|\n|\Z))*")
        comments_match = indented_comments.match(self._text, self._find_next_line(value.end))
        assert comments_match
        return self._replace_span_keeping_comments(key, self._find_line_start(key.start), comments_match.end(), "")

    def _remove_flow_entry(self, mapping: Collection, key: Node, end: int) -> str:
        later_keys = [later_key for later_key, _ in mapping.entries if later_key.start >= end]
        if later_keys:
            end = self._tree.find_commas(end, later_keys[0].start)[0] + 1
            end += len(self._text[end:]) - len(self._text[end:].lstrip(" "))
            return self._replace_span_keeping_comments(key, key.start, end, "")
        earlier_commas = self._tree.find_commas(mapping.start, key.start)
        if earlier_commas:
            return self._replace_span_keeping_comments(key, earlier_commas[-1], end, "")
        return self._replace_span_keeping_comments(key, key.start, mapping.end - 1, "")

    def _replace_value(self, mapping: Collection, key: Node, value: Node, new_value: Any) -> str:
        colon_end = self._tree.find_colon_end(key)
        style = value.style if isinstance(value, Scalar) else None
        is_empty = value.start == value.end
        if is_empty and not mapping.is_flow and isinstance(new_value, dict) and _normalize_value(new_value):
            indentation = self._get_indentation(key) + 2
            return self._insert_lines(self._find_next_line(colon_end), render_block(new_value), indentation)
        if style in ("|", ">"):
            return self._replace_block_scalar(value, new_value)
        rendered = render_inline(new_value, in_flow=mapping.is_flow, quote=style)
        if isinstance(value, Scalar) and not is_empty:
            return self._replace_span(value.start, value.end, rendered)
        anchor = f" &{value.anchor}" if value.anchor else ""
        return self._replace_span_keeping_comments(key, colon_end, value.end, f"{anchor} {rendered}")

    def _replace_block_scalar(self, value: Node, new_value: Any) -> str:
        """Replace a `|` or `>` scalar. A text stays a block, unless it needs escapes or has outer white space."""
        header, *old_lines = _LINE_BREAK.split(self._text[value.start : value.end])
        header_comment = re.sub(r"^\S+", "", header)
        old_line = next((line for line in old_lines if line.strip()), "")
        indentation = " " * (len(old_line) - len(old_line.lstrip(" ")))
        is_stripped_text = isinstance(new_value, str) and new_value != "" and new_value == new_value.strip()
        if not (indentation and is_stripped_text and new_value.replace("\n", "").isprintable()):
            return self._replace_span(value.start, value.end, render_inline(new_value, in_flow=False) + header_comment)
        new_lines = [indentation + line if line else "" for line in new_value.split("\n")]
        return self._replace_span(value.start, value.end, self._newline.join([f"|-{header_comment}", *new_lines]))

    def _find_line_start(self, index: int) -> int:
        return max(self._text.rfind("\n", 0, index), self._text.rfind("\r", 0, index)) + 1

    def _find_next_line(self, index: int) -> int:
        """Return the start of the first line that starts at or after `index`, or the end of the text."""
        line_break = _LINE_BREAK.search(self._text, index - 1)
        return line_break.end() if line_break else len(self._text)

    def _get_indentation(self, key: Node) -> int:
        line = self._text[self._find_line_start(key.start) : key.start]
        return len(line) - len(line.lstrip(" "))

    def _insert_lines(self, index: int, lines: list[str], indentation: int) -> str:
        missing_newline = "" if index == self._find_line_start(index) else self._newline
        return self._replace_span(index, index, missing_newline + self._join_lines(lines, indentation))

    def _replace_span_keeping_comments(self, key: Node, start: int, end: int, replacement: str) -> str:
        """Replace the text from `start` to `end`, and move its comments to separate lines above `key`."""
        comments = self._join_lines(list(self._tree.find_comments(start, end)), self._get_indentation(key))
        line_start = self._find_line_start(min(key.start, start))
        return self._text[:line_start] + comments + self._replace_span(start, end, replacement)[line_start:]

    def _join_lines(self, lines: list[str], indentation: int) -> str:
        return "".join(" " * indentation + line + self._newline for line in lines)

    def _replace_span(self, start: int, end: int, replacement: str) -> str:
        return self._text[:start] + replacement + self._text[end:]
