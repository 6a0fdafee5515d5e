"""The fields of the settings, and the environment variables that set them."""

import secrets
from pathlib import Path
from typing import Annotated

from pydantic import (
    AliasChoices,
    AliasGenerator,
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
)

from orchestrator.errors import InfrastructureError
from orchestrator.scenario import (
    CaseInsensitive,
    Effort,
    Isolation,
    Models,
    SandboxConfig,
    Seconds,
    Switch,
    Texts,
)
from orchestrator.settings.providers import ModelPrice, ProviderConfig

VARIABLE_PREFIX = "ORCHESTRATOR_"
_HOME_ID_FILE_NAME = "id"


def _build_variable_alias(field_name: str) -> AliasChoices:
    return AliasChoices(f"{VARIABLE_PREFIX}{field_name.upper()}")


class Settings(BaseModel):
    """The settings of one process. The constructor reads no source; `load_settings` does.

    A field's name is its key in settings.yaml. Its aliases are its environment variables: by default,
    ORCHESTRATOR_<NAME>.
    """

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        alias_generator=AliasGenerator(validation_alias=_build_variable_alias),
        validate_by_name=True,
        loc_by_alias=False,
        validate_default=True,
        str_strip_whitespace=True,
        defer_build=True,
    )

    home: Path = Field(description="The state directory. It can be set only in the environment.")
    redis_url: SecretStr | None = Field(
        None, description="The URL of a cluster's Redis. If it is unset, a private Redis is started."
    )
    searxng_url: str | None = Field(None, description="The URL of a SearXNG server for the `Search` tool.")
    providers: dict[str, ProviderConfig] = Field(
        {}, description="Model endpoints by name. Roles that name no provider use `default`."
    )
    models: Models = Field({}, description="The model for each role, or for the tiers `main` and `light`.")
    prices: dict[str, ModelPrice] = Field({}, description="Prices by model name, in US dollars per million tokens.")
    model: str | None = Field(
        None,
        validation_alias=AliasChoices(
            "ANTHROPIC_MODEL", "ANTHROPIC_DEFAULT_OPUS_MODEL", "ANTHROPIC_DEFAULT_SONNET_MODEL"
        ),
        description="The model of the `main` tier.",
    )
    light_model: str | None = Field(
        None,
        validation_alias=AliasChoices("CLAUDE_CODE_SUBAGENT_MODEL", "ANTHROPIC_DEFAULT_HAIKU_MODEL"),
        description="The model of the `light` tier, which runs subagents and summarizes searches.",
    )
    opus_model: str | None = Field(
        None,
        validation_alias=AliasChoices("ANTHROPIC_DEFAULT_OPUS_MODEL"),
        description="The model for the alias `opus` at the default provider.",
    )
    sonnet_model: str | None = Field(
        None,
        validation_alias=AliasChoices("ANTHROPIC_DEFAULT_SONNET_MODEL"),
        description="The model for the alias `sonnet` at the default provider.",
    )
    haiku_model: str | None = Field(
        None,
        validation_alias=AliasChoices("ANTHROPIC_DEFAULT_HAIKU_MODEL"),
        description="The model for the alias `haiku` at the default provider.",
    )
    timeout_ms: int = Field(
        600_000,
        gt=0,
        validation_alias=AliasChoices("API_TIMEOUT_MS"),
        description="How long a model endpoint may send no data, in milliseconds.",
    )
    max_tokens: int = Field(
        32_000,
        gt=0,
        validation_alias=AliasChoices("ANTHROPIC_MAX_TOKENS"),
        description="The maximum number of output tokens in one model response.",
    )
    effort: Effort = Field(
        None,
        validation_alias=AliasChoices("CLAUDE_CODE_EFFORT_LEVEL"),
        description="The reasoning effort for roles that have none of their own.",
    )
    compact_at: int | None = Field(
        None,
        gt=0,
        validation_alias=AliasChoices("CONTEXT_COMPACT_THRESHOLD_TOKENS"),
        description="The size at which a conversation is compacted, in tokens.",
    )
    window: int | None = Field(
        None,
        gt=0,
        validation_alias=AliasChoices("CLAUDE_CODE_AUTO_COMPACT_WINDOW"),
        description="The size of the model's context window, in tokens.",
    )
    cache_refresh: Seconds = Field(
        270, description="The interval at which an idle prompt cache is refreshed, in seconds. 300 or more disables it."
    )
    keep_recent: int = Field(
        10,
        ge=0,
        validation_alias=AliasChoices("CONTEXT_KEEP_RECENT_MESSAGES"),
        description="The number of recent messages that compaction keeps.",
    )
    permission_mode: Annotated[str, CaseInsensitive] = Field(
        "default",
        validation_alias=AliasChoices("CLOSED_LOOP_PERMISSION_MODE"),
        description="The permission mode in which `chat` starts.",
    )
    isolation: Annotated[Isolation, CaseInsensitive] = Field(
        "full", description="`files` accepts a weaker sandbox, on a host that has no user namespaces."
    )
    chat_sandbox: SandboxConfig = Field(
        default_factory=SandboxConfig, description="Additional access for the commands of `chat`, and their limits."
    )
    lease: Seconds = Field(
        10, description="The time without a heartbeat after which a worker loses its steps, in seconds."
    )
    idle: Seconds = Field(300, description="The idle time after which the private Redis and workers exit, in seconds.")
    keep: Seconds = Field(
        7 * 86400, description="How long the journals and transcript of an ended run are kept, in seconds."
    )
    chromium: str | None = Field(
        None, description="The browser executable, if it is not on PATH, or `none` for projects without a web page."
    )
    claude: str | None = Field(None, description="The Claude Code executable, if it is not on PATH.")
    big_goal: str = Field("", description="Your long-term goal, which is passed to the brainstormer.")
    projects: Path = Field(Path("~/projects"), description="The directory in which the dashboard creates projects.")
    sprint_tries: int | None = Field(
        None, ge=1, description="The maximum number of tries per sprint, if the scenario does not set `rounds`."
    )
    sound: Switch = Field(default=True, description="Whether the dashboard's notifications play a sound.")
    notify: Texts = Field((), description="Apprise URLs that are notified when a run ends or needs your attention.")
    flower_port: int = Field(5555, description="The TCP port on which `flower` listens.")
    telegram_token: SecretStr | None = Field(None, description="The Telegram bot's token.")
    telegram_chats: Texts = Field((), description="The ids of the only Telegram chats that the bot answers.")
    telegram_scenarios: Path | None = Field(None, description="The directory of the scenarios that the bot may submit.")
    telegram_url: str = Field("https://api.telegram.org", description="The URL of the Telegram Bot API server.")

    @property
    def home_id(self) -> str:
        """The id that distinguishes this state directory from all others, or "" if it has not been created."""
        try:
            return (self.home / _HOME_ID_FILE_NAME).read_text()
        except FileNotFoundError, NotADirectoryError:
            return ""

    def ensure_home_id(self) -> str:
        """Create the state directory if it is missing, and return its id."""
        self.ensure_directory()
        return self.home_id

    def ensure_directory(self, *parts: str) -> Path:
        """Return the state directory, or its subdirectory `parts`, and create it if it is missing."""
        if not (self.home / _HOME_ID_FILE_NAME).exists():
            _create_state_directory(self.home)
        directory = self.home.joinpath(*parts)
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        return directory


def get_variable_names(field_name: str) -> list[str]:
    """Return the environment variables that set `field_name`, highest precedence first."""
    alias = Settings.model_fields[field_name].validation_alias
    assert isinstance(alias, AliasChoices)
    return [str(choice) for choice in alias.choices]


def _create_state_directory(home: Path) -> None:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        (home / ".gitignore").write_text("*\n")
    except OSError as error:
        raise InfrastructureError(
            f"Can't create the state directory {home}: {error.strerror}. Set ORCHESTRATOR_HOME to a writable directory."
        ) from error
    home_id = secrets.token_hex(8)
    temporary_path = home / f"{_HOME_ID_FILE_NAME}.{home_id}"
    temporary_path.write_text(home_id)
    try:
        (home / _HOME_ID_FILE_NAME).hardlink_to(temporary_path)
    except FileExistsError:
        pass  # Another process created the id first.
    finally:
        temporary_path.unlink()
