"""Builds the first message of a step, which gives it the state of the run."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from enum import Enum, unique

from orchestrator.agent.tools.notes import NOTES_TOOL_NAME
from orchestrator.flows import findings
from orchestrator.flows.attempts import AUXILIARY_ATTEMPT
from orchestrator.flows.modes import MODES
from orchestrator.flows.repair import MAX_REPAIR_COUNT, list_repaired_rounds
from orchestrator.flows.sprint import CONTRACT_FILE, EVALUATOR_ROLE, PLAN_FILE
from orchestrator.git.mirror import Mirror
from orchestrator.records.journal import JournalEntry, UserMessage
from orchestrator.records.run import RunSpec
from orchestrator.records.step import GATE_ROLE, VERIFIER_ROLE, ReviewFinding, Round, Step, StepResult, parse_step_id
from orchestrator.store.lease import Lease
from orchestrator.text import format_list, truncate_line, truncate_middle

MAX_DIFF_CHARACTERS = 8000
MAX_REPORT_CHARACTERS = 4000
MAX_ROUNDS_LISTED = 12
MAX_DIRECTIVE_CHARACTERS = 100_000
MAX_WHOLE_SUMMARY_CHARACTERS = 8000
"""The newest summaries in the list of rounds are whole, up to this total."""
SHORT_SUMMARY_CHARACTERS = 200
COMMIT_ID_LENGTH = 12
KEPT_FILES_TEXT = "Your files become one commit; ignored files, $TMPDIR and processes are discarded."


@unique
class PromptSection(Enum):
    """The sections of the initial prompt, in order. Each value is the template of a title."""

    GOAL = "Goal"
    PREREQUISITES = "Finished tasks that this one follows"
    DIRECTIVES = "The user's later directives"
    NOTES = "Notes"
    REPAIR = "Repair"
    GATE = "Gate"
    EVIDENCE = "Evidence"
    EARLIER_ROUNDS = "Earlier rounds"
    LAST_ROUND_REPORTS = "Round {last_round}'s reports"
    REJECTED_CHANGE = "Round {measured_round}'s rejected change"
    GATE_OUTPUT = "The gate's last output"
    GATE_OUTPUT_ON_REJECTED_CHANGE = "The gate's output on it"
    GATE_OUTPUT_ON_HEAD = "The gate's last output on the head"
    OBJECTIONS = "Why the goal is not met yet"
    OPEN_FINDINGS = "Open findings"
    CONCERNS = "Open concerns"
    PROPOSALS = "Proposals"
    OPEN_ROUND_REPORTS = "This round so far"
    OPEN_ROUND_CHANGE = "This round's change"
    CHANGE = "The change"
    SETUP_ERROR = "Installing the dependencies fails on these files"
    APP = "The app"
    SPRINT = "Sprint"
    PLAN = PLAN_FILE
    CONTRACT = CONTRACT_FILE
    LAST_TRY_FAILURE = "Why the last try failed"
    TEAM = "Your team"
    GIT_FILTERS = "Git filters"
    GIT_HISTORY = "Git history"
    IGNORED_FILES = "Ignored files"
    PYTHON = "Python"
    SEARCH_HISTORY = "Searched so far"
    SEARCH_REQUIREMENT = "Search"
    TASK = "Your task"


EVALUATOR_SECTIONS = frozenset(
    {
        PromptSection.GOAL,
        PromptSection.OPEN_FINDINGS,
        PromptSection.PROPOSALS,
        PromptSection.SETUP_ERROR,
        PromptSection.APP,
        PromptSection.SPRINT,
        PromptSection.PLAN,
        PromptSection.CONTRACT,
        PromptSection.TEAM,
        PromptSection.GIT_FILTERS,
        PromptSection.GIT_HISTORY,
        PromptSection.SEARCH_HISTORY,
        PromptSection.SEARCH_REQUIREMENT,
        PromptSection.TASK,
    }
)
"""An app's evaluator gets only these. It must not see the other roles' claims, or code that a traceback quotes."""


def is_app_evaluator(spec: RunSpec, role_name: str) -> bool:
    """Return whether `role_name` is the role that evaluates the running app in the mode of `spec`."""
    return role_name == EVALUATOR_ROLE and MODES[spec.scenario.mode].builds_app


def is_verifier(spec: RunSpec, role_name: str) -> bool:
    """Return whether `role_name` is the verifier. A run in stored format 1 may have a team role of that name."""
    return role_name == VERIFIER_ROLE and spec.has_verifier


def format_goal(spec: RunSpec) -> str:
    """Return the current goal, followed by the earlier ones."""
    if not spec.earlier_goals:
        return spec.scenario.goal
    earlier_goals = "\n".join(f"- {goal}" for goal in spec.earlier_goals)
    title = "Earlier goals of this run, which hold unless a later one contradicts them:"
    return f"{spec.scenario.goal}\n\n{title}\n{earlier_goals}"


def format_directives(lease: Lease, known_text: str = "") -> str:
    """Return the directives that the user has sent during the run, except those that `known_text` has."""
    lines = (f"- {text}" for text in lease.run.list_directives() if text not in known_text)
    return truncate_middle("\n".join(lines), MAX_DIRECTIVE_CHARACTERS)


def get_previous_results(lease: Lease) -> list[StepResult]:
    """Return the results of the steps that precede `lease.step` in its attempt."""
    return lease.run.get_results(lease.step.previous_step_ids)


def list_named_commits(lease: Lease) -> frozenset[str]:
    """Return the commits whose ids a prompt for `lease.step` may have: the head, and recent rejected candidates."""
    if not lease.spec.allows_repairs:
        return frozenset()
    rounds = lease.run.list_rounds(-MAX_ROUNDS_LISTED)
    return frozenset({rounds[-1].head, *(closed_round.candidate for closed_round in rounds if closed_round.rejected)})


def build_initial_prompt(lease: Lease, mirror: Mirror, extra_sections: Mapping[PromptSection, str]) -> str:
    """Return the first message for `lease.step`. Its size does not grow with the number of rounds."""
    rounds = lease.run.list_rounds()
    sections = {PromptSection.GOAL: format_goal(lease.spec)}
    if lease.spec.task:
        sections[PromptSection.PREREQUISITES] = "\n".join(f"- {goal}" for goal in lease.spec.task.prerequisite_goals)
    if not is_verifier(lease.spec, lease.step.role):  # It must not see the other roles' claims.
        sections |= _build_history_sections(lease, mirror, rounds)
        sections |= _build_feedback_sections(lease, mirror, rounds)
        sections |= _build_objection_sections(lease, rounds[-1])
        sections[PromptSection.NOTES] = "\n\n".join(_describe_notes(lease, rounds))
        sections[PromptSection.REPAIR] = _describe_repair(lease, rounds)
    sections |= extra_sections
    if is_app_evaluator(lease.spec, lease.step.role):
        sections = {section: text for section, text in sections.items() if section in EVALUATOR_SECTIONS}
    sentences = [_describe_progress(lease.spec, lease.step, rounds)]
    if lease.spec.roles[lease.step.role].can_edit:
        sentences += [KEPT_FILES_TEXT, _describe_next_round(lease.spec, lease.step, rounds)]
    return _join_sections(sections, rounds, [*sentences, f"Today is {date.today().isoformat()}."])


def build_repair_message(
    lease: Lease, conversation: Sequence[JournalEntry], extra_sections: Mapping[PromptSection, str]
) -> UserMessage:
    """Return the message that continues `conversation` after the last round's rejection. It has only what is new."""
    spec = lease.spec
    rounds = lease.run.list_rounds()
    last_round = rounds[-1]
    initial_prompt, *later_messages = (entry.text for entry in conversation if isinstance(entry, UserMessage))
    sections = _build_objection_sections(lease, last_round)
    sections[PromptSection.SETUP_ERROR] = extra_sections.get(PromptSection.SETUP_ERROR, "")
    if PromptSection.DIRECTIVES in sections:  # A parallel attempt, or an earlier conversation, may have read some.
        known_text = "\n".join([initial_prompt, *later_messages])
        sections[PromptSection.DIRECTIVES] = format_directives(lease, known_text)
    gate_lines = (line for line in _describe_gate(spec, last_round) if line not in initial_prompt.splitlines())
    sections[PromptSection.GATE] = "\n".join(gate_lines)
    sections[PromptSection.OPEN_FINDINGS] = "\n".join(_describe_findings(last_round.findings))
    sections[PromptSection.REPAIR] = _describe_repair(lease, rounds) or "Your files were accepted, and are the head."
    if last_round.rejected:
        sections[PromptSection.GATE_OUTPUT] = _get_gate_output(lease, last_round)
    sentences = [
        _describe_progress(spec, lease.step, rounds),
        "Your ignored files, $TMPDIR, saved outputs, stashes and processes are gone.",
        _describe_next_round(spec, lease.step, rounds),
    ]
    required_text = "\n".join(filter(None, map(sections.get, (PromptSection.REPAIR, PromptSection.OBJECTIONS))))
    return UserMessage(text=_join_sections(sections, rounds, sentences), required_text=required_text)


