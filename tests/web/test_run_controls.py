"""Submitting and controlling runs in a browser."""

import json

import pytest
from playwright.sync_api import expect

from orchestrator import api
from tests.harness import BlockedReply, call_bash, call_finish, get_prompt, wait_until, write_file
from tests.harness.reviews import VERIFIER_SUMMARY, script_unproven_change
from tests.web.browser_window import (
    click_button,
    expect_state,
    get_card,
    get_run_list,
    open_new_run_page,
    open_run_page,
    wait_for_toast,
)


@pytest.fixture
def blocked_reply(page, project, model):
    """Open the page of a run, and return the model's first reply, which the run is waiting for."""
    reply = BlockedReply(call_bash("true"))
    model.script_replies("solo", reply, call_finish())
    open_run_page(page, project.commit_files().submit_run(rounds=2))
    reply.wait()
    return reply


def test_form_rejects_empty_gate(page):
    open_new_run_page(page)
    page.get_by_role("textbox", name="Goal").fill("Fix it")

    click_button(page, "Start")

    wait_for_toast(page, "“Gate” is empty")


def test_directive_reaches_next_prompt(page, model, blocked_reply):
    page.get_by_label("Directive").fill("Mind the second sum")
    click_button(page, "Tell")

    expect(get_card(page, "Notes")).to_contain_text("Mind the second sum")
    blocked_reply.release()
    wait_until(lambda: len(model.list_requests("solo", round=1)) == 2)
    assert "Mind the second sum" in get_prompt(model.list_requests("solo", round=1)[-1])


def test_paused_run_can_be_resumed(page, model, blocked_reply):
    click_button(page, "Pause")
    expect_state(page, "pausing")
    expect(page.get_by_role("button", name="Resume", exact=True)).to_be_visible()
    blocked_reply.release()
    expect(get_run_list(page)).to_contain_text("paused")

    click_button(page, "Resume")

    expect(get_card(page, "Rounds").locator(".unchanged").first).to_contain_text("unchanged")


def test_stop_finishes_current_round(page, blocked_reply):
    click_button(page, "Stop")
    wait_for_toast(page, "stops after this round")
    blocked_reply.release()

    expect_state(page, "stopped")
    assert len(api.get_status("last").rounds) == 1


def test_stop_now_interrupts_step(page, blocked_reply):
    click_button(page, "Stop now")

    wait_until(lambda: api.get_status("last").state == "stopped")


def test_resume_dialog_raises_round_limit(page, project, model):
    second_round_reply = BlockedReply(call_finish())
    model.script_replies("solo", call_finish(), round=1)
    model.script_replies("solo", second_round_reply, round=2)
    open_run_page(page, project.commit_files().submit_run())
    expect_state(page, "exhausted")
    expect(get_card(page, "Rounds").locator(".unchanged")).to_be_visible()

    click_button(page, "Resume…")
    page.get_by_label("Total rounds").fill("2")
    click_button(page.get_by_role("dialog"), "Resume")

    second_round_reply.wait()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_benchmark_round_shows_winning_attempt(page, project, model):
    project.commit_files({"score": "recall: 0.5\n"})
    model.script_replies("solo", write_file("score", "recall: 0.6"), call_finish("Small gain"), attempt=1)
    model.script_replies("solo", write_file("score", "recall: 0.8"), call_finish("Large gain"), attempt=2)
    check = {"benchmark": "cat score", "metric": "recall", "better": "higher", "target": 0.9}

    open_new_run_page(page)
    page.get_by_label("Scenario file").fill(str(project.write_scenario(gate=[check], attempts=2)))
    click_button(page, "Submit")

    expect_state(page, "exhausted")
    expect(get_card(page, "recall").locator(".metric-value")).to_have_text("0.8")
    expect(get_card(page, "solo")).to_contain_text("Large gain")
    attempts = get_card(page, "Attempts")
    expect(attempts.locator(".task-id")).to_have_text(["attempt 2, the winner", "attempt 1"])
    expect(attempts.locator(".state")).to_have_text(["accepted", "accepted"])
    get_card(page, "Rounds").locator(".accepted").click()
    get_card(page, "solo").get_by_text("attempt 2, the winner").click()
    page.get_by_role("option", name="attempt 1, lost").click()
    expect(get_card(page, "solo")).to_contain_text("Small gain")


def test_run_that_needs_review_can_be_approved(page, project, model):
    script_unproven_change(model)
    open_run_page(page, project.commit_files().submit_run(rounds=4))
    expect_state(page, "needs_review")
    expect(get_card(page, "Result")).to_contain_text(VERIFIER_SUMMARY)
    expect(get_card(page, "verifier")).to_contain_text(VERIFIER_SUMMARY)

    click_button(page, "Approve")

    expect_state(page, "the user approved")
    expect(get_card(page, "Result")).to_contain_text("You approved")


def test_stop_replaces_pending_pause(page, blocked_reply):
    click_button(page, "Pause")
    expect_state(page, "pausing")

    click_button(page, "Stop")

    wait_for_toast(page, "stops after this round")
    blocked_reply.release()
    expect_state(page, "stopped")
    assert len(api.get_status("last").rounds) == 1


def test_stopped_run_resumes_once_through_the_dialog(page, blocked_reply):
    click_button(page, "Stop now")
    expect_state(page, "kept for “Resume”")
    page.get_by_label("Directive").fill("Once")
    page.get_by_role("button", name="Tell").dblclick()
    page.get_by_role("button", name="Resume…").dblclick()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Total rounds").fill("0")
    click_button(dialog, "Resume")
    wait_for_toast(page, "Total rounds: must be greater than or equal to 1")
    dialog.get_by_label("Total rounds").fill("3")

    dialog.get_by_role("button", name="Resume").dblclick()

    expect_state(page, "running")
    notes = [event.text for event in api.list_events("last") if event.kind == "note"]
    assert (notes.count("resumed"), notes.count("directive: Once")) == (1, 1)
    assert api.get_run_details("last").scenario.rounds == 3


def test_form_checks_the_directory(page, model, tmp_path):
    model.script_replies("solo", call_finish(done=True))
    directory = tmp_path / "plain"
    directory.mkdir()
    open_new_run_page(page)
    page.get_by_role("textbox", name="Goal").fill("Fix it")
    page.get_by_label("Gate").fill("none")
    page.get_by_label("Repository").fill("~projects/app")
    click_button(page, "Start")
    wait_for_toast(page, "'~projects/app' names a user that does not exist")
    page.get_by_label("Repository").fill(str(directory))

    click_button(page, "Start")

    expect(page.get_by_role("dialog")).to_contain_text("is not in a git repository")
    assert not (directory / ".git").exists()
    click_button(page, "Create it and start")
    expect(page.get_by_role("heading", level=1)).to_have_text("Fix it")
    assert (directory / ".git").is_dir()


def test_scripted_run_names_its_scratch_copy(page, project, tmp_path):
    script_file = tmp_path / "replies.yaml"
    calls = [{"Bash": {"command": "echo 1 > result"}}, {"Finish": {"summary": "Work", "done": True}}]
    script_file.write_text(json.dumps([{"role": "solo", "turns": [{"calls": calls}]}]))

    open_run_page(page, project.commit_files().run_scenario(script=str(script_file), review=False).id)

    expect(get_card(page, "Changes")).to_contain_text("works on a scratch copy")
    expect(page.get_by_role("button", name="Apply")).to_have_count(0)
