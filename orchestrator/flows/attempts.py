"""The building blocks of every flow: chains of steps, parallel attempts, and closing a round."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from orchestrator.flows.findings import collect_proposals, list_concerns, list_open_findings
from orchestrator.flows.head_evidence import attach_evidence
from orchestrator.flows.review_items import list_review_items
from orchestrator.records.evidence import DeclaredChange, DiffStat, Evidence
from orchestrator.records.run import RunHistory
from orchestrator.records.step import GATE_ROLE, RoleReport, Round, Step, StepResult, parse_step_id
from orchestrator.records.verdict import GateStatus, GateVerdict
from orchestrator.text import format_count, truncate_middle

MAX_SUMMARY_CHARACTERS = 2000
AUXILIARY_ATTEMPT = 0
"""The attempt number of a step that offers no candidate, such as a final verification."""


class StepsPending(Exception):  # noqa: N818 - It is control flow, not an error.
    """The flow cannot continue until `steps` have finished."""

    def __init__(self, *steps: Step) -> None:
        self.steps = steps


def require_result(history: RunHistory, step: Step) -> StepResult:
    """Return the recorded result of `step`, or raise StepsPending."""
    if result := history.results.get(step.id):
        return result
    raise StepsPending(step)


def list_open_round_steps(history: RunHistory) -> list[str]:
    """Return the ids of the steps that have been requested for the open round."""
    return [step_id for step_id in history.open_step_ids if parse_step_id(step_id)[0] == history.open_round_number]


@dataclass(frozen=True)
class Attempt:
    """A chain of steps. Each starts from the files that the previous one left."""

    history: RunHistory
    parent: str
    """The commit that the chain starts from."""
    number: int = 1
    results: tuple[StepResult, ...] = ()
    rejection_reason: str = ""
    """Why the flow rejects the attempt, whatever the gate's verdict."""

    def run_role(self, role: str, task: str = "", repaired_round: Round | None = None) -> Attempt:
        """Return the attempt extended by a step of `role`. With `repaired_round`, it starts from that candidate."""
        step = self._build_step(role, parent=self.history.head, task=task)
        if repaired_round:
            step = step.model_copy(
                update={"start_commit": repaired_round.candidate, "repaired_round": repaired_round.number}
            )
        return self._run_step(step)

    def run_gate(self, compared_commit: str | None = None) -> Attempt:
        """Return the attempt extended by a gate step that compares with `compared_commit`, by default the parent.

        A candidate that is unchanged, rejected or crashed needs no gate step.
        """
        compared_commit = compared_commit or self.parent
        if self.candidate in (self.parent, compared_commit) or self.rejection_reason or self.crash_reason:
            return self
        return self._run_step(self._build_step(GATE_ROLE, parent=compared_commit))

    def reject(self, reason: str) -> Attempt:
        return replace(self, rejection_reason=reason)

    def _build_step(self, role: str, parent: str, task: str = "") -> Step:
        return Step(
            round=self.history.open_round_number,
            role=role,
            attempt=self.number,
            index=len(self.results),
            start_commit=self.candidate,
            parent=parent,
            task=task,
            previous_step_ids=tuple(result.step.id for result in self.results),
            declared_changes=(*self.history.declared_changes, *self.declared_changes) if role == GATE_ROLE else (),
            repaired_round=self.repaired_round,
        )

    def _run_step(self, step: Step) -> Attempt:
        return replace(self, results=(*self.results, require_result(self.history, step)))

    @property
    def repaired_round(self) -> int | None:
        """It comes from the recorded step, because a resume can change what the flow would request now."""
        return self.results[-1].step.repaired_round if self.results else None

    @property
    def candidate(self) -> str:
        return self.results[-1].commit if self.results else self.parent

    @property
    def verdict(self) -> GateVerdict | None:
        return next((result.verdict for result in self.results if result.verdict), None)

    @property
    def is_accepted(self) -> bool:
        return not self.rejection_reason and self.verdict is not None and self.verdict.accepted

    @property
    def is_work_kept(self) -> bool:
        """Whether none of its roles' work is discarded, so that their reports still hold."""
        is_unchanged = self.candidate == self.parent and not self.rejection_reason and not self.crash_reason
        return self.is_accepted or is_unchanged

    @property
    def crash_reason(self) -> str:
        return next((result.error_message for result in self.results if result.crashed), "")

    @property
    def reports(self) -> list[RoleReport]:
        return [result.report for result in self.results if result.report]

    @property
    def declared_changes(self) -> tuple[DeclaredChange, ...]:
        """The declarations of its roles, after those for the rejected files that it repairs."""
        changes = [change for report in self.reports for change in report.test_changes]
        if self.repaired_round is not None and self.candidate != self.parent:
            repaired_round = self.history.rounds[self.repaired_round]
            if repaired_round.rejected:
                changes = [change for change in repaired_round.declared_changes if change not in changes] + changes
        return tuple(changes)

    @property
    def diff_stat(self) -> DiffStat:
        return next((result.diff_stat for result in reversed(self.results) if result.diff_stat.files), DiffStat())


