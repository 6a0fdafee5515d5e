"""A project's instructions, skills, agents and MCP servers in chat."""

import subprocess
import sys

import pytest

from tests.harness import call_bash, call_tool, get_prompt, get_tool_results, reply_with_text
from tests.harness.mcp_project import build_mcp_files
from tests.harness.model import reply_in_order


def list_tool_names(request):
    return [tool["name"] for tool in request.body["tools"]]


def test_system_prompt_is_constant_until_the_conversation_is_cleared(start_chat, run_calls, model, shop):
    shop.write_files({"AGENTS.md": "Use tabs.", "src/AGENTS.md": "Use integers."})
    session = start_chat()

    first_result, second_result = run_calls(session, call_tool("Read", file_path="src/cart.py"), call_bash("ls src"))
    shop.write_files({"AGENTS.md": "Use spaces."})
    run_calls(session)

    assert ("Use integers." in first_result, "Use integers." in second_result) == (True, False)
    assert all(request.body["system"] == model.requests[0].body["system"] for request in model.requests)
    session.clear_conversation()
    run_calls(session)
    assert "Use spaces." in get_prompt(model.requests[-1])


def test_skill_is_loaded_on_demand(start_chat, run_calls, model, shop):
    text = "---\ndescription: Ships it.\n---\nTag $0 with ${CLAUDE_SKILL_DIR}/tag.sh for $5."
    shop.write_files({".claude/skills/release/SKILL.md": text, ".claude/skills/release/tag.sh": ""})

    loaded, refused = run_calls(
        start_chat("plan"), call_tool("Skill", skill="/Release", args="v2"), call_tool("Skill", skill="relase")
    )

    assert "- release: Ships it." in get_prompt(model.requests[0])
    assert "Tag" not in get_prompt(model.requests[0])
    assert "Tag v2 with .claude/skills/release/tag.sh for $5." in loaded
    assert "Did you mean 'release'?" in refused


def test_agent_file_is_a_subagent_type(start_chat, model, shop):
    text = "---\ndescription: Finds flaws.\ntools: Read\nmodel: claude-opus-5\n---\nBe harsh."
    shop.write_files({".claude/agents/auditor.md": text, "AGENTS.md": "Use tabs.", "src/AGENTS.md": "Use integers."})
    model.responder = reply_in_order(
        call_tool("Agent", prompt="Audit.", subagent_type="auditor"),
        call_tool("Read", file_path="src/cart.py"),
        reply_with_text("Flawless."),
        reply_with_text("Done."),
    )

    assert start_chat().send_message("Go.")

    first_request, _, subagent_request, last_request = model.requests
    assert "- auditor: Finds flaws." in str(first_request.body["tools"])
    assert (list_tool_names(subagent_request), subagent_request.body["model"]) == (["Read"], "claude-opus-5")
    assert all(text in get_prompt(subagent_request) for text in ("Be harsh.", "Use tabs."))
    assert "Use integers." in get_tool_results(subagent_request)[0]
    assert get_tool_results(last_request) == ["Flawless."]


@pytest.mark.parametrize(("mode", "answers"), [("default", ["n"]), ("yolo", None), ("plan", [])])
def test_server_does_not_start_without_approval(start_chat, run_calls, model, shop, mode, answers):
    shop.write_files(build_mcp_files(command="touch", args=["started"]))

    run_calls(start_chat(mode, answers))

    assert not (shop.path / "started").exists()
    assert "MCP" not in get_prompt(model.requests[0])


def test_each_mcp_tool_needs_permission(start_chat, run_calls, shop):
    shop.write_files(build_mcp_files())
    calls = (call_tool("mcp__db__echo"), call_tool("mcp__db__echo"), call_tool("mcp__db__shell", script="true"))

    assert run_calls(start_chat(answers=["y", "a", "n"]), *calls) == ["{}", "{}", "Denied by the user."]


def test_approval_lasts_until_the_entry_changes(start_chat, run_calls, model, shop):
    shop.write_files(build_mcp_files())
    run_calls(start_chat(answers=["a"]))

    run_calls(start_chat())
    shop.write_files(build_mcp_files(env={"MODE": "other"}))
    run_calls(start_chat())

    assert ["mcp__db__echo" in list_tool_names(request) for request in model.requests] == [True, True, False]


def test_loader_is_not_imported_for_a_project_without_configuration(start_chat, shop):
    script = (
        "import pathlib, sys, orchestrator.api.submission, orchestrator.steps.agent_setup\n"
        "from orchestrator.chat.assistant import ChatOptions, ChatSession\n"
        "session = ChatSession(ChatOptions(None), pathlib.Path(sys.argv[1]), None)\n"
        "assert session.project_setup.load_once()\n"
        "session.close()\n"
        "print(*sorted(name for name in sys.modules if name.startswith(('orchestrator.project.', 'mcp'))))"
    )

    output = subprocess.check_output([sys.executable, "-c", script, shop.path], text=True)

    assert "orchestrator.project.files" in output.split()
    assert set(output.split()) <= {"orchestrator.project.files", "orchestrator.project.template"}
