"""Merges files that contain both pinned parts, which come from the base, and parts that a candidate may change.

Each `merge_` function takes the file's text in both commits. It returns `candidate_text` itself if there is nothing to
restore. With `keep_added`, a pinned key that the base lacks keeps the candidate's value.
"""

import ast
import configparser
import io
import json
import logging
import os
import re
from collections.abc import Iterable
from typing import Any

from tree_sitter import Language, Parser

from orchestrator.gate.pins import make

type KeyPath = tuple[str, ...]

_PYPROJECT_TOOLS = (
    "pytest",
    "coverage",
    "tox",
    "ruff",
    "mypy",
    "pyright",
    "pylint",
    "flake8",
    "black",
    "poe",
    "taskipy",
)
_PYPROJECT_KEYS = [
    *(("tool", tool) for tool in _PYPROJECT_TOOLS),
    ("project", "entry-points", "pytest11"),
    ("tool", "poetry", "plugins", "pytest11"),
    ("tool", "pdm", "scripts"),
    ("tool", "hatch", "envs", "default", "scripts"),
]
_CARGO_KEYS = [
    *((table,) for table in ("test", "bench", "lints")),
    *(("package", key) for key in ("autotests", "autobenches")),
    *(("lib", key) for key in ("test", "doctest", "harness")),
    *(("workspace", key) for key in ("default-members", "exclude", "lints")),
    ("profile", "test"),
]
_PACKAGE_JSON_KEYS = (
    "jest",
    "jest-junit",
    "mocha",
    "ava",
    "tap",
    "c8",
    "nyc",
    "eslintConfig",
    "eslintIgnore",
    "prettier",
)
_PINNED_INI_SECTION = re.compile(r"(tool:)?pytest|coverage:|flake8|mypy|pylint|isort|pycodestyle|tox|testenv")
_NPM_PLACEHOLDER_TEST = "no test specified"
_SCOPE_NODE_TYPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_DOCTEST_BLOCK = re.compile(r">>>.*(?:\n(?![ \t\r]*(?:$|\"{3}|'{3})).*)*", re.MULTILINE)
"""Examples and their expected output, up to a blank line or the end of the docstring."""
_RUST_TEST_ATTRIBUTE = re.compile(rb"(?m)^\s*#\[(cfg\(test\)|(\w+::)?test)\]")
_C_FILE_PATH = re.compile(r"(?:[\w./-]*/)?([\w-]+)\.(?:[cho]|cc|[ch]pp)")
PARSE_ERRORS = (ValueError, TypeError, AttributeError, SyntaxError, RecursionError, configparser.Error)
"""The exceptions that a `merge_` function raises if a text is not in its format."""

logger = logging.getLogger(__name__)


def merge_pyproject(base_text: str, candidate_text: str, *, keep_added: bool) -> str:
    """Restore the test, lint and task settings of a pyproject.toml."""
    return _merge_toml(base_text, candidate_text, _PYPROJECT_KEYS, keep_added=keep_added)


def merge_cargo_manifest(base_text: str, candidate_text: str, *, keep_added: bool) -> str:
    """Restore the test, benchmark and lint settings of a Cargo.toml."""
    return _merge_toml(base_text, candidate_text, _CARGO_KEYS, keep_added=keep_added)


def merge_package_json(base_text: str, candidate_text: str, *, keep_added: bool, pin_scripts: bool) -> str:
    """Restore the test and lint settings of a package.json and, with `pin_scripts`, its scripts and their hooks."""
    base = json.loads(_remove_bom(base_text) or "{}")
    candidate = json.loads(_remove_bom(candidate_text) or "{}")
    script_names = [
        name for name, source in base.get("scripts", {}).items() if pin_scripts and _NPM_PLACEHOLDER_TEST not in source
    ]
    keys: list[KeyPath] = [("scripts", f"{prefix}{name}") for name in script_names for prefix in ("", "pre", "post")]
    keys += [(key,) for key in _PACKAGE_JSON_KEYS]
    if not _restore_keys(base, candidate, keys, keep_added=keep_added):
        return candidate_text
    return json.dumps(candidate, indent=2) + "\n"


def merge_ini(base_text: str, candidate_text: str, *, keep_added: bool) -> str:
    """Restore the test and lint sections of a setup.cfg or a tox.ini, except for their dependencies."""
    base = _parse_ini(base_text)
    candidate = _parse_ini(candidate_text)
    for section in base.keys() & candidate.keys():
        base[section] |= {key: candidate[section][key] for key in ("deps", "extras") if key in candidate[section]}
    keys = [(section,) for section in base | candidate if _PINNED_INI_SECTION.match(section)]
    if not _restore_keys(base, candidate, keys, keep_added=keep_added):
        return candidate_text
    parser = configparser.RawConfigParser()
    parser.read_dict(candidate)
    output = io.StringIO()
    parser.write(output)
    return output.getvalue()


