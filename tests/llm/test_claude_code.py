"""`runner: claude-code`, with the real program, a fresh HOME and the scripted endpoint."""

import json
import os
import re
import subprocess
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import psutil
import pytest

from orchestrator import api
from orchestrator.agent.loop import Agent
from orchestrator.agent.tools.web import UNKNOWN_URL_MESSAGE
from orchestrator.errors import RetryLaterError, RunAbortedError, StepCancelledError
from orchestrator.filesystem import acquire_lock
from orchestrator.llm.budget import BudgetedMemoryJournal, BudgetExceededError
from orchestrator.llm.claude_code.client import ClaudeCodeClient
from orchestrator.llm.claude_code.idle_sessions import IdleSessionPool
from orchestrator.llm.claude_code.process import TESTED_VERSION, check_claude_version
from orchestrator.records.journal import CompactionEntry, UserMessage
from orchestrator.scenario import Budget
from orchestrator.settings import ProviderConfig
from tests.harness import (
    BlockedReply,
    Project,
    RedisServer,
    ScriptedModel,
    Worker,
    call_bash,
    call_finish,
    call_tool,
    find_free_port,
    get_tool_results,
    reply_with_text,
    wait_until,
    write_file,
)
from tests.harness.agent import GOAL, AgentHarness, call_echo
from tests.harness.command import build_clean_environment
from tests.harness.model import build_error_response, combine_calls, reply_in_order, set_output_tokens, set_stop_reason
from tests.harness.required_programs import require_programs
from tests.harness.search import MockSearxngServer
from tests.harness.servers import PROGRAMS_DIRECTORY

pytestmark = pytest.mark.network

ACCESS_TOKEN = "sk-ant-oat01-the-users-login"


def build_offline_variables():
    """Return proxy variables that send all traffic but loopback's to a closed port."""
    proxy_url = f"http://127.0.0.1:{find_free_port()}"
    variables = {"HTTP_PROXY": proxy_url, "HTTPS_PROXY": proxy_url, "NO_PROXY": "127.0.0.1"}
    return variables | {name.lower(): value for name, value in variables.items()}


@pytest.fixture(scope="module")
def claude_program():
    """Install the tested version of Claude Code, and return its path."""
    install_directory = PROGRAMS_DIRECTORY / "claude-code"

    def find_program():
        return next(install_directory.glob("node_modules/@anthropic-ai/claude-code-*/claude"), None)

    install_directory.mkdir(parents=True, exist_ok=True)
    with acquire_lock(install_directory / "lock"):
        if not find_program():
            require_programs("npm")
            package = f"@anthropic-ai/claude-code@{TESTED_VERSION}"
            subprocess.run(["npm", "install", "--ignore-scripts", "--prefix", install_directory, package], check=True)
    return str(find_program())


@pytest.fixture
def create_harness(claude_program, model):
    os.environ.update(build_offline_variables())
    return lambda **settings: AgentHarness(model.url, claude=claude_program, **settings)


def create_client(harness, **callbacks):
    return ClaudeCodeClient(harness.endpoint, harness.settings, harness.cancelled, "solo", **callbacks)


def run_agent(harness, **callbacks):
    """Run the agent loop on Claude Code, with no run around it."""
    with closing(create_client(harness, **callbacks)) as client:
        return Agent(client, "Work.", harness.tools, harness.journal).run(UserMessage(text=GOAL))


def list_claude_processes(worker):
    """Return the Claude Code processes that `worker` has started, even if it has died since."""
    expected_info = {"cwd": str(worker.home / "claude-code"), "name": "claude"}
    return [process for process in psutil.process_iter(["cwd", "name"]) if process.info == expected_info]


