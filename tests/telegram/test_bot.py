"""`orchestrator telegram`, against a mock of the Bot API on loopback."""

import asyncio
import json
import os
import queue
from itertools import count
from urllib.parse import parse_qsl

import pytest
from telegram import Bot

from orchestrator import api
from orchestrator.errors import InvalidInputError
from orchestrator.telegram.bot import send_message, serve
from tests.harness import call_finish, find_free_port, run_cli, wait_until, write_file
from tests.harness.command import CLI_PATH
from tests.harness.servers import ServerProcess
from tests.harness.webhook_server import WebhookServer

TOKEN = "123456:secret-of-the-bot"
OWNER_CHAT_ID = 7
GROUP_CHAT_ID = -1008
UNLISTED_CHAT_ID = 666
RATE_LIMIT_RESPONSE = (429, json.dumps({"ok": False, "description": "Slow down", "parameters": {"retry_after": 1}}))
BAD_REQUEST_RESPONSE = (400, json.dumps({"ok": False, "description": "Chat not found"}))


class MockBotApi(WebhookServer):
    def __init__(self):
        super().__init__(self._handle_request)
        self.sent_messages = []
        self.send_errors = []
        """The responses to the next sendMessage requests."""
        self._updates = queue.Queue()
        self._update_ids = count(1)

    def enqueue_message(self, text, chat_id=OWNER_CHAT_ID, update_type="message"):
        self._updates.put({"update_id": next(self._update_ids), update_type: build_message(chat_id, text)})

    def find_sent_messages(self, text, chat_id):
        return [
            message for message in self.sent_messages if message["chat_id"] == str(chat_id) and text in message["text"]
        ]

    def wait_for_message(self, text, chat_id=OWNER_CHAT_ID):
        """Return the first message to `chat_id` that contains `text`, once the bot has sent it."""
        return wait_until(lambda: self.find_sent_messages(text, chat_id))[0]

    def _handle_request(self, path, body):
        fields = dict(parse_qsl(body))
        result = True
        match path.split("/")[1:]:
            case [bot_segment, _] if bot_segment != f"bot{TOKEN}":
                return 401, json.dumps({"ok": False, "description": "Unauthorized"})
            case [_, "getMe"]:
                result = {"id": 1, "is_bot": True, "first_name": "Bot", "username": "our_bot"}
            case [_, "getUpdates"]:
                try:
                    result = [self._updates.get(timeout=0.3)]
                except queue.Empty:
                    result = []
            case [_, "sendMessage"] if self.send_errors:
                return self.send_errors.pop(0)
            case [_, "sendMessage"]:
                self.sent_messages.append(fields)
                result = build_message(int(fields["chat_id"]), fields["text"])
        return 200, json.dumps({"ok": True, "result": result})


class BotProcess(ServerProcess):
    def __init__(self, directory):
        self.directory = directory

    def start(self):
        self._spawn_process([CLI_PATH, "telegram"])
        wait_until(lambda: "@our_bot answers" in self.log or self.process.poll() is not None)
        return self

    def terminate(self):
        """Send SIGTERM, and return the exit status."""
        self.process.terminate()
        return self.process.wait()


def build_message(chat_id, text):
    return {"message_id": 1, "date": 1, "chat": {"id": chat_id, "type": "private"}, "text": text}


def send_to_owner(bot_api, text):
    async def send_with_bot():
        async with Bot(TOKEN, base_url=f"http://{bot_api.address}/bot") as bot:
            await send_message(bot, OWNER_CHAT_ID, text)

    asyncio.run(send_with_bot())


@pytest.fixture(autouse=True)
def bot_api(home, project):
    with MockBotApi() as server:
        os.environ["ORCHESTRATOR_TELEGRAM_URL"] = f"http://{server.address}"
        os.environ["ORCHESTRATOR_TELEGRAM_TOKEN"] = TOKEN
        os.environ["ORCHESTRATOR_TELEGRAM_CHATS"] = f"{OWNER_CHAT_ID}, {GROUP_CHAT_ID}"
        os.environ["ORCHESTRATOR_TELEGRAM_SCENARIOS"] = str(project.path.parent)
        yield server


