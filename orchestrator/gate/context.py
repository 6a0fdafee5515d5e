"""The state that the checks of one gate evaluation share, and the result that each check returns."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from pathspec import GitIgnoreSpec

from orchestrator.gate.pins.policy import PinPolicy
from orchestrator.gate.pins.tree import CommitTree
from orchestrator.records.base import Record
from orchestrator.records.check_results import CommandResult
from orchestrator.records.evidence import DeclaredChange, Evidence
from orchestrator.records.verdict import CheckStatus
from orchestrator.scenario import CheckConfig
from orchestrator.workspace.workspace import Workspace


class AttachmentStore(Protocol):
    """Stores the gate's measurements, so that later evaluations on any host can compare with them."""

    def get_attachment(self, name: str) -> bytes | None: ...

    def save_attachment(self, name: str, data: bytes) -> None: ...


@dataclass(frozen=True)
class MemoryAttachmentStore:
    """Keeps attachments in memory. It reads a missing one with `read_fallback`, and never writes there."""

    read_fallback: Callable[[str], bytes | None] = lambda name: None
    attachments: dict[str, bytes] = field(default_factory=dict)

    def get_attachment(self, name: str) -> bytes | None:
        return self.attachments.get(name) or self.read_fallback(name)

    def save_attachment(self, name: str, data: bytes) -> None:
        self.attachments[name] = data


@dataclass(frozen=True)
class RecordStore:
    """The gate's records under one `revision`, which is the run's `gate_revision`."""

    attachment_store: AttachmentStore
    revision: int

    def save_record(self, name: str, record: Record) -> None:
        compressed_json = zlib.compress(record.model_dump_json().encode())
        self.attachment_store.save_attachment(self._qualify_name(name), compressed_json)

    def load_record[RecordT: Record](self, name: str, record_type: type[RecordT]) -> RecordT | None:
        compressed_json = self.attachment_store.get_attachment(self._qualify_name(name))
        return record_type.model_validate_json(zlib.decompress(compressed_json)) if compressed_json else None

    def _qualify_name(self, name: str) -> str:
        return f"{name}@{self.revision}" if self.revision else name


@dataclass(frozen=True)
class GateContext:
    """The workspace, base commit and stored measurements of one gate evaluation."""

    workspace: Workspace
    attachment_store: AttachmentStore
    revision: int = 0
    """The run's `gate_revision`. Records of another revision are never loaded."""
    requires_runnable_base: bool = True
    """Whether a check that cannot run on the base aborts the run."""
    base_commit: str = ""
    """The commit to compare with, if not the mirror's baseline."""
    requires_evidence: bool = False
    """Whether to collect evidence, and to accept `declared_changes`."""
    declared_changes: tuple[DeclaredChange, ...] = ()
    _tree_cache: dict[str, CommitTree] = field(default_factory=dict)

    @property
    def base(self) -> CommitTree:
        return self.get_tree(self.base_commit or self.workspace.mirror.baseline)

    @property
    def missing_dependency_notes(self) -> list[str]:
        """A note if the user's checkout has dependencies that this host can't link, and no `setup` installs them."""
        if self.workspace.scenario.setup:
            return []
        note = self.workspace.linker.missing_dependencies_note
        return [note] if note else []

    def get_tree(self, commit: str) -> CommitTree:
        """Return the tree of `commit`. A commit has one instance, so trees can be compared with `is`."""
        return self._tree_cache.setdefault(commit, CommitTree(self.workspace.mirror, commit))

    def build_pin_policy(self, check: CheckConfig, base_run: CommandResult) -> PinPolicy:
        """Build the pin policy of `check` from `base_run`, its result on the base."""
        editable_patterns = GitIgnoreSpec.from_lines(self.workspace.scenario.editable)
        return PinPolicy(check, self.base, editable_patterns, base_run)

    def save_record(self, name: str, record: Record) -> None:
        RecordStore(self.attachment_store, self.revision).save_record(name, record)

    def load_record[RecordT: Record](self, name: str, record_type: type[RecordT]) -> RecordT | None:
        return RecordStore(self.attachment_store, self.revision).load_record(name, record_type)


@dataclass(frozen=True)
class CheckVerdict:
    """One check's part of a GateVerdict."""

    status: CheckStatus
    rejection_reasons: tuple[str, ...] = ()
    is_viable: bool = True
    """Nothing has regressed, except perhaps a metric."""
    has_improvement: bool = False
    requires_improvement: bool = False
    """The candidate is rejected unless some check has improved."""
    is_unproven: bool = False
    """The check failed before and after, and can't show whether the candidate is worse."""
    newly_passing_tests: frozenset[str] = frozenset()
    regressed_tests: frozenset[str] = frozenset()
    details: tuple[str, ...] = ()
    """Facts for the verdict's reason that don't reject the candidate."""
    notes: tuple[str, ...] = ()
    """Limits on how far the result can be trusted."""
    output: str = ""
    evidence: Evidence = field(default_factory=Evidence)
    undeclared_paths: tuple[str, ...] = ()
    """The files that a role would have to declare for the violations to be accepted."""
