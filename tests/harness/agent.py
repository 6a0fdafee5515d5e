"""Runs the agent loop against the scripted endpoint, without a run."""

import itertools
import os
import threading
from pathlib import Path
from typing import Any

from orchestrator.agent.loop import Agent, AgentResult
from orchestrator.agent.tools.base import ToolOutput, define_tool
from orchestrator.agent.tools.finish import create_finish_tool
from orchestrator.llm.client import HttpModelClient
from orchestrator.llm.journal import MemoryJournal
from orchestrator.llm.model_resolution import ModelEndpoint
from orchestrator.records.journal import JOURNAL_ENTRY_ADAPTER, Image, ModelResponse, UserMessage
from orchestrator.records.role import Role
from orchestrator.records.script import ScriptedReply
from orchestrator.records.usage import Usage
from orchestrator.settings import ProviderConfig, Settings
from tests.harness.model import API_KEY

GOAL = "Make the widget round."
SAMPLE_IMAGE = Image(media_type="image/png", data="iVBORw0KGgo=")
_model_numbers = itertools.count()


class RecordingEvent(threading.Event):
    """A cancellation event that records the timeout of each wait, and returns immediately."""

    def __init__(self) -> None:
        super().__init__()
        self.timeouts: list[float | None] = []

    def wait(self, timeout: float | None = None) -> bool:
        self.timeouts.append(timeout)
        return self.is_set()


@define_tool("Echo")
def _echo_text(echoed_texts: list[str], text: str, times: int = 1, pictures: int = 0) -> ToolOutput:
    """Repeat a text."""
    echoed_texts.append(text)
    return ToolOutput(text * times, images=(SAMPLE_IMAGE,) * pictures)


def call_echo(text: str, **arguments: object) -> ScriptedReply:
    """Return a reply that calls the Echo tool."""
    return ScriptedReply(calls=({"Echo": {"text": text, **arguments}},))


class AgentHarness:
    """An agent with the tools Echo and Finish. Its model name is unique, because the client caches capabilities."""

    def __init__(self, url: str, api: str = "anthropic", **settings: Any) -> None:
        self.journal = MemoryJournal()
        self.cancelled = RecordingEvent()
        self.echoed_texts: list[str] = []
        self.notices: list[str] = []
        self.streamed_texts: list[str] = []
        provider = ProviderConfig(url=url, key=API_KEY, api=api)
        self.endpoint = ModelEndpoint(f"vendor{next(_model_numbers)}/claude-sonnet-5-6", provider)
        self.settings = Settings(home=Path(os.environ["HOME"]), **settings)
        self.tools = [_echo_text.bind(self.echoed_texts), create_finish_tool(Role(name="solo", prompt="Work."))]

    def create_agent(self, **options: Any) -> Agent:
        """Return a new agent that continues from `journal`."""
        model = HttpModelClient(
            self.endpoint, self.settings, self.cancelled, "solo", self.streamed_texts.append, self.notices.append
        )
        return Agent(model, "Work.", self.tools, self.journal, **options)

    def run(self, goal: str = GOAL, **message_fields: Any) -> AgentResult:
        return self.create_agent().run(UserMessage(text=goal, **message_fields))

    def simulate_takeover(self) -> None:
        """Replace the journal with one that has been serialized, as another worker would read it."""
        stored_entries = map(JOURNAL_ENTRY_ADAPTER.dump_json, self.journal.entries)
        self.journal = MemoryJournal([JOURNAL_ENTRY_ADAPTER.validate_json(entry) for entry in stored_entries])

    @property
    def usage(self) -> Usage:
        return sum((entry.usage for entry in self.journal.entries if isinstance(entry, ModelResponse)), Usage())
