"""Runs one agent, from a cold start, on a fresh copy of the sample project."""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.peers.agents import Agent, build_agent_environment, build_command_lines
from benchmarks.peers.replay import ReplayResponder
from benchmarks.peers.sample_project import create_buggy_project
from benchmarks.peers.token_cost import RequestBody
from orchestrator.llm.mock_server import MockModelServer
from tests.harness import wait_until
from tests.harness.command import CLI_PATH, build_clean_environment

TRIAL_TIMEOUT_SECONDS = 1200
EXIT_TIMEOUT_SECONDS = 600
LOG_TAIL_CHARACTERS = 3000


@dataclass(frozen=True)
class TrialResult:
    """The measurements of one trial."""

    requests: list[RequestBody]
    step_durations: list[float]
    """The seconds from the end of each reply to the next request. They are valid only with a concurrency of 1."""
    startup_seconds: float
    """The time until the first model call."""
    megabytes_per_agent: float
    """The memory use while all instances wait for their final reply."""
    has_succeeded: bool
    """Every process exited with status 0. For `orchestrator submit`, that means that the run ended `succeeded`."""


def run_trial(agent: Agent, commands: Sequence[str], concurrency: int = 1) -> TrialResult:
    """Let each of `concurrency` instances of `agent` execute the shell commands `commands`."""
    responder = ReplayResponder(commands)
    with (
        tempfile.TemporaryDirectory() as directory,
        MockModelServer(responder) as model_server,
        tempfile.TemporaryFile() as log_file,
    ):
        project = create_buggy_project(Path(directory, "user/repo"))
        environment = build_clean_environment(Path(directory, "home")) | build_agent_environment(model_server.url)
        command_lines = build_command_lines(agent, project, concurrency)
        start_time = time.perf_counter()
        processes = [
            subprocess.Popen(
                command, cwd=project.path, env=environment, stdin=subprocess.DEVNULL, stdout=log_file, stderr=log_file
            )
            for command in command_lines
        ]

        def are_all_waiting() -> bool:
            return responder.final_request_count >= concurrency

        def has_any_exited() -> bool:
            return any(process.poll() is not None for process in processes)

        try:
            wait_until(lambda: are_all_waiting() or has_any_exited(), TRIAL_TIMEOUT_SECONDS)
            log_file.seek(0)
            assert are_all_waiting(), (
                f"{agent} exited before its final request:\n{log_file.read().decode()[-LOG_TAIL_CHARACTERS:]}"
            )
            memory_bytes = _measure_namespace_memory()
        finally:
            responder.final_reply_released.set()
            for process in processes:
                process.wait(EXIT_TIMEOUT_SECONDS)
            subprocess.run(
                [CLI_PATH, "down"],
                env=environment,
                check=True,
                stdin=subprocess.DEVNULL,
                stdout=log_file,
                stderr=log_file,
            )
    return TrialResult(
        requests=[request.body for request in responder.requests],
        step_durations=responder.step_durations,
        startup_seconds=responder.request_times[0] - start_time,
        megabytes_per_agent=memory_bytes / concurrency / 1e6,
        has_succeeded=all(process.returncode == 0 for process in processes),
    )


def _measure_namespace_memory() -> int:
    """Return the bytes that all other processes in this network namespace use, with their sandboxed descendants.

    It sums the proportional set sizes, so that shared pages count once.
    """
    own_namespace = Path("/proc/self/ns/net").readlink()
    processes = set()
    for process in psutil.process_iter():
        with suppress(OSError, psutil.Error):  # The process has exited, or belongs to another user.
            if process.pid != os.getpid() and Path(f"/proc/{process.pid}/ns/net").readlink() == own_namespace:
                processes.update((process, *process.children(recursive=True)))  # A sandbox has its own network.
    total_bytes = 0
    for process in processes:
        with suppress(OSError, psutil.Error):
            total_bytes += process.memory_full_info().pss
    return total_bytes
