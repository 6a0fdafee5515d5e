"""Formats the table of runs, and the summary that is printed when a run ends."""

import shutil
import time
from collections.abc import Sequence
from pathlib import PurePath

from orchestrator.records.run import Status
from orchestrator.reporting.text import format_result, format_state
from orchestrator.text import truncate_line

_TABLE_HEADER = ("RUN", "STATE", "ROUND", "COST", "STARTED", "PROJECT", "GOAL")


def format_run_table(statuses: Sequence[Status]) -> str:
    """Return a table with one row for each of `statuses`, truncated to the terminal's width."""
    if not statuses:
        return "No runs yet. Start one with `orchestrator submit scenario.yaml`."
    rows = [_TABLE_HEADER, *map(_format_table_row, statuses)]
    column_widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    terminal_width = shutil.get_terminal_size((200, 0)).columns
    lines = ("  ".join(map(str.ljust, row, column_widths, strict=True)) for row in rows)
    return "\n".join(line[:terminal_width].rstrip() for line in lines)


def _format_table_row(status: Status) -> tuple[str, ...]:
    cost = f"${status.usage.usd:.2f}"
    if status.unpriced and not status.scripted:
        cost += "+?"
    start_time = time.strftime("%b %d %H:%M", time.localtime(status.created))
    project = truncate_line(PurePath(status.repo).name, 20)
    return status.id, format_state(status), str(status.round), cost, start_time, project, truncate_line(status.goal)


def format_final_summary(status: Status, diff_stat: str) -> str:
    """Return how the run ended, the facts of its result with git's `diff_stat`, and the commands to run next."""
    lines = ["", format_result(status, diff_stat)]
    if status.state == "failed" and not status.round:
        lines.append(
            "A run keeps the scenario and files that it was given. `resume --gate` and `resume --setup` replace "
            "those commands; for any other change, submit again."
        )
    return "\n".join(lines)
