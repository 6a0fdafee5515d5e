"""Team mode: the planner chooses each round's chain of roles, and the gate evaluates their candidate."""

from dataclasses import replace

from orchestrator.flows.assessment import is_assessment_due
from orchestrator.flows.attempts import (
    AUXILIARY_ATTEMPT,
    Attempt,
    build_closed_round,
    require_result,
    run_attempts,
    select_best_attempt,
    truncate_summary,
)
from orchestrator.flows.repair import find_repairable_round
from orchestrator.flows.termination import check_crash, check_decision, check_round_limit, check_stall
from orchestrator.records.run import RunHistory
from orchestrator.records.step import RoleReport, Round, RunOutcome, Step, StepResult
from orchestrator.text import truncate_line

PLANNER_ROLE = "planner"
CLOSING_TASK = "No round is left, so nobody can work. Say whether the goal is met, and sum up the run."


def check_termination(history: RunHistory) -> Round | RunOutcome | None:
    """Return the run's outcome if it is over. At the round limit, the planner first assesses the last round."""
    if outcome := check_decision(history) or check_crash(history):
        return outcome
    action = check_round_limit(history)
    if isinstance(action, RunOutcome) and history.rounds_since_resume and not history.last_round.assessment:
        return _run_closing_step(history, action)
    return action or check_stall(history)


def run_round(history: RunHistory) -> Round:
    """Run the planner once, then its chain of roles and the gate in each attempt."""
    planning = Attempt(history, history.head).run_role(PLANNER_ROLE)
    plan = planning.results[0].report
    if plan is None or plan.blocked or not plan.steps:
        return build_closed_round(planning, plan)
    attempts = run_attempts(history, lambda number: _execute_plan(plan, replace(planning, number=number)).run_gate())
    best_attempt = select_best_attempt(attempts)
    # A planner that reports `done` ahead of its steps assumes that each of them is completed.
    is_complete = all(
        result.verdict or (result.report and not result.report.blocked) for result in best_attempt.results
    )
    return build_closed_round(best_attempt, plan if is_complete else None, attempts)


def _execute_plan(plan: RoleReport, attempt: Attempt) -> Attempt:
    # After a rejected rebase, the head has none of the run's work.
    is_repair = plan.repair or attempt.history.last_round.is_rebase
    repaired_round = find_repairable_round(attempt.history) if is_repair else None
    for index, assignment in enumerate(plan.steps):
        attempt = attempt.run_role(assignment.role, assignment.task, None if index else repaired_round)
        is_reviewer = "verdict" in attempt.history.spec.roles[assignment.role].result
        if is_reviewer and (reason := _get_rejection_reason(attempt.results[-1])):
            return attempt.reject(reason)
        if attempt.crash_reason:
            break
    if repaired_round and _bypasses_review(attempt, repaired_round):
        return attempt.reject(f"the files of round {repaired_round.number} are unchanged, and no review passed them")
    return attempt


def _bypasses_review(attempt: Attempt, repaired_round: Round) -> bool:
    """Return whether `attempt` would take files that never reached the gate there, with no change and no verdict."""
    is_unchanged = attempt.candidate == repaired_round.candidate
    has_verdict = any(report.verdict for report in attempt.reports)
    return repaired_round.candidate_status is None and is_unchanged and not has_verdict


def _get_rejection_reason(review: StepResult) -> str:
    """Return why `review` rejects the candidate, or "" if it does not."""
    if review.report is None or review.report.verdict is None:
        return f"the {review.step.role} gave no verdict"
    if review.report.verdict in ("pass", "concerns"):
        return ""
    return f"the {review.step.role} rejected it: {truncate_line(review.report.summary, 300)}"


def _run_closing_step(history: RunHistory, default_outcome: RunOutcome) -> Round | RunOutcome:
    """Let the planner assess the last round. It works first in a round, so it has not seen that one's result."""
    step = Step(
        round=history.last_round.number,
        role=PLANNER_ROLE,
        attempt=AUXILIARY_ATTEMPT,
        start_commit=history.head,
        parent=history.head,
        task=CLOSING_TASK,
    )
    if (report := require_result(history, step).report) is None:
        return default_outcome
    head_status = history.last_round.head_status
    assessment = f"the planner's final summary: {truncate_summary(history, report.blocked or report.summary)}"
    is_done = report.done and not report.blocked
    claim = history.last_round.model_copy(update={"done": True, "closing_summary": assessment})
    if is_done and is_assessment_due(history.add_round(claim)):
        return claim
    if is_done and head_status.met:
        return RunOutcome(state="succeeded", reason=f"{head_status}; {assessment}")
    return default_outcome.model_copy(update={"reason": f"{default_outcome.reason}; {assessment}"})
