"""Stores a run's web searches and links as attachments, so that they outlive compaction and reach any host."""

import hashlib
import json
import time
from dataclasses import dataclass

from orchestrator.git.mirror import Mirror
from orchestrator.records.search import SearchResult
from orchestrator.search.url_allowlist import search_commit
from orchestrator.store import StoredRun
from orchestrator.store.lease import Lease

_RESULT_PREFIX = "search:"
_URLS_PREFIX = "urls:"
_SUCCESS_MARKER = b""


@dataclass(frozen=True)
class StoredSearchCache:
    """Reads a run's search results. Each attachment is named `search:<milliseconds>:<query key>`."""

    run: StoredRun

    def load_result(self, key: str) -> SearchResult | None:
        for name in self.run.list_attachment_names(_RESULT_PREFIX):
            if name.endswith(key):
                return self._load_result(name)
        return None

    def list_latest(self, limit: int = 0) -> list[SearchResult]:
        """Return the last `limit` results, or all of them if it is 0, oldest first."""
        return [self._load_result(name) for name in self.run.list_attachment_names(_RESULT_PREFIX)[-limit:]]

    def _load_result(self, name: str) -> SearchResult:
        return SearchResult.model_validate_json(self.run.get_attachment(name) or b"")


@dataclass(frozen=True)
class StepSearchCache(StoredSearchCache):
    """Also stores results, which only a step that holds its lease can do."""

    lease: Lease

    @property
    def name(self) -> str:
        return self.run.id

    def save_result(self, key: str, result: SearchResult) -> None:
        name = f"{_RESULT_PREFIX}{time.time_ns() // 10**6}:{key}"
        self.lease.save_attachment(name, result.model_dump_json().encode())


@dataclass(frozen=True)
class RunUrlSources:
    """The UrlSources of a run. Each list of saved URLs is an attachment named `urls:<hash>`."""

    lease: Lease
    mirror: Mirror

    def list_user_messages(self) -> list[str]:
        spec = self.lease.spec
        return [spec.scenario.goal, *spec.earlier_goals, *self.lease.run.list_directives()]

    def list_saved_urls(self) -> list[str]:
        attachments = map(self.lease.get_attachment, self.lease.run.list_attachment_names(_URLS_PREFIX))
        return [url for attachment in attachments for url in json.loads(attachment or b"[]")]

    def save_urls(self, new_urls: list[str]) -> None:
        data = json.dumps(new_urls).encode()
        self.lease.save_attachment(_URLS_PREFIX + hashlib.sha256(data).hexdigest()[:16], data)

    def search_repository(self, host: str) -> str:
        # Not the baseline: after a `resume`, that commit can include an agent's work.
        commits = list(filter(None, (self.mirror.origin.base, self.mirror.origin.submodules)))
        for commit in commits:
            self.mirror.ensure_commit(commit)
        return "\n".join(search_commit(self.mirror.git, commit, host) for commit in commits)


@dataclass(frozen=True)
class SearchTracker:
    """Tracks whether a step has searched. Its attachment holds the last failure's reason, until a search succeeds."""

    lease: Lease

    def record_success(self) -> None:
        self._save_status(_SUCCESS_MARKER)

    def record_failure(self, reason: str) -> None:
        self._save_status(reason.encode())

    def has_searched(self) -> bool:
        return self._load_status() is not None

    def list_failure_reasons(self) -> list[str]:
        """Return the reason for the last failure, if every search of the step has failed."""
        status = self._load_status()
        return [status.decode()] if status else []

    def _save_status(self, status: bytes) -> None:
        if self._load_status() != _SUCCESS_MARKER:
            self.lease.save_attachment(self._attachment_name, status)

    def _load_status(self) -> bytes | None:
        return self.lease.get_attachment(self._attachment_name)

    @property
    def _attachment_name(self) -> str:
        return f"searched:{self.lease.step.id}"
