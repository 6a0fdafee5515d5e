"""Lists the simple commands that a script would run, with expanded words. Rejects a script that it cannot analyze."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import bracex
from tree_sitter import Node

from orchestrator.errors import OrchestratorError
from orchestrator.shell_syntax import wrappers
from orchestrator.shell_syntax.expansion import (
    FIELD_SEPARATOR,
    MANY,
    UNKNOWN,
    WordExpander,
    Words,
    get_node_text,
    replace_placeholders,
)
from orchestrator.shell_syntax.syntax_tree import list_word_nodes, parse_syntax_tree

MAX_SCRIPT_CHARACTERS = 1_000_000
MAX_ANALYSIS_STEPS = 50_000
_MAX_UNROLLED_ITERATIONS = 200
_SEQUENCE_NODE_TYPES = (
    *("program", "compound_statement", "do_group", "subshell", "command_substitution", "process_substitution"),
    *("if_statement", "elif_clause", "else_clause", "while_statement", "case_item"),
)
_SUBSHELL_NODE_TYPES = ("subshell", "command_substitution", "process_substitution", "pipeline")
# A `cd` inside one of these changes the directory of the calling shell.
_IN_PROCESS_WRAPPERS = ("eval", "command", "builtin", "time")


class ShellSyntaxError(OrchestratorError):
    """A script is not valid Bash, or the commands that it would run cannot be determined."""


@dataclass(frozen=True)
class SimpleCommand:
    """One invocation of a program, with its words expanded as far as possible. With no words, it is a redirection."""

    words: Words
    directory: Path
    """The working directory."""
    reads: Words = ()
    """The targets of an input redirection."""
    writes: Words = ()
    """The targets of an output redirection."""

    def get_path(self, word: str) -> Path:
        """Return `word` as a path from the working directory. A placeholder in it is treated as `.`."""
        return self.directory / replace_placeholders(word)

    def resolve_path(self, word: str) -> Path:
        """Return `word` as a path from the working directory, with symlinks resolved."""
        return Path(os.path.realpath(self.get_path(word)))


def parse_commands(script: str, directory: Path, variables: Mapping[str, str]) -> list[SimpleCommand]:
    """Return the distinct simple commands that `script` may run.

    Args:
        script: The Bash source.
        directory: The initial working directory, in which globs are expanded.
        variables: The variables whose values are known. They must include HOME and TMPDIR.

    Raises:
        ShellSyntaxError: `script` is invalid, exceeds a limit, or uses syntax that tree-sitter parses incorrectly.
    """
    if len(script) > MAX_SCRIPT_CHARACTERS:
        raise ShellSyntaxError(f"the script has {len(script)} characters, over the limit of {MAX_SCRIPT_CHARACTERS}")
    if UNKNOWN in script or FIELD_SEPARATOR in script:
        raise ShellSyntaxError("the script contains the control character U+0000 or U+0001")
    visitor = _CommandVisitor(directory, variables)
    try:
        visitor.visit_script(script)
    except RecursionError:
        raise ShellSyntaxError("the script is nested too deeply") from None
    except bracex.ExpansionLimitException as error:
        raise ShellSyntaxError("a brace expansion in the script produces too many words") from error
    return list(dict.fromkeys(visitor.commands))


class _CommandVisitor:
    """Walks a syntax tree in execution order, and tracks the shell's directory and variables."""

    def __init__(self, directory: Path, variables: Mapping[str, str]) -> None:
        self.commands: list[SimpleCommand] = []
        self._directories = {directory}
        """The possible working directories. There may be several, because a `cd` can fail."""
        self._variables = dict(variables)
        self._input_command: Words = ()
        """The command whose output the next command reads."""
        self._redirects_by_node_id: dict[int, list[Node]] = {}
        """The redirections of each command, which tree-sitter attaches to the enclosing list or pipeline."""
        self._step_count = 0

    def visit_script(self, script: str) -> None:
        # Tree-sitter treats a line continuation inside a word as whitespace.
        root = parse_syntax_tree(script.replace("\\\n", "").encode(errors="replace"))
        if root.has_error:
            raise ShellSyntaxError("the script is not valid Bash, or uses unsupported syntax")
        outer_redirects = self._redirects_by_node_id
        self._redirects_by_node_id = {}
        self._visit_node(root)
        self._redirects_by_node_id = outer_redirects

    def _count_steps(self, step_count: int) -> None:
        self._step_count += step_count
        if self._step_count > MAX_ANALYSIS_STEPS:
            raise ShellSyntaxError(f"the script expands to more than {MAX_ANALYSIS_STEPS} syntax nodes and words")

    def _visit_node(self, node: Node) -> None:
        self._count_steps(1)
        initial_directories = self._directories
        match node.type:
            case "command":
                self._visit_command(node)
            case "redirected_statement":
                self._visit_redirected_statement(node)
            case "file_redirect":
                self._visit_file_redirect(node)
            case "variable_assignment":
                self._visit_assignment(node)
            case "for_statement":
                self._visit_for_loop(node)
            case "heredoc_redirect":
                self._visit_heredoc(node)
            case "list":
                self._visit_list(node)
            case "pipeline":
                self._visit_pipeline(node)
            case "command_substitution" if _has_nested_backquotes(node):
                raise ShellSyntaxError("the script contains nested backquotes")
            case "word" | "regex":
                self._visit_backquotes(get_node_text(node))
            case _:
                self._visit_children(node)
        if node.type in _SUBSHELL_NODE_TYPES:
            self._directories = initial_directories

    def _visit_children(self, node: Node) -> None:
        for child in node.named_children:
            initial_directories = self._directories
            self._visit_node(child)
            is_background = child.next_sibling and child.next_sibling.type == "&"
            is_directory_certain = (
                child.type == "command" and not is_background and all(map(os.path.isdir, self._directories))
            )
            if node.type in _SEQUENCE_NODE_TYPES and not is_directory_certain:
                self._directories = self._directories | initial_directories

    def _visit_list(self, node: Node) -> None:
        initial_directories = self._directories
        for child in node.children:
            if child.type == "||":
                self._directories = self._directories | initial_directories
            self._visit_node(child)

    def _visit_pipeline(self, node: Node) -> None:
        initial_directories = self._directories
        for child in node.named_children:
            start_index = len(self.commands)
            self._visit_node(child)
            self._directories = initial_directories
            self._input_command = self._find_output_command(start_index)
        self._input_command = ()

    def _find_output_command(self, start_index: int) -> Words:
        """Return the command that writes the output of the pipeline stage whose commands begin at `start_index`."""
        words = next((command.words for command in reversed(self.commands) if command.words), ())
        # A wrapper with side effects may add output of its own, so the result no longer counts as filtered.
        if wrappers.is_file_filter(words) and any(
            wrappers.has_side_effects(command.words) for command in self.commands[start_index:]
        ):
            return ()
        return words

    def _visit_backquotes(self, text: str) -> None:
        """Visit the backquoted scripts in `text`. Tree-sitter misses those in a here-document and in `${name:-...}`."""
        for script in re.findall(r"`([^`]*)`", re.sub(r"(?s)\\.", "", text)):
            self.visit_script(f"({script}\n)" if script.strip() else "")

    def _visit_redirected_statement(self, node: Node) -> None:
        last_command = node.child_by_field_name("body")
        while last_command and last_command.type in ("list", "pipeline", "negated_command"):
            last_command = last_command.named_children[-1]
        if last_command:
            redirects = [child for child in node.named_children if child.type.endswith("_redirect")]
            self._redirects_by_node_id[last_command.id] = redirects
        self._visit_children(node)

    def _visit_file_redirect(self, node: Node) -> None:
        self._visit_children(node)
        operator = next(child.type for child in node.children if not child.is_named)
        for directory in self._directories:
            targets = self._expand_words(node.children_by_field_name("destination")[:1], directory)
            duplicates_descriptor = operator.endswith("&") and all(re.fullmatch(r"\d*-?", word) for word in targets)
            if duplicates_descriptor:
                continue
            if ">" in operator:
                self.commands.append(SimpleCommand((), directory, writes=targets))
            else:
                self.commands.append(SimpleCommand((), directory, reads=targets))

    def _visit_heredoc(self, node: Node) -> None:
        has_quoted_delimiter = any(
            child.type == "heredoc_start" and re.search(r"['\"\\]", get_node_text(child)) for child in node.children
        )
        for child in node.named_children:
            if child.type == "heredoc_body" and not has_quoted_delimiter:
                self._visit_backquotes(get_node_text(child))
            if child.type == "pipeline":
                self._input_command = _convert_heredoc_to_echo(node)
            self._visit_node(child)

    def _visit_assignment(self, node: Node) -> None:
        self._visit_children(node)
        name = get_node_text(node.child_by_field_name("name"))
        value_node = node.child_by_field_name("value")
        directory = min(self._directories)
        value = WordExpander(directory, self._variables).expand_assigned_value(value_node) if value_node else ""
        if name.isupper():  # It may change the behavior of later programs, as PATH does.
            self.commands.append(SimpleCommand((f"{name}={value}",), directory))
        if node.parent and node.parent.type != "command":
            # Which of two assignments takes effect is known only at run time.
            is_reassigned = name in self._variables or "+=" in get_node_text(node)
            self._variables[name] = UNKNOWN if is_reassigned else value

    def _visit_for_loop(self, node: Node) -> None:
        name = get_node_text(node.child_by_field_name("variable"))
        value_nodes = node.children_by_field_name("value")
        for value_node in value_nodes:
            self._visit_node(value_node)
        values = [word for directory in self._directories for word in self._expand_words(value_nodes, directory)]
        if not 0 < len(values) <= _MAX_UNROLLED_ITERATIONS:
            values = [MANY]
        for value in values:
            self._variables[name] = value
            self._visit_node(node.children_by_field_name("body")[0])

    def _visit_command(self, node: Node) -> None:
        input_command = self._input_command
        self._input_command = ()
        _reject_backslash_between_words(node)
        self._visit_children(node)
        word_nodes = list_word_nodes(node)
        for redirect in self._iter_redirects(node):
            # Tree-sitter treats the arguments after a redirection as additional targets.
            word_nodes += redirect.children_by_field_name("destination")[1:]
            word_nodes += redirect.children_by_field_name("argument")
            if redirect.type == "herestring_redirect":
                input_command = ("echo", *self._expand_words(redirect.named_children, min(self._directories)))
            elif redirect.type == "heredoc_redirect":
                input_command = _convert_heredoc_to_echo(redirect)
        final_directories = set[Path]()
        for directory in sorted(self._directories):
            self._directories = {directory}
            self._record_command(SimpleCommand(self._expand_words(word_nodes, directory), directory), input_command)
            final_directories |= self._directories
        self._directories = final_directories

    def _iter_redirects(self, command: Node) -> Iterator[Node]:
        for redirect in (*command.children_by_field_name("redirect"), *self._redirects_by_node_id.get(command.id, ())):
            yield redirect
            yield from redirect.children_by_field_name("redirect")

    def _record_command(self, command: SimpleCommand, input_command: Words) -> None:
        """Record `command` and the commands that it wraps. `input_command` is the command whose output it reads."""
        if not command.words:
            return
        program = command.words[0]
        if program in ("cd", "pushd", "popd"):
            self._change_directory(command)
        wrapped = wrappers.unwrap_command(command.words, input_command)
        if wrapped.includes_wrapper:
            self.commands.append(command)
        self.commands += [SimpleCommand((assignment,), command.directory) for assignment in wrapped.assignments]
        outer_directories = self._directories
        if wrapped.directory:
            self._directories = {command.resolve_path(wrapped.directory)}
        for words in wrapped.commands:
            self._record_command(SimpleCommand(words, command.resolve_path(wrapped.directory or ".")), input_command)
        for script in wrapped.scripts:
            # Convert each placeholder to syntax that expands to it again.
            self.visit_script(script.replace(MANY, "$(:)").replace(UNKNOWN, "${_unknown}"))
        if program not in _IN_PROCESS_WRAPPERS:
            self._directories = outer_directories

    def _change_directory(self, command: SimpleCommand) -> None:
        program, *arguments = command.words
        target = next((word for word in arguments if not word.startswith("-")), None)
        returns_to_earlier_directory = target is None and (program != "cd" or "-" in arguments)
        if returns_to_earlier_directory:
            self._directories = {earlier_command.directory for earlier_command in self.commands} | {command.directory}
        else:
            self._directories = {command.resolve_path(target or self._variables["HOME"])}

    def _expand_words(self, nodes: Iterable[Node], directory: Path) -> Words:
        expander = WordExpander(directory, self._variables)
        words = tuple(word for node in nodes for word in expander.expand_word(node))
        self._count_steps(len(words))
        return words


def _has_nested_backquotes(substitution: Node) -> bool:
    text = get_node_text(substitution)
    return text.startswith("`") and "\\`" in text


def _reject_backslash_between_words(command: Node) -> None:
    """Raise ShellSyntaxError for an escaped space after a quote, which tree-sitter treats as the end of the word."""
    source = command.text or b""
    for left, right in pairwise(command.children):
        if b"\\" in source[left.end_byte - command.start_byte : right.start_byte - command.start_byte]:
            raise ShellSyntaxError("the script contains escaped whitespace next to a quote or another word")


def _convert_heredoc_to_echo(heredoc: Node) -> Words:
    """Return an `echo` command that prints the body of `heredoc`."""
    return ("echo", *(get_node_text(child) for child in heredoc.children if child.type == "heredoc_body"))
