"""Steps, rounds and their results."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field
from pydantic.json_schema import SkipJsonSchema

from orchestrator.errors import EndCause
from orchestrator.records.base import Record
from orchestrator.records.evidence import DeclaredChange, DiffStat, Evidence, ReviewItem
from orchestrator.records.merging import TaskMerge
from orchestrator.records.verdict import GateStatus, GateVerdict
from orchestrator.scenario import CaseInsensitive


@dataclass(frozen=True)
class GitPack:
    """A commit and its objects, for transfer between hosts."""

    commit: str
    prerequisite: str
    """The commit that a host must have first; empty for the base."""
    data: bytes


ReviewVerdict = Literal["pass", "concerns", "reject", "fail"]


# The JSON Schemas of these three records are sent to the model, where a docstring would cost tokens on every request.
class RoleAssignment(Record):  # noqa: D101
    role: Annotated[str, CaseInsensitive]
    task: str


class ReviewFinding(Record):  # noqa: D101
    location: str = ""
    severity: Annotated[Literal["high", "medium", "low"], CaseInsensitive] = "medium"
    description: str
    role: SkipJsonSchema[str] = ""
    commit: SkipJsonSchema[str] = ""
    """The commit in which `role` found it. The flow sets both fields."""


def _normalize_proposals(value: object) -> object:
    """Return `value` as a list of strings. Models also send a single proposal without a list, or objects."""
    items = value if isinstance(value, list | tuple) else [value]
    return [_format_fields(item) if isinstance(item, dict) else item for item in items]


def _format_fields(fields: dict[object, object]) -> str:
    return "; ".join(f"{name}: {value}" for name, value in fields.items())


class RoleReport(Record):  # noqa: D101
    summary: str = Field(description="What you did or found. The first line is a commit subject.")
    done: bool = Field(default=False, description="The whole goal is met.")
    blocked: str = Field("", description="Only if the goal can't honestly be met: why.")
    steps: tuple[RoleAssignment, ...] = Field((), description="Who works this round, in order.")
    repair: bool = Field(default=False, description="The steps start from the rejected files, not from the head.")
    resolved: tuple[int, ...] = Field((), description="The numbers of findings that are fixed or void.")
    findings: tuple[ReviewFinding, ...] = ()
    proposals: Annotated[tuple[str, ...], BeforeValidator(_normalize_proposals)] = ()
    verdict: ReviewVerdict | None = None
    behavior_change: bool = Field(default=True, description="The goal changes what the code does when it runs.")
    test_changes: tuple[DeclaredChange, ...] = Field(
        (), description="Pinned files or directories that you had to change."
    )
    setup: str = Field("", description="The command that installs the app's dependencies.")
    start: str = Field("", description="The command that serves the app on $PORT.")


GATE_ROLE = "gate"
MERGE_ROLE = "merge"
VERIFIER_ROLE = "verifier"


class Step(Record):
    """One unit of work for a worker: a role's agent, the gate, or a merge and its gate."""

    round: int
    role: str
    attempt: int = 1
    index: int = 0
    """The step's position among the steps of its attempt."""
    start_commit: Annotated[str, Field(alias="start")]
    """The commit whose files it starts from; for the gate, the candidate."""
    parent: str = ""
    """A role commits its work on top of this. The gate compares with it, if there is one."""
    task: str = ""
    previous_step_ids: Annotated[tuple[str, ...], Field(alias="after")] = ()
    """The ids of the steps that led to this one, in order."""
    declared_changes: tuple[DeclaredChange, ...] = ()
    """For the gate: the changes to pinned files that roles have declared since the base."""
    repaired_round: int | None = None
    """The number of the round whose rejected candidate the attempt continues, if it does not start from the head."""
    batch: tuple[TaskMerge, ...] = ()
    """For a backlog's merge: the tasks to add to `parent`, in order."""

    @property
    def is_merge(self) -> bool:
        """A team's own role may have the same name, but never has the attempt number 0."""
        return self.role == MERGE_ROLE and not self.attempt

    @property
    def id(self) -> str:
        """The id is deterministic, so a step that is requested twice starts once."""
        return f"{self.round}.{self.attempt}.{self.index}.{self.role}"


def parse_step_id(step_id: str) -> tuple[int, int, str]:
    """Return the round number, the attempt number and the role in `step_id`."""
    round_number, attempt, _, role = step_id.split(".", 3)
    return int(round_number), int(attempt), role


class StepResult(Record):
    """The outcome of a finished step."""

    step: Step
    commit: str
    """The files as the step left them: a commit on its parent, or its start if it changed none."""
    tree: str = ""
    """The tree id of `commit`. It is equal for two results with the same files."""
    diff_stat: Annotated[DiffStat, Field(alias="change")] = DiffStat()
    report: RoleReport | None = None
    verdict: GateVerdict | None = None
    error_message: Annotated[str, Field(alias="problem")] = ""
    """Why a role ended without a report, or what it couldn't do."""
    crashed: bool = False
    """The step could not be carried out. Only possible among parallel attempts; otherwise the run fails."""
    notes: str | None = None
    """The text of the role's last Notes call, if it made one."""
    batch: tuple[TaskMerge, ...] = ()
    """For a backlog's merge: the outcome for each task of the step's batch."""
    base_verdict: GateVerdict | None = None
    """For a rebase: the measurement of the new base."""

    @property
    def summary(self) -> str:
        if self.report:
            return self.report.summary
        if self.verdict:
            return self.verdict.reason
        return self.error_message or ("nothing to merge" if self.step.is_merge else "")

    @property
    def headline(self) -> str:
        """The summary, prefixed with the step's decision if it made one."""
        decision = self._format_decision()
        return f"{decision}: {self.summary}" if decision else self.summary

    def _format_decision(self) -> str:
        if report := self.report:
            if report.blocked:
                return "blocked"
            planned_roles = " > ".join(assignment.role for assignment in report.steps)
            return report.verdict or planned_roles or ("done" if report.done else "")
        if self.verdict and self.step.parent:
            return "accepted" if self.verdict.accepted else "rejected"
        return ""


