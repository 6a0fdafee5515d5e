"""Assembles the agent loop for one directory: its model, tools, permissions and journal."""

import re
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from orchestrator.agent.loop import Agent
from orchestrator.agent.tools.base import Tool, ToolError
from orchestrator.agent.tools.web import build_web_tools
from orchestrator.agent.toolset import build_toolset
from orchestrator.chat import attachments, storage
from orchestrator.chat.allow_rules import AllowRules
from orchestrator.chat.command_runner import ChatCommandRunner
from orchestrator.chat.compaction import compact_journal
from orchestrator.chat.deny_rules import HardRuleError
from orchestrator.chat.file_listing import FileLister
from orchestrator.chat.git_protection import GitProtection
from orchestrator.chat.history.guard import GitHistoryGuard, recover_abandoned_backups
from orchestrator.chat.interpreter import PythonInterpreter, run_python
from orchestrator.chat.interruption import handle_interrupt
from orchestrator.chat.mentions import read_mentioned_files
from orchestrator.chat.model_selection import CHAT_ROLE, load_model_name, resolve_chat_model, save_model_name
from orchestrator.chat.options import ChatOptions, PermissionMode
from orchestrator.chat.permissions import (
    UNRESTRICTED_TOOL_NAMES,
    PermissionChecker,
    PermissionRequest,
    PermissionResponse,
)
from orchestrator.chat.project_access import ProjectAccess
from orchestrator.chat.project_setup import ProjectSetup
from orchestrator.chat.renderer import ChatRenderer, format_call
from orchestrator.chat.storage import FileJournal
from orchestrator.chat.subagent_models import build_subagent_factory
from orchestrator.chat.system_prompt import build_prompt_state
from orchestrator.chat.terminal_input import TerminalInput
from orchestrator.chat.tool_context import ToolCommandRunner, build_tool_context
from orchestrator.chat.undo.checkpoints import CheckpointStore
from orchestrator.chat.url_sources import ChatUrlSources
from orchestrator.errors import (
    InfrastructureError,
    InvalidInputError,
    RetryLaterError,
    RunAbortedError,
    StepCancelledError,
)
from orchestrator.filesystem import remove_path
from orchestrator.llm.client import HttpModelClient
from orchestrator.llm.errors import TransientModelError
from orchestrator.llm.fallback import ModelRefusedError
from orchestrator.llm.model_resolution import ModelEndpoint
from orchestrator.records.journal import JournalEntry, PromptState, ToolCall, ToolResult, UserMessage
from orchestrator.sandbox.probe import check_sandbox
from orchestrator.settings import Settings, load_settings
from orchestrator.text import format_count, format_duration, replace_surrogates

PERMISSION_MODE_VARIABLE = "CLOSED_LOOP_PERMISSION_MODE"
_DEFAULT_TOOL_NAMES = UNRESTRICTED_TOOL_NAMES | {"Write", "Edit", "Bash"}
_CODEACT_TOOL_NAMES = UNRESTRICTED_TOOL_NAMES | {"Python"}
_INLINE_COMMAND_TIMEOUT_SECONDS = 120
_SEARCH_OR_COMPARISON = re.compile(r"\b(e?grep|rg|diff|find|test)\b")  # For these, exit status 1 is an answer.


class MessageRequest(NamedTuple):
    """What a custom command sends in place of the typed text."""

    build_prompt: Callable[[], str]
    """It may ask for permission and run commands."""
    allow_rules: AllowRules
    model_name: str


