"""Parses a chat completion into the events of a Messages stream, and accepts the deviations that are unambiguous."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field

from orchestrator.llm.anthropic_messages import (
    END_EVENT,
    build_delta_event,
    build_start_event,
    build_stop_event,
    build_update_event,
)
from orchestrator.llm.validation import (
    DONE_CHUNK,
    MalformedStreamError,
    get_arguments_json,
    get_field,
    get_index,
    get_objects,
    get_token_count,
)
from orchestrator.records.journal import OPAQUE_KEY, REFUSAL_STOP_REASON, ContentBlock

_API = "openai"
_STOP_REASON_BY_FINISH_REASON = {
    **dict.fromkeys(("length", "max_tokens"), "max_tokens"),
    **dict.fromkeys(("content_filter", "refusal", "sensitive"), REFUSAL_STOP_REASON),
    **dict.fromkeys(("model_length", "model_context_window_exceeded"), "model_context_window_exceeded"),
    "tool_calls": "tool_use",
}
_FAILED_FINISH_REASONS = ("error", "abort", "network_error", "insufficient_system_resource")
_OPAQUE_TEXT_FIELDS = ("reasoning", "reasoning_text", "reasoning_opaque")
_OPAQUE_OBJECT_FIELDS = ("extra_content", "provider_specific_fields")
_STREAMED_DETAIL_FIELDS = ("text", "summary")
_REASONING_COUNT_TOLERANCE = 1.5


@dataclass
class _PartialCall:
    """A tool call that is being streamed."""

    block_index: int
    stream_index: int | str | None
    """The `index` in the completion, which some servers omit or reuse."""
    call_id: str = ""
    name: str = ""
    argument_parts: list[str] = field(default_factory=list)
    opaque_fields: ContentBlock = field(default_factory=dict)

    def is_different_call(self, call_id: str, name: str, arguments_json: str) -> bool:
        """Return whether a delta with these values starts another call, although it has the index of this one."""
        if not (name and self.name):
            return False
        if name != self.name or (call_id and self.call_id and call_id != self.call_id):
            return True
        # Some servers repeat the name in each delta, and some repeat the whole call at the end.
        received_json = "".join(self.argument_parts)
        return arguments_json.startswith("{") and arguments_json != received_json and _has_arguments(received_json)


class CompletionParser:
    """Holds the state of one completion between its chunks."""

    def __init__(self) -> None:
        self._calls: list[_PartialCall] = []
        self._opaque_fields: ContentBlock = {}
        self._refusal = ""

    def parse_chunk(self, chunk: ContentBlock) -> Iterator[ContentBlock]:
        """Yield the events for `chunk`, which may also be a complete response."""
        if chunk == DONE_CHUNK:
            yield END_EVENT
            return
        choice = next(iter(get_objects(chunk, "choices")), {})
        # The usage comes first, so that it is counted even if a later event raises. Moonshot puts it in the choice.
        usage = get_field(chunk, "usage", dict, {}) or get_field(choice, "usage", dict, {})
        yield {"type": "message_start", "message": {"model": chunk.get("model"), "usage": _convert_usage(usage)}}
        delta = get_field(choice, "delta", dict, {})
        is_complete_response = not delta and "delta" not in choice and "message" in choice
        yield from self._parse_delta(get_field(choice, "message", dict, {}) if is_complete_response else delta)
        finish_reason = get_field(choice, "finish_reason", str, "").lower()
        if finish_reason in _FAILED_FINISH_REASONS:
            raise MalformedStreamError(f"`finish_reason` is {finish_reason!r}")
        if self._refusal and (finish_reason or is_complete_response):
            yield build_stop_event(REFUSAL_STOP_REASON, self._refusal)
        elif finish_reason:
            yield build_stop_event(_STOP_REASON_BY_FINISH_REASON.get(finish_reason, "end_turn"))
        if is_complete_response:
            yield END_EVENT

    def _parse_delta(self, delta: ContentBlock) -> Iterator[ContentBlock]:
        # A completion has at most one block of each type but `tool_use`, so the type serves as the index.
        if thinking := get_field(delta, "reasoning_content", str, ""):
            yield build_delta_event("thinking", "thinking_delta", thinking=thinking)
        had_opaque_fields = bool(self._opaque_fields)
        _merge_opaque_fields(self._opaque_fields, delta)
        if self._opaque_fields and not had_opaque_fields:
            # The block shares the dictionary, so later deltas reach it without an event.
            yield build_start_event(OPAQUE_KEY, {"type": OPAQUE_KEY, OPAQUE_KEY: {_API: self._opaque_fields}})
        if text := _get_text(delta):
            yield build_delta_event("text", "text_delta", text=text)
        self._refusal += get_field(delta, "refusal", str, "")
        for tool_call in get_objects(delta, "tool_calls"):
            yield from self._parse_call_delta(tool_call)

    def _parse_call_delta(self, tool_call: ContentBlock) -> Iterator[ContentBlock]:
        function = get_field(tool_call, "function", dict, {})
        stream_index = None if tool_call.get("index") is None else get_index(tool_call)
        call_id = str(tool_call.get("id") or "")
        name = get_field(function, "name", str, "")
        arguments_json = get_arguments_json(function)
        call = self._find_call(stream_index, call_id)
        if call is None or call.is_different_call(call_id, name, arguments_json):
            call = _PartialCall(len(self._calls), stream_index)
            self._calls.append(call)
            yield build_start_event(call.block_index, {"type": "tool_use"})
        call.call_id = call.call_id or call_id
        call.name = call.name or name
        call.argument_parts.append(arguments_json)
        _merge_opaque_fields(call.opaque_fields, tool_call)
        fields: ContentBlock = {"id": call.call_id, "name": call.name or None}
        if call.opaque_fields:
            fields[OPAQUE_KEY] = {_API: call.opaque_fields}
        yield build_update_event(call.block_index, fields)
        yield build_delta_event(call.block_index, "input_json_delta", partial_json=arguments_json)

    def _find_call(self, stream_index: int | str | None, call_id: str) -> _PartialCall | None:
        """Return the call with `stream_index`. Among several, prefer the one with `call_id`, and then the latest."""
        calls = [call for call in reversed(self._calls) if stream_index in (None, call.stream_index)]
        return next((call for call in calls if call_id and call.call_id == call_id), calls[0] if calls else None)


def _has_arguments(arguments_json: str) -> bool:
    """Return whether `arguments_json` is complete, and not the empty object."""
    try:
        return bool(json.loads(arguments_json, strict=False))
    except ValueError:
        return False


def _get_text(delta: ContentBlock) -> str:
    """Return the text of `delta`. Mistral and Databricks send `content` as a list of parts."""
    if not isinstance(delta.get("content"), list):
        return get_field(delta, "content", str, "")
    return "".join(
        get_field(part, "text", str, "") for part in get_objects(delta, "content") if part.get("type") == "text"
    )


def _merge_opaque_fields(opaque_fields: ContentBlock, delta: ContentBlock) -> None:
    """Add to `opaque_fields` the fields of `delta` that a vendor requires back in later requests."""
    for name in _OPAQUE_TEXT_FIELDS:
        if isinstance(text := delta.get(name), str) and text:
            opaque_fields[name] = opaque_fields.get(name, "") + text
    for name in _OPAQUE_OBJECT_FIELDS:
        if isinstance(value := delta.get(name), dict) and any(value.values()):
            opaque_fields[name] = opaque_fields.get(name, {}) | value
    for fragment in get_objects(delta, "reasoning_details"):
        _merge_reasoning_detail(opaque_fields.setdefault("reasoning_details", []), fragment)


def _merge_reasoning_detail(details: list[ContentBlock], fragment: ContentBlock) -> None:
    """Append `fragment` to `details`. OpenRouter streams a text in fragments, but its signature covers the whole."""
    previous = details[-1] if details else {}
    is_same_detail = all(previous.get(key) == fragment.get(key) for key in ("type", "index"))
    if not details or not is_same_detail or "data" in fragment or previous.get("signature"):
        details.append(dict(fragment))
        return
    for name, value in fragment.items():
        if name in _STREAMED_DETAIL_FIELDS:
            previous[name] = get_field(previous, name, str, "") + get_field(fragment, name, str, "")
        elif value:
            previous[name] = value


def _convert_usage(usage: ContentBlock) -> ContentBlock:
    """Return `usage` with the fields of the Messages API, which counts cached tokens apart from the input."""
    details = get_field(usage, "prompt_tokens_details", dict, {})
    cached_tokens = (
        get_token_count(details, "cached_tokens")
        or get_token_count(usage, "prompt_cache_hit_tokens")  # DeepSeek
        or get_token_count(usage, "cached_tokens")  # Moonshot
    )
    written_tokens = get_token_count(details, "cache_write_tokens")
    return {
        "input_tokens": get_token_count(usage, "prompt_tokens") - cached_tokens - written_tokens,
        "output_tokens": _count_output_tokens(usage, cached_tokens),
        "cache_read_input_tokens": cached_tokens,
        "cache_creation_input_tokens": written_tokens,
    }


def _count_output_tokens(usage: ContentBlock, cached_tokens: int) -> int:
    """Count the output tokens, reasoning included, whether or not `completion_tokens` includes the reasoning.

    OpenAI, OpenRouter and vLLM include it. xAI and Gemini include it only in `total_tokens`.
    """
    prompt_tokens = get_token_count(usage, "prompt_tokens")
    completion_tokens = get_token_count(usage, "completion_tokens")
    total_tokens = get_token_count(usage, "total_tokens")
    details = get_field(usage, "completion_tokens_details", dict, {})
    reasoning_tokens = get_token_count(details, "reasoning_tokens") or get_token_count(usage, "reasoning_tokens")

    unlisted_tokens = total_tokens - prompt_tokens - completion_tokens
    # A gateway may also leave the cached tokens out of `prompt_tokens`. Those are not output.
    if prompt_tokens and unlisted_tokens > 0 and unlisted_tokens != cached_tokens:
        return completion_tokens + unlisted_tokens
    # Routers count reasoning with a tokenizer of their own, so it can be slightly above the count that includes it.
    tolerance = _REASONING_COUNT_TOLERANCE if unlisted_tokens == 0 else 1
    if reasoning_tokens > completion_tokens * tolerance:
        return completion_tokens + reasoning_tokens
    return completion_tokens
