"""Converting a CC-Loop configuration."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator import api

CONFIG = """# The search index
PROJECT_DIR="index"
GOAL="Raise the \\"recall\\",
and keep it fast."
MODE="team"
MAX_ROUNDS=12 # or so
MODEL='glm-5.2'
SEARCH_MODEL="step-3.7-flash"
VERIFY_CMD="cd $PROJECT_DIR && python bench.py | grep '\\brecall'"
VERIFY_TYPE="benchmark"
SUCCESS_CRITERIA="recall>=0.9, latency <= 1e2"
"""


@pytest.fixture
def convert_text(tmp_path):
    def write_and_convert(text):
        (tmp_path / "loop.conf").write_bytes(text if isinstance(text, bytes) else text.encode())
        return api.convert_ccloop_config(tmp_path / "loop.conf")

    (tmp_path / "index").mkdir()
    return write_and_convert


@pytest.mark.parametrize(
    "text",
    [
        CONFIG,
        "\ufeff" + CONFIG.replace("\n", "\r\n"),
        CONFIG.replace('MODE="team"', '  export mode = " Team " ').replace('"benchmark"', "BENCHMARK"),
    ],
)
def test_every_key_is_carried_over(convert_text, tmp_path, text):
    scenario = convert_text(text).scenario

    assert scenario.goal == 'Raise the "recall",\nand keep it fast.'
    assert (scenario.repo, scenario.mode, scenario.rounds) == (str(tmp_path / "index"), "team", 12)
    assert {tier: choice.model for tier, choice in scenario.models.items()} == {
        "main": "glm-5.2",
        "light": "step-3.7-flash",
    }
    assert {check.benchmark for check in scenario.gate} == {r"python bench.py | grep '\brecall'"}
    assert [(check.metric, check.better, check.target) for check in scenario.gate] == [
        ("recall", "higher", 0.9),
        ("latency", "lower", 100),
    ]


@pytest.mark.parametrize(
    ("verify_type", "criteria", "expected_gate", "expected_note"),
    [
        ("test", "pass>=85", [{"test": "check"}], "only when no test fails"),
        ("custom", "it looks right", [{"command": "check"}], "'it looks right'"),
        ("benchmark", "", [{"benchmark": "check"}], "wall time"),
        ("none", "", "none", "Not carried over: VERIFY_CMD"),
    ],
)
def test_verify_type_becomes_a_gate(convert_text, verify_type, criteria, expected_gate, expected_note):
    draft = convert_text(f'GOAL=Go\nVERIFY_CMD=check\nVERIFY_TYPE={verify_type}\nSUCCESS_CRITERIA="{criteria}"')

    assert draft.keys["gate"] == expected_gate
    assert expected_note in "\n".join(draft.notes)


def test_shell_code_is_never_run(convert_text, tmp_path):
    command = f"touch {tmp_path}/ran"

    draft = convert_text(f'GOAL="$({command})"\n\n{command}\nPROJECT_DIR=`{command}`\nVERIFY_CMD="{command}"')

    assert not (tmp_path / "ran").exists()
    assert draft.scenario.goal == f"$({command})"
    notes = "\n".join(draft.notes)
    assert "line 3" in notes
    assert "PROJECT_DIR" in notes


def test_values_of_unsupported_keys_are_never_shown(convert_text):
    draft = convert_text("GOAL=Go\nAPI_KEY=hunter2\nVERIFY_CMD=check")

    notes = "\n".join(draft.notes)
    assert "API_KEY" in notes
    assert "hunter2" not in notes + draft.text


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("GOAL=Go\n\nMAX_ROUNDS=many", "line 3: MAX_ROUNDS: 'many'"),
        ("GOAL=Go\nVERIFY_TYPE=tests", "Did you mean 'test'"),
        ("GOAL=Go\nVERIFY_TYPE=custom", "needs a VERIFY_CMD"),
        ('MODE=solo\nGOAL="Never closed', "line 2: GOAL"),
        ("goal: a scenario", "not a CC-Loop configuration"),
        (b"MODE=solo\nGOAL=caf\xe9", "line 2: not UTF-8"),
        ("#" * 100_001, "larger than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_invalid_file_is_rejected(convert_text, text, expected_message):
    with pytest.raises(api.InvalidInputError, match=expected_message):
        convert_text(text)


@given(st.text(st.characters(categories=("L", "N", "P", "S"), include_characters=" \n\\\"'$`#"), min_size=1))
def test_shell_quoted_goal_round_trips(convert_text, goal):
    quoted_goal = "".join(f"\\{character}" if character in '\\"$`' else character for character in goal)

    draft = convert_text(f'GOAL="{quoted_goal}"\nVERIFY_TYPE="none"\n')

    assert not goal.strip() or draft.scenario.goal == goal.strip()


@given(st.lists(st.sampled_from([*CONFIG.replace("=", "= ").split(" "), *"\n\"'\\~$\0", "x" * 300]), max_size=30))
def test_any_file_converts_or_is_rejected(convert_text, fragments):
    with suppress(api.InvalidInputError):
        assert convert_text("".join(fragments)).scenario.goal
