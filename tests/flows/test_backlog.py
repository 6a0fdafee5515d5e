"""The backlog's flow and its merge queue, with tasks and merges that finish in any order."""

import random
from dataclasses import dataclass, field

import pytest

from orchestrator.flows.backlog import TaskOperation, describe_tasks, list_task_actions
from orchestrator.flows.next_action import get_next_action
from orchestrator.flows.specs import rebase_spec
from orchestrator.records.merging import LaterBase
from orchestrator.records.run import RunHistory, TaskState
from orchestrator.records.step import Round, RunOutcome, StepResult
from tests.harness.simulation import build_gate_result, build_gate_status, create_history


@dataclass
class BacklogSimulation:
    """Plays the tasks' runs and the merge steps. A commit is its base and its tasks' ids, joined with `+`."""

    history: RunHistory
    generator: random.Random
    conflicting_pairs: set = field(default_factory=set)
    failing_pairs: set = field(default_factory=set)
    """A pair conflicts or fails unless one of its tasks was last built on a commit with the other."""
    final_states: dict = field(default_factory=dict)
    """By task id: how the task ends, if not as `succeeded`."""
    flake_rate: float = 0
    is_lockstep: bool = False
    """All live tasks finish before the next merge starts."""
    bases: dict = field(default_factory=dict)
    accepted_commits: set = field(default_factory=set)
    gate_count: int = 0
    rebased_ids: list = field(default_factory=list)
    open_step: object = None

    def run_to_end(self):
        for _ in range(5000):
            action = get_next_action(self.history)
            if isinstance(action, RunOutcome):
                return action
            if isinstance(action, Round):
                self.history = self.history.add_round(action)
                assert action.delivered_commit in self.accepted_commits
                continue
            self.apply_task_actions()
            if action and not self.open_step:  # As in Redis, the first request for a step fixes its batch.
                (self.open_step,) = action
                self.update_history(open_step_ids=frozenset({self.open_step.id}))
            self.finish_something()
        raise AssertionError("the backlog does not end")

    def update_history(self, **fields):
        self.history = self.history.model_copy(update=fields)

    def get_task(self, position):
        return self.history.spec.scenario.tasks[position - 1]

    def set_task_state(self, position, final_state):
        version = self.history.tasks.get(position, TaskState()).version + 1
        state = TaskState(final_state=final_state, version=version, resume_count=self.history.spec.resume_count)
        self.update_history(tasks=self.history.tasks | {position: state})

    def list_live_positions(self):
        return [position for position, state in self.history.tasks.items() if state.final_state is None]

    def apply_task_actions(self):
        for operation, position in list_task_actions(self.history):
            task = self.get_task(position)
            if operation is TaskOperation.STOP:
                continue
            assert (operation is TaskOperation.START) == (position not in self.history.tasks)
            if operation is TaskOperation.REBASE:
                self.rebased_ids.append(task.id)
            if operation is not TaskOperation.RESUME:
                self.bases[task.id] = set(self.history.head.split("+"))
                assert self.bases[task.id].issuperset(task.after)
            self.set_task_state(position, None)
        assert len(self.list_live_positions()) <= self.history.spec.scenario.parallel

    def finish_something(self):
        positions = self.list_live_positions()
        choice = self.generator.choice([*positions, *filter(None, [self.open_step])])
        if self.open_step and (self.is_lockstep or choice is self.open_step):
            self.update_history(results={self.open_step.id: self.execute_step(self.open_step)})
            self.open_step = None
            return
        for position in positions if self.is_lockstep else [choice]:
            self.set_task_state(position, self.final_states.get(self.get_task(position).id, "succeeded"))

    def has_pair(self, pairs, task_ids):
        return any(
            {first, second} <= set(task_ids) and first not in self.bases[second] and second not in self.bases[first]
            for first, second in pairs
        )

    def execute_step(self, step):
        if not step.is_merge:
            self.accepted_commits.add(step.start_commit)
            return build_gate_result(step, build_gate_status())
        parts = step.parent.split("+")
        batch = []
        for merge in step.batch:
            if self.has_pair(self.conflicting_pairs, [*parts, merge.task_id]):
                batch.append(merge.model_copy(update={"conflicts": ("shared.py",)}))
            else:
                parts.append(merge.task_id)
                batch.append(merge.model_copy(update={"commit": "+".join(parts)}))
        commit = "+".join(parts)
        if commit == step.parent:
            return StepResult(step=step, commit=commit, batch=tuple(batch))
        self.gate_count += 1
        is_accepted = not self.has_pair(self.failing_pairs, parts) and self.generator.random() >= self.flake_rate
        if is_accepted:
            self.accepted_commits.add(commit)
        result = build_gate_result(step, build_gate_status(failed=not is_accepted), accepted=is_accepted)
        return result.model_copy(update={"commit": commit, "batch": tuple(batch)})

    @property
    def integrated_ids(self):
        return self.history.head.split("+")[1:]


