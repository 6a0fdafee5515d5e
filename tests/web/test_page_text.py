"""The messages of the API and of runs, as a page words them."""

import pytest

from orchestrator import api
from orchestrator.gate.preflight import GATE_HINT
from orchestrator.scenario import Budget, Scenario, override_scenario
from orchestrator.steps.scheduler import STOPPED_NOW_OUTCOME, find_exceeded_limit
from orchestrator.web.page_text import reword_for_page

SCENARIO = Scenario(goal="Work", gate=())


@pytest.mark.parametrize(
    "reason", [GATE_HINT, STOPPED_NOW_OUTCOME.reason, find_exceeded_limit(Budget(usd=1), 2).reason]
)
def test_reason_names_the_button(reason):
    assert "“Resume”" in reword_for_page(reason)
    assert "`" not in reword_for_page(reason)


@pytest.mark.parametrize(
    ("request_function", "expected_ending"),
    [
        (lambda: api.get_status("missing"), "The sidebar lists all runs."),
        (lambda: api.load_scenario("missing.yaml"), "There is no scenario file missing.yaml."),
        (lambda: override_scenario(SCENARIO, {"rounds": 1.5}), "Total rounds: must be a whole number"),
        (lambda: override_scenario(SCENARIO, {"budget": {"usd": -1}}), "Total dollars: must be greater than 0"),
    ],
)
def test_error_is_worded_for_the_page(request_function, expected_ending):
    with pytest.raises(api.InvalidInputError) as error:
        request_function()

    assert reword_for_page(str(error.value)).endswith(expected_ending)


def test_error_in_a_scenario_file_keeps_its_key():
    message = "scenario.yaml, line 2: rounds: expected an integer, not 'x'."

    assert reword_for_page(message) == message
