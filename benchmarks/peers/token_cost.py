"""Estimates the input tokens that a series of requests is billed for, under Anthropic's rules for prompt caching."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from orchestrator.records.journal import ContentBlock

CHARACTERS_PER_TOKEN = 4
CACHE_WRITE_PRICE_FACTOR = 1.25
CACHE_READ_PRICE_FACTOR = 0.1
CACHE_LOOKBACK_BLOCKS = 20
"""How many blocks before a cache breakpoint are searched for a cached prefix."""
_BILLED_KEYS = ("name", "description", "input_schema", "input")

type RequestBody = dict[str, Any]


class _PromptBlock(NamedTuple):
    text: str
    is_cache_breakpoint: bool


def estimate_request_tokens(request: RequestBody) -> float:
    """Return the number of input tokens in `request`."""
    return sum(len(block.text) for block in _list_prompt_blocks(request)) / CHARACTERS_PER_TOKEN


def estimate_billed_tokens(requests: Iterable[RequestBody]) -> float:
    """Return the number of uncached input tokens that cost as much as `requests`, which share one cache."""
    cached_digests = set[bytes]()
    billed_characters = 0.0
    for request in requests:
        blocks = _list_prompt_blocks(request)
        end_offsets = list(accumulate(len(block.text) for block in blocks))
        prefix_digests = _hash_prefixes(blocks)
        breakpoints = [index for index, block in enumerate(blocks) if block.is_cache_breakpoint]
        if "cache_control" in request:
            breakpoints.append(len(blocks) - 1)
        searched_indexes = {
            index
            for breakpoint_index in breakpoints
            for index in range(max(0, breakpoint_index - CACHE_LOOKBACK_BLOCKS), breakpoint_index + 1)
        }
        hit_offsets = [end_offsets[index] for index in searched_indexes if prefix_digests[index] in cached_digests]
        read_end_offset = max(hit_offsets, default=0)
        write_end_offset = end_offsets[breakpoints[-1]] if breakpoints else 0
        cached_digests.update(prefix_digests[index] for index in breakpoints)
        billed_characters += CACHE_READ_PRICE_FACTOR * read_end_offset
        billed_characters += CACHE_WRITE_PRICE_FACTOR * (write_end_offset - read_end_offset)
        billed_characters += end_offsets[-1] - write_end_offset
    return billed_characters / CHARACTERS_PER_TOKEN


def _hash_prefixes(blocks: Sequence[_PromptBlock]) -> list[bytes]:
    """Return, for each of `blocks`, a digest of the prompt up to and including that block."""
    digests = []
    digest = b""
    for block in blocks:
        digest = hashlib.sha256(digest + block.text.encode()).digest()
        digests.append(digest)
    return digests


def _list_prompt_blocks(request: RequestBody) -> list[_PromptBlock]:
    """Return the blocks of `request` in the order in which they are cached: tools, system prompt, messages."""
    blocks = [*request.get("tools", ()), *_normalize_content(request.get("system", ()))]
    for message in request["messages"]:
        blocks += _normalize_content(message["content"])
    return [_PromptBlock(_extract_text(block), _is_cache_breakpoint(block)) for block in blocks]


def _is_cache_breakpoint(block: ContentBlock) -> bool:
    return "cache_control" in block or any("cache_control" in nested for nested in _list_nested_blocks(block))


def _extract_text(block: ContentBlock) -> str:
    """Return the billed text of `block`. Only tool definitions and tool calls include JSON syntax."""
    if block.get("type") == "tool_result":
        return "".join(map(_extract_text, _list_nested_blocks(block)))
    if block.get("type") == "text":
        return str(block["text"])
    return json.dumps({key: block[key] for key in _BILLED_KEYS if key in block})


def _list_nested_blocks(block: ContentBlock) -> list[ContentBlock]:
    return _normalize_content(block.get("content", ()))


def _normalize_content(content: str | Iterable[ContentBlock]) -> list[ContentBlock]:
    """Return `content` as a list of blocks. A string is shorthand for one text block."""
    return [{"type": "text", "text": content}] if isinstance(content, str) else list(content)
