"""The settings of model endpoints and their prices."""

from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    Field,
    SecretStr,
    model_validator,
)

from orchestrator.provider_variables import CLOUD_PLATFORMS, parse_headers
from orchestrator.scenario import (
    CaseInsensitive,
    ConfigModel,
    Text,
)

ANTHROPIC_URL = "https://api.anthropic.com"


def _validate_headers(headers: SecretStr) -> SecretStr:
    parse_headers(headers.get_secret_value())
    return headers


class ProviderConfig(ConfigModel):
    """A model endpoint, with the only credentials that may be sent to it."""

    api: Annotated[Literal["anthropic", "openai", "responses", "bedrock", "vertex", "foundry"], CaseInsensitive] = (
        Field("anthropic", description="Anthropic Messages, OpenAI chat completions, OpenAI Responses, or a cloud.")
    )
    url: Text = Field(
        ANTHROPIC_URL,
        description="The endpoint's base URL. `openai` requires it. `responses` and a cloud default to the vendor's.",
    )
    key: SecretStr | None = Field(None, description="The API key. It is sent only to `url`.")
    model: Text | None = Field(None, description="The model for roles that use this provider and name no model.")
    headers: Annotated[SecretStr, AfterValidator(_validate_headers)] | None = Field(
        None, description="Additional HTTP headers, one `Name: value` per line."
    )
    token: SecretStr | None = Field(None, description="For a cloud: a bearer token to use instead of its login.")
    region: Text | None = Field(None, description="For `bedrock` and `vertex`: the region.")
    profile: Text | None = Field(None, description="For `bedrock`: the AWS profile.")
    access_key_id: SecretStr | None = Field(None, description="For `bedrock`: the id of an AWS access key.")
    secret_access_key: SecretStr | None = Field(None, description="For `bedrock`: that key's secret.")
    session_token: SecretStr | None = Field(None, description="For `bedrock`: that key's session token.")
    project: Text | None = Field(None, description="For `vertex`: the Google Cloud project's id.")
    credentials_file: Text | None = Field(
        None, description="For `vertex`: the path of a service account's or a user's key file."
    )
    resource: Text | None = Field(None, description="For `foundry`: the Azure resource's name.")

    @model_validator(mode="before")
    @classmethod
    def _add_default_url(cls, data: Any) -> Any:
        if isinstance(data, dict) and "url" not in data:
            api, region, resource = (str(data.get(name, "")).strip().lower() for name in ("api", "region", "resource"))
            return data | {"url": _build_default_url(api, region, resource)}
        return data

    @property
    def is_cloud(self) -> bool:
        return self.api in CLOUD_PLATFORMS

    def get_value(self, field_name: str) -> str | None:
        """Return the value of `field_name` as plain text, even if it is a secret."""
        value: SecretStr | str | None = getattr(self, field_name)
        return value.get_secret_value() if isinstance(value, SecretStr) else value

    def list_secrets(self) -> list[str]:
        """Return the value of each secret field that is set."""
        return [value.get_secret_value() for _, value in self if isinstance(value, SecretStr)]


def _build_default_url(api: str, region: str, resource: str) -> str:
    """Return the vendor's own URL for `api`. Model resolution checks `region` and `resource` before it is used."""
    match api:
        case "responses":
            return "https://api.openai.com/v1"
        case "bedrock":
            return f"https://bedrock-runtime.{region}.amazonaws.com"
        case "vertex" if region == "global":
            return "https://aiplatform.googleapis.com/v1"
        case "vertex" if region in ("us", "eu"):
            return f"https://aiplatform.{region}.rep.googleapis.com/v1"
        case "vertex":
            return f"https://{region}-aiplatform.googleapis.com/v1"
        case "foundry":
            return f"https://{resource}.services.ai.azure.com/anthropic"
    return ANTHROPIC_URL


class ModelPrice(ConfigModel):
    """The prices of one model, in US dollars per million tokens."""

    input: float = Field(ge=0, description="US dollars per million uncached input tokens.")
    output: float = Field(ge=0, description="US dollars per million output tokens, including reasoning tokens.")
    cache_read: float | None = Field(
        None, ge=0, description="US dollars per million tokens read from the cache. Default: `input`."
    )
    cache_write: float | None = Field(
        None, ge=0, description="US dollars per million tokens written to the cache. Default: `input`."
    )
