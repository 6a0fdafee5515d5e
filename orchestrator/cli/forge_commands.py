"""The commands that work with a forge's issues and pull requests."""

import json
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from orchestrator import api
from orchestrator.cli.app import EXIT_FAILURE, JsonOption, RunArgument, print_sanitized


def publish_run(
    *,
    run: RunArgument,
    base: Annotated[
        str | None, typer.Option("--base", metavar="BRANCH", help="The branch to merge into, if not the default one.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Push a run's branch, and open or update its pull request."""
    result = api.publish_run(run, base)
    if as_json:
        print(json.dumps(asdict(result)))
        return
    action = "Opened" if result.created else "Updated"
    suffix = " It is a draft, because the run has not succeeded." if result.draft else ""
    print_sanitized(f"{action} {result.url} for commit {result.commit[:12]} of {result.branch}.{suffix}")


def watch_issues(
    *,
    scenario_file: Annotated[Path, typer.Argument(metavar="FILE", help="The gate and the limits. It needs no goal.")],
    label: Annotated[str, typer.Option("--label", metavar="NAME", help="The label that selects issues.")],
    once: Annotated[bool, typer.Option("--once", help="Finish the issues that have the label now, and exit.")] = False,
    interval: Annotated[float, typer.Option("--interval", metavar="SECONDS", help="The time between polls.")] = 60,
) -> None:
    """Run and publish each labelled issue, and resume it on feedback."""
    try:
        updates = api.watch_issues(scenario_file, label, once=once, interval=interval, on_update=_print_update)
    except KeyboardInterrupt:
        print("\nThe runs continue. The next `watch-issues` publishes them.", file=sys.stderr)
        sys.exit(EXIT_FAILURE)
    if not updates:
        print_sanitized(f"There is nothing to do for the label '{label}'.")
    if not all(update.ok for update in updates):
        sys.exit(EXIT_FAILURE)


def _print_update(update: api.IssueUpdate) -> None:
    suffix = f" ({update.url})" if update.url else ""
    print_sanitized(f"{time.strftime('%b %d %H:%M')}  issue {update.issue}: {update.text}{suffix}")