def run_attempts(history: RunHistory, run_attempt: Callable[[int], Attempt]) -> list[Attempt]:
    """Call `run_attempt` with each attempt number, and return the attempts once all have finished.

    In a run that is ending, the finished attempts are returned as soon as one of them is accepted.
    """
    finished_attempts = []
    pending_steps = list[Step]()
    for number in range(1, history.spec.scenario.attempts + 1):
        try:
            finished_attempts.append(run_attempt(number))
        except StepsPending as pending:
            pending_steps += pending.steps
    if pending_steps and not (history.is_ending and any(attempt.is_accepted for attempt in finished_attempts)):
        raise StepsPending(*pending_steps)
    return finished_attempts


def get_signed_metrics(gate_status: GateStatus) -> tuple[float, ...]:
    """Return the metrics of `gate_status`, signed so that higher is better."""
    metrics = (check.metric for check in gate_status.checks if check.metric)
    return tuple(metric.value if metric.higher_is_better else -metric.value for metric in metrics)


def select_best_attempt(attempts: Sequence[Attempt]) -> Attempt:
    """Return the best attempt: by acceptance, evidence, checks met, review items, tests passing, metric and size."""
    return max(attempts, key=_compute_rank)


def _compute_rank(attempt: Attempt) -> tuple[object, ...]:
    gate_status = attempt.verdict.gate_status if attempt.verdict else GateStatus()
    is_done = attempt.is_work_kept and any(report.done for report in attempt.reports)
    evidence = attempt.verdict.evidence if attempt.verdict else None
    return (
        attempt.is_accepted,
        # Reporting that nothing is left to do ranks above breaking a gate that is met.
        not attempt.is_accepted and is_done and attempt.history.last_round.head_status.met,
        not attempt.crash_reason,
        evidence is not None and evidence.is_mechanical,
        sum(check.met for check in gate_status.checks),
        not list_review_items(attempt.history.spec, evidence),
        gate_status.passed,
        -gate_status.hidden_failed,
        get_signed_metrics(gate_status),
        -attempt.diff_stat.added - attempt.diff_stat.removed,
        is_done,
        all(not result.error_message for result in attempt.results),
    )


