"""Renders the facts by which a user judges a run's result. Every frontend and notification leads with them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from orchestrator.errors import EndCause
from orchestrator.records.evidence import ChangedTest, Evidence, ReviewItem
from orchestrator.records.run import RoundStatus, RunSpec, RunState, Status, TaskStatus
from orchestrator.records.step import Round, RunOutcome
from orchestrator.text import format_count, format_list, truncate_line

SUGGESTED_EXTRA_ROUNDS = 5
LABEL_WIDTH = 15
_RESUME_OPTION_BY_CAUSE: dict[EndCause, str] = {
    "round_limit": "--rounds {rounds}",
    "usd_limit": "--budget USD",
    "token_limit": "--tokens N",
    "time_limit": "--time TIME",
    "gate_command": "--gate COMMAND",
    "setup_command": "--setup COMMAND",
    "backlog_usd_limit": "--budget USD",
    "backlog_token_limit": "--tokens N",
}


class FactLimits(NamedTuple):
    """The maximum size of one fact."""

    line_count: int
    line_width: int


PAGE_LIMITS = FactLimits(line_count=10, line_width=600)
MESSAGE_LIMITS = FactLimits(line_count=3, line_width=200)


@dataclass(frozen=True)
class ResultFact:
    """A labelled part of a result. Each line is plain text with no control character."""

    label: str
    lines: tuple[str, ...]
    needs_attention: bool = False
    is_command: bool = False


@dataclass(frozen=True, kw_only=True)
class RunResult:
    """The data from which the facts are rendered."""

    run_id: str
    state: RunState
    has_ended: bool
    cause: EndCause | None
    round_number: int
    rounds: Sequence[Round | RoundStatus]
    """The closed rounds, without round 0."""
    evidence: Evidence | None
    review_items: Sequence[ReviewItem]
    is_review_off: bool
    earlier_goals: Sequence[str]
    tasks: Sequence[TaskStatus] = ()
    backlog_id: str = ""
    is_team: bool = False
    git_diff_stat: str | None = None
    """The output of `git diff --stat`, if the caller has read it. It replaces the totals of `evidence`."""

    @classmethod
    def from_status(cls, status: Status) -> Self:
        return cls(
            run_id=status.id,
            state=status.state,
            has_ended=status.ended,
            cause=status.cause,
            round_number=status.round,
            rounds=status.rounds,
            evidence=status.evidence,
            review_items=status.review_items,
            is_review_off=status.review_off,
            earlier_goals=status.earlier_goals,
            tasks=status.tasks,
            backlog_id=status.backlog,
            is_team=status.mode == "team",
        )

    @classmethod
    def from_outcome(
        cls, spec: RunSpec, outcome: RunOutcome, rounds: Sequence[Round], tasks: Sequence[TaskStatus] = ()
    ) -> Self:
        """Build the result of a run that has just ended. `rounds` starts with round 0."""
        return cls(
            run_id=spec.id,
            state=outcome.state,
            has_ended=True,
            cause=outcome.cause,
            round_number=rounds[-1].number if rounds else 0,
            rounds=rounds[1:],
            evidence=rounds[-1].evidence if rounds else None,
            review_items=rounds[-1].review_items if rounds else (),
            is_review_off=spec.requires_evidence and not spec.has_verifier,
            earlier_goals=spec.earlier_goals,
            tasks=tasks,
            is_team=spec.scenario.mode == "team",
        )

    @property
    def has_changes(self) -> bool:
        if self.git_diff_stat is not None:
            return bool(self.git_diff_stat)
        has_diff = bool(self.evidence and self.evidence.diff_stat.files)
        return has_diff or any(closed_round.accepted for closed_round in self.rounds)

    def list_facts(self, limits: FactLimits = PAGE_LIMITS, *, include_summary: bool = True) -> list[ResultFact]:
        """Return what the run did, what shows it, and what the user must decide. Empty facts are omitted."""
        has_summary = include_summary and not self.tasks
        facts = [
            _build_fact("Earlier goals", self.earlier_goals, limits),
            _build_fact("Summary", self._list_summary_lines(limits) if has_summary else (), limits),
            self._describe_tasks(limits),
            self._describe_changes(limits),
        ]
        if self.evidence and self.rounds:
            facts += self._describe_evidence(self.evidence, limits)
        descriptions = [item.description for item in self.review_items]
        label = "Decide" if self.state == "needs_review" else "Review items"
        facts.append(_build_fact(label, descriptions, limits, needs_attention=True))
        return [fact for fact in facts if fact.lines]

    def list_commands(self) -> list[ResultFact]:
        """Return the commands to run next. A live run has none."""
        if not self.has_ended:
            return []
        commands = {}
        if self.has_changes:
            commands["Diff"] = f"orchestrator diff {self.run_id}"
            commands["Apply"] = f"orchestrator pull {self.run_id} --apply"
        is_backlog_limit = self.cause in ("backlog_usd_limit", "backlog_token_limit")
        resumed_id = self.backlog_id if is_backlog_limit else self.run_id
        resume_command = format_resume_command(resumed_id, self.cause, self.round_number)
        if review_ids := [task.run for task in self.tasks if task.state == "needs_review"]:
            commands["Review"] = f"orchestrator status {review_ids[0]}"
            commands["Approve all"] = f"orchestrator approve {self.run_id}"
        if unfinished_ids := [task.run for task in self.tasks if task.state in ("failed", "exhausted")]:
            commands["Inspect"] = f"orchestrator status {unfinished_ids[0]}"  # It shows how to resume that task.
        if self.state == "needs_review" and not self.tasks:
            commands["Approve"] = f"orchestrator approve {self.run_id}"
            commands["Send back"] = f"orchestrator tell {self.run_id} TEXT && {resume_command}"
        elif self.state not in ("succeeded", "needs_review"):
            commands["Resume"] = resume_command
        return [ResultFact(label, (command,), is_command=True) for label, command in commands.items()]

    def _list_summary_lines(self, limits: FactLimits) -> list[str]:
        """Return the summaries of the kept rounds, and that of a later round that changed no file."""
        kept_numbers = {entry.number for entry in self.rounds if entry.accepted}
        for entry in reversed(self.rounds):
            # A solo repair's summary covers the rejected work too, but a team's covers only the repair.
            if self.is_team and entry.number in kept_numbers and entry.repaired_round:
                kept_numbers.add(entry.repaired_round)
        described_rounds = [entry for entry in self.rounds if entry.number in kept_numbers and entry.summary]
        lines = [f"Round {entry.number}: {entry.summary}" for entry in described_rounds]
        if len(described_rounds) == 1:
            lines = described_rounds[0].summary.splitlines()
        if self.rounds and self.rounds[-1].outcome == "unchanged" and self.rounds[-1].summary:
            prefix = f"Round {self.rounds[-1].number}, which changed no file: " if lines else ""
            summary = prefix + self.rounds[-1].summary
            lines += [summary] if len(described_rounds) > 1 else summary.splitlines()
        if len(described_rounds) > 1 and len(lines) > limits.line_count:  # The last line has the final state.
            omitted_rounds = slice(limits.line_count - 2, -1)
            lines[omitted_rounds] = [f"({len(lines[omitted_rounds]):,} more rounds)"]
        return lines

    def _describe_tasks(self, limits: FactLimits) -> ResultFact:
        """Return how many tasks are integrated, and a line for each other task, those that have started first."""
        open_tasks = sorted((task for task in self.tasks if not task.integrated), key=lambda task: task.run is None)
        lines = [format_task_progress(self.tasks), *map(format_task, open_tasks)] if self.tasks else []
        return _build_fact("Tasks", lines, limits, needs_attention=self.has_ended and bool(open_tasks))

    def _describe_changes(self, limits: FactLimits) -> ResultFact:
        if not self.has_changes:
            return ResultFact("Changes", ("No file was changed.",) if self.has_ended and self.rounds else ())
        if self.git_diff_stat:
            *file_lines, totals = self.git_diff_stat.splitlines()
            return _build_fact("Changes", [totals, *file_lines], limits)
        if self.evidence is None:
            return ResultFact("Changes", ())
        stat = self.evidence.diff_stat
        return ResultFact("Changes", (f"{format_count(stat.files, 'file')}, +{stat.added:,} -{stat.removed:,}",))

    def _describe_evidence(self, evidence: Evidence, limits: FactLimits) -> Iterator[ResultFact]:
        if evidence.fail_to_pass:
            test_lines = [
                f"{name} (import or compile error on the base)" if name in evidence.load_failures else name
                for name in evidence.fail_to_pass
            ]
            yield _build_fact("Fail-to-pass", test_lines, limits, total_count=evidence.fail_to_pass_count)
        elif evidence.diff_stat.files and not evidence.newly_met_checks and not self.tasks:
            yield ResultFact("Fail-to-pass", ("none",))
        yield _build_fact("Newly met", evidence.newly_met_checks, limits)
        yield _build_fact("Changed tests", list(map(_format_changed_test, evidence.changed_tests)), limits)
        if evidence.new_dependencies:
            yield _build_fact("New packages", [format_list(evidence.new_dependencies, 2 * limits.line_count)], limits)
        yield self._describe_review(evidence, limits)
        yield _build_fact("Concerns", evidence.concerns, limits, needs_attention=True)
        yield _build_fact("You approved", [item.description for item in evidence.approved_items], limits)

    def _describe_review(self, evidence: Evidence, limits: FactLimits) -> ResultFact:
        if review := evidence.review:
            verdict = review.verdict if review.behavior_change else f"{review.verdict} (no behavior change)"
            lines = f"{verdict}: {review.summary}".splitlines()
            return _build_fact("Verifier", lines, limits, needs_attention=review.verdict == "fail")
        if self.is_review_off:
            return ResultFact("Verifier", ("none (`review: off`)",))
        return ResultFact("Verifier", ("has not run on these files",) if self.has_ended and not self.tasks else ())


def format_facts(facts: Sequence[ResultFact], *, is_aligned: bool = True) -> str:
    """Return `facts` as text. `is_aligned` puts the values in a column, which needs a monospace font."""
    blocks = []
    for fact in facts:
        label = f"{fact.label}: ".ljust(LABEL_WIDTH if is_aligned else 0)
        indent = " " * (LABEL_WIDTH if is_aligned else 2)
        blocks.append(label + f"\n{indent}".join(fact.lines))
    return "\n".join(blocks)


def format_result_message(result: RunResult) -> str:
    """Return the facts and the commands of `result` in a size that suits a chat message or a notification."""
    return format_facts([*result.list_facts(MESSAGE_LIMITS), *result.list_commands()], is_aligned=False)


def format_resume_command(run_id: str, cause: EndCause | None, round_number: int) -> str:
    """Return the `resume` command, with the option without which the run would end again at once."""
    command = f"orchestrator resume {run_id}"
    if cause is None:
        return command
    option = _RESUME_OPTION_BY_CAUSE[cause].format(rounds=round_number + SUGGESTED_EXTRA_ROUNDS)
    return f"{command} {option}"


def format_task_progress(tasks: Sequence[TaskStatus]) -> str:
    """Return a phrase such as "3 of 5 integrated"."""
    return f"{sum(task.integrated for task in tasks):,} of {len(tasks):,} integrated"


def format_task(task: TaskStatus) -> str:
    """Return the task's id, state, run and goal, and the reason for its state, on one line."""
    state = "integrated" if task.integrated else task.state
    heading = f"{task.id} {state} (run {task.run})" if task.run else f"{task.id} {state}"
    reason = f" [{truncate_line(task.reason, 300)}]" if task.reason else ""
    return f"{truncate_line(heading, 200)}: {truncate_line(task.goal, 80)}{reason}"


def _format_changed_test(test: ChangedTest) -> str:
    count = f", {format_count(test.test_count, 'test')}" if test.test_count > 1 else ""
    return f"{test.name} ({test.change_class}{count}): {test.reason}"


def _build_fact(
    label: str, entries: Sequence[str], limits: FactLimits, *, total_count: int = 0, needs_attention: bool = False
) -> ResultFact:
    """Return a fact with one line for each of `entries`, within `limits`. `total_count` includes unlisted entries."""
    entries = [entry for entry in entries if entry.strip()]
    lines = [truncate_line(entry, limits.line_width) for entry in entries[: limits.line_count]]
    if omitted_count := max(total_count, len(entries)) - len(lines):
        lines.append(f"and {omitted_count:,} more")
    return ResultFact(label, tuple(lines), needs_attention)
