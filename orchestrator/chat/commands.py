"""The commands that the user can type at the prompt, such as `clear`, `/key` and `/run`."""

import itertools
from collections.abc import Callable, Sequence
from functools import partial

from orchestrator.chat.assistant import ChatSession
from orchestrator.chat.options import PermissionMode
from orchestrator.chat.storage import FileJournal
from orchestrator.chat.terminal_input import TerminalInput
from orchestrator.errors import InvalidInputError
from orchestrator.records.journal import SUMMARY_STOP_REASON, JournalEntry, ModelResponse, UserMessage
from orchestrator.scenario import Scenario
from orchestrator.search.urls import defang_urls
from orchestrator.settings import ProviderConfig, load_settings, read_saved_settings, save_settings
from orchestrator.text import format_count, strip_control_characters, suggest_spelling, truncate_line, truncate_middle

MAX_TRANSCRIPT_CHARACTERS = 16_000
HELP_TEXT = """\
help          this list
clear         start a new conversation
cost          what this conversation has cost so far
exit          exit, as Ctrl-D does; `--continue` resumes the conversation
/run [GOAL]   hand the current task to a background run
/mode [MODE]  show or set the permission mode: default, accept-edits, plan or yolo
/key          replace the saved key

Enter sends, Alt-Enter adds a line, Up and Ctrl-R search the history, Ctrl-C interrupts.
The path of an image attaches it."""
_COMMANDS_WITHOUT_SLASH = ("help", "clear", "cost")


def execute_command(text: str, session: ChatSession, terminal: TerminalInput | None) -> bool:
    """Execute `text` if it is a command, and return whether it was one.

    A command with an argument needs its slash, so "clear the cache" is a message.
    """
    first_word, *remainder = text.split(maxsplit=1)
    argument = "".join(remainder)
    name = first_word.lower().removeprefix("/")
    handlers: dict[str, Callable[[], None]] = {
        "help": lambda: session.renderer.print_note(HELP_TEXT, style=""),
        "clear": partial(_clear_conversation, session),
        "cost": lambda: session.renderer.print_note(f"Cost so far: {session.format_cost()}", style=""),
        "run": partial(_submit_background_run, session, terminal, argument),
        "mode": partial(_set_permission_mode, session, argument),
        "key": partial(_replace_api_key, session, terminal),
    }
    if first_word.startswith("/"):
        is_command = name in handlers
        if not is_command and name.isalpha() and not argument:
            raise InvalidInputError(f"There is no command /{name}. {suggest_spelling(name, [*handlers, 'exit'])}")
    else:
        is_command = name in _COMMANDS_WITHOUT_SLASH and not argument
    if is_command:
        handlers[name]()
    return is_command


def print_resume_summary(session: ChatSession) -> None:
    """Print the last message and answer of the conversation that --continue has loaded."""
    entries = session.journal.read()
    prompts = session.journal.list_prompts()
    if not prompts:
        session.renderer.print_note("There is no earlier conversation in this directory; this is a new one.")
        return
    message_count = format_count(len(prompts), "message")
    session.renderer.print_note(f"Continuing after {message_count}. The last: {truncate_line(prompts[-1])}")
    if isinstance(entries[-1], ModelResponse):
        session.renderer.print_note(truncate_line(entries[-1].text, 300))


def prompt_for_api_key(terminal: TerminalInput, provider_name: str) -> None:
    """Ask for the key of `provider_name`, and save it with that provider's URL, the only one that will receive it."""
    settings = load_settings()
    providers = dict(read_saved_settings().get("providers") or {})
    url = settings.providers[provider_name].url
    notice = f"Paste your API key for {url}. It is saved in {settings.home / 'settings.yaml'}, readable only by you."
    print(strip_control_characters(notice))
    api_key = _read_api_key(terminal)

    provider = providers.get(provider_name) or {}
    if provider and ProviderConfig(**provider).url.rstrip("/") != url.rstrip("/"):
        numbered_names = (f"{provider_name}-{number}" for number in itertools.count(2))
        unused_name = next(name for name in numbered_names if name not in providers)
        providers[unused_name] = provider
        provider = {}
        print(f"The provider that was '{provider_name}' in that file is now '{unused_name}'.")
    providers[provider_name] = provider | {"url": url, "key": api_key}
    save_settings(providers=providers)

    effective_key = load_settings().providers[provider_name].key
    if effective_key and effective_key.get_secret_value() == api_key:
        print("Saved.")
    else:
        print("Saved, but the key in the environment takes precedence.")


