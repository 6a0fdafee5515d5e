"""Long transcripts, long lists of runs, and narrow screens."""

import pytest
from playwright.sync_api import expect

from orchestrator.api.context import resolve_run
from orchestrator.records.run import Event
from tests.harness import WRITE_AND_FINISH
from tests.harness.dashboard import create_many_runs, emit_many_events
from tests.web.browser_window import DESKTOP_VIEWPORT, click_button, get_card, get_run_list, open_run_page


@pytest.fixture
def run_id(page, project, model):
    model.script_replies("solo", WRITE_AND_FINISH)
    return project.commit_files().run_scenario(goal="Talk a lot " + "x" * 200).id


def test_transcript_is_paginated(page, run_id):
    emit_many_events(run_id, (f"line {number}." for number in range(6000)))
    open_run_page(page, run_id)
    lines = get_card(page, "solo").locator(".line")

    expect(lines.last).to_have_text("line 5999.")
    assert lines.count() == 60
    click_button(page, "Earlier")
    expect(lines.last).to_have_text("line 5939.")
    click_button(page, "First")
    expect(lines.first).to_have_text("round 1")
    emit_many_events(run_id, ["the newest"])
    click_button(page, "Latest")
    expect(lines.last).to_have_text("the newest")


def test_run_list_is_paginated(page, run_id):
    create_many_runs(run_id, 100)

    click_button(page, "71 more runs")

    expect(get_run_list(page).get_by_role("link")).to_have_count(60)


def test_search_filters_run_list(page, run_id, exit_stack):
    create_many_runs(run_id, 2)
    links = get_run_list(page).get_by_role("link")
    expect(links).to_have_count(3)
    exit_stack.callback(page.get_by_label("Find a run").fill, "")

    page.get_by_label("Find a run").fill("TALK succeeded")

    expect(links).to_have_count(1)


def test_narrow_screen_collapses_sidebar(page, run_id, exit_stack):
    open_run_page(page, run_id)
    expect(get_card(page, "Cost")).to_be_visible()
    exit_stack.callback(page.set_viewport_size, DESKTOP_VIEWPORT)

    page.set_viewport_size({"width": 360, "height": 700})

    expect(get_run_list(page)).to_be_hidden()
    page.wait_for_function("document.documentElement.scrollWidth <= 360")
    click_button(page, "Menu")
    expect(get_run_list(page)).to_be_visible()


def test_repeated_notes_are_folded(page, run_id):
    _, stored_run = resolve_run(run_id)
    for text in ["the first note", *(f"note {number}" for number in range(30)), *["the gate's note"] * 33]:
        stored_run.emit_event(Event(kind="note", text=text))
    open_run_page(page, run_id)
    notes = get_card(page, "Notes")

    expect(notes.locator(".note", has_text="the gate's note")).to_contain_text("33 times")
    notes.get_by_role("button", name="earlier notes").click()
    expect(notes).to_contain_text("the first note")
