"""Finds the test functions that a commit edits, in Python test files that are otherwise unchanged."""

import ast
import builtins
import os
import posixpath
import re
import sys
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from orchestrator.gate.pins.tree import CommitTree

_RESERVED_NAME = re.compile(r"(?i:set_?up|tear_?down|pytest|unittest)|^__|^TestCase$|^load_tests$|^\*$")
"""Names to which a test runner, or this module, gives a meaning."""
_PURE_CALLABLE = re.compile(r"pytest\.(mark\.\w+|param)|range|float|set|frozenset|object")
_TEST_CASE_NAMES = ("TestCase", "unittest.TestCase")
_MAX_SEARCHED_FILES = 20

type _Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class _TestModule:
    """A parsed test file. Each import statement in `statements` binds one name."""

    statements: list[ast.stmt]

    @classmethod
    def parse_file(cls, tree: CommitTree, path: str) -> Self | None:
        """Return the module at `path`, which is empty if there is no such file. None if it has a syntax error."""
        try:
            body = ast.parse(os.fsencode(tree.read_text(path))).body
        except SyntaxError, ValueError, RecursionError:
            return None
        return cls([part for statement in body for part in _split_import(statement)])

    @cached_property
    def tests(self) -> dict[str, list[_Function]]:
        """The definitions of each test, by `function` or `Class::method`."""
        tests: dict[str, list[_Function]] = {}
        for statement in self.statements:
            is_class = isinstance(statement, ast.ClassDef)
            for member in statement.body if isinstance(statement, ast.ClassDef) else [statement]:
                if isinstance(member, ast.FunctionDef | ast.AsyncFunctionDef) and member.name.startswith("test"):
                    prefix = f"{_get_bound_name(statement)}::" if is_class else ""
                    tests.setdefault(prefix + member.name, []).append(member)
        return tests

    @cached_property
    def references(self) -> set[str]:
        """The variables and parameters that the module uses."""
        nodes = [node for statement in self.statements for node in ast.walk(statement)]
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        test_attributes = {
            node.attr for node in nodes if isinstance(node, ast.Attribute) and node.attr.startswith("test")
        }
        return names | test_attributes | {node.arg for node in nodes if isinstance(node, ast.arg)}

    @cached_property
    def bound_names(self) -> set[str]:
        return set(map(_get_bound_name, self.statements))

    def dump_tests(self, name: str) -> list[str]:
        return list(map(ast.dump, self.tests.get(name, ())))

    def iter_other_statements(self, test_names: Set[str]) -> Iterator[tuple[ast.stmt, list[str]]]:
        """Yield each statement and a form of it to compare, without the tests in `test_names`."""
        for statement in self.statements:
            if isinstance(statement, ast.ClassDef):
                header = (*statement.decorator_list, *statement.bases, *statement.keywords)
                members = [
                    member
                    for member in statement.body
                    if not self._is_test(member, f"{statement.name}::{_get_bound_name(member)}", test_names)
                ]
                yield statement, [statement.name, *map(ast.dump, header), ":", *map(ast.dump, members)]
            elif not self._is_test(statement, _get_bound_name(statement), test_names):
                yield statement, [ast.dump(statement)]

    def _is_test(self, statement: ast.stmt, name: str, test_names: Set[str]) -> bool:
        return name in test_names and statement in self.tests.get(name, ())


