"""The request features and limits that an endpoint supports, as inferred from its errors."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from orchestrator.llm.errors import ModelApiError
from orchestrator.llm.model_resolution import ModelEndpoint

type Feature = Literal[
    "cache breakpoints",
    "effort",
    "usage reports",
    "system blocks",
    "max_tokens",
    "images",
    "thinking",
    "narration",
    "cache refreshes",
]
"""A part of a request that an endpoint may reject. Notices and `doctor` show these names."""

MIN_TOKEN_LIMIT = 256
"""A smaller number in an error message is not read as a token limit."""

_FIRST_NARRATING_VERSIONS = {"sonnet": (5, 5), "opus": (5, 5), "fable": (5, 1), "mythos": (5, 1)}
_FEATURE_PATTERNS: dict[Feature, str] = {
    "cache breakpoints": r"cache_control|prompt.caching",
    "effort": r"output_config|effort|parameter: .reasoning\b",
    "usage reports": r"stream_options|include_usage",
    "system blocks": r"system.{0,60}\bstr(ing)?\b",
    "max_tokens": r"use .?max_completion_tokens",
    "images": r"image|vision|multi.?modal|图片",
    "thinking": r"thinking|reasoning_(content|details)|thought.signature|encrypted.content|'reasoning'|reasoning item",
    "narration": r"thinking|adaptive|display|anthropic.beta|beta (flag|header)",
}
# These match errors about particular blocks of a conversation, not about what the model supports.
_INVALID_BLOCK_PATTERNS: dict[Feature, str] = {
    "images": r"exceed|too many|too large|at most|many-image|dimension|could not process|not match|corrupt|decode",
    "thinking": r"signature|modified|passed back|missing|must start|expected .thinking|not be verified"
    r"|without its required|different conversation",
}
_OPTIONAL_FEATURES: frozenset[Feature] = frozenset(
    {"cache breakpoints", "effort", "usage reports", "system blocks", "images", "narration"}
)
_INVALID_FIELD_PATTERN = re.compile(r"param|field|extra input|unrecognized|参数")
_MAX_TOKENS_PATTERN = re.compile(
    r"max.?(new.|completion.|output.)?tokens|(in|for) the (completion|output)|output tokens"
)
_CONTEXT_WINDOW_PATTERN = re.compile(
    r"context.?(length|window|size|limit)|n_ctx|max_model_len|max_new_tokens. must|上下文"
)
_TOO_LONG_PATTERN = re.compile(
    r"\b(prompt|input|request|messages?|conversation|payload)\b[^\"]{0,50}(too (long|large|big)|exceed|longer than)"
    r"|too many (input )?tokens|token limit|reduce the length|(prompt|input) length|超长|过长"
)
_WINDOW_SIZE_PATTERNS = (
    r"n_ctx\W{1,4}(\d+)",
    r"> (\d+)",
    r"(?:context|prompt).?(?:length|window|size)(?: is| of)?(?: only)?\W{1,3}(\d+)",
    r"(?:limit(?: of| is)?|allowed|maximum(?: of| is)?|<=)\W{1,3}(\d+)",
)


@dataclass(frozen=True)
class EndpointCapabilities:
    """The form of request that one model at one endpoint accepts."""

    model: str
    api: str
    rejected_features: frozenset[Feature] = frozenset()
    output_limit: int | None = None
    """The highest `max_tokens`, if the endpoint has rejected a higher one."""
    rejected_efforts: frozenset[str] = frozenset()
    """The levels of `effort` that the endpoint has rejected. It may accept another role's level."""

    @property
    def rejection_names(self) -> set[str]:
        """The rejected features and levels of `effort`, as notices and `doctor` show them."""
        return {*self.rejected_features, *(f"effort {effort}" for effort in self.rejected_efforts)}

    def supports_effort(self, effort: str | None) -> bool:
        """Return whether requests may use the level `effort`."""
        return self.supports_feature("effort") and effort not in self.rejected_efforts

    def supports_feature(self, feature: Feature) -> bool:
        """Return whether requests may use `feature`."""
        return feature not in self.rejected_features

    @property
    def has_narration(self) -> bool:
        """Whether requests ask for the text between tool calls, which recent Claude models write as thinking."""
        is_messages_api = self.api not in ("openai", "responses")
        return is_messages_api and self.supports_feature("narration") and _is_narrating_model(self.model)

    def limit_max_tokens(self, max_tokens: int) -> int:
        """Return `max_tokens`, lowered to the endpoint's output limit if that is known."""
        return min(max_tokens, self.output_limit or max_tokens)

    def adapt_to_error(
        self,
        error: ModelApiError,
        sent_features: frozenset[Feature],
        max_tokens: int,
        *,
        may_guess: bool,
        effort: str | None = None,
    ) -> EndpointCapabilities | None:
        """Return reduced capabilities with which a retry may succeed, or None if no reduction would help.

        Args:
            error: The endpoint's response to the request.
            sent_features: The features that the request used.
            max_tokens: The request's `max_tokens`.
            may_guess: Whether to drop optional features if `error` does not say which field is invalid.
            effort: The request's level of `effort`.
        """
        if not error.is_request_rejection or (self.api == "openai" and requires_responses_api(error)):
            return None
        if feature := _find_named_feature(error, sent_features):
            if is_invalid_block_error(error, sent_features):
                return None
            if feature == "effort" and effort:
                return replace(self, rejected_efforts=self.rejected_efforts | {effort})
            return self.drop_features({feature})
        if error.status < 500 and is_max_tokens_error(error):
            limit = _infer_output_limit(error, max_tokens)
            is_usable = MIN_TOKEN_LIMIT <= limit < max_tokens and limit != self.output_limit
            return replace(self, output_limit=limit) if is_usable else None
        if may_guess and _is_invalid_field_error(error):
            # Images first: a model that has responded so far accepts the other fields.
            suspected_features = sent_features & {"images"} or sent_features & _OPTIONAL_FEATURES
            return self.drop_features(set(suspected_features))
        return None

    def drop_features(self, features: set[Feature]) -> EndpointCapabilities | None:
        """Return these capabilities without `features`, or None if they already lack all of them."""
        if features <= self.rejected_features:
            return None
        return replace(self, rejected_features=self.rejected_features | features)


