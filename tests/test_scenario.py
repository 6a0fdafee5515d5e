"""Loading and validating a scenario file."""

from typing import get_args

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from orchestrator import api
from orchestrator.flows.modes import MODES
from orchestrator.scenario import Mode, Scenario
from orchestrator.yaml_loader import parse_yaml
from tests.harness import run_cli

SCENARIO_TEXT = (
    "goal: Fix it.\nmode: team\ngate:\n  - test: pytest -q\n  - command: true\nbudget: {time: 90m}\nsearch: off\n"
)


@pytest.fixture
def load_scenario(tmp_path):
    def load_content(content, **overrides):
        (tmp_path / "s.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return api.load_scenario(tmp_path / "s.yaml", **overrides)

    return load_content


def test_minimal_scenario_gets_defaults(load_scenario, tmp_path):
    scenario = load_scenario("goal: Fix it.\ngate: pytest -q\n")

    assert (scenario.repo, scenario.mode, scenario.rounds, scenario.attempts) == (str(tmp_path), "solo", 20, 1)
    assert [(check.kind, check.command_line) for check in scenario.gate] == [("test", "pytest -q")]
    assert (scenario.budget.usd, scenario.budget.tokens, scenario.budget.time) == (20, 100_000_000, 12 * 3600)
    assert scenario.sandbox.network == "packages"


@pytest.mark.parametrize(
    ("text", "key", "expected_value"),
    [
        ("network: ' Packages '", "network", "packages"),
        ("network: ON", "network", True),
        ("network: off", "network", False),
        ("network: Example.test", "network", ("example.test",)),
        ("network: ['*.example.test', 'db.test:5432']", "network", ("*.example.test", "db.test:5432")),
        ("ports: 5432", "ports", (5432,)),
        ("memory: 8 gb", "memory", 8_000_000_000),
        ("memory: 1GiB", "memory", 1 << 30),
    ],
)
def test_sandbox_value_forms(load_scenario, text, key, expected_value):
    scenario = load_scenario(f"goal: x\ngate: none\nsandbox:\n  {text}\n")

    assert getattr(scenario.sandbox, key) == expected_value
    assert Scenario.model_validate_json(scenario.model_dump_json()).sandbox == scenario.sandbox


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("network: package", "not packages, on, off or a list of hosts"),
        ("network: ['https://example.test/path']", "is not a host"),
        ("network: ['example.test:70000']", "is not a host"),
        ("network: [localhost]", "'ports'"),
        ("ports: [0]", "ports"),
        ("memory: 8", "Use a form like 500MB"),
        ("memory: plenty", "Use a form like 500MB"),
    ],
)
def test_invalid_sandbox_value_is_explained(load_scenario, text, expected_message):
    with pytest.raises(api.InvalidInputError, match=expected_message):
        load_scenario(f"goal: x\ngate: none\nsandbox:\n  {text}\n")


def test_every_mode_has_definition():
    assert set(get_args(Mode)) == MODES.keys()


@pytest.mark.parametrize("mode", MODES)
def test_mode_without_gate_is_verified_only_by_evaluator(mode):
    assert Scenario(goal="x", gate="none", mode=mode).unverified != MODES[mode].builds_app


def test_overrides_replace_file_values(load_scenario):
    scenario = load_scenario(SCENARIO_TEXT, mode="solo", rounds=3)

    assert (scenario.mode, scenario.rounds, scenario.budget.time, scenario.search) == ("solo", 3, 5400, False)


def test_invalid_override_is_reported_without_location(load_scenario):
    with pytest.raises(api.InvalidInputError, match=r"^mode: 'taem' is not allowed"):
        load_scenario(SCENARIO_TEXT, mode="taem")


@pytest.mark.parametrize(
    "content",
    [
        SCENARIO_TEXT.encode("utf-8-sig"),
        SCENARIO_TEXT.encode("utf-16"),
        SCENARIO_TEXT.replace("\n", "\r\n"),
        SCENARIO_TEXT.replace("\n", "  \n\n"),
        SCENARIO_TEXT.replace("\n", "\t\n"),
        SCENARIO_TEXT.replace("goal", "Goal").replace("team", "TEAM").replace("off", "Off"),
        f"---\n{SCENARIO_TEXT}setup:\n",
        SCENARIO_TEXT.replace("it.", "it. # a comment")
        .replace("gate:", "gate: #another")
        .replace("team", "'team' #more"),
    ],
)
def test_file_formatting_is_normalized(load_scenario, content):
    assert load_scenario(content) == load_scenario(SCENARIO_TEXT)


