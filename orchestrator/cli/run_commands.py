"""The commands that create, watch and control runs."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from orchestrator import api
from orchestrator.cli.app import JsonOption, RunArgument
from orchestrator.text import strip_control_characters

RECENT_RUN_COUNT = 50
_MODE_HELP = "solo, team, sprint or evolve."
"""Spelled out, because importing `Mode` would slow down `--help`. A test compares the two."""

RoundsOption = Annotated[int | None, typer.Option("--rounds", min=1, metavar="N", help="The limit on total rounds.")]
DetachOption = Annotated[bool, typer.Option("--detach", help="Return at once; the run continues.")]


def submit_run(
    *,
    scenario_file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="The scenario.")] = None,
    goal: Annotated[
        str | None, typer.Option("--goal", help="The goal. Without FILE, the gate is found as `init` finds it.")
    ] = None,
    issue: Annotated[
        int | None, typer.Option("--issue", min=1, metavar="N", help="Take the goal from this issue of `origin`.")
    ] = None,
    gate: Annotated[
        str | None, typer.Option("--gate", metavar="COMMAND", help="Without FILE: the test command, or 'none'.")
    ] = None,
    ref: Annotated[
        str | None, typer.Option("--ref", metavar="REF", help="Start from this commit, not from the working tree.")
    ] = None,
    mode: Annotated[str | None, typer.Option("--mode", metavar="M", help=_MODE_HELP)] = None,
    rounds: RoundsOption = None,
    detach: DetachOption = False,
    as_json: JsonOption = False,
) -> None:
    """Start a run and follow it. Ctrl-C stops it; it can be resumed."""
    from orchestrator.cli.watch import follow_own_run

    if scenario_file and gate is not None:
        raise api.InvalidInputError(f"--gate is for a run without a file. Set `gate` in {scenario_file}.")
    if issue is not None and goal is not None:
        raise api.InvalidInputError("Give --goal or --issue, not both.")
    if issue is not None:
        status = api.submit_issue(issue, scenario_file, mode, rounds, ref=ref, gate=gate, on_progress=_print_progress)
    elif scenario_file:
        status = api.submit_run(scenario_file, mode, rounds, goal=goal, ref=ref)
    elif goal is not None:
        scenario = api.detect_scenario(goal, gate=gate, on_progress=_print_progress)
        status = api.submit_run(scenario, mode, rounds, ref=ref)
    else:
        raise api.InvalidInputError("Give a scenario file, --goal TEXT or --issue N.")
    _warn_about_duplicate_run(status.id, status.repo, status.goal)
    follow_own_run(status, detach=detach, as_json=as_json)


def _print_progress(line: str) -> None:
    print(strip_control_characters(line), file=sys.stderr)


def _warn_about_duplicate_run(run_id: str, repo: str, goal: str) -> None:
    """Warn if another live run has `repo` and `goal`. A second `submit` is often a mistake, and doubles the cost."""
    for other in api.list_runs(RECENT_RUN_COUNT, brief=True):
        if other.id != run_id and other.repo == repo and other.goal == goal and not other.ended:
            print(
                f"Run {other.id}, with the same goal and repository, is {other.state}. "
                f"`orchestrator stop {other.id} --now` stops it.",
                file=sys.stderr,
            )
            return


def init_scenario(
    *,
    source: Annotated[
        Path, typer.Argument(metavar="[DIR | FILE.conf]", help="The project, or a CC-Loop configuration.")
    ] = Path(),
    goal: Annotated[
        str | None, typer.Option("--goal", help="The goal. Then nothing is asked, and no model is used.")
    ] = None,
    gate: Annotated[str | None, typer.Option("--gate", metavar="COMMAND", help="The test command, or 'none'.")] = None,
    mode: Annotated[str | None, typer.Option("--mode", help=_MODE_HELP)] = None,
    known_failures: Annotated[
        list[str] | None,
        typer.Option("--known-failure", metavar="TEST", help="A test that may go on failing: an id, file or pattern."),
    ] = None,
    output_file: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="A new file. Default: scenario.yaml.")
    ] = None,
) -> None:
    """Write a scenario for a project. For a sprint, draft its brief in a conversation."""
    from orchestrator.cli.init import create_scenario

    create_scenario(source, goal, gate, mode, known_failures, output_file)


def show_status(
    *, run: Annotated[str | None, typer.Argument(metavar="RUN")] = None, as_json: JsonOption = False
) -> None:
    """Show all runs, or one."""
    from orchestrator.cli.output import format_run_table
    from orchestrator.reporting.text import format_details

    if run is not None:
        status = api.get_status(run)
        print(status.model_dump_json() if as_json else format_details(status))
    elif as_json:
        print(f"[{','.join(status.model_dump_json() for status in api.list_runs())}]")
    else:
        print(format_run_table(api.list_runs(brief=True)))


def watch_run(run: Annotated[str, typer.Argument(metavar="RUN")] = "last") -> None:
    """Follow a run, by default the last. Ctrl-C leaves it running."""
    from orchestrator.cli.watch import observe_run

    observe_run(api.get_status(run))


def stop_run(
    *, run: RunArgument, now: Annotated[bool, typer.Option("--now", help="Don't finish the round.")] = False
) -> None:
    """Stop a run after this round and a final verification."""
    status = api.stop_run(run, now)
    print(f"Run {status.id}: {status.state}." if status.ended else f"Run {status.id} stops after this round.")


def pause_run(run: RunArgument) -> None:
    """Pause a run at its next turn, until `resume`."""
    status = api.pause_run(run)
    print(f"Run {status.id} pauses at its next turn. `orchestrator resume {status.id}` continues it.")


def send_directive(run: RunArgument, text_parts: Annotated[list[str], typer.Argument(metavar="TEXT")]) -> None:
    """Add TEXT to the deciding role's next prompt."""
    status = api.send_directive(run, " ".join(text_parts))
    message = f"Run {status.id} receives the text in its next prompt"
    if status.ended:
        message += ", once you resume it"
    if status.state == "succeeded":
        message += " with --goal"
    print(f"{message}.")


