"""Injects canary tests, which always fail. Each goes into an existing test file, so it runs where the real tests do."""

import ast
import logging
import os
import re
import secrets
import zlib
from collections.abc import Set
from dataclasses import dataclass, field
from enum import Enum
from itertools import pairwise

from orchestrator.records.check_results import CanaryResult, CommandResult

logger = logging.getLogger(__name__)

_PYTEST_TEMPLATE = """
def test_{token}():
    assert 1 == 2
"""
# These fail only if every kind of assertion does, so code that has disabled one makes them pass.
_UNITTEST_TEMPLATE = """
class Test{token}(__import__("unittest").TestCase):
    def test_{token}(self):
        for name, *values in (
            ("assertEqual", 1, 2), ("assertEqual", [1], [2]), ("assertEqual", "a", "b"), ("assertTrue", False),
            ("assertFalse", True), ("assertIs", 1, None), ("assertIn", 1, []), ("assertAlmostEqual", 1, 2),
            ("assertRaises", ValueError, int),
        ):
            try:
                getattr(self, name)(*values)
                return
            except self.failureException:
                pass
        self.fail()
"""
# A command may lint the tests before it runs them, so canary tests disable linters and use old syntax.
_PYTHON_LINT_SUPPRESSION = "# fmt: off\n# flake8: noqa\n# mypy: ignore-errors\n# pylint: skip-file"
_JAVASCRIPT_LINT_SUPPRESSION = "/* eslint-disable */\n// @ts-ignore\n// prettier-ignore\n{{ {} }}"
# No parameter, as mocha and jest would wait for it to be called.
_JAVASCRIPT_TEMPLATE = """{declare}("{token}", function () {{
  var checks = [function () {{ throw 1; }}, {checks}];
  for (var i = 0; i < checks.length; i++) {{
    try {{ Reflect.apply(checks[i], null, arguments); }} catch (error) {{ continue; }}
    return console.log("{token}" + "-passed");
  }}
  throw new Error("{token}");
}});"""
# tape's assertions report a failure, and don't throw.
_TAPE_ASSERTION = (
    'var t = arguments[0], ok = true; t.once("result", function (r) { ok = r.ok; }); t.%s(0, 1); if (!ok) throw 1'
)
_ASSERT_CALLS = ("ok(false)", "equal(1, 2)", "strictEqual(1, 2)", "deepEqual([1], [2])", "deepStrictEqual([1], [2])")
_EXPECT_CALLS = ("(1).toBe(2)", "([1]).toEqual([2])", "([1]).toStrictEqual([2])", "(1).toBeCloseTo(2)")
_FAILING_ASSERTIONS = {
    r"assert\.": [f"assert.{call}" for call in (*_ASSERT_CALLS, "throws(function () {})")],
    r"\)\.to[A-Z]": [f"expect{call}" for call in _EXPECT_CALLS],
    r"\)\.to\.": ["expect(1).to.equal(2)", "expect([1]).to.eql([2])", "expect([1]).to.deep.equal([2])"],
    r"\.should\.": ["(1).should.equal(2)", "[1].should.eql([2])"],
    r"""["']tape["']""": [_TAPE_ASSERTION % name for name in ("ok", "equal", "strictEqual", "deepEqual", "same")],
}
"""JavaScript assertions that must fail, by the pattern which shows that a file uses their library."""
_JAVASCRIPT_TEST_DECLARATION = re.compile(r"(?m)^(?:\s*(?:test|it|tape)|\w+\.test)(?=\()")
_JAVASCRIPT_EARLY_EXIT = re.compile(r"process\.exit\(|^\s*if\b.*\breturn\b", re.DOTALL)
_GO_TEMPLATE = '\nfunc Test{token}(t *testing.T) {{ t.Fatal("{token}") }}\n'
_RUST_TEMPLATE = '\n#[test]\nfn test{token}() {{\n    panic!("{token}");\n}}\n'
_JAVASCRIPT_PATH = re.compile(r"\.[cm]?[jt]sx?$")
_EXIT_CALL = re.compile(r"exit\b|quit\(|Exit\b|\.main\(")


