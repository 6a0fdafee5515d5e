"""Shows the updates of a run as they arrive: in a live view on a terminal, and otherwise as plain lines."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from orchestrator import api
from orchestrator.records.run import Event, Status
from orchestrator.records.step import parse_step_id
from orchestrator.reporting.text import format_active_step, format_cost, format_state
from orchestrator.result_facts import format_task_progress
from orchestrator.text import format_duration, truncate_line

MAX_ACTIVE_STEP_ROWS = 8
MAX_LINE_CHARACTERS = 600
_PLAIN_EVENT_KINDS = ("note", "started", "said", "called", "round")

type UpdateHandler = Callable[[api.RunUpdate], None]


@contextmanager
def open_view(stream: TextIO) -> Iterator[UpdateHandler]:
    """Yield a function that shows an update on `stream`."""
    if stream.isatty():
        with _open_live_view(stream) as show_update:
            yield show_update
    else:
        yield _PlainView(stream).show_update


class _PlainView:
    """Prints a line for each important event, and the reason for a state once."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._explained_state = ""

    def show_update(self, update: api.RunUpdate) -> None:
        lines = [_format_event(event) for event in update.events if event.kind in _PLAIN_EVENT_KINDS]
        status = update.status
        if status.reason and not status.ended and status.state != self._explained_state:
            lines.append(truncate_line(f"{status.state}: {status.reason}", MAX_LINE_CHARACTERS))
        self._explained_state = status.state if status.reason else ""
        if lines:
            print("\n".join(lines), file=self._stream, flush=True)


@contextmanager
def _open_live_view(stream: TextIO) -> Iterator[UpdateHandler]:
    """Yield a function that prints notes, narration and rounds above a status line and the active steps."""
    # rich is slow to import, and only a terminal needs it.
    from rich.console import Console, Group
    from rich.live import Live
    from rich.spinner import Spinner
    from rich.text import Text

    console = Console(file=stream, highlight=False)
    spinner = Spinner("dots", style="cyan")
    live = Live(console=console, transient=True, refresh_per_second=6, redirect_stdout=False)

    def show_update(update: api.RunUpdate) -> None:
        for event in update.events:
            if event.kind == "note":
                console.print(Text(f"· {_format_event(event)}", style="dim" if event.ok else "yellow"))
            elif event.kind == "said":
                console.print(Text(f"  {_format_event(event)}"))
            elif event.kind == "round":
                console.print(Text.assemble(select_round_marker(event), " ", _format_event(event)))
        status = update.status
        spinner.update(text=Text.assemble((format_state(status), "bold"), f" · {_format_progress(status)}"))
        rows = [
            Text(f"  {truncate_line(activity, 300)}", style="dim", no_wrap=True, overflow="ellipsis")
            for activity in _list_activities(status)
        ]
        live.update(Group(spinner, *rows))

    with live:
        yield show_update


def select_round_marker(event: Event) -> tuple[str, str]:
    """Return the symbol and the style for a `round` event. Round 0 only measures the base, so it has no verdict."""
    if event.round_number == 0:
        return "·", "dim"
    return ("✓", "green") if event.ok else ("✗", "red")


def _format_event(event: Event) -> str:
    text = truncate_line(event.text, MAX_LINE_CHARACTERS)
    if not event.step:
        return text
    round_number, attempt, role = parse_step_id(event.step)
    attempt_suffix = f".{attempt}" if attempt > 1 else ""
    return f"[round {round_number}{attempt_suffix} {role}] {text}"


def _format_progress(status: Status) -> str:
    parts = [f"round {status.round}" if status.round else "base"]
    if status.tasks:
        parts = [format_task_progress(status.tasks)]
    if status.standing:
        parts.append(str(status.standing))
    return " · ".join([*parts, format_cost(status), format_duration(status.seconds)])


def _list_activities(status: Status) -> list[str]:
    """Return a line for each active step, and the reason for the state, such as why a step waits."""
    activities = [format_active_step(step) for step in status.active[:MAX_ACTIVE_STEP_ROWS]]
    if len(status.active) > MAX_ACTIVE_STEP_ROWS:
        activities.append(f"and {len(status.active) - MAX_ACTIVE_STEP_ROWS} more")
    if status.reason and not status.ended:
        activities.append(status.reason)
    return activities