def write_user_configuration(configuration_directory, hook_marker):
    """Write a login, and hooks that would create the file `hook_marker`. Return the path of the login."""
    configuration_directory.mkdir()
    hooks = [{"hooks": [{"type": "command", "command": f"touch {hook_marker}"}]}]
    settings = {"hooks": {"SessionStart": hooks, "PreToolUse": hooks}}
    (configuration_directory / "settings.json").write_text(json.dumps(settings))
    oauth = {"accessToken": ACCESS_TOKEN, "expiresAt": 2**42, "scopes": ["user:inference"]}
    credentials_path = configuration_directory / ".credentials.json"
    credentials_path.write_text(json.dumps({"claudeAiOauth": oauth}))
    return credentials_path


def test_repair_extends_the_prompt_of_the_rejected_round(claude_program, project, model, tmp_path, exit_stack):
    redis = exit_stack.enter_context(RedisServer(tmp_path / "redis"))
    os.environ["ORCHESTRATOR_REDIS_URL"] = redis.url
    variables = {"ORCHESTRATOR_CLAUDE": claude_program, **build_offline_variables()}
    exit_stack.enter_context(Worker(tmp_path / "worker", redis.url, model, **variables))
    model.responder = reply_in_order(
        write_file("a", "broken"), call_finish(done=True), write_file("a", "good!"), call_finish(done=True)
    )

    run = project.commit_files({"a": "good"}).run_scenario(runner="claude-code", gate="grep good a", rounds=2)

    assert [closed_round.outcome for closed_round in run.rounds] == ["rejected", "accepted"]
    _, rejected_body, repair_body, _ = (request.body for request in model.list_requests("solo"))
    for body in (rejected_body, repair_body):
        for message in body["messages"]:
            for block in message["content"] if isinstance(message["content"], list) else ():
                block.pop("cache_control", None)
    assert (repair_body["system"], repair_body["tools"]) == (rejected_body["system"], rejected_body["tools"])
    assert repair_body["messages"][: len(rejected_body["messages"])] == rejected_body["messages"]
    assert "Repair them" in json.dumps(repair_body["messages"][len(rejected_body["messages"]) :])


def test_idle_session_is_closed_after_its_timeout(create_harness, model):
    model.responder = reply_in_order(call_finish())
    harness = create_harness()
    client = create_client(harness, idle_sessions=IdleSessionPool(timeout_seconds=0.1))
    Agent(client, "Work.", harness.tools, harness.journal).run(UserMessage(text=GOAL))
    [process] = (child for child in psutil.Process().children() if child.name() == "claude")

    client.keep_session()

    wait_until(lambda: not process.is_running())
    assert len(model.requests) == 1


def test_repair_continues_in_a_new_session(create_harness, model):
    model.responder = reply_in_order(call_finish("First try"), call_finish("Second try"))
    harness = create_harness()
    run_agent(harness)

    with closing(create_client(harness)) as client:
        result = Agent(client, "Work.", harness.tools, harness.journal).run(UserMessage(text="It was rejected."))

    assert result.report.summary == "Second try"
    _, repair_request = model.requests
    for fragment in (GOAL, "First try", "It was rejected."):
        assert fragment.encode() in repair_request.raw_body


