"""Formats a run's status as plain text, for every frontend."""

from dataclasses import replace

from orchestrator.records.run import ActiveStep, Status
from orchestrator.result_facts import ResultFact, RunResult, format_facts, format_task
from orchestrator.text import format_count, format_duration, strip_control_characters, truncate_line

MAX_LISTED_ROUNDS = 10


def format_state(status: Status) -> str:
    """Return the run's state, with a qualifier if the run has no gate or a scripted model."""
    parts: list[str] = [status.state]
    if status.unverified:
        parts.append("(unverified)")
    if status.scripted:
        parts.append("(scripted model)")
    return " ".join(parts)


def format_cost(status: Status) -> str:
    """Return the run's cost in dollars and tokens. Name the model if its price is unknown."""
    tokens = format_count(status.usage.tokens, "token")
    if status.unpriced and not status.scripted:
        known_cost = f"${status.usage.usd:.2f} + " if status.usage.usd else ""
        return f"{known_cost}price of {truncate_line(status.unpriced)} unknown, {tokens}"
    return f"${status.usage.usd:.2f}, {tokens}"


def format_headline(status: Status) -> str:
    """Return the run's id, its state and the reason for that state."""
    headline = f"Run {status.id} {format_state(status)}"
    if status.reason:
        headline += f": {status.reason}"
    return strip_control_characters(headline)


def format_branch(status: Status) -> str:
    """Return the result branch and its location. If `repo` is a URL, the branch is never pushed to it."""
    if status.repo.startswith("/"):
        return f"{status.branch} in {status.repo}"
    return f"{status.branch}, for a clone of {status.repo}"


def format_result(status: Status, git_diff_stat: str | None = None) -> str:
    """Return the headline, the goal, the facts of the result, the cost, the branch and the commands to run next."""
    result = replace(RunResult.from_status(status), git_diff_stat=git_diff_stat)
    # With no gate the summary may be the whole result, so it is printed apart from the facts, and not truncated.
    full_summary = status.rounds[-1].summary if status.unverified and status.rounds and not status.tasks else ""
    facts = [
        ResultFact("Goal", (truncate_line(status.goal, 200),)),
        *result.list_facts(include_summary=not full_summary),
    ]
    footer = [ResultFact("Cost", (f"{format_cost(status)}, {format_duration(status.seconds)}",))]
    if status.backlog:
        footer.append(ResultFact("Backlog", (status.backlog,)))
    elif result.has_changes or not status.ended:
        footer.append(ResultFact("Branch", (format_branch(status),)))
    footer += result.list_commands()
    sections = [format_headline(status), full_summary, format_facts(facts), format_facts(footer)]
    return strip_control_characters("\n\n".join(filter(None, sections)))


def format_details(status: Status) -> str:
    """Return the result, followed by the run's progress and a line for each of its tasks."""
    task_lines = [strip_control_characters(f"  {format_task(task)}") for task in status.tasks]
    lines = [*format_progress_lines(status, MAX_LISTED_ROUNDS), *(["Tasks:", *task_lines] if task_lines else [])]
    return "\n".join([format_result(status), "", *lines]).rstrip()


def format_progress_lines(status: Status, round_count: int) -> list[str]:
    """Return the head's gate status, and a line per role, per active step and for the last `round_count` rounds."""
    lines = []
    if status.standing:
        lines.append(f"Head: {status.standing}")
    if status.spending:
        for role, resources in status.spending.roles.items():
            tokens = format_count(resources.usage.tokens, "token")
            lines.append(f"  {role}: ${resources.usage.usd:.2f}, {tokens}, {format_duration(resources.seconds)}")
    if earlier_rounds := status.rounds[:-round_count]:
        lines.append(f"  {format_count(len(earlier_rounds), 'earlier round')} omitted")
    for closed_round in status.rounds[-round_count:]:
        lines.append(f"  round {closed_round.number} {closed_round.outcome}: {truncate_line(closed_round.reason, 300)}")
    for step in status.active:
        lines.append(
            f"  {format_active_step(step)}" if step.task else f"  round {status.round} {format_active_step(step)}"
        )
    return list(map(strip_control_characters, lines))


def format_active_step(step: ActiveStep) -> str:
    """Return the step's role and action, after its task if it has one."""
    return f"task {step.task} {step.role}: {step.action}" if step.task else f"{step.role}: {step.action}"
