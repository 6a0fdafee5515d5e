"""The examples of a team, evolution and self-improvement in scenarios/."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from orchestrator import api
from tests.harness import find_free_port, wait_until
from tests.harness.command import CLI_PATH
from tests.harness.dashboard import launch_chromium
from tests.harness.servers import ServerProcess
from tests.runs.queries import list_accepted_flags

pytestmark = pytest.mark.usefixtures("cluster")

SCENARIOS_DIRECTORY = Path(__file__).parents[2] / "scenarios"
PAGE_TIMEOUT_MS = 60_000


def run_example(name):
    return api.wait_for_run(api.submit_run(SCENARIOS_DIRECTORY / f"{name}.yaml").id)


class FlowerServer(ServerProcess):
    def __init__(self, directory):
        super().__init__(directory)
        self.port = find_free_port()

    def start(self):
        environment = os.environ | {"FLOWER_BASIC_AUTH": "user:secret"}
        self._spawn_process([CLI_PATH, "flower", "--port", str(self.port)], environment)
        return self


@pytest.mark.slow
def test_team_fix_is_traceable_in_flower(cluster, search_engine, exit_stack, tmp_path):
    flower = exit_stack.enter_context(FlowerServer(tmp_path / "flower"))
    wait_until(lambda: cluster.redis.client.pubsub_numpat() > 1)  # The worker's subscription, and then Flower's.

    run = run_example("team-fix")

    assert (run.state, list_accepted_flags(run)) == ("succeeded", [False, True, False])
    assert run.rounds[0].roles == ["planner", "critic", "builder", "reviewer"]
    assert run.standing.passed == 6
    assert b"334" not in api.get_diff(run.id), "the hard-coded value of round 1 was delivered"
    assert search_engine.requests == []

    browser = exit_stack.enter_context(launch_chromium())
    page = browser.new_page(http_credentials={"username": "user", "password": "secret"})
    page.goto(f"http://127.0.0.1:{flower.port}/tasks")
    rows = page.locator("tbody tr", has_text=f"run {run.id}, round 1").filter(has_not_text="skipped:")
    task_names = rows.locator("td:first-child")
    expect(task_names).to_have_text(["reviewer", "builder", "critic", "planner"], timeout=PAGE_TIMEOUT_MS)
    expect(rows.first).to_contain_text("reject: It knows only")
    expect(rows.last).to_contain_text("critic > builder > reviewer")
    rows.first.locator("a").last.click()
    expect(page.get_by_text("<Task: builder(")).to_be_visible(timeout=PAGE_TIMEOUT_MS)


@pytest.mark.slow
def test_evolve_mode_leaves_local_optimum():
    run = run_example("evolve")

    assert (run.state, run.standing.checks[1].metric.value) == ("succeeded", 440)
    assert b"-COINS = (1, 2, 10, 17)\n+COINS = (1, 2, 10, 22)" in api.get_diff(run.id)
    subjects = subprocess.check_output(["git", "log", "--format=%s", run.branch], cwd=run.repo, text=True)
    assert subjects.count("a cent larger") == sum(list_accepted_flags(run)) == 2


def test_self_improvement_targets_this_repository():
    scenario = api.load_scenario(SCENARIOS_DIRECTORY / "self-improve.yaml")
    test_check, _, _ = scenario.gate
    test_paths = [argument for argument in test_check.command_line.split() if argument.startswith("tests/")]

    assert Path(scenario.repo) == SCENARIOS_DIRECTORY.parent
    assert [path for path in test_paths if not Path(scenario.repo, path).exists()] == []


def test_self_improvement_benchmark_prints_metric():
    scenario = api.load_scenario(SCENARIOS_DIRECTORY / "self-improve.yaml")
    _, _, benchmark_check = scenario.gate
    _, *arguments = benchmark_check.command_line.split()

    output = subprocess.check_output([sys.executable, *arguments], cwd=scenario.repo, text=True)

    assert float(output.removeprefix(f"{benchmark_check.metric}: ")) > 0


def test_backlog_integrates_conflicting_tasks():
    run = run_example("backlog")

    assert (run.state, run.standing.passed, run.evidence.fail_to_pass_count) == ("succeeded", 3, 2)
    assert any("conflicts in lengths.py" in closed_round.reason for closed_round in run.rounds)
