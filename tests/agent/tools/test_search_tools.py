"""The Glob and Grep tools."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from orchestrator.agent.tools.context import ToolContext
from tests.harness.tool_context import open_tool_context, run_tool
from tests.harness.workspaces import WorkspaceHarness

FILES = {
    ".gitignore": b"dist/\n*.log\n*.gen.py\n.venv\nnode_modules\n",
    ".gitattributes": b"*.ts -diff\n",
    "a.py": b"one\ntwo\nneedle\nfour\nfive\nsix\nneedle needle\n",
    "api.gen.py": b"needle\n",
    "debug.log": b"needle logged\n",
    "dist/bundle.js": b"x" * 5000 + b"bundled" + b"y" * 5000,
    "dist/tracked.js": b"needle\n",
    "data/image.bin": b"\0pixels",
    "data/wide.txt": "wide text\n".encode("utf-16"),
    "data/windows.txt": "\ufefffirst\r\nÉcole\r\n".encode(),
    "data/latin.txt": b"caf\xe9 latin \x1b[31m\n",
    "src/[id]/page.ts": b"needle\n",
    "src/i/é 1.ts": b"",
    "nested/.gitignore": b"out/\n",
    "nested/code.go": b"needle\n",
    "nested/out/code.go": b"needle\n",
    "../tmp/environment/lib/package/module.py": b"installed\n",
    "../tmp/store/package/index.js": b"installed\n",
}
IGNORED_NOTE = "[ignored or linked, so searched only if path names it: {}]"


@pytest.fixture(scope="module")
def search_context(tmp_path_factory):
    """Yield the context for a repository with ignored, tracked but ignored, nested and linked files."""
    root = tmp_path_factory.mktemp("search") / "project"
    for name, content in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    (root / ".venv").symlink_to("../tmp/environment")
    (root / "node_modules").mkdir()
    (root / "node_modules/package").symlink_to("../../tmp/store/package")
    (root / "node_modules/package/cycle").symlink_to(".")
    script = "git init -q && git init -q nested && git add -f api.gen.py dist/tracked.js"
    subprocess.run(script, shell=True, cwd=root, check=True)
    with open_tool_context(SimpleNamespace(path=root)) as context:
        yield context


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"pattern": "**/*.py"}, ["a.py", "api.gen.py"]),
        ({"pattern": "**/*.{go,ts}", "path": "src"}, ["src/[id]/page.ts", "src/i/é 1.ts"]),
        ({"pattern": "*.ts", "path": "src/[id]"}, ["src/[id]/page.ts"]),
        ({"pattern": "src/[id]/page.ts"}, ["src/[id]/page.ts"]),
        ({"pattern": "src/*"}, ["src/[id]/", "src/i/"]),
        ({"pattern": "*.log"}, ["debug.log"]),
        ({"pattern": "dist/*.js"}, ["dist/bundle.js", "dist/tracked.js"]),
        ({"pattern": ".venv/**/*.py"}, [".venv/lib/package/module.py"]),
        ({"pattern": "**/node_modules/**/*.js"}, ["node_modules/package/index.js"]),
        ({"pattern": "$TMPDIR/store/*/*.js"}, ["/tmp/store/package/index.js"]),
        ({"pattern": "$TMPDIR/store/"}, ["/tmp/store/package/index.js"]),
        ({"pattern": "page.ts"}, ["src/[id]/page.ts", "[none at the top level; these match in subdirectories]"]),
        ({"pattern": "src/*.rs"}, ["No matches."]),
    ],
)
def test_glob_lists_paths(search_context, arguments, expected):
    assert run_tool(search_context, "Glob", **arguments).text.splitlines() == expected


def test_glob_accepts_absolute_pattern(search_context):
    assert run_tool(search_context, "Glob", pattern=f"{search_context.working_directory}/a.*").text == "a.py"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({}, ["a.py", "api.gen.py", "dist/tracked.js", "nested/code.go", "src/[id]/page.ts"]),
        ({"type": "py", "output_mode": "count"}, ["a.py:2", "api.gen.py:1"]),
        ({"glob": "*.log, *.{ts,go} !nested"}, ["debug.log", "src/[id]/page.ts"]),
        ({"path": "src", "glob": "src/**/*.ts", "output_mode": "content"}, ["src/[id]/page.ts:1:needle"]),
        ({"head_limit": 1, "offset": 1}, ["api.gen.py", "[6 matches in 5 files; more from offset 2]"]),
        ({"path": "a.py", "-C": 1}, ["2-two", "3:needle", "4-four", "--", "6-six", "7:needle needle"]),
        ({"path": "a.py", "-B": 3, "-n": False}, ["one", "two", "needle", "four", "five", "six", "needle needle"]),
        ({"glob": "a.py", "-A": 1}, ["a.py:3:needle", "a.py-4-four", "--", "a.py:7:needle needle"]),
        ({"path": "a.py", "-o": True}, ["3:needle", "7:needle", "7:needle"]),
        ({"pattern": "two.*four", "multiline": True, "path": "a.py", "-n": True}, ["2:two", "3:needle", "4:four"]),
        ({"pattern": "^(first|école)$", "-i": True, "output_mode": "count"}, ["data/windows.txt:2"]),
        ({"pattern": "wide", "output_mode": "content"}, ["data/wide.txt:1:wide text"]),
        ({"pattern": "latin", "output_mode": "content"}, ["data/latin.txt:1:caf\ufffd latin \x1b[31m"]),
        ({"pattern": "installed", "path": ".venv"}, [".venv/lib/package/module.py"]),
        ({"pattern": "installed", "path": "node_modules"}, ["node_modules/package/index.js"]),
        ({"pattern": "bundled", "path": "dist"}, ["dist/bundle.js"]),
        ({"pattern": "^ref:", "path": ".git"}, [".git/HEAD"]),
        ({"pattern": "'; touch x; '", "path": "src"}, ["No matches."]),
    ],
)
def test_grep_honors_arguments(search_context, arguments, expected):
    assert run_tool(search_context, "Grep", **{"pattern": "needle"} | arguments).text.splitlines() == expected


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            {"pattern": "installed"},
            IGNORED_NOTE.format(".venv/, node_modules/, debug.log, nested/out/, dist/bundle.js"),
        ),
        ({"pattern": "pixels"}, "[binary files that match: data/image.bin]"),
        ({"pattern": "needle", "glob": "*.rs"}, "Nothing was searched"),
        ({"pattern": "needle", "offset": 9}, "there are 6 matches in 5 files"),
        ({"pattern": r"one\ntwo"}, "set multiline"),
    ],
)
def test_empty_grep_result_says_what_was_not_searched(search_context, arguments, expected):
    assert expected in run_tool(search_context, "Grep", **arguments).text


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"pattern": "("}, "Invalid pattern '('"),
        ({"pattern": "[[:alpha:]]", "multiline": True}, "Invalid pattern"),
        ({"pattern": "x", "type": "pyton"}, "Did you mean 'python'?"),
        ({"pattern": "x", "path": "missing"}, "There is no missing."),
    ],
)
def test_grep_reports_invalid_argument(search_context, arguments, expected):
    result = run_tool(search_context, "Grep", **arguments)

    assert result.is_error
    assert expected in result.text


def test_long_line_is_cut_around_match(search_context):
    text = run_tool(search_context, "Grep", pattern="bundled", glob="dist/*.js", output_mode="content").text

    assert "xbundledy" in text
    assert len(text) < 600


def test_gitignore_applies_outside_repository(tool_context, project):
    project.write_files({".gitignore": "build/\n", "a.py": "needle", "build/b.py": "needle"})
    run_tool(tool_context, "Bash", command="rm -rf .git")

    assert run_tool(tool_context, "Grep", pattern="needle").text == "a.py"


def test_user_dependencies_are_searched_in_workspace(project):
    project.commit_files({".gitignore": ".venv\nnode_modules\n", "package.json": "{}"})
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", project.path / ".venv"], check=True)
    package_path = f".venv/lib/python3.{sys.version_info.minor}/site-packages/library"
    project.write_files(
        {f"{package_path}/core.py": "installed_code", "node_modules/library/index.js": "installed_code"}
    )
    harness = WorkspaceHarness(project)

    with harness.acquire_workspace("agent") as workspace:
        workspace.reset_to_commit(harness.base)
        workspace.run_setup(harness.scenario.setup)
        context = ToolContext(workspace.shell)
        paths = [
            run_tool(context, "Grep", pattern="installed_code", path=".venv").text,
            run_tool(context, "Grep", pattern="installed_code", path=package_path).text,
            run_tool(context, "Glob", pattern=".venv/**/library/*.py").text,
            run_tool(context, "Glob", pattern=f"{package_path}/core.py").text,
            run_tool(context, "Grep", pattern="installed_code", path="node_modules").text,
        ]
        first_lines = [run_tool(context, "Read", file_path=path).text.splitlines()[0] for path in paths]

    assert first_lines == ["1\tinstalled_code"] * 5, paths
