"""A run's specification, history, status and events."""

from itertools import dropwhile
from typing import Annotated, Literal, get_args

from pydantic import Field

from orchestrator.errors import EndCause
from orchestrator.records.base import Record
from orchestrator.records.evidence import DeclaredChange, Evidence, ReviewItem
from orchestrator.records.merging import LaterBase, Rebase, TaskLink
from orchestrator.records.role import Role
from orchestrator.records.script import RoleScript
from orchestrator.records.step import FinalState, Round, RoundOutcome, StepResult
from orchestrator.records.usage import Usage, UsageBreakdown
from orchestrator.records.verdict import GateStatus
from orchestrator.scenario import Scenario


class GitFilters(Record):
    """The clean and smudge filters of the user's repository. Their commands never leave it."""

    names: tuple[str, ...] = ()
    """The filters that are configured. A file with any other filter cannot be changed."""
    local_rules: str = ""
    """The `filter` rules that the user keeps outside the repository's files."""
    stored_base: str = ""
    """The parent of the base, with the filtered form of each file. Empty if the base has no other form."""
    program_paths: tuple[str, ...] = ()
    """The tracked files that a filter runs or reads."""
    private_files: tuple[str, ...] = ()
    """The files outside the repository that a filter reads, such as its key."""


class RepositoryOrigin(Record):
    """The repository that a run starts from, and that receives its result."""

    location: str
    """The root directory of the user's checkout, or a git URL."""
    is_url: bool = False
    subdirectory: Annotated[str, Field(alias="folder")] = ""
    """The working directory, relative to the repository root."""
    home_id: Annotated[str, Field(alias="home")] = ""
    """The id of the submitter's state directory. Only a process with the same id may access `location`."""
    base: str
    """The commit that the run starts from, with the user's uncommitted work in it."""
    boundary: str
    """The oldest commit that is sent to workers. Earlier history is never stored in Redis."""
    submodules: str = ""
    """A commit that holds the files of every submodule."""
    excludes: str = ""
    """The ignore rules that the user keeps outside the repository's files."""
    dependencies: tuple[str, ...] = ()
    """The checkout's ignored virtual environments and `node_modules`, relative to its root."""
    ignored_paths: tuple[str, ...] = ()
    """The checkout's other outermost ignored paths that a check may need."""
    checkout_differences: tuple[str, ...] = ()
    """With `ref`: the files that differ in the checkout, whose ignored files were therefore built from other code."""
    secret_paths: tuple[str, ...] = ()
    """The checkout's untracked files that are withheld as secrets. Their earlier versions are withheld too."""
    path_entries: Annotated[tuple[str, ...], Field(alias="activated")] = ()
    """The directories on the submitter's PATH that belong to the checkout or to a virtual environment."""
    author: tuple[str, str] = ("orchestrator", "orchestrator@localhost")
    filters: GitFilters = GitFilters()
    pre_commit_hook: str = ""
    """The text of the untracked pre-commit hook, if a check runs it."""

    @property
    def object_format(self) -> str:
        return "sha256" if len(self.base) == 64 else "sha1"


class RunSpec(Record):
    """Everything that a worker needs to know about a run. `submit` writes it, and only `resume` changes it."""

    id: str
    scenario: Scenario
    roles: dict[str, Role]
    origin: RepositoryOrigin
    script: tuple[RoleScript, ...] = ()
    resume_count: Annotated[int, Field(alias="resumes")] = 0
    resumed_after_round: Annotated[int, Field(alias="resumed_after")] = 0
    """The last round before the latest resume. Rounds up to this one cannot end the run again."""
    goal_start_round: Annotated[int, Field(alias="goal_after")] = 0
    """The current goal was set after this round. The limit on rounds counts from here."""
    needs_reevaluation: Annotated[bool, Field(alias="regate")] = False
    """The last resume made more files editable, so the last rejected candidate is gated again."""
    branch_name: str = ""
    """The result branch, if the repository does not allow the usual name."""
    user_commit: str = ""
    """The commit with the changes that the user made on the result branch. It replaces the base for the gate."""
    gate_revision: int = 0
    """Increases when the gate, `setup` or `user_commit` changes, which invalidates earlier measurements."""
    earlier_goals: tuple[str, ...] = ()
    """The goals that `resume --goal` has followed with another, oldest first."""
    finished_commit: str = ""
    """The result of the last goal that succeeded, if another has followed. Its evidence is measured from there."""
    has_evidence_rules: bool = False
    """The mode needs evidence for success. False in stored format 1, whose runs keep the rules that they began with."""
    later_bases: tuple[LaterBase, ...] = ()
    """The commits that have replaced `origin.base`, oldest first."""
    rebase: Rebase | None = None
    """The latest move to another base."""
    task: TaskLink | None = None
    """Set if the run is a task of a backlog."""
    retry_resume_count: int = 0
    """In a backlog: the `resume_count` of the last resume that gave the tasks that had ended another try."""
    earlier_sprint_count: int = 0
    """The number of sprints of other runs whose work the base has."""

    @property
    def base(self) -> str:
        """The commit that the run's change is relative to."""
        return self.later_bases[-1].commit if self.later_bases else self.origin.base

    @property
    def upstream_commit(self) -> str:
        """The commit of the user's repository that `resume --onto` has made the base, or "" if there is none."""
        return self.later_bases[-1].upstream_commit if self.later_bases else ""

    @property
    def is_backlog(self) -> bool:
        return bool(self.scenario.tasks)

    @property
    def root_id(self) -> str:
        """The id of the run whose directory this run uses on each host. A backlog's tasks share its workspaces."""
        return self.task.backlog_id if self.task else self.id

    @property
    def trusted_commit(self) -> str:
        """The commit whose files may widen the sandbox. In a backlog, the baseline has work that no user has seen."""
        return self.origin.base if self.task or self.is_backlog else self.baseline

    @property
    def baseline(self) -> str:
        """The commit that the gate treats as the base: the newest that the user has made or accepted."""
        return self.finished_commit or self.user_commit or self.base

    @property
    def requires_evidence(self) -> bool:
        """Whether success needs evidence. A run with no gate has none, and is labelled as unverified instead."""
        return self.has_evidence_rules and not self.scenario.unverified

    @property
    def allows_repairs(self) -> bool:
        """Whether a round may continue a rejected candidate. The prompts and scripts of format 1 assume otherwise."""
        return self.has_evidence_rules

    @property
    def has_verifier(self) -> bool:
        return self.requires_evidence and self.scenario.review

    @property
    def branch(self) -> str:
        return self.branch_name or f"orchestrator/{self.id}"