class ChatSession:
    """The agent of one chat. Without a `terminal`, a call that needs the user's permission is denied."""

    def __init__(self, options: ChatOptions, working_directory: Path, terminal: TerminalInput | None) -> None:
        """Open the session. If there is no API key, raise MissingApiKeyError before creating any file."""
        self.working_directory = working_directory
        self.renderer = ChatRenderer()
        self._options = options
        self._terminal = terminal
        self._model_name = ""
        self.reload_settings()
        mode = options.mode or PermissionMode.parse(self.settings.permission_mode, PERMISSION_MODE_VARIABLE)
        check_sandbox(self.settings.isolation)
        with ExitStack() as cleanup:
            self._storage_directory = cleanup.enter_context(storage.open_storage(self.settings, working_directory))
            # Before the project is inspected, which needs an intact repository.
            for note in recover_abandoned_backups(self._storage_directory):
                self._print_warning(note)
            scratch_directory = self._storage_directory / secrets.token_hex(4)
            self.project = ProjectAccess(working_directory, self.settings.home, scratch_directory)
            cleanup.callback(remove_path, scratch_directory)

            self.runner = ChatCommandRunner(self.project, self._storage_directory / "cache", self.settings)
            cleanup.callback(self.runner.close)
            history_guard = GitHistoryGuard(self._storage_directory, self.runner.close, self._print_warning)
            cleanup.callback(history_guard.close)
            self._tool_runner = ToolCommandRunner(self.runner)
            self._context = build_tool_context(self._tool_runner)
            self._git_protection = GitProtection(self.runner, self._context, history_guard, self._print_warning)
            self._interpreter = PythonInterpreter(self.runner, self._context)
            cleanup.callback(self._interpreter.close)
            ask_user = self._ask_permission if terminal else None
            self.permissions = PermissionChecker(mode, self.runner, self._context, ask_user)
            self.project_setup = ProjectSetup(self.permissions, self.settings, self._print_warning)
            cleanup.callback(self.project_setup.close)

            resumed_path = storage.find_latest_journal(self._storage_directory) if options.resume else None
            journal_path = resumed_path or storage.generate_journal_path(self._storage_directory)
            self.journal = FileJournal(journal_path, self._handle_entry)
            cleanup.callback(lambda: self.journal.close())  # `clear_conversation` replaces the journal.
            self._url_sources = ChatUrlSources(self.journal, self.runner, self._context)
            self.file_lister = FileLister(self.project)
            cleanup.callback(self.file_lister.close)
            self.checkpoints = CheckpointStore(journal_path, self.project, self.file_lister, self._print_warning)
            self._restore_model_choice()
            self._tools = self._build_tools()
            self._cleanup = cleanup.pop_all()

    def close(self) -> None:
        """Kill all commands, and delete the session's scratch files."""
        self._cleanup.close()

    def reload_settings(self) -> None:
        """Load the settings, apply the effort profile to them, and resolve the model."""
        settings = load_settings()
        profile = self._options.profile
        overrides = {
            "effort": profile.effort or settings.effort,
            "max_tokens": max(profile.max_tokens, settings.max_tokens),
        }
        self.settings: Settings = settings.model_copy(update=overrides)
        self.endpoint = resolve_chat_model(self.settings, self._model_name)

    def select_model(self, name: str) -> None:
        """Use the model or provider `name` for the rest of the conversation."""
        self.endpoint = resolve_chat_model(self.settings, name)
        self._model_name = name
        save_model_name(self.journal.path, name)

    def send_message(self, text: str, request: MessageRequest | None = None) -> bool:
        """Run the agent on the message `text`, or on `request` if `text` is a command. Return whether it answered."""
        message, image_paths = attachments.build_message(text, self.working_directory)
        for path in image_paths:
            self.renderer.print_note(f"Attached {path.name}")
        self._cancel_open_calls()
        line_count = self.journal.line_count
        self.checkpoints.begin_message(message.text, line_count)
        try:
            with self.allow_interruption():
                self.runner.refresh()
                self._load_project_setup()
                self._url_sources.record_start()
                is_planning = self.permissions.mode is PermissionMode.PLAN
                endpoint = resolve_chat_model(self.settings, self._model_name, is_planning=is_planning)
                if request:
                    if request.model_name:
                        endpoint = resolve_chat_model(self.settings, request.model_name)
                        self.renderer.print_note(f"This command uses {endpoint.model}.")
                    message = message.model_copy(update={"text": replace_surrogates(request.build_prompt())})
                    self.permissions.allow_rules = request.allow_rules
                stop_reason = self._run_agent(message, endpoint, image_paths)
        except StepCancelledError:
            self.renderer.print_note("Interrupted. The conversation is kept.", "red")
            return False
        except RunAbortedError as error:
            if self.journal.has_unanswered_images(line_count):
                self.journal.truncate(line_count)  # If the images were the cause, every later request would fail too.
            self.renderer.print_note(f"Stopped: {error}", "red")
            if isinstance(error, ModelRefusedError):
                self.renderer.print_note("Later messages may be refused too, until /undo removes this one.")
            return False
        finally:
            self.permissions.allow_rules = AllowRules()
            self.checkpoints.end_message(was_sent=self.journal.line_count > line_count)
        if stop_reason:
            self.renderer.print_note(f"Stopped: {stop_reason}.", "red")
        return not stop_reason

    def run_sandboxed_command(self, script: str, allow_rules: AllowRules) -> str:
        """Run `script` under the same rules as a call of Bash, and return its output. Raise ToolError if it fails."""
        self.permissions.allow_rules = allow_rules
        try:
            self._authorize_call(ToolCall(id="inline", name="Bash", arguments={"command": script}))
            job = self._tool_runner.run(script, _INLINE_COMMAND_TIMEOUT_SECONDS)
        finally:
            self.permissions.allow_rules = AllowRules()
            self.renderer.activity = ""
            self._git_protection.end_command()
        output = self._context.format_output(job.output)
        if job.timed_out:
            raise ToolError(f"It timed out after {_INLINE_COMMAND_TIMEOUT_SECONDS} s.")
        if job.exit_code and not (job.exit_code == 1 and _SEARCH_OR_COMPARISON.search(script)):
            raise ToolError(f"It exited with status {job.exit_code}:\n{output}")
        return output

    def add_notice(self, text: str) -> None:
        """Add `text` to the conversation. The model gets it with the next message."""
        self._cancel_open_calls()
        self.journal.append(UserMessage(text=replace_surrogates(text), purpose="notice"))

    def compact_conversation(self, focus: str) -> None:
        """Replace the conversation with the model's summary, which concentrates on `focus`."""
        self._cancel_open_calls()
        try:
            with self.allow_interruption():
                self._load_project_setup()
                self.journal.set_prompt_state(self._build_prompt_state())
                self.renderer.activity = "Compacting"
                model = self._create_model(self.endpoint)
                compact_journal(self.journal, model, self.journal.system_prompt, self._tools, focus)
        except StepCancelledError:
            raise InvalidInputError("Interrupted. The conversation is not compacted.") from None
        except (RunAbortedError, RetryLaterError, TransientModelError) as error:
            raise InfrastructureError(f"The conversation is not compacted: {error}") from None

    def rewind_conversation(self, line_count: int) -> None:
        """Remove what follows the first `line_count` lines of the journal."""
        self.journal.truncate(line_count)
        self._context.file_digests.clear()
        if not self.journal.list_prompts():
            self.project_setup.close()  # The next message has a new system prompt.

    def stop_commands(self) -> None:
        """Kill every process that the agent has started."""
        self._interpreter.close()
        self.project_setup.close()
        self.runner.close()

    def clear_conversation(self) -> None:
        """Start a new conversation, and kill the processes of the old one."""
        self.journal.close()
        journal_path = storage.generate_journal_path(self._storage_directory)
        journal_path.touch(0o600)  # Created at once, so that --continue does not restore the cleared conversation.
        self.journal = FileJournal(journal_path, self._handle_entry)
        self.permissions.granted_scopes.clear()
        self._context.file_digests.clear()
        self.checkpoints = CheckpointStore(journal_path, self.project, self.file_lister, self._print_warning)
        save_model_name(journal_path, self._model_name)
        self.stop_commands()
        self._url_sources = ChatUrlSources(self.journal, self.runner, self._context)
        self._tools = self._build_tools()

    def format_cost(self) -> str:
        """Return the conversation's cost and token count as text."""
        usage = self.journal.usage
        if self.journal.is_fully_priced:
            cost = f"${usage.usd:.4f}"
        elif usage.usd:
            cost = f"${usage.usd:.4f} and some at an unknown price"
        else:
            cost = "price unknown"
        return f"{cost} · {format_count(usage.tokens, 'token')}"

    @contextmanager
    def allow_interruption(self) -> Iterator[None]:
        """Show the spinner, and set `runner.cancelled` when the user presses Esc or Ctrl-C."""
        # A new event each time: the last cancelled request may still be waiting for its next byte.
        cancelled = threading.Event()
        self.runner.cancelled = cancelled
        self.renderer.activity = ""
        key_watcher = self._terminal.watch_keys(cancelled.set) if self._terminal else nullcontext()
        with handle_interrupt(cancelled.set), key_watcher, self.renderer.show_progress():
            yield

    def _restore_model_choice(self) -> None:
        if name := load_model_name(self.journal.path):
            try:
                self.select_model(name)
            except RunAbortedError as error:
                self._print_warning(f"Using {self.endpoint.model} instead of this conversation's {name}: {error}")

    def _load_project_setup(self) -> None:
        if self.project_setup.load_once():
            self._tools = self._build_tools()

    def _cancel_open_calls(self) -> None:
        """Fail the calls that a killed chat left open. They must never run, and their results must come first."""
        Agent(self._create_model(self.endpoint), "", [], self.journal).cancel_open_calls()

    def _create_model(self, endpoint: ModelEndpoint) -> HttpModelClient:
        cancelled = self.runner.cancelled

        def stream_text(chunk: str) -> None:
            if not cancelled.is_set():
                self.renderer.stream_text(chunk)

        endpoint = replace(endpoint, effort=self._options.profile.effort or endpoint.effort)
        return HttpModelClient(endpoint, self.settings, cancelled, CHAT_ROLE, stream_text, self.renderer.print_notice)

    def _run_agent(self, message: UserMessage, endpoint: ModelEndpoint, image_paths: list[Path]) -> str:
        """Run the agent on `message`. Return the reason if it stopped without an answer, or else an empty string."""
        cancelled = self.runner.cancelled
        model = self._create_model(endpoint)
        self.journal.set_prompt_state(self._build_prompt_state())
        agent = Agent(
            model=model,
            system_prompt=self.journal.system_prompt,
            tools=self._tools,
            journal=self.journal,
            file_digests=self._context.file_digests,
            authorize_call=self._authorize_call,
            find_instructions=self.project_setup.context.find_instructions,
            max_turns=self._options.profile.max_turns,
        )
        attached_files, file_digests = read_mentioned_files(
            message.text, self._context, self.project, image_paths, self.renderer.print_note
        )
        self._context.file_digests.update(file_digests)
        new_messages = [*filter(None, [self.journal.take_directive()]), *attached_files, message]
        try:
            while True:
                try:
                    return agent.run(*new_messages).error_message
                except RetryLaterError as error:
                    self._wait_to_retry(error, cancelled)
                    new_messages = []
        finally:
            agent.cancel_open_calls()

    def _wait_to_retry(self, error: RetryLaterError, cancelled: threading.Event) -> None:
        if self._terminal is None:  # No user is there to interrupt a long wait.
            raise RunAbortedError(str(error)) from None
        self.renderer.print_notice(f"{error}. Trying again in {format_duration(error.delay_seconds)}.")
        if cancelled.wait(error.delay_seconds):
            raise StepCancelledError from None

    def _build_tools(self) -> list[Tool]:
        def handle_subagent_entry(entry: JournalEntry) -> None:
            self.journal.record_usage(entry)
            self._handle_entry(entry, is_subagent=True)

        subagent_factory = build_subagent_factory(
            lambda: self.settings, lambda: self.endpoint, self.runner, handle_subagent_entry
        )
        web_tools = build_web_tools(self.settings, subagent_factory, self._url_sources)
        return build_toolset(
            self._context,
            _CODEACT_TOOL_NAMES if self._options.codeact else _DEFAULT_TOOL_NAMES,
            extra_tools=[run_python.bind(self._interpreter), *web_tools],
            subagent_factory=subagent_factory,
            project=self.project_setup.context,
            authorize_call=self._authorize_call,
        )

    def _authorize_call(self, call: ToolCall) -> None:
        if self.runner.cancelled.is_set():
            raise StepCancelledError
        self.renderer.activity = format_call(call)
        try:
            authorization = self.permissions.authorize_call(call)
        except HardRuleError as error:
            self.renderer.set_error_summary(call, error.summary)
            raise
        self._tool_runner.set_authorization(authorization)
        if call.name in ("Write", "Edit"):
            self.checkpoints.prepare_for_write(self._context.resolve_path(call.arguments["file_path"]))
        elif authorization.writable or call.name in ("Python", "TaskOutput"):
            self.checkpoints.prepare_for_write()
        if authorization.writable or call.name == "Python":
            self._git_protection.begin_command()

    def _handle_entry(self, entry: JournalEntry, *, is_subagent: bool = False) -> None:
        self.renderer.render_entry(entry, is_subagent=is_subagent)
        if isinstance(entry, ToolResult):
            self._git_protection.end_command()

    def _print_warning(self, text: str) -> None:
        self.renderer.print_note(text, "red")

    def _ask_permission(self, request: PermissionRequest) -> PermissionResponse:
        assert self._terminal
        self.checkpoints.pause_recording()
        answer = ""
        with self.renderer.show_permission_request(request):
            try:
                while not answer:
                    answer = self._terminal.read_line("Allow? [y/a/n] ")
            except KeyboardInterrupt, EOFError:
                self.runner.cancelled.set()
                raise StepCancelledError from None
        return PermissionResponse.parse(answer)

    def _build_prompt_state(self) -> PromptState:
        is_plan_mode = self.permissions.mode is PermissionMode.PLAN
        return build_prompt_state(
            self.project_setup, is_plan_mode=is_plan_mode, contains_home=self.project.contains_home
        )
