"""Measures the dashboard's latency in Chromium, with 1,000 runs and a transcript of 10,000 events."""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial

import psutil
from playwright.sync_api import Page

from benchmarks.measurement import get_resident_megabytes
from orchestrator import api
from tests.harness import BlockedReply, call_bash, call_finish
from tests.harness.cluster import TemporaryCluster, start_cluster
from tests.harness.dashboard import Dashboard, create_many_runs, emit_many_events, launch_chromium
from tests.harness.model import combine_calls

RUN_COUNT = 1000
EVENT_COUNT = 10_000
EVENT_SAMPLE_COUNT = 50
LOAD_SAMPLE_COUNT = 5
SEARCHED_RUN_INDEXES = (100, 200, 300, 400, 500)
MAX_EVENT_DELAY_SECONDS = 0.3
IDLE_SAMPLE_SECONDS = 5
ROUND_COUNT = 60
RUN_SELECTOR = ".run"
TRANSCRIPT_LINE_SELECTOR = ".line"
# It is polled once per frame. Playwright's own waits back off, and would add their delays to the measurements.
_HAS_TEXT_SCRIPT = """([selector, text]) =>
    [...document.querySelectorAll(selector)].some((element) => element.textContent.includes(text))"""
_RECORD_ROUNDS_SCRIPT = """() => {
    window.shownAt = {};
    new MutationObserver(() => document.querySelectorAll(".round.accepted .number").forEach(
        (element) => shownAt[element.textContent] ??= Date.now())).observe(document, {childList: true, subtree: true});
}"""


def main() -> None:
    """Store the runs and the events, and print the measurements."""
    with start_cluster() as cluster:
        cluster.model.script_replies("solo", call_bash("touch file"), call_finish(done=True))
        cluster.start_worker()
        run_id = cluster.project.run_scenario(goal="The long one").id
        create_many_runs(run_id, RUN_COUNT - 1)
        emit_many_events(run_id, (f"{'word ' * 60}event {number}." for number in range(1, EVENT_COUNT + 1)))
        with (
            Dashboard(cluster.directory / "dashboard", ORCHESTRATOR_REDIS_URL=cluster.redis.url) as dashboard,
            launch_chromium() as browser,
        ):
            page = browser.new_page()
            _print_measurements(dashboard, page, run_id)
            _print_round_latency(cluster, dashboard, page)


def measure_page_load(page: Page, url: str, selector: str, text: str) -> float:
    """Open `url`, and return the seconds until an element that matches `selector` contains `text`."""
    return _measure_until_rendered(page, partial(page.goto, url, wait_until="commit"), selector, text)


def _measure_until_rendered(page: Page, action: Callable[[], object], selector: str, text: str) -> float:
    """Call `action`, and return the seconds until an element that matches `selector` contains `text`."""
    start_time = time.perf_counter()
    action()
    page.wait_for_function(_HAS_TEXT_SCRIPT, arg=[selector, text], polling="raf")
    return time.perf_counter() - start_time


def _measure_event_latency(page: Page, run_id: str, text: str) -> float:
    """Emit an event with `text`, and return the seconds until `page` shows it."""
    # The delay spreads the events over all phases of the dashboard's polling cycles.
    time.sleep(random.uniform(0, MAX_EVENT_DELAY_SECONDS))
    return _measure_until_rendered(page, partial(emit_many_events, run_id, [text]), TRANSCRIPT_LINE_SELECTOR, text)


def _print_measurements(dashboard: Dashboard, page: Page, run_id: str) -> None:
    def measure_page_loads(path: str, selector: str, text: str) -> list[float]:
        return [measure_page_load(page, dashboard.build_url(path), selector, text) for _ in range(LOAD_SAMPLE_COUNT)]

    random.seed(0)
    _print_durations(f"load a page that lists {RUN_COUNT:,} runs", measure_page_loads("/new", RUN_SELECTOR, "Chore"))
    _print_durations("load the inbox of those runs", measure_page_loads("/", ".entry", "Chore"))
    _print_durations(
        f"load a run with {EVENT_COUNT:,} events",
        measure_page_loads(f"/runs/{run_id}", TRANSCRIPT_LINE_SELECTOR, f"event {EVENT_COUNT}."),
    )
    _print_durations(
        "from an event in Redis to its line on that page",
        [_measure_event_latency(page, run_id, f"sample {index}.") for index in range(EVENT_SAMPLE_COUNT)],
    )
    search_field = page.get_by_label("Find a run")
    goals = [f"Chore {index}" for index in SEARCHED_RUN_INDEXES]
    _print_durations(
        "find a run",
        [_measure_until_rendered(page, partial(search_field.fill, goal), RUN_SELECTOR, goal) for goal in goals],
    )
    cpu_percent = psutil.Process(dashboard.process.pid).cpu_percent(IDLE_SAMPLE_SECONDS)
    print(f"idle with that page open: {cpu_percent:.0f}% of a core, {get_resident_megabytes(dashboard):.0f} MB")


def _print_round_latency(cluster: TemporaryCluster, dashboard: Dashboard, page: Page) -> None:
    """Watch a run that closes rounds as fast as it can, and print how long each takes to reach the page."""
    first_reply = BlockedReply(combine_calls(call_bash("echo line >> lines"), call_finish()))
    cluster.model.responder = first_reply
    run_id = cluster.project.submit_run(rounds=ROUND_COUNT, gate="none", sandbox=False)
    measure_page_load(page, dashboard.build_url(f"/runs/{run_id}"), ".round", "Base")
    page.evaluate(_RECORD_ROUNDS_SCRIPT)
    first_reply.release()
    last_number = api.wait_for_run(run_id).round
    page.wait_for_function(f"shownAt['Round {last_number}']")
    shown_at_ms = page.evaluate("shownAt")
    closed_at_ms = {
        f"Round {event.round_number}": int(event.id.partition("-")[0])
        for event in api.list_events(run_id, most=100 * ROUND_COUNT)
        if event.round_number
    }
    seconds_per_round = (max(closed_at_ms.values()) - min(closed_at_ms.values())) / 1000 / (last_number - 1)
    _print_durations(
        f"from a closed round to its row, with a round every {seconds_per_round:.2f} s",
        [(shown_at_ms[label] - time_ms) / 1000 for label, time_ms in closed_at_ms.items()],
    )


def _print_durations(label: str, durations: Sequence[float]) -> None:
    print(f"{label}: median {statistics.median(durations):.2f} s, worst of {len(durations)} {max(durations):.2f} s")


if __name__ == "__main__":
    main()
