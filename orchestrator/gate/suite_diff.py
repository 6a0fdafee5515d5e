"""Compares the tests of two commits by their names and their source text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from orchestrator.gate.pins.path_patterns import is_source_file
from orchestrator.gate.pins.tree import CommitTree
from orchestrator.records.check_results import CommandResult, get_test_file

_VOLATILE_NAME_PART = re.compile(r"\[.*\]|0x[0-9a-f]+|\b[0-9a-f-]*\d[0-9a-f.-]*\b")
"""Parameters, addresses and numbers, which can differ between two runs of one test."""
_DECLARATION = re.compile(r"""\b(?:def|func|fn|void|fun) +(?P<function>\w+)|\( *(["'`])(?P<title>.*?)\2 *,""")
"""The name of a function, or the title that a JavaScript test or suite gets as its first argument."""

_TOKEN = re.compile(r"\w+|\S")

type _Definition = tuple[tuple[str, ...], str]
"""The source of each declaration with a test's name, and the rest of its id, such as parameters."""


def normalize_test_name(name: str, *, allow_moves: bool) -> str:
    """Return `name` without its volatile parts and, with `allow_moves`, without its file."""
    path, separator, name_in_file = name.partition("::")
    stable_name = _VOLATILE_NAME_PART.sub("", name_in_file)
    return stable_name if allow_moves and separator else f"{path}::{stable_name}"


def find_missing_tests(before: CommandResult, after: CommandResult, *, allow_moves: bool = False) -> set[str]:
    """Return the tests that were executed in `before` and not in `after`.

    A name that contains a random value or an address changes between runs, so tests whose names differ only in
    such parts substitute for each other. With `allow_moves`, so do tests whose names differ only in the file.
    A file that failed to load in `before` is not missing if any of its tests was executed in `after`.
    """
    executed_before = before.executed_tests
    executed_after = after.executed_tests
    reported_after = after.tests or {}
    absent_tests = executed_before - executed_after - before.possible_reruns.difference(reported_after)
    if not absent_tests:
        return absent_tests
    added_tests = executed_after - executed_before
    substitute_counts = Counter(normalize_test_name(name, allow_moves=allow_moves) for name in added_tests)
    executed_scopes = {name[: match.start()] for name in executed_after for match in re.finditer("::", name)}
    missing_tests = set[str]()
    for name in sorted(absent_tests - executed_scopes):
        normalized_name = normalize_test_name(name, allow_moves=allow_moves)
        if substitute_counts[normalized_name] and name not in reported_after:
            substitute_counts[normalized_name] -= 1
        else:
            missing_tests.add(name)
    return missing_tests


def extract_identifier(test_name: str) -> str:
    """Return a word of `test_name` that the test's source contains: the last before any parameters or subtest."""
    function_name = re.split(r"[\[/]", test_name.rpartition("::")[2])[0]
    identifiers: list[str] = re.findall(r"[^\W\d]\w*", function_name)
    return identifiers[-1] if identifiers else test_name


@dataclass(frozen=True)
class SuiteDiff:
    """The tests of the commits `old` and `new`."""

    old: CommitTree
    new: CommitTree
    _blocks_by_file: dict[tuple[str, str], dict[str, tuple[str, ...]]] = field(default_factory=dict)
    _tokens_by_files: dict[tuple[str, ...], set[str]] = field(default_factory=dict)

    @cached_property
    def changed_paths(self) -> frozenset[str]:
        return frozenset(self.old.list_changed_paths(self.new))

    def find_file(self, test_id: str) -> str:
        """Return the file of `test_id`. A JUnit report need not name it, so the changed files are then searched."""
        path = get_test_file(test_id)
        if path in self.old or path in self.new:
            return path
        return self._changed_paths_by_declaration.get(extract_identifier(test_id), path)

    def is_unchanged(self, old_id: str, new_id: str) -> bool:
        """Return whether the two tests are known to have the same source, apart from their names."""
        path = self.find_file(old_id)
        if old_id == new_id and path not in self.changed_paths:
            return True
        definition = self._find_definition(self.old, old_id)
        return definition is not None and definition == self._find_definition(self.new, new_id)

    def follows_rename(self, old_id: str, new_id: str, source_paths: Iterable[str]) -> bool:
        """Return whether the two tests differ only in identifiers that `source_paths` have lost and gained."""
        old_definition = self._find_definition(self.old, old_id)
        new_definition = self._find_definition(self.new, new_id)
        if old_definition is None or new_definition is None:
            return False
        old_tokens = _TOKEN.findall("\n".join((*old_definition[0], old_definition[1])))
        new_tokens = _TOKEN.findall("\n".join((*new_definition[0], new_definition[1])))
        if len(old_tokens) != len(new_tokens):
            return False
        paths = list(filter(is_source_file, source_paths))
        old_words = self._collect_tokens(self.old, paths)
        new_words = self._collect_tokens(self.new, paths)
        return all(
            old_token.isidentifier() and old_token in old_words - new_words and new_token in new_words - old_words
            for old_token, new_token in set(zip(old_tokens, new_tokens, strict=True))
            if old_token != new_token
        )

    def match_renamed_tests(self, old_ids: set[str], new_ids: set[str]) -> dict[str, str]:
        """Return, for each of `old_ids` that was only moved or renamed, its new name among `new_ids`."""
        if not old_ids:
            return {}
        new_ids_by_definition: dict[_Definition, list[str]] = {}
        for new_id in sorted(new_ids, reverse=True):
            if definition := self._find_definition(self.new, new_id):
                new_ids_by_definition.setdefault(definition, []).append(new_id)
        renamed_tests = {}
        for old_id in sorted(old_ids):
            if (definition := self._find_definition(self.old, old_id)) and new_ids_by_definition.get(definition):
                renamed_tests[old_id] = new_ids_by_definition[definition].pop()
        return renamed_tests

    def find_removed_tests(self, before: CommandResult, after: CommandResult) -> set[str]:
        """Return the tests that `after` no longer executes, except for those that were moved or renamed.

        A test that failed in `before` never counts as renamed: a changed helper may be what makes it pass.
        """
        missing_tests = find_missing_tests(before, after, allow_moves=True)
        deleted_tests = (missing_tests & before.get_tests_with_outcome("passed")).difference(after.tests or ())
        renamed_tests = self.match_renamed_tests(deleted_tests, after.executed_tests - before.executed_tests)
        return missing_tests - renamed_tests.keys()

    @cached_property
    def _changed_paths_by_declaration(self) -> dict[str, str]:
        paths = sorted(filter(is_source_file, self.changed_paths))
        trees = (self.new, self.old)
        return {name: path for tree in trees for path in paths for name in self._read_blocks(tree, path)}

    def _collect_tokens(self, tree: CommitTree, paths: list[str]) -> set[str]:
        key = (tree.commit, *paths)
        if key not in self._tokens_by_files:
            self._tokens_by_files[key] = {token for path in paths for token in _TOKEN.findall(tree.read_text(path))}
        return self._tokens_by_files[key]

    def _find_definition(self, tree: CommitTree, test_id: str) -> _Definition | None:
        """Return the definition of `test_id` or, if its name is generated, of the innermost suite that has one."""
        blocks = self._read_blocks(tree, self.find_file(test_id))
        name = test_id.partition("::")[2]
        for end in (len(name), *reversed([match.start() for match in re.finditer(r"::|\[|\(", name)])):
            if sources := blocks.get(name[:end].rpartition("::")[2].rstrip()):
                return sources, name[end:]
        return None

    def _read_blocks(self, tree: CommitTree, path: str) -> dict[str, tuple[str, ...]]:
        """Return the source of the declarations in `path`, by name."""
        key = (tree.commit, path)
        if key not in self._blocks_by_file:
            blocks = self._blocks_by_file[key] = {}
            for name, source in _iter_blocks(tree.read_text(path)):
                blocks[name] = (*blocks.get(name, ()), source)
        return self._blocks_by_file[key]


def _iter_blocks(text: str) -> Iterator[tuple[str, str]]:
    """Yield the name of each declaration in `text`, and its source without the name or white space.

    A declaration extends over the lines that are indented further, or that close a bracket at its own indentation.
    """
    lines = [(len(line) - len(line.lstrip()), line.strip()) for line in text.splitlines() if line.strip()]
    for start, (indentation, first_line) in enumerate(lines):
        if not (match := _DECLARATION.search(first_line)):
            continue
        end = start + 1
        while end < len(lines) and (lines[end][0], lines[end][1][0] in ")]}") > (indentation, False):
            end += 1
        group = "function" if match["function"] else "title"
        anonymous_line = first_line[: match.start(group)] + first_line[match.end(group) :]
        yield match[group], "\n".join([anonymous_line, *(line for _, line in lines[start + 1 : end])])
