"""Runs the user's own `!command` outside the sandbox, and removes secrets from the output that the model gets."""

import codecs
import os
import re
import select
import signal
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from orchestrator.agent.tools.base import ToolError
from orchestrator.agent.tools.context import MAX_OUTPUT_CHARACTERS
from orchestrator.chat.allow_rules import AllowRules
from orchestrator.chat.assistant import ChatSession
from orchestrator.chat.redaction import REDACTION_MARKER, SecretRedactor, read_current_versions
from orchestrator.errors import InvalidInputError, StepCancelledError
from orchestrator.git.excludes import TOKEN_PATTERNS, is_secret_name
from orchestrator.sandbox.host_paths import list_credential_paths
from orchestrator.sandbox.job import CHUNK_BYTES
from orchestrator.sandbox.output import OutputBuffer
from orchestrator.text import strip_control_characters, truncate_middle

_POLL_SECONDS = 0.05
_MAX_FINAL_CHUNKS = 16  # All that a pipe can hold, but not all that a background process keeps adding.
_MAX_FILES_PER_DIRECTORY = 100
_MIN_SECRET_CHARACTERS = 6
_SECRET_VARIABLE = re.compile(r"(?i)(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASS|CREDENTIALS?|HEADERS)(?:_|$)")
_URL_PASSWORD = re.compile(r"(?<=://)([^\s/:@]{0,200}:)[^\s/@]{1,500}(?=@)")
_PRIVATE_KEY = re.compile(r"(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|\Z)")
_VENDOR_TOKEN = re.compile(rf"(?:{b'|'.join(TOKEN_PATTERNS).decode()})[\w-]*")
_LOGIN_FILE_NAMES = ("hosts.yml", "config.json", ".credentials.json")  # Of gh, Docker and Claude Code.


def run_user_command(session: ChatSession, command: str, *, is_typed: bool) -> bool:
    """Run `command`, and add it and its redacted output to the conversation. Return whether it succeeded.

    If it `is_typed` at the prompt, it runs in the user's shell and environment. Otherwise it runs as a call of Bash.
    """
    if not command:
        raise InvalidInputError("Type a command after the `!`, as in `!git status`.")
    session.runner.refresh()
    return _run_outside_sandbox(session, command) if is_typed else _run_in_sandbox(session, command)


def _run_in_sandbox(session: ChatSession, command: str) -> bool:
    has_succeeded = False
    try:
        with session.allow_interruption():
            output = session.run_sandboxed_command(command, AllowRules())
    except (ToolError, StepCancelledError) as error:
        output = str(error) or "Interrupted."
        session.renderer.print_note(output, "red")
    else:
        has_succeeded = True
        print(strip_control_characters(output), flush=True)
    session.add_notice(f"<user-command>\n$ {command}\n{output}\n</user-command>")
    return has_succeeded


def _run_outside_sandbox(session: ChatSession, command: str) -> bool:
    secret_contents = list(_read_secrets(session))  # The command may change or delete a secret file.
    output, exit_code = _run_in_terminal(command, session.working_directory)
    status = ""
    if exit_code:
        status = f"[exit {exit_code}]" if exit_code > 0 else f"[ended by signal {-exit_code}]"
        session.renderer.print_note(status, "red")
    session.runner.refresh()
    redactor = SecretRedactor({*secret_contents, *_read_secrets(session)})
    transcript = strip_control_characters(f"$ {command}\n{output.rstrip()}\n{status}").rstrip()
    text = redactor.redact_text(session.runner.redactor.redact_text(transcript))
    text = _URL_PASSWORD.sub(rf"\1{REDACTION_MARKER}", _PRIVATE_KEY.sub(REDACTION_MARKER, text))
    text = truncate_middle(_VENDOR_TOKEN.sub(REDACTION_MARKER, text), MAX_OUTPUT_CHARACTERS)
    session.add_notice(f"<user-command>\nThe user ran this outside the sandbox.\n{text}\n</user-command>")
    return not exit_code


def _run_in_terminal(command: str, directory: Path) -> tuple[str, int]:
    """Run `command` with the terminal as its input, and print its output as it arrives. Return that and the status."""
    output = OutputBuffer(Path(os.devnull))  # The full output must not be saved where the agent can read it.
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    shell = os.environ.get("SHELL") or "/bin/sh"
    try:
        process = subprocess.Popen(
            [shell, "-c", command], cwd=directory, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
    except (OSError, ValueError) as error:
        raise InvalidInputError(f"Cannot run the command with SHELL={shell}: {error}") from None

    def handle_interrupt(*_: object) -> None:
        # The terminal has sent this Ctrl-C to the command too. A second one kills it.
        signal.signal(signal.SIGINT, lambda *_: process.kill())

    previous_handler = signal.signal(signal.SIGINT, handle_interrupt)
    try:
        with process:
            for chunk in _read_chunks(process):
                output.add(chunk)
                sys.stderr.write(strip_control_characters(decoder.decode(chunk)))
                sys.stderr.flush()
    finally:
        signal.signal(signal.SIGINT, previous_handler)
    text = output.get_text()
    if text and not text.endswith("\n"):
        sys.stderr.write("\n")
    return text, process.returncode


def _read_chunks(process: subprocess.Popen[bytes]) -> Iterator[bytes]:
    """Yield the output of `process` until it exits, even if a background process keeps the pipe open."""
    assert process.stdout
    descriptor = process.stdout.fileno()
    final_chunk_count = 0
    while final_chunk_count < _MAX_FINAL_CHUNKS:
        has_exited = process.poll() is not None
        if select.select([descriptor], [], [], 0 if has_exited else _POLL_SECONDS)[0]:
            if not (chunk := os.read(descriptor, CHUNK_BYTES)):
                return
            yield chunk
            final_chunk_count += has_exited
        elif has_exited:
            return


def _read_secrets(session: ChatSession) -> Iterator[bytes]:
    """Yield the secrets that only a command outside the sandbox can print."""
    values = [value for name, value in os.environ.items() if _SECRET_VARIABLE.search(name)]
    values += (provider.key.get_secret_value() for provider in session.settings.providers.values() if provider.key)
    yield from (os.fsencode(f"secret={value}\n{value}") for value in values if len(value) >= _MIN_SECRET_CHARACTERS)
    yield from read_current_versions(session.runner.secret_files)
    # These files also hold ordinary settings, so only their lines with a secret's name count.
    for content in read_current_versions([session.settings.home / "settings.yaml", *_list_credential_files()]):
        yield b"\n".join(re.findall(rb"(?im)^.*(?:key|token|secret|pass|auth|://\S+@).*[^\s{\[:]", content))


def _list_credential_files() -> Iterator[Path]:
    for path in list_credential_paths():
        if not path.is_relative_to(Path.home()):
            continue
        if path.is_file():
            yield path
        for entry in islice(path.glob("*"), _MAX_FILES_PER_DIRECTORY):
            if entry.is_file() and (is_secret_name(entry.name) or entry.name in _LOGIN_FILE_NAMES):
                yield entry
