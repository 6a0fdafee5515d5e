"""Translates an endpoint's error into the exception that tells the agent loop what to do."""

from orchestrator.errors import AttemptFailedError, OrchestratorError, RunAbortedError
from orchestrator.llm.capabilities import (
    Feature,
    is_context_overflow,
    is_invalid_block_error,
    is_max_tokens_error,
    requires_responses_api,
)
from orchestrator.llm.errors import CompactionRequiredError, ModelApiError, OutOfCreditError, TransientModelError
from orchestrator.llm.model_resolution import ModelEndpoint
from orchestrator.llm.redaction import redact_secrets
from orchestrator.llm.wire_format import WIRE_FORMATS
from orchestrator.provider_variables import get_variable_name
from orchestrator.text import truncate_line

MAX_ERROR_CHARACTERS = 400


def translate_api_error(
    error: ModelApiError, endpoint: ModelEndpoint, sent_features: frozenset[Feature], *, has_responded: bool
) -> OrchestratorError:
    """Return the exception that makes the agent loop retry, compact, fail the attempt or abort the run.

    Args:
        error: The endpoint's error.
        endpoint: Where the request was sent.
        sent_features: The features that the request used.
        has_responded: Whether an earlier request to `endpoint` has succeeded.
    """
    url = endpoint.display_url
    description = describe_api_error(error, endpoint)
    if error.is_out_of_credit:
        return OutOfCreditError(f"the account at {url} has no credit left ({description})")
    if error.status in (401, 403) and endpoint.provider.is_cloud:
        return RunAbortedError(
            f"{url} rejected the credentials ({description}). Renew them, or grant them access to '{endpoint.model}'"
        )
    if error.status in (401, 403):
        return RunAbortedError(f"{url} rejected the key ({description}). Set a valid API key, and try again")
    if error.is_request_rejection and (is_context_overflow(error) or is_invalid_block_error(error, sent_features)):
        return CompactionRequiredError(description, is_too_long=is_context_overflow(error))
    # Status 200 is an HTML page. That means a wrong URL, unless the URL has worked before.
    if error.is_transient or (error.status == 200 and has_responded):
        condition = "is limiting the rate" if error.status == 429 else "is failing"
        return TransientModelError(f"{url} {condition} ({description})", error.retry_after)
    message = f"{url} rejected the request ({description})"
    if hint := _suggest_setting(error, endpoint):
        return RunAbortedError(f"{message}. {hint}")
    return AttemptFailedError(message)


def describe_api_error(error: ModelApiError, endpoint: ModelEndpoint) -> str:
    """Return the status and message of `error` on one line, with credentials redacted: some endpoints echo them."""
    message = redact_secrets(str(error), endpoint.provider.list_secrets())
    if error.status > 200:
        message = f"{error.status}: {message}"
    return truncate_line(message, MAX_ERROR_CHARACTERS)


def _suggest_setting(error: ModelApiError, endpoint: ModelEndpoint) -> str | None:
    """Return a hint that names the setting which probably caused `error`, or None."""
    if is_max_tokens_error(error):
        return "Lower ANTHROPIC_MAX_TOKENS"
    if endpoint.provider.api == "openai" and requires_responses_api(error):
        return "Set `api: responses` for its provider"
    if "model" in error.detail and error.status in (400, 404):
        return f"Check that it serves the model '{endpoint.model}', or name another in ANTHROPIC_MODEL or `models`"
    if error.status < 400 or error.status in (404, 405):
        if endpoint.provider.is_cloud:
            return f"Check {get_variable_name(endpoint.provider.api, 'url')}, or the provider's `url`"
        request_url = WIRE_FORMATS[endpoint.provider.api].build_url(endpoint.display_url)
        return f"It was sent to {request_url}: check ANTHROPIC_BASE_URL, or the provider's `url` and `api`"
    return None
