"""Indexes the definitions in a directory. Each query calls `stat` on every file, so it sees edits from any source."""

import hashlib
import logging
import os
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cachetools import LRUCache

from orchestrator.agent.tools.base import ToolError
from orchestrator.agent.tools.context import ToolContext
from orchestrator.agent.tools.symbols.syntax import GRAMMARS_BY_SUFFIX, Symbol, parse_symbols
from orchestrator.errors import StepCancelledError

MAX_FILES = 100_000
MAX_FILE_BYTES = 2_000_000
MAX_CACHED_FILES = 20_000
TIMESTAMP_RESOLUTION_NS = 20_000_000
"""A file that is read within this time of its last change could change again and keep its timestamp."""
_SOURCE_SUFFIXES = tuple(GRAMMARS_BY_SUFFIX)
_SKIPPED_DIRECTORIES = ("node_modules", "__pycache__", "site-packages")

# A worker's steps see mostly the same files, each in its own workspace, so the key is the content's digest and suffix.
_parse_cache: LRUCache[tuple[bytes, str], tuple[Symbol, ...]] = LRUCache(MAX_CACHED_FILES)
_parse_lock = threading.Lock()

logger = logging.getLogger(__name__)


class _IndexedFile(NamedTuple):
    stat_key: tuple[int, ...]
    lowercase_names: str
    """The names of all its symbols, joined, so that one substring test can exclude the file."""
    symbols: tuple[Symbol, ...]


class _IgnoreFile:
    """One .gitignore file. It caches its results, because matching every path again would dominate a query's time."""

    def __init__(self, directory_prefix: str, text: str) -> None:
        from pathspec import GitIgnoreSpec  # Not at the top, where chat would wait for it at start-up.

        self.text = text
        self._directory_prefix = directory_prefix
        # Git skips an invalid pattern, but pathspec would reject the whole file.
        patterns: list[Any] = []
        for line in text.splitlines():
            with suppress(ValueError):
                patterns += GitIgnoreSpec.from_lines([line]).patterns
        self._spec = GitIgnoreSpec(patterns)
        self._results: dict[str, bool | None] = {}

    def check_path(self, path: str) -> bool | None:
        """Return whether `path` is ignored, or None if no pattern matches it."""
        if path not in self._results:
            self._results[path] = self._spec.check_file(path.removeprefix(self._directory_prefix)).include
        return self._results[path]


class SymbolIndex:
    """The definitions under the working directory of `context`. Nothing is read before the first query."""

    def __init__(self, context: ToolContext) -> None:
        self._context = context
        self._lock = threading.Lock()
        self._files: dict[str, _IndexedFile] = {}
        self._ignore_files: dict[str, _IgnoreFile] = {}

    def has_file(self, path: str) -> bool:
        return (self._context.working_directory / path).is_file()

    def list_file_symbols(self, path: str) -> tuple[Symbol, ...]:
        resolved_path = self._context.resolve_path(path)
        suffix = resolved_path.suffix.lower()
        if suffix not in GRAMMARS_BY_SUFFIX:
            raise ToolError(f"Only these files can be outlined: {' '.join(GRAMMARS_BY_SUFFIX)}")
        return _parse_with_cache(self._read_source(resolved_path), suffix)

    def find_symbols(self, text: str) -> list[tuple[str, Symbol]]:
        """Return the symbols whose names contain `text` in any letter case, each with its file's relative path."""
        lowercase_text = text.lower()
        matches = []
        with self._lock:
            for file_count, (path, status) in enumerate(self._walk_source_files()):
                if file_count == MAX_FILES:
                    raise ToolError(f"There are over {MAX_FILES:,} source files here. Use Grep.")
                stat_key = (status.st_ctime_ns, status.st_size, status.st_ino)
                file = self._files.get(path)
                if file is None or file.stat_key != stat_key:
                    is_stable = time.time_ns() - status.st_ctime_ns > TIMESTAMP_RESOLUTION_NS
                    file = self._index_file(path, stat_key if is_stable else ())
                if lowercase_text in file.lowercase_names:
                    matches += [(path, symbol) for symbol in file.symbols if lowercase_text in symbol.name.lower()]
        return sorted(matches)

    def _index_file(self, path: str, stat_key: tuple[int, ...]) -> _IndexedFile:
        if self._context.shell.cancelled.is_set():
            raise StepCancelledError("indexing was cancelled")
        try:
            symbols = self.list_file_symbols(path)
        except ToolError as error:  # The file is outside the sandbox policy, too large, or deleted.
            logger.debug("Not indexing %s: %s", path, error)
            symbols = ()
        self._files[path] = _IndexedFile(stat_key, " ".join(symbol.name for symbol in symbols).lower(), symbols)
        return self._files[path]

    def _read_source(self, resolved_path: Path) -> bytes:
        with self._context.open_file(resolved_path) as file:
            source = file.read(MAX_FILE_BYTES + 1)
        if len(source) > MAX_FILE_BYTES:
            name = self._context.format_path(resolved_path)
            raise ToolError(f"{name} is over {MAX_FILE_BYTES // 10**6} MB. Use Grep.")
        return source

    def _walk_source_files(self) -> Iterator[tuple[str, os.stat_result]]:
        """Yield each source file's path and status. Skip hidden directories, ignored paths, dependencies and links."""
        pending: list[tuple[str, tuple[_IgnoreFile, ...]]] = [("", ())]
        while pending:
            prefix, rules = pending.pop()
            with suppress(OSError):
                with os.scandir(f"{self._context.working_directory}/{prefix}") as listing:
                    entries = {entry.name: entry for entry in listing}
                if ".gitignore" in entries and (ignore_file := self._load_ignore_file(prefix)):
                    rules = (ignore_file, *rules)
                for name, entry in entries.items():
                    path = prefix + name
                    if entry.is_dir(follow_symlinks=False):
                        if name[0] != "." and name not in _SKIPPED_DIRECTORIES and not _is_ignored(f"{path}/", rules):
                            pending.append((f"{path}/", rules))
                    elif name.lower().endswith(_SOURCE_SUFFIXES) and not (
                        entry.is_symlink() or _is_ignored(path, rules)
                    ):
                        try:  # noqa: SIM105 (`suppress` is measurably slower here)
                            yield path, entry.stat()
                        except FileNotFoundError:
                            pass

    def _load_ignore_file(self, prefix: str) -> _IgnoreFile | None:
        try:
            source = self._read_source(self._context.resolve_path(f"{prefix}.gitignore"))
        except ToolError as error:
            logger.debug("Not applying %s.gitignore: %s", prefix, error)
            return None
        text = source.decode("utf-8-sig", "replace")
        if prefix not in self._ignore_files or self._ignore_files[prefix].text != text:
            self._ignore_files[prefix] = _IgnoreFile(prefix, text)
        return self._ignore_files[prefix]


def _parse_with_cache(source: bytes, suffix: str) -> tuple[Symbol, ...]:
    key = (hashlib.sha256(source).digest(), suffix)
    with _parse_lock:  # Held while parsing, so that concurrent steps parse an identical file only once.
        if key not in _parse_cache:
            _parse_cache[key] = parse_symbols(source, suffix)
        return _parse_cache[key]


def _is_ignored(path: str, ignore_files: tuple[_IgnoreFile, ...]) -> bool:
    """Return the result from the first of `ignore_files` that has a pattern for `path`."""
    for ignore_file in ignore_files:
        if (is_ignored := ignore_file.check_path(path)) is not None:
            return is_ignored
    return False
