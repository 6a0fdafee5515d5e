"""Evolve mode. A commit is a position in a list of scores, and each change moves to a later position."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from orchestrator.flows.evolve import list_archive_entries, rank_entries
from tests.harness.simulation import (
    BENCHMARK_GATE,
    build_change_result,
    build_gate_result,
    build_gate_status,
    build_report_result,
    create_history,
    simulate_run,
)


def get_position(commit):
    return 0 if commit == "base" else int(commit.partition("@")[0])


def simulate_evolution(scores, failing_positions=(), get_step_size=lambda step: 1, **scenario_keys):
    def get_score(commit):
        return scores[min(get_position(commit), len(scores) - 1)]

    def execute_step(step):
        if step.role == "solo":
            return build_change_result(step, get_position(step.start_commit) + get_step_size(step))
        passes_tests = get_position(step.start_commit) not in failing_positions
        gate_status = build_gate_status(
            failed=not passes_tests,
            score=get_score(step.start_commit),
            is_benchmark_met=get_score(step.start_commit) > scores[0],
        )
        is_better = not step.parent or get_score(step.start_commit) > get_score(step.parent)
        return build_gate_result(
            step, gate_status, accepted=passes_tests and is_better, viable=passes_tests, has_improvement=is_better
        )

    return simulate_run(
        create_history(**{"mode": "evolve", "gate": BENCHMARK_GATE, "rounds": 20} | scenario_keys), execute_step
    )


SCORES_WITH_LOCAL_MINIMUM = [5, 4, 3, 2, 9]


def test_evolve_passes_worse_scores_where_solo_stalls():
    solo = simulate_evolution(SCORES_WITH_LOCAL_MINIMUM, mode="solo")
    evolve = simulate_evolution(SCORES_WITH_LOCAL_MINIMUM)

    assert (solo.outcome.state, solo.history.head) == ("exhausted", "base")
    assert (evolve.outcome.state, get_position(evolve.history.last_round.delivered_commit)) == ("succeeded", 4)
    assert sum(closed_round.accepted for closed_round in evolve.rounds) == 1


def test_failing_candidate_is_never_a_parent():
    run = simulate_evolution(SCORES_WITH_LOCAL_MINIMUM, failing_positions={2})

    assert {get_position(closed_round.parent) for closed_round in run.rounds} == {0, 1}


def test_archived_tree_is_not_evaluated_again():
    run = simulate_evolution(SCORES_WITH_LOCAL_MINIMUM, rounds=8)

    gated_positions = [get_position(step.start_commit) for step in run.steps if step.role == "gate"]
    assert len(gated_positions) == len(set(gated_positions)) < 8
    assert [get_position(entry.commit) for entry in list_archive_entries(run.history)] == gated_positions


def test_unselected_attempts_are_archived():
    run = simulate_evolution([0, 1, 2, 3], get_step_size=lambda step: min(step.attempt, 3), attempts=4, rounds=1)

    assert sorted(get_position(entry.commit) for entry in run.rounds[0].archive_entries) == [1, 2, 3]
    assert run.history.head in [entry.commit for entry in run.rounds[0].archive_entries]


def test_parent_frequency_follows_rank():
    run = simulate_evolution([9, 6, 3], failing_positions={3}, rounds=110)

    assert Counter(get_position(closed_round.parent) for closed_round in run.rounds) == {0: 60, 1: 30, 2: 20}


def test_entry_less_correct_than_head_is_not_a_parent():
    def execute_step(step):
        if step.role == "solo":
            return build_change_result(step)
        return build_gate_result(
            step, build_gate_status(failed=not step.round, score=-step.round), accepted=step.round < 2, viable=True
        )

    run = simulate_run(create_history(mode="evolve", gate=BENCHMARK_GATE), execute_step)

    assert [closed_round.number for closed_round in run.rounds if closed_round.parent == "base"] == [1]


def test_head_accepted_by_reevaluation_ranks_first():
    history = simulate_evolution(SCORES_WITH_LOCAL_MINIMUM, rounds=1).history
    reevaluated_round = history.last_round.model_copy(
        update={"number": 2, "accepted": True, "head": "new", "archive_entries": ()}
    )

    assert rank_entries(history.model_copy(update={"rounds": (*history.rounds, reevaluated_round)}))[0].commit == "new"


def test_blocked_counts_only_on_the_head():
    def execute_step(step):
        if step.role == "gate":
            return build_gate_result(step, build_gate_status(score=-step.round), accepted=not step.round, viable=True)
        return build_change_result(step) if step.round == 1 else build_report_result(step, blocked="No idea")

    run = simulate_run(create_history(mode="evolve", gate=BENCHMARK_GATE), execute_step)

    assert [(closed_round.parent == "base", closed_round.blocked) for closed_round in run.rounds[1:]] == [
        (False, ""),
        (True, "No idea"),
    ]


def test_the_task_does_not_grow_over_200_rounds():
    run = simulate_evolution([200 - index for index in range(200)], rounds=200)

    assert max(len(step.task) for step in run.steps) < 1500
    assert len(list_archive_entries(run.history)) > 20


@given(st.lists(st.integers(0, 9), min_size=2, max_size=8), st.sets(st.integers(1, 8), max_size=1))
def test_the_head_is_always_the_best_of_the_archive(scores, failing_positions):
    run = simulate_evolution(scores, failing_positions, rounds=10)

    best_score = scores[0]
    for closed_round in run.rounds:
        best_score = max(
            [best_score, *(entry.gate_status.checks[1].metric.value for entry in closed_round.archive_entries)]
        )
        assert closed_round.head_status.checks[1].metric.value == best_score