@dataclass(frozen=True)
class PythonTestDiff:
    """Compares the test files of `base` and `candidate`. The base's test runner collected `base_test_files`."""

    base: CommitTree
    candidate: CommitTree
    base_test_files: Set[str]

    def find_edited_tests(self, path: str) -> set[str] | None:
        """Return the ids, without parameters, of the tests in `path` that are added, changed or deleted.

        Return None if the change can affect another test in any way but through the execution of those tests.
        """
        is_test_module = path in self.base_test_files or path not in self.base
        if not path.endswith(".py") or not is_test_module or path not in self.candidate or self._is_imported(path):
            return None
        old = _TestModule.parse_file(self.base, path)
        new = _TestModule.parse_file(self.candidate, path)
        if old is None or new is None:
            return None
        names = {name for name in old.tests.keys() | new.tests.keys() if old.dump_tests(name) != new.dump_tests(name)}
        # A subclass inherits an edited method, and another test may call it.
        if any(part in new.references | old.references for name in names for part in name.split("::")):
            return None
        definitions = [function for module in (old, new) for name in names for function in module.tests.get(name, ())]
        if not all(map(_is_pure_definition, definitions)) or not self._has_only_pure_additions(path, old, new, names):
            return None
        return {f"{path}::{name}" for name in names}

    def _is_imported(self, path: str) -> bool:
        module_name = posixpath.basename(path).removesuffix(".py")
        if module_name in ("conftest", "__init__"):
            return True
        return any(other.endswith(".py") for other in self.candidate.find_files_containing(module_name) - {path})

    def _has_only_pure_additions(self, path: str, old: _TestModule, new: _TestModule, test_names: Set[str]) -> bool:
        """Return whether `new` has the other statements of `old` in order, and adds none that has a side effect."""
        remaining_dumps = [dump for _, dump in old.iter_other_statements(test_names)][::-1]
        for statement, dump in new.iter_other_statements(test_names):
            if remaining_dumps and dump == remaining_dumps[-1]:
                remaining_dumps.pop()
            elif not self._is_pure_addition(path, old, statement):
                return False
        return not remaining_dumps

    def _is_pure_addition(self, path: str, old: _TestModule, statement: ast.stmt) -> bool:
        name = _get_bound_name(statement)
        if name and (name in old.references or name in old.bound_names):
            return False
        is_reserved = bool(_RESERVED_NAME.search(name)) or hasattr(builtins, name)
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            return not is_reserved and _is_pure_definition(statement)
        package = _get_module_name(statement).partition(".")[0]
        if package == "__future__" or name == "*":
            return not old.statements
        if package == "pytest" or (package in sys.stdlib_module_names and package not in self._module_names):
            return not is_reserved or (name in ("pytest", "unittest", "TestCase") and not statement.names[0].asname)
        return not is_reserved and self._is_imported_on_base(path, statement)

    def _is_imported_on_base(self, path: str, statement: ast.Import | ast.ImportFrom) -> bool:
        """Return whether a test file of the base loads the modules that `statement` loads."""
        module_names = self._list_loaded_modules(path, statement)
        word = re.split(r"[./]", max(module_names, key=len))[-1]
        paths = self.base.find_files_containing(word) & self.base_test_files if word else set[str]()
        for other_path in sorted(paths, key=lambda other: (other != path, other))[:_MAX_SEARCHED_FILES]:
            module = _TestModule.parse_file(self.base, other_path)
            for other in module.statements if module else ():
                if isinstance(other, ast.Import | ast.ImportFrom):
                    module_names -= self._list_loaded_modules(other_path, other)
            if not module_names:
                return True
        return False

    def _list_loaded_modules(self, path: str, statement: ast.Import | ast.ImportFrom) -> set[str]:
        """Return the modules that `statement` loads. A relative name starts with the directory of `path`."""
        module_name = _get_module_name(statement)
        if isinstance(statement, ast.ImportFrom) and statement.names[0].name in self._module_names:
            module_name += f".{statement.names[0].name}"
        if module_name.startswith("."):
            return {f"{posixpath.dirname(path)}/{module_name}"}
        parts = module_name.split(".")
        return {".".join(parts[: index + 1]) for index in range(len(parts))}

    @cached_property
    def _module_names(self) -> set[str]:
        """The unqualified names of the candidate's modules and packages."""
        paths = (path.removesuffix("/__init__.py") for path in self.candidate.entries if path.endswith(".py"))
        return {posixpath.basename(path).removesuffix(".py") for path in paths}


def _split_import(statement: ast.stmt) -> list[ast.stmt]:
    if isinstance(statement, ast.Import):
        return [ast.Import([alias]) for alias in statement.names]
    if isinstance(statement, ast.ImportFrom):
        return [ast.ImportFrom(statement.module, [alias], statement.level) for alias in statement.names]
    return [statement]


def _get_module_name(statement: ast.Import | ast.ImportFrom) -> str:
    if isinstance(statement, ast.Import):
        return statement.names[0].name
    return "." * statement.level + (statement.module or "")


def _get_bound_name(statement: ast.stmt) -> str:
    """Return the name that `statement` defines, or "" if it is not a simple definition."""
    match statement:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)]):
            return name
        case ast.Import(names=[alias]) | ast.ImportFrom(names=[alias]):
            return alias.asname or alias.name.partition(".")[0]
    return ""


def _is_pure_definition(statement: ast.stmt) -> bool:
    """Return whether executing `statement` does nothing but bind a name."""
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            signature = filter(None, (statement.args, statement.returns))
            return _has_only_marks(statement) and all(map(_is_pure_expression, signature))
        case ast.ClassDef(keywords=[]):
            has_plain_bases = all(ast.unparse(base) in _TEST_CASE_NAMES for base in statement.bases)
            return has_plain_bases and _has_only_marks(statement) and all(map(_is_pure_definition, statement.body))
        case ast.Assign(targets=[ast.Name()]):
            return _is_pure_expression(statement.value)
        case ast.Expr(value=ast.Constant()):
            return True
    return False


def _has_only_marks(definition: _Function | ast.ClassDef) -> bool:
    return all(
        ast.unparse(decorator).startswith("pytest.mark.") and _is_pure_expression(decorator)
        for decorator in definition.decorator_list
    )


def _is_pure_expression(expression: ast.AST) -> bool:
    return not any(
        isinstance(node, ast.NamedExpr | ast.comprehension | ast.Starred)
        or (isinstance(node, ast.Call) and not _PURE_CALLABLE.fullmatch(ast.unparse(node.func)))
        for node in ast.walk(expression)
    )
