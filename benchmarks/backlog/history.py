"""Replays consecutive commits of a repository as the tasks of one backlog, and checks the result branch."""

import os
import tempfile
import time
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated
from unittest import mock

import typer

from benchmarks.backlog.dependencies import derive_dependencies
from benchmarks.backlog.speed import WORKER_COUNT
from benchmarks.backlog.weave import Weave
from benchmarks.markdown import print_table_header, print_table_row
from benchmarks.replay.history import Commit, is_test_path, list_commits, open_checkout
from benchmarks.replay.replayer import ROUND_LIMIT
from benchmarks.replay.scripted_agent import ScriptedAgent, pack_change
from benchmarks.replay.working_copy import WorkingCopy
from orchestrator import api
from orchestrator.llm.mock_server import RecordedRequest
from orchestrator.records.run import Status, TaskStatus
from orchestrator.records.script import ScriptedReply
from orchestrator.records.step import VERIFIER_ROLE
from orchestrator.scenario import DEFAULT_PARALLEL_TASKS, Scenario
from tests.harness.cluster import start_cluster
from tests.harness.model import call_bash, get_task_position, get_tool_results
from tests.harness.project import TASK_ID_FORMAT

type Figures = dict[str, object]


def replay_history(
    checkout: Annotated[Path, typer.Argument(help="A checkout with its dependencies.", resolve_path=True)],
    commits: Annotated[int, typer.Option(min=1, help="The number of first-parent commits, up to HEAD.")] = 40,
    gate: Annotated[str | None, typer.Option(help="The test command. Default: detected, as by `init`.")] = None,
    setup: Annotated[str | None, typer.Option(help="The scenario's `setup`. With `true`, no package is added.")] = None,
    parallel: Annotated[int, typer.Option(min=1, help="The scenario's `parallel`.")] = DEFAULT_PARALLEL_TASKS,
    timeout: Annotated[float, typer.Option(min=1, help="The limit for the bare test command, in seconds.")] = 600,
) -> None:
    """Run the last commits of CHECKOUT as one backlog on three workers, from the parent of the first.

    Exits with 1 unless the branch has one commit for each task, and its files pass the bare test command.
    """
    git = open_checkout(checkout)
    history = list_commits(git, commits)[::-1]
    weave = Weave(git, history)
    with start_cluster() as cluster:
        working_copy = WorkingCopy(git, (cluster.directory / "copy" / checkout.name).resolve())
        with mock.patch.dict(os.environ, PATH=working_copy.map_search_path()):
            replay = _Replay(history, weave, working_copy, gate or working_copy.detect_gate(history[-1].id), timeout)
            dependencies = replay.derive_dependencies()
            change_directory = cluster.directory / "changes"
            change_directory.mkdir()
            cluster.model.responder = _HistoryModel(history, weave, replay.create_agents(), change_directory)
            cluster.model.script_replies(VERIFIER_ROLE)  # So that `responder` answers the verifier too.
            for _ in range(WORKER_COUNT):
                cluster.start_worker()
            scenario = replay.prepare_scenario(
                dependencies, parallel=parallel, setup=setup, sandbox={"read": [str(change_directory)]}
            )
            status, run_figures = _run_backlog(scenario)
            assert not cluster.model.script_errors, cluster.model.script_errors
            branch_figures, faults = replay.check_branch(status)
    figures = {
        "tasks": len(history),
        "tasks with no `after`": sum(not positions for positions in dependencies.values()),
        "`after` entries for edited lines": sum(map(len, weave.prerequisites.values())),
        "`after` entries for the suite": sum(len(dependencies[key] - weave.prerequisites[key]) for key in dependencies),
    }
    print_table_header("figure", "value")
    for name, value in (figures | run_figures | branch_figures).items():
        print_table_row(name, str(value))
    for fault in faults:
        print(f"Fault: {fault}")
    raise typer.Exit(1 if faults else 0)


@dataclass(frozen=True)
class _HistoryModel:
    """Each round lists the tasks that its base has, and writes the commit's files as they are with those tasks."""

    commits: Sequence[Commit]
    weave: Weave
    agents: Sequence[ScriptedAgent]
    change_directory: Path

    def __call__(self, request: RecordedRequest) -> ScriptedReply:
        position = get_task_position(request)
        assert position, "only a task calls the model"
        agent = self.agents[position - 1]
        if request.step.role == VERIFIER_ROLE:
            return agent(request)
        if request.turn == 0:
            return call_bash(f"git log --format='{TASK_ID_FORMAT}' | xargs")
        if request.turn > 1:
            return agent.create_report(request)
        positions = {position, *(int(word) for word in get_tool_results(request)[-1].split() if word.isdigit())}
        paths = self.commits[position - 1].changed_paths
        directory = Path(tempfile.mkdtemp(dir=self.change_directory))
        self.weave.write_files(directory / "files", paths, positions)
        return call_bash(pack_change(directory / "files", paths, directory))


