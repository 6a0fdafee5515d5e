"""Completes `/command` and `@path` at the prompt."""

import heapq
import logging
import re
import stat
import threading
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from pathlib import Path

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from orchestrator.chat.file_listing import DirectoryTooLargeError, FileLister
from orchestrator.chat.mentions import format_mention
from orchestrator.chat.project_access import ProjectAccess
from orchestrator.git.runner import GitError
from orchestrator.text import truncate_line

logger = logging.getLogger(__name__)

MAX_COMPLETIONS = 30
_PARTIAL_MENTION = re.compile(r"""(?<![^\s(\[])@(?:"([^"\n]*)|([^\s"]*))\Z""")


class ChatCompleter(Completer):
    """The completions for one prompt. Files and commands are listed once, when they are first needed."""

    def __init__(
        self, project: ProjectAccess, lister: FileLister, describe_commands: Callable[[], Mapping[str, str]]
    ) -> None:
        self._project = project
        self._lister = lister
        self._describe_commands = describe_commands
        self._lock = threading.Lock()

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        if re.fullmatch(r"/[^\s/]*", text):
            for name, description in self._descriptions.items():
                if any(part.startswith(text[1:].lower()) for part in (name, *name.split(":"))):
                    yield Completion(f"/{name}", -len(text), display_meta=truncate_line(description, 70))
        elif match := _PARTIAL_MENTION.search(text):
            for path in islice(self._find_paths(match[1] or match[2] or ""), MAX_COMPLETIONS):
                yield Completion(format_mention(path), -len(match[0]), display=path)

    def _find_paths(self, query: str) -> Iterator[str]:
        """Yield the paths that contain `query`: first those whose path or name starts with it, the shallowest first."""
        with self._lock:
            paths = self._paths
        if paths is None:
            paths = self._list_directory(query.rpartition("/")[0])
        query = query.lower().removeprefix("./")

        def get_rank(path: str) -> tuple[bool, int, str]:
            lowercase_path = path.lower().removesuffix("/")
            is_prefix = lowercase_path.startswith(query) or lowercase_path.rpartition("/")[2].startswith(query)
            return not is_prefix, lowercase_path.count("/"), lowercase_path

        entered_directory = query if query.endswith("/") else None
        matches = (path for path in paths if query in path.lower() and path.isprintable())
        matches = (path for path in matches if path.lower() != entered_directory)
        for path in heapq.nsmallest(2 * MAX_COMPLETIONS, matches, key=get_rank):
            resolved_path = (self._project.working_directory / path).resolve()
            if self._project.is_project_path(resolved_path) and not self._project.is_credential(resolved_path):
                yield path

    def _list_directory(self, name: str) -> list[str]:
        entries = (self._project.working_directory / name).glob("*")
        return [f"{Path(name, entry.name)}{'/' if entry.is_dir() else ''}" for entry in entries]

    @cached_property
    def _descriptions(self) -> Mapping[str, str]:
        return self._describe_commands()

    @cached_property
    def _paths(self) -> list[str] | None:
        try:
            statuses = self._lister.list_files().statuses
        except (DirectoryTooLargeError, GitError) as error:
            logger.info("Completing paths one directory at a time: %s", error)
            return None
        return [f"{name}/" if stat.S_ISDIR(status.st_mode) else name for name, status in statuses.items()]
