"""The round that carries a run's change over to a new base. It needs no model call."""

from orchestrator.flows.attempts import AUXILIARY_ATTEMPT, Attempt, build_closed_round, require_result
from orchestrator.flows.review_items import list_review_items
from orchestrator.records.evidence import DeclaredChange, Evidence
from orchestrator.records.run import RunHistory, RunSpec
from orchestrator.records.step import MERGE_ROLE, RoleReport, Round, Step
from orchestrator.records.verdict import GateVerdict


def is_rebase_due(history: RunHistory) -> bool:
    """Return whether the run's base has moved since its last round."""
    return history.spec.rebase is not None and history.spec.rebase.after_round == history.last_round.number


def get_merge_index(spec: RunSpec) -> int:
    """Return the index of a merge step. It changes with the base and the gate, which invalidate an earlier result."""
    return len(spec.later_bases) + spec.gate_revision


def rebase_head(history: RunHistory) -> Round | None:
    """Return the round that merges the run's change into its new base and gates the result, if one is due.

    If the merge has conflicts or is rejected, the new base is the head, and the next round repairs the merged files.
    """
    spec = history.spec
    if spec.rebase is None or not is_rebase_due(history):
        return None
    declared_changes = list_kept_declarations(history)
    step = Step(
        round=history.open_round_number,
        role=MERGE_ROLE,
        attempt=AUXILIARY_ATTEMPT,
        index=get_merge_index(spec),
        start_commit=spec.rebase.source_commit,
        parent=spec.base,
        declared_changes=declared_changes,
    )
    result = require_result(history, step)
    assert result.base_verdict, "a merge step that cannot measure the new base aborts the run"
    attempt = Attempt(history.add_round(build_base_round(history, result.base_verdict)), spec.base, results=(result,))
    closed_round = build_closed_round(attempt, RoleReport(summary="", done=spec.rebase.is_done))
    updates: dict[str, object] = {"is_rebase": True, "is_remeasurement": True, "declared_changes": declared_changes}
    if not closed_round.rejected and (evidence := closed_round.evidence):
        # The change is the same, so the verifier's verdict and the user's approvals still hold.
        review = history.last_round.evidence.review if history.last_round.evidence else None
        updates["evidence"] = evidence.model_copy(update={"review": review})
        items = list_review_items(spec, evidence)
        updates["review_items"] = tuple(item for item in items if item not in evidence.approved_items)
    if closed_round.outcome == "unchanged":  # The new base has all of the change.
        updates["delivered_commit"] = spec.base
    return closed_round.model_copy(update=updates)


def build_base_round(history: RunHistory, base_verdict: GateVerdict) -> Round:
    """Return the last round as if its head were the run's new base. The result branch keeps the earlier result."""
    last_round = history.last_round
    evidence = None
    if history.spec.requires_evidence:
        approved_items = last_round.evidence.approved_items if last_round.evidence else ()
        evidence = (base_verdict.evidence or Evidence()).model_copy(update={"approved_items": approved_items})
    return last_round.model_copy(
        update={
            "head": history.spec.base,
            "head_status": base_verdict.gate_status,
            "ever_met": base_verdict.gate_status.met,
            "gate_revision": history.spec.gate_revision,
            "evidence": evidence,
            "inherited_evidence": None,
            "review_items": (),
        }
    )


def list_kept_declarations(history: RunHistory) -> tuple[DeclaredChange, ...]:
    """Return the declarations of all rounds whose work was kept, whatever base they were built on."""
    kept_rounds = (closed_round for closed_round in history.rounds if not closed_round.rejected)
    return tuple(dict.fromkeys(change for kept_round in kept_rounds for change in kept_round.declared_changes))
