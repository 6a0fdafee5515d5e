"""Adds the history to a run's directory. The mirror itself stays shallow: only workspaces read these objects."""

import hashlib
import logging
import os
import threading
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from orchestrator.errors import InvalidInputError
from orchestrator.filesystem import acquire_lock, remove_path, write_private_file
from orchestrator.git.excludes import is_secret_name
from orchestrator.git.filter_rules import get_commit_filters, get_unconfigured_filters
from orchestrator.git.filters import LFS_FILTER
from orchestrator.git.mirror import Mirror
from orchestrator.git.runner import GitError
from orchestrator.records.base import Record
from orchestrator.settings import Settings
from orchestrator.text import replace_surrogates
from orchestrator.workspace.history.cache import CacheEntry, HistoryCache, open_history_cache
from orchestrator.workspace.history.hidden_test_search import check_hidden_tests_absent
from orchestrator.workspace.history.source import (
    HistorySource,
    HistoryUnavailableError,
    create_bare_repository,
    write_shallow_file,
)

logger = logging.getLogger(__name__)


class HistoryStatus(Record):
    """Whether a run's workspaces on this host have the history."""

    is_available: bool = False
    is_partial: bool = False
    """The commits are there, but a partial clone has not downloaded some of their files."""
    cause: str = ""
    """Why the history is missing. It is empty if there is no earlier commit to miss."""
    shallow_commits: tuple[str, ...] = ()
    abbreviation_length: int = 0

    @property
    def prompt_sentence(self) -> str:
        """What an agent must know. The cause could tell it about the hidden tests."""
        if self.cause:
            return "Git has no earlier commits or tags here, so log, blame and describe are misleading."
        return "Git lacks the files of some earlier commits here, so blame may fail." if self.is_partial else ""


@dataclass(frozen=True)
class HistoryLoader:
    """Loads the history of the run that `mirror` belongs to."""

    mirror: Mirror

    @property
    def objects_directory(self) -> Path:
        """An alternate object directory for workspaces. Commands may read it."""
        return self.mirror.git.directory / "objects/history"

    @property
    def refs_file(self) -> Path:
        """The `packed-refs` file for workspaces."""
        return self.mirror.git.directory / "history-refs"

    def read_status(self) -> HistoryStatus:
        with suppress(FileNotFoundError):
            return HistoryStatus.model_validate_json(self._status_file.read_bytes())
        return HistoryStatus()

    def ensure_loaded(
        self,
        settings: Settings,
        cancelled: threading.Event,
        load_hidden_files: Callable[[], Mapping[str, bytes]] = dict,
    ) -> None:
        """Load the history, or record why that is impossible. This happens once for a run's directory."""
        if self._status_file.exists():
            return
        self.mirror.ensure_commit(self.mirror.origin.base)
        with acquire_lock(self.mirror.directory / "history.lock", cancelled=cancelled):
            if self._status_file.exists():
                return
            remove_path(self.objects_directory)
            try:
                status = self._load_history(settings, cancelled, load_hidden_files())
            except (HistoryUnavailableError, InvalidInputError, GitError, OSError) as error:
                logger.info("The workspaces in %s have no git history: %s", self.mirror.directory, error)
                status = HistoryStatus(cause=replace_surrogates(str(error)) if self._has_earlier_commit() else "")
            finally:
                remove_path(self._staging_directory)
            write_private_file(self._status_file, status.model_dump_json().encode())

    @property
    def _status_file(self) -> Path:
        return self.mirror.git.directory / "history.json"

    @property
    def _staging_directory(self) -> Path:
        return self.mirror.directory / "history-staging"

    def _has_earlier_commit(self) -> bool:
        header = self.mirror.git("cat-file", "commit", self.mirror.origin.boundary).partition("\n\n")[0]
        return "\nparent " in header

    def _load_history(
        self, settings: Settings, cancelled: threading.Event, hidden_files: Mapping[str, bytes]
    ) -> HistoryStatus:
        """Assemble the history in a repository that commands cannot read, check it, and move its objects."""
        origin = self.mirror.origin
        git = create_bare_repository(self._staging_directory, origin.object_format)
        with open_history_cache(settings, origin.location, cancelled) as cache:
            entry = self._get_cache_entry(cache)
            entry.link_packs(git.directory / "objects/pack")
            refs = entry.read_tags()
        record = entry.record
        if record.replacements:
            # Uncommitted work can restore an earlier tree, which must then keep its content.
            base_ids = self.mirror.git("rev-list", "--objects", "--no-object-names", "--no-walk", origin.base).split()
            old_ids = sorted(record.replacements.keys() - set(base_ids))
            refs += "".join(f"{record.replacements[old_id]} refs/replace/{old_id}\n" for old_id in old_ids).encode()
        if hidden_files:
            alternates_file = git.directory / "objects/info/alternates"
            alternates_file.write_bytes(os.fsencode(self.mirror.git.directory / "objects"))
            (git.directory / "packed-refs").write_bytes(refs)
            write_shallow_file(git.directory, record.shallow_commits)
            check_hidden_tests_absent(git, origin.base, hidden_files)
            alternates_file.unlink()
        self.refs_file.write_bytes(refs)
        (git.directory / "objects").rename(self.objects_directory)
        return HistoryStatus(
            is_available=True,
            is_partial=record.is_partial,
            shallow_commits=record.shallow_commits,
            abbreviation_length=record.abbreviation_length,
        )

    def _get_cache_entry(self, cache: HistoryCache) -> CacheEntry:
        origin = self.mirror.origin
        # A file that a locked filter encrypts may have been committed in plaintext before the filter was assigned.
        filter_by_path = get_unconfigured_filters(self.mirror)
        locked_filters = set(filter_by_path.values()) - {LFS_FILTER}
        locked_paths = sorted(path for path, name in filter_by_path.items() if name in locked_filters)
        rules_digest = hashlib.sha256(ascii((origin.secret_paths, locked_paths)).encode()).hexdigest()

        def select_withheld(paths: Collection[str]) -> set[str]:
            selected = {path for path in paths if is_secret_name(PurePosixPath(path).name)}
            if locked_filters:
                filters = get_commit_filters(self.mirror.git, self.mirror.baseline, set(paths))
                selected.update(path for path, name in filters.items() if name in locked_filters)
            return selected.union(origin.secret_paths)

        try:
            source = HistorySource.open_repository(origin, cache.directory)
        except (HistoryUnavailableError, InvalidInputError, GitError) as error:
            entry = cache.find_entry(origin.boundary, rules_digest)
            if entry is None:
                raise
            logger.info("Using the cached history of %s: %s", origin.location, error)
            return entry
        return cache.update_entry(source, origin.boundary, rules_digest, select_withheld)
