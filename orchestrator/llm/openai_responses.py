"""The wire format of OpenAI's Responses API, for providers with `api: responses`.

Requests are stateless: the endpoint stores nothing, and the encrypted reasoning is sent back from the journal.
"""

import json
from collections.abc import Iterable, Iterator, Sequence

from orchestrator.llm.anthropic_messages import (
    Message,
    build_delta_event,
    build_start_event,
    build_stop_event,
    build_update_event,
)
from orchestrator.llm.capabilities import EndpointCapabilities, Feature
from orchestrator.llm.errors import ModelApiError
from orchestrator.llm.openai_chat import build_data_url, build_openai_url
from orchestrator.llm.validation import (
    MalformedStreamError,
    get_arguments_json,
    get_field,
    get_objects,
    get_token_count,
)
from orchestrator.records.journal import OPAQUE_KEY, REFUSAL_STOP_REASON, ContentBlock

FEATURES: frozenset[Feature] = frozenset({"thinking"})
MESSAGES_FIELD = "input"

_API = "responses"
_FINAL_EVENT_TYPES = ("response.completed", "response.incomplete", "response.failed")
_STOP_REASON_BY_INCOMPLETE_REASON = {"max_output_tokens": "max_tokens", "content_filter": REFUSAL_STOP_REASON}


def build_url(provider_url: str) -> str:
    """Return the URL of the Responses API at `provider_url`."""
    return build_openai_url(provider_url, "/responses")


def build_request_fields(
    capabilities: EndpointCapabilities,
    system_prompt: str,
    tools: Sequence[ContentBlock],
    max_tokens: int,
    effort: str | None,
) -> ContentBlock:
    """Return the fields of a request other than `model`, `stream` and MESSAGES_FIELD."""
    fields: ContentBlock = {"instructions": system_prompt, "max_output_tokens": max_tokens, "store": False}
    if capabilities.supports_feature("thinking"):
        fields["include"] = ["reasoning.encrypted_content"]
    if tools:
        fields["tools"] = [_encode_tool(tool) for tool in tools]
    if effort:
        fields["reasoning"] = {"effort": effort}
    return fields


def build_system_messages(system_prompt: str) -> list[ContentBlock]:
    """Return no messages: `system_prompt` is a field of the request."""
    return []


def encode(message: Message, capabilities: EndpointCapabilities, *, is_cache_breakpoint: bool) -> list[ContentBlock]:
    """Return `message` as input items. This API caches automatically, so `is_cache_breakpoint` is ignored."""
    blocks = message.adapt_blocks(capabilities)
    if message.role == "assistant":
        return [_encode_output_item(block) for block in blocks if block["type"] in ("text", "tool_use", OPAQUE_KEY)]
    items = [_encode_tool_result(block) for block in blocks if block["type"] == "tool_result"]
    if parts := [_encode_input_part(block) for block in blocks if block["type"] != "tool_result"]:
        items.append({"type": "message", "role": "user", "content": parts})
    return items


def parse_events(chunks: Iterable[ContentBlock]) -> Iterator[ContentBlock]:
    """Convert the `chunks` of a response, streamed or not, into the events of a Messages stream."""
    items: list[ContentBlock] = []
    has_streamed_text = False
    for chunk in chunks:
        chunk_type = chunk.get("type")
        if chunk_type == "response.output_text.delta":
            # Text is streamed only for display. The blocks come from the complete items, as servers vary less in them.
            has_streamed_text = True
            yield {"type": "output_preview", "text": get_field(chunk, "delta", str), "is_visible": True}
        elif chunk_type == "response.function_call_arguments.delta":
            yield {"type": "output_preview", "text": get_arguments_json({"arguments": chunk.get("delta")})}
        elif chunk_type == "response.output_item.done":
            items.append(get_field(chunk, "item", dict))
            if has_streamed_text and items[-1].get("type") == "message":
                yield {"type": "output_preview", "text": "\n\n", "is_visible": True}
        elif chunk_type in _FINAL_EVENT_TYPES:
            response = get_field(chunk, "response", dict)
            yield from _split_response(response, items, has_streamed_text=has_streamed_text)
        elif chunk.get("object") == "response":
            yield from _split_response(chunk, [], has_streamed_text=False)


def _encode_tool(tool: ContentBlock) -> ContentBlock:
    # In strict mode, which is this API's default, the model would have to pass every optional argument.
    schema = tool["input_schema"]
    return {
        "type": "function",
        "name": tool["name"],
        "description": tool["description"],
        "parameters": schema,
        "strict": False,
    }


