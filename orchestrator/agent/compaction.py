"""Replaces a long conversation with a new one that holds the goal, the model's summary and the last turns.

Earlier messages are never edited, and the last turns are included as plain text. A request therefore never holds
a call without its result, or a thinking block at the wrong position.
"""

import itertools
import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass

from orchestrator.agent.conversation import Conversation, HistoryEntry
from orchestrator.errors import AttemptFailedError
from orchestrator.llm.client import ModelClient
from orchestrator.llm.context_window import ContextWindow
from orchestrator.llm.errors import CompactionRequiredError
from orchestrator.llm.journal import Journal
from orchestrator.llm.prices import has_higher_rates
from orchestrator.llm.request import RequestBuilder
from orchestrator.records.journal import (
    DISCARDED_STOP_REASONS,
    SUMMARY_STOP_REASON,
    CompactionEntry,
    Image,
    JournalEntry,
    ModelResponse,
    ToolResult,
    UserMessage,
)
from orchestrator.text import truncate_middle

PRICE_TIER_THRESHOLD_TOKENS = 88_000
DEFAULT_THRESHOLD_TOKENS = 120_000
MAX_WINDOW_FRACTION = 0.75
MAX_IMAGES = 20
"""In a request with more images, the Messages API accepts only small ones."""
MAX_IMAGE_BYTES = 20_000_000
MAX_IMAGES_AFTER_COMPACTION = 5
MIN_CHARACTERS_PER_TOKEN = 3
"""Lower than the average, so that text that is sized with it fits."""
MIN_COMPACTED_CHARACTERS = 4000
MAX_COMPACTED_CHARACTERS = 80_000
MIN_ENTRY_CHARACTERS = 200
MAX_SUMMARY_ATTEMPTS = 4

