"""Assembles a response from the events of a Messages stream.

The SDK's own accumulator parses a tool call's arguments again on every delta, and guesses at incomplete ones.
"""

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from orchestrator.llm.context_window import estimate_tokens
from orchestrator.llm.model_resolution import ModelEndpoint
from orchestrator.llm.prices import Prices, calculate_usage
from orchestrator.llm.validation import MalformedStreamError, get_field, get_index
from orchestrator.records.journal import (
    DISCARDED_STOP_REASONS,
    EMPTY_STOP_REASON,
    INTERRUPTED_STOP_REASON,
    INVALID_JSON_STOP_REASON,
    ContentBlock,
    ModelResponse,
)
from orchestrator.text import replace_surrogates

_FIELD_BY_DELTA_TYPE = {
    "text_delta": "text",
    "thinking_delta": "thinking",
    "signature_delta": "signature",
    "input_json_delta": "partial_json",
}
_BLOCK_TYPE_BY_FIELD = {"text": "text", "thinking": "thinking", "signature": "thinking", "partial_json": "tool_use"}
_TOOL_CALL_FIELD_TYPES = {"input": dict, "name": str}
_JSON_DECODER = json.JSONDecoder(strict=False)


@dataclass
class _PartialBlock:
    """A content block as it started, and the deltas of each of its fields."""

    initial: ContentBlock
    deltas: dict[str, list[str]] = field(default_factory=dict)

    def assemble_block(self) -> ContentBlock:
        """Return the complete block. Raise ValueError if it is an invalid tool call."""
        block = dict(self.initial)
        for name, deltas in self.deltas.items():
            block[name] = block.get(name, "") + "".join(deltas)
        if block["type"] != "tool_use":
            return block
        arguments = block.pop("partial_json", "").strip() or block.get("input") or {}
        block["input"] = _parse_arguments(arguments) if isinstance(arguments, str) else arguments
        for name, expected_type in _TOOL_CALL_FIELD_TYPES.items():
            if not isinstance(block.get(name), expected_type):
                raise ValueError(f"the tool call's `{name}` is not a {expected_type.__name__}")
        return block


def _parse_arguments(text: str) -> object:
    """Parse a tool call's arguments. Raise ValueError unless they are one JSON value, or equivalent to one.

    Gateways are known to put `{}` before or after the value, to send it twice, and to encode it twice.
    """
    values: list[object] = []
    while text := text.lstrip():
        value, end_index = _JSON_DECODER.raw_decode(text)
        text = text[end_index:]
        if value not in ({}, None, "", *values):
            values.append(value)
    if len(values) > 1:
        raise ValueError(f"the arguments are {len(values)} different JSON values")
    value = values[0] if values else {}
    return _parse_arguments(value) if isinstance(value, str) else value


