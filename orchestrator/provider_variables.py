"""Maps Claude Code's environment variables to the fields of a provider, for Anthropic's API and for each cloud."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from orchestrator.errors import InvalidInputError

HEADERS_VARIABLE = "ANTHROPIC_CUSTOM_HEADERS"

_HEADER_PATTERN = re.compile(r"([\w!#$%&'*+.^`|~-]+)[ \t]*:[ \t]*([\t -~]*)", re.ASCII)
_SWITCH_VALUES = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(("", "0", "false", "no", "off"), False)


class CloudPlatform(NamedTuple):
    """The variables with which Claude Code selects and configures one cloud."""

    switch_variable: str
    skip_auth_variable: str
    variables_by_field: Mapping[str, tuple[str, ...]]
    """The variables that set each field of a provider, highest precedence first."""
    credential_prefixes: tuple[str, ...]
    """The prefixes of the variables that the cloud's own credential chain reads."""


CLOUD_PLATFORMS = {
    "bedrock": CloudPlatform(
        "CLAUDE_CODE_USE_BEDROCK",
        "CLAUDE_CODE_SKIP_BEDROCK_AUTH",
        {
            "url": ("ANTHROPIC_BEDROCK_BASE_URL",),
            "token": ("AWS_BEARER_TOKEN_BEDROCK",),
            "region": ("AWS_REGION", "AWS_DEFAULT_REGION"),
            "profile": ("AWS_PROFILE",),
            "access_key_id": ("AWS_ACCESS_KEY_ID",),
            "secret_access_key": ("AWS_SECRET_ACCESS_KEY",),
            "session_token": ("AWS_SESSION_TOKEN",),
        },
        ("AWS_",),
    ),
    "vertex": CloudPlatform(
        "CLAUDE_CODE_USE_VERTEX",
        "CLAUDE_CODE_SKIP_VERTEX_AUTH",
        {
            "url": ("ANTHROPIC_VERTEX_BASE_URL",),
            "region": ("CLOUD_ML_REGION",),
            "project": ("ANTHROPIC_VERTEX_PROJECT_ID", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT"),
            "credentials_file": ("GOOGLE_APPLICATION_CREDENTIALS",),
        },
        ("GOOGLE_", "CLOUDSDK_", "GCE_"),
    ),
    "foundry": CloudPlatform(
        "CLAUDE_CODE_USE_FOUNDRY",
        "CLAUDE_CODE_SKIP_FOUNDRY_AUTH",
        {
            "url": ("ANTHROPIC_FOUNDRY_BASE_URL",),
            "key": ("ANTHROPIC_FOUNDRY_API_KEY",),
            "token": ("ANTHROPIC_FOUNDRY_AUTH_TOKEN",),
            "resource": ("ANTHROPIC_FOUNDRY_RESOURCE",),
        },
        ("AZURE_", "IDENTITY_", "MSI_"),
    ),
}
"""By the value of a provider's `api`."""


def read_provider_fields(variables: Mapping[str, str], cloud_variables: Mapping[str, str]) -> dict[str, str] | None:
    """Return the fields of the provider that one source defines, or None if it defines none.

    Args:
        variables: The variables of that source.
        cloud_variables: Those of all sources. They configure a cloud that `variables` selects, as in Claude Code.
    """
    if api := _find_selected_cloud(variables, cloud_variables):
        return _read_cloud_fields(api, cloud_variables)
    fields = _read_fields(
        variables, {"url": ("ANTHROPIC_BASE_URL",), "key": ("ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY")}
    )
    return fields or None


def get_variable_name(api: str, field_name: str) -> str:
    """Return the variable that sets `field_name` for a default provider with `api`."""
    if api in CLOUD_PLATFORMS:
        return CLOUD_PLATFORMS[api].variables_by_field.get(field_name, ("ANTHROPIC_AUTH_TOKEN",))[0]
    return "ANTHROPIC_BASE_URL" if field_name == "url" else "ANTHROPIC_API_KEY or ANTHROPIC_AUTH_TOKEN"


def read_headers_variable(variables: Mapping[str, str]) -> str:
    """Return the value of HEADERS_VARIABLE in `variables`. Raise InvalidInputError if it is malformed."""
    text = variables.get(HEADERS_VARIABLE, "").strip()
    try:
        parse_headers(text)
    except ValueError as error:
        raise InvalidInputError(f"{HEADERS_VARIABLE}: {error}") from None
    return text


def parse_headers(text: str) -> dict[str, str]:
    """Parse lines of the form `Name: value`, with the names in lower case. Raise ValueError for any other line."""
    headers = {}
    for line_number, line in enumerate(text.splitlines(), 1):
        if match := _HEADER_PATTERN.fullmatch(line.strip()):
            headers[match[1].lower()] = match[2]
        elif line.strip():
            # The message omits the line, which may hold a credential.
            raise ValueError(f"line {line_number} does not have the form `Name: value`, in ASCII.")
    return headers


def _find_selected_cloud(variables: Mapping[str, str], cloud_variables: Mapping[str, str]) -> str | None:
    apis = [
        api
        for api, platform in CLOUD_PLATFORMS.items()
        if _read_switch(variables, platform.switch_variable) and _read_switch(cloud_variables, platform.switch_variable)
    ]
    if len(apis) > 1:
        names = " and ".join(CLOUD_PLATFORMS[api].switch_variable for api in apis)
        raise InvalidInputError(f"{names} are set. Set only one of them.")
    return apis[0] if apis else None


def _read_cloud_fields(api: str, variables: Mapping[str, str]) -> dict[str, str]:
    platform = CLOUD_PLATFORMS[api]
    fields = {"api": api} | _read_fields(variables, platform.variables_by_field)
    if headers := read_headers_variable(variables):
        fields["headers"] = headers
    if _read_switch(variables, platform.skip_auth_variable) and not fields.keys() & {"key", "token"}:
        # A gateway holds the cloud's credentials. With a token, the SDK does not look for any.
        custom_token = parse_headers(headers).get("authorization", "").removeprefix("Bearer ")
        fields["token"] = custom_token or variables.get("ANTHROPIC_AUTH_TOKEN", "").strip() or "none"
    return fields


def _read_fields(variables: Mapping[str, str], variables_by_field: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    fields = {}
    for field_name, variable_names in variables_by_field.items():
        values = (variables.get(name, "").strip() for name in variable_names)
        if value := next(filter(None, values), None):
            fields[field_name] = value
    return fields


def _read_switch(variables: Mapping[str, str], name: str) -> bool:
    value = variables.get(name, "")
    try:
        return _SWITCH_VALUES[value.strip().lower()]
    except KeyError:
        raise InvalidInputError(f"{name}: {value!r} is not a boolean. Use 1 or 0.") from None
