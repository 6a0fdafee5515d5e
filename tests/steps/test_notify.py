"""Notifications, sent by the real Apprise to a server on loopback."""

import json
import threading
from dataclasses import dataclass, field

import pytest
import yaml

from orchestrator import api, settings
from orchestrator.api.context import resolve_run
from orchestrator.api.services import send_test_notification
from orchestrator.records.step import RunOutcome
from orchestrator.result_facts import RunResult, format_result_message
from orchestrator.steps import notify
from tests.harness import BlockedReply, call_finish, find_free_port, run_cli, wait_until, write_file
from tests.harness.reviews import run_until_needs_review
from tests.harness.simulation import create_history
from tests.harness.webhook_server import WebhookServer

pytestmark = pytest.mark.filterwarnings("ignore:.imghdr. is deprecated")  # Apprise imports it.


@dataclass
class NotificationService:
    """Records each message, and responds only while `is_responsive` is set."""

    url: str = ""
    messages: list = field(default_factory=list)
    is_responsive: threading.Event = field(default_factory=threading.Event)

    def handle_request(self, path, body):
        self.messages.append(json.loads(body))
        self.is_responsive.wait(60)
        return 200, ""

    def list_titles(self):
        return [message["title"] for message in self.messages]


@pytest.fixture
def service(exit_stack):
    service = NotificationService()
    server = exit_stack.enter_context(WebhookServer(service.handle_request))
    service.url = f"json://{server.address}/hook"
    service.is_responsive.set()
    exit_stack.callback(service.is_responsive.set)
    return service


@pytest.fixture
def set_worker_urls(cluster, exit_stack):
    """Return a function that sets the worker's `notify` setting until the end of the test."""
    settings_file = cluster.worker.home / "settings.yaml"
    exit_stack.callback(settings_file.unlink, missing_ok=True)
    return lambda *urls: settings_file.write_text(yaml.safe_dump({"notify": list(urls)}))


def test_each_end_is_sent_once_despite_slow_service(project, model, service, set_worker_urls):
    first_reply = BlockedReply(call_finish(blocked="I need the staging password"))
    model.script_replies("solo", first_reply, round=1)
    model.script_replies("solo", write_file("a", "a"), call_finish(done=True), round=2)
    run_id = project.commit_files().submit_run(goal="Ship <b>it</b>", rounds=3)
    first_reply.wait()
    set_worker_urls(service.url)
    service.is_responsive.clear()
    first_reply.release()

    wait_until(lambda: service.messages)
    assert api.wait_for_run(run_id).state == "exhausted"
    api.resume_run(run_id)
    assert api.wait_for_run(run_id).state == "succeeded"
    wait_until(lambda: len(service.messages) > 1)

    exhausted, succeeded = service.messages
    assert (exhausted["title"], exhausted["type"]) == (f"Run {run_id} exhausted", "warning")
    for expected in ("Ship <b>it</b>", "I need the staging password", f"orchestrator resume {run_id}"):
        assert expected in exhausted["message"]
    assert (succeeded["title"], succeeded["type"]) == (f"Run {run_id} succeeded", "success")


def test_unreachable_url_is_logged_without_password(cluster, project, model, service, set_worker_urls):
    model.script_replies("solo", write_file("a", "a"), call_finish(done=True))
    set_worker_urls(f"json://me:hunter2@127.0.0.1:{find_free_port()}/", service.url)

    run = project.commit_files().run_scenario()

    wait_until(lambda: "URL 1 did not accept the message" in cluster.worker.log)
    assert wait_until(service.list_titles) == [f"Run {run.id} succeeded"]
    assert "hunter2" not in cluster.worker.log


@pytest.mark.parametrize(("wait_seconds", "expected_titles"), [(60, []), (3 * 3600, ["Run run waits for 3h00m"])])
def test_only_long_wait_is_sent(service, wait_seconds, expected_titles):
    settings.save_settings(notify=[service.url])

    notify.notify_run_waiting(settings.load_settings(), create_history().spec, "overloaded", wait_seconds)

    assert service.list_titles() == expected_titles


def test_stop_command_sends_notification(cluster, project, model, service):
    model.script_replies("solo", reply := BlockedReply(call_finish()))
    run_id = project.commit_files().submit_run()
    reply.wait()
    settings.save_settings(notify=[service.url])

    run_cli("stop", "--now", run_id)

    assert service.list_titles() == [f"Run {run_id} stopped"]


def test_invalid_url_is_reported_by_position(service, caplog):
    settings.save_settings(notify=["nonsense://hunter2", service.url])

    assert send_test_notification() == ["notify: URL 1 is not a valid Apprise URL."]
    assert len(service.messages) == 1
    assert "hunter2" not in caplog.text


def test_run_that_needs_review_is_sent_with_its_facts(cluster, project, model, service):
    run = run_until_needs_review(project, model)
    stored = resolve_run(run.id).stored
    settings.save_settings(notify=[service.url])
    outcome = RunOutcome(state=run.state, reason=run.reason)

    notify.notify_run_ended(settings.load_settings(), stored.load_spec(), outcome, stored.list_rounds())

    (message,) = service.messages
    assert (message["title"], message["type"]) == (f"Run {run.id} needs_review", "warning")
    assert format_result_message(RunResult.from_status(run)) in message["message"]