class CapabilityCache:
    """Remembers what endpoints have accepted and rejected, so that a rejected request is not sent again.

    Threads may share it: each method reads or writes single dictionary entries.
    """

    def __init__(self) -> None:
        self._capabilities: dict[ModelEndpoint, EndpointCapabilities] = {}
        self._window_tokens: dict[ModelEndpoint, int] = {}

    def has_responded(self, endpoint: ModelEndpoint) -> bool:
        """Return whether a request to `endpoint` has succeeded."""
        return endpoint in self._capabilities

    def get_capabilities(self, endpoint: ModelEndpoint) -> EndpointCapabilities:
        """Return the saved capabilities of `endpoint`, or else ones that allow every feature."""
        return self._capabilities.get(endpoint) or EndpointCapabilities(endpoint.model, endpoint.provider.api)

    def save_capabilities(self, endpoint: ModelEndpoint, capabilities: EndpointCapabilities) -> None:
        """Save the `capabilities` with which a request to `endpoint` has succeeded."""
        self._capabilities[endpoint] = capabilities

    def get_context_window_tokens(self, endpoint: ModelEndpoint) -> int | None:
        """Return the smaller of the configured and the reported context window, or None if neither is known."""
        sizes = (endpoint.context_window_tokens, self._window_tokens.get(endpoint))
        return min((size for size in sizes if size), default=None)

    def record_context_overflow(self, endpoint: ModelEndpoint, error: ModelApiError) -> None:
        """Save the size of the context window, if `error` is an overflow that states it."""
        if not (error.is_request_rejection and is_context_overflow(error)):
            return
        if window_tokens := parse_context_window_tokens(error):
            self._window_tokens[endpoint] = window_tokens