@pytest.fixture
def bot_process(cluster, bot_api, tmp_path):
    """Yield the running bot. Afterwards it must exit cleanly on SIGTERM, and its log must not contain the token."""
    with BotProcess(tmp_path / "bot") as process:
        yield process
        assert process.terminate() == 0
        assert TOKEN not in process.log


def test_only_new_messages_from_allowed_chats_are_handled(bot_process, bot_api, project):
    project.commit_files().write_scenario()

    bot_api.enqueue_message("/submit scenario", chat_id=UNLISTED_CHAT_ID)
    bot_api.enqueue_message("/submit scenario", update_type="edited_message")
    bot_api.enqueue_message("/status")

    reply = bot_api.wait_for_message("No runs yet")
    assert bot_api.sent_messages == [reply]
    assert not api.list_runs()
    assert f"Ignored a message from chat {UNLISTED_CHAT_ID}" in bot_process.log


def test_every_allowed_chat_is_notified_once(bot_process, bot_api, project, model):
    model.script_replies("solo", write_file("a", "a"), call_finish("Add a", done=True))
    project.commit_files().write_scenario(goal="Fix <b>*it*</b>")

    bot_api.enqueue_message("/Submit@our_bot Scenario")

    bot_api.wait_for_message("started: Fix <b>*it*</b>")
    (status,) = api.list_runs()
    for chat_id in (OWNER_CHAT_ID, GROUP_CHAT_ID):
        bot_api.wait_for_message(f"Run {status.id} succeeded", chat_id)
        assert len(bot_api.find_sent_messages(f"Run {status.id}, round 1 accepted", chat_id)) == 1
    assert {message["chat_id"] for message in bot_api.sent_messages} == {str(OWNER_CHAT_ID), str(GROUP_CHAT_ID)}


def test_message_is_plain_text_without_preview(bot_api):
    send_to_owner(bot_api, "Fix <b>*it*</b>")

    (message,) = bot_api.sent_messages
    assert message["text"] == "Fix <b>*it*</b>"
    assert "parse_mode" not in message
    assert json.loads(message["link_preview_options"]) == {"is_disabled": True}


# The library warns that the type of RetryAfter.retry_after will change.
@pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")
def test_rate_limited_message_is_retried(bot_api):
    bot_api.send_errors = [RATE_LIMIT_RESPONSE]

    send_to_owner(bot_api, "Hello")

    assert [message["text"] for message in bot_api.sent_messages] == ["Hello"]


def test_bad_request_is_not_retried(bot_api, caplog):
    bot_api.send_errors = [BAD_REQUEST_RESPONSE]

    send_to_owner(bot_api, "Hello")

    assert not bot_api.sent_messages
    assert "Chat not found" in caplog.text


def test_allow_list_is_required():
    assert "allow list" in run_cli("telegram", expected_status=2, env={"ORCHESTRATOR_TELEGRAM_CHATS": ""}).stderr


@pytest.mark.parametrize(
    ("setting", "value", "expected_message"),
    [
        ("CHATS", "@someone", "not a chat id"),
        ("TOKEN", "", "telegram_token is not set"),
        ("SCENARIOS", "/no/such/directory", "is not a directory"),
    ],
)
def test_invalid_setting_is_named(setting, value, expected_message):
    os.environ[f"ORCHESTRATOR_TELEGRAM_{setting}"] = value

    with pytest.raises(InvalidInputError, match=expected_message):
        serve()


def test_rejected_token_is_not_printed():
    stderr = run_cli("telegram", expected_status=2, env={"ORCHESTRATOR_TELEGRAM_TOKEN": "1:wrong-secret"}).stderr

    assert "rejected the token" in stderr
    assert "secret" not in stderr


def test_connection_error_omits_token():
    unreachable_url = f"http://127.0.0.1:{find_free_port()}"

    stderr = run_cli("telegram", expected_status=2, env={"ORCHESTRATOR_TELEGRAM_URL": unreachable_url}).stderr

    assert "Cannot reach the Bot API" in stderr
    assert "secret" not in stderr