def create_simulation(tasks, parallel=8, seed=0, **options):
    tasks = ["Work."] * tasks if isinstance(tasks, int) else tasks
    return BacklogSimulation(create_history(goal="", tasks=tasks, parallel=parallel), random.Random(seed), **options)


def create_random_simulation(seed):
    generator = random.Random(seed)
    ids = [str(position) for position in range(1, generator.randint(2, 12) + 1)]
    order = generator.sample(ids, len(ids))
    tasks = [
        {"goal": "Work.", "after": [other for other in order[: order.index(task_id)] if generator.random() < 0.15]}
        for task_id in ids
    ]
    conflicting_pairs, failing_pairs = ({tuple(generator.sample(ids, 2)) for _ in range(3)} for _ in range(2))
    end_states = ("failed", "exhausted", "needs_review", "stopped")
    return create_simulation(
        tasks,
        generator.randint(1, 8),
        seed,
        conflicting_pairs=conflicting_pairs,
        failing_pairs=failing_pairs,
        final_states={task_id: generator.choice(end_states) for task_id in ids if generator.random() < 0.1},
        flake_rate=generator.choice([0, 0.2]),
    )


def test_no_task_is_lost_or_applied_twice_in_any_order():
    for seed in range(120):
        simulation = create_random_simulation(seed)

        outcome = simulation.run_to_end()

        tasks = simulation.history.spec.scenario.tasks
        held_ids = set(simulation.final_states)
        for _ in tasks:
            held_ids |= {task.id for task in tasks if held_ids.intersection(task.after)}
        expected_ids = [task.id for task in tasks if task.id not in held_ids]
        assert sorted(simulation.integrated_ids, key=int) == expected_ids, seed
        assert [task.id for task in describe_tasks(simulation.history) if task.integrated] == expected_ids, seed
        assert not simulation.has_pair(simulation.failing_pairs, simulation.integrated_ids), seed
        assert (outcome.state == "succeeded") == (not held_ids), seed


def test_every_task_is_integrated_again_in_order_on_a_new_base():
    for seed in range(30):
        simulation = create_random_simulation(seed)
        simulation.run_to_end()
        expected_ids = simulation.integrated_ids
        simulation.flake_rate = 0

        simulation.update_history(spec=rebase_spec(simulation.history, LaterBase(commit="upstream")))
        simulation.run_to_end()

        assert simulation.history.head.split("+") == ["upstream", *expected_ids], seed


def test_tasks_that_the_new_base_has_are_not_integrated_again():
    simulation = create_simulation(3, is_lockstep=True)
    simulation.run_to_end()

    for base, merge_base in (("upstream", "base+1+2"), ("later", "upstream")):
        simulation.update_history(spec=rebase_spec(simulation.history, LaterBase(commit=base), merge_base))

        assert (simulation.run_to_end().state, simulation.history.head) == ("succeeded", f"{base}+3")


def test_ready_tasks_are_gated_as_one_batch():
    simulation = create_simulation(32, parallel=32, is_lockstep=True)

    assert simulation.run_to_end().state == "succeeded"
    assert simulation.gate_count == 1


def test_bisection_sends_back_only_the_task_that_fails():
    simulation = create_simulation(32, parallel=32, is_lockstep=True, failing_pairs={("3", "21")})

    assert simulation.run_to_end().state == "succeeded"
    assert simulation.rebased_ids == ["21"]
    assert simulation.gate_count <= 10


def test_tasks_that_all_conflict_in_one_file_are_repaired_once_each():
    ids = [str(position) for position in range(1, 11)]
    pairs = {(first, second) for first in ids for second in ids if first != second}
    simulation = create_simulation(10, parallel=10, is_lockstep=True, conflicting_pairs=pairs)

    assert simulation.run_to_end().state == "succeeded"
    assert simulation.rebased_ids == ids[1:]


@pytest.mark.parametrize(
    ("final_states", "expected_state"),
    [
        ({"1": "needs_review"}, "needs_review"),
        ({"1": "needs_review", "2": "failed"}, "failed"),
        ({"1": "stopped"}, "exhausted"),
    ],
)
def test_state_comes_from_the_unfinished_tasks(final_states, expected_state):
    assert create_simulation(3, final_states=final_states).run_to_end().state == expected_state


def test_head_that_fails_a_new_gate_is_no_success():
    simulation = create_simulation(2)
    simulation.run_to_end()
    simulation.update_history(spec=simulation.history.spec.model_copy(update={"gate_revision": 1}))
    (step,) = get_next_action(simulation.history)
    simulation.update_history(results={step.id: build_gate_result(step, build_gate_status(failed=1))})

    assert simulation.run_to_end().state == "exhausted"


def test_stop_integrates_the_live_tasks_and_starts_no_other():
    simulation = create_simulation(5, parallel=2)
    for position in (1, 2):
        simulation.set_task_state(position, None)
    simulation.update_history(is_stop_requested=True)

    assert simulation.run_to_end().state == "stopped"
    assert sorted(simulation.integrated_ids) == ["1", "2"]
