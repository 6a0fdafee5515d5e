"""The connection to the Bot API: receives messages from the allowed chats, and sends replies and notifications."""

import asyncio
import logging
import os
import re
import signal

from telegram import Bot, LinkPreviewOptions, Update
from telegram.error import BadRequest, InvalidToken, NetworkError, RetryAfter, TelegramError
from telegram.ext import Application, MessageHandler, filters
from tenacity import retry, retry_if_exception, stop_after_attempt, wait_exponential

from orchestrator import api
from orchestrator.errors import InfrastructureError, InvalidInputError
from orchestrator.settings import Settings, load_settings
from orchestrator.telegram.commands import format_notifications, handle_command
from orchestrator.text import strip_control_characters, truncate_line, truncate_middle

# Telegram's limit is 4,096 UTF-16 code units, and a character may take two.
MAX_MESSAGE_CHARACTERS = 2000
MAX_LOG_CHARACTERS = 500
# The delay doubles after each attempt. The delays add up to a minute, which is the window of Telegram's rate limits.
MAX_SEND_ATTEMPTS = 8
FIRST_RETRY_DELAY_SECONDS = 0.5
SHUTDOWN_TIMEOUT_SECONDS = 10
logger = logging.getLogger(__name__)


def serve() -> None:
    """Run the bot until SIGINT or SIGTERM."""
    settings = load_settings()
    chat_ids = _parse_allowed_chat_ids(settings)
    token = settings.telegram_token.get_secret_value().strip() if settings.telegram_token else ""
    if not token:
        raise InvalidInputError(
            "telegram_token is not set. Set it in settings.yaml, or set ORCHESTRATOR_TELEGRAM_TOKEN."
        )
    if settings.telegram_scenarios and not settings.telegram_scenarios.expanduser().is_dir():
        raise InvalidInputError(f"telegram_scenarios: {settings.telegram_scenarios} is not a directory.")
    api_url = settings.telegram_url.rstrip("/")
    log_handler = logging.StreamHandler()
    log_handler.setFormatter(_RedactingFormatter(token))
    logging.basicConfig(handlers=[log_handler])
    try:
        asyncio.run(_run_bot(api_url, token, chat_ids))
    except InvalidToken:
        raise InvalidInputError(f"The Bot API at {api_url} rejected the token. Check telegram_token.") from None
    except TelegramError as error:
        raise InfrastructureError(
            f"Cannot reach the Bot API at {api_url}: {_redact_token(str(error), token)}"
        ) from None


def _redact_token(text: str, token: str) -> str:
    """Remove `token` from `text`. It is part of every request URL, and the library's errors quote it."""
    return text.replace(token, "***")


class _RedactingFormatter(logging.Formatter):
    """Formats a record as one line that does not contain the token."""

    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if record.exc_info:
            message += f": {record.exc_info[1]!r}"
        return truncate_line(_redact_token(message, self._token), MAX_LOG_CHARACTERS)


def _parse_allowed_chat_ids(settings: Settings) -> set[int]:
    entries = re.findall(r"[^\s,\[\]]+", " ".join(settings.telegram_chats))
    if not entries:
        raise InvalidInputError(
            "The bot requires an allow list. Set telegram_chats in settings.yaml, "
            "or ORCHESTRATOR_TELEGRAM_CHATS, to the ids of the chats that it may answer."
        )
    for entry in entries:
        if not re.fullmatch(r"-?[0-9]{1,20}", entry):
            raise InvalidInputError(f"telegram_chats: '{truncate_line(entry)}' is not a chat id. Use an integer.")
    return set(map(int, entries))


async def _run_bot(api_url: str, token: str, chat_ids: set[int]) -> None:
    loop = asyncio.get_running_loop()
    stop_requested = asyncio.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(signal_number, stop_requested.set)
    application = Application.builder().token(token).base_url(f"{api_url}/bot").build()
    # New messages only: editing an old /submit must not start a second run.
    new_text_messages = filters.UpdateType.MESSAGE & filters.TEXT
    application.add_handler(MessageHandler(new_text_messages & filters.Chat(chat_ids), _handle_message))
    application.add_handler(MessageHandler(new_text_messages, _log_ignored_message))
    run_updates = asyncio.Queue[api.RunUpdate]()
    subscriber = api.RunEventSubscriber(lambda update: loop.call_soon_threadsafe(run_updates.put_nowait, update))
    async with application:
        assert application.updater
        subscriber.start()
        # A message sent while the bot was offline may be days old, and "last" may now mean another run.
        await application.updater.start_polling(drop_pending_updates=True, allowed_updates=[Update.MESSAGE])
        await application.start()
        print(f"@{application.bot.username} answers the chats {', '.join(map(str, sorted(chat_ids)))}.", flush=True)
        notification_task = asyncio.create_task(_send_notifications(application.bot, chat_ids, run_updates))
        await stop_requested.wait()
        subscriber.close()
        notification_task.cancel()
        loop.call_later(SHUTDOWN_TIMEOUT_SECONDS, os._exit, 0)  # A command may be blocked on an unreachable Redis.
        await application.updater.stop()
        await application.stop()


async def _handle_message(update: Update, _context: object) -> None:
    assert update.message and update.message.text
    reply = await asyncio.to_thread(handle_command, update.message.text)
    await send_message(update.get_bot(), update.message.chat_id, reply)


async def _log_ignored_message(update: Update, _context: object) -> None:
    assert update.message
    logger.warning("Ignored a message from chat %s, which is not in telegram_chats.", update.message.chat_id)


async def _send_notifications(bot: Bot, chat_ids: set[int], run_updates: asyncio.Queue[api.RunUpdate]) -> None:
    while True:
        for text in format_notifications(await run_updates.get()):
            await asyncio.gather(*(send_message(bot, chat_id, text) for chat_id in chat_ids))


async def send_message(bot: Bot, chat_id: int, text: str) -> None:
    """Send `text` to `chat_id` as plain text, truncated to Telegram's limit. Log a failure instead of raising it."""
    text = truncate_middle(strip_control_characters(text), MAX_MESSAGE_CHARACTERS)
    try:
        await _send_with_retries(bot, chat_id, text)
    except TelegramError as error:
        logger.warning("Cannot send a message to chat %s: %s", chat_id, error)


def _is_transient(error: BaseException) -> bool:
    # The library derives BadRequest from NetworkError.
    return isinstance(error, RetryAfter | NetworkError) and not isinstance(error, BadRequest)


@retry(
    retry=retry_if_exception(_is_transient),
    wait=wait_exponential(multiplier=FIRST_RETRY_DELAY_SECONDS),
    stop=stop_after_attempt(MAX_SEND_ATTEMPTS),
    reraise=True,
)
async def _send_with_retries(bot: Bot, chat_id: int, text: str) -> None:
    # To build a preview, Telegram would fetch any link that a model has written.
    await bot.send_message(chat_id, text, link_preview_options=LinkPreviewOptions(is_disabled=True))
