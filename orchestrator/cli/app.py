"""The root of the command, and what all subcommands share."""

import sys
from typing import Annotated, TextIO

import typer

from orchestrator import api
from orchestrator.text import strip_control_characters

EXIT_SUCCESS = 0
EXIT_FAILURE = 1
"""The run did not succeed, or a check failed."""
EXIT_ERROR = 2
"""The request could not be carried out."""

RunArgument = Annotated[str, typer.Argument(metavar="RUN", help="A run's id, a prefix of it, or 'last'.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON value, and nothing else, on standard output.")]

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def print_sanitized(text: str, file: TextIO | None = None) -> None:
    """Print `text`, which may come from a model or a repository, without its control characters."""
    print(strip_control_characters(text), file=file, flush=True)


def print_error(error: Exception) -> None:
    """Print the message of `error` on standard error."""
    print_sanitized(f"orchestrator: {error}", sys.stderr)


def _print_version(is_requested: bool) -> None:  # noqa: FBT001
    if is_requested:
        from importlib.metadata import version  # Slow to import.

        print(version("orchestrator"))
        raise typer.Exit


@app.callback()
def prepare_command(
    *,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Drive a repository toward a goal with model agents, unattended, behind a mechanical gate.

    Start in your project's directory with `orchestrator init`, then `orchestrator submit scenario.yaml`.
    """
    _recover_interrupted_apply()


def _recover_interrupted_apply() -> None:
    """Restore a working tree that a killed `pull --apply` left partly changed. The command runs either way."""
    from orchestrator.paths import get_transaction_directory  # `--help` does not need platformdirs.

    # Checked here, because the API call imports git and the store.
    if any(get_transaction_directory().glob("*.json")):
        try:
            api.recover_interrupted_apply()
        except api.InvalidInputError as error:
            print_error(error)
