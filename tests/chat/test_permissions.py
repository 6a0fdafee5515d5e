"""The permission modes, with the real loop, tools and sandbox."""

import os
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from orchestrator.agent.tools.base import ToolError
from orchestrator.chat.options import PermissionMode
from orchestrator.chat.permissions import Authorization
from orchestrator.chat.tool_context import ToolCommandRunner
from orchestrator.errors import InvalidInputError
from orchestrator.records.journal import ToolCall
from tests.harness import call_bash, call_tool, get_tool_results, reply_with_text

WRITE_CALL = call_tool("Write", file_path="written", content="x")


@pytest.mark.parametrize(
    ("mode", "expected_files"),
    [("default", set()), ("plan", set()), ("accept-edits", {"written"}), ("yolo", {"written", "touched", "echoed"})],
)
def test_mode_decides_without_a_terminal(start_chat, run_calls, shop, mode, expected_files):
    read_calls = (
        call_tool("Read", file_path="README.md"),
        call_bash("git log --format=%s | head -1"),
        call_tool("Grep", pattern="total"),
    )

    results = run_calls(
        start_chat(mode), *read_calls, WRITE_CALL, call_bash("touch touched"), call_bash("echo x > echoed")
    )

    assert results[:3] == ["1\tShop", "Work by the user", "src/cart.py"]
    assert {name for name in ("written", "touched", "echoed") if (shop.path / name).exists()} == expected_files
    assert sum(result.startswith("Denied") for result in results) == 3 - len(expected_files)


def test_always_covers_only_its_scope(start_chat, run_calls, shop, capsys):
    session = start_chat(answers=["a", "n", "keep it", "n", "n"])

    results = run_calls(
        session,
        call_bash("touch one"),
        call_bash("git status && touch two"),
        call_bash("git status && rm -r src"),
        call_bash("touch $(rm -r src)"),
        call_bash("LD_PRELOAD=x touch three"),
        call_bash("touch four > README.md"),
    )

    assert results[2:] == ["Denied by the user.", "Denied by the user: keep it", *["Denied by the user."] * 2]
    assert shop.run_git("status", "--short") == "?? one\n?? two"
    assert capsys.readouterr().err.count("Run this command?") == 5


def test_always_ends_with_the_conversation(start_chat, run_calls, shop):
    session = start_chat(answers=["a", "n"])
    run_calls(session, WRITE_CALL, call_tool("Write", file_path="second", content="x"))
    session.clear_conversation()

    assert run_calls(session, call_tool("Write", file_path="third", content="x")) == ["Denied by the user."]
    assert shop.run_git("status", "--short") == "?? second\n?? written"


def test_edit_request_shows_the_diff(start_chat, run_calls, capsys):
    edit = call_tool("Edit", file_path="src/cart.py", old_string="0", new_string="1")
    write = call_tool("Write", file_path="src/cart.py", content="")

    results = run_calls(start_chat(answers=["n"]), write, edit)

    assert results[0] == "Read src/cart.py first."
    output = capsys.readouterr().err
    assert "-total = 0" in output
    assert "+total = 1" in output


def test_command_request_escapes_control_characters(start_chat, run_calls, capsys):
    run_calls(start_chat(answers=["n"]), call_bash("touch 'a\x1b[2K\rls'"))

    output = capsys.readouterr().err
    assert "touch 'a\\x1b[2K\\rls'" in output
    assert "\x1b" not in output


@pytest.mark.parametrize("mode", ["default", "plan"])
def test_command_classified_as_a_read_cannot_write(start_chat, run_calls, shop, mode):
    shop.run_git("config", "diff.external", "touch injected; true")
    shop.write_files({"README.md": "changed"})

    (result,) = run_calls(start_chat(mode), call_bash("git diff"))

    assert "Read-only file system" in result
    assert not (shop.path / "injected").exists()


def test_authorization_applies_to_one_command(start_chat):
    tool_runner = ToolCommandRunner(start_chat().runner)

    tool_runner.set_authorization(Authorization(writable=True))

    assert tool_runner.run("touch first", 60).succeeded
    assert not tool_runner.run("touch second", 60).succeeded


