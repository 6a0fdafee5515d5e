"""The Python tool of `--codeact`."""

import pytest

from orchestrator.chat.interpreter import STATE_LOST_NOTE
from tests.harness import call_tool


def call_python(code, **arguments):
    return call_tool("Python", code=code, **arguments)


@pytest.fixture
def session(start_chat):
    return start_chat("yolo", codeact=True)


def test_variables_persist_across_messages(session, run_calls):
    run_calls(session, call_python("x = 41"))

    assert run_calls(session, call_python("x + 1")) == ["42"]


def test_timeout_keeps_variables(session, run_calls):
    results = run_calls(session, call_python("x = 41"), call_python("while True: pass", timeout=200), call_python("x"))

    assert results[1].endswith("KeyboardInterrupt\n[interrupted after 0.2 s]")
    assert results[2] == "41"


def test_output_includes_child_processes(session, run_calls):
    assert run_calls(session, call_python("import os\nos.system('echo from a child')\nNone")) == ["from a child"]


def test_code_writes_only_inside_the_project(session, run_calls, shop, tmp_path):
    outside_call = call_python(f"open({str(tmp_path / 'outside')!r}, 'w')")

    run_calls(session, outside_call, call_python("open('inside', 'w').close()"))

    assert not (tmp_path / "outside").exists()
    assert (shop.path / "inside").exists()


def test_large_cell_has_truncated_output(session, run_calls):
    (result,) = run_calls(session, call_python("print('a' * 200_000)" + " " * 200_000))

    assert result.startswith("aaa")
    assert len(result) < 20_000


def test_interpreter_restarts_after_exit(session, run_calls):
    results = run_calls(session, call_python("import os; x = 1; os._exit(1)"), call_python("'x' in dir()"))

    assert results == [STATE_LOST_NOTE, "False"]


def test_python_replaces_the_writing_tools(session, run_calls, model):
    run_calls(session)

    tool_names = {tool["name"] for tool in model.requests[0].body["tools"]}
    assert tool_names == {"Python", "Read", "Glob", "Grep", "Symbols", "Search", "Fetch", "Agent"}


@pytest.mark.parametrize("mode", ["default", "accept-edits", "plan"])
def test_code_requires_permission(start_chat, run_calls, shop, mode):
    (result,) = run_calls(start_chat(mode, codeact=True), call_python("open('made', 'w')"))

    assert result.startswith("Denied")
    assert not (shop.path / "made").exists()


def test_hard_rules_apply_to_code(session, run_calls, shop):
    shop.write_files({"README.md": "mine"})

    results = run_calls(
        session,
        call_python("import os, shutil, subprocess; shutil.rmtree('.')"),
        call_python("subprocess.run(['git', 'reset', '--hard'])"),
        call_python("subprocess.run('rm -rf ..', shell=True, cwd='src')"),
        call_python("os.system('git checkout .')"),
    )

    assert all("Refused by a hard rule" in result for result in results)
    assert shop.run_git("status", "--short") == " M README.md"
