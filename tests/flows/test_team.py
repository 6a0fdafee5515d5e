"""A team's rounds, its findings and its closing step."""

import pytest

from orchestrator.flows.findings import MAX_FINDING_COUNT
from orchestrator.records.step import StepResult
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


def create_team_executor(plans, failed=0, closing=None, decision=None, **executors):
    """Return an executor whose planner assigns the roles in `plans[n - 1]` in round n. `executors` override roles."""

    def execute_step(step):
        if step.role in executors:
            return executors[step.role](step)
        if step.role == "gate":
            return build_gate_result(step, build_gate_status(failed=failed))
        if step.role != "planner":
            return (
                build_change_result(step)
                if step.role in ("builder", "tester")
                else build_report_result(step, verdict="pass")
            )
        if step.attempt == 0:
            return build_report_result(step, "That was all", **closing or {})
        steps = [{"role": role, "task": f"Be a {role}"} for role in plans[step.round - 1].split()]
        return build_report_result(step, steps=steps, **(decision or {}).get(step.round, {}))

    return execute_step


def simulate_team(*plans, attempts=1, **options):
    return simulate_run(
        create_history(mode="team", rounds=len(plans), attempts=attempts), create_team_executor(plans, **options)
    )


def test_each_step_starts_from_the_previous_commit():
    _, planner, builder, critic, tester, gate, _ = simulate_team("builder critic tester").steps

    assert (planner.start_commit, builder.start_commit) == ("base", "base")
    assert critic.start_commit == tester.start_commit == build_change_result(builder).commit
    assert (gate.start_commit, gate.parent) == (build_change_result(tester).commit, "base")
    assert (tester.task, tester.previous_step_ids) == ("Be a tester", (planner.id, builder.id, critic.id))


def test_a_round_that_changes_no_file_needs_no_gate():
    assert simulate_team("critic innovator searcher").list_roles(1) == ["planner", "critic", "innovator", "searcher"]


@pytest.mark.parametrize(
    ("reviewer", "reason"),
    [
        (lambda step: build_report_result(step, "It cheats", verdict="reject"), "the reviewer rejected it: It cheats"),
        (lambda step: build_report_result(step, "PASS"), "the reviewer gave no verdict"),
        (
            lambda step: StepResult(step=step, commit=step.start_commit, error_message="the model refused"),
            "gave no verdict",
        ),
        (build_crash_result, "gave no verdict"),
    ],
)
def test_review_without_approval_rejects_the_round_immediately(reviewer, reason):
    run = simulate_team("builder reviewer tester", reviewer=reviewer, decision={1: {"done": True}})

    assert run.list_roles(1) == ["planner", "builder", "reviewer"]
    assert (run.rounds[0].rejected, run.rounds[0].done, run.history.head) == (True, False, "base")
    assert reason in run.rounds[0].reason


def test_concerns_do_not_reject_the_round():
    assert (
        simulate_team("builder reviewer", reviewer=lambda step: build_report_result(step, verdict="concerns"))
        .rounds[0]
        .accepted
    )


def test_blocked_builder_only_invalidates_done():
    run = simulate_team(
        "builder",
        "tester",
        builder=lambda step: build_report_result(step, blocked="No API"),
        decision={1: {"done": True}},
    )

    assert (len(run.rounds), run.rounds[0].blocked, run.rounds[0].done) == (2, "", False)


@pytest.mark.parametrize(
    ("failed", "done", "state"), [(0, True, "succeeded"), (0, False, "exhausted"), (1, True, "exhausted")]
)
def test_after_the_last_round_the_planner_gets_one_closing_step(failed, done, state):
    run = simulate_team(
        "builder", "builder", failed=failed, closing={"done": done, "steps": [{"role": "builder", "task": "?"}]}
    )

    *_, gate, closing = (step for step in run.steps if step.role != "verifier")
    assert (closing.role, closing.start_commit, gate.role) == ("planner", run.history.head, "gate")
    assert (run.outcome.state, len(run.rounds)) == (state, 2)
    assert "That was all" in run.outcome.reason


def test_a_run_that_was_given_more_rounds_gets_another_closing_step():
    resumed = simulate_run(
        resume_history(simulate_team("builder"), rounds=2),
        create_team_executor(["builder", "tester"], closing={"done": True}),
    )

    assert [step.role for step in resumed.steps] == ["planner", "tester", "gate", "planner", "verifier"]
    assert resumed.outcome.state == "succeeded"


def test_attempts_share_one_plan():
    def review_attempt(step):
        return build_report_result(step, verdict="pass" if step.attempt == 2 else "reject")

    run = simulate_team("builder reviewer", attempts=3, reviewer=review_attempt)

    assert [run.list_roles(1).count(role) for role in ("planner", "builder", "gate")] == [1, 3, 1]
    assert run.rounds[0].steps == ("1.1.0.planner", "1.2.1.builder", "1.2.2.reviewer", "1.2.3.gate")


def create_critic(*findings_by_round):
    return lambda step: build_report_result(
        step, findings=[{"description": description} for description in findings_by_round[step.round - 1].split()]
    )


def list_open_findings(run):
    return [" ".join(finding.description for finding in closed_round.findings) for closed_round in run.rounds]


def test_findings_stay_open_until_the_planner_resolves_them():
    run = simulate_team("critic", "builder", "", critic=create_critic("a b c"), decision={3: {"resolved": [1, 3, 99]}})

    assert list_open_findings(run) == ["a b c", "a b c", "b"]


def test_critic_closes_findings_only_after_a_change():
    run = simulate_team("critic", "critic", "builder critic", critic=create_critic("a b", "c a", "b"))

    assert list_open_findings(run) == ["a b", "a b c", "b"]


def test_a_finding_whose_fix_is_rejected_stays_open():
    def reject_candidate(step):
        return build_gate_result(step, build_gate_status(), accepted=not step.round)

    run = simulate_team(
        "critic",
        "builder critic",
        critic=create_critic("a", "b"),
        gate=reject_candidate,
        decision={2: {"resolved": [1]}},
    )

    assert list_open_findings(run) == ["a", "a b"]


def test_finding_limit_prefers_severity_then_recency():
    findings = [{"description": str(index), "severity": "low" if index else " High"} for index in range(100)]

    open_findings = (
        simulate_team("critic", critic=lambda step: build_report_result(step, findings=findings)).rounds[0].findings
    )

    assert [int(finding.description) for finding in open_findings] == [0, *range(101 - MAX_FINDING_COUNT, 100)]


@pytest.mark.parametrize("proposals", ["idea: Sort", ["idea: Sort"], [{"idea": "Sort"}]])
def test_proposals_persist_in_any_format(proposals):
    run = simulate_team("innovator", "builder", innovator=lambda step: build_report_result(step, proposals=proposals))

    assert run.rounds[1].proposals == ("idea: Sort",)
