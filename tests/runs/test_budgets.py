"""Every run ends, and its usage is counted."""

import json

import pytest

from orchestrator import api
from orchestrator.records.usage import Usage
from tests.harness import (
    WRITE_AND_FINISH,
    call_bash,
    call_finish,
    call_tool,
    reply_with_text,
    run_cli,
    wait_until,
    write_file,
)
from tests.harness.model import build_error_response, set_output_tokens
from tests.harness.polling import find_processes, wait_for_state
from tests.runs.queries import count_input_tokens

pytestmark = pytest.mark.usefixtures("cluster")


def test_run_resumes_in_mid_step_after_usd_limit(project, model):
    model.script_replies("solo", write_file("one", "1"), call_finish(), round=1)
    model.script_replies("solo", write_file("two", "2" * 100_000), call_bash("true"), call_finish(done=True), round=2)

    run = project.commit_files().run_scenario(rounds=2, budget={"usd": 0.05})

    assert (run.state, run.cause, run.round) == ("exhausted", "usd_limit", 2)
    assert "resume --budget" in run.reason
    assert project.read_delivered_file(run, "one") == "1"

    request_count = len(model.requests)
    assert api.wait_for_run(api.resume_run(run.id).id).state == "exhausted"
    assert len(model.requests) == request_count < 5

    resumed = json.loads(run_cli("resume", run.id, "--budget", 5, "--json").stdout)
    assert (resumed["state"], len(model.requests)) == ("succeeded", 5)
    for breakdown_name, expected_keys in (("roles", ["gate", "solo", "verifier"]), ("rounds", ["0", "1", "2"])):
        breakdown = resumed["spending"][breakdown_name]
        total_usage = sum((Usage(**entry["usage"]) for entry in breakdown.values()), Usage())
        assert sorted(breakdown) == expected_keys
        assert dict(total_usage) == pytest.approx(resumed["usage"])
    assert resumed["usage"]["input_tokens"] == count_input_tokens(model.all_requests)


def test_subagent_counts_toward_token_limit(project, model):
    expensive_reply = set_output_tokens(call_tool("Glob", pattern="*"), 12_000)
    model.script_replies("solo", call_tool("Agent", prompt="Look."), WRITE_AND_FINISH)
    model.script_replies("subagent", expensive_reply, reply_with_text("Nothing."))

    run = project.commit_files().run_scenario(budget={"tokens": 25_000})

    assert (run.state, run.cause, len(model.requests)) == ("exhausted", "token_limit", 2)
    assert run.spending.roles["solo"].usage.tokens == run.usage.tokens
    assert 12_000 < run.usage.tokens <= 25_000
    assert "resume --tokens" in run.reason
    assert api.wait_for_run(api.resume_run(run.id, tokens=10**6).id).state == "succeeded"
    assert len(model.requests) == 4


def test_time_limit_kills_running_command(project, model, tmp_path):
    model.script_replies("solo", call_bash(f"exec -a {tmp_path} sleep 600", timeout=600_000))
    run_id = project.commit_files().submit_run()
    wait_until(lambda: find_processes(tmp_path))

    api.resume_run(run_id, time=api.get_status(run_id).seconds + 0.5)
    run = api.wait_for_run(run_id)

    assert (run.state, run.cause, len(model.requests)) == ("exhausted", "time_limit", 1)
    assert "resume --time" in run.reason
    wait_until(lambda: not find_processes(tmp_path))  # The scheduler may end the run before the step notices.


def test_time_limit_stops_gate(project):
    run = project.commit_files().run_scenario(gate=[{"command": "sleep 600"}], budget={"time": 0.5})

    assert (run.state, run.round) == ("exhausted", 0)


def test_stalled_run_ends_without_round_limit(project, model):
    model.script_replies("solo", call_finish())
    scenario_file = project.commit_files().write_scenario(gate=[{"command": "false"}])
    scenario_file.write_text(scenario_file.read_text().replace("rounds: 1", ""))

    run = api.wait_for_run(api.submit_run(scenario_file).id)

    assert (run.state, len(run.rounds)) == ("exhausted", 5)
    assert "stalled" in run.reason


def test_resume_ends_wait_for_quota(project, model):
    quota_error = build_error_response(429, "quota", {"retry-after": "10800"}, type="rate_limit_error")
    model.responder = lambda request: quota_error
    run_id = project.commit_files().submit_run()
    waiting = wait_for_state(run_id, "waiting")
    assert (waiting.active, waiting.rounds, len(model.requests)) == ([], [], 1)
    model.responder = lambda request: WRITE_AND_FINISH

    resumed = api.wait_for_run(api.resume_run(run_id).id)

    assert (resumed.state, len(resumed.rounds)) == ("succeeded", 1)
