"""Evolve mode: each round builds on an entry of an archive of candidates, and the head is the best so far.

A candidate is gated against the head, not its parent. So one verdict says both whether it is the new best, beyond
noise, and whether it is viable and can be archived.
"""

from collections import Counter
from collections.abc import Sequence

from orchestrator.flows.attempts import Attempt, get_signed_metrics, run_attempts, select_best_attempt
from orchestrator.flows.solo import SOLO_ROLE, close_best_attempt
from orchestrator.flows.termination import check_crash, check_decision, check_round_limit
from orchestrator.records.run import RunHistory
from orchestrator.records.step import ArchiveEntry, Round, RunOutcome
from orchestrator.records.verdict import GateStatus
from orchestrator.text import truncate_line

MAX_LISTED_ENTRIES = 5
MAX_SUMMARY_CHARACTERS = 200


def check_termination(history: RunHistory) -> Round | RunOutcome | None:
    """Return the run's outcome if it is over. Leaving a local optimum takes rounds with no gain, so none stalls."""
    return check_decision(history) or check_crash(history) or check_round_limit(history)


def run_round(history: RunHistory) -> Round:
    """Run each attempt on the selected archive entry, and archive every viable candidate."""
    parent = select_next_parent(history)
    task = _build_task(history, parent)
    archived_trees = list_archived_trees(history)

    def run_attempt(number: int) -> Attempt:
        attempt = Attempt(history, parent.commit, number).run_role(SOLO_ROLE, task)
        is_known = attempt.candidate == history.head or attempt.results[0].tree in archived_trees
        if is_known and attempt.candidate != parent.commit:
            return attempt.reject("the archive has these files already")
        return attempt.run_gate(history.head)

    attempts = run_attempts(history, run_attempt)
    closed_round = close_best_attempt(attempts)
    new_entries = select_new_entries(history, [select_best_attempt(attempts), *attempts])
    reason = f"{closed_round.reason}; built on {_format_entry_name(parent)}"
    if new_entries:
        reason += f", {len(new_entries)} archived"
    if parent.commit != history.head:  # A report about another entry says nothing about the head.
        is_done = closed_round.done and closed_round.accepted
        closed_round = closed_round.model_copy(update={"blocked": "", "done": is_done})
    return closed_round.model_copy(update={"archive_entries": new_entries, "reason": reason})


def _build_task(history: RunHistory, parent: ArchiveEntry) -> str:
    lines = [
        f"Your files are those of {_format_entry_name(parent)} ({parent.gate_status}). Try one new idea on them. A "
        "candidate that passes the tests is archived and built on later, even if it scores worse, so a bold step is "
        "welcome.",
        "The best so far:",
    ]
    for entry in rank_entries(history)[:MAX_LISTED_ENTRIES]:
        lines.append(f"- {_format_entry_name(entry)} ({entry.gate_status}): {entry.summary}")
    sibling_rounds = [closed_round for closed_round in history.rounds[1:] if closed_round.parent == parent.commit]
    if sibling_rounds:
        lines.append("Already tried on your files:")
    for closed_round in sibling_rounds[-MAX_LISTED_ENTRIES:]:
        summary = truncate_line(closed_round.summary, MAX_SUMMARY_CHARACTERS)
        lines.append(f"- {summary} ({truncate_line(closed_round.reason, MAX_SUMMARY_CHARACTERS)})")
    return "\n".join(lines)


def _format_entry_name(entry: ArchiveEntry) -> str:
    return f"round {entry.round}" if entry.round else "the base"


def list_archive_entries(history: RunHistory) -> list[ArchiveEntry]:
    """Return the archive, oldest first."""
    entries = list[ArchiveEntry]()
    for closed_round in history.rounds:
        if closed_round.is_remeasurement:  # Earlier entries lack the user's commits, or were scored by another gate.
            entries.clear()
        entries += closed_round.archive_entries
        has_new_head = closed_round.accepted or closed_round.is_remeasurement
        if has_new_head and not closed_round.archive_entries:  # No attempt made this head.
            entry = ArchiveEntry(
                commit=closed_round.head,
                round=closed_round.number,
                gate_status=closed_round.head_status,
                summary=truncate_line(closed_round.summary, MAX_SUMMARY_CHARACTERS) or "no change",
            )
            entries.append(entry)
    return entries


def list_archived_trees(history: RunHistory) -> set[str]:
    """Return the ids of the trees that the archive holds."""
    return {entry.tree for entry in list_archive_entries(history) if entry.tree}


def select_new_entries(history: RunHistory, attempts: Sequence[Attempt]) -> tuple[ArchiveEntry, ...]:
    """Return an entry for each viable candidate with a new tree. A duplicate would count as unexplored."""
    archived_trees = list_archived_trees(history)
    entries = []
    for attempt in attempts:
        result = attempt.results[0]
        if attempt.verdict and attempt.verdict.viable and result.tree not in archived_trees:
            archived_trees.add(result.tree)
            entry = ArchiveEntry(
                commit=result.commit,
                tree=result.tree,
                round=history.open_round_number,
                gate_status=attempt.verdict.gate_status,
                summary=truncate_line(result.summary, MAX_SUMMARY_CHARACTERS),
            )
            entries.append(entry)
    return tuple(entries)


def rank_entries(history: RunHistory) -> list[ArchiveEntry]:
    """Return the entries to build on, best first. One that fails more tests than the head is left out."""
    head_correctness = _measure_correctness(history.last_round.head_status)
    entries = [
        entry
        for entry in list_archive_entries(history)
        if entry.commit == history.head or _measure_correctness(entry.gate_status) >= head_correctness
    ]
    entries.sort(key=lambda entry: (entry.commit == history.head, get_signed_metrics(entry.gate_status)), reverse=True)
    return entries


def select_next_parent(history: RunHistory) -> ArchiveEntry:
    """Return the entry with the lowest rank x (1 + rounds built on it); of equals, the least explored, then newest.

    So the best entry is selected twice as often as the second, three times as often as the third, and so on.
    """
    entries = rank_entries(history)
    child_counts = Counter(closed_round.parent for closed_round in history.rounds[1:])
    rank_by_metrics: dict[tuple[float, ...], int] = {}
    for entry in entries:
        rank_by_metrics.setdefault(get_signed_metrics(entry.gate_status), len(rank_by_metrics) + 1)

    def compute_cost(entry: ArchiveEntry) -> tuple[int, int, int]:
        child_count = child_counts[entry.commit]
        return rank_by_metrics[get_signed_metrics(entry.gate_status)] * (1 + child_count), child_count, -entry.round

    return min(entries, key=compute_cost)


def _measure_correctness(gate_status: GateStatus) -> tuple[int, int]:
    """Return a value that is higher with more checks met, benchmarks aside, and then with fewer failing tests."""
    met_count = sum(check.met for check in gate_status.checks if check.kind != "benchmark")
    return met_count, -gate_status.failed - gate_status.hidden_failed
