"""Which commit each round starts from after a rejection."""

import pytest

from orchestrator.records.evidence import DeclaredChange
from tests.harness.simulation import (
    build_change_result,
    build_gate_result,
    build_gate_status,
    build_report_result,
    create_history,
    resume_history,
    simulate_run,
)

DECLARATION = DeclaredChange(path="test_old.py", reason="It is obsolete.")


def reject_every_change(step):
    if step.role == "gate":
        return build_gate_result(step, build_gate_status(failed=1), accepted=not step.parent)
    if step.role == "planner":
        return build_report_result(step, steps=[{"role": "builder", "task": ""}], repair=step.round == 3)
    return build_change_result(step, test_changes=[DECLARATION] if step.round == 1 else [])


def list_repaired_rounds(run):
    return [closed_round.repaired_round for closed_round in run.rounds]


def update_spec(history, **changes):
    return history.model_copy(update={"spec": history.spec.model_copy(update=changes)})


@pytest.mark.parametrize(
    ("mode", "expected_rounds"),
    [("solo", [None, 1, 2, None, 4]), ("team", [None, None, 2, None, None]), ("evolve", [None] * 5)],
)
def test_repairs_after_rejections_by_the_gate(mode, expected_rounds):
    run = simulate_run(create_history(mode=mode, rounds=5), reject_every_change)

    assert list_repaired_rounds(run) == expected_rounds


def test_failures_by_the_verifier_count_as_failed_repairs():
    def accept_every_change(step):
        if step.role == "gate":
            return build_gate_result(step, build_gate_status())
        return build_change_result(step, done=True)

    run = simulate_run(
        create_history(rounds=5),
        accept_every_change,
        verify_head=lambda step: build_report_result(step, verdict="fail"),
    )

    assert list_repaired_rounds(run) == [None, 1, 2, None, 4]


@pytest.mark.parametrize("mode", ["solo", "team"])
def test_run_of_format_1_has_no_repairs(mode):
    history = update_spec(create_history(mode=mode, rounds=3), has_evidence_rules=False)

    assert list_repaired_rounds(simulate_run(history, reject_every_change)) == [None] * 3


@pytest.mark.parametrize(
    ("spec_changes", "expected_rounds"),
    [({}, [None, 1]), ({"goal_start_round": 1}, [None, None, 2]), ({"gate_revision": 1}, [None, None, None])],
    ids=["more rounds", "new goal", "new gate"],
)
def test_repair_after_resume(spec_changes, expected_rounds):
    history = resume_history(simulate_run(create_history(rounds=1), reject_every_change), rounds=2)

    run = simulate_run(update_spec(history, **spec_changes), reject_every_change)

    assert list_repaired_rounds(run) == expected_rounds


def test_declarations_last_as_long_as_the_rejected_files():
    run = simulate_run(create_history(rounds=4), reject_every_change)

    declarations = [step.declared_changes for step in run.steps if step.role == "gate" and step.round]
    assert declarations == [(DECLARATION,)] * 3 + [()]


def test_repair_that_restores_the_head_drops_the_declarations():
    def restore_head_in_round_2(step):
        result = reject_every_change(step)
        return result.model_copy(update={"commit": "base"}) if step.round == 2 else result

    run = simulate_run(create_history(rounds=3), restore_head_in_round_2)

    assert list_repaired_rounds(run) == [None, 1, None]
    assert run.history.declared_changes == ()


@pytest.mark.parametrize(("second_role", "is_accepted"), [("searcher", False), ("reviewer", True), ("builder", True)])
def test_files_that_a_reviewer_rejected_need_a_change_or_a_verdict(second_role, is_accepted):
    def execute_step(step):
        if step.role == "gate":
            return build_gate_result(step, build_gate_status())
        if step.role == "planner":
            roles = ("builder", "reviewer") if step.round == 1 else (second_role,)
            return build_report_result(step, steps=[{"role": role, "task": ""} for role in roles], repair=True)
        if step.role == "reviewer":
            return build_report_result(step, verdict="reject" if step.round == 1 else "pass")
        return build_change_result(step) if step.role == "builder" else build_report_result(step)

    run = simulate_run(create_history(mode="team", rounds=2), execute_step)

    assert [closed_round.accepted for closed_round in run.rounds] == [False, is_accepted]
