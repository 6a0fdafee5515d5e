"""Decides which tool calls run, which need the user's permission, and which are denied.

A scope is what the user can allow for the rest of a conversation: all edits, all Python code, a program, a subcommand,
or one exact command.
"""

import difflib
import json
import os
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, Self

from pydantic import TypeAdapter

from orchestrator.agent.tools import files
from orchestrator.agent.tools.base import ToolError
from orchestrator.agent.tools.commands import TASK_TOOL_NAMES
from orchestrator.agent.tools.context import ToolContext
from orchestrator.chat import deny_rules
from orchestrator.chat.allow_rules import AllowRules
from orchestrator.chat.command_runner import ChatCommandRunner
from orchestrator.chat.deny_rules import HardRuleError, Violation
from orchestrator.chat.options import PermissionMode
from orchestrator.chat.redaction import REDACTION_MARKER
from orchestrator.records.journal import ToolCall
from orchestrator.records.role import MCP_TOOL_PREFIX
from orchestrator.shell_syntax.expansion import UNKNOWN
from orchestrator.shell_syntax.parser import SimpleCommand

EDIT_SCOPE = "edits"
PYTHON_SCOPE = "Python"
UNRESTRICTED_TOOL_NAMES = frozenset({"Read", "Glob", "Grep", "Symbols", "Search", "Fetch", "Agent"})
"""These tools change no file. Each call of a subagent is authorized separately."""
_HARMLESS_REDIRECTION_TARGETS = ("/dev/null", "/dev/stdout", "/dev/stderr")
# Each read-only command, with a pattern of the arguments that make it write a file or run a program.
_UNSAFE_ARGUMENT_BY_COMMAND = {
    **dict.fromkeys(("ls", "cat", "head", "tail", "wc", "grep", "cut", "tr", "nl", "diff", "cmp", "stat", "du"), ""),
    **dict.fromkeys(("pwd", "cd", "echo", "true", ":", "test", "which", "basename", "dirname", "realpath"), ""),
    **dict.fromkeys(("git status", "git ls-files", "git rev-parse", "git blame"), ""),
    **dict.fromkeys(("git diff", "git log", "git show"), "--output.*|--ext-diff"),
    "git grep": "-O.*|--open.*",
    "git branch": "(?!(-a|-r|-vv?|--list|--show-current)$).*",
    "find": "-f(print.*|ls)",
    "rg": "--pre.*|--hostname-bin.*",
    "sort": "-[a-zA-Z]*o.*|--o.*|--co.*",
    "sed": r"(?!-n$|[\d,$]+p$|[\w./-]*[./]\w+$).*|-i.*",
    "tree": "-o",
}
# A scope covers a whole program only if the program's name says what it does. These names don't.
_SCOPED_BY_SUBCOMMAND = re.compile("git|npm|pnpm|yarn|cargo|go|pip3?|uv|poetry|docker|make|gh|bundle|dotnet|mvn|gradle")
_SCOPED_BY_ARGUMENTS = (
    *("rm", "mv", "dd", "shred", "chmod", "chown", "kill", "pkill", "curl", "wget", "ssh", "scp", "rsync"),
    *("sudo", "doas", "npx", "uvx", "source", ".", "awk", "sed", "find"),
)
_INTERPRETER = re.compile(r"(ba|da|z|k)?sh|python[\d.]*|node|deno|bun|ruby|perl|php")


class Authorization(NamedTuple):
    """The decision on an allowed call."""

    writable: bool
    """Whether its shell command may change the project and use the network."""


READ_ONLY = Authorization(writable=False)


class PermissionRequest(NamedTuple):
    """A question to the user. `body` is the code or the diff, in `language`."""

    title: str
    body: str
    language: Literal["diff", "bash", "python", "json"]
    scopes: list[str]
    """What the answer "always" would allow."""
    lifetime: str = "in this conversation"


class PermissionResponse(NamedTuple):
    """The user's answer to a PermissionRequest."""

    is_allowed: bool
    applies_to_conversation: bool = False
    feedback: str = ""
    """What the user wants instead."""

    @classmethod
    def parse(cls, answer: str) -> Self:
        """Interpret the typed `answer`. Any text other than yes, always or no denies the call and is its feedback."""
        match answer.lower():
            case "y" | "yes":
                return cls(is_allowed=True)
            case "a" | "always":
                return cls(is_allowed=True, applies_to_conversation=True)
            case "n" | "no":
                return cls(is_allowed=False)
        return cls(is_allowed=False, feedback=answer)


