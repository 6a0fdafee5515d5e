"""The initial prompts of simulated runs."""

from types import SimpleNamespace

import pytest

from orchestrator.steps.prompts import PromptSection, build_initial_prompt
from tests.harness.simulation import (
    build_change_result,
    build_gate_result,
    build_gate_status,
    build_report_result,
    create_history,
    simulate_run,
)

GATE = [{"test": "test"}, {"benchmark": "bench", "metric": "score", "better": "higher"}]
LONG_TEXT = "word " * 2000
GENERATOR_CLAIM = "Everything works"
GATE_OUTPUT = "Traceback with source code"


def build_verbose_result(step):
    """Return a result with long texts that differ from step to step."""
    if step.role == "gate":
        status = build_gate_status(failed=1, score=step.round)
        return build_gate_result(step, status, accepted=step.round % 3 != 1, has_improvement=True, viable=True)
    fields_by_role = {
        "planner": {"steps": [{"role": role, "task": "Work"} for role in ("critic", "innovator", "builder")]},
        "critic": {"findings": [{"description": f"{step.id} {number} {LONG_TEXT}"} for number in range(3)]},
        "innovator": {"proposals": [LONG_TEXT] * 12},
    }
    if step.role in fields_by_role:
        return build_report_result(step, summary=LONG_TEXT, **fields_by_role[step.role])
    return build_change_result(step, summary=LONG_TEXT)


def build_failed_sprint_result(step):
    if step.role == "gate":
        return build_gate_result(step, build_gate_status(), output=GATE_OUTPUT)
    if step.role == "evaluator":
        return build_report_result(step, verdict="fail")
    return build_change_result(step, summary=GENERATOR_CLAIM if step.role == "generator" else "Plan")


def build_prompt(simulation, step, build_result, extra_sections=None):
    """Return the initial prompt of `step`, in a simulation whose results came from `build_result`."""
    steps_by_id = {step.id: step for step in simulation.steps}
    run = SimpleNamespace(
        list_rounds=lambda: simulation.history.rounds[: step.round],
        get_results=lambda step_ids: [build_result(steps_by_id[step_id]) for step_id in step_ids],
    )
    lease = SimpleNamespace(run=run, spec=simulation.history.spec, step=step)
    mirror = SimpleNamespace(
        get_diff=lambda old_commit, new_commit: b"+line\n" * 50_000, ensure_commit=lambda commit: None
    )
    return build_initial_prompt(lease, mirror, extra_sections or {})


def build_second_try_prompt(role, extra_sections=None):
    simulation = simulate_run(create_history(mode="sprint", rounds=2), build_failed_sprint_result)
    step = next(step for step in simulation.steps if (step.round, step.role) == (2, role))
    return build_prompt(simulation, step, build_failed_sprint_result, extra_sections)


@pytest.mark.parametrize("mode", ["solo", "team", "evolve"])
def test_prompt_size_is_bounded_over_200_rounds(mode):
    simulation = simulate_run(create_history(mode=mode, gate=GATE, rounds=200), build_verbose_result)

    def measure_longest_prompt(round_number):
        steps = [step for step in simulation.steps if (step.round, step.attempt) == (round_number, 1)]
        return max(len(build_prompt(simulation, step, build_verbose_result)) for step in steps if step.role != "gate")

    assert len(simulation.rounds) == 200
    assert measure_longest_prompt(200) < 1.05 * measure_longest_prompt(20) < 60_000


def test_summary_is_whole_three_rounds_later():
    plan = " ".join(f"Step {index}." for index in range(200))

    def build_result(step):
        if step.role == "gate":
            return build_gate_result(step, build_gate_status())
        return build_change_result(step, summary=plan if step.round == 1 else LONG_TEXT)

    simulation = simulate_run(create_history(rounds=4), build_result)
    step = next(step for step in simulation.steps if step.round == 4)

    assert plan in build_prompt(simulation, step, build_result)


@pytest.mark.parametrize(
    ("mode", "round_limit", "is_promised"), [("solo", 2, True), ("solo", 1, False), ("evolve", 2, False)]
)
def test_repair_is_promised_only_if_one_can_follow(mode, round_limit, is_promised):
    simulation = simulate_run(create_history(mode=mode, gate=GATE, rounds=round_limit), build_verbose_result)

    assert ("repair them" in build_prompt(simulation, simulation.steps[1], build_verbose_result)) == is_promised


def build_team_prompt(round_number, role):
    """Return a prompt of a team run in which the reviewer has concerns in round 1, and then does not run again."""

    def build_result(step):
        if step.role == "gate":
            return build_gate_result(step, build_gate_status())
        if step.role == "planner":
            roles = ("builder", "reviewer") if step.round == 1 else ("builder",)
            return build_report_result(step, steps=[{"role": name, "task": "Work"} for name in roles])
        if step.role == "reviewer":
            return build_report_result(step, summary="No final newline", verdict="concerns")
        return build_change_result(step, summary=f"Change {step.round}")

    simulation = simulate_run(create_history(mode="team", rounds=3), build_result)
    step = next(step for step in simulation.steps if (step.round, step.role) == (round_number, role))
    return build_prompt(simulation, step, build_result)


@pytest.mark.parametrize("role", ["planner", "builder"])
def test_each_earlier_summary_appears_once(role):
    prompt = build_team_prompt(3, role)

    assert (prompt.count("Change 1"), prompt.count("Change 2")) == (1, 1)


def test_planner_sees_open_concerns():
    assert "# Open concerns\n- reviewer: No final newline" in build_team_prompt(3, "planner")


@pytest.mark.parametrize(("role", "label"), [("builder", "Head"), ("reviewer", "Before this round's change")])
def test_gate_status_is_not_called_current_after_a_change(role, label):
    assert f"\n{label}: " in build_team_prompt(1, role)


def test_prompt_says_that_renamed_test_needs_review():
    assert "a renamed test counts as removed" in build_team_prompt(1, "builder")


def test_generator_sees_gate_output():
    assert GATE_OUTPUT in build_second_try_prompt("generator")


@pytest.mark.parametrize("titles", ["original", "reworded"])
def test_evaluator_sees_no_claims_or_gate_output(titles, monkeypatch):
    if titles == "reworded":
        for section in PromptSection:
            monkeypatch.setattr(section, "_value_", f"Reworded {section.name}")

    prompt = build_second_try_prompt("evaluator")

    assert prompt.startswith(f"# {PromptSection.GOAL.value}\n")
    assert GENERATOR_CLAIM not in prompt
    assert GATE_OUTPUT not in prompt


def test_extension_cannot_reveal_section_to_evaluator():
    sections = {PromptSection.OPEN_ROUND_REPORTS: GENERATOR_CLAIM, PromptSection.CONTRACT: "It greets"}

    prompt = build_second_try_prompt("evaluator", sections)

    assert "It greets" in prompt
    assert GENERATOR_CLAIM not in prompt
