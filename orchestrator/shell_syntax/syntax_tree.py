"""Bash's syntax tree, from tree-sitter, and the commands in it as they are written."""

import os
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from orchestrator.shell_syntax import wrappers
from orchestrator.shell_syntax.expansion import Words

_BASH = Language(tree_sitter_bash.language())
_STDOUT_TO_FILE = re.compile(rb"1?>>?\s*(?!\s|&|>|/dev/)")


class LiteralCommand(NamedTuple):
    """A simple command whose quotes are removed, but whose variables and globs are not expanded."""

    words: Words
    is_output_captured: bool
    """Whether its standard output goes to a pipe, a file or a substitution."""


def parse_syntax_tree(source: bytes) -> Node:
    """Return the root node for `source`. Invalid syntax sets the node's `has_error` and raises nothing."""
    return Parser(_BASH).parse(source).root_node


def iter_literal_commands(script: str) -> Iterator[LiteralCommand]:
    """Yield the simple commands of `script` in source order, including those that surround a syntax error."""
    pending_nodes = [(parse_syntax_tree(_encode_script(script)), False)]
    while pending_nodes:
        node, is_captured = pending_nodes.pop()
        if node.type == "command":
            words = tuple(_remove_quotes(os.fsdecode(word.text or b"")) for word in list_word_nodes(node))
            if words:
                yield LiteralCommand(words, is_captured)
        captures_children = node.type.endswith("_substitution") or any(map(_redirects_stdout_to_file, node.children))
        for child in reversed(node.children):
            is_piped = node.type == "pipeline" and child != node.children[-1]
            pending_nodes.append((child, is_captured or captures_children or is_piped))


def find_program_names(script: str) -> set[str]:
    """Return the base names of the programs that `script` runs, also through wrappers such as `env` and `sh -c`.

    A wrapper that only passes its command on is omitted. This is a best effort that accepts invalid syntax, so a
    security decision needs `parser.parse_commands` instead.
    """
    program_names = set()
    visited_commands = set()
    pending_commands = [command.words for command in iter_literal_commands(script)]
    while pending_commands:
        words = pending_commands.pop()
        if not words or words in visited_commands:
            continue
        visited_commands.add(words)
        wrapped = wrappers.unwrap_command(words)
        if wrapped.includes_wrapper:
            program_names.add(PurePath(words[0]).name)
        pending_commands += wrapped.commands
        for inner_script in wrapped.scripts:
            pending_commands += (command.words for command in iter_literal_commands(inner_script))
    return program_names


def list_word_nodes(command: Node) -> list[Node]:
    """Return the nodes of the name and the arguments of `command`."""
    return [*command.children_by_field_name("name"), *command.children_by_field_name("argument")]


def _encode_script(script: str) -> bytes:
    try:
        return os.fsencode(script)
    except UnicodeEncodeError:
        # JSON, such as a package.json or a tool call, can hold a lone surrogate that represents no byte.
        return script.encode(errors="replace")


def _redirects_stdout_to_file(node: Node) -> bool:
    return node.type == "file_redirect" and bool(_STDOUT_TO_FILE.match(node.text or b""))


def _remove_quotes(word: str) -> str:
    is_enclosed = len(word) > 1 and word[0] == word[-1] and word[0] in "'\""
    return word[1:-1] if is_enclosed else re.sub("['\"]", "", word)