def _join_sections(sections: Mapping[PromptSection, str], rounds: Sequence[Round], sentences: Sequence[str]) -> str:
    """Return the non-empty `sections` in order, each under its title, and a last paragraph of `sentences`."""
    numbers = {"last_round": rounds[-1].number, "measured_round": _find_last_measured_round(rounds).number}
    paragraphs = [
        f"# {section.value.format(**numbers)}\n{text}" for section in PromptSection if (text := sections.get(section))
    ]
    return "\n\n".join([*paragraphs, " ".join(filter(None, sentences))])


def _describe_repair(lease: Lease, rounds: Sequence[Round]) -> str:
    """Return which rejected change the step's files have, or "" if they have none."""
    if lease.step.repaired_round is None or not (repaired_round := rounds[lease.step.repaired_round]).rejected:
        return ""
    head = rounds[-1].head[:COMMIT_ID_LENGTH]
    reason = truncate_line(repaired_round.reason, MAX_REPORT_CHARACTERS)
    if repaired_round.is_rebase:
        text = (
            f"The base has moved, and the merge of the earlier rounds' change into it was rejected: {reason}\n"
            f"Your files are that merge. The head, {head}, is the new base, without the change."
        )
        if repaired_round.declared_changes:
            text += " Earlier test_changes still apply."
        instruction = "Repair your files."
    else:
        text = (
            f"Round {repaired_round.number} was rejected: {reason}\n"
            f"Your files still have its change, and will be judged against the head, {head}."
        )
        instruction = f"Repair them, or `git reset --hard {head}`."
    if MODES[lease.spec.scenario.mode].has_team:
        return text
    return f"{text} {instruction} Your summary must cover the whole change."


