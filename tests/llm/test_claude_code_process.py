"""What is checked before Claude Code starts. Shell scripts stand in for the program."""

import os
from contextlib import closing

import pytest

from orchestrator.agent.conversation import Conversation
from orchestrator.agent.loop import Agent
from orchestrator.errors import RunAbortedError
from orchestrator.llm.claude_code.client import ClaudeCodeClient
from orchestrator.llm.claude_code.process import TESTED_VERSION, check_claude_version
from orchestrator.llm.errors import SessionRestartError
from orchestrator.llm.request import RequestBuilder
from orchestrator.records.journal import ModelResponse, UserMessage
from orchestrator.records.usage import Usage
from tests.harness.agent import GOAL, AgentHarness


def write_fake_program(directory, version_output):
    """Write a program that prints `version_output`, and appends its first argument to `calls` in `directory`."""
    program = directory / "fake-claude"
    program.write_text(f'#!/bin/sh\necho "$1" >> "{directory}/calls"\necho "{version_output}"\n')
    program.chmod(0o755)
    return str(program)


def run_agent(model, program):
    harness = AgentHarness(model.url, claude=program)
    with closing(ClaudeCodeClient(harness.endpoint, harness.settings, harness.cancelled)) as client:
        Agent(client, "Work.", harness.tools, harness.journal).run(UserMessage(text=GOAL))


@pytest.mark.parametrize(
    ("program", "expected_message"), [("no-such-program", "ORCHESTRATOR_CLAUDE"), ("false", "did not start")]
)
def test_unusable_program_aborts_the_run(model, program, expected_message):
    with pytest.raises(RunAbortedError, match=expected_message):
        run_agent(model, program)


def test_earlier_replies_require_a_session_restart(model):
    conversation = Conversation({})
    conversation.add_entry(UserMessage(text=GOAL))
    content = ({"type": "text", "text": "Yes."},)
    conversation.add_entry(ModelResponse(model="any", content=content, stop_reason="end_turn", usage=Usage()))
    harness = AgentHarness(model.url, claude="no-such-program")
    client = ClaudeCodeClient(harness.endpoint, harness.settings, harness.cancelled)

    with pytest.raises(SessionRestartError):
        client.request_reply(RequestBuilder("Work.", (), conversation.window), harness.journal)


@pytest.mark.parametrize("version", ["1.0.999", "2.1.99"])
def test_older_version_is_not_started(model, tmp_path, version):
    program = write_fake_program(tmp_path, f"{version} (Claude Code)")

    with pytest.raises(RunAbortedError, match=f"{TESTED_VERSION} or newer, but .* is version {version}"):
        run_agent(model, program)

    assert (tmp_path / "calls").read_text() == "--version\n"


@pytest.mark.parametrize("version_output", ["2.10.0 (Claude Code)", "10.0.0-beta (Claude Code)", "usage: wrapper"])
def test_untested_version_is_accepted_with_a_warning(tmp_path, caplog, version_output):
    check_claude_version(write_fake_program(tmp_path, version_output), tmp_path)

    assert [record.levelname for record in caplog.records] == ["WARNING"]


def test_version_is_queried_once(tmp_path):
    program = write_fake_program(tmp_path, f"{TESTED_VERSION} (Claude Code)")

    check_claude_version(program, tmp_path)
    check_claude_version(program, tmp_path)

    assert (tmp_path / "calls").read_text() == "--version\n"


def test_update_is_noticed_without_a_restart(tmp_path):
    program = write_fake_program(tmp_path, "1.0.0 (Claude Code)")
    os.utime(program, (0, 0))
    with pytest.raises(RunAbortedError):
        check_claude_version(program, tmp_path)

    write_fake_program(tmp_path, f"{TESTED_VERSION} (Claude Code)")

    check_claude_version(program, tmp_path)
