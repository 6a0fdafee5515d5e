"""The rounds that follow a `resume` which has changed the gate's rules or files. They need no model call."""

from orchestrator.flows.attempts import (
    AUXILIARY_ATTEMPT,
    Attempt,
    build_closed_round,
    list_open_round_steps,
    require_result,
)
from orchestrator.flows.head_evidence import attach_evidence
from orchestrator.flows.modes import MODES
from orchestrator.records.evidence import Evidence
from orchestrator.records.run import RunHistory
from orchestrator.records.step import GATE_ROLE, RoleReport, Round, RunOutcome, Step, parse_step_id
from orchestrator.records.verdict import GateStatus


def reevaluate_candidate(history: RunHistory) -> Round | None:
    """Return the round that gates a rejected candidate again after `resume --editable`, if one is due."""
    spec = history.spec
    if not spec.needs_reevaluation or history.last_round.number != spec.resumed_after_round:
        return None
    if (rejected_round := _find_round_rejected_by_pins(history)) is None:
        return None
    step = Step(
        round=history.open_round_number,
        role=GATE_ROLE,
        start_commit=rejected_round.candidate,
        parent=history.head,
        declared_changes=(*history.declared_changes, *rejected_round.declared_changes),
    )
    if any(step_id != step.id for step_id in list_open_round_steps(history)):
        return None
    attempt = Attempt(history, history.head, results=(require_result(history, step),))
    closed_round = build_closed_round(attempt, RoleReport(summary="", done=rejected_round.claimed_done))
    reason = f"round {rejected_round.number} again: {closed_round.reason}"
    return closed_round.model_copy(
        update={
            "summary": rejected_round.summary,
            "reason": reason,
            "declared_changes": rejected_round.declared_changes,
            "repaired_round": rejected_round.number,
        }
    )


def add_pin_hint(history: RunHistory, outcome: RunOutcome) -> RunOutcome:
    """Return `outcome` with the reason of the last rejection by a pin, if that may have exhausted the run."""
    if outcome.state != "exhausted" or (rejected_round := _find_round_rejected_by_pins(history)) is None:
        return outcome
    reason = f"{outcome.reason}. Round {rejected_round.number} was rejected: {rejected_round.reason}"
    editable_hint = (rejected_round.candidate_status or GateStatus()).editable_hint
    if editable_hint not in reason:  # The round's reason tells the agent how to declare the change instead.
        reason += f"; {editable_hint}"
    return outcome.model_copy(update={"reason": reason})


def _find_round_rejected_by_pins(history: RunHistory) -> Round | None:
    """Return the last round that was rejected for changing pinned files, if the head has not moved since."""
    if MODES[history.spec.scenario.mode].builds_app:
        return None
    for closed_round in reversed(history.rounds):
        if closed_round.accepted:
            break
        if _is_abandoned_repair(history, closed_round):
            continue
        checks = closed_round.candidate_status.checks if closed_round.candidate_status else ()
        if closed_round.parent == history.head and any(check.pins for check in checks):
            return closed_round
    return None


def _is_abandoned_repair(history: RunHistory, closed_round: Round) -> bool:
    """Return whether `closed_round` is a blocked repair with no change, so that the earlier report still applies."""
    if not closed_round.blocked or closed_round.repaired_round is None:
        return False
    return closed_round.candidate == history.rounds[closed_round.repaired_round].candidate


def remeasure_head(history: RunHistory) -> Round | None:
    """Return the round that measures the head, or None if its status is current or a round is in progress."""
    spec = history.spec
    last_round = history.last_round
    if last_round.gate_revision == spec.gate_revision:
        return None
    if any(parse_step_id(step_id)[1] != AUXILIARY_ATTEMPT for step_id in list_open_round_steps(history)):
        return None
    user_commit = history.pending_user_commit
    head = user_commit or history.head
    step = Step(
        round=history.open_round_number,
        role=GATE_ROLE,
        attempt=AUXILIARY_ATTEMPT,
        index=spec.gate_revision,
        start_commit=head,
        declared_changes=history.declared_changes,
    )
    verdict = require_result(history, step).verdict
    assert verdict, "a gate step with no parent aborts the run if it fails"
    # The agent's report that the goal is met still holds unless the goal has changed.
    is_done = last_round.done and last_round.number > spec.goal_start_round
    # As in any round, the branch does not leave a result that has met the gate for an unmet head.
    # Nor does it leave a result for a new base, to which that result has not been carried over yet.
    is_worse = not verdict.gate_status.met or head == spec.base
    keeps_result = not user_commit and is_worse and last_round.delivered_commit != head
    prefix = "with your commits" if user_commit else "with the new gate"
    closed_round = Round(
        number=history.open_round_number,
        steps=(step.id,),
        # A sprint continues from the last candidate, accepted or not.
        parent=history.head if user_commit else last_round.candidate,
        candidate=user_commit or last_round.candidate,
        accepted=bool(user_commit),
        reason=f"{prefix}: {verdict.reason}",
        summary=last_round.summary if is_done else "",
        done=is_done,
        candidate_status=verdict.gate_status,
        head=head,
        head_status=verdict.gate_status,
        delivered_commit=last_round.delivered_commit if keeps_result else head,
        ever_met=verdict.gate_status.met or keeps_result,
        findings=last_round.findings,
        proposals=last_round.proposals,
        gate_revision=spec.gate_revision,
        is_remeasurement=True,
        concerns=last_round.concerns,
    )
    return attach_evidence(history, closed_round, verdict.evidence or Evidence())
