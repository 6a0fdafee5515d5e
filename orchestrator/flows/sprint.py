"""Sprint mode: plan, build, evaluate. A failed try is the start of the next; a passed one is the sprint's commit."""

from dataclasses import replace

from orchestrator.flows.attempts import Attempt, build_closed_round, run_attempts, select_best_attempt
from orchestrator.flows.findings import list_open_findings
from orchestrator.flows.termination import check_crash, check_decision
from orchestrator.records.run import RunHistory
from orchestrator.records.step import RoleReport, Round, RunOutcome
from orchestrator.text import format_count, truncate_line

PLANNER_ROLE = "sprint-planner"
GENERATOR_ROLE = "generator"
EVALUATOR_ROLE = "evaluator"
PLAN_FILE = "plan.md"
CONTRACT_FILE = "sprint-contract.md"


def count_passed_sprints(history: RunHistory) -> int:
    """Return how many sprints have passed toward the present goal."""
    return sum(closed_round.accepted for closed_round in history.goal_rounds)


def count_sprint_tries(history: RunHistory) -> int:
    """Return how many tries the open sprint has used."""
    rounds = history.goal_rounds
    return next((index for index, closed_round in enumerate(reversed(rounds)) if closed_round.accepted), len(rounds))


def get_sprint_number(history: RunHistory) -> int:
    """Return the number of the open sprint, counted over all of the run's goals and the project's earlier runs."""
    own_count = sum(closed_round.accepted and not closed_round.is_remeasurement for closed_round in history.rounds[1:])
    return history.spec.earlier_sprint_count + own_count + 1


def check_termination(history: RunHistory) -> RunOutcome | None:
    """Return the run's outcome if it is over."""
    scenario = history.spec.scenario
    last_round = history.last_round
    passed_count = count_passed_sprints(history)
    is_done = bool(history.rounds_since_resume) and last_round.done
    # After `resume` has changed the gate or the files, sprints that have passed may no longer meet it.
    if passed_count and last_round.head_status.met and (passed_count >= scenario.sprints or is_done):
        reason = f"{format_count(passed_count, 'sprint')} passed"
        if is_done:
            reason += "; the planner says the goal is met"
        return RunOutcome(state="succeeded", reason=reason)
    if is_done:
        return RunOutcome(state="exhausted", reason="the planner says the goal is met, but no sprint has shown it")
    if outcome := check_crash(history) or check_decision(history):
        return outcome
    if (try_count := count_sprint_tries(history)) >= scenario.rounds:
        reason = f"sprint {get_sprint_number(history)} has not passed in {format_count(try_count, 'round')}"
        return RunOutcome(state="exhausted", reason=f"{reason}: {last_round.reason}", cause="round_limit")
    return None


def run_round(history: RunHistory) -> Round:
    """Run the planner once, then the generator, the evaluator and the gate in each attempt."""
    planning = Attempt(history, history.last_round.candidate).run_role(PLANNER_ROLE)
    plan = planning.results[-1].report
    if plan is None or plan.blocked:
        return build_closed_round(planning.reject("there is no contract to build"), plan)
    # After a failed try, or with a first contract, `done` only means that this sprint is the last.
    has_nothing_to_build = count_passed_sprints(history) or planning.candidate == history.head
    if plan.done and planning.parent == history.head and has_nothing_to_build:
        unchanged_result = planning.results[-1].model_copy(update={"commit": history.head})
        closed_round = build_closed_round(replace(planning, results=(unchanged_result,)), plan)
        return closed_round.model_copy(update={"reason": "the planner sees no need for another sprint"})
    attempts = run_attempts(history, lambda number: _build_and_evaluate(replace(planning, number=number)))
    best_attempt = select_best_attempt(attempts)
    closed_round = build_closed_round(best_attempt, plan, attempts)
    # Each evaluation covers the whole app, so its findings replace those of the previous one.
    findings = list_open_findings((), best_attempt.results)
    if not closed_round.accepted:
        return closed_round.model_copy(update={"findings": findings or history.last_round.findings})
    reason = f"sprint {get_sprint_number(history)} passed"
    if history.spec.scenario.gate:
        reason += f"; {closed_round.reason}"
    return closed_round.model_copy(update={"findings": findings, "reason": reason})


def _build_and_evaluate(planning: Attempt) -> Attempt:
    head = planning.history.head
    built = planning.run_role(GENERATOR_ROLE)
    if (report := built.results[-1].report) and report.blocked:
        return built.reject(f"the generator is blocked: {truncate_line(report.blocked, 400)}")
    if built.crash_reason or built.candidate == head:
        return built.reject("nothing was built")
    evaluated = built.run_role(EVALUATOR_ROLE)
    # The gate compares with the head, so that a failed try cannot bring in an unchecked change.
    gated = replace(evaluated, parent=head).run_gate()
    reasons = (_get_evaluation_failure(evaluated.results[-1].report), _get_gate_failure(gated))
    return replace(gated, parent=planning.parent, rejection_reason="; ".join(filter(None, reasons)))


def _get_evaluation_failure(report: RoleReport | None) -> str:
    if report is None or report.verdict is None:
        return "the evaluator gave no verdict"
    return "" if report.verdict == "pass" else f"the sprint fails: {truncate_line(report.summary, 200)}"


def _get_gate_failure(attempt: Attempt) -> str:
    if attempt.verdict is None:
        return "the gate could not run"
    return "" if attempt.verdict.accepted and attempt.verdict.gate_status.met else attempt.verdict.reason
