"""The conversations with the coordinator and the brainstormer. They need no Redis."""

import os

import pytest

from orchestrator.errors import InfrastructureError, InvalidInputError
from orchestrator.llm.mock_server import RawResponse
from orchestrator.scaffold.scenario_session import MAX_TURNS_PER_MESSAGE, ScenarioSession
from orchestrator.scenario import Budget
from tests.harness import call_bash, call_finish, call_tool, get_prompt, get_tool_results, reply_with_text
from tests.harness.model import set_output_tokens


@pytest.fixture(autouse=True)
def set_api_key(model):
    os.environ.update(model.env)


def read_all_files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def test_coordinator_works_on_a_copy_without_secrets(project, model):
    project.commit_files({"sums.py": "one = 0\n"}).write_files(
        {".env": "TOKEN=hunter2\n", "new.py": "uncommitted = 1\n"}
    )
    files_before = read_all_files(project.path)
    model.script_replies(
        "coordinator",
        call_bash(f"cat new.py .env '{project.path}/.env'; rm sums.py; touch '{project.path}/created'"),
        call_tool("Read", file_path=str(project.path / ".env")),
        reply_with_text("What should one be?"),
    )
    call_descriptions = []

    with ScenarioSession(project.path, "coordinator", on_call=call_descriptions.append) as session:
        assert session.send_message("Hello") == "What should one be?"
        assert session.scenario is None

    assert "uncommitted = 1" in get_tool_results(model.requests[-1])[0]
    assert b"hunter2" not in model.requests[-1].raw_body
    assert read_all_files(project.path) == files_before
    assert [line.split()[0] for line in call_descriptions] == ["Bash", "Read"]


def test_invalid_scenario_is_returned_to_the_model(project, model):
    model.script_replies(
        "coordinator",
        call_finish(scenario={"goal": "Fix it.", "gate": [{"tset": "pytest"}]}),
        call_finish("Here it is.", scenario="goal: Fix it.\ngate: pytest"),
    )

    with ScenarioSession(project.path, "coordinator") as session:
        assert session.send_message("Fix it") == "Here it is."

    assert "Did you mean 'test'?" in get_tool_results(model.requests[-1])[0]
    assert session.scenario.gate[0].test == "pytest"


def test_model_cannot_set_sandbox_or_repo(project, model):
    model.script_replies("coordinator", call_finish(scenario="goal: Fix it.\ngate: pytest\nsandbox: off\nrepo: /"))

    with ScenarioSession(project.path, "coordinator") as session:
        session.send_message("Fix it")

    assert session.scenario.repo == str(project.path)
    assert session.scenario.sandbox is not None
    assert "sandbox" in session.draft.notes[0]


def test_brainstormer_uses_its_settings(tmp_path, home, model):
    (home / "state").mkdir()
    (home / "state/settings.yaml").write_text("big_goal: Tools for beekeepers\nmodels: {brainstormer: custom}\n")
    model.script_replies("brainstormer", reply_with_text("For whom?"))

    with ScenarioSession(tmp_path / "new", "brainstormer") as session:
        session.send_message("A log")

    assert "Tools for beekeepers" in get_prompt(model.requests[0])
    assert model.requests[0].body["model"] == "custom"


def test_brainstormer_can_revise_its_brief(tmp_path, model):
    model.script_replies(
        "brainstormer",
        call_finish(brief="A hive log."),
        reply_with_text("Which colour?"),
        call_finish(brief="An amber hive log."),
    )
    briefs = []

    with ScenarioSession(tmp_path / "new", "brainstormer") as session:
        for message in ("A log", "Change the colour", "Amber"):
            session.send_message(message)
            briefs.append(session.brief)

    assert briefs == ["A hive log.", "", "An amber hive log."]
    assert session.scenario.mode == "sprint"
    assert session.usage.tokens > 0
    assert not (tmp_path / "new").exists()


def test_session_continues_after_endpoint_error(tmp_path, model):
    model.responder = lambda request: RawResponse(b'{"error": {"message": "no such key"}}', 401)

    with ScenarioSession(tmp_path / "new", "brainstormer") as session:
        with pytest.raises(InfrastructureError, match="no such key"):
            session.send_message("A log")
        model.responder = lambda request: reply_with_text("For whom?")

        assert session.send_message("Again") == "For whom?"


def read_next_page(request):
    """Return a call that differs in each turn, so that the limit on repeated calls does not apply."""
    return call_tool("Read", file_path=".", offset=len(request.body["messages"]))


def test_every_message_has_the_same_turn_limit(tmp_path, model):
    model.responder = read_next_page
    request_counts = []

    with ScenarioSession(tmp_path / "new", "brainstormer") as session:
        for _ in range(3):
            with pytest.raises(InvalidInputError, match=f"limit of {MAX_TURNS_PER_MESSAGE} turns"):
                session.send_message("A log")
            request_counts.append(len(model.requests))
            model.requests.clear()

    assert request_counts == [MAX_TURNS_PER_MESSAGE] * 3


def test_default_budget_limits_all_messages_together(tmp_path, model):
    model.responder = lambda request: set_output_tokens(read_next_page(request), 12_000)(request)

    with ScenarioSession(tmp_path / "new", "brainstormer") as session:
        for _ in range(2):
            with pytest.raises(InvalidInputError, match=r"the budget of \$2 has"):
                session.send_message("A log")

    assert 1.8 <= session.usage.usd <= 2


def test_token_budget_limits_a_model_with_no_known_price(tmp_path, model):
    os.environ["ANTHROPIC_MODEL"] = "unlisted"
    model.responder = set_output_tokens(call_tool("Glob", pattern="*"), 5000)

    with (
        ScenarioSession(tmp_path / "new", "brainstormer", budget=Budget(tokens=30_000)) as session,
        pytest.raises(InvalidInputError, match="the budget of 30,000 tokens"),
    ):
        session.send_message("A log")

    assert 20_000 < session.usage.tokens <= 30_000