class TaskState(Record):
    """What a backlog's flow knows of a task's run."""

    final_state: FinalState | None = None
    """None while the run is live."""
    reason: str = ""
    cause: EndCause | None = None
    version: int = 0
    resume_count: int = 0
    """The backlog's `resume_count` when it last started or updated the task."""


class RunHistory(Record):
    """The input of a flow: the closed rounds, and the results of the open round's steps."""

    spec: RunSpec
    rounds: tuple[Round, ...] = ()
    """Closed rounds, indexed by their number."""
    open_step_ids: frozenset[str] = frozenset()
    """The ids of the steps requested since the last round closed."""
    results: dict[str, StepResult] = {}
    """The results of the finished steps in `open_step_ids`."""
    is_stop_requested: bool = False
    is_ending: bool = False
    """No further step will run, so the round is decided among its finished attempts."""
    tasks: dict[int, TaskState] = {}
    """In a backlog: the state of each task that has started, by its position."""

    @property
    def open_round_number(self) -> int:
        return len(self.rounds)

    @property
    def last_round(self) -> Round:
        return self.rounds[-1]

    @property
    def head(self) -> str:
        return self.last_round.head

    @property
    def goal_rounds(self) -> tuple[Round, ...]:
        """The rounds that agents have worked on the current goal. The limit on rounds counts these."""
        rounds = self.rounds[self.spec.goal_start_round + 1 :]
        return tuple(closed_round for closed_round in rounds if not closed_round.is_remeasurement)

    @property
    def declared_changes(self) -> tuple[DeclaredChange, ...]:
        """The declarations of the rounds since the baseline whose work was kept, oldest first."""
        baseline = self.spec.baseline
        rounds = list(
            dropwhile(lambda closed_round: baseline not in (closed_round.head, closed_round.parent), self.rounds)
        )
        # A rebase has the baseline as its parent. Any other first round has made the baseline.
        later_rounds = rounds if rounds and rounds[0].head != baseline else rounds[1:]
        kept_rounds = (closed_round for closed_round in later_rounds if not closed_round.rejected)
        return tuple(dict.fromkeys(change for kept_round in kept_rounds for change in kept_round.declared_changes))

    @property
    def pending_user_commit(self) -> str:
        """The commit with the user's changes, if it has not become the head yet."""
        is_adopted = any(closed_round.head == self.spec.user_commit for closed_round in self.rounds)
        return "" if is_adopted else self.spec.user_commit

    @property
    def rounds_since_resume(self) -> tuple[Round, ...]:
        """The rounds since the run began or was last resumed from an end."""
        return self.rounds[self.spec.resumed_after_round + 1 :]

    def add_round(self, closed_round: Round) -> RunHistory:
        """Return the history as storing `closed_round` leaves it. It replaces a last round with the same number."""
        rounds = (*self.rounds[: closed_round.number], closed_round)
        return RunHistory(spec=self.spec, rounds=rounds, is_stop_requested=self.is_stop_requested, tasks=self.tasks)


RunState = Literal["queued", "running", "paused", "waiting", "interrupted"] | FinalState


