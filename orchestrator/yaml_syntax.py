"""Parses YAML text into a syntax tree that has the position of every node, alias and comment, and renders values."""

import io
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, events, tokens
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, SingleQuotedScalarString

_COMMENT_PATTERN = re.compile(r"#[^\r\n]*")


@dataclass
class Node:
    """A node that spans the text from `start` to `end`. An empty scalar has an empty span, after its `:` or `-`."""

    start: int
    end: int
    anchor: str | None


@dataclass
class Scalar(Node):
    """A scalar. Its span excludes its anchor, its tag and the line breaks that end a block scalar."""

    value: str
    style: str | None


@dataclass
class Alias(Node):
    """A `*name` reference to the anchored node `target`."""

    target: Node


@dataclass
class Collection(Node):
    """A mapping or a sequence, in block or flow style."""

    is_mapping: bool
    is_flow: bool
    children: list[Node] = field(default_factory=list)
    """In a mapping, keys and values alternate."""

    @property
    def entries(self) -> list[tuple[Node, Node]]:
        return list(zip(self.children[::2], self.children[1::2], strict=True))


class SyntaxTree:
    """The nodes and tokens of one YAML document."""

    def __init__(self, text: str) -> None:
        # The reader, libyaml, accepts tabs where ruamel.yaml does not. A space has the same length.
        untabbed_text = text.replace("\t", " ")
        self._text = text
        self._tokens = list(YAML(typ="safe", pure=True).scan(untabbed_text))
        scalar_tokens = [token for token in self._tokens if isinstance(token, tokens.ScalarToken)]
        self._scalar_spans = [(token.start_mark.index, token.end_mark.index) for token in scalar_tokens]
        self._scalar_start_by_end = {end: start for start, end in self._scalar_spans}
        self._node_by_anchor: dict[str, Node] = {}
        self.aliases: list[Alias] = []
        self.root: Node | None = None
        self.document_end = len(text)
        """The index of the `...` line, or else the length of the text."""
        stream = YAML(typ="safe", pure=True).parse(untabbed_text)
        for event in stream:
            if isinstance(event, events.NodeEvent):
                self.root = self._parse_node(event, stream, 0)
            elif isinstance(event, events.DocumentEndEvent) and event.explicit:
                self.document_end = event.start_mark.index

    def find_comments(self, start: int, end: int) -> Iterator[str]:
        """Yield the comments between the indexes `start` and `end`."""
        index = start
        for scalar_start, scalar_end in self._scalar_spans:
            if start <= scalar_start < end:
                yield from _COMMENT_PATTERN.findall(self._text, index, scalar_start)
                if self._text[scalar_start] in "|>":
                    yield from _COMMENT_PATTERN.findall(self._text[scalar_start:scalar_end].splitlines()[0])
                index = scalar_end
        yield from _COMMENT_PATTERN.findall(self._text, index, end)

    def find_colon_end(self, key: Node) -> int:
        """Return the index after the colon that follows `key`."""
        return self._find_tokens(tokens.ValueToken, key.end, len(self._text))[0] + 1

    def find_commas(self, start: int, end: int) -> list[int]:
        """Return the indexes of the commas that separate flow entries between `start` and `end`."""
        return self._find_tokens(tokens.FlowEntryToken, start, end)

    def _find_tokens(self, token_type: type[tokens.Token], start: int, end: int) -> list[int]:
        indexes = (token.start_mark.index for token in self._tokens if isinstance(token, token_type))
        return [index for index in indexes if start <= index < end]

    def _skip_indicator(self, index: int) -> int:
        """Return the index after the `:` or `-` that is the next token from `index` on, or else `index`."""
        for token in self._tokens:
            if index <= token.start_mark.index < token.end_mark.index:
                is_indicator = isinstance(token, tokens.ValueToken | tokens.BlockEntryToken)
                return int(token.end_mark.index) if is_indicator else index
        return index

    def _parse_node(self, event: Any, stream: Iterator[Any], previous_end: int) -> Node:
        start = event.start_mark.index
        end = event.end_mark.index
        if isinstance(event, events.AliasEvent):
            self.aliases.append(Alias(start, end, None, self._node_by_anchor[event.anchor]))
            return self.aliases[-1]
        node: Node
        if isinstance(event, events.ScalarEvent):
            if event.value or event.style:
                start = self._scalar_start_by_end[end]
                end = start + len(self._text[start:end].rstrip(" \r\n"))
            elif event.anchor or event.tag:
                start = end
            else:
                start = end = self._skip_indicator(previous_end)
            node = Scalar(start, end, event.anchor, event.value, event.style or None)
        else:
            node = Collection(start, end, event.anchor, isinstance(event, events.MappingStartEvent), event.flow_style)
            while not isinstance(child_event := next(stream), events.CollectionEndEvent):
                node.children.append(self._parse_node(child_event, stream, node.end))
                node.end = node.children[-1].end
            if node.is_flow:
                node.end = child_event.end_mark.index
        if node.anchor:
            self._node_by_anchor[node.anchor] = node
        return node


def convert_node(node: Node) -> Any:
    """Return the data of `node`, with scalars as text and with None for an empty one."""
    if isinstance(node, Alias):
        return convert_node(node.target)
    if isinstance(node, Scalar):
        return node.value if node.value or node.style else None
    assert isinstance(node, Collection)
    if node.is_mapping:
        return {convert_node(key): convert_node(value) for key, value in node.entries}
    return [convert_node(child) for child in node.children]


def render_inline(value: Any, *, in_flow: bool, quote: str | None = None) -> str:
    """Render `value` on one line. A text is put in `quote`, if that is a quotation mark."""
    if isinstance(value, str) and value.isprintable() and quote in ("'", '"'):
        value = SingleQuotedScalarString(value) if quote == "'" else DoubleQuotedScalarString(value)
    if isinstance(value, dict | list | tuple):
        return _dump_yaml(value, is_flow=True).strip()
    if in_flow:
        return _dump_yaml([value], is_flow=True).strip()[1:-1]
    return _dump_yaml([value], is_flow=False).strip("\n").removeprefix("- ")


def render_block(mapping: dict[str, Any]) -> list[str]:
    """Render `mapping` in block style, as lines."""
    return _dump_yaml(mapping, is_flow=False).splitlines()


def _dump_yaml(value: Any, *, is_flow: bool) -> str:
    writer = YAML()
    writer.default_flow_style = is_flow
    writer.width = sys.maxsize
    output = io.StringIO()
    writer.dump(_prepare_value(value, is_flow=is_flow), output)
    return output.getvalue()


def _prepare_value(value: Any, *, is_flow: bool) -> Any:
    """Copy `value`, so that it gets no anchors, and quote the text that YAML 1.1 would read differently."""
    if isinstance(value, dict):
        pairs = ((key, item) for key, item in value.items() if item is not None)
        return {_prepare_value(key, is_flow=is_flow): _prepare_value(item, is_flow=is_flow) for key, item in pairs}
    if isinstance(value, list | tuple):
        return [_prepare_value(item, is_flow=is_flow) for item in value]
    if type(value) is str and (not value.isprintable() or (is_flow and (":" in value or "?" in value))):
        return DoubleQuotedScalarString(value)
    return value
