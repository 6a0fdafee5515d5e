"""Follows a run until it ends, and exits with a status that reflects its outcome."""

import sys
from typing import NoReturn, TextIO

from orchestrator import api
from orchestrator.cli.app import EXIT_FAILURE, EXIT_SUCCESS
from orchestrator.cli.output import format_final_summary
from orchestrator.cli.views import open_view
from orchestrator.records.run import Status
from orchestrator.reporting.text import format_headline
from orchestrator.settings import load_settings
from orchestrator.text import truncate_line


def follow_own_run(status: Status, *, after: str = "0", detach: bool = False, as_json: bool = False) -> NoReturn:
    """Follow a run that this command has started, from the event `after` on.

    Ctrl-C stops the run, and a private worker that dies is replaced.
    """
    stream = sys.stderr if as_json else sys.stdout
    _print_goal(status, stream)
    if detach:
        print(f"{format_headline(status)}\nFollow it: orchestrator watch {status.id}", file=stream)
        if as_json:
            print(status.model_dump_json())
        sys.exit(EXIT_SUCCESS)
    try:
        status = _show_updates(status, after, stream, restart_worker=True)
    except KeyboardInterrupt:
        status = _stop_run(status.id)
    _exit_with_summary(status, stream, as_json=as_json)


def observe_run(status: Status) -> NoReturn:
    """Follow a run without affecting it: Ctrl-C leaves it running, and a dead worker is not replaced."""
    _print_goal(status, sys.stdout)
    try:
        status = _show_updates(status, "0", sys.stdout, restart_worker=False)
        _exit_with_summary(status, sys.stdout, as_json=False)
    except KeyboardInterrupt:
        print(f"\nRun {status.id} continues.")
        sys.exit(EXIT_FAILURE)


def _print_goal(status: Status, stream: TextIO) -> None:
    print(f"Run {status.id}: {truncate_line(status.goal)}", file=stream, flush=True)


def _show_updates(status: Status, after: str, stream: TextIO, *, restart_worker: bool) -> Status:
    """Show the run's updates until it ends or has no prospect of a worker, and return its last status."""
    # In a cluster, another worker can take over an interrupted run.
    can_recover = restart_worker or bool(load_settings().redis_url)
    with open_view(stream) as show_update:
        try:
            for update in api.stream_updates(status.id, after, restart_worker=restart_worker):
                status = update.status
                show_update(update)
                if status.state == "interrupted" and not can_recover:
                    break
        except api.ServicesStoppedError:
            reason = f"the services were stopped; `orchestrator resume {status.id}` continues it"
            return status.model_copy(update={"state": "interrupted", "reason": reason})
        except api.WorkerRestartError as error:
            return status.model_copy(update={"reason": str(error)})
    return status


def _stop_run(run_id: str) -> Status:
    try:
        api.stop_run(run_id, now=True)
        return api.wait_for_run(run_id)
    except KeyboardInterrupt:  # A second Ctrl-C, for example because Redis is unreachable.
        print(f"\nRun {run_id} may still be running. `orchestrator stop {run_id} --now` stops it.", file=sys.stderr)
        sys.exit(EXIT_FAILURE)


def _exit_with_summary(status: Status, stream: TextIO, *, as_json: bool) -> NoReturn:
    summary = format_final_summary(status, _read_diff_stat(status.id)) if status.ended else format_headline(status)
    print(summary, file=stream)
    if as_json:
        print(status.model_dump_json())
    sys.exit(EXIT_SUCCESS if status.state == "succeeded" else EXIT_FAILURE)


def _read_diff_stat(run_id: str) -> str:
    """Return the run's `git diff --stat`, or the error to show in its place."""
    try:
        return api.get_diff(run_id, stat=True).decode(errors="replace")
    except (api.InvalidInputError, OSError) as error:  # The repository's URL may be unreachable, or the disk full.
        return str(error)