RoundOutcome = Literal["accepted", "rejected", "unchanged"]
Decision = Literal["succeeded", "needs_review", "continue"]
FinalState = Literal["succeeded", "needs_review", "exhausted", "stopped", "failed"]


class ArchiveEntry(Record):
    """A candidate that evolve mode may build on."""

    commit: str
    tree: str = ""
    round: int
    gate_status: Annotated[GateStatus, Field(alias="standing")]
    summary: str


class Assessment(Record):
    """The decision on a report that the goal is met."""

    decision: Decision
    resume_count: int
    """The value of `RunSpec.resume_count` at the time."""


class Round(Record):
    """A closed round. Round 0 measures the base. Large details are stored in the results of `steps`."""

    number: int
    steps: tuple[str, ...]
    """The ids of the steps that produced and evaluated the candidate."""
    parent: str
    candidate: str
    accepted: bool
    reason: str
    summary: str = ""
    done: bool = False
    claimed_done: Annotated[bool, Field(alias="claimed")] = False
    """The deciding role reported that the goal is met, even if the round was then rejected."""
    blocked: str = ""
    crash_reason: Annotated[str, Field(alias="crash")] = ""
    """Why no attempt at all could be carried out."""
    has_improvement: Annotated[bool, Field(alias="gain")] = False
    unproven: bool = False
    candidate_status: Annotated[GateStatus | None, Field(alias="measured")] = None
    """The candidate's gate status, if the gate ran."""
    head: str
    head_status: Annotated[GateStatus, Field(alias="standing")]
    """The head's gate status after this round."""
    delivered_commit: Annotated[str, Field(alias="delivered")]
    """Where the result branch points: the last head that met the gate, or the head if none has."""
    ever_met: bool
    findings: tuple[ReviewFinding, ...] = ()
    """The findings that are open after this round."""
    proposals: tuple[str, ...] = ()
    """The latest proposals of any role."""
    archive_entries: Annotated[tuple[ArchiveEntry, ...], Field(alias="archived")] = ()
    """The entries that this round added to the archive."""
    gate_revision: int = 0
    """The `RunSpec.gate_revision` under which `head_status` was measured."""
    is_remeasurement: bool = False
    """No agent worked: the gate ran after a change to the gate, the files or the base."""
    declared_changes: tuple[DeclaredChange, ...] = ()
    """The changes to pinned files that roles declared for the candidate, in this round or in one that it repairs."""
    concerns: tuple[ReviewFinding, ...] = ()
    """The latest `concerns` verdict of each role whose work was kept."""
    evidence: Evidence | None = None
    """The head's evidence. None if the run does not require evidence."""
    inherited_evidence: Evidence | None = None
    """The evidence from before the user's commits, which the gate treats as its base."""
    review_items: tuple[ReviewItem, ...] = ()
    """The open review items of the head."""
    assessment: Assessment | None = None
    """What followed from `done`. It is added to the stored round after the verifier has run."""
    closing_summary: str = ""
    """What made this round a claim at the run's limit: the planner's final summary, or the limit itself."""
    repaired_round: int | None = None
    """The number of the round whose rejected candidate this round continued. `parent` is the head all the same."""
    notes_step_ids: tuple[str, ...] = ()
    """Those of `steps` whose results have notes."""
    is_rebase: bool = False
    """`parent` is a new base, and `candidate` has the run's earlier change on it. It is a remeasurement too."""
    batch: tuple[TaskMerge, ...] = ()
    """In a backlog: the tasks that the round tried to integrate."""
    base_task_ids: tuple[str, ...] = ()
    """In a backlog's rebase: the tasks whose commits the user has merged into the new base."""

    @property
    def roles(self) -> list[str]:
        return [role for _, _, role in map(parse_step_id, self.steps) if role != GATE_ROLE]

    @property
    def attempt(self) -> int:
        """The number of the attempt that made the candidate. The verifier's and a merge's steps have the number 0."""
        return max((parse_step_id(step_id)[1] for step_id in self.steps), default=0)

    @property
    def outcome(self) -> RoundOutcome:
        if self.accepted:
            return "accepted"
        return "rejected" if self.rejected else "unchanged"

    @property
    def rejected(self) -> bool:
        """A round that changed no file is neither accepted nor rejected."""
        return not self.accepted and self.candidate != self.parent


class RunOutcome(Record):
    """The final state of a run, and the reason for it."""

    state: FinalState
    reason: str
    cause: EndCause | None = None


class Suspension(Record):
    """The reason why a step cannot continue. The run ends with it once no other step can make progress."""

    outcome: Annotated[RunOutcome, Field(alias="ending")]
    resume_count: int
    """The value of `RunSpec.resume_count` at the time. A later resume invalidates the suspension."""
