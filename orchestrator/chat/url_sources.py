"""The sources from which Fetch accepts URLs in one conversation. They are stored next to its journal."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from pydantic import ValidationError

from orchestrator.agent.tools.base import ToolError
from orchestrator.agent.tools.context import ToolContext
from orchestrator.chat.command_runner import ChatCommandRunner
from orchestrator.chat.storage import FileJournal
from orchestrator.filesystem import write_private_file
from orchestrator.git.runner import GitError
from orchestrator.records.base import Record
from orchestrator.search.url_allowlist import search_commit

logger = logging.getLogger(__name__)

MAX_SEARCHED_FILE_BYTES = 5_000_000


class _StoredSources(Record):
    start_time_ns: int
    """The time of the conversation's first message."""
    start_commit: str = ""
    """HEAD at that time, if there was one."""
    urls: tuple[str, ...] = ()


class ChatUrlSources:
    """The UrlSources of the conversation in `journal`. Its repository is the project as it was at the first message."""

    def __init__(self, journal: FileJournal, runner: ChatCommandRunner, context: ToolContext) -> None:
        self._journal = journal
        self._runner = runner
        self._context = context
        self._path = journal.path.with_suffix(".urls")
        self._lock = threading.Lock()

    def record_start(self) -> None:
        """Record the time and HEAD, unless an earlier message of the conversation has. Call it before each message."""
        try:
            self._load()
        except (FileNotFoundError, ValidationError) as error:
            logger.debug("Creating %s: %s", self._path, error)
            commit = self._runner.project.find_head_commit()
            self._save(_StoredSources(start_time_ns=time.time_ns(), start_commit=commit))

    def list_user_messages(self) -> list[str]:
        return self._journal.list_prompts()

    def list_saved_urls(self) -> tuple[str, ...]:
        return self._load().urls

    def save_urls(self, new_urls: list[str]) -> None:
        with self._lock:
            stored = self._load()
            self._save(stored.model_copy(update={"urls": tuple(dict.fromkeys((*stored.urls, *new_urls)))}))

    def search_repository(self, host: str) -> str:
        stored = self._load()
        texts = list(self._read_unchanged_files(host, stored.start_time_ns))
        repository = self._runner.project.repository
        if repository and stored.start_commit:
            try:
                texts.append(search_commit(repository.git, stored.start_commit, host))
            except GitError as error:
                logger.info("Cannot search commit %s for URLs: %s", stored.start_commit, error)
        return "\n".join(texts)

    def _read_unchanged_files(self, host: str, start_time_ns: int) -> Iterator[str]:
        """Yield each file that contains `host` and whose ctime, which no command can set, is before `start_time_ns`."""
        root = self._runner.project.root
        options = ("--no-index", "--files-with-matches", "-z", "-I", "--ignore-case", "--fixed-strings")
        names = self._runner.query_git(root, "grep", *options, "-e", host) or ""
        for name in filter(None, names.split("\0")):
            with suppress(ToolError), self._context.open_file(self._context.resolve_path(str(root / name))) as file:
                content = file.read(MAX_SEARCHED_FILE_BYTES)
                if os.fstat(file.fileno()).st_ctime_ns < start_time_ns:
                    yield content.decode(errors="replace")

    def _load(self) -> _StoredSources:
        return _StoredSources.model_validate_json(self._path.read_bytes())

    def _save(self, stored: _StoredSources) -> None:
        write_private_file(self._path, stored.model_dump_json().encode())
