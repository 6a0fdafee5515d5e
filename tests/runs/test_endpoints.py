"""How the errors of a model endpoint affect a run."""

import pytest

from orchestrator import api
from tests.harness import call_bash, call_finish, get_tool_results, write_file
from tests.harness.model import API_KEY, alter_stream, build_error_response, reply_in_order
from tests.harness.polling import wait_for_state
from tests.runs.queries import count_input_tokens

pytestmark = pytest.mark.usefixtures("cluster")


def test_rejected_key_fails_run_without_leaking(project, model, cluster):
    model.responder = reply_in_order(
        write_file("a", "kept"),
        build_error_response(401, f"bad key: {API_KEY}"),
        call_bash("env"),
        call_finish(done=True),
    )

    failed = project.commit_files().run_scenario()

    assert (failed.state, len(model.requests)) == ("failed", 2)
    assert "rejected the key" in failed.reason

    resumed = api.wait_for_run(api.resume_run(failed.id).id)

    assert (resumed.state, len(resumed.rounds)) == ("succeeded", 1)
    assert project.read_delivered_file(resumed, "a") == "kept"
    assert "PATH=" in get_tool_results(model.requests[-1])[-1]
    redis_data = b"".join(file.read_bytes() for file in cluster.redis.directory.rglob("*.aof"))
    assert failed.id.encode() in redis_data
    for data in (redis_data, model.requests[-1].raw_body, model.all_requests[-1].raw_body, cluster.worker.log.encode()):
        assert API_KEY.encode() not in data


def test_exceeded_quota_releases_worker(project, model):
    quota_error = build_error_response(429, "The plan's quota is used up", {"retry-after": "10800"})
    model.responder = reply_in_order(call_bash("true"), quota_error)

    run = wait_for_state(project.commit_files().submit_run(), "waiting")

    assert "quota is used up" in run.reason
    assert (run.active, run.rounds, len(model.requests)) == ([], [], 2)


def test_truncated_streams_count_toward_budget(project, model):
    model.responder = alter_stream(call_finish(done=True), lambda stream_events: stream_events[:3])

    run = project.commit_files().run_scenario(budget={"tokens": 8000})

    assert run.state == "exhausted"
    assert run.usage.input_tokens == count_input_tokens(model.all_requests)
    assert any("ended early" in event.text for event in api.list_events(run.id))
