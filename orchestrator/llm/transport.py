"""Posts a request through the Anthropic SDK, and yields the JSON objects of the response.

Importing this module imports the SDK, so call `sdk_import.prepare_sdk_import` first.
"""

import atexit
import json
import logging
import os
import threading
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Protocol

import anthropic
import httpx2

from orchestrator.llm.cloud_clients import SdkClient, create_cloud_client, translate_credential_errors
from orchestrator.llm.errors import NO_RESPONSE_STATUS, ModelApiError
from orchestrator.llm.redaction import list_header_secrets, redact_secrets
from orchestrator.llm.validation import DONE_CHUNK, MalformedStreamError
from orchestrator.provider_variables import HEADERS_VARIABLE, parse_headers
from orchestrator.records.journal import ContentBlock
from orchestrator.settings import ANTHROPIC_URL, ProviderConfig, Settings

logger = logging.getLogger(__name__)

CONNECT_TIMEOUT_SECONDS = 10
KEEP_ALIVE_SECONDS = 120
"""Longer than most commands take, so that the next turn needs no new handshake."""
MAX_IDLE_CONNECTIONS = 100

_BETA_HEADER = "anthropic-beta"
_client_creation_lock = threading.Lock()


class ResponseCallback(Protocol):
    """Runs when the headers of a successful response have arrived."""

    def __call__(self, *, is_streamed: bool) -> None: ...


def post_request(
    provider: ProviderConfig,
    settings: Settings,
    url: str,
    body: bytes,
    headers: Mapping[str, str],
    on_response: ResponseCallback,
) -> Iterator[ContentBlock]:
    """Post `body` to `url`, and yield each JSON object of the response, whether or not it is streamed.

    For a cloud, its SDK client derives the URL. Every failure of the endpoint or the network raises ModelApiError.
    """
    try:
        with translate_credential_errors(provider):
            stream = _open_stream(get_sdk_client(provider, settings), provider, url, body, headers)
        with stream:
            content_type = stream.response.headers.get("content-type", "")
            if "html" in content_type:
                raise ModelApiError(200, "the response is a web page")
            is_streamed = "json" not in content_type
            on_response(is_streamed=is_streamed)
            if "amazon.eventstream" in content_type:
                yield from _read_bedrock_events(stream)
                return
            for text in _read_payloads(stream.response, is_streamed=is_streamed):
                yield DONE_CHUNK if text.strip() == "[DONE]" else _parse_payload(text, stream.response)
    except anthropic.APIStatusError as error:
        raise _parse_error_response(error.response) from None
    except anthropic.APITimeoutError, httpx2.TimeoutException:
        message = f"the request timed out with API_TIMEOUT_MS={settings.timeout_ms}"
        raise ModelApiError(NO_RESPONSE_STATUS, message) from None
    except (anthropic.APIConnectionError, httpx2.RequestError) as error:
        raise ModelApiError(NO_RESPONSE_STATUS, str(error.__cause__ or error) or "the connection was lost") from None
    except UnicodeDecodeError as error:
        raise MalformedStreamError(f"it is not UTF-8 ({error.reason})") from None


def get_sdk_client(provider: ProviderConfig, settings: Settings) -> SdkClient:
    """Return this process's SDK client for `provider`, which holds its connection pool."""
    # Without the lock, each of several parallel attempts would create a client and load the certificates for it.
    with _client_creation_lock:
        return _create_sdk_client(provider, settings.timeout_ms)


@cache
def _create_sdk_client(provider: ProviderConfig, timeout_ms: int) -> SdkClient:
    limits = httpx2.Limits(
        max_connections=None, max_keepalive_connections=MAX_IDLE_CONNECTIONS, keepalive_expiry=KEEP_ALIVE_SECONDS
    )
    # A redirect would send x-api-key to a URL that the key was not configured for.
    http_client = anthropic.DefaultHttpxClient(limits=limits, follow_redirects=False)
    atexit.register(http_client.close)
    api_key = provider.get_value("key") or "none"
    options: dict[str, Any] = {
        "base_url": provider.url,
        "default_headers": _build_client_headers(provider, api_key),
        "timeout": httpx2.Timeout(timeout_ms / 1000, connect=CONNECT_TIMEOUT_SECONDS),
        "max_retries": 0,
        "open_telemetry": False,
        "http_client": http_client,
    }
    if provider.is_cloud:
        return create_cloud_client(provider, options)
    return anthropic.Anthropic(api_key=api_key, **options)


