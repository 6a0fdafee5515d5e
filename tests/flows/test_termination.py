"""The termination of solo and team runs."""

import pytest

from orchestrator.flows.next_action import get_next_action
from orchestrator.records.step import RunOutcome
from orchestrator.records.verdict import CheckStatus, GateStatus
from tests.harness.simulation import (
    BENCHMARK_GATE,
    build_change_result,
    build_gate_result,
    build_gate_status,
    build_report_result,
    create_history,
    resume_history,
    simulate_run,
)

pytestmark = pytest.mark.parametrize("mode", ["solo", "team"])


def create_executor(run_gate, **decision):
    """Return an executor that changes a file in every round. The deciding role reports `decision`."""

    def execute_step(step):
        if step.role == "planner":
            return build_report_result(step, steps=[{"role": "builder", "task": "Build"}], **decision)
        if step.role == "gate":
            return run_gate(step)
        return build_change_result(step, **decision) if step.role == "solo" else build_change_result(step)

    return execute_step


def test_done_ends_the_run_only_once_the_head_meets_the_gate(mode):
    run = simulate_run(
        create_history(mode=mode),
        create_executor(
            lambda step: build_gate_result(step, build_gate_status(failed=3 - step.round), has_improvement=True),
            done=True,
        ),
    )

    assert (run.outcome.state, len(run.rounds)) == ("succeeded", 3)


def test_done_in_a_rejected_round_is_ignored(mode):
    run = simulate_run(
        create_history(mode=mode),
        create_executor(lambda step: build_gate_result(step, build_gate_status(), accepted=step.round != 1), done=True),
    )

    assert (run.outcome.state, [closed_round.done for closed_round in run.rounds]) == ("succeeded", [False, True])


def test_met_gate_without_done_does_not_succeed(mode):
    run = simulate_run(
        create_history(mode=mode, rounds=3), create_executor(lambda step: build_gate_result(step, build_gate_status()))
    )

    assert (run.outcome.state, len(run.rounds)) == ("exhausted", 3)
    assert run.outcome.cause == "round_limit"


def test_a_blocked_deciding_role_ends_the_run_with_its_reason(mode):
    run = simulate_run(
        create_history(mode=mode),
        create_executor(
            lambda step: build_gate_result(step, build_gate_status(failed=1)), blocked="The tests disagree"
        ),
    )

    assert (run.outcome.state, len(run.rounds)) == ("exhausted", 1)
    assert "The tests disagree" in run.outcome.reason


def test_five_rounds_in_a_row_with_no_accepted_change_stall_the_run(mode):
    execute_step = create_executor(
        lambda step: build_gate_result(
            step, build_gate_status(failed=1), accepted=step.round in (0, 4), has_improvement=True
        )
    )

    run = simulate_run(create_history(mode=mode), execute_step)

    assert len(run.rounds) == 9
    assert "no accepted change in 5 rounds" in run.outcome.reason


def run_gate_with_one_improvement(step):
    return build_gate_result(step, build_gate_status(failed=1), has_improvement=step.round == 2)


def test_five_rounds_without_improvement_stall_the_run(mode):
    run = simulate_run(create_history(mode=mode), create_executor(run_gate_with_one_improvement))

    assert len(run.rounds) == 7
    assert "no improvement in 5 rounds" in run.outcome.reason


def test_resume_resets_the_stall_count(mode):
    execute_step = create_executor(run_gate_with_one_improvement)
    run = simulate_run(create_history(mode=mode), execute_step)

    assert len(simulate_run(resume_history(run), execute_step).rounds) == len(run.rounds) + 5


def test_unmeasurable_check_does_not_stall_the_run(mode):
    unmet = GateStatus(checks=[CheckStatus(kind="command", line="make", met=False)])

    assert (
        len(
            simulate_run(
                create_history(mode=mode, rounds=8), create_executor(lambda step: build_gate_result(step, unmet))
            ).rounds
        )
        == 8
    )


@pytest.mark.parametrize(("better", "state"), [(True, "succeeded"), (False, "exhausted")])
def test_benchmark_without_target_succeeds_if_improved(mode, better, state):
    def run_gate(step):
        is_improved = better and step.round == 1
        return build_gate_result(
            step,
            build_gate_status(score=step.round, is_benchmark_met=is_improved),
            accepted=is_improved or not step.round,
            has_improvement=is_improved,
        )

    assert (
        simulate_run(create_history(mode=mode, gate=BENCHMARK_GATE), create_executor(run_gate)).outcome.state == state
    )


def test_resume_at_the_round_limit_starts_no_step(mode):
    run = simulate_run(
        create_history(mode=mode, rounds=1), create_executor(lambda step: build_gate_result(step, build_gate_status()))
    )

    assert isinstance(get_next_action(resume_history(run).model_copy(update={"results": {}})), RunOutcome)


def test_the_branch_stays_at_the_last_met_commit_while_new_tests_fail(mode):
    run = simulate_run(
        create_history(mode=mode, rounds=4),
        create_executor(lambda step: build_gate_result(step, build_gate_status(failed=step.round in (2, 3)))),
    )

    heads = [closed_round.head for closed_round in run.rounds]
    assert [closed_round.delivered_commit for closed_round in run.rounds] == [heads[0], heads[0], heads[0], heads[3]]
    assert len(set(heads)) == 4


def test_with_no_gate_the_whole_summary_is_kept(mode):
    report = "A long review. " * 1000

    run = simulate_run(
        create_history(mode=mode, gate="none"),
        lambda step: (
            build_report_result(step, report, done=True) if step.round else build_gate_result(step, GateStatus())
        ),
    )

    assert (run.outcome.state, run.rounds[0].summary) == ("succeeded", report)


def test_stop_during_a_blocked_round_ends_as_stopped(mode):
    executor = create_executor(lambda step: build_gate_result(step, build_gate_status(failed=1)), blocked="No key")
    history = simulate_run(create_history(mode=mode), executor).history

    run = simulate_run(history.model_copy(update={"is_stop_requested": True}), executor)

    assert (run.outcome.state, [step.role for step in run.steps]) == ("stopped", ["gate"])
    assert run.outcome.reason.endswith("the agent is blocked: No key")
