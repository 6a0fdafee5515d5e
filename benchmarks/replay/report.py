"""Prints the results of a replay. As a program, it prints those that a file has collected."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.markdown import print_table_header, print_table_row
from benchmarks.replay.results import Agent, ReplayResult, read_results
from orchestrator.errors import InvalidInputError
from orchestrator.text import truncate_line

MAX_REASON_CHARACTERS = 200
SCRIPTED_VERIFIER_NOTE = (
    "The verifier of the real-diff and comment runs is scripted, and passes everything, so these figures measure the "
    "mechanical rules alone. Its behavior_change is whether the real commit has a failing test; for comments, true."
)


def print_header() -> None:
    """Print the header for `print_result`."""
    print_table_header(
        "repository",
        "commit",
        "agent",
        "failing test",
        "state",
        "rounds",
        "fail-to-pass",
        "review items",
        "reason",
        "s",
    )


def print_result(result: ReplayResult) -> None:
    """Print the table row of `result`. A skipped commit has none, and is listed by `print_totals`."""
    if result.skip_reason:
        return
    status = result.status
    print_table_row(
        _format_cell(result.repository),
        result.commit[:8],
        result.agent,
        "yes" if result.has_failing_test else "no",
        _format_state(result),
        str(len(status.rounds)) if status else "",
        str(status.evidence.fail_to_pass_count) if status and status.evidence else "",
        ", ".join(dict.fromkeys(item.kind for item in status.review_items)) if status else "",
        _format_cell(status.reason if status and status.state != "succeeded" else result.error),
        f"{result.seconds:.1f}",
    )


def print_totals(results: Sequence[ReplayResult]) -> None:
    """Print the skipped commits, and the totals of each agent."""
    skipped_lines = dict.fromkeys(
        _format_cell(f"{result.repository} {result.commit[:8]}: {result.skip_reason.partition('\n')[0]}")
        for result in results
        if result.skip_reason
    )
    if skipped_lines:
        print("\nNot replayed:")
        for line in skipped_lines:
            print(f"- {line}")
    print()
    for line in _generate_totals([result for result in results if not result.skip_reason]):
        print(line)


def _generate_totals(results: Sequence[ReplayResult]) -> Iterator[str]:
    runs_by_agent = {agent: [result for result in results if result.agent is agent] for agent in Agent}
    if runs := runs_by_agent[Agent.REAL_DIFF]:
        kept_states = [run.state for run in runs if not run.is_thrown_away]
        yield (
            f"real-diff: {_format_share(kept_states.count('succeeded'), len(runs))} succeeded, "
            f"{kept_states.count('needs_review')} needs_review, {len(runs) - len(kept_states)} thrown away"
        )
    if runs := runs_by_agent[Agent.COMMENT]:
        yield f"comment: {_format_share(sum(run.state == 'succeeded' for run in runs), len(runs))} succeeded"
    if runs_by_agent[Agent.REAL_DIFF] or runs_by_agent[Agent.COMMENT]:
        yield SCRIPTED_VERIFIER_NOTE
    if runs := runs_by_agent[Agent.MODEL]:
        solved_count = sum(bool(run.is_solved) for run in runs)
        agreement_count = sum(bool(run.is_solved) == (run.state == "succeeded") for run in runs)
        statuses = [run.status for run in runs if run.status]
        total_usd = sum(status.usage.usd for status in statuses)
        yield (
            f"model: {_format_share(solved_count, len(runs))} solved; "
            f"`succeeded` agrees with that score in {_format_share(agreement_count, len(runs))}; "
            f"${total_usd:.2f} in all, ${total_usd / len(runs):.2f} a run"
        )


def _format_state(result: ReplayResult) -> str:
    if result.is_solved is not None:
        return f"{result.state}, {'solved' if result.is_solved else 'not solved'}"
    if result.agent is Agent.REAL_DIFF and result.status and not result.has_commit_tree:
        return f"{result.state}, tree differs"
    return result.state


def _format_share(count: int, total_count: int) -> str:
    return f"{count} of {total_count} ({count / total_count:.0%})"


def _format_cell(text: str) -> str:
    """Return `text` as one line with no control character and no column delimiter."""
    printable_text = "".join(character if character.isprintable() else " " for character in text)
    return truncate_line(printable_text, MAX_REASON_CHARACTERS).replace("|", r"\|")


def main(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False)]) -> None:
    """Print the rows and the totals of FILE, which `--json` has written."""
    try:
        results = read_results(file)
    except InvalidInputError as error:
        raise typer.BadParameter(str(error)) from None
    print_header()
    for result in results:
        print_result(result)
    print_totals(results)


if __name__ == "__main__":
    typer.run(main)