def _build_client_headers(provider: ProviderConfig, api_key: str) -> dict[str, str | anthropic.Omit]:
    # The SDK adds this variable's headers to every client, and they may hold the default provider's credentials.
    names = (line.partition(":")[0].strip() for line in os.environ.get(HEADERS_VARIABLE, "").split("\n"))
    headers: dict[str, str | anthropic.Omit] = {name: anthropic.omit for name in names if name}
    own_headers = {}
    if not provider.is_cloud:
        own_headers["authorization"] = f"Bearer {api_key}"
    if provider.api == "anthropic" and provider.url.rstrip("/") != ANTHROPIC_URL:
        # Gateways expect the older header and version. The SDK itself sends only a Bearer header.
        own_headers |= {"x-api-key": api_key, "anthropic-version": "2023-06-01"}
    own_headers |= parse_headers(provider.get_value("headers") or "")
    # Names are case-insensitive, so an omitted name must not remain beside the same name in lower case.
    return own_headers | {name: own_headers.get(name.lower(), value) for name, value in headers.items()}


def _open_stream(
    client: SdkClient, provider: ProviderConfig, url: str, body: bytes, headers: Mapping[str, str]
) -> anthropic.Stream[object]:
    request_headers = {"Content-Type": "application/json", **headers}
    if _BETA_HEADER in headers and (betas := parse_headers(provider.get_value("headers") or "").get(_BETA_HEADER)):
        request_headers[_BETA_HEADER] += f",{betas}"
    # Posting bytes skips the SDK's traversal of the whole conversation, which would grow with every turn. A cloud's
    # client, however, needs the object, to move the model's name into the path.
    content: dict[str, Any] = {"body": json.loads(body)} if provider.is_cloud else {"content": body}

    def post() -> anthropic.Stream[object]:
        return client.post(
            "/v1/messages" if provider.is_cloud else url,
            cast_to=object,
            options={"headers": request_headers},
            stream=True,
            stream_cls=anthropic.Stream[object],
            **content,
        )

    try:
        return post()
    except anthropic.APIConnectionError as error:
        # A server may close an idle connection just as it is reused. llama.cpp often does.
        if not isinstance(error.__cause__, httpx2.RemoteProtocolError | httpx2.ReadError):
            raise
        logger.debug("the connection was closed (%r); sending the request again", error.__cause__)
    return post()


def _read_payloads(response: httpx2.Response, *, is_streamed: bool) -> Iterator[str]:
    """Yield the data of each server-sent event of `response`, or its whole body if it is not streamed."""
    # Some gateways label a stream as JSON.
    if not is_streamed and not response.read().lstrip().startswith((b"data:", b"event:", b":")):
        yield response.content.decode(errors="replace")
        return
    # The SDK's own iterator drops events that have no name, which all events of chat completions lack.
    for event in anthropic.Stream.raw_events(response):
        if event.event == "error":
            raise _parse_error(200, event.data, response)
        if event.event != "ping" and event.data.strip():
            yield event.data


def _read_bedrock_events(stream: anthropic.Stream[object]) -> Iterator[ContentBlock]:
    """Yield the events of a response in AWS's binary framing, which only the client's own decoder reads."""
    from botocore.eventstream import ParserError  # It is an optional dependency.

    try:
        yield from (event for event in stream if isinstance(event, dict))
    except anthropic.APIStatusError as error:
        raise _parse_error(200, json.dumps(error.body), stream.response) from None
    except (ParserError, ValueError) as error:
        raise MalformedStreamError(str(error)) from None


def _parse_payload(text: str, response: httpx2.Response) -> ContentBlock:
    """Parse `text` as a JSON object. Raise ModelApiError if it is anything else, or reports an error."""
    try:
        payload = json.loads(text)
    except ValueError:
        payload = None
    if not isinstance(payload, dict):
        raise ModelApiError(NO_RESPONSE_STATUS, f"expected a JSON object, but received {text[:200] or 'nothing'}")
    if payload.get("error") or payload.get("type") == "error" or payload.get("success") is False:
        raise _parse_error(200, text, response)
    return payload


def _parse_error_response(response: httpx2.Response) -> ModelApiError:
    body = f"it redirects to {response.headers.get('location')}" if response.is_redirect else response.text
    return _parse_error(response.status_code, body, response)


def _parse_error(status: int, body: str, response: httpx2.Response) -> ModelApiError:
    redacted_body = redact_secrets(body, list_header_secrets(response.request.headers))
    return ModelApiError.parse(status, redacted_body, response.headers)
