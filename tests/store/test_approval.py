"""The script that approves a run."""

import pytest

from orchestrator.records.run import Event
from orchestrator.records.step import Round, RunOutcome, Step
from orchestrator.records.verdict import GateStatus
from tests.store.helpers import QUEUE, create_run, dispatch_steps

ROUND = Round(
    number=0,
    steps=(),
    parent="",
    candidate="base",
    head="base",
    accepted=True,
    delivered_commit="base",
    ever_met=False,
    reason="",
    head_status=GateStatus(checks=()),
    candidate_status=GateStatus(checks=()),
)


def end_in_provisional_round(redis, state):
    run = create_run(redis)
    dispatch_steps(run, Step(round=0, role="gate", start_commit="base"))
    run.end_run(None, RunOutcome(state=state, reason="", cause="usd_limit"), (ROUND, Event(kind="round", text="")))
    return run


def test_approved_round_is_not_reopened(redis):
    run = end_in_provisional_round(redis, "needs_review")

    assert run.approve_run(run.get_version(), ROUND, "approved")

    run.resume_run(run.load_spec(), QUEUE)
    history = run.load_state().history
    assert (len(history.rounds), history.open_step_ids) == (1, frozenset())


@pytest.mark.parametrize("state", ["exhausted", "stopped", "failed"])
def test_other_final_state_is_not_approved(redis, state):
    run = end_in_provisional_round(redis, state)

    assert not run.approve_run(run.get_version(), ROUND, "approved")