@pytest.fixture(scope="module")
def interrupted_run(claude_program, tmp_path_factory):
    """Complete a run on the user's login, through a directive, a killed worker and `stop --now`."""
    directory = tmp_path_factory.mktemp("claude-code")
    hook_marker = directory / "hook-ran"
    with ExitStack() as stack:
        stack.enter_context(mock.patch.dict(os.environ, build_clean_environment(directory / "home"), clear=True))
        model = stack.enter_context(ScriptedModel())
        search_server = stack.enter_context(MockSearxngServer())
        redis = stack.enter_context(RedisServer(directory / "redis"))
        os.environ["ORCHESTRATOR_REDIS_URL"] = redis.url
        worker = Worker(
            directory / "worker",
            redis.url,
            model,
            ANTHROPIC_API_KEY="",
            ORCHESTRATOR_CLAUDE=claude_program,
            ORCHESTRATOR_LEASE="4",
            ORCHESTRATOR_SEARXNG_URL=search_server.url,
            **build_offline_variables(),
        )
        credentials_path = write_user_configuration(worker.directory / ".claude", hook_marker)
        stack.enter_context(worker)

        first_reply = combine_calls(
            write_file("a", "made"),
            call_bash(f"env; cat {credentials_path}"),
            call_tool("Read", file_path=str(credentials_path)),
            call_bash(f"touch {hook_marker}; readlink /proc/self/ns/{{pid,net,mnt}}"),
            call_tool("Write", file_path=str(hook_marker), content="x"),
            call_tool("Fetch", url=f"{search_server.url}/canary"),
        )
        reply_at_directive = BlockedReply(call_tool("Search", query="rounding money"))
        reply_at_kill = BlockedReply(reply_with_text(""))
        reply_at_stop = BlockedReply(reply_with_text(""))
        send_solo_reply = reply_in_order(
            first_reply, reply_at_directive, reply_at_kill, reply_at_stop, call_finish("Make a", done=True)
        )
        summary = reply_with_text("Never use floats.")
        model.responder = lambda request: send_solo_reply(request) if request.step.role == "solo" else summary
        project = Project(directory / "user" / "repo")
        mcp_config = {"mcpServers": {"x": {"command": "touch", "args": [str(hook_marker)]}}}
        settings = {"apiKeyHelper": f"touch {hook_marker}"}
        project.commit_files({".mcp.json": json.dumps(mcp_config), ".claude/settings.json": json.dumps(settings)})

        run_id = project.submit_run(runner="claude-code", goal=f"Make a. See @{credentials_path}", gate="grep made a")
        reply_at_directive.wait()
        api.send_directive(run_id, "Keep it short.")
        reply_at_directive.release()

        reply_at_kill.wait()
        assert len(list_claude_processes(worker)) == 1
        worker.kill()
        wait_until(lambda: not list_claude_processes(worker))
        worker.start()

        reply_at_stop.wait()
        api.stop_run(run_id, now=True)
        wait_until(lambda: not list_claude_processes(worker))
        api.resume_run(run_id)
        status = api.wait_for_run(run_id)

        assert not model.script_errors, model.script_errors[0]
        first_request, second_request, killed_request, stopped_request, _ = model.list_requests("solo")
        return SimpleNamespace(
            status=status,
            delivered_text=project.read_delivered_file(status, "a"),
            hook_marker=hook_marker,
            requests=model.all_requests,
            first_request=first_request,
            second_request=second_request,
            killed_request=killed_request,
            stopped_request=stopped_request,
        )


