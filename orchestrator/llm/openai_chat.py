"""The wire format of chat completions, for providers with `api: openai`."""

import json
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import urlsplit

from orchestrator.llm.anthropic_messages import Message
from orchestrator.llm.capabilities import EndpointCapabilities, Feature
from orchestrator.llm.openai_chat_stream import CompletionParser
from orchestrator.records.journal import OPAQUE_KEY, ContentBlock

FEATURES: frozenset[Feature] = frozenset({"usage reports", "max_tokens"})
MESSAGES_FIELD = "messages"


def build_url(provider_url: str) -> str:
    """Return the URL of the chat completions API at `provider_url`."""
    return build_openai_url(provider_url, "/chat/completions")


def build_request_fields(
    capabilities: EndpointCapabilities,
    system_prompt: str,
    tools: Sequence[ContentBlock],
    max_tokens: int,
    effort: str | None,
) -> ContentBlock:
    """Return the fields of a request other than `model`, `stream` and MESSAGES_FIELD."""
    max_tokens_field = "max_tokens" if capabilities.supports_feature("max_tokens") else "max_completion_tokens"
    fields: ContentBlock = {max_tokens_field: max_tokens}
    if capabilities.supports_feature("usage reports"):
        fields["stream_options"] = {"include_usage": True}
    if tools:
        fields["tools"] = [_encode_tool(tool) for tool in tools]
    if effort:
        fields["reasoning_effort"] = effort
    return fields


def build_system_messages(system_prompt: str) -> list[ContentBlock]:
    """Return the message that holds `system_prompt`."""
    return [{"role": "system", "content": system_prompt}]


def encode(message: Message, capabilities: EndpointCapabilities, *, is_cache_breakpoint: bool) -> list[ContentBlock]:
    """Return `message` as chat messages. This API caches automatically, so `is_cache_breakpoint` is ignored."""
    blocks = message.adapt_blocks(capabilities)
    if message.role == "assistant":
        return [_encode_assistant_message(blocks)]
    return list(_encode_user_messages(blocks))


def parse_events(chunks: Iterable[ContentBlock]) -> Iterator[ContentBlock]:
    """Convert the `chunks` of a completion, streamed or not, into the events of a Messages stream."""
    parser = CompletionParser()
    for chunk in chunks:
        yield from parser.parse_chunk(chunk)


def build_openai_url(provider_url: str, path: str) -> str:
    """Return the URL of the API `path` at `provider_url`. A URL with no path gets `/v1`."""
    base_url = provider_url.rstrip("/").removesuffix(path)
    return base_url + path if urlsplit(base_url).path else f"{base_url}/v1{path}"


def build_data_url(image_block: ContentBlock) -> str:
    """Return the data URL of `image_block`."""
    source = image_block["source"]
    return f"data:{source['media_type']};base64,{source['data']}"


def _encode_tool(tool: ContentBlock) -> ContentBlock:
    function = {"name": tool["name"], "description": tool["description"], "parameters": tool["input_schema"]}
    return {"type": "function", "function": function}


def _encode_assistant_message(blocks: list[ContentBlock]) -> ContentBlock:
    message: ContentBlock = {"role": "assistant", "content": _join_text(blocks, "text")}
    if tool_calls := [_encode_tool_call(block) for block in blocks if block["type"] == "tool_use"]:
        message["tool_calls"] = tool_calls
    if reasoning := _join_text(blocks, "thinking"):
        message["reasoning_content"] = reasoning
    for block in blocks:
        if block["type"] == OPAQUE_KEY:
            message |= block[OPAQUE_KEY]
    return message


def _encode_tool_call(block: ContentBlock) -> ContentBlock:
    function = {"name": block["name"], "arguments": json.dumps(block["input"])}
    opaque_fields: ContentBlock = block.get(OPAQUE_KEY, {})
    return opaque_fields | {"id": block["id"], "type": "function", "function": function}


def _encode_user_messages(blocks: list[ContentBlock]) -> Iterator[ContentBlock]:
    """Yield a tool message for each tool result in `blocks`, then a user message with the other blocks."""
    user_blocks: list[ContentBlock] = []
    for block in blocks:
        if block["type"] != "tool_result":
            user_blocks.append(block)
            continue
        content = block["content"]
        if not isinstance(content, str):
            # A tool message holds only text, so its images move to the user message.
            user_blocks += [part for part in content if part["type"] == "image"]
            content = _join_text(content, "text")
        yield {"role": "tool", "tool_call_id": block["tool_use_id"], "content": content}
    if any(block["type"] == "image" for block in user_blocks):
        yield {"role": "user", "content": [_encode_content_part(block) for block in user_blocks]}
    elif user_blocks:
        yield {"role": "user", "content": _join_text(user_blocks, "text")}


def _encode_content_part(block: ContentBlock) -> ContentBlock:
    if block["type"] != "image":
        return block
    return {"type": "image_url", "image_url": {"url": build_data_url(block)}}


def _join_text(blocks: list[ContentBlock], block_type: str) -> str:
    return "\n\n".join(block[block_type] for block in blocks if block["type"] == block_type)