@pytest.mark.parametrize(
    ("content", "expected_message"),
    [
        ("goal: x\ngate: y\nround: 3\n", "line 3: round: unknown key. Did you mean 'rounds'?"),
        ("goal: x\ngate:\n  - tset: y\n", "line 3: gate.tset: unknown key. Did you mean 'test'?"),
        ("goal: x\ngate: y\nmode: teem\n", "line 3: mode: 'teem' is not allowed. Did you mean 'team'?"),
        ("goal: x\ngate: y\nrounds: 0\n", "line 3: rounds: Input should be greater than or equal to 1"),
        ("goal: x\ngate: y\nbudget:\n  time: soon\n", "line 4: budget.time: 'soon' is not a duration"),
        ("goal: x\ngate: y\ngoal: z\n", "line 3: duplicate key 'goal'"),
        ("goal: x\n", "gate: this key is required"),
        ("goal: x\ngate: []\n", "line 2: gate: it has no check"),
        ("goal: x\ngate: [{benchmark: b, metric: m}]\n", "a metric needs 'better"),
        ("goal: [x\n", "not valid YAML"),
        ("gate: y\ngoal: Fix café bug #12\n", "line 2: not valid YAML: all from '#' on would be dropped"),
        ("goal: x\ngate:\n  - command: ! grep TODO a\n", "line 3: not valid YAML: the '!' would be dropped"),
        ("goal: Fix: it\n", "quote any text that holds ': '"),
        ("goal: x\ngate:\n\t- test: y\n", "not tabs"),
        ("```yaml\ngoal: x\n```\n", "Remove the ``` lines"),
        ("goal: x\ntest: y\n", "line 2: test: unknown key. Choose from: goal,"),
        ("goal: x\ngate: y\nbudget: 5\n", "line 3: budget: expected 'key: value' pairs, not '5'"),
        ("goal: x\ngate: y\nsandbox: of\n", "line 3: sandbox: expected on or off, not 'of'"),
        ("a: &a [*a]\n", "levels"),
        pytest.param("a: " + "[" * 500_000, "not valid YAML", id="deep"),
        pytest.param("#" * 2_000_000, "larger than the limit", id="huge"),
    ],
)
def test_invalid_file_is_rejected_with_location(load_scenario, content, expected_message):
    with pytest.raises(api.InvalidInputError) as raised:
        load_scenario(content)

    assert expected_message in str(raised.value)


KEYS = st.sampled_from([*Scenario.model_fields, "test", "benchmark", "usd", "time", "read", "model", "start"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.sampled_from(["none", "off"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


@given(st.dictionaries(KEYS, VALUES, max_size=2))
def test_any_accepted_file_survives_serialization(keys):
    try:
        scenario = parse_yaml(Scenario, yaml.safe_dump({"goal": "x", "gate": "y"} | keys), "s.yaml", {})
    except api.InvalidInputError as error:
        assert str(error).startswith("s.yaml")
    else:
        assert Scenario.model_validate_json(scenario.model_dump_json()) == scenario


def test_tasks_get_ids_and_ignore_letter_case(load_scenario):
    text = "\ufeffgate: x\r\nTasks:\r\n  - First. \r\n  - {ID: Docs, goal: Second., after: 1}\r\n  - {goal: Third., after: [' docs', 1]}\r\n"

    scenario = load_scenario(text)

    assert [(task.id, task.goal, task.after) for task in scenario.tasks] == [
        ("1", "First.", ()),
        ("Docs", "Second.", ("1",)),
        ("3", "Third.", ("Docs", "1")),
    ]
    assert Scenario.model_validate_json(scenario.model_dump_json()) == scenario


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("tasks: [{goal: a, after: 2}, {goal: b, after: 1}]", "line 2: tasks: `after` has a cycle: 1 after 2 after 1"),
        ("tasks: [{id: docs, goal: a}, {goal: b, after: doc}]", "no task has that id. Did you mean 'docs'?"),
        ("tasks: [{id: 2, goal: a}, b]", "two tasks have the id '2'"),
        (f"tasks: [{'a, ' * 1001}]", "1,001 tasks, which exceeds the limit of 1,000"),
        ("tasks:\n- Fix the bug: it crashes", "task 1 has no `goal`. If it is text that holds ': ', quote it"),
        ("tasks: []", "at least one entry in `tasks`"),
        ("tasks: [a]\ngoal: b", "either `goal` or `tasks`"),
        ("tasks: [a]\nmode: evolve", "needs solo or team mode"),
        ("tasks: [{goal: a, gate: b}]", "unknown key"),
        ("goal: a\nparallel: 3", "`parallel` needs `tasks`"),
    ],
    ids=lambda text: text[:30],
)
def test_invalid_backlog_is_explained(load_scenario, text, expected_message):
    with pytest.raises(api.InvalidInputError) as error:
        load_scenario(f"gate: x\n{text}\n")

    assert expected_message in str(error.value)


def test_help_names_every_mode():
    help_text = run_cli("submit", "--help").stdout

    assert [mode for mode in MODES if mode not in help_text] == []
