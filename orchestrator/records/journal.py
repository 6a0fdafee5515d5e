"""The entries of an agent's journal, from which its conversation is rebuilt."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from orchestrator.records.base import Record
from orchestrator.records.step import RoleReport
from orchestrator.records.usage import Usage

ContentBlock = dict[str, Any]
"""A content block as the Messages API has it, with the addition of OPAQUE_KEY."""
OPAQUE_KEY = "opaque"
"""The key of a block's vendor-specific fields, by wire format. It is also the type of a block with no other content."""
INTERRUPTED_STOP_REASON = "broken"
INVALID_JSON_STOP_REASON = "garbled"
EMPTY_STOP_REASON = "empty"
REFUSAL_STOP_REASON = "refusal"
CACHE_REFRESH_STOP_REASON = "cache_refresh"
DISCARDED_STOP_REASONS = {
    "max_tokens": "cut off by its output budget",
    "model_context_window_exceeded": "cut off by the window",
    INTERRUPTED_STOP_REASON: "broken off",
    INVALID_JSON_STOP_REASON: "not valid JSON",
    EMPTY_STOP_REASON: "empty",
    REFUSAL_STOP_REASON: "a refusal",
    CACHE_REFRESH_STOP_REASON: "requested only to refresh the prompt cache",
}
"""The stop reasons of a reply that was paid for, but is not part of the conversation. Its calls never run."""
SUMMARY_STOP_REASON = "notes"
"""The stop reason of a reply that summarizes the conversation for a compaction."""


class Image(Record):
    """An image in a message or a tool result."""

    media_type: str
    data: str
    """Base64."""


class ToolCall(Record):
    """A model's request to run a tool."""

    id: str
    name: str
    arguments: dict[str, Any]


class UserMessage(Record):
    """A message to the model, from the user or from the product."""

    kind: Literal["said"] = "said"
    text: str
    purpose: Literal["prompt", "directive", "notice", "reminder", "notes"] = "prompt"
    images: tuple[Image, ...] = ()
    required_text: Annotated[str, Field(alias="core")] = ""
    """The part of a prompt that is never truncated to fit the context window. If empty, that is all of `text`."""
    continued_step_id: str = ""
    """In the first entry of a step's journal: the step whose journal precedes it in the conversation."""


class ModelResponse(Record):
    """One reply of the model, with its usage."""

    kind: Literal["replied"] = "replied"
    model: str
    content: tuple[ContentBlock, ...]
    stop_reason: str
    usage: Usage
    is_priced: Annotated[bool, Field(alias="priced")] = True
    is_streamed: Annotated[bool, Field(alias="streamed")] = True
    reduced_max_tokens: int | None = None
    """The request's `max_tokens`, if the budget has lowered it."""
    has_narration: bool = False
    """Whether its thinking blocks hold progress updates for the user, rather than reasoning."""
    refusal_reason: str = ""
    """The category and the explanation of a refusal, if the endpoint gave them."""

    @property
    def is_truncated_by_budget(self) -> bool:
        return self.stop_reason == "max_tokens" and self.reduced_max_tokens is not None

    @property
    def text(self) -> str:
        return "".join(block["text"] for block in self.content if block["type"] == "text")

    @property
    def display_text(self) -> str:
        """The text together with any narration, in the order in which the model wrote them."""
        if not self.has_narration:
            return self.text
        texts = (block.get(block["type"], "") for block in self.content if block["type"] in ("text", "thinking"))
        return "\n\n".join(text for text in texts if text.strip())

    @property
    def calls(self) -> list[ToolCall]:
        blocks = (block for block in self.content if block["type"] == "tool_use")
        return [ToolCall(id=block["id"], name=block["name"], arguments=block["input"]) for block in blocks]


class ToolResult(Record):
    """The outcome of one tool call."""

    kind: Literal["returned"] = "returned"
    call_id: Annotated[str, Field(alias="call")]
    text: str
    is_error: Annotated[bool, Field(alias="failed")] = False
    images: tuple[Image, ...] = ()
    file_digests: Annotated[dict[str, str], Field(alias="seen")] = {}
    """The digests of the files whose current content the model now knows."""
    instructions: dict[str, str] = {}
    """The project's instructions or skill that the model gets after `text`, by a key. Compaction keeps them."""
    report: RoleReport | None = None
    may_have_written: bool = False
    snapshot_commit: Annotated[str, Field(alias="snapshot")] = ""
    """The commit that holds the files after this call, if it may have changed any."""


class CompactionEntry(Record):
    """The summary that replaces all earlier entries in the conversation."""

    kind: Literal["compacted"] = "compacted"
    text: str
    images: tuple[Image, ...] = ()


JournalEntry = UserMessage | ModelResponse | ToolResult | CompactionEntry
JOURNAL_ENTRY_ADAPTER: TypeAdapter[JournalEntry] = TypeAdapter(Annotated[JournalEntry, Field(discriminator="kind")])


class PromptState(Record):
    """A chat's system prompt at one time, and the parts of it that can change."""

    system_prompt: str
    date: str
    is_plan_mode: bool
    instructions: str


class JournalLine(Record):
    """One line of a chat conversation's file."""

    entry: Annotated[JournalEntry, Field(discriminator="kind")]
    aside: bool = False
    """It counts toward the cost, but is not part of the conversation."""
    prompt_state: PromptState | None = None
    """What the model knows from this entry on. The first one in a file has the conversation's system prompt."""
