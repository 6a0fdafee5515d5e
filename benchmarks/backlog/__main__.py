"""The command line of the backlog benchmarks."""

import sys

import typer

from benchmarks.backlog.history import replay_history
from benchmarks.backlog.scale import measure_scale
from benchmarks.backlog.speed import measure_speed
from orchestrator import api

app = typer.Typer(help="Measure backlogs with scripted models.", add_completion=False, pretty_exceptions_enable=False)
app.command("history")(replay_history)
app.command("speed")(measure_speed)
app.command("scale")(measure_scale)

if __name__ == "__main__":
    try:
        app()
    except (api.OrchestratorError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