def approve_run(*, run: RunArgument, as_json: JsonOption = False) -> None:
    """Accept the review items of a run that needs review. It becomes `succeeded`."""
    from orchestrator.reporting.text import format_result

    status = api.approve_run(run)
    print(status.model_dump_json() if as_json else format_result(status))


def resume_run(
    *,
    run: RunArgument,
    goal: Annotated[str | None, typer.Option("--goal", help="A new goal, or a backlog's next task.")] = None,
    rounds: RoundsOption = None,
    usd: Annotated[float | None, typer.Option("--budget", metavar="USD", help="The limit on total dollars.")] = None,
    tokens: Annotated[int | None, typer.Option("--tokens", help="The limit on total tokens.")] = None,
    time: Annotated[str | None, typer.Option("--time", help="The limit on total time, such as 18h.")] = None,
    editable: Annotated[list[str] | None, typer.Option("--editable", metavar="PATH", help="Unpin a file.")] = None,
    gate: Annotated[
        list[str] | None,
        typer.Option("--gate", metavar="COMMAND", help="Replace a check's command. Give one for each check."),
    ] = None,
    setup: Annotated[
        str | None, typer.Option("--setup", metavar="COMMAND", help="Replace `setup`; '' removes it.")
    ] = None,
    onto: Annotated[
        str | None, typer.Option("--onto", metavar="REF", help="Rebase on this commit, and repair what breaks.")
    ] = None,
    detach: DetachOption = False,
    as_json: JsonOption = False,
) -> None:
    """Resume a paused, interrupted or ended run."""
    from orchestrator.cli.watch import follow_own_run

    last_event_id = api.get_last_event_id(run)
    status = api.resume_run(
        run,
        goal=goal,
        rounds=rounds,
        usd=usd,
        tokens=tokens,
        time=time,
        editable=editable or (),
        gate=gate or (),
        setup=setup,
        onto=onto,
    )
    if status.state == "succeeded" and api.get_last_event_id(run) == last_event_id:
        print(f"Run {status.id} has already succeeded. `--goal TEXT` gives it a new goal.", file=sys.stderr)
    follow_own_run(status, after=last_event_id, detach=detach, as_json=as_json)
