"""The ignored files that a check needs, and their provision in a workspace."""

import hashlib
import zlib
from collections.abc import Callable, Iterable, Mapping

from orchestrator.records.base import Record
from orchestrator.scenario import CheckConfig
from orchestrator.text import format_list
from orchestrator.workspace.ignored_files import IgnoredFileStore
from orchestrator.workspace.workspace import Workspace


class IgnoredFileSelection(Record):
    """The result of the base's measurement. It has the files' digests, never their content."""

    digests_by_root: dict[str, dict[str, str]] = {}
    """For each outermost ignored path, the digest of each file at or below it."""
    oversized_roots: tuple[str, ...] = ()
    secret_paths: tuple[str, ...] = ()
    """The files that are withheld because of their name or content."""

    @classmethod
    def load(cls, check: CheckConfig, get_attachment: Callable[[str], bytes | None]) -> IgnoredFileSelection:
        data = get_attachment(_format_attachment_name(check))
        return cls.model_validate_json(zlib.decompress(data)) if data else cls()

    def save(self, check: CheckConfig, save_attachment: Callable[[str, bytes], None]) -> None:
        save_attachment(_format_attachment_name(check), zlib.compress(self.model_dump_json().encode()))

    def keep_roots(self, roots: Iterable[str]) -> IgnoredFileSelection:
        """Return the selection with only `roots`."""
        return self.model_copy(update={"digests_by_root": {root: self.digests_by_root[root] for root in roots}})

    def copy_into_workspace(self, workspace: Workspace) -> dict[str, str]:
        """Copy the files into `workspace`. Return the reason for each root that this worker does not have."""
        mirror = workspace.mirror
        store = IgnoredFileStore(mirror)
        reason_by_root = {}
        for root, digests in self.digests_by_root.items():
            if not store.ensure_stored(digests):
                reason_by_root[root] = f"it has changed in {mirror.origin.location}, or this worker cannot access it"
            else:
                store.copy_files(digests, workspace.repository_root)
        return reason_by_root


def describe_missing_roots(reason_by_root: Mapping[str, str]) -> str:
    """Return a phrase about the result of `copy_into_workspace`."""
    reasons = format_list((f"{root} ({reason})" for root, reason in reason_by_root.items()), 5)
    return f"`setup` or the check must build ignored files that the base needed: {reasons}"


def _format_attachment_name(check: CheckConfig) -> str:
    return f"ignored:{hashlib.sha256(ascii(check.command_line).encode()).hexdigest()[:16]}"
