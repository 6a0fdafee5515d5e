"""Keeps runs active on three workers while it injects random faults, and compares the results with fault-free runs.

The seed determines the order and the durations of the faults. Each fault targets Redis, or a worker that holds a step.
"""

import os
import random
import signal
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from pathlib import Path
from typing import Any, Self

from orchestrator import api
from orchestrator.llm.mock_server import RecordedRequest
from orchestrator.records.evidence import Evidence
from orchestrator.records.run import EventKind, Status
from orchestrator.records.script import ScriptedReply
from orchestrator.records.step import GATE_ROLE, MERGE_ROLE, VERIFIER_ROLE, parse_step_id
from tests.harness import namespaces
from tests.harness.model import ScriptedModel, call_bash, call_finish, call_tool, get_task_position
from tests.harness.polling import find_processes, wait_until
from tests.harness.project import Project
from tests.harness.servers import RedisServer, ServerProcess, TcpProxy, Worker

WORKER_COUNT = 3
WORKER_CONCURRENCY = 4
REJECTED_ROUND = 2
LAST_ROUND = 3
GATE = [{"command": "test ! -e broken"}, {"command": "test -e finished"}]
SINGLE_GOAL_VARIANTS: tuple[Mapping[str, Any], ...] = ({}, {"attempts": 2}, {"mode": "team"})
BACKLOG_VARIANT: Mapping[str, Any] = {
    "goal": "",
    "tasks": ["One.", "Two.", {"goal": "Three.", "after": [1, 2]}, "Four."],
    "gate": [*GATE, {"command": "sleep 0.5"}],  # So that a merge step lasts long enough to be interrupted.
}
"""Tasks 1 and 2 conflict. Whichever is integrated second repairs that, and the final tree is the same."""
INDEPENDENT_TASK_POSITION = 4
"""This task shares no line with another, so the merge queue gates it together with them."""
ALL_VARIANTS = (*SINGLE_GOAL_VARIANTS, BACKLOG_VARIANT)
MIN_FAULT_LEASES = 0.2
MAX_FAULT_LEASES = 2
MAX_REQUESTS_BETWEEN_FAULTS = 6
CONNECTION_RESET_PROBABILITY = 0.5
MODEL_LATENCY_SECONDS = 0.2
STATUS_POLL_SECONDS = 0.1
PROGRESS_TIMEOUT_SECONDS = 150
WORKER_EXIT_TIMEOUT_SECONDS = 30
MAX_EVENTS = 100_000


class Fault(StrEnum):
    KILL_WORKER = auto()
    TERMINATE_WORKER = auto()
    FREEZE_WORKER = auto()
    PARTITION_WORKER = auto()
    KILL_REDIS = auto()
    FREEZE_REDIS = auto()


@dataclass(frozen=True)
class ChaosReport:
    """The measurements and the violations of one experiment."""

    fault_counts: dict[Fault, int]
    run_count: int
    backlog_count: int
    """The runs that are backlogs. Their tasks count towards the steps, but not towards the runs."""
    step_count: int
    model_call_count: int
    interruption_count: int
    agent_interruption_count: int
    """The interruptions of steps other than gate and merge steps."""
    merge_interruption_count: int
    repeated_model_call_count: int
    repeated_command_count: int
    violations: list[str]
    """A description of each durability guarantee that did not hold."""


@dataclass(frozen=True)
class _RunSummary:
    """The properties of an ended run that no fault may change."""

    state: str
    """`succeeded`, or else the reason why the run ended."""
    commit_log: str
    """The tree id and the subject of each commit on the result branch."""
    accepted_by_round: list[bool]
    evidence: Evidence | None
    finish_counts: Counter[str]
    """The number of `finished` events, by step id."""


@dataclass(frozen=True)
class _BacklogSummary:
    """The properties of an ended backlog that neither a fault nor the order in which its tasks finish may change."""

    state: str
    tree_id: str
    commit_counts: Counter[str]
    """The number of commits on the result branch, by task id."""
    task_histories: list[tuple[list[bool], list[str]]]
    """Sorted. For each task: whether each round was accepted, and the step id of each `finished` event."""
    max_finish_count: int
    """The highest number of `finished` events of one of the backlog's own steps."""


type _Summary = _RunSummary | _BacklogSummary


