"""The command line of the replay benchmark."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated
from unittest import mock

import typer

from benchmarks.replay.history import list_commits, open_checkout
from benchmarks.replay.replayer import Replayer
from benchmarks.replay.report import print_header, print_result, print_totals
from benchmarks.replay.results import Agent, ReplayResult, append_result
from benchmarks.replay.services import ScriptedServices, open_scripted_services
from benchmarks.replay.working_copy import WorkingCopy
from orchestrator import api
from orchestrator.scenario import SandboxConfig
from orchestrator.yaml_loader import parse_yaml

DEFAULT_AGENTS = (Agent.REAL_DIFF, Agent.COMMENT)


def main(
    checkouts: Annotated[list[Path], typer.Argument(help="Checkouts with their dependencies.", resolve_path=True)],
    commits: Annotated[int, typer.Option(min=1, help="The number of first-parent commits, from HEAD.")] = 10,
    commit: Annotated[list[str] | None, typer.Option(help="A commit to replay instead. Repeatable.")] = None,
    gate: Annotated[str | None, typer.Option(help="The test command. Default: detected, as by `init`.")] = None,
    agent: Annotated[list[Agent] | None, typer.Option(help="Repeatable. Default: real-diff and comment.")] = None,
    budget: Annotated[float, typer.Option(min=0.01, help="The limit for each run of the model, in US dollars.")] = 2,
    sandbox: Annotated[str, typer.Option(help="The scenario's `sandbox`, as a YAML mapping.")] = "{}",
    timeout: Annotated[float, typer.Option(min=1, help="The limit for the bare test command, in seconds.")] = 600,
    json_file: Annotated[
        Path | None, typer.Option("--json", dir_okay=False, help="Append each result to this file, as a line of JSON.")
    ] = None,
) -> None:
    """Replay commits of each of CHECKOUTS as runs: from the parent, with the commit's message as the goal."""
    agents = tuple(dict.fromkeys(agent or DEFAULT_AGENTS))
    sandbox_config = parse_yaml(SandboxConfig, sandbox.encode(), "--sandbox", {})
    if gate is not None and not gate.strip():
        raise api.InvalidInputError("--gate is empty.")
    if Agent.MODEL in agents and not api.has_model("solo"):
        raise api.InvalidInputError("--agent model needs a model and its key. `orchestrator doctor` checks them.")
    if json_file:
        json_file.touch()
    histories = [(git, list_commits(git, commits, commit or ())) for git in map(open_checkout, checkouts)]

    def generate_results(services: ScriptedServices) -> Iterator[ReplayResult]:
        for checkout, (git, history) in zip(checkouts, histories, strict=True):
            with tempfile.TemporaryDirectory(prefix="replay-") as directory:
                working_copy = WorkingCopy(git, Path(directory, checkout.name).resolve())
                with mock.patch.dict(os.environ, PATH=working_copy.map_search_path()):
                    with services.connect():
                        command = gate or working_copy.detect_gate(git("rev-parse", "HEAD"))
                    replayer = Replayer(checkout.name, working_copy, services, command, sandbox_config, budget, timeout)
                    for replayed_commit in history:
                        yield from replayer.replay_commit(replayed_commit, agents)

    results: list[ReplayResult] = []
    print_header()
    with (
        tempfile.TemporaryDirectory(prefix="replay-") as state_directory,
        open_scripted_services(Path(state_directory)) as services,
    ):
        try:
            for result in generate_results(services):
                results.append(result)
                if json_file:
                    append_result(json_file, result)
                print_result(result)
        finally:
            print_totals(results)


if __name__ == "__main__":
    try:
        typer.run(main)
    except (api.OrchestratorError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
