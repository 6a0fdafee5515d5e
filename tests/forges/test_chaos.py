"""Two watchers, each killed at random points and restarted, repeat nothing and lose nothing."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from orchestrator import api
from tests.forges.helpers import read_tags, watch_once
from tests.harness import wait_until

SEEDS = os.environ.get("WATCHER_CHAOS_SEEDS", "1").split()
FORGE = os.environ.get("WATCHER_CHAOS_FORGE", "github")
ISSUE_COUNT = 2
COMMENTS_PER_ISSUE = int(os.environ.get("WATCHER_CHAOS_COMMENTS", "1"))


@contextmanager
def start_watcher(scenario_file, seed, log_path):
    with log_path.open("a") as log_file:
        process = subprocess.Popen(
            [sys.executable, "-m", "tests.harness.watcher_chaos", scenario_file, seed],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"ORCHESTRATOR_LEASE": "1"},
            stdout=log_file,
            stderr=log_file,
            process_group=0,
        )
    try:
        yield process
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("forge", [FORGE], indirect=True)
def test_kills_double_and_lose_nothing(forge, agent, scenario_file, tmp_path, seed):
    log_path = tmp_path / "watchers.log"
    for _ in range(ISSUE_COUNT):
        forge.create_labelled_issue()

    def wait_while_watching(condition):
        wait_until(lambda: condition() or "Traceback" in log_path.read_text(), timeout_seconds=120)
        assert condition(), log_path.read_text()

    with start_watcher(scenario_file, f"{seed}a", log_path), start_watcher(scenario_file, f"{seed}b", log_path):
        wait_while_watching(lambda: len(forge.list_pull_requests()) >= ISSUE_COUNT)
        pulls = forge.list_pull_requests()
        for index in range(COMMENTS_PER_ISSUE):
            for pull in pulls:
                forge.add_comment(pull.number, f"TAG-{index}")
            count = 2 * (index + 1)  # Each comment gets a reply.
            wait_while_watching(lambda n=count: all(len(forge.list_comments(pull.number)) >= n for pull in pulls))
    watch_once(scenario_file)

    log = log_path.read_text()
    assert log.count("killed") >= 3
    assert "ok=False" not in log
    assert len(forge.list_pull_requests()) == len(api.list_runs()) == ISSUE_COUNT
    assert len(agent.requests) == ISSUE_COUNT * (1 + COMMENTS_PER_ISSUE)
    for pull in pulls:
        assert read_tags(forge, pull.branch) == [f"TAG-{index}" for index in range(COMMENTS_PER_ISSUE)]
        assert len(forge.list_comments(pull.number)) == 2 * COMMENTS_PER_ISSUE
