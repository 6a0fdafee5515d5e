"""A dollar limit needs the price of every model that the run may use."""

import os
import subprocess
import sys

import pytest

from orchestrator import api, roles, settings
from orchestrator.llm.model_resolution import ModelEndpoint
from orchestrator.llm.prices import has_price
from orchestrator.scenario import Budget, Scenario
from orchestrator.services import queue_selection
from orchestrator.steps.prices import DEFAULT_MODELS
from tests.harness import WRITE_AND_FINISH, BlockedReply, call_bash, call_finish, write_file
from tests.harness.model import PASSING_VERIFIER, set_output_tokens

UNPRICED_MODELS = {"main": "Unlisted-Coder"}


@pytest.fixture
def check_models(model, tmp_path):
    """Return a function that checks the models of a scenario with the keys that it receives."""
    os.environ.update(model.env)

    def check_scenario_models(**scenario_keys):
        scenario = Scenario(goal="Work.", gate="true", **scenario_keys)
        return queue_selection.check_models(settings.load_settings(), scenario, roles.load_roles(tmp_path))

    return check_scenario_models


def list_price_notes(run_id):
    return [event.text for event in api.list_events(run_id) if "`prices`" in event.text and event.kind == "note"]


@pytest.mark.parametrize(
    ("mode", "model_key"),
    [
        ("solo", "main"),
        ("solo", "light"),
        ("evolve", "subagent"),
        ("solo", "searcher"),
        ("team", "reviewer"),
        ("sprint", "evaluator"),
    ],
)
def test_usd_limit_is_refused_for_unpriced_model(check_models, mode, model_key):
    with pytest.raises(api.InvalidInputError, match=r"price of unlisted is unknown.*`prices: "):
        check_models(mode=mode, models={model_key: "unlisted"}, budget={"usd": 20})


@pytest.mark.parametrize(
    "scenario_keys",
    [
        {"models": {"reviewer": "unlisted"}},
        {"models": {"searcher": "unlisted"}, "search": False},
        {"models": UNPRICED_MODELS, "script": "replies.yaml"},
    ],
)
def test_unused_model_needs_no_price(check_models, scenario_keys):
    assert check_models(budget={"usd": 1}, **scenario_keys) == []


def test_default_models_have_prices():
    assert all(has_price(ModelEndpoint(model_name, settings.ProviderConfig()), {}) for model_name in DEFAULT_MODELS)


def test_default_models_need_no_price_list_import(model):
    code = """
import pathlib, sys
from orchestrator import roles, settings
from orchestrator.scenario import Scenario
from orchestrator.services.queue_selection import check_models

check_models(settings.load_settings(), Scenario(goal="x", gate="y"), roles.load_roles(pathlib.Path()))
print("genai_prices" in sys.modules)
"""

    output = subprocess.check_output([sys.executable, "-c", code], env=os.environ | model.env, text=True)

    assert output == "False\n"


@pytest.mark.parametrize(("limits", "is_explicit"), [({}, False), ({"tokens": 5}, False), ({"usd": 20}, True)])
def test_explicit_usd_flag_survives_round_trip(limits, is_explicit):
    stored = Budget.model_validate_json(Budget(**limits).model_dump_json())

    resumed = Budget.model_validate(dict(stored) | {"time": 60})

    assert (resumed.usd, resumed.is_usd_explicit) == (20, is_explicit)


@pytest.mark.parametrize(("usd", "is_explicit"), [(20.0, False), (0.5, True)])
def test_format_1_usd_limit_is_explicit_unless_default(usd, is_explicit):
    stored_json = f'{{"goal": "x", "gate": "y", "budget": {{"usd": {usd}, "tokens": 100000000, "time": 43200.0}}}}'

    budget = Scenario.model_validate_json(stored_json).budget

    assert (budget.usd, budget.is_usd_explicit) == (usd, is_explicit)


def test_unpriced_private_run_is_limited_by_tokens(private_services, project, model):
    model.responder = set_output_tokens(call_bash("true"), 5000)

    run = project.commit_files().run_scenario(models=UNPRICED_MODELS, budget={"tokens": 20_000})

    assert (run.state, len(list_price_notes(run.id))) == ("exhausted", 1)
    assert 10_000 < run.usage.tokens <= 20_000
    with pytest.raises(api.InvalidInputError, match="`prices: "):
        api.resume_run(run.id, usd=20)


def test_configured_price_is_charged(private_services, project, model):
    settings.save_settings(prices={"Unlisted-Coder": {"input": 0, "output": 100}})
    model.script_replies("solo", set_output_tokens(WRITE_AND_FINISH, 2000))
    model.script_replies("verifier", *(set_output_tokens(reply, 500) for reply in PASSING_VERIFIER))

    run = project.commit_files().run_scenario(models=UNPRICED_MODELS, budget={"usd": 0.5})

    assert (run.state, run.usage.usd, run.unpriced) == ("succeeded", pytest.approx(0.3), "")
    assert model.requests[0].body["max_tokens"] == pytest.approx(5000, abs=1)


def test_unpriced_cluster_run_with_usd_limit_fails_at_once(cluster, project, model):
    run = project.commit_files().run_scenario(models={"light": "unlisted"}, budget={"usd": 20}, attempts=2)

    assert (run.state, model.requests) == ("failed", [])
    assert "`prices: " in run.reason


def test_unpriced_cluster_run_has_one_note(cluster, project, model):
    model.script_replies("planner", call_finish(steps=[{"role": "builder", "task": "Build."}], done=True))
    model.script_replies("builder", write_file("result", "1"), call_finish())

    run = project.commit_files().run_scenario(mode="team", models=UNPRICED_MODELS, attempts=2)

    assert (run.state, len(list_price_notes(run.id))) == ("succeeded", 1)


def test_new_usd_limit_stops_next_unpriced_call(cluster, project, model):
    blocked_reply = BlockedReply(call_bash("true"))
    model.script_replies("solo", blocked_reply, call_finish(done=True))
    run_id = project.commit_files().submit_run(models=UNPRICED_MODELS)
    blocked_reply.wait()

    api.resume_run(run_id, usd=1)
    blocked_reply.release()

    assert (api.wait_for_run(run_id).state, len(model.requests)) == ("failed", 1)
