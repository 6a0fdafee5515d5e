"""The Symbols tool, on real files and grammars."""

import subprocess
import sys
import threading

import pytest

from orchestrator.agent.tools.base import ToolError
from orchestrator.agent.tools.context import ToolContext
from orchestrator.agent.tools.symbols.index import SymbolIndex
from orchestrator.agent.tools.symbols.syntax import parse_symbols
from orchestrator.agent.tools.symbols.tool import query_symbols
from orchestrator.records.journal import ToolCall
from orchestrator.sandbox.policy import SandboxPolicy
from orchestrator.sandbox.shell import Shell

SOURCES = {
    ".py": ("LIMIT = 1\nclass A:\n  @x\n  async def go(self):\n    local = 1\ndef f(): ...", "LIMIT A A.go f"),
    ".js": ("export const f = () => 1, n = 2\nclass A { go() {}\n h = () => 1 }\nfunction* g() {}", "f n A A.go A.h g"),
    ".ts": ("interface I { go(): void }\ntype T = 1\nenum E { a }\nexport abstract class A {}", "I I.go T E A"),
    ".tsx": ("export function App() { return <b>hi</b> }", "App"),
    ".go": ("package p\nconst A, B = 1, 2\ntype S struct{}\nfunc (s *S) Go() {}\nfunc F() {}", "A B S S.Go F"),
    ".rs": ("struct S<T>(T);\nimpl<T> S<T> { fn go() {} }\ntrait R { fn r(); }\nenum E {}", "S S.go R R.r E"),
    ".java": ("class A { A() {} void go() {} enum E {} }\nrecord R(int x) {}", "A A.A A.go A.E R"),
    ".c": ("#define N 1\nint only(void);\ntypedef struct s { int x; } t;\nchar *f(void) { return 0; }", "N s t f"),
}


@pytest.fixture
def run_query(project):
    shell = Shell(
        project.path, {"TMPDIR": "/none"}, SandboxPolicy((), (project.path,)), project.path, threading.Event()
    )
    tool = query_symbols.bind(SymbolIndex(ToolContext(shell)))
    return lambda query: tool.run(ToolCall(id="1", name="Symbols", arguments={"query": query})).text


@pytest.mark.parametrize("suffix", SOURCES)
def test_language_definitions_are_parsed(suffix):
    source, expected_names = SOURCES[suffix]
    assert [symbol.name for symbol in parse_symbols(source.encode(), suffix)] == expected_names.split()


@pytest.fixture
def cart_module(project):
    project.write_files(
        {"a/b.py": "\ufeffclass Cart:\r\n    def total(self):\r\n        pass\r\n", "c.py": "# def total\n"}
    )


@pytest.mark.usefixtures("cart_module")
def test_name_matches_only_its_definition(run_query):
    assert run_query("total") == run_query(" Cart.total ") == "a/b.py:2-3 Cart.total: def total(self):"


@pytest.mark.usefixtures("cart_module")
def test_path_returns_outline(run_query):
    assert run_query("a/b.py") == "1-3 class Cart:\n  2-3 def total(self):"


@pytest.mark.usefixtures("cart_module")
def test_substring_returns_similar_names(run_query):
    assert run_query("TOT").startswith("No exact match. Similar:\na/b.py:2")


@pytest.mark.usefixtures("cart_module")
def test_unknown_name_has_no_match(run_query):
    assert run_query("absent") == "No definition found."


def test_index_skips_dependencies(project, run_query):
    project.write_files({"a.py": "def one(): ...", "node_modules/x.js": "function one() {}"})
    assert run_query("one") == "a.py:1-1 one: def one(): ..."


def test_index_follows_edit(project, run_query):
    project.write_files({"a.py": "def one(): ..."})
    assert run_query("one").startswith("a.py:1")
    project.write_files({"a.py": "def two(): ..."})
    assert run_query("one") == "No definition found."


def test_index_follows_rename(project, run_query):
    project.write_files({"a.py": "def two(): ..."})
    assert run_query("two").startswith("a.py:1")
    (project.path / "a.py").rename(project.path / "b.py")
    assert run_query("two").startswith("b.py:1")


def test_index_follows_ignore_files(project, run_query):
    project.write_files({"b.py": "def two(): ..."})
    assert run_query("two").startswith("b.py:1")
    project.write_files({".gitignore": "!\n*.py\n", "kept/.gitignore": "!c.py\n", "kept/c.py": "two = 2"})
    assert run_query("two") == "kept/c.py:1-1 two: two = 2"


def test_workspaces_share_parse_cache(tmp_path):
    def parse_in_workspace(name):
        directory = tmp_path / name
        directory.mkdir()
        (directory / "a.py").write_text("def shared(): ...")
        shell = Shell(directory, {"TMPDIR": "/none"}, None, directory, threading.Event())
        return SymbolIndex(ToolContext(shell)).list_file_symbols("a.py")

    assert parse_in_workspace("first") is parse_in_workspace("second") != ()


def test_symlinks_stay_in_sandbox(project, run_query, tmp_path):
    (tmp_path / "outside.py").write_text("SECRET = 1")
    (project.path / "link.py").symlink_to(tmp_path / "outside.py")
    (project.path / "up").symlink_to(tmp_path)

    assert run_query("SECRET") == "No definition found."
    with pytest.raises(ToolError, match="outside"):
        run_query("link.py")


def test_tree_sitter_is_imported_lazily():
    code = "import sys, orchestrator.agent.toolset; sys.exit('tree_sitter' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