def _describe_notes(lease: Lease, rounds: Sequence[Round]) -> Iterator[str]:
    """Yield each role's latest notes. Those of an attempt that was not its round's best are left out."""
    step_ids = (step_id for closed_round in rounds for step_id in closed_round.notes_step_ids)
    step_ids_by_role = {parse_step_id(step_id)[2]: step_id for step_id in step_ids}
    results = lease.run.get_results([*step_ids_by_role.values(), *lease.step.previous_step_ids])
    for role_name, result in {result.step.role: result for result in results if result.notes is not None}.items():
        if result.notes:
            yield f"By {role_name}, in round {result.step.round}:\n{result.notes}"


def _describe_next_round(spec: RunSpec, step: Step, rounds: Sequence[Round]) -> str:
    """Return what follows a rejection, and what a later round will know of this one."""
    mode = MODES[spec.scenario.mode]
    if not mode.builds_app and step.round >= _get_round_limit(spec, rounds):
        return ""
    has_notes = NOTES_TOOL_NAME in spec.roles[step.role].tools
    knowledge = "only the files, your summary and Notes" if has_notes else "only the files and your summary"
    if not spec.allows_repairs or mode.has_team or spec.scenario.unverified:
        return f"Later steps get {knowledge}."
    if len(list_repaired_rounds(rounds, step.repaired_round)) >= MAX_REPAIR_COUNT:
        return f"No further repair follows: the next round starts from the head, with {knowledge}."
    return f"If your files are rejected, you get the reason and repair them; otherwise the next round gets {knowledge}."


def _build_history_sections(lease: Lease, mirror: Mirror, rounds: Sequence[Round]) -> dict[PromptSection, str]:
    scenario = lease.spec.scenario
    last_round = rounds[-1]
    previous_results = get_previous_results(lease)
    has_team = MODES[scenario.mode].has_team
    # The planner, which runs first, gets the full reports. For the other roles, the list of rounds is enough.
    last_round_results = lease.run.get_results(last_round.steps) if has_team and not previous_results else []
    open_findings = findings.list_open_findings(last_round.findings, previous_results)
    has_open_change = has_team and any(
        result.step.start_commit != lease.step.start_commit for result in previous_results
    )
    round_lines = _describe_rounds(lease.spec, rounds[1:], has_last_summary=not last_round_results)
    new_proposals = findings.collect_proposals([result.report for result in previous_results if result.report])
    sections = {
        PromptSection.GATE: "\n".join(_describe_gate(lease.spec, last_round, has_open_change=has_open_change)),
        PromptSection.EARLIER_ROUNDS: "\n".join(round_lines),
        PromptSection.LAST_ROUND_REPORTS: "\n".join(_describe_reports(last_round_results)),
        PromptSection.OPEN_FINDINGS: "\n".join(_describe_findings(open_findings)),
        PromptSection.PROPOSALS: "\n".join(f"- {proposal}" for proposal in new_proposals or last_round.proposals),
        PromptSection.OPEN_ROUND_REPORTS: "\n".join(_describe_reports(previous_results)),
        PromptSection.TASK: lease.step.task,
    }
    if last_round_results and last_round.concerns:
        sections[PromptSection.CONCERNS] = "\n".join(
            [
                *(f"- {concern}" for concern in findings.describe_concerns(last_round.concerns)),
                "The user sees these with the result, until the same role gives another verdict.",
            ]
        )
    if has_team and previous_results:
        round_start_commit = previous_results[0].step.start_commit
        sections[PromptSection.OPEN_ROUND_CHANGE] = format_diff(mirror, round_start_commit, lease.step.start_commit)
    return sections


