"""Decides what follows when the deciding role reports that the goal is met, in a run that requires evidence.

The round is closed and delivered first, so no limit can lose its work. The verifier then runs as an auxiliary step,
and the flow returns the same round with an assessment, which replaces the stored one.
"""

from collections.abc import Iterator

from orchestrator.flows.attempts import AUXILIARY_ATTEMPT, require_result, truncate_summary
from orchestrator.flows.findings import describe_concerns, list_open_findings
from orchestrator.records.evidence import Evidence, ReviewItem, VerifierReview
from orchestrator.records.run import RunHistory
from orchestrator.records.step import VERIFIER_ROLE, Assessment, Decision, Round, RunOutcome, Step, StepResult
from orchestrator.text import format_count, format_list, truncate_line

OBJECTION_KINDS = frozenset({"verifier_failed", "no_evidence"})
"""The review items that go back to the agent once, before they go to the user."""
_GOAL_KINDS = OBJECTION_KINDS | {"nothing_changed", "tests_still_failing"}
"""The review items that each assessment derives anew. The others come from the gate."""


def assess_claim(history: RunHistory) -> Round | None:
    """Return the last round with its assessment, if it reports that the goal is met and has none yet."""
    claim = history.last_round
    if claim.evidence is None or not is_assessment_due(history):
        return None
    was_sent_back = any(
        other.assessment and other.gate_revision == claim.gate_revision
        for other in _list_earlier_rounds_on_head(history)
    )
    evidence = claim.evidence
    # After a resume, the same files are verified again, because the user may have added a directive.
    has_current_review = evidence.review and (was_sent_back or claim.is_remeasurement)
    if history.spec.has_verifier and not has_current_review:
        claim, evidence = _run_verifier(history, evidence)
    change_items = (item for item in claim.review_items if item.kind not in _GOAL_KINDS)
    items = (*_list_goal_items(history, evidence), *change_items)
    if claim.is_rebase:
        items = tuple(item for item in items if item not in evidence.approved_items)
    decision: Decision = "needs_review" if items else "succeeded"
    # With the gate unmet and no evidence, nothing suggests that the work is done.
    is_final = was_sent_back and (claim.head_status.met or evidence.is_mechanical)
    if any(item.kind in OBJECTION_KINDS for item in items) and not is_final:
        decision = "continue"
    assessment = Assessment(decision=decision, resume_count=history.spec.resume_count)
    return claim.model_copy(update={"evidence": evidence, "review_items": items, "assessment": assessment})


def is_assessment_due(history: RunHistory) -> bool:
    """Return whether the last round reports that the goal is met, and the gate agrees but for the base's failures."""
    claim = history.last_round
    if (evidence := claim.evidence) is None:
        return False
    if not claim.done or claim.blocked or claim.assessment or claim.number <= history.spec.goal_start_round:
        return False
    if claim.head_status.met:
        return True
    if not evidence.remaining_failures or not evidence.diff_stat.files:
        return False
    # With no test of the run's own, the base's failures may be the goal. The agent is told once that they remain.
    return evidence.has_own_tests or any(other.done for other in _list_earlier_rounds_on_head(history))


def check_assessment(history: RunHistory) -> RunOutcome | None:
    """End the run if the last round's assessment is final, unless the user has resumed the run from it."""
    last_round = history.last_round
    assessment = last_round.assessment
    if assessment is None or assessment.decision == "continue":
        return None
    if not history.rounds_since_resume and assessment.resume_count != history.spec.resume_count:
        return None
    return RunOutcome(state=assessment.decision, reason=format_assessment(history, last_round))


def apply_objections(history: RunHistory, outcome: RunOutcome) -> RunOutcome:
    """Return `outcome` with the objections to the head in its reason, if the run is exhausted.

    A head that lacks only the evidence that the agent was asked for is left to the user, as `needs_review`.
    """
    last_round = history.last_round
    kinds = OBJECTION_KINDS.intersection(item.kind for item in last_round.review_items)
    if outcome.state != "exhausted" or not kinds:
        return outcome
    state = "needs_review" if kinds == {"no_evidence"} and last_round.head_status.met else "exhausted"
    return outcome.model_copy(update={"state": state, "reason": f"{outcome.reason}. {format_objections(last_round)}"})


def format_objections(closed_round: Round) -> str:
    """Return why the head of `closed_round` was sent back."""
    return " ".join(item.description for item in closed_round.review_items if item.kind in OBJECTION_KINDS)


def format_assessment(history: RunHistory, claim: Round) -> str:
    """Return the facts on which the assessment of `claim` rests, in one line."""
    evidence = claim.evidence or Evidence()
    parts = [str(claim.head_status)]
    if evidence.fail_to_pass_count:
        parts.append(format_count(evidence.fail_to_pass_count, "fail-to-pass test"))
    if not history.spec.has_verifier:
        parts.append("no verifier (`review: off`)")
    elif evidence.review and evidence.review.verdict == "pass":
        parts.append("the verifier passed it")
    if items := claim.review_items:
        descriptions = format_list((truncate_line(item.description, 200) for item in items), 1)
        parts.append(f"{format_count(len(items), 'review item')}: {descriptions}")
    if claim.closing_summary:
        parts.append(claim.closing_summary)
    return "; ".join(parts)


def _list_earlier_rounds_on_head(history: RunHistory) -> list[Round]:
    return [closed_round for closed_round in history.rounds_since_resume[:-1] if closed_round.head == history.head]


def _run_verifier(history: RunHistory, evidence: Evidence) -> tuple[Round, Evidence]:
    """Return the last round and its `evidence`, each with the verifier's results."""
    claim = history.last_round
    step = Step(
        round=claim.number,
        role=VERIFIER_ROLE,
        attempt=AUXILIARY_ATTEMPT,
        start_commit=claim.head,
        parent=claim.head,
    )
    result = require_result(history, step)
    other_findings = [finding for finding in claim.findings if finding.role != VERIFIER_ROLE or not result.report]
    findings = list_open_findings(other_findings, [result])
    concerns = describe_concerns((*claim.concerns, *findings))
    return (
        claim.model_copy(update={"steps": (*claim.steps, step.id), "findings": findings}),
        evidence.model_copy(update={"review": _build_review(history, result), "concerns": concerns}),
    )


def _build_review(history: RunHistory, result: StepResult) -> VerifierReview:
    report = result.report
    if report is None or report.verdict is None:
        return VerifierReview(verdict="fail", summary=truncate_summary(history, f"No verdict: {result.summary}"))
    return VerifierReview(
        verdict="pass" if report.verdict == "pass" else "fail",
        summary=truncate_summary(history, report.summary),
        behavior_change=report.behavior_change,
    )


def _list_goal_items(history: RunHistory, evidence: Evidence) -> Iterator[ReviewItem]:
    """Yield the reasons to doubt that the goal is met."""
    review = evidence.review
    if review and review.verdict == "fail":
        description = f"The verifier failed it: {truncate_line(review.summary, 300)}"
        yield ReviewItem(kind="verifier_failed", description=description)
    if not evidence.diff_stat.files or history.head == history.spec.finished_commit:
        yield ReviewItem(kind="nothing_changed", description="No file has changed for this goal.")
    elif (review is None or review.behavior_change) and not evidence.is_mechanical:
        description = "No test shows the change: none fails on the base's code and passes now."
        yield ReviewItem(kind="no_evidence", description=description)
    if evidence.remaining_failures:
        description = f"Tests that failed on the base still fail: {format_list(evidence.remaining_failures)}"
        item = ReviewItem(kind="tests_still_failing", description=description)
        if item not in evidence.approved_items:
            yield item