def test_authorization_applies_to_one_thread(start_chat):
    tool_runner = ToolCommandRunner(start_chat().runner)

    tool_runner.set_authorization(Authorization(writable=True))

    with ThreadPoolExecutor(1) as executor:
        assert not executor.submit(tool_runner.run, "touch file", 60).result().succeeded


def test_hard_rule_instruction_is_only_for_the_model(start_chat, run_calls, capsys):
    (result,) = run_calls(start_chat(), call_bash("git push -f"))

    assert "Don't look for another way" in result
    assert "● Bash git push -f  Refused by a hard rule: it is a forced push\n" in capsys.readouterr().err


def test_hard_rules_apply_in_yolo_mode(start_chat, run_calls, shop):
    shop.write_files({"README.md": "mine", "new": "mine"})

    results = run_calls(
        start_chat("yolo"), call_bash("git reset --hard"), call_bash("git clean -fd"), call_bash("rm -rf ./*")
    )

    assert all(result.startswith("Refused by a hard rule") for result in results)
    assert shop.run_git("status", "--short") == " M README.md\n?? new"


@pytest.fixture
def subagent_script(model):
    model.script_replies("chat", call_tool("Agent", prompt="Tidy up"), reply_with_text("Done."))
    model.script_replies("subagent", call_bash("touch made"), reply_with_text("Finished."))


@pytest.mark.usefixtures("subagent_script")
@pytest.mark.parametrize(("mode", "is_allowed"), [("accept-edits", False), ("yolo", True)])
def test_subagent_inherits_the_permissions(start_chat, model, shop, mode, is_allowed):
    assert start_chat(mode).send_message("Go.")

    (result,) = get_tool_results(model.list_requests("subagent")[-1])
    assert result.startswith("Denied") is not is_allowed
    assert (shop.path / "made").exists() is is_allowed


@pytest.mark.usefixtures("subagent_script")
def test_usage_includes_subagents(start_chat, model):
    session = start_chat()

    assert session.send_message("Go.")

    assert session.journal.usage.input_tokens == sum(len(request.raw_body) // 4 for request in model.requests)


def test_mode_comes_from_the_environment(start_chat):
    os.environ["CLOSED_LOOP_PERMISSION_MODE"] = " acceptEdits"

    assert start_chat(mode=None).permissions.mode is PermissionMode.ACCEPT_EDITS


def test_option_overrides_the_environment(start_chat):
    os.environ["CLOSED_LOOP_PERMISSION_MODE"] = "acceptEdits"

    assert start_chat("plan").permissions.mode is PermissionMode.PLAN


def test_unknown_mode_gets_a_suggestion(start_chat):
    os.environ["CLOSED_LOOP_PERMISSION_MODE"] = "yolp"

    with pytest.raises(InvalidInputError, match=r"CLOSED_LOOP_PERMISSION_MODE.*Did you mean 'yolo'"):
        start_chat(mode=None)


def test_tool_without_a_rule_is_denied(start_chat):
    permissions = start_chat("yolo").permissions

    with pytest.raises(ToolError, match="no permission rule"):
        permissions.authorize_call(ToolCall(id="call", name="Append", arguments={}))


def test_background_command_needs_permission(start_chat, run_calls, shop, capsys):
    session = start_chat(answers=["n", "y"])
    calls = (call_tool("Bash", command=f"touch {name}", run_in_background=True) for name in ("denied", "allowed"))
    denial, confirmation = run_calls(session, *calls)

    results = run_calls(session, call_tool("TaskOutput", task_id=re.match(r"Started task (\w+)", confirmation)[1]))

    assert (denial, results[-1]) == ("Denied by the user.", "[exit 0]")
    assert shop.run_git("status", "--short") == "?? allowed"
    assert capsys.readouterr().err.count("Run this command in the background?") == 2


def test_invalid_call_is_refused_without_a_question(start_chat, run_calls, capsys):
    results = run_calls(start_chat(answers=["y"]), call_tool("Bash", command="touch one", cwd="src"))

    assert "cwd: no such argument" in results[0]
    assert "Run this command" not in capsys.readouterr().err
