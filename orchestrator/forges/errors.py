"""The failures of a forge's API, and the policy for retrying a request."""

import logging
import math
import time
from collections.abc import Callable
from http import HTTPStatus

import httpx2
import tenacity

from orchestrator.errors import InfrastructureError
from orchestrator.forges.remote import ForgeAccess
from orchestrator.text import format_duration, truncate_line

MAX_ATTEMPTS = 4
INITIAL_BACKOFF_SECONDS = 0.5
DEFAULT_RATE_LIMIT_SECONDS = 60
MAX_RATE_LIMIT_SECONDS = 3600

logger = logging.getLogger(__name__)


class ForgeError(InfrastructureError):
    """A request to the forge has failed. `status` is its HTTP status, or 0 if there was no response."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class TokenRejectedError(ForgeError):
    """The token is revoked, expired or mistyped."""


class ForgeUnavailableError(ForgeError):
    """The forge is unreachable or has a server error. It may have carried out the request."""


class RateLimitError(ForgeError):
    """The forge has not carried out the request, and accepts it again after `delay_seconds`."""

    def __init__(self, message: str, delay_seconds: float) -> None:
        super().__init__(message, HTTPStatus.TOO_MANY_REQUESTS)
        self.delay_seconds = delay_seconds


def check_response(access: ForgeAccess, response: httpx2.Response) -> httpx2.Response:
    """Return `response` if it reports success, and otherwise raise the matching ForgeError."""
    if response.is_success:
        return response
    status = response.status_code
    detail = truncate_line(access.redact(_read_error_message(response)), 300)
    message = f"{access.url} answered {status} to {response.request.method} {response.request.url.path}: {detail}"
    if status == HTTPStatus.UNAUTHORIZED:
        raise TokenRejectedError(
            f"{access.url} rejected the token in {access.token_variable}. It may be revoked or expired.", status
        )
    if status == HTTPStatus.TOO_MANY_REQUESTS or (status == HTTPStatus.FORBIDDEN and _is_rate_limit(response, detail)):
        raise RateLimitError(message, read_retry_delay(response))
    if response.is_server_error:
        raise ForgeUnavailableError(message, status)
    raise ForgeError(message, status)


def check_request_url(access: ForgeAccess, request: httpx2.Request) -> None:
    """Raise ForgeError if `request`, which may follow a redirect, is about to leave the forge's API server."""
    expected = httpx2.URL(access.api_root)
    actual = request.url
    is_same_server = (actual.scheme, actual.host, actual.port) == (expected.scheme, expected.host, expected.port)
    if not is_same_server or not actual.path.startswith(expected.path.rstrip("/") + "/"):
        raise ForgeError(
            f"{access.url} redirected a request to {actual.scheme}://{actual.netloc.decode()}{actual.path}, which "
            "does not get the token. If the forge has moved, update ORCHESTRATOR_FORGE_URL and the `origin` remote."
        )


def build_connection_error(access: ForgeAccess, error: Exception) -> ForgeUnavailableError:
    """Return the error for a request that got no usable response."""
    cause = truncate_line(access.redact(str(error) or type(error).__name__), 300)
    return ForgeUnavailableError(f"Cannot reach {access.url}: {cause}")


def read_retry_delay(response: httpx2.Response) -> float:
    """Return the seconds to wait after `response`, which reports a rate limit."""
    retry_after = response.headers.get("retry-after", "")
    reset_time = response.headers.get("x-ratelimit-reset", "")
    delay_seconds: float = DEFAULT_RATE_LIMIT_SECONDS
    if retry_after.isdigit():
        delay_seconds = int(retry_after)
    elif reset_time.isdigit() and response.headers.get("x-ratelimit-remaining") == "0":
        delay_seconds = max(math.ceil(int(reset_time) - time.time()), 1)
    return min(delay_seconds, MAX_RATE_LIMIT_SECONDS)


def send_with_retries[Reply](send_request: Callable[[], Reply], *, is_idempotent: bool) -> Reply:
    """Call `send_request`, and again after a rate limit. After an outage, only if the request `is_idempotent`."""
    retried_errors = (RateLimitError, ForgeUnavailableError) if is_idempotent else (RateLimitError,)
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(retried_errors),
        stop=tenacity.stop_after_attempt(MAX_ATTEMPTS),
        wait=_compute_delay,
        before_sleep=_log_retry,
        reraise=True,
    )
    return retrying(send_request)


def _compute_delay(state: tenacity.RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    if isinstance(error, RateLimitError):
        return error.delay_seconds
    return tenacity.wait_exponential(INITIAL_BACKOFF_SECONDS)(state)


def _log_retry(state: tenacity.RetryCallState) -> None:
    error = state.outcome and state.outcome.exception()
    level = logging.WARNING if isinstance(error, RateLimitError) else logging.INFO
    logger.log(level, "Retrying in %s: %s", format_duration(state.upcoming_sleep), error)


def _is_rate_limit(response: httpx2.Response, message: str) -> bool:
    # GitHub can report a secondary rate limit in the message alone.
    headers = response.headers
    return "retry-after" in headers or headers.get("x-ratelimit-remaining") == "0" or "secondary rate" in message


def _read_error_message(response: httpx2.Response) -> str:
    try:
        body = response.json()
        details = [error["message"] for error in body.get("errors") or () if "message" in error]
        return " ".join([body["message"], *details])
    except ValueError, AttributeError, KeyError, TypeError:  # A proxy's error page has another format.
        return response.reason_phrase
