"""The installed command, on a real pseudo-terminal and without one."""

import os
import re
import stat
import subprocess
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from orchestrator.chat.renderer import ChatRenderer
from orchestrator.filesystem import is_locked
from orchestrator.settings import load_settings
from orchestrator.text import strip_control_characters
from tests.harness import (
    BlockedReply,
    Project,
    ScriptedModel,
    call_bash,
    call_tool,
    get_prompt,
    get_tool_results,
    reply_with_text,
    run_cli,
    wait_until,
)
from tests.harness.command import build_clean_environment
from tests.harness.model import API_KEY
from tests.harness.terminal import Terminal

UP = "\x1b[A"
LEFT = "\x1b[D"
ESCAPE = "\x1b"
CTRL_C = "\x03"
CTRL_D = "\x04"
FIRST_MESSAGE = "Fix this:\nexit\ntotal"


def get_last_message(request):
    return request.body["messages"][-1]["content"][-1]["text"]


@pytest.fixture(scope="module")
def new_user(tmp_path_factory):
    """Provide a home directory without settings, a project and a model, for two consecutive chats."""
    directory = tmp_path_factory.mktemp("new-user")
    env = build_clean_environment(directory / "home")
    with mock.patch.dict(os.environ, env, clear=True):
        project = Project(directory / "repo").commit_files({"src/cart.py": "total = 0\n"})
    with ScriptedModel() as model:
        model.script_replies(
            "chat",
            call_tool("Read", file_path="src/cart.py"),
            call_tool("Edit", file_path="src/cart.py", old_string="0", new_string="1"),
            reply_with_text("It is **fixed** in List<Item>.\x1b]0;title\x07\n\n- one\n- two"),
            reply_with_text("Again."),
        )
        yield SimpleNamespace(env=env, state_directory=directory / "home/state", project=project, model=model)
        assert not model.script_errors


@pytest.fixture(scope="module")
def first_chat(new_user):
    """Enter the API key, paste a message and correct it, approve an edit, and exit with Ctrl-D."""
    env = new_user.env | {"ANTHROPIC_BASE_URL": new_user.model.url}
    with mock.patch.dict(os.environ, env, clear=True), Terminal("chat", cwd=new_user.project.path) as terminal:
        terminal.wait_for_text("API key:")
        terminal.enter_line(API_KEY)
        terminal.wait_for_prompt(after="Saved")
        terminal.press_keys("\x1b[200~Fix this:\rexit\rtotl\x1b[201~")
        terminal.wait_for_text("  totl")
        request_count_after_paste = len(new_user.model.requests)
        terminal.enter_line(f"{LEFT}a")
        terminal.wait_for_text(r"(?s)-total = 0\n  \+total = 1.*Allow\?")
        terminal.enter_line("y")
        terminal.wait_for_prompt(after=r"\$0\.\d+ · [\d,]+ tokens so far")
        terminal.press_keys(CTRL_D)
        assert terminal.wait_for_exit() == 0
        return SimpleNamespace(
            screen=terminal.read_screen(),
            raw_output=terminal.raw_output,
            request_count_after_paste=request_count_after_paste,
        )


@pytest.fixture(scope="module")
def continued_chat(new_user, first_chat):
    """Continue the first chat, send its message again from the history, and type some commands. Return the screens."""
    screens = {}
    with (
        mock.patch.dict(os.environ, new_user.env, clear=True),
        Terminal("chat", "--continue", cwd=new_user.project.path) as terminal,
    ):
        terminal.wait_for_prompt(after="Continuing after 1 message")
        for line, marker in ((UP, "Again"), ("help", "/run"), ("clear", "Cleared"), ("cost", "Cost so far")):
            terminal.enter_line(line)
            terminal.wait_for_prompt(after=marker)
            screens[line] = terminal.read_screen()
        terminal.enter_line("exit")
        assert terminal.wait_for_exit() == 0
    return screens


def test_paste_is_one_editable_message(new_user, first_chat):
    assert first_chat.request_count_after_paste == 0
    assert get_last_message(new_user.model.requests[0]) == FIRST_MESSAGE


@pytest.mark.usefixtures("first_chat")
def test_approved_edit_is_applied(new_user):
    assert (new_user.project.path / "src/cart.py").read_text() == "total = 1\n"