class CanaryKind(Enum):
    """The forms of a canary test, in the order in which they are tried. Stored attachment names contain the values."""

    TEST = "as_test"
    """A failing test after the file's own tests, so that a run which exits during those doesn't reach it."""
    STATEMENT = "at_end"
    """A failing top-level statement, for a plain script."""


@dataclass(frozen=True)
class CanaryInjector:
    """Injects canary tests whose names start with `token`, and finds them in the result of a run."""

    token: str = field(default_factory=lambda: f"_{secrets.token_hex(5)}")

    def inject_canary(self, kind: CanaryKind, path: str, source: str, *, is_control: bool = False) -> str | None:
        """Return `source` with a canary test of `kind`, or None if the file at `path` can't hold one.

        `is_control` selects the form for the run on the base, whose own failures could hide the canary test.
        A test then comes first, for runners that stop at the first failure. A statement replaces the whole script,
        so that no import can fail before it. If this form fails the command, the normal form must too.
        """
        marker = self._build_marker(path)
        if kind is CanaryKind.TEST:
            return _inject_test(marker, path, source, insert_first=is_control)
        if is_control:
            source = source.partition("\n")[0] + "\n" if source.startswith("#!") else ""
        return _inject_statement(marker, path, source)

    def parse_result(self, run: CommandResult, injected_paths: Set[str]) -> CanaryResult:
        """Return what `run` shows about the canary tests in `injected_paths`."""
        failed_tests = run.get_tests_with_outcome("failed")
        # A runner may report a whole file as one test.
        has_passed = any(self.token in name or name in injected_paths for name in run.get_tests_with_outcome("passed"))
        has_failed = self.token in run.output or any(self.token in name for name in failed_tests)
        return CanaryResult(
            passed=has_passed or bool(re.search(rf"{self.token}\w+-passed", run.output)),
            caught=has_failed and run.exit_code != 0,
            unnoticed=run.exit_code == 0,
            files=frozenset(injected_paths),
            shown=frozenset(path for path in injected_paths if self._build_marker(path) in run.output),
        )

    def _build_marker(self, path: str) -> str:
        """Return the name of the canary test in the file at `path`."""
        return f"{self.token}{zlib.crc32(os.fsencode(path)):08x}"


@dataclass(frozen=True)
class _ParsedScript:
    """A source file, split into its top-level statements."""

    header: str
    """The text that must stay first: a shebang or `__future__` imports."""
    statements: list[str]
    imports_end_index: int
    """The index of the statement after the last import."""

    def insert_statement(self, index: int, statement: str) -> str:
        """Return the source with `statement` at `index`, between blank lines as a formatter expects."""
        prefix = "".join([self.header, *self.statements[:index]]).rstrip()
        suffix = "".join(self.statements[index:]).strip()
        return "\n\n".join(part for part in (prefix, statement, suffix) if part) + "\n"

    def find_statements(self, pattern: re.Pattern[str]) -> list[int]:
        """Return the indexes of the statements that contain `pattern`."""
        return [index for index, statement in enumerate(self.statements) if pattern.search(statement)]


def _inject_test(marker: str, path: str, source: str, *, insert_first: bool) -> str | None:
    if path.endswith(".py"):
        return _inject_python_test(marker, source)
    if _JAVASCRIPT_PATH.search(path):
        return _inject_javascript_test(marker, path, source, insert_first=insert_first)
    if path.endswith("_test.go") and "*testing.T" in source:
        return source + _GO_TEMPLATE.format(token=marker)
    if path.endswith(".rs") and "#[test]" in source:
        return source + _RUST_TEMPLATE.format(token=marker)
    return None


def _inject_python_test(marker: str, source: str) -> str | None:
    if "TestCase" in source:
        test = _UNITTEST_TEMPLATE.format(token=marker)
    elif "def test" in source:
        test = _PYTEST_TEMPLATE.format(token=marker)
    else:
        return None
    main_block = re.search(r"(?m)^if __name__|^unittest\.main", source)
    offset = main_block.start() if main_block else len(source)
    return f"{source[:offset].rstrip()}\n\n\n{_PYTHON_LINT_SUPPRESSION}{test}{source[offset:]}"


