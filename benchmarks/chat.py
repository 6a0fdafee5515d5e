"""Times `orchestrator chat` from its start to its prompt, on a pseudo-terminal."""

import statistics
import tempfile
import time
from collections.abc import Mapping

import pexpect  # type: ignore[import-untyped]

from tests.harness import ScriptedModel
from tests.harness.command import CLI_PATH, build_clean_environment

START_COUNT = 9


def main() -> None:
    """Print the median and the maximum of the startup time."""
    with (
        tempfile.TemporaryDirectory() as working_directory,
        tempfile.TemporaryDirectory() as home,
        ScriptedModel() as model,
    ):
        environment = build_clean_environment(home) | model.env | {"TERM": "xterm-256color"}
        durations = [_measure_seconds_to_prompt(working_directory, environment) for _ in range(START_COUNT)]
    median_seconds = statistics.median(durations)
    print(f"start to prompt, {START_COUNT} starts: median {median_seconds:.2f} s, slowest {max(durations):.2f} s")


def _measure_seconds_to_prompt(working_directory: str, environment: Mapping[str, str]) -> float:
    start_time = time.perf_counter()
    with pexpect.spawn(CLI_PATH, ["chat"], cwd=working_directory, env=environment) as process:
        process.expect_exact(">")
        duration_seconds = time.perf_counter() - start_time
        process.sendline("exit")
        process.expect(pexpect.EOF)
    return duration_seconds


if __name__ == "__main__":
    main()
