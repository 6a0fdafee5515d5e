"""Reads messages and answers from the user's terminal."""

import re
import sys
import termios
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, DynamicCompleter, ThreadedCompleter
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from orchestrator.chat.key_watcher import ESCAPE_TIMEOUT_SECONDS, KeyWatcher

_INPUT_FLAGS_INDEX = 0  # Of `iflag`, in the list from `termios.tcgetattr`.
_LOCAL_FLAGS_INDEX = 3
_COMPLETABLE_TEXT = re.compile(r"^/|(?<![^\s(\[])@")


class TerminalInput:
    """The prompt, with line editing and the history in the file `history_path`."""

    def __init__(self, history_path: Path) -> None:
        history_path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        history_path.touch(0o600)
        key_bindings = KeyBindings()

        @key_bindings.add("escape", "enter")
        def insert_newline(event: KeyPressEvent) -> None:
            event.current_buffer.newline(copy_margin=False)

        @key_bindings.add("escape")
        def close_completion_menu(event: KeyPressEvent) -> None:
            event.current_buffer.cancel_completion()

        @key_bindings.add("tab")
        def accept_completion(event: KeyPressEvent) -> None:
            buffer = event.current_buffer
            completion = buffer.complete_state.current_completion if buffer.complete_state else None
            if completion is None and buffer.completer:  # The menu may not have loaded yet.
                completions = buffer.completer.get_completions(buffer.document, CompleteEvent())
                completion = next(iter(completions), None)
            if completion:
                buffer.apply_completion(completion)

        @Condition
        def is_completable() -> bool:
            return bool(_COMPLETABLE_TEXT.search(self._session.default_buffer.text))

        self._key_watcher: KeyWatcher | None = None
        self._session: PromptSession[str] = PromptSession(
            [("bold ansicyan", "> ")],
            history=FileHistory(history_path),
            key_bindings=key_bindings,
            prompt_continuation="  ",
            complete_while_typing=is_completable,
            output=_create_output(),
        )
        _shorten_escape_timeout(self._session)

    def read_message(
        self,
        get_status: Callable[[], str],
        on_first_render: Callable[[], None],
        get_completer: Callable[[], Completer | None],
    ) -> str:
        """Prompt for a message. A paste is part of one message, even if it has line breaks.

        Args:
            get_status: Returns the text to show at the right of the prompt.
            on_first_render: Called once the prompt is visible.
            get_completer: Called on another thread, for each completion.

        Raises:
            EOFError: The user pressed Ctrl-D.
            KeyboardInterrupt: The user pressed Ctrl-C.
        """
        app = self._session.app

        def handle_render(_: object) -> None:
            app.after_render -= handle_render
            on_first_render()

        def format_right_prompt() -> StyleAndTextTuples:
            return [] if app.is_done else [("ansibrightblack", get_status())]

        app.after_render += handle_render
        app.erase_when_done = False
        completer = ThreadedCompleter(DynamicCompleter(get_completer))
        return self._session.prompt(rprompt=format_right_prompt, completer=completer)

    def read_line(self, label: str, default: str = "", *, is_password: bool = False) -> str:
        """Prompt with `label` for an answer, which is not added to the history. Esc raises KeyboardInterrupt."""
        key_bindings = KeyBindings()

        @key_bindings.add("escape")
        def interrupt(event: KeyPressEvent) -> None:
            if self._key_watcher and not is_password:
                self._key_watcher.add_text(event.current_buffer.text)
            event.app.exit(exception=KeyboardInterrupt)

        session = PromptSession[str](key_bindings=key_bindings, output=_create_output())
        _shorten_escape_timeout(session)
        with self._key_watcher.pause() if self._key_watcher else nullcontext():
            answer = session.prompt(label, default=default, is_password=is_password)
        if self._key_watcher:
            self._session.output.enable_bracketed_paste()  # The prompt has disabled it.
            self._session.output.flush()
        return answer.strip()

    def print_above_prompt(self, print_output: Callable[[], None]) -> None:
        """Call `print_output` and redraw the prompt, if `read_message` is waiting. It is thread-safe."""
        self._schedule_if_prompting(lambda: run_in_terminal(print_output))

    def interrupt_prompt(self, error: BaseException) -> None:
        """Make a waiting `read_message` raise `error`. It is thread-safe."""

        def exit_prompt() -> None:
            self._session.app.erase_when_done = True
            self._session.app.exit(exception=error)

        self._schedule_if_prompting(exit_prompt)

    @contextmanager
    def watch_keys(self, on_escape: Callable[[], None]) -> Iterator[None]:
        """Call `on_escape`, on another thread, when the user presses Esc. Keep other keys for the next prompt."""
        with self._suppress_echo():
            self._key_watcher = KeyWatcher(self._session.input, on_escape)
            try:
                yield
            finally:
                self._key_watcher.stop()
                self._key_watcher = None

    @contextmanager
    def _suppress_echo(self) -> Iterator[None]:
        original_attributes = termios.tcgetattr(sys.stdin)
        attributes = list(original_attributes)
        attributes[_INPUT_FLAGS_INDEX] &= ~termios.ICRNL
        attributes[_LOCAL_FLAGS_INDEX] &= ~(termios.ECHO | termios.ICANON)
        termios.tcsetattr(sys.stdin, termios.TCSANOW, attributes)
        self._session.output.enable_bracketed_paste()
        self._session.output.flush()
        try:
            yield
        finally:
            self._session.output.disable_bracketed_paste()
            self._session.output.flush()
            termios.tcsetattr(sys.stdin, termios.TCSANOW, original_attributes)

    def _schedule_if_prompting(self, action: Callable[[], object]) -> None:
        app = self._session.app

        def run_action() -> None:
            if app.is_running and not app.is_done:
                action()

        if loop := app.loop:
            with suppress(RuntimeError):  # The event loop has just closed.
                loop.call_soon_threadsafe(run_action, context=app.context)


def _shorten_escape_timeout(session: PromptSession[str]) -> None:
    """Keep a key that is typed after Esc from being read as an Alt combination."""
    session.app.ttimeoutlen = ESCAPE_TIMEOUT_SECONDS / 2
    session.app.timeoutlen = ESCAPE_TIMEOUT_SECONDS / 2


def _create_output() -> Output:
    output = create_output(always_prefer_tty=True)
    if isinstance(output, Vt100_Output):
        # Nothing here needs the cursor position, and a terminal that does not report it would stall each prompt.
        output.enable_cpr = False
    return output