class RunSummary(Record):
    """The part of a run's specification that a list of runs shows."""

    goal: str
    """The scenario's goal. For a backlog, the number of its tasks and the start of their goals."""
    mode: str
    """The scenario's mode: `solo`, `team`, `sprint` or `evolve`."""
    repo: str
    """The root directory or the git URL of the repository that the run started from."""
    branch: str
    """The name of the result branch."""
    unverified: bool
    """The scenario has no checks."""
    scripted: bool
    """The model's replies come from a script."""
    earlier_goals: tuple[str, ...] = ()
    """The goals that `resume --goal` has followed with another, oldest first."""
    review_off: bool = False
    """The run has no verifier, because the scenario has `review: off`."""
    task_count: int = 0
    """The number of tasks, if the run is a backlog."""
    backlog: str = ""
    """The id of the backlog, if the run is one of its tasks."""


class RoundStatus(Record):
    """The summary of a closed round."""

    number: int
    """The round's number, starting at 1."""
    roles: list[str]
    """The roles that worked on the candidate, in order."""
    accepted: bool
    """Whether the candidate became the head. False if the round changed no file."""
    outcome: RoundOutcome
    """`unchanged` means that the round changed no file."""
    reason: str
    """Why the round has this outcome."""
    summary: str
    """The agents' own summary of their work."""
    unproven: bool
    """A check fails on both commits and has no per-test report, so a regression could not be detected."""
    repaired_round: int | None = None
    """The number of the rejected round whose candidate this round continued."""


class ActiveStep(Record):
    """A step that a worker is executing, and its current action."""

    step: str
    """The step's id: `<round>.<attempt>.<index>.<role>`."""
    role: str
    """The step's role, or `gate`."""
    worker: str
    """The name of the worker that holds the step's lease."""
    action: str
    """A one-line description of what the step is doing."""
    task: str = ""
    """In a backlog's status: the id of the task that the step belongs to."""


class TaskStatus(Record):
    """The state of one task of a backlog."""

    id: str
    """The task's id."""
    run: str | None
    """The id of the task's run. None until the task starts."""
    state: RunState | Literal["pending"]
    """The state of that run, or `pending` until the task starts."""
    integrated: bool
    """Whether the backlog's head has the task's commit."""
    goal: str
    """The start of the task's goal, on one line."""
    after: list[str]
    """The ids of the tasks that must be integrated first."""
    reason: str
    """What the task waits for, or why it has ended. Empty if it is integrated."""


class Status(RunSummary):
    """The current state of a run."""

    id: str
    """The run's id."""
    state: RunState
    """The run's state. `succeeded`, `needs_review`, `exhausted`, `stopped` and `failed` are final."""
    reason: str
    """Why the run is in this state."""
    round: int
    """The number of the current round."""
    usage: Usage
    """The total token counts and cost of the run's model calls."""
    unpriced: str
    """A model of the run whose price is unknown, and whose cost `usage.usd` excludes. Empty if there is none."""
    seconds: float
    """The time that counts toward `budget.time`."""
    created: float
    """The time of submission, in seconds since the epoch."""
    rounds: list[RoundStatus]
    """The closed rounds, oldest first, without round 0."""
    standing: GateStatus | None
    """The gate status of the head. None until the base has been measured."""
    active: list[ActiveStep]
    """The steps that workers are executing. Empty unless `state` is `running`."""
    cause: EndCause | None = None
    """Why the run has ended, if an option of `resume` can remove the cause."""
    pause_requested: bool = False
    """Whether a pause is requested. `state` stays `running` until the active steps reach their next turn."""
    spending: UsageBreakdown | None = None
    """The usage by role and by round. None in lists of runs and in live updates."""
    evidence: Evidence | None = None
    """The head's evidence. None before the base is measured, in sprint and evolve mode, and with `gate: none`."""
    review_items: list[ReviewItem] = []
    """What the user must decide before the run counts as `succeeded`."""
    tasks: list[TaskStatus] = []
    """The tasks of a backlog, in the scenario's order."""

    @property
    def ended(self) -> bool:
        """Whether `state` is final."""
        return self.state in get_args(FinalState)


EventKind = Literal["note", "started", "said", "called", "returned", "finished", "round", "ended"]


class Event(Record):
    """One entry of a run's event stream."""

    kind: EventKind
    """`note` is a notice. `started` and `finished` delimit a step. `said` is a model's text, `called` a tool call, and
    `returned` a tool result. `round` reports a closed round, and `ended` the end of the run."""
    text: str
    """The event's message. A long reply or tool result is truncated."""
    step: str = ""
    """The step's id, for events that come from one."""
    ok: bool = True
    """False for a warning, a failed call or step, a round that was not accepted, and an end other than success."""
    images: tuple[str, ...] = ()
    """The names of attachments that hold screenshots."""
    round_number: int | None = None
    """For a `round` event: the round that has closed. Round 0 measures the base."""
    tool_name: str = ""
    """For a `called` event: the tool's name."""
    is_continuation: bool = False
    """For a `started` event: the step has run before, and continues from its journal."""
    id: str = ""
    """The Redis stream id, `<milliseconds>-<sequence number>`, which is set when the event is read. Ids ascend."""
