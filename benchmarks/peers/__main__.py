"""Prints each figure for every agent, and this product's ratio to a peer. It needs Linux, npm and iproute2."""

import os
import subprocess
import sys
import tempfile
import venv
from collections.abc import Mapping
from statistics import median
from typing import NoReturn

import typer

from benchmarks.markdown import print_table_header, print_table_row
from benchmarks.measurement import measure_seconds
from benchmarks.peers.agents import PEERS, Agent, install_peers
from benchmarks.peers.sample_project import download_source_archive
from benchmarks.peers.token_cost import estimate_billed_tokens, estimate_request_tokens
from benchmarks.peers.trial import TrialResult, run_trial
from benchmarks.peers.workload import BUG_FIX_COMMANDS, build_echo_commands
from tests.harness.command import CLI_PATH, build_clean_environment

LATENCY_TRIAL_STEPS = 100
MEMORY_TRIAL_STEPS = 5
LONG_TRIAL_STEPS = 510
TURN_WINDOW_SIZE = 20
"""How many turns at each end of the long trial are compared. Their middles are turn 10 and turn 500."""
STARTUP_SAMPLE_COUNT = 20
STARTUP_GOAL_BY_ARGUMENT = {"status": 30, "--help": 15}
_REEXECUTED_VARIABLE = "BENCHMARK_IN_NAMESPACE"


def main(repeats: int = 5, concurrency: int = 50) -> None:
    """Print the comparison. Latencies are medians of REPEATS trials, and the memory trial has CONCURRENCY agents."""
    if _REEXECUTED_VARIABLE not in os.environ:
        download_source_archive()
        install_peers()
        _reexecute_in_network_namespace()
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    print_table_header("figure", *Agent, "ratio", "goal")
    _compare_token_costs()
    _compare_single_agents(repeats)
    _compare_concurrent_memory(concurrency)
    _compare_early_and_late_turns()
    _compare_cli_startup()


def _reexecute_in_network_namespace() -> NoReturn:
    """Re-execute this program with only a loopback interface, because the peers contact their vendors at startup."""
    os.environ[_REEXECUTED_VARIABLE] = "1"
    user_options = ["--map-root-user"] if os.geteuid() else []
    os.execvp("unshare", ["unshare", "--net", *user_options, *sys.orig_argv])


def _compare_token_costs() -> None:
    trials = {agent: run_trial(agent, BUG_FIX_COMMANDS) for agent in Agent}
    assert trials[Agent.ORCHESTRATOR].has_succeeded, "the run of the token trial did not end `succeeded`"
    requests = {agent: trial.requests for agent, trial in trials.items()}
    _print_comparison("first request, tokens", {agent: estimate_request_tokens(requests[agent][0]) for agent in Agent})
    billed_tokens = {agent: estimate_billed_tokens(requests[agent]) for agent in Agent}
    label = f"tokens billed on {len(BUG_FIX_COMMANDS)} steps"
    _print_comparison(label, billed_tokens, goal=0.33, peer=Agent.CLAUDE_CODE)
    _print_comparison(label, billed_tokens, goal=1)


def _compare_single_agents(repeat_count: int) -> None:
    trials: dict[Agent, list[TrialResult]] = {agent: [] for agent in Agent}
    for _ in range(repeat_count):  # The agents alternate, so that a change in the machine's speed affects all of them.
        for agent in Agent:
            trials[agent].append(run_trial(agent, build_echo_commands(LATENCY_TRIAL_STEPS)))
    step_ms = {agent: 1000 * median(median(trial.step_durations) for trial in trials[agent]) for agent in Agent}
    startup_ms = {agent: 1000 * median(trial.startup_seconds for trial in trials[agent]) for agent in Agent}
    megabytes = {agent: median(trial.megabytes_per_agent for trial in trials[agent]) for agent in Agent}
    _print_comparison("ms per step", step_ms, goal=0.5)
    _print_comparison("ms to the first model call", startup_ms, goal=0.6, peer=Agent.MINI_SWE_AGENT)
    _print_comparison("MB, one agent alone", megabytes)


def _compare_concurrent_memory(concurrency: int) -> None:
    commands = build_echo_commands(MEMORY_TRIAL_STEPS)
    megabytes = {agent: run_trial(agent, commands, concurrency).megabytes_per_agent for agent in Agent}
    _print_comparison(f"MB per agent, {concurrency} at work", megabytes, goal=0.05)


def _compare_early_and_late_turns() -> None:
    durations = run_trial(Agent.ORCHESTRATOR, build_echo_commands(LONG_TRIAL_STEPS)).step_durations
    slowdown = median(durations[-TURN_WINDOW_SIZE:]) / median(durations[:TURN_WINDOW_SIZE])
    _print_ratio("turn 500 against turn 10", slowdown, goal=3)


def _compare_cli_startup() -> None:
    """Compare the commands' durations with that of a bare interpreter. Redis is running, and has one run to list."""
    with tempfile.TemporaryDirectory() as home:
        environment = build_clean_environment(home)
        # The .pth files of installed packages would slow down the baseline.
        venv.create(f"{home}/bare", symlinks=True)

        def measure_command(*command: str) -> float:
            return measure_seconds(
                lambda: subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
            )

        baseline_durations = []
        durations: dict[str, list[float]] = {argument: [] for argument in STARTUP_GOAL_BY_ARGUMENT}
        try:
            measure_command(CLI_PATH, "submit", "scenarios/demo.yaml")
            for _ in range(STARTUP_SAMPLE_COUNT):
                baseline_durations.append(measure_command(f"{home}/bare/bin/python", "-c", "pass"))
                for argument in STARTUP_GOAL_BY_ARGUMENT:
                    durations[argument].append(measure_command(CLI_PATH, argument))
        finally:
            measure_command(CLI_PATH, "down")
    for argument, goal in STARTUP_GOAL_BY_ARGUMENT.items():
        ratio = median(durations[argument]) / median(baseline_durations)
        _print_ratio(f"`{argument}` against `python -c pass`", ratio, goal=goal)


def _print_comparison(
    label: str, values: Mapping[Agent, float], *, goal: float | None = None, peer: Agent | None = None
) -> None:
    """Print `values`, and this product's ratio to `peer`. The default `peer` is the one with the lowest value."""
    peer = peer or min(PEERS, key=lambda agent: values[agent])
    ratio = values[Agent.ORCHESTRATOR] / values[peer]
    cells = [_format_value(values[agent]) for agent in Agent]
    print_table_row(label, *cells, f"{ratio:.3f} of {peer}", "" if goal is None else str(goal))


def _print_ratio(label: str, ratio: float, *, goal: float) -> None:
    """Print a `ratio` that involves no peer, with the agents' columns empty."""
    print_table_row(label, *[""] * len(Agent), f"{ratio:.1f}", str(goal))


def _format_value(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


if __name__ == "__main__":
    typer.run(main)
