"""Every YAML file is read with time and memory in proportion to its size, whatever its aliases expand to."""

import resource
import subprocess
import tracemalloc

import pytest

from orchestrator import api, roles, settings
from orchestrator.errors import InvalidInputError
from orchestrator.yaml_loader import load_yaml_data
from tests.harness.command import CLI_PATH

LONG_TEXT = "x" * 500_000
CHARACTER_LIMIT = "limit of 2,000,000 characters"
VALUE_LIMIT = "limit of 100,000 keys and values"
DEPTH_LIMIT = "limit of 50 levels"


def build_alias_chain(first_value, template, length):
    """Return `length` anchored entries. In `template`, ALIAS stands for the entry before."""
    lines = [f"a0: &a0 {first_value}"]
    lines += (f"a{index}: &a{index} {template.replace('ALIAS', f'*a{index - 1}')}" for index in range(1, length))
    return "\n".join(lines) + "\n"


EXPANDING_FILES = {
    "text": (f"goal: &t {LONG_TEXT}\ngate: [{'*t,' * 20_000}]\n", CHARACTER_LIMIT),
    "keys": (f"goal: &t {LONG_TEXT}\ngate: [{'{*t : a},' * 20_000}]\n", CHARACTER_LIMIT),
    "nested": (build_alias_chain("[]", "[ALIAS, ALIAS, ALIAS]", 40), VALUE_LIMIT),
    "collection-keys": (build_alias_chain("[]", "{? [ALIAS, ALIAS] : a}", 20), VALUE_LIMIT),
    "merge-keys": (build_alias_chain("{k: v}", "{<<: [ALIAS, ALIAS, ALIAS]}", 20), VALUE_LIMIT),
    "deep": (build_alias_chain("[]", "[ALIAS]", 2000), DEPTH_LIMIT),
    "recursive": ("a: &a [*a]\n", DEPTH_LIMIT),
}


def load_scenario(directory, text):
    (directory / "scenario.yaml").write_text(text)
    api.load_scenario(directory / "scenario.yaml")


def load_settings(directory, text):
    (settings.load_settings().ensure_directory() / "settings.yaml").write_text(text)
    settings.load_settings()


def load_role(directory, text):
    (directory / "roles").mkdir()
    (directory / "roles/extra.md").write_text(f"---\n{text}---\nA prompt.\n")
    roles.load_roles(directory)


def load_script(directory, text):
    (directory / "replies.yaml").write_text(text)
    return load_yaml_data(directory / "replies.yaml")


@pytest.mark.parametrize("load_file", [load_scenario, load_settings, load_role, load_script])
@pytest.mark.parametrize("name", EXPANDING_FILES)
def test_expanding_file_is_refused_in_bounded_memory(tmp_path, exit_stack, load_file, name):
    text, expected_message = EXPANDING_FILES[name]
    tracemalloc.start()
    exit_stack.callback(tracemalloc.stop)

    with pytest.raises(InvalidInputError, match=rf"line \d+: .*{expected_message}"):
        load_file(tmp_path, text)

    _, peak_bytes = tracemalloc.get_traced_memory()
    assert peak_bytes < 20_000_000


def test_submit_refuses_expanding_scenario_under_memory_limit(tmp_path):
    (tmp_path / "scenario.yaml").write_text(EXPANDING_FILES["text"][0])

    completed = subprocess.run(
        [CLI_PATH, "submit", tmp_path / "scenario.yaml"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000, 1_500_000_000)),
    )

    assert completed.returncode == 2
    assert CHARACTER_LIMIT in completed.stderr


def test_scenario_with_anchors_loads(tmp_path):
    text = "goal: x\ngate: y\nprotect: &paths [a, b]\nmodels: {solo: &m {model: big}, critic: *m}\neditable: *paths\n"
    (tmp_path / "scenario.yaml").write_text(text)

    scenario = api.load_scenario(tmp_path / "scenario.yaml")

    assert scenario.editable == ("a", "b")
    assert scenario.models["critic"].model == "big"


def test_script_with_merge_key_loads(tmp_path):
    data = load_script(tmp_path, "- &first {role: solo, round: 1}\n- {<<: *first, round: 2}\n")

    assert data == [{"role": "solo", "round": 1}, {"role": "solo", "round": 2}]


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        pytest.param("- " + "1:" * 400_000 + "1\n", "limit of 1,000 characters", id="base-60"),
        pytest.param("[" * 900, DEPTH_LIMIT, id="deep"),
        pytest.param("- 2026-13-01\n", "invalid value", id="date"),
    ],
)
def test_unusable_script_is_refused(tmp_path, text, expected_message):
    with pytest.raises(InvalidInputError, match=expected_message):
        load_script(tmp_path, text)


def test_collection_as_key_is_refused(tmp_path):
    with pytest.raises(InvalidInputError, match="line 2: a key must be text"):
        load_scenario(tmp_path, "goal: x\n[a, b]: c\n")
