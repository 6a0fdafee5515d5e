"""Real pseudo-terminals, used through a browser."""

import re
from pathlib import Path

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from orchestrator.web.terminals.pty_process import ScrollbackBuffer
from tests.harness import reply_with_text, wait_until
from tests.web.browser_window import DESKTOP_VIEWPORT, click_button, get_card

COPY_IMAGE_SCRIPT = """async () => {
  const canvas = new OffscreenCanvas(3, 2);
  canvas.getContext("2d").fillRect(0, 0, 1, 1);
  await navigator.clipboard.write([new ClipboardItem({"image/png": await canvas.convertToBlob()})]);
}"""
CURSOR_POSITION_REPLY = re.compile(r"\[\d+;1R")
ROW_HEIGHT_PIXELS = 16


class TerminalPane:
    def __init__(self, page, side):
        self.page = page
        self.card = get_card(page, f"{side} terminal")
        self.rows = self.card.locator(".xterm-rows")

    def click_button(self, label):
        click_button(self.card, label)

    def enter_line(self, text):
        self.card.locator("[data-ready] textarea").focus()
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Enter")

    def wait_for_text(self, text):
        expect(self.rows).to_contain_text(text)

    def wait_for_match(self, pattern):
        """Return the first group of `pattern`, once the screen matches it."""
        self.wait_for_text(re.compile(pattern))
        return re.search(pattern, self.rows.inner_text())[1]

    def get_column_count(self):
        self.enter_line("clear; echo size $(stty size).")
        return int(self.wait_for_match(r"size \d+ (\d+)\."))

    def get_shell_process(self):
        self.enter_line("echo pid $$.")
        return psutil.Process(int(self.wait_for_match(r"pid (\d+)\.")))

    def select_first_word(self, row_index):
        self.card.locator(".xterm-screen").dblclick(position={"x": 10, "y": (row_index + 0.5) * ROW_HEIGHT_PIXELS})


@pytest.fixture
def shell(page, project):
    """Return the left pane, with a shell in the project's directory."""
    page.get_by_role("link", name="Terminals").click()
    page.get_by_label("Directory", exact=True).fill(str(project.path))
    with page.expect_navigation():
        click_button(page, "Open")
    pane = TerminalPane(page, "left")
    pane.click_button("Shell")
    pane.enter_line("PS1=; clear; echo ready $((1 + 1))")
    pane.wait_for_text("ready 2")
    return pane


def test_shell_starts_in_workspace(shell, project):
    assert Path(shell.get_shell_process().cwd()) == project.path


def test_escape_sequences_are_rendered(shell):
    shell.enter_line(r"clear; printf '\033[31mred\033[0m xxxx\033[4Dok\n'")

    shell.wait_for_text("red okxx")
    expect(shell.rows.locator(".xterm-fg-1")).to_have_text("red")


def test_shell_outlives_its_page(page, shell, project):
    shell.enter_line("until [ -e start ]; do sleep 0.05; done; echo woke $((2 + 2)); touch done")
    terminal_url = page.url

    page.get_by_role("link", name="Settings").click()
    expect(shell.card).to_have_count(0)
    (project.path / "start").touch()
    wait_until((project.path / "done").exists)
    page.goto(terminal_url)

    shell.wait_for_text("woke 4")


def test_second_window_takes_over_shell(page, shell, exit_stack):
    shell_process = shell.get_shell_process()
    initial_column_count = shell.get_column_count()
    shell.enter_line(r"clear; printf '\033[6n'; read position")
    shell.wait_for_text(CURSOR_POSITION_REPLY)
    shell.enter_line("")
    shell.enter_line('echo waiting $((2 + 2)); read line; echo "<$line>"')
    second_page = exit_stack.enter_context(page.context.new_page())
    second_page.set_viewport_size({"width": 1000, "height": 700})

    second_page.goto(page.url)
    second_pane = TerminalPane(second_page, "left")
    second_pane.wait_for_text("waiting 4")
    second_pane.enter_line("typed")

    shell.wait_for_text("<typed>")  # The line has no second reply to the replayed cursor query.
    assert second_pane.get_column_count() < initial_column_count
    second_pane.click_button("Close")
    expect(shell.rows).to_have_count(0)
    wait_until(lambda: not shell_process.is_running())