def build_closed_round(attempt: Attempt, decision: RoleReport | None, all_attempts: Sequence[Attempt] = ()) -> Round:
    """Return the round whose candidate is that of `attempt`.

    `decision` is the deciding role's report, and `all_attempts` are the round's finished attempts.
    """
    history = attempt.history
    last_round = history.last_round
    verdict = attempt.verdict
    accepted_verdict = verdict if attempt.is_accepted else None
    head = attempt.candidate if accepted_verdict else last_round.head
    head_status = accepted_verdict.gate_status if accepted_verdict else last_round.head_status
    is_delivered = accepted_verdict is not None and (head_status.met or not last_round.ever_met)
    claimed_done = decision is not None and decision.done
    closed_round = Round(
        number=history.open_round_number,
        steps=tuple(result.step.id for result in attempt.results),
        parent=attempt.parent,
        candidate=attempt.candidate,
        accepted=attempt.is_accepted,
        reason=_format_reason(attempt, all_attempts),
        summary=truncate_summary(history, "\n".join(report.summary for report in attempt.reports)),
        done=claimed_done and attempt.is_work_kept,
        claimed_done=claimed_done,
        blocked=decision.blocked if decision else "",
        crash_reason=attempt.crash_reason if all(other.crash_reason for other in all_attempts) else "",
        has_improvement=accepted_verdict is not None and accepted_verdict.has_improvement,
        unproven=accepted_verdict is not None and accepted_verdict.unproven,
        candidate_status=verdict.gate_status if verdict else None,
        head=head,
        head_status=head_status,
        delivered_commit=head if is_delivered else last_round.delivered_commit,
        ever_met=head_status.met or last_round.ever_met,
        findings=list_open_findings(last_round.findings, attempt.results, is_work_kept=attempt.is_work_kept),
        proposals=collect_proposals(attempt.reports) or last_round.proposals,
        gate_revision=last_round.gate_revision,
        declared_changes=attempt.declared_changes,
        concerns=list_concerns(last_round.concerns, attempt.results) if attempt.is_work_kept else last_round.concerns,
        repaired_round=attempt.repaired_round,
        notes_step_ids=tuple(result.step.id for result in attempt.results if result.notes is not None),
    )
    return attach_evidence(history, closed_round, accepted_verdict.evidence if accepted_verdict else None)


def truncate_summary(history: RunHistory, summary: str) -> str:
    """Return `summary` within the size limit. With no gate the summary is the result, so it stays whole."""
    return summary if history.spec.scenario.unverified else truncate_middle(summary, MAX_SUMMARY_CHARACTERS)


def _format_reason(attempt: Attempt, all_attempts: Sequence[Attempt]) -> str:
    gate_reason = attempt.verdict.reason if attempt.verdict else ""
    default_reason = "no file changed" if attempt.candidate == attempt.parent else "not gated"
    parts = [attempt.rejection_reason or gate_reason or default_reason]
    parts += [f"{result.step.role}: {result.error_message}" for result in attempt.results if result.error_message]
    if all_attempts and (unfinished_count := attempt.history.spec.scenario.attempts - len(all_attempts)):
        parts.append(f"{format_count(unfinished_count, 'attempt')} did not finish")
    if len(all_attempts) > 1:
        counts = f"{sum(other.is_accepted for other in all_attempts)} accepted"
        if crashed_count := sum(bool(other.crash_reason) for other in all_attempts):
            counts += f", {crashed_count} failed"
        parts.append(f"attempt {attempt.number} is the best of {len(all_attempts)} ({counts})")
    return "; ".join(parts)


def measure_base(history: RunHistory) -> Round:
    """Return round 0, in which the gate measures the base."""
    base = history.spec.base
    step = Step(round=0, role=GATE_ROLE, index=history.spec.gate_revision, start_commit=base)
    verdict = require_result(history, step).verdict
    assert verdict, "a gate step that cannot measure the base aborts the run"
    return Round(
        number=0,
        steps=(step.id,),
        parent=base,
        candidate=base,
        accepted=True,
        reason=verdict.reason,
        candidate_status=verdict.gate_status,
        head=base,
        head_status=verdict.gate_status,
        delivered_commit=base,
        ever_met=verdict.gate_status.met,
        gate_revision=history.spec.gate_revision,
        evidence=(verdict.evidence or Evidence()) if history.spec.requires_evidence else None,
    )