class ChaosCluster:
    """A Redis, a scripted model and workers, whose state and logs are in `directory`.

    Each worker connects to Redis through a link that can be partitioned: a TCP proxy or, with `use_namespaces`, a
    network namespace. The latter requires a prior call of `namespaces.enter_bridge_namespace`.
    """

    def __init__(self, directory: Path, *, seed: int, lease_seconds: float, use_namespaces: bool = False) -> None:
        self._directory = directory
        self._random = random.Random(seed)
        self._lease_seconds = lease_seconds
        self._use_namespaces = use_namespaces
        # It is outside the workspaces, so it also records the commands whose changes were discarded.
        self._command_log = directory / "command-log" / "commands"
        self._background_process_name = directory / "server"
        self._workers: list[Worker] = []
        self._links: list[TcpProxy | namespaces.NetworkNamespace] = []
        self._variant_index_by_run: dict[str, int] = {}
        self._requested_turns: list[tuple[str, int]] = []

    def __enter__(self) -> Self:
        host = namespaces.BRIDGE_ADDRESS if self._use_namespaces else "127.0.0.1"
        with ExitStack() as stack:
            self._command_log.parent.mkdir(parents=True)
            self._project = Project(self._directory / "user" / "repo").commit_files({"log": ""})
            self._redis = stack.enter_context(RedisServer(self._directory / "redis", host=host))
            self._model = stack.enter_context(ScriptedModel(host))
            self._model.responder = self._create_reply
            self._model.script_replies(VERIFIER_ROLE)  # So that `responder` answers the verifier too.
            for worker_index in range(WORKER_COUNT):
                self._start_worker(worker_index, stack)
            os.environ["ORCHESTRATOR_REDIS_URL"] = self._redis.url
            self._exit_stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._exit_stack.close()

    def run_experiment(
        self, *, fault_count: int, concurrent_runs: int, variants: Sequence[Mapping[str, Any]] = ALL_VARIANTS
    ) -> ChaosReport:
        """Inject `fault_count` faults while `concurrent_runs` runs are active, and wait until all runs have ended.

        The runs take their scenario keys from `variants` in turn.
        """
        baseline_run_ids = [self._submit_run(variant) for variant in variants]
        baselines = [self._wait_for_summary(run_id) for run_id in baseline_run_ids]
        faults = self._generate_faults(fault_count)
        for fault in faults:
            worker_index = self._select_busy_worker(concurrent_runs, variants)
            duration_seconds = self._random.uniform(MIN_FAULT_LEASES, MAX_FAULT_LEASES) * self._lease_seconds
            self._inject_fault(fault, worker_index, duration_seconds)
        wait_until(lambda: all(status.ended for status in api.list_runs(brief=True)), PROGRESS_TIMEOUT_SECONDS)
        report = self._build_report(faults, baselines)
        wait_until(lambda: not find_processes(self._background_process_name))
        return report

    def _start_worker(self, worker_index: int, stack: ExitStack) -> None:
        command_prefix: Sequence[str] = ()
        if self._use_namespaces:
            namespace = stack.enter_context(namespaces.create_host_namespace(worker_index))
            self._links.append(namespace)
            redis_url = self._redis.url
            command_prefix = namespace.command_prefix
        else:
            proxy = stack.enter_context(TcpProxy(self._redis))
            self._links.append(proxy)
            redis_url = proxy.url
        worker = Worker(
            self._directory / f"worker{worker_index}",
            redis_url,
            self._model,
            WORKER_CONCURRENCY,
            command_prefix,
            ORCHESTRATOR_LEASE=str(self._lease_seconds),
        )
        self._workers.append(stack.enter_context(worker))

    # Faults

    def _generate_faults(self, fault_count: int) -> list[Fault]:
        """Return `fault_count` faults from consecutive random permutations, so that all kinds are equally frequent."""
        faults: list[Fault] = []
        while len(faults) < fault_count:
            faults += self._random.sample(list(Fault), len(Fault))
        return faults[:fault_count]

    def _select_busy_worker(self, concurrent_runs: int, variants: Sequence[Mapping[str, Any]]) -> int:
        """Wait for further model requests, and return the index of a random worker that holds a step.

        A fault that interrupts no work would test nothing.
        """
        min_request_count = len(self._model.requests) + self._random.randint(1, MAX_REQUESTS_BETWEEN_FAULTS)
        poll = partial(self._poll_busy_workers, concurrent_runs, variants, min_request_count)
        worker_indexes: list[int] = wait_until(poll, PROGRESS_TIMEOUT_SECONDS)
        # `choice` consumes a number of random bits that depends on the list's length, which would alter later faults.
        return worker_indexes[int(self._random.random() * len(worker_indexes))]

    def _poll_busy_workers(
        self, concurrent_runs: int, variants: Sequence[Mapping[str, Any]], min_request_count: int
    ) -> list[int]:
        """Submit a run if fewer than `concurrent_runs` are active, and return the indexes of the busy workers.

        The result is empty until the model has received `min_request_count` requests.
        """
        time.sleep(STATUS_POLL_SECONDS)
        active_runs = [status for status in api.list_runs(brief=True) if not status.ended]
        if len(active_runs) < concurrent_runs:
            variant_index = len(self._variant_index_by_run) % len(variants)
            run_id = self._submit_run(variants[variant_index])
            self._variant_index_by_run[run_id] = variant_index
        if len(self._model.requests) < min_request_count:
            return []
        activities = [activity for status in active_runs for activity in status.active]
        # Merge steps are few and short, so a random choice would hardly ever interrupt one.
        merges = [activity for activity in activities if activity.role == MERGE_ROLE]
        busy_names = {activity.worker for activity in merges or activities}
        return [index for index, worker in enumerate(self._workers) if worker.name in busy_names]

    def _inject_fault(self, fault: Fault, worker_index: int, duration_seconds: float) -> None:
        """Inject `fault` and repair it. A worker that was killed or terminated is restarted without a delay."""
        worker = self._workers[worker_index]
        match fault:
            case Fault.KILL_WORKER:
                worker.kill()
                worker.start()
            case Fault.TERMINATE_WORKER:
                worker.send_signal(signal.SIGTERM)
                worker.process.wait(WORKER_EXIT_TIMEOUT_SECONDS)
                worker.start()
            case Fault.FREEZE_WORKER:
                _freeze_process(worker, duration_seconds)
            case Fault.PARTITION_WORKER:
                link = self._links[worker_index]
                link.start_partition()
                time.sleep(duration_seconds)
                link.end_partition(reset=self._random.random() < CONNECTION_RESET_PROBABILITY)
            case Fault.KILL_REDIS:
                self._redis.kill()
                time.sleep(duration_seconds)
                self._redis.start()
            case Fault.FREEZE_REDIS:
                _freeze_process(self._redis, duration_seconds)

    # Workload

    def _submit_run(self, variant: Mapping[str, Any]) -> str:
        sandbox = {"write": [str(self._command_log.parent)]}
        return self._project.submit_run(**{"gate": GATE, "rounds": LAST_ROUND, "sandbox": sandbox, **variant})

    def _create_reply(self, request: RecordedRequest) -> ScriptedReply:
        """Record `request`, and return the scripted reply for its role and turn."""
        step_label = request.headers["x-orchestrator-step"]
        round_number, attempt, role = request.step
        self._requested_turns.append((step_label, request.turn))
        time.sleep(MODEL_LATENCY_SECONDS)
        task_position = get_task_position(request)
        # Only the round that repairs a conflict is the same for both tasks that may get it.
        log_name = f"log{task_position}" if task_position and round_number == 1 else "log"

        def call_logged_command(command: str) -> ScriptedReply:
            # The append to `log` changes the tree if a command is lost, or is repeated on top of its own changes.
            return call_bash(
                f"echo {step_label} {request.turn} >> {self._command_log}; "
                f"echo {round_number}.{request.turn} >> {log_name}; {command}"
            )

        if role == "planner":
            steps = [{"role": role_name, "task": "Work."} for role_name in ("builder", "reviewer")]
            replies = [call_logged_command("true"), call_finish(steps=steps) if attempt else call_finish(done=True)]
        elif role == "reviewer":
            replies = [call_logged_command("cat log"), call_finish(verdict="pass")]
        elif role == VERIFIER_ROLE:
            replies = [
                call_logged_command("cat log"),
                call_logged_command("sleep 0.2"),
                call_finish("It is finished.", verdict="pass", behavior_change=not task_position),
            ]
        elif task_position:
            path = "separate" if task_position == INDEPENDENT_TASK_POSITION else "shared"
            edit_command = f"echo {task_position} >> {path}" if round_number == 1 else f"sed -i '/^[<|=>]/d' {path}"
            replies = [
                call_logged_command(f"{edit_command}; sort -o {path} {path}"),
                call_logged_command("touch finished; sleep 0.2"),
                call_finish(f"Task {task_position}", done=True),
            ]
        else:
            command_by_round = {REJECTED_ROUND: "touch broken", LAST_ROUND: "rm -f broken; touch finished"}
            replies = [
                call_logged_command(f"(exec -a {self._background_process_name} sleep 600) &"),
                call_tool("Write", file_path=f"round{round_number}.txt", content="line\n" * attempt),
                call_logged_command("sleep 0.2"),
                call_logged_command(command_by_round.get(round_number, "true")),
                call_finish(
                    f"Round {round_number}", **({"done": round_number == LAST_ROUND} if role == "solo" else {})
                ),
            ]
        return replies[request.turn]

    # Verification

    def _wait_for_summary(self, run_id: str) -> _Summary:
        status = api.wait_for_run(run_id)
        state = status.state if status.state == "succeeded" else status.reason
        if status.tasks:
            return _BacklogSummary(
                state=state,
                tree_id=self._project.run_git("rev-parse", f"{status.branch}^{{tree}}"),
                commit_counts=Counter(self._project.list_branch_tasks(status)),
                task_histories=sorted(map(_read_task_history, _list_task_run_ids(status))),
                max_finish_count=max(Counter(_list_event_steps(run_id, "finished")).values()),
            )
        return _RunSummary(
            state=state,
            commit_log=self._project.run_git("log", "--format=%T %s", status.branch),
            accepted_by_round=[round_status.accepted for round_status in status.rounds],
            evidence=status.evidence,
            finish_counts=Counter(_list_event_steps(run_id, "finished")),
        )

    def _compare_with_baselines(self, baselines: Sequence[_Summary]) -> list[str]:
        """Return a violation for each of `baselines` that failed, and for each run that differs from its baseline."""
        violations = [
            f"a run without faults failed: {summary}" for summary in baselines if summary.state != "succeeded"
        ]
        violations += [
            f"a backlog without faults does not have one commit for each task: {summary}"
            for summary in baselines
            if isinstance(summary, _BacklogSummary)
            and list(summary.commit_counts.values()) != [1] * len(BACKLOG_VARIANT["tasks"])
        ]
        for run_id, variant_index in self._variant_index_by_run.items():
            summary = self._wait_for_summary(run_id)
            if summary != baselines[variant_index]:
                violations.append(f"run {run_id} ended with {summary}, expected {baselines[variant_index]}")
        return violations

    def _build_report(self, faults: Sequence[Fault], baselines: Sequence[_Summary]) -> ChaosReport:
        violations = [*self._model.script_errors, *self._compare_with_baselines(baselines)]
        statuses = list(map(api.get_status, self._variant_index_by_run))
        claim_counts = Counter(
            f"{run_id}/{step_id}"
            for status in statuses
            for run_id in (status.id, *_list_task_run_ids(status))
            for step_id in _list_event_steps(run_id, "started")
        )
        # A step that was claimed n times was interrupted n - 1 times.
        interruption_counts = Counter({step_label: count - 1 for step_label, count in claim_counts.items()})
        interruption_counts_by_role = Counter(map(_parse_role, interruption_counts.elements()))
        repeated_model_calls = _count_repetitions(self._requested_turns)
        repeated_commands = _count_repetitions(self._read_command_log())
        for operation, repetition_counts in (("model calls", repeated_model_calls), ("commands", repeated_commands)):
            violations += [
                f"step {step_label} repeated {count} {operation} after {interruption_counts[step_label]} interruptions"
                for step_label, count in repetition_counts.items()
                if count > interruption_counts[step_label]
            ]
        return ChaosReport(
            fault_counts=dict(Counter(faults)),
            run_count=len(self._variant_index_by_run),
            backlog_count=sum(bool(status.tasks) for status in statuses),
            step_count=len(claim_counts),
            model_call_count=len(self._requested_turns),
            interruption_count=interruption_counts.total(),
            agent_interruption_count=sum(
                count for role, count in interruption_counts_by_role.items() if role not in (GATE_ROLE, MERGE_ROLE)
            ),
            merge_interruption_count=interruption_counts_by_role[MERGE_ROLE],
            repeated_model_call_count=repeated_model_calls.total(),
            repeated_command_count=repeated_commands.total(),
            violations=violations,
        )

    def _read_command_log(self) -> list[tuple[str, int]]:
        """Return the step label and the turn of each command that was executed."""
        entries = (line.split() for line in self._command_log.read_text().splitlines())
        return [(step_label, int(turn)) for step_label, turn in entries]


