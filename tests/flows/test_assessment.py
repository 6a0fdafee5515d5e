"""What follows from a report that the goal is met."""

from functools import partial

import pytest

from orchestrator.flows.next_action import get_next_action
from orchestrator.records.evidence import ChangedTest, DiffStat
from orchestrator.records.step import StepResult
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

PASS = partial(build_report_result, verdict="pass")
FAIL = partial(build_report_result, summary="Zero is wrong.", verdict="fail")
PASS_AS_REFACTORING = partial(PASS, behavior_change=False)


def stay_silent(step):
    return StepResult(step=step, commit=step.start_commit, error_message="it ended without calling Finish")


def simulate_claims(verify_head=PASS, history=None, changing_rounds=(1,), failed=0, **evidence_fields):
    """Run an agent that reports `done` in every round, and changes files in `changing_rounds`."""

    def execute_step(step):
        if step.role == "gate":
            fields = evidence_fields if step.round else {}
            return build_gate_result(step, build_gate_status(failed=failed), **fields)
        return (build_change_result if step.round in changing_rounds else build_report_result)(step, done=True)

    return simulate_run(history or create_history(), execute_step, verify_head=verify_head)


def summarize_run(run):
    """Return the state, the number of rounds, the number of verifier steps, and the kinds of the review items."""
    verifier_count = sum(step.role == "verifier" for step in run.steps)
    kinds = [item.kind for item in run.history.last_round.review_items]
    return run.outcome.state, len(run.rounds), verifier_count, kinds


def build_changed_tests(change_class):
    return {"changed_tests": [ChangedTest(name="test_a", change_class=change_class, reason="Needed.")]}


CASES = {
    "evidence and a pass": ({}, ("succeeded", 1, 1, [])),
    "a refactoring": ({"verify_head": PASS_AS_REFACTORING, "fail_to_pass": ()}, ("succeeded", 1, 1, [])),
    "a newly met check": ({"fail_to_pass": (), "newly_met_checks": ("lint",)}, ("succeeded", 1, 1, [])),
    "no evidence": ({"fail_to_pass": ()}, ("needs_review", 2, 1, ["no_evidence"])),
    "a fail": ({"verify_head": FAIL}, ("needs_review", 2, 1, ["verifier_failed"])),
    "silence": ({"verify_head": stay_silent}, ("needs_review", 2, 1, ["verifier_failed"])),
    "no change": ({"changing_rounds": ()}, ("needs_review", 1, 1, ["nothing_changed"])),
    "a reverted change": ({"diff_stat": DiffStat()}, ("needs_review", 1, 1, ["nothing_changed"])),
    "respecified": (build_changed_tests("respecified"), ("succeeded", 1, 1, [])),
    "weakened": (build_changed_tests("weakened"), ("needs_review", 1, 1, ["test_weakened"])),
    "a skipped new test": ({"skipped_new_tests": ("test_b",)}, ("needs_review", 1, 1, ["new_test_skipped"])),
    "base failures beside its own test": (
        {"failed": 1, "remaining_failures": ("test_b",), "has_own_tests": True},
        ("needs_review", 1, 1, ["tests_still_failing"]),
    ),
    "base failures that may be the goal": (
        {"failed": 1, "remaining_failures": ("test_b",)},
        ("needs_review", 2, 1, ["tests_still_failing"]),
    ),
    "other failures": ({"failed": 1}, ("exhausted", 5, 0, [])),
    "review off": ({"history": create_history(review=False)}, ("succeeded", 1, 0, [])),
    "review off, no evidence": (
        {"history": create_history(review=False), "fail_to_pass": ()},
        ("needs_review", 2, 0, ["no_evidence"]),
    ),
    "review off, respecified": (
        {"history": create_history(review=False), **build_changed_tests("respecified")},
        ("needs_review", 1, 0, ["test_respecified"]),
    ),
    "no evidence at the limit": (
        {"history": create_history(rounds=1), "fail_to_pass": ()},
        ("needs_review", 1, 1, ["no_evidence"]),
    ),
    "a fail at the limit": (
        {"history": create_history(rounds=1), "verify_head": FAIL},
        ("exhausted", 1, 1, ["verifier_failed"]),
    ),
    "no gate": ({"history": create_history(gate="none"), "changing_rounds": ()}, ("succeeded", 1, 0, [])),
}