def _build_objection_sections(lease: Lease, last_round: Round) -> dict[PromptSection, str]:
    """Return why the head was sent back, and the directives by which the verifier has judged it."""
    kinds = {item.kind for item in last_round.review_items}
    review = last_round.evidence.review if last_round.evidence else None
    lines = []
    if review and "verifier_failed" in kinds:
        lines.append(f"The verifier failed your files: {review.summary}")
    if "no_evidence" in kinds:
        lines.append("No test shows the change. Add one that fails on the original code and passes on yours.")
    if not lines:
        return {}
    lines.append("If that is mistaken or impossible, say why and report done without a change; the user then decides.")
    return {PromptSection.DIRECTIVES: format_directives(lease), PromptSection.OBJECTIONS: "\n".join(lines)}


def _find_last_measured_round(rounds: Sequence[Round]) -> Round:
    """Return the last round that had files to evaluate: the base, a remeasurement or a changed candidate."""
    return next(
        closed_round
        for closed_round in reversed(rounds)
        if closed_round.number == 0 or closed_round.is_remeasurement or closed_round.candidate != closed_round.parent
    )


def _build_feedback_sections(lease: Lease, mirror: Mirror, rounds: Sequence[Round]) -> dict[PromptSection, str]:
    """Return the gate's last output and, if the last candidate was rejected, its diff."""
    measured_round = _find_last_measured_round(rounds)
    gated_round = measured_round
    if not measured_round.candidate_status:  # A candidate that a reviewer rejects never reaches the gate.
        gated_round = next(closed_round for closed_round in reversed(rounds) if closed_round.accepted)
    gate_output = _get_gate_output(lease, gated_round)
    # Later rounds can continue from an archived candidate, and from a sprint's failed try.
    is_candidate_kept = measured_round.archive_entries or MODES[lease.spec.scenario.mode].builds_app
    is_in_open_round_change = lease.step.repaired_round is not None and lease.step.previous_step_ids
    if not measured_round.rejected or is_candidate_kept or is_in_open_round_change:
        return {PromptSection.GATE_OUTPUT: gate_output}
    diff = format_diff(mirror, measured_round.parent, measured_round.candidate)
    if gated_round is measured_round:
        return {PromptSection.REJECTED_CHANGE: diff, PromptSection.GATE_OUTPUT_ON_REJECTED_CHANGE: gate_output}
    return {PromptSection.REJECTED_CHANGE: diff, PromptSection.GATE_OUTPUT_ON_HEAD: gate_output}


def _get_gate_output(lease: Lease, closed_round: Round) -> str:
    return "\n".join(result.verdict.output for result in lease.run.get_results(closed_round.steps) if result.verdict)


def _get_round_limit(spec: RunSpec, rounds: Sequence[Round]) -> int:
    """Return the number of the last round that the present goal may use."""
    remeasurement_count = sum(closed_round.is_remeasurement for closed_round in rounds[spec.goal_start_round + 1 :])
    return spec.goal_start_round + remeasurement_count + spec.scenario.rounds


def _describe_progress(spec: RunSpec, step: Step, rounds: Sequence[Round]) -> str:
    scenario = spec.scenario
    if step.attempt == AUXILIARY_ATTEMPT:
        return "" if is_verifier(spec, step.role) else "The rounds are over."
    if MODES[scenario.mode].builds_app:  # `rounds` limits the tries of each sprint, not the run.
        text = f"Round {step.round}."
    else:
        text = f"Round {step.round} of at most {_get_round_limit(spec, rounds)}."
    if scenario.attempts > 1 and "steps" not in spec.roles[step.role].result:
        text += f" Attempt {step.attempt} of {scenario.attempts} in parallel; the best wins."
    return text