SHARED_CAPABILITY_CACHE = CapabilityCache()
"""The default cache of every client, so that a worker's steps learn from one another."""


def is_context_overflow(error: ModelApiError) -> bool:
    """Return whether `error` says that the request is too long."""
    if error.status == 413 or _CONTEXT_WINDOW_PATTERN.search(error.detail):
        return True
    if error.status >= 500:  # In a server error, "exceeded" usually refers to a deadline.
        return bool(re.search("(prompt|input) is too long", error.detail))
    return bool(_TOO_LONG_PATTERN.search(error.detail)) and not re.search("image|max_tokens", error.detail)


def is_invalid_block_error(error: ModelApiError, sent_features: frozenset[Feature]) -> bool:
    """Return whether `error` rejects particular images or thinking blocks, which compaction would remove."""
    return error.status < 500 and any(
        re.search(_FEATURE_PATTERNS[feature], error.detail) and re.search(pattern, error.detail)
        for feature, pattern in _INVALID_BLOCK_PATTERNS.items()
        if feature in sent_features
    )


def is_max_tokens_error(error: ModelApiError) -> bool:
    """Return whether `error` mentions the limit on output tokens."""
    return bool(_MAX_TOKENS_PATTERN.search(error.detail))


def requires_responses_api(error: ModelApiError) -> bool:
    """Return whether `error` says that the model takes this request only on the Responses API."""
    return "v1/responses" in error.detail


def parse_context_window_tokens(error: ModelApiError) -> int | None:
    """Return the size of the context window, if `error` states it in tokens."""
    if not re.search("token|context", error.detail) or re.search("bytes|characters|per min", error.detail):
        return None
    detail = _remove_thousands_separators(error.detail)
    for pattern in _WINDOW_SIZE_PATTERNS:
        match = re.search(pattern, detail)
        if match and int(match[1]) >= MIN_TOKEN_LIMIT:
            return int(match[1])
    return None


def _is_narrating_model(model: str) -> bool:
    match = re.search(r"claude-([a-z]+)-(\d+)(?:[.-](\d)(?!\d))?", model.lower())
    if not match or match[1] not in _FIRST_NARRATING_VERSIONS:
        return False
    return (int(match[2]), int(match[3] or 0)) >= _FIRST_NARRATING_VERSIONS[match[1]]


def _find_named_feature(error: ModelApiError, sent_features: frozenset[Feature]) -> Feature | None:
    """Return the first of `sent_features` that `error` names as its cause."""
    # A server error may mention anything. llama.cpp, however, rejects images with status 500.
    if error.status >= 500 and not re.search("(not |un)support", error.detail):
        return None
    if is_context_overflow(error):
        return None
    for feature in sorted(sent_features):
        if re.search(_FEATURE_PATTERNS[feature], error.detail):
            return feature
    return None


def _is_invalid_field_error(error: ModelApiError) -> bool:
    mentions_field = bool(_INVALID_FIELD_PATTERN.search(str(error).lower()))
    return error.status in (400, 422) and mentions_field and not is_context_overflow(error)


def _infer_output_limit(error: ModelApiError, max_tokens: int) -> int:
    """Return the `max_tokens` to try after `error`: the limit that it implies, or else half of `max_tokens`."""
    if _CONTEXT_WINDOW_PATTERN.search(error.detail) and (window_tokens := parse_context_window_tokens(error)):
        return window_tokens // 4
    stated_limits = {number for number in _find_numbers(str(error)) if MIN_TOKEN_LIMIT <= number < max_tokens}
    return max(stated_limits - {error.status}, default=max_tokens // 2)


def _find_numbers(text: str) -> list[int]:
    numbers = re.findall(r"(?<![\w-])\d{1,9}(?![\w-])", _remove_thousands_separators(text), re.ASCII)
    return [int(number) for number in numbers]


def _remove_thousands_separators(text: str) -> str:
    return re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