def _encode_output_item(block: ContentBlock) -> ContentBlock:
    opaque_fields: ContentBlock = block.get(OPAQUE_KEY, {})
    if block["type"] == OPAQUE_KEY:
        return opaque_fields
    if block["type"] == "tool_use":
        call = {"call_id": block["id"], "name": block["name"], "arguments": json.dumps(block["input"])}
        return opaque_fields | {"type": "function_call", **call}
    if "id" not in opaque_fields:
        return opaque_fields | {"type": "message", "role": "assistant", "content": block["text"]}
    content = [{"type": "output_text", "text": block["text"], "annotations": []}]
    return {"status": "completed"} | opaque_fields | {"type": "message", "role": "assistant", "content": content}


def _encode_tool_result(block: ContentBlock) -> ContentBlock:
    content = block["content"]
    output = content if isinstance(content, str) else [_encode_input_part(part) for part in content]
    return {"type": "function_call_output", "call_id": block["tool_use_id"], "output": output}


def _encode_input_part(block: ContentBlock) -> ContentBlock:
    if block["type"] == "image":
        return {"type": "input_image", "image_url": build_data_url(block), "detail": "auto"}
    return {"type": "input_text", "text": block["text"]}


def _split_response(
    response: ContentBlock, streamed_items: list[ContentBlock], *, has_streamed_text: bool
) -> Iterator[ContentBlock]:
    """Yield the events for the final `response`. Some servers list its items only there, and some only before it."""
    usage = _convert_usage(get_field(response, "usage", dict, {}))
    yield {"type": "message_start", "message": {"model": response.get("model"), "usage": usage}}
    if error := get_field(response, "error", dict, {}):
        if error.get("code") not in ("bio_policy", "cyber_policy"):
            raise ModelApiError.parse(200, json.dumps(error), {})
        yield build_stop_event(REFUSAL_STOP_REASON, f"{error['code']}: {error.get('message')}")
        return
    final_items = get_objects(response, "output")
    items = final_items if len(final_items) > len(streamed_items) else streamed_items
    for index, item in enumerate(items):
        yield from _convert_item(index, item, has_streamed_text=has_streamed_text)
    yield _build_final_event(response, items)
    yield {"type": "message_stop"}


def _convert_item(index: int, item: ContentBlock, *, has_streamed_text: bool) -> Iterator[ContentBlock]:
    def build_opaque_fields(*converted_keys: str) -> ContentBlock:
        fields = {key: value for key, value in item.items() if key not in converted_keys and value is not None}
        return {OPAQUE_KEY: {_API: fields}}

    if item.get("type") == "function_call":
        yield build_start_event(index, {"type": "tool_use", "id": item.get("call_id"), "name": item.get("name")})
        yield build_update_event(index, build_opaque_fields("type", "call_id", "name", "arguments"))
        yield build_delta_event(index, "input_json_delta", partial_json=get_arguments_json(item))
    elif item.get("type") == "message":
        text = "".join(get_field(part, "text", str, "") for part in get_objects(item, "content"))
        yield build_start_event(index, {"type": "text", "text": text} | build_opaque_fields("type", "role", "content"))
        if not has_streamed_text:
            yield {"type": "output_preview", "text": text, "is_visible": True}
    else:
        yield build_start_event(index, {"type": OPAQUE_KEY} | build_opaque_fields())


def _build_final_event(response: ContentBlock, items: list[ContentBlock]) -> ContentBlock:
    parts = [part for item in items if item.get("type") == "message" for part in get_objects(item, "content")]
    if refusal := "".join(get_field(part, "refusal", str, "") for part in parts):
        return build_stop_event(REFUSAL_STOP_REASON, refusal)
    status = get_field(response, "status", str, "completed")
    if status == "completed":
        return build_stop_event(
            "tool_use" if any(item.get("type") == "function_call" for item in items) else "end_turn"
        )
    reason = get_field(get_field(response, "incomplete_details", dict, {}), "reason", str, "")
    if reason not in _STOP_REASON_BY_INCOMPLETE_REASON:
        raise MalformedStreamError(f"the response has the status {status!r} ({reason or 'no reason given'})")
    return build_stop_event(_STOP_REASON_BY_INCOMPLETE_REASON[reason])


def _convert_usage(usage: ContentBlock) -> ContentBlock:
    """Return `usage` with the fields of the Messages API, which counts cached tokens apart from the input."""
    details = get_field(usage, "input_tokens_details", dict, {})
    cached_tokens = get_token_count(details, "cached_tokens")
    written_tokens = get_token_count(details, "cache_write_tokens")
    return {
        "input_tokens": get_token_count(usage, "input_tokens") - cached_tokens - written_tokens,
        "output_tokens": get_token_count(usage, "output_tokens"),
        "cache_read_input_tokens": cached_tokens,
        "cache_creation_input_tokens": written_tokens,
    }
