"""The page of a run with a rejected and an accepted round, whose texts contain HTML. All tests share that run."""

import os
from typing import NamedTuple
from unittest import mock

import pytest
from playwright.sync_api import expect

from orchestrator import api
from orchestrator.records.run import Status
from tests.harness import BlockedReply, Project, call_bash, call_finish, wait_until, write_file
from tests.harness.command import build_clean_environment
from tests.harness.model import add_narration
from tests.web.browser_window import (
    clear_toasts,
    click_button,
    count_played_notes,
    get_card,
    open_new_run_page,
    open_run_page,
    wait_for_toast,
)

MARKUP = "<img src=x onerror=window.hacked=1></script>{{1+1}}"
TEST_SOURCE = "import sums\ndef test_one(): assert sums.one == 1\ndef test_two(): assert sums.two == 2\n"
FIXED_SOURCE = f"one, two = 1, 2  # {MARKUP}"


class FinishedRun(NamedTuple):
    status: Status
    diff: bytes
    initial_note_count: int


def submit_form(page, project):
    open_new_run_page(page)
    page.get_by_role("textbox", name="Goal").fill(f"Fix {MARKUP}")
    page.get_by_label("Repository").fill(str(project.path))
    page.get_by_label("Gate").fill("python -m pytest -q --disable-plugin-autoload")
    click_button(page, "Start")


def watch_run(page, project, model):
    """Submit the run through the form, and watch its page until it has succeeded."""
    project.commit_files({"sums.py": "one, two = 1, 0\n", "test_sums.py": TEST_SOURCE})
    regression_reply = BlockedReply(write_file("sums.py", "one, two = 7, 2"))
    narrated_reply = add_narration(call_bash(f"echo '{MARKUP}'").model_copy(update={"say": "Checking the sums."}))
    model.script_replies("solo", narrated_reply, regression_reply, call_finish(MARKUP), round=1)
    model.script_replies("solo", write_file("sums.py", FIXED_SOURCE), call_finish("Fix two", done=True), round=2)
    clear_toasts(page)
    initial_note_count = count_played_notes(page)
    submit_form(page, project)
    expect(get_card(page, "Tests passing")).to_contain_text("1 / 2")
    regression_reply.release()
    expect(page.locator(".state-line")).to_contain_text("succeeded")
    expect(get_card(page, "Tests passing")).to_contain_text("2 / 2")
    assert not model.script_errors
    return FinishedRun(api.get_status("last"), api.get_diff("last"), initial_note_count)


@pytest.fixture(scope="module")
def finished_run(window, tmp_path_factory, shared_cluster, model_server):
    directory = tmp_path_factory.mktemp("finished-run")
    environment = build_clean_environment(directory / "home") | {"ORCHESTRATOR_REDIS_URL": shared_cluster.redis.url}
    try:
        with mock.patch.dict(os.environ, environment, clear=True):
            run = watch_run(window.page, Project(directory / "repo"), model_server)
        yield run
    finally:
        model_server.reset()
        with mock.patch.dict(os.environ, environment, clear=True):
            for status in api.list_runs(brief=True):
                api.stop_run(status.id, now=True)
                api.delete_run(status.id, force=True)


@pytest.fixture
def page(finished_run, checked_page):
    open_run_page(checked_page, finished_run.status.id)
    return checked_page


def download_file(page, button_label):
    with page.expect_download() as download:
        click_button(page, button_label)
    return download.value.path()


def test_markup_is_shown_as_text(page):
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Fix {MARKUP}")
    expect(get_card(page, "solo").locator(".returned").first).to_contain_text(MARKUP)
    expect(get_card(page, "Changes").locator(".add")).to_have_text(f"+{FIXED_SOURCE}")
    assert page.evaluate("window.hacked") is None
    assert page.locator("img").count() == 0


def test_narration_is_shown(page):
    expect(get_card(page, "solo").locator(".said")).to_have_text("Found it. Checking the sums.")


def test_round_list_shows_each_outcome(page):
    expect(get_card(page, "Rounds").locator(".rejected")).to_contain_text("test_one")
    expect(get_card(page, "Rounds").locator(".accepted")).to_contain_text("Fix two")


@pytest.mark.parametrize("text", ["round 1 rejected", f"solo finished: {MARKUP}"])
def test_toast_was_shown(page, text):
    wait_for_toast(page, text)


def test_chime_was_played(page, finished_run):
    wait_until(lambda: count_played_notes(page) > finished_run.initial_note_count)


def test_chart_marks_rejected_candidate(page):
    expect(get_card(page, "Tests passing")).to_contain_text("2 / 2")
    expect(get_card(page, "Tests passing").locator("svg path[fill='var(--error)']")).to_have_count(1)


def test_cost_matches_status(page, finished_run):
    expect(get_card(page, "Cost").locator(".metric-value")).to_have_text(f"${finished_run.status.usage.usd:.2f}")


def test_patch_download(page, finished_run):
    assert download_file(page, "Download patch").read_bytes() == finished_run.diff


def test_report_download(page):
    assert "Fix two" in download_file(page, "Report").read_text()


def test_selected_round_filters_page(page):
    get_card(page, "Rounds").locator(".rejected").click()

    expect(get_card(page, "Changes").locator(".add")).to_have_text("+one, two = 7, 2")
    expect(get_card(page, "Changes")).to_contain_text("assert 7 == 1")
    expect(get_card(page, "solo")).not_to_contain_text("Fix two")


def test_selected_round_shows_its_cost(page, finished_run):
    usage = finished_run.status.spending.rounds[1].usage

    get_card(page, "Rounds").locator(".rejected").click()

    expect(get_card(page, "Cost")).to_contain_text(f"in round 1 · {usage.tokens:,} tokens · ")
    expect(get_card(page, "Cost").locator(".metric-value")).to_have_text(f"${usage.usd:.2f}")


def test_flower_link(page):
    expect(page.get_by_role("link", name="Flower")).to_have_attribute("href", "http://127.0.0.1:5555/tasks")