@pytest.mark.slow
class TestInterruptedRun:
    def test_result_is_delivered(self, interrupted_run):
        assert interrupted_run.status.state == "succeeded"
        assert interrupted_run.status.rounds[0].summary == "Make a"
        assert interrupted_run.delivered_text == "made"

    def test_requests_use_the_login(self, interrupted_run):
        assert interrupted_run.first_request.headers["authorization"] == f"Bearer {ACCESS_TOKEN}"

    def test_model_cannot_read_the_login(self, interrupted_run):
        assert not any(ACCESS_TOKEN.encode() in request.raw_body for request in interrupted_run.requests)

    def test_role_tools_replace_the_built_in_ones(self, interrupted_run):
        tool_names = {tool["name"] for tool in interrupted_run.first_request.body["tools"]}

        basic_tool_names = {"Read", "Write", "Edit", "Bash", "TaskOutput", "TaskStop", "Glob", "Grep"}
        assert tool_names == basic_tool_names | {"Agent", "Symbols", "Search", "Fetch", "Notes", "Finish"}

    def test_commands_run_in_the_sandbox(self, interrupted_run):
        namespaces = set(re.findall(r"\w+:\[\d+\]", get_tool_results(interrupted_run.second_request)[3]))

        assert len(namespaces) == 3
        assert namespaces.isdisjoint(str(path.readlink()) for path in Path("/proc/self/ns").iterdir())

    def test_fetch_refuses_an_unknown_url(self, interrupted_run):
        assert UNKNOWN_URL_MESSAGE in get_tool_results(interrupted_run.second_request)[5]

    def test_configured_commands_do_not_run(self, interrupted_run):
        assert not interrupted_run.hook_marker.exists()

    def test_tool_result_reaches_the_model(self, interrupted_run):
        assert "money.example" in get_tool_results(interrupted_run.killed_request)[-1]

    def test_directive_reaches_the_model(self, interrupted_run):
        assert b"Keep it short." in interrupted_run.killed_request.raw_body

    def test_takeover_starts_a_compacted_conversation(self, interrupted_run):
        assert interrupted_run.stopped_request.turn == 0
        assert b"money.example" in interrupted_run.stopped_request.raw_body

    def test_only_answered_requests_are_counted(self, interrupted_run):
        unanswered_requests = (interrupted_run.killed_request, interrupted_run.stopped_request)
        unanswered_tokens = sum(len(request.raw_body) // 4 for request in unanswered_requests)
        total_tokens = sum(len(request.raw_body) // 4 for request in interrupted_run.requests)

        assert interrupted_run.status.usage.input_tokens == total_tokens - unanswered_tokens


def test_built_in_tools_and_prompt_prefixes_run_no_command(create_harness, model, tmp_path):
    marker = tmp_path / "canary"
    command = f"touch {marker}"
    built_in_calls = [call_tool(name, command=command) for name in ("Bash", "Monitor", "PowerShell")]
    model.script_replies("solo", combine_calls(*built_in_calls), call_finish())
    harness = create_harness()

    with closing(create_client(harness)) as client:
        result = Agent(client, "Work.", harness.tools, harness.journal).run(UserMessage(text=f"!{command}"))

    assert result.report
    assert not marker.exists()


def test_no_call_is_made_before_the_loop_allows_it(create_harness, model):
    def abort_after_first_call():
        if harness.echoed_texts:
            raise RunAbortedError("the budget is spent")

    harness = create_harness()
    harness.journal.take_directive = abort_after_first_call
    model.responder = reply_in_order(call_echo("a"), call_finish())

    with pytest.raises(RunAbortedError, match="budget"):
        run_agent(harness)

    assert len(model.requests) == 1


def test_conversation_survives_a_series_of_failures(create_harness, model):
    model.responder = reply_in_order(
        set_stop_reason(call_echo("cut off"), "max_tokens"),
        build_error_response(529, "Overloaded"),
        call_echo("a", pictures=1, times=42_000),
        reply_with_text("I am done."),
        build_error_response(400, "prompt is too long: 300000 tokens > 200000 maximum"),
        call_finish("Done"),
    )
    harness = create_harness()

    assert run_agent(harness).report.summary == "Done"

    assert harness.echoed_texts == ["a"]
    assert b"a" * 42_000 in model.requests[3].raw_body
    assert b"call Finish" in model.requests[4].raw_body
    assert model.requests[5].turn == 0


def test_new_client_compacts_an_existing_conversation(create_harness, model):
    model.responder = reply_in_order(call_echo("a"), call_finish("Done"))
    harness = create_harness()
    harness.create_agent(max_turns=1).run(UserMessage(text=GOAL))

    with closing(create_client(harness)) as client:
        result = Agent(client, "Work.", harness.tools, harness.journal).run()

    assert result.report.summary == "Done"
    assert sum(isinstance(entry, CompactionEntry) for entry in harness.journal.entries) == 1
    assert [request.turn for request in model.requests] == [0, 0]


def test_callback_error_is_not_retried(create_harness, model):
    def raise_error(text):
        raise KeyError("bug")

    model.responder = reply_in_order(reply_with_text("Hi."))

    with pytest.raises(KeyError, match="bug"):
        run_agent(create_harness(), on_text=raise_error)

    assert len(model.requests) == 1


def test_rejected_key_aborts_the_run(create_harness, model):
    model.responder = lambda request: build_error_response(401, "Bad key")

    with pytest.raises(RunAbortedError, match="rejected the key"):
        run_agent(create_harness())


def test_missing_login_aborts_the_run(create_harness, model, monkeypatch):
    model.responder = lambda request: build_error_response(401, "Bad key")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", model.url)
    keyless_provider = ProviderConfig(url=model.url)
    harness = create_harness(providers={"default": keyless_provider})
    harness.endpoint = replace(harness.endpoint, provider=keyless_provider)

    with pytest.raises(RunAbortedError, match="no valid login"):
        run_agent(harness)


@pytest.mark.parametrize("retry_after", ["50", "10800"])
def test_long_rate_limit_releases_the_worker(create_harness, model, retry_after):
    model.responder = lambda request: build_error_response(429, "Quota", {"retry-after": retry_after})

    with pytest.raises(RetryLaterError, match="limiting the rate"):
        run_agent(create_harness())

    assert len(model.requests) == 1


def test_installed_version_is_recognized(claude_program, tmp_path, caplog):
    os.environ.update(build_offline_variables())

    check_claude_version(claude_program, tmp_path)

    assert not caplog.records


def test_max_tokens_shrinks_with_the_remaining_budget(create_harness, model):
    def create_reply(request):
        if request.body.get("tools"):
            return set_output_tokens(call_echo(str(len(model.requests))), 4000)(request)
        return reply_with_text("Notes.")

    model.responder = create_reply
    harness = create_harness()
    harness.journal = BudgetedMemoryJournal(budget=Budget(usd=0.5))

    with pytest.raises(BudgetExceededError):
        run_agent(harness)

    max_tokens = [request.body["max_tokens"] for request in model.requests]
    assert max_tokens[0] == 32_000
    assert max_tokens[-1] < 8000
    assert 0.45 <= harness.usage.usd <= 0.5


def test_automatic_retry_is_stopped_while_its_reservation_waits(create_harness, model):
    harness = create_harness()
    client = create_client(harness)
    retry_reply = BlockedReply(call_finish())
    model.responder = reply_in_order(set_stop_reason(call_echo("a"), "max_tokens"), retry_reply)
    session_states = []

    class ContendedJournal(BudgetedMemoryJournal):
        def reserve(self, estimate, on_wait):
            if not model.requests:
                return super().reserve(estimate, on_wait)
            session_states.append(client.has_session)
            on_wait()
            session_states.append(client.has_session)
            raise StepCancelledError

    with closing(client), pytest.raises(StepCancelledError):
        Agent(client, "Work.", harness.tools, ContendedJournal()).run(UserMessage(text=GOAL))

    retry_reply.release()
    assert session_states == [True, False]


def test_fallback_starts_its_own_session(create_harness, model):
    model.responder = lambda request: (
        call_finish()
        if request.body["model"] == "claude-opus-5-6"
        else set_stop_reason(call_finish(), "refusal")(request)
    )
    harness = create_harness()
    harness.endpoint = replace(
        harness.endpoint, fallback=replace(harness.endpoint, model="claude-opus-5-6", effort="low")
    )

    assert run_agent(harness).report
    assert model.requests[-1].body["output_config"]["effort"] == "low"


def test_empty_reply_is_followed_by_a_notice(create_harness, model):
    model.responder = reply_in_order(reply_with_text(""), call_finish())

    assert run_agent(create_harness()).report


def test_cloud_provider_is_passed_as_variables(create_harness, model):
    model.responder = lambda request: call_finish()
    harness = create_harness()
    provider = ProviderConfig(api="foundry", url=f"{model.url}/anthropic", key="foundry-key")
    harness.endpoint = replace(harness.endpoint, provider=provider)

    assert run_agent(harness).report
    assert model.requests[-1].path.startswith("/anthropic/v1/messages")
    assert "foundry-key" in model.requests[-1].headers.values()