def _freeze_process(server: ServerProcess, duration_seconds: float) -> None:
    server.send_signal(signal.SIGSTOP)
    time.sleep(duration_seconds)
    server.send_signal(signal.SIGCONT)


def _list_event_steps(run_id: str, kind: EventKind) -> list[str]:
    """Return the step id of each event of `kind` in the run `run_id`."""
    return [event.step for event in api.list_events(run_id, most=MAX_EVENTS) if event.kind == kind]


def _list_task_run_ids(status: Status) -> list[str]:
    return [task.run for task in status.tasks if task.run]


def _read_task_history(run_id: str) -> tuple[list[bool], list[str]]:
    """Return whether each round of the run `run_id` was accepted, and the step id of each `finished` event."""
    accepted_by_round = [round_status.accepted for round_status in api.get_status(run_id).rounds]
    return accepted_by_round, _list_event_steps(run_id, "finished")


def _count_repetitions(turns: Sequence[tuple[str, int]]) -> Counter[str]:
    """Return the number of duplicates among the pairs of a step label and a turn in `turns`, by step label."""
    repetition_counts = Counter[str]()
    for (step_label, _), count in Counter(turns).items():
        repetition_counts[step_label] += count - 1
    return repetition_counts


def _parse_role(step_label: str) -> str:
    """Return the role of `step_label`, which is `<run id>/<step id>`."""
    _, _, role = parse_step_id(step_label.partition("/")[2])
    return role