@pytest.mark.parametrize(("arguments", "expected_summary"), CASES.values(), ids=CASES)
def test_outcome_of_a_claim(arguments, expected_summary):
    assert summarize_run(simulate_claims(**arguments)) == expected_summary


def test_repair_closes_the_verifiers_findings():
    def verify_head(step):
        return FAIL(step, findings=[{"description": "Zero."}]) if step.round == 1 else PASS(step)

    run = simulate_claims(verify_head, changing_rounds=(1, 2))

    assert summarize_run(run) == ("succeeded", 2, 2, [])
    assert [closed_round.evidence.concerns for closed_round in run.rounds] == [("verifier: Zero.",), ()]


def test_resume_sends_a_reviewed_run_back_to_the_agent():
    history = resume_history(simulate_claims(FAIL))

    run = simulate_claims(history=history, changing_rounds=())

    assert [step.role for step in run.steps] == ["solo", "verifier"]
    assert run.outcome.state == "succeeded"


def test_resume_before_the_verdict_needs_only_the_verifier():
    finished_run = simulate_claims()
    claim = finished_run.history.last_round.model_copy(update={"assessment": None})
    history = resume_history(finished_run).add_round(claim)

    run = simulate_claims(history=history)

    assert ([step.role for step in run.steps], run.outcome.state) == (["verifier"], "succeeded")


@pytest.mark.parametrize(
    ("changing_rounds", "fail_to_pass", "expected_kinds"),
    [((), (), ["nothing_changed"]), ((2,), (), ["no_evidence"]), ((2,), ("test_b",), [])],
)
def test_second_goal_needs_its_own_evidence(changing_rounds, fail_to_pass, expected_kinds):
    history = resume_history(simulate_claims(), goal="Do more.")
    spec = history.spec.model_copy(update={"goal_start_round": 1, "finished_commit": history.head})

    run = simulate_claims(PASS, history.model_copy(update={"spec": spec}), changing_rounds, fail_to_pass=fail_to_pass)

    assert (summarize_run(run)[3], run.history.last_round.evidence.fail_to_pass) == (expected_kinds, fail_to_pass)


def test_new_gate_keeps_the_review_and_its_items():
    history = resume_history(simulate_claims(removed_new_tests=("test_b",)))
    spec = history.spec.model_copy(update={"gate_revision": 1})

    run = simulate_claims(history=history.model_copy(update={"spec": spec}))

    assert summarize_run(run) == ("needs_review", 2, 0, ["new_test_removed"])


def test_round_is_stored_before_the_verifier_runs():
    finished_history = simulate_claims().history
    claim = finished_history.last_round.model_copy(update={"assessment": None})

    (step,) = get_next_action(finished_history.add_round(claim))

    assert (step.role, step.start_commit) == ("verifier", claim.delivered_commit)


def test_evidence_ranks_before_size():
    def execute_step(step):
        if step.role == "gate":
            return build_gate_result(step, build_gate_status(), fail_to_pass=("test_a",) if step.attempt == 2 else ())
        return build_change_result(step, line_count=100 * step.attempt, done=True)

    run = simulate_run(create_history(attempts=2), execute_step)

    assert "attempt 2 is the best" in run.rounds[0].reason


@pytest.mark.parametrize(("verify_head", "expected_state"), [(PASS, "succeeded"), (FAIL, "exhausted")])
def test_open_ended_benchmark_is_verified_at_the_limit(verify_head, expected_state):
    def execute_step(step):
        if step.role == "gate":
            return build_gate_result(step, build_gate_status(score=step.round, is_benchmark_met=bool(step.round)))
        return build_change_result(step)

    run = simulate_run(create_history(gate=BENCHMARK_GATE, rounds=2), execute_step, verify_head=verify_head)

    assert summarize_run(run)[:3] == (expected_state, 2, 1)


def test_exhausted_run_names_the_verifiers_objection():
    run = simulate_claims(FAIL, create_history(rounds=1))

    assert run.outcome.reason.endswith("gate met. The verifier failed it: Zero is wrong.")
