"""Decides which findings and proposals outlast a round. Both are bounded, because every later prompt has them."""

from collections.abc import Sequence

from orchestrator.records.step import ReviewFinding, RoleReport, Step, StepResult
from orchestrator.text import truncate_line

MAX_FINDING_COUNT = 40
MAX_PROPOSAL_COUNT = 10
MAX_TEXT_CHARACTERS = 1000
MAX_LOCATION_CHARACTERS = 200
_RANK_BY_SEVERITY = {"high": 0, "medium": 1, "low": 2}


def list_open_findings(
    previous_findings: Sequence[ReviewFinding], results: Sequence[StepResult], *, is_work_kept: bool = True
) -> tuple[ReviewFinding, ...]:
    """Return the findings that are open after `results`, most severe first.

    A finding closes when the planner lists it as resolved, or when the role that reported it reviews changed files
    and does not report it again. None closes unless `is_work_kept`, because its fix would be discarded.
    """
    reports = [(result.step, result.report) for result in results if result.report]
    resolved_numbers = {number for _, report in reports for number in report.resolved} if is_work_kept else set()
    findings = [finding for number, finding in enumerate(previous_findings, start=1) if number not in resolved_numbers]
    for step, report in reports:
        if is_work_kept:
            findings = [item for item in findings if item.role != step.role or item.commit == step.start_commit]
        findings += [_attribute_finding(finding, step) for finding in report.findings]
    distinct_findings = list({(finding.location, finding.description): finding for finding in findings}.values())
    # Beyond the limit, the oldest of the least severe are dropped.
    kept_findings = set(sorted(distinct_findings, key=_get_severity_rank, reverse=True)[-MAX_FINDING_COUNT:])
    return tuple(sorted((finding for finding in distinct_findings if finding in kept_findings), key=_get_severity_rank))


def collect_proposals(reports: Sequence[RoleReport]) -> tuple[str, ...]:
    """Return the proposals of `reports`, within the limits on their number and length."""
    proposals = [truncate_line(proposal, MAX_TEXT_CHARACTERS) for report in reports for proposal in report.proposals]
    return tuple(filter(None, proposals))[:MAX_PROPOSAL_COUNT]


def list_concerns(
    previous_concerns: Sequence[ReviewFinding], results: Sequence[StepResult]
) -> tuple[ReviewFinding, ...]:
    """Return the summary of each role whose latest verdict is `concerns`. Unlike a finding, no planner can close it."""
    concerns_by_role = {concern.role: concern for concern in previous_concerns}
    for result in results:
        if result.report and result.report.verdict:
            concerns_by_role.pop(result.step.role, None)
            if result.report.verdict == "concerns":
                concern = ReviewFinding(description=result.report.summary)
                concerns_by_role[result.step.role] = _attribute_finding(concern, result.step)
    return tuple(concerns_by_role.values())


def describe_concerns(findings: Sequence[ReviewFinding]) -> tuple[str, ...]:
    """Return one line for each of `findings`, with the role that reported it."""
    return tuple(": ".join(filter(None, (item.role, item.location, item.description))) for item in findings)


def _attribute_finding(finding: ReviewFinding, step: Step) -> ReviewFinding:
    """Return `finding` truncated, with the role and the commit of the `step` that reported it."""
    return ReviewFinding(
        location=truncate_line(finding.location, MAX_LOCATION_CHARACTERS),
        severity=finding.severity,
        description=truncate_line(finding.description, MAX_TEXT_CHARACTERS),
        role=step.role,
        commit=step.start_commit,
    )


def _get_severity_rank(finding: ReviewFinding) -> int:
    return _RANK_BY_SEVERITY[finding.severity]
