"""Expands a word as far as possible without running anything: quotes, variables, braces, `~` and globs."""

import codecs
import glob
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import bracex
from tree_sitter import Node

type Words = tuple[str, ...]

UNKNOWN = "\0"
"""The placeholder, inside a word, for text that is known only at run time."""
MANY = "\0\0"
"""The placeholder for any number of words that are known only at run time."""
FIELD_SEPARATOR = "\1"
"""Marks the position at which an unquoted value splits into two words."""
_MAX_GLOB_MATCHES = 10_000


@dataclass(frozen=True)
class WordExpander:
    """Expands words for a shell in `directory`. `variables` must include HOME and TMPDIR."""

    directory: Path
    variables: Mapping[str, str]

    def expand_word(self, node: Node) -> Iterator[str]:
        """Yield the words that `node`, a program's name or argument, expands to."""
        pattern = self._build_pattern(node)
        alternatives = bracex.expand(pattern, keep_escapes=True) if "{" in pattern else [pattern]
        for alternative in alternatives:
            expanded = re.sub(r"^~[\w.-]*(?=/|$)", self._expand_tilde, alternative)
            fields = filter(None, expanded.split(FIELD_SEPARATOR)) if FIELD_SEPARATOR in expanded else [expanded]
            for field in fields:
                yield from _expand_glob(field, self.directory) or [_unescape_pattern(field)]

    def expand_assigned_value(self, node: Node) -> str:
        """Return the value that `node` assigns to a variable, which is neither split nor globbed."""
        return _unescape_pattern(self._build_pattern(node)).replace(FIELD_SEPARATOR, " ")

    def _expand_tilde(self, match: re.Match[str]) -> str:
        prefix = match[0]
        # Path.expanduser raises for an unknown user, whereas bash leaves the word unchanged.
        home = self.variables["HOME"] if prefix == "~" else os.path.expanduser(prefix)  # noqa: PTH111
        return _escape_pattern(home)

    def _build_pattern(self, node: Node) -> str:
        """Return the word at `node`, with a backslash before each special character that was quoted."""
        text = get_node_text(node)
        match node.type:
            case "word" | "number" | "brace_expression":
                return text
            case "raw_string":
                return _escape_pattern(text[1:-1])
            case "ansi_c_string":
                decoded = codecs.decode(text[2:-1], "unicode_escape", "replace")
                return _escape_pattern(decoded.partition("\0")[0])
            case "string":
                return _escape_pattern(self._expand_double_quoted(node))
            case "concatenation" | "command_name" | "translated_string":
                return "".join(self._build_pattern(child) for child in node.children)
            case _ if not node.is_named:
                return _escape_pattern(text)
        value = self._evaluate_expansion(node)
        if value == UNKNOWN and node.type == "command_substitution":
            return MANY
        return re.sub(r"\s+", FIELD_SEPARATOR, value)

    def _expand_double_quoted(self, node: Node) -> str:
        source = node.text or b""
        segments = []
        offset = 1  # After the opening quote.
        for child in node.named_children:
            if child.type == "string_content":
                continue
            end_offset = child.end_byte - node.start_byte
            # Tree-sitter counts the whitespace before an expansion as part of it.
            start_offset = end_offset - len((child.text or b"").lstrip())
            segments += [_unescape_double_quoted(source[offset:start_offset]), self._evaluate_expansion(child)]
            offset = end_offset
        return "".join([*segments, _unescape_double_quoted(source[offset:-1])])

    def _evaluate_expansion(self, node: Node) -> str:
        """Return the value of the variable or command substitution at `node`, or UNKNOWN."""
        text = get_node_text(node).strip()
        if text in ("$PWD", "${PWD}", "$(pwd)", "`pwd`"):
            return str(self.directory)
        if re.fullmatch(r"\$\(mktemp( -\w+)*\)", text):
            return f"{self.variables['TMPDIR']}/new"
        reference = re.fullmatch(r"\$\{?(\w+)(:?\?[^}]*)?\}?", text)
        return self.variables.get(reference[1], UNKNOWN) if reference else UNKNOWN


def get_node_text(node: Node | None) -> str:
    """Return the source text of `node`, or "" for None."""
    return (node.text or b"").decode(errors="replace") if node else ""


def replace_placeholders(word: str) -> str:
    """Return `word` with each placeholder replaced by `.`, the most destructive path that it is likely to be."""
    return word.replace(MANY, ".").replace(UNKNOWN, ".")


def _escape_pattern(text: str) -> str:
    """Return `text` as a pattern that brace expansion and globbing leave unchanged."""
    return re.sub(r"[\\{},*?\[]", r"\\\g<0>", text)


def _unescape_pattern(pattern: str) -> str:
    return re.sub(r"(?s)\\(.)", r"\1", pattern)


def _unescape_double_quoted(content: bytes) -> str:
    return re.sub(r'\\([$`"\\])', r"\1", content.decode(errors="replace"))


def _expand_glob(pattern: str, directory: Path) -> list[str]:
    """Return the paths that `pattern` matches from `directory`, or none if it has no unescaped wildcard."""
    unescaped_characters = re.sub(r"(?s)\\.", "", pattern.replace(MANY, "."))
    if not re.search(r"[*?\[]", unescaped_characters):
        return []
    concrete_pattern = replace_placeholders(pattern).replace("[^", "[!")
    glob_pattern = re.sub(r"(?s)\\(.)", lambda match: glob.escape(match[1]), concrete_pattern)
    # Unlike Path.glob, glob.iglob skips hidden files and keeps the pattern's spelling, as bash does.
    return sorted(islice(glob.iglob(glob_pattern, root_dir=directory), _MAX_GLOB_MATCHES))  # noqa: PTH207