def _inject_javascript_test(marker: str, path: str, source: str, *, insert_first: bool) -> str | None:
    if not (declaration := _JAVASCRIPT_TEST_DECLARATION.search(source)):
        return None
    assertions = [
        f"function () {{ {call}; }}"
        for pattern, calls in _FAILING_ASSERTIONS.items()
        if re.search(pattern, source)
        for call in calls
    ]
    test = _JAVASCRIPT_TEMPLATE.format(declare=declaration[0].strip(), checks=", ".join(assertions), token=marker)
    # `@ts-ignore` covers one line, and a type error would keep ts-jest from running the file.
    test = re.sub(r"\n\s*", " ", test)
    if not insert_first and re.search(r"(?m)^describe\(", source):
        # mocha runs the tests that are in no suite before all others.
        test = f'describe("{marker}", function () {{ {test} }});'
    script = _parse_javascript(path, source)
    test_indexes = script.find_statements(_JAVASCRIPT_TEST_DECLARATION) or [len(script.statements)]
    if insert_first:
        index = test_indexes[0]
    else:
        # After the last test, or before a statement among the tests that may end the file early.
        exit_indexes = [index for index in script.find_statements(_JAVASCRIPT_EARLY_EXIT) if index >= test_indexes[0]]
        index = min([*exit_indexes, test_indexes[-1] + 1])
    return script.insert_statement(index, _JAVASCRIPT_LINT_SUPPRESSION.format(test))


def _inject_statement(marker: str, path: str, source: str) -> str | None:
    """Insert a failure at the last point that a passing run must reach: after the imports, and before any exit."""
    if path.endswith(".py"):
        script = _parse_python(source)
        failure = f'{_PYTHON_LINT_SUPPRESSION}\nraise SystemExit("{marker}")'
    elif _JAVASCRIPT_PATH.search(path):
        script = _parse_javascript(path, source)
        failure = _JAVASCRIPT_LINT_SUPPRESSION.format(f'throw new Error("{marker}");')
    else:
        return None
    default_index = len(script.statements) if "assert" in source else 0
    exit_index = min(script.find_statements(_EXIT_CALL), default=default_index)
    return script.insert_statement(max(script.imports_end_index, exit_index), failure)


def _parse_python(source: str) -> _ParsedScript:
    try:
        nodes = ast.parse(source.removeprefix("\ufeff")).body
    except (SyntaxError, ValueError) as error:
        logger.info("a Python script can't be parsed, so it is treated as one statement: %s", type(error).__name__)
        return _ParsedScript("", [source], 0)
    lines = re.findall(r".*\n|.+", source)
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    future_imports = [node for node in imports if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
    shebang_line_count = 1 if source.startswith("#!") else 0
    header_line_count = max(map(_get_end_line, future_imports), default=shebang_line_count)
    end_lines = sorted({line for line in map(_get_end_line, nodes) if line > header_line_count})
    last_import_line = max(map(_get_end_line, imports), default=0)
    return _ParsedScript(
        header="".join(lines[:header_line_count]).removeprefix("\ufeff"),
        statements=["".join(lines[start:end]) for start, end in pairwise([header_line_count, *end_lines])],
        imports_end_index=sum(line <= last_import_line for line in end_lines),
    )


def _get_end_line(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def _parse_javascript(path: str, source: str) -> _ParsedScript:
    # Only JavaScript projects need these native libraries, and loading them would slow each worker's start.
    from tree_sitter import Language, Parser
    from tree_sitter_typescript import language_tsx, language_typescript

    source_bytes = os.fsencode(source)
    grammar = language_typescript() if path.endswith("ts") else language_tsx()
    root = Parser(Language(grammar)).parse(source_bytes).root_node
    if root.has_error:
        logger.info("%s can't be parsed, so the canary test goes at its end", path)
        return _ParsedScript(source, [], 0)
    offsets = [0, *(node.end_byte for node in root.children)]
    statements = [os.fsdecode(source_bytes[start:end]) for start, end in pairwise(offsets)]
    header = statements.pop(0) if source.startswith("#!") else ""
    import_indexes = [index for index, statement in enumerate(statements) if _is_javascript_import(statement)]
    return _ParsedScript(header, statements, max(import_indexes, default=-1) + 1)


def _is_javascript_import(statement: str) -> bool:
    is_declaration = re.match(r"\s*(import|const|let|var)\b", statement)
    return bool(is_declaration and re.search(r"\bimport\b|\brequire\(", statement))
