"""The sources of settings, their precedence, and saving."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from orchestrator import settings
from orchestrator.errors import InvalidInputError


def write_claude_code_variables(home, **env):
    (home / ".claude").mkdir()
    (home / ".claude/settings.json").write_text(json.dumps({"env": env}))


def load_default_endpoint():
    provider = settings.load_settings().providers["default"]
    return provider.url, provider.key and provider.key.get_secret_value()


def write_settings_file(text):
    (settings.load_settings().ensure_directory() / "settings.yaml").write_text(text)


def test_claude_code_variables_are_read(home):
    write_claude_code_variables(home, ANTHROPIC_MODEL="claude-code", ANTHROPIC_MAX_TOKENS=100)

    loaded_settings = settings.load_settings()

    assert (loaded_settings.model, loaded_settings.max_tokens) == ("claude-code", 100)


@pytest.mark.parametrize(
    ("variables", "expected_model"),
    [
        ({}, "file"),
        ({"ANTHROPIC_DEFAULT_SONNET_MODEL": "sonnet"}, "sonnet"),
        ({"ANTHROPIC_DEFAULT_SONNET_MODEL": "sonnet", "ANTHROPIC_MODEL": "main"}, "main"),
        ({"ANTHROPIC_DEFAULT_SONNET_MODEL": "sonnet", "ANTHROPIC_MODEL": " "}, "sonnet"),
        ({"ORCHESTRATOR_MODEL": "undocumented", "model": "bare", "anthropic_model": "lower"}, "file"),
    ],
)
def test_source_precedence(home, variables, expected_model):
    write_claude_code_variables(home, ANTHROPIC_MODEL="claude-code")
    settings.save_settings(model="file")
    os.environ.update(variables)

    assert settings.load_settings().model == expected_model


def test_list_variable_is_not_parsed_as_json():
    os.environ["ORCHESTRATOR_TELEGRAM_CHATS"] = "123"

    assert settings.load_settings().telegram_chats == ("123",)


def test_home_is_resolved(tmp_path):
    os.environ["ORCHESTRATOR_HOME"] = f"{tmp_path}/other/../state"

    assert settings.load_settings().home == tmp_path / "state"


def test_constructor_reads_no_source(home):
    os.environ["ANTHROPIC_MODEL"] = "main"

    assert settings.Settings(home=home).model is None


def test_key_goes_only_to_url_of_its_source(home):
    write_claude_code_variables(home, ANTHROPIC_BASE_URL="http://localhost:1", ANTHROPIC_AUTH_TOKEN="gateway")
    assert load_default_endpoint() == ("http://localhost:1", "gateway")
    settings.save_settings(providers={"default": {"key": "saved"}})
    assert load_default_endpoint() == (settings.ANTHROPIC_URL, "saved")
    os.environ["ANTHROPIC_BASE_URL"] = "http://localhost:2"
    assert load_default_endpoint() == ("http://localhost:2", None)


def test_later_source_supplies_key_for_same_url():
    settings.save_settings(providers={"default": {"url": "http://localhost:1", "key": "saved"}})
    os.environ["ANTHROPIC_BASE_URL"] = "http://localhost:1/"

    assert load_default_endpoint() == ("http://localhost:1", "saved")


def test_reading_home_id_creates_no_directory():
    loaded_settings = settings.load_settings()

    assert loaded_settings.home_id == ""
    assert not loaded_settings.home.exists()


def test_home_id_is_stable():
    assert settings.load_settings().ensure_home_id() == settings.load_settings().home_id != ""


def test_saved_file_is_private():
    settings.save_settings(big_goal="Ship it")

    assert (settings.load_settings().home / "settings.yaml").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("key", ["sprint_tries", "unknown"])
def test_invalid_change_is_not_saved(key):
    settings.save_settings(big_goal="Ship it")

    with pytest.raises(InvalidInputError, match=key):
        settings.save_settings(**{key: "many"})

    assert settings.read_saved_settings() == {"big_goal": "Ship it"}


def test_save_changes_only_given_keys():
    path = settings.load_settings().ensure_directory() / "settings.yaml"
    path.write_text("# Mine\nmodels:\n  solo: a\n  # old\n\n# Quiet\nsound: off  # at night\nkeep: 1d")

    settings.save_settings(models={"solo": "b"}, keep=None, big_goal="Go")

    assert path.read_text() == "# Mine\nmodels:\n  solo: b\n  # old\n\n# Quiet\nsound: off  # at night\nbig_goal: Go\n"


def test_save_follows_symbolic_link(tmp_path):
    target = tmp_path / "dotfiles.yaml"
    target.write_text("keep: 1d\n")
    link = settings.load_settings().ensure_directory() / "settings.yaml"
    link.symlink_to(target)

    settings.save_settings(keep="2d")

    assert link.readlink() == target
    assert target.read_text() == "keep: 2d\n"
    assert target.stat().st_mode & 0o777 == 0o600


def test_save_replaces_file_atomically():
    path = settings.load_settings().ensure_directory() / "settings.yaml"
    path.write_text("keep: 1d\n")

    with path.open() as earlier_reader:
        settings.save_settings(keep="2d")

        assert earlier_reader.read() == "keep: 1d\n"


def test_save_names_unwritable_file(tmp_path):
    (settings.load_settings().ensure_directory() / "settings.yaml").symlink_to(tmp_path / "missing/settings.yaml")

    with pytest.raises(InvalidInputError, match=r"Can't write .*settings.yaml"):
        settings.save_settings(keep="2d")


def test_save_refuses_file_too_large_to_load():
    with pytest.raises(InvalidInputError, match="limit of 1,000,000 bytes"):
        settings.save_settings(big_goal="é" * 500_000)

    assert settings.read_saved_settings() == {}


def test_concurrent_updates_are_all_kept():
    roles = [f"role-{index}" for index in range(8)]

    def set_model(role):
        settings.update_settings_file(lambda values: values.setdefault("models", {}).update({role: "model"}))

    with ThreadPoolExecutor(len(roles)) as pool:
        list(pool.map(set_model, roles))

    assert sorted(settings.load_settings().models) == roles


@pytest.mark.parametrize("variable", ["API_TIMEOUT_MS", "ORCHESTRATOR_LEASE", "ORCHESTRATOR_PROVIDERS"])
def test_invalid_variable_is_named(variable):
    write_settings_file("timeout_ms: 5\n")
    os.environ[variable] = "soon"

    with pytest.raises(InvalidInputError, match=f"^{variable}: "):
        settings.load_settings()


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("modles: {}\n", "Did you mean 'models'"),
        ("sound: on\ntimeout_ms: soon\n", "settings.yaml, line 2: timeout_ms: "),
        ("providers:\n  local:\n    api: other\n", "settings.yaml, line 3: providers.local.api: "),
    ],
)
def test_invalid_file_is_rejected_with_location(text, expected_message):
    write_settings_file(text)

    with pytest.raises(InvalidInputError, match=expected_message):
        settings.load_settings()


def test_lowercase_field_name_is_not_a_variable():
    os.environ["ORCHESTRATOR_lease"] = "3"  # noqa: SIM112

    assert settings.load_settings().lease == 10


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CLAUDE_CODE_EFFORT_LEVEL", "hihg"),
        ("CLAUDE_CODE_USE_BEDROCK", "maybe"),
        ("ANTHROPIC_CUSTOM_HEADERS", "X-Team: a\nsecret-with-no-name"),
        ("API_TIMEOUT_MS", "10m"),
    ],
)
@pytest.mark.parametrize("source", ["environment", "claude-code"])
def test_invalid_model_variable_is_named(home, source, name, value):
    if source == "environment":
        os.environ[name] = value
    else:
        write_claude_code_variables(home, **{name: value})

    with pytest.raises(InvalidInputError, match=f"^{name}") as raised:
        settings.load_settings()

    assert "secret" not in str(raised.value)


def test_claude_code_headers_go_only_to_the_url_of_their_source(home):
    write_claude_code_variables(home, ANTHROPIC_BASE_URL="http://localhost:1", ANTHROPIC_CUSTOM_HEADERS="X-Login: a")
    assert settings.load_settings().providers["default"].get_value("headers") == "X-Login: a"

    os.environ["ANTHROPIC_BASE_URL"] = "http://localhost:2"

    assert settings.load_settings().providers["default"].headers is None


def test_cloud_is_configured_from_both_sources(home):
    write_claude_code_variables(home, CLAUDE_CODE_USE_BEDROCK=1, AWS_PROFILE="work", AWS_REGION="us-east-1")
    os.environ["AWS_REGION"] = "eu-west-1"

    provider = settings.load_settings().providers["default"]

    assert (provider.url, provider.profile) == ("https://bedrock-runtime.eu-west-1.amazonaws.com", "work")


@pytest.mark.parametrize(("base_url", "expected_api"), [("", "bedrock"), ("http://localhost:2", "anthropic")])
def test_key_overrides_a_cloud_only_with_a_base_url(home, base_url, expected_api):
    write_claude_code_variables(home, CLAUDE_CODE_USE_BEDROCK=1, AWS_REGION="us-east-1")
    os.environ.update(ANTHROPIC_API_KEY="sk-test", ANTHROPIC_BASE_URL=base_url)

    assert settings.load_settings().providers["default"].api == expected_api


def test_environment_can_deselect_a_cloud(home):
    write_claude_code_variables(home, CLAUDE_CODE_USE_VERTEX=1)
    os.environ["CLAUDE_CODE_USE_VERTEX"] = "0"

    assert settings.load_settings().providers["default"].api == "anthropic"
