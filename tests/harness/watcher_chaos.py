"""Runs `watch-issues` again and again, and each process kills itself at a random point.

    python -m tests.harness.watcher_chaos SCENARIO SEED

Each watcher is a fork of this process, so a restart costs no imports. The output has one line for each kill.
"""

import functools
import os
import random
import signal
import sys
import traceback
from collections.abc import Callable
from typing import Any, NoReturn

from orchestrator import api
from orchestrator.api import forge_context, issue_handler
from orchestrator.forges.git_transport import GitTransport
from orchestrator.forges.gitea import GiteaForge
from orchestrator.forges.github import GitHubForge
from orchestrator.store import RedisConnection
from orchestrator.store.forge import WatchedIssueStore
from tests.harness.forge_repository import LABEL

POLL_SECONDS = 1
KILL_PROBABILITIES = [
    # The object, its function, and the probability of a kill before and after each call.
    (forge_context, "submit_run", 0.1, 0.7),
    (issue_handler, "resume_run", 0.3, 0.7),
    (GitTransport, "push_commit", 0.1, 0.5),
    (GiteaForge, "create_pull_request", 0.1, 0.7),
    (GitHubForge, "create_pull_request", 0.1, 0.7),
    (GiteaForge, "create_comment", 0.1, 0.7),
    (GitHubForge, "create_comment", 0.1, 0.7),
    (WatchedIssueStore, "save_issue", 0.05, 0.1),
    (RedisConnection, "execute_command", 0.001, 0.001),
]


def add_kills(function: Callable[..., Any], probabilities: list[float], generator: random.Random) -> Callable[..., Any]:
    def kill_randomly(position: str, probability: float) -> None:
        if generator.random() < probability:
            print(f"killed {position} {function.__name__}", flush=True)
            os.kill(os.getpid(), signal.SIGKILL)

    @functools.wraps(function)
    def call_function(*arguments: Any, **options: Any) -> Any:
        kill_randomly("before", probabilities[0])
        result = function(*arguments, **options)
        kill_randomly("after", probabilities[1])
        return result

    return call_function


def watch_until_killed(scenario_file: str, seed: float) -> NoReturn:
    generator = random.Random(seed)
    for owner, name, *probabilities in KILL_PROBABILITIES:
        setattr(owner, name, add_kills(getattr(owner, name), probabilities, generator))
    try:
        api.watch_issues(scenario_file, LABEL, interval=POLL_SECONDS, on_update=functools.partial(print, flush=True))
    finally:
        traceback.print_exc()
        os._exit(1)


def main() -> None:
    scenario_file, seed = sys.argv[1:]
    api.watch_issues(scenario_file, "unused", once=True)  # Loads the modules that are imported on first use.
    generator = random.Random(seed)
    while True:
        child_seed = generator.random()
        if not os.fork():
            watch_until_killed(scenario_file, child_seed)
        if not os.WIFSIGNALED(os.wait()[1]):
            sys.exit(1)


if __name__ == "__main__":
    main()
