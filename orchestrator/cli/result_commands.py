"""The commands that show, pull, verify, export and delete the results of runs."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from orchestrator import api
from orchestrator.cli.app import EXIT_FAILURE, EXIT_SUCCESS, JsonOption, RunArgument, print_sanitized
from orchestrator.cli.run_commands import RECENT_RUN_COUNT
from orchestrator.text import format_count, format_list, strip_control_characters


def show_diff(
    run: RunArgument = "last",
    round_number: Annotated[
        int | None, typer.Option("--round", help="This round's candidate, even if it was rejected.")
    ] = None,
) -> None:
    """Show what a run changed."""
    patch = api.get_diff(run, round_number)
    if not patch:
        print("Nothing was changed." if round_number else "No change has been accepted.", file=sys.stderr)
    # A pipe gets the patch byte for byte. A terminal would interpret the control characters in it.
    if sys.stdout.isatty():
        patch = strip_control_characters(patch.decode(errors="replace")).encode()
    sys.stdout.buffer.write(patch)


def pull_result(
    *,
    run: RunArgument,
    apply: Annotated[bool, typer.Option("--apply", help="Also apply the changes to your working tree.")] = False,
) -> None:
    """Create or update a run's result branch in your repository."""
    from orchestrator.reporting.text import format_headline

    status = api.get_status(run)
    if apply and run.strip().lower() == "last":
        _reject_run_of_other_project(status.id, Path(status.repo))
    result = api.pull_result(status.id, apply)
    print_sanitized(result.branch_error or f"The branch {result.branch} is in {result.repository}.")
    if not result.files:
        print("No change has been accepted.")
    elif apply:
        file_count = format_count(len(result.files), "file")
        print_sanitized(f"Applied the changes to {file_count}: {format_list(result.files, 10)}.")
    if status.state != "succeeded":
        print(format_headline(status))


def _reject_run_of_other_project(last_run_id: str, last_repo: Path) -> None:
    """Raise if `last` would change another project's files, although the current project has runs of its own."""
    working_directory = Path.cwd()
    if not last_repo.is_dir() or working_directory.is_relative_to(last_repo):
        return
    for status in api.list_runs(RECENT_RUN_COUNT, brief=True):
        if working_directory.is_relative_to(status.repo):
            raise api.InvalidInputError(
                f"The last run, {last_run_id}, belongs to {last_repo}. The last run of this project is {status.id}. "
                "Pass a run id instead of `last`."
            )


def write_report(
    run: RunArgument = "last",
    output_file: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Default: ./report-<id>.html.")
    ] = None,
) -> None:
    """Write a run's evidence as one HTML page, and print its path."""
    print_sanitized(str(api.write_report(run, output_file)))


def verify_result(
    *,
    run: RunArgument = "last",
    onto: Annotated[
        str | None, typer.Option("--onto", metavar="REF", help="Gate the result merged into this commit.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Run the gate on a run's result again, with no model. Exits 0 if it is met."""
    result = api.verify_result(run, onto)
    print(result.model_dump_json() if as_json else _format_verification(result))
    raise typer.Exit(EXIT_SUCCESS if result.met else EXIT_FAILURE)


def _format_verification(result: api.VerificationResult) -> str:
    lines = [result.output, ""] if result.output and not result.met else []
    lines += [f"{'met    ' if check.met else 'NOT MET'}  {check.line}" for check in result.standing.checks]
    lines += [f"Note: {note}" for note in result.notes]
    lines.append(f"Run {result.id}, commit {result.commit[:12]}: {result.reason}")
    return strip_control_characters("\n".join(lines))


def export_run(run: RunArgument, output_directory: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Write a run's state as JSON and Markdown files."""
    for path in api.export_run(run, output_directory):
        print_sanitized(str(path))


def delete_runs(
    *,
    runs: Annotated[list[str], typer.Argument(metavar="RUN...", help="Run ids, prefixes of them, or 'last'.")],
    force: Annotated[
        bool, typer.Option("--force", help="Discard a result that is in no repository, without asking.")
    ] = False,
) -> None:
    """Delete ended runs from Redis and from every host. Their branches stay."""
    # All are resolved first, because a deletion changes what `last` refers to.
    for run_id in dict.fromkeys(map(api.resolve_run_id, runs)):
        try:
            status = api.delete_run(run_id, force)
        except api.ResultNotPulledError:
            question = f"Run {run_id} holds the only copy of its result. Discard it?"
            if not (sys.stdin.isatty() and typer.confirm(question, err=True)):
                raise
            status = api.delete_run(run_id, force=True)
        print(f"Deleted run {run_id}.")
        if status.unverified and status.rounds:  # With no gate the summary is the result, and no branch holds it.
            print_sanitized(f"Its result was:\n{status.rounds[-1].summary}")
