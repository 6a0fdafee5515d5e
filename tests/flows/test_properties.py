"""Invariants of every run, for any step results and any order of completion."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.flows.repair import MAX_REPAIR_COUNT
from orchestrator.flows.termination import STALL_ROUND_COUNT
from orchestrator.records.step import StepResult
from tests.harness.simulation import (
    ROLES,
    build_change_result,
    build_crash_result,
    build_gate_result,
    build_gate_status,
    build_report_result,
    create_history,
    simulate_run,
)

TEAM_ROLES = [name for name, role in ROLES.items() if role.team]


def create_random_executor(seed, attempts):
    """Return a function that gives each step a random result, determined by `seed` and the step's id."""

    def execute_step(step):
        generator = random.Random(f"{seed} {step.id}")
        if step.round and attempts > 1 and generator.random() < 0.05:
            return build_crash_result(step)
        if step.role == "gate":
            gate_status = build_gate_status(
                failed=generator.randrange(3), score=generator.random(), is_benchmark_met=True
            )
            accepted = not step.round or generator.random() < 0.5
            return build_gate_result(
                step,
                gate_status,
                accepted=accepted,
                has_improvement=generator.random() < 0.2,
                viable=accepted or generator.random() < 0.5,
                fail_to_pass=generator.choice([(), ("test_a",)]),
                skipped_new_tests=generator.choice([(), (), ("test_b",)]),
                remaining_failures=("test_c",) if gate_status.failed == 1 else (),
                has_own_tests=generator.random() < 0.5,
            )
        if generator.random() < 0.1:
            return StepResult(step=step, commit=step.start_commit, error_message="it ended without calling Finish")
        fields = {
            "done": generator.random() < 0.2,
            "blocked": "No way" if generator.random() < 0.03 else "",
            "steps": [{"role": role, "task": ""} for role in generator.choices(TEAM_ROLES, k=generator.randrange(4))],
            "verdict": generator.choice(["pass", "pass", "concerns", "reject", None]),
            "behavior_change": generator.random() < 0.5,
            "findings": [{"description": step.id}],
        }
        role = ROLES[step.role]
        build_result = build_change_result if role.can_edit and generator.random() < 0.8 else build_report_result
        report_fields = {name: fields[name] for name in role.result if name in fields}
        if step.role == "planner":
            report_fields["repair"] = generator.random() < 0.5
        if role.can_edit and generator.random() < 0.3:
            report_fields["test_changes"] = [{"path": step.id, "reason": ""}]
        result = build_result(step, **report_fields)
        return result.model_copy(update={"notes": generator.choice([None, step.id])})

    return execute_step


@pytest.mark.parametrize("mode", ["solo", "team", "evolve"])
@given(seed=st.integers(0, 10**6), rounds=st.integers(1, 14), attempts=st.integers(1, 3))
def test_run_invariants(mode, seed, rounds, attempts):
    start = create_history(mode=mode, rounds=rounds, attempts=attempts)
    execute_step = create_random_executor(seed, attempts)

    run = simulate_run(start, execute_step, verify_head=execute_step)

    results = {step.id: execute_step(step) for step in run.steps}
    assert len(results) == len(run.steps), "no step is paid for twice"
    assert 1 <= len(run.rounds) <= rounds
    is_met_by_commit = {closed_round.head: closed_round.head_status.met for closed_round in run.history.rounds}
    for previous_round, closed_round in zip(run.history.rounds, run.rounds, strict=False):
        steps = [results[step] for step in closed_round.steps if not step.endswith("verifier")]
        assert is_met_by_commit[closed_round.delivered_commit] >= is_met_by_commit[previous_round.delivered_commit], (
            "the branch never leaves a met gate"
        )
        assert closed_round.head == (closed_round.candidate if closed_round.accepted else previous_round.head)
        if closed_round.accepted:
            gate = steps[-1]
            assert (gate.verdict.accepted, gate.step.start_commit, gate.step.parent) == (
                True,
                closed_round.head,
                previous_round.head,
            )
            assert all(
                result.report.verdict in ("pass", "concerns") for result in steps if result.step.role == "reviewer"
            )
    if mode != "evolve":
        assert "0" * STALL_ROUND_COUNT not in "".join(
            str(int(closed_round.accepted)) for closed_round in run.rounds[:-1]
        )

    closing_results = [results[step.id] for step in run.steps if (step.attempt, step.role) == (0, "planner")]
    reached_round_limit = run.outcome.cause == "round_limit"
    assert len(closing_results) <= (mode == "team" and len(run.rounds) == rounds)
    assert closing_results or run.history.last_round.assessment or not (reached_round_limit and mode == "team")
    if run.outcome.state == "succeeded":
        last_round = run.history.last_round
        deciding_result = closing_results[0] if closing_results else results[last_round.steps[0]]
        assert (
            last_round.head_status.met
            and last_round.delivered_commit == last_round.head
            and deciding_result.report.done
        )
        assert closing_results or not last_round.rejected
        if mode != "evolve":
            evidence = last_round.evidence
            review = next(results[step.id] for step in reversed(run.steps) if step.role == "verifier")
            assert (review.step.start_commit, review.report.verdict) == (last_round.head, "pass")
            assert evidence.fail_to_pass or not review.report.behavior_change
            assert last_round.head != "base"
            assert not evidence.skipped_new_tests
    if run.outcome.state == "needs_review":
        assert run.history.last_round.review_items

    shuffled = simulate_run(start, execute_step, select_step=random.Random(seed).choice, verify_head=execute_step)
    assert (shuffled.rounds, shuffled.outcome) == (run.rounds, run.outcome)


@pytest.mark.parametrize("mode", ["solo", "team"])
@given(seed=st.integers(0, 10**6), attempts=st.integers(1, 3))
def test_repair_invariants(mode, seed, attempts):
    execute_step = create_random_executor(seed, attempts)

    run = simulate_run(create_history(mode=mode, rounds=12, attempts=attempts), execute_step, verify_head=execute_step)

    results = {step.id: execute_step(step) for step in run.steps}
    declarations_by_commit = {"base": set()}
    for result in results.values():
        declarations = set(result.report.test_changes if result.report else ())
        declarations_by_commit.setdefault(
            result.commit, declarations_by_commit[result.step.start_commit] | declarations
        )
    repair_count = 0
    for previous_round, closed_round in zip(run.history.rounds, run.rounds, strict=False):
        assert closed_round.parent == previous_round.head
        assert list(closed_round.notes_step_ids) == [
            step_id for step_id in closed_round.steps if results[step_id].notes and not step_id.endswith("verifier")
        ]
        if mode == "solo":
            is_rejected = previous_round.rejected or previous_round.assessment is not None
            repair_count = repair_count + 1 if is_rejected and repair_count < MAX_REPAIR_COUNT else 0
            assert closed_round.repaired_round == (previous_round.number if repair_count else None)
        start_commit = previous_round.head
        if closed_round.repaired_round is not None:
            repaired_round = run.history.rounds[closed_round.repaired_round]
            assert repaired_round.head == previous_round.head, "a repair never drops an accepted commit"
            assert mode == "solo" or (repaired_round.rejected and results[closed_round.steps[0]].report.repair)
            start_commit = repaired_round.candidate
        first_index = 0 if mode == "solo" else 1
        for step in run.steps:
            if step.attempt and (step.round, step.index) == (closed_round.number, first_index):
                assert step.start_commit == start_commit
    for step in run.steps:
        if step.role == "gate":
            assert declarations_by_commit[step.start_commit] <= set(step.declared_changes), "no declaration is lost"
