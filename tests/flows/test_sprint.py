"""The sprint flow, with simulated step results."""

from hypothesis import given
from hypothesis import strategies as st

from orchestrator.flows.next_action import get_next_action
from orchestrator.records.run import RepositoryOrigin, RunHistory, RunSpec
from orchestrator.records.step import RoleReport, Round, RunOutcome, StepResult
from orchestrator.records.verdict import CheckStatus, GateStatus, GateVerdict
from orchestrator.scenario import Scenario


def create_sprint_history(**scenario_keys):
    scenario = Scenario(goal="Build it.", mode="sprint", **scenario_keys)
    return RunHistory(
        spec=RunSpec(
            id="run", scenario=scenario, roles={}, origin=RepositoryOrigin(location="", base="0", boundary="0")
        )
    )


def simulate_sprints(history, get_overrides=lambda step: {}):
    """Run the flow to its end. `get_overrides` returns the keyword arguments of `build_step_result` for a step."""
    steps = []
    while not isinstance(action := get_next_action(history), RunOutcome):
        if isinstance(action, Round):
            history = RunHistory(spec=history.spec, rounds=(*history.rounds, action))
            continue
        steps += action
        results = history.results | {step.id: build_step_result(step, **get_overrides(step)) for step in action}
        history = history.model_copy(update={"results": results, "open_step_ids": frozenset(results)})
    return history, action, steps


def build_step_result(step, *, is_unchanged=False, met=True, **fields):
    if step.role == "gate":
        gate_status = GateStatus(checks=(CheckStatus(kind="command", line="check", met=met),))
        verdict = GateVerdict(accepted=True, reason=str(gate_status), gate_status=gate_status)
        return StepResult(step=step, commit=step.start_commit, verdict=verdict)
    is_evaluator = step.role == "evaluator"
    report = RoleReport(**{"summary": "Work", "verdict": "pass" if is_evaluator else None} | fields)
    return StepResult(step=step, commit=step.start_commit if is_unchanged or is_evaluator else step.id, report=report)


def override_step(role, round_number, **fields):
    return lambda step: fields if (step.role, step.round) == (role, round_number) else {}


@given(st.lists(st.tuples(st.sampled_from(["pass", "fail", None]), st.booleans()), min_size=9, max_size=9))
def test_sprint_invariants(tries):
    def get_overrides(step):
        verdict, met = tries[step.round - 1]
        return {"evaluator": {"verdict": verdict}, "gate": {"met": met}}.get(step.role, {})

    history, outcome, steps = simulate_sprints(create_sprint_history(sprints=3, rounds=3), get_overrides)

    passes = [result == ("pass", True) for result in tries[: history.last_round.number]]
    assert [closed_round.accepted for closed_round in history.rounds[1:]] == passes
    assert (sum(passes) == 3) if outcome.state == "succeeded" else (passes[-3:] == [False] * 3)
    for step in steps[1:]:
        previous_round = history.rounds[step.round - 1]
        assert step.parent == previous_round.head
        assert step.index or step.start_commit == previous_round.candidate
    assert history.last_round.delivered_commit == next(
        closed_round.candidate for closed_round in reversed(history.rounds) if closed_round.accepted
    )


def test_the_planner_ends_the_run_early_once_a_sprint_has_passed():
    history, outcome, _ = simulate_sprints(
        create_sprint_history(sprints=5), override_step("sprint-planner", 2, done=True)
    )

    assert outcome.state == "succeeded"
    assert history.last_round.roles == ["sprint-planner"]
    assert history.last_round.delivered_commit == history.last_round.candidate == "1.1.1.generator"


def test_done_without_a_passed_sprint_does_not_succeed():
    _, outcome, steps = simulate_sprints(
        create_sprint_history(), override_step("sprint-planner", 1, done=True, is_unchanged=True)
    )

    assert outcome.state == "exhausted"
    assert steps[-1].role == "sprint-planner"


def test_done_does_not_accept_a_failed_try():
    def get_overrides(step):
        return {"done": True} if step.role == "sprint-planner" else override_step("evaluator", 1, verdict="fail")(step)

    history, outcome, _ = simulate_sprints(create_sprint_history(sprints=5), get_overrides)

    assert [closed_round.accepted for closed_round in history.rounds[1:]] == [False, True]
    assert outcome.state == "succeeded"


def test_blocked_generator_returns_control_to_the_planner():
    history, _, _ = simulate_sprints(create_sprint_history(), override_step("generator", 1, blocked="No GPU"))

    assert history.rounds[1].roles == ["sprint-planner", "generator"]
    assert history.rounds[2].roles[0] == "sprint-planner"


def test_blocked_planner_ends_the_run():
    get_overrides = override_step("sprint-planner", 1, blocked="Buy a GPU")

    history, outcome, _ = simulate_sprints(create_sprint_history(), get_overrides)

    assert history.last_round.roles == ["sprint-planner"]
    assert (outcome.state, outcome.reason) == ("exhausted", "the agent is blocked: Buy a GPU")


def test_passing_attempt_of_a_shared_plan_is_selected():
    def get_overrides(step):
        return {"verdict": "fail"} if step.role == "evaluator" and step.attempt != 2 else {}

    history, _, steps = simulate_sprints(create_sprint_history(attempts=3), get_overrides)

    assert [step.role for step in steps].count("sprint-planner") == 1
    assert history.head == "1.2.1.generator"
