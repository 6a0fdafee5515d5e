"""The chat's read-eval-print loop. It shows the prompt at once, and loads the session in the background.

The imports inside functions load pydantic, rich and the model client, which the prompt must not wait for.
"""

import signal
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from prompt_toolkit import print_formatted_text
from prompt_toolkit.completion import Completer
from prompt_toolkit.formatted_text import FormattedText

from orchestrator.chat.options import ChatOptions
from orchestrator.chat.terminal_input import TerminalInput
from orchestrator.errors import InvalidInputError, RunAbortedError
from orchestrator.paths import get_state_directory
from orchestrator.text import strip_control_characters

if TYPE_CHECKING:
    from orchestrator.chat.assistant import ChatSession

_EXIT_COMMANDS = ("exit", "quit", "/exit", "/quit")


def main(options: ChatOptions, message: str | None) -> int:
    """Answer `message`, or chat until the user exits if it is None. Return the exit code."""
    for signal_number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(signal_number, lambda number, _: sys.exit(128 + number))
    has_terminal = sys.stdin.isatty() and (sys.stdout.isatty() or sys.stderr.isatty())
    terminal = TerminalInput(get_state_directory() / "history") if has_terminal else None
    with closing(_Repl(options, terminal)) as repl:
        if message is not None:
            return repl.run_once(message)
        return repl.run_interactive() if terminal else repl.run_batch()


class _Repl:
    def __init__(self, options: ChatOptions, terminal: TerminalInput | None) -> None:
        self._options = options
        self._terminal = terminal
        self._working_directory = Path.cwd()
        self._session_future: Future[ChatSession] | None = None
        self._loader = ThreadPoolExecutor(1, "loading")
        self._is_closing = False

    def run_interactive(self) -> int:
        """Prompt for input until the user exits, and return the exit code."""
        assert self._terminal
        self._print_banner()
        while True:
            try:
                get_completer = cache(self._create_completer)
                text = self._terminal.read_message(self._format_status, self._start_loading, get_completer).strip()
            except KeyboardInterrupt:
                continue
            except EOFError:
                return 0
            except RunAbortedError:  # The loader has failed, and has interrupted the prompt.
                self._wait_for_session()
                continue
            if text.lower() in _EXIT_COMMANDS:
                return 0
            with suppress(KeyboardInterrupt):
                self._handle_input(text, is_typed=True)

    def run_batch(self) -> int:
        """Handle each line of standard input as a message or a command, and return the exit code."""
        all_succeeded = True
        for line in sys.stdin.buffer:
            text = line.decode("utf-8-sig", "replace").strip()
            if text.lower() in _EXIT_COMMANDS:
                break
            all_succeeded &= self._handle_input(text)
        return 0 if all_succeeded else 1

    def run_once(self, text: str) -> int:
        """Handle `text` as a message or, with a slash, as a command. Return the exit code."""
        return 0 if self._execute_input(text.strip(), is_typed=False, requires_slash=True) else 1

    def close(self) -> None:
        self._is_closing = True
        self._loader.shutdown()
        if session := self._get_loaded_session():
            session.close()

    def _handle_input(self, text: str, *, is_typed: bool = False) -> bool:
        """Execute `text`, and print an error if it is invalid. Return whether it succeeded."""
        if not text:
            return True
        session = self._wait_for_session()
        try:
            return self._execute_input(text, is_typed=is_typed)
        except InvalidInputError as error:
            session.renderer.print_note(str(error), "red")
        except EOFError:
            pass  # The user pressed Ctrl-D at a command's own prompt.
        return False

    def _execute_input(self, text: str, *, is_typed: bool, requires_slash: bool = False) -> bool:
        """Execute `text` as a command, or send it as a message and print the cost. Return whether that succeeded.

        Only text that `is_typed` at the prompt can leave the sandbox. A script may pass on text from anyone.
        """
        session = self._wait_for_session()
        from orchestrator.chat.commands import execute_command, send_input
        from orchestrator.chat.user_shell import run_user_command

        if text.startswith("!") and not text.startswith("!["):  # The latter starts a Markdown image.
            return run_user_command(session, text.removeprefix("!").strip(), is_typed=is_typed)
        if (text.startswith("/") or not requires_slash) and execute_command(text, session, self._terminal):
            return True
        has_answered = send_input(text, session)
        cost = session.format_cost()
        session.renderer.print_note(f"{cost} so far\n" if self._terminal else cost)
        return has_answered

    def _create_completer(self) -> Completer | None:
        future = self._session_future
        if future is None or future.exception():  # This waits for the session.
            return None
        from orchestrator.chat.commands import describe_commands
        from orchestrator.chat.completion import ChatCompleter

        session = future.result()
        return ChatCompleter(session.project, session.file_lister, partial(describe_commands, session))

    def _wait_for_session(self) -> ChatSession:
        """Return the session once it has loaded. If the API key is missing, ask for it and load again."""
        self._start_loading()
        assert self._session_future
        try:
            return self._session_future.result()
        except RunAbortedError as error:
            from orchestrator.chat.commands import prompt_for_api_key
            from orchestrator.llm.model_resolution import MissingApiKeyError

            if not (isinstance(error, MissingApiKeyError) and self._terminal):
                raise InvalidInputError(str(error)) from None
            prompt_for_api_key(self._terminal, error.provider)
            self._session_future = None
            return self._wait_for_session()

    def _get_loaded_session(self) -> ChatSession | None:
        future = self._session_future
        return future.result() if future and future.done() and not future.exception() else None

    def _start_loading(self) -> None:
        if self._session_future is None:
            self._session_future = Future()
            self._loader.submit(self._load_session, self._session_future)

    def _load_session(self, future: Future[ChatSession]) -> None:
        try:
            from orchestrator.chat.assistant import ChatSession
            from orchestrator.chat.commands import print_resume_summary
            from orchestrator.llm.client import preload_client

            session = ChatSession(self._options, self._working_directory, self._terminal)
        except Exception as error:  # The main thread raises it again.
            future.set_exception(error)
            if self._terminal:
                self._terminal.interrupt_prompt(error)
            return
        future.set_result(session)
        if self._terminal:
            # Without --continue this only redraws the prompt, which then shows the status.
            self._terminal.print_above_prompt(lambda: print_resume_summary(session) if self._options.resume else None)
        if not self._is_closing:
            preload_client(session.settings)

    def _format_status(self) -> str:
        if not (session := self._get_loaded_session()):
            return ""
        return strip_control_characters(f"{session.endpoint.model} · {session.permissions.mode}")

    def _print_banner(self) -> None:
        directory = self._working_directory
        if directory.is_relative_to(Path.home()):
            directory = Path("~", directory.relative_to(Path.home()))
        fragments = [
            ("bold", "orchestrator chat"),
            ("", f"  {strip_control_characters(str(directory))}\n"),
            ("ansibrightblack", "Type help for commands, exit to leave.\n"),
        ]
        print_formatted_text(FormattedText(fragments))