def test_answer_is_rendered_after_the_calls(first_chat):
    pattern = r"(?s)● Read src/cart.py\n.*● Edit src/cart.py\nIt is fixed in List<Item>.* • one\n • two"
    assert re.search(pattern, first_chat.screen)


def test_escape_sequences_in_an_answer_are_stripped(first_chat):
    assert b"\x1b]0;" not in first_chat.raw_output


def test_api_key_is_not_echoed_or_in_the_history(new_user, first_chat):
    assert API_KEY.encode() not in first_chat.raw_output + (new_user.state_directory / "history").read_bytes()


@pytest.mark.usefixtures("first_chat")
def test_api_key_is_saved_with_its_url(new_user):
    os.environ.update(new_user.env)

    provider = load_settings().providers["default"]

    assert provider.key.get_secret_value() == API_KEY
    assert provider.url == new_user.model.url


@pytest.mark.usefixtures("first_chat")
def test_state_files_are_private(new_user):
    directory = new_user.state_directory
    for path in (directory / "settings.yaml", directory / "history", *directory.rglob("*.jsonl")):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.usefixtures("continued_chat")
def test_continue_restores_the_conversation(new_user):
    assert new_user.model.requests[-1].turn == 3


@pytest.mark.usefixtures("continued_chat")
def test_history_persists_across_chats(new_user):
    assert get_last_message(new_user.model.requests[-1]) == FIRST_MESSAGE


def test_clear_resets_the_cost(continued_chat):
    assert "$0.0000 · 0 tokens" in continued_chat["cost"]


def test_ctrl_c_keeps_the_conversation(shop, model):
    """Interrupt a response, a permission request and a command, in one conversation."""
    blocked_reply = BlockedReply(reply_with_text("Too late."))
    script = "flock lock sh -c 'touch started; sleep 600'"
    replies = iter([blocked_reply, lambda _: call_bash("touch no"), lambda _: call_bash(script)])
    model.responder = lambda request: next(replies, lambda _: reply_with_text("Still here."))(request)

    with Terminal("chat", cwd=shop.path, env=model.env) as terminal:
        terminal.wait_for_prompt()
        terminal.enter_line("first")
        blocked_reply.wait()
        terminal.press_keys(CTRL_C)
        terminal.wait_for_prompt(after="Interrupted")
        blocked_reply.release()

        terminal.enter_line("second")
        terminal.wait_for_text(r"Allow\?")
        terminal.press_keys(CTRL_C)
        terminal.wait_for_prompt(after="second.*Interrupted")

        terminal.enter_line("third")
        terminal.wait_for_text(r"(?s)third.*Allow\?")
        terminal.enter_line("y")
        wait_until(lambda: terminal.read_screen() and (shop.path / "started").exists())
        terminal.press_keys(CTRL_C)
        terminal.wait_for_prompt(after="third.*Interrupted")

        terminal.enter_line("fourth")
        terminal.wait_for_prompt(after="Still here")

        assert not is_locked(shop.path / "lock")
        assert "Too late" not in terminal.read_screen()
    assert get_prompt(model.requests[-1]).endswith("first\nsecond\nthird\nfourth")
    assert get_tool_results(model.requests[-1]) == ["Interrupted by the user."] * 2
    assert not (shop.path / "no").exists()


def test_escape_interrupts_and_keeps_typed_text(shop, model):
    """Interrupt a response, a permission request and a command, and type a part of the next message each time."""
    blocked_replies = [BlockedReply(reply_with_text("Too late.")), BlockedReply(call_bash("touch no"))]
    replies = iter([*blocked_replies, lambda _: call_bash("touch started; sleep 600")])
    model.responder = lambda request: next(replies, lambda _: reply_with_text("Still here."))(request)

    with Terminal("chat", cwd=shop.path, env=model.env) as terminal:
        terminal.wait_for_prompt()
        terminal.enter_line("first")
        blocked_replies[0].wait()
        terminal.press_keys(f"secnd{LEFT}{LEFT}o{ESCAPE}")
        terminal.wait_for_text(r"(?s)Interrupted.*\n> second")
        blocked_replies[0].release()

        terminal.enter_line("")
        blocked_replies[1].wait()
        terminal.enter_line("y")  # Too early to be an answer.
        blocked_replies[1].release()
        terminal.wait_for_text(r"Allow\?")
        terminal.press_keys(f"third{ESCAPE}")
        terminal.wait_for_text(r"(?s)Allow.*Interrupted.*\n> y.*\n  third")

        terminal.enter_line("")
        terminal.wait_for_text(r"(?s)sleep 600.*Allow\?")
        terminal.enter_line("y")
        wait_until(lambda: terminal.read_screen() and (shop.path / "started").exists())
        terminal.press_keys(f"fourth\r{ESCAPE}{ESCAPE}")
        terminal.wait_for_prompt(after="Still here")

    assert get_prompt(model.requests[-1]).endswith("first\nsecond\ny\nthird\nfourth")
    assert not (shop.path / "no").exists()


