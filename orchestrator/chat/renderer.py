"""Renders a chat. Answers go to standard output; if that is not a terminal, everything else goes to standard error."""

import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import dropwhile

from markdown_it import MarkdownIt
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.live import Live
from rich.markdown import CodeBlock, Markdown
from rich.padding import Padding
from rich.spinner import Spinner
from rich.syntax import Syntax
from rich.text import Text

from orchestrator.agent.tools.base import describe_call
from orchestrator.chat.permissions import PermissionRequest
from orchestrator.records.journal import (
    DISCARDED_STOP_REASONS,
    SUMMARY_STOP_REASON,
    JournalEntry,
    ModelResponse,
    ToolCall,
    ToolResult,
)
from orchestrator.text import format_list, strip_control_characters, truncate_line

# With HTML enabled, rich would drop the <String> of List<String>.
_MARKDOWN_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["strikethrough", "table"])
_CODE_THEME = "ansi_dark"
_FRAMES_PER_SECOND = 8
_MAX_SUMMARY_CHARACTERS = 200
_NON_TERMINAL_WIDTH = 400
_HIDDEN_STOP_REASONS = (*DISCARDED_STOP_REASONS, SUMMARY_STOP_REASON)


class _PlainCodeBlock(CodeBlock):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        """Render the code without a margin, so that it can be copied as it is."""
        yield Syntax(str(self.text).rstrip(), self.lexer_name, theme=_CODE_THEME, word_wrap=True)


class _ResponseMarkdown(Markdown):
    elements = Markdown.elements | {"fence": _PlainCodeBlock, "code_block": _PlainCodeBlock}


def format_call(call: ToolCall) -> str:
    """Return one line with the name and the main argument of `call`."""
    return truncate_line(f"{describe_call(call)} {call.arguments.get('code', '')}", _MAX_SUMMARY_CHARACTERS)


