"""Runs the gate on a run's commits, for a step or for `verify`."""

import threading
from dataclasses import dataclass

from orchestrator.flows.modes import MODES
from orchestrator.gate.context import AttachmentStore, RecordStore
from orchestrator.gate.gate import Gate, build_rejection
from orchestrator.git.merge import MergedTree, find_conflict_markers, list_commit_messages
from orchestrator.git.mirror import Mirror
from orchestrator.records.evidence import DeclaredChange, Evidence
from orchestrator.records.run import RunSpec
from orchestrator.records.verdict import GateVerdict
from orchestrator.steps.commit_message import strip_trailers
from orchestrator.steps.host_context import HostContext
from orchestrator.text import format_list, truncate_middle

BASE_VERDICT_NAME = "base_verdict:{commit}"
MAX_COMMIT_MESSAGE_CHARACTERS = 1000
MAX_LISTED_CONFLICTS = 20


@dataclass(frozen=True)
class CommitEvaluator:
    """Evaluates commits of `mirror` against its baseline, under `spec`."""

    host: HostContext
    spec: RunSpec
    mirror: Mirror
    attachment_store: AttachmentStore
    cancelled: threading.Event

    @property
    def records(self) -> RecordStore:
        return RecordStore(self.attachment_store, self.spec.gate_revision)

    def evaluate_commit(
        self,
        commit: str,
        parent: str = "",
        declared_changes: tuple[DeclaredChange, ...] = (),
        *,
        may_abort: bool = True,
    ) -> GateVerdict:
        """Run `Gate.evaluate_commit`. Unless `may_abort`, a check that cannot run on the baseline is only unmet."""
        spec = self.spec
        # A check need not read the file in which a conflict is unresolved.
        if spec.rebase and parent and (paths := find_conflict_markers(self.mirror, spec.base, commit)):
            return build_rejection(
                spec.scenario, f"conflict markers remain in {format_list(paths, MAX_LISTED_CONFLICTS)}"
            )
        requires_runnable_base = may_abort and MODES[spec.scenario.mode].requires_runnable_base
        with self.host.acquire_workspace(spec, self.mirror, "gate", self.cancelled) as workspace:
            gate = Gate(
                workspace, self.attachment_store, spec.gate_revision, requires_runnable_base, spec.requires_evidence
            )
            return gate.evaluate_commit(commit, parent, declared_changes)

    def measure_baseline(self) -> GateVerdict:
        """Return the verdict on the baseline. A task uses the one that its backlog has shared, if there is one."""
        commit = self.mirror.baseline
        if self.spec.task and (
            verdict := self.records.load_record(BASE_VERDICT_NAME.format(commit=commit), GateVerdict)
        ):
            return verdict
        return self.evaluate_commit(commit)

    def share_verdict(self, verdict: GateVerdict) -> None:
        """Store `verdict`, which is on the baseline, for the tasks that start from that commit."""
        evidence = verdict.evidence and Evidence(remaining_failures=verdict.evidence.remaining_failures)
        shared_verdict = verdict.model_copy(update={"evidence": evidence, "notes": ()})
        self.records.save_record(BASE_VERDICT_NAME.format(commit=self.mirror.baseline), shared_verdict)

    def reject_conflicts(self, merged: MergedTree, old_base: str) -> GateVerdict:
        """Return the verdict on a merge into the base that has conflicts, and what has changed since `old_base`."""
        paths = format_list(merged.conflicts, MAX_LISTED_CONFLICTS)
        explanation = (
            "In each conflict marker, the first section is the new base's, the one after ||||||| is the old base's, "
            "and the last is this run's. Git cannot show the markers' ids. Keep the intent of both sides."
        )
        lines = [explanation, *merged.messages[:MAX_LISTED_CONFLICTS]]
        for message in list_commit_messages(self.mirror.git, old_base, self.spec.base, merged.conflicts):
            text = truncate_middle(strip_trailers(message.decode(errors="replace")), MAX_COMMIT_MESSAGE_CHARACTERS)
            lines.append(f"New in the base: {text}")
        reason = f"the change conflicts with the new base in {paths}"
        return build_rejection(self.spec.scenario, reason, "\n".join(lines))
