"""Creates the SDK's clients for Bedrock, Vertex and Foundry. Each cloud's libraries are imported at its first use."""

import json
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anthropic

from orchestrator.errors import RunAbortedError
from orchestrator.settings import ProviderConfig

if TYPE_CHECKING:
    from anthropic import AnthropicBedrock, AnthropicFoundry, AnthropicVertex
    from google.auth.credentials import Credentials

logger = logging.getLogger(__name__)

type SdkClient = anthropic.Anthropic | AnthropicBedrock | AnthropicVertex

_GOOGLE_SCOPE = "https://www.googleapis.com/auth/cloud-platform"
_AZURE_SCOPE = "https://cognitiveservices.azure.com/.default"
_LOGIN_HINTS = {
    "bedrock": "Run `aws sso login`, or check AWS_PROFILE, AWS_ACCESS_KEY_ID or AWS_BEARER_TOKEN_BEDROCK",
    "vertex": "Run `gcloud auth application-default login`, or check GOOGLE_APPLICATION_CREDENTIALS",
    "foundry": "Run `az login`, or set ANTHROPIC_FOUNDRY_API_KEY",
}


def create_cloud_client(provider: ProviderConfig, options: dict[str, Any]) -> SdkClient:
    """Return the client for `provider`. `options` are the arguments that all of the SDK's clients take."""
    if provider.api == "bedrock":
        return _create_bedrock_client(provider, options)
    if provider.api == "vertex":
        return _create_vertex_client(provider, options)
    return _create_foundry_client(provider, options)


@contextmanager
def translate_credential_errors(provider: ProviderConfig) -> Iterator[None]:
    """Raise RunAbortedError if the block fails to obtain the credentials for a cloud `provider`."""
    try:
        yield
    except Exception as error:  # The credential chains raise many types, including RuntimeError and ValueError.
        if not provider.is_cloud or isinstance(error, anthropic.APIError):
            raise
        if isinstance(error, ImportError) or isinstance(error.__cause__, ImportError):
            raise RunAbortedError(
                f"`api: {provider.api}` needs more packages. Install `orchestrator` with the extra `{provider.api}`"
            ) from error
        # The text may quote the output of a credential helper, so it is not stored with the run.
        logger.warning("no credentials for %s: %s", provider.api, error)
        raise RunAbortedError(
            f"there are no valid credentials for {provider.api} ({type(error).__name__}). {_LOGIN_HINTS[provider.api]}"
        ) from None


def _create_bedrock_client(provider: ProviderConfig, options: dict[str, Any]) -> AnthropicBedrock:
    import botocore  # noqa: F401 (The SDK would import it only after the request has been paid for.)
    from anthropic.lib.bedrock import AnthropicBedrock

    # The constructor would take a bearer token from the environment, and then refuse a profile or an access key.
    client = AnthropicBedrock(aws_region=provider.region, **options)
    client.api_key = provider.get_value("token") or provider.get_value("key")
    client.aws_profile = provider.profile
    client.aws_access_key = provider.get_value("access_key_id")
    client.aws_secret_key = provider.get_value("secret_access_key")
    client.aws_session_token = provider.get_value("session_token")
    return client


def _create_vertex_client(provider: ProviderConfig, options: dict[str, Any]) -> AnthropicVertex:
    from anthropic.lib.vertex import AnthropicVertex

    access_token = provider.get_value("token") or provider.get_value("key")
    has_file = provider.credentials_file and not access_token
    credentials = _load_google_credentials(provider.credentials_file or "") if has_file else None
    assert provider.region and provider.project
    return AnthropicVertex(
        region=provider.region,
        project_id=provider.project,
        access_token=access_token,
        credentials=credentials,
        **options,
    )


def _load_google_credentials(path: str) -> Credentials | None:
    """Return the credentials in the file `path`, or None if the SDK's default chain would find that file itself."""
    from google.oauth2 import credentials, service_account

    if path == os.environ.get("GOOGLE_APPLICATION_CREDENTIALS"):
        return None
    fields = json.loads(Path(path).expanduser().read_bytes())
    load_credentials: Callable[..., Credentials] = service_account.Credentials.from_service_account_info
    if fields.get("type") == "authorized_user":
        load_credentials = credentials.Credentials.from_authorized_user_info
    return load_credentials(fields, scopes=[_GOOGLE_SCOPE])


def _create_foundry_client(provider: ProviderConfig, options: dict[str, Any]) -> AnthropicFoundry:
    from anthropic.lib.foundry import AnthropicFoundry

    if token := provider.get_value("token"):
        return AnthropicFoundry(azure_ad_token_provider=lambda: token, **options)
    if api_key := provider.get_value("key"):
        return AnthropicFoundry(api_key=api_key, **options)
    from azure.identity import DefaultAzureCredential, get_bearer_token_provider

    token_provider = get_bearer_token_provider(DefaultAzureCredential(), _AZURE_SCOPE)
    return AnthropicFoundry(azure_ad_token_provider=token_provider, **options)