@dataclass
class PermissionChecker:
    """Applies the hard rules and the permission mode to each call."""

    mode: PermissionMode
    runner: ChatCommandRunner
    context: ToolContext
    ask_user: Callable[[PermissionRequest], PermissionResponse] | None
    """None if there is no terminal."""
    granted_scopes: set[str] = field(default_factory=set)
    allow_rules: AllowRules = field(default_factory=AllowRules)
    """The approved `allowed-tools` of the custom command that is running."""

    def authorize_call(self, call: ToolCall) -> Authorization:
        """Return the authorization of `call`, or raise ToolError to deny it."""
        self._check_path_arguments(call)
        match call.name:
            case "Bash":
                is_background = _get_boolean_argument(call, "run_in_background")
                return self._authorize_command(_get_string_argument(call, "command"), is_background=is_background)
            case name if name in TASK_TOOL_NAMES:
                pass  # They reach only commands that were authorized when Bash started them.
            case "Write" | "Edit":
                self._authorize_edit(call)
            case "Python":
                self._require_scopes([PYTHON_SCOPE], partial(_build_python_request, call))
            case "Skill":
                pass
            case name if name.startswith(MCP_TOOL_PREFIX):
                arguments = json.dumps(call.arguments, indent=2, ensure_ascii=False)
                self._require_scopes([name], partial(PermissionRequest, f"Call {name}?", arguments, "json"))
                return Authorization(writable=True)
            case name if name not in UNRESTRICTED_TOOL_NAMES:
                raise ToolError(f"Denied: chat has no permission rule for the tool {name}.")
        return READ_ONLY

    def _check_path_arguments(self, call: ToolCall) -> None:
        for name in ("file_path", "path"):
            path = call.arguments.get(name)
            if isinstance(path, str) and "\0" not in path:
                absolute_path = self.context.working_directory / os.path.expanduser(path)  # noqa: PTH111
                if self.runner.project.is_credential(Path(os.path.realpath(absolute_path))):
                    raise HardRuleError(Violation.TOUCHES_CREDENTIALS)

    def _authorize_command(self, script: str, *, is_background: bool = False) -> Authorization:
        commands = deny_rules.check_command(script, self.runner)
        is_writing = any(map(_list_required_scopes, commands))
        if self.mode is not PermissionMode.PLAN:
            commands = [command for command in commands if not self.allow_rules.allows_command(command)]
        scopes = [scope for command in commands for scope in _list_required_scopes(command)]
        # If a scope cannot be derived from the words, the permission covers only this exact script.
        scopes = [f"`{script}`" if UNKNOWN in scope else scope for scope in scopes]
        title = "Run this command in the background?" if is_background else "Run this command?"
        self._require_scopes(scopes, partial(PermissionRequest, title, script, "bash"))
        return Authorization(writable=is_writing or self.mode is PermissionMode.YOLO)

    def _authorize_edit(self, call: ToolCall) -> None:
        resolved_path = self.context.resolve_path(_get_string_argument(call, "file_path"), write=True)
        new_text = call.arguments.get("content") or call.arguments.get("new_string")
        if self.runner.redactor.has_secrets and REDACTION_MARKER in str(new_text):
            raise ToolError(f"{REDACTION_MARKER} stands for text that is hidden from you. Use Edit on the other lines.")
        is_preapproved = self.allow_rules.allows_edits and self.mode is not PermissionMode.PLAN
        if self.mode is not PermissionMode.ACCEPT_EDITS and not is_preapproved:
            self._require_scopes([EDIT_SCOPE], partial(self._build_edit_request, call, resolved_path))

    def _build_edit_request(self, call: ToolCall, resolved_path: Path, scopes: list[str]) -> PermissionRequest:
        """Return a request with the diff of `call`. If the tool would fail, raise its ToolError instead of asking."""
        name = self.context.format_path(resolved_path)
        file_exists = resolved_path.exists()
        old_string = "" if call.name == "Write" else _get_string_argument(call, "old_string")
        replace_all = call.name != "Write" and _get_boolean_argument(call, "replace_all")
        old_text = ""
        if file_exists:
            requires_read = files.is_read_required(old_string, replace_all=replace_all)
            with self.context.open_file(resolved_path) as file:
                old_text, _ = files.read_current_text(self.context, resolved_path, file, requires_read=requires_read)
        if call.name == "Write":
            new_text = files.compute_written_text(name, old_text, _get_string_argument(call, "content"))
        else:
            new_string = _get_string_argument(call, "new_string")
            new_text, _ = files.compute_edited_text(
                self.context, name, old_text, old_string, new_string, replace_all=replace_all
            )
        diff_lines = list(difflib.unified_diff(_split_lines(old_text), _split_lines(new_text), lineterm=""))
        title = f"{'Change' if file_exists else 'Create'} {name}?"
        return PermissionRequest(title, "\n".join(diff_lines[2:]), "diff", scopes)  # Without the two header lines.

    def _require_scopes(self, scopes: list[str], build_request: Callable[[list[str]], PermissionRequest]) -> None:
        """Ask the user for those of `scopes` that are not granted yet. Raise ToolError if they are denied."""
        if scopes and self.mode is PermissionMode.PLAN:
            raise ToolError("Denied: plan mode is read-only. Propose the change instead.")
        missing_scopes = [scope for scope in dict.fromkeys(scopes) if scope not in self.granted_scopes]
        if not missing_scopes or self.mode is PermissionMode.YOLO:
            return
        if self.ask_user is None:
            flag = "--accept-edits" if missing_scopes == [EDIT_SCOPE] else "--yolo"
            raise ToolError(f"Denied: it needs the user's permission, and no terminal is attached. See {flag}.")
        response = self.ask_user(build_request(missing_scopes))
        if not response.is_allowed:
            raise ToolError(f"Denied by the user: {response.feedback}" if response.feedback else "Denied by the user.")
        if response.applies_to_conversation:
            self.granted_scopes.update(missing_scopes)


