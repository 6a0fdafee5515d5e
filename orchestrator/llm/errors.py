"""The errors of a model call, parsed from any vendor's response, and the delay before a retry."""

import json
import random
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from orchestrator.errors import OrchestratorError, RetryLaterError, RunAbortedError

NO_RESPONSE_STATUS = 0
"""The status of a failure that has no HTTP status, such as a timeout or a broken stream."""
MAX_RETRIES = 7
MAX_RETRY_DELAY_SECONDS = 10
"""For a longer delay, the step releases its worker."""
OUTAGE_DELAY_SECONDS = 30
QUOTA_DELAY_SECONDS = 300

_BASE_BACKOFF_SECONDS = 0.25
_MAX_BACKOFF_SECONDS = 8
_MAX_RETRY_AFTER_SECONDS = 8 * 86400
_MAX_DETAIL_CHARACTERS = 2000
_STATUS_BY_ERROR_NAME = {
    **dict.fromkeys(("invalid_request_error", "validationException", "context_length_exceeded"), 400),
    **dict.fromkeys(("invalid_prompt", "data_residency_mismatch", "misalignment_policy_violation"), 400),
    **dict.fromkeys(("rate_limit_error", "rate_limit_exceeded", "throttlingException"), 429),
    "authentication_error": 401,
    "billing_error": 402,
}
_QUOTA_PATTERN = re.compile(r"usage limit|will reset|resets (at|in|on)|重置", re.IGNORECASE)
_NO_CREDIT_PATTERN = re.compile(
    r"spend_limit_reached|insufficient[_ ](quota|balance|credit)|credit balance is too low|余额不足"
    r"|exceeded_current_quota_error|usage limit for this billing cycle"  # Moonshot and Kimi Code
    r'|"code": "?(1113|1309)\b'  # Zhipu: no balance, and an expired plan
)


class ModelApiError(OrchestratorError):
    """An endpoint returned an error, or no usable response. Clients translate it before they raise to a caller.

    Attributes:
        status: The HTTP status, or NO_RESPONSE_STATUS.
        detail: The start of the error body in lower case, for pattern matching.
        retry_after: The delay in seconds that the endpoint asks for, if any.
    """

    def __init__(self, status: int, message: str, detail: str = "", retry_after: float | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.detail = (detail or message)[:_MAX_DETAIL_CHARACTERS].lower()
        self.retry_after = retry_after

    @classmethod
    def parse(cls, status: int, body: str, headers: Mapping[str, str]) -> ModelApiError:
        """Parse an error response. Inside a stream `status` is 200, and the error's code or type replaces it."""
        try:
            payload = json.loads(body)
        except ValueError:
            payload = body
        if isinstance(payload, list) and payload:  # Google wraps its error in a list.
            payload = payload[0]
        error = payload.get("error", payload) if isinstance(payload, dict) else payload
        fields = error if isinstance(error, dict) else {"message": error}
        if status == 200:
            status = _infer_status(fields)
        message = str(fields.get("message") or body or "no reason given")
        retry_after = _parse_retry_after(headers)
        if status in (403, 429) and _QUOTA_PATTERN.search(message):
            status = 429  # Kimi Code reports a quota with 403.
            # A reset time in the message has no time zone, so such a quota is polled.
            retry_after = QUOTA_DELAY_SECONDS if retry_after is None else retry_after
        return cls(status, message, json.dumps(payload, ensure_ascii=False), retry_after)

    @property
    def is_out_of_credit(self) -> bool:
        return self.status == 402 or bool(_NO_CREDIT_PATTERN.search(self.detail))

    def find_affordable_tokens(self, max_tokens: int) -> int | None:
        """Return the `max_tokens` to try, if this error says that the account's credit does not cover `max_tokens`."""
        if self.status != 402 or "fewer max_tokens" not in self.detail:
            return None
        match = re.search(r"can only afford (\d[\d,]*)", self.detail)
        stated_tokens = int(match[1].replace(",", "")) if match else max_tokens
        return stated_tokens if stated_tokens < max_tokens else max_tokens // 2

    @property
    def is_request_rejection(self) -> bool:
        """Whether the request's content may be the cause. Some servers report that with status 500."""
        return self.status >= 400 and self.status not in (401, 403, 408, 429) and not self.is_out_of_credit

    @property
    def is_transient(self) -> bool:
        """Whether the same request may succeed later."""
        has_transient_status = self.status in (NO_RESPONSE_STATUS, 408, 409, 429) or self.status >= 500
        return has_transient_status and not self.is_out_of_credit


class OutOfCreditError(RunAbortedError):
    """The account's credit or plan is used up, which no delay will change."""


class TransientModelError(OrchestratorError):
    """A model call failed, but the same request may succeed later."""

    def __init__(self, reason: str, retry_after: float | None = None) -> None:
        super().__init__(reason)
        self.retry_after = retry_after

    def is_long_outage(self, failure_count: int) -> bool:
        """Return whether a step would stop retrying and release its worker after `failure_count` failures."""
        return (self.retry_after or 0) > MAX_RETRY_DELAY_SECONDS or failure_count > MAX_RETRIES

    def get_retry_delay(self, failure_count: int) -> float:
        """Return the delay in seconds before the next attempt, after `failure_count` consecutive failures.

        Raises:
            RetryLaterError: The delay is too long to hold a worker for, or the retries are used up.
        """
        requested_delay = max(0, self.retry_after or 0)
        if requested_delay > MAX_RETRY_DELAY_SECONDS:
            raise RetryLaterError(str(self), min(requested_delay, _MAX_RETRY_AFTER_SECONDS))
        if self.is_long_outage(failure_count):
            raise RetryLaterError(str(self), OUTAGE_DELAY_SECONDS)
        backoff = min(_BASE_BACKOFF_SECONDS * 2.0**failure_count, _MAX_BACKOFF_SECONDS)
        return max(requested_delay, random.uniform(0.5, 1) * backoff)


class CompactionRequiredError(OrchestratorError):
    """The conversation cannot continue as it is, but a compacted one may.

    Pass `is_too_long` if its size is the cause, rather than content such as an image or a thinking block.
    """

    def __init__(self, reason: str, *, is_too_long: bool) -> None:
        super().__init__(reason)
        self.is_too_long = is_too_long


class SessionRestartError(CompactionRequiredError):
    """A stateful client needs a new session, which cannot load earlier replies. No request was sent or rejected."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason, is_too_long=False)


def _infer_status(error_fields: dict[str, Any]) -> int:
    """Return the HTTP status that the `code` or `type` of an error inside a stream stands for."""
    code = str(error_fields.get("code"))
    if re.fullmatch(r"[45]\d\d", code):
        return int(code)
    if "image" in code:  # The Responses API has a dozen codes for an invalid image.
        return 400
    return _STATUS_BY_ERROR_NAME.get(code) or _STATUS_BY_ERROR_NAME.get(str(error_fields.get("type")), 500)


def _parse_retry_after(headers: Mapping[str, str]) -> float | None:
    """Return the delay in seconds that `headers` ask for, or None."""
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    with suppress(KeyError, ValueError):
        # A subscription's quota. Every response has the reset header, so it counts only with a rejection.
        if headers.get("anthropic-ratelimit-unified-status", "rejected") == "rejected":
            return float(headers["anthropic-ratelimit-unified-reset"]) - time.time()
    return None
