"""The interface of a wire format, and the implementation for each value of a provider's `api`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from orchestrator.llm import anthropic_messages, openai_chat, openai_responses
from orchestrator.llm.anthropic_messages import Message
from orchestrator.llm.capabilities import EndpointCapabilities, Feature
from orchestrator.provider_variables import CLOUD_PLATFORMS
from orchestrator.records.journal import ContentBlock


class WireFormat(Protocol):
    """Converts between one HTTP API and the Messages format, in which conversations are stored."""

    FEATURES: frozenset[Feature]
    """The features that every request uses until the endpoint rejects them."""
    MESSAGES_FIELD: str
    """The field of a request that holds the conversation."""

    def build_url(self, provider_url: str) -> str:
        """Return the URL to post to. `provider_url` may include any part of the API's path."""

    def build_request_fields(
        self,
        capabilities: EndpointCapabilities,
        system_prompt: str,
        tools: Sequence[ContentBlock],
        max_tokens: int,
        effort: str | None,
    ) -> ContentBlock:
        """Return the fields of a request other than `model`, `stream` and MESSAGES_FIELD."""

    def build_system_messages(self, system_prompt: str) -> list[ContentBlock]:
        """Return the messages that precede the conversation."""

    def encode(
        self, message: Message, capabilities: EndpointCapabilities, *, is_cache_breakpoint: bool
    ) -> list[ContentBlock]:
        """Return `message` as messages of this API. A breakpoint asks the endpoint to cache up to its end."""

    def parse_events(self, chunks: Iterable[ContentBlock]) -> Iterator[ContentBlock]:
        """Convert the JSON objects of a response into the events of a Messages stream."""


WIRE_FORMATS: dict[str, WireFormat] = {
    **dict.fromkeys(("anthropic", *CLOUD_PLATFORMS), anthropic_messages),
    "openai": openai_chat,
    "responses": openai_responses,
}