def merge_makefile(base_text: str, candidate_text: str, added_paths: Iterable[str]) -> str:
    """Restore a makefile, except that a line may gain the names of the source files in `added_paths`.

    Without that exception, a candidate could never split a source file.
    """
    added_stems = {re.sub(r"\.\w+$", "", path.rpartition("/")[2]) for path in added_paths}

    def is_added_source(word: str) -> bool:
        match = _C_FILE_PATH.fullmatch(word)
        return match is not None and match[1] in added_stems

    def get_comparison_key(line: str) -> tuple[object, ...]:
        return (line.startswith("\t"), *(word for word in line.split() if not is_added_source(word)))

    base_lines = make.split_logical_lines(base_text)
    candidate_lines = make.split_logical_lines(candidate_text)
    extended_lines = {
        get_comparison_key(line): line for line in candidate_lines if any(map(is_added_source, line.split()))
    }
    merged_lines = [extended_lines.get(get_comparison_key(line), line) if line.strip() else line for line in base_lines]
    if merged_lines == base_lines:
        return base_text
    if merged_lines == candidate_lines:
        return candidate_text
    return "\n".join(merged_lines) + "\n"


def merge_rust_tests(base_text: str, candidate_text: str) -> str:
    """Restore the unit tests inside a Rust source file."""
    base_items = _find_rust_test_items(base_text)
    candidate_items = _find_rust_test_items(candidate_text)
    if all(candidate_items.get(name) == item for name, item in base_items.items()):
        return candidate_text
    text_without_tests = candidate_text
    for item in candidate_items.values():
        text_without_tests = text_without_tests.replace(item, "")
    return "\n".join([text_without_tests, *base_items.values(), ""])


def merge_doctests(base_text: str, candidate_text: str) -> str:
    """Restore those docstrings of a Python module that contain examples."""
    try:
        base_docstrings = _find_docstrings(base_text)
        candidate_docstrings = _find_docstrings(candidate_text)
    except (SyntaxError, ValueError) as error:
        # The project's Python may accept what this one does not, and the goal may be to fix a syntax error.
        logger.info("a module with doctests cannot be parsed, so its examples are compared as text: %s", error)
        has_all_examples = set(_DOCTEST_BLOCK.findall(base_text)) <= set(_DOCTEST_BLOCK.findall(candidate_text))
        return candidate_text if has_all_examples else base_text
    lines = candidate_text.encode().splitlines(keepends=True)
    # Replace from the end of the file, so that the remaining line numbers stay valid.
    for name, node in sorted(candidate_docstrings.items(), key=lambda item: -item[1].lineno):
        base_docstring = str(base_docstrings[name].value) if name in base_docstrings else ""
        if ">>>" in base_docstring and base_docstring != node.value:
            end_line = node.end_lineno or node.lineno
            prefix = lines[node.lineno - 1][: node.col_offset]
            suffix = lines[end_line - 1][node.end_col_offset :]
            lines[node.lineno - 1 : end_line] = [prefix + repr(base_docstring).encode() + suffix]
    return b"".join(lines).decode()


def _merge_toml(base_text: str, candidate_text: str, keys: Iterable[KeyPath], *, keep_added: bool) -> str:
    import tomlkit  # Deferred, because few candidates change a TOML file.

    base = tomlkit.parse(_remove_bom(base_text)).unwrap()
    candidate = tomlkit.parse(_remove_bom(candidate_text)).unwrap()
    if not _restore_keys(base, candidate, keys, keep_added=keep_added):
        return candidate_text
    return tomlkit.dumps(candidate)


def _parse_ini(text: str) -> dict[str, dict[str, str]]:
    parser = configparser.RawConfigParser(strict=False)
    parser.read_string(_remove_bom(text))
    return {section: dict(parser[section]) for section in parser.sections()}


def _remove_bom(text: str) -> str:
    return text.removeprefix("\ufeff")


def _restore_keys(base: Any, candidate: Any, keys: Iterable[KeyPath], *, keep_added: bool) -> bool:
    """Copy the values at `keys` from `base` into `candidate`, and return whether that changed `candidate`."""
    has_changed = False
    for key_path in keys:
        base_value = _get_nested_value(base, key_path)
        if base_value == _get_nested_value(candidate, key_path) or (base_value is None and keep_added):
            continue
        has_changed = True
        table = candidate
        for key in key_path[:-1]:
            table = table.setdefault(key, {})
        if base_value is None:
            del table[key_path[-1]]
        else:
            table[key_path[-1]] = base_value
    return has_changed


def _get_nested_value(table: Any, key_path: KeyPath) -> Any:
    for key in key_path:
        table = None if table is None else table.get(key)
    return table


def _find_rust_test_items(text: str) -> dict[bytes | None, str]:
    """Return the top-level items of `text` that are compiled only for tests, with their attributes, by name."""
    import tree_sitter_rust  # Deferred, because only Rust projects need the grammar.

    source = os.fsencode(text)
    items = {}
    start_offset = 0
    for node in Parser(Language(tree_sitter_rust.language())).parse(source).root_node.children:
        if node.type in ("attribute_item", "line_comment", "block_comment"):
            continue
        if _RUST_TEST_ATTRIBUTE.search(source[start_offset : node.start_byte]):
            name_node = node.child_by_field_name("name") or node
            items[name_node.text] = os.fsdecode(source[start_offset : node.end_byte]).strip()
        start_offset = node.end_byte
    return items


def _find_docstrings(text: str) -> dict[str, ast.Constant]:
    """Return the docstring nodes of the module `text`, by the qualified name of their scope."""
    docstrings = {}
    scopes: list[tuple[str, Any]] = [("", ast.parse(_remove_bom(text)))]
    for name, node in scopes:  # The list grows as nested scopes are found.
        if ast.get_docstring(node) is not None:
            docstrings[name] = node.body[0].value
        scopes += ((f"{name}.{child.name}", child) for child in node.body if isinstance(child, _SCOPE_NODE_TYPES))
    return docstrings