@dataclass(frozen=True)
class _Replay:
    """Prepares a backlog, and checks its result, with the bare test command `gate` in `working_copy`."""

    commits: Sequence[Commit]
    weave: Weave
    working_copy: WorkingCopy
    gate: str
    timeout_seconds: float

    @property
    def base(self) -> str:
        return self.commits[0].parent_id

    def derive_dependencies(self) -> dict[int, set[int]]:
        @cache
        def is_passing(positions: frozenset[int]) -> bool:
            self.working_copy.switch_to(self.base)
            self.weave.write_files(self.working_copy.path, self.weave.paths, positions)
            return not self.working_copy.find_command_failure(self.gate, self.timeout_seconds)

        self.working_copy.reset_to(self.base)
        if failure := self.working_copy.find_command_failure(self.gate, self.timeout_seconds):
            raise api.InvalidInputError(f"`{self.gate}` fails on the base {self.base}: {failure}")
        return derive_dependencies(self.weave.prerequisites, is_passing)

    def create_agents(self) -> list[ScriptedAgent]:
        """Return the agent of each task. It has no `edit_command`, because that depends on the round's base."""
        return [
            ScriptedAgent(
                edit_command="",
                summary=commit.message.partition("\n")[0],
                behavior_change=any(map(is_test_path, commit.changed_paths))
                and self.working_copy.has_failing_test(commit, self.gate, self.timeout_seconds),
                declared_paths=set(commit.changed_test_paths),
            )
            for commit in self.commits
        ]

    def prepare_scenario(self, dependencies: Mapping[int, Set[int]], **scenario_keys: object) -> Scenario:
        """Reset the working copy to the base, and return the backlog."""
        self.working_copy.reset_to(self.base)
        tasks = [
            {"goal": commit.message, "after": list(map(str, sorted(dependencies[position])))}
            for position, commit in enumerate(self.commits, start=1)
        ]
        return Scenario.model_validate(
            {
                "repo": str(self.working_copy.path),
                "ref": self.base,
                "tasks": tasks,
                "gate": self.gate,
                "rounds": ROUND_LIMIT,
                "search": "off",
                **scenario_keys,
            }
        )

    def check_branch(self, status: Status) -> tuple[Figures, list[str]]:
        """Return the figures of the result branch, and a description of each fault."""
        git = self.working_copy.git
        tip = git.resolve_revision(status.branch) or self.base
        log_lines = git("log", "--reverse", f"--format=%H {TASK_ID_FORMAT}", f"{self.base}..{tip}").splitlines()
        faults = [_describe_failure(task) for task in status.tasks if task.run and not task.integrated]
        positions: list[int] = []
        exact_count = 0
        for commit_id, task_id in map(str.split, log_lines):
            positions.append(int(task_id))
            exact_count += self._has_expected_files(commit_id, set(positions))
        if sorted(positions) != list(range(1, len(self.commits) + 1)):
            faults.append(f"the branch has the tasks {positions}, expected each of {len(self.commits)} once")
        self.working_copy.switch_to(tip)
        if failure := self.working_copy.find_command_failure(self.gate, self.timeout_seconds):
            faults.append(f"`{self.gate}` fails on the branch: {failure}")
        figures: Figures = {
            "commits on the branch": len(positions),
            "commits that precede an older real commit": sum(
                position > min(positions[index:]) for index, position in enumerate(positions)
            ),
            "commits with exactly the lines of the tasks so far": exact_count,
            "the final tree passes the suite": "no" if failure else "yes",
            "the final tree is the real one": (
                "yes" if git("rev-parse", f"{tip}^{{tree}}") == self.commits[-1].tree_id else "no"
            ),
        }
        return figures, faults

    def _has_expected_files(self, commit_id: str, positions: Set[int]) -> bool:
        """Return whether `commit_id` is the base with the commits at `positions`. A later task could hide a loss."""
        self.working_copy.switch_to(self.base)
        self.weave.write_files(self.working_copy.path, self.weave.paths, positions)
        git = self.working_copy.git
        git("add", "--all")
        return git("write-tree") == git("rev-parse", f"{commit_id}^{{tree}}")


def _describe_failure(task: TaskStatus) -> str:
    round_reasons = dict.fromkeys(round_status.reason for round_status in api.get_status(task.run or "").rounds)
    return "\n  ".join([f"task {task.id} is {task.state}: {task.reason}", *round_reasons])


def _run_backlog(scenario: Scenario) -> tuple[Status, Figures]:
    """Run `scenario` to its end, and approve each task that needs review. Return its status and its figures."""
    start_time = time.monotonic()
    status = api.wait_for_run(api.submit_run(scenario).id)
    review_kinds_by_task: dict[str, list[str]] = {}
    while tasks := [task for task in status.tasks if task.state == "needs_review"]:
        for task in tasks:
            review_kinds_by_task[task.id] = [item.kind for item in api.get_status(task.run or "").review_items]
        api.approve_run(status.id)
        status = api.wait_for_run(status.id)
    seconds = time.monotonic() - start_time
    batch_rounds = [closed_round for closed_round in api.get_run_details(status.id).rounds if closed_round.batch]
    task_rounds = [other for task in status.tasks if task.run for other in api.get_run_details(task.run).rounds[1:]]
    rebases = [closed_round for closed_round in task_rounds if closed_round.is_rebase]
    review_kinds = sorted({kind for kinds in review_kinds_by_task.values() for kind in kinds})
    return status, {
        "final state": status.state,
        "seconds": round(seconds),
        "tasks that needed review, and were approved": len(review_kinds_by_task),
        "kinds of their review items": ", ".join(review_kinds) or "none",
        "batches": len(batch_rounds),
        "batches that the gate rejected": sum(
            not other.accepted and any(merge.commit for merge in other.batch) for other in batch_rounds
        ),
        "tasks with a conflict": len(
            {merge.task_id for other in batch_rounds for merge in other.batch if merge.conflicts}
        ),
        "rebases that an agent had to repair": sum(closed_round.rejected for closed_round in rebases),
        "rounds of agents": len(task_rounds) - len(rebases),
        "fail-to-pass tests": status.evidence.fail_to_pass_count if status.evidence else 0,
    }
