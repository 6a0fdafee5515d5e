"""A run that needs review, in each frontend but the dashboard."""

import json

import pytest

from orchestrator import api
from orchestrator.api.context import resolve_run
from orchestrator.store import StoredRun
from orchestrator.telegram.commands import format_notifications, handle_command
from tests.harness import get_prompt, run_cli
from tests.harness.reviews import VERIFIER_SUMMARY, run_until_needs_review, script_unproven_change
from tests.test_mcp import call_tool

pytestmark = pytest.mark.usefixtures("cluster")


@pytest.fixture
def run(project, model):
    return run_until_needs_review(project, model)


def test_command_line_shows_and_approves_the_result(project, model):
    script_unproven_change(model)

    summary = run_cli("submit", project.commit_files().write_scenario(rounds=4), expected_status=1).stdout
    approval = run_cli(*summary.partition("Approve:       orchestrator")[2].split()[:2]).stdout

    for expected_text in ("Add the notes", "notes.txt | 1 +", VERIFIER_SUMMARY, "Decide:        No test shows"):
        assert expected_text in summary
    assert "You approved:  No test shows" in approval
    assert "Decide:" not in approval


def test_approval_is_recorded_without_a_model_call(run, model):
    request_count = len(model.requests)

    approved = api.approve(run.id)

    assert (approved.state, approved.review_items) == ("succeeded", [])
    assert approved.evidence.approved_items == tuple(run.review_items)
    assert approved.reason.endswith("the user approved 1 review item")
    assert api.list_events(run.id)[-1].text == f"succeeded: {approved.reason}"
    assert api.get_run_details(run.id).rounds[-1].assessment.decision == "succeeded"
    assert len(model.requests) == request_count
    with pytest.raises(api.InvalidInputError, match="its state is `succeeded`"):
        api.approve(run.id)


def test_approval_is_refused_if_the_run_ended_again_meanwhile(run, model, monkeypatch):
    stale_version = resolve_run(run.id).stored.get_version()
    api.send_directive(run.id, "Try a test.")
    api.resume_run(run.id)
    assert api.wait_for_run(run.id).state == "needs_review"
    assert "Try a test." in get_prompt(model.list_requests("solo", round=3)[0])
    monkeypatch.setattr(StoredRun, "get_version", lambda _: stale_version)

    with pytest.raises(api.InvalidInputError, match="changed during the request"):
        api.approve(run.id)

    assert api.get_status(run.id).state == "needs_review"


def test_retried_approval_is_applied_once(run, monkeypatch):
    monkeypatch.setattr("orchestrator.store.scripts.create_token", lambda: "token")
    stored = resolve_run(run.id).stored
    arguments = (stored.get_version(), stored.list_rounds(-1)[0], "approved")

    assert [stored.approve_run(*arguments), stored.approve_run(*arguments)] == [True, True]
    assert [event.text for event in api.list_events(run.id)].count("succeeded: approved") == 1


def test_new_goal_follows_an_approved_one(run):
    call_tool("approve", run=run.id)

    api.resume_run(run.id, goal="Add more notes.")

    assert [item.kind for item in api.wait_for_run(run.id).review_items] == ["nothing_changed"]
    assert "Earlier goals: Do the work." in handle_command(f"/status {run.id}")


def test_frontends_show_the_same_facts(run, tmp_path):
    api.export_run(run.id, tmp_path / "export")
    texts = [
        json.loads(call_tool("status", run=run.id))["result"],
        format_notifications(api.RunUpdate(api.list_events(run.id)[-1:], run))[0],
        str(json.loads((tmp_path / "export/result.json").read_text())["facts"]),
        api.render_report(run.id).partition("</header>")[0].replace("&lt;", "<").replace("&gt;", ">"),
    ]

    for text in texts:
        for expected_text in ("Add the notes", "1 file, +1 -0", VERIFIER_SUMMARY, f"orchestrator approve {run.id}"):
            assert expected_text in text
    assert "<b>the notes" not in api.render_report(run.id)


def test_telegram_approves(run):
    assert f"Run {run.id} succeeded" in handle_command("/approve last")
