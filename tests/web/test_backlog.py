"""A backlog in a browser: the form, the pages of the backlog and its tasks, and the Resume dialog."""

import pytest
from playwright.sync_api import expect

from orchestrator import api
from orchestrator.web.task_list import parse_task_list
from tests.harness import BlockedReply, call_finish
from tests.runs.shell_tasks import BASE_FILES, GATE, build_file_command, run_goal_as_command
from tests.web.browser_window import (
    click_button,
    expect_state,
    get_card,
    open_inbox,
    open_new_run_page,
    open_run_page,
)


def get_task_row(page, index):
    return get_card(page, "Tasks").get_by_role("listitem").nth(index)


def test_backlog_from_the_form_is_followed_live(page, project, model, exit_stack):
    blocker = BlockedReply(call_finish())
    exit_stack.callback(blocker.release)
    model.responder = lambda request: blocker(request) and run_goal_as_command(request)
    open_new_run_page(page)
    click_button(page, "A list of tasks")
    page.get_by_role("textbox", name="Tasks").fill("1. touch alpha\n\n2. cp alpha beta (after 1)")
    page.get_by_label("Repository").fill(str(project.commit_files(BASE_FILES).path))
    page.get_by_label("Gate").fill("none")

    click_button(page, "Start")

    expect(get_task_row(page, 0).locator(".state")).to_have_text("running")
    expect(get_task_row(page, 1)).to_contain_text("waits for task 1")
    get_task_row(page, 1).get_by_role("link", name="1", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("touch alpha")
    expect_state(page, "running")
    blocker.release()
    expect(get_card(page, "solo")).to_contain_text("Bash touch alpha")
    expect_state(page, "succeeded")
    page.get_by_role("link", name="Backlog").click()
    expect(get_card(page, "Tasks")).to_contain_text("2 of 2 integrated")
    expect(get_card(page, "Merge queue").locator(".state")).to_have_text(["round 2 merged", "round 1 merged"])


def test_backlog_continues_after_approval_and_resume(page, project, model):
    model.responder = run_goal_as_command
    tasks = [build_file_command("alpha"), "echo more >> notes.txt\ntrue"]
    backlog = project.commit_files(BASE_FILES).run_scenario(goal="", tasks=tasks, gate=GATE, review=False, rounds=3)
    open_run_page(page, backlog.id)
    expect(get_card(page, "Review items").locator(".add")).to_have_text("+more")
    expect(get_card(page, "Result")).to_contain_text("test_alpha")
    open_inbox(page)
    task_entry = get_card(page, "Needs a decision").get_by_role("article")
    expect(task_entry).to_contain_text(f"Task of backlog {backlog.id}")

    click_button(task_entry, "Approve")

    expect(get_card(page, "Ready to merge")).to_contain_text("test_alpha")
    open_run_page(page, backlog.id)
    click_button(page, "Resume…")
    page.get_by_label("Further task").fill(build_file_command("beta"))
    click_button(page.get_by_role("dialog"), "Resume")
    expect(get_card(page, "Tasks")).to_contain_text("3 of 3 integrated")
    assert b"beta" in api.get_diff(backlog.id)


@pytest.mark.parametrize(
    ("line", "expected_goal", "expected_after"),
    [
        ("\ufeff - [ ] Fix it \r\n", "Fix it", []),
        ("2) Document it (After 1, 3 and 4)", "Document it", ["1", "3", "4"]),
        ("3.14 is not pi (after all)", "3.14 is not pi (after all)", []),
    ],
)
def test_task_line_is_parsed(line, expected_goal, expected_after):
    assert parse_task_list(line) == [{"goal": expected_goal, "after": expected_after}]