class StreamAccumulator:
    """Collects the events of one response, and passes each text delta to `on_text`.

    With `has_narration`, thinking blocks hold progress updates, so their deltas are passed on too.
    """

    def __init__(self, on_text: Callable[[str], None], *, has_narration: bool = False) -> None:
        self.stop_reason = ""
        self.is_streamed = True
        self._on_text = on_text
        self._token_counts: dict[str, int] = {}
        self._output_characters = 0
        self._preview_characters = 0
        self._has_narration = has_narration
        self._refusal_reason = ""
        self._is_local_model = False
        self._blocks: list[_PartialBlock] = []
        self._open_blocks: dict[tuple[int | str, str], _PartialBlock] = {}
        """By index and type. Gateways reuse an index, and send deltas to a block of another type."""
        self._last_displayed_block: _PartialBlock | None = None

    @property
    def has_started(self) -> bool:
        """Whether the model has started to respond, so that the call is billed."""
        return bool(self._token_counts or self._blocks or self._preview_characters)

    @property
    def output_tokens(self) -> int:
        """The number of output tokens that the endpoint has reported."""
        return self._token_counts.get("output_tokens", 0)

    def add_event(self, event: dict[str, Any]) -> None:
        """Apply one stream `event`. Raise MalformedStreamError if it is invalid."""
        match event.get("type"):
            case "message_start":
                message = get_field(event, "message", dict)
                self._update_token_counts(get_field(message, "usage", dict, {}))
                # llama.cpp serves its file under any requested name, including that of a model with a list price.
                self._is_local_model |= str(message.get("model")).endswith(".gguf")
            case "content_block_start":
                self._start_block(get_index(event), get_field(event, "content_block", dict))
            case "content_block_delta":
                self._extend_block(get_index(event), get_field(event, "delta", dict))
            case "content_block_update":
                self._open_blocks[get_index(event), "tool_use"].initial |= event["fields"]
            case "output_preview":
                self._preview_characters += len(event["text"])
                if event.get("is_visible"):
                    self._on_text(event["text"])
            case "message_stop":
                self.stop_reason = self.stop_reason or get_field(event, "default_stop_reason", str, "")
            case "message_delta":
                self._update_token_counts(get_field(event, "usage", dict, {}))
                delta = get_field(event, "delta", dict)
                self.stop_reason = get_field(delta, "stop_reason", str, "") or self.stop_reason
                details = get_field(delta, "stop_details", dict, {})
                reasons = (get_field(details, name, str, "") for name in ("category", "explanation"))
                self._refusal_reason = ": ".join(filter(None, reasons)) or self._refusal_reason

    def build_response(self, endpoint: ModelEndpoint, estimated_input_tokens: int, prices: Prices) -> ModelResponse:
        """Return the response so far. Token counts that the endpoint omitted are estimated, so that budgets hold."""
        token_counts = self._complete_token_counts(estimated_input_tokens)
        usage, is_priced = calculate_usage(endpoint, token_counts, prices, has_list_price=not self._is_local_model)
        stop_reason = self.stop_reason or INTERRUPTED_STOP_REASON
        try:
            content = () if stop_reason in DISCARDED_STOP_REASONS else self._assemble_content()
        except ValueError:
            content = ()
            stop_reason = INVALID_JSON_STOP_REASON
        has_output = any(block["type"] in ("text", "tool_use") for block in content)
        if not has_output and stop_reason not in (*DISCARDED_STOP_REASONS, "pause_turn"):
            content = ()
            stop_reason = EMPTY_STOP_REASON
        return ModelResponse(
            model=endpoint.model,
            content=content,
            stop_reason=stop_reason,
            usage=usage,
            is_priced=is_priced,
            is_streamed=self.is_streamed,
            has_narration=self._has_narration,
            refusal_reason=replace_surrogates(self._refusal_reason),
        )

    def _start_block(self, index: int | str, block: ContentBlock) -> None:
        block_type = get_field(block, "type", str)
        text_fields = {name: get_field(block, name, str, "") for name in _FIELD_BY_DELTA_TYPE.values() if name in block}
        self._blocks.append(_PartialBlock(block | text_fields))
        self._open_blocks[index, block_type] = self._blocks[-1]

    def _extend_block(self, index: int | str, delta: ContentBlock) -> None:
        field_name = _FIELD_BY_DELTA_TYPE.get(get_field(delta, "type", str))
        if field_name is None:
            return
        block_type = _BLOCK_TYPE_BY_FIELD[field_name]
        text = get_field(delta, field_name, str, "")
        if (index, block_type) not in self._open_blocks:
            if not text or (index, "server_tool_use") in self._open_blocks:
                return
            if block_type == "tool_use":
                raise MalformedStreamError(f"block {index!r} has a delta before its start")
            self._start_block(index, {"type": block_type, block_type: ""})
        block = self._open_blocks[index, block_type]
        block.deltas.setdefault(field_name, []).append(text)
        self._output_characters += len(text)
        if text and (field_name == "text" or (field_name == "thinking" and self._has_narration)):
            self._display_text(block, text)

    def _display_text(self, block: _PartialBlock, text: str) -> None:
        if self._has_narration and self._last_displayed_block and self._last_displayed_block is not block:
            self._on_text("\n\n")
        self._last_displayed_block = block
        self._on_text(text)

    def _update_token_counts(self, usage: dict[str, Any]) -> None:
        # Counts are running totals. Gateways send null or 0 for those that they reported earlier.
        self._token_counts |= {name: count for name, count in usage.items() if isinstance(count, int) and count > 0}

    def _complete_token_counts(self, estimated_input_tokens: int) -> dict[str, int]:
        counts = dict(self._token_counts)
        if not any("input" in name for name in counts):
            counts["input_tokens"] = estimated_input_tokens
        if not self.stop_reason or "output_tokens" not in counts:
            estimated_tokens = estimate_tokens(max(self._output_characters, self._preview_characters))
            counts["output_tokens"] = max(counts.get("output_tokens", 0), estimated_tokens)
        return counts

    def _assemble_content(self) -> tuple[ContentBlock, ...]:
        blocks = []
        call_ids = set[str]()
        for partial_block in self._blocks:
            block = partial_block.assemble_block()
            if block["type"] == "tool_use":
                # A result is matched to its call by the id, which some servers omit or repeat.
                call_id = str(block.get("id") or "")
                block["id"] = call_id if call_id and call_id not in call_ids else f"call_{secrets.token_hex(6)}"
                call_ids.add(block["id"])
            # The API rejects a later request that holds a blank text block.
            if block["type"] != "text" or block.get("text", "").strip():
                blocks.append(block)
        return tuple(json.loads(replace_surrogates(json.dumps(blocks, ensure_ascii=False))))