def test_busy_shell_is_closed_only_after_confirmation(page, shell):
    shell_process = shell.get_shell_process()
    shell.enter_line("cat")
    wait_until(shell_process.children)

    shell.click_button("Close")

    expect(page.get_by_role("dialog")).to_contain_text("still at work")
    assert shell_process.is_running()
    click_button(page, "Close it")
    wait_until(lambda: not shell_process.is_running())


def test_replay_after_resize_keeps_its_layout(page, shell, exit_stack):
    # The cursor moves to the last column, whose position depends on the size at that time.
    shell.enter_line(r"clear; printf 'left\033[999Cx\nend%s\n' $((1 + 1))")
    shell.wait_for_text("end2")
    first_row = shell.rows.locator("> div").first
    expected_text = first_row.text_content().rstrip()
    exit_stack.callback(page.set_viewport_size, DESKTOP_VIEWPORT)
    page.set_viewport_size({"width": 1800, "height": 900})
    shell.enter_line(
        f"until [ $(stty size | cut -d' ' -f2) -gt {len(expected_text)} ]; do sleep 0.05; done; echo wide$?"
    )
    shell.wait_for_text("wide0")

    page.reload()

    shell.wait_for_text("wide0")
    assert first_row.text_content().rstrip() == expected_text


def test_paste_text(page, shell):
    page.evaluate("navigator.clipboard.writeText('echo pasted $((3 + 3)) é')")

    page.keyboard.press("Control+V")
    page.keyboard.press("Enter")

    shell.wait_for_text("pasted 6 é")


def test_paste_image(page, shell):
    page.evaluate(COPY_IMAGE_SCRIPT)

    page.keyboard.insert_text("echo > pasted ")
    page.keyboard.press("Control+V")

    path = Path(shell.wait_for_match(r"pasted (/[\S\n]+\.png)").replace("\n", ""))
    assert path.read_bytes().startswith(b"\x89PNG")
    assert path.parent.stat().st_mode & 0o077 == 0


def wait_for_clipboard_text(page, expected_text):
    wait_until(lambda: page.evaluate("navigator.clipboard.readText()") == expected_text)


def test_copy_does_not_interrupt(page, shell):
    shell.enter_line("clear; echo one; echo two; echo $((6 * 7)); cat; echo ended")
    shell.wait_for_text("42")

    for row_index, (expected_word, shortcut) in enumerate([("one", "Control+Shift+C"), ("two", "Control+c")]):
        shell.select_first_word(row_index)
        page.keyboard.press(shortcut)
        wait_for_clipboard_text(page, expected_word)
    page.keyboard.press("Control+Shift+C")

    shell.enter_line("still here")
    shell.wait_for_text(re.compile(r"still here\s*still here"))
    expect(shell.rows).not_to_contain_text("^C")
    page.keyboard.press("Control+c")  # With no selection, it does interrupt.
    shell.wait_for_text("^C")


def test_chat_runs_beside_claude_code(page, shell, project, model):
    model.responder = lambda request: reply_with_text("Greetings from the model.")
    left_pane = shell
    right_pane = TerminalPane(page, "right")
    left_pane.enter_line("(until [ -e done ]; do sleep 0.2; done) & exit")  # The job keeps the terminal open.
    left_pane.click_button("Chat")
    (project.path / "done").touch()
    right_pane.click_button("Claude Code")

    right_pane.wait_for_text(f"the stub for Claude Code, in {project.path}")
    right_pane.wait_for_text(CURSOR_POSITION_REPLY)  # The stub sent its query before any window was attached.
    left_pane.wait_for_text("orchestrator chat")
    left_pane.wait_for_text(">")
    left_pane.enter_line("Hello")
    left_pane.wait_for_text("Greetings from the model.")
    for pane in (left_pane, right_pane):
        pane.click_button("Close")
        click_button(page, "Close it")
        expect(page.get_by_role("dialog")).to_have_count(0)


@given(st.lists(st.binary(max_size=60) | st.sampled_from([b"\x1b[?2004h", b"\x1b[?2004l", b"\x1b[?1;2004h"])))
def test_bounded_replay_restores_final_state(chunks):
    scrollback = ScrollbackBuffer(min_bytes=100)
    stream = b"".join(chunks)
    for chunk in chunks:
        scrollback.append(chunk)

    replay = scrollback.read_from(0)

    assert len(replay) < 250
    assert replay.endswith(stream[-100:])
    assert scrollback.read_from(max(len(stream) - 7, 0)) == stream[-7:]
    assert re.findall(rb"2004([hl])", replay)[-1:] == re.findall(rb"2004([hl])", stream)[-1:]