def _read_api_key(terminal: TerminalInput) -> str:
    while True:
        try:
            api_key = terminal.read_line("API key: ", is_password=True)
        except KeyboardInterrupt, EOFError:
            raise InvalidInputError("No API key was entered.") from None
        if api_key and api_key.isascii() and api_key.isprintable():
            return api_key
        print("An API key must be one line of ASCII. Try again, or press Ctrl-C to cancel.")


def _clear_conversation(session: ChatSession) -> None:
    session.clear_conversation()
    session.renderer.clear()
    session.renderer.print_note("Cleared. This is a new conversation.")


def _set_permission_mode(session: ChatSession, mode_name: str) -> None:
    if mode_name:
        session.permissions.mode = PermissionMode.parse(mode_name, "/mode")
    session.renderer.print_note(f"Permission mode: {session.permissions.mode}")


def _replace_api_key(session: ChatSession, terminal: TerminalInput | None) -> None:
    if terminal is None:
        raise InvalidInputError("/key requires a terminal.")
    providers = session.settings.providers
    provider_name = next(name for name, provider in providers.items() if provider == session.endpoint.provider)
    prompt_for_api_key(terminal, provider_name)
    session.reload_settings()


def _submit_background_run(session: ChatSession, terminal: TerminalInput | None, explicit_goal: str) -> None:
    # The API imports the store and the services, which would delay every chat's first message.
    from orchestrator import api

    goal = _build_goal(explicit_goal, session.journal)
    if session.project.contains_home:
        raise InvalidInputError(
            f"/run requires a project directory, but {session.working_directory} contains your home directory."
        )
    detected_keys = api.detect_scenario_keys(session.working_directory)
    detected_gate = detected_keys.get("gate", "")
    gate = detected_gate
    if terminal:
        gate = terminal.read_line("Test command that decides when it is done, or none: ", default=detected_gate)
    if not gate:
        raise InvalidInputError("/run requires a test command, or `none`. No run was started.")
    scenario_keys = {
        "goal": goal.replace("\0", ""),
        "repo": str(session.working_directory),
        "gate": gate,
        "setup": detected_keys.get("setup") if gate == detected_gate else None,
    }
    run = api.submit_run(Scenario.model_validate(scenario_keys))
    session.renderer.print_note(
        f"Run {run.id} has started, on a copy of your files as they are now. It continues if you exit.\n"
        f"  orchestrator watch {run.id}          follows it\n"
        f"  orchestrator pull {run.id} --apply   applies its result here",
        style="",
    )


def _build_goal(explicit_goal: str, journal: FileJournal) -> str:
    """Return `explicit_goal`, or else the last prompt, followed by the transcript. Run lists show the first line."""
    prompts = journal.list_prompts()
    if not (explicit_goal or prompts):
        raise InvalidInputError("There is no task yet. Describe it first, or type /run GOAL.")
    transcript = truncate_middle(_format_transcript(journal.read()), MAX_TRANSCRIPT_CHARACTERS)
    if not transcript:
        return explicit_goal
    return f"{explicit_goal or prompts[-1]}\n\nThe task comes from this conversation:\n\n{transcript}"


def _format_transcript(entries: Sequence[JournalEntry]) -> str:
    """Return the user's prompts and the final answers to them, without tool calls or summaries."""
    paragraphs = []
    for entry in entries:
        match entry:
            case UserMessage(purpose="prompt"):
                paragraphs.append(f"User: {entry.text}")
            case ModelResponse() if entry.text and not entry.calls and entry.stop_reason != SUMMARY_STOP_REASON:
                # The transcript becomes a goal, and Fetch accepts every URL in a goal.
                paragraphs.append(f"Assistant: {defang_urls(entry.text)}")
    return "\n\n".join(paragraphs)
