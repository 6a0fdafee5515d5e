"""Attaches the files that a message mentions as `@path`."""

import os
import re
from collections.abc import Callable, Container
from pathlib import Path
from typing import NamedTuple

from orchestrator.agent.tools.base import ToolError
from orchestrator.agent.tools.context import ToolContext
from orchestrator.agent.tools.files import read_file
from orchestrator.chat.project_access import ProjectAccess
from orchestrator.records.journal import ToolCall, UserMessage

MAX_MENTIONED_FILES = 20
_MENTION = re.compile(r"""(?<![^\s(\[])@(?:"(?P<quoted>[^"\n\0]+)"|(?P<bare>(?:\\ |[^\s\0])+))""")
_LINE_RANGE = re.compile(r"#L?([1-9]\d{0,8})(?:-L?(\d{1,9}))?$")
_TRAILING_PUNCTUATION = ".,;:!?)]'\""


class Mention(NamedTuple):
    """An existing path in a message."""

    path: str
    read_arguments: tuple[tuple[str, int], ...] = ()
    """The arguments of Read that select the mentioned lines."""


def format_mention(path: str) -> str:
    """Return the text that mentions `path`."""
    return f'@"{path}"' if re.search(r"\s", path) else f"@{path}"


def read_mentioned_files(
    text: str,
    context: ToolContext,
    project: ProjectAccess,
    attached_paths: Container[Path],
    print_note: Callable[[str], None],
) -> tuple[list[UserMessage], dict[str, str]]:
    """Return a message for each file or directory that `text` mentions, and the digests that let the model edit them.

    They are read with the Read tool, so its limits, access rules and redaction apply. `attached_paths` are skipped.
    """
    candidates = (_parse_mention(match, context) for match in _MENTION.finditer(text))
    mentions = list(dict.fromkeys(mention for mention in candidates if mention))
    if len(mentions) > MAX_MENTIONED_FILES:
        print_note(f"Only the first {MAX_MENTIONED_FILES} of the {len(mentions)} mentioned files are attached.")
    messages = []
    file_digests: dict[str, str] = {}
    for path, read_arguments in mentions[:MAX_MENTIONED_FILES]:
        if context.working_directory / path in attached_paths:
            continue
        if project.is_credential((context.working_directory / path).resolve()):
            print_note(f"Not attached: {path} holds credentials.")
            continue
        call = ToolCall(id="mention", name="Read", arguments={"file_path": path, **dict(read_arguments)})
        try:
            result = read_file.bind(context).run(call)
        except ToolError as error:
            print_note(f"Not attached: {error}")
            continue
        content = f"<attached-file>\nRead {path}:\n{result.text}\n</attached-file>"
        messages.append(UserMessage(text=content, images=result.images, purpose="notice"))
        file_digests |= result.file_digests
        print_note(f"Attached {path}")
    return messages, file_digests


def _parse_mention(match: re.Match[str], context: ToolContext) -> Mention | None:
    """Return the existing path that `match` names. Other words, such as `@property`, are ordinary text."""
    word = match["quoted"] or match["bare"].replace("\\ ", " ")
    for candidate in (word, word.rstrip(_TRAILING_PUNCTUATION)):
        mention = Mention(os.path.expanduser(candidate))  # noqa: PTH111
        if line_range := _LINE_RANGE.search(mention.path):
            first_line = int(line_range[1])
            line_count = max(int(line_range[2] or first_line) - first_line + 1, 1)
            mention = Mention(mention.path[: line_range.start()], (("offset", first_line), ("limit", line_count)))
        if mention.path and os.path.exists(context.working_directory / mention.path):  # noqa: PTH110
            return mention
    return None