_SUMMARY_TOPICS = "what is done, what was learned and ruled out, which files matter, and what is next"
SUMMARY_REQUEST = (
    f"Your context will now be cleared. Call no tool. Write a brief summary to continue from: {_SUMMARY_TOPICS}."
)
SUMMARIZER_SYSTEM_PROMPT = f"Summarize this agent's conversation briefly, for it to continue from: {_SUMMARY_TOPICS}."

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Compactor:
    """Decides when to compact `conversation`, and records each stage of a compaction in `journal`."""

    model: ModelClient
    conversation: Conversation
    journal: Journal

    @property
    def threshold_tokens(self) -> int:
        """The size of the window, in tokens, at which compaction is due."""
        window_limit = int((self.model.context_window_tokens or 0) * MAX_WINDOW_FRACTION)
        limits = [limit for limit in (self.model.settings.compact_at, window_limit) if limit]
        return min(limits, default=DEFAULT_THRESHOLD_TOKENS)

    def is_due(self) -> bool:
        window = self.conversation.window
        if window.is_summary_requested or window.is_ready_for_compaction:
            return True
        threshold = self.threshold_tokens
        # A conversation that starts near the threshold must still make progress between compactions.
        is_long = window.estimated_tokens >= max(threshold, window.first_reply_tokens + threshold // 4)
        is_long = is_long or self._is_near_price_tier()
        has_many_images = window.image_count > MAX_IMAGES or window.image_bytes > MAX_IMAGE_BYTES
        return window.has_replies and (
            is_long or (has_many_images and self.model.capabilities.supports_feature("images"))
        )

    def _is_near_price_tier(self) -> bool:
        """Return whether the model's rates would rise before the default threshold, as Haiku's do at 100,000 tokens."""
        window = self.conversation.window
        if self.model.settings.compact_at or self.model.context_window_tokens:
            return False
        if window.estimated_tokens < max(PRICE_TIER_THRESHOLD_TOKENS, 2 * window.first_reply_tokens):
            return False
        prices = self.model.settings.prices
        return has_higher_rates(self.model.endpoint, PRICE_TIER_THRESHOLD_TOKENS, DEFAULT_THRESHOLD_TOKENS, prices)

    def run_next_stage(self, request: RequestBuilder) -> None:
        """Request a summary within the conversation, which is cached. Once the model has responded, compact."""
        window = self.conversation.window
        if window.is_ready_for_compaction:
            self.compact_conversation(request)
            return
        if not window.is_summary_requested:
            self._record_entry(UserMessage(text=SUMMARY_REQUEST, purpose="notes"))
        response = self._silent_model.request_reply(request, self.journal)
        # If the model calls tools despite the instruction, the calls are paid for, so they run.
        is_summary = not (response.calls or response.is_truncated_by_budget)
        self._record_entry(_convert_to_summary(response) if is_summary else response)

    def compact_conversation(self, request: RequestBuilder, rejection: CompactionRequiredError | None = None) -> None:
        """Start a new window. `rejection` is the endpoint's error, if it has rejected `request`."""
        conversation = self.conversation
        window = conversation.window
        is_repeated = window.is_compacted and not window.has_replies
        max_characters = (self.threshold_tokens - request.fixed_tokens) * MIN_CHARACTERS_PER_TOKEN // 2
        max_characters = min(max(max_characters, MIN_COMPACTED_CHARACTERS), MAX_COMPACTED_CHARACTERS)
        if rejection and rejection.is_too_long:
            max_characters = window.character_count // 2 if is_repeated else self._limit_to_half_window(max_characters)
        start_index = _find_turn_start(conversation.history, max(self.model.settings.keep_recent // 2, 1))
        if window.has_replies and start_index > 1 and not window.has_summary:
            self._summarize_transcript(rejection)
        text = _build_compacted_prompt(conversation, start_index, max_characters)
        if rejection and is_repeated and not window.image_count and len(text) > 0.9 * window.character_count:
            raise AttemptFailedError(
                f"the context window of {self.model.endpoint.model} is too small: after compaction, the instructions, "
                f"tools and goal (about {request.estimated_tokens:,} tokens) still do not fit ({rejection}). "
                "Shorten them, or use a model with a larger window"
            )
        images = () if rejection else _list_unseen_images(conversation.history)
        self._record_entry(CompactionEntry(text=text, images=images))
        reason = rejection or f"it had about {window.estimated_tokens:,} tokens and {window.image_count} images"
        self.model.on_notice(f"compacted the conversation: {reason}")

    def _limit_to_half_window(self, max_characters: int) -> int:
        return min(max_characters, max(self.conversation.window.character_count // 2, MIN_COMPACTED_CHARACTERS))

    def _summarize_transcript(self, rejection: CompactionRequiredError | None) -> None:
        """Summarize as much of the transcript as fits in a request. If none fits, keep the previous summary."""
        max_characters = self.threshold_tokens * MIN_CHARACTERS_PER_TOKEN * 3 // 4
        if rejection and rejection.is_too_long and not self.model.context_window_tokens:
            max_characters = self._limit_to_half_window(max_characters)
        for _ in range(MAX_SUMMARY_ATTEMPTS):
            transcript = ContextWindow()
            transcript.add_user_message(_build_compacted_prompt(self.conversation, 1, max_characters), ())
            try:
                response = self._request_summary(transcript)
            except CompactionRequiredError as error:
                logger.info("A transcript of %d characters was rejected: %s", transcript.character_count, error)
                max_characters //= 2
            else:
                self._record_entry(_convert_to_summary(response))
                return
        logger.info("No transcript fit in %d attempts; keeping the previous summary", MAX_SUMMARY_ATTEMPTS)

    def _request_summary(self, transcript: ContextWindow) -> ModelResponse:
        """Request a summary of `transcript`. Raise RunAbortedError if the budget does not cover a complete one."""
        while True:
            transcript.truncated_output_tokens = self.conversation.window.truncated_output_tokens
            request = RequestBuilder(SUMMARIZER_SYSTEM_PROMPT, (), transcript)
            response = self._silent_model.request_reply(request, self.journal)
            if not response.is_truncated_by_budget:
                return response
            self._record_entry(response)

    @property
    def _silent_model(self) -> ModelClient:
        """The model, without streaming to the user."""
        return self.model.copy_without_text_callback()

    def _record_entry(self, entry: JournalEntry) -> None:
        self.journal.append(entry)
        self.conversation.add_entry(entry)


def _convert_to_summary(response: ModelResponse) -> ModelResponse:
    is_usable = response.text and response.stop_reason not in DISCARDED_STOP_REASONS
    content = ({"type": "text", "text": response.text},) if is_usable else ()
    return response.model_copy(update={"content": content, "stop_reason": SUMMARY_STOP_REASON})


def _build_compacted_prompt(conversation: Conversation, start_index: int, max_characters: int) -> str:
    """Return the first message of a new window, with the history from `start_index` on.

    Only the user's own messages can make it exceed `max_characters`.
    """
    first_prompt, *later_messages = conversation.user_messages
    goal = _shorten_prompt(first_prompt, max_characters // 2)
    last_prompt = next((message for message in reversed(later_messages) if message.purpose == "prompt"), None)
    user_text = "\n\n".join(
        _shorten_prompt(message, max_characters // 4)
        for message in later_messages
        if message.purpose == "directive" or message is last_prompt
    )
    instructions = _join_latest_texts(list(conversation.instructions.values()), max_characters // 2)
    notes = truncate_middle(conversation.notes, max_characters // 4)
    used_characters = len(goal) + len(user_text) + len(instructions)
    remaining_characters = max(max_characters - used_characters, max_characters // 3) - len(notes)
    summary = ""
    if remaining_characters > MIN_ENTRY_CHARACTERS:
        summary = truncate_middle(conversation.summary, remaining_characters // 2)
    recent_entries = [entry for entry in conversation.history[start_index:] if entry is not first_prompt]
    sections = {
        "Instructions and skills that you have loaded": instructions,
        "Your current notes": notes,
        "Summary of your work so far": summary,
        "Your last turns": _format_transcript(recent_entries, remaining_characters - len(summary)),
        "The user has since said": user_text,
    }
    return "\n\n".join([goal, *(f"# {title}\n{body}" for title, body in sections.items() if body)])


def _join_latest_texts(texts: Sequence[str], max_characters: int) -> str:
    """Join those of `texts` that fit whole in `max_characters`. A later one has priority."""
    kept_texts = []
    for text in reversed(texts):
        if len(text) <= max_characters:
            kept_texts.append(text)
            max_characters -= len(text)
    if len(kept_texts) < len(texts):
        kept_texts.append("[Some did not fit. Load a skill again if you need it.]")
    return "\n\n".join(reversed(kept_texts))


def _shorten_prompt(prompt: UserMessage, max_characters: int) -> str:
    """Shorten `prompt` toward `max_characters`. Its `required_text` is kept whole."""
    if not prompt.required_text or len(prompt.text) <= max_characters:
        return prompt.text
    remaining_characters = max_characters - len(prompt.required_text)
    if remaining_characters <= MIN_ENTRY_CHARACTERS:
        return prompt.required_text
    return f"{prompt.required_text}\n\n{truncate_middle(prompt.text, remaining_characters)}"


def _format_transcript(entries: Sequence[HistoryEntry], max_characters: int) -> str:
    """Format `entries` in about `max_characters`. A later entry gets a larger share."""
    texts: list[str] = []
    remaining_characters = max_characters
    for entry in reversed(entries):
        if remaining_characters < MIN_ENTRY_CHARACTERS // 2:
            break
        share = remaining_characters // 3 if texts else remaining_characters * 2 // 3
        text = truncate_middle(_format_entry(entry), max(share, min(remaining_characters, MIN_ENTRY_CHARACTERS)))
        texts.append(text)
        remaining_characters -= len(text) + 1
    return "\n".join(reversed(texts))


def _format_entry(entry: HistoryEntry) -> str:
    match entry:
        case ModelResponse():
            lines = [f"You said: {entry.text}"] if entry.text else []
            lines += (
                f"You called {call.name} {json.dumps(call.arguments, ensure_ascii=False)}" for call in entry.calls
            )
            return "\n".join(lines)
        case UserMessage():
            label = "You were told"
        case ToolResult():
            label = "It failed" if entry.is_error else "It returned"
    return f"{label}: {entry.text}{' [and an image]' * len(entry.images)}"


def _find_turn_start(history: Sequence[HistoryEntry], turn_count: int) -> int:
    """Return the index of the response that starts the last `turn_count` turns, or 0 if there are fewer."""
    response_indexes = (index for index in reversed(range(len(history))) if isinstance(history[index], ModelResponse))
    return next(itertools.islice(response_indexes, turn_count - 1, None), 0)


def _list_unseen_images(history: Sequence[HistoryEntry]) -> tuple[Image, ...]:
    """Return the latest of the images that follow the last response."""
    entries = (entry for entry in history[_find_turn_start(history, 1) :] if not isinstance(entry, ModelResponse))
    return tuple(image for entry in entries for image in entry.images)[-MAX_IMAGES_AFTER_COMPACTION:]
