"""The morning review: the inbox, and the review items on a run's page."""

import re

import pytest
from playwright.sync_api import expect

from orchestrator import api
from tests.harness import WRITE_AND_FINISH, BlockedReply, call_bash, call_finish, get_prompt
from tests.harness.dashboard import create_many_runs
from tests.harness.model import combine_calls
from tests.harness.reviews import VERIFIER_SUMMARY
from tests.runs.shell_tasks import BASE_FILES, GATE
from tests.web.browser_window import (
    DESKTOP_VIEWPORT,
    PHONE_VIEWPORT,
    click_button,
    expect_state,
    get_card,
    open_inbox,
    open_run_page,
)

TEST_PATH = "tests/test_base.sh"
REMOVE_TEST = combine_calls(
    call_bash(f"rm {TEST_PATH}; mkdir 'plan b'; echo text > 'plan b/my notes'"),
    call_finish("Drop a test", done=True, test_changes=[{"path": TEST_PATH, "reason": "It is obsolete"}]),
)


def get_entries(page, section):
    return get_card(page, section).get_by_role("article")


def test_review_item_is_sent_back_from_a_phone(page, project, model, exit_stack):
    second_reply = BlockedReply(call_finish("It stays removed", done=True))
    model.script_replies("solo", REMOVE_TEST, round=1)
    model.script_replies("solo", second_reply, round=2)
    model.script_replies(
        "verifier", call_bash("true"), call_finish(VERIFIER_SUMMARY, verdict="pass", behavior_change=False)
    )
    run = project.commit_files(BASE_FILES | {"tests/test_other.sh": "true\n"}).run_scenario(gate=GATE)
    open_run_page(page, run.id)
    review_card = get_card(page, "Review items")
    expect(review_card.locator(".review-item")).to_contain_text("It is obsolete")
    expect(review_card.locator(".path")).to_have_text([TEST_PATH])
    expect(get_card(page, "Changes").locator(".path")).to_have_text(["plan b/my notes", TEST_PATH])
    report_header = api.render_report(run.id).partition("</header>")[0]
    assert "It is obsolete" in report_header
    assert "-test -f notes.txt" in report_header
    open_inbox(page)
    exit_stack.callback(page.set_viewport_size, DESKTOP_VIEWPORT)
    page.set_viewport_size(PHONE_VIEWPORT)
    entry = get_entries(page, "Needs a decision")
    expect(entry).to_contain_text(VERIFIER_SUMMARY)
    click_button(entry, "Diff")
    expect(entry.locator(".path")).to_have_text([TEST_PATH, "plan b/my notes"])
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_VIEWPORT["width"]

    click_button(entry, "Request changes")
    page.get_by_label("What should change").fill("Keep the test")
    click_button(page, "Send back")

    expect(get_entries(page, "Running")).to_have_count(1)
    second_reply.wait()
    assert "Keep the test" in get_prompt(model.list_requests("solo", round=2)[0])
    second_reply.release()
    click_button(entry, "Approve")
    click_button(get_entries(page, "Ready to merge"), "Apply")
    click_button(page.get_by_role("dialog"), "Apply")
    expect(page.get_by_text("Nothing needs you")).to_be_visible()
    assert not (project.path / TEST_PATH).exists()


@pytest.mark.usefixtures("settings_path")  # Only the host that submitted a run reads its repository.
def test_cleared_results_leave_the_inbox(page, project, model):
    model.script_replies("solo", WRITE_AND_FINISH)
    run = project.commit_files().run_scenario()
    create_many_runs(run.id, 3)
    assert not api.is_result_merged(run.id)
    project.run_git("merge", run.branch)
    failed_entries = get_entries(page, "Failed or stopped")
    open_run_page(page, run.id)
    expect_state(page, "succeeded")

    open_inbox(page)

    expect(failed_entries).to_have_count(3)
    expect(get_card(page, "Cleared")).to_be_visible()
    failed_entries.first.get_by_role("button", name="Dismiss").dblclick(delay=150)
    expect(get_card(page, "Cleared").locator(".count")).to_have_text("2")
    page.reload()
    expect(failed_entries).to_have_count(2)
    click_button(page, "Dismiss all")
    click_button(page.get_by_role("dialog"), "Dismiss")
    click_button(page, "Show 4 more")
    click_button(get_entries(page, "Cleared").filter(has_text="Merged"), "Restore")
    expect(get_entries(page, "Ready to merge")).to_contain_text(run.id)


@pytest.mark.usefixtures("settings_path")
def test_published_result_links_to_its_pull_request(page, project, model, github):
    model.script_replies("solo", WRITE_AND_FINISH)
    github.attach_clone(project.commit_files())
    run = project.run_scenario()
    open_run_page(page, run.id)
    open_inbox(page)

    click_button(get_entries(page, "Ready to merge"), "Publish")
    click_button(page.get_by_role("dialog"), "Publish")

    expect(page.get_by_text("Nothing needs you")).to_be_visible()
    assert [(pull_request.branch, pull_request.is_draft) for pull_request in github.list_pull_requests()] == [
        (run.branch, False)
    ]
    open_run_page(page, run.id)
    expect(page.get_by_role("link", name="Pull request 1")).to_have_attribute("href", re.compile(github.forge_url))
