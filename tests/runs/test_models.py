"""The model layer in a whole run: narration, a role's fallback, and the prompt cache between rounds."""

import os

from orchestrator import settings
from orchestrator.services.connection import connect_redis
from orchestrator.store import StoredRun
from tests.harness import WRITE_AND_FINISH, call_bash, run_cli, wait_until
from tests.harness.model import (
    PASSING_VERIFIER,
    add_narration,
    build_refresh_response,
    report_cache_write,
    set_stop_reason,
)


def test_prompt_is_refreshed_during_the_gate_and_the_verifier(private_services, project, model, tmp_path):
    refresh_flag = tmp_path / "flags/refreshed"
    refresh_flag.parent.mkdir()

    def list_refreshes():
        return [request for request in model.all_requests if request.body["max_tokens"] == 0]

    def create_reply(request):
        if request.body["max_tokens"] == 0:
            if request.step.role == "gate":
                refresh_flag.touch()
            return build_refresh_response()
        if request.step.role == "solo":
            return report_cache_write(WRITE_AND_FINISH)(request)
        wait_until(lambda: any(refresh.step.role == "verifier" for refresh in list_refreshes()))
        return PASSING_VERIFIER[request.turn]

    settings.save_settings(cache_refresh=2)
    model.script_replies("verifier")
    model.responder = create_reply
    check = {"command": f"test ! -e result || until test -e {refresh_flag}; do sleep 0.1; done"}

    run = project.commit_files().run_scenario(gate=[check], sandbox={"read": [str(refresh_flag.parent)]})

    refreshes = list_refreshes()
    assert run.state == "succeeded"
    assert {"gate", "verifier"} <= {refresh.step.role for refresh in refreshes}
    assert refreshes[-1].body == model.requests[0].body | {"max_tokens": 0, "stream": False}
    assert run.usage.cache_read_tokens == 100_000 * len(refreshes)
    stored_prompt = StoredRun(connect_redis(settings.load_settings()), run.id).get_attachment("cached_prompt:1")
    assert b"# Goal" in refreshes[-1].raw_body
    assert b"# Goal" not in stored_prompt


def test_watch_shows_the_narration_of_the_fallback(cluster, project, model):
    def create_reply(request):
        is_fallback = request.body["model"] == "claude-opus-5-6"
        return (add_narration(WRITE_AND_FINISH) if is_fallback else set_stop_reason(WRITE_AND_FINISH, "refusal"))(
            request
        )

    model.responder = create_reply

    run = project.commit_files().run_scenario(models={"solo": {"effort": "max", "fallback": "opus"}})

    assert run.state == "succeeded"
    assert [request.body["output_config"]["effort"] for request in model.requests] == ["max", "max"]
    assert "[round 1 solo] Found it." in run_cli("watch", run.id).stdout


def test_refusal_without_a_fallback_ends_the_run_after_one_request(cluster, project, model):
    model.script_replies("solo", set_stop_reason(WRITE_AND_FINISH, "refusal"))

    run = project.commit_files().run_scenario(rounds=5)

    assert (run.state, len(model.requests)) == ("failed", 1)
    assert "set a `fallback`" in run.reason


def test_cloud_credentials_reach_only_the_endpoint(private_services, project, model):
    secrets = {
        "AWS_ACCESS_KEY_ID": "AKIA-hidden",
        "AWS_SECRET_ACCESS_KEY": "key-hidden",
        "AWS_SESSION_TOKEN": "a-hidden",
    }
    os.environ.update(
        secrets, CLAUDE_CODE_USE_BEDROCK="1", AWS_REGION="us-east-1", ANTHROPIC_BEDROCK_BASE_URL=model.url
    )
    model.script_replies("solo", call_bash("env"), WRITE_AND_FINISH)

    run = project.commit_files().run_scenario(sandbox={"env": [*secrets, "AWS_REGION"]})
    run_cli("down")

    paths = [path for path in settings.load_settings().home.rglob("*") if path.is_file()]
    stored_data = b"".join(path.read_bytes() for path in paths)
    assert (run.state, run.unpriced) == ("succeeded", "")
    assert model.requests[-1].headers["x-amz-security-token"] == "a-hidden"
    for data in (stored_data, model.requests[-1].raw_body):
        assert b"AWS_REGION=us-east-1" in data
        assert not any(secret.encode() in data for secret in secrets.values())