def test_completion_shell_command_and_undo_in_a_terminal(shop, model):
    shop.write_files({".claude/commands/review.md": "Review $ARGUMENTS after !`cat README.md`"})
    model.script_replies("chat", call_bash("echo 1 > src/cart.py"), reply_with_text("Reviewed."))

    with Terminal("chat", cwd=shop.path, env=model.env) as terminal:
        terminal.wait_for_prompt()
        terminal.enter_line('!echo "Name?"; read name; git config user.name "$name"; git config user.name')
        terminal.wait_for_text(r"\nName\?")
        terminal.enter_line("Ada")
        terminal.wait_for_prompt(after="Ada\nAda")
        terminal.press_keys("/rev\t")
        terminal.wait_for_text("> /review")
        terminal.press_keys(" @car\t")
        terminal.wait_for_text("> /review @src/cart.py")
        for marker in ("", r"(?s)cat README.md.*Allow\?", r"(?s)echo 1.*Allow\?"):
            terminal.wait_for_text(marker)
            terminal.enter_line("y" if marker else "")
        terminal.wait_for_prompt(after="Reviewed")
        terminal.enter_line("/undo")
        terminal.wait_for_prompt(after="Restored: src/cart.py")

    prompt = get_prompt(model.requests[0])
    assert "Name?\nAda\n" in prompt
    assert prompt.endswith("1\ttotal = 0\n</attached-file>\nReview @src/cart.py after Shop")
    assert (shop.path / "src/cart.py").read_text() == "total = 0\n"


def test_complete_blocks_are_printed_while_streaming(monkeypatch, capsys):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)

    ChatRenderer().stream_text("A **first** block.\n\nA second,\nunfinished")

    assert strip_control_characters(capsys.readouterr().out) == "A first block.\n\n"


def test_print_writes_only_the_answer_to_stdout(shop, model):
    model.script_replies("chat", call_tool("Python", code="6 * 7"), reply_with_text("It is **42**."))

    result = run_cli("chat", "--openhands", "--yolo", "-e", "MAX", "-p", "Work", cwd=shop.path, env=model.env)

    assert result.stdout == "It is **42**.\n"
    assert "● Python 6 * 7\n" in result.stderr
    assert get_tool_results(model.requests[-1]) == ["42"]
    assert model.requests[0].body["output_config"] == {"effort": "max"}


def test_each_piped_line_is_a_message(shop, model):
    model.script_replies("chat", reply_with_text("One."), reply_with_text("Two."))

    result = run_cli("chat", cwd=shop.path, env=model.env, input="\ufeffa\r\n\r\nb\r\nexit\r\nc\r\n")

    assert result.stdout == "One.\nTwo.\n"
    assert [get_last_message(request) for request in model.requests] == ["a", "b"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["-p", "Hi"], "ANTHROPIC_API_KEY"),
        (["--plan", "--yolo"], "Choose one"),
        (["-e", "ultra"], "Did you mean 'ultracode'"),
    ],
    ids=["missing key", "two modes", "unknown profile"],
)
def test_invalid_input_is_explained(shop, arguments, expected):
    assert expected in run_cli("chat", *arguments, cwd=shop.path, expected_status=2).stderr


def test_repl_imports_no_heavy_library():
    code = "import sys, orchestrator.chat.repl; print(*{'pydantic', 'rich', 'anthropic', 'redis'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout == b"\n"