def _build_python_request(call: ToolCall, scopes: list[str]) -> PermissionRequest:
    return PermissionRequest("Run this Python?", _get_string_argument(call, "code"), "python", scopes)


def _get_string_argument(call: ToolCall, name: str) -> str:
    value = call.arguments.get(name)
    if not isinstance(value, str):
        raise ToolError(f"Invalid arguments: {name} must be a string.")
    return value


def _get_boolean_argument(call: ToolCall, name: str) -> bool:
    """Return the argument `name` as the tool reads it, which takes the text "false" for False."""
    return TypeAdapter(bool).validate_python(call.arguments.get(name) or False)


def _split_lines(text: str) -> list[str]:
    return re.split(r"\r?\n", text.removesuffix("\n").removesuffix("\r")) if text else []


def _list_required_scopes(command: SimpleCommand) -> list[str]:
    """Return the scopes that `command` needs, which are none if it only reads."""
    if not command.words:
        return [f"`> {target}`" for target in command.writes if target not in _HARMLESS_REDIRECTION_TARGETS]
    name, arguments = _split_command_name(command)
    if _is_read_only(name, arguments):
        return []
    base_name = name.rpartition("/")[2]
    is_interpreter = _INTERPRETER.fullmatch(base_name)
    if is_interpreter and (not arguments or "-" in arguments):
        return [UNKNOWN]  # It reads its program from standard input.
    if is_interpreter or base_name in _SCOPED_BY_ARGUMENTS or _SCOPED_BY_SUBCOMMAND.fullmatch(base_name) or "=" in name:
        return [f"`{shlex.join(command.words)}`"]
    return [f"`{name} …`"]


def _split_command_name(command: SimpleCommand) -> tuple[str, list[str]]:
    """Return the name that says what `command` does, such as `git commit` or `npm run test`, and its arguments."""
    program, *arguments = command.words
    if program == "git":
        subcommand, settings = deny_rules.split_git_command(command)
        if subcommand.words and not settings:
            return f"git {subcommand.words[0]}", list(subcommand.words[1:])
    elif _SCOPED_BY_SUBCOMMAND.fullmatch(program) and arguments and not arguments[0].startswith("-"):
        word_count = 3 if arguments[0] in ("run", "exec") else 2
        return " ".join(command.words[:word_count]), arguments
    elif program.startswith("python") and arguments[:1] == ["-m"]:
        return " ".join(command.words[:3]), arguments
    return program, arguments


def _is_read_only(name: str, arguments: list[str]) -> bool:
    if (unsafe_argument := _UNSAFE_ARGUMENT_BY_COMMAND.get(name)) is None:
        return False
    return not any(argument and re.fullmatch(unsafe_argument, argument) for argument in arguments)
