"""The wire format of the Messages API. Conversations are stored in it, so encoding only removes what is unsupported."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from orchestrator.llm.capabilities import EndpointCapabilities, Feature
from orchestrator.llm.validation import get_field, get_objects
from orchestrator.records.journal import OPAQUE_KEY, ContentBlock

FEATURES: frozenset[Feature] = frozenset({"cache breakpoints", "system blocks"})
MESSAGES_FIELD = "messages"
THINKING_BLOCK_TYPES = ("thinking", "redacted_thinking", OPAQUE_KEY)
NARRATION_BETA = "thinking-display-updates-2026-08-18"
END_EVENT = {"type": "message_stop", "default_stop_reason": "end_turn"}
"""Ends a response that the endpoint has marked as complete. Some gateways never state a stop reason."""

_CACHE_CONTROL = {"cache_control": {"type": "ephemeral"}}
_IMAGE_PLACEHOLDER = {"type": "text", "text": "[An image is left out: this model can't see images.]"}
_EMPTY_MESSAGE_PLACEHOLDER = {"type": "text", "text": "…"}


@dataclass
class Message:
    """One message of a conversation."""

    role: str
    blocks: list[ContentBlock]
    model: str
    """The model that wrote the message, or whose tool calls it answers."""

    def adapt_blocks(self, capabilities: EndpointCapabilities) -> list[ContentBlock]:
        """Return the blocks in a form that `capabilities.model` accepts. The list is never empty.

        A block's OPAQUE_KEY then holds the fields for `capabilities.api` only, or is absent.
        """
        is_same_model = self.model == capabilities.model
        blocks = self.blocks
        # Thinking is valid only for the model that signed it.
        keeps_thinking = is_same_model and capabilities.supports_feature("thinking")
        if not keeps_thinking:
            blocks = [block for block in blocks if block["type"] not in THINKING_BLOCK_TYPES]
        blocks = [_select_opaque_fields(block, capabilities.api if keeps_thinking else "") for block in blocks]
        blocks = [block for block in blocks if block["type"] != OPAQUE_KEY or OPAQUE_KEY in block]
        if not is_same_model:
            blocks = [_sanitize_call_id(block) for block in blocks]
        if not capabilities.supports_feature("images"):
            blocks = [_replace_images(block) for block in blocks]
        return blocks or [_EMPTY_MESSAGE_PLACEHOLDER]


def strip_api_path(provider_url: str) -> str:
    """Return `provider_url` without a trailing `/v1` or `/v1/messages`."""
    return re.sub(r"/v1(/messages)?$", "", provider_url.rstrip("/"))


def build_url(provider_url: str) -> str:
    """Return the URL of the Messages API at `provider_url`."""
    return f"{strip_api_path(provider_url)}/v1/messages"


def build_request_fields(
    capabilities: EndpointCapabilities,
    system_prompt: str,
    tools: Sequence[ContentBlock],
    max_tokens: int,
    effort: str | None,
) -> ContentBlock:
    """Return the fields of a request other than `model`, `stream` and MESSAGES_FIELD."""
    fields: ContentBlock = {"max_tokens": max_tokens, "system": system_prompt}
    if capabilities.supports_feature("system blocks"):
        cache_control = _CACHE_CONTROL if capabilities.supports_feature("cache breakpoints") else {}
        fields["system"] = [{"type": "text", "text": system_prompt, **cache_control}]
    if tools:
        fields["tools"] = tools
    if effort:
        fields["output_config"] = {"effort": effort}
    if capabilities.has_narration:
        fields["thinking"] = {"type": "adaptive", "display": "updates"}
    return fields


def build_system_messages(system_prompt: str) -> list[ContentBlock]:
    """Return no messages: `system_prompt` is a field of the request."""
    return []


def encode(message: Message, capabilities: EndpointCapabilities, *, is_cache_breakpoint: bool) -> list[ContentBlock]:
    """Return `message` as one API message. A breakpoint gets `cache_control` on its last block."""
    blocks = message.adapt_blocks(capabilities)
    if is_cache_breakpoint:
        blocks = [*blocks[:-1], blocks[-1] | _CACHE_CONTROL]
    return [{"role": message.role, "content": blocks}]


def parse_events(chunks: Iterable[ContentBlock]) -> Iterator[ContentBlock]:
    """Yield the stream events in `chunks`. Some gateways ignore `stream`, and send one complete message."""
    for chunk in chunks:
        if chunk.get("type") == "message":
            yield from _split_message(chunk)
        elif chunk.get("type") == "message_stop":
            yield END_EVENT
        else:
            yield chunk


def build_start_event(index: int | str, block: ContentBlock) -> ContentBlock:
    """Return the event that starts `block` at `index`."""
    return {"type": "content_block_start", "index": index, "content_block": block}


def build_delta_event(index: int | str, delta_type: str, **delta_fields: str) -> ContentBlock:
    """Return the event that appends `delta_fields` to the block at `index`."""
    return {"type": "content_block_delta", "index": index, "delta": {"type": delta_type, **delta_fields}}


def build_update_event(index: int | str, fields: ContentBlock) -> ContentBlock:
    """Return the event that sets `fields` in the block at `index`. The Messages API itself has no such event."""
    return {"type": "content_block_update", "index": index, "fields": fields}


def build_stop_event(stop_reason: str, explanation: str = "") -> ContentBlock:
    """Return the event that states `stop_reason`, with the `explanation` of a refusal."""
    return {
        "type": "message_delta",
        "delta": {"stop_reason": stop_reason, "stop_details": {"explanation": explanation}},
    }


def _split_message(message: ContentBlock) -> Iterator[ContentBlock]:
    """Yield the events that would have streamed the complete `message`."""
    # The usage comes first, so that it is counted even if a later event raises.
    yield {"type": "message_start", "message": message}
    for index, block in enumerate(get_objects(message, "content")):
        if block.get("type") == "text":
            yield build_start_event(index, block | {"text": ""})
            yield build_delta_event(index, "text_delta", text=get_field(block, "text", str, ""))
        else:
            yield build_start_event(index, block)
    yield {"type": "message_delta", "delta": message}
    yield END_EVENT


def _select_opaque_fields(block: ContentBlock, api: str) -> ContentBlock:
    if OPAQUE_KEY not in block:
        return block
    plain_block = {key: value for key, value in block.items() if key != OPAQUE_KEY}
    fields = block[OPAQUE_KEY].get(api)
    return plain_block | {OPAQUE_KEY: fields} if fields else plain_block


def _sanitize_call_id(block: ContentBlock) -> ContentBlock:
    """Replace the characters of a tool call's id that another vendor may reject."""
    return block | {key: re.sub(r"[^A-Za-z0-9_-]", "_", block[key]) for key in ("id", "tool_use_id") if key in block}


def _replace_images(block: ContentBlock) -> ContentBlock:
    if block["type"] == "tool_result" and isinstance(block["content"], list):
        return block | {"content": [_replace_images(part) for part in block["content"]]}
    return _IMAGE_PLACEHOLDER if block["type"] == "image" else block
