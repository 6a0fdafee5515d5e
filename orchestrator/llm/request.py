"""Serializes a conversation into a request body, incrementally, so that late turns cost no more than early ones."""

import json
from collections.abc import Sequence

from orchestrator.llm.anthropic_messages import Message
from orchestrator.llm.capabilities import EndpointCapabilities, Feature
from orchestrator.llm.context_window import ContextWindow, estimate_tokens
from orchestrator.llm.wire_format import WIRE_FORMATS
from orchestrator.records.journal import ContentBlock

TAIL_MESSAGE_COUNT = 3
"""The last messages are serialized for each request. Their two user messages are the cache breakpoints: one to
write, and one that is sure to hit."""
MAX_IMAGE_TOKENS = 5400
"""An image has at most 2,000 by 2,000 pixels, and the Messages API bills a token per 750 pixels."""


class RequestBuilder:
    """Builds the next request for `window`, which may grow between requests."""

    def __init__(self, system_prompt: str, tools: Sequence[ContentBlock], window: ContextWindow) -> None:
        self.system_prompt = system_prompt
        self.tools = tools
        self.window = window
        self.fixed_tokens = estimate_tokens(len(system_prompt) + len(json.dumps(tools)))
        """The estimated size of the system prompt and the tools."""
        self._prefix = bytearray()
        """The serialized messages before the tail, each followed by a comma."""
        self._prefix_message_count = 0
        self._prefix_capabilities: EndpointCapabilities | None = None

    @property
    def estimated_tokens(self) -> int:
        """The estimated size of the request."""
        if self.window.has_replies:
            return self.window.estimated_tokens  # The endpoint's count includes the system prompt and the tools.
        return self.window.estimated_tokens + self.fixed_tokens

    def count_max_input_tokens(self, model: str) -> int:
        """Return an upper bound on the input tokens for `model`.

        Text that the model has not counted yet is taken at one token per byte, which no tokenizer exceeds.
        """
        messages = self.window.messages
        reply_index = self._find_last_reply_index()
        if reply_index is not None and messages[reply_index].model == model:
            prefix_tokens = self.window.counted_tokens
            messages = messages[reply_index + 1 :]
        else:
            prefix_tokens = len(_serialize([self.system_prompt, self.tools]))
        return prefix_tokens + sum(_count_max_tokens(block) for message in messages for block in message.blocks)

    def build_body(self, capabilities: EndpointCapabilities, max_tokens: int, effort: str | None) -> bytes:
        """Return the JSON body of a streaming request that uses only what `capabilities` allow."""
        self._update_prefix(capabilities)
        messages = self.window.messages[self._prefix_message_count :]
        return self._join_body(capabilities, messages, max_tokens, effort)

    def build_refresh_body(self, capabilities: EndpointCapabilities, effort: str | None) -> bytes:
        """Return the body of a request that reads the cached prompt of the last reply, and generates nothing."""
        self._update_prefix(capabilities)
        messages = self.window.messages[self._prefix_message_count : self._find_last_reply_index()]
        return self._join_body(capabilities, messages, 0, effort)

    def list_features(self, capabilities: EndpointCapabilities, effort: str | None) -> frozenset[Feature]:
        """Return the features that a request with `capabilities` and `effort` uses."""
        features = WIRE_FORMATS[capabilities.api].FEATURES
        if effort and capabilities.supports_effort(effort):
            features |= {"effort"}
        if capabilities.has_narration:
            features |= {"narration"}
        if self.window.image_count:
            features |= {"images"}
        if self.window.has_replies:
            features |= {"thinking"}
        return features - capabilities.rejected_features

    def _find_last_reply_index(self) -> int | None:
        messages = self.window.messages
        for index in reversed(range(len(messages))):
            if messages[index].role == "assistant":
                return index
        return None

    def _update_prefix(self, capabilities: EndpointCapabilities) -> None:
        """Serialize the messages that have left the tail. A change of `capabilities` restarts the prefix."""
        wire_format = WIRE_FORMATS[capabilities.api]
        if capabilities != self._prefix_capabilities:
            self._prefix_capabilities = capabilities
            self._prefix_message_count = 0
            self._prefix = bytearray()
            self._extend_prefix(wire_format.build_system_messages(self.system_prompt))
        for message in self.window.messages[self._prefix_message_count : -TAIL_MESSAGE_COUNT]:
            self._extend_prefix(wire_format.encode(message, capabilities, is_cache_breakpoint=False))
            self._prefix_message_count += 1

    def _extend_prefix(self, encoded_messages: list[ContentBlock]) -> None:
        for encoded_message in encoded_messages:
            self._prefix += _serialize(encoded_message) + b","

    def _join_body(
        self, capabilities: EndpointCapabilities, tail_messages: list[Message], max_tokens: int, effort: str | None
    ) -> bytes:
        if not capabilities.supports_effort(effort):
            effort = None
        wire_format = WIRE_FORMATS[capabilities.api]
        fields = wire_format.build_request_fields(capabilities, self.system_prompt, self.tools, max_tokens, effort)
        # The API does not stream a response of no tokens.
        request = {"model": capabilities.model, "stream": max_tokens > 0, **fields, wire_format.MESSAGES_FIELD: []}
        # The messages are spliced in as bytes, so the closing bracket and brace are removed.
        opening = _serialize(request)[:-2]
        tail = _serialize(self._encode_tail(capabilities, tail_messages))[1:-1]
        return b"".join((opening, self._prefix, tail, b"]}"))

    def _encode_tail(self, capabilities: EndpointCapabilities, messages: list[Message]) -> list[ContentBlock]:
        wire_format = WIRE_FORMATS[capabilities.api]
        encoded_messages = []
        for message in messages:
            is_cache_breakpoint = message.role == "user" and capabilities.supports_feature("cache breakpoints")
            encoded_messages += wire_format.encode(message, capabilities, is_cache_breakpoint=is_cache_breakpoint)
        return encoded_messages


def _count_max_tokens(block: ContentBlock) -> int:
    if block["type"] == "image":
        return MAX_IMAGE_TOKENS
    if block["type"] == "tool_result" and isinstance(block["content"], list):
        return len(_serialize(block | {"content": []})) + sum(map(_count_max_tokens, block["content"]))
    return len(_serialize(block))


def _serialize(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
