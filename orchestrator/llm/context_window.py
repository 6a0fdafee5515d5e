"""The messages that a model sees, and an estimate of their size in tokens."""

from orchestrator.llm.anthropic_messages import THINKING_BLOCK_TYPES, Message
from orchestrator.records.journal import ContentBlock, Image, ModelResponse, ToolResult

AVERAGE_CHARACTERS_PER_TOKEN = 4
"""For estimating the size of text. It is no bound: text that must fit a limit needs a lower ratio."""
AVERAGE_IMAGE_TOKENS = 1600


def estimate_tokens(character_count: int) -> int:
    """Return the typical number of tokens in a text of `character_count` characters."""
    return character_count // AVERAGE_CHARACTERS_PER_TOKEN


class ContextWindow:
    """The messages since the last compaction.

    It is append-only, so that each request extends the previous one and hits the endpoint's prompt cache.
    """

    def __init__(self, *, is_compacted: bool = False) -> None:
        self.is_compacted = is_compacted
        """Whether a compaction started this window."""
        self.messages: list[Message] = []
        self.character_count = 0
        self.image_count = 0
        self.image_bytes = 0
        self.estimated_tokens = 0
        """The endpoint's last token count, plus an estimate for what was added after it."""
        self.counted_tokens = 0
        """The token count at the end of the last reply."""
        self.first_reply_tokens = 0
        """The token count at the end of the first reply."""
        self.truncated_output_tokens = 0
        """The `max_tokens` at which the budget truncated the reply that is still due, or 0."""
        self.is_summary_requested = False
        """Whether the model has been asked for a summary."""
        self.has_summary = False
        """Whether the model has written that summary."""
        self.is_ready_for_compaction = False
        """Whether the model has replied to the request for a summary, so that compaction comes next."""

    @property
    def has_replies(self) -> bool:
        return len(self.messages) > 1

    def add_user_message(self, text: str, images: tuple[Image, ...]) -> None:
        """Add `images` and `text` from the user."""
        blocks = [*map(_build_image_block, images), {"type": "text", "text": text}]
        self._append_blocks("user", blocks, len(text), images)

    def add_tool_result(self, result: ToolResult) -> None:
        """Add the `result` of a tool call."""
        block: ContentBlock = {"type": "tool_result", "tool_use_id": result.call_id, "content": result.text}
        if result.images:
            block["content"] = [{"type": "text", "text": result.text}, *map(_build_image_block, result.images)]
        if result.is_error:
            block["is_error"] = True
        self._append_blocks("user", [block], len(result.text), result.images)

    def add_response(self, response: ModelResponse) -> None:
        """Add the model's `response`, and replace the estimated token count with the reported one."""
        visible_blocks = (block for block in response.content if block["type"] not in THINKING_BLOCK_TYPES)
        character_count = sum(len(str(block)) for block in visible_blocks)
        self._append_blocks("assistant", list(response.content), character_count, (), response.model)
        # Some gateways leave cached tokens out of their count.
        self.estimated_tokens = max(response.usage.tokens, estimate_tokens(self.character_count))
        self.counted_tokens = self.estimated_tokens
        self.first_reply_tokens = self.first_reply_tokens or self.estimated_tokens
        self.truncated_output_tokens = 0
        self.is_ready_for_compaction = self.is_summary_requested

    def _append_blocks(
        self, role: str, blocks: list[ContentBlock], character_count: int, images: tuple[Image, ...], model: str = ""
    ) -> None:
        if self.messages and self.messages[-1].role == role:
            self.messages[-1].blocks += blocks
        else:
            previous_model = self.messages[-1].model if self.messages else ""
            self.messages.append(Message(role, blocks, model or previous_model))
        self.character_count += character_count
        self.image_count += len(images)
        self.image_bytes += sum(len(image.data) for image in images)
        self.estimated_tokens += estimate_tokens(character_count) + len(images) * AVERAGE_IMAGE_TOKENS


def _build_image_block(image: Image) -> ContentBlock:
    return {"type": "image", "source": {"type": "base64", "media_type": image.media_type, "data": image.data}}
