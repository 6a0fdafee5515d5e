"""The selection among parallel attempts."""

import pytest

from orchestrator.flows.next_action import get_next_action
from orchestrator.records.run import RunHistory
from orchestrator.records.verdict import CheckStatus, GateStatus, Metric
from tests.harness.simulation import (
    build_change_result,
    build_crash_result,
    build_gate_result,
    build_gate_status,
    build_report_result,
    create_history,
    resume_history,
    simulate_run,
)

RANKING_CRITERIA = ["accepted", "checks", "tests", "hidden tests", "metric", "diff"]


def simulate_attempts(*attempts, rounds=1):
    """Simulate a run in which each of `attempts` produces one attempt's result. The gate rejects the tree `bad`."""

    def execute_step(step):
        if step.role == "gate":
            return build_gate_result(step, build_gate_status(), accepted=not step.start_commit.startswith("bad"))
        return attempts[step.attempt - 1](step)

    return simulate_run(create_history(attempts=len(attempts), rounds=rounds), execute_step)


def test_attempts_start_concurrently_from_the_head():
    base = simulate_attempts(build_change_result).history.rounds[0]

    steps = get_next_action(RunHistory(spec=create_history(attempts=50).spec, rounds=[base]))

    assert (len({step.id for step in steps}), {step.start_commit for step in steps}) == (50, {"base"})


@pytest.mark.parametrize("deciding_criterion", RANKING_CRITERIA)
@pytest.mark.parametrize("winner", [1, 2])
def test_each_criterion_outranks_later_criteria(deciding_criterion, winner):
    def execute_step(step):
        def is_better_in(criterion):
            offset = RANKING_CRITERIA.index(criterion) - RANKING_CRITERIA.index(deciding_criterion)
            return offset < 0 or (offset == 0) == (step.attempt == winner)

        if step.role == "solo":
            return build_change_result(step, line_count=1 if is_better_in("diff") else 9)
        metric = Metric(value=1 if is_better_in("metric") else 9)
        checks = [
            CheckStatus(kind="test", line="hidden", met=False, hidden_failed=1 if is_better_in("hidden tests") else 9),
            CheckStatus(kind="test", line="test", met=False, passed=9 if is_better_in("tests") else 1),
            CheckStatus(kind="benchmark", line="bench", met=is_better_in("checks"), metric=metric),
        ]
        return build_gate_result(step, GateStatus(checks=checks), accepted=is_better_in("accepted"))

    assert simulate_run(create_history(attempts=2, rounds=1), execute_step).rounds[0].steps[0] == f"1.{winner}.0.solo"


def test_failed_attempts_do_not_fail_the_round():
    run = simulate_attempts(
        build_crash_result,
        lambda step: build_report_result(step, blocked="Too hard"),
        lambda step: build_change_result(step, done=True),
    )

    assert run.outcome.state == "succeeded"
    assert "attempt 3 is the best of 3 (1 accepted, 1 failed)" in run.rounds[0].reason


def test_round_is_blocked_only_if_every_attempt_is():
    def report_blocked(step):
        return build_change_result(step, blocked="Too hard")

    assert len(simulate_attempts(report_blocked, build_report_result, rounds=2).rounds) == 2
    assert "Too hard" in simulate_attempts(report_blocked, report_blocked, rounds=2).outcome.reason


def test_done_without_change_outranks_rejected_change_on_met_gate():
    run = simulate_attempts(
        lambda step: build_change_result(step, "bad"), lambda step: build_report_result(step, done=True)
    )

    assert (run.outcome.state, run.rounds[0].outcome) == ("needs_review", "unchanged")


def test_run_fails_if_every_attempt_crashes():
    run = simulate_attempts(build_crash_result, build_crash_result, rounds=9)

    assert (run.outcome.state, len(run.rounds)) == ("failed", 1)
    assert "the disk is full" in run.outcome.reason


def test_resume_restarts_crashed_attempts():
    run = simulate_attempts(build_crash_result, build_crash_result, rounds=9)

    assert len(get_next_action(resume_history(run))) == 2