class ChatRenderer:
    """Prints answers, tool calls and notes. `stream_text` is called on the model client's thread."""

    def __init__(self) -> None:
        self.activity = ""
        """The text beside the spinner."""
        self._is_terminal = sys.stdout.isatty()
        self._console = Console(stderr=not self._is_terminal, highlight=False, markup=False, emoji=False)
        self._lock = threading.RLock()
        self._pending_text = ""
        """The last Markdown block of the streaming response, which may still change."""
        self._has_streamed = False
        self._next_parse_time = 0.0
        self._open_calls: dict[tuple[bool, str], ToolCall] = {}
        """By whether a subagent made the call, and its id."""
        self._error_summaries: dict[str, str] = {}
        self._spinner = Spinner("dots", style="cyan")
        self._live: Live | None = None

    def print_note(self, text: str, style: str = "dim") -> None:
        self._console.print(Text(strip_control_characters(text), style), soft_wrap=True)

    def print_notice(self, text: str) -> None:
        """Announce a retry or a compaction, and discard the streaming response, which starts again."""
        self._take_pending_text()
        self.print_note(text, "yellow")

    def clear(self) -> None:
        self._console.clear()

    @contextmanager
    def show_progress(self) -> Iterator[None]:
        """Show the spinner and the streaming response while the context is open."""
        self._start_live_display()
        try:
            yield
        finally:
            self._stop_live_display()
            self._flush_pending_text()

    @contextmanager
    def show_permission_request(self, request: PermissionRequest) -> Iterator[None]:
        """Print all of `request`, and pause the spinner while the context is open."""
        self._stop_live_display()
        self.print_note(request.title, "bold yellow")
        body = _escape_unprintable_characters(request.body)  # They could hide a part of what the user allows.
        code = Syntax(body, request.language, theme=_CODE_THEME, word_wrap=True, background_color="default")
        self._console.print(Padding(code, (0, 0, 0, 2), expand=False))
        scopes = format_list((truncate_line(scope, 60) for scope in request.scopes), 5)
        self.print_note(f"y  yes\na  always allow, {request.lifetime}: {scopes}\nn  no; or type what to do instead")
        try:
            yield
        finally:
            self._start_live_display()

    def stream_text(self, chunk: str) -> None:
        """Add `chunk` to the streaming response, and print its complete Markdown blocks."""
        if not self._is_terminal:
            return
        with self._lock:
            self._has_streamed = True
            self._pending_text += chunk
            if time.monotonic() < self._next_parse_time:
                return
            self._next_parse_time = time.monotonic() + 1 / _FRAMES_PER_SECOND
            lines = re.split(r"(?<=\n)", self._pending_text.replace("\r", ""))
            tokens = _MARKDOWN_PARSER.parse("".join(lines[:-1]))
            block_starts = [token.map[0] for token in tokens if token.map and not token.level]
            if len(block_starts) > 1:
                self._pending_text = "".join(lines[block_starts[-1] :])
                self._print_markdown("".join(lines[: block_starts[-1]]))

    def set_error_summary(self, call: ToolCall, summary: str) -> None:
        """Show `summary` for the failure of `call`, instead of the last line of its result."""
        self._error_summaries[call.id] = summary

    def render_entry(self, entry: JournalEntry, *, is_subagent: bool = False) -> None:
        """Print `entry`. Of a subagent's entries, only the calls are printed."""
        match entry:
            case ModelResponse() if entry.stop_reason not in _HIDDEN_STOP_REASONS:
                self._open_calls |= {(is_subagent, call.id): call for call in entry.calls}
                if not is_subagent:
                    self._print_response(entry)
            case ModelResponse(stop_reason="max_tokens") if not is_subagent:
                self.print_notice("The response reached the limit on output tokens.")
            case ToolResult() if call := self._open_calls.pop((is_subagent, entry.call_id), None):
                self.activity = ""
                self._print_call(call, entry, indent="  " if is_subagent else "")

    def _print_response(self, response: ModelResponse) -> None:
        if self._has_streamed:
            self._flush_pending_text()
        elif not response.display_text:
            return
        elif self._is_terminal:
            self._print_markdown(response.display_text)
        elif response.calls:
            self.print_note(response.display_text)
        else:
            print(strip_control_characters(response.text), flush=True)

    def _print_call(self, call: ToolCall, result: ToolResult, indent: str) -> None:
        name, _, argument = format_call(call).partition(" ")
        error_summary = self._take_error_summary(result) if result.is_error else ""
        width = self._console.width if self._is_terminal else _NON_TERMINAL_WIDTH
        argument_width = max(width - len(indent + name + error_summary) - 6, width // 3)
        line = Text.assemble(indent, ("● ", "red" if result.is_error else "green"), (name, "bold"))
        line.append(f" {truncate_line(argument, argument_width)}".rstrip())
        line.append(f"  {error_summary}".rstrip(), "red")
        self._console.print(line, no_wrap=True, overflow="ellipsis", soft_wrap=not self._is_terminal)

    def _take_error_summary(self, result: ToolResult) -> str:
        last_line = result.text.rstrip().rpartition("\n")[2]
        return truncate_line(self._error_summaries.pop(result.call_id, last_line), _MAX_SUMMARY_CHARACTERS)

    def _take_pending_text(self) -> str:
        with self._lock:
            text = self._pending_text
            self._pending_text = ""
            self._has_streamed = False
            return text

    def _flush_pending_text(self) -> None:
        with self._lock:
            text = self._take_pending_text()
            if text.strip():
                self._print_markdown(text)

    def _print_markdown(self, text: str) -> None:
        self._console.print(Group(*self._render_markdown(text), ""))

    def _render_markdown(self, text: str) -> list[Text]:
        markdown = _ResponseMarkdown("", code_theme=_CODE_THEME, hyperlinks=False)
        markdown.parsed = _MARKDOWN_PARSER.parse(strip_control_characters(text))
        rows = self._console.render_lines(markdown, pad=False)
        lines = [Text.assemble(*((segment.text, segment.style or "") for segment in row)) for row in rows]
        for line in lines:
            line.rstrip()  # Padding would be copied with the code, and would wrap when the window narrows.
        return list(dropwhile(lambda line: not line, lines))

    def _render_frame(self) -> RenderableType:
        """Render the spinner below the end of the pending block. A terminal cannot redraw what has scrolled away."""
        max_rows = max(self._console.height - 3, 1)
        lines = self._pending_text.split("\n")
        # The first two lines determine the kind of block.
        abridged_text = "\n".join(lines[:2] + lines[2:][-2 * max_rows :])
        visible_rows = self._render_markdown(abridged_text)[-max_rows:]
        status = Text(f"{self.activity or 'Thinking'} · Esc interrupts", "dim", no_wrap=True, overflow="ellipsis")
        self._spinner.update(text=status)
        return Group(*visible_rows, self._spinner)

    def _start_live_display(self) -> None:
        if self._is_terminal and not self._console.is_dumb_terminal:
            self._live = Live(
                console=self._console,
                get_renderable=self._render_frame,
                refresh_per_second=_FRAMES_PER_SECOND,
                transient=True,
            )
            self._live.start()

    def _stop_live_display(self) -> None:
        if self._live:
            self._live.stop()


def _escape_unprintable_characters(text: str) -> str:
    """Replace each unprintable character in `text`, other than a newline or a tab, with its Python escape."""
    return re.sub(r"[^ -~\n\t]", lambda match: match[0] if match[0].isprintable() else ascii(match[0])[1:-1], text)
