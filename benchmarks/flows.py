"""Measures the CPU time to load a long run's rounds and decide its next action, as a worker does after every step."""

import time

from orchestrator.flows.next_action import get_next_action
from orchestrator.records.run import RunHistory
from orchestrator.records.step import Round, Step, StepResult
from tests.harness.simulation import (
    BENCHMARK_GATE,
    build_change_result,
    build_gate_result,
    build_gate_status,
    create_history,
    simulate_run,
)

ROUND_COUNT = 200
ATTEMPT_COUNT = 50
REPEAT_COUNT = 20


def main() -> None:
    """Print the mean CPU time. scenarios/self-improve.yaml reads it as the metric `milliseconds`."""
    simulation = simulate_run(create_history(mode="evolve", gate=BENCHMARK_GATE, rounds=ROUND_COUNT), _execute_step)
    serialized_rounds = [closed_round.model_dump_json() for closed_round in simulation.history.rounds]
    spec = create_history(mode="evolve", gate=BENCHMARK_GATE, rounds=ROUND_COUNT + 1, attempts=ATTEMPT_COUNT).spec
    start_time = time.process_time()
    for _ in range(REPEAT_COUNT):
        action = get_next_action(RunHistory(spec=spec, rounds=tuple(map(Round.model_validate_json, serialized_rounds))))
        assert isinstance(action, tuple)
        assert len(action) == ATTEMPT_COUNT
    print(f"milliseconds: {(time.process_time() - start_time) * 1000 / REPEAT_COUNT:.2f}")


def _execute_step(step: Step) -> StepResult:
    if step.role == "solo":
        return build_change_result(step)
    pseudorandom_score = step.round * 37 % 101
    return build_gate_result(step, build_gate_status(score=pseudorandom_score), accepted=step.round == 0, viable=True)


if __name__ == "__main__":
    main()
