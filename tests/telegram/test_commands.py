"""The bot's commands and notifications, without the connection to Telegram."""

import os

import pytest

from orchestrator import api
from orchestrator.telegram.commands import format_notifications, handle_command
from tests.harness import BlockedReply, call_finish, get_prompt, wait_until, write_file


@pytest.fixture
def blocked_reply(cluster, project, model):
    """Submit a run, and return the model's first reply, which the run is waiting for."""
    reply = BlockedReply(write_file("a", "a"))
    model.script_replies("solo", reply, call_finish("Add a"))
    project.commit_files().submit_run(rounds=2)
    reply.wait()
    return reply


def test_tell_sends_multiline_directive(blocked_reply, model):
    handle_command("/tell last use tabs,\nnot spaces")

    blocked_reply.release()
    api.wait_for_run("last")
    assert "use tabs,\nnot spaces" in get_prompt(model.list_requests("solo", round=1)[-1])


def test_paused_run_can_be_resumed(blocked_reply):
    run_id = api.get_status("last").id

    assert "pauses at its next turn" in handle_command(f"/pause {run_id[:5]}")
    blocked_reply.release()
    wait_until(lambda: api.get_status(run_id).state == "paused")
    assert f"{run_id} paused, round 1" in handle_command("/status")

    handle_command("/resume last")
    assert api.wait_for_run(run_id).rounds[0].accepted


def test_stop_finishes_current_round(blocked_reply, project):
    assert "stops after this round" in handle_command("/stop last")

    blocked_reply.release()
    status = api.wait_for_run("last")
    assert status.state == "stopped"
    assert project.read_delivered_file(status, "a") == "a"


@pytest.mark.parametrize(
    ("message", "expected_reply"),
    [
        ("/scenarios", "/submit scenario"),
        ("/submit senario", "Did you mean 'scenario'?"),
        ("/submit repo/inner.yaml", "There is no scenario"),
        ("/submit ../user/scenario", "There is no scenario"),
        ("/stop", "RUN is missing"),
        ("/stop last soon", "/stop RUN now"),
        ("/status nope", "no run 'nope'"),
        ("/status", "No runs yet"),
        ("hello", "/tell RUN TEXT"),
        (" ", "/tell RUN TEXT"),
    ],
)
def test_message_gets_reply_without_starting_run(project, message, expected_reply):
    os.environ["ORCHESTRATOR_TELEGRAM_SCENARIOS"] = str(project.path.parent)
    project.write_files({"inner.yaml": project.write_scenario().read_text()})

    assert expected_reply in handle_command(message)
    assert not api.list_runs()


def test_only_interruption_is_notified_without_event(cluster, project, model):
    model.script_replies("solo", call_finish())
    status = project.commit_files().run_scenario()

    (notification,) = format_notifications(api.RunUpdate([], status.model_copy(update={"state": "interrupted"})))

    assert f"/resume {status.id}" in notification
    assert not format_notifications(api.RunUpdate([], status.model_copy(update={"state": "paused"})))