def _describe_gate(spec: RunSpec, last_round: Round, *, has_open_change: bool = False) -> Iterator[str]:
    scenario = spec.scenario
    if scenario.unverified:
        yield "None. Your summary is the result."
    for check in scenario.gate:
        yield f"{check.kind}: {check.command_line}"
    if scenario.gate:
        yield f"{"Before this round's change" if has_open_change else 'Head'}: {last_round.head_status}."
        yield "Existing tests, their data, runner settings and gate scripts are pinned: the originals must pass too."
    if spec.requires_evidence:
        yield "If the goal needs one changed or removed, declare it in Finish's test_changes."
        yield "Keep a changed test's name: a renamed test counts as removed, which the user must review."
        scope = "A change of behavior" if spec.has_verifier else "The goal"
        yield f"{scope} needs evidence: a test that fails on the original code and passes now, or a newly met check."
    if spec.has_verifier:
        yield "After done, a verifier checks the whole goal beyond the tests."
    if scenario.gate and not scenario.setup:
        yield "The gate installs a new package only if the project's manifest declares it."
    if scenario.known_failures:
        yield f"May go on failing: {format_list(scenario.known_failures, 20)}"
    if scenario.editable:
        yield f"Not pinned: {', '.join(scenario.editable)}"
    if scenario.protect:
        yield f"Never change: {', '.join(scenario.protect)}"
    if any(check.hidden for check in scenario.gate):
        yield "Hidden tests also run."


def _describe_rounds(spec: RunSpec, rounds: Sequence[Round], *, has_last_summary: bool) -> Iterator[str]:
    """Yield a line for each recent round."""
    if omitted_rounds := rounds[:-MAX_ROUNDS_LISTED]:
        yield f"1-{len(omitted_rounds)}: {sum(closed_round.accepted for closed_round in omitted_rounds)} accepted."
    listed_rounds = rounds[-MAX_ROUNDS_LISTED:]
    for closed_round, summary in zip(listed_rounds, _fit_summaries(listed_rounds), strict=True):
        is_archived = closed_round.archive_entries and not closed_round.accepted
        outcome: str = "archived" if is_archived else closed_round.outcome
        if spec.allows_repairs and closed_round.rejected:
            outcome += f" commit {closed_round.candidate[:COMMIT_ID_LENGTH]}"
        is_last = closed_round is rounds[-1]
        reason = truncate_line(closed_round.reason, MAX_REPORT_CHARACTERS if is_last else 400)
        line = f"{closed_round.number}. {outcome} ({reason})"
        if closed_round.is_rebase:
            line += ": The earlier rounds' change, merged into a new base."
        else:
            line += f": {summary}" if has_last_summary or not is_last else "."
        if closed_round.done and not closed_round.head_status.met:
            line += " It was called done, but the gate is not met."
        yield line
    if spec.allows_repairs and any(closed_round.rejected for closed_round in listed_rounds):
        yield "A rejected commit is not in the head. `git show` and `git cherry-pick` work on it."


def _fit_summaries(rounds: Sequence[Round]) -> list[str]:
    """Return the summary of each of `rounds` as one line. Those beyond MAX_WHOLE_SUMMARY_CHARACTERS are shortened."""
    summaries = []
    remaining_characters = MAX_WHOLE_SUMMARY_CHARACTERS
    for closed_round in reversed(rounds):
        summaries.append(truncate_line(closed_round.summary, max(remaining_characters, SHORT_SUMMARY_CHARACTERS)))
        remaining_characters -= len(summaries[-1])
    return summaries[::-1]


def _describe_reports(results: Sequence[StepResult]) -> Iterator[str]:
    for result in results:
        role_name = result.step.role
        if report := result.report:
            verdict = f" (verdict: {report.verdict})" if report.verdict else ""
            yield f"{role_name}{verdict}: {truncate_middle(report.summary, MAX_REPORT_CHARACTERS)}"
            if report.blocked:
                yield f"{role_name} is blocked: {truncate_middle(report.blocked, MAX_REPORT_CHARACTERS)}"
        elif role_name != GATE_ROLE:
            yield f"{role_name} gave no report: {result.error_message}"


def _describe_findings(open_findings: Sequence[ReviewFinding]) -> Iterator[str]:
    for number, finding in enumerate(open_findings, start=1):
        text = ": ".join(part for part in (finding.location, finding.description) if part)
        yield f"{number}. [{finding.severity}] {text}"


def format_diff(mirror: Mirror, old_commit: str, new_commit: str, limit: int = MAX_DIFF_CHARACTERS) -> str:
    """Return the patch between the two commits, cut to `limit` characters."""
    if old_commit == new_commit:
        return ""
    return truncate_middle(mirror.get_diff(old_commit, new_commit).decode(errors="replace"), limit)
