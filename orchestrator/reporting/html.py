"""Renders a run as one HTML page that needs no other file, no network and no script."""

import base64
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from orchestrator.flows.sprint import EVALUATOR_ROLE
from orchestrator.gate.gate import MAX_LISTED_TESTS
from orchestrator.git.mirror import Mirror
from orchestrator.records.run import Event
from orchestrator.records.step import parse_step_id
from orchestrator.reporting.charts import build_charts, format_number, get_check_status
from orchestrator.reporting.diffs import load_diff
from orchestrator.reporting.review import ReviewSection
from orchestrator.reporting.run_data import RunData
from orchestrator.reporting.text import format_state
from orchestrator.result_facts import RunResult
from orchestrator.store import StoredRun
from orchestrator.text import format_count, format_duration, strip_control_characters, truncate_line

MAX_SCREENSHOTS_PER_ROUND = 12
MAX_TOTAL_SCREENSHOT_BYTES = 20_000_000


def render_report(
    run_data: RunData,
    mirror: Mirror,
    screenshots: Mapping[int, Sequence[str]],
    review_sections: Sequence[ReviewSection],
) -> str:
    """Return the page for `run_data`, with the diffs from `mirror` and the `screenshots` of each round."""
    template = _create_environment().get_template("page.html")
    result = replace(RunResult.from_status(run_data.status), review_items=())  # They have their own section.
    return template.render(
        run_data=run_data,
        status=run_data.status,
        result_base=mirror.find_base(run_data.result_commit),
        state_label=format_state(run_data.status),
        start_time=time.strftime("%Y-%m-%d %H:%M %Z", time.localtime(run_data.status.created)),
        result_facts=[*result.list_facts(), *result.list_commands()],
        review_sections=review_sections,
        charts=build_charts(run_data),
        screenshots=screenshots,
        get_check_status=get_check_status,
        compute_diff=partial(load_diff, mirror),
    )


def _create_environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # Control characters could reorder or hide the text around them.
        finalize=lambda value: strip_control_characters(value) if type(value) is str else value,
    )
    environment.filters |= {
        "format_count": format_count,
        "format_duration": format_duration,
        "format_number": format_number,
        "truncate_line": truncate_line,
    }
    environment.globals["max_test_names"] = MAX_LISTED_TESTS
    return environment


def load_screenshots(stored_run: StoredRun) -> dict[int, list[str]]:
    """Return the evaluator's screenshots as data URLs, by round. Over a limit, the latest are kept."""
    names_by_round = _list_screenshot_names(stored_run)
    urls_by_round = defaultdict[int, list[str]](list)
    remaining_bytes = MAX_TOTAL_SCREENSHOT_BYTES
    for round_number in sorted(names_by_round, reverse=True):
        unique_names = list(dict.fromkeys(names_by_round[round_number]))
        for name in unique_names[-MAX_SCREENSHOTS_PER_ROUND:]:
            if remaining_bytes > 0 and (image := stored_run.get_attachment(name)):
                remaining_bytes -= len(image)
                image_format = name.rpartition(".")[2]
                urls_by_round[round_number].append(
                    f"data:image/{image_format};base64,{base64.b64encode(image).decode()}"
                )
    return dict(urls_by_round)


def _list_screenshot_names(stored_run: StoredRun) -> dict[int, list[str]]:
    """Return the attachment names of the evaluator's screenshots, by round."""
    if not stored_run.list_attachment_names("image:"):  # Most runs have none, and then their events are not read.
        return {}
    names_by_round = defaultdict[int, list[str]](list)
    for event in _iterate_events(stored_run):
        if event.images:
            round_number, _, role = parse_step_id(event.step)
            if role == EVALUATOR_ROLE:
                names_by_round[round_number] += event.images
    return names_by_round


def _iterate_events(stored_run: StoredRun) -> Iterator[Event]:
    events = stored_run.read_events()
    while events:
        yield from events
        events = stored_run.read_events(events[-1].id)
