"""A run's budget is not exceeded, however many model calls are in flight on real workers."""

import re

import pytest

from orchestrator import api
from orchestrator.steps.journal import WAITING_ACTION
from tests.harness import WRITE_AND_FINISH, BlockedReply, call_finish, call_tool, reply_with_text, wait_until
from tests.harness.model import build_error_response, combine_calls, set_output_tokens
from tests.runs.queries import count_input_tokens

ONE_CALL_BUDGET = {"usd": 0.5}
"""Covers one reservation of the default model, at about $0.33, but not two."""
SONNET_AS_LIGHT_MODEL = {"light": "claude-sonnet-5-6"}
INPUT_USD_PER_TOKEN = 2e-6
OUTPUT_USD_PER_TOKEN = 10e-6
DEFAULT_MAX_TOKENS = 32_000


def count_waiting_steps(run_id):
    return sum(step.action == WAITING_ACTION for step in api.get_status(run_id).active)


def test_many_attempts_stay_within_budget(cluster, project, model):
    attempt_count = 16  # The budget covers 6 reservations, or 2 of the 5 calls of each attempt.
    output_tokens = 6000
    first_reply = BlockedReply(call_tool("Agent", prompt="Look around."))
    write_answer = call_tool("Write", file_path="answer", content="42")
    solo_replies = (first_reply.reply, write_answer, call_finish("Answer it"))
    subagent_replies = (call_tool("Glob", pattern="*"), reply_with_text("Nothing."))
    billed_usd = []

    def send_billed_reply(request):
        first_reply(request)  # Blocks until every attempt has either sent a request or is waiting for the budget.
        replies = solo_replies if request.step.role == "solo" else subagent_replies
        input_usd = count_input_tokens([request]) * INPUT_USD_PER_TOKEN
        output_usd = min(output_tokens, request.body["max_tokens"]) * OUTPUT_USD_PER_TOKEN
        billed_usd.append(input_usd + output_usd)
        return set_output_tokens(replies[request.turn], output_tokens)(request)

    model.responder = send_billed_reply
    run_id = project.commit_files().submit_run(attempts=attempt_count, budget={"usd": 2}, models=SONNET_AS_LIGHT_MODEL)
    wait_until(lambda: count_waiting_steps(run_id) + len(model.requests) == attempt_count)

    first_reply.release()
    run = api.wait_for_run(run_id)

    assert 1.8 <= sum(billed_usd) <= 2
    assert run.usage.usd == pytest.approx(sum(billed_usd))
    assert (run.state, run.cause) == ("exhausted", "usd_limit")
    assert project.read_delivered_file(run, "answer") == "42"
    assert re.match(r"the budget of \$2 .*`resume --budget`", run.reason)
    assert sum(request.body["max_tokens"] < output_tokens for request in model.requests) <= 1


def test_first_call_above_budget_is_not_sent(cluster, project, model):
    run = project.commit_files().run_scenario(goal="Do it. " * 3000, budget={"usd": 0.05})

    assert (run.state, run.cause, model.requests) == ("exhausted", "usd_limit", [])
    assert re.fullmatch(r"the budget of \$0.05 .* may cost \$0.0[5-9]\d+; `resume --budget` raises it", run.reason)


def test_truncated_reply_is_retried_only_with_higher_budget(cluster, project, model):
    write_kept_file = call_tool("Write", file_path="kept", content="1")
    model.script_replies("solo", write_kept_file, set_output_tokens(call_finish(done=True), 20_000))
    run = project.commit_files().run_scenario(budget={"usd": 0.1})
    assert api.wait_for_run(api.resume_run(run.id).id).state == "exhausted"

    resumed = api.wait_for_run(api.resume_run(run.id, usd=1).id)

    assert (resumed.state, project.read_delivered_file(resumed, "kept")) == ("succeeded", "1")
    assert [request.turn for request in model.requests] == [0, 1, 1]


@pytest.fixture
def contended_run(cluster, project, model):
    """Return the id of a run whose one attempt waits for the budget, and the blocked reply of the other."""
    blocked_reply = BlockedReply(WRITE_AND_FINISH)
    model.script_replies("solo", blocked_reply)
    run_id = project.commit_files().submit_run(attempts=2, budget=ONE_CALL_BUDGET)
    blocked_reply.wait()
    wait_until(lambda: count_waiting_steps(run_id) == 1)
    return run_id, blocked_reply


def test_waiting_call_keeps_max_tokens(contended_run, model):
    run_id, blocked_reply = contended_run

    blocked_reply.release()

    assert api.wait_for_run(run_id).state == "succeeded"
    assert [request.body["max_tokens"] for request in model.requests] == [DEFAULT_MAX_TOKENS] * 2


def test_pause_releases_waiting_step(contended_run, model):
    run_id, _ = contended_run

    api.pause_run(run_id)

    wait_until(lambda: len(api.get_status(run_id).active) == 1)
    assert (count_waiting_steps(run_id), len(model.requests)) == (0, 1)


def test_higher_budget_admits_waiting_call(contended_run, model):
    run_id, _ = contended_run

    api.resume_run(run_id, usd=1)

    wait_until(lambda: len(model.requests) == 2)
    assert count_waiting_steps(run_id) == 0


def test_failed_subagent_call_frees_reservation(cluster, project, model):
    model.script_replies("solo", call_tool("Agent", prompt="Look."), WRITE_AND_FINISH)
    model.script_replies("subagent", build_error_response(400, "Output blocked by content filtering policy"))

    run = project.commit_files().run_scenario(budget=ONE_CALL_BUDGET | {"time": 30}, models=SONNET_AS_LIGHT_MODEL)

    assert run.state == "succeeded"


def test_parallel_search_summaries_share_budget(cluster, project, model, search_engine):
    searches = combine_calls(*(call_tool("Search", query=f"rounding money {index}") for index in range(6)))
    model.script_replies("solo", searches)
    model.script_replies("searcher", set_output_tokens(reply_with_text("Use integers."), 20_000))

    run = project.commit_files().run_scenario(budget=ONE_CALL_BUDGET, models=SONNET_AS_LIGHT_MODEL)

    assert run.state == "exhausted"
    assert 0.45 <= run.usage.usd <= 0.5
