"""A project's conversation with the brainstormer, and its brief. They survive a reload, and all windows share them."""

import asyncio
import logging
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from orchestrator import api
from orchestrator.errors import InvalidInputError
from orchestrator.settings import load_settings
from orchestrator.text import strip_control_characters, truncate_middle
from orchestrator.web.page_text import reword_for_page

CANCEL_INTERVAL_SECONDS = 0.1
MAX_RECAP_CHARACTERS = 20_000
logger = logging.getLogger(__name__)


class BrainstormMessage(NamedTuple):
    """An entry of the conversation. `kind` is also its CSS class."""

    kind: Literal["user", "brainstormer", "tool", "note", "error"]
    text: str


@dataclass
class Conversation:
    """The messages of one conversation. Its session is replaced when the settings or the passed sprints change."""

    directory: Path
    messages: list[BrainstormMessage] = field(default_factory=list)
    is_busy: bool = False
    is_stop_requested: bool = False
    _is_closed: bool = False
    _session: api.ScenarioSession | None = None
    _session_inputs: object = None
    _needs_recap: bool = False

    async def send_message(self, text: str) -> str:
        """Send `text`, and return the brief that the brainstormer writes in reply, or an empty string."""
        self.is_busy = True
        self.is_stop_requested = False
        self.messages.append(BrainstormMessage("user", text))
        reply_task = asyncio.create_task(asyncio.to_thread(self._exchange_messages, text))
        try:
            while not reply_task.done():
                # Repeated, because a session that is still starting would miss a single request.
                if self.is_stop_requested and self._session:
                    self._session.cancel()
                await asyncio.wait([reply_task], timeout=CANCEL_INTERVAL_SECONDS)
            return "" if self._is_closed else reply_task.result()
        finally:
            self.is_busy = False
            if self._is_closed:
                self._close_session()

    def close(self) -> None:
        """End the conversation. A reply in progress is cancelled, and then closes the session."""
        self._is_closed = True
        self.is_stop_requested = True
        if not self.is_busy:
            self._close_session()

    def _exchange_messages(self, text: str) -> str:
        recap = _format_recap(self.messages[:-1])
        try:
            session = self._ensure_current_session()
            prefix = recap if self._needs_recap else ""
            self._needs_recap = False
            reply = session.send_message(prefix + text)
        except InvalidInputError as error:
            if self.is_stop_requested:
                self.messages.append(BrainstormMessage("note", "Stopped."))
            else:
                self.messages.append(BrainstormMessage("error", reword_for_page(str(error))))
            return ""
        if session.brief:  # The reply was an argument of Finish, so it was not streamed.
            self.messages.append(BrainstormMessage("brainstormer", reply))
        return session.brief

    def _ensure_current_session(self) -> api.ScenarioSession:
        inputs = (load_settings(), api.list_passed_sprints(self.directory))
        if self._session and inputs == self._session_inputs:
            return self._session
        self._close_session()
        try:
            api.import_project_changes(self.directory)
        except InvalidInputError as error:  # Starting the sprint reports it, if it still applies then.
            logger.info("The brainstormer does not get the latest changes in %s: %s", self.directory, error)
        self._session = api.ScenarioSession(
            self.directory, "brainstormer", on_text=self._append_reply_chunk, on_call=self._append_tool_call
        )
        self._session_inputs = inputs
        self._needs_recap = True
        return self._session

    def _close_session(self) -> None:
        if session := self._session:
            self._session = None
            session.close()

    def _append_reply_chunk(self, chunk: str) -> None:
        last_message = self.messages[-1]
        if last_message.kind == "brainstormer":
            self.messages[-1] = BrainstormMessage("brainstormer", last_message.text + chunk)
        else:
            self.messages.append(BrainstormMessage("brainstormer", chunk))

    def _append_tool_call(self, description: str) -> None:
        self.messages.append(BrainstormMessage("tool", description))


def _format_recap(messages: list[BrainstormMessage]) -> str:
    """Return `messages` as the start of the first message to a new session."""
    lines = "\n".join(f"{kind}: {text}" for kind, text in messages if kind in ("user", "brainstormer"))
    if not lines:
        return ""
    return f"# The conversation so far\n{truncate_middle(lines, MAX_RECAP_CHARACTERS)}\n\n# The new message\n"


class Brainstorm:
    """The state of a project's page."""

    def __init__(self, directory: Path) -> None:
        self.conversation = Conversation(directory)
        self.brief = ""
        self.unused_proposal = ""
        """The brainstormer's latest brief, if it would have replaced the user's own text."""
        self._adopted_proposal = ""

    async def send_message(self, text: str) -> None:
        """Send `text`. A brief in the reply replaces `brief`, unless the user has edited that."""
        if proposal := strip_control_characters(await self.conversation.send_message(text)):
            self.unused_proposal = proposal
            if self.brief.strip() in ("", self._adopted_proposal.strip(), proposal.strip()):
                self.adopt_proposal()

    def adopt_proposal(self) -> None:
        self.brief = self.unused_proposal
        self._adopted_proposal = self.unused_proposal
        self.unused_proposal = ""

    def start_over(self) -> None:
        """Begin a new conversation. The brief stays."""
        self.conversation.close()
        self.conversation = Conversation(self.conversation.directory)
        self.unused_proposal = ""


_brainstorms: dict[Path, Brainstorm] = {}


def get_brainstorm(directory: Path) -> Brainstorm:
    """Return the state of the project in `directory`, which is created on first use."""
    if directory not in _brainstorms:
        _brainstorms[directory] = Brainstorm(directory)
    return _brainstorms[directory]


def close_brainstorm(directory: Path) -> None:
    """Discard the conversation and the brief of the project in `directory`."""
    if brainstorm := _brainstorms.pop(directory, None):
        brainstorm.conversation.close()


def close_all_brainstorms() -> None:
    """Close the session of every project."""
    for directory in list(_brainstorms):
        close_brainstorm(directory)
