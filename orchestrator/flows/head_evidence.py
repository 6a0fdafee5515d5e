"""Carries a head's evidence from round to round."""

from orchestrator.flows.findings import describe_concerns
from orchestrator.flows.review_items import list_review_items
from orchestrator.records.evidence import Evidence, ReviewItem
from orchestrator.records.run import RunHistory, RunSpec
from orchestrator.records.step import Round


def attach_evidence(history: RunHistory, closed_round: Round, measured: Evidence | None) -> Round:
    """Return `closed_round` with the evidence and the review items of its head.

    `measured` is the gate's evidence for a head that it has measured in this round, and otherwise None.
    """
    if not history.spec.requires_evidence:
        return closed_round
    previous_round = _get_previous_round(history, closed_round)
    previous = previous_round.evidence or Evidence()  # `resume --gate` can give an unverified run its first check.
    inherited = previous_round.inherited_evidence
    if history.pending_user_commit == closed_round.head:
        # The gate takes the user's commit as its base, and so no longer sees what the agents did before it.
        inherited = previous if previous_round.review_items else _drop_changes(previous)
    evidence = previous
    review_items = previous_round.review_items
    if measured is not None:
        evidence = _add_inherited_evidence(measured, inherited) if inherited else measured
        evidence = _drop_earlier_tests(history.spec, evidence)
        evidence = evidence.model_copy(update={"approved_items": previous.approved_items})
        settled_items = set[ReviewItem]()
        if closed_round.head == previous_round.head:  # What was established for these files still holds.
            evidence = evidence.model_copy(
                update={"review": previous.review, "removed_new_tests": previous.removed_new_tests}
            )
            settled_items = set(previous.approved_items).difference(review_items)
        review_items = tuple(item for item in list_review_items(history.spec, evidence) if item not in settled_items)
    concerns = describe_concerns((*closed_round.concerns, *closed_round.findings))
    return closed_round.model_copy(
        update={
            "evidence": evidence.model_copy(update={"concerns": concerns}),
            "inherited_evidence": inherited,
            "review_items": review_items,
        }
    )


def _get_previous_round(history: RunHistory, closed_round: Round) -> Round:
    """Return the round before `closed_round`, without its evidence if that has proven an earlier goal."""
    spec = history.spec
    last_round = history.last_round
    heads = (last_round.head, closed_round.head)
    is_new_goal = last_round.number == spec.goal_start_round and spec.finished_commit in heads
    if not is_new_goal or (evidence := last_round.evidence) is None:
        return last_round
    remainder = Evidence(
        diff_stat=evidence.diff_stat, new_dependencies=evidence.new_dependencies, approved_items=evidence.approved_items
    )
    return last_round.model_copy(update={"evidence": remainder, "inherited_evidence": None, "review_items": ()})


def _drop_earlier_tests(spec: RunSpec, evidence: Evidence) -> Evidence:
    """Return `evidence` without the fail-to-pass tests of earlier goals, which a rebase has measured again."""
    earlier_tests = set(spec.rebase.earlier_tests if spec.rebase else ()).intersection(evidence.fail_to_pass)
    return evidence.model_copy(
        update={
            "fail_to_pass": tuple(name for name in evidence.fail_to_pass if name not in earlier_tests),
            "fail_to_pass_count": evidence.fail_to_pass_count - len(earlier_tests),
        }
    )


def _drop_changes(evidence: Evidence) -> Evidence:
    """Return `evidence` without the changes to tests and settings, which need no further review."""
    field_names = ("changed_tests", "changed_settings", "skipped_new_tests", "removed_new_tests")
    return evidence.model_copy(update=dict.fromkeys(field_names, ()))


def _add_inherited_evidence(measured: Evidence, inherited: Evidence) -> Evidence:
    merged = measured.merge_with(inherited)
    return merged.model_copy(
        update={
            "fail_to_pass_count": measured.fail_to_pass_count + inherited.fail_to_pass_count,
            "remaining_failures": measured.remaining_failures,
            "stale_files": measured.stale_files,
            "new_dependencies": measured.new_dependencies,
        }
    )
