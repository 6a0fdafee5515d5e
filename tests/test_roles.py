"""The built-in roles, and the user's own."""

import pytest

from orchestrator import roles
from orchestrator.errors import InvalidInputError

AUDITOR_TEXT = "---\ntools: [Read, Grep]\nresult: [verdict]\n---\nAudit.\nTwice.\n"


@pytest.fixture
def load_with_role_file(tmp_path):
    def load_roles(name, text):
        (tmp_path / "roles").mkdir(exist_ok=True)
        (tmp_path / "roles" / name).write_bytes(text.encode())
        return roles.load_roles(tmp_path)

    return load_roles


@pytest.fixture(scope="module")
def builtin_roles():
    return roles.load_builtin_roles()


@pytest.fixture(scope="module")
def team(builtin_roles):
    return {name: role for name, role in builtin_roles.items() if role.team}


def test_builtin_team_members(team):
    assert team.keys() == {"builder", "critic", "tester", "reviewer", "innovator", "searcher"}


def test_team_members_that_can_edit(team):
    assert {name for name, role in team.items() if role.can_edit} == {"builder", "tester"}


def test_team_members_that_must_search(team):
    assert {name for name, role in team.items() if role.must_search} == {"innovator"}


def test_working_roles_have_web_tools(builtin_roles, team):
    assert all({"Search", "Fetch"} <= set(role.tools) for role in (*team.values(), builtin_roles["solo"]))


def test_planner_has_restricted_tools(builtin_roles):
    assert not {"Search", "Fetch", "Agent", "Write", "Edit"} & set(builtin_roles["planner"].tools)


def test_searcher_uses_light_tier(team):
    assert team["searcher"].model == "light"


def test_new_role_joins_team(load_with_role_file):
    role = load_with_role_file("auditor.md", AUDITOR_TEXT)["auditor"]

    assert (role.team, role.can_edit) == (True, False)


def test_role_file_formatting_is_normalized(load_with_role_file):
    irregular_text = "\ufeff\r\n---\r\nTools: read, GREP \r\nresult: Verdict\r\n---\r\nAudit.\r\nTwice."

    assert load_with_role_file("auditor.md", irregular_text) == load_with_role_file("auditor.md", AUDITOR_TEXT)


@pytest.mark.parametrize("text", ["Be harsh.", "---\n---\nBe harsh.", "---\nmodel: main\n---\nBe harsh."])
def test_override_inherits_omitted_keys(load_with_role_file, text):
    reviewer = load_with_role_file("Reviewer.md", text)["reviewer"]

    assert reviewer == roles.load_builtin_roles()["reviewer"].model_copy(update={"prompt": "Be harsh."})


def test_claude_code_agent_file_loads_as_a_role(load_with_role_file):
    text = (
        "---\nname: auditor\ndescription: Use it when: code changes. Examples: a, b\nmodel: sonnet\neffort: high\n"
        "color: red\ntools: Read, Bash(git diff:*, git log:*), WebFetch, TodoWrite, mcp__db__query\n---\nAudit."
    )

    role = load_with_role_file("auditor.md", text)["auditor"]

    assert role.description == "Use it when: code changes. Examples: a, b"
    assert (role.model, role.model_name, role.effort) == ("main", "sonnet", "high")
    assert (role.tools, role.mcp) == (("Read", "Bash", "Fetch"), ("db__query",))


def test_markdown_without_front_matter_is_ignored(load_with_role_file):
    assert load_with_role_file("README.md", "# Our Ansible roles") == roles.load_builtin_roles()


@pytest.mark.parametrize(
    ("name", "text", "expected_message"),
    [
        ("a.md", "---\ntool: Read\n---\nGo.", "a.md, line 2: tool: unknown key. Did you mean 'tools'?"),
        ("a.md", "---\ntools: Wirte\n---\nGo.", "no tool 'Wirte'. Did you mean 'Write'?"),
        ("a.md", "---\nmodel: ligth\n---\nGo.", "Did you mean 'light'?"),
        ("a.md", "---\nmust_search: on\n---\nGo.", "needs Search"),
        ("a.md", "---\nresult: done\n---\nGo.", "only the planner"),
        ("a.md", "---\nmodel: light\n---\n", "prompt"),
        ("a.md", "---\nmodel: light\nGo.", "no closing"),
        ("gate.md", "---\n---\nGo.", "invalid role name"),
        ("a.b.md", "---\n---\nGo.", "invalid role name"),
    ],
)
def test_invalid_role_file_is_rejected(load_with_role_file, name, text, expected_message):
    with pytest.raises(InvalidInputError) as raised:
        load_with_role_file(name, text)

    assert expected_message in str(raised.value)
