"""`orchestrator doctor`."""

import json
import os

from orchestrator import api
from orchestrator.settings import save_settings
from tests.harness import RedisServer, call_finish, find_free_port, reply_with_text, run_cli
from tests.harness.model import API_KEY, alter_stream, build_error_response


def add_cache_read(stream_events):
    *content_events, message_delta, message_stop = stream_events
    return [*content_events, message_delta | {"usage": {"cache_read_input_tokens": 4000}}, message_stop]


def test_healthy_host_passes_with_one_probe_per_model(cluster, model):
    model.responder = alter_stream(call_finish(), add_cache_read)

    results = json.loads(run_cli("doctor", "--json", env=model.env).stdout)

    assert [result["subject"] for result in results] == ["git", "Redis", "workers", "sandbox", "model main"]
    assert {result["health"] for result in results} == {"ok"}
    assert "tools yes, streaming yes, caching yes" in results[-1]["text"]
    assert len(model.requests) == 2


def test_findings_name_remedies_without_secrets(model, exit_stack, tmp_path):
    redis = exit_stack.enter_context(RedisServer(tmp_path / "redis", "--appendonly", "no"))
    unreachable_provider = {"url": f"http://127.0.0.1:{find_free_port()}", "model": "any"}
    save_settings(
        providers={"down": unreachable_provider},
        models={"critic": "no-tools", "planner": "bad-key", "tester": {"provider": "x"}},
    )
    replies = {"no-tools": reply_with_text("I can't."), "bad-key": build_error_response(401, f"bad {API_KEY}")}
    model.responder = lambda request: replies.get(request.body["model"], call_finish())

    output = run_cli("doctor", env=model.env | {"ORCHESTRATOR_REDIS_URL": redis.url}, expected_status=1).stdout

    lines = [" ".join(line.split()) for line in output.splitlines()]
    for prefix, expected_text in [
        ("warning Redis", "appendonly"),
        ("failed workers", "orchestrator worker"),
        ("warning model main", "prompt caching"),
        ("failed model critic", "tool use"),
        ("warning model critic", "the setting `prices`"),
        ("failed model planner", "rejected the key"),
        ("failed model tester", "provider 'x'"),
        ("failed model of down", "refused"),
    ]:
        assert any(line.startswith(prefix) and expected_text in line for line in lines), output
    assert API_KEY not in output
    assert redis.password not in output


def test_checks_continue_without_git_or_redis(tmp_path):
    os.environ |= {"ORCHESTRATOR_REDIS_URL": f"redis://127.0.0.1:{find_free_port()}", "PATH": str(tmp_path)}

    results = {result.subject: result for result in api.run_diagnostics()}

    assert (results["git"].health, results["Redis"].health) == ("failed", "failed")
    assert "ANTHROPIC_API_KEY" in results["model main"].text


def test_configured_price_removes_price_warning(cluster, model):
    save_settings(models={"main": "Local-Coder"}, prices={"Local-Coder": {"input": 0, "output": 0}})
    model.responder = alter_stream(call_finish(), add_cache_read)
    os.environ.update(model.env)

    assert [result.health for result in api.run_diagnostics() if result.subject == "model main"] == ["ok"]
